//! A unit as a formation of figures that march to their post and act out their cues.

mod plan;
mod posture;

use bevy::prelude::*;
use bevy::sprite::Anchor;
use fyrd_scenery::{Pose, Prop, Slot};
use fyrd_tabletop::look::Look;

use super::ground::{Building, Staged};
use super::sheet::{Key, Sheet};
use super::{Sky, Tempo};
use crate::app::Frame;
use crate::idle::Awake;
use plan::plan;
use posture::{draw, posture};

pub fn plugin(app: &mut App) {
    let systems = (muster, take_post, move_figures).chain().after(Building);
    app.add_systems(Update, systems.in_set(Frame::Stage).run_if(resource_exists::<Sheet>));
}

/// World units a second.
const MARCH: f32 = 400.0;
const FADE_SECONDS: f32 = 0.35;
const VARIANTS: u8 = 3;
const BOATS: usize = 4;

/// What a unit looks like.
#[derive(Component, Clone, Debug)]
pub struct Troop {
    pub look: Look,
    pub side: usize,
    pub seed: u64,
    /// At full strength, where there is room.
    pub figures: usize,
    pub engines: usize,
    pub boats: bool,
}

impl Troop {
    fn standard(&self) -> Prop {
        Prop::Standard { side: self.side, device: self.seed as u32 }
    }

    /// How many of its figures are down when `share` of them are left.
    pub fn fallen_at(&self, share: f32) -> usize {
        self.figures - (self.figures as f32 * share).ceil().min(self.figures as f32) as usize
    }

    pub(super) fn sprites(&self) -> impl Iterator<Item = Key> + use<> {
        let Troop { look, side, .. } = *self;
        let poses = move |variant| Pose::ALL.map(|pose| Key::Figure { look, side, pose, variant });
        let props = [self.standard(), Prop::Catapult(side), Prop::Boat(side)].map(Key::Prop);
        (0..VARIANTS.min(self.figures as u8)).flat_map(poses).chain(props)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stance {
    AtEase,
    /// The front rank has its weapons levelled.
    Ready,
    Scattered,
}

/// Where and how a [`Troop`] should stand. Its figures walk there.
#[derive(Component, Clone, Debug, PartialEq)]
pub struct Post {
    pub slot: Slot,
    /// The share of its figures that are still on their feet.
    pub share: f32,
    pub stance: Stance,
    /// Height above the ground, in world units.
    pub lift: f32,
    pub tint: Color,
    pub afloat: bool,
    /// It fades away once it arrives.
    pub leaving: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Soldier {
        variant: u8,
        front_rank: bool,
    },
    Prop(Prop),
    /// The shade under a flying unit.
    Shade,
}

struct Figure {
    entity: Entity,
    role: Role,
    key: Option<Key>,
    from: Vec2,
    to: Vec2,
    at: Vec2,
    wanted: bool,
    opacity: f32,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Act {
    Strike,
    Loose,
    Flinch,
}

struct Gesture {
    act: Act,
    toward: Vec2,
    /// Negative until it begins.
    clock: f32,
}

/// A [`Troop`]'s figures as they stand in this frame.
#[derive(Component, Default)]
pub struct Ranks {
    figures: Vec<Figure>,
    gesture: Option<Gesture>,
    scale: f32,
    /// Each of these from the start of the march to its end.
    lift: (f32, f32),
    route: (Vec2, Vec2),
    /// Seconds into the present march, and its length.
    march: (f32, f32),
    settled: bool,
    /// How many of its figures lie on the field.
    pub(super) fallen: usize,
    /// The ground under the figures that can be seen.
    pub footprint: Rect,
    /// The same, with their height.
    pub outline: Rect,
}

impl Ranks {
    /// Seconds from the start of a gesture to the blow or the loosing.
    pub(super) const WIND_UP: f32 = 0.3;
    const GESTURE: f32 = 0.7;

    pub fn is_visible(&self) -> bool {
        self.figures.iter().any(|figure| figure.wanted)
    }

    pub(super) fn act(&mut self, act: Act, toward: Vec2, delay: f32) {
        (self.gesture, self.settled) = (Some(Gesture { act, toward, clock: -delay }), false);
    }

    /// Where the soldiers stand, front rank first, and how large they are drawn.
    pub(super) fn soldiers(&self) -> impl Iterator<Item = (Vec2, f32)> {
        let standing = |f: &&Figure| f.wanted && matches!(f.role, Role::Soldier { .. });
        self.figures.iter().filter(standing).map(|figure| (figure.to, self.scale))
    }

    /// Ends any march in the next frame.
    pub fn arrive(&mut self) {
        (self.march.0, self.settled) = (self.march.1, false);
    }

    /// Ends any march or gesture in the next frame.
    pub(super) fn hurry(&mut self) {
        self.arrive();
        self.gesture = None;
    }
}

/// A number from -1 to 1 that is fixed for each pair.
pub(super) fn scatter(seed: u64, index: usize) -> f32 {
    fyrd_tabletop::dice::Seeded::stream(seed, index as u64).below(2001) as f32 / 1000.0 - 1.0
}

fn muster(troops: Query<(Entity, &Troop), Without<Ranks>>, mut commands: Commands) {
    for (entity, troop) in &troops {
        let soldier = |index| Role::Soldier { variant: index as u8 % VARIANTS, front_rank: false };
        let engines = std::iter::repeat_n(Role::Prop(Prop::Catapult(troop.side)), troop.engines);
        let boats = std::iter::repeat_n(
            Role::Prop(Prop::Boat(troop.side)),
            BOATS * usize::from(troop.boats),
        );
        let roles = (0..troop.figures).map(soldier).chain(engines).chain(boats);
        let figure = |role| Figure {
            entity: commands.spawn((Staged, Sprite::default(), Visibility::Hidden)).id(),
            role,
            key: None,
            from: Vec2::ZERO,
            to: Vec2::ZERO,
            at: Vec2::ZERO,
            wanted: false,
            opacity: 0.0,
        };
        let figures =
            roles.chain([Role::Prop(troop.standard()), Role::Shade]).map(figure).collect();
        commands.entity(entity).insert(Ranks { figures, ..default() });
    }
}

type Reposted = Or<(Changed<Post>, Added<Ranks>)>;

pub(super) fn take_post(mut troops: Query<(&Troop, &Post, &mut Ranks), Reposted>) {
    for (troop, post, mut ranks) in &mut troops {
        let (plan, first_time) = (plan(troop, post), ranks.is_added());
        let (mut soldiers, mut engines) = (plan.soldiers.into_iter(), plan.engines.into_iter());
        let mut boats = plan.boats.into_iter();
        let mut moved = ranks.lift.1 != post.lift;
        for figure in &mut ranks.figures {
            let spot = match &mut figure.role {
                Role::Soldier { front_rank, .. } => soldiers.next().map(|(at, front)| {
                    *front_rank = front;
                    at
                }),
                Role::Prop(Prop::Catapult(_)) => engines.next(),
                Role::Prop(Prop::Boat(_)) => boats.next(),
                Role::Prop(_) => Some(plan.banner),
                Role::Shade => (post.lift > 0.0).then_some(Vec2::new(14.0, -22.0)),
            };
            figure.wanted = spot.is_some() && !post.leaving;
            let Some(to) = spot.map(|spot| post.slot.centre + spot) else { continue };
            moved |= to != figure.to;
            figure.to = to;
            if figure.opacity == 0.0 {
                figure.at = to;
            }
            if first_time {
                figure.opacity = f32::from(figure.wanted);
            }
        }
        if moved {
            let lift = if first_time { post.lift } else { ranks.height() };
            ranks.figures.iter_mut().for_each(|figure| figure.from = figure.at);
            let farthest = ranks.figures.iter().map(|f| f.at.distance(f.to)).fold(0.0, f32::max);
            ranks.march =
                (0.0, (farthest.max((post.lift - lift).abs() * 4.0) / MARCH).clamp(0.2, 0.9));
            ranks.lift = (lift, post.lift);
            let from = if first_time { post.slot.centre } else { ranks.route.1 };
            ranks.route = (from, post.slot.centre);
        }
        (ranks.scale, ranks.settled) = (plan.scale, false);
    }
}

impl Ranks {
    fn progress(&self) -> f32 {
        if self.march.0 >= self.march.1 { 1.0 } else { self.march.0 / self.march.1 }
    }

    /// The middle of the formation, and how far it has swung round it to face along its march.
    fn wheel(&self, progress: f32) -> (Vec2, Vec2) {
        let (from, to) = self.route;
        let heading =
            ((to.y - from.y) / ((to.x - from.x).abs() + 150.0)).atan() * (to.x - from.x).signum();
        let swing = 4.0 * progress * (1.0 - progress);
        (from.lerp(to, progress), Vec2::from_angle(heading.clamp(-0.6, 0.6) * swing))
    }

    fn height(&self) -> f32 {
        self.lift.0.lerp(self.lift.1, self.progress())
    }
}

type Drawn<'a> = (&'a mut Sprite, &'a mut Anchor, &'a mut Transform, &'a mut Visibility);

pub(super) fn move_figures(
    mut troops: Query<(&Troop, &Post, &mut Ranks)>,
    mut sprites: Query<Drawn>,
    (sheet, sky, tempo, mut awake): (Res<Sheet>, Res<Sky>, Res<Tempo>, ResMut<Awake>),
) {
    for (troop, post, mut ranks) in
        troops.iter_mut().filter(|(.., ranks)| !ranks.settled || sky.is_changed())
    {
        ranks.march.0 += tempo.step;
        ranks.gesture.iter_mut().for_each(|gesture| gesture.clock += tempo.step);
        ranks.gesture.take_if(|gesture| gesture.clock > Ranks::GESTURE);
        let (progress, lift) = (ranks.progress(), ranks.height());
        let eased = EaseFunction::SineInOut.sample_clamped(progress);
        let (centre, wheel) = ranks.wheel(eased);
        let mut figures = std::mem::take(&mut ranks.figures);
        let (mut footprint, mut fading) = (Rect::EMPTY, false);
        for (index, figure) in figures.iter_mut().enumerate() {
            figure.at = centre + wheel.rotate(figure.from.lerp(figure.to, eased) - centre);
            let goal = f32::from(
                figure.wanted || (post.leaving && progress < 0.7 && figure.opacity > 0.0),
            );
            let change = if tempo.paused { 1.0 } else { tempo.step / FADE_SECONDS };
            figure.opacity += (goal - figure.opacity).clamp(-change, change);
            fading |= figure.opacity != goal;
            if figure.wanted && figure.role != Role::Shade {
                footprint = footprint.union_point(figure.at);
            }
            let Ok(drawn) = sprites.get_mut(figure.entity) else { continue };
            let posture = posture(figure, scatter(troop.seed, index), &ranks, post);
            draw(figure, &posture, (troop, post, ranks.scale, lift), (&sheet, &sky), drawn);
        }
        ranks.figures = figures;
        if footprint != Rect::EMPTY {
            let tall = if troop.look.mount.is_some() { 58.0 } else { 44.0 } * ranks.scale;
            ranks.footprint = footprint;
            ranks.outline = Rect {
                min: footprint.min + Vec2::new(-16.0, lift - 8.0),
                max: footprint.max + Vec2::new(16.0, lift + tall),
            };
        }
        ranks.settled = progress >= 1.0 && ranks.gesture.is_none() && !fading;
        if !tempo.paused {
            awake.stay();
        }
    }
}
