//! What one viewer can follow of a battle from its events alone.

use fyrd_mass_combat::{Battle, Event, Hold, Phase, Secret, Standing, Subject, Target, Unit, Wall};
use fyrd_tabletop::Viewer;

#[derive(Debug, PartialEq)]
pub struct Shown {
    time: (u32, Phase),
    units: Vec<Standing>,
    /// Each unit's tactic and boon, where known.
    picks: Vec<[Option<Secret>; 2]>,
    walls: Vec<Wall>,
    holds: Vec<Hold>,
}

impl Shown {
    pub fn new(battle: &Battle, viewer: Viewer) -> Shown {
        let known = |unit: &Unit| {
            Subject::BOTH.map(|subject| {
                unit.picks.secret(subject).filter(|_| viewer.is_among(unit.intel.known_to(subject)))
            })
        };
        Shown {
            time: (battle.state.round, battle.state.phase),
            units: battle.units.iter().map(Unit::standing).collect(),
            picks: battle.units.iter().map(known).collect(),
            walls: battle.state.walls.clone(),
            holds: battle.state.holds.clone(),
        }
    }

    pub fn fold(&mut self, event: &Event) {
        match *event {
            Event::PhaseBegan { round, phase } => self.time = (round, phase),
            Event::Became { unit, now } => self.units[unit.index()] = now,
            Event::Picked { unit, picks, .. } => {
                self.picks[unit.index()] = Subject::BOTH.map(|subject| picks.secret(subject));
            }
            Event::Veiled { unit, subject } => self.picks[unit.index()][subject as usize] = None,
            Event::Revealed { unit, secret, .. } => {
                self.picks[unit.index()][secret.subject() as usize] = Some(secret);
            }
            Event::Attacked(ref blow) => {
                let struck = |wall: &&mut Wall| Target::Wall(wall.zone) == blow.attack.target;
                self.walls.iter_mut().filter(struck).for_each(|wall| wall.hit_points = blow.total);
            }
            Event::Held { objective, hold } => self.holds[objective] = hold,
            _ => {}
        }
    }
}
