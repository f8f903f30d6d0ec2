//! Autosave and saved copies, written on a thread of their own.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::SystemTime;

use anyhow::Context;
use bevy::prelude::*;
use bevy::winit::{EventLoopProxy, EventLoopProxyWrapper, WinitUserEvent};
use fyrd_mass_combat::Battle;
use fyrd_tabletop::record::{EXTENSION, Record, Thumbnail, UndoStop};

use crate::app::Frame;
use crate::catalog;
use crate::mass_combat::Journal;
use crate::screens::Notice;
use crate::stage::{Miniature, Post, Troop};
use crate::table::Mode;

pub fn plugin(app: &mut App) {
    app.insert_resource(Home(catalog::home())).init_resource::<Courier>();
    app.init_resource::<Scribe>().init_resource::<Autosave>();
    let systems = (autosave.run_if(resource_exists::<Miniature>), report);
    app.add_systems(Update, systems.after(Frame::Stage));
}

const AUTOSAVE_PREFIX: &str = "auto-";

/// The folder of the user's own files.
#[derive(Resource)]
pub struct Home(pub Option<PathBuf>);

impl Home {
    pub fn folder(&self, name: &str) -> anyhow::Result<PathBuf> {
        let home = self
            .0
            .as_ref()
            .context("There is no home folder to keep files in. Set FYRD_HOME to one.")?;
        Ok(home.join(name))
    }

    pub fn saves(&self) -> anyhow::Result<PathBuf> {
        self.folder("saves")
    }

    pub fn is_autosave(&self, path: &Path) -> bool {
        let named = path
            .file_name()
            .is_some_and(|name| name.to_string_lossy().starts_with(AUTOSAVE_PREFIX));
        named && path.parent() == self.saves().ok().as_deref()
    }
}

/// A path in `folder` that no other file has had, named for its `kind` and its battle.
pub fn fresh_path(folder: &Path, kind: &str, battle: &str, extension: &str) -> PathBuf {
    let words = battle.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let name: String =
        words.collect::<Vec<_>>().join("-").to_lowercase().chars().take(30).collect();
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    folder.join(format!("{kind}{name}-{}.{extension}", now.as_millis()))
}

/// Each battle has one autosave. A copy that the player saved is never written over.
#[derive(Resource, Default)]
pub struct Autosave {
    path: Option<PathBuf>,
    /// The battle has changed since it was put on the table.
    live: bool,
    pub copy_wanted: bool,
}

impl Autosave {
    /// From now on, saves go to a new file.
    pub fn fork(&mut self) {
        self.path = None;
    }

    /// For a battle that has just been opened, from `file` if it was loaded.
    pub fn of(file: Option<PathBuf>, home: &Home) -> Autosave {
        Autosave { path: file.filter(|file| home.is_autosave(file)), ..default() }
    }
}

struct Job {
    record: Record<Battle>,
    path: PathBuf,
    picture: Miniature,
    /// To tell the player once it is safe on disk.
    success: Option<String>,
}

/// Brings the player news from other threads, waking the game if it sleeps.
#[derive(Resource, Clone)]
pub struct Courier(Arc<Mutex<Pouch>>);

struct Pouch {
    news: Vec<String>,
    bell: Option<EventLoopProxy<WinitUserEvent>>,
}

impl FromWorld for Courier {
    fn from_world(world: &mut World) -> Courier {
        let bell = world.get_resource::<EventLoopProxyWrapper>().map(|proxy| (**proxy).clone());
        Courier(Arc::new(Mutex::new(Pouch { news: Vec::new(), bell })))
    }
}

impl Courier {
    pub fn tell(&self, news: String) {
        let Ok(mut pouch) = self.0.lock() else { return };
        pouch.news.push(news);
        // It fails only once the window has closed.
        _ = pouch.bell.as_ref().map(|bell| bell.send_event(WinitUserEvent::WakeUp));
    }
}

#[derive(Resource, Default)]
pub struct Scribe {
    desk: Option<(Sender<Job>, JoinHandle<()>)>,
}

impl Scribe {
    fn write(&mut self, job: Job, courier: &Courier) {
        let (jobs, _) = self.desk.get_or_insert_with(|| {
            let ((sender, jobs), courier) = (mpsc::channel::<Job>(), courier.clone());
            let work = move || {
                while let Ok(first) = jobs.recv() {
                    let mut batch = [first].into_iter().chain(jobs.try_iter()).peekable();
                    while let Some(job) = batch.next() {
                        // Of several writes to one file in a row, only the newest matters.
                        if batch.peek().is_none_or(|next| next.path != job.path) {
                            job.run().into_iter().for_each(|news| courier.tell(news));
                        }
                    }
                }
            };
            (sender, std::thread::spawn(work))
        });
        jobs.send(job).expect("the scribe's thread lives until it is joined");
    }

    /// Waits until everything is on disk.
    pub fn finish(&mut self) {
        if let Some((jobs, thread)) = self.desk.take() {
            drop(jobs);
            thread.join().expect("writing a save does not panic");
        }
    }
}

impl Drop for Scribe {
    fn drop(&mut self) {
        self.finish();
    }
}

impl Job {
    fn run(mut self) -> Option<String> {
        self.record.thumbnail = self.picture.png().ok().and_then(|png| Thumbnail::new(&png));
        self.record
            .save(&self.path)
            .map_or_else(|error| Some(format!("Not saved: {error}")), |()| self.success)
    }
}

fn autosave(
    (journal, mode, miniature): (Res<Journal>, Res<Mode>, Res<Miniature>),
    (mut autosave, mut scribe, mut notice): (ResMut<Autosave>, ResMut<Scribe>, ResMut<Notice>),
    (home, courier): (Res<Home>, Res<Courier>),
    troops: Query<(&Troop, &Post)>,
) {
    let changed = journal.is_changed() && std::mem::replace(&mut autosave.live, true);
    // A battle in which nobody has given an order is not worth a file.
    let played = || autosave.path.is_some() || journal.can_undo() != Err(UndoStop::NoOrder);
    let (due, copy) =
        (changed && *mode == Mode::Play && played(), std::mem::take(&mut autosave.copy_wanted));
    if !due && !copy {
        return;
    }
    let folder = match home.saves() {
        Ok(folder) => folder,
        Err(error) => return notice.post(format!("Not saved. {error}")),
    };
    let mut write = |path, success| {
        let picture = miniature.with(troops.iter());
        scribe.write(Job { record: journal.0.clone(), path, picture, success }, &courier);
    };
    if due {
        write(
            autosave
                .path
                .get_or_insert_with(|| {
                    fresh_path(&folder, AUTOSAVE_PREFIX, &journal.content().name, EXTENSION)
                })
                .clone(),
            None,
        );
    }
    if copy {
        let path = fresh_path(&folder, "copy-", &journal.content().name, EXTENSION);
        write(path.clone(), Some(format!("Saved as {}", path.display())));
    }
}

fn report(courier: Res<Courier>, mut notice: ResMut<Notice>) {
    let mut news =
        courier.0.lock().map(|mut pouch| std::mem::take(&mut pouch.news)).unwrap_or_default();
    news.dedup();
    if !news.is_empty() {
        notice.post(news.join("\n"));
    }
}
