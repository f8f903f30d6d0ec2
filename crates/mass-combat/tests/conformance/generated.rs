//! Scenarios that mix everything the rules have, with no thought for balance or sense.

use fyrd_mass_combat::gear::{
    Armor, Catapults, Craft, Gear, Mounts, Movement, Quality, RangedWeapon, Weapon,
};
use fyrd_mass_combat::{
    Ability, Alignment, Area, ArmySpec, Battle, Boon, CreatureSize, HouseRule, Layer, Objective,
    Place, Property, Scenario, Sea, Tactic, Trait, UnitSpec, Zone,
};
use fyrd_tabletop::SideId;
use fyrd_tabletop::dice::Seeded;
use fyrd_tabletop::look::Terrain;

use crate::common::{Edit, LIBRARY, troops};

struct Whim(Seeded);

impl Whim {
    fn one_in(&mut self, count: usize) -> bool {
        self.0.below(count) == 0
    }

    fn up_to(&mut self, most: u32) -> u32 {
        self.0.below(most as usize + 1) as u32
    }

    fn any<T: Copy>(&mut self, items: &[T]) -> T {
        *self.0.pick(items)
    }

    /// Each of `items`, one time in `count`.
    fn some<T: Copy>(&mut self, items: &[T], count: usize) -> Vec<T> {
        items.iter().copied().filter(|_| self.one_in(count)).collect()
    }
}

/// A battle at its start, but with battered walls and some units already in other sides' zones, so
/// that even random play comes to breaches and sacked camps.
pub fn battle(seed: u64) -> Battle {
    let whim = &mut Whim(Seeded::new(seed));
    let mut battle = Battle::new(scenario(whim).into());
    battle.state.walls.iter_mut().for_each(|wall| wall.hit_points = whim.any(&[50, 2_000]));
    let zones: Vec<_> = Zone::all(battle.armies.len()).collect();
    for id in battle.ids() {
        let place = whim.any(&zones).into();
        let able = !battle.scenario().strategic && battle.setup.can_stand(battle.spec(id), place);
        if able && whim.one_in(4) {
            let unit = battle.unit_mut(id);
            (unit.place, unit.on_wall) = (place, false);
        }
    }
    battle
}

fn scenario(whim: &mut Whim) -> Scenario {
    use Terrain::*;
    let sides = whim.any(&[2, 2, 3, 4]);
    let mut field = Scenario {
        house_rules: whim.some(&HouseRule::ALL, 3),
        strategic: whim.one_in(6),
        round_limit: whim.one_in(2).then(|| 2 + whim.up_to(6)),
        terrain_rules: LIBRARY.terrain_rules().clone(),
        sea: Sea { depth: whim.any(&Layer::ALL[4..7]), floor: whim.one_in(2) },
        ..Scenario::default()
    };
    for zone in Zone::all(sides) {
        if whim.one_in(3) {
            let terrain = whim.any(&[Forest, Hill, Marsh, Ford, Village, Smoke, Water, Water]);
            field.terrain.insert(zone, terrain);
        }
        if whim.one_in(10) && field.terrain_at(zone) != Water {
            field.walls.push(zone);
        }
        if whim.one_in(15) {
            let (morale, wins_after) = (whim.up_to(2) as i32, whim.one_in(3).then_some(3));
            let place = zone.into();
            field.objectives.push(Objective { name: "Prize".into(), place, morale, wins_after });
        }
    }
    for side in SideId::all(sides) {
        let units: Vec<_> = (0..=whim.up_to(4)).map(|_| posted(&field, side, whim)).collect();
        field.armies.push(ArmySpec {
            name: format!("Army {}", side.0),
            alliance: if side.0 < 2 { side.0 } else { whim.up_to(side.0.into()) as u8 },
            commander: whim.0.below(units.len()),
            reserve: whim.up_to(80),
            units,
        });
    }
    field
}

/// A unit in a place where it can stand. Half start in the Front, so that random play has fights.
fn posted(field: &Scenario, side: SideId, whim: &mut Whim) -> UnitSpec {
    let mut unit = unit(whim);
    let areas = if whim.one_in(2) { &Area::ALL[..3] } else { &Area::ALL[..] };
    let place = Place { zone: Zone::new(side, whim.any(areas)), layer: whim.any(&Layer::ALL) };
    let travels = unit.travels();
    let able = if place.layer.is_air() { travels.flies } else { travels.swims };
    if able && field.has_layer(place.zone, place.layer) {
        unit.layer = place.layer;
    }
    unit.area = place.zone.area;
    unit.gear.boats |= field.rule_at(place.zone).water;
    unit
}

fn unit(whim: &mut Whim) -> UnitSpec {
    use Trait::*;
    let count = whim.any(&[1, 2, 9, 30, 51, 120, 200, 450, 2_001]);
    let traits = [Incorporeal, Invisible, Mindless, Undead, NaturalArmor(7)];
    troops("Unit", count, 1 + whim.up_to(11) as i32, whim.up_to(5) as i32 - 1).with(|unit| {
        unit.creature = whim.any(&[CreatureSize::Small, CreatureSize::Medium, CreatureSize::Large]);
        unit.movement = movement(whim);
        unit.alignment.extend(whim.one_in(2).then(|| whim.any(&ALIGNMENTS)));
        unit.leader.boons = whim.some(Boon::ALL, 4);
        unit.tactics = whim.some(&Tactic::ALL[1..], 2);
        (unit.abilities, unit.healing_arts) = (whim.some(Ability::ALL, 5), whim.one_in(5));
        unit.traits = whim.some(&traits, 10);
        unit.timed_traits = whim.some(&traits.map(|each| (each, 1 + count % 29)), 12);
        unit.gear = gear(whim);
        (unit.supply.goods, unit.supply.food) = (whim.up_to(25), whim.up_to(3));
        unit.wounded = if whim.one_in(4) { whim.up_to(count - 1) } else { 0 };
        unit.morale = whim.any(&[-1, 1, 3, 10, 10, 10, 20]);
        unit.fatigue = whim.any(&[0, 0, 0, 2]);
        (unit.unfed, unit.unpaid) = (whim.one_in(10), whim.one_in(10));
    })
}

const ALIGNMENTS: [Alignment; 4] =
    [Alignment::Good, Alignment::Evil, Alignment::Law, Alignment::Chaos];

fn movement(whim: &mut Whim) -> Movement {
    Movement { speed: whim.any(&[30, 30, 40, 60]), flies: whim.one_in(6), swims: whim.one_in(4) }
}

fn gear(whim: &mut Whim) -> Gear {
    let weapon = |whim: &mut Whim| Weapon { bonus: whim.up_to(3) as u8, craft: craft(whim) };
    let mounted = whim.one_in(4);
    Gear {
        melee: weapon(whim),
        polearms: !mounted && whim.one_in(2),
        ranged: whim
            .one_in(3)
            .then(|| RangedWeapon { range: whim.any(&[1, 3]), weapon: weapon(whim) }),
        firearms: craft(whim),
        armor: Armor { bonus: whim.any(&[2, 4]), slows: whim.any(&[0, 0, 1]), craft: craft(whim) },
        catapults: whim
            .one_in(5)
            .then(|| Catapults { count: whim.any(&[1, 8]), craft: craft(whim) }),
        mounts: mounted.then(|| Mounts { size: CreatureSize::Huge, movement: movement(whim) }),
        banner: whim.one_in(5).then(|| whim.any(&ALIGNMENTS)),
        boats: whim.one_in(5),
    }
}

fn craft(whim: &mut Whim) -> Craft {
    use Quality::*;
    match whim.one_in(3) {
        true => Craft {
            quality: whim.any(&[Common, Expert, Master, Legendary]),
            enchantment: whim.up_to(2) as u8,
            properties: whim.some(Property::ALL, 3),
        },
        false => Craft::default(),
    }
}
