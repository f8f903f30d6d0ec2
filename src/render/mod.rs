//! Pictures and clips of a recorded battle, drawn by the game itself with no window.

mod clip;

use std::ops::Range;
use std::sync::mpsc::channel;
use std::time::{Duration, Instant};

use anyhow::{bail, ensure};
use bevy::app::PluginsState;
use bevy::camera::RenderTarget;
use bevy::prelude::*;
use bevy::render::render_resource::{PollType, TextureFormat};
use bevy::render::renderer::RenderDevice;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured, trigger_screenshots};
use bevy::time::TimeUpdateStrategy;
use fyrd_mass_combat::{Battle, Event};
use fyrd_tabletop::record::Record;

use crate::app;
use crate::screens::{Launch, Screen};
use crate::stage::{Framing, Loudspeaker, Ranks, Tempo};
use crate::table::Playback;
use clip::Clip;

/// Present while the game draws for a file. Nothing that can be pressed is shown.
#[derive(Resource)]
pub struct Filming;

const FRAME: Duration = Duration::from_millis(100);
/// The renderer has its pipelines, and the panels their layout, within this many frames.
const WARM_UP: usize = 4;
const PATIENCE: Duration = Duration::from_secs(60);

/// A PNG of `round` at its last attack: by default the middle round, and for 0 the deployment.
pub fn picture(record: Record<Battle>, round: Option<u32>, size: UVec2) -> anyhow::Result<Vec<u8>> {
    let last = record.present().state.round;
    let events = events_of(&record, round.unwrap_or(last.div_ceil(2)))?;
    let attack = events.clone().rfind(|&at| matches!(record.events()[at], Event::Attacked(_)));
    let mut shoot = Shoot::set_up(record, size, attack.unwrap_or(events.end))?;
    shoot.tempo().paused = false;
    if let Some(attack) = attack {
        while shoot.cursor() <= attack {
            shoot.app.update();
        }
        // Long enough for a blow to land, or arrows to be in the air.
        shoot.tempo().speed = 3.5;
        shoot.app.update();
    }
    shoot.tempo().paused = true;
    let world = shoot.app.world_mut();
    world.query::<&mut Ranks>().iter_mut(world).for_each(|mut ranks| ranks.arrive());
    let rgba = shoot.frame()?;
    let rgb: Vec<u8> =
        rgba.as_chunks::<4>().0.iter().flat_map(|pixel| &pixel[..3]).copied().collect();
    Ok(encode_png(size, &rgb)?)
}

pub fn encode_png(size: UVec2, rgb: &[u8]) -> Result<Vec<u8>, png::EncodingError> {
    let mut png = Vec::new();
    let mut encoder = png::Encoder::new(&mut png, size.x, size.y);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header()?.write_image_data(rgb)?;
    Ok(png)
}

/// A GIF of the whole battle, or of one round. `progress` hears the share that is done.
pub fn clip(
    record: Record<Battle>,
    round: Option<u32>,
    size: UVec2,
    progress: impl Fn(f32),
) -> anyhow::Result<Vec<u8>> {
    let whole = 0..record.events().len();
    let events = round.map_or(Ok(whole), |round| events_of(&record, round))?;
    // The more turns there are, the faster they go, so that most clips last about half a minute.
    let turns = record.events()[events.clone()]
        .iter()
        .filter(|event| matches!(event, Event::TurnBegan { .. }));
    let speed = (turns.count() as f32 / 16.0).clamp(1.25, 12.0);
    let mut shoot = Shoot::set_up(record, size, events.start)?;
    let mut clip = Clip::new(size)?;
    clip.add(&shoot.frame()?, FRAME * 8)?;
    (shoot.tempo().speed, shoot.tempo().paused) = (speed, false);
    let mut tail = 12;
    while tail > 0 {
        let cursor = shoot.cursor();
        tail -= usize::from(cursor >= events.end);
        progress((cursor - events.start) as f32 / events.len().max(1) as f32);
        clip.add(&shoot.frame()?, if tail == 0 { FRAME * 20 } else { FRAME })?;
    }
    clip.finish()
}

/// The indexes of a round's events.
fn events_of(record: &Record<Battle>, round: u32) -> anyhow::Result<Range<usize>> {
    let last = record.present().state.round;
    ensure!(round <= last, "there is no round {round}: this battle's last is {last}");
    let start =
        |wanted| record.rounds().find(|&(round, _)| round == wanted).map(|(_, event)| event);
    Ok(start(round).unwrap_or(0)..start(round + 1).unwrap_or(record.events().len()))
}

struct Shoot {
    app: App,
    film: Handle<Image>,
}

impl Shoot {
    /// The game, paused just before the event of index `start`.
    fn set_up(record: Record<Battle>, size: UVec2, start: usize) -> anyhow::Result<Shoot> {
        let mut app = app::build_offscreen(Launch::replay(record))?;
        let image = Image::new_target_texture(size.x, size.y, TextureFormat::Rgba8UnormSrgb, None);
        let world = app.world_mut();
        let film = world.resource_mut::<Assets<Image>>().add(image);
        let camera = world.query_filtered::<Entity, With<Camera2d>>().single(world)?;
        world.entity_mut(camera).insert(RenderTarget::Image(film.clone().into()));
        world.resource_mut::<Loudspeaker>().muted = true;
        app.insert_resource(Filming).insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));
        while app.plugins_state() == PluginsState::Adding {
            bevy::tasks::tick_global_task_pools_on_main_thread();
        }
        app.finish();
        app.cleanup();
        while *app.world().resource::<State<Screen>>() != Screen::Battle {
            app.update();
            ensure!(app.should_exit().is_none(), "the game stopped because of the error above");
        }
        let mut shoot = Shoot { app, film };
        shoot.tempo().paused = true;
        shoot.app.insert_resource(Playback::from(start));
        for _ in 0..WARM_UP {
            shoot.app.world_mut().resource_mut::<Framing>().film();
            shoot.app.update();
        }
        Ok(shoot)
    }

    fn cursor(&self) -> usize {
        self.app.world().resource::<Playback>().cursor
    }

    fn tempo(&mut self) -> Mut<'_, Tempo> {
        self.app.world_mut().resource_mut()
    }

    /// Draws the next frame, and returns its pixels.
    fn frame(&mut self) -> anyhow::Result<Vec<u8>> {
        self.app.update();
        // Letters that are new in a frame reach the renderer in the next, so that one is taken.
        let paused = std::mem::replace(&mut self.tempo().paused, true);
        let (sender, pixels) = channel();
        let keep = move |shot: On<ScreenshotCaptured>| _ = sender.send(shot.image.data.clone());
        self.app.world_mut().spawn(Screenshot::image(self.film.clone())).observe(keep);
        self.app.update();
        self.tempo().paused = paused;
        let (world, asked) = (self.app.world_mut(), Instant::now());
        while asked.elapsed() < PATIENCE {
            world.resource::<RenderDevice>().poll(PollType::wait_indefinitely())?;
            world.run_system_cached(trigger_screenshots)?;
            if let Ok(Some(pixels)) = pixels.recv_timeout(Duration::from_millis(1)) {
                return Ok(pixels);
            }
        }
        bail!("the renderer gave no picture")
    }
}
