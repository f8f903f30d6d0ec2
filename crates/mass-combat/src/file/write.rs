//! Writes a scenario back as a short file: every field is spelled out, and then each is dropped
//! that a template or a default would supply anyway.

use fyrd_tabletop::SideId;
use fyrd_tabletop::content::{self, ContentError, Entries, Rules};

use super::raw::*;
use super::{Library, defaults};
use crate::gear::Craft;
use crate::{Scenario, SizeTable, UnitSpec, Zone};

/// Deep enough to give each unit a line of its own.
const UNIT_DEPTH: usize = 4;

impl Library {
    /// The text of a file that reads back as `scenario`, unless it breaks a limit of the format.
    pub fn write(&self, scenario: &Scenario) -> Result<String, ContentError> {
        let own_rules = scenario.terrain_rules.iter().map(|(&terrain, &rule)| (terrain, rule));
        let own_rules = own_rules.filter(|(terrain, rule)| self.terrain.get(terrain) != Some(rule));
        let file = ScenarioFile {
            rules: Some(Rules::MassCombat),
            name: Some(scenario.name.clone()),
            briefing: scenario.briefing.clone(),
            hints: scenario.hints.clone(),
            house_rules: scenario.house_rules.clone(),
            strategic: scenario.strategic,
            round_limit: scenario.round_limit.map(i64::from),
            biome: scenario.biome,
            weather: scenario.weather,
            start_hour: (scenario.start_hour != Scenario::usual_start_hour())
                .then_some(scenario.start_hour.into()),
            sea: scenario.sea,
            terrain_rules: Entries(own_rules.collect()),
            armies: SideId::all(scenario.armies.len())
                .map(|side| self.army(scenario, side))
                .collect(),
        };
        let text = content::write(&file, UNIT_DEPTH)?;
        self.scenario(&text)?;
        Ok(text)
    }

    fn army(&self, scenario: &Scenario, side: SideId) -> ArmyFile {
        let (army, table) = (scenario.army(side), scenario.size_table());
        let area = |zone: &Zone| (zone.side == side).then_some(zone.area);
        let allied =
            scenario.armies.iter().filter(|other| other.alliance == army.alliance).count() > 1;
        let loads: u32 = army.units.iter().map(|unit| defaults::load(unit, table)).sum();
        let terrain =
            scenario.terrain.iter().filter_map(|(zone, &terrain)| Some((area(zone)?, terrain)));
        let objectives = scenario.objectives.iter().filter_map(|objective| {
            Some(ObjectiveFile {
                name: Some(objective.name.clone()),
                area: Some(area(&objective.place.zone)?),
                layer: objective.place.layer,
                morale: whole(objective.morale),
                wins_after: objective.wins_after.map(i64::from),
            })
        });
        ArmyFile {
            name: Some(army.name.clone()),
            alliance: allied.then_some(army.alliance.into()),
            commander: army.units.get(army.commander).map(|unit| unit.name.clone()),
            reserve: (army.reserve != loads).then_some(army.reserve.into()),
            terrain: Entries(terrain.collect()),
            walls: scenario.walls.iter().filter_map(area).collect(),
            objectives: objectives.collect(),
            units: army.units.iter().map(|unit| self.shortest(unit, table)).collect(),
        }
    }

    fn shortest(&self, unit: &UnitSpec, table: SizeTable) -> UnitFile {
        let alike = self.templates().filter(|template| template.look.weapon == unit.look.weapon);
        let bare = self.shorten(spell_out(unit), unit, table);
        let files = alike.map(|template| {
            let template = Some(template.name.to_lowercase());
            self.shorten(UnitFile { template, ..spell_out(unit) }, unit, table)
        });
        let length =
            |file: &UnitFile| content::write(file, 0).map_or(usize::MAX, |text| text.len());
        files.fold(bare, |best, file| std::cmp::min_by_key(best, file, length))
    }

    fn shorten(&self, mut file: UnitFile, unit: &UnitSpec, table: SizeTable) -> UnitFile {
        for omit in OMISSIONS {
            let mut shorter = file.clone();
            omit(&mut shorter);
            if self.complete(&shorter).and_then(|full| full.check(table)).as_ref() == Ok(unit) {
                file = shorter;
            }
        }
        file
    }
}

/// A function to leave out each plain field, then each removable item and its fields.
macro_rules! omissions {
    ($($($field:ident).+)+; $($item:ident: $($part:ident)+;)+) => {
        &[
            $(|file| file.$($field).+ = Default::default(),)+
            $(
                |file| file.$item = Removable::default(),
                $(|file| if let Some(Some(item)) = &mut file.$item.0 { item.$part = None },)+
            )+
        ]
    };
}

/// All but `area`, whose default depends on the rest of the army. Two scores come twice: the
/// highest can go only once the others have.
const OMISSIONS: &[fn(&mut UnitFile)] = omissions! {
    name troops level hireling creature speed flies swims alignment tactics abilities healing_arts
    energy traits timed_traits polearms banner boats wounded morale fatigue unfed unpaid followers
    layer leader.name leader.intelligence leader.charisma leader.wisdom leader.soldier leader.boons
    melee.bonus melee.quality melee.enchantment melee.properties firearms.quality
    firearms.enchantment firearms.properties armor.bonus armor.slows armor.quality armor.enchantment
    armor.properties supply.food supply.goods supply.magic supply.wealth look.body look.armor
    look.weapon look.mount look.wings leader.intelligence leader.charisma;
    ranged: range bonus quality enchantment properties;
    catapults: count quality enchantment properties;
    mounts: size speed flies swims;
};

fn whole(number: impl Into<i64>) -> Option<i64> {
    Some(number.into())
}

fn spell_out(unit: &UnitSpec) -> UnitFile {
    macro_rules! item {
        ($file:ident { $($field:ident: $value:expr),* }, $craft:expr) => {{
            let Craft { quality, enchantment, properties } = $craft.clone();
            let (quality, properties) = (Some(quality), Some(properties));
            $file { $($field: whole($value),)* quality, enchantment: whole(enchantment), properties }
        }};
    }
    let UnitSpec { leader, gear, movement, supply, look, .. } = unit;
    let ranged = gear
        .ranged
        .as_ref()
        .map(|it| item!(RangedFile { range: it.range, bonus: it.weapon.bonus }, it.weapon.craft));
    let catapults =
        gear.catapults.as_ref().map(|it| item!(CatapultsFile { count: it.count }, it.craft));
    let mounts = gear.mounts.map(|mounts| MountsFile {
        size: Some(mounts.size),
        speed: whole(mounts.movement.speed),
        flies: Some(mounts.movement.flies),
        swims: Some(mounts.movement.swims),
    });
    let timed_traits = unit.timed_traits.iter().map(|&(each, hours)| (each, hours.into()));
    UnitFile {
        template: None,
        name: Some(unit.name.clone()),
        troops: whole(unit.troops),
        level: whole(unit.level),
        hireling: Some(unit.hireling),
        creature: Some(unit.creature),
        speed: whole(movement.speed),
        flies: Some(movement.flies),
        swims: Some(movement.swims),
        alignment: Some(unit.alignment.clone()),
        leader: LeaderFile {
            name: Some(leader.name.clone()),
            intelligence: whole(leader.intelligence),
            wisdom: whole(leader.wisdom),
            charisma: whole(leader.charisma),
            soldier: Some(leader.soldier),
            boons: Some(leader.boons.clone()),
        },
        tactics: Some(unit.tactics.clone()),
        abilities: Some(unit.abilities.clone()),
        healing_arts: Some(unit.healing_arts),
        energy: Some(unit.energy),
        traits: Some(unit.traits.clone()),
        timed_traits: Some(Entries(timed_traits.collect())),
        melee: item!(MeleeFile { bonus: gear.melee.bonus }, gear.melee.craft),
        polearms: Some(gear.polearms),
        ranged: Removable(Some(ranged)),
        firearms: item!(CraftFile {}, gear.firearms),
        armor: item!(
            ArmorFile { bonus: gear.armor.bonus, slows: gear.armor.slows },
            gear.armor.craft
        ),
        catapults: Removable(Some(catapults)),
        mounts: Removable(Some(mounts)),
        banner: Removable(Some(gear.banner)),
        boats: Some(gear.boats),
        supply: SupplyFile {
            food: whole(supply.food),
            goods: whole(supply.goods),
            magic: whole(supply.magic),
            wealth: whole(supply.wealth),
        },
        wounded: whole(unit.wounded),
        morale: whole(unit.morale),
        fatigue: whole(unit.fatigue),
        unfed: Some(unit.unfed),
        unpaid: Some(unit.unpaid),
        followers: Some(unit.followers),
        area: Some(unit.area),
        layer: Some(unit.layer),
        look: LookFile {
            body: Some(look.body),
            armor: Some(look.armor),
            weapon: Some(look.weapon),
            mount: Removable(Some(look.mount)),
            wings: Some(look.wings),
        },
    }
}
