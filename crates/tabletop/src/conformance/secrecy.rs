//! Nothing that a viewer is given depends on what it may not know.

use super::{ARBITRARY_CHOICES, Coverage, Hooks, listed, viewers};
use crate::dice::Seeded;
use crate::{Next, Ruleset, Seat, Viewer};

pub fn check<H: Hooks>(battle: &H::Battle, whim: &mut Seeded, coverage: &mut Coverage) {
    assert!(battle.view(Viewer::Referee) == *battle, "something is hidden from the referee");
    for viewer in viewers(battle) {
        let view = battle.view(viewer);
        assert_eq!(view.next(), battle.next());
        assert_eq!(
            H::shown(&view, viewer),
            H::shown(battle, viewer),
            "{viewer:?} sees another field"
        );
        assert!(view.view(viewer) == view, "concealing twice changes the view of {viewer:?}");

        let mut twin = battle.clone();
        H::change_secrets(&mut twin, viewer, whim);
        coverage.secrets_changed += u64::from(twin != *battle);
        let twin_view = twin.view(viewer);
        assert!(twin_view == view, "a secret shows in the view of {viewer:?}");

        if matches!(battle.next(), Next::Decide(side) if viewer == Viewer::Side(side)) {
            check_decider::<H>(battle, &view, viewer, whim);
            check_decider::<H>(&twin, &view, viewer, whim);
            let seed = whim.below(usize::MAX) as u64;
            for seat in Seat::ALL.into_iter().filter(|&seat| seat != Seat::Human) {
                let choice = seat.decide(&view, seed, 0);
                assert_eq!(choice, seat.decide(&twin_view, seed, 0), "the {seat} saw a secret");
                assert!(battle.check(&choice).is_ok(), "the {seat} chose the illegal {choice:?}");
            }
        }
    }
}

/// The deciding side gets the same choices, odds and refusals from `battle` as from its `view`.
fn check_decider<H: Hooks>(
    battle: &H::Battle,
    view: &H::Battle,
    viewer: Viewer,
    whim: &mut Seeded,
) {
    let choices = listed(view);
    assert_eq!(listed(battle), choices, "a secret shows in the choices");
    for _ in 0..ARBITRARY_CHOICES {
        let choice = whim.pick(&choices);
        let odds = |battle| H::odds(battle, viewer, choice);
        assert_eq!(odds(battle), odds(view), "a secret shows in the odds of {choice:?}");

        let choice = H::arbitrary_choice(view, whim);
        let verdict = |battle: &H::Battle| battle.check(&choice).map_err(|why| why.to_string());
        assert_eq!(verdict(battle), verdict(view), "a secret shows in the refusal of {choice:?}");
    }
}
