//! The real window, and the real renderer. These need a display or a graphics driver, and
//! xdotool: `.ci/run` provides them.

mod probe;

use std::process::Command;

use bevy::math::Vec2;
use fyrd_mass_combat::{Area, Battle, Decision, Event, Zone};
use fyrd_tabletop::record::{self, Record};
use fyrd_tabletop::{SideId, Viewer};
use probe::{Hands, Sight, with_game};

const US: SideId = SideId(0);

#[test]
#[ignore = "needs a display and xdotool"]
fn a_newcomer_plays_first_clash_to_the_result_and_then_a_friend_joins() {
    let folder = tempfile::tempdir().unwrap();
    let home = folder.path().join("Zoë 用户");
    with_game(&home, |hands| {
        hands.click("Quick Battle");
        deploy(hands);
        fight(hands);
        replay(hands);
        hands.click("Rematch");
        hot_seat(hands);
    });

    let saves = record::list(&home.join("saves"));
    let records: Vec<_> =
        saves.iter().map(|save| Record::<Battle>::load(&save.path).unwrap()).collect();
    let [rematch, first] = &records[..] else { panic!("each battle has one autosave: {saves:?}") };
    assert!(first.outcome().is_some() && rematch.outcome().is_none() && first.thumbnail.is_some());
    assert_eq!(first.verify(), Ok(()));
    let ours = |event: &Event| matches!(event, Event::Attacked(blow) if first.start().unit(blow.attack.attacker).side == US);
    assert!(first.events().iter().any(ours));
}

fn after(hands: &Hands, decisions: u64) -> Sight {
    hands.wait("the next question", |sight| {
        let ready = sight.decision.is_some() || sight.find("Rematch").is_some();
        (sight.decisions > decisions && ready).then(|| sight.clone())
    })
}

/// Drags a unit to another zone, takes that back, and begins.
fn deploy(hands: &Hands) {
    hands.see("Begin");
    let from = hands.see("Longbows");
    hands.point(from);
    hands.hold(true, "1");
    hands.wait("the card of the unit under the pointer", |sight| {
        sight.find("Fit / wounded / pending")
    });
    hands.point(from + Vec2::new(20.0, -20.0));
    let lit = |sight: &Sight| {
        sight.zones.iter().find(|(zone, _)| zone.area == Area::CommandLeft).map(|&(_, at)| at)
    };
    hands.point(hands.wait("the Command zone lit", lit));
    hands.hold(false, "1");
    hands.wait("the unit moved", |sight| (sight.decisions == 1).then_some(()));
    hands.click("Undo (Z)");
    hands.wait("the move taken back", |sight| {
        (sight.decisions == 0 && sight.decision.is_some()).then_some(())
    });
    hands.pause().key("space");
}

/// Attacks when it can, and otherwise makes for the middle.
fn fight(hands: &Hands) {
    (0..3).for_each(|_| hands.click("Faster (.)"));
    let mut sight = after(hands, 0);
    while sight.find("Rematch").is_none() {
        let middle = sight.zones.iter().find(|(zone, _)| *zone == Zone::new(US, Area::FrontCenter));
        match (sight.decision, sight.targets.first(), middle) {
            (Some(Decision::Pick(_)), ..) => hands.pause().click("Confirm"),
            (_, Some(target), _) => hands.click(target),
            (Some(Decision::Activate(_)), _, Some(&(_, at))) => hands.click_at(at),
            _ => hands.pause().key("space"),
        }
        // The dice decide where units stand. If one is in the click's way, the turn is simply ended.
        let before = sight.decisions;
        if hands.wait("the click to land", |now| Some(now.decisions)) == before {
            hands.pause().key("space");
        }
        sight = after(hands, before);
    }
}

fn replay(hands: &Hands) {
    let end = hands.wait("the end", |sight| Some(sight.cursor));
    hands.click("Watch the replay");
    hands.click("Pause (P)");
    hands.click("Timeline");
    hands.wait("the middle of the battle", |sight| {
        (sight.cursor.abs_diff(end / 2) < end / 10).then_some(())
    });
    hands.click("Leave");
    hands.click("Result");
}

fn hot_seat(hands: &Hands) {
    hands.see("Begin");
    hands.key("Escape");
    let second = |sight: &Sight| {
        sight.widgets.iter().filter(|(label, _)| label == "Person").nth(1).map(|&(_, at)| at)
    };
    hands.click_at(hands.wait("the other side's seats", second));
    hands.click("Back to the field");
    for side in [US, SideId(1)] {
        hands.wait("a deployment", |sight| {
            (sight.decision == Some(Decision::Deploy(side))).then_some(())
        });
        hands.pause().click("Begin");
    }
    let viewer =
        |wanted| hands.wait("the viewer", |sight| (sight.viewer == Some(wanted)).then_some(()));
    for side in [US, SideId(1)] {
        hands.see("I have the screen");
        viewer(Viewer::Public);
        hands.click("I have the screen");
        viewer(Viewer::Side(side));
        match side {
            US => hands.pause().double_click("Confirm"),
            _ => hands.pause().click("Confirm"),
        }
    }
    let Decision::Activate(side) =
        hands.wait("a turn", |sight| sight.decision.filter(|d| !matches!(d, Decision::Pick(_))))
    else {
        panic!("a round begins with an activation")
    };
    viewer(Viewer::Public);
    hands.hold(true, "v");
    viewer(Viewer::Side(side));
    hands.hold(false, "v");

    hands.click("Menu");
    hands.click("Title screen");
    hands.click("Continue");
    hands.see("I have the screen");
    assert_eq!(
        hands.wait("the loaded battle", |sight| Some((sight.round, sight.viewer))),
        (1, Some(Viewer::Public))
    );
}

fn fyrd(home: &std::path::Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_fyrd"));
    command.current_dir(home).env("FYRD_HOME", home);
    command
}

#[test]
#[ignore = "needs a graphics driver"]
fn render_draws_a_picture_and_a_clip_with_no_display() {
    let home = tempfile::tempdir().unwrap();
    let run = |args: &str| {
        let output =
            fyrd(home.path()).env_remove("DISPLAY").args(args.split(' ')).output().unwrap();
        (output.status.success(), String::from_utf8_lossy(&output.stderr).into_owned())
    };
    let read = |name| std::io::Cursor::new(std::fs::read(home.path().join(name)).unwrap());
    assert!(run("simulate first-clash --seed 4 --save fight.fyrd").0);

    assert!(run("render fight.fyrd --round 1 --size 640x360 --out a.png").0);
    let mut png = png::Decoder::new(read("a.png")).read_info().unwrap();
    let mut rgb = vec![0; 640 * 360 * 3];
    assert_eq!(
        png.next_frame(&mut rgb).map(|frame| (frame.width, frame.height)).unwrap(),
        (640, 360)
    );
    let field = &rgb.as_chunks::<3>().0[640 * 40..640 * 320];
    let share = |channel: usize| {
        let leads = |pixel: &&[u8; 3]| {
            (0..3).all(|c| c == channel || pixel[channel].saturating_sub(pixel[c]) > 10)
        };
        field.iter().filter(leads).count() as f32 / field.len() as f32
    };
    let [red, green, blue] = [0, 1, 2].map(share);
    assert!(
        green > 0.3 && red > 0.003 && blue > 0.003,
        "grass and two armies: {red} {green} {blue}"
    );

    assert!(run("render fight.fyrd --round 1 --size 320x180 --out a.gif").0);
    let frames: Vec<_> =
        gif::Decoder::new(read("a.gif")).unwrap().into_iter().map(Result::unwrap).collect();
    let moving = frames
        .iter()
        .filter(|frame| frame.buffer.iter().any(|&index| Some(index) != frame.transparent));
    assert!(moving.count() > 30);

    let (drew, message) = run("render fight.fyrd --round 99 --out b.png");
    assert!(
        !drew && message.contains("no round 99") && !home.path().join("b.png").exists(),
        "{message}"
    );
}

#[test]
#[ignore = "needs a display"]
fn with_no_display_or_no_driver_it_says_what_to_do() {
    let home = tempfile::tempdir().unwrap();
    let no_display = fyrd(home.path()).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").output();
    let no_driver =
        fyrd(home.path()).env("VK_ICD_FILENAMES", home.path().join("none.json")).output();
    for (output, advice) in [(no_display, "no display"), (no_driver, "mesa-vulkan-drivers")] {
        let output = output.unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(1), "{message}");
        assert!(message.contains(advice) && message.contains("fyrd simulate"), "{message}");
        assert!(!message.contains("panicked"), "{message}");
    }
}
