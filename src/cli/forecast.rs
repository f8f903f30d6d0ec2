//! `fyrd forecast`

use std::io::Write;
use std::sync::Arc;
use std::time::Instant;

use anyhow::Context;
use clap::value_parser;
use fyrd_mass_combat::Battle;
use fyrd_tactics::{Forecast, forecast};
use serde_json::json;

use super::args::{Fight, Players, Setup, heading};
use super::output::Align::{Left, Right};
use super::output::Output;
use crate::catalog::Catalog;

#[derive(clap::Args)]
pub struct Args {
    /// How many battles to fight
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1_000, value_parser = value_parser!(u32).range(1..))]
    battles: u32,
    #[command(flatten)]
    fight: Fight,
    /// The result is the same on any number [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
}

pub fn run(args: Args, catalog: &Catalog, out: &mut Output) -> anyhow::Result<()> {
    let setup = args.fight.set_up(catalog, Players::Computers)?;
    let Setup { scenario, seats, seed } = &setup;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(args.threads.map_or(0, usize::from));
    let pool = pool.build().context("cannot start the threads")?;
    let start = Battle::new(Arc::new(scenario.clone()));
    let clock = Instant::now();
    let result = pool.install(|| forecast(&start, seats, *seed, args.battles.into()));
    let seconds = clock.elapsed().as_secs_f64();
    if !out.wants_json {
        return print(&setup, &result, seconds, out);
    }
    out.json(json!({
        "battles": result.battles,
        "wins": result.wins,
        "intervals": result.wins.iter().map(|&wins| result.interval(wins)).collect::<Vec<_>>(),
        "draws": result.draws,
        "median_rounds": result.median_rounds(),
        "rounds": result.rounds,
        "decisions": result.decisions,
        "seconds": seconds,
        "players": seats.iter().map(ToString::to_string).collect::<Vec<_>>(),
        "seed": seed,
    }))
}

fn print(setup: &Setup, result: &Forecast, seconds: f64, out: &mut Output) -> anyhow::Result<()> {
    let percent = |share: f64| format!("{:.1}%", 100.0 * share);
    let row = |name: &str, count: u64| {
        let (low, high) = result.interval(count);
        let share = percent(count as f64 / result.battles as f64);
        [name.into(), count.to_string(), share, format!("{} to {}", percent(low), percent(high))]
    };
    let mut rows = vec![["Winner", "Battles", "Share", "95% interval"].map(String::from)];
    let armies = setup.scenario.armies.iter().zip(&result.wins);
    rows.extend(armies.map(|(army, &wins)| row(&army.name, wins)));
    rows.push(row("Draw", result.draws));

    writeln!(out, "{}\n", heading(&setup.record()))?;
    out.table([Left, Right, Right, Right], &rows)?;
    let [short, median, long] = [10, 50, 90].map(|percent| result.rounds_percentile(percent));
    writeln!(out, "\nRounds: median {median}; 10th percentile {short}, 90th {long}")?;
    let Forecast { battles, decisions, .. } = result;
    Ok(writeln!(out, "Battles: {battles}, with {decisions} decisions, in {seconds:.2} s")?)
}
