//! The game in its window.

use std::panic::{self, AssertUnwindSafe};

use anyhow::{anyhow, ensure};
use bevy::app::PluginGroupBuilder;
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::settings::{MemoryHints, WgpuSettings};
use bevy::window::ExitCondition;
use bevy::winit::WinitPlugin;

use crate::catalog::Catalog;
use crate::screens::{Launch, Opening};
use crate::{assets, idle, input, mass_combat, saves, screens, stage, ui};

/// The parts of a frame, in order. Panels are drawn after all of them.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Frame {
    /// Clicks and keys become choices.
    Input,
    /// The rules run.
    Rules,
    /// Events become what is shown.
    Playback,
    /// Figures, effects and the camera move.
    Stage,
}

/// Opens the window, on the title screen or straight into a battle, and returns when it closes.
pub fn run(launch: Option<Launch>) -> anyhow::Result<()> {
    let exit = build(launch, WinitPlugin::default())?.run();
    ensure!(exit.is_success(), "the game stopped because of the error above");
    Ok(())
}

/// The whole game, ready to run.
pub fn build(launch: Option<Launch>, winit: WinitPlugin) -> anyhow::Result<App> {
    let mut window = Window {
        title: "Fyrd".into(),
        name: Some("fyrd".into()),
        resolution: (1280, 720).into(),
        resize_constraints: WindowResizeConstraints {
            min_width: 800.0,
            min_height: 450.0,
            ..default()
        },
        ..default()
    };
    window.set_maximized(true);
    assemble(
        launch,
        DefaultPlugins
            .set(WindowPlugin { primary_window: Some(window), ..default() })
            .set(renderer())
            .set(winit),
    )
}

/// The game with no window, to be given a picture to draw on and updated by hand.
pub(crate) fn build_offscreen(launch: Launch) -> anyhow::Result<App> {
    let engine = DefaultPlugins
        .set(WindowPlugin {
            primary_window: None,
            exit_condition: ExitCondition::DontExit,
            ..default()
        })
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..renderer() })
        .disable::<WinitPlugin>()
        .disable::<PipelinedRenderingPlugin>();
    assemble(Some(launch), engine)
}

/// With small blocks of graphics memory, each large texture has its own, which is given back when
/// its battle is over.
fn renderer() -> RenderPlugin {
    let blocks = MemoryHints::Manual { suballocated_device_memory_block_size: 4 << 20..4 << 20 };
    let settings = WgpuSettings { memory_hints: blocks, ..default() };
    RenderPlugin { render_creation: settings.into(), ..default() }
}

fn assemble(launch: Option<Launch>, engine: PluginGroupBuilder) -> anyhow::Result<App> {
    let engine = engine.set(LogPlugin { level: Level::ERROR, ..default() });
    let mut app = App::new();
    app.insert_resource(Catalog::open()?).insert_resource(Opening(launch));
    start_engine(|| _ = app.add_plugins((assets::source, engine)))?;
    let frame = (Frame::Input, Frame::Rules, Frame::Playback, Frame::Stage);
    app.configure_sets(Update, frame.chain());
    app.add_plugins((screens::plugin, assets::plugin, ui::plugin, input::plugin, idle::plugin));
    app.add_plugins((stage::plugin, mass_combat::plugin, saves::plugin));
    Ok(app)
}

/// Bevy panics where there is no display or graphics driver. This turns that into advice.
fn start_engine(start: impl FnOnce()) -> anyhow::Result<()> {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let started = panic::catch_unwind(AssertUnwindSafe(start));
    panic::set_hook(usual);
    started.map_err(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let cause = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or_default();
        let advice = if cause.contains("GPU") {
            "no graphics driver was found.\nInstall your card's driver (on Debian or Ubuntu: \
             mesa-vulkan-drivers and libvulkan1)."
        } else if cause.contains("xkbcommon") {
            "a keyboard library is missing.\nOn Debian or Ubuntu, install libxkbcommon-x11-0."
        } else if cause.contains("event loop") {
            "there is no display to open a window on.\nRun Fyrd in a desktop session (on Linux it \
             also needs libxcursor1, libxi6 and libxrandr2)."
        } else {
            cause
        };
        anyhow!("{advice}\nWithout a window you can still try `fyrd simulate first-clash`.")
    })
}
