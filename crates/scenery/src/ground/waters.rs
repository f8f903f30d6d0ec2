//! Finds the shores: Water zones, the rivers that cross Fords, and where both leave the field.
//!
//! A river that cannot leave the field from its own zone narrows to a brook, which runs along the
//! borders between zones and so lies in none of them.

use std::collections::{HashMap, VecDeque};

use fyrd_tabletop::look::Terrain;
use glam::{IVec2, Vec2, vec2};

use super::grid::Grid;
use super::survey::Survey;
use crate::field::rings::ZONES_PER_SIDE;

const RIVER_HALF_WIDTH: f32 = 50.0;
const BROOK_HALF_WIDTH: f32 = 21.0;

/// A straight stretch of river, with its half width at each end.
struct Reach {
    ends: [Vec2; 2],
    half_widths: [f32; 2],
}

impl Reach {
    fn covers(&self, at: Vec2) -> bool {
        let ([from, to], [near, far]) = (self.ends, self.half_widths);
        let t = ((at - from).dot(to - from) / from.distance_squared(to).max(1.0)).clamp(0.0, 1.0);
        at.distance_squared(from.lerp(to, t)) < (near + (far - near) * t).powi(2)
    }

    /// Holds all that it covers, however it meanders.
    fn bounds(&self) -> (Vec2, Vec2) {
        let [from, to] = self.ends;
        (from.min(to) - 72.0, from.max(to) + 72.0)
    }
}

/// The distance from the shore, positive in water, if the field has any.
pub fn flood(survey: &Survey) -> Option<Grid> {
    let (reaches, brooks) = rivers(survey);
    if reaches.is_empty() && survey.terrain(Terrain::Water).is_none() {
        return None;
    }
    let wet = |reaches: &[Reach], meander: &dyn Fn(Vec2) -> Vec2| {
        let mut wet = Grid::new(survey.frame, |_, _| false);
        reaches.iter().for_each(|reach| wet.mark(reach.bounds(), |at| reach.covers(meander(at))));
        wet.nodes
    };
    let meander = |at| at + 20.0 * vec2(survey.noise(at, 430.0), survey.noise(at, 390.0));
    let (in_river, in_brook) = (wet(&reaches, &meander), wet(&brooks, &|at| at));
    let mut shore = Grid::depth_in(survey.frame, |i, _| {
        in_brook[i]
            || match survey.zones.nodes[i].map(|zone| survey.landscape.terrain_of(zone.into())) {
                Some(Terrain::Water) => true,
                Some(Terrain::Ford) => in_river[i],
                Some(_) => false,
                // The sea spreads outward from the zones that it lies against.
                None => {
                    survey.node_depth(Terrain::Water, i) > 1.12 * survey.inside.nodes[i] - 4.0
                        || in_river[i]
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

/// Runs a river through every Ford, joined to the wet zones beside it. Returns the rivers, and
/// the brooks that carry them and landlocked Water off the field.
fn rivers(survey: &Survey) -> (Vec<Reach>, Vec<Reach>) {
    let field = survey.field;
    let terrain = |zone| survey.landscape.terrain_of(zone);
    let wet = |zone: &usize| matches!(terrain(*zone), Terrain::Ford | Terrain::Water);
    let zones = || (0..field.zone_count()).filter(wet);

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

    let (mut reaches, mut brooks) = (Vec::new(), Vec::new());
    let is_sea = |zone| {
        terrain(zone) == Terrain::Water && field.borders(zone).any(|(_, beyond)| beyond.is_none())
    };
    let reaches_sea = |zone: usize| zones().any(|sea| basin[sea] == basin[zone] && is_sea(sea));
    for zone in zones().filter(|&zone| terrain(zone) == Terrain::Ford || !reaches_sea(zone)) {
        let (centre, side) = (field.centre(zone), zone / ZONES_PER_SIDE);
        let mut outlets: Vec<_> = mouths[zone].iter().map(|&at| (at, RIVER_HALF_WIDTH)).collect();
        // A loose end runs on across the army's path.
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
            if field.zone_at(end).is_none() {
                let ends = [end, end + heading * 700.0];
                reaches.push(Reach { ends, half_widths: [RIVER_HALF_WIDTH; 2] });
                outlets.push((end, RIVER_HALF_WIDTH));
                continue;
            }
            let mut course = brook(survey, zone, end);
            course.insert(0, course[0].move_towards(centre, 45.0));
            outlets.push((course[0], BROOK_HALF_WIDTH + 12.0));
            let reach = |&ends| Reach { ends, half_widths: [BROOK_HALF_WIDTH; 2] };
            brooks.extend(course.array_windows().map(reach));
        }
        reaches.extend(bends(centre, &outlets));
    }
    (reaches, brooks)
}

/// Curves from a zone's centre to each outlet, narrowing to that outlet's half width. Two outlets
/// make one smooth bend.
fn bends(centre: Vec2, outlets: &[(Vec2, f32)]) -> Vec<Reach> {
    let mean = outlets.iter().map(|outlet| outlet.0).sum::<Vec2>() / outlets.len() as f32;
    let arm = |&(end, half_width): &(Vec2, f32)| {
        let pull = centre + (end - mean) / 2.0;
        let at = move |t: f32| centre.lerp(pull, t).lerp(pull.lerp(end, t), t);
        let width = move |t: f32| RIVER_HALF_WIDTH + (half_width - RIVER_HALF_WIDTH) * t * t;
        let shares = (0..5).map(|i| [i, i + 1].map(|step| step as f32 / 5.0));
        shares.map(move |ts| Reach { ends: ts.map(at), half_widths: ts.map(width) })
    };
    outlets.iter().flat_map(arm).collect()
}

/// The shortest way along borders from the zone's edge near `from` to far off the field.
fn brook(survey: &Survey, zone: usize, from: Vec2) -> Vec<Vec2> {
    let field = survey.field;
    // Every corner of the grid lies on this lattice.
    let key = |corner: Vec2| (corner / vec2(5.0, 6.495)).round().as_ivec2();
    let mut links: HashMap<IVec2, Vec<(Vec2, bool)>> = HashMap::new();
    for ([a, b], beyond) in (0..field.zone_count()).flat_map(|zone| field.borders(zone)) {
        links.entry(key(a)).or_default().push((b, beyond.is_none()));
        links.entry(key(b)).or_default().push((a, beyond.is_none()));
    }
    let corners = || field.outline(zone).iter().map(|edge| edge[0]);
    let start = corners().min_by_key(|corner| corner.distance(from) as u32).unwrap_or(from);
    let (mut came_from, mut queue) = (HashMap::new(), VecDeque::from([start]));
    let mouth = loop {
        let at = queue.pop_front().expect("every border leads to the field's rim");
        if links[&key(at)].iter().any(|&(_, on_rim)| on_rim) {
            break at;
        }
        for &(next, _) in &links[&key(at)] {
            came_from.entry(key(next)).or_insert_with(|| {
                queue.push_back(next);
                at
            });
        }
    };
    let upstream =
        |at: &Vec2| corners().all(|corner| key(corner) != key(*at)).then(|| came_from[&key(*at)]);
    let mut course: Vec<_> = std::iter::successors(Some(mouth), upstream).collect();
    course.reverse();
    // Beyond the rim it winds away down the slope of the distance from the field.
    let mut at = mouth;
    for _ in 0..16 {
        let slope =
            |step: Vec2| survey.inside.at(at - step * 30.0) - survey.inside.at(at + step * 30.0);
        let away = vec2(slope(Vec2::X), slope(Vec2::Y)).normalize_or(at.normalize());
        at += 44.0 * Vec2::from_angle(0.6 * survey.noise(at, 260.0)).rotate(away);
        course.push(at);
    }
    course
}

/// The middle of the border between two zones, if they share one.
fn crossing(survey: &Survey, a: usize, b: usize) -> Option<Vec2> {
    let shared = survey.field.borders(a).filter(|&(_, beyond)| beyond == Some(b));
    let points: Vec<_> = shared.map(|([from, to], _)| from.midpoint(to)).collect();
    let mean = points.iter().sum::<Vec2>() / points.len() as f32;
    points.into_iter().min_by(|p, q| p.distance(mean).total_cmp(&q.distance(mean)))
}
