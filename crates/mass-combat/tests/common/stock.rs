//! Stock units and scenarios.

use std::path::PathBuf;
use std::sync::LazyLock;

use fyrd_mass_combat::gear::{Catapults, Mounts, Movement, RangedWeapon, Weapon};
use fyrd_mass_combat::{
    Ability, Area, ArmySpec, CreatureSize, Layer, Library, Place, Scenario, Tactic, Trait,
    UnitSpec, Zone,
};
use fyrd_tabletop::SideId;
use fyrd_tabletop::look::Terrain;

pub const A: SideId = SideId(0);
pub const B: SideId = SideId(1);
pub const C: SideId = SideId(2);
pub const D: SideId = SideId(3);

pub fn assets() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../assets")
}

/// The bundled templates and terrain.
pub static LIBRARY: LazyLock<Library> = LazyLock::new(|| {
    let read = |name| std::fs::read_to_string(assets().join("mass-combat").join(name)).unwrap();
    Library::new(&read("units.ron"), &read("terrain.ron")).unwrap()
});

pub fn zone(side: SideId, area: Area) -> Zone {
    Zone::new(side, area)
}

/// The surface of a zone.
pub fn at(side: SideId, area: Area) -> Place {
    zone(side, area).into()
}

pub fn at_layer(side: SideId, area: Area, layer: Layer) -> Place {
    Place { zone: zone(side, area), layer }
}

pub trait Edit: Sized {
    fn with(mut self, edit: impl FnOnce(&mut Self)) -> Self {
        edit(&mut self);
        self
    }
}

impl Edit for UnitSpec {}
impl Edit for Scenario {}

/// A unit with no gear or boons that knows every tactic.
pub fn troops(name: &str, count: u32, level: i32, leader: i32) -> UnitSpec {
    UnitSpec::plain(name, count, level).with(|unit| {
        let chief = &mut unit.leader;
        (chief.intelligence, chief.wisdom, chief.charisma) = (leader, leader, leader);
        unit.tactics = Tactic::ALL[1..].to_vec();
    })
}

/// 120 troops (size 4) of level 3, leader +2, with polearms: attack +7, defense 14.
pub fn spears() -> UnitSpec {
    troops("Spears", 120, 3, 2).with(|unit| {
        (unit.gear.melee.bonus, unit.gear.armor.bonus, unit.gear.polearms) = (2, 2, true);
    })
}

/// 40 troops (size 2) of level 5, leader +1: shoots at +8 to 3 zones, defense 11, 18 Goods.
pub fn bows() -> UnitSpec {
    troops("Bows", 40, 5, 1).with(|unit| {
        let weapon = Weapon { bonus: 2, ..Weapon::default() };
        (unit.gear.ranged, unit.supply.goods) = (Some(RangedWeapon { range: 3, weapon }), 18);
    })
}

/// 50 riders (size 2) of level 6, leader +2, at 40 ft: attack +10, defense 15.
pub fn horse() -> UnitSpec {
    troops("Horse", 50, 6, 2).with(|unit| {
        let movement = Movement { speed: 40, flies: false, swims: false };
        unit.gear.mounts = Some(Mounts { size: CreatureSize::Large, movement });
        (unit.gear.melee.bonus, unit.gear.armor.bonus) = (2, 3);
    })
}

/// 100 troops (size 4) of level 4, leader +3: attack +8, defense 14.
pub fn raiders() -> UnitSpec {
    troops("Raiders", 100, 4, 3).with(|unit| {
        (unit.gear.melee.bonus, unit.gear.armor.bonus) = (1, 1);
    })
}

/// 100 troops (size 4) of level 3, leader +2, with 4 catapults and 36 Goods: attack +5.
pub fn crew() -> UnitSpec {
    troops("Crew", 100, 3, 2).with(|unit| {
        unit.gear.catapults = Some(Catapults { count: 4, ..Catapults::default() });
        unit.supply.goods = 36;
    })
}

/// 40 troops (size 2) of level 5, leader +2, with one ability and no gear: attack +7, defense 12.
pub fn adepts(ability: Ability) -> UnitSpec {
    troops("Adepts", 40, 5, 2).with(|unit| unit.abilities = vec![ability])
}

/// A commander with a modifier of +2, in Command Left. Mindless and undead, it rolls no saves.
pub fn staff() -> UnitSpec {
    UnitSpec::plain("Staff", 2, 1).with(|unit| {
        (unit.area, unit.traits) = (Area::CommandLeft, vec![Trait::Mindless, Trait::Undead]);
    })
}

/// Hostile armies of just these units, each commanded from its first, on open ground.
pub fn armies(rosters: &[&[UnitSpec]]) -> Scenario {
    let army = |(alliance, units): (u8, &&[UnitSpec])| ArmySpec {
        name: format!("Army {alliance}"),
        alliance,
        commander: 0,
        reserve: 0,
        units: units.to_vec(),
    };
    Scenario {
        armies: (0..).zip(rosters).map(army).collect(),
        terrain_rules: LIBRARY.terrain_rules().clone(),
        ..Scenario::default()
    }
}

/// As [`armies`], but each is commanded by a [`staff`] that is added at the end of its roster.
pub fn staffed(rosters: &[&[UnitSpec]]) -> Scenario {
    armies(rosters).with(|scenario| {
        for army in &mut scenario.armies {
            army.commander = army.units.len();
            army.units.push(staff());
        }
    })
}

/// An edit that lays `terrain` on a zone.
pub fn ground(side: SideId, area: Area, terrain: Terrain) -> impl FnOnce(&mut Scenario) {
    move |scenario| scenario.terrain.extend([(zone(side, area), terrain)])
}
