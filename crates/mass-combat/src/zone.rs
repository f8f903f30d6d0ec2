//! The ten zones of each side, the layers above and below them, and the distances between.

use std::fmt;

use fyrd_tabletop::SideId;
use serde::{Deserialize, Serialize};

/// One of a side's ten zones. Left and right are that army's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Area {
    FrontLeft,
    FrontCenter,
    FrontRight,
    RearLeft,
    RearCenter,
    RearRight,
    CommandLeft,
    CommandCenter,
    CommandRight,
    Camp,
}

/// The concentric rings, from the middle of the field to the Camp.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Band {
    Front,
    Rear,
    Command,
    Camp,
}

impl Area {
    pub const ALL: [Area; 10] = {
        use Area::*;
        [
            FrontLeft,
            FrontCenter,
            FrontRight,
            RearLeft,
            RearCenter,
            RearRight,
            CommandLeft,
            CommandCenter,
            CommandRight,
            Camp,
        ]
    };

    pub fn band(self) -> Band {
        [Band::Front, Band::Rear, Band::Command, Band::Camp][self as usize / 3]
    }

    /// 0 for Left to 2 for Right. A Camp has none.
    pub fn column(self) -> Option<u8> {
        (self != Area::Camp).then_some(self as u8 % 3)
    }
}

impl fmt::Display for Area {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:?}", self.band())?;
        match self.column() {
            Some(column) => write!(f, " {}", ["Left", "Center", "Right"][usize::from(column)]),
            None => Ok(()),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Zone {
    pub side: SideId,
    pub area: Area,
}

impl Zone {
    pub const fn new(side: SideId, area: Area) -> Zone {
        Zone { side, area }
    }

    /// Every zone of a field with `sides` sides, in index order.
    pub fn all(sides: usize) -> impl Iterator<Item = Zone> + Clone {
        (0..sides * Area::ALL.len()).map(Zone::from_index)
    }

    #[inline]
    pub fn index(self) -> usize {
        self.side.index() * Area::ALL.len() + self.area as usize
    }

    #[inline]
    pub fn from_index(index: usize) -> Zone {
        let count = Area::ALL.len();
        Zone::new(SideId((index / count) as u8), Area::ALL[index % count])
    }

    /// Whether this is `side`'s own Command row or Camp.
    pub fn is_home_of(self, side: SideId) -> bool {
        self.side == side && self.area.band() >= Band::Command
    }

    /// The length of the shortest path, on a field with `sides` sides.
    pub fn distance(self, other: Zone, sides: usize) -> u8 {
        let (depth, other_depth) = (self.area.band() as u8, other.area.band() as u8);
        let columns = self.area.column().zip(other.area.column());
        if self.side == other.side {
            return depth.abs_diff(other_depth) + columns.map_or(0, |(a, b)| a.abs_diff(b));
        }
        let gap = columns.map_or(0, |(a, b)| a.abs_diff(2 - b));
        // A third side's Front is a short cut from one flank to the other.
        depth + other_depth + 1 + if sides > 2 { gap.min(1) } else { gap }
    }
}

/// Altitude or depth, from the top down.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub enum Layer {
    High,
    Medium,
    Low,
    #[default]
    Surface,
    Shallow,
    Deep,
    Abyssal,
    /// Just under the lowest water layer, where a scenario has one.
    Seafloor,
}

impl Layer {
    pub const ALL: [Layer; 8] = {
        use Layer::*;
        [High, Medium, Low, Surface, Shallow, Deep, Abyssal, Seafloor]
    };

    pub fn is_air(self) -> bool {
        self < Layer::Surface
    }

    pub fn is_underwater(self) -> bool {
        self > Layer::Surface
    }
}

impl fmt::Display for Layer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{self:?}{}", if self.is_air() { " altitude" } else { "" })
    }
}

/// Where a unit is. Melee needs the same place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Place {
    pub zone: Zone,
    pub layer: Layer,
}

impl From<Zone> for Place {
    fn from(zone: Zone) -> Place {
        Place { zone, layer: Layer::Surface }
    }
}
