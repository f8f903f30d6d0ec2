//! `fyrd render`

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::{Context, bail, ensure};
use bevy::math::UVec2;

use super::args::{Fight, Players};
use super::output::Output;
use crate::catalog::Catalog;
use crate::render;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    fight: Fight,
    /// The picture (.png) or clip (.gif) to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The round to draw; 0 is the deployment [default: the middle one, or all for a clip]
    #[arg(long, value_name = "N")]
    round: Option<u32>,
    /// In pixels [default: 1600x900 for a picture, 960x540 for a clip]
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<UVec2>,
}

fn size(typed: &str) -> Result<UVec2, String> {
    let parts = typed.split_once(['x', 'X', '\u{d7}']);
    let size =
        parts.and_then(|(w, h)| Some(UVec2::new(w.trim().parse().ok()?, h.trim().parse().ok()?)));
    let fits = |size: &UVec2| size.clamp(UVec2::new(320, 180), UVec2::splat(4096)) == *size;
    size.filter(fits).ok_or_else(|| "give a size from 320x180 to 4096x4096".into())
}

pub fn run(args: Args, catalog: &Catalog, out: &mut Output) -> anyhow::Result<()> {
    ensure!(!out.wants_json, "a picture has no JSON to print");
    let kind = args.out.extension().unwrap_or_default().to_ascii_lowercase();
    let folder = args.out.parent().filter(|folder| !folder.as_os_str().is_empty());
    ensure!(
        folder.is_none_or(|folder| folder.is_dir()),
        "the folder of {} does not exist",
        args.out.display()
    );
    let mut launch = args.fight.launch(catalog, Players::Computers)?;
    if launch.file.is_none() {
        launch.record.play_out();
    }
    let (record, round) = (launch.record, args.round);
    let bytes = match kind.to_str() {
        Some("png") => render::picture(record, round, args.size.unwrap_or(UVec2::new(1600, 900)))?,
        Some("gif") => {
            render::clip(record, round, args.size.unwrap_or(UVec2::new(960, 540)), show_progress)?
        }
        _ => bail!("{} must end in .png or .gif", args.out.display()),
    };
    std::fs::write(&args.out, bytes)
        .with_context(|| format!("cannot write {}", args.out.display()))?;
    if io::stderr().is_terminal() {
        eprint!("\r{:40}\r", "");
    }
    Ok(writeln!(io::stdout(), "Wrote {}", args.out.display())?)
}

fn show_progress(share: f32) {
    if io::stderr().is_terminal() {
        let share = share.min(1.0);
        eprint!("\r[{:30}] {:3.0}%", "#".repeat((share * 30.0) as usize), share * 100.0);
    }
}
