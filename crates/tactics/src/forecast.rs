//! Plays one battle many times over and counts the results.

use std::collections::BTreeMap;

use fyrd_tabletop::dice::Seeded;
use fyrd_tabletop::{Opponents, Played, Seat, Silence, play};
use rayon::prelude::*;
use serde::Serialize;

/// Counts only, so that parts add up to the same whole in any order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Forecast {
    pub battles: u64,
    /// By side. Each member of a winning alliance has the win.
    pub wins: Vec<u64>,
    pub draws: u64,
    /// How many battles lasted each number of rounds.
    pub rounds: BTreeMap<u32, u64>,
    /// Made by all seats in all battles.
    pub decisions: u64,
}

/// Plays `battles` battles from `start` on the current rayon pool. The result depends on `seed`
/// and not on the number of threads.
///
/// # Panics
/// Unless there is one computer seat for each side.
pub fn forecast<R: Opponents>(start: &R, seats: &[Seat], seed: u64, battles: u64) -> Forecast {
    assert_eq!(seats.len(), start.sides(), "each side needs one seat");
    let empty = || Forecast::empty(seats.len());
    let played = (0..battles).into_par_iter().map(|index| {
        // Not `seed + index`: forecasts from neighbouring seeds would share their battles.
        let seed = Seeded::stream(seed, index).below(usize::MAX) as u64;
        play(&mut start.clone(), seats, seed, &mut Silence)
    });
    played.fold(empty, Forecast::count).reduce(empty, Forecast::merge)
}

impl Forecast {
    fn empty(sides: usize) -> Forecast {
        Forecast {
            battles: 0,
            wins: vec![0; sides],
            draws: 0,
            rounds: BTreeMap::new(),
            decisions: 0,
        }
    }

    fn count(mut self, Played { outcome, decisions }: Played) -> Forecast {
        self.battles += 1;
        outcome.winners.iter().for_each(|side| self.wins[side.index()] += 1);
        self.draws += u64::from(outcome.winners.is_empty());
        *self.rounds.entry(outcome.rounds).or_default() += 1;
        self.decisions += decisions;
        self
    }

    fn merge(mut self, other: Forecast) -> Forecast {
        self.battles += other.battles;
        self.wins.iter_mut().zip(other.wins).for_each(|(wins, more)| *wins += more);
        self.draws += other.draws;
        for (rounds, count) in other.rounds {
            *self.rounds.entry(rounds).or_default() += count;
        }
        self.decisions += other.decisions;
        self
    }

    /// The fewest rounds within which at least `percent` of the battles ended; 0 with no battles.
    pub fn rounds_percentile(&self, percent: u64) -> u32 {
        let mut ended = 0;
        let reached = self.rounds.iter().find(|&(_, &count)| {
            ended += u128::from(count);
            100 * ended >= u128::from(percent) * u128::from(self.battles)
        });
        reached.map_or(0, |(&rounds, _)| rounds)
    }

    /// The lower of the two middle values, when there are two.
    pub fn median_rounds(&self) -> u32 {
        self.rounds_percentile(50)
    }

    /// The Wilson 95% interval for the true chance of something seen in `count` of the battles.
    pub fn interval(&self, count: u64) -> (f64, f64) {
        const Z: f64 = 1.959_964;
        let (seen, n) = (count as f64, self.battles as f64);
        let center = seen + Z * Z / 2.0;
        let reach = Z * (seen * (n - seen) / n.max(1.0) + Z * Z / 4.0).sqrt();
        let bound = |end: f64| (end / (n + Z * Z)).clamp(0.0, 1.0);
        (bound(center - reach), bound(center + reach))
    }
}
