//! What the conformance suite needs to know about Mass Combat.

use std::sync::Arc;

use fyrd_mass_combat::{
    Attack, Battle, Boon, Choice, Decision, Event, Phase, Prospect, Reaction, Resume, Setup, State,
    Subject, Task, Test, Unit,
};
use fyrd_tabletop::conformance::{Claim, Hooks, assert_terms_add_up, reloaded};
use fyrd_tabletop::dice::Seeded;
use fyrd_tabletop::{UnitId, Viewer};

use crate::shown::Shown;

pub struct MassCombat;

impl Hooks for MassCombat {
    type Battle = Battle;
    type Shown = Shown;
    type Odds = Vec<Prospect>;

    fn check_invariants(battle: &Battle) {
        crate::invariants::check(battle);
    }

    fn arbitrary_choice(battle: &Battle, whim: &mut Seeded) -> Choice {
        crate::arbitrary::choice(battle, whim)
    }

    fn takes_amount(choice: &Choice) -> bool {
        matches!(choice, Choice::Resupply { .. } | Choice::Transfer { .. })
    }

    fn shown(battle: &Battle, viewer: Viewer) -> Shown {
        Shown::new(battle, viewer)
    }

    fn fold(shown: &mut Shown, event: &Event) {
        shown.fold(event);
    }

    fn reload_rest((setup, state): (Arc<Setup>, State)) -> (Arc<Setup>, State) {
        (setup, reloaded(&state))
    }

    fn change_secrets(battle: &mut Battle, viewer: Viewer, whim: &mut Seeded) {
        for id in battle.ids() {
            for subject in Subject::BOTH {
                let possible = battle.suspected(id, viewer).filter(|s| s.subject() == subject);
                let possible: Vec<_> = possible.collect();
                if !possible.is_empty() {
                    let unit = battle.unit_mut(id);
                    unit.picks = unit.picks.with(*whim.pick(&possible));
                }
            }
        }
        let Some(turn) = battle.state.turn.filter(|t| !viewer.is_among(battle.allies_of(t.unit)))
        else {
            return;
        };
        let tactics: Vec<_> = battle.spec(turn.unit).known_tactics().collect();
        for task in &mut battle.state.agenda {
            if let Task::Resume(Resume::ChangeTactics(tactic)) = task {
                *tactic = *whim.pick(&tactics);
            }
        }
    }

    fn odds(battle: &Battle, viewer: Viewer, choice: &Choice) -> Vec<Prospect> {
        let attacks = match (battle.decision(), *choice) {
            (Some(Decision::Act(id)), Choice::Bombard(zone)) => {
                battle.stones_fall_on(id, zone).collect()
            }
            (Some(Decision::Act(id)), _) => Vec::from_iter(battle.attack_of(id, choice)),
            (Some(Decision::React(id, how)), _) => Vec::from_iter(battle.reaction_attack(id, how)),
            _ => Vec::new(),
        };
        attacks.into_iter().map(|attack| battle.prospect(attack, viewer)).collect()
    }

    fn claims(battle: &Battle, choice: Option<&Choice>) -> Vec<Claim<Event>> {
        let attack = next_attack(battle, choice).into_iter().flat_map(|a| of_attack(battle, a));
        let tests = next_tests(battle, choice).into_iter();
        attack.chain(tests.map(|(id, test)| of_test(battle, id, test))).collect()
    }

    fn check_event(event: &Event) {
        match event {
            Event::Attacked(blow) => assert_terms_add_up(&blow.roll.check),
            Event::Tested { roll: Some(roll), .. } => assert_terms_add_up(&roll.check),
            Event::Initiative { rolls, .. } => {
                rolls.iter().for_each(|(_, roll)| assert_terms_add_up(&roll.check));
            }
            _ => {}
        }
    }
}

/// The attack that a choice, or the next step, rolls at once.
fn next_attack(battle: &Battle, choice: Option<&Choice>) -> Option<Attack> {
    match (*battle.state.agenda.last()?, choice) {
        (Task::Ask(Decision::Act(_)), Some(Choice::Charge { .. })) => None,
        (Task::Ask(Decision::Act(id)), Some(choice)) => battle.attack_of(id, choice),
        (Task::Ask(Decision::React(id, reaction)), Some(Choice::React(true))) => {
            battle.reaction_attack(id, reaction).filter(|_| reaction != Reaction::Opportunity)
        }
        (Task::Resume(Resume::Charge { target, arms }), None) => {
            battle.attack_of(battle.turn().unit, &Choice::Charge { target, arms })
        }
        _ => None,
    }
}

/// The tests that a choice, or the next step, is sure to make with the modifiers that they have now.
fn next_tests(battle: &Battle, choice: Option<&Choice>) -> Vec<(UnitId, Test)> {
    let by_all = |test, makes: fn(&Unit) -> bool| {
        battle.present().filter(|&id| makes(battle.unit(id))).map(|id| (id, test)).collect()
    };
    let Some(turn) = battle.state.turn else {
        return match battle.state.phase {
            Phase::Fatigue => by_all(Test::Fatigue, |unit| !unit.traits.undead),
            Phase::Casualties => by_all(Test::Casualties, |unit| {
                let healed = unit.healing + unit.first_aid > 0
                    || unit.picks.holds(Boon::FieldSurgeons.into());
                unit.casualties > 0 && !healed
            }),
            Phase::Rout if !battle.state.opened => by_all(Test::Rout, Unit::is_steady),
            _ => Vec::new(),
        };
    };
    let test = match (battle.state.agenda.last(), choice) {
        (_, Some(&Choice::Analyze { target, .. })) => Test::Analyze(target),
        (_, Some(&Choice::Feint(target))) => Test::Feint(target),
        (_, Some(Choice::Hide)) => Test::Hide,
        (_, Some(Choice::Rally)) => Test::Rally,
        (Some(Task::Resume(Resume::ChangeTactics(_))), None) if !turn.reacting.is_empty() => {
            Test::ChangeTactics(turn.reacting.len() as u8)
        }
        (Some(Task::Resume(Resume::RollDisengage)), None) => {
            return turn.reacting.iter().map(|foe| (foe, Test::Contest(turn.unit))).collect();
        }
        _ => return Vec::new(),
    };
    vec![(turn.unit, test)]
}

fn of_attack(battle: &Battle, attack: Attack) -> [Claim<Event>; 2] {
    let Prospect { plain: profile, cases } = battle.prospect(attack, Viewer::Referee);
    assert_eq!(cases, [], "the referee is in doubt");
    let (damage, rough) = (profile.distribution(), profile.rough_mean());
    assert!(
        (rough - damage.mean()).abs() <= 0.5 + 1e-6,
        "{rough} is the rough mean of {profile:?}"
    );
    let blow = |event: &Event| match event {
        Event::Attacked(blow) => Some((blow.degrees.is_some(), blow.damage)),
        _ => None,
    };
    [
        Claim::success(format!("{attack:?}"), profile.hit_chance(), move |e| Some(blow(e)?.0)),
        Claim::amount(format!("Damage of {attack:?}"), damage, move |e| Some(blow(e)?.1)),
    ]
}

fn of_test(battle: &Battle, id: UnitId, made: Test) -> Claim<Event> {
    let chance = battle.trial(id, made).chance();
    Claim::success(format!("{made:?} by {id:?}"), chance, move |event| match *event {
        Event::Tested { unit, test, degree, .. } if (unit, test) == (id, made) => {
            Some(degree.passed())
        }
        _ => None,
    })
}
