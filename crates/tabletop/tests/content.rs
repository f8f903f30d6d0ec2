//! The content reader, on files as people type and save them.

use std::path::PathBuf;

use fyrd_tabletop::content::{self, At, ContentError, Entries, Fault, MAX_FILE_BYTES};
use fyrd_tabletop::look::Terrain;
use serde::{Deserialize, Serialize};

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Farm {
    motto: Option<String>,
    has_well: bool,
    acres: Entries<Terrain, u32>,
    plots: Vec<Farm>,
}

fn parse(text: &str) -> Result<Farm, ContentError> {
    content::load(text, Ok)
}

fn error(text: &str) -> String {
    parse(text).unwrap_err().in_file("farm.ron").to_string()
}

fn saved(name: &str, bytes: &[u8]) -> PathBuf {
    let path = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name);
    std::fs::write(&path, bytes).unwrap();
    path
}

#[test]
fn names_read_in_any_case_and_text_is_left_alone() {
    let typed = parse(
        "(PLOTS: [(Motto: \"FOREST\r\nhill\", HasWell:\u{a0}True, acres: {forest: 2, HILL: 3})])",
    );
    let plot = Farm {
        motto: Some("FOREST\nhill".into()),
        has_well: true,
        acres: Entries(vec![(Terrain::Forest, 2), (Terrain::Hill, 3)]),
        plots: Vec::new(),
    };
    let farm = Farm { plots: vec![plot], ..Farm::default() };
    assert_eq!(typed.as_ref(), Ok(&farm));
    assert_eq!(parse(&content::write(&farm, 2).unwrap()), Ok(farm));
}

#[test]
fn a_mistake_gets_its_line_and_a_suggestion() {
    assert_eq!(
        error("(\n\n moto: \"x\")"),
        "farm.ron:3: there is no field `moto`; did you mean `motto`?"
    );
    assert_eq!(
        error("(\n acres: {Forrest: 1})"),
        "farm.ron:2: there is no choice `Forrest`; did you mean `Forest`?"
    );
    assert!(error("(zzz: 1)").ends_with("choose from motto, has_well, acres, plots"));
    assert_eq!(error("(motto: \"a\",\n MOTTO: \"b\")"), "farm.ron:2: `motto` is given twice");
    assert_eq!(error("(\nhas_well: yes)"), "farm.ron:2: expected `true` or `false`");
    assert!(error("(motto: “a”)").ends_with("straight double quotes; found the character '“'"));
    assert_eq!(error(" \n"), "farm.ron:1: the file is empty");
    assert!(error(&"(plots: [".repeat(10_000)).ends_with("the brackets nest too deeply"));
}

#[test]
fn a_fault_found_after_parsing_is_traced_to_its_value_or_the_nearest_around_it() {
    let text = "// plots: [\n(motto: \"plots: [(\", Plots: [\n(acres: {Hill: 1}),\n(\nacres: {\nHill: 2,\nforest: 0}),\n])";
    let fail = |fault: Fault| {
        content::load(text, |_: Farm| Err::<(), _>(fault.at(1).at("plots")))
            .unwrap_err()
            .to_string()
    };
    assert_eq!(
        fail(Fault::new("none").at("Forest").at("acres")),
        "line 7: plots[1].acres.Forest: none"
    );
    assert_eq!(fail(Fault::new("dry").at("has_well")), "line 4: plots[1].has_well: dry");
}

#[test]
fn utf8_and_utf16_with_their_marks_read_alike_and_other_bytes_are_refused() {
    let text = "(motto: \"Zoë 用户\")";
    let marked = format!("\u{feff}{text}");
    let wide =
        |order: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(order).collect::<Vec<_>>();
    for bytes in
        [text.into(), marked.clone().into_bytes(), wide(u16::to_le_bytes), wide(u16::to_be_bytes)]
    {
        assert_eq!(content::read(&saved("marked.ron", &bytes)).as_deref(), Ok(text));
    }
    let refused = content::read(&saved("latin.ron", b"(\nmotto: \"Zo\xeb\")")).unwrap_err();
    assert!(
        refused
            .to_string()
            .ends_with("latin.ron:2: this is not UTF-8 text; save the file as UTF-8")
    );
}

#[test]
fn a_file_over_the_limit_is_refused() {
    let path = saved("large.ron", b"");
    let resize = |len| std::fs::File::create(&path).unwrap().set_len(len).unwrap();
    resize(MAX_FILE_BYTES);
    assert!(content::read(&path).is_ok());
    resize(MAX_FILE_BYTES + 1);
    assert_eq!(content::read(&path).unwrap_err().cause, "it is over the limit of 16 MiB");
}

#[test]
fn the_rule_set_is_read_past_fields_that_only_it_knows() {
    let rules = content::rules_of("(plots: [(acres: {Hill: 1})], Rules: masscombat)");
    assert_eq!(rules, Ok(content::Rules::MassCombat));
    assert!(content::rules_of("(rules: Chess)").unwrap_err().cause.contains("no choice `Chess`"));
}
