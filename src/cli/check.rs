//! `fyrd check`

use std::io::Write;
use std::path::PathBuf;

use anyhow::bail;
use fyrd_mass_combat::Scenario;
use fyrd_tabletop::content::ContentError;
use serde_json::json;

use super::output::Output;
use crate::catalog::Catalog;

#[derive(clap::Args)]
pub struct Args {
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

pub fn run(args: Args, catalog: &Catalog, out: &mut Output) -> anyhow::Result<()> {
    let check =
        |file: &PathBuf| (file.display().to_string(), catalog.resolve(file, 0).map(summary));
    let results: Vec<_> = args.files.iter().map(check).collect();
    let printed = print(&results, out);
    // A bad file decides the status even if nobody read the output.
    let errors: Vec<_> =
        results.iter().filter_map(|(_, result)| Some(result.as_ref().err()?.to_string())).collect();
    if !errors.is_empty() {
        bail!("{}", errors.join("\nerror: "));
    }
    printed
}

fn summary(scenario: Scenario) -> String {
    let units: usize = scenario.armies.iter().map(|army| army.units.len()).sum();
    format!("{}, {} armies, {units} units", scenario.name, scenario.armies.len())
}

fn print(
    results: &[(String, Result<String, ContentError>)],
    out: &mut Output,
) -> anyhow::Result<()> {
    if out.wants_json {
        let verdicts = results.iter().map(|(file, result)| {
            let error = result.as_ref().err();
            let (line, cause) =
                (error.and_then(|error| error.line), error.map(|error| &error.cause));
            json!({ "file": file, "ok": error.is_none(), "line": line, "cause": cause })
        });
        return out.json(verdicts.collect());
    }
    for (file, result) in results {
        if let Ok(summary) = result {
            writeln!(out, "{file}: ok ({summary})")?;
        }
    }
    Ok(())
}
