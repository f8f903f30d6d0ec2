//! The entities that hold a live battle, and the one way to run a rule on them.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use fyrd_tabletop::dice::Seeded;
use fyrd_tabletop::record::Record;
use fyrd_tabletop::{Next, SideId, UnitId};

use super::seats::Script;
use super::{Answers, Journal, Playable};

#[derive(Component)]
pub struct UnitPiece<R: Playable> {
    pub id: UnitId,
    pub state: R::Unit,
}

#[derive(Component)]
pub struct ArmyPiece<R: Playable> {
    pub side: SideId,
    pub state: R::Army,
}

/// What belongs to no unit or army.
#[derive(Component)]
pub struct BattlePiece<R: Playable> {
    pub rest: R::Rest,
    pub next: Next,
    /// By id.
    pub units: Vec<Entity>,
    pub armies: Vec<Entity>,
    dice: Seeded,
    /// Counts the steps and choices made on this table.
    pub(super) moves: u64,
}

/// Puts a battle on the table, in place of any that is there. Returns its units' entities.
pub fn lay_out<R: Playable>(world: &mut World, record: Record<R>) -> Vec<Entity> {
    type Any<R> = Or<(With<UnitPiece<R>>, With<ArmyPiece<R>>, With<BattlePiece<R>>)>;
    let old: Vec<_> = world.query_filtered::<Entity, Any<R>>().iter(world).collect();
    old.into_iter().for_each(|entity| _ = world.despawn(entity));

    let (battle, dice) = record.resume();
    let next = battle.next();
    let (units, armies, rest) = battle.split();
    let units = UnitId::all(units.len()).zip(units).map(|(id, state)| UnitPiece::<R> { id, state });
    let units: Vec<_> = world.spawn_batch(units.collect::<Vec<_>>()).collect();
    let armies =
        SideId::all(armies.len()).zip(armies).map(|(side, state)| ArmyPiece::<R> { side, state });
    let armies = world.spawn_batch(armies.collect::<Vec<_>>()).collect();
    world.spawn(BattlePiece::<R> { rest, next, units: units.clone(), armies, dice, moves: 0 });
    world.insert_resource(Journal(record));
    world.insert_resource(Answers::<R>::default());
    world.insert_resource(Script::<R>::default());
    units
}

/// Gathers the entities into a plain battle, runs a rule on it, and writes back what changed.
#[derive(SystemParam)]
pub struct Table<'w, 's, R: Playable> {
    battle: Single<'w, 's, &'static mut BattlePiece<R>>,
    units: Query<'w, 's, &'static mut UnitPiece<R>>,
    armies: Query<'w, 's, &'static mut ArmyPiece<R>>,
    pub journal: ResMut<'w, Journal<R>>,
    pub(super) script: ResMut<'w, Script<R>>,
    pub answers: ResMut<'w, Answers<R>>,
}

impl<R: Playable> Table<'_, '_, R> {
    pub fn next(&self) -> Next {
        self.battle.next
    }

    fn gather(&self) -> R {
        let units = self.units.iter_many(&self.battle.units).map(|unit| unit.state.clone());
        let armies = self.armies.iter_many(&self.battle.armies).map(|army| army.state.clone());
        R::join(units.collect(), armies.collect(), self.battle.rest.clone())
    }

    fn scatter(&mut self, battle: R, dice: Seeded) {
        let piece = &mut **self.battle;
        (piece.next, piece.dice, piece.moves) = (battle.next(), dice, piece.moves + 1);
        let (units, armies, rest) = battle.split();
        piece.rest = rest;
        for (&entity, state) in piece.units.iter().zip(units) {
            let unit = self.units.get_mut(entity).expect("a battle keeps its units");
            unit.map_unchanged(|unit| &mut unit.state).set_if_neq(state);
        }
        for (&entity, state) in piece.armies.iter().zip(armies) {
            let army = self.armies.get_mut(entity).expect("a battle keeps its armies");
            army.map_unchanged(|army| &mut army.state).set_if_neq(state);
        }
    }

    /// Runs one automatic step.
    pub fn step(&mut self, rule: impl FnOnce(&mut R, &mut Seeded, &mut Vec<R::Event>)) {
        let (mut battle, mut dice, mut events) =
            (self.gather(), self.battle.dice.clone(), Vec::new());
        rule(&mut battle, &mut dice, &mut events);
        self.journal.append(None, &events, &battle, &dice);
        self.scatter(battle, dice);
    }

    pub fn choose(&mut self, choice: R::Choice) -> Result<(), R::Refusal> {
        let (mut battle, mut dice, mut events) =
            (self.gather(), self.battle.dice.clone(), Vec::new());
        battle.apply(&choice, &mut dice, &mut events)?;
        self.journal.append(Some(choice), &events, &battle, &dice);
        self.scatter(battle, dice);
        Ok(())
    }

    /// Changes the record by other means than play, such as an undo or a new seat, and takes up
    /// the battle from where it then stands.
    pub fn revise<T>(&mut self, change: impl FnOnce(&mut Record<R>) -> T) -> T {
        let result = change(&mut self.journal);
        let (battle, dice) = self.journal.resume();
        self.scatter(battle, dice);
        (*self.script, *self.answers) = default();
        result
    }
}
