//! What is lit for the player: whole zones, hex by hex, and rings under units.

use bevy::asset::RenderAssetUsages;
use bevy::mesh::PrimitiveTopology;
use bevy::prelude::*;

use super::ground::{Building, Staged};
use super::sheet::{Key, Sheet};
use super::{Ranks, Set, depth};
use crate::app::Frame;

pub fn plugin(app: &mut App) {
    app.init_resource::<Lights>();
    let lay = lay_zones.run_if(resource_exists_and_changed::<Set>);
    let shine = (light_zones, light_rings).run_if(resource_exists::<Sheet>);
    app.add_systems(Update, (lay, shine).chain().after(Building).in_set(Frame::Stage));
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Glow {
    /// Reachable, at a greater cost.
    Faint,
    Lit,
    /// Under the pointer.
    Bright,
}

#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub struct Lights {
    pub zones: Vec<(usize, Glow)>,
    pub rings: Vec<(Entity, Color)>,
}

#[derive(Component)]
struct ZoneLight(usize);

#[derive(Component)]
struct Ring;

fn lay_zones(
    set: Res<Set>,
    (mut meshes, mut materials): (ResMut<Assets<Mesh>>, ResMut<Assets<ColorMaterial>>),
    mut commands: Commands,
) {
    // Each hex is drawn a little small, so that the grid shows through.
    let corners = set.field.hex_corners().map(|corner| corner * 0.93);
    let fan = [0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 5].map(|corner| corners[corner]);
    for zone in 0..set.field.zone_count() {
        let hexes = set.field.hexes(zone).iter();
        let points: Vec<_> =
            hexes.flat_map(|&hex| fan.map(|corner| (hex + corner).extend(0.0))).collect();
        let mesh = Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, points);
        commands.spawn((
            Staged,
            ZoneLight(zone),
            Mesh2d(meshes.add(mesh)),
            MeshMaterial2d(materials.add(Color::NONE)),
            Transform::from_xyz(0.0, 0.0, depth::LIGHTS),
            Visibility::Hidden,
        ));
    }
}

fn light_zones(
    lights: Res<Lights>,
    mut zones: Query<(&ZoneLight, &MeshMaterial2d<ColorMaterial>, &mut Visibility)>,
    mut materials: ResMut<Assets<ColorMaterial>>,
) {
    if !lights.is_changed() {
        return;
    }
    for (zone, material, mut visibility) in &mut zones {
        let glow = lights.zones.iter().find(|(lit, _)| *lit == zone.0).map(|&(_, glow)| glow);
        visibility.set_if_neq(if glow.is_some() {
            Visibility::Inherited
        } else {
            Visibility::Hidden
        });
        let (Some(glow), Some(mut material)) = (glow, materials.get_mut(material)) else {
            continue;
        };
        let opacity = match glow {
            Glow::Faint => 0.06,
            Glow::Lit => 0.22,
            Glow::Bright => 0.4,
        };
        material.color = Color::srgba(1.0, 0.9, 0.5, opacity);
    }
}

fn light_rings(
    (lights, sheet): (Res<Lights>, Res<Sheet>),
    troops: Query<&Ranks>,
    mut rings: Query<(&mut Sprite, &mut Transform, &mut Visibility), With<Ring>>,
    mut commands: Commands,
) {
    let mut spare = rings.iter_mut();
    for &(troop, color) in &lights.rings {
        let Ok(ranks) = troops.get(troop) else { continue };
        let size = ranks.footprint.size() * 1.3 + Vec2::new(56.0, 40.0);
        let centre = (ranks.footprint.center() + Vec2::Y * 4.0).extend(depth::RINGS);
        let placed = Transform::from_translation(centre).with_scale(size.extend(1.0));
        if let Some((mut sprite, mut transform, mut visibility)) = spare.next() {
            (sprite.color, *transform, *visibility) = (color, placed, Visibility::Inherited);
        } else {
            let (sprite, anchor) = sheet.sprite(Key::Ring);
            commands.spawn((Staged, Ring, Sprite { color, ..sprite }, anchor, placed));
        }
    }
    spare.for_each(|(.., mut visibility)| *visibility = Visibility::Hidden);
}
