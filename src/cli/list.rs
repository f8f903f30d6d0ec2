//! `fyrd list`

use std::io::Write;

use fyrd_tabletop::content::Rules;
use serde_json::{Value, json};

use super::output::{Align, Output};
use crate::catalog::{Catalog, Entry, Source};

const RULES: Rules = Rules::MassCombat;

pub fn run(catalog: &Catalog, out: &mut Output) -> anyhow::Result<()> {
    let entries = catalog.entries();
    if out.wants_json {
        return out.json(entries.iter().map(to_json).collect());
    }
    let mut rows = vec![["Id", "Name", "Rules", "Units"].map(String::from)];
    let mut broken = Vec::new();
    for Entry { id, scenario, .. } in entries {
        match scenario {
            Ok(scenario) => {
                let units: Vec<_> =
                    scenario.armies.iter().map(|army| army.units.len().to_string()).collect();
                rows.push([id, scenario.name, RULES.id().into(), units.join(" v ")]);
            }
            Err(error) => broken.push(error),
        }
    }
    out.table([Align::Left; 4], &rows)?;
    writeln!(out, "\n`random` or `random:POINTS` makes up a battle.")?;
    if let Some(folder) = &catalog.folder {
        writeln!(out, "Your own scenarios go in {}", folder.display())?;
    }
    for error in broken {
        writeln!(out, "Cannot be played: {error}")?;
    }
    Ok(())
}

fn to_json(Entry { id, source, scenario }: &Entry) -> Value {
    let file = match source {
        Source::File(path) => Some(path.to_string_lossy()),
        _ => None,
    };
    json!({
        "id": id,
        "name": scenario.as_ref().map_or(id, |scenario| &scenario.name),
        "rules": RULES.id(),
        "kind": "battle",
        "file": file,
        "error": scenario.as_ref().err().map(ToString::to_string),
    })
}
