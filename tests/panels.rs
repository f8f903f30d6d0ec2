//! The battle's panels and what clicks on the field come to, with no window.

use bevy_egui::egui::{self, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};
use fyrd::catalog::Catalog;
use fyrd::mass_combat::panels::{Presses, Scene, actions, bar, hover, picks};
use fyrd::mass_combat::prompt::{Aim, Means, rehearse};
use fyrd::mass_combat::shown::Shown;
use fyrd::mass_combat::{Intent, Journal, Orders, may_undo, viewer};
use fyrd::screens::Launch;
use fyrd::table::{self, Mode};
use fyrd::ui::{log::Log, theme};
use fyrd_mass_combat::{Action, Arms, Choice, Decision, Picks, Refusal, Scenario, Tactic, Zone};
use fyrd_tabletop::record::Record;
use fyrd_tabletop::{Next, Ruleset, Seat, SideId, UnitId, Viewer};

/// Two swordsmen a zone apart. The attacker has +7 against a defense of 14, and always goes first.
const DUEL: &str = r#"(rules: MassCombat, name: "Duel", armies: [
    (name: "West", units: [(name: "Ours", troops: 100, level: 3, area: FrontCenter,
        melee: (bonus: 2), leader: (wisdom: 2, boons: [SlipAway]), tactics: [Defensive])]),
    (name: "East", units: [(name: "Theirs", troops: 100, level: 3, area: FrontCenter,
        armor: (bonus: 2), leader: (wisdom: 2, boons: [SlipAway]), tactics: [Defensive])]),
])"#;
const THEIRS: UnitId = UnitId(1);

struct Desk {
    journal: Journal,
    orders: Orders,
    /// Whoever must decide holds the key that shows their picks.
    peeking: bool,
}

impl Desk {
    fn new(scenario: Scenario, seed: u64) -> Desk {
        let seats = vec![Seat::Human; scenario.armies.len()];
        let mut desk = Desk {
            journal: table::Journal(Launch::new(scenario, seats, seed).record),
            orders: Orders::default(),
            peeking: false,
        };
        desk.give(&[]);
        desk
    }

    /// At the attacker's first turn, with the defender having picked `tactic`.
    fn duel(tactic: Tactic) -> Desk {
        Desk::duel_of([Tactic::Balanced, tactic])
    }

    fn duel_of([ours, theirs]: [Tactic; 2]) -> Desk {
        let scenario = Catalog::open().unwrap().library.scenario(DUEL).unwrap();
        let pick =
            |tactic| Choice::Pick(Picks { tactic, boon: Some(fyrd_mass_combat::Boon::SlipAway) });
        let mut desks = (0..).map(|seed| {
            let mut desk = Desk::new(scenario.clone(), seed);
            desk.give(&[Choice::Ready, Choice::Ready, pick(ours), pick(theirs)]);
            desk
        });
        desks.find(|desk| desk.journal.awaited() == Some(SideId(0))).unwrap()
    }

    fn give(&mut self, order: &[Choice]) {
        let record: &mut Record<_> = &mut self.journal;
        let (mut battle, mut dice) = record.resume();
        let mut order = order.iter().copied();
        loop {
            let mut events = Vec::new();
            let choice = match battle.next() {
                Next::Step => None,
                Next::Decide(_) if order.len() > 0 => order.next(),
                _ => break,
            };
            match choice {
                Some(choice) => battle.apply(&choice, &mut dice, &mut events).unwrap(),
                None => battle.step(&mut dice, &mut events),
            }
            record.append(choice, &events, &battle, &dice);
        }
        let side = self.journal.awaited();
        self.orders.viewer = viewer(&self.journal, Mode::Play, side.filter(|_| self.peeking));
        side.into_iter().for_each(|side| self.orders.open(&battle, side));
    }

    /// Draws `panel`, lets `test` at it, and returns what was pressed.
    fn show(
        &self,
        panel: impl Fn(&mut egui::Ui, Scene, &mut Presses),
        test: impl FnOnce(&mut Harness<Presses>),
    ) -> Vec<Intent> {
        let (events, mut log) = (self.journal.events(), Log::default());
        log.follow(self.journal.start(), events, events.len());
        let shown = Shown::after(self.journal.start(), events);
        let scene =
            Scene { journal: &self.journal, shown: &shown, log: &log, orders: &self.orders };
        let mut themed = false;
        let draw =
            |ui: &mut egui::Ui, presses: &mut Presses| match std::mem::replace(&mut themed, true) {
                true => panel(ui, scene, presses),
                false => theme::install(ui.ctx()),
            };
        let mut harness = Harness::builder()
            .with_size(vec2(1296.0, 400.0))
            .build_ui_state(draw, Presses::default());
        harness.run();
        test(&mut harness);
        harness.run();
        harness.into_state().intents
    }
}

fn bar(ui: &mut egui::Ui, scene: Scene, presses: &mut Presses) {
    bar::show(ui, scene, presses, |_, _| {});
}

fn odds(ui: &mut egui::Ui, scene: Scene, _: &mut Presses) {
    let prompt = scene.orders.prompt.as_ref().unwrap();
    let Aim::Order(way, Some(choice)) = prompt.aim(Some(THEIRS), None, &Means::default()) else {
        panic!("the enemy can be attacked")
    };
    hover::order(ui, prompt, way, choice, scene.orders.viewer);
}

#[test]
fn a_disabled_order_says_why_and_an_enabled_one_can_be_pressed() {
    let pressed = Desk::duel(Tactic::Balanced).show(bar, |harness| {
        assert!(harness.get_by_label("Disengage").accesskit_node().is_disabled());
        harness.get_by_label("Disengage").hover();
        harness.run();
        harness.get_by_label(&Refusal::NotEngaged.to_string());
        harness.get_by_label("Charge").click();
    });
    assert_eq!(pressed, [Intent::Act(Action::Charge)]);
}

#[test]
fn one_click_on_an_enemy_activates_the_unit_and_charges() {
    let desk = Desk::duel(Tactic::Balanced);
    let prompt = desk.orders.prompt.as_ref().unwrap();
    let charge = Choice::Charge { target: THEIRS, arms: Arms::Melee };
    assert_eq!(prompt.aim(Some(THEIRS), None, &Means::default()), Aim::Order(0, Some(charge)));
    assert_eq!(prompt.ways[0].then(charge), [Choice::Activate(UnitId(0)), charge]);
}

#[test]
fn the_odds_card_gives_a_case_for_a_secret_that_matters() {
    // With edge, a 17 is needed against Defensive: 1 - (16/20)^2 = 36%.
    Desk::duel(Tactic::Balanced).show(odds, |harness| {
        harness.get_by_label("If they picked Defensive");
        harness.get_by_label_contains("36%");
    });
}

#[test]
fn a_shared_screen_is_the_same_whatever_was_picked_in_secret() {
    let [open, guarded] = [Tactic::Balanced, Tactic::Defensive].map(Desk::duel);
    assert_eq!(open.orders.viewer, Viewer::Public);
    assert_ne!(open.journal.present(), guarded.journal.present());
    for panel in [bar, odds] {
        let [a, b] = [&open, &guarded].map(|desk| {
            let mut shapes = Vec::new();
            desk.show(panel, |harness| shapes.clone_from(&harness.output().shapes));
            shapes
        });
        assert!(!a.is_empty() && a == b);
    }
}

#[test]
fn a_shared_screen_does_not_show_that_a_unit_has_slowed_itself_but_the_rules_still_hold() {
    let [open, guarded] =
        [Tactic::Balanced, Tactic::Defensive].map(|ours| Desk::duel_of([ours, Tactic::Balanced]));
    let [a, b] = [&open, &guarded].map(|desk| desk.orders.prompt.as_ref().unwrap());
    assert_eq!(a.zones(&Means::default()), b.zones(&Means::default()));
    let far = &a.ways.iter().find(|way| way.moves() == 3).unwrap().steps;
    assert_eq!(rehearse(open.journal.present(), far), Ok(()));
    assert_eq!(rehearse(guarded.journal.present(), far), Err(Refusal::NoMovesLeft(20)));
}

#[test]
fn the_next_player_cannot_undo_their_way_to_secret_picks() {
    let mut desk = Desk::new(Catalog::open().unwrap().library.scenario(DUEL).unwrap(), 1);
    desk.give(&[Choice::Ready, Choice::Ready]);
    let picks = desk.orders.heed(Intent::Confirm).unwrap();
    desk.give(&picks);
    desk.journal.mark_order();
    assert_eq!((desk.journal.awaited(), desk.journal.can_undo()), (Some(SideId(1)), Ok(())));
    assert!(may_undo(&desk.journal).is_err());
    desk.journal.options.open_table = true;
    assert!(may_undo(&desk.journal).is_ok());
}

#[test]
fn a_new_prompt_forgets_what_the_pointer_was_aiming_at() {
    let mut desk = Desk::duel(Tactic::Balanced);
    desk.orders.aim = Aim::Order(3, None);
    desk.give(&[Choice::Activate(UnitId(0))]);
    assert_eq!(desk.orders.aim, Aim::Nothing);
}

#[test]
fn the_picks_screen_sets_a_whole_army_at_once_and_keeps_it_for_next_round() {
    let mut desk = Desk::new(Catalog::open().unwrap().resolve("mirror-field", 0).unwrap(), 1);
    desk.give(&[Choice::Ready, Choice::Ready]);
    let table = |ui: &mut egui::Ui, scene: Scene, presses: &mut Presses| {
        picks::table(ui, scene, scene.orders.prompt.as_ref().unwrap(), &mut presses.intents);
    };
    for intent in desk.show(table, |harness| harness.get_by_label("All Aggressive").click()) {
        desk.orders.heed(intent).unwrap();
    }
    let aggressive = |order: &[Choice]| {
        order.iter().filter(|choice| matches!(choice, Choice::Pick(picks) if picks.tactic == Tactic::Aggressive)).count()
    };
    let first = desk.orders.heed(Intent::Confirm).unwrap();
    assert_eq!((first.len(), aggressive(&first)), (8, 8));
    while (desk.journal.present().state.round, desk.journal.awaited()) != (2, Some(SideId(0))) {
        let order = match desk.journal.present().decision() {
            Some(Decision::Stand(_)) => vec![Choice::FightOn],
            _ => desk.orders.heed(Intent::Confirm).unwrap(),
        };
        desk.give(&order);
    }
    let second = desk.orders.heed(Intent::Confirm).unwrap();
    assert!(!second.is_empty() && aggressive(&second) == second.len());
}

/// Captains play every scenario. Each order of theirs must be one that a person could give.
#[test]
fn whatever_the_captain_does_can_be_done_with_the_mouse() {
    let catalog = Catalog { folder: None, ..Catalog::open().unwrap() };
    for (seed, entry) in (0..).zip(catalog.entries()) {
        let mut desk = Desk { peeking: true, ..Desk::new(entry.scenario.unwrap(), seed) };
        while let Some(prompt) = desk.journal.awaited().and(desk.orders.prompt.as_ref()) {
            let choice = Seat::Captain.decide(&prompt.view, seed, desk.journal.decisions());
            if let (Decision::Act(id), Some(action)) = (prompt.decision, choice.action()) {
                let arms = prompt.attack(0, choice).map(|attack| attack.arms);
                let energy =
                    arms.and_then(
                        |arms| if let Arms::Blast(energy) = arms { Some(energy) } else { None },
                    );
                let mut means = Means { action: Some(action), arms, energy, ..Means::default() };
                let mut zone: Option<Zone> = None;
                match choice {
                    Choice::Analyze { subject, .. } => means.subject = subject,
                    Choice::Transfer { goods, .. } => means.goods = Some(goods),
                    Choice::Bombard(at) | Choice::Batter(at) => zone = Some(at),
                    Choice::Move(to) if to.zone != prompt.view.unit(id).place.zone => {
                        zone = Some(to.zone)
                    }
                    _ => {}
                }
                let has_button = action == Action::EndTurn
                    || actions::offered(&prompt.view).any(|each| each == action);
                assert!(has_button, "{}: no button for {choice:?}", entry.id);
                if let Aim::Order(way, last) = prompt.aim(choice.target(), zone, &means) {
                    let order: Vec<_> =
                        prompt.ways[way].steps.iter().copied().chain(last).collect();
                    assert_eq!(order, [choice], "{}", entry.id);
                } else {
                    assert!(
                        choice.target().is_none() && zone.is_none(),
                        "{}: no click for {choice:?}",
                        entry.id
                    );
                }
            }
            desk.give(&[choice]);
        }
    }
}
