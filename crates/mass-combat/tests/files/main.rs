//! Scenario files: what they mean, what is refused, and that nothing in one can cause a panic.

mod meaning;
mod mutations;
mod refusals;

use fyrd_mass_combat::{Library, Scenario, UnitSpec};

const EVERYTHING: &str = include_str!("everything.ron");

fn library() -> Library {
    let units = include_str!("../../../../assets/mass-combat/units.ron");
    Library::new(units, include_str!("../../../../assets/mass-combat/terrain.ron")).unwrap()
}

/// A file with `top` on line 2, and an army with `army` on line 4 and `units` from line 6.
fn file(top: &str, army: &str, units: &str) -> String {
    format!(
        "(rules: MassCombat, name: \"Test\",\n{top}\narmies: [(name: \"Ours\",\n{army}\nunits: [\n{units}\n]),
        (name: \"Theirs\", units: [(template: \"levy\")])])"
    )
}

fn scenario(top: &str, army: &str, units: &str) -> Scenario {
    library().scenario(&file(top, army, units)).unwrap()
}

fn unit(fields: &str) -> UnitSpec {
    scenario("", "", &format!("({fields})")).armies[0].units[0].clone()
}
