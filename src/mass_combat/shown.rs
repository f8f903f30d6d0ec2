//! The battle as far as it has been shown: a fold over its events that knows no rules.

use bevy::prelude::Resource;
use fyrd_mass_combat::{
    Battle, Ending, Event, Hold, Phase, Secret, Standing, Status, Subject, Target, Wall,
};
use fyrd_tabletop::{Outcome, SideId, SideSet, UnitId, Viewer};

#[derive(Clone, Debug, PartialEq)]
pub struct ShownUnit {
    pub standing: Standing,
    /// Its tactic and its boon, each with the sides that know it.
    picks: [(Option<Secret>, SideSet); 2],
}

impl ShownUnit {
    /// The pick, which may be no boon, if `viewer` knows it.
    pub fn pick(&self, subject: Subject, viewer: Viewer) -> Option<Option<Secret>> {
        let (secret, audience) = self.picks[subject as usize];
        viewer.is_among(audience).then_some(secret)
    }

    pub fn is_present(&self) -> bool {
        self.standing.status == Status::Present
    }

    /// The share of its `troops` to draw on their feet, with `pending` casualties. The wounded
    /// fight on and count for half, and half of the pending will be wounded.
    pub fn share_standing(&self, pending: u32, troops: u32) -> f32 {
        let Standing { living, wounded, .. } = self.standing;
        (living as f32 - wounded as f32 / 2.0 - pending as f32 * 0.75).max(0.0) / troops as f32
    }

    /// Fit, pending and wounded.
    pub fn troops(&self) -> [u32; 3] {
        let Standing { living, wounded, casualties, .. } = self.standing;
        [living - wounded, casualties, wounded]
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct ShownArmy {
    pub commander: UnitId,
    pub reserve: u32,
    /// In thousandths of its starting strength.
    pub strength: u32,
}

#[derive(Resource, Clone, Debug, PartialEq)]
pub struct Shown {
    pub round: u32,
    pub phase: Phase,
    pub active: Option<UnitId>,
    pub units: Vec<ShownUnit>,
    pub armies: Vec<ShownArmy>,
    pub walls: Vec<Wall>,
    pub holds: Vec<Hold>,
    pub end: Option<(Outcome, Ending)>,
    sides: Vec<SideId>,
}

impl Shown {
    /// The battle that began as `start`, after `events`.
    pub fn after(start: &Battle, events: &[Event]) -> Shown {
        let unit = |unit: &fyrd_mass_combat::Unit| ShownUnit {
            standing: unit.standing(),
            picks: Subject::BOTH.map(|part| (unit.picks.secret(part), unit.intel.known_to(part))),
        };
        let army = |(side, army): (SideId, &fyrd_mass_combat::Army)| ShownArmy {
            commander: army.commander,
            reserve: army.reserve,
            strength: start.share(SideSet::only(side)).thousandths(),
        };
        let mut shown = Shown {
            round: start.state.round,
            phase: start.state.phase,
            active: None,
            units: start.units.iter().map(unit).collect(),
            armies: SideId::all(start.armies.len()).zip(&start.armies).map(army).collect(),
            walls: start.state.walls.clone(),
            holds: start.state.holds.clone(),
            end: None,
            sides: start.units.iter().map(|unit| unit.side).collect(),
        };
        events.iter().for_each(|event| shown.fold(event));
        shown
    }

    pub fn unit(&self, id: UnitId) -> &ShownUnit {
        &self.units[id.index()]
    }

    pub fn side(&self, id: UnitId) -> SideId {
        self.sides[id.index()]
    }

    pub fn present(&self) -> impl Iterator<Item = UnitId> {
        UnitId::all(self.units.len()).filter(|&id| self.unit(id).is_present())
    }

    fn army_of(&mut self, id: UnitId) -> &mut ShownArmy {
        &mut self.armies[self.sides[id.index()].index()]
    }

    fn learn(&mut self, id: UnitId, subject: Subject, secret: Option<Secret>, audience: SideSet) {
        let pick = &mut self.units[id.index()].picks[subject as usize];
        *pick = (secret, pick.1.union(audience));
    }

    pub fn fold(&mut self, event: &Event) {
        match *event {
            Event::PhaseBegan { round, phase } => (self.round, self.phase) = (round, phase),
            Event::Became { unit, now } => self.units[unit.index()].standing = now,
            Event::Strength { side, share } => self.armies[side.index()].strength = share,
            Event::Picked { unit, picks, audience } => {
                Subject::BOTH
                    .into_iter()
                    .for_each(|part| self.learn(unit, part, picks.secret(part), audience));
            }
            Event::Veiled { unit, subject } => {
                self.units[unit.index()].picks[subject as usize].1 = SideSet::NONE;
            }
            Event::Revealed { unit, secret, audience } => {
                self.learn(unit, secret.subject(), Some(secret), audience);
            }
            Event::CommandPassed { unit } => self.army_of(unit).commander = unit,
            Event::TurnBegan { unit } => self.active = Some(unit),
            Event::TurnEnded { .. } => self.active = None,
            Event::Attacked(ref blow) => {
                let struck = |wall: &&mut Wall| blow.attack.target == Target::Wall(wall.zone);
                self.walls.iter_mut().filter(struck).for_each(|wall| wall.hit_points = blow.total);
            }
            Event::Supplied { unit, reserve, .. } => self.army_of(unit).reserve = reserve,
            Event::ReserveLost { side } => self.armies[side.index()].reserve = 0,
            Event::Held { objective, hold } => self.holds[objective] = hold,
            Event::Ended { outcome, how } => self.end = Some((outcome, how)),
            _ => {}
        }
    }
}
