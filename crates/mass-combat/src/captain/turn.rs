//! A unit's turn. Each beat is spent on the first step of the best plan that the beats left allow.

use fyrd_tabletop::UnitId;

use super::danger::Threats;
use super::posts::Posts;
use super::worth::{CAUTION, FUTILE, Role};
use super::{Best, Mind, march, melee, parting, supply, volley};
use crate::{Action, BEATS, Battle, Choice, Picks, Place, Subject, Tactic, Test, Turn, Unit};

// Shares of a unit's points.
/// What it costs a shooter or helper to stand alone within reach of many fighters.
const PERIL: f64 = 0.15;
/// The same for a fighter in the first round. It wanes, so that no standoff lasts.
const WARINESS: f64 = 0.3;
/// Being hidden with the enemy near.
const AMBUSH: f64 = 0.06;
/// The worth of a deed above which no better place to do it from is looked for.
const GOOD_ENOUGH: f64 = 0.08;

/// The chance to rally below which a routed unit does better to get away.
const FORLORN: f64 = 0.08;

/// The unit whose turn it is.
pub struct Actor<'a> {
    pub battle: &'a Battle,
    pub id: UnitId,
    pub unit: &'a Unit,
    pub turn: &'a Turn,
    pub role: Role,
    pub points: f64,
    pub posts: Posts,
}

pub fn act(battle: &Battle, id: UnitId, mind: &mut Mind) -> Choice {
    let (unit, turn) = (battle.unit(id), battle.turn());
    if unit.routed.is_some() {
        let may_rally = battle.may_begin(turn, Action::Rally).is_ok();
        let rallies = may_rally && battle.trial(id, Test::Rally).chance() > FORLORN;
        return if rallies { Choice::Rally } else { Choice::Flee };
    }
    if let Some(analysis) = mind.is_captain().then(|| analysis(battle, turn)).flatten() {
        return analysis;
    }
    let (role, points, posts) = (battle.role(id), battle.points(id), Posts::of(battle, id));
    Actor { battle, id, unit, turn, role, points, posts }.plan(mind)
}

/// The tactic of a unit that it is fighting comes before any other.
fn analysis(battle: &Battle, turn: &Turn) -> Option<Choice> {
    battle.may_begin(turn, Action::Analyze).ok()?;
    let foes = battle.unit(turn.unit).foes.iter();
    let mut looks = foes.map(|target| Choice::Analyze { target, subject: Subject::Tactic });
    looks.find(|&look| battle.may_aim(turn.unit, look).is_ok()).or_else(|| battle.best_analysis())
}

impl Actor<'_> {
    pub fn may(&self, action: Action) -> bool {
        self.battle.may_begin(self.turn, action).is_ok()
    }

    /// What the unit gains in objectives and walls by ending its turn at `place`.
    pub fn gain_at(&self, place: Place) -> f64 {
        self.posts.worth(place) - self.posts.worth(self.unit.place)
    }

    /// What it costs to be caught at `place` by the enemy's fighters.
    pub fn peril(&self, place: Place) -> f64 {
        if self.unit.on_wall && place == self.unit.place {
            return 0.0;
        }
        let fear = match self.role {
            Role::Fighter => WARINESS / f64::from(self.battle.state.round),
            _ => PERIL,
        };
        fear * self.points * self.battle.press(self.id, place).isolation(self.points)
    }

    fn plan(&self, mind: &mut Mind) -> Choice {
        let Actor { battle, id, unit, turn, .. } = *self;
        // With just two beats, a chore would cost the unit its deed.
        let chore = || supply::restock(self).or(self.may(Action::Occupy).then_some(Choice::Occupy));
        let chore_first = turn.beats != 2 || battle.has_run_out(id);
        if let Some(chore) = chore_first.then(chore).flatten() {
            return chore;
        }
        if self.is_spent() {
            return Choice::Retreat;
        }

        let mut best = Best::above(0.0);
        match turn.beats {
            2.. => self.offer_deeds(mind, &mut best),
            _ if mind.is_captain() => {
                self.offer_guard(&mut best);
                volley::offer_shelter(self, &mut best);
            }
            _ => {}
        }
        let called_away = self.posts.iter().any(|post| post.worth > best.worth);
        if (best.option.is_none() || called_away) && self.may(Action::Move) {
            march::offer_march(self, mind, &mut best);
        }
        if let Some(choice) = best.option.or_else(chore) {
            return choice;
        }

        if turn.beats >= 2 && mind.is_captain() {
            self.offer_guard(&mut best);
        }
        let may_rest = self.may(Action::Rest) && !unit.is_engaged() && !unit.traits.mindless;
        let rests = may_rest && Threats::to(battle, id, None).is_empty();
        best.option.unwrap_or(if rests { Choice::Rest } else { Choice::EndTurn })
    }

    /// Offers every use of two beats, and with a third to spare, each step that leads to one.
    fn offer_deeds(&self, mind: &mut Mind, best: &mut Best<Choice>) {
        let Actor { battle, id, unit, .. } = *self;
        let spare_beat = self.turn.beats == BEATS;
        melee::offer_assaults(self, mind, best);
        if self.role != Role::Fighter || battle.spec(id).spends_goods() {
            volley::offer_deeds(battle, id, mind, best);
            if spare_beat && best.worth < GOOD_ENOUGH * self.points && self.may(Action::Move) {
                volley::offer_vantages(self, mind, best);
            }
        }
        if spare_beat && unit.is_engaged() && mind.is_captain() {
            parting::offer_escape(self, mind, best);
        }
        self.offer_hiding(best);
    }

    /// Whether the unit adds nothing to its army's strength, and would only be cut down if it stayed.
    fn is_spent(&self) -> bool {
        let Actor { battle, id, unit, .. } = *self;
        unit.fit() <= unit.casualties
            && unit.living > unit.casualties
            && battle.army(unit.side).commander != id
            && self.may(Action::Retreat)
            && battle.loss(id, f64::from(unit.living))
                <= 2.0 * Threats::to(battle, id, None).cost(battle, unit.picks)
    }

    fn offer_hiding(&self, best: &mut Best<Choice>) {
        let Actor { battle, id, .. } = *self;
        // With a beat to spare, it closes in first.
        let near = if self.turn.beats == BEATS { 2 } else { 3 };
        if self.may(Action::Hide) && battle.enemies(id).any(|foe| battle.distance(id, foe) <= near)
        {
            let worth = AMBUSH * self.points * battle.trial(id, Test::Hide).chance();
            best.offer(Choice::Hide, worth);
        }
    }

    /// Offers to turn Defensive for the rest of the round.
    fn offer_guard(&self, best: &mut Best<Choice>) {
        let Actor { battle, id, unit, .. } = *self;
        let change = Choice::ChangeTactics(Tactic::Defensive);
        if !self.may(Action::ChangeTactics) || battle.may_aim(id, change).is_err() {
            return;
        }
        let threats = Threats::to(battle, id, None);
        let guarded = Picks { tactic: Tactic::Defensive, ..unit.picks };
        let saved = threats.cost(battle, unit.picks) - threats.cost(battle, guarded);
        if saved > FUTILE {
            best.offer(change, CAUTION * (saved - battle.cost_of_changing(id, unit.picks)));
        }
    }
}
