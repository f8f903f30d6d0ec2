//! The scenarios there are to play: bundled, the user's own, and generated.

use std::path::{Path, PathBuf};

use fyrd_mass_combat::{HouseRule, Library, Scenario, random_battle};
use fyrd_tabletop::content::{self, ContentError, same_name};
use include_dir::{Dir, include_dir};

pub static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");

/// The id of the Quick Battle.
pub const FIRST_SCENARIO: &str = "first-clash";
/// Each army's muster points in a `random` battle that names no budget.
pub const RANDOM_POINTS: u32 = 500;

/// The folder of the user's own files: `FYRD_HOME`, or else the platform's data folder.
pub fn home() -> Option<PathBuf> {
    let usual = || Some(directories::ProjectDirs::from("", "", "fyrd")?.data_dir().to_owned());
    std::env::var_os("FYRD_HOME").filter(|home| !home.is_empty()).map(PathBuf::from).or_else(usual)
}

#[derive(bevy::prelude::Resource, Clone, Debug)]
pub struct Catalog {
    pub library: Library,
    /// Where the user's scenarios are. It need not exist.
    pub folder: Option<PathBuf>,
}

/// A scenario in the list.
#[derive(Clone, Debug)]
pub struct Entry {
    /// The name of its file without `.ron`, or its whole path where that name is taken.
    pub id: String,
    pub source: Source,
    /// One of the user's files may be broken.
    pub scenario: Result<Scenario, ContentError>,
}

#[derive(Clone, Debug)]
pub enum Source {
    Bundled(&'static include_dir::File<'static>),
    File(PathBuf),
    /// Generated from a seed.
    Random {
        points: u32,
    },
}

impl Catalog {
    pub fn open() -> Result<Catalog, ContentError> {
        let text =
            |path| ASSETS.get_file(path).and_then(|file| file.contents_utf8()).unwrap_or_default();
        let library = Library::new(text("mass-combat/units.ron"), text("mass-combat/terrain.ron"))?;
        Ok(Catalog { library, folder: home().map(|home| home.join("scenarios")) })
    }

    /// The Quick Battle, the other bundled scenarios, then the user's, each group in order of id.
    pub fn entries(&self) -> Vec<Entry> {
        let entry = |(id, source)| Entry { scenario: self.load(&source, 0, &[]), id, source };
        self.sources().into_iter().map(entry).collect()
    }

    /// The scenario that `name` stands for. Only a random battle depends on `seed`.
    pub fn resolve(&self, name: impl AsRef<Path>, seed: u64) -> Result<Scenario, ContentError> {
        self.load(&self.find(name.as_ref())?, seed, &[])
    }

    /// Takes `name` as an id, as `random` or `random:POINTS`, or else as a path.
    pub fn find(&self, name: &Path) -> Result<Source, ContentError> {
        let typed = name.to_string_lossy();
        if let Some(random) = random(&typed) {
            return random;
        }
        if name.components().count() > 1 {
            return Ok(Source::File(name.to_owned()));
        }
        let (ids, mut sources): (Vec<_>, Vec<_>) = self.sources().into_iter().unzip();
        let is_bare = name.extension().is_none();
        match content::choose("scenario or file", &typed, &ids) {
            Ok(index) => Ok(sources.swap_remove(index)),
            Err(unknown) if is_bare && !name.exists() => Err(ContentError::new(unknown)),
            Err(_) => Ok(Source::File(name.to_owned())),
        }
    }

    /// The scenario, as if its file also listed `house_rules`.
    pub fn load(
        &self,
        source: &Source,
        seed: u64,
        house_rules: &[HouseRule],
    ) -> Result<Scenario, ContentError> {
        self.check(source, &self.text(source, seed)?, house_rules)
    }

    /// The text of the scenario's file, comments and all, once it is known to be sound.
    pub fn copy(&self, source: &Source, seed: u64) -> Result<String, ContentError> {
        let text = self.text(source, seed)?;
        self.check(source, &text, &[]).map(|_| text)
    }

    fn check(
        &self,
        source: &Source,
        text: &str,
        house_rules: &[HouseRule],
    ) -> Result<Scenario, ContentError> {
        self.library.scenario_under(text, house_rules).map_err(|error| match source {
            Source::Bundled(file) => error.in_file(file.path().display()),
            Source::File(path) => error.in_file(path.display()),
            Source::Random { .. } => error,
        })
    }

    fn text(&self, source: &Source, seed: u64) -> Result<String, ContentError> {
        match source {
            Source::Bundled(file) => Ok(String::from_utf8_lossy(file.contents()).into_owned()),
            Source::File(path) => content::read(path),
            &Source::Random { points } => {
                self.library.write(&random_battle(&self.library, seed, points)?)
            }
        }
    }

    fn sources(&self) -> Vec<(String, Source)> {
        let stem =
            |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let bundled = ASSETS.get_dir("scenarios").into_iter().flat_map(Dir::files);
        let mut sources: Vec<_> =
            bundled.map(|file| (stem(file.path()), Source::Bundled(file))).collect();
        sources.sort_by_key(|(id, _)| (id != FIRST_SCENARIO, id.clone()));

        let listing = self.folder.iter().flat_map(std::fs::read_dir).flatten().flatten();
        let is_ron =
            |path: &PathBuf| path.extension().is_some_and(|end| end.eq_ignore_ascii_case("ron"));
        let mut files: Vec<_> = listing.map(|entry| entry.path()).filter(is_ron).collect();
        files.sort_by_key(|path| (stem(path), path.clone()));
        for path in files {
            let id = stem(&path);
            let taken =
                random(&id).is_some() || sources.iter().any(|(other, _)| same_name(other, &id));
            sources.push((if taken { path.display().to_string() } else { id }, Source::File(path)));
        }
        sources
    }
}

/// None unless `name` asks for a random battle.
fn random(name: &str) -> Option<Result<Source, ContentError>> {
    let (word, budget) =
        name.split_once(':').map_or((name, None), |(word, rest)| (word, Some(rest)));
    let points = budget.map_or(Ok(RANDOM_POINTS), |budget| budget.trim().parse());
    let refusal = |_| {
        ContentError::new(format!("`{name}` needs a whole number of points, as in `random:800`"))
    };
    same_name(word, "random")
        .then(|| points.map(|points| Source::Random { points }).map_err(refusal))
}
