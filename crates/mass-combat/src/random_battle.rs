//! A battle drawn from a seed and a budget. It is written as a scenario file and read back, so it
//! gets the same defaults and checks as any other.

mod lore;

use std::ops::RangeInclusive;

use fyrd_tabletop::content::ContentError;
use fyrd_tabletop::dice::Seeded;
use fyrd_tabletop::look::Terrain;

use crate::{Area, CreatureSize, Library, Scenario, SizeTable, UnitSpec};
use lore::{Kind, People};

/// The muster points that each army of a random battle can be given.
pub const RANDOM_BUDGETS: RangeInclusive<u32> = 200..=3_000;

const USUAL_UNIT_POINTS: u32 = 75;
const MOST_TROOPS: u32 = 2_000;

/// Two armies, each within 2% of `points` muster points and never over, on generated ground.
pub fn random_battle(library: &Library, seed: u64, points: u32) -> Result<Scenario, ContentError> {
    if !RANDOM_BUDGETS.contains(&points) {
        let (least, most) = RANDOM_BUDGETS.into_inner();
        let cause = format!("a random army has from {least} to {most} points, not {points}");
        return Err(ContentError::new(cause));
    }
    // Its own stream, so that the battle's dice do not repeat the draws that made it.
    let dice = &mut Seeded::stream(seed, u64::MAX);
    let &(biome, ground) = dice.pick(&lore::LANDS);
    let mut peoples: Vec<_> = lore::PEOPLES.iter().collect();
    let mut starts = lore::PLACE_STARTS.to_vec();
    let mut place =
        |dice: &mut Seeded| format!("{}{}", take(dice, &mut starts), dice.pick(&lore::PLACE_ENDS));
    let field = place(dice);
    // Each side has a landmark or neither has, and each in the same zone of its own.
    let mut landmarks = lore::LANDMARKS.to_vec();
    let prize = *dice.pick(&[None, Some(Area::FrontLeft), Some(Area::FrontRight)]);

    let (mut names, mut armies) = (Vec::new(), String::new());
    for _ in 0..2 {
        let people = take(dice, &mut peoples);
        let name = format!("The {} of {}", dice.pick(people.titles), place(dice));
        let terrain = terrain(dice, ground, prize);
        let objective = prize.map_or(String::new(), |area| {
            format!("(name: {:?}, area: {area:?})", take(dice, &mut landmarks))
        });
        let units = muster(library, dice, people, points)?;
        armies += &format!(
            "(name: {name:?}, terrain: {{{terrain}}}, objectives: [{objective}], units: [{units}]),"
        );
        names.push(name);
    }
    let mut briefing = format!(
        "{} and t{} meet at {field}, with {points} muster points each. Break the other army before it breaks yours.",
        names[0],
        &names[1][1..]
    );
    if prize.is_some() {
        briefing += " Each landmark gives heart to whoever holds it.";
    }
    library.scenario(&format!(
        "(rules: MassCombat, name: \"Battle of {field}\", briefing: {briefing:?}, biome: {biome:?}, armies: [{armies}])"
    ))
}

fn take<T>(dice: &mut Seeded, items: &mut Vec<T>) -> T {
    items.swap_remove(dice.below(items.len()))
}

/// The entries of one side's `terrain`. Water keeps to a flank of the Front, so that it cuts
/// nothing off.
fn terrain(dice: &mut Seeded, ground: &[Terrain], prize: Option<Area>) -> String {
    use Area::*;
    let mut areas = vec![FrontLeft, FrontCenter, FrontRight, RearLeft, RearRight, CommandLeft];
    let features = 2 + dice.below(2);
    let feature = |_| {
        let area = take(dice, &mut areas);
        let may_flood = matches!(area, FrontLeft | FrontRight) && Some(area) != prize;
        let kind = match *dice.pick(ground) {
            Terrain::Water if !may_flood => Terrain::Marsh,
            kind => kind,
        };
        format!("{area:?}: {kind:?},")
    };
    (0..features).map(feature).collect()
}

/// The entries of one army's `units`.
fn muster(
    library: &Library,
    dice: &mut Seeded,
    people: &People,
    budget: u32,
) -> Result<String, ContentError> {
    let People { foot, shooters, riders, rarities, .. } = *people;
    let order = [
        foot, shooters, foot, riders, foot, rarities, riders, foot, shooters, rarities, foot, foot,
    ];
    let count = (budget / USUAL_UNIT_POINTS + dice.below(2) as u32).clamp(3, order.len() as u32);
    let mut units: Vec<(Kind, UnitSpec)> = Vec::new();
    for kinds in &order[..count as usize] {
        let fielded = |kind: &&Kind| units.iter().filter(|(other, _)| other == *kind).count();
        let draws = [dice.pick(kinds), dice.pick(kinds), dice.pick(kinds)];
        let kind = *draws.into_iter().min_by_key(fielded).expect("there are three draws");
        let missing = || ContentError::new(format!("there is no template `{}`", kind.0));
        let mut spec = library.template(kind.0).ok_or_else(missing)?;
        let richer = (budget / count / USUAL_UNIT_POINTS).min(3) as i32;
        let lowest = (2 * spec.abilities.len() as i32).max(3);
        spec.level = (spec.level - 2 + richer + dice.below(3) as i32).clamp(lowest, 8);
        units.push((kind, spec));
    }
    fit(&mut units, budget);

    let mut epithets = people.epithets.to_vec();
    let entry = |((template, noun), spec): (Kind, UnitSpec)| {
        let name = format!("{} {noun}", take(dice, &mut epithets));
        let body = people.body.filter(|_| spec.creature == CreatureSize::Medium);
        let look = body.map_or(String::new(), |body| format!("look: (body: {body:?})"));
        let UnitSpec { troops, level, .. } = spec;
        format!(
            "(template: {template:?}, name: {name:?}, troops: {troops}, level: {level}, {look}),"
        )
    };
    Ok(units.into_iter().map(entry).collect())
}

/// Scales every unit's troops alike, and then spends what the steps between sizes leave over.
fn fit(units: &mut [(Kind, UnitSpec)], budget: u32) {
    let total = |units: &[(Kind, UnitSpec)]| -> u32 {
        units.iter().map(|(_, spec)| spec.points(SizeTable::Standard)).sum()
    };
    let usual: Vec<u32> = units.iter().map(|(_, spec)| spec.troops).collect();
    let scale = |units: &mut [(Kind, UnitSpec)], percent: u32| {
        for ((_, spec), troops) in units.iter_mut().zip(&usual) {
            spec.troops = (troops * percent / 100).clamp(20, MOST_TROOPS);
        }
        total(units)
    };
    let percents: Vec<u32> = (10..=2_000).collect();
    let affordable = percents.partition_point(|&percent| scale(units, percent) <= budget);
    scale(units, percents[affordable.saturating_sub(1)]);
    let mut grew = true;
    while std::mem::take(&mut grew) {
        for at in 0..units.len() {
            let troops = units[at].1.troops;
            units[at].1.troops = (troops / 5 + 1) * 5;
            match total(units) <= budget {
                true => grew = true,
                false => units[at].1.troops = troops,
            }
        }
    }
}
