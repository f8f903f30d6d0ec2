//! One figure in one frame: its pose, and its sprite.

use bevy::prelude::*;
use bevy::sprite::Anchor;
use fyrd_scenery::{Pose, Prop};

use super::{Act, Figure, Gesture, Post, Ranks, Role, Stance, Troop};
use crate::stage::sheet::{Key, Sheet};
use crate::stage::{Sky, depth};

/// How one figure is drawn in this frame.
pub struct Posture {
    pose: Pose,
    offset: Vec2,
    facing: f32,
    /// From 0 to 1: how far it is flushed red by a blow.
    hurt: f32,
}

pub fn posture(figure: &Figure, beat: f32, ranks: &Ranks, post: &Post) -> Posture {
    let front_rank = matches!(figure.role, Role::Soldier { front_rank: true, .. });
    let (stride, scattered) = (figure.to - figure.from, post.stance == Stance::Scattered);
    let pose = match post.stance {
        Stance::Scattered => Pose::Flee,
        Stance::Ready if front_rank => Pose::Ready,
        _ => Pose::Stand,
    };
    let facing = if scattered { -post.slot.facing } else { post.slot.facing };
    let mut posture = Posture { pose, offset: Vec2::ZERO, facing, hurt: 0.0 };
    if ranks.progress() < 1.0 && stride.length() > 6.0 {
        let step = ranks.march.0 * 7.0 + beat;
        if !post.afloat {
            let walk = if step.rem_euclid(2.0) < 1.0 { Pose::StepA } else { Pose::StepB };
            posture.pose = if scattered && walk == Pose::StepA { Pose::Flee } else { walk };
            posture.offset.y = (step * std::f32::consts::PI).sin().abs() * 2.5;
        }
        if stride.x.abs() > 40.0 {
            posture.facing = stride.x.signum();
        }
    }
    let Some(Gesture { act, toward, clock }) = ranks.gesture else { return posture };
    let (clock, aim) = (clock - beat.abs() * 0.08, toward - figure.at);
    if !(0.0..Ranks::GESTURE - 0.08).contains(&clock) {
        return posture;
    }
    let swell = (1.0 - (clock - Ranks::WIND_UP).abs() / Ranks::WIND_UP).max(0.0);
    if act == Act::Flinch {
        posture.hurt = (1.0 - clock * 3.0).max(0.0);
        posture.offset -= aim.normalize_or_zero() * 6.0 * posture.hurt;
        return posture;
    }
    posture.pose = if clock < Ranks::WIND_UP - 0.05 { Pose::Ready } else { Pose::Strike };
    posture.facing = if aim.x.abs() > 20.0 { aim.x.signum() } else { posture.facing };
    if act == Act::Strike {
        let reach = (aim.length() - 70.0).clamp(12.0, 60.0) * if front_rank { 1.0 } else { 0.7 };
        posture.offset += aim.normalize_or_zero() * reach * swell;
    }
    posture
}

pub fn draw(
    figure: &mut Figure,
    posture: &Posture,
    (troop, post, scale, lift): (&Troop, &Post, f32, f32),
    (sheet, sky): (&Sheet, &Sky),
    (mut sprite, mut anchor, mut transform, mut visibility): (
        Mut<Sprite>,
        Mut<Anchor>,
        Mut<Transform>,
        Mut<Visibility>,
    ),
) {
    let seen = if figure.opacity > 0.0 { Visibility::Inherited } else { Visibility::Hidden };
    visibility.set_if_neq(seen);
    let key = match figure.role {
        Role::Soldier { variant, .. } => {
            Key::Figure { look: troop.look, side: troop.side, pose: posture.pose, variant }
        }
        Role::Prop(prop) => Key::Prop(prop),
        Role::Shade => Key::Puff,
    };
    if figure.key.replace(key) != Some(key) {
        (*sprite, *anchor) = sheet.sprite(key);
    }
    if figure.role == Role::Shade {
        sprite.color = Color::BLACK.with_alpha(0.8 * figure.opacity);
        let size = post.slot.size + Vec2::new(130.0, 70.0);
        *transform =
            Transform::from_translation(figure.at.extend(depth::DUST)).with_scale(size.extend(1.0));
        return;
    }
    let tint = post.tint.mix(&Color::srgba(1.0, 0.35, 0.3, post.tint.alpha()), posture.hurt);
    let tint = tint.with_alpha(tint.alpha() * figure.opacity);
    // Figures take only some of the light, so that the sides stay apart at night.
    sprite.color = sky.light(tint).mix(&tint, 0.7);
    let (behind, offset) = match figure.role {
        Role::Prop(Prop::Boat(_)) => (20.0, Vec2::ZERO),
        Role::Prop(Prop::Catapult(_)) => (0.0, Vec2::ZERO),
        _ => (0.0, posture.offset),
    };
    let z = depth::standing_at(figure.at.y + behind) + if lift > 4.0 { depth::AIR } else { 0.0 };
    transform.translation = (figure.at + offset + Vec2::Y * lift).extend(z);
    transform.scale = Vec3::new(posture.facing * scale, scale, 1.0);
}
