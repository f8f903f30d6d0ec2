//! Checks an army: its roster and its commander.

use fyrd_tabletop::content::{self, At, Fault, same_name};

use super::Library;
use super::defaults;
use super::limits::{self, number, require};
use super::raw::ArmyFile;
use crate::{ArmySpec, Scenario, UnitSpec};

impl ArmyFile {
    /// The next army of `scenario`, not yet deployed, and which of its units have a stated area.
    pub fn check(
        &self,
        library: &Library,
        scenario: &Scenario,
        alliance: u8,
    ) -> Result<(ArmySpec, Vec<bool>), Fault> {
        let table = scenario.size_table();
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
        let any_fit = units.iter().any(|unit| unit.wounded < unit.troops);
        require(any_fit, "units", || "an army with all its troops wounded has no strength".into())?;

        let loads: u32 = units.iter().map(|unit| defaults::load(unit, table)).sum();
        let reserve = number("reserve", self.reserve.unwrap_or(loads.into()), limits::RESERVE)?;
        let commander = self.commander(&units).at("commander")?;
        Ok((ArmySpec { name, alliance, commander, reserve, units }, placed))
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
