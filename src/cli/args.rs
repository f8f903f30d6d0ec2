//! The arguments that several subcommands share.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::ensure;
use fyrd_mass_combat::{Battle, HouseRule, Scenario};
use fyrd_tabletop::record::{Record, is_save};
use fyrd_tabletop::{Seat, content};

use crate::catalog::Catalog;
use crate::screens::Launch;

pub const SCENARIO_HELP: &str = "An id from `fyrd list`, a file, `random` or `random:POINTS`";

#[derive(clap::Args)]
pub struct Seed {
    /// The same seed gives the same result [default: a random one, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Seed {
    pub fn pick(&self) -> u64 {
        self.seed.unwrap_or_else(crate::screens::fresh_seed)
    }
}

#[derive(clap::Args)]
pub struct HouseRules {
    /// Add a house rule: shield-wall, breaking-point or bloody-field. May be repeated
    #[arg(long = "house-rule", value_name = "NAME", value_delimiter = ',', value_parser = house_rule)]
    pub added: Vec<HouseRule>,
}

fn house_rule(typed: &str) -> Result<HouseRule, String> {
    let names = HouseRule::ALL.map(|rule| rule.name().to_lowercase().replace(' ', "-"));
    content::choose("house rule", typed, &names).map(|index| HouseRule::ALL[index])
}

/// How a battle is to be fought.
#[derive(clap::Args)]
pub struct Terms {
    /// A seat for each side, in order: human, random, recruit or captain
    #[arg(long, value_name = "SEATS", value_delimiter = ',')]
    players: Vec<Seat>,
    #[command(flatten)]
    pub seed: Seed,
    /// Fight each army as one whole, a day to the round
    #[arg(long)]
    strategic: bool,
    #[command(flatten)]
    house_rules: HouseRules,
}

/// A scenario, and how it is to be fought.
#[derive(clap::Args)]
pub struct Fight {
    #[arg(help = SCENARIO_HELP)]
    scenario: PathBuf,
    #[command(flatten)]
    terms: Terms,
}

impl Fight {
    pub fn launch(self, catalog: &Catalog, open_to: Players) -> anyhow::Result<Launch> {
        self.terms.launch(&self.scenario, catalog, open_to)
    }

    pub fn set_up(self, catalog: &Catalog, open_to: Players) -> anyhow::Result<Setup> {
        self.terms.set_up(&self.scenario, catalog, open_to)
    }
}

/// Whether a command has a seat for a person.
#[derive(Clone, Copy, PartialEq)]
pub enum Players {
    Anyone,
    Computers,
}

pub struct Setup {
    pub scenario: Scenario,
    pub seats: Vec<Seat>,
    pub seed: u64,
}

impl Terms {
    pub fn is_only_a_seed(&self) -> bool {
        self.players.is_empty() && !self.strategic && self.house_rules.added.is_empty()
    }

    /// A new battle, whose heading is printed, or a saved one. With no seat for a person, a save
    /// is replayed.
    pub fn launch(
        self,
        name: &Path,
        catalog: &Catalog,
        open_to: Players,
    ) -> anyhow::Result<Launch> {
        if is_save(name) {
            let plain = self.is_only_a_seed() && self.seed.seed.is_none();
            ensure!(
                plain,
                "a save has its own seats, seed and rules; change seats in the game's menu"
            );
            return Ok(Launch::saved(
                Record::load(name)?,
                name.into(),
                open_to == Players::Computers,
            ));
        }
        let setup = self.set_up(name, catalog, open_to)?;
        let launch = Launch::new(setup.scenario, setup.seats, setup.seed);
        // The game goes on whether or not anyone reads this.
        let _ = writeln!(io::stdout(), "{}", heading(&launch.record));
        Ok(launch)
    }

    /// Without `--players`, captains take every seat but the first of a game open to anyone.
    pub fn set_up(self, name: &Path, catalog: &Catalog, open_to: Players) -> anyhow::Result<Setup> {
        let seed = self.seed.pick();
        let mut scenario = catalog.load(&catalog.find(name)?, seed, &self.house_rules.added)?;
        scenario.strategic |= self.strategic;
        let (sides, mut seats) = (scenario.armies.len(), self.players);
        if seats.is_empty() {
            seats.extend((open_to == Players::Anyone).then_some(Seat::Human));
            seats.resize(sides, Seat::Captain);
        }
        let (name, named) = (&scenario.name, seats.len());
        ensure!(named == sides, "{name} has {sides} sides, but --players names {named}");
        ensure!(
            open_to == Players::Anyone || !seats.contains(&Seat::Human),
            "only `fyrd play` has a seat for a human; here the seats are random, recruit and captain"
        );
        Ok(Setup { scenario, seats, seed })
    }
}

impl Setup {
    /// The battle, not yet begun.
    pub fn record(&self) -> Record<Battle> {
        let players = self.seats.iter().map(|&seat| seat.into()).collect();
        Record::new(self.scenario.clone().into(), players, self.seed)
    }
}

/// All that it takes to fight the same battle again.
pub fn heading(record: &Record<Battle>) -> String {
    let scenario = record.content();
    let armies = scenario.armies.iter().zip(record.players());
    let sides: Vec<_> = armies.map(|(army, by)| format!("{} ({})", army.name, by.seat)).collect();
    let mut terms = vec![format!("seed {}", record.seed())];
    terms.extend(scenario.strategic.then(|| "strategic".into()));
    terms.extend(scenario.house_rules.iter().map(|rule| rule.name().into()));
    format!("{}: {}; {}", scenario.name, sides.join(", "), terms.join(", "))
}
