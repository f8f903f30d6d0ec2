//! Scenario files: the raw format, its defaults and templates, and the checks that turn it into a
//! [`Scenario`] that can be played without further question.

mod army;
mod defaults;
mod deploy;
mod field;
mod gear;
pub(crate) mod limits;
mod raw;
mod unit;
mod write;

use std::collections::BTreeMap;

use fyrd_tabletop::content::{self, At, ContentError, Fault};
use fyrd_tabletop::look::Terrain;

use crate::{HouseRule, Scenario, SizeTable, TerrainRule, UnitSpec};
use raw::{ScenarioFile, UnitFile};

/// What scenario files draw on: the unit templates and the effects of terrain.
#[derive(Clone, Debug)]
pub struct Library {
    /// Each as typed, for laying other fields over, and as it takes the field unchanged.
    templates: Vec<(UnitFile, UnitSpec)>,
    terrain: BTreeMap<Terrain, TerrainRule>,
}

impl Library {
    /// Reads the texts of `units.ron` and `terrain.ron`.
    pub fn new(units: &str, terrain: &str) -> Result<Library, ContentError> {
        let terrain = content::load(terrain, |rules| field::terrain_rules(&rules));
        let terrain = terrain.map_err(|error| error.in_file("terrain.ron"))?;
        let library = content::load(units, |units: Vec<UnitFile>| {
            let mut library = Library { templates: Vec::new(), terrain };
            for (index, unit) in units.iter().enumerate() {
                library.add(unit).at(index)?;
            }
            Ok(library)
        });
        library.map_err(|error| error.in_file("units.ron"))
    }

    fn add(&mut self, unit: &UnitFile) -> Result<(), Fault> {
        let unit = self.complete(unit)?;
        let spec = unit.check(SizeTable::Standard)?;
        if self.template(&spec.name).is_some() {
            return Err(Fault::new("another template has this name").at("name"));
        }
        self.templates.push((unit, spec));
        Ok(())
    }

    /// Reads and checks the text of a scenario file. The error has a line but no file name.
    pub fn scenario(&self, text: &str) -> Result<Scenario, ContentError> {
        self.scenario_under(text, &[])
    }

    /// As if the file also listed `house_rules`. This differs from adding them afterwards: Bloody
    /// Field changes size modifiers, and with them the standard load of ammunition.
    pub fn scenario_under(
        &self,
        text: &str,
        house_rules: &[HouseRule],
    ) -> Result<Scenario, ContentError> {
        content::load(text, |file: ScenarioFile| file.check(self, house_rules))
    }

    /// The template of this name, in any letter case and with or without its spaces and hyphens.
    pub fn template(&self, name: &str) -> Option<UnitSpec> {
        self.templates().find(|spec| content::same_name(&spec.name, name)).cloned()
    }

    pub fn templates(&self) -> impl ExactSizeIterator<Item = &UnitSpec> + Clone {
        self.templates.iter().map(|(_, spec)| spec)
    }

    pub fn terrain_rules(&self) -> &BTreeMap<Terrain, TerrainRule> {
        &self.terrain
    }

    /// `unit` with whatever it leaves out taken from its template.
    fn complete(&self, unit: &UnitFile) -> Result<UnitFile, Fault> {
        use raw::Layered;
        let Some(name) = &unit.template else { return Ok(unit.clone()) };
        let names: Vec<_> = self.templates().map(|spec| &spec.name).collect();
        let index = content::choose("template", name, &names).map_err(Fault::new).at("template")?;
        let mut template = self.templates[index].0.clone();
        if unit.leader.best_score().is_some() {
            // Only the highest score counts, so one left over from the template could hide these.
            let leader = &mut template.leader;
            (leader.intelligence, leader.wisdom, leader.charisma) = (None, None, None);
        }
        Ok(unit.clone().over(template))
    }
}
