//! Everything that a button or key can ask of the game, other than an order to a unit.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy::window::WindowMode;
use fyrd_mass_combat::Battle;
use fyrd_tabletop::record::{Options, Player, Record};
use fyrd_tabletop::{Seat, SideId, Viewer};

use super::exports::{Export, export};
use super::{Launch, Notice, Overlay, Screen, fresh_seed};
use crate::app::Frame;
use crate::idle::Awake;
use crate::input::{Control, Controls};
use crate::mass_combat::prompt::Means;
use crate::mass_combat::{self, Intent, Journal, Orders};
use crate::saves::{Autosave, Home, Scribe};
use crate::stage::{self, Framing, Loudspeaker, Tempo};
use crate::table::{Mode, Playback, Table};
use crate::ui::log::Log;

pub fn plugin(app: &mut App) {
    app.add_message::<Request>();
    let keys = (press_keys, press_battle_keys.run_if(in_state(Screen::Battle)));
    app.add_systems(Update, (keys, grant_all).chain().after(Frame::Input).before(Frame::Rules));
}

#[derive(Message, Clone, Debug)]
pub enum Request {
    Go(Screen),
    Show(Overlay),
    Open(Box<Launch>),
    Load {
        path: PathBuf,
        replay: bool,
    },
    Rematch {
        swap: bool,
    },
    SaveCopy,
    Export(Export),
    Volume {
        level: f32,
        muted: bool,
    },
    FullScreen,
    Quit,

    Undo,
    Redo,
    Seat(SideId, Seat),
    Options(Options),
    /// The captain plays every person's side, and the show jumps to the result.
    Finish,

    Pause,
    Speed(isize),
    /// To the next decision of a person or, with none playing, the next round.
    Skip,
    /// To the next line of the log, and pause.
    Step,
    Seek(usize),
    Reframe,
    Replay(Viewer),
    LeaveReplay,
    /// A new battle that goes on from the moment on show.
    TakeCommand(SideId),
}

/// Where to go back to from a replay that was begun in the middle of something else.
#[derive(Resource)]
struct Bookmark {
    mode: Mode,
    cursor: usize,
}

fn press_keys(
    controls: Controls,
    screen: Res<State<Screen>>,
    mut requests: MessageWriter<Request>,
) {
    if controls.just_pressed(&Control::FullScreen) {
        requests.write(Request::FullScreen);
    }
    if controls.just_pressed(&Control::Cancel) && matches!(**screen, Screen::Setup | Screen::Saves)
    {
        requests.write(Request::Go(Screen::Title));
    }
}

fn press_battle_keys(
    (controls, overlay, orders): (Controls, Res<Overlay>, Res<Orders>),
    (mut requests, mut intents): (MessageWriter<Request>, MessageWriter<Intent>),
) {
    match (controls.just_pressed(&Control::Cancel), *overlay) {
        (true, Overlay::None) if orders.means.action.is_some() => {
            _ = intents.write(Intent::Use(Means::default()))
        }
        (true, Overlay::None) => _ = requests.write(Request::Show(Overlay::Menu)),
        (true, _) => _ = requests.write(Request::Show(Overlay::None)),
        (false, Overlay::None) => {
            let bound = [
                (Control::Undo, Request::Undo),
                (Control::Redo, Request::Redo),
                (Control::Pause, Request::Pause),
                (Control::Skip, Request::Skip),
                (Control::Faster, Request::Speed(1)),
                (Control::Slower, Request::Speed(-1)),
            ];
            requests.write_batch(
                bound
                    .into_iter()
                    .filter(|(key, _)| controls.just_pressed(key))
                    .map(|(_, request)| request),
            );
        }
        (false, _) => {}
    }
}

fn grant_all(world: &mut World) {
    let requests: Vec<_> = world.resource_mut::<Messages<Request>>().drain().collect();
    for request in requests {
        world.resource_mut::<Awake>().stay();
        if let Err(refusal) = grant(world, request) {
            world.resource_mut::<Notice>().post(format!("{refusal:#}"));
        }
    }
}

fn grant(world: &mut World, request: Request) -> anyhow::Result<()> {
    match request {
        Request::Go(screen) => {
            // The title and the list of saves read what has just been written.
            world.resource_mut::<Scribe>().finish();
            world.insert_resource(Overlay::None);
            NextState::set_if_neq(&mut world.resource_mut::<NextState<Screen>>(), screen);
        }
        Request::Show(overlay) => world.insert_resource(overlay),
        Request::Open(launch) => open(world, *launch),
        Request::Load { path, replay } => {
            open(world, Launch::saved(Record::load(&path)?, path, replay))
        }
        Request::Rematch { swap } => {
            let journal = world.resource::<Journal>();
            let (mut players, mut options) = (journal.players().to_vec(), journal.options);
            options.reactions[..players.len()].rotate_right(usize::from(swap));
            players.rotate_right(usize::from(swap));
            let mut launch = Launch::new(journal.content().clone(), players, fresh_seed());
            launch.record.options = options;
            open(world, launch);
        }
        Request::SaveCopy => world.resource_mut::<Autosave>().copy_wanted = true,
        Request::Export(what) => export(world, what)?,
        Request::Volume { level, muted } => {
            let mut speaker = world.resource_mut::<Loudspeaker>();
            (speaker.volume, speaker.muted) = (level, muted);
        }
        Request::FullScreen => {
            let mut window = world.query::<&mut Window>().single_mut(world)?;
            window.mode = match window.mode {
                WindowMode::Windowed => WindowMode::BorderlessFullscreen(MonitorSelection::Current),
                _ => WindowMode::Windowed,
            };
        }
        Request::Quit => _ = world.write_message(AppExit::Success),

        Request::Undo | Request::Redo if *world.resource::<Mode>() != Mode::Play => {}
        Request::Undo => {
            mass_combat::may_undo(world.resource::<Journal>())?;
            revise(world, |record| record.undo().map(drop))?;
            catch_up(world);
        }
        Request::Redo => {
            revise(world, |record| record.redo().map(drop))
                .ok_or(anyhow::anyhow!("There is nothing to redo."))?;
            catch_up(world);
        }
        Request::Seat(side, seat) => revise(world, move |record| reseat(record, side, seat)),
        Request::Options(options) => world.resource_mut::<Journal>().options = options,
        Request::Finish => {
            // The battle as the player left it keeps its own autosave.
            world.resource_mut::<Autosave>().fork();
            revise(world, finish);
            world.insert_resource(Overlay::None);
            catch_up(world);
        }

        Request::Pause => world.resource_mut::<Tempo>().paused ^= true,
        Request::Speed(by) => world.resource_mut::<Tempo>().shift(by),
        Request::Skip => {
            let (journal, cursor) =
                (world.resource::<Journal>(), world.resource::<Playback>().cursor);
            let watching = journal.people().is_empty() || world.resource::<Mode>().is_replay();
            let next_round =
                journal.rounds().map(|(_, at)| at + 1).find(|&at| at > cursor).filter(|_| watching);
            world.resource_mut::<Playback>().seek = Some(next_round.unwrap_or(usize::MAX));
        }
        Request::Step => {
            world.resource_mut::<Tempo>().paused = false;
            world.resource_mut::<Playback>().stepping = true;
        }
        Request::Seek(event) => world.resource_mut::<Playback>().seek = Some(event),
        Request::Reframe => world.resource_mut::<Framing>().resume(),
        Request::Replay(viewer) => {
            let mode = std::mem::replace(&mut *world.resource_mut::<Mode>(), Mode::Replay(viewer));
            if !mode.is_replay() {
                world.insert_resource(Bookmark {
                    mode,
                    cursor: world.resource::<Playback>().cursor,
                });
            }
            world.insert_resource(Overlay::None);
        }
        Request::LeaveReplay => {
            let Some(Bookmark { mode, cursor }) = world.remove_resource() else {
                return grant(world, Request::Go(Screen::Title));
            };
            world.insert_resource(mode);
            world.resource_mut::<Playback>().seek = Some(cursor);
            world.resource_mut::<Tempo>().paused = false;
        }
        Request::TakeCommand(side) => {
            let mut record =
                world.resource::<Journal>().branch(world.resource::<Playback>().cursor);
            // Someone playing alone changes places with the computer.
            if let [own] = record.people().iter().collect::<Vec<_>>()[..] {
                let displaced = record.players()[side.index()].seat;
                reseat(&mut record, own, displaced);
            }
            reseat(&mut record, side, Seat::Human);
            open(world, Launch { record, mode: Mode::Play, file: None });
        }
    }
    Ok(())
}

fn reseat(record: &mut Record<Battle>, side: SideId, seat: Seat) {
    let player = record.player_mut(side);
    *player = Player::new(seat, player.name());
}

/// Plays the battle out, and then gives people their seats back for a rematch.
fn finish(record: &mut Record<Battle>) {
    let people = record.people();
    people.iter().for_each(|side| reseat(record, side, Seat::Captain));
    record.play_out();
    people.iter().for_each(|side| reseat(record, side, Seat::Human));
}

fn revise<T: 'static>(world: &mut World, change: impl FnOnce(&mut Record<Battle>) -> T) -> T {
    let mut table = bevy::ecs::system::SystemState::<Table<Battle>>::new(world);
    table.get_mut(world).expect("a battle is on the table").revise(change)
}

/// Shows the battle as it now stands.
fn catch_up(world: &mut World) {
    let events = world.resource::<Journal>().events().len();
    world.resource_mut::<Log>().forget_from(events);
    world.resource_mut::<Playback>().seek = Some(events);
    world.resource_mut::<Tempo>().paused = false;
}

pub(super) fn open(world: &mut World, Launch { record, mode, file }: Launch) {
    let start = if mode.is_replay() { 0 } else { record.events().len() };
    world.remove_resource::<Bookmark>();
    stage::strike_set(world);
    mass_combat::open(world, record);
    world.resource_mut::<Orders>().just_loaded = file.is_some();
    world.insert_resource(mode);
    world.insert_resource(Playback::from(start));
    world.insert_resource(Autosave::of(file, world.resource::<Home>()));
    world.insert_resource(Overlay::None);
    world.resource_mut::<Tempo>().paused = false;
    if mode != Mode::Backdrop {
        NextState::set_if_neq(&mut world.resource_mut::<NextState<Screen>>(), Screen::Battle);
    }
}
