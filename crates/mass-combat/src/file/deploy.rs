//! Where units start: checks the places that a file states, and finds one for every other unit.

use std::sync::Arc;

use fyrd_tabletop::SideId;
use fyrd_tabletop::content::{At, Fault};

use super::defaults::Role;
use crate::{Area, Layer, Place, Scenario, Setup, UnitSpec, Zone};

/// `placed` says, by army and unit, whose area was stated.
pub fn deploy(scenario: &mut Scenario, placed: Vec<Vec<bool>>) -> Result<(), Fault> {
    // A player can turn a strategic battle into an ordinary one, so the ground always counts.
    let field = Setup::new(Arc::new(Scenario { strategic: false, ..scenario.clone() }));
    for (index, (army, placed)) in scenario.armies.iter_mut().zip(placed).enumerate() {
        let spread = spread(&mut army.units, placed, &field, SideId(index as u8));
        spread.at("units").at(index).at("armies")?;
    }
    Ok(())
}

/// Gives each unit the zone, of those that suit its role, with the fewest of its kind.
fn spread(
    units: &mut [UnitSpec],
    mut placed: Vec<bool>,
    field: &Setup,
    side: SideId,
) -> Result<(), Fault> {
    let roles: Vec<Role> = units.iter().map(Role::of).collect();
    for index in 0..units.len() {
        let may_start = |area| may_start(&units[index], field, Zone::new(side, area));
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

fn may_start(unit: &UnitSpec, field: &Setup, zone: Zone) -> Result<(), Fault> {
    let (area, layer) = (zone.area, unit.layer);
    Err(Fault::new(match layer {
        _ if field.can_stand(unit, Place { zone, layer }) => return Ok(()),
        _ if !field.scenario.has_layer(zone, layer) => format!("{area} has no {layer} layer"),
        _ if layer.is_air() => format!("only a unit that flies can start at {layer}"),
        Layer::Surface => {
            format!("{area} is water, and this unit has no boats and cannot swim or fly")
        }
        _ => "only a unit that swims can start under water".into(),
    }))
}
