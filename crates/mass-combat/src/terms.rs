//! The named things that a unit can know or be, each with a one-line summary for tooltips.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Declares an enum of rule terms with `ALL`, `summary` and a display name for each.
macro_rules! terms {
    ($(#[$meta:meta])* $name:ident { $($variant:ident = $title:literal: $summary:literal,)+ }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub enum $name {
            $(#[doc = $summary] $variant,)+
        }

        impl $name {
            pub const ALL: &[$name] = &[$($name::$variant),+];

            pub fn summary(self) -> &'static str {
                match self {
                    $($name::$variant => $summary,)+
                }
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.pad(match self {
                    $($name::$variant => $title,)+
                })
            }
        }
    };
}

terms! {
    Tactic {
        Balanced = "Balanced": "No gain and no cost.",
        Aggressive = "Aggressive": "Edge in melee and one step faster, but attackers get edge on you and Fatigue saves are hindered.",
        Defensive = "Defensive": "Attacks on you are at -10, but your melee attacks are hindered and you are one step slower.",
        Pincer = "Pincer": "+2 in melee against a unit that an ally is fighting, ignoring Defensive; your foes have -2 Disengage DC. -2 defense against anyone not engaged with you.",
        Skirmish = "Skirmish": "When you Disengage, faster foes get no bonus and slower ones -5 a step, but those that catch you strike with edge.",
    }
}

terms! {
    /// A leader's knack. One is active at a time.
    Boon {
        Steadfast = "Steadfast": "Edge on Rout saves; -1 on attacks.",
        PressHome = "Press Home": "+3 on melee attacks.",
        CloseRanks = "Close Ranks": "+2 defense.",
        LastStand = "Last Stand": "While half wounded, attacks get +5 and are not hindered by the wounds.",
        Marksmen = "Marksmen": "No range penalty, and no hindrance for shooting into a melee.",
        FieldSurgeons = "Field Surgeons": "Before the Casualties save, remove casualties equal to the size modifier.",
        Shock = "Shock": "A Charge that hits adds a d6 for every 2 of size modifier.",
        SlipAway = "Slip Away": "+5 Disengage DC.",
        NoQuarter = "No Quarter": "+5 to stop a Disengage, and +2 on the free attack.",
        QuickOrders = "Quick Orders": "+5 on initiative and on the check to Change Tactics.",
        HardMarchers = "Hard Marchers": "One step faster, and edge on Fatigue saves.",
    }
}

terms! {
    Ability {
        DeceptiveTactics = "Deceptive Tactics": "+10 to the DC to analyze this unit. It can Feint, to cancel a foe's Defensive for the turn.",
        DirtyFighting = "Dirty Fighting": "A melee hit hinders the target's next attack.",
        EnchantedDefenses = "Enchanted Defenses": "Adds this unit's level to an ally's defense until this unit's next turn.",
        Gunslinger = "Gunslinger": "Firearms: range 2 and +1 to attack, at twice the ammunition.",
        HealingMagic = "Healing Magic": "Gives an ally healing points: each removes 1d4 casualties, or heals one of the wounded.",
        InspireCourage = "Inspire Courage": "Gives an ally a bonus on attacks and Morale checks until this unit's next turn.",
        MagicalBlast = "Magical Blast": "A magical attack, in melee or up to 2 zones away, with no ammunition.",
        SneakAttack = "Sneak Attack": "Extra damage dice when flanking, hidden, or striking a routed unit.",
        Stealth = "Stealth": "Can Hide: it cannot be targeted, and attacks with edge.",
        Tracking = "Tracking": "Finds hidden and invisible units within 1 zone. +5 to stop a Disengage.",
    }
}

terms! {
    /// What a magic item has in place of +1 of enhancement.
    Property {
        Keen = "Keen": "A natural 19 also deals half as much again.",
        Energy = "Energy": "A hit adds a d6 for every 4 of size modifier.",
        Seeking = "Seeking": "The unit sees invisible units.",
        Warded = "Warded": "All of this armor counts against incorporeal attackers.",
    }
}

terms! {
    /// The kind of a Magical Blast. It changes the look of the attack and nothing else.
    Energy {
        Acid = "Acid": "A spray that eats through mail.",
        Cold = "Cold": "A killing frost.",
        Electricity = "Electricity": "A bolt of lightning.",
        Fire = "Fire": "A sheet of flame.",
        Force = "Force": "An unseen hammer.",
        Sonic = "Sonic": "A clap of thunder.",
    }
}

/// The calling of a unit's troops, which decides the abilities open to it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Hireling {
    #[default]
    Soldiers,
    Mages,
    Priests,
    Performers,
    Scoundrels,
    Thugs,
}

impl Ability {
    pub fn open_to(self) -> &'static [Hireling] {
        use Hireling::*;
        match self {
            Ability::DeceptiveTactics => &[Scoundrels],
            Ability::DirtyFighting | Ability::Stealth => &[Scoundrels, Thugs],
            Ability::EnchantedDefenses | Ability::HealingMagic => &[Mages, Priests],
            Ability::Gunslinger => &[Soldiers],
            Ability::InspireCourage => &[Performers],
            Ability::MagicalBlast => &[Mages],
            Ability::SneakAttack => &[Thugs],
            Ability::Tracking => &[Soldiers, Thugs],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Trait {
    Incorporeal,
    Invisible,
    Mindless,
    Undead,
    /// The troops' own natural armor bonus.
    NaturalArmor(u8),
}

/// The traits in force at one time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Traits {
    pub incorporeal: bool,
    pub invisible: bool,
    pub mindless: bool,
    pub undead: bool,
    /// The bonus to the unit's defense: 10 for troops with +7, and 10 more for each further +10.
    pub natural_armor: i32,
}

impl FromIterator<Trait> for Traits {
    fn from_iter<I: IntoIterator<Item = Trait>>(list: I) -> Traits {
        let mut traits = Traits::default();
        for each in list {
            match each {
                Trait::Incorporeal => traits.incorporeal = true,
                Trait::Invisible => traits.invisible = true,
                Trait::Mindless => traits.mindless = true,
                Trait::Undead => traits.undead = true,
                Trait::NaturalArmor(own) => {
                    let bonus = (i32::from(own) + 3) / 10 * 10;
                    traits.natural_armor = traits.natural_armor.max(bonus);
                }
            }
        }
        traits
    }
}

/// A unit has at most one of each opposed pair, and is otherwise neutral.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Alignment {
    Good,
    Evil,
    Law,
    Chaos,
}

impl Alignment {
    pub fn opposite(self) -> Alignment {
        match self {
            Alignment::Good => Alignment::Evil,
            Alignment::Evil => Alignment::Good,
            Alignment::Law => Alignment::Chaos,
            Alignment::Chaos => Alignment::Law,
        }
    }
}

/// A leader's rank in the Soldier skill.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Proficiency {
    Untrained,
    #[default]
    Skilled,
    Expert,
    Master,
    Legendary,
}

impl Proficiency {
    pub fn bonus(self) -> i32 {
        self as i32 - 1
    }
}
