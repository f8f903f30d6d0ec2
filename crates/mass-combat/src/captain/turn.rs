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
        let (fresh, standard) = (turn.beats == BEATS, turn.beats >= 2);
        // Neither of these is worth a turn's deed, unless there is no deed without it.
        let chore = || supply::restock(self).or(self.may(Action::Occupy).then_some(Choice::Occupy));
        let urgent = turn.beats != 2 || battle.has_run_out(id);
        if let Some(chore) = urgent.then(chore).flatten() {
            return chore;
        }
        if fresh && self.is_spent() {
            return Choice::Retreat;
        }

        let mut best = Best::above(0.0);
        let may_move = self.may(Action::Move);
        if standard {
            melee::offer_assaults(self, mind, &mut best);
            let spec = battle.spec(id);
            let distant = self.role != Role::Fighter || spec.spends_goods();
            if distant {
                volley::offer_deeds(battle, id, mind, &mut best);
            }
            if distant && fresh && may_move && best.worth < GOOD_ENOUGH * self.points {
                volley::offer_vantages(self, mind, &mut best);
            }
            if fresh && unit.is_engaged() && mind.is_captain() {
                parting::offer_escape(self, mind, &mut best);
            }
            self.offer_hiding(&mut best);
        } else if mind.is_captain() {
            self.offer_guard(&mut best);
            if may_move && self.role != Role::Fighter {
                volley::offer_shelter(self, &mut best);
            }
        }
        let called_away = self.posts.iter().any(|post| post.worth > best.worth);
        if may_move && (best.option.is_none() || called_away) {
            march::offer_march(self, mind, &mut best);
        }
        best.option = best.option.or_else(chore);
        if best.option.is_none() && standard && mind.is_captain() {
            self.offer_guard(&mut best);
        }
        let rest = || {
            let safe = fresh && !unit.is_engaged() && Threats::to(battle, id, None).is_empty();
            (safe && !unit.traits.mindless).then_some(Choice::Rest)
        };
        best.option.or_else(rest).unwrap_or(Choice::EndTurn)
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
