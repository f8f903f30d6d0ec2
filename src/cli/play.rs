//! `fyrd play`

use anyhow::ensure;

use super::args::{Fight, Players};
use super::output::Output;
use crate::catalog::Catalog;
use crate::screens::Launch;

pub fn run(fight: Fight, catalog: &Catalog, out: &mut Output) -> anyhow::Result<()> {
    open_window(out, || fight.launch(catalog, Players::Anyone))
}

pub fn open_window(
    out: &Output,
    launch: impl FnOnce() -> anyhow::Result<Launch>,
) -> anyhow::Result<()> {
    ensure!(!out.wants_json, "a battle in a window has no JSON to print; `fyrd simulate` has");
    crate::app::run(Some(launch()?))
}
