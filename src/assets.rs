//! Serves the embedded `assets/` folder to Bevy, and loads the drawings from it.

use std::sync::Arc;

use bevy::asset::io::memory::{Dir, MemoryAssetReader};
use bevy::asset::io::{AssetSourceBuilder, AssetSourceId, Reader};
use bevy::asset::{AssetLoader, LoadContext};
use bevy::prelude::*;
use bevy_asset_loader::prelude::*;
use fyrd_scenery::Art;

use crate::catalog::ASSETS;
use crate::screens::Screen;

/// Must be added before Bevy's own `AssetPlugin`.
pub fn source(app: &mut App) {
    let root = Dir::default();
    for file in ASSETS.dirs().flat_map(|folder| folder.files()) {
        root.insert_asset(file.path(), file.contents());
    }
    let reader = move || Box::new(MemoryAssetReader { root: root.clone() }) as _;
    app.register_asset_source(AssetSourceId::Default, AssetSourceBuilder::new(reader));
}

pub fn plugin(app: &mut App) {
    let loading = LoadingState::new(Screen::Loading)
        .continue_to_state(Screen::Title)
        .on_failure_continue_to_state(Screen::Broken)
        .load_collection::<Drawings>();
    app.init_asset::<Svg>().register_asset_loader(SvgLoader).add_loading_state(loading);
    app.add_systems(OnExit(Screen::Loading), assemble_art.run_if(resource_exists::<Drawings>));
    app.add_systems(OnEnter(Screen::Broken), give_up);
}

/// The parts that every figure and prop is drawn from.
#[derive(Resource, Clone, Deref)]
pub struct Studio(pub Arc<Art>);

#[derive(AssetCollection, Resource)]
struct Drawings {
    #[asset(path = "art", collection(typed))]
    sheets: Vec<Handle<Svg>>,
}

#[derive(Asset, TypePath)]
struct Svg {
    stem: String,
    text: String,
}

#[derive(TypePath)]
struct SvgLoader;

impl AssetLoader for SvgLoader {
    type Asset = Svg;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _: &(),
        context: &mut LoadContext<'_>,
    ) -> Result<Svg> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        let stem = context.path().path().file_stem().unwrap_or_default();
        Ok(Svg { stem: stem.to_string_lossy().into_owned(), text: String::from_utf8(bytes)? })
    }

    fn extensions(&self) -> &[&str] {
        &["svg"]
    }
}

fn assemble_art(
    drawings: Res<Drawings>,
    mut svgs: ResMut<Assets<Svg>>,
    mut commands: Commands,
) -> Result {
    let sheets = drawings.sheets.iter().filter_map(|handle| svgs.remove(handle));
    let art = Art::new(sheets.map(|svg| (svg.stem, svg.text)))?;
    commands.insert_resource(Studio(Arc::new(art)));
    Ok(())
}

fn give_up(mut exit: MessageWriter<AppExit>) {
    error!("Fyrd's built-in drawings did not load. Build or install it again.");
    exit.write(AppExit::error());
}
