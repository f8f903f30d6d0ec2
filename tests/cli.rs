//! The command line, driven as users drive it.

mod user;

use std::fs;
use std::process::Stdio;

use serde_json::{Value, json};
use user::User;

/// The units of the rulebook's worked example.
const DRILL: &str = r#"(
    rules: MassCombat,
    name: "Zoë's \"Drill\"",
    armies: [
        (name: "用户", units: [
            (name: "Spears", troops: 120, level: 3, melee: (bonus: 2), polearms: true, armor: (bonus: 2)),
            (name: "Bows", troops: 40, level: 5, leader: (wisdom: 1), ranged: (range: 3, bonus: 2), supply: (goods: 20)),
        ]),
        (name: "Raiders", units: [
            (name: "Raiders", troops: 100, level: 4, leader: (charisma: 3), melee: (bonus: 1), armor: (bonus: 1)),
        ]),
    ],
)
"#;

fn pick(value: &Value, keys: &str) -> Value {
    keys.split(' ').map(|key| value[key].clone()).collect()
}

#[test]
fn every_bundled_scenario_is_listed_sound_and_copied_faithfully() {
    let user = User::new();
    let list = user.json("list");
    assert_eq!(pick(&list[0], "id rules kind"), json!(["first-clash", "mass-combat", "battle"]));
    for entry in list.as_array().unwrap() {
        assert_eq!(entry["error"], Value::Null);
        let id = entry["id"].as_str().unwrap();
        user.text(&format!("new {id} --out copies/{id}.ron"));
        let fight = |name: &str| user.text(&format!("simulate {name} --seed 5"));
        assert_eq!(fight(id), fight(&format!("copies/{id}.ron")));
    }
}

#[test]
fn the_users_files_are_listed_and_neither_a_broken_one_nor_a_namesake_hides_another() {
    let user = User::new();
    user.save("home/scenarios/drill.RON", DRILL);
    user.save("home/scenarios/first-clash.ron", DRILL);
    user.save("home/scenarios/torn.ron", &DRILL[..60]);
    let list = user.json("list");
    let own: Vec<_> =
        list.as_array().unwrap().iter().filter(|entry| entry["file"].is_string()).collect();
    assert_eq!(pick(own[0], "id name"), json!(["drill", "Zoë's \"Drill\""]));
    assert_eq!(own[1]["id"], own[1]["file"]);
    assert!(own[2]["error"].as_str().unwrap().contains("torn.ron:4: "));
    assert!(user.text("list").contains("torn.ron:4: "));
    assert_eq!(user.json("sheet Drill")["name"], "Zoë's \"Drill\"");
    assert_eq!(user.json("sheet first-clash")["name"], "First Clash");
}

#[test]
fn new_never_overwrites() {
    let user = User::new();
    user.save("mine.ron", "precious");
    user.is_refused("new first-clash --out mine.ron", "mine.ron: it already exists");
    assert_eq!(fs::read_to_string(user.folder.join("mine.ron")).unwrap(), "precious");
}

#[test]
fn a_random_battle_follows_its_seed_and_can_be_saved() {
    let user = User::new();
    user.text("new random:800 --seed 3 --out r.ron");
    let units = |line| user.json(line)["units"].clone();
    assert_eq!(units("sheet r.ron"), units("sheet random:800 --seed 3"));
    assert_ne!(units("sheet r.ron"), units("sheet random:800 --seed 4"));
    assert_eq!(user.text("simulate r.ron --seed 3"), user.text("simulate random:800 --seed 3"));
    user.is_refused("sheet random:lots", "needs a whole number of points");
}

#[test]
fn check_gives_the_name_line_and_cause_of_every_bad_file() {
    let user = User::new();
    user.save("good.ron", DRILL);
    user.save("typé.ron", DRILL.replace("troops: 40", "trops: 40"));
    user.save("rule.ron", DRILL.replace("level: 4", "level: 40"));
    assert!(user.text("check good.ron").starts_with("good.ron: ok"));
    for message in [
        "typé.ron:7: there is no field `trops`; did you mean `troops`?",
        "rule.ron:10: armies[1].units[0].level: must be from 1 to 20, not 40",
        "gone.ron: cannot read it",
    ] {
        user.is_refused("check typé.ron good.ron rule.ron gone.ron", message);
    }
    let verdicts = user.command("check --json good.ron rule.ron").output().unwrap().stdout;
    let verdicts: Value = serde_json::from_slice(&verdicts).unwrap();
    assert_eq!(
        [pick(&verdicts[0], "ok line"), pick(&verdicts[1], "ok line")],
        [json!([true, null]), json!([false, 10])]
    );
}

#[test]
fn the_sheet_has_the_figures_that_the_rules_give() {
    let user = User::new();
    user.save("drill.ron", DRILL);
    let sheet = user.json("sheet drill.ron");
    let (spears, bows) = (&sheet["units"][0], &sheet["units"][1]);
    let keys = "name troops size_modifier udv melee ranged speed";
    assert_eq!(pick(spears, keys), json!(["Spears", 120, 4, 14, 7, null, 30]));
    assert_eq!(pick(bows, keys), json!(["Bows", 40, 2, 11, 6, 8, 20]));
    assert_eq!([&spears["points"], &spears["cost"]["goods"], &bows["cost"]["goods"]], [62, 36, 26]);
    assert_eq!(pick(&spears["upkeep"]["deployed"], "wealth food goods"), json!([7, 4, 0]));
    assert_eq!(
        user.json("sheet drill.ron --house-rule bloody-field")["units"][0]["size_modifier"],
        8
    );
    assert!(user.text("sheet drill.ron").contains("7 Wealth, 4 Food"));
}

#[test]
fn a_file_saved_on_windows_reads_like_a_clean_one() {
    let user = User::new();
    user.save("clean.ron", DRILL);
    let typed = format!("\u{feff}{}", DRILL.replace('\n', "  \r\n").replace("troops", "Troops"));
    user.save("wide.ron", typed.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    assert_eq!(user.text("sheet wide.ron"), user.text("sheet clean.ron"));
}

#[test]
fn a_battle_can_be_fought_again_from_the_seed_that_it_prints() {
    let user = User::new();
    let result = user.json("simulate mirror-field");
    let again = format!("simulate mirror-field --seed {}", result["seed"]);
    assert_eq!(user.json(&again), result);
    let (story, rounds) = (user.text(&again), result["rounds"].as_u64().unwrap());
    assert!(story.contains(&format!("seed {}", result["seed"])));
    assert!(
        story.contains(&format!("Round {rounds}"))
            && !story.contains(&format!("Round {}", rounds + 1))
    );
    assert!(user.text(&format!("{again} --dice")).contains("d20: "));
}

#[test]
fn the_switches_do_what_the_same_lines_in_a_file_do() {
    let user = User::new();
    user.save("plain.ron", DRILL);
    for (switches, fields) in [
        ("--strategic", "strategic: true"),
        (
            "--house-rule Bloody-Field --house-rule shieldwall",
            "house_rules: [BloodyField, ShieldWall]",
        ),
    ] {
        user.save("set.ron", DRILL.replace("armies:", &format!("{fields}, armies:")));
        let story = |what: &str| user.text(&format!("simulate {what} --seed 2 --dice"));
        assert_eq!(story(&format!("plain.ron {switches}")), story("set.ron"));
        assert_ne!(
            story("plain.ron").split_once('\n').unwrap().1,
            story("set.ron").split_once('\n').unwrap().1
        );
    }
}

#[test]
fn a_forecast_counts_every_battle_and_is_the_same_on_any_number_of_threads() {
    let user = User::new();
    let on = |threads| {
        let line = format!(
            "forecast first-clash -n 60 --seed 9 --players random,captain --threads {threads}"
        );
        pick(&user.json(&line), "battles wins draws median_rounds decisions")
    };
    let result = on(1);
    assert_eq!(result, on(3));
    let counts = [&result[1][0], &result[1][1], &result[2]].map(|count| count.as_u64().unwrap());
    assert_eq!((counts.iter().sum::<u64>(), &result[0]), (60, &json!(60)));
    assert!(counts[1] > counts[0], "the captain, in the second seat, beats random play");
}

#[test]
fn mistaken_arguments_are_explained() {
    let user = User::new();
    user.is_refused("simulate frist-clash", "did you mean `first-clash`?");
    user.is_refused("simulate first-clash --players captain", "has 2 sides, but --players names 1");
    user.is_refused(
        "play first-clash --players human,human,human",
        "has 2 sides, but --players names 3",
    );
    user.is_refused("simulate first-clash --players captain,king", "there is no seat \"king\"");
    user.is_refused("forecast first-clash --house-rule shield-wal", "did you mean `shield-wall`?");
    user.is_refused("forecast first-clash -n 0", "invalid value '0'");
    for command in ["simulate", "forecast", "watch"] {
        user.is_refused(
            &format!("{command} first-clash --players human,captain"),
            "only `fyrd play`",
        );
    }
}

#[test]
fn a_closed_pipe_is_no_error_and_hides_none() {
    let user = User::new();
    user.save("good.ron", DRILL);
    let run = |line| {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        user.command(line).stdout(writer).stderr(Stdio::piped()).output().unwrap()
    };
    for line in ["simulate mirror-field --dice", "list", "sheet first-clash --json"] {
        let output = run(line);
        assert!(output.status.success() && output.stderr.is_empty(), "{line}: {output:?}");
    }
    assert_eq!(run("check good.ron gone.ron").status.code(), Some(1));
}
