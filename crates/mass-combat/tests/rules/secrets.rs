//! Secret picks: who learns of them, and how.

use crate::prelude::*;

const SECRET: Picks = Picks { tactic: Tactic::Defensive, boon: Some(Boon::PressHome) };

fn cunning() -> UnitSpec {
    raiders().with(|unit| unit.leader.boons = vec![Boon::CloseRanks, Boon::PressHome, Boon::Shock])
}

/// It is the turn of Spears, and the Raiders beside them have secretly picked `picks`.
fn against(picks: Picks) -> (Scene, UnitId, UnitId) {
    let (mut scene, us, them) = duel(spears(), cunning());
    scene.picking(them, picks);
    (scene, us, them)
}

fn known(scene: &Scene, id: UnitId, side: SideId) -> Picks {
    scene.known_picks(id, Viewer::Side(side))
}

#[test]
fn analysis_is_free_once_a_turn_and_tells_the_tactic_or_the_boon() {
    for (subject, face) in [(Subject::Tactic, 11), (Subject::Boon, 11), (Subject::Tactic, 10)] {
        let (mut scene, _, target) = against(SECRET);
        scene.act(Choice::Analyze { target, subject }, &[face]);
        let learned =
            if face == 11 { Picks::PLAIN.with_part(subject, SECRET) } else { Picks::PLAIN };
        assert_eq!((known(&scene, target, A), scene.turn().beats), (learned, 3));
        assert_eq!(scene.refusal(Choice::Analyze { target, subject }), Refusal::OncePerTurn);
    }
}

#[test]
fn analysis_needs_line_of_sight() {
    let (mut scene, _, target) =
        duel_on(spears(), cunning(), ground(B, FrontCenter, Terrain::Smoke));
    scene.picking(target, SECRET).put(target, at(B, RearCenter));
    assert_eq!(scene.refusal(Choice::Analyze { target, subject: Subject::Boon }), Refusal::NoSight);
}

#[test]
fn what_one_side_learns_reaches_its_allies_and_not_its_rivals() {
    let four = armies(&[&[spears()], &[cunning()], &[horse()], &[bows()]]);
    let mut scene = Scene::new(four.with(|field| field.armies[2].alliance = 0));
    let (target, subject) = (UnitId(1), Subject::Tactic);
    scene
        .picking(target, SECRET)
        .turn_of(UnitId(0))
        .act(Choice::Analyze { target, subject }, &[11]);
    let guess = |side| scene.view(Viewer::Side(side)).unit(target).picks.tactic;
    assert_eq!([A, C, D].map(guess), [Tactic::Defensive, Tactic::Defensive, Tactic::Balanced]);
    let revealed = scene.events.iter().filter(|event| matches!(event, Event::Revealed { .. }));
    assert_eq!(Vec::from_iter(revealed.map(Battle::audience)), [SideSet::from_iter([A, C])]);
}

#[test]
fn what_all_four_sides_have_learned_is_told_in_public() {
    let mut scene = Scene::new(armies(&[&[cunning()], &[spears()], &[spears()], &[spears()]]));
    let (target, subject) = (UnitId(0), Subject::Tactic);
    scene.picking(target, SECRET);
    for (id, audience) in [(1, SideSet::only(B)), (2, SideSet::only(C)), (3, SideSet::ALL)] {
        scene.turn_of(UnitId(id)).act(Choice::Analyze { target, subject }, &[11]);
        let secret = SECRET.tactic.into();
        assert!(scene.events.contains(&Event::Revealed { unit: target, secret, audience }));
    }
}

#[test]
fn the_enemy_hears_the_same_events_whatever_is_picked() {
    let heard = |picks| {
        let (mut scene, _, them) = against(picks);
        scene.turn_of(them).act(Choice::ChangeTactics(Tactic::Skirmish), &[]);
        let changed = std::mem::take(&mut scene.events);
        let all = changed.iter().chain(&scene.picking(them, picks).events);
        Vec::from_iter(all.filter(|event| Battle::audience(event).contains(A)).cloned())
    };
    assert_eq!(heard(SECRET), heard(Picks { tactic: Tactic::Pincer, boon: Some(Boon::Shock) }));
}

#[test]
fn a_pick_comes_out_when_it_first_changes_a_roll_and_is_secret_again_when_picked_afresh() {
    let (mut scene, us, them) = against(SECRET);
    assert_eq!(known(scene.act(melee(them), &[2]), them, A), Picks { boon: None, ..SECRET });
    assert_eq!(known(scene.turn_of(them).act(melee(us), &[2, 2]), them, A), SECRET);
    assert_eq!(known(scene.picking(them, SECRET), them, A), Picks::PLAIN);
}

#[test]
fn odds_show_a_case_for_each_pick_that_could_matter_until_a_roll_rules_it_out() {
    let (mut scene, us, them) = against(Picks { tactic: Tactic::Skirmish, ..SECRET });
    let chances = |scene: &Scene| {
        let odds = scene.prospect(scene.attack_of(us, &melee(them)).unwrap(), Viewer::Side(A));
        let percent = |profile: &Profile| (profile.hit_chance() * 100.0).round() as u32;
        let cases = odds.cases.iter().map(|(secret, profile)| (*secret, percent(profile)));
        (percent(&odds.plain), Vec::from_iter(cases))
    };
    let cases = vec![
        (Tactic::Aggressive.into(), 91),
        (Tactic::Defensive.into(), 20),
        (Tactic::Pincer.into(), 80),
        (Boon::CloseRanks.into(), 60),
    ];
    assert_eq!(chances(&scene), (70, cases));
    assert_eq!(chances(scene.act(melee(them), &[2])), (70, vec![]));
}

#[test]
fn shock_stays_secret_when_the_charge_misses() {
    let (mut scene, us, them) =
        against(Picks { tactic: Tactic::Balanced, boon: Some(Boon::Shock) });
    scene.put(them, at(B, FrontCenter)).turn_of(them).act(charge(us), &[]);
    assert_eq!(known(scene.clone().act(NO, &[2, 2]), them, A).boon, None);
    assert_eq!(known(scene.act(NO, &then(&[9, 9], 6, 1)), them, A).boon, Some(Boon::Shock));
}

#[test]
fn the_tactic_being_changed_to_is_hidden_from_those_who_may_react() {
    let view = |tactic| {
        let (mut scene, us, them) = against(SECRET);
        scene.engage(us, them).turn_of(them).act(Choice::ChangeTactics(tactic), &[]);
        scene.view(Viewer::Side(A))
    };
    assert!(view(Tactic::Aggressive) == view(Tactic::Skirmish));
}
