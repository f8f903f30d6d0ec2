//! Staged positions in which one course is plainly right, and the captain takes it.

mod army;
#[path = "../common/mod.rs"]
mod common;
mod fighting;
mod ground;
mod skills;

use fyrd_mass_combat::{Action, Battle, Choice, Decision, UnitSpec};
use fyrd_tabletop::dice::Seeded;
use fyrd_tabletop::{Next, Ruleset, Seat, Silence, UnitId, Viewer};

use common::{B, Scene, staffed};

/// Each position is played under this many seeds, so that none passes by the captain's whim.
const SEEDS: u64 = 12;
const US: UnitId = UnitId(0);

/// Two staffed armies where they start, and the first unit of the second.
fn field(ours: &[UnitSpec], theirs: &[UnitSpec]) -> (Scene, UnitId) {
    with_enemy(Scene::new(staffed(&[ours, theirs])))
}

fn with_enemy(scene: Scene) -> (Scene, UnitId) {
    let enemy = scene.id(B, 0);
    (scene, enemy)
}

fn decide(battle: &Battle, seed: u64, count: u64) -> Choice {
    let Next::Decide(side) = battle.next() else { panic!("nobody has to decide") };
    Seat::Captain.decide(&battle.view(Viewer::Side(side)), seed, count)
}

/// The captain's answer to the waiting question, which must be the same under every seed.
#[track_caller]
fn answer(battle: &Battle) -> Choice {
    let choice = decide(battle, 0, 0);
    (1..SEEDS).for_each(|seed| assert_eq!(decide(battle, seed, 0), choice));
    assert_eq!(battle.check(&choice), Ok(()));
    choice
}

/// Under each seed, what the captain does in a whole turn of `US`, and the battle after it.
fn turns(scene: &mut Scene) -> Vec<(Vec<Choice>, Battle)> {
    scene.turn_of(US);
    let play = |seed| {
        let (mut battle, mut deeds, dice) = (scene.battle.clone(), vec![], &mut Seeded::new(seed));
        for count in 0.. {
            if battle.state.turn.is_none() {
                break;
            } else if battle.next() == Next::Step {
                battle.step(dice, &mut Silence);
                continue;
            }
            let choice = decide(&battle, seed, count);
            let idle = matches!(choice.action(), Some(Action::Analyze | Action::EndTurn));
            deeds.extend((battle.decision() == Some(Decision::Act(US)) && !idle).then_some(choice));
            battle.apply(&choice, dice, &mut Silence).unwrap();
        }
        (deeds, battle)
    };
    (0..SEEDS).map(play).collect()
}

/// Asserts that the turn of `US` begins with `opening`, apart from any analysis.
#[track_caller]
fn opens(scene: &mut Scene, opening: &[Choice]) {
    for (deeds, _) in turns(scene) {
        assert!(deeds.starts_with(opening), "expected {opening:?}, not {deeds:?}");
    }
}

/// Asserts something of what `US` does in its turn, and of the battle afterwards.
#[track_caller]
fn always(scene: &mut Scene, holds: impl Fn(&[Choice], &Battle) -> bool) {
    for (deeds, after) in turns(scene) {
        assert!(holds(&deeds, &after), "not so after {deeds:?}");
    }
}
