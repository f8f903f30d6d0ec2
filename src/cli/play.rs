//! `fyrd play`

use std::io::{self, Write};

use anyhow::ensure;

use super::args::{Fight, Players, Setup};
use super::output::Output;
use crate::catalog::Catalog;
use crate::screens::Launch;

pub fn run(fight: Fight, catalog: &Catalog, out: &mut Output) -> anyhow::Result<()> {
    open_window(fight.set_up(catalog, Players::Anyone)?, out)
}

pub fn open_window(setup: Setup, out: &Output) -> anyhow::Result<()> {
    ensure!(!out.wants_json, "a battle in a window has no JSON to print; `fyrd simulate` has");
    // The game goes on whether or not anyone reads this.
    let _ = writeln!(io::stdout(), "{}", setup.heading());
    let Setup { scenario, seats, seed } = setup;
    crate::app::run(Some(Launch::new(scenario, seats, seed)))
}
