//! Checks a scenario as a whole: its terms, its ground and its sides.

use std::collections::BTreeMap;

use fyrd_tabletop::content::{At, Entries, Fault, Rules};
use fyrd_tabletop::look::Terrain;
use fyrd_tabletop::{MAX_SIDES, MAX_UNITS, SideId};

use super::Library;
use super::deploy::deploy;
use super::limits::{self, distinct, needed, number, require};
use super::raw::{ArmyFile, ObjectiveFile, ScenarioFile};
use crate::{HouseRule, Layer, Objective, Place, Scenario, TerrainRule, Zone};

impl ScenarioFile {
    pub fn check(&self, library: &Library, more_rules: &[HouseRule]) -> Result<Scenario, Fault> {
        require(self.rules == Some(Rules::MassCombat), "rules", || {
            "a scenario starts with its rule set: `rules: MassCombat`".into()
        })?;
        let mut scenario = Scenario {
            name: limits::name(self.name.as_deref())?,
            briefing: limits::text(&self.briefing).at("briefing")?,
            hints: self.hints()?,
            house_rules: distinct(self.house_rules.iter().copied()).at("house_rules")?,
            strategic: self.strategic,
            round_limit: rounds("round_limit", self.round_limit)?,
            biome: self.biome,
            weather: self.weather,
            start_hour: match self.start_hour {
                Some(hour) => number("start_hour", hour, limits::HOUR)?,
                None => Scenario::usual_start_hour(),
            },
            terrain_rules: library.terrain_rules().clone(),
            sea: self.sea,
            ..Scenario::default()
        };
        for &rule in more_rules {
            if !scenario.plays(rule) {
                scenario.house_rules.push(rule);
            }
        }
        scenario.terrain_rules.extend(terrain_rules(&self.terrain_rules).at("terrain_rules")?);
        let open_water = (Layer::Shallow..=Layer::Abyssal).contains(&self.sea.depth);
        require(open_water, "depth", || "must be Shallow, Deep or Abyssal".into()).at("sea")?;

        let mut placed = Vec::new();
        for (index, (army, alliance)) in self.armies.iter().zip(self.alliances()?).enumerate() {
            army.lay_out(&mut scenario, SideId(index as u8)).at(index).at("armies")?;
            let (army, stated) = army.check(library, &scenario, alliance).at(index).at("armies")?;
            scenario.armies.push(army);
            placed.push(stated);
        }
        deploy(&mut scenario, placed)?;
        Ok(scenario)
    }

    fn hints(&self) -> Result<Vec<String>, Fault> {
        let (count, most) = (self.hints.len(), limits::HINTS);
        require(count <= most, "hints", || format!("there are {count}; the limit is {most}"))?;
        let hints = self.hints.iter().enumerate();
        hints.map(|(index, hint)| limits::text(hint).at(index).at("hints")).collect()
    }

    /// Each army's alliance, numbered after the first side in it.
    fn alliances(&self) -> Result<Vec<u8>, Fault> {
        let sides = self.armies.len();
        require((2..=MAX_SIDES).contains(&sides), "armies", || {
            format!("a battle has from 2 to {MAX_SIDES} armies, not {sides}")
        })?;
        let units: usize = self.armies.iter().map(|army| army.units.len()).sum();
        require(units <= MAX_UNITS, "armies", || {
            format!("there are {units} units; the limit is {MAX_UNITS} a battle")
        })?;
        let mut alliances = Vec::new();
        for (side, army) in self.armies.iter().enumerate() {
            let typed = army.alliance.unwrap_or_default();
            number::<u8>("alliance", typed, limits::ALLIANCE).at(side).at("armies")?;
            let ally = self.armies.iter().position(|other| other.alliance == Some(typed));
            alliances.push(army.alliance.and(ally).unwrap_or(side) as u8);
        }
        let opposed = alliances.iter().any(|&alliance| alliance != 0);
        require(opposed, "alliance", || "all the armies are allies, so none has an enemy".into())
            .at(sides - 1)
            .at("armies")?;
        Ok(alliances)
    }
}

impl ArmyFile {
    /// Adds the terrain, walls and objectives in the zones of `side`.
    fn lay_out(&self, scenario: &mut Scenario, side: SideId) -> Result<(), Fault> {
        distinct(self.terrain.0.iter().map(|&(area, _)| area)).at("terrain")?;
        let ground = self.terrain.0.iter().filter(|&&(_, terrain)| terrain != Terrain::Open);
        scenario.terrain.extend(ground.map(|&(area, terrain)| (Zone::new(side, area), terrain)));
        for area in distinct(self.walls.iter().copied()).at("walls")? {
            let zone = Zone::new(side, area);
            require(!scenario.rule_at(zone).water, "walls", || {
                format!("{area} is water, where no wall can stand")
            })?;
            scenario.walls.push(zone);
        }
        for (index, objective) in self.objectives.iter().enumerate() {
            let objective = objective.check(scenario, side).at(index).at("objectives")?;
            scenario.objectives.push(objective);
        }
        Ok(())
    }
}

impl ObjectiveFile {
    fn check(&self, scenario: &Scenario, side: SideId) -> Result<Objective, Fault> {
        let (area, layer) = (needed("area", self.area)?, self.layer);
        let place = Place { zone: Zone::new(side, area), layer };
        require(scenario.has_layer(place.zone, layer), "layer", || {
            format!("{area} has no {layer} layer")
        })?;
        let free = scenario.objectives.iter().all(|other| other.place != place);
        require(free, "area", || format!("there is already an objective in {area}"))?;
        // An objective with no stated prize would be pointless.
        let morale = self.morale.unwrap_or(self.wins_after.is_none().into());
        Ok(Objective {
            name: limits::name(self.name.as_deref())?,
            place,
            morale: number("morale", morale, limits::OBJECTIVE_MORALE)?,
            wins_after: rounds("wins_after", self.wins_after)?,
        })
    }
}

fn rounds(field: &str, count: Option<i64>) -> Result<Option<u32>, Fault> {
    count.map(|count| number(field, count, limits::ROUNDS)).transpose()
}

pub fn terrain_rules(
    rules: &Entries<Terrain, TerrainRule>,
) -> Result<BTreeMap<Terrain, TerrainRule>, Fault> {
    distinct(rules.0.iter().map(|&(terrain, _)| terrain))?;
    for (terrain, rule) in &rules.0 {
        let numbers = [
            ("defense", rule.defense, limits::TERRAIN_DEFENSE),
            ("defense_against_ranged", rule.defense_against_ranged, limits::TERRAIN_DEFENSE),
            ("defense_against_charge", rule.defense_against_charge, limits::TERRAIN_DEFENSE),
            ("extra_range", rule.extra_range.into(), limits::TERRAIN_RANGE),
        ];
        for (field, value, bounds) in numbers {
            number::<i32>(field, value.into(), bounds).at(format!("{terrain:?}").as_str())?;
        }
    }
    Ok(rules.0.iter().copied().collect())
}
