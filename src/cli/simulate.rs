//! `fyrd simulate`

use std::io::{self, Write};
use std::sync::Arc;

use fyrd_mass_combat::{Battle, Scenario};
use fyrd_tabletop::check::Part;
use fyrd_tabletop::story::{Line, RollNote, Weight};
use fyrd_tabletop::{Played, Ruleset, SideId, Silence, play};
use serde_json::json;
use unicode_width::UnicodeWidthStr;

use super::args::{Fight, Players, Setup};
use super::output::Output;
use crate::catalog::Catalog;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    fight: Fight,
    /// Also tell what came to nothing, and every roll with its modifiers
    #[arg(long)]
    dice: bool,
}

pub fn run(args: Args, catalog: &Catalog, out: &mut Output) -> anyhow::Result<()> {
    let setup = args.fight.set_up(catalog, Players::Computers)?;
    let Setup { scenario, seats, seed } = &setup;
    let mut battle = Battle::new(Arc::new(scenario.clone()));
    if out.wants_json {
        let Played { outcome, decisions } = play(&mut battle, seats, *seed, &mut Silence);
        let winners: Vec<_> = outcome.winners.iter().collect();
        return out.json(json!({
            "winner": winners.first(),
            "winners": winners,
            "rounds": outcome.rounds,
            "decisions": decisions,
            "seed": seed,
        }));
    }
    let mut events = Vec::new();
    play(&mut battle, seats, *seed, &mut events);
    writeln!(out, "{}", setup.heading())?;
    let lines = events.iter().filter_map(|event| battle.tell(event));
    for line in lines.filter(|line| args.dice || line.weight > Weight::Routine) {
        tell(&line, scenario, args.dice, out)?;
    }
    Ok(())
}

/// The margin names the side, as colour does in the window.
fn tell(line: &Line, scenario: &Scenario, dice: bool, out: &mut Output) -> io::Result<()> {
    let width = scenario.armies.iter().map(|army| army.name.width()).max().unwrap_or(0);
    let margin = |side: Option<SideId>| {
        let name = side.map_or("", |side| &scenario.army(side).name);
        format!("  {name}{}  ", " ".repeat(width - name.width()))
    };
    match line.weight {
        Weight::Heading => writeln!(out, "\n{line}")?,
        _ => writeln!(out, "{}{line}", margin(line.side))?,
    }
    for roll in line.rolls.iter().filter(|_| dice) {
        writeln!(out, "{}  {}", margin(None), spell_out(roll))?;
    }
    Ok(())
}

fn spell_out(RollNote { title, summary, terms }: &RollNote) -> String {
    let terms = terms.iter().map(|(part, why, amount)| match part {
        Part::Bonus => format!("; {why} {amount:+}"),
        Part::Edge => format!("; {why} {amount:+} edge"),
        Part::Target => format!("; {why} {amount:+} to beat"),
    });
    format!("{title}: {summary}{}", terms.collect::<String>())
}
