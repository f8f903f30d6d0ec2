//! The rules, one staged case at a time. The stock units' figures are in `common/stock.rs`. Unless
//! a case says otherwise, units are at Morale 10 under a commander who adds +2 to their checks.

#[path = "../common/mod.rs"]
mod common;

mod abilities;
mod attacks;
mod command;
mod equipment;
mod layers;
mod morale;
mod muster;
mod picks;
mod reactions;
mod rout;
mod saves;
mod secrets;
mod strategic;
mod supply;
mod terrain;
mod traits;
mod victory;
mod walls;

/// What every module uses.
mod prelude {
    pub use fyrd_mass_combat::Area::*;
    pub use fyrd_mass_combat::gear::*;
    pub use fyrd_mass_combat::*;
    pub use fyrd_tabletop::look::Terrain;
    pub use fyrd_tabletop::{Ruleset, SideId, SideSet, UnitId, Viewer};

    pub use crate::common::*;

    pub const YES: Choice = Choice::React(true);
    pub const NO: Choice = Choice::React(false);

    pub fn melee(target: UnitId) -> Choice {
        Choice::Melee { target, arms: Arms::Melee }
    }

    pub fn charge(target: UnitId) -> Choice {
        Choice::Charge { target, arms: Arms::Melee }
    }

    pub fn shoot(target: UnitId) -> Choice {
        Choice::Shoot { target, arms: Arms::Ranged }
    }

    pub fn march(side: SideId, area: Area) -> Choice {
        Choice::Move(at(side, area))
    }

    pub fn support(target: UnitId, aid: Aid) -> Choice {
        Choice::Support { target, aid }
    }

    /// A d20 or several, then `count` dice that all show `face`.
    pub fn then(d20s: &[u16], count: usize, face: u16) -> Vec<u16> {
        [d20s, &vec![face; count]].concat()
    }

    /// Two staffed armies on a field changed by `edit`, their units together in our Front Center.
    /// Returns the ids of our units and then of theirs.
    pub fn stage_on<const N: usize>(
        ours: &[UnitSpec],
        theirs: &[UnitSpec],
        edit: impl FnOnce(&mut Scenario),
    ) -> (Scene, [UnitId; N]) {
        let scene = Scene::new(staffed(&[ours, theirs]).with(edit)).gathered();
        let ids: Vec<_> = scene.ids().filter(|&id| scene.spec(id).name != "Staff").collect();
        (scene, ids.try_into().unwrap())
    }

    pub fn stage<const N: usize>(ours: &[UnitSpec], theirs: &[UnitSpec]) -> (Scene, [UnitId; N]) {
        stage_on(ours, theirs, |_| {})
    }

    /// One unit against another in our Front Center, and it is our unit's turn.
    pub fn duel(ours: UnitSpec, theirs: UnitSpec) -> (Scene, UnitId, UnitId) {
        duel_on(ours, theirs, |_| {})
    }

    pub fn duel_on(
        ours: UnitSpec,
        theirs: UnitSpec,
        edit: impl FnOnce(&mut Scenario),
    ) -> (Scene, UnitId, UnitId) {
        let (mut scene, [us, them]) = stage_on(&[ours], &[theirs], edit);
        scene.turn_of(us);
        (scene, us, them)
    }

    /// One unit, with nobody else on the field who rolls a save.
    pub fn alone(spec: UnitSpec) -> (Scene, UnitId) {
        let (scene, [id]) = stage(&[spec], &[]);
        (scene, id)
    }

    pub fn house(rule: HouseRule) -> impl FnOnce(&mut Scenario) {
        move |scenario| scenario.house_rules.push(rule)
    }

    pub fn having(spec: UnitSpec, gift: Trait) -> UnitSpec {
        spec.with(|unit| unit.traits.push(gift))
    }

    pub fn knowing(spec: UnitSpec, ability: Ability) -> UnitSpec {
        spec.with(|unit| unit.abilities.push(ability))
    }

    impl Scene {
        /// The casualties that `choice` puts on `victim` with these dice. The scene is unchanged.
        #[track_caller]
        pub fn toll(&self, choice: Choice, faces: &[u16], victim: UnitId) -> u32 {
            self.clone().act(choice, faces).unit(victim).casualties
        }

        pub fn morale<const N: usize>(&self, ids: [UnitId; N]) -> [i32; N] {
            ids.map(|id| self.unit(id).morale)
        }

        /// Leaves a unit as failing the Rout save of `round` would, and goes to the round after.
        pub fn routed_in(&mut self, id: UnitId, round: u32) -> &mut Scene {
            (self.unit_mut(id).routed, self.state.round) = (Some(round), round + 1);
            self
        }
    }
}
