//! `fyrd simulate`

use std::path::PathBuf;

use super::args::{Fight, Players};
use super::output::Output;
use super::story::{self, Detail};
use crate::catalog::Catalog;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    fight: Fight,
    #[command(flatten)]
    detail: Detail,
    /// Also write the battle as a save. It replaces no file but another save
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

pub fn run(args: Args, catalog: &Catalog, out: &mut Output) -> anyhow::Result<()> {
    let mut record = args.fight.set_up(catalog, Players::Computers)?.record();
    record.play_out();
    // Before any output, whose reader may leave early.
    if let Some(path) = &args.save {
        record.save(path)?;
    }
    match out.wants_json {
        true => out.json(story::result(&record)),
        false => Ok(story::tell(&record, args.detail, out)?),
    }
}
