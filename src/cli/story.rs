//! A recorded battle as text or JSON, for `simulate` and `replay`.

use std::io::{self, Write};

use fyrd_mass_combat::{Battle, Scenario};
use fyrd_tabletop::check::Part;
use fyrd_tabletop::record::Record;
use fyrd_tabletop::story::{Line, RollNote, Weight};
use fyrd_tabletop::{Ruleset, SideId, Viewer};
use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use super::args::heading;
use super::output::Output;

#[derive(clap::Args)]
pub struct Detail {
    /// Also tell what came to nothing, and every roll with its modifiers
    #[arg(long)]
    dice: bool,
}

pub fn result(record: &Record<Battle>) -> Value {
    let winners: Vec<_> = record.outcome().iter().flat_map(|end| end.winners.iter()).collect();
    json!({
        "winner": winners.first(),
        "winners": winners,
        "rounds": record.present().state.round,
        "decisions": record.decisions(),
        "seed": record.seed(),
    })
}

/// A battle that is still being fought keeps its secrets.
pub fn tell(record: &Record<Battle>, Detail { dice }: Detail, out: &mut Output) -> io::Result<()> {
    writeln!(out, "{}", heading(record))?;
    let over = record.outcome().is_some();
    let viewer = if over || record.options.open_table { Viewer::Referee } else { Viewer::Public };
    let known = record.events().iter().filter(|event| viewer.is_among(Battle::audience(event)));
    let lines = known.filter_map(|event| record.start().tell(event));
    for line in lines.filter(|line| dice || line.weight > Weight::Routine) {
        tell_line(&line, record.content(), dice, out)?;
    }
    if over { Ok(()) } else { writeln!(out, "\nThe battle is not over.") }
}

/// The margin names the side, as colour does in the window.
fn tell_line(line: &Line, scenario: &Scenario, dice: bool, out: &mut Output) -> io::Result<()> {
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
