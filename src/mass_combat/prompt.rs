//! What a person is being asked, and what a click on each unit or zone would answer. All of it is
//! found by asking the rules about that person's view.

use fyrd_mass_combat::{
    Action, Area, Arms, Attack, Battle, Choice, Decision, Energy, Layer, Place, Refusal, Subject,
    Task, Zone,
};
use fyrd_tabletop::dice::Scripted;
use fyrd_tabletop::{Ruleset, SideId, Silence, UnitId};

/// Somewhere that the acting unit could be this turn, and what it could do there.
pub struct Way {
    /// The choices that get it there, starting with its activation if it has had none.
    pub steps: Vec<Choice>,
    pub battle: Battle,
    /// Empty once the steps have used every beat.
    pub choices: Vec<Choice>,
}

impl Way {
    pub fn moves(&self) -> u8 {
        self.steps.iter().filter(|step| matches!(step, Choice::Move(_))).count() as u8
    }

    /// The whole order that ends in `choice`.
    pub fn then(&self, choice: Choice) -> Vec<Choice> {
        self.steps.iter().copied().chain([choice]).collect()
    }

    pub fn place(&self) -> Place {
        self.battle.unit(self.battle.turn().unit).place
    }
}

pub struct Prompt {
    pub side: SideId,
    pub decision: Decision,
    pub view: Battle,
    /// The unit that the person has in hand.
    pub selected: Option<UnitId>,
    /// In a unit's turn: where it stands, and then wherever it can march, nearest first.
    pub ways: Vec<Way>,
}

/// How a person wants the next order carried out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Means {
    /// With none, a click on an enemy makes the best attack and a click on a zone marches there.
    pub action: Option<Action>,
    /// With none, whichever does most.
    pub arms: Option<Arms>,
    pub energy: Option<Energy>,
    pub subject: Subject,
    /// With none, the most that is useful.
    pub goods: Option<u32>,
}

impl Default for Means {
    fn default() -> Means {
        Means { action: None, arms: None, energy: None, subject: Subject::Tactic, goods: None }
    }
}

/// What a click would do.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Aim {
    #[default]
    Nothing,
    Select(UnitId),
    Deploy(Choice),
    /// Follow this one of the prompt's ways, and then make the choice if there is one.
    Order(usize, Option<Choice>),
    Refused(Refusal),
}

impl Prompt {
    /// `view` is the deciding side's. `wanted` stays in hand if it can.
    pub fn new(view: Battle, side: SideId, wanted: Option<UnitId>) -> Option<Prompt> {
        let decision = view.decision()?;
        let selected = match decision {
            Decision::Act(id) | Decision::React(id, _) => Some(id),
            Decision::Deploy(_) => wanted.filter(|&id| view.unit(id).side == side),
            Decision::Activate(_) => {
                let due = view.due(side);
                let first = due.iter().min_by_key(|&id| !view.unit(id).is_steady());
                wanted.filter(|&id| due.contains(id)).or(first)
            }
            _ => None,
        };
        let start = match (decision, selected) {
            (Decision::Activate(_), Some(id)) => {
                Some((vec![Choice::Activate(id)], view.with_turn_of(id).ok()?))
            }
            (Decision::Act(_), _) => Some((Vec::new(), view.clone())),
            _ => None,
        };
        let ways = start.map_or(Vec::new(), |(steps, battle)| explore(steps, battle));
        Some(Prompt { side, decision, view, selected, ways })
    }

    /// The unit whose turn it is, or would be.
    pub fn actor(&self) -> Option<UnitId> {
        self.selected.filter(|_| !self.ways.is_empty())
    }

    /// The units that are to pick a tactic and a boon, in the order asked.
    pub fn pickers(&self) -> impl Iterator<Item = UnitId> {
        self.view.state.agenda.iter().rev().map_while(|task| match *task {
            Task::Ask(Decision::Pick(id)) if self.view.unit(id).side == self.side => Some(id),
            _ => None,
        })
    }

    /// Each choice of the kind in hand, with the index of the way that leads to it.
    fn offers(&self, action: Option<Action>) -> impl Iterator<Item = (usize, Choice)> {
        let ways = self.ways.iter().enumerate();
        let all =
            ways.flat_map(|(index, way)| way.choices.iter().map(move |&choice| (index, choice)));
        all.filter(move |&(way, choice)| match (action, choice.action()) {
            (None, kind) => is_attack(kind),
            (wanted, kind) => wanted == kind && (way == 0 || is_attack(kind)),
        })
    }

    /// Why no click could carry out `action`, if none could.
    pub fn why_not(&self, action: Action) -> Option<Refusal> {
        self.ways
            .first()?
            .battle
            .why_not(action)
            .filter(|_| self.offers(Some(action)).next().is_none())
    }

    /// The whole order for following a way and then making `choice`. An army that fights as a whole
    /// and has one enemy makes all its attacks at once.
    pub fn order(&self, way: usize, choice: Option<Choice>) -> Vec<Choice> {
        let way = &self.ways[way];
        let duel = self.view.scenario().strategic && self.targets(None).count() == 1;
        let times = if duel { usize::from(way.battle.turn().beats) } else { 1 };
        way.steps.iter().copied().chain(std::iter::repeat_n(choice, times).flatten()).collect()
    }

    /// The units that a click would act on. One may come more than once.
    pub fn targets(&self, action: Option<Action>) -> impl Iterator<Item = UnitId> {
        self.offers(action).filter_map(|(_, choice)| choice.target())
    }

    /// The arms with which `action` can be taken here.
    pub fn arms_for(&self, action: Action) -> Vec<Arms> {
        let mut all = Vec::new();
        for arms in self
            .offers(Some(action))
            .filter_map(|(way, choice)| Some(self.attack(way, choice)?.arms))
        {
            if !all
                .iter()
                .any(|known| std::mem::discriminant(known) == std::mem::discriminant(&arms))
            {
                all.push(arms);
            }
        }
        all
    }

    pub fn attack(&self, way: usize, choice: Choice) -> Option<Attack> {
        self.ways[way].battle.attack_of(self.actor()?, &choice)
    }

    /// The zones that a click would act on, each with the Moves that it takes.
    pub fn zones(&self, means: &Means) -> Vec<(Zone, u8)> {
        let cost = |zone| match self.aim_at_zone(zone, means) {
            Aim::Deploy(_) => Some((zone, 1)),
            Aim::Order(way, _) => Some((zone, self.ways[way].moves())),
            _ => None,
        };
        Zone::all(self.view.setup.sides()).filter_map(cost).collect()
    }

    pub fn aim(&self, unit: Option<UnitId>, zone: Option<Zone>, means: &Means) -> Aim {
        let at_unit = unit.map_or(Aim::Nothing, |unit| self.aim_at_unit(unit, means));
        match (at_unit, zone) {
            (Aim::Nothing, Some(zone)) => match (self.aim_at_zone(zone, means), unit) {
                (Aim::Nothing, Some(id)) if self.is_waiting(id) => {
                    Aim::Refused(Refusal::TurnInProgress)
                }
                (aim, _) => aim,
            },
            (aim, _) => aim,
        }
    }

    /// Whether `id` is one of this side's units that must wait for the turn in progress.
    fn is_waiting(&self, id: UnitId) -> bool {
        matches!(self.decision, Decision::Act(actor) if actor != id)
            && self.view.due(self.side).contains(id)
    }

    fn aim_at_unit(&self, id: UnitId, means: &Means) -> Aim {
        let own = self.view.unit(id).side == self.side;
        if matches!(self.decision, Decision::Deploy(_)) && own {
            return Aim::Select(id);
        }
        let Some(actor) = self.actor() else { return Aim::Nothing };
        let offers = self.offers(means.action).filter(|(_, choice)| choice.target() == Some(id));
        let offers = offers.filter_map(|(way, choice)| Some((way, self.suit(way, choice, means)?)));
        // Ties go to the first offer, and staying put comes before any march.
        let best = offers.min_by(|a, b| {
            (a.0 > 0).cmp(&(b.0 > 0)).then(self.worth(*b, means).total_cmp(&self.worth(*a, means)))
        });
        if let Some((way, choice)) = best {
            return Aim::Order(way, Some(choice));
        }
        match self.likely_meant(actor, id, means) {
            Some(choice) => {
                self.ways[0].battle.check(&choice).err().map_or(Aim::Nothing, Aim::Refused)
            }
            None if own
                && means.action.is_none()
                && matches!(self.decision, Decision::Activate(_)) =>
            {
                self.view
                    .check(&Choice::Activate(id))
                    .map_or_else(Aim::Refused, |()| Aim::Select(id))
            }
            None => Aim::Nothing,
        }
    }

    /// `choice` as the person wants it, or none if it is not what they want.
    fn suit(&self, way: usize, choice: Choice, means: &Means) -> Option<Choice> {
        if let (Choice::Transfer { to, .. }, Some(goods)) = (choice, means.goods) {
            return Some(Choice::Transfer { to, goods })
                .filter(|c| self.ways[way].battle.check(c).is_ok());
        }
        let Some(attack) = self.attack(way, choice) else { return Some(choice) };
        let energy = means.energy.unwrap_or(self.view.spec(attack.attacker).energy);
        let kind = std::mem::discriminant;
        let right_energy = !matches!(attack.arms, Arms::Blast(other) if other != energy);
        (right_energy && means.arms.is_none_or(|arms| kind(&arms) == kind(&attack.arms)))
            .then_some(choice)
    }

    fn worth(&self, (way, choice): (usize, Choice), means: &Means) -> f64 {
        // Without either unit's picks, so that on a shared screen the order offered gives none away.
        let plain = fyrd_mass_combat::Picks::PLAIN;
        match (self.attack(way, choice), choice) {
            (Some(attack), _) => {
                self.ways[way].battle.profile_if(attack, plain, plain).rough_mean()
            }
            (_, Choice::Analyze { subject, .. }) => f64::from(subject == means.subject),
            _ => 0.0,
        }
    }

    /// The order that a click on `target` most likely stands for, to ask the rules what is wrong.
    fn likely_meant(&self, actor: UnitId, target: UnitId, means: &Means) -> Option<Choice> {
        let shot = means.arms.or(self.view.spec(actor).arms().find(|&arms| arms != Arms::Melee));
        let action = means.action.or(match () {
            _ if self.view.allied(actor, target) => None,
            _ if self.view.distance(actor, target) == 0 => Some(Action::Melee),
            _ if shot.is_some_and(|arms| arms != Arms::Dropped) => Some(Action::Shoot),
            _ => Some(Action::Charge),
        });
        Some(match action? {
            Action::Melee => Choice::Melee { target, arms: Arms::Melee },
            Action::Charge => Choice::Charge { target, arms: Arms::Melee },
            Action::Shoot => Choice::Shoot { target, arms: shot? },
            Action::Analyze => Choice::Analyze { target, subject: means.subject },
            Action::Support(aid) => Choice::Support { target, aid },
            Action::Transfer => Choice::Transfer { to: target, goods: means.goods.unwrap_or(1) },
            Action::Feint => Choice::Feint(target),
            _ => return None,
        })
    }

    /// The deployment of `unit` in `area`, at the height that it has now if it can be.
    pub fn deployment(&self, unit: UnitId, area: Area) -> Aim {
        let layers = [self.view.unit(unit).place.layer, Layer::Surface];
        let [kept, surface] = layers.map(|layer| Choice::Deploy { unit, area, layer });
        match (self.view.check(&kept), self.view.check(&surface)) {
            (Ok(()), _) => Aim::Deploy(kept),
            (Err(Refusal::AlreadyThere), _) => Aim::Nothing,
            (_, Ok(())) => Aim::Deploy(surface),
            (_, Err(refusal)) => Aim::Refused(refusal),
        }
    }

    fn aim_at_zone(&self, zone: Zone, means: &Means) -> Aim {
        if let (Decision::Deploy(side), Some(unit)) = (self.decision, self.selected) {
            return match zone.side == side {
                true => self.deployment(unit, zone.area),
                false => Aim::Refused(Refusal::NotADeploymentZone),
            };
        }
        let Some(here) = self.ways.first() else { return Aim::Nothing };
        let order = |choice| {
            here.battle.check(&choice).map_or_else(Aim::Refused, |()| Aim::Order(0, Some(choice)))
        };
        match means.action {
            Some(Action::Bombard) => order(Choice::Bombard(zone)),
            Some(Action::Batter) => order(Choice::Batter(zone)),
            None if here.choices.contains(&Choice::Batter(zone))
                && !self.view.setup.allies(self.side).contains(zone.side) =>
            {
                order(Choice::Batter(zone))
            }
            None | Some(Action::Move) if zone != here.place().zone => {
                let arrives =
                    self.ways.iter().enumerate().filter(|(_, way)| way.place().zone == zone);
                match arrives
                    .min_by_key(|(_, way)| (way.place().layer != here.place().layer, way.moves()))
                {
                    Some((way, _)) => Aim::Order(way, None),
                    None if means.action.is_none() => Aim::Nothing,
                    None => order(Choice::Move(Place { zone, ..here.place() })),
                }
            }
            _ => Aim::Nothing,
        }
    }
}

/// The actions that a march may lead up to.
fn is_attack(action: Option<Action>) -> bool {
    matches!(action, Some(Action::Melee | Action::Charge | Action::Shoot))
}

/// Makes an activation or a Move, neither of which rolls dice, and asks for the next action if
/// there are beats left for one.
fn walk(battle: &mut Battle, step: &Choice) -> Result<(), Refusal> {
    let no_dice = &mut Scripted::default();
    battle.apply(step, no_dice, &mut Silence)?;
    if battle.decision().is_none() && battle.turn().beats > 0 {
        battle.step(no_dice, &mut Silence);
    }
    Ok(())
}

/// Checks an order up to its first roll, so that it is never left half carried out.
pub fn rehearse(battle: &Battle, order: &[Choice]) -> Result<(), Refusal> {
    let mut battle = battle.clone();
    for choice in order {
        match choice {
            Choice::Activate(_) | Choice::Move(_) => walk(&mut battle, choice)?,
            _ => return battle.check(choice),
        }
    }
    Ok(())
}

/// Follows every Move from `battle`, breadth first.
fn explore(steps: Vec<Choice>, battle: Battle) -> Vec<Way> {
    let way = |steps, battle: Battle| {
        let mut choices = Vec::new();
        battle.choices(&mut choices);
        Way { steps, battle, choices }
    };
    let mut ways = vec![way(steps, battle)];
    let mut explored = 0;
    while explored < ways.len() {
        for choice in ways[explored].choices.clone() {
            let Choice::Move(to) = choice else { continue };
            if ways.iter().any(|way| way.place() == to) {
                continue;
            }
            let mut battle = ways[explored].battle.clone();
            if walk(&mut battle, &choice).is_ok() {
                ways.push(way(ways[explored].then(choice), battle));
            }
        }
        explored += 1;
    }
    ways
}
