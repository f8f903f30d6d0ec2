//! Any value of [`Choice`].

use fyrd_mass_combat::{
    Ability, Aid, Area, Arms, Battle, Boon, Choice, Energy, Layer, Picks, Place, Subject, Tactic,
    Zone,
};
use fyrd_tabletop::dice::Seeded;
use fyrd_tabletop::{SideId, UnitId};

/// Usually an index below `count`, and one time in eight any byte.
fn index(count: usize, whim: &mut Seeded) -> u8 {
    let bound = if whim.below(8) == 0 { 256 } else { count };
    whim.below(bound) as u8
}

pub fn choice(battle: &Battle, whim: &mut Seeded) -> Choice {
    let target = UnitId(index(battle.units.len(), whim));
    let area = *whim.pick(&Area::ALL);
    let zone = Zone::new(SideId(index(battle.armies.len(), whim)), area);
    let layer = if whim.below(2) == 0 { Layer::Surface } else { *whim.pick(&Layer::ALL) };
    let arms = {
        use Arms::*;
        let blast = Blast(*whim.pick(Energy::ALL));
        *whim.pick(&[Melee, Melee, Ranged, Firearms, blast, Catapults, Dropped])
    };
    let some = whim.below(60) as u32;
    let goods = *whim.pick(&[0, 1, some, some, u32::MAX]);
    let tactic = *whim.pick(Tactic::ALL);
    let boon = Boon::ALL.get(whim.below(Boon::ALL.len() + 2)).copied();
    let all = [
        Choice::Deploy { unit: target, area, layer },
        Choice::Invoke { member: index(6, whim), ability: *whim.pick(Ability::ALL) },
        Choice::Ready,
        Choice::Pick(Picks { tactic, boon }),
        Choice::Activate(target),
        Choice::Analyze { target, subject: *whim.pick(&Subject::BOTH) },
        Choice::Move(Place { zone, layer }),
        Choice::Charge { target, arms },
        Choice::Melee { target, arms },
        Choice::Shoot { target, arms },
        Choice::Bombard(zone),
        Choice::Batter(zone),
        Choice::Disengage,
        Choice::ChangeTactics(tactic),
        Choice::Occupy,
        Choice::Resupply { goods },
        Choice::Transfer { to: target, goods },
        Choice::Support { target, aid: *whim.pick(&Aid::ALL) },
        Choice::Hide,
        Choice::Feint(target),
        Choice::Rest,
        Choice::Retreat,
        Choice::Flee,
        Choice::Rally,
        Choice::EndTurn,
        Choice::React(whim.below(2) == 0),
        Choice::FightOn,
        Choice::Concede,
    ];
    *whim.pick(&all)
}
