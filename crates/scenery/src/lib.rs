//! Everything Fyrd draws on the CPU: the hex field's layout, the baked ground, and figures and
//! props assembled from SVG parts.
//!
//! World units are about pixels at zoom 1. The origin is the field's centre and y points up.

mod art;
mod color;
mod field;
mod ground;
mod picture;
mod sky;

pub use art::{Art, ArtError, Pose, Prop, Tree};
pub use color::{BACKDROP, SIDE_COLORS};
pub use field::{Field, Formation, Occupant, Slot, Spot, formation};
pub use ground::{Ground, Landscape, Placed, bake, wall, wall_spots};
pub use picture::Picture;
pub use sky::{Daylight, daylight};
