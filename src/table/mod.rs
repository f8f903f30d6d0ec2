//! The driver that advances a battle of any rule set, held in entities. It needs no window.

mod pieces;
mod playback;
mod seats;

use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;
use fyrd_tabletop::record::{Record, Recorded};
use fyrd_tabletop::{Next, Opponents, Pieces, SideId, Viewer};

pub use pieces::{ArmyPiece, BattlePiece, Table, UnitPiece, lay_out};
pub use playback::{Pause, Playback};
pub use seats::Answers;

use crate::app::Frame;

/// All that the table needs of a rule set.
pub trait Playable: Pieces + Opponents + Recorded {}

impl<R: Pieces + Opponents + Recorded> Playable for R {}

/// One move of the battle: a step of its phase, or a seat's answer. A rule set adds a system for
/// each of its phases. The schedule runs over and over until the battle has to wait.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Advance;

/// Keeps a frame short while computer seats fight a whole battle.
const MOVES_A_FRAME: usize = 200;

pub fn plugin<R: Playable>(app: &mut App) {
    app.edit_schedule(Advance, |schedule| _ = schedule.set_executor(SingleThreadedExecutor::new()));
    app.add_plugins(seats::plugin::<R>).init_resource::<Mode>();
    let live = resource_exists::<Journal<R>>.and_then(|mode: Res<Mode>| !mode.is_replay());
    app.add_systems(Update, advance::<R>.in_set(Frame::Rules).run_if(live));
}

/// Why a battle is on the table.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    #[default]
    Play,
    /// Only what is recorded is shown, to this viewer.
    Replay(Viewer),
    /// One of a run of battles between computers.
    Programme,
    /// The same, behind the title screen.
    Backdrop,
}

impl Mode {
    pub fn is_replay(self) -> bool {
        matches!(self, Mode::Replay(_))
    }
}

/// The record of the battle on the table.
#[derive(Resource, Deref, DerefMut)]
pub struct Journal<R: Playable>(pub Record<R>);

impl<R: Playable> Journal<R> {
    /// The side of the person whom the battle is waiting for.
    pub fn awaited(&self) -> Option<SideId> {
        match self.present().next() {
            Next::Decide(side) if self.people().contains(side) => Some(side),
            _ => None,
        }
    }
}

fn advance<R: Playable>(world: &mut World) {
    let moves =
        |world: &mut World| world.query::<&BattlePiece<R>>().single(world).map(|b| b.moves).ok();
    for _ in 0..MOVES_A_FRAME {
        if is_a_round_ahead::<R>(world) {
            break;
        }
        let before = moves(world);
        world.run_schedule(Advance);
        if moves(world) == before {
            break;
        }
    }
}

/// The rules wait for the show once they reach the next round, so that the autosave of a battle
/// left to the computer is where the player last saw it.
fn is_a_round_ahead<R: Playable>(world: &World) -> bool {
    let journal = world.resource::<Journal<R>>();
    let unseen = |playback: &Playback| journal.events().get(playback.cursor..);
    let unseen = world.get_resource::<Playback>().and_then(unseen).unwrap_or_default();
    unseen.iter().any(|event| R::round_begun(event).is_some())
}
