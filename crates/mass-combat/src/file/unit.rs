//! Checks one unit, apart from where it stands.

use fyrd_tabletop::content::{At, Fault};
use fyrd_tabletop::look::Look;

use super::defaults;
use super::gear::movement;
use super::limits::{self, distinct, list, needed, number, require};
use super::raw::UnitFile;
use crate::gear::{Capital, Craft};
use crate::{Ability, Alignment, Boon, Leader, SizeTable, Tactic, Trait, UnitSpec};

impl UnitFile {
    /// The unit, once its template has been laid under it.
    pub fn check(&self, table: SizeTable) -> Result<UnitSpec, Fault> {
        let name = limits::name(self.name.as_deref())?;
        let troops = number("troops", needed("troops", self.troops)?, limits::TROOPS)?;
        let level = number("level", needed("level", self.level)?, limits::LEVEL)?;
        let plain = UnitSpec::plain(name, troops, level);
        let size = table.of(troops).modifier();
        let creature = self.creature.unwrap_or(plain.creature);
        let mut unit = UnitSpec {
            hireling: self.hireling.unwrap_or(plain.hireling),
            creature,
            movement: movement(creature, self.speed, self.flies, self.swims)?,
            alignment: self.alignment()?,
            healing_arts: self.healing_arts.unwrap_or_default(),
            energy: self.energy.unwrap_or(plain.energy),
            traits: list("traits", &self.traits)?,
            timed_traits: self.timed_traits().at("timed_traits")?,
            gear: self.gear(creature, size)?,
            wounded: number("wounded", self.wounded.unwrap_or(0), 0..=troops.into())?,
            morale: number("morale", self.morale.unwrap_or(plain.morale.into()), limits::MORALE)?,
            fatigue: number("fatigue", self.fatigue.unwrap_or(0), limits::FATIGUE)?,
            unfed: self.unfed.unwrap_or_default(),
            unpaid: self.unpaid.unwrap_or_default(),
            followers: self.followers.unwrap_or_default(),
            area: self.area.unwrap_or(plain.area),
            layer: self.layer.unwrap_or(plain.layer),
            ..plain
        };
        // The defaults of these depend on the fields before them.
        unit.abilities = self.abilities(&unit)?;
        unit.tactics = self.tactics(&unit)?;
        unit.leader = self.leader(&unit).at("leader")?;
        unit.supply = self.supply(defaults::load(&unit, table)).at("supply")?;
        unit.look = self.look(defaults::look(&unit));
        check_traits(&unit)?;
        check_speed(&unit, size)?;
        Ok(unit)
    }

    fn alignment(&self) -> Result<Vec<Alignment>, Fault> {
        let all = list("alignment", &self.alignment)?;
        for one in &all {
            let other = one.opposite();
            require(!all.contains(&other), "alignment", || {
                format!("a unit cannot be both {one:?} and {other:?}")
            })?;
        }
        Ok(all)
    }

    fn timed_traits(&self) -> Result<Vec<(Trait, u32)>, Fault> {
        let timed = self.timed_traits.iter().flat_map(|entries| &entries.0);
        distinct(timed.clone().map(|&(each, _)| each))?;
        let checked =
            |&(each, hours)| Ok((each, number(&format!("{each:?}"), hours, limits::ROUNDS)?));
        timed.map(checked).collect()
    }

    fn abilities(&self, unit: &UnitSpec) -> Result<Vec<Ability>, Fault> {
        let abilities = list("abilities", &self.abilities)?;
        let (level, count) = (unit.level, abilities.len());
        require(count as i32 <= level / 2, "abilities", || {
            format!("each takes two levels, so {count} would need level {}, not {level}", 2 * count)
        })?;
        for ability in &abilities {
            require(ability.open_to().contains(&unit.hireling), "abilities", || {
                let open: Vec<_> =
                    ability.open_to().iter().map(|kind| format!("{kind:?}")).collect();
                format!(
                    "{ability} needs `hireling` to be {}, not {:?}",
                    open.join(" or "),
                    unit.hireling
                )
            })?;
        }
        let armed = abilities.contains(&Ability::Gunslinger);
        require(armed || unit.gear.firearms == Craft::default(), "firearms", || {
            "only a unit with the Gunslinger ability has firearms".into()
        })?;
        Ok(abilities)
    }

    fn tactics(&self, unit: &UnitSpec) -> Result<Vec<Tactic>, Fault> {
        if self.tactics.is_none() {
            return Ok(defaults::tactics(unit.level));
        }
        let mut tactics = list("tactics", &self.tactics)?;
        tactics.retain(|&tactic| tactic != Tactic::Balanced);
        let (level, count) = (unit.level, tactics.len());
        require(count as i32 <= level, "tactics", || {
            format!(
                "a unit learns one a level besides Balanced, so {count} would need level {count}, not {level}"
            )
        })?;
        Ok(tactics)
    }

    fn leader(&self, unit: &UnitSpec) -> Result<Leader, Fault> {
        let (file, plain) = (&self.leader, &unit.leader);
        // A score that is left out must not outrank one that is given.
        let unstated = file.best_score().map(|best| best.clamp(*limits::SCORE.start(), 0));
        let score = |field, given: Option<i64>, usual: i32| {
            number(field, given.or(unstated).unwrap_or(usual.into()), limits::SCORE)
        };
        let mut leader = Leader {
            name: limits::optional_name(file.name.as_deref().unwrap_or_default())?,
            intelligence: score("intelligence", file.intelligence, plain.intelligence)?,
            wisdom: score("wisdom", file.wisdom, plain.wisdom)?,
            charisma: score("charisma", file.charisma, plain.charisma)?,
            soldier: file.soldier.unwrap_or(plain.soldier),
            boons: list::<Boon>("boons", &file.boons)?,
        };
        let (slots, count) = (leader.boon_slots(), leader.boons.len());
        require(count <= slots, "boons", || {
            format!(
                "a leader with `soldier: {:?}` knows at most {slots}, not {count}",
                leader.soldier
            )
        })?;
        if file.boons.is_none() {
            leader.boons = defaults::boons(unit)[..slots].to_vec();
        }
        Ok(leader)
    }

    fn supply(&self, standard_load: u32) -> Result<Capital, Fault> {
        let file = &self.supply;
        Ok(Capital {
            food: number("food", file.food.unwrap_or(0), limits::SUPPLY)?,
            goods: number("goods", file.goods.unwrap_or(standard_load.into()), limits::SUPPLY)?,
            magic: number("magic", file.magic.unwrap_or(0), limits::SUPPLY)?,
            wealth: number("wealth", file.wealth.unwrap_or(0), limits::SUPPLY)?,
        })
    }

    fn look(&self, usual: Look) -> Look {
        let file = &self.look;
        Look {
            body: file.body.unwrap_or(usual.body),
            armor: file.armor.unwrap_or(usual.armor),
            weapon: file.weapon.unwrap_or(usual.weapon),
            mount: file.mount.0.unwrap_or(usual.mount),
            wings: file.wings.unwrap_or(usual.wings),
        }
    }
}

fn check_traits(unit: &UnitSpec) -> Result<(), Fault> {
    let hide = |each: &Trait| match *each {
        Trait::NaturalArmor(own) => {
            number::<u8>("NaturalArmor", own.into(), limits::NATURAL_ARMOR).map(Some)
        }
        _ => Ok(None),
    };
    let hides: Vec<_> = unit.traits.iter().map(hide).collect::<Result<_, _>>().at("traits")?;
    require(hides.iter().flatten().count() <= 1, "traits", || {
        "NaturalArmor is listed twice".into()
    })?;
    for (each, _) in &unit.timed_traits {
        hide(each).at("timed_traits")?;
        require(!unit.traits.contains(each), "timed_traits", || {
            format!("{each:?} is also in `traits`")
        })?;
    }
    let undead = unit.traits.contains(&Trait::Undead);
    require(!undead || unit.fatigue == 0, "fatigue", || "the Undead cannot be fatigued".into())
}

fn check_speed(unit: &UnitSpec, size: u32) -> Result<(), Fault> {
    let geared = unit.geared_speed();
    let burden = if unit.gear.armor.slows > 0 { "armor" } else { "catapults" };
    require(geared >= 10, burden, || {
        format!("this gear leaves a speed of {geared} ft; the least is 10")
    })?;
    let (load, most) = (unit.supply.total(), geared as u32 * size.max(1) - 1);
    require(load <= most, "supply", || {
        format!("a load of {load} would slow the unit below 10 ft; it can carry {most}")
    })
}
