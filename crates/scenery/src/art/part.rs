//! The names of the parts, which are their ids in the sheets.

macro_rules! parts {
    ($($name:ident)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Part { $($name),* }

        impl Part {
            pub const ALL: &[Part] = &[$(Part::$name),*];
        }
    };
}

parts! {
    // arms.svg
    Sword Axe Dagger Pike Trident Lance Bow BowDrawn Firearm MuzzleFlash Staff SpellFlare Horn
    ShieldHeater ShieldRound ShieldTower ShieldKite
    // bodies.svg
    Tunic Hauberk Cuirass Robe Ribs Rags BareChest Shroud FishTail Cape Quiver WingFeathered
    WingLeathery
    // charges.svg
    Eagle Cross Stag Key Heart Swords Lily Boar Wheel Fish Hammer Star Chalice Horseshoe Raven
    // headgear.svg
    HelmKettle HelmNasal HelmCrested HelmWinged VisorFlat VisorBeaked Plume Hood Cap HatPointed
    HatCowl HatTurban HatMitre
    // heads.svg
    HeadHuman HeadElf HeadDwarf HeadOrc HeadGoblin HeadSkull HeadZombie HeadWraith HeadGiant
    HeadMerfolk EarPointed EarLong Hair Beard SageBeard Topknot
    // heraldry.svg
    Pole Crossbar Swallowtail Gonfalon Pennant Tongue Folds Piping PerFly Flanks Chequy PerBend
    Indented Tierce Barry Crest MarkSun MarkTower MarkCrown MarkMoon Objective Die
    // mounts.svg
    HorseBody HorseHead Caparison Saddlecloth WolfBody WolfHead GriffonBody GriffonHead
    // nature.svg
    Oak OakAutumn Pine Palm DeadTree Bush Reeds Rocks Smoke
    // village.svg
    Cottage CottageTiled Church Mill Hay Wheat Furrows
    // works.svg
    Pavilion Tent Stores Campfire Stake Catapult Boat Arrow Stone WallFace WallShade WallWalk Merlon
    WallTower Rubble
}
