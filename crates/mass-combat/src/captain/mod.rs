//! The recruit and the captain.

use fyrd_tabletop::dice::Seeded;
use fyrd_tabletop::{Opponents, Ruleset, UnitId};

use crate::{Action, Attack, Battle, Choice, Decision, Picks, Tactic, Target};

impl Opponents for Battle {
    fn recruit(&self, whim: &mut Seeded) -> Choice {
        if whim.below(4) > 0 {
            return self.captain(whim);
        }
        let mut choices = Vec::new();
        self.choices(&mut choices);
        choices.retain(|choice| {
            !matches!(choice, Choice::Concede | Choice::Retreat | Choice::Deploy { .. })
        });
        choices[whim.below(choices.len())]
    }

    fn captain(&self, _: &mut Seeded) -> Choice {
        let mut choices = Vec::new();
        match self.decision() {
            Some(Decision::Pick(id)) => return Choice::Pick(self.suggested_picks(id)),
            Some(Decision::Act(id)) if self.unit(id).is_steady() => return self.act(id),
            _ => self.choices(&mut choices),
        }
        choices[0]
    }
}

impl Battle {
    /// The picks that the captain thinks best for a unit, from its side's view.
    pub fn suggested_picks(&self, id: UnitId) -> Picks {
        let spec = self.spec(id);
        let tactic =
            if spec.knows(Tactic::Aggressive) { Tactic::Aggressive } else { Tactic::Balanced };
        Picks { tactic, boon: spec.leader.boons.first().copied() }
    }

    /// The muster points that an attack is expected to destroy.
    pub fn stake(&self, attack: Attack) -> f64 {
        let Target::Unit(target) = attack.target else { return 0.0 };
        let each =
            self.setup.units[target.index()].points as f64 / f64::from(self.spec(target).troops);
        each * self.profile(attack).rough_mean()
    }

    fn act(&self, id: UnitId) -> Choice {
        if let Some(analysis) = self.best_analysis() {
            return analysis;
        }
        let mut choices = Vec::new();
        for action in [Action::Melee, Action::Charge, Action::Shoot] {
            self.list_action(action, &mut choices);
        }
        let stake =
            |choice: &Choice| self.attack_of(id, choice).map_or(0.0, |attack| self.stake(attack));
        if let Some(&best) = choices.iter().max_by(|a, b| stake(a).total_cmp(&stake(b))) {
            return best;
        }
        let steps = self.steps_to(id, self.enemies(id).map(|enemy| self.unit(enemy).place));
        self.list_action(Action::Move, &mut choices);
        let here = steps.from(self.unit(id).place);
        let nearer = |choice: &Choice| matches!(*choice, Choice::Move(to) if steps.from(to) < here);
        choices.into_iter().find(nearer).unwrap_or(Choice::EndTurn)
    }
}
