//! The game's art, and every choice that a look has.

use std::fs;

use fyrd_scenery::Art;
use fyrd_tabletop::look::{Armor, Body, Mount, Weapon};

pub const BODIES: [Body; 10] = {
    use Body::*;
    [Human, Elf, Dwarf, Orc, Goblin, Skeleton, Zombie, Wraith, Giant, Merfolk]
};
pub const ARMORS: [Armor; 4] = [Armor::Cloth, Armor::Mail, Armor::Plate, Armor::Robes];
pub const WEAPONS: [Weapon; 9] = {
    use Weapon::*;
    [Sword, Axe, Spear, Dagger, Bow, Firearm, Staff, Horn, Unarmed]
};
pub const MOUNTS: [Option<Mount>; 4] =
    [None, Some(Mount::Horse), Some(Mount::Wolf), Some(Mount::Griffon)];

pub fn sheets() -> Vec<(String, String)> {
    let folder = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets/art")).unwrap();
    let paths = folder.map(|entry| entry.unwrap().path());
    let sheets = paths.filter(|path| path.extension().is_some_and(|extension| extension == "svg"));
    sheets
        .map(|path| {
            (path.file_stem().unwrap().display().to_string(), fs::read_to_string(path).unwrap())
        })
        .collect()
}

pub fn art() -> Art {
    Art::new(sheets()).unwrap()
}
