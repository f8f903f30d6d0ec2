//! `fyrd watch`

use std::path::PathBuf;

use super::args::{Players, SCENARIO_HELP, Terms};
use super::output::Output;
use super::play::open_window;
use crate::catalog::{Catalog, FIRST_SCENARIO};

#[derive(clap::Args)]
pub struct Args {
    #[arg(help = SCENARIO_HELP, default_value = FIRST_SCENARIO)]
    scenario: PathBuf,
    #[command(flatten)]
    terms: Terms,
}

pub fn run(args: Args, catalog: &Catalog, out: &mut Output) -> anyhow::Result<()> {
    open_window(args.terms.set_up(&args.scenario, catalog, Players::Computers)?, out)
}
