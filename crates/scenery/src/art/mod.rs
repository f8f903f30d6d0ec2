//! Figures and props, assembled from the SVG sheets in `assets/art`.
//!
//! Each top-level `<g id="...">` of a sheet is a part; its own transform only lays the sheet out.
//! `fill="url(#lit) #rrggbb"` asks for that colour's sunlit gradient, and the key colours in
//! [`dye`] are replaced by those of the side, the body or the mount.

mod drawing;
mod dye;
mod figure;
mod finish;
mod heraldry;
mod masonry;
mod mount;
mod outfit;
mod part;
mod pose;
mod prop;

use std::collections::HashMap;

use resvg::usvg::roxmltree;

use part::Part;
pub use pose::Pose;
pub use prop::{Prop, Tree};

/// Pixels per world unit of figures and props.
const DENSITY: f32 = 2.0;

/// The library of parts.
pub struct Art {
    /// The SVG elements of each part, in the order of [`Part::ALL`].
    parts: Vec<String>,
}

#[derive(Debug, thiserror::Error)]
pub enum ArtError {
    #[error("{file}.svg is not valid SVG: {cause}")]
    Malformed { file: String, cause: String },
    #[error("{file}.svg draws the part {part}, which is already drawn")]
    Duplicate { file: String, part: String },
    #[error("no art file draws the part {part}")]
    Missing { part: String },
}

impl Art {
    /// Takes the stem and text of every SVG file under `assets/art`.
    pub fn new(files: impl IntoIterator<Item = (String, String)>) -> Result<Art, ArtError> {
        let mut drawn = HashMap::new();
        for (file, text) in files {
            let sheet = roxmltree::Document::parse(&text).map_err(|cause| ArtError::Malformed {
                file: file.clone(),
                cause: cause.to_string(),
            })?;
            for group in sheet.root_element().children() {
                let Some(id) = group.attribute("id") else {
                    continue;
                };
                let elements: String = group.children().map(|node| &text[node.range()]).collect();
                // A part must parse away from its sheet's namespaces and entities.
                if let Err(cause) = roxmltree::Document::parse(&format!("<g>{elements}</g>")) {
                    let cause = format!("in the part {id}, {cause}");
                    return Err(ArtError::Malformed { file, cause });
                }
                if drawn.insert(id.to_owned(), elements).is_some() {
                    let part = id.to_owned();
                    return Err(ArtError::Duplicate { file, part });
                }
            }
        }
        let parts = Part::ALL.iter().map(|part| {
            let part = format!("{part:?}");
            drawn.remove(&part).ok_or(ArtError::Missing { part })
        });
        Ok(Art { parts: parts.collect::<Result<_, _>>()? })
    }
}
