//! The command line: one file for each subcommand, and the arguments and output that they share.

mod args;
mod check;
mod forecast;
mod list;
mod new;
mod output;
mod play;
mod render;
mod replay;
mod sheet;
mod simulate;
mod story;
mod watch;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::catalog::Catalog;
use output::Output;

/// A visual mass-battle game that plays tabletop rule sets. With no command, opens the game.
#[derive(Parser)]
#[command(name = "fyrd", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// Print one JSON value in place of text
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Go straight into a battle
    Play(args::Fight),
    /// Watch the computer fight a battle
    Watch(watch::Args),
    /// List the bundled scenarios and your own
    List,
    /// Write an editable copy of a scenario
    New(new::Args),
    /// Check scenario files, giving the line and cause of a mistake
    Check(check::Args),
    /// Show the derived statistics of a scenario's units
    Sheet(sheet::Args),
    /// Fight one battle without a window, and tell it as text
    Simulate(simulate::Args),
    /// Fight many battles, and give each side's chances
    Forecast(forecast::Args),
    /// Draw a scenario or a save as a picture or a clip, with no window
    Render(render::Args),
    /// Tell a saved battle as text
    Replay(replay::Args),
}

pub fn main() -> ExitCode {
    let is_closed_pipe = |error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe;
    match run(Cli::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        // The reader, such as `head`, has all that it wants.
        Err(error) if error.downcast_ref().is_some_and(is_closed_pipe) => ExitCode::SUCCESS,
        Err(error) => {
            let _ = writeln!(io::stderr(), "error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(Cli { command, json }: Cli) -> anyhow::Result<()> {
    let Some(command) = command else { return crate::app::run(None) };
    let (catalog, mut out) = (&Catalog::open()?, Output::new(json));
    let done = match command {
        Command::Play(args) => play::run(args, catalog, &mut out),
        Command::Watch(args) => watch::run(args, catalog, &mut out),
        Command::Render(args) => render::run(args, catalog, &mut out),
        Command::List => list::run(catalog, &mut out),
        Command::New(args) => new::run(args, catalog, &mut out),
        Command::Check(args) => check::run(args, catalog, &mut out),
        Command::Sheet(args) => sheet::run(args, catalog, &mut out),
        Command::Simulate(args) => simulate::run(args, catalog, &mut out),
        Command::Forecast(args) => forecast::run(args, catalog, &mut out),
        Command::Replay(args) => replay::run(args, &mut out),
    };
    let flushed = out.flush();
    done.and(flushed.map_err(Into::into))
}
