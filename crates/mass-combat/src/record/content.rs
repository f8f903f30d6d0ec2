//! Checks the scenario in a save, by the limits of a scenario file.

use fyrd_tabletop::{MAX_SIDES, MAX_UNITS};

use super::{Verdict, require};
use crate::{Library, Scenario, Zone};

pub(super) fn check(scenario: &Scenario) -> Result<(), String> {
    check_what_no_file_can_say(scenario)?;
    let read_back = Library::new("[]", "{}").and_then(|bare| bare.write(scenario));
    // The line would be one of a text that nobody sees.
    read_back.map(drop).map_err(|error| error.cause)
}

fn check_what_no_file_can_say(scenario: &Scenario) -> Verdict {
    let armies = &scenario.armies;
    let units: usize = armies.iter().map(|army| army.units.len()).sum();
    require(armies.len() <= MAX_SIDES && units <= MAX_UNITS, "there are too many armies or units")?;
    let led = armies.iter().all(|army| army.commander < army.units.len());
    require(led, "a commander leads no unit")?;
    // The writer works out a unit's arms, and so adds to its level, before it checks anything.
    let mut levels = armies.iter().flat_map(|army| &army.units).map(|unit| unit.level);
    require(levels.all(|level| level < i32::MAX), "a level is out of range")?;
    let goals = scenario.objectives.iter().map(|objective| &objective.place.zone);
    let mut zones = scenario.terrain.keys().chain(&scenario.walls).chain(goals);
    require(zones.all(|zone: &Zone| zone.side.index() < armies.len()), "a zone is off the field")
}
