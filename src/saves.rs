//! Autosave and saved copies, written on a thread of their own.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::SystemTime;

use bevy::prelude::*;
use bevy::winit::{EventLoopProxyWrapper, WinitUserEvent};
use fyrd_mass_combat::Battle;
use fyrd_tabletop::record::{EXTENSION, Record, Thumbnail, UndoStop};

use crate::app::Frame;
use crate::catalog;
use crate::mass_combat::Journal;
use crate::screens::Notice;
use crate::stage::{Miniature, Post, Troop};
use crate::table::Mode;

pub fn plugin(app: &mut App) {
    app.init_resource::<Scribe>().init_resource::<Autosave>();
    let systems = (autosave.run_if(resource_exists::<Miniature>), report);
    app.add_systems(Update, systems.after(Frame::Stage));
    app.add_systems(Last, finish_writing.run_if(on_message::<AppExit>));
}

const AUTOSAVE_PREFIX: &str = "auto-";

pub fn folder() -> Option<PathBuf> {
    catalog::home().map(|home| home.join("saves"))
}

pub fn is_autosave(path: &Path) -> bool {
    let named =
        path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(AUTOSAVE_PREFIX));
    named && path.parent() == folder().as_deref()
}

/// A path in `folder` that no other file has had.
pub fn fresh_path(folder: &Path, prefix: &str, extension: &str) -> PathBuf {
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    folder.join(format!("{prefix}{}-{}.{extension}", now.as_millis(), std::process::id()))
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
    /// For a battle that has just been opened, from `file` if it was loaded.
    pub fn of(file: Option<PathBuf>) -> Autosave {
        Autosave { path: file.filter(|file| is_autosave(file)), ..default() }
    }
}

struct Job {
    record: Record<Battle>,
    path: PathBuf,
    picture: Miniature,
    /// To tell the player once it is safe on disk.
    success: Option<String>,
}

#[derive(Resource)]
pub struct Scribe {
    desk: Option<(Sender<Job>, JoinHandle<()>)>,
    news: Arc<Mutex<Option<String>>>,
    wake: Arc<dyn Fn() + Send + Sync>,
}

impl FromWorld for Scribe {
    fn from_world(world: &mut World) -> Scribe {
        let proxy = world
            .get_resource::<EventLoopProxyWrapper>()
            .map(|proxy| Mutex::new((**proxy).clone()));
        let wake = move || {
            // It fails only once the window has closed.
            let _ = proxy
                .as_ref()
                .and_then(|proxy| proxy.lock().ok())
                .map(|p| p.send_event(WinitUserEvent::WakeUp));
        };
        Scribe { desk: None, news: default(), wake: Arc::new(wake) }
    }
}

impl Scribe {
    fn write(&mut self, job: Job) {
        let (jobs, _) = self.desk.get_or_insert_with(|| {
            let (sender, jobs) = mpsc::channel::<Job>();
            let (news, wake) = (self.news.clone(), self.wake.clone());
            let work = move || {
                while let Ok(first) = jobs.recv() {
                    let mut batch: Vec<_> = [first].into_iter().chain(jobs.try_iter()).collect();
                    batch.reverse();
                    // Of several writes to one file in a row, only the newest matters.
                    batch.dedup_by(|a, b| a.path == b.path);
                    for message in batch.into_iter().rev().filter_map(Job::run) {
                        news.lock().into_iter().for_each(|mut news| *news = Some(message.clone()));
                        wake();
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
    let Some(folder) = folder() else {
        return notice.post("Not saved: there is no home folder. Set FYRD_HOME to one.");
    };
    let mut write = |path, success| {
        scribe.write(Job {
            record: journal.0.clone(),
            path,
            picture: miniature.with(troops.iter()),
            success,
        });
    };
    if due {
        write(
            autosave
                .path
                .get_or_insert_with(|| fresh_path(&folder, AUTOSAVE_PREFIX, EXTENSION))
                .clone(),
            None,
        );
    }
    if copy {
        let path = fresh_path(&folder, "copy-", EXTENSION);
        write(path.clone(), Some(format!("Saved as {}", path.display())));
    }
}

fn report(scribe: Res<Scribe>, mut notice: ResMut<Notice>) {
    scribe
        .news
        .lock()
        .ok()
        .and_then(|mut news| news.take())
        .into_iter()
        .for_each(|news| notice.post(news));
}

fn finish_writing(mut scribe: ResMut<Scribe>) {
    scribe.finish();
}
