//! Where a figure's joints go, in the sheets' units.

use fyrd_tabletop::look::{Body, Look, Weapon};
use glam::{Vec2, vec2};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pose {
    Stand,
    StepA,
    StepB,
    /// Weapon levelled, bow drawn.
    Ready,
    /// A blow landing, an arrow loosed, a spell cast, a charge.
    Strike,
    Flee,
    Fallen,
}

/// A middle joint and an end: knee and foot, or elbow and hand.
pub type Limb = [Vec2; 2];

pub const fn limb(joint_x: f32, joint_y: f32, end_x: f32, end_y: f32) -> Limb {
    [vec2(joint_x, joint_y), vec2(end_x, end_y)]
}

pub struct Arms {
    pub near: Limb,
    pub far: Limb,
    /// Degrees clockwise of the weapon.
    pub angle: f32,
}

impl Pose {
    pub const ALL: [Pose; 7] = [
        Pose::Stand,
        Pose::StepA,
        Pose::StepB,
        Pose::Ready,
        Pose::Strike,
        Pose::Flee,
        Pose::Fallen,
    ];

    /// The far leg, then the near one.
    pub(super) fn legs(self) -> [Limb; 2] {
        match self {
            Pose::Stand => [limb(-3.0, -8.0, -4.0, -2.0), limb(3.5, -8.0, 3.0, -1.5)],
            Pose::StepA => [limb(-4.0, -8.5, -9.0, -3.5), limb(5.0, -9.0, 7.0, -1.5)],
            Pose::StepB => [limb(3.5, -10.0, 2.5, -4.5), limb(0.0, -8.0, -3.0, -1.5)],
            Pose::Ready | Pose::Fallen => {
                [limb(-5.0, -8.0, -9.0, -2.0), limb(6.0, -9.0, 6.0, -1.5)]
            }
            Pose::Strike => [limb(-5.0, -7.5, -11.0, -2.0), limb(9.0, -10.0, 9.0, -1.5)],
            Pose::Flee => [limb(-5.0, -8.0, -13.0, -9.0), limb(8.0, -11.0, 7.0, -2.0)],
        }
    }

    /// Degrees that the body leans forward from the hips.
    pub(super) fn lean(self) -> f32 {
        match self {
            Pose::Stand | Pose::Fallen => 0.0,
            Pose::StepA | Pose::StepB | Pose::Ready => 3.0,
            Pose::Strike => 10.0,
            Pose::Flee => 14.0,
        }
    }

    pub(super) fn arms(self, look: Look) -> Arms {
        use {Pose::*, Weapon::*};
        let low = limb(7.0, -22.0, 7.5, -18.0);
        let level = limb(9.0, -26.0, 15.0, -27.0);
        let sway = match self {
            StepA => 5.0,
            StepB => -3.0,
            _ => 0.0,
        };
        let (near, far, angle) = match (look.weapon, self) {
            (_, Flee) => (limb(-11.0, -26.0, -12.0, -20.0), limb(10.0, -29.0, 11.0, -37.0), 0.0),
            (_, Fallen) => (limb(-8.0, -32.0, -7.0, -39.0), low, 0.0),
            (Sword | Axe | Dagger, Ready) => (limb(-10.5, -29.0, -9.5, -36.0), low, -12.0),
            (Sword | Axe | Dagger, Strike) => (limb(3.0, -25.0, 11.0, -27.0), low, 62.0),
            (Dagger, _) => (limb(-7.0, -21.5, -1.0, -19.0), low, 72.0),
            (Sword | Axe, _) => (limb(-7.5, -21.5, -10.0, -20.5), low, -17.0),
            (Spear, Ready) => (limb(-8.5, -22.0, -3.0, -20.0), low, 74.0),
            (Spear, Strike) => (limb(-2.0, -21.5, 4.0, -22.0), low, 79.0),
            (Spear, _) => (limb(-9.0, -22.5, -7.0, -20.0), low, 1.0),
            (Bow, Ready) => (limb(-9.0, -22.5, -1.5, -26.0), limb(8.0, -29.5, 14.0, -33.0), -24.0),
            (Bow, Strike) => {
                (limb(-10.0, -25.0, -11.0, -31.0), limb(8.0, -30.5, 13.0, -35.0), -34.0)
            }
            (Bow, _) => (limb(-8.0, -22.0, -6.0, -17.5), limb(7.0, -23.0, 12.0, -21.0), 4.0),
            (Firearm, Ready) => (limb(-3.0, -22.0, 3.5, -27.0), level, 86.0),
            (Firearm, Strike) => {
                (limb(-4.0, -22.0, 2.0, -27.5), limb(8.0, -26.0, 13.0, -31.0), 72.0)
            }
            (Firearm, _) => (limb(-9.0, -22.0, -6.5, -19.0), low, -12.0),
            (Staff, Ready) => (limb(3.0, -25.0, 11.0, -28.0), low, 8.0),
            (Staff, Strike) => (limb(4.0, -27.0, 12.0, -30.0), low, 26.0),
            (Staff, _) => (limb(2.0, -22.5, 11.0, -22.5), low, 2.0),
            (Horn, Ready | Strike) => (limb(3.0, -25.0, 8.5, -32.0), low, 72.0),
            (Horn, _) => (limb(-6.0, -21.0, 2.0, -19.5), low, 80.0),
            (Unarmed, Strike) => {
                (limb(4.0, -26.0, 13.0, -28.0), limb(9.0, -23.0, 14.0, -22.0), 0.0)
            }
            (Unarmed, _) if look.body == Body::Zombie => {
                (limb(2.0, -24.0, 10.0, -23.0), level, 0.0)
            }
            (Unarmed, Ready) => (limb(-3.0, -21.0, 4.0, -23.0), limb(9.0, -23.0, 11.0, -28.0), 0.0),
            (Unarmed, _) => (limb(-8.0, -22.0, -7.0 - sway * 0.5, -17.0), low, 0.0),
        };
        Arms { near, far, angle: angle + sway }
    }
}
