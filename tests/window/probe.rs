//! The real game in a real window, with a thread that reads its state and works the mouse and keys.

use std::path::Path;
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy::winit::WinitPlugin;
use bevy_egui::egui::accesskit::Node;
use bevy_egui::{EguiContexts, EguiOutput};
use fyrd::mass_combat::{Journal, Orders};
use fyrd::saves::Home;
use fyrd::stage::{Lens, Set};
use fyrd::table::Playback;
use fyrd_mass_combat::{Decision, Zone};
use fyrd_tabletop::Viewer;

/// What is on the screen in one frame.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sight {
    /// Every enabled widget and plate, by label.
    pub widgets: Vec<(String, Vec2)>,
    pub decision: Option<Decision>,
    pub decisions: u64,
    pub round: u32,
    pub cursor: usize,
    pub viewer: Option<Viewer>,
    /// The names of the enemies that the unit in hand can attack.
    pub targets: Vec<String>,
    /// A clear spot in each lit zone.
    pub zones: Vec<(Zone, Vec2)>,
}

impl Sight {
    pub fn find(&self, label: &str) -> Option<Vec2> {
        self.widgets.iter().find(|(each, _)| each == label).map(|&(_, at)| at)
    }
}

#[derive(Resource, Clone, Default)]
pub struct Hands {
    sight: Arc<Mutex<Sight>>,
    done: Arc<AtomicBool>,
}

/// Runs the game until `play` returns or panics. A process can do this only once.
pub fn with_game(home: &Path, play: impl FnOnce(&Hands) + Send) {
    let mut app = fyrd::app::build(None, WinitPlugin { run_on_any_thread: true }).unwrap();
    let hands = Hands::default();
    app.insert_resource(Home(Some(home.into())))
        .insert_resource(hands.clone())
        .add_systems(Last, look);
    std::thread::scope(|scope| {
        scope.spawn(|| {
            let _stop = Stop(&hands);
            let window = xdotool(&["search", "--sync", "--name", "^Fyrd$"]);
            xdotool(&["windowmove", window.trim(), "0", "0", "windowfocus", window.trim()]);
            play(&hands);
        });
        assert!(app.run().is_success());
    });
}

struct Stop<'a>(&'a Hands);

impl Drop for Stop<'_> {
    fn drop(&mut self) {
        self.0.done.store(true, Ordering::SeqCst);
        // The game may be asleep.
        xdotool(&["mousemove", "3", "300", "mousemove", "5", "305"]);
    }
}

fn xdotool(args: &[&str]) -> String {
    let output = Command::new("xdotool").args(args).output().expect("xdotool is installed");
    String::from_utf8_lossy(&output.stdout).into_owned()
}

impl Hands {
    /// Waits until `find` gives the same answer twice running, so that nothing is in mid-move.
    pub fn wait<T: PartialEq>(&self, what: &str, find: impl Fn(&Sight) -> Option<T>) -> T {
        let (start, mut last) = (Instant::now(), None);
        loop {
            let sight = self.sight.lock().unwrap().clone();
            match find(&sight) {
                Some(found) if last.as_ref() == Some(&found) => return found,
                found => last = found,
            }
            assert!(start.elapsed() < Duration::from_secs(120), "never saw {what}: {sight:#?}");
            std::thread::sleep(Duration::from_millis(150));
        }
    }

    pub fn see(&self, label: &str) -> Vec2 {
        self.wait(label, |sight| sight.find(label))
    }

    pub fn point(&self, at: Vec2) {
        xdotool(&["mousemove", &(at.x as i32).to_string(), &(at.y as i32).to_string()]);
    }

    pub fn click_at(&self, at: Vec2) {
        self.point(at);
        xdotool(&["click", "1"]);
    }

    pub fn click(&self, label: &str) {
        self.click_at(self.see(label));
    }

    /// Leaves long enough that the next press is not taken for half of a double click.
    pub fn pause(&self) -> &Hands {
        std::thread::sleep(Duration::from_millis(400));
        self
    }

    pub fn double_click(&self, label: &str) {
        self.point(self.see(label));
        xdotool(&["click", "--repeat", "2", "--delay", "250", "1"]);
    }

    pub fn hold(&self, down: bool, button_or_key: &str) {
        let device = if button_or_key == "1" { "mouse" } else { "key" };
        xdotool(&[&format!("{device}{}", if down { "down" } else { "up" }), button_or_key]);
    }

    pub fn key(&self, key: &str) {
        xdotool(&["key", key]);
    }
}

type Battlefield<'w> = (Res<'w, Journal>, Res<'w, Set>, Res<'w, Playback>);

fn look(
    (hands, orders, lens): (Res<Hands>, Res<Orders>, Res<Lens>),
    battlefield: Option<Battlefield>,
    mut egui: ParamSet<(EguiContexts, Query<&EguiOutput>)>,
    mut exit: MessageWriter<AppExit>,
) -> Result {
    exit.write_batch(hands.done.load(Ordering::SeqCst).then_some(AppExit::Success));
    egui.p0().ctx_mut()?.enable_accesskit();
    let Some((journal, set, playback)) = battlefield else { return Ok(()) };
    let tree = egui.p1().single()?.platform_output.accesskit_update.clone();
    let widget = |node: &Node| {
        let centre =
            node.bounds().map(|b| Vec2::new((b.x0 + b.x1) as f32, (b.y0 + b.y1) as f32) / 2.0)?;
        Some((
            node.label().or(node.value()).filter(|_| !node.is_disabled())?.to_owned(),
            centre.round(),
        ))
    };
    let mut sight = Sight {
        widgets: tree
            .iter()
            .flat_map(|tree| &tree.nodes)
            .filter_map(|(_, node)| widget(node))
            .collect(),
        decisions: journal.decisions(),
        round: journal.present().state.round,
        cursor: playback.cursor,
        viewer: Some(orders.viewer),
        ..default()
    };
    sight
        .widgets
        .sort_by(|a, b| a.0.cmp(&b.0).then(a.1.y.total_cmp(&b.1.y)).then(a.1.x.total_cmp(&b.1.x)));
    if let Some(prompt) = &orders.prompt {
        let spot = |(zone, _): (Zone, u8)| {
            (zone, lens.to_screen(set.field.label_spot(zone.index())).round())
        };
        sight.decision = Some(prompt.decision);
        sight.targets = prompt.targets(None).map(|id| prompt.view.setup.name(id).into()).collect();
        sight.zones = prompt.zones(&orders.means).into_iter().map(spot).collect();
    }
    *hands.sight.lock().unwrap() = sight;
    Ok(())
}
