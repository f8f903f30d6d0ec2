//! Finds the shores: Water zones, the rivers that cross Fords, and where both leave the field.

use fyrd_tabletop::look::Terrain;
use glam::{Vec2, vec2};

use super::grid::Grid;
use super::survey::Survey;
use crate::field::rings::ZONES_PER_SIDE;

const RIVER_HALF_WIDTH: f32 = 50.0;

/// A straight stretch of river, with its half width at each end.
struct Reach {
    ends: [Vec2; 2],
    half_widths: [f32; 2],
}

impl Reach {
    fn covers(&self, at: Vec2) -> bool {
        let ([from, to], [near, far]) = (self.ends, self.half_widths);
        let t = ((at - from).dot(to - from) / from.distance_squared(to).max(1.0)).clamp(0.0, 1.0);
        at.distance_squared(from.lerp(to, t)) < (near + (far - near) * t * t).powi(2)
    }
}

/// The distance from the shore, positive in water, if the field has any.
pub fn flood(survey: &Survey) -> Option<Grid> {
    let reaches = rivers(survey);
    if reaches.is_empty() && survey.terrain(Terrain::Water).is_none() {
        return None;
    }
    let in_river = |at: Vec2| {
        let near = |reach: &Reach| {
            let [a, b] = reach.ends;
            at.cmpgt(a.min(b) - 110.0).all() && at.cmplt(a.max(b) + 110.0).all()
        };
        reaches.iter().any(near) && {
            let at = at + 24.0 * vec2(survey.noise(at, 430.0), survey.noise(at, 390.0));
            reaches.iter().any(|reach| reach.covers(at))
        }
    };
    let mut shore = Grid::depth_in(survey.frame, |i, at| {
        match survey.zones.nodes[i].map(|zone| survey.landscape.terrain_of(zone.into())) {
            Some(Terrain::Water) => true,
            Some(Terrain::Ford) => in_river(at),
            Some(_) => false,
            // The sea spreads outward from the zones that it lies against.
            None => {
                survey.node_depth(Terrain::Water, i) > 1.12 * survey.inside.nodes[i] - 4.0
                    || in_river(at)
            }
        }
    });
    let wobble = |i: usize, at| match shore.nodes[i] {
        depth @ -50.0..50.0 => depth - 7.0 + 5.0 * survey.noise(at, 95.0),
        depth => depth - 7.0,
    };
    shore = Grid::new(survey.frame, wobble);
    Some(shore)
}

/// Runs a river through every Ford, joined to the wet zones beside it.
fn rivers(survey: &Survey) -> Vec<Reach> {
    let field = survey.field;
    let terrain = |zone| survey.landscape.terrain_of(zone);
    let wet = |zone: &usize| matches!(terrain(*zone), Terrain::Ford | Terrain::Water);
    let zones = || (0..field.zone_count()).filter(wet);
    let wide = |from, to| Reach { ends: [from, to], half_widths: [RIVER_HALF_WIDTH; 2] };

    // Links along a band come first, and no link closes a loop.
    let mut links: Vec<_> = zones()
        .flat_map(|a| zones().filter(move |&b| a < b).map(move |b| (a, b)))
        .filter_map(|(a, b)| Some((a, b, crossing(survey, a, b)?)))
        .collect();
    let band = |zone: usize| (zone / ZONES_PER_SIDE, zone % ZONES_PER_SIDE / 3);
    links.sort_by_key(|&(a, b, _)| {
        (terrain(a) == Terrain::Ford || terrain(b) == Terrain::Ford, band(a) != band(b))
    });
    let mut basin: Vec<_> = (0..field.zone_count()).collect();
    let mut mouths = vec![Vec::new(); field.zone_count()];
    for (a, b, at) in links {
        let (kept, merged) = (basin[a], basin[b]);
        if kept != merged {
            basin.iter_mut().filter(|id| **id == merged).for_each(|id| *id = kept);
            mouths[a].push(at);
            mouths[b].push(at);
        }
    }

    let mut reaches = Vec::new();
    for zone in zones().filter(|&zone| terrain(zone) == Terrain::Ford) {
        let (centre, side) = (field.centre(zone), zone / ZONES_PER_SIDE);
        reaches.extend(mouths[zone].iter().map(|&mouth| wide(centre, mouth)));
        // A loose end runs on across the army's path: off the field if it can, or else to a spring.
        let across = field.rings.world(side, Vec2::Y) - field.rings.world(side, Vec2::ZERO);
        let onward = match mouths[zone][..] {
            [] => vec![across, -across],
            [mouth] if (centre - mouth).normalize_or_zero().dot(across).abs() < 0.3 => {
                vec![across, -across]
            }
            [mouth] => vec![across * (centre - mouth).dot(across).signum()],
            _ => Vec::new(),
        };
        for heading in onward {
            let mut end = centre;
            while field.zone_at(end) == Some(zone) {
                end += heading * 8.0;
            }
            reaches.push(match field.zone_at(end) {
                None => wide(centre, end + heading * 500.0),
                Some(_) => {
                    Reach { ends: [centre, end], half_widths: [RIVER_HALF_WIDTH + 8.0, 14.0] }
                }
            });
        }
    }
    reaches
}

/// The middle of the border between two zones, if they share one.
fn crossing(survey: &Survey, a: usize, b: usize) -> Option<Vec2> {
    let shared = survey.field.borders(a).filter(|&(_, beyond)| beyond == Some(b));
    let points: Vec<_> = shared.map(|([from, to], _)| from.midpoint(to)).collect();
    let mean = points.iter().sum::<Vec2>() / points.len() as f32;
    points.into_iter().min_by(|p, q| p.distance(mean).total_cmp(&q.distance(mean)))
}
