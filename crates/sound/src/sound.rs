//! The sounds, and how each sits in the mix.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sound {
    Click,
    Refuse,
    YourTurn,
    /// A round begins.
    Drums,
    March,
    Hooves,
    ChargeHorn,
    /// A melee hit.
    Steel,
    /// A melee miss.
    Parry,
    /// A volley loosed.
    Bows,
    ArrowsLand,
    Gunfire,
    Catapult,
    StoneLand,
    WallFalls,
    Spell,
    Healing,
    RoutHorn,
    RallyHorn,
    Victory,
    Defeat,
    Dice,
}

use Sound::*;

impl Sound {
    #[rustfmt::skip]
    pub const ALL: [Sound; 22] = [
        Click, Refuse, YourTurn, Drums, March, Hooves, ChargeHorn, Steel, Parry, Bows, ArrowsLand,
        Gunfire, Catapult, StoneLand, WallFalls, Spell, Healing, RoutHorn, RallyHorn, Victory,
        Defeat, Dice,
    ];

    /// The level of its loudest tenth of a second, in decibels of full scale.
    pub(crate) fn decibels(self) -> f32 {
        match self {
            Click => -35.0,
            Refuse | Dice => -29.0,
            March => -27.0,
            YourTurn | Hooves | Healing | ArrowsLand => -24.0,
            Parry | Bows | Spell => -23.0,
            Steel | Catapult | Drums | ChargeHorn | RoutHorn | RallyHorn | Defeat => -21.0,
            Gunfire | StoneLand | WallFalls | Victory => -19.0,
        }
    }

    /// How many different takes are played in turn.
    pub fn takes(self) -> usize {
        match self {
            Refuse | YourTurn | Healing | Victory | Defeat => 1,
            ChargeHorn | RoutHorn | RallyHorn | WallFalls | Catapult | Spell => 2,
            Steel | Parry | Dice => 5,
            _ => 3,
        }
    }

    /// The most that a play strays from true pitch, as a fraction. Music stays in its key.
    pub(crate) fn pitch_spread(self) -> f32 {
        match self {
            Refuse | YourTurn | Healing | ChargeHorn | RoutHorn | RallyHorn | Victory | Defeat => {
                0.0
            }
            _ => 0.04,
        }
    }

    /// The share sent to the reverb. The table is dry, and horns carry across the field.
    pub(crate) fn echo(self) -> f32 {
        match self {
            Click | Refuse | Dice => 0.0,
            March | Hooves | ArrowsLand | YourTurn => 0.15,
            ChargeHorn | RoutHorn | RallyHorn | Victory | Defeat | Gunfire | Spell | Healing => 0.5,
            _ => 0.3,
        }
    }
}
