//! The light of the hour, and the weather.

use std::time::Duration;

use bevy::prelude::*;
use fyrd_scenery::{Art, BACKDROP, Daylight, daylight};
use fyrd_tabletop::look::Weather;

use super::ground::{Building, Staged};
use super::{Framing, Lens, Set, Tempo, depth, frame_seconds, sheet};
use crate::app::Frame;
use crate::idle::Awake;

pub fn plugin(app: &mut App) {
    app.init_resource::<Sky>();
    let hang = hang_weather.run_if(resource_exists_and_changed::<Set>);
    let systems = (hang, (turn_the_sun, light_scenery, light_fires).chain(), drift)
        .after(Building)
        .before(super::ranks::move_figures);
    app.add_systems(Update, systems.in_set(Frame::Stage).run_if(resource_exists::<Set>));
}

/// The weather goes on falling for this long after the last input, and then lets the game sleep.
const AMBIENCE: Duration = Duration::from_secs(3);
const TILE: f32 = 512.0;

#[derive(Resource, Default)]
pub struct Sky {
    /// The hour that the light is making for.
    pub hour: f32,
    /// The hour that it has reached.
    now: Option<f32>,
    tint: Vec3,
    night: f32,
}

impl Sky {
    pub(super) fn light(&self, color: Color) -> Color {
        let Srgba { red, green, blue, alpha } = color.to_srgba();
        Color::srgba(red * self.tint.x, green * self.tint.y, blue * self.tint.z, alpha)
    }
}

/// A sprite of this colour by day that stands still in the light.
#[derive(Component)]
pub(super) struct Sunlit(pub Color);

/// The glow of a fire, which shows as night falls.
#[derive(Component)]
pub(super) struct Firelight;

#[derive(Component)]
struct Veil {
    /// In points a second.
    velocity: Vec2,
    offset: Vec2,
}

fn turn_the_sun(
    (set, tempo, framing): (Res<Set>, Res<Tempo>, Res<Framing>),
    (mut sky, mut awake): (ResMut<Sky>, ResMut<Awake>),
) {
    let goal = sky.hour;
    let gradual = |&now: &f32| !framing.cuts && !tempo.paused && (goal - now).abs() <= 1.0;
    let now = sky
        .now
        .filter(gradual)
        .map_or(goal, |now| now + (goal - now).clamp(-tempo.step, tempo.step));
    if sky.now != Some(now) {
        let Daylight { tint, night } = daylight(now, set.weather);
        (sky.now, sky.tint, sky.night) = (Some(now), tint.into(), night);
        awake.stay();
    }
}

fn light_scenery(
    sky: Res<Sky>,
    mut sprites: Query<(Ref<Sunlit>, &mut Sprite)>,
    mut clear: ResMut<ClearColor>,
) {
    for (sunlit, mut sprite) in
        sprites.iter_mut().filter(|(sunlit, _)| sky.is_changed() || sunlit.is_added())
    {
        sprite.color = sky.light(sunlit.0);
    }
    clear.0 = sky.light(sheet::color(BACKDROP));
}

fn light_fires(sky: Res<Sky>, mut fires: Query<&mut Sprite, With<Firelight>>) {
    fires
        .iter_mut()
        .for_each(|mut glow| glow.color = Color::srgba(1.0, 0.62, 0.22, 0.5 * sky.night));
}

fn hang_weather(set: Res<Set>, mut images: ResMut<Assets<Image>>, mut commands: Commands) {
    let Some(tile) = Art::veil(set.weather) else { return };
    let velocity = match set.weather {
        Weather::Rain => Vec2::new(160.0, -640.0),
        Weather::Snow => Vec2::new(22.0, -55.0),
        _ => Vec2::new(12.0, 0.0),
    };
    // Fog lies on the ground: over the figures it would bleach them.
    let z = if set.weather == Weather::Fog { depth::DUST } else { depth::WEATHER };
    let mut image = sheet::texture(tile.width, tile.height, tile.rgba);
    let mut sampler = bevy::image::ImageSamplerDescriptor::linear();
    sampler.set_address_mode(bevy::image::ImageAddressMode::Repeat);
    image.sampler = bevy::image::ImageSampler::Descriptor(sampler);
    commands.spawn((
        Staged,
        Veil { velocity, offset: Vec2::ZERO },
        Sunlit(Color::WHITE),
        Transform::from_xyz(0.0, 0.0, z),
        Sprite::from_image(images.add(image)),
    ));
}

/// The weather keeps its size on the screen, whatever the zoom.
fn drift(
    veil: Single<(&mut Veil, &mut Sprite, &mut Transform)>,
    (lens, framing, tempo): (Res<Lens>, Res<Framing>, Res<Tempo>),
    (time, real, mut awake): (Res<Time>, Res<Time<Real>>, ResMut<Awake>),
) {
    let (mut veil, mut sprite, mut transform) = veil.into_inner();
    if !framing.cuts && !tempo.paused {
        veil.offset = (veil.offset + veil.velocity * Vec2::new(-1.0, 1.0) * frame_seconds(&time))
            .rem_euclid(Vec2::splat(TILE));
        if real.elapsed() - awake.last_input < AMBIENCE {
            awake.stay();
        }
    }
    sprite.rect = Some(Rect { min: veil.offset, max: veil.offset + lens.viewport.size() });
    sprite.custom_size = Some(lens.viewport.size() / lens.zoom);
    transform.translation = lens.to_world(lens.viewport.center()).extend(transform.translation.z);
}
