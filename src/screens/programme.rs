//! Close battles between captains, one after another: for `fyrd watch`, and behind the title.

use std::sync::Arc;
use std::time::Duration;

use bevy::prelude::*;
use fyrd_mass_combat::{Battle, Scenario};
use fyrd_tabletop::dice::Seeded;
use fyrd_tabletop::{Seat, Silence, play};
use rayon::prelude::*;

use super::{Launch, Overlay, Request, fresh_seed};
use crate::app::Frame;
use crate::catalog::Catalog;
use crate::idle::Awake;
use crate::mass_combat::Journal;
use crate::stage::Tempo;
use crate::table::{Mode, Playback};

pub fn plugin(app: &mut App) {
    let running = |mode: Res<Mode>| matches!(*mode, Mode::Backdrop | Mode::Programme);
    app.add_systems(Update, run_programme.in_set(Frame::Input).run_if(running));
}

/// How long the backdrop goes on after the last input.
const ATTENTION: Duration = Duration::from_secs(20);
/// Seconds to take in a result before the next battle.
const INTERVAL: f32 = 3.0;
const TRIES: u64 = 12;

/// A close battle of one of the bundled scenarios, other than `last`.
pub fn next_on(
    catalog: &Catalog,
    mode: Mode,
    last: Option<&Scenario>,
    seed: u64,
) -> anyhow::Result<Launch> {
    let bundled = Catalog { folder: None, ..catalog.clone() }.entries().into_iter();
    let mut scenarios: Vec<_> = bundled.map(|entry| entry.scenario).collect::<Result<_, _>>()?;
    // A larger field would slow the game's start.
    let fits = |scenario: &Scenario| mode == Mode::Programme || scenario.armies.len() == 2;
    scenarios.retain(|scenario| fits(scenario) && !scenario.strategic && Some(scenario) != last);
    let scenario = Arc::new(Seeded::new(seed).pick(&scenarios).clone());
    let seats = vec![Seat::Captain; scenario.armies.len()];
    let seed = closest_seed(&Battle::new(scenario.clone()), &seats, seed);
    Ok(Launch { mode, ..Launch::new(scenario, seats, seed) })
}

/// Of the seeds from `first`, the one whose winner has least strength left.
fn closest_seed(start: &Battle, seats: &[Seat], first: u64) -> u64 {
    let margin = |&seed: &u64| {
        let mut battle = start.clone();
        let winners = play(&mut battle, seats, seed, &mut Silence).outcome.winners;
        (winners.is_empty(), battle.share(winners).thousandths(), seed)
    };
    (0..TRIES)
        .into_par_iter()
        .map(|each| first.wrapping_add(each))
        .min_by_key(margin)
        .unwrap_or(first)
}

fn run_programme(
    (journal, playback, catalog, mode): (Res<Journal>, Res<Playback>, Res<Catalog>, Res<Mode>),
    (time, mut awake, mut tempo): (Res<Time<Real>>, ResMut<Awake>, ResMut<Tempo>),
    mut requests: MessageWriter<Request>,
    overlay: Res<Overlay>,
    mut waited: Local<f32>,
) -> Result {
    if *mode == Mode::Backdrop {
        tempo.paused = time.elapsed() - awake.last_input > ATTENTION;
    }
    if tempo.paused
        || *overlay != Overlay::None
        || journal.outcome().is_none()
        || !playback.is_at_rest(journal.events().len())
    {
        *waited = 0.0;
        return Ok(());
    }
    awake.stay();
    *waited += tempo.step;
    if *waited > INTERVAL {
        *waited = 0.0;
        requests.write(Request::Open(Box::new(next_on(
            &catalog,
            *mode,
            Some(journal.content()),
            fresh_seed(),
        )?)));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_battle_chosen_is_closer_than_most() {
        let scenario = Catalog::open().unwrap().resolve("mirror-field", 0).unwrap();
        let (start, seats) = (Battle::new(Arc::new(scenario)), [Seat::Captain; 2]);
        let left = |seed| {
            let mut battle = start.clone();
            let winners = play(&mut battle, &seats, seed, &mut Silence).outcome.winners;
            battle.share(winners).thousandths()
        };
        let chosen = left(closest_seed(&start, &seats, 0));
        assert!(chosen > 0 && (100..140).filter(|&seed| left(seed) > chosen).count() > 20);
    }
}
