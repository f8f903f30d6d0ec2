//! Measures the real window: the time from launch to a playable battle, and then frame times with
//! 3,000 more figures on the march. It also times a replay's longest seek. It needs a display.

use std::hint::black_box;
use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy::winit::WinitPlugin;
use bevy_egui::EguiPrimaryContextPass;
use fyrd::app::Frame;
use fyrd::catalog::{Catalog, FIRST_SCENARIO};
use fyrd::mass_combat::Orders;
use fyrd::mass_combat::shown::Shown;
use fyrd::screens::{Launch, Panels};
use fyrd::stage::{Post, Troop};
use fyrd::ui::log::Log;
use fyrd_tabletop::Seat;

const FIGURES: usize = 3_000;
const FRAMES: usize = 200;

#[derive(Resource)]
struct Stopwatch {
    launched: Instant,
    /// When the part of the frame that is being timed began.
    began: Instant,
    ours: Duration,
    /// Each frame's whole time, and the time in the game's own systems.
    frames: Vec<[Duration; 2]>,
}

#[derive(Component)]
struct Marching;

fn main() -> anyhow::Result<AppExit> {
    let launched = Instant::now();
    let scenario = Catalog::open()?.resolve(FIRST_SCENARIO, 0)?;
    let launch = Launch::new(scenario, [Seat::Human, Seat::Captain], 1);
    let mut app = fyrd::app::build(Some(launch), WinitPlugin::default())?;
    app.insert_resource(Stopwatch {
        launched,
        began: launched,
        ours: Duration::ZERO,
        frames: Vec::new(),
    });
    app.add_systems(Update, (start.before(Frame::Input), stop.after(Frame::Stage)));
    app.add_systems(
        EguiPrimaryContextPass,
        (start.before(Panels::Screen), stop.after(Panels::Overlay)),
    );
    app.add_systems(Last, (muster, march).chain());
    let exit = app.run();
    time_the_longest_seek()?;
    Ok(exit)
}

/// From the start of the largest scenario to its end, with every line of the log still to write.
fn time_the_longest_seek() -> anyhow::Result<()> {
    let mut record =
        Launch::new(Catalog::open()?.resolve("great-battle", 0)?, [Seat::Captain; 4], 1).record;
    record.play_out();
    let (events, began) = (record.events(), Instant::now());
    black_box(Shown::after(record.start(), events));
    black_box(Log::default()).follow(record.start(), events, events.len());
    println!("seek over {} events: {:.1?}", events.len(), began.elapsed());
    Ok(())
}

fn start(mut watch: ResMut<Stopwatch>) {
    watch.began = Instant::now();
}

fn stop(mut watch: ResMut<Stopwatch>) {
    watch.ours = watch.ours + watch.began.elapsed();
}

/// Waits for the first question to reach the screen, and then fills the field.
fn muster(
    (orders, watch): (Res<Orders>, Res<Stopwatch>),
    troops: Query<(&Troop, &Post)>,
    mut frames_asked: Local<u32>,
    mut commands: Commands,
) {
    *frames_asked += u32::from(orders.prompt.is_some());
    // The renderer runs a frame behind.
    if *frames_asked != 3 {
        return;
    }
    println!("launch to a playable battle: {:.2} s", watch.launched.elapsed().as_secs_f32());
    let on_foot: Vec<_> = troops.iter().filter(|(troop, _)| troop.look.mount.is_none()).collect();
    for (index, &(troop, post)) in (0..FIGURES / 15).zip(on_foot.iter().cycle()) {
        let mut post = post.clone();
        post.slot.centre =
            Vec2::new((index % 20) as f32 * 120.0 - 1170.0, (index / 20) as f32 * 108.0 - 520.0);
        post.slot.size = Vec2::new(118.0, 84.0);
        commands.spawn((Marching, Troop { figures: 15, ..troop.clone() }, post));
    }
}

fn march(
    mut troops: Query<&mut Post, With<Marching>>,
    (time, mut watch): (Res<Time<Real>>, ResMut<Stopwatch>),
    mut exit: MessageWriter<AppExit>,
    mut marched: Local<(f32, bool)>,
) {
    let ours = std::mem::take(&mut watch.ours);
    if troops.is_empty() {
        return;
    }
    watch.frames.push([time.delta(), ours]);
    marched.0 += time.delta_secs();
    if marched.0 > 0.4 {
        *marched = (0.0, !marched.1);
        troops
            .iter_mut()
            .for_each(|mut post| post.slot.centre.x += if marched.1 { 200.0 } else { -200.0 });
    }
    if watch.frames.len() == FRAMES {
        for (part, name) in ["frame", "our systems"].into_iter().enumerate() {
            let mut times: Vec<_> = watch.frames.iter().map(|frame| frame[part]).collect();
            times.sort();
            println!(
                "{name}: median {:.1?}, 95th percentile {:.1?}",
                times[FRAMES / 2],
                times[FRAMES * 95 / 100]
            );
        }
        exit.write(AppExit::Success);
    }
}
