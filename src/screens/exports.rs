//! Files that a player asks for: the debrief, the survivors, and pictures of the battle.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, ensure};
use bevy::prelude::*;
use fyrd_mass_combat::Battle;
use fyrd_tabletop::record::{EXTENSION, Record};

use super::Notice;
use super::result::Hindsight;
use crate::catalog::Catalog;
use crate::mass_combat::Journal;
use crate::mass_combat::shown::Shown;
use crate::saves::{Courier, Home, fresh_path};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Export {
    Debrief,
    Survivors,
    /// Of the round on show.
    Picture,
    Clip,
}

pub fn export(world: &mut World, what: Export) -> anyhow::Result<()> {
    let (folder, stem, extension) = match what {
        Export::Debrief => ("debriefs", "debrief-", "md"),
        Export::Survivors => ("scenarios", "survivors-", "ron"),
        Export::Picture => ("pictures", "picture-", "png"),
        Export::Clip => ("pictures", "clip-", "gif"),
    };
    let folder = world.resource::<Home>().folder(folder)?;
    std::fs::create_dir_all(&folder)
        .with_context(|| format!("Cannot make {}", folder.display()))?;
    let journal = world.resource::<Journal>();
    let path = fresh_path(&folder, stem, &journal.content().name, extension);
    let write = |text: String| {
        std::fs::write(&path, text).with_context(|| format!("Cannot write {}", path.display()))?;
        anyhow::Ok(format!("Saved as {}", path.display()))
    };
    let news = match what {
        Export::Debrief => {
            let debrief = world.resource::<Hindsight>().finished();
            write(
                debrief
                    .context("The chances are still filling in. Try again in a moment.")?
                    .markdown(),
            )?
        }
        Export::Survivors => {
            let text = world.resource::<Catalog>().library.write(&journal.present().sequel())?;
            write(text)? + "\nIt is now in the list under New battle."
        }
        Export::Picture | Export::Clip => {
            let round = (what == Export::Picture).then(|| world.resource::<Shown>().round);
            let (record, courier) = (journal.0.clone(), world.resource::<Courier>().clone());
            std::thread::spawn(move || match render(&record, round, &path) {
                Ok(()) => courier.tell(format!("Saved as {}", path.display())),
                Err(error) => courier.tell(format!("Not drawn: {error:#}")),
            });
            "Drawing it now, which can take a minute. You can play on meanwhile.".to_owned()
        }
    };
    world.resource_mut::<Notice>().post(news);
    Ok(())
}

/// A process has one renderer, so this runs `fyrd render` on a save made for the purpose.
fn render(record: &Record<Battle>, round: Option<u32>, out: &Path) -> anyhow::Result<()> {
    let save: PathBuf = out.with_extension(EXTENSION);
    record.save(&save)?;
    let mut command = Command::new(std::env::current_exe()?);
    command.arg("render").arg(&save).arg("--out").arg(out);
    let output =
        command.args(round.iter().flat_map(|round| ["--round".into(), round.to_string()])).output();
    std::fs::remove_file(&save)?;
    let output = output?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr).trim());
    Ok(())
}
