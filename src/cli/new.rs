//! `fyrd new`

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use serde_json::json;

use super::args::{SCENARIO_HELP, Seed};
use super::output::Output;
use crate::catalog::{Catalog, Source};

#[derive(clap::Args)]
pub struct Args {
    #[arg(help = SCENARIO_HELP)]
    scenario: PathBuf,
    /// The file to write. It must not exist yet
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    seed: Seed,
}

pub fn run(args: Args, catalog: &Catalog, out: &mut Output) -> anyhow::Result<()> {
    let (source, seed) = (catalog.find(&args.scenario)?, args.seed.pick());
    let text = catalog.copy(&source, seed)?;
    let file = args.out.display().to_string();
    create(&args.out, &text).with_context(|| format!("cannot write {file}"))?;
    let seed = matches!(source, Source::Random { .. }).then_some(seed);
    if out.wants_json {
        return out.json(json!({ "file": file, "seed": seed }));
    }
    let origin = seed.map(|seed| format!(" from seed {seed}")).unwrap_or_default();
    Ok(writeln!(out, "Wrote {file}{origin}")?)
}

fn create(path: &Path, text: &str) -> anyhow::Result<()> {
    path.parent().map(fs::create_dir_all).transpose()?;
    let mut file = match File::create_new(path) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => bail!("it already exists"),
        file => file?,
    };
    // Half a file would stand in the way of the next try.
    Ok(file.write_all(text.as_bytes()).inspect_err(|_| drop(fs::remove_file(path)))?)
}
