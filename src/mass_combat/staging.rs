//! Puts what is shown on the stage: who stands where, and what the camera looks at.

use bevy::prelude::*;
use fyrd_mass_combat::{
    Battle, Event, Layer, Manner, Phase, Secret, Setup, Standing, Status, Subject, Tactic, Target,
    WALL_HIT_POINTS, Zone,
};
use fyrd_scenery::{Field, Landscape, Occupant, Slot};
use fyrd_tabletop::look::Terrain;
use fyrd_tabletop::{SideId, UnitId, Viewer};

use super::cues::Prompter;
use super::shown::Shown;
use super::{Journal, Orders};
use crate::app::Frame;
use crate::idle::Awake;
use crate::stage::{Cue, Framing, Landmarks, Lens, Post, Ranks, Set, Sky, Stance, Tempo, Troop};
use crate::table::{Mode, Playback};
use crate::ui::log::Log;

pub fn plugin(app: &mut App) {
    let systems = (play_events, super::asking::ask, post_troops, direct_camera).chain();
    app.add_systems(Update, systems.in_set(Frame::Playback).run_if(resource_exists::<Cast>));
}

/// The troops on the stage, by unit.
#[derive(Resource)]
pub struct Cast {
    pub troops: Vec<Entity>,
    /// The units that the last event was about.
    focus: Vec<UnitId>,
    /// A charger and its target, which it rides straight up to before they are engaged.
    closing: Option<[UnitId; 2]>,
    /// Whose knowledge the stances were last set by.
    viewer: Option<Viewer>,
}

impl Cast {
    pub fn unit_of(&self, troop: Entity) -> Option<UnitId> {
        self.troops.iter().position(|&each| each == troop).map(|index| UnitId(index as u8))
    }
}

/// Sets the stage for the battle on the table, whose units are `troops`.
pub fn dress(world: &mut World, troops: Vec<Entity>) {
    let journal = world.resource::<Journal>();
    let (start, seed) = (journal.start().clone(), journal.seed());
    let (scenario, zones) = (start.scenario(), Zone::all(start.setup.sides()));
    let terrain = |zone| if scenario.strategic { Terrain::Open } else { scenario.terrain_at(zone) };
    let landscape = Landscape {
        seed,
        biome: scenario.biome,
        terrain: zones.map(terrain).collect(),
        walls: start.state.walls.iter().map(|wall| wall.zone.index()).collect(),
    };
    for (id, &entity) in start.ids().zip(&troops) {
        world.entity_mut(entity).insert(troop(&start, id));
    }
    world.insert_resource(Set {
        field: Field::new(start.setup.sides()),
        landscape,
        weather: scenario.weather,
    });
    world.insert_resource(Shown::after(&start, &[]));
    world.insert_resource(Log::default());
    world.insert_resource(Cast { troops, focus: Vec::new(), closing: None, viewer: None });
}

fn troop(start: &Battle, id: UnitId) -> Troop {
    let spec = start.spec(id);
    let figures = match spec.troops {
        _ if start.scenario().strategic => 96,
        ..=10 => spec.troops.min(6) as usize,
        11..=50 => 10,
        51..=200 => 16,
        _ => 20,
    };
    Troop {
        look: spec.look,
        side: start.unit(id).side.index(),
        seed: u64::from(id.0),
        figures,
        engines: spec.gear.catapults.as_ref().map_or(0, |engines| engines.count.min(2) as usize),
        boats: spec.gear.boats,
    }
}

fn play_events(
    (journal, set, mut tempo): (Res<Journal>, Res<Set>, ResMut<Tempo>),
    (mut playback, mut shown, mut log): (ResMut<Playback>, ResMut<Shown>, ResMut<Log>),
    (mode, mut cast, mut awake): (Res<Mode>, ResMut<Cast>, ResMut<Awake>),
    troops: Query<(&'static Troop, &'static Ranks)>,
    mut cues: MessageWriter<Cue>,
) {
    let events = journal.events();
    let back = playback.seek.is_some_and(|to| to < playback.cursor);
    if let Some(cursor) = playback.take_seek(events.len()) {
        *shown = Shown::after(journal.start(), &events[..cursor]);
        cues.write(if back { Cue::Sweep } else { Cue::Hurry });
        cast.focus.clear();
    }
    // The troops must have mustered before they can take a cue.
    if !tempo.paused && !troops.is_empty() {
        let is_result = |event: &Event| matches!(event, Event::Became { .. });
        let Cast { troops: entities, focus, .. } = &mut *cast;
        let mut prompter =
            Prompter { entities, troops: &troops, field: &set.field, cues: &mut cues, focus };
        tempo.paused = playback.advance(tempo.step, events, is_result, |event| {
            let pause = prompter.perform(event, &shown, &journal.start().setup);
            shown.fold(event);
            pause
        });
    }
    if shown.is_changed() {
        // The blow itself comes just before the engagement that it makes.
        cast.closing = charge_under_way(&events[playback.cursor.saturating_sub(1)..], &shown);
    }
    log.follow(journal.start(), events, playback.cursor);
    let waiting = mode.is_replay() || journal.awaited().is_some() || journal.outcome().is_some();
    let still = tempo.paused || (waiting && playback.is_at_rest(events.len()));
    if !still {
        awake.stay();
    }
}

/// The Charge of the unit whose turn it is, if it has set off and is about to land.
fn charge_under_way(coming: &[Event], shown: &Shown) -> Option<[UnitId; 2]> {
    let charger = shown.active.filter(|&id| shown.unit(id).standing.exposed)?;
    let mut turn = coming.iter().take_while(|event| !matches!(event, Event::TurnEnded { .. }));
    let lands = |event: &Event| match event {
        Event::Attacked(blow) if blow.attack.manner == Manner::Charge => Some(blow.attack.target),
        _ => None,
    };
    match turn.find_map(lands)? {
        Target::Unit(target) => Some([charger, target]),
        Target::Wall(_) => None,
    }
}

fn post_troops(
    (journal, shown, set, orders): (Res<Journal>, Res<Shown>, Res<Set>, Res<Orders>),
    (mut cast, mut landmarks, sky): (ResMut<Cast>, ResMut<Landmarks>, ResMut<Sky>),
    mut posts: Query<&mut Post>,
    mut commands: Commands,
) {
    if cast.viewer.replace(orders.viewer) == Some(orders.viewer) && !shown.is_changed() {
        return;
    }
    let setup = &*journal.start().setup;
    // A strategic round is a whole day, so the sun stands still.
    let hours = if setup.scenario.strategic { 0 } else { shown.round.saturating_sub(1) };
    sky.map_unchanged(|sky| &mut sky.hour)
        .set_if_neq(f32::from(setup.scenario.start_hour) + hours as f32);
    let slots = slots(&shown, cast.closing, setup, &set.field);
    for ((id, slot), &troop) in UnitId::all(slots.len()).zip(slots).zip(&cast.troops) {
        let old = posts.get_mut(troop).ok();
        let last_place = old.as_ref().map(|old| old.slot);
        let slot = slot.unwrap_or_else(|| departure(&shown, id, &set.field, last_place));
        let post = post(&shown, setup, id, slot, orders.viewer);
        match old {
            Some(mut old) => _ = old.set_if_neq(post),
            None => _ = commands.entity(troop).insert(post),
        }
    }
    let standing = |hit_points| hit_points as f32 / WALL_HIT_POINTS as f32;
    let objectives = setup.scenario.objectives.iter().zip(&shown.holds);
    landmarks.set_if_neq(Landmarks {
        walls: shown
            .walls
            .iter()
            .map(|wall| (wall.zone.index(), standing(wall.hit_points)))
            .collect(),
        standards: objectives
            .map(|(goal, hold)| {
                (
                    set.field.label_spot(goal.place.zone.index()),
                    hold.by.iter().next().map(SideId::index),
                )
            })
            .collect(),
    });
}

/// Each unit's ground, or none if it has left the field.
fn slots(
    shown: &Shown,
    closing: Option<[UnitId; 2]>,
    setup: &Setup,
    field: &Field,
) -> Vec<Option<Slot>> {
    let mut slots = vec![None; shown.units.len()];
    if setup.scenario.strategic {
        let (min, max) = field.bounds();
        let (apart, size) = if setup.sides() == 2 {
            (200.0, Vec2::new(290.0, 250.0))
        } else {
            (300.0, Vec2::new(270.0, 200.0))
        };
        for id in shown.present() {
            let home = field.exit(shown.side(id).index()).clamp(min, max).normalize_or_zero();
            let facing = if home.x > 0.0 { -1.0 } else { 1.0 };
            slots[id.index()] = Some(Slot { centre: home * apart, size, facing });
        }
        return slots;
    }
    for zone in Zone::all(setup.sides()) {
        let here: Vec<_> =
            shown.present().filter(|&id| shown.unit(id).standing.place.zone == zone).collect();
        let occupant = |&id: &UnitId| {
            let Standing { foes, on_wall, .. } = shown.unit(id).standing;
            let closes = |other| closing == Some([id, other]) || closing == Some([other, id]);
            let foe = here.iter().position(|&other| foes.contains(other) || closes(other));
            Occupant { side: shown.side(id).index(), foe, on_wall }
        };
        let occupants: Vec<_> = here.iter().map(occupant).collect();
        let walled = shown.walls.iter().any(|wall| wall.zone == zone && wall.hit_points > 0);
        for (id, slot) in here.iter().zip(field.arrange(zone.index(), walled, &occupants)) {
            slots[id.index()] = Some(slot);
        }
    }
    slots
}

/// Where a unit that has left the field goes as it fades.
fn departure(shown: &Shown, id: UnitId, field: &Field, last: Option<Slot>) -> Slot {
    let Standing { status, place, .. } = shown.unit(id).standing;
    let centre = field.centre(place.zone.index());
    let slot = last.unwrap_or(Slot { centre, size: Vec2::splat(80.0), facing: 1.0 });
    let away = centre.move_towards(field.exit(shown.side(id).index()), 420.0);
    if status == Status::Destroyed { slot } else { Slot { centre: away, ..slot } }
}

fn post(shown: &Shown, setup: &Setup, id: UnitId, slot: Slot, viewer: Viewer) -> Post {
    let (unit, spec) = (shown.unit(id), &setup.units[id.index()].spec);
    let now = unit.standing;
    let guarded =
        matches!(unit.pick(Subject::Tactic, viewer), Some(Some(Secret::Tactic(Tactic::Defensive))));
    let stance = match now.status {
        Status::Disbanded | Status::Withdrawn => Stance::Scattered,
        _ if now.routed => Stance::Scattered,
        _ if guarded || !now.foes.is_empty() => Stance::Ready,
        _ => Stance::AtEase,
    };
    let (lift, tint) = match now.place.layer {
        Layer::High => (105.0, Color::srgb(0.9, 0.95, 1.0)),
        Layer::Medium => (70.0, Color::WHITE),
        Layer::Low => (38.0, Color::WHITE),
        Layer::Surface => (0.0, Color::WHITE),
        Layer::Shallow => (0.0, Color::srgba(0.75, 0.95, 1.0, 0.8)),
        Layer::Deep => (0.0, Color::srgba(0.58, 0.78, 0.95, 0.7)),
        Layer::Abyssal | Layer::Seafloor => (0.0, Color::srgba(0.48, 0.6, 0.8, 0.7)),
    };
    let opacity = match () {
        _ if now.traits.invisible => 0.45,
        _ if now.hidden => 0.55,
        _ if now.traits.incorporeal => 0.88,
        _ => 1.0,
    };
    Post {
        slot,
        share: unit.share_standing(now.casualties, spec.troops),
        stance,
        lift,
        tint: tint.with_alpha(tint.alpha().min(opacity)),
        afloat: spec.gear.boats && setup.ground(now.place).water,
        leaving: !unit.is_present(),
    }
}

/// Below this zoom a whole battle is too small to play, so the camera follows the action.
const SMALLEST_WHOLE_VIEW: f32 = 0.38;
const CLOSE_UP: Vec2 = Vec2::new(1150.0, 600.0);

fn direct_camera(
    (journal, shown, set, cast): (Res<Journal>, Res<Shown>, Res<Set>, Res<Cast>),
    (orders, lens, mode): (Res<Orders>, Res<Lens>, Res<Mode>),
    posts: Query<&Post>,
    mut framing: ResMut<Framing>,
) {
    let around = |units: &mut dyn Iterator<Item = UnitId>| {
        let posts = units.filter_map(|id| posts.get(cast.troops[id.index()]).ok());
        let stage = |post: &Post| {
            let ground = Rect::from_center_size(post.slot.centre, post.slot.size);
            Rect {
                min: ground.min - Vec2::new(70.0, 70.0),
                max: ground.max + Vec2::new(70.0, 100.0 + post.lift),
            }
        };
        posts.map(stage).reduce(|all, one| all.union(one))
    };
    // Where the unit in hand can march, whatever the pointer is over.
    let reach = {
        let ways =
            orders.prompt.iter().flat_map(|prompt| &prompt.ways).filter(|way| way.moves() <= 1);
        let centres = ways.map(|way| set.field.centre(way.place().zone.index()));
        centres
            .map(|at| Rect::from_center_size(at, Vec2::splat(170.0)))
            .fold(Rect::EMPTY, |all, one| all.union(one))
    };
    let whole = around(&mut shown.present()).map(|units| units.union(reach));
    let playing = *mode == Mode::Play && !journal.people().is_empty();
    let fits = whole.is_some_and(|whole| lens.zoom_to_fit(whole) >= SMALLEST_WHOLE_VIEW);
    let close = match &orders.prompt {
        Some(prompt) if shown.phase == Phase::Deployment => {
            around(&mut prompt.view.setup.roster(prompt.side))
        }
        Some(prompt) => around(&mut prompt.selected.into_iter().chain(shown.active)),
        None => around(&mut cast.focus.iter().copied()),
    };
    let close = close
        .filter(|_| !framing.cuts)
        .map(|close| close.union(reach).union(Rect::from_center_size(close.center(), CLOSE_UP)));
    framing.fills = *mode == Mode::Backdrop;
    framing.subject = match () {
        _ if shown.phase == Phase::Deployment && playing && shown.armies.len() == 2 => {
            Some(set.bounds())
        }
        _ if ((playing || framing.cuts) && fits) || shown.end.is_some() => whole,
        _ => close.or(whole),
    }
    .or(Some(set.bounds()));
}
