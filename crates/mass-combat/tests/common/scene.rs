//! A battle set up by hand and driven with scripted dice, which must be used up exactly.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use fyrd_mass_combat::{
    Area, Battle, Blow, Choice, Decision, Event, Intel, Phase, Picks, Place, Refusal, Scenario,
    Secret, Task, Test, UnitSpec,
};
use fyrd_tabletop::check::Check;
use fyrd_tabletop::dice::Scripted;
use fyrd_tabletop::{Next, Ruleset, SideId, UnitId};

use super::{A, at, staffed};

#[derive(Clone)]
pub struct Scene {
    pub battle: Battle,
    /// Those of the last call to [`Scene::act`], [`Scene::phase`] or [`Scene::go_on`].
    pub events: Vec<Event>,
}

impl Deref for Scene {
    type Target = Battle;

    fn deref(&self) -> &Battle {
        &self.battle
    }
}

impl DerefMut for Scene {
    fn deref_mut(&mut self) -> &mut Battle {
        &mut self.battle
    }
}

impl Scene {
    /// The battle at its very start, waiting for the first side to deploy.
    pub fn deploying(scenario: Scenario) -> Scene {
        Scene { battle: Battle::new(Arc::new(scenario)), events: Vec::new() }
    }

    /// The first Action Phase, with every unit where its scenario starts it. Nobody's turn has begun.
    pub fn new(scenario: Scenario) -> Scene {
        let mut scene = Scene::deploying(scenario);
        scene.state.agenda.clear();
        (scene.state.round, scene.state.phase) = (1, Phase::Action);
        scene
    }

    /// Two staffed armies. Our units and theirs all stand in our Front Center, unengaged.
    pub fn clash(ours: &[UnitSpec], theirs: &[UnitSpec]) -> Scene {
        Scene::new(staffed(&[ours, theirs])).gathered()
    }

    /// With every unit but the staffs in the first side's Front Center.
    pub fn gathered(mut self) -> Scene {
        for id in self.ids() {
            if self.spec(id).name != "Staff" {
                self.put(id, at(A, Area::FrontCenter));
            }
        }
        self
    }

    /// The unit at `position` in a side's roster.
    pub fn id(&self, side: SideId, position: usize) -> UnitId {
        self.setup.roster(side).nth(position).unwrap()
    }

    pub fn put(&mut self, id: UnitId, place: Place) -> &mut Scene {
        let unit = self.unit_mut(id);
        (unit.place, unit.on_wall) = (place, false);
        self
    }

    pub fn engage(&mut self, a: UnitId, b: UnitId) -> &mut Scene {
        self.unit_mut(a).foes.insert(b);
        self.unit_mut(b).foes.insert(a);
        self
    }

    /// Gives a unit a tactic or a boon, known to all, whether or not it has learned it.
    pub fn using(&mut self, id: UnitId, secret: impl Into<Secret>) -> &mut Scene {
        let unit = self.unit_mut(id);
        unit.picks = unit.picks.with(secret.into());
        unit.intel = Intel::open(unit.picks);
        self
    }

    /// Has a unit pick in secret, from what it has learned.
    pub fn picking(&mut self, id: UnitId, picks: Picks) -> &mut Scene {
        self.answer(Decision::Pick(id), Choice::Pick(picks))
    }

    /// Begins a unit's turn, whatever was going on and whether or not it has acted.
    pub fn turn_of(&mut self, id: UnitId) -> &mut Scene {
        self.state.agenda.clear();
        (self.state.phase, self.state.turn) = (Phase::Action, None);
        self.unit_mut(id).acted = false;
        self.answer(Decision::Activate(self.unit(id).side), Choice::Activate(id))
    }

    fn answer(&mut self, decision: Decision, choice: Choice) -> &mut Scene {
        self.state.agenda.push(Task::Ask(decision));
        self.battle.apply(&choice, &mut Scripted::default(), &mut self.events).unwrap();
        self
    }

    /// Makes a choice, and runs on to the next decision or the end of the phase.
    #[track_caller]
    pub fn act(&mut self, choice: Choice, faces: &[u16]) -> &mut Scene {
        self.run(Some(choice), faces)
    }

    /// Runs on to the next decision or the end of the phase.
    #[track_caller]
    pub fn go_on(&mut self, faces: &[u16]) -> &mut Scene {
        self.run(None, faces)
    }

    /// Skips to the start of `phase` in this round, and runs to its first decision or its end.
    #[track_caller]
    pub fn phase(&mut self, phase: Phase, faces: &[u16]) -> &mut Scene {
        let state = &mut self.state;
        (state.phase, state.opened, state.turn) = (phase, false, None);
        state.agenda.clear();
        self.go_on(faces)
    }

    #[track_caller]
    fn run(&mut self, choice: Option<Choice>, faces: &[u16]) -> &mut Scene {
        let Scene { battle, events } = self;
        let (phase, mut dice) = (battle.state.phase, Scripted::new(faces.iter().copied()));
        events.clear();
        if let Some(Err(refusal)) = choice.map(|choice| battle.apply(&choice, &mut dice, events)) {
            panic!("{choice:?} was refused: {refusal}");
        }
        while battle.next() == Next::Step && battle.state.phase == phase {
            battle.step(&mut dice, events);
        }
        assert_eq!(dice.unused(), 0, "dice were left over after {events:#?}");
        self
    }

    #[track_caller]
    pub fn refusal(&self, choice: Choice) -> Refusal {
        self.check(&choice).expect_err("the choice is allowed")
    }

    pub fn allows(&self, choice: Choice) -> bool {
        self.check(&choice).is_ok()
    }

    /// The attacks among the last events.
    pub fn blows(&self) -> Vec<&Blow> {
        let blows = self.events.iter().filter_map(|event| match event {
            Event::Attacked(blow) => Some(&**blow),
            _ => None,
        });
        blows.collect()
    }

    /// The bonus, net edge and defense of the attack that a choice would have `attacker` make.
    pub fn attack(&self, attacker: UnitId, choice: Choice) -> (i32, i32, i32) {
        figures(&self.profile(self.attack_of(attacker, &choice).unwrap()).check)
    }

    /// The bonus, net edge and DC of a test.
    pub fn test(&self, id: UnitId, test: Test) -> (i32, i32, i32) {
        figures(&self.trial(id, test).check)
    }
}

fn figures<Why>(check: &Check<Why>) -> (i32, i32, i32) {
    (check.bonus(), check.edge(), check.target())
}
