//! Undo restores everything, and never gives a new roll or new knowledge.

use fyrd_mass_combat::{Choice, Decision, Event, Phase, Secret, Tactic};
use fyrd_tabletop::dice::Seeded;
use fyrd_tabletop::record::UndoStop;
use fyrd_tabletop::{Next, Ruleset, Seat, SideId, SideSet, UnitId};

use crate::{Table, bundled, bytes, read, record, varied};

impl Table {
    fn undo(&mut self) -> Result<(), UndoStop> {
        let foreseen = self.record.can_undo();
        let undone = self.record.undo().map(|back| (self.battle, self.dice) = back);
        assert_eq!(undone, foreseen);
        undone
    }

    fn is_up(&self, side: u8) -> bool {
        self.battle.next() == Next::Decide(SideId(side))
    }

    /// All that one side has to say now, as one order.
    fn order_all(&mut self) {
        let (side, phase) = (self.battle.next(), self.battle.state.phase);
        self.answer(self.advice(Seat::Captain).unwrap(), true);
        self.play_until(Seat::Captain, |table| {
            table.battle.next() != side || table.battle.state.phase != phase
        });
    }

    fn first_choice(&self, wanted: fn(&Choice) -> bool) -> Choice {
        let mut choices = Vec::new();
        self.battle.choices(&mut choices);
        choices.into_iter().find(wanted).unwrap()
    }
}

fn mirror_field_at(phase: Phase) -> Table {
    let mut table = Table::new(record(bundled("mirror-field"), Seat::Human, 1));
    table.play_until(Seat::Captain, |table| table.battle.state.phase == phase);
    table
}

#[test]
fn random_orders_undos_and_redos_restore_state_log_and_dice_exactly() {
    let (mut undone, mut redone) = (0, 0);
    for seed in 0..21 {
        let (mut table, mut whim) =
            (Table::new(record(varied(seed), Seat::Human, seed)), Seeded::new(seed));
        let (mut past, mut future) = (Vec::<Table>::new(), Vec::new());
        for _ in 0..400 {
            let before = table.clone();
            match whim.below(6) {
                0 | 1 if table.undo().is_ok() => {
                    let expected = past.pop().unwrap();
                    assert!(table == expected && table.dice == before.dice, "{seed}");
                    assert_eq!(table.record.decisions(), expected.record.decisions());
                    future.push(before);
                    undone += 1;
                }
                0 | 1 => {
                    assert!(table == before);
                    past.clear();
                }
                2 => {
                    assert_eq!(table.record.can_redo(), !future.is_empty());
                    let Some(forth) = table.record.redo() else { continue };
                    (table.battle, table.dice) = forth;
                    let expected = future.pop().unwrap();
                    assert!(table == expected, "{seed}");
                    assert_eq!(table.record.decisions(), expected.record.decisions());
                    past.push(before);
                    redone += 1;
                }
                _ => {
                    let seat = *whim.pick(&[Seat::Random, Seat::Captain]);
                    let Some(choice) = table.advice(seat) else { break };
                    let starts_order = whim.below(4) > 0;
                    table.answer(choice, starts_order);
                    past.extend(starts_order.then_some(before));
                    future.clear();
                }
            }
        }
        assert_eq!(table.record.verify(), Ok(()));
    }
    assert!(undone > 500 && redone > 100, "{undone} undone, {redone} redone");
}

#[test]
fn one_undo_takes_back_an_activation_with_its_move_also_after_a_reload() {
    let mut table = mirror_field_at(Phase::Action);
    assert_eq!(table.undo(), Err(UndoStop::NoOrder));
    let before = table.clone();
    table.answer(table.advice(Seat::Captain).unwrap(), true);
    table.answer(table.first_choice(|choice| matches!(choice, Choice::Move(_))), false);
    let mut table = Table::new(read(&bytes(&table.record)).unwrap());
    assert_eq!(table.undo(), Ok(()));
    assert!(table == before);
}

#[test]
fn undo_stops_at_a_roll() {
    let mut table = mirror_field_at(Phase::Tactical);
    table.order_all();
    table.order_all();
    assert!(table.record.events().iter().any(|event| matches!(event, Event::Initiative { .. })));
    assert_eq!(table.undo(), Err(UndoStop::Rolled));
}

#[test]
fn undo_stops_at_a_reveal_that_took_no_roll() {
    let mut table = mirror_field_at(Phase::Action);
    let choice = table.advice(Seat::Captain).unwrap();
    let secret = Secret::Tactic(Tactic::Balanced);
    let reveal = Event::Revealed { unit: UnitId(0), secret, audience: SideSet::ALL };
    let mut events = vec![reveal];
    table.battle.apply(&choice, &mut table.dice, &mut events).unwrap();
    table.record.append(Some(choice), &events, &table.battle, &table.dice);
    table.record.mark_order();
    assert_eq!(table.undo(), Err(UndoStop::Revealed));
}

#[test]
fn undo_passes_back_over_secret_picks_unless_the_table_is_open() {
    let mut table = mirror_field_at(Phase::Tactical);
    let before = table.clone();
    table.order_all();
    assert!(table.is_up(1) && matches!(table.battle.decision(), Some(Decision::Pick(_))));
    table.answer(table.advice(Seat::Captain).unwrap(), false);
    let mut open = table.clone();
    open.record.options.open_table = true;
    assert_eq!(open.undo(), Err(UndoStop::Answered));
    assert_eq!(table.undo(), Ok(()));
    assert!(table == before);
}

#[test]
fn undo_stops_once_the_enemy_has_shown_its_move() {
    let mut table = mirror_field_at(Phase::Action);
    let ours = table.battle.next();
    table.answer(table.advice(Seat::Captain).unwrap(), true);
    table.answer(Choice::EndTurn, false);
    assert!(table.battle.next() != ours && table.record.can_undo().is_ok());
    table.answer(table.advice(Seat::Captain).unwrap(), false);
    assert_eq!(table.undo(), Err(UndoStop::Answered));
}

#[test]
fn fighting_on_can_be_taken_back_from_the_next_round_and_a_concession_from_the_end() {
    let before = mirror_field_at(Phase::Rout);
    for choice in [Choice::FightOn, Choice::Concede] {
        let mut table = before.clone();
        table.answer(choice, true);
        table.play_until(Seat::Captain, |table| table.battle.state.round == 2);
        assert_eq!(table.record.outcome().is_some(), choice == Choice::Concede);
        assert_eq!(table.undo(), Ok(()));
        assert!(table == before);
    }
}
