//! The setup screen: scenario, seats, names, house rules and seed.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui, vec2};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};
use egui_phosphor::regular as icon;
use fyrd_mass_combat::{HouseRule, RANDOM_BUDGETS, Scenario};
use fyrd_tabletop::record::Player;
use fyrd_tabletop::{MAX_SIDES, Seat, SideId};

use super::title::side_panel;
use super::{Launch, Panels, Request, Screen, fresh_seed};
use crate::catalog::{Catalog, RANDOM_POINTS, Source};
use crate::stage::Lens;
use crate::ui::pictures;
use crate::ui::theme::*;
use crate::ui::widgets::{icon_button, main_button, part, text, toggle, wide_button};

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Setup), open_form);
    app.add_systems(
        EguiPrimaryContextPass,
        draw.in_set(Panels::Screen).run_if(in_state(Screen::Setup)),
    );
}

/// What decides the scenario.
#[derive(Clone, PartialEq)]
struct Terms {
    chosen: usize,
    points: u32,
    seed: u64,
    house_rules: Vec<HouseRule>,
}

/// The scenario and seed for some terms, or what is wrong with them.
type Loaded = Result<(Scenario, u64), String>;

#[derive(Resource)]
struct Form {
    /// Each with its name. The last is a random battle.
    sources: Vec<(String, Source)>,
    terms: Terms,
    /// As typed.
    seed: String,
    loaded: Option<(Terms, Loaded)>,
    /// The scenario's own rules that the player has switched off.
    waived: Vec<HouseRule>,
    seats: [(Seat, String); MAX_SIDES],
    strategic: bool,
    open_table: bool,
}

impl Form {
    fn new(catalog: &Catalog) -> Form {
        let named = |entry: crate::catalog::Entry| {
            (entry.scenario.map_or(entry.id, |s| s.name), entry.source)
        };
        let random = ("Random battle".to_owned(), Source::Random { points: RANDOM_POINTS });
        let terms =
            Terms { chosen: 0, points: RANDOM_POINTS, seed: fresh_seed(), house_rules: Vec::new() };
        Form {
            sources: catalog.entries().into_iter().map(named).chain([random]).collect(),
            seed: terms.seed.to_string(),
            terms,
            loaded: None,
            waived: Vec::new(),
            seats: [Seat::Human, Seat::Captain, Seat::Captain, Seat::Captain]
                .map(|seat| (seat, String::new())),
            strategic: false,
            open_table: false,
        }
    }

    fn load(&mut self, catalog: &Catalog) -> Loaded {
        self.loaded.take_if(|(terms, _)| *terms != self.terms);
        let Terms { chosen, points, seed, house_rules } = &self.terms;
        let load = || {
            let source = match &self.sources[*chosen].1 {
                Source::Random { .. } => &Source::Random { points: *points },
                source => source,
            };
            Ok((
                catalog.load(source, *seed, house_rules).map_err(|error| error.to_string())?,
                *seed,
            ))
        };
        let (mut scenario, seed) =
            self.loaded.get_or_insert_with(|| (self.terms.clone(), load())).1.clone()?;
        scenario.house_rules.retain(|rule| !self.waived.contains(rule));
        Ok((scenario, seed))
    }

    fn launch(&self, mut scenario: Scenario, seed: u64) -> Launch {
        scenario.strategic |= self.strategic;
        let players =
            self.seats[..scenario.armies.len()].iter().map(|(seat, name)| Player::new(*seat, name));
        let mut launch = Launch::new(scenario, players, seed);
        launch.record.options.open_table = self.open_table;
        launch
    }
}

/// The list is read afresh, for files that have changed. The seats stay as they were.
fn open_form(catalog: Res<Catalog>, old: Option<Res<Form>>, mut commands: Commands) {
    let mut form = Form::new(&catalog);
    old.into_iter()
        .for_each(|old| (form.seats, form.open_table) = (old.seats.clone(), old.open_table));
    commands.insert_resource(form);
}

fn draw(
    mut egui: EguiContexts,
    (catalog, mut form, mut lens): (Res<Catalog>, ResMut<Form>, ResMut<Lens>),
    mut requests: MessageWriter<Request>,
) -> Result {
    side_panel(egui.ctx_mut()?, &mut lens, 980.0, |ui| {
        _ = requests.write_batch(show(ui, &mut form, &catalog))
    });
    Ok(())
}

fn show(ui: &mut Ui, form: &mut Form, catalog: &Catalog) -> Option<Request> {
    ui.label(text("New battle", serif(32.0), GOLD));
    let (body, foot) =
        ui.available_rect_before_wrap().split_top_bottom_at_y(ui.max_rect().bottom() - 46.0);
    let (list, details) =
        body.with_max_y(body.bottom() - 10.0).split_left_right_at_x(body.left() + 236.0);
    egui::ScrollArea::vertical().show(&mut part(ui, "list", list), |ui| scenarios(ui, form));
    let loaded = form.load(catalog);
    egui::ScrollArea::vertical().auto_shrink(false).show(
        &mut part(ui, "details", details.with_min_x(details.left() + 22.0)),
        |ui| match &loaded {
            Ok((scenario, _)) => describe(ui, form, scenario),
            Err(problem) => _ = ui.label(text(problem, sans(14.0), ALARM)),
        },
    );
    let mut foot = part(ui, "foot", foot);
    foot.horizontal_centered(|ui| {
        let back = wide_button(ui, "Back", vec2(120.0, 44.0))
            .clicked()
            .then_some(Request::Go(Screen::Title));
        ui.add_space(132.0);
        seed(ui, form);
        ui.add_space(ui.available_width() - 220.0);
        let begin = ui
            .add_enabled_ui(loaded.is_ok() && form.seed.trim().parse::<u64>().is_ok(), |ui| {
                main_button(ui, "To battle", "", vec2(220.0, 44.0))
            })
            .inner;
        let launch = loaded
            .ok()
            .filter(|_| begin.clicked())
            .map(|(scenario, seed)| form.launch(scenario, seed));
        back.or(launch.map(|launch| Request::Open(Box::new(launch))))
    })
    .inner
}

fn scenarios(ui: &mut Ui, form: &mut Form) {
    ui.with_layout(egui::Layout::top_down_justified(egui::Align::Min), |ui| {
        ui.spacing_mut().button_padding.y = 8.0;
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        for (index, (name, _)) in form.sources.iter().enumerate() {
            if toggle(ui, text(name, serif(17.0), TEXT), form.terms.chosen == index).clicked() {
                (form.terms.chosen, form.terms.house_rules, form.waived) =
                    (index, Vec::new(), Vec::new());
            }
        }
    });
}

fn seed(ui: &mut Ui, form: &mut Form) {
    let label =
        ui.label("Seed").on_hover_text("The same seed and the same orders give the same dice.");
    ui.add(egui::TextEdit::singleline(&mut form.seed).desired_width(110.0)).labelled_by(label.id);
    if icon_button(ui, icon::DICE_FIVE, "Another seed").clicked() {
        form.seed = fresh_seed().to_string();
    }
    match form.seed.trim().parse() {
        Ok(seed) => form.terms.seed = seed,
        Err(_) => {
            ui.label(text("The seed must be a whole number.", sans(13.5), ALARM));
            return;
        }
    }
    if matches!(form.sources[form.terms.chosen].1, Source::Random { .. }) {
        ui.add(
            egui::Slider::new(&mut form.terms.points, RANDOM_BUDGETS).step_by(50.0).text("points"),
        );
    }
}

fn describe(ui: &mut Ui, form: &mut Form, scenario: &Scenario) {
    ui.label(text(&scenario.name, serif(24.0), TEXT));
    ui.label(text(&scenario.briefing, sans(14.0), TEXT));
    for (side, army) in SideId::all(MAX_SIDES).zip(&scenario.armies) {
        ui.separator();
        let points = army.points(scenario.size_table());
        let (seat, name) = &mut form.seats[side.index()];
        ui.horizontal(|ui| {
            pictures::inline_crest(ui, side, 26.0);
            ui.label(text(&army.name, serif(19.0), side_text(side)));
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                *seat = seat_buttons(ui, *seat).unwrap_or(*seat);
                if *seat == Seat::Human {
                    ui.add(
                        egui::TextEdit::singleline(name)
                            .hint_text("Your name")
                            .char_limit(30)
                            .desired_width(110.0),
                    );
                }
            });
        });
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
            for unit in army.units.iter().take(26) {
                let (rect, response) =
                    ui.allocate_exact_size(vec2(40.0, 40.0), egui::Sense::hover());
                pictures::portrait(ui.painter(), unit.look, side, rect);
                response.on_hover_text(format!(
                    "{}: {} troops of level {}",
                    unit.name, unit.troops, unit.level
                ));
            }
            ui.label(text(format!("  {points} points"), sans(12.5), MUTED));
        });
    }
    ui.separator();
    ui.horizontal_wrapped(|ui| {
        ui.label(text("House rules", bold(13.5), MUTED));
        for rule in HouseRule::ALL {
            let mut on = scenario.plays(rule);
            if ui.checkbox(&mut on, rule.name()).on_hover_text(rule.summary()).changed() {
                form.terms.house_rules.retain(|&other| other != rule);
                form.waived.retain(|&other| other != rule);
                if on { &mut form.terms.house_rules } else { &mut form.waived }.push(rule);
            }
        }
    });
    ui.horizontal_wrapped(|ui| {
        ui.label(text("The table", bold(13.5), MUTED));
        if !scenario.strategic {
            let help =
                "Each army fights as one whole, a day to the round, with no zones or tactics.";
            ui.checkbox(&mut form.strategic, "Strategic battle").on_hover_text(help);
        }
        ui.checkbox(&mut form.open_table, "Open table").on_hover_text(OPEN_TABLE);
    });
}

pub(super) const OPEN_TABLE: &str =
    "People see every side's tactics and boons, and there is no curtain.";

/// A button for each kind of seat, laid out from the right. Returns the one pressed.
pub(super) fn seat_buttons(ui: &mut Ui, now: Seat) -> Option<Seat> {
    let seats = [
        (Seat::Random, "Random", "Makes any legal choice."),
        (Seat::Captain, "Captain", "A competent opponent."),
        (Seat::Recruit, "Recruit", "An easy opponent that makes honest mistakes."),
        (Seat::Human, "Person", "Someone at this screen. Two or more take turns at it."),
    ];
    let button = |(seat, name, help)| {
        toggle(ui, name, seat == now).on_hover_text(help).clicked().then_some(seat)
    };
    seats.map(button).into_iter().flatten().next()
}
