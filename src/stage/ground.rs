//! The baked ground and the scenery that stands on it.

use bevy::prelude::*;
use fyrd_scenery::{BACKDROP, Field, Landscape, Placed, Prop, bake, wall};
use fyrd_tabletop::look::Weather;

use super::sheet::{self, Key, Sheet};
use super::sky::{Firelight, Sunlit};
use super::{Troop, depth, effects};
use crate::app::Frame;
use crate::assets::Studio;

pub fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(sheet::color(BACKDROP))).init_resource::<Landmarks>();
    let build = build_set.run_if(resource_exists_and_changed::<Set>);
    let mark =
        raise_landmarks.run_if(resource_exists::<Sheet>.and_then(resource_changed::<Landmarks>));
    app.add_systems(Update, (build, mark).chain().in_set(Frame::Stage).in_set(Building));
}

/// Whatever draws from the [`Sheet`] runs after this.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Building;

/// The field of the battle on show. Insert it together with the battle's [`Troop`]s.
#[derive(Resource)]
pub struct Set {
    pub field: Field,
    pub landscape: Landscape,
    pub weather: Weather,
}

impl Set {
    /// Of the zones.
    pub fn bounds(&self) -> Rect {
        let (min, max) = self.field.bounds();
        Rect { min, max }
    }
}

/// Goes when the set is struck.
#[derive(Component, Default)]
pub struct Staged;

/// The scenery that a battle can change.
#[derive(Resource, Clone, Default, PartialEq)]
pub struct Landmarks {
    /// By zone, with the share of each that still stands.
    pub walls: Vec<(usize, f32)>,
    /// Objectives, and whose colours they fly.
    pub standards: Vec<(Vec2, Option<usize>)>,
}

#[derive(Component)]
struct Landmark;

/// Clears the stage for another battle.
pub fn strike_set(world: &mut World) {
    let staged: Vec<_> = world.query_filtered::<Entity, With<Staged>>().iter(world).collect();
    staged.into_iter().for_each(|entity| _ = world.despawn(entity));
    world.insert_resource(Landmarks::default());
    world.insert_resource(super::Lights::default());
    world.insert_resource(super::Floaters::default());
    world.insert_resource(super::Framing::default());
    world.insert_resource(super::Sky::default());
}

fn build_set(
    set: Res<Set>,
    studio: Res<Studio>,
    troops: Query<&Troop>,
    mut images: ResMut<Assets<Image>>,
    mut commands: Commands,
) {
    let ground = bake(&studio, &set.field, &set.landscape);
    let ruins = set.landscape.walls.iter().flat_map(|&zone| {
        let stages = (0..=WALL_STAGES).map(|stage| stage as f32 / WALL_STAGES as f32);
        stages.flat_map(|standing| wall(&set.field, zone, standing)).collect::<Vec<_>>()
    });
    let standards = (0..set.field.sides()).map(Some).chain([None]).map(Prop::Objective);
    let props =
        ground.props.iter().map(|placed| placed.prop).chain(ruins.map(|placed| placed.prop));
    let props = props.chain(standards).map(Key::Prop);
    let keys = props.chain(troops.iter().flat_map(Troop::sprites)).chain(effects::SPRITES);
    let sheet = Sheet::pack(&studio, keys, &mut images);

    for placed in &ground.props {
        commands.spawn(scenery(&sheet, placed));
        if placed.prop == Prop::Campfire {
            let pool = Transform::from_translation(placed.at.extend(depth::DUST));
            let pool = pool.with_scale(Vec3::new(200.0, 140.0, 1.0));
            commands.spawn((Staged, Firelight, sheet.sprite(Key::Puff), pool));
        }
    }
    commands.insert_resource(super::Miniature::of(&ground.picture, set.bounds()));
    let (picture, anchor) = (&ground.picture, sheet::anchor(&ground.picture));
    let (width, height) = (picture.width, picture.height);
    let custom_size = Some(UVec2::new(width, height).as_vec2() / picture.density);
    let image = images.add(sheet::texture(width, height, ground.picture.rgba));
    let sprite = Sprite { image, custom_size, ..default() };
    commands.spawn((
        Staged,
        Sunlit(Color::WHITE),
        sprite,
        anchor,
        Transform::from_xyz(0.0, 0.0, depth::GROUND),
    ));
    commands.insert_resource(sheet);
}

/// A wall crumbles in this many steps, so that the sheet can hold every piece beforehand.
const WALL_STAGES: u8 = 5;

fn scenery(sheet: &Sheet, placed: &Placed) -> impl Bundle {
    let scale = Vec3::new(if placed.flip { -1.0 } else { 1.0 }, 1.0, 1.0) * placed.scale;
    let at = placed.at.extend(depth::standing_at(placed.at.y));
    (
        Staged,
        Sunlit(Color::WHITE),
        sheet.sprite(Key::Prop(placed.prop)),
        Transform::from_translation(at).with_scale(scale),
    )
}

fn raise_landmarks(
    (set, sheet, landmarks): (Res<Set>, Res<Sheet>, Res<Landmarks>),
    old: Query<Entity, With<Landmark>>,
    mut commands: Commands,
) {
    old.iter().for_each(|entity| commands.entity(entity).despawn());
    let stages = f32::from(WALL_STAGES);
    let walls = landmarks.walls.iter();
    let walls =
        walls.flat_map(|&(zone, left)| wall(&set.field, zone, (left * stages).ceil() / stages));
    let standard =
        |&(at, holder)| Placed { prop: Prop::Objective(holder), at, scale: 1.0, flip: false };
    for placed in walls.chain(landmarks.standards.iter().map(standard)) {
        commands.spawn((Landmark, scenery(&sheet, &placed)));
    }
}
