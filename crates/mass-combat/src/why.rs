//! The names of the modifiers that go into a roll.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Ability, Secret};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Why {
    Base,
    Level,
    Leader,
    Commander,
    Morale,
    Weapons,
    Armor,
    NaturalArmor,
    Fatigue,
    HalfWounded,
    /// The roller's own tactic or boon.
    Own(Secret),
    /// The other unit's tactic or boon.
    Their(Secret),
    Ability(Ability),
    Banner,
    Size,
    Mounted,
    Charge,
    Flanking,
    Exposed,
    Resting,
    Fleeing,
    Hidden,
    Invisible,
    Range,
    IntoMelee,
    Height,
    Depth,
    NoSight,
    Siege,
    Wall,
    Terrain,
    Speed,
    Casualties,
    Attackers,
    Routed,
    Unfed,
    Unpaid,
    BreakingPoint,
    Abilities,
}

impl fmt::Display for Why {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Why::Own(secret) => return secret.fmt(f),
            Why::Their(secret) => return write!(f, "Their {secret}"),
            Why::Ability(ability) => return ability.fmt(f),
            Why::Base => "Base",
            Why::Level => "Level",
            Why::Leader => "Leader",
            Why::Commander => "Commander",
            Why::Morale => "Morale",
            Why::Weapons => "Weapons",
            Why::Armor => "Armor",
            Why::NaturalArmor => "Natural armor",
            Why::Fatigue => "Fatigue",
            Why::HalfWounded => "Half wounded",
            Why::Banner => "Banner",
            Why::Size => "Size",
            Why::Mounted => "Mounted against foot",
            Why::Charge => "Charge",
            Why::Flanking => "Flanking",
            Why::Exposed => "They charged",
            Why::Resting => "They are resting",
            Why::Fleeing => "They are fleeing",
            Why::Hidden => "From hiding",
            Why::Invisible => "Invisible",
            Why::Range => "Range",
            Why::IntoMelee => "Shooting into a melee",
            Why::Height => "From a height",
            Why::Depth => "Through water",
            Why::NoSight => "No line of sight",
            Why::Siege => "Catapults against a wall",
            Why::Wall => "On the wall",
            Why::Terrain => "Terrain",
            Why::Speed => "Speed",
            Why::Casualties => "Casualties",
            Why::Attackers => "More attackers",
            Why::Routed => "Routed",
            Why::Unfed => "Unfed",
            Why::Unpaid => "Unpaid",
            Why::BreakingPoint => "Breaking Point",
            Why::Abilities => "Abilities in use",
        })
    }
}
