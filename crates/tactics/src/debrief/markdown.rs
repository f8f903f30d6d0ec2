//! A debrief as a Markdown page.

use fyrd_tabletop::record::Loss;
use fyrd_tabletop::{Seat, SideId};

use super::{Chance, Debrief, Side, Tally, TurningPoint};

impl Debrief {
    pub fn markdown(&self) -> String {
        let mut parts = vec![format!("# {}", escape(&self.title)), self.result(), self.players()];
        parts.extend(["## Losses".into(), self.loss_table()]);
        if !self.turning_points.is_empty() {
            let points = self.turning_points.iter().map(|point| self.turning_point(point));
            parts.extend(["## Turning points".into(), points.collect::<Vec<_>>().join("\n")]);
        }
        if !self.chances.is_empty() {
            let method = format!("From {} battles between captains at each point.", self.samples);
            parts.extend(["## Chance to win".into(), method, self.chance_table()]);
        }
        let meaning = "A percentile is how many in 100 would have rolled worse.";
        parts.extend(["## Luck".into(), meaning.into(), self.luck_table()]);
        parts.join("\n\n") + "\n"
    }

    fn name(&self, side: SideId) -> String {
        escape(&self.sides[side.index()].name)
    }

    fn result(&self) -> String {
        let Some(outcome) = self.outcome else { return "The battle is not over.".into() };
        let winners: Vec<_> = outcome.winners.iter().map(|side| self.name(side)).collect();
        match winners.is_empty() {
            true => format!("Drawn in round {}.", outcome.rounds),
            false => format!("Won in round {} by {}.", outcome.rounds, winners.join(" and ")),
        }
    }

    fn players(&self) -> String {
        let row = |Side { name, player, luck }: &Side| {
            let who = match (player.name(), player.seat) {
                ("", seat) => seat.to_string(),
                (name, Seat::Human) => escape(name),
                (name, seat) => format!("{} ({seat})", escape(name)),
            };
            vec![escape(name), who, luck.percentile.to_string()]
        };
        table(&["Army", "Player", "Luck percentile"], self.sides.iter().map(row))
    }

    fn loss_table(&self) -> String {
        let row = |Loss { side, name, troops, killed, wounded, fate }: &Loss| {
            let [troops, killed, wounded] = [troops, killed, wounded].map(u32::to_string);
            vec![self.name(*side), escape(name), troops, killed, wounded, fate.to_string()]
        };
        table(&["Army", "Unit", "Troops", "Killed", "Wounded", "Fate"], self.losses.iter().map(row))
    }

    fn turning_point(&self, point: &TurningPoint) -> String {
        let (round, sentence, name) = (point.round, escape(&point.sentence), self.name(point.side));
        let (from, to) = (percent(point.from), percent(point.to));
        format!("- Round {round}: {sentence} The chance of {name} went from {from} to {to}.")
    }

    fn chance_table(&self) -> String {
        let names = self.sides.iter().map(|side| escape(&side.name));
        let heads: Vec<_> = ["Round".into()].into_iter().chain(names).collect();
        let row = |Chance { events, round, wins }: &Chance| {
            let round = if *events == 0 { "Start".into() } else { round.to_string() };
            [round].into_iter().chain(wins.iter().copied().map(percent)).collect()
        };
        let mut rows: Vec<Vec<_>> = self.chances.iter().map(row).collect();
        rows.dedup();
        table(&heads, rows.into_iter())
    }

    fn luck_table(&self) -> String {
        let rows = self.sides.iter().flat_map(|side| {
            side.luck.tallies.iter().map(
                |Tally { measure, rolls, expected, actual, percentile }| {
                    let (expected, actual) = (format!("{expected:.1}"), format!("{actual:.0}"));
                    let (name, rolls) = (escape(&side.name), rolls.to_string());
                    vec![name, measure.to_string(), rolls, expected, actual, percentile.to_string()]
                },
            )
        });
        table(&["Army", "Measure", "Rolls", "Expected", "Actual", "Percentile"], rows)
    }
}

fn percent(chance: f64) -> String {
    format!("{:.0}%", 100.0 * chance)
}

fn table(heads: &[impl ToString], rows: impl Iterator<Item = Vec<String>>) -> String {
    let top = [heads.iter().map(ToString::to_string).collect(), vec!["---".into(); heads.len()]];
    let lines = top.into_iter().chain(rows).map(|cells| format!("| {} |", cells.join(" | ")));
    lines.collect::<Vec<_>>().join("\n")
}

/// Text that stays text anywhere but at the start of a line: no markup, HTML, link or cell break.
fn escape(text: &str) -> String {
    let (mut escaped, mut chars) = (String::new(), text.chars().peekable());
    while let Some(c) = chars.next() {
        let ends_word = chars.peek().is_none_or(|&next| next == ' ');
        let harmless = matches!(c, ',' | '\'' | '"' | '-') || (matches!(c, '.' | ':') && ends_word);
        escaped.extend((c.is_ascii_punctuation() && !harmless).then_some('\\'));
        escaped.push(if c.is_control() { ' ' } else { c });
    }
    escaped
}
