//! The legal choices, listed.

use fyrd_tabletop::{Ruleset, Silence, UnitId};
use smallvec::SmallVec;

use crate::{Action, Area, Arms, Battle, Choice, Decision, Energy, Picks, Refusal, Subject, Zone};

impl Battle {
    pub(crate) fn list(&self, out: &mut Vec<Choice>) {
        let legal = |choice: &Choice| self.judge(choice).is_ok();
        match self.decision() {
            None => {}
            Some(Decision::Deploy(side)) => {
                out.push(Choice::Ready);
                for unit in self.setup.roster(side) {
                    for area in Area::ALL {
                        let deploy = |&layer| Choice::Deploy { unit, area, layer };
                        out.extend(self.spec(unit).layers().iter().map(deploy).filter(legal));
                    }
                }
            }
            Some(Decision::Declare(side)) => {
                out.push(Choice::Ready);
                for (member, spec) in (0..=u8::MAX).zip(&self.scenario().army(side).units) {
                    let invoke = |&ability| Choice::Invoke { member, ability };
                    out.extend(spec.abilities.iter().map(invoke).filter(legal));
                }
            }
            Some(Decision::Pick(id)) => {
                let (spec, boons) = (self.spec(id), &self.spec(id).leader.boons);
                for tactic in spec.known_tactics() {
                    let known = boons.iter().copied().map(Some);
                    let boons = known.chain(boons.is_empty().then_some(None));
                    out.extend(boons.map(|boon| Choice::Pick(Picks { tactic, boon })));
                }
            }
            Some(Decision::Activate(side)) => {
                out.extend(self.due(side).iter().map(Choice::Activate))
            }
            Some(Decision::Act(_)) => {
                Action::ALL.into_iter().for_each(|action| self.list_action(action, out));
            }
            Some(Decision::React(..)) => out.extend([Choice::React(true), Choice::React(false)]),
            Some(Decision::Stand(_)) => out.extend([Choice::FightOn, Choice::Concede]),
        }
    }

    /// Appends the legal choices of one kind for the unit whose turn it is.
    pub fn list_action(&self, action: Action, out: &mut Vec<Choice>) {
        let turn = self.turn();
        if self.may_begin(turn, action).is_err() {
            return;
        }
        let (id, unit) = (turn.unit, self.unit(turn.unit));
        let mut offer = |choice| {
            if self.may_aim(id, choice).is_ok() {
                out.push(choice);
            }
        };
        let mut offer_attacks = |attack: fn(UnitId, Arms) -> Choice| {
            let arms = self.every_arms(id);
            for target in self.enemies(id) {
                arms.iter().for_each(|&arms| offer(attack(target, arms)));
            }
        };
        match action {
            Action::Charge => offer_attacks(|target, arms| Choice::Charge { target, arms }),
            Action::Melee => offer_attacks(|target, arms| Choice::Melee { target, arms }),
            Action::Shoot => offer_attacks(|target, arms| Choice::Shoot { target, arms }),
            Action::Analyze => self.enemies(id).for_each(|target| {
                Subject::BOTH
                    .into_iter()
                    .for_each(|subject| offer(Choice::Analyze { target, subject }));
            }),
            Action::Move => out.extend(self.destinations(id).map(Choice::Move)),
            Action::Bombard => Zone::all(self.setup.sides()).map(Choice::Bombard).for_each(offer),
            Action::Batter => self.state.walls.iter().for_each(|w| offer(Choice::Batter(w.zone))),
            Action::ChangeTactics => {
                self.spec(id).known_tactics().map(Choice::ChangeTactics).for_each(offer);
            }
            Action::Resupply => {
                let amounts = self.useful_amounts(id, self.army(unit.side).reserve);
                amounts.for_each(|goods| offer(Choice::Resupply { goods }));
            }
            Action::Transfer => {
                for to in self.friends(id).filter(|&to| self.unit(to).place == unit.place) {
                    let amounts = self.useful_amounts(to, unit.goods);
                    amounts.for_each(|goods| offer(Choice::Transfer { to, goods }));
                }
            }
            Action::Support(aid) => {
                self.friends(id).for_each(|target| offer(Choice::Support { target, aid }));
            }
            Action::Feint => self.enemies(id).map(Choice::Feint).for_each(offer),
            Action::Disengage => offer(Choice::Disengage),
            Action::Occupy => offer(Choice::Occupy),
            Action::Hide => offer(Choice::Hide),
            Action::Rest => offer(Choice::Rest),
            Action::Retreat => offer(Choice::Retreat),
            Action::Flee => offer(Choice::Flee),
            Action::Rally => offer(Choice::Rally),
            Action::EndTurn => offer(Choice::EndTurn),
        }
    }

    /// A unit's arms, with a blast of each energy.
    fn every_arms(&self, id: UnitId) -> SmallVec<[Arms; 12]> {
        let mut all = SmallVec::new();
        for arms in self.spec(id).arms() {
            match arms {
                Arms::Blast(_) => all.extend(Energy::ALL.iter().copied().map(Arms::Blast)),
                _ => all.push(arms),
            }
        }
        all
    }

    /// Of `on_offer` Goods: as many as `id` can take without slowing further, then all it can carry.
    fn useful_amounts(&self, id: UnitId, on_offer: u32) -> impl Iterator<Item = u32> {
        let most = self.spare_capacity(id).min(on_offer);
        let step = self.load_step(id);
        let light = step - 1 - self.load(id) % step;
        (light < most).then_some(light).into_iter().chain([most])
    }

    /// Why the unit whose turn it is has no legal choice of this kind, if it has none.
    pub fn why_not(&self, action: Action) -> Option<Refusal> {
        let mut choices = Vec::new();
        self.list_action(action, &mut choices);
        let no_target = match action {
            Action::Melee => Refusal::NoEnemyHere,
            Action::Feint => Refusal::NoEnemyHere,
            Action::Charge => Refusal::NobodyToCharge,
            Action::Analyze => Refusal::NothingToLearn,
            Action::Transfer => Refusal::NobodyToSupply,
            Action::Move => Refusal::NowhereToGo,
            _ => Refusal::NoTarget,
        };
        choices.is_empty().then(|| self.may_begin(self.turn(), action).err().unwrap_or(no_target))
    }

    /// The battle as it would be once `id` is activated. That rolls nothing, so an interface can
    /// show a unit's options before the player commits to it.
    pub fn with_turn_of(&self, id: UnitId) -> Result<Battle, Refusal> {
        let mut battle = self.clone();
        let no_dice = &mut fyrd_tabletop::dice::Scripted::default();
        battle.apply(&Choice::Activate(id), no_dice, &mut Silence)?;
        Ok(battle)
    }

    /// The free Analyze Unit that is most worth making now: the tactic of a nearby enemy, before
    /// any boon.
    pub fn best_analysis(&self) -> Option<Choice> {
        let turn = self.turn();
        self.may_begin(turn, Action::Analyze).ok()?;
        Subject::BOTH.into_iter().find_map(|subject| {
            let analyze = |target| Choice::Analyze { target, subject };
            let open = |&target: &UnitId| self.may_aim(turn.unit, analyze(target)).is_ok();
            let targets = self.enemies(turn.unit).filter(open);
            targets.min_by_key(|&target| self.distance(turn.unit, target)).map(analyze)
        })
    }
}
