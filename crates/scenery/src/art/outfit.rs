//! Which parts a look wears and carries.

use fyrd_tabletop::look::{Armor, Body, Look, Weapon};

use super::{Pose, part::Part};

pub fn shield(side: usize) -> Part {
    [Part::ShieldHeater, Part::ShieldRound, Part::ShieldTower, Part::ShieldKite][side % 4]
}

pub fn carries_shield(look: Look) -> bool {
    matches!(look.weapon, Weapon::Sword | Weapon::Axe | Weapon::Spear)
        && look.armor != Armor::Robes
        && !matches!(look.body, Body::Giant | Body::Wraith)
}

pub fn torso(look: Look) -> Part {
    match (look.armor, look.body) {
        (Armor::Plate, _) => Part::Cuirass,
        (Armor::Mail, _) => Part::Hauberk,
        (_, Body::Wraith) => Part::Shroud,
        (Armor::Robes, Body::Merfolk) => Part::Tunic,
        (Armor::Robes, _) if look.mount.is_some() => Part::Tunic,
        (Armor::Robes, _) => Part::Robe,
        (Armor::Cloth, Body::Skeleton) => Part::Ribs,
        (Armor::Cloth, Body::Zombie) => Part::Rags,
        (Armor::Cloth, Body::Giant | Body::Merfolk) => Part::BareChest,
        (Armor::Cloth, _) => Part::Tunic,
    }
}

pub fn wing(body: Body) -> Part {
    match body {
        Body::Human | Body::Elf | Body::Dwarf | Body::Giant | Body::Merfolk => Part::WingFeathered,
        _ => Part::WingLeathery,
    }
}

/// The parts of the head, from back to front. Only humans close their visors, so that other
/// peoples can be told by their faces.
pub fn head(look: Look, side: usize, variant: usize) -> impl Iterator<Item = Part> {
    use Part::*;
    let (face, hair, ear) = match look.body {
        Body::Human => (HeadHuman, Some(Hair), None),
        Body::Elf => (HeadElf, Some(Hair), Some(EarPointed)),
        Body::Dwarf => (HeadDwarf, Some(Hair), None),
        Body::Orc => (HeadOrc, Some(Topknot), Some(EarPointed)),
        Body::Goblin => (HeadGoblin, None, Some(EarLong)),
        Body::Skeleton => (HeadSkull, None, None),
        Body::Zombie => (HeadZombie, None, None),
        Body::Wraith => (HeadWraith, None, None),
        Body::Giant => (HeadGiant, Some(Hair), None),
        Body::Merfolk => (HeadMerfolk, None, Some(EarPointed)),
    };
    let (side, human) = (side % 4, look.body == Body::Human);
    let tailored = human || matches!(look.body, Body::Elf | Body::Dwarf);
    let helm = [HelmKettle, HelmNasal, HelmCrested, HelmWinged][side];
    let hat = match (look.armor, look.weapon) {
        _ if look.body == Body::Wraith => None,
        (Armor::Robes, _) => Some([HatPointed, HatCowl, HatTurban, HatMitre][side]),
        (Armor::Mail | Armor::Plate, _) => Some(helm),
        (_, Weapon::Bow | Weapon::Dagger) if human || look.body == Body::Elf => Some(Hood),
        _ if matches!(look.body, Body::Goblin | Body::Skeleton) => Some(Hood),
        _ if look.body == Body::Orc && variant != 1 => Some(Cap),
        _ if tailored && look.body != Body::Elf && variant != 1 => Some(Cap),
        _ => hair,
    };
    let visor = (human && look.armor == Armor::Plate).then_some([VisorFlat, VisorBeaked][side % 2]);
    let beard = match look.armor {
        Armor::Robes if human && variant != 2 && side != 1 => Some(SageBeard),
        Armor::Cloth | Armor::Mail if human && variant == 1 => Some(Beard),
        _ => None,
    };
    let plume =
        (look.armor == Armor::Plate && side < 2 && look.body != Body::Wraith).then_some(Plume);
    let hat = hat.filter(|_| visor.is_none() || side >= 2);
    [plume, visor.or(Some(face)), beard, hat, ear].into_iter().flatten()
}

/// The weapon, and the flash that it makes.
pub fn weapon(look: Look, pose: Pose) -> impl Iterator<Item = Part> {
    let held = match look.weapon {
        Weapon::Sword => Some(Part::Sword),
        Weapon::Axe => Some(Part::Axe),
        Weapon::Spear if look.mount.is_some() => Some(Part::Lance),
        Weapon::Spear if look.body == Body::Merfolk => Some(Part::Trident),
        Weapon::Spear => Some(Part::Pike),
        Weapon::Dagger => Some(Part::Dagger),
        Weapon::Bow if pose == Pose::Ready => Some(Part::BowDrawn),
        Weapon::Bow => Some(Part::Bow),
        Weapon::Firearm => Some(Part::Firearm),
        Weapon::Staff => Some(Part::Staff),
        Weapon::Horn => Some(Part::Horn),
        Weapon::Unarmed => None,
    };
    let flash = match (look.weapon, pose) {
        (Weapon::Firearm, Pose::Strike) => Some(Part::MuzzleFlash),
        (Weapon::Staff, Pose::Strike) => Some(Part::SpellFlare),
        _ => None,
    };
    held.into_iter().chain(flash)
}
