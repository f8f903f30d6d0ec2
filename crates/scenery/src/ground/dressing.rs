//! The scenery inside zones. Tall things keep to the rim and off the troops' usual ground.

use fyrd_tabletop::look::{Biome, Terrain};
use glam::{Vec2, vec2};
use rand::{RngExt, seq::SliceRandom};

use super::survey::Survey;
use super::woods::{self, scatter};
use super::{Placed, Rng};
use crate::field::rings::{CAMP, CAMP_ZONE, ZONES_PER_SIDE};
use crate::{Prop, Slot, Tree};

/// How far into a zone tall things may stand.
const RIM: f32 = 72.0;

#[derive(Default)]
pub struct Dressing {
    /// Low enough to paint into the ground.
    pub baked: Vec<Placed>,
    /// Sorted with the troops.
    pub standing: Vec<Placed>,
}

pub fn dress(survey: &Survey) -> Dressing {
    let (mut dressing, zones) = (Dressing::default(), 0..survey.field.zone_count());
    let walled = |zone| survey.landscape.walls.contains(&zone);
    let usual = |zone| {
        let (field, walled) = (survey.field, walled(zone));
        let mut slots = field.usual_slots(zone, walled, 1);
        // Clearing more in a Command zone or a Camp would leave its terrain nothing to show.
        if zone % ZONES_PER_SIDE < 6 {
            slots.extend(field.usual_slots(zone, walled, 2));
            slots.extend(field.usual_melee(zone, walled));
        }
        slots
    };
    let slots: Vec<_> = zones.clone().flat_map(usual).collect();
    for zone in zones {
        let rng = survey.landscape.rng(1 + zone);
        let mut site =
            Site { survey, zone, walled: walled(zone), slots: &slots, rng, out: &mut dressing };
        if zone % ZONES_PER_SIDE == CAMP_ZONE {
            site.pitch_camp();
        }
        site.grow();
    }
    dressing
}

struct Site<'a> {
    survey: &'a Survey<'a>,
    zone: usize,
    walled: bool,
    /// The usual ground of troops in every zone, since a tree can hide those in the next.
    slots: &'a [Slot],
    rng: Rng,
    out: &'a mut Dressing,
}

impl Site<'_> {
    /// Points in the zone, off the road and the wall, in random order.
    fn points(&mut self, spacing: Vec2) -> Vec<Vec2> {
        let field = self.survey.field;
        let mut points = scatter(field.zone_bounds(self.zone), spacing, &mut self.rng);
        points.retain(|&at| {
            field.zone_at(at) == Some(self.zone)
                && self.survey.road(at) > 1.8
                && !(self.walled && field.rings.beyond_wall(self.zone, at).abs() < 36.0)
        });
        points.shuffle(&mut self.rng);
        points
    }

    /// Whether something of this height can stand here without hiding the usual formations or
    /// another zone.
    fn is_clear(&self, at: Vec2, height: f32) -> bool {
        let hides = |slot: &Slot| {
            let (offset, half) = (at - slot.centre, slot.size / 2.0);
            offset.x.abs() < half.x + 32.0
                && (-half.y - height * 0.8..half.y + 34.0).contains(&offset.y)
        };
        // A crown or a roof in the next zone would give that zone the wrong terrain.
        let top = self.survey.field.zone_at(at + Vec2::Y * height * 0.7);
        top.is_none_or(|zone| zone == self.zone)
            && self.survey.water(at) < -10.0
            && !self.slots.iter().any(hides)
    }

    /// How far a point is from the zone's border.
    fn depth(&self, at: Vec2) -> f32 {
        let edges = self.survey.field.outline(self.zone).iter();
        edges.map(|edge| edge[0].distance_squared(at)).fold(f32::MAX, f32::min).sqrt()
    }

    fn strew(&mut self, prop: Prop, spacing: f32, fits: impl Fn(&Self, Vec2) -> bool) {
        for at in self.points(vec2(spacing, spacing * 0.75)) {
            if fits(self, at) && self.depth(at) > 14.0 {
                let scale = [0.6, 0.8, 1.0][self.rng.random_range(0..3)];
                self.out.baked.push(Placed::new(prop, at, scale));
            }
        }
    }

    /// Stands the props as near one spot on the rim as they fit, each `apart` from the rest.
    fn raise(&mut self, props: impl IntoIterator<Item = Prop>, apart: f32, scale: f32) {
        let mut points = self.points(vec2(26.0, 22.0));
        points.retain(|&at| self.is_clear(at, 45.0) && (20.0..RIM).contains(&self.depth(at)));
        let heart = points.first().copied().unwrap_or_default();
        points.sort_by_key(|at| at.distance(heart) as u32);
        for prop in props {
            let free =
                |at: &&Vec2| self.out.standing.iter().all(|other| other.at.distance(**at) > apart);
            if let Some(&at) = points.iter().find(free) {
                self.out.standing.push(Placed::new(prop, at, scale));
            }
        }
    }

    fn grow(&mut self) {
        let biome = self.survey.landscape.biome;
        let dry = |site: &Self, at| site.survey.water(at) < -10.0;
        let bank = |site: &Self, at| (-9.0..3.0).contains(&site.survey.water(at));
        match self.survey.landscape.terrain_of(self.zone) {
            Terrain::Open => {}
            Terrain::Forest => {
                self.strew(Prop::Bush(biome), 62.0, dry);
                for at in self.points(vec2(40.0, 30.0)) {
                    if (10.0..RIM).contains(&self.depth(at)) && self.is_clear(at, 60.0) {
                        let tree = woods::tree(self.survey, at, &mut self.rng);
                        self.out.standing.push(Placed::new(
                            tree,
                            at,
                            self.rng.random_range(0.72..1.0),
                        ));
                    }
                }
            }
            Terrain::Hill => {
                self.strew(Prop::Rocks(biome), 150.0, |site, at| site.is_clear(at, 10.0))
            }
            Terrain::Marsh => {
                self.strew(Prop::Reeds(biome), 15.0, bank);
                self.raise([Prop::Tree(Tree::Dead, biome); 4], 120.0, 1.0);
            }
            Terrain::Ford | Terrain::Water => {
                self.strew(Prop::Reeds(biome), 21.0, bank);
                self.strew(Prop::Rocks(biome), 64.0, bank);
                if self.survey.landscape.terrain_of(self.zone) == Terrain::Ford {
                    self.strew(Prop::Rubble, 58.0, |site, at| site.survey.water(at) > 12.0);
                }
            }
            Terrain::Village => {
                self.settle();
            }
            Terrain::Smoke => {
                self.raise([Prop::Tree(Tree::Dead, biome); 4], 90.0, 0.9);
                for at in self.points(vec2(80.0, 66.0)) {
                    if !self.is_clear(at, 50.0) || self.depth(at) > 1.5 * RIM {
                        continue;
                    }
                    self.out.standing.push(Placed::new(
                        Prop::Smoke,
                        at,
                        self.rng.random_range(0.7..1.2),
                    ));
                }
            }
        }
    }

    /// Houses crowd round a church, with crops on the ground that is left.
    fn settle(&mut self) {
        let homes = [Prop::Cottage, Prop::CottageTiled, Prop::Cottage].repeat(4);
        let first = self.out.standing.len();
        self.raise([Prop::Church, Prop::Mill].into_iter().chain(homes), 62.0, 1.25);
        self.raise([Prop::Hay, Prop::Stores, Prop::Hay, Prop::Hay], 44.0, 0.9);
        let mut taken: Vec<_> =
            self.out.standing[first..].iter().map(|house| (house.at, vec2(84.0, 46.0))).collect();
        let crops: &[Prop] = match self.survey.landscape.biome {
            Biome::Snow => &[],
            _ => &[Prop::Wheat, Prop::Furrows, Prop::Wheat, Prop::Wheat],
        };
        let points = self.points(vec2(30.0, 24.0));
        for &crop in crops {
            let free = |at: &&Vec2| {
                let off_road =
                    [-45.0, 45.0].iter().all(|&dy| self.survey.road(**at + Vec2::Y * dy) > 3.0);
                self.depth(**at) > 70.0
                    && off_road
                    && taken.iter().all(|&(other, room)| (**at - other).abs().cmpgt(room).any())
            };
            if let Some(&at) = points.iter().find(free) {
                taken.push((at, vec2(124.0, 68.0)));
                self.out.baked.push(Placed::new(crop, at, 1.0));
            }
        }
    }

    /// Tents ring the Camp, inside a palisade with a gate on the road.
    fn pitch_camp(&mut self) {
        let (survey, side) = (self.survey, self.zone / ZONES_PER_SIDE);
        let rings = &survey.field.rings;
        let camp = rings.camp(side);
        // The pavilion keeps to the side of the Camp that the road leaves free.
        let back = camp.x.signum() * if camp.y > 1.0 { -1.0 } else { 1.0 };
        let pavilion = Placed::new(Prop::Pavilion(side), camp + vec2(14.0 * back, 92.0), 1.5);
        let (tent, stores) = (Prop::Tent(side), Prop::Stores);
        let ring = [
            (28, tent),
            (48, tent),
            (124, tent),
            (147, tent),
            (161, stores),
            (203, stores),
            (220, tent),
            (242, Prop::Campfire),
            (262, tent),
            (287, tent),
            (308, stores),
            (326, tent),
        ];
        let tents = ring.map(|(degrees, prop)| {
            let bearing = Vec2::from_angle((degrees as f32).to_radians());
            Placed::new(prop, camp + bearing * vec2(116.0 * back, 112.0) - Vec2::Y * 6.0, 0.95)
        });
        let stakes = (0..150).filter(|_| !self.walled).map(|i| {
            let at = rings.world(
                side,
                Vec2::from_angle(i as f32 * std::f32::consts::TAU / 150.0) * (CAMP - 17.0),
            );
            Placed::new(Prop::Stake, at, 0.9 + 0.07 * (i * 7 % 4) as f32)
        });

        let placed = tents.into_iter().chain(stakes).filter(|placed| survey.road(placed.at) > 3.2);
        self.out
            .standing
            .extend(placed.chain([pavilion]).filter(|placed| survey.water(placed.at) < 0.0));
    }
}
