//! `fyrd sheet`

use std::fmt::Display;
use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use fyrd_mass_combat::gear::Capital;
use fyrd_mass_combat::{
    ArmySpec, Battle, Picks, Posting, STARTING_MORALE, Scenario, SizeTable, Trait, UnitSpec,
};
use fyrd_tabletop::SideId;
use serde_json::{Value, json};

use super::args::{HouseRules, SCENARIO_HELP, Seed};
use super::output::Align::{Left, Right};
use super::output::Output;
use crate::catalog::{Catalog, Source};

#[derive(clap::Args)]
pub struct Args {
    #[arg(help = SCENARIO_HELP)]
    scenario: PathBuf,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    house_rules: HouseRules,
}

pub fn run(args: Args, catalog: &Catalog, out: &mut Output) -> anyhow::Result<()> {
    let (source, seed) = (catalog.find(&args.scenario)?, args.seed.pick());
    let scenario = catalog.load(&source, seed, &args.house_rules.added)?;
    let seed = matches!(source, Source::Random { .. }).then_some(seed);
    if out.wants_json {
        return out.json(to_json(&scenario, seed));
    }
    let origin = seed.map(|seed| format!(", from seed {seed}")).unwrap_or_default();
    writeln!(out, "{}{origin}", scenario.name)?;
    let mut armies = scenario.armies.iter().zip(speeds(&scenario));
    armies.try_for_each(|(army, speeds)| print(army, &speeds, scenario.size_table(), out))
}

fn troops(army: &ArmySpec) -> u32 {
    army.units.iter().map(|unit| unit.troops).sum()
}

fn to_json(scenario: &Scenario, seed: Option<u64>) -> Value {
    let table = scenario.size_table();
    let unit = |side: usize, (unit, speed): (&UnitSpec, i32)| {
        json!({
            "name": unit.name,
            "army": side,
            "troops": unit.troops,
            "level": unit.level,
            "size": table.of(unit.troops).name(),
            "size_modifier": table.of(unit.troops).modifier(),
            "leader_modifier": unit.leader.modifier(),
            "udv": unit.defense(),
            "melee": unit.best_melee_bonus(),
            "ranged": unit.best_ranged_bonus(),
            "speed": speed,
            "points": unit.points(table),
            "wounded": unit.wounded,
            "morale": unit.morale,
            "fatigue": unit.fatigue,
            "tactics": names(unit.known_tactics()),
            "boons": names(&unit.leader.boons),
            "abilities": abilities(unit),
            "traits": traits(unit),
            "supply": unit.supply,
            "cost": unit.cost(table),
            "upkeep": {
                "garrisoned": unit.upkeep(table, Posting::Garrisoned),
                "deployed": unit.upkeep(table, Posting::Deployed),
            },
        })
    };
    let armies = scenario.armies.iter().map(|army| {
        json!({
            "name": army.name,
            "alliance": army.alliance,
            "commander": army.units[army.commander].name,
            "troops": troops(army),
            "points": army.points(table),
            "reserve": army.reserve,
        })
    });
    let sides = scenario.armies.iter().zip(speeds(scenario)).enumerate();
    let units = sides.flat_map(|(side, (army, speeds))| {
        army.units.iter().zip(speeds).map(move |each| unit(side, each))
    });
    json!({
        "name": scenario.name,
        "seed": seed,
        "units": units.collect::<Value>(),
        "armies": armies.collect::<Value>(),
    })
}

fn print(
    army: &ArmySpec,
    speeds: &[i32],
    table: SizeTable,
    out: &mut Output,
) -> anyhow::Result<()> {
    let (troops, points) = (troops(army), army.points(table));
    let ArmySpec { name, reserve, units, commander, .. } = army;
    writeln!(out, "\n{name}: {troops} troops, {points} points, {reserve} Goods in reserve")?;
    writeln!(out, "Commander: the leader of {}\n", units[*commander].name)?;

    let titles =
        ["Unit", "Troops", "Size", "Level", "ULM", "UDV", "Melee", "Ranged", "Speed", "Points"];
    let mut figures = vec![titles.map(String::from)];
    let mut details = Vec::new();
    for (unit, speed) in units.iter().zip(speeds) {
        let size = table.of(unit.troops);
        figures.push([
            unit.name.clone(),
            unit.troops.to_string(),
            format!("{} +{}", size.name(), size.modifier()),
            unit.level.to_string(),
            format!("{:+}", unit.leader.modifier()),
            unit.defense().to_string(),
            format!("{:+}", unit.best_melee_bonus()),
            unit.best_ranged_bonus().map_or("-".into(), |bonus| format!("{bonus:+}")),
            format!("{speed} ft"),
            unit.points(table).to_string(),
        ]);
        let facts = facts(unit, table).into_iter().filter(|(_, list)| !list.is_empty());
        details.extend(facts.enumerate().map(|(row, (title, list))| {
            [
                if row == 0 { unit.name.clone() } else { String::new() },
                title.into(),
                list.join(", "),
            ]
        }));
    }
    out.table([Left, Right, Left, Right, Right, Right, Right, Right, Right, Right], &figures)?;
    writeln!(out)?;
    Ok(out.table([Left; 3], &details)?)
}

fn facts(unit: &UnitSpec, table: SizeTable) -> [(&'static str, Vec<String>); 9] {
    let state = [
        (unit.wounded > 0).then(|| format!("{} wounded", unit.wounded)),
        (unit.morale != STARTING_MORALE).then(|| format!("Morale {}", unit.morale)),
        (unit.fatigue > 0).then(|| format!("fatigue {} (not in the figures above)", unit.fatigue)),
        unit.unfed.then(|| "unfed".into()),
        unit.unpaid.then(|| "unpaid".into()),
    ];
    [
        ("Tactics", names(unit.known_tactics())),
        ("Boons", names(&unit.leader.boons)),
        ("Abilities", abilities(unit)),
        ("Traits", traits(unit)),
        ("State", state.into_iter().flatten().collect()),
        ("Carries", amounts(unit.supply)),
        ("Cost", amounts(unit.cost(table))),
        ("Upkeep", amounts(unit.upkeep(table, Posting::Deployed))),
        ("In garrison", amounts(unit.upkeep(table, Posting::Garrisoned))),
    ]
}

/// Each army's units' speeds under their gear and load, before tactic, boon and fatigue.
fn speeds(scenario: &Scenario) -> Vec<Vec<i32>> {
    let mut battle = Battle::new(Arc::new(Scenario { strategic: false, ..scenario.clone() }));
    battle.units.iter_mut().for_each(|unit| (unit.picks, unit.fatigue) = (Picks::PLAIN, 0));
    let army = |side| battle.setup.roster(side).map(|id| battle.speed(id)).collect();
    SideId::all(scenario.armies.len()).map(army).collect()
}

fn names(terms: impl IntoIterator<Item = impl Display>) -> Vec<String> {
    terms.into_iter().map(|term| term.to_string()).collect()
}

fn abilities(unit: &UnitSpec) -> Vec<String> {
    let mut abilities = names(&unit.abilities);
    abilities.extend(unit.healing_arts.then(|| "Healing Arts".into()));
    abilities
}

fn traits(unit: &UnitSpec) -> Vec<String> {
    let name = |each: Trait| match each {
        Trait::NaturalArmor(own) => format!("Natural Armor +{own}"),
        _ => format!("{each:?}"),
    };
    let timed =
        unit.timed_traits.iter().map(|&(each, hours)| format!("{} for {hours} h", name(each)));
    unit.traits.iter().copied().map(name).chain(timed).collect()
}

fn amounts(Capital { food, goods, magic, wealth }: Capital) -> Vec<String> {
    let kinds = [(wealth, "Wealth"), (food, "Food"), (goods, "Goods"), (magic, "Magic")];
    kinds
        .iter()
        .filter(|(amount, _)| *amount > 0)
        .map(|(amount, kind)| format!("{amount} {kind}"))
        .collect()
}
