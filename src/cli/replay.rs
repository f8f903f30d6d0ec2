//! `fyrd replay`

use std::io::Write;
use std::path::PathBuf;

use anyhow::Context;
use fyrd_mass_combat::Battle;
use fyrd_tabletop::record::Record;

use super::output::Output;
use super::story::{self, Detail};

#[derive(clap::Args)]
pub struct Args {
    /// A save, from the game or from `fyrd simulate --save`
    save: PathBuf,
    /// Fight the battle again from its seed and choices, and fail if anything differs
    #[arg(long)]
    verify: bool,
    #[command(flatten)]
    detail: Detail,
}

pub fn run(args: Args, out: &mut Output) -> anyhow::Result<()> {
    let record = Record::<Battle>::load(&args.save)?;
    if args.verify {
        record.verify().with_context(|| format!("{} does not verify", args.save.display()))?;
    }
    if out.wants_json {
        let mut result = story::result(&record);
        result["over"] = record.outcome().is_some().into();
        result["verified"] = args.verify.into();
        return out.json(result);
    }
    story::tell(&record, args.detail, out)?;
    if args.verify {
        writeln!(out, "\nVerified: the rules give the same {} events.", record.events().len())?;
    }
    Ok(())
}
