//! What a unit has when its file does not say.

use fyrd_tabletop::look::{Armor, Body, Look, Mount, Weapon};

use crate::{
    Ability, Area, Boon, CreatureSize, Hireling, STANDARD_LOAD, SizeTable, Tactic, UnitSpec,
};

/// What a unit is for, as far as its boons and its place in the line go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Foot,
    Horse,
    Shooters,
    Support,
}

impl Role {
    pub fn of(unit: &UnitSpec) -> Role {
        if unit.best_ranged_bonus() >= Some(unit.best_melee_bonus()) {
            Role::Shooters
        } else if unit.is_mounted() {
            Role::Horse
        } else if unit.healing_arts
            || matches!(unit.hireling, Hireling::Mages | Hireling::Priests | Hireling::Performers)
        {
            Role::Support
        } else {
            Role::Foot
        }
    }

    /// Groups of zones to stand in, best first. A later group is for when water rules one out.
    pub fn stations(self) -> [&'static [Area]; 5] {
        use Area::*;
        let rear: &[Area] = &[RearCenter, RearLeft, RearRight];
        let best: &[Area] = match self {
            Role::Foot | Role::Shooters => rear,
            Role::Horse => &[RearRight, RearLeft],
            Role::Support => &[RearCenter],
        };
        [
            best,
            rear,
            &[CommandCenter, CommandLeft, CommandRight],
            &[FrontCenter, FrontLeft, FrontRight],
            &[Camp],
        ]
    }
}

pub fn tactics(level: i32) -> Vec<Tactic> {
    use Tactic::*;
    [Defensive, Pincer, Aggressive, Skirmish].into_iter().take(level as usize).collect()
}

/// Enough for the best of leaders, the most useful first.
pub fn boons(unit: &UnitSpec) -> [Boon; 5] {
    use Boon::*;
    let fearless = unit.traits_at(1).mindless;
    match Role::of(unit) {
        Role::Foot if fearless => [PressHome, CloseRanks, LastStand, NoQuarter, HardMarchers],
        Role::Foot => [PressHome, CloseRanks, Steadfast, LastStand, FieldSurgeons],
        Role::Horse => [PressHome, Shock, CloseRanks, NoQuarter, HardMarchers],
        Role::Shooters => [Marksmen, CloseRanks, SlipAway, Steadfast, QuickOrders],
        Role::Support => [CloseRanks, Steadfast, SlipAway, FieldSurgeons, QuickOrders],
    }
}

/// The Goods that the unit carries, and that its army keeps in reserve for it.
pub fn load(unit: &UnitSpec, table: SizeTable) -> u32 {
    u32::from(unit.spends_goods()) * STANDARD_LOAD * table.of(unit.troops).modifier().max(1)
}

pub fn look(unit: &UnitSpec) -> Look {
    let (gear, traits) = (&unit.gear, unit.traits.iter().copied().collect::<crate::Traits>());
    let caster = matches!(unit.hireling, Hireling::Mages | Hireling::Priests);
    let body = match unit.creature {
        _ if traits.incorporeal => Body::Wraith,
        _ if traits.undead => Body::Skeleton,
        _ if unit.movement.swims => Body::Merfolk,
        size if size > CreatureSize::Medium => Body::Giant,
        size if size < CreatureSize::Medium => Body::Goblin,
        _ => Body::Human,
    };
    let armor = match gear.armor.bonus {
        4.. => Armor::Plate,
        2.. => Armor::Mail,
        _ if caster => Armor::Robes,
        _ => Armor::Cloth,
    };
    let weapon = match unit.hireling {
        _ if gear.catapults.is_some() => Weapon::Unarmed,
        _ if caster => Weapon::Staff,
        Hireling::Performers => Weapon::Horn,
        _ if unit.has(Ability::Gunslinger) => Weapon::Firearm,
        _ if Role::of(unit) == Role::Shooters => Weapon::Bow,
        _ if gear.polearms || unit.is_mounted() => Weapon::Spear,
        Hireling::Scoundrels | Hireling::Thugs => Weapon::Dagger,
        _ => Weapon::Sword,
    };
    let mount = gear.mounts.map(|mounts| match mounts.size {
        _ if mounts.movement.flies => Mount::Griffon,
        size if size < CreatureSize::Large => Mount::Wolf,
        _ => Mount::Horse,
    });
    Look { body, armor, weapon, mount, wings: unit.movement.flies && !traits.incorporeal }
}
