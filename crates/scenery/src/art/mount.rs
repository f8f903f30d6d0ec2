//! Draws a mount in its gait.

use fyrd_tabletop::look::{Armor, Look, Mount};
use glam::{Affine2, Vec2, vec2};

use super::drawing::{Drawing, about, turned};
use super::pose::{Limb, Pose, limb};
use super::{dye, part::Part};

/// Hind and fore leg on the far side, then on the near side.
fn gait(pose: Pose) -> [Limb; 4] {
    match pose {
        Pose::Stand => [
            limb(-11.0, -10.0, -10.0, -3.0),
            limb(13.0, -10.0, 13.5, -3.0),
            limb(-16.5, -9.0, -16.0, -1.5),
            limb(9.0, -9.0, 8.5, -1.5),
        ],
        Pose::StepA | Pose::Ready => [
            limb(-9.0, -10.0, -7.0, -3.0),
            limb(18.0, -13.0, 16.0, -6.0),
            limb(-17.0, -9.0, -20.0, -2.0),
            limb(8.0, -9.0, 6.0, -1.5),
        ],
        Pose::StepB => [
            limb(-16.0, -10.0, -21.0, -5.0),
            limb(9.0, -10.0, 5.0, -4.0),
            limb(-11.0, -9.0, -11.0, -1.5),
            limb(15.0, -10.0, 17.0, -2.0),
        ],
        Pose::Strike | Pose::Flee => [
            limb(-18.0, -11.0, -26.0, -7.0),
            limb(21.0, -16.0, 20.0, -9.0),
            limb(-14.0, -9.0, -20.0, -1.5),
            limb(17.0, -11.0, 24.0, -5.0),
        ],
        Pose::Fallen => [
            limb(-19.0, -16.0, -27.0, -16.0),
            limb(18.0, -16.0, 24.0, -14.0),
            limb(-16.0, -13.0, -24.0, -11.0),
            limb(14.0, -13.0, 21.0, -11.0),
        ],
    }
}

/// How a wing is spread from its root.
pub fn wingbeat(root: Vec2, pose: Pose) -> Affine2 {
    let degrees = match pose {
        Pose::StepA | Pose::Strike => 16.0,
        Pose::StepB | Pose::Flee => -30.0,
        Pose::Stand | Pose::Ready => -4.0,
        Pose::Fallen => -40.0,
    };
    turned(root, degrees)
}

/// Draws the mount of `look`. A winged look puts its wings on the mount.
pub fn draw(drawing: &mut Drawing, mount: Mount, look: Look, pose: Pose) {
    let (body, head, foot) = match mount {
        Mount::Horse => (Part::HorseBody, Part::HorseHead, 0x2c2024),
        Mount::Wolf => (Part::WolfBody, Part::WolfHead, dye::COAT),
        Mount::Griffon => (Part::GriffonBody, Part::GriffonHead, 0xf2b630),
    };
    let wing = match mount {
        Mount::Griffon => Some(Part::WingFeathered),
        _ => look.wings.then(|| super::outfit::wing(look.body)),
    };
    let spread = |root| wingbeat(root, pose) * Affine2::from_scale(vec2(1.25, 1.15));
    if let Some(wing) = wing {
        drawing.place(wing, spread(vec2(2.0, -31.0)) * turned(Vec2::ZERO, 20.0));
    }
    for (i, [knee, hoof]) in gait(pose).into_iter().enumerate() {
        let hip = vec2([-13.0, 10.5][i % 2], -19.0);
        drawing.limb(&[hip, knee, hoof], [dye::MANE, dye::COAT][i / 2], 3.2);
        drawing.knob(hoof + vec2(0.5, 0.0), foot, 2.0);
    }
    drawing.part(body);
    let nod = match pose {
        Pose::Fallen => 58.0,
        Pose::Strike | Pose::Flee => 12.0,
        Pose::StepB => 5.0,
        _ => 0.0,
    };
    drawing.place(head, about(vec2(11.0, -26.0), turned(Vec2::ZERO, nod)));
    let barded = mount == Mount::Horse && matches!(look.armor, Armor::Mail | Armor::Plate);
    drawing.part(if barded { Part::Caparison } else { Part::Saddlecloth });
    if let Some(wing) = wing {
        drawing.place(wing, spread(vec2(-6.0, -27.0)));
    }
}
