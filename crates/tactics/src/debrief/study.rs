//! Forecasts from points all through a battle, a pass at a time, and the swings between them.

use fyrd_tabletop::record::{Record, Reviewed};
use fyrd_tabletop::{Opponents, Seat, SideId};
use rayon::prelude::*;

use super::spacing::cuts;
use super::{Chance, Debrief, Luck, Side, TurningPoint};
use crate::forecast;

/// The work to spend, in decisions times units: a decision costs more among more units.
const BUDGET: u64 = 10_000_000;
const POINTS: std::ops::RangeInclusive<u64> = 6..=24;
/// Battles from each point. Points are given up to keep to the usual number, down to their least.
const SAMPLES: std::ops::RangeInclusive<u64> = 8..=400;
const USUAL_SAMPLES: u64 = 100;
const PASSES: u64 = 16;
/// The first pass is short, and finds what a battle costs.
const FIRST_PASS: u64 = 4;

/// A debrief in the making. It owns all that it needs, so it can move to another thread; drop it
/// to cancel. A record gives the same result on any number of threads.
pub struct Study<R> {
    known: Debrief,
    points: Vec<Point<R>>,
    /// The events that could be turning points, in order.
    candidates: Vec<Candidate>,
    seed: u64,
    wanted: u64,
    done: u64,
}

struct Point<R> {
    battle: R,
    events: usize,
    round: u32,
    wins: Vec<u64>,
}

struct Candidate {
    event: usize,
    round: u32,
    side: SideId,
    gain: f64,
    sentence: String,
}

impl<R: Reviewed + Opponents> Study<R> {
    /// Plays no battles yet: losses and luck are ready at once.
    pub fn new(record: &Record<R>) -> Study<R> {
        let known = facts(record);
        // From the average point, half of a battle is left to play.
        let cost = record.decisions() * known.losses.len() as u64 / 2;
        let count = (BUDGET / cost.max(1) / USUAL_SAMPLES).clamp(*POINTS.start(), *POINTS.end());
        Study {
            points: points(record, count as usize),
            wanted: *SAMPLES.end(),
            seed: record.seed(),
            done: 0,
            candidates: candidates(record),
            known,
        }
    }

    /// Plays about a sixteenth of the battles on the current rayon pool. False once all are played.
    pub fn advance(&mut self) -> bool {
        let battles = match self.done {
            0 => FIRST_PASS,
            done => self.wanted.div_ceil(PASSES).min(self.wanted - done),
        };
        let seats = vec![Seat::Captain; self.known.sides.len()];
        let seed = self.seed.wrapping_add(self.done);
        let play = |point: &mut Point<R>| {
            let more = forecast(&point.battle, &seats, seed, battles);
            point.wins.iter_mut().zip(more.wins).for_each(|(wins, more)| *wins += more);
            more.decisions
        };
        let decisions: u64 = self.points.par_iter_mut().map(play).sum();
        if self.done == 0 {
            let work = decisions * self.known.losses.len() as u64;
            self.wanted = (BUDGET * battles / work.max(1)).clamp(*SAMPLES.start(), *SAMPLES.end());
        }
        self.done += battles;
        self.done < self.wanted
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        self.done as f32 / self.wanted as f32
    }

    /// The debrief from the battles played so far.
    pub fn debrief(&self) -> Debrief {
        let chance = |point: &Point<R>| Chance {
            events: point.events,
            round: point.round,
            wins: point.wins.iter().map(|&wins| wins as f64 / self.done as f64).collect(),
        };
        let chances: Vec<_> = self.points.iter().filter(|_| self.done > 0).map(chance).collect();
        let swings = chances.array_windows().filter_map(|[from, to]| self.swing(from, to));
        let mut turning_points: Vec<_> = swings.collect();
        let width = |point: &TurningPoint| (point.to - point.from).abs();
        turning_points.sort_by(|a, b| width(b).total_cmp(&width(a)));
        turning_points.truncate(3);
        turning_points.sort_by_key(|point| point.event);
        Debrief { chances, samples: self.done, turning_points, ..self.known.clone() }
    }

    /// The move between two points, put down to the event that pushed hardest in its direction.
    fn swing(&self, from: &Chance, to: &Chance) -> Option<TurningPoint> {
        let change = |side: SideId| to.wins[side.index()] - from.wins[side.index()];
        let sides = SideId::all(to.wins.len());
        let side = sides.max_by(|&a, &b| change(a).abs().total_cmp(&change(b).abs()))?;
        // With draws or a third army, two enemies' chances can rise together. So an event must agree
        // with the chance that is shown, as well as with that of the side that it befell.
        let push = |it: &&Candidate| {
            let gain = if self.share_a_fate(it.side, side) { it.gain } else { -it.gain };
            if gain * change(side) > 0.0 { it.gain * change(it.side) } else { 0.0 }
        };
        let within =
            self.candidates.iter().filter(|it| (from.events..to.events).contains(&it.event));
        let cause =
            within.filter(|it| push(it) > 0.0).max_by(|a, b| push(a).total_cmp(&push(b)))?;
        Some(TurningPoint {
            event: cause.event,
            round: cause.round,
            sentence: cause.sentence.clone(),
            side,
            from: from.wins[side.index()],
            to: to.wins[side.index()],
        })
    }

    /// Whether two sides have won equally often from every point, as allies do.
    fn share_a_fate(&self, a: SideId, b: SideId) -> bool {
        self.points.iter().all(|point| point.wins[a.index()] == point.wins[b.index()])
    }
}

/// All of a debrief that needs no forecast.
fn facts<R: Reviewed>(record: &Record<R>) -> Debrief {
    let (battle, mut throws) = (record.present(), Vec::new());
    record.events().iter().for_each(|event| battle.throws(event, &mut throws));
    let side = |side: SideId| Side {
        name: R::side_name(record.content(), side).to_owned(),
        player: record.players()[side.index()].clone(),
        luck: Luck::of(side, &throws),
    };
    Debrief {
        title: R::title(record.content()).to_owned(),
        sides: SideId::all(battle.sides()).map(side).collect(),
        outcome: record.outcome(),
        losses: battle.losses(),
        chances: Vec::new(),
        samples: 0,
        turning_points: Vec::new(),
    }
}

fn candidates<R: Reviewed>(record: &Record<R>) -> Vec<Candidate> {
    let (battle, mut round) = (record.present(), 0);
    let candidate = |(index, event)| {
        round = R::round_begun(event).unwrap_or(round);
        let (side, gain) = battle.import(event)?;
        Some(Candidate {
            event: index,
            round,
            side,
            gain,
            sentence: battle.tell(event)?.to_string(),
        })
    };
    record.events().iter().enumerate().filter_map(candidate).collect()
}

/// The start, the end, and points that cut the battle into at most `parts` even parts.
fn points<R: Reviewed>(record: &Record<R>, parts: usize) -> Vec<Point<R>> {
    let end = record.events().len();
    let point = |(battle, events): (R, usize), next: usize| Point {
        wins: vec![0; battle.sides()],
        round: record.round_at(next),
        battle,
        events,
    };
    let cuts = cuts(end, record.rounds().map(|(_, event)| event), parts);
    let mut points = vec![point((record.start().clone(), 0), 0)];
    points.extend(cuts.into_iter().map(|event| point(record.before(event), event)));
    points.push(point((record.present().clone(), end), end));
    // Cuts within one step give the same battle. If the step begins a round, so does the point.
    points.dedup_by(|later, kept| {
        let same = later.events == kept.events;
        if same {
            kept.round = later.round;
        }
        same
    });
    points
}
