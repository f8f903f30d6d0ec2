//! All that never changes in a battle, worked out once from its scenario and shared by every copy.

use std::ops::Range;
use std::sync::Arc;

use fyrd_tabletop::{SideId, SideSet, UnitId};
use smallvec::SmallVec;

use crate::strength::Scales;
use crate::{Layer, Place, Scenario, SizeTable, TerrainRule, UnitSpec, Zone, strategic};

/// A unit of the battle. In a strategic battle it is a whole army.
#[derive(Debug, PartialEq, Eq)]
pub struct Enlisted {
    pub spec: UnitSpec,
    pub side: SideId,
    pub points: u32,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Setup {
    pub scenario: Arc<Scenario>,
    pub units: Vec<Enlisted>,
    pub sizes: SizeTable,
    pub(crate) scales: Scales,
    pub(crate) banner_bearers: Vec<UnitId>,
    /// One bit for each zone whose terrain blocks sight.
    pub(crate) sight_blockers: u64,
    allies: Vec<SideSet>,
    rosters: Vec<Range<usize>>,
    ground: Vec<TerrainRule>,
    distances: Vec<u8>,
    neighbours: Vec<SmallVec<[Zone; 8]>>,
}

impl Setup {
    pub fn new(scenario: Arc<Scenario>) -> Setup {
        let (sides, sizes) = (scenario.armies.len(), scenario.size_table());
        let (mut units, mut rosters) = (Vec::new(), Vec::new());
        for (side, army) in SideId::all(sides).zip(&scenario.armies) {
            let first = units.len();
            if scenario.strategic {
                let points = army.points(sizes);
                units.push(Enlisted { spec: strategic::merge(army), side, points });
            } else {
                let enlist = |spec: &UnitSpec| Enlisted {
                    spec: spec.clone(),
                    side,
                    points: spec.points(sizes),
                };
                units.extend(army.units.iter().map(enlist));
            }
            rosters.push(first..units.len());
        }
        let zones = Zone::all(sides);
        let rule = |zone| match scenario.strategic {
            true => TerrainRule::default(),
            false => scenario.rule_at(zone),
        };
        let ground: Vec<_> = zones.clone().map(rule).collect();
        let blocking = ground.iter().enumerate().filter(|(_, rule)| rule.blocks_sight);
        let allied = |alliance| {
            SideId::all(sides).filter(|&side| scenario.army(side).alliance == alliance).collect()
        };
        let bears = |id: &UnitId| units[id.index()].spec.gear.banner.is_some();
        let from = |a: Zone| Zone::all(sides).map(move |b| a.distance(b, sides));
        let around = |a: Zone| Zone::all(sides).filter(|&b| a.distance(b, sides) == 1).collect();
        Setup {
            sizes,
            scales: Scales::new(&units, sides),
            banner_bearers: UnitId::all(units.len()).filter(bears).collect(),
            sight_blockers: blocking.fold(0, |mask, (index, _)| mask | 1 << index),
            allies: scenario.armies.iter().map(|army| allied(army.alliance)).collect(),
            distances: zones.clone().flat_map(from).collect(),
            neighbours: zones.map(around).collect(),
            ground,
            rosters,
            units,
            scenario,
        }
    }

    pub fn sides(&self) -> usize {
        self.rosters.len()
    }

    /// `side` and its allies.
    #[inline]
    pub fn allies(&self, side: SideId) -> SideSet {
        self.allies[side.index()]
    }

    /// Every unit that `side` began with.
    #[inline]
    pub fn roster(&self, side: SideId) -> impl Iterator<Item = UnitId> + Clone + use<> {
        self.rosters[side.index()].clone().map(|index| UnitId(index as u8))
    }

    /// The terrain that acts on a unit at `place`.
    ///
    /// Ruling: none does above or below the surface.
    #[inline]
    pub fn ground(&self, place: Place) -> TerrainRule {
        match place.layer {
            Layer::Surface => self.ground[place.zone.index()],
            _ => TerrainRule::default(),
        }
    }

    #[inline]
    pub fn neighbours(&self, zone: Zone) -> &[Zone] {
        &self.neighbours[zone.index()]
    }

    #[inline]
    pub fn zone_distance(&self, a: Zone, b: Zone) -> u8 {
        self.distances[a.index() * self.ground.len() + b.index()]
    }

    /// How many layers apart two layers are.
    #[inline]
    pub fn layer_gap(&self, a: Layer, b: Layer) -> u8 {
        let depth = |layer| match layer {
            Layer::Seafloor => self.scenario.sea.depth as u8 + 1,
            _ => layer as u8,
        };
        depth(a).abs_diff(depth(b))
    }

    #[inline]
    pub fn distance(&self, a: Place, b: Place) -> u8 {
        self.zone_distance(a.zone, b.zone) + self.layer_gap(a.layer, b.layer)
    }

    /// Whether a unit has the means to be at `place`.
    ///
    /// Ruling: swimmers and boat crews can also go ashore, and flyers can hover on the water.
    #[inline]
    pub fn can_stand(&self, spec: &UnitSpec, place: Place) -> bool {
        let travels = spec.travels();
        match place.layer {
            Layer::Surface => {
                !self.ground(place).water || travels.swims || travels.flies || spec.gear.boats
            }
            layer if layer.is_air() => travels.flies,
            layer => travels.swims && self.scenario.has_layer(place.zone, layer),
        }
    }
}
