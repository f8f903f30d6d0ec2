//! Forecasts of a dice game whose true odds are known.

use std::collections::BTreeMap;
use std::convert::Infallible;

use fyrd_tabletop::dice::{Dice, Label, Seeded};
use fyrd_tabletop::story::Line;
use fyrd_tabletop::{Next, Opponents, Outcome, Ruleset, Seat, SideId, SideSet, Sink, Viewer};
use fyrd_tactics::{Forecast, forecast};

/// Each round is one decision and one d6: 1 wins for the allied sides 0 and 2, 2 and 3 win for
/// side 1, 4 draws, and the rest play on.
#[derive(Clone, Debug, Default, PartialEq)]
struct Toss {
    rounds: u32,
    winners: Option<SideSet>,
}

impl Ruleset for Toss {
    type Choice = ();
    type Refusal = Infallible;
    type Event = ();

    fn sides(&self) -> usize {
        3
    }

    fn next(&self) -> Next {
        let over = |winners| Next::Over(Outcome { winners, rounds: self.rounds });
        self.winners.map_or(Next::Decide(SideId(0)), over)
    }

    fn choices(&self, out: &mut Vec<()>) {
        out.push(());
    }

    fn check(&self, _: &()) -> Result<(), Infallible> {
        Ok(())
    }

    fn apply(
        &mut self,
        _: &(),
        dice: &mut impl Dice,
        _: &mut impl Sink<()>,
    ) -> Result<(), Infallible> {
        self.rounds += 1;
        self.winners = match dice.pool(Label { side: SideId(0), purpose: "toss" }, 1, 6).total {
            1 => Some([SideId(0), SideId(2)].into_iter().collect()),
            2 | 3 => Some(SideSet::only(SideId(1))),
            4 => Some(SideSet::NONE),
            _ => None,
        };
        Ok(())
    }

    fn step(&mut self, _: &mut impl Dice, _: &mut impl Sink<()>) {}

    fn conceal(&mut self, _: Viewer) {}

    fn audience(_: &()) -> SideSet {
        SideSet::ALL
    }

    fn tell(&self, _: &()) -> Option<Line> {
        None
    }

    fn resigns(_: &()) -> bool {
        false
    }
}

impl Opponents for Toss {
    fn recruit(&self, _: &mut Seeded) {}

    fn captain(&self, _: &mut Seeded) {}
}

fn tosses(seed: u64, battles: u64) -> Forecast {
    forecast(&Toss::default(), &[Seat::Captain; 3], seed, battles)
}

#[test]
fn counts_match_the_true_odds_and_allies_share_a_win() {
    let result = tosses(1, 20_000);
    let near = |count: u64, chance: f64| (count as f64 / 20_000.0 - chance).abs() < 0.015;
    assert!(near(result.wins[0], 0.25) && near(result.wins[1], 0.5) && near(result.draws, 0.25));
    assert_eq!(result.wins[0], result.wins[2]);
    assert_eq!(result.wins[0] + result.wins[1] + result.draws, 20_000);
    // Two thirds end in the first round, 8/9 by the second and 26/27 by the third.
    assert_eq!([50, 80, 95].map(|percent| result.rounds_percentile(percent)), [1, 2, 3]);
    let rounds = result.rounds.iter().map(|(&rounds, count)| u64::from(rounds) * count);
    assert_eq!(result.decisions, rounds.sum::<u64>());
}

#[test]
fn a_seed_gives_the_same_forecast_on_any_number_of_threads() {
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| tosses(7, 5_000))
    };
    assert_eq!(on(1), on(5));
    assert_ne!(on(1), tosses(8, 5_000));
}

#[test]
fn the_median_of_an_even_count_is_the_lower_middle() {
    let result =
        Forecast { battles: 4, rounds: BTreeMap::from([(3, 1), (5, 1), (9, 2)]), ..tosses(0, 0) };
    assert_eq!(result.median_rounds(), 5);
}

/// With no successes the Wilson interval ends at z² / (n + z²); at one half it is symmetric, and
/// reaches z / (2 √(n + z²)).
#[test]
fn the_interval_is_wilsons() {
    let result = tosses(0, 100);
    let rounded = |(low, high): (f64, f64)| ((low * 1e4).round(), (high * 1e4).round());
    assert_eq!(rounded(result.interval(0)), (0.0, 370.0));
    assert_eq!(rounded(result.interval(50)), (4038.0, 5962.0));
    assert_eq!(rounded(tosses(0, 0).interval(0)), (0.0, 10_000.0));
}
