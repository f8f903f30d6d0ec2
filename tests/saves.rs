//! `simulate --save` and `replay`, driven as users drive them.

mod user;

use std::fs;

use fyrd_mass_combat::{Battle, Event};
use fyrd_tabletop::record::Record;
use fyrd_tabletop::{Ruleset, SideSet};
use user::User;

#[test]
fn a_replay_tells_what_simulate_told_even_after_its_scenario_is_gone() {
    let user = User::new();
    user.text("new siege --out mine.ron");
    let told = user.text("simulate mine.ron --seed 7 --dice --save été/战.fyrd");
    let mut result = user.json("simulate mine.ron --seed 7");
    fs::remove_file(user.folder.join("mine.ron")).unwrap();
    assert_eq!(user.text("replay été/战.fyrd --dice"), told);
    assert!(user.text("replay été/战.fyrd --verify").contains("\nVerified: "));
    (result["over"], result["verified"]) = (true.into(), true.into());
    assert_eq!(user.json("replay été/战.fyrd --verify"), result);
}

#[test]
fn a_save_replaces_another_save_but_no_other_file() {
    let user = User::new();
    user.text("simulate first-clash --seed 1 --save a.fyrd");
    user.text("simulate first-clash --seed 2 --save a.fyrd");
    assert_eq!(user.json("replay a.fyrd")["seed"], 2);
    user.save("notes.txt", "my campaign");
    user.is_refused("simulate first-clash --save notes.txt", "notes.txt: the file that is already");
    assert_eq!(fs::read_to_string(user.folder.join("notes.txt")).unwrap(), "my campaign");
}

#[test]
fn a_bad_save_is_refused_with_its_fault() {
    let user = User::new();
    user.text("simulate first-clash --save a.fyrd");
    let sound = fs::read(user.folder.join("a.fyrd")).unwrap();
    user.save("short.fyrd", &sound[..sound.len() / 2]);
    user.save("newer.fyrd", "fyrd-save 99\n");
    user.save("text.fyrd", "hello");
    user.is_refused("replay short.fyrd", "short.fyrd: the save is cut short");
    user.is_refused("replay newer.fyrd", "format 99, from a newer Fyrd");
    user.is_refused("replay text.fyrd", "not a Fyrd save");
    user.is_refused("replay missing.fyrd", "cannot load missing.fyrd");
}

#[test]
fn an_unfinished_battle_keeps_its_secrets_and_an_invented_event_fails_to_verify() {
    let user = User::new();
    user.text("simulate mirror-field --seed 1 --save whole.fyrd");
    let whole = Record::<Battle>::load(&user.folder.join("whole.fyrd")).unwrap();
    let is_private = |event: &&Event| matches!(event, Event::Revealed { audience, .. } if *audience != SideSet::ALL);
    let secret = whole.events().iter().find(is_private).unwrap();
    let sentence = whole.start().tell(secret).unwrap().to_string();
    assert!(user.text("replay whole.fyrd").contains(&sentence));

    let mut part = whole.branch(0);
    let ((mut battle, mut dice), mut choices) = (part.resume(), Vec::new());
    battle.choices(&mut choices);
    let mut events = vec![secret.clone()];
    battle.apply(&choices[0], &mut dice, &mut events).unwrap();
    part.append(Some(choices[0]), &events, &battle, &dice);
    part.save(&user.folder.join("part.fyrd")).unwrap();
    let told = user.text("replay part.fyrd");
    assert!(told.ends_with("The battle is not over.\n") && !told.contains(&sentence), "{told}");
    assert_eq!(user.json("replay part.fyrd")["over"], false);
    user.is_refused("replay part.fyrd --verify", "part.fyrd does not verify");
}
