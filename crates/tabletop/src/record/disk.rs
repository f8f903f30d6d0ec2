//! Saves as files: written so that the old one or the new one is always whole, and listed.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::io::{self, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use super::format::MAGIC;
use super::{Header, MAX_SAVE_BYTES, Record, Recorded, SaveError};

pub const EXTENSION: &str = "fyrd";

#[derive(Debug, thiserror::Error)]
#[error("cannot {verb} {}: {cause}", path.display())]
pub struct FileError {
    verb: &'static str,
    pub path: PathBuf,
    pub cause: SaveError,
}

fn failure(verb: &'static str, path: &Path) -> impl FnOnce(SaveError) -> FileError {
    move |cause| FileError { verb, path: path.to_owned(), cause }
}

fn open(path: &Path) -> Result<BufReader<File>, SaveError> {
    // Before opening it, which for a pipe would wait.
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(SaveError::NotASave);
    } else if metadata.len() > MAX_SAVE_BYTES {
        return Err(SaveError::TooLarge);
    }
    Ok(BufReader::new(File::open(path)?))
}

impl Header {
    pub fn load(path: &Path) -> Result<Header, FileError> {
        open(path).and_then(|mut file| Header::read_from(&mut file)).map_err(failure("load", path))
    }
}

impl<R: Recorded> Record<R> {
    /// Reads and checks a save. The file is never changed.
    pub fn load(path: &Path) -> Result<Self, FileError> {
        open(path).and_then(|mut file| Record::read_from(&mut file)).map_err(failure("load", path))
    }

    /// Writes the save, and its folder if need be. Whenever the process or the power stops,
    /// `path` holds the old save or the new one. It replaces nothing but an empty file or a save
    /// with a sound header.
    pub fn save(&self, path: &Path) -> Result<(), FileError> {
        let write = || {
            if fs::metadata(path).is_ok_and(|old| !old.is_file() || old.len() > 0) {
                let old = open(path).and_then(|mut file| Header::read_from(&mut file));
                old.map_err(|cause| SaveError::Occupied(Box::new(cause)))?;
            }
            let mut bytes = Vec::new();
            self.write_to(&mut bytes)?;
            Ok(replace(path, &bytes)?)
        };
        write().map_err(failure("save", path))
    }
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A link keeps pointing to the save.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    fs::create_dir_all(folder)?;
    // Made as any file is, since a temporary file's own permissions would keep others out.
    let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(&path)?;
    if cfg!(unix) { File::open(folder)?.sync_all() } else { Ok(()) }
}

/// Whether a file is meant as a save, sound or not: by its extension or its first bytes.
pub fn is_save(path: &Path) -> bool {
    let mut start = [0; MAGIC.len()];
    let read = open(path).is_ok_and(|mut file| file.read_exact(&mut start).is_ok());
    has_extension(path) || (read && start == MAGIC.as_bytes())
}

fn has_extension(path: &Path) -> bool {
    path.extension().is_some_and(|end| end.eq_ignore_ascii_case(EXTENSION))
}

/// A file in a folder of saves.
#[derive(Debug)]
pub struct Listing {
    pub path: PathBuf,
    pub header: Result<Header, FileError>,
}

/// The saves in `folder`, which need not exist: the newest first, and unreadable ones last.
pub fn list(folder: &Path) -> Vec<Listing> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let listing = |path: PathBuf| Listing { header: Header::load(&path), path };
    let mut saves: Vec<_> = paths.filter(|path| has_extension(path)).map(listing).collect();
    saves.sort_by_key(|save| {
        (Reverse(save.header.as_ref().ok().map(Header::saved)), save.path.clone())
    });
    saves
}
