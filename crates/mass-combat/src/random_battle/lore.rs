//! The peoples, lands and names that a random battle is drawn from.

use fyrd_tabletop::look::{Biome, Body, Terrain};

/// A template, and the plural noun that ends the name of a unit made from it.
pub type Kind = (&'static str, &'static str);

pub struct People {
    /// Stands before "of" and a place in an army's name.
    pub titles: &'static [&'static str],
    /// None to keep each template's own.
    pub body: Option<Body>,
    /// At least one for each unit of the largest army.
    pub epithets: [&'static str; 12],
    pub foot: &'static [Kind],
    pub shooters: &'static [Kind],
    pub riders: &'static [Kind],
    pub rarities: &'static [Kind],
}

pub const PEOPLES: [People; 5] = [
    People {
        titles: &["Crown", "League", "Duchy"],
        body: Some(Body::Human),
        epithets: [
            "Royal", "Guild", "Border", "Harbor", "Abbey", "River", "Market", "Tower", "Lion",
            "Falcon", "Oath", "Free",
        ],
        foot: &[
            ("Men-at-Arms", "Guards"),
            ("Pikes", "Pikes"),
            ("Spears", "Spears"),
            ("Swordsmen", "Swords"),
        ],
        shooters: &[("Archers", "Bows"), ("Crossbows", "Crossbows"), ("Gunners", "Gunners")],
        riders: &[("Heavy Horse", "Knights"), ("Light Horse", "Riders")],
        rarities: &[("Mages", "Mages"), ("Priests", "Friars"), ("Minstrels", "Pipers")],
    },
    People {
        titles: &["Court", "Wardens"],
        body: Some(Body::Elf),
        epithets: [
            "Dawn", "Dusk", "Willow", "Rowan", "Silver", "Moon", "Thorn", "Heron", "Mist", "Alder",
            "Star", "Glade",
        ],
        foot: &[("Swordsmen", "Blades"), ("Spears", "Spears"), ("Pikes", "Glaives")],
        shooters: &[("Archers", "Bows"), ("Scouts", "Rangers")],
        riders: &[
            ("Light Horse", "Riders"),
            ("Horse Archers", "Hunters"),
            ("Griffon Riders", "Griffons"),
        ],
        rarities: &[("Mages", "Seers"), ("Tricksters", "Dancers"), ("Minstrels", "Singers")],
    },
    People {
        titles: &["Hold", "Clans"],
        body: Some(Body::Dwarf),
        epithets: [
            "Iron", "Copper", "Deep", "Forge", "Granite", "Anvil", "Ember", "Slate", "Gate",
            "Vault", "Flint", "Cairn",
        ],
        foot: &[("Men-at-Arms", "Guards"), ("Pikes", "Pikes"), ("Swordsmen", "Shields")],
        shooters: &[("Crossbows", "Crossbows"), ("Gunners", "Gunners")],
        riders: &[("Heavy Horse", "Outriders")],
        rarities: &[("Priests", "Elders"), ("Minstrels", "Horns"), ("Mages", "Runecasters")],
    },
    People {
        titles: &["Horde", "Warband"],
        body: Some(Body::Orc),
        epithets: [
            "Red", "Black", "Boar", "Crow", "Ash", "Tusk", "Scar", "Howling", "Bog", "Storm",
            "Rust", "Skull",
        ],
        foot: &[("Marauders", "Axes"), ("Spears", "Spears"), ("Swordsmen", "Cleavers")],
        shooters: &[("Archers", "Bows"), ("Scouts", "Trackers")],
        riders: &[("Wolf Riders", "Wolves"), ("Horse Archers", "Raiders")],
        rarities: &[("Cutthroats", "Knives"), ("Mages", "Shamans"), ("Minstrels", "Horns")],
    },
    People {
        titles: &["Dead", "Barrow Host"],
        body: None,
        epithets: [
            "Pale", "Grave", "Hollow", "Silent", "Barrow", "Cold", "Ashen", "Crypt", "Gaunt",
            "Night", "Dust", "Withered",
        ],
        foot: &[("Skeletons", "Bones"), ("Zombies", "Shamblers"), ("Grave Guards", "Guards")],
        shooters: &[("Bone Archers", "Bows")],
        riders: &[("Dread Riders", "Riders")],
        rarities: &[("Necromancers", "Callers"), ("Cutthroats", "Ghouls")],
    },
];

/// Each biome with its ground, the commoner kinds listed twice.
pub const LANDS: [(Biome, &[Terrain]); 5] = {
    use Terrain::*;
    [
        (Biome::Grassland, &[Forest, Forest, Hill, Hill, Village, Marsh]),
        (Biome::Autumn, &[Forest, Forest, Hill, Village, Smoke]),
        (Biome::Snow, &[Forest, Hill, Hill, Village]),
        (Biome::Desert, &[Hill, Hill, Village, Smoke]),
        (Biome::Coast, &[Water, Marsh, Hill, Forest, Village]),
    ]
};

/// A place's name is one of each.
pub const PLACE_STARTS: [&str; 16] = [
    "Ash", "Brack", "Cold", "Dun", "Elder", "Fallow", "Gorse", "Hart", "Kestrel", "Lark", "Mere",
    "Nether", "Osier", "Rook", "Sedge", "Yarrow",
];
pub const PLACE_ENDS: [&str; 10] =
    ["moor", "wick", "holt", "combe", "stead", "fell", "mark", "den", "thorpe", "garth"];

pub const LANDMARKS: [&str; 6] =
    ["The Beacon", "The Old Well", "The Shrine", "The Crossroads", "The Cairn", "The Granary"];
