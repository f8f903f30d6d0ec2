//! Passing sights: blows, volleys, spells, the fallen, and words that rise from a unit.

use bevy::prelude::*;
use fyrd_scenery::{Pose, Prop};
use fyrd_sound::Sound;

use super::ground::Staged;
use super::ranks::{Act, scatter};
use super::sheet::{Key, Sheet};
use super::sky::Sunlit;
use super::{Post, Ranks, Tempo, Troop, depth};
use crate::app::Frame;
use crate::idle::Awake;

pub fn plugin(app: &mut App) {
    app.add_message::<Cue>().init_resource::<Floaters>();
    let systems = (play_cues, fly)
        .chain()
        .after(super::ranks::take_post)
        .before(super::ranks::move_figures)
        .run_if(resource_exists::<Sheet>);
    app.add_systems(Update, systems.in_set(Frame::Stage));
}

pub(super) const SPRITES: [Key; 4] =
    [Key::Ring, Key::Puff, Key::Prop(Prop::Arrow), Key::Prop(Prop::Stone)];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Missile {
    Arrows,
    Stones,
    Bullets,
    Spell(Color),
}

impl Missile {
    /// Seconds from the cue to the impact. Without a missile, the blow is struck by hand.
    pub fn lead(missile: Option<Missile>) -> f32 {
        Ranks::WIND_UP + missile.map_or(0.0, Missile::flight)
    }

    fn flight(self) -> f32 {
        match self {
            Missile::Arrows => 0.6,
            Missile::Stones => 0.8,
            Missile::Bullets => 0.12,
            Missile::Spell(_) => 0.4,
        }
    }
}

/// Something for a [`Troop`] to act out.
#[derive(Message, Clone, Debug)]
pub enum Cue {
    Attack {
        troop: Entity,
        at: Rect,
        missile: Option<Missile>,
    },
    /// After `delay`, a blow from `from` lands and leaves `share` of its figures standing.
    Struck {
        troop: Entity,
        from: Vec2,
        share: f32,
        delay: f32,
    },
    Aura {
        troop: Entity,
        color: Color,
    },
    Say {
        at: Vec2,
        text: String,
        color: Color,
        delay: f32,
    },
    /// A d20 that shows `face` rises from the field.
    Die {
        at: Vec2,
        face: u8,
    },
    Dust {
        area: Rect,
    },
    /// From `at`, or from all round.
    Sound {
        sound: Sound,
        at: Option<Vec2>,
        delay: f32,
    },
    /// Ends every march and gesture at once.
    Hurry,
    /// Hurries, and takes away the fallen and all that is in the air.
    Sweep,
}

pub struct Floater {
    pub at: Vec2,
    pub text: String,
    /// None for a number on a die.
    pub color: Option<Color>,
    /// From 0 to 1, and negative before it appears.
    pub age: f32,
}

/// The words over the field, which the panels paint.
#[derive(Resource, Default)]
pub struct Floaters(pub Vec<Floater>);

const FLOATER_SECONDS: f32 = 1.5;
const DUST: Color = Color::srgba(0.86, 0.78, 0.6, 0.6);

#[derive(Clone, Copy, PartialEq)]
enum Flight {
    /// Points along its path.
    Dart,
    Ball,
    /// Swells and fades.
    Cloud,
    /// Stays where it lands.
    Fall,
}

#[derive(Component)]
struct Particle {
    flight: Flight,
    from: Vec2,
    to: Vec2,
    arc: f32,
    size: Vec2,
    color: Color,
    seconds: f32,
    /// Negative until it appears.
    clock: f32,
}

/// A [`Particle`], or one of the fallen.
#[derive(Component)]
struct Passing;

fn play_cues(
    mut cues: MessageReader<Cue>,
    mut troops: Query<(&Troop, &Post, &mut Ranks)>,
    passing: Query<Entity, With<Passing>>,
    (sheet, mut floaters): (Res<Sheet>, ResMut<Floaters>),
    mut commands: Commands,
    mut seed: Local<u64>,
) {
    for cue in cues.read() {
        *seed += 1;
        let mut rig = Rig { sheet: &sheet, commands: &mut commands, seed: *seed, draws: 0 };
        match *cue {
            Cue::Attack { troop, at, missile } => {
                let Ok((_, post, mut ranks)) = troops.get_mut(troop) else { continue };
                ranks.act(
                    if missile.is_some() { Act::Loose } else { Act::Strike },
                    at.center(),
                    0.0,
                );
                match missile {
                    Some(missile) => rig.volley(missile, &ranks, post.lift, at),
                    None => rig.dust(
                        Rect::from_center_size(
                            ranks.footprint.center().midpoint(at.center()),
                            at.size() * 0.6,
                        ),
                        Ranks::WIND_UP,
                    ),
                }
            }
            Cue::Struck { troop, from, share, delay } => {
                let Ok((troop, post, mut ranks)) = troops.get_mut(troop) else { continue };
                ranks.act(Act::Flinch, from, delay);
                rig.count_the_fallen(troop, post, &mut ranks, share, delay);
            }
            Cue::Aura { troop, color } => {
                let Ok((.., ranks)) = troops.get(troop) else { continue };
                rig.aura(ranks.outline, color);
            }
            Cue::Say { at, ref text, color, delay } => {
                let crowd = floaters
                    .0
                    .iter()
                    .filter(|other| other.at.distance(at) < 60.0 && other.age < 0.4);
                let at = at + Vec2::Y * 30.0 * crowd.count() as f32;
                floaters.0.push(Floater {
                    at,
                    text: text.clone(),
                    color: Some(color),
                    age: -delay / FLOATER_SECONDS,
                });
            }
            Cue::Die { at, face } => {
                floaters.0.push(Floater { at, text: face.to_string(), color: None, age: 0.0 });
            }
            Cue::Dust { area } => rig.dust(area, 0.0),
            Cue::Sound { .. } => {}
            Cue::Hurry | Cue::Sweep => {
                let sweep = matches!(cue, Cue::Sweep);
                floaters.0.clear();
                passing
                    .iter()
                    .filter(|_| sweep)
                    .for_each(|entity| rig.commands.entity(entity).try_despawn());
                for (troop, post, mut ranks) in &mut troops {
                    ranks.fallen *= usize::from(!sweep);
                    ranks.hurry();
                    // Those who fell in what was skipped lie where their unit now stands.
                    rig.count_the_fallen(troop, post, &mut ranks, post.share, -1.0);
                }
            }
        }
    }
}

struct Rig<'a, 'w, 's> {
    sheet: &'a Sheet,
    commands: &'a mut Commands<'w, 's>,
    seed: u64,
    draws: usize,
}

impl Rig<'_, '_, '_> {
    /// From -1 to 1.
    fn chance(&mut self) -> f32 {
        self.draws += 1;
        scatter(self.seed, self.draws)
    }

    fn within(&mut self, area: Rect) -> Vec2 {
        area.center() + Vec2::new(self.chance(), self.chance()) * area.half_size()
    }

    fn launch(&mut self, key: Key, z: f32, particle: Particle) {
        let transform = Transform::from_translation(particle.from.extend(z));
        self.commands.spawn((
            Staged,
            Passing,
            self.sheet.sprite(key),
            transform,
            Visibility::Hidden,
            particle,
        ));
    }

    fn cloud(&mut self, from: Vec2, drift: Vec2, size: f32, color: Color, delay: f32, z: f32) {
        let (flight, to, size) = (Flight::Cloud, from + drift, Vec2::splat(size));
        let particle =
            Particle { flight, from, to, arc: 0.0, size, color, seconds: 0.7, clock: -delay };
        self.launch(Key::Puff, z, particle);
    }

    fn dust(&mut self, area: Rect, delay: f32) {
        for _ in 0..7 {
            let (at, drift) = (self.within(area), Vec2::new(self.chance() * 20.0, 10.0));
            self.cloud(at, drift, 80.0, DUST, delay, depth::DUST);
        }
    }

    fn volley(&mut self, missile: Missile, ranks: &Ranks, lift: f32, at: Rect) {
        let (key, flight, size, rise, most) = match missile {
            Missile::Arrows => (Key::Prop(Prop::Arrow), Flight::Dart, 1.25, 0.22, 16),
            Missile::Stones => (Key::Prop(Prop::Stone), Flight::Ball, 1.2, 0.34, 4),
            Missile::Bullets => (Key::Puff, Flight::Ball, 9.0, 0.0, 10),
            Missile::Spell(_) => (Key::Puff, Flight::Ball, 34.0, 0.06, 10),
        };
        let color = if let Missile::Spell(color) = missile { color } else { Color::WHITE };
        let burst = if let Missile::Spell(color) = missile { color } else { DUST };
        for (feet, scale) in ranks.soldiers().take(most) {
            let (from, to) = (feet + Vec2::Y * (26.0 * scale + lift), self.within(at));
            let (delay, seconds) = (Ranks::WIND_UP + self.chance() * 0.07, missile.flight());
            let (arc, size) = (from.distance(to) * rise, Vec2::splat(size));
            let particle = Particle { flight, from, to, arc, size, color, seconds, clock: -delay };
            self.launch(key, depth::MISSILES, particle);
            match missile {
                Missile::Arrows => {}
                Missile::Bullets => {
                    let drift = (to - from).normalize_or_zero() * 50.0;
                    self.cloud(
                        from,
                        drift,
                        50.0,
                        Color::WHITE.with_alpha(0.6),
                        delay,
                        depth::MISSILES,
                    );
                }
                _ => self.cloud(to, Vec2::Y * 24.0, 90.0, burst, delay + seconds, depth::MISSILES),
            }
        }
    }

    /// Drops as many more figures as it takes to leave `share` standing.
    fn count_the_fallen(
        &mut self,
        troop: &Troop,
        post: &Post,
        ranks: &mut Ranks,
        share: f32,
        delay: f32,
    ) {
        let more = troop.fallen_at(share).saturating_sub(ranks.fallen);
        let spots: Vec<_> = ranks.soldiers().collect();
        spots
            .iter()
            .cycle()
            .take(more)
            .for_each(|&(at, scale)| self.fell(troop, post, at, scale, delay));
        ranks.fallen += more;
    }

    fn fell(&mut self, troop: &Troop, post: &Post, at: Vec2, scale: f32, delay: f32) {
        let key =
            Key::Figure { look: troop.look, side: troop.side, pose: Pose::Fallen, variant: 0 };
        let to = at + Vec2::new(self.chance(), self.chance()) * 22.0;
        let particle = Particle {
            flight: if post.afloat { Flight::Cloud } else { Flight::Fall },
            from: at + Vec2::Y * (post.lift + 8.0),
            to,
            arc: 10.0,
            size: Vec2::new(post.slot.facing, 1.0) * scale,
            color: Color::srgba(0.85, 0.85, 0.85, 0.8 * post.tint.alpha()),
            seconds: 0.3,
            clock: -delay,
        };
        self.launch(key, depth::FALLEN, particle);
    }

    fn aura(&mut self, area: Rect, color: Color) {
        for _ in 0..18 {
            let (at, delay) = (self.within(area), self.chance().abs() * 0.4);
            self.cloud(at, Vec2::Y * 46.0, 30.0, color, delay, depth::MISSILES);
        }
    }
}

fn fly(
    mut particles: Query<(Entity, &mut Particle, &mut Transform, &mut Sprite, &mut Visibility)>,
    (tempo, mut floaters, mut awake): (Res<Tempo>, ResMut<Floaters>, ResMut<Awake>),
    mut commands: Commands,
) {
    if !tempo.paused && (!particles.is_empty() || !floaters.0.is_empty()) {
        awake.stay();
    }
    floaters.0.retain_mut(|floater| {
        floater.age += tempo.step / FLOATER_SECONDS;
        floater.age < 1.0
    });
    for (entity, mut particle, mut transform, mut sprite, mut visibility) in &mut particles {
        particle.clock += tempo.step;
        let Particle { flight, from, to, arc, size, color, seconds, clock } = *particle;
        if clock < 0.0 {
            continue;
        }
        let done = (clock / seconds).min(1.0);
        let at = from.lerp(to, done) + Vec2::Y * arc * 4.0 * done * (1.0 - done);
        let (swell, opacity) =
            if flight == Flight::Cloud { (0.6 + 0.6 * done, 1.0 - done) } else { (1.0, 1.0) };
        visibility.set_if_neq(Visibility::Inherited);
        transform.translation = at.extend(transform.translation.z);
        transform.scale = (size * swell).extend(1.0);
        sprite.color = color.with_alpha(color.alpha() * opacity);
        if flight == Flight::Dart {
            let heading = to - from + Vec2::Y * arc * 4.0 * (1.0 - 2.0 * done);
            transform.rotation = Quat::from_rotation_z(heading.to_angle());
        }
        match flight {
            _ if done < 1.0 => {}
            Flight::Fall => {
                _ = commands.entity(entity).try_remove::<Particle>().try_insert(Sunlit(color))
            }
            _ => commands.entity(entity).try_despawn(),
        }
    }
}
