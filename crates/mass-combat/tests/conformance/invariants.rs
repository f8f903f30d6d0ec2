//! What is true of a battle between any two steps.

use fyrd_mass_combat::{
    Aid, Arms, Battle, Boost, Choice, Decision, Layer, Phase, Picks, Reaction, Status, Subject,
    WALL_HIT_POINTS,
};
use fyrd_tabletop::dice::Scripted;
use fyrd_tabletop::{Ruleset, SideId, Silence, UnitId, Viewer};

pub fn check(battle: &Battle) {
    for id in battle.ids() {
        check_troops(battle, id);
        check_position(battle, id);
        check_secrets(battle, id);
    }
    SideId::all(battle.armies.len()).for_each(|side| check_army(battle, side));
    let state = &battle.state;
    assert!(state.round <= battle.scenario().last_round());
    assert!(state.walls.iter().all(|wall| wall.hit_points <= WALL_HIT_POINTS));
    assert!(state.turn.is_none() || state.phase == Phase::Action);
    assert!(state.outcome.is_none() || state.agenda.is_empty());
    match battle.decision() {
        Some(Decision::Pick(id)) => assert!(battle.unit(id).is_steady()),
        Some(Decision::Act(id)) => {
            assert!(battle.unit(id).is_present() && !battle.unit(id).acted);
            assert!(battle.turn().unit == id && battle.turn().reacting.is_empty());
            battle.enemies(id).for_each(|target| check_charge(battle, id, target));
        }
        Some(Decision::React(id, _)) => {
            assert!(battle.unit(id).is_steady() && !battle.allied(id, battle.turn().unit));
        }
        _ => {}
    }
}

fn check_troops(battle: &Battle, id: UnitId) {
    let (unit, spec, phase) = (battle.unit(id), battle.spec(id), battle.state.phase);
    assert!(unit.wounded <= unit.living && unit.living <= spec.troops, "{unit:?}");
    assert!(unit.fatigue >= spec.fatigue && unit.fatigue_dc >= 0, "{unit:?}");
    if !unit.is_present() {
        assert!(unit.status != Status::Destroyed || unit.living == 0, "{unit:?}");
        assert!(unit.casualties == 0 && unit.boost.is_none(), "{unit:?}");
        return;
    }
    assert!(unit.living > 0 && battle.speed(id) >= 10, "{unit:?}");
    assert!(unit.casualties == 0 || (Phase::Action..=Phase::Casualties).contains(&phase));
    assert!(unit.healing + unit.first_aid == 0 || phase != Phase::Rout, "{unit:?}");
    assert!(unit.acted || phase != Phase::Fatigue, "{unit:?} missed its turn");
    if !battle.scenario().strategic {
        let best = |aid: Aid| {
            let boost = Boost { aid, target: id };
            let givers = battle.ids().filter(|&giver| battle.unit(giver).boost == Some(boost));
            givers.map(|giver| aid.amount(battle.spec(giver), 0) as i32).max().unwrap_or(0)
        };
        let kept_up = (best(Aid::EnchantedDefenses), best(Aid::InspireCourage));
        assert_eq!((unit.ward, unit.courage), kept_up);
    }
}

fn check_position(battle: &Battle, id: UnitId) {
    let unit = battle.unit(id);
    assert!(battle.setup.can_stand(battle.spec(id), unit.place), "{unit:?}");
    for foe in unit.foes.iter() {
        let other = battle.unit(foe);
        assert!(other.foes.contains(id) && other.place == unit.place, "{unit:?} and {other:?}");
        assert!(unit.is_present() && !unit.hidden && !battle.allied(id, foe), "{unit:?}");
    }
    if unit.on_wall {
        assert!(unit.is_present() && unit.place.layer == Layer::Surface, "{unit:?}");
        assert!(battle.is_walled(unit.place.zone), "{unit:?}");
        let shares = |enemy| battle.unit(enemy).on_wall && battle.unit(enemy).place == unit.place;
        assert!(!battle.enemies(id).any(shares), "enemies share a wall");
    }
}

/// The odds of a Charge and of a Brace are shown before the charger moves, which must not change them.
fn check_charge(battle: &Battle, charger: UnitId, target: UnitId) {
    let charge = Choice::Charge { target, arms: Arms::Melee };
    if battle.check(&charge).is_err() {
        return;
    }
    let mut after = battle.clone();
    after.apply(&charge, &mut Scripted::default(), &mut Silence).unwrap();
    let attack = battle.attack_of(charger, &charge).unwrap();
    let brace = battle.reaction_attack(target, Reaction::Brace);
    for attack in brace.into_iter().chain([attack]) {
        assert_eq!(battle.profile(attack), after.profile(attack));
    }
}

/// What a side believes of a unit's picks is never false.
fn check_secrets(battle: &Battle, id: UnitId) {
    let unit = battle.unit(id);
    assert!(unit.routed.is_none() || unit.picks == Picks::PLAIN, "{unit:?}");
    let known = battle.known_picks(id, Viewer::Public);
    for subject in Subject::BOTH {
        assert!(battle.allies_of(id).iter().all(|s| unit.intel.known_to(subject).contains(s)));
        let Some(secret) = unit.picks.secret(subject) else { continue };
        let suspected = battle.suspected(id, Viewer::Public).any(|other| other == secret);
        assert!(suspected || known.holds(secret), "{secret} is wrongly ruled out: {unit:?}");
    }
}

fn check_army(battle: &Battle, side: SideId) {
    let (army, spec) = (battle.army(side), battle.scenario().army(side));
    assert!(battle.unit(army.commander).side == side && army.reserve <= spec.reserve);
    assert!(army.standing || battle.setup.roster(side).all(|id| !battle.unit(id).is_present()));
    if battle.scenario().strategic {
        let (whole, members) = (battle.unit(army.commander), army.members.iter());
        assert!(members.clone().all(|member| member.wounded <= member.living));
        let sums = members.fold((0, 0), |sum, m| (sum.0 + m.living, sum.1 + m.wounded));
        assert_eq!(sums, (whole.living, whole.wounded));
    }
}
