//! `fyrd watch`

use std::path::PathBuf;

use super::args::{Players, Terms};
use super::output::Output;
use super::play::open_window;
use crate::catalog::Catalog;
use crate::screens::next_on;
use crate::table::Mode;

#[derive(clap::Args)]
pub struct Args {
    /// A scenario, or a save to replay [default: close battles, one after another]
    scenario: Option<PathBuf>,
    #[command(flatten)]
    terms: Terms,
}

pub fn run(args: Args, catalog: &Catalog, out: &mut Output) -> anyhow::Result<()> {
    open_window(out, || match args.scenario {
        Some(name) => args.terms.launch(&name, catalog, Players::Computers),
        None => {
            anyhow::ensure!(
                args.terms.is_only_a_seed(),
                "name a scenario to choose its seats or rules"
            );
            next_on(catalog, Mode::Programme, None, args.terms.seed.pick())
        }
    })
}
