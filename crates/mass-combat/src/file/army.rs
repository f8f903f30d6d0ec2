//! Checks an army: its roster, its commander and where its units start.

use fyrd_tabletop::SideId;
use fyrd_tabletop::content::{self, At, Fault, same_name};

use super::Library;
use super::defaults::{self, Role};
use super::limits::{self, number, require};
use super::raw::ArmyFile;
use crate::{Area, ArmySpec, Layer, Scenario, UnitSpec, Zone};

impl ArmyFile {
    /// The next army of `scenario`, whose ground is already laid out.
    pub fn check(
        &self,
        library: &Library,
        scenario: &Scenario,
        alliance: u8,
    ) -> Result<ArmySpec, Fault> {
        let (side, table) = (SideId(scenario.armies.len() as u8), scenario.size_table());
        let name = limits::name(self.name.as_deref())?;
        let taken = scenario.armies.iter().any(|army| same_name(&army.name, &name));
        require(!taken, "name", || format!("another army is called {name}"))?;
        require(!self.units.is_empty(), "units", || "an army needs at least one unit".into())?;

        let (mut units, mut placed) = (Vec::new(), Vec::new());
        for (index, file) in self.units.iter().enumerate() {
            let file = library.complete(file).at(index).at("units")?;
            units.push(file.check(table).at(index).at("units")?);
            placed.push(file.area.is_some());
        }
        self.name_apart(&mut units).at("units")?;
        deploy(&mut units, placed, scenario, side).at("units")?;

        let loads: u32 = units.iter().map(|unit| defaults::load(unit, table)).sum();
        let reserve = number("reserve", self.reserve.unwrap_or(loads.into()), limits::RESERVE)?;
        let commander = self.commander(&units).at("commander")?;
        Ok(ArmySpec { name, alliance, commander, reserve, units })
    }

    /// Refuses a name that is typed twice, and numbers the units that share a template's name.
    fn name_apart(&self, units: &mut [UnitSpec]) -> Result<(), Fault> {
        let (named, unnamed): (Vec<_>, Vec<_>) =
            (0..units.len()).partition(|&index| self.units[index].name.is_some());
        let mut taken: Vec<String> = Vec::new();
        for index in named {
            let name = &units[index].name;
            let free = !taken.iter().any(|other| same_name(other, name));
            require(free, "name", || format!("another unit of this army is called {name}"))
                .at(index)?;
            taken.push(name.clone());
        }
        let plain: Vec<String> = units.iter().map(|unit| unit.name.clone()).collect();
        for &index in &unnamed {
            let name = &plain[index];
            if plain.iter().filter(|other| same_name(other, name)).count() > 1 {
                let earlier =
                    unnamed.iter().filter(|&&other| other < index && plain[other] == *name);
                let mut numbered = (earlier.count() + 1..).map(|number| format!("{name} {number}"));
                let free = numbered.find(|new| !taken.iter().any(|other| same_name(other, new)));
                units[index].name = free.expect("the numbers never run out");
                taken.push(units[index].name.clone());
            }
        }
        Ok(())
    }

    fn commander(&self, units: &[UnitSpec]) -> Result<usize, Fault> {
        match &self.commander {
            Some(name) => {
                let names: Vec<_> = units.iter().map(|unit| &unit.name).collect();
                content::choose("unit", name, &names).map_err(Fault::new)
            }
            None => Ok((0..units.len())
                .min_by_key(|&index| -units[index].leader.modifier())
                .unwrap_or(0)),
        }
    }
}

/// Checks the units that are `placed` already, and spreads the others role by role.
fn deploy(
    units: &mut [UnitSpec],
    mut placed: Vec<bool>,
    scenario: &Scenario,
    side: SideId,
) -> Result<(), Fault> {
    let roles: Vec<Role> = units.iter().map(Role::of).collect();
    for index in 0..units.len() {
        let may_start = |area| may_start(&units[index], scenario, Zone::new(side, area));
        if placed[index] {
            may_start(units[index].area).at("area").at(index)?;
            continue;
        }
        let crowd = |&area: &Area| {
            let there =
                (0..units.len()).filter(|&other| placed[other] && units[other].area == area);
            (there.clone().filter(|&other| roles[other] == roles[index]).count(), there.count())
        };
        let best = roles[index].stations().into_iter().find_map(|areas| {
            areas.iter().copied().filter(|&area| may_start(area).is_ok()).min_by_key(crowd)
        });
        // With nowhere to stand, the usual zone gives the reason.
        let area = best.unwrap_or(units[index].area);
        may_start(area).at("layer").at(index)?;
        (units[index].area, placed[index]) = (area, true);
    }
    Ok(())
}

fn may_start(unit: &UnitSpec, scenario: &Scenario, zone: Zone) -> Result<(), Fault> {
    let (area, layer, travels) = (zone.area, unit.layer, unit.travels());
    let afloat = travels.swims || travels.flies || unit.gear.boats;
    let cause = match layer {
        _ if !scenario.has_layer(zone, layer) => format!("{area} has no {layer} layer"),
        _ if layer.is_air() && !travels.flies => {
            format!("only a unit that flies can start at {layer}")
        }
        _ if layer.is_underwater() && !travels.swims => {
            "only a unit that swims can start under water".into()
        }
        Layer::Surface if scenario.rule_at(zone).water && !afloat => {
            format!("{area} is water, and this unit has no boats and cannot swim or fly")
        }
        _ => return Ok(()),
    };
    Err(Fault::new(cause))
}
