//! Each limit of the rules and of the format, with the line and the cause that a file gets.

use crate::{file, library};

#[track_caller]
fn refused(text: &str, line: usize, cause: &str) {
    let error = library().scenario(text).expect_err(cause);
    assert!(
        error.cause.contains(cause) && error.line == Some(line),
        "{error}\nwanted line {line}: {cause}"
    );
}

#[test]
fn a_unit_that_breaks_a_rule_is_refused_at_the_field() {
    let cases = [
        ("troops: 0", "armies[0].units[0].troops: must be from 1 to 1000000, not 0"),
        ("troops: 1000001", "troops: must be from 1 to 1000000"),
        ("level: 21", "level: must be from 1 to 20"),
        ("name: \"  \"", "name: must not be empty"),
        ("name: \"a\\u{1b}b\"", "control character"),
        ("wounded: 121", "wounded: must be from 0 to 120"),
        ("morale: 21", "morale: must be from -20 to 20"),
        ("speed: 35", "multiple of 10"),
        ("abilities: [Tracking, Gunslinger]", "2 would need level 4, not 3"),
        ("abilities: [Stealth]", "Stealth needs `hireling` to be Scoundrels or Thugs"),
        ("level: 1, tactics: [Balanced, Pincer, Skirmish]", "2 would need level 2, not 1"),
        ("tactics: [Pincer, Pincer]", "tactics[1]: Pincer is listed twice"),
        ("leader: (soldier: Untrained, boons: [Shock, Steadfast])", "knows at most 1, not 2"),
        ("leader: (charisma: -9)", "leader.charisma: must be from -5 to 15"),
        ("polearms: false, mounts: (size: Medium)", "Medium mounts cannot carry Medium riders"),
        ("mounts: (), polearms: true", "a mounted unit cannot have polearms"),
        ("armor: (slows: 2)", "less than the armor's bonus of 2"),
        ("armor: (bonus: 5, slows: 2), catapults: ()", "leaves a speed of 0 ft"),
        (
            "supply: (food: 60, goods: 60)",
            "a load of 120 would slow the unit below 10 ft; it can carry 119",
        ),
        ("catapults: (count: 5)", "at most 4, not 5"),
        ("melee: (enchantment: 9, properties: [Keen, Energy])", "come to +11"),
        ("melee: (properties: [Warded])", "Warded is only for armor"),
        ("armor: (properties: [Keen])", "Keen is only for weapons"),
        ("firearms: (quality: Expert)", "Gunslinger"),
        ("alignment: [Law, Chaos]", "both Law and Chaos"),
        ("traits: [NaturalArmor(7), NaturalArmor(17)]", "NaturalArmor is listed twice"),
        ("traits: [Invisible], timed_traits: {Invisible: 2}", "also in `traits`"),
        ("timed_traits: {Invisible: 0}", "must be from 1 to 200"),
        ("traits: [Undead], fatigue: 1", "cannot be fatigued"),
        ("layer: Low", "only a unit that flies"),
        ("area: FrontLeft", "Front Left is water"),
        ("area: FrontLeft, layer: Shallow, boats: true", "only a unit that swims"),
        ("area: FrontLeft, layer: Deep, swims: true", "Front Left has no Deep layer"),
        ("trops: 3", "there is no field `trops`; did you mean `troops`?"),
    ];
    for (fields, cause) in cases {
        let units = format!("(template: \"spears\",\n{fields})");
        refused(&file("", "terrain: {FrontLeft: Water},", &units), 7, cause);
    }
}

#[test]
fn a_fault_in_what_a_template_or_default_supplied_points_at_the_unit() {
    refused(&file("", "", "(template: \"mages\",\nlevel: 2)"), 6, "2 would need level 4");
    refused(&file("", "", "(name: \"Few\",\nlevel: 2)"), 6, "`troops` is missing");
    refused(&file("", "", "(template: \"spars\")"), 6, "did you mean `Spears`?");
    let twins = "(template: \"levy\", name: \"Reds\"),\n(template: \"pikes\", name: \"reds\")";
    refused(&file("", "", twins), 7, "another unit of this army is called reds");
}

#[test]
fn an_army_or_a_field_that_cannot_be_is_refused() {
    let levy = "(template: \"levy\"),";
    let armies = [
        ("terrain: {Camp: Hill, CAMP: Forest},", "Camp is listed twice"),
        ("terrain: {Camp: Water}, walls: [Camp],", "no wall can stand"),
        (
            "objectives: [(name: \"Deep\", area: Camp, layer: Shallow)],",
            "Camp has no Shallow layer",
        ),
        (
            "objectives: [(name: \"A\", area: Camp), (name: \"B\", area: Camp)],",
            "already an objective",
        ),
        ("commander: \"Levi\",", "did you mean `Levy`?"),
        ("reserve: -1,", "reserve: must be from 0"),
    ];
    for (army, cause) in armies {
        refused(&file("", army, levy), 4, cause);
    }
    let tops = [
        ("start_hour: 24,", "start_hour: must be from 0 to 23, not 24"),
        ("start_hour: -1,", "start_hour: must be from 0 to 23, not -1"),
        ("weather: Hail,", "Hail"),
        ("round_limit: 0,", "round_limit: must be from 1 to 200"),
        ("sea: (depth: Seafloor),", "sea.depth: must be Shallow, Deep or Abyssal"),
        (
            "terrain_rules: {Hill: (defense: 99)},",
            "terrain_rules.Hill.defense: must be from -20 to 20",
        ),
        ("hints: [\"a\", \"b\", \"c\", \"d\"],", "the limit is 3"),
    ];
    for (top, cause) in tops {
        refused(&file(top, "", levy), 2, cause);
    }
    refused(&file("", "", ""), 5, "at least one unit");
    refused(&file("", "", "(template: \"spears\", wounded: 120)"), 5, "has no strength");
    refused("\n(name: \"x\")", 2, "`rules: MassCombat`");
    let allies = file("", "alliance: 1,", levy).replace("\"Theirs\",", "\"Theirs\", alliance: 1,");
    refused(&allies, 8, "none has an enemy");
}

#[test]
fn a_battle_holds_four_sides_and_256_units() {
    let levies = |count| file("", "", &"(template: \"levy\"),".repeat(count));
    assert!(library().scenario(&levies(255)).is_ok());
    refused(&levies(256), 3, "there are 257 units; the limit is 256");
    let five = levies(1).replace("armies: [", "armies: [(), (), (),");
    refused(&five, 8, "over the limit of 4");
    refused(&levies(100_000), 6, "over the limit of 256");
    refused("(rules: MassCombat, name: \"Alone\", armies: [()])", 1, "from 2 to 4 armies, not 1");
}
