//! The state of a battle, and the plain questions that rules ask of it.

use std::sync::Arc;

use fyrd_tabletop::{Outcome, SideId, SideSet, UnitId, UnitSet};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::phases::Phase;
use crate::strategic::Member;
use crate::{
    Area, Army, Boon, Decision, Layer, Probe, Scenario, Setup, Tactic, Unit, UnitSize, UnitSpec,
    Zone,
};

pub const BEATS: u8 = 3;
pub const WALL_HIT_POINTS: u32 = 2_000;

#[derive(Debug, PartialEq, Eq)]
pub struct Battle {
    pub setup: Arc<Setup>,
    pub units: Vec<Unit>,
    pub armies: Vec<Army>,
    pub state: State,
}

/// What belongs to no one unit or army.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct State {
    /// 0 during deployment.
    pub round: u32,
    pub phase: Phase,
    /// Whether the phase has asked its questions, and now has only to finish.
    pub opened: bool,
    /// What must happen before the phase goes on, last first.
    pub agenda: SmallVec<[Task; 8]>,
    /// The armies by initiative, turned so that the next to activate a unit is first.
    pub order: SmallVec<[SideId; 4]>,
    pub turn: Option<Turn>,
    pub walls: Vec<Wall>,
    /// One for each of the scenario's objectives.
    pub holds: Vec<Hold>,
    pub outcome: Option<Outcome>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Task {
    Ask(Decision),
    Resume(Resume),
}

/// The rest of an action that waits on the enemy's reactions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Resume {
    Charge { target: UnitId, arms: crate::Arms },
    ChangeTactics(Tactic),
    RollDisengage,
    BreakFree,
    Retreat,
    Flee,
}

/// One unit's activation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Turn {
    pub unit: UnitId,
    pub beats: u8,
    pub moves: u8,
    /// Bad ground has ended its movement.
    pub halted: bool,
    pub disengaged: bool,
    pub analyzed: bool,
    /// It has rested in Camp, and may Resupply or Transfer once for nothing.
    pub free_resupply: bool,
    pub feinted: UnitSet,
    /// The enemies that have chosen to answer the action in progress.
    pub reacting: UnitSet,
}

impl Turn {
    pub fn new(unit: UnitId) -> Turn {
        Turn {
            unit,
            beats: BEATS,
            moves: 0,
            halted: false,
            disengaged: false,
            analyzed: false,
            free_resupply: false,
            feinted: UnitSet::NONE,
            reacting: UnitSet::NONE,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wall {
    pub zone: Zone,
    /// At 0 it is breached.
    pub hit_points: u32,
}

/// Who held an objective at the end of the last round, and for how many rounds running.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hold {
    pub by: SideSet,
    pub rounds: u32,
}

impl Clone for Battle {
    fn clone(&self) -> Battle {
        let Battle { setup, units, armies, state } = self;
        let (units, armies) = (units.clone(), armies.clone());
        Battle { setup: setup.clone(), units, armies, state: state.clone() }
    }

    /// Reuses the vectors, and leaves alone the reference count that all threads share.
    fn clone_from(&mut self, other: &Battle) {
        if !Arc::ptr_eq(&self.setup, &other.setup) {
            self.setup = other.setup.clone();
        }
        self.units.clone_from(&other.units);
        self.armies.clone_from(&other.armies);
        self.state.clone_from(&other.state);
    }
}

impl Battle {
    pub fn new(scenario: Arc<Scenario>) -> Battle {
        let setup = Arc::new(Setup::new(scenario));
        let (scenario, sides) = (&setup.scenario, SideId::all(setup.sides()));
        let army = |side| {
            let spec = scenario.army(side);
            let (commander, members) = match scenario.strategic {
                true => (0, spec.units.iter().map(Member::new).collect()),
                false => (spec.commander, Vec::new()),
            };
            let commander = setup.roster(side).nth(commander).expect("the commander leads a unit");
            Army { commander, reserve: spec.reserve, standing: true, members }
        };
        let mut state = State {
            round: 0,
            phase: Phase::Deployment,
            opened: false,
            agenda: SmallVec::new(),
            order: sides.clone().collect(),
            turn: None,
            walls: Vec::new(),
            holds: Vec::new(),
            outcome: None,
        };
        let mut units: Vec<_> = setup.units.iter().map(Unit::new).collect();
        if scenario.strategic {
            let meeting = Zone::new(SideId(0), Area::FrontCenter).into();
            units.iter_mut().for_each(|unit| unit.place = meeting);
        } else {
            let wall = |&zone| Wall { zone, hit_points: WALL_HIT_POINTS };
            state.walls = scenario.walls.iter().map(wall).collect();
            state.holds = vec![Hold::default(); scenario.objectives.len()];
            state.agenda = sides.clone().map(|side| Task::Ask(Decision::Deploy(side))).collect();
            state.agenda.reverse();
        }
        let mut battle = Battle { armies: sides.map(army).collect(), units, state, setup };
        for id in battle.ids() {
            battle.man_wall(id);
        }
        battle
    }

    /// A unit deployed in the zone of its army's wall stands on it.
    pub(crate) fn man_wall(&mut self, id: UnitId) {
        let place = self.unit(id).place;
        self.unit_mut(id).on_wall = place.layer == Layer::Surface && self.is_walled(place.zone);
    }

    #[inline]
    pub fn scenario(&self) -> &Scenario {
        &self.setup.scenario
    }

    #[inline]
    pub fn unit(&self, id: UnitId) -> &Unit {
        &self.units[id.index()]
    }

    #[inline]
    pub fn unit_mut(&mut self, id: UnitId) -> &mut Unit {
        &mut self.units[id.index()]
    }

    #[inline]
    pub fn spec(&self, id: UnitId) -> &UnitSpec {
        &self.setup.units[id.index()].spec
    }

    #[inline]
    pub fn army(&self, side: SideId) -> &Army {
        &self.armies[side.index()]
    }

    #[inline]
    pub fn ids(&self) -> impl Iterator<Item = UnitId> + Clone + use<> {
        UnitId::all(self.units.len())
    }

    /// The units on the field, by side and then roster.
    #[inline]
    pub fn present(&self) -> impl Iterator<Item = UnitId> + Clone {
        self.ids().filter(|&id| self.unit(id).is_present())
    }

    /// The units on the field that are hostile to `id`.
    #[inline]
    pub fn enemies(&self, id: UnitId) -> impl Iterator<Item = UnitId> + Clone {
        let allies = self.allies_of(id);
        self.present().filter(move |&other| !allies.contains(self.unit(other).side))
    }

    /// The units on the field of `id`'s alliance, itself included.
    #[inline]
    pub fn friends(&self, id: UnitId) -> impl Iterator<Item = UnitId> + Clone {
        let allies = self.allies_of(id);
        self.present().filter(move |&other| allies.contains(self.unit(other).side))
    }

    #[inline]
    pub fn allies_of(&self, id: UnitId) -> SideSet {
        self.setup.allies(self.unit(id).side)
    }

    #[inline]
    pub fn allied(&self, a: UnitId, b: UnitId) -> bool {
        self.allies_of(a).contains(self.unit(b).side)
    }

    /// The question that is waiting for an answer.
    #[inline]
    pub fn decision(&self) -> Option<Decision> {
        match self.state.agenda.last() {
            Some(&Task::Ask(decision)) => Some(decision),
            _ => None,
        }
    }

    #[inline]
    pub fn size(&self, id: UnitId) -> UnitSize {
        self.setup.sizes.of(self.unit(id).living)
    }

    #[inline]
    pub fn size_modifier(&self, id: UnitId) -> u32 {
        self.size(id).modifier()
    }

    #[inline]
    pub fn distance(&self, a: UnitId, b: UnitId) -> u8 {
        self.setup.distance(self.unit(a).place, self.unit(b).place)
    }

    /// Whether an unbreached wall stands in `zone`.
    #[inline]
    pub fn is_walled(&self, zone: Zone) -> bool {
        self.state.walls.iter().any(|wall| wall.zone == zone && wall.hit_points > 0)
    }

    #[inline]
    pub(crate) fn probe(&self, id: UnitId) -> Probe {
        Probe::new(id, self.unit(id).picks)
    }

    /// In feet.
    #[inline]
    pub fn speed(&self, id: UnitId) -> i32 {
        self.probed_speed(&mut self.probe(id))
    }

    #[inline]
    pub(crate) fn probed_speed(&self, probe: &mut Probe) -> i32 {
        let id = probe.unit;
        let steps = i32::from(probe.is(Tactic::Aggressive))
            - i32::from(probe.is(Tactic::Defensive))
            + i32::from(probe.is(Boon::HardMarchers))
            - self.unit(id).fatigue
            - (self.load(id) / self.load_step(id)) as i32;
        (self.spec(id).geared_speed() + 10 * steps).max(10)
    }

    /// All the capital that a unit carries.
    #[inline]
    pub fn load(&self, id: UnitId) -> u32 {
        let supply = self.spec(id).supply;
        supply.total() - supply.goods + self.unit(id).goods
    }

    /// The load that costs a unit one step of speed.
    #[inline]
    pub fn load_step(&self, id: UnitId) -> u32 {
        10 * self.size_modifier(id).max(1)
    }

    /// The most that a unit can take on before its load alone would put it below 10 feet.
    pub fn spare_capacity(&self, id: UnitId) -> u32 {
        let steps = (self.spec(id).geared_speed() / 10).max(1) as u32;
        (steps * self.load_step(id) - 1).saturating_sub(self.load(id))
    }

    /// The commander's bonus to a unit's Morale checks.
    #[inline]
    pub fn commander_bonus(&self, id: UnitId) -> i32 {
        let commander = self.army(self.unit(id).side).commander;
        match commander != id && self.unit(commander).is_present() {
            true => self.spec(commander).leader.modifier(),
            false => 0,
        }
    }

    /// Whether the commander's orders reach a unit.
    #[inline]
    pub fn in_command(&self, id: UnitId) -> bool {
        let Unit { side, place, .. } = *self.unit(id);
        let commander = self.unit(self.army(side).commander);
        (commander.is_steady() && commander.place.zone != Zone::new(side, Area::Camp))
            || place.zone.is_home_of(side)
    }

    /// The units that `side` may activate now: those in command first, then the rest by initiative.
    pub fn due(&self, side: SideId) -> UnitSet {
        let waits = |&id: &UnitId| self.unit(id).is_present() && !self.unit(id).acted;
        let waiting = self.setup.roster(side).filter(waits);
        let commanded: UnitSet = waiting.clone().filter(|&id| self.in_command(id)).collect();
        if !commanded.is_empty() {
            return commanded;
        }
        waiting.min_by_key(|&id| -self.unit(id).initiative).into_iter().collect()
    }
}
