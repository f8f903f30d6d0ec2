//! Whether a choice is allowed. Every list of choices and every disabled button goes through here.

use fyrd_tabletop::{SideId, UnitId};

use crate::{
    Ability, Action, Aid, Area, Arms, Band, Battle, Choice, Decision, Layer, Picks, Place, Refusal,
    Turn, Zone, strategic,
};

type Verdict = Result<(), Refusal>;

fn require(condition: bool, otherwise: Refusal) -> Verdict {
    if condition { Ok(()) } else { Err(otherwise) }
}

impl Battle {
    pub(crate) fn judge(&self, choice: &Choice) -> Verdict {
        match (self.decision().ok_or(Refusal::OutOfTurn)?, *choice) {
            (Decision::Deploy(side), Choice::Deploy { unit, area, layer }) => {
                self.may_deploy(side, unit, Place { zone: Zone::new(side, area), layer })
            }
            (Decision::Declare(side), Choice::Invoke { member, ability }) => {
                let member = usize::from(member);
                let spec = self.scenario().army(side).units.get(member).ok_or(Refusal::Absent)?;
                let state = self.army(side).members[member];
                require(state.living > 0, Refusal::Absent)?;
                require(spec.has(ability), Refusal::NotKnown)?;
                require(strategic::is_declared(ability), Refusal::Strategic)?;
                require(state.invoked.is_none(), Refusal::OncePerTurn)
            }
            (Decision::Pick(id), Choice::Pick(Picks { tactic, boon })) => {
                let boons = &self.spec(id).leader.boons;
                let knows_boon = boon.map_or(boons.is_empty(), |boon| boons.contains(&boon));
                require(self.spec(id).knows(tactic) && knows_boon, Refusal::NotKnown)
            }
            (Decision::Activate(side), Choice::Activate(id)) => {
                self.commands(side, id)?;
                require(!self.unit(id).acted, Refusal::AlreadyActed)?;
                require(self.in_command(id) || self.due(side).contains(id), Refusal::ActsLater)
            }
            (Decision::Act(_), Choice::Activate(_)) => Err(Refusal::TurnInProgress),
            (Decision::Act(_), choice) => {
                let turn = self.turn();
                self.may_begin(turn, choice.action().ok_or(Refusal::OutOfTurn)?)?;
                self.may_aim(turn.unit, choice)
            }
            (Decision::Deploy(_) | Decision::Declare(_), Choice::Ready)
            | (Decision::React(..), Choice::React(_))
            | (Decision::Stand(_), Choice::FightOn | Choice::Concede) => Ok(()),
            _ => Err(Refusal::OutOfTurn),
        }
    }

    /// The activation in progress. Call it only during one.
    #[inline]
    pub fn turn(&self) -> &Turn {
        self.state.turn.as_ref().expect("a unit is taking its turn")
    }

    fn commands(&self, side: SideId, id: UnitId) -> Verdict {
        let unit = self.units.get(id.index()).filter(|unit| unit.is_present());
        require(unit.ok_or(Refusal::Absent)?.side == side, Refusal::NotYours)
    }

    /// Ruling: sides deploy openly, in order, in any layer that a unit can reach. A unit that its
    /// scenario starts in the Front stays there.
    fn may_deploy(&self, side: SideId, id: UnitId, place: Place) -> Verdict {
        self.commands(side, id)?;
        require(self.spec(id).area.band() != Band::Front, Refusal::FixedStart)?;
        require(place.zone.area.band() != Band::Front, Refusal::NotADeploymentZone)?;
        require(self.unit(id).place != place, Refusal::AlreadyThere)?;
        require(self.setup.can_stand(self.spec(id), place), Refusal::Impassable)
    }

    /// The beats that `action` would take in `turn`.
    #[inline]
    pub fn beats(&self, turn: &Turn, action: Action) -> u8 {
        use Action::*;
        match action {
            Analyze | Flee | EndTurn => 0,
            Resupply | Transfer if turn.free_resupply => 0,
            Melee if self.scenario().strategic => 1,
            Move | Disengage | ChangeTactics | Occupy | Resupply | Transfer | Feint => 1,
            Charge | Melee | Shoot | Bombard | Batter | Support(_) | Hide => 2,
            Rest | Retreat | Rally => 3,
        }
    }

    /// Whether a unit is ever able to take `action`, with its gear and training, in this battle.
    #[inline]
    pub fn is_equipped_for(&self, id: UnitId, action: Action) -> Verdict {
        let spec = self.spec(id);
        if self.scenario().strategic {
            return require(matches!(action, Action::Melee | Action::EndTurn), Refusal::Strategic);
        }
        let knows = |ability| require(spec.has(ability), Refusal::NotKnown);
        match action {
            Action::Shoot => require(spec.arms().any(|arms| arms != Arms::Melee), Refusal::Unarmed),
            Action::Bombard | Action::Batter => {
                require(spec.gear.catapults.is_some(), Refusal::Unarmed)
            }
            Action::Support(aid) => {
                aid.ability().map_or(require(spec.healing_arts, Refusal::NotKnown), knows)
            }
            Action::Hide => knows(Ability::Stealth),
            Action::Feint => knows(Ability::DeceptiveTactics),
            Action::ChangeTactics => require(!spec.tactics.is_empty(), Refusal::NotKnown),
            _ => Ok(()),
        }
    }

    /// What an action needs whatever its target.
    pub(crate) fn may_begin(&self, turn: &Turn, action: Action) -> Verdict {
        let (id, unit) = (turn.unit, self.unit(turn.unit));
        match (unit.routed, action) {
            (Some(_), Action::Flee) => return Ok(()),
            (Some(round), Action::Rally) => {
                return require(self.state.round > round + 1, Refusal::MustFlee);
            }
            (Some(_), _) => return Err(Refusal::Routed),
            (None, Action::Flee | Action::Rally) => return Err(Refusal::NotRouted),
            (None, _) => self.is_equipped_for(id, action)?,
        }
        let (needs, left) = (self.beats(turn, action), turn.beats);
        require(needs == 0 || left > 0, Refusal::NoBeats)?;
        require(needs <= left, Refusal::Beats { needs, left })?;
        let free = require(!unit.is_engaged(), Refusal::Engaged);
        match action {
            Action::Move | Action::Charge => self.may_move(turn),
            Action::Shoot => {
                free?;
                let loaded = |arms| self.has_ammunition(id, arms);
                let shots = self.spec(id).arms().filter(|&arms| arms != Arms::Melee);
                shots.map(loaded).reduce(Result::or).unwrap_or(Err(Refusal::Unarmed))
            }
            Action::Bombard | Action::Batter => free.and(self.has_ammunition(id, Arms::Catapults)),
            Action::Analyze => require(!turn.analyzed, Refusal::OncePerTurn),
            Action::Disengage => {
                require(unit.is_engaged(), Refusal::NotEngaged)?;
                require(!turn.disengaged, Refusal::OncePerTurn)
            }
            Action::ChangeTactics => require(self.in_command(id), Refusal::OutOfCommand),
            Action::Occupy => self.may_occupy(id),
            // Ruling: being engaged does not stop a unit from taking or giving supplies.
            Action::Resupply => {
                require(unit.place == Zone::new(unit.side, Area::Camp).into(), Refusal::NotInCamp)?;
                require(self.army(unit.side).reserve > 0, Refusal::Reserve(0))?;
                require(self.spare_capacity(id) > 0, Refusal::Overloaded)
            }
            Action::Transfer => self.has_goods(id, 1),
            Action::Support(Aid::HealingArts) => free.and(self.has_goods(id, 1)),
            Action::Hide => {
                require(!unit.hidden, Refusal::AlreadyHidden)?;
                require(!self.is_watched(id), Refusal::Watched)
            }
            Action::Retreat => require(unit.place.zone.is_home_of(unit.side), Refusal::NotHome),
            _ => Ok(()),
        }
    }

    pub(crate) fn may_move(&self, turn: &Turn) -> Verdict {
        require(!self.unit(turn.unit).is_engaged(), Refusal::Engaged)?;
        require(!turn.halted, Refusal::Halted)?;
        let speed = self.speed(turn.unit);
        require(i32::from(turn.moves) < speed / 10, Refusal::NoMovesLeft(speed))
    }

    pub(crate) fn may_occupy(&self, id: UnitId) -> Verdict {
        let unit = self.unit(id);
        let Place { zone, layer } = unit.place;
        require(layer == Layer::Surface && self.is_walled(zone), Refusal::NoWall)?;
        require(!unit.on_wall, Refusal::AlreadyThere)?;
        require(!self.wall_held_against(id, zone), Refusal::WallHeld)?;
        require(!unit.is_engaged(), Refusal::Engaged)
    }

    /// Whether an enemy shares a unit's zone and layer.
    ///
    /// Ruling: for hiding, sheltering, feints, supplies and Healing Arts, as for melee, units in
    /// different layers are not in the same zone.
    pub(crate) fn is_watched(&self, id: UnitId) -> bool {
        self.enemies(id).any(|enemy| self.unit(enemy).place == self.unit(id).place)
    }

    fn has_goods(&self, id: UnitId, needs: u32) -> Verdict {
        let has = self.unit(id).goods;
        require(has >= needs, Refusal::Goods { needs, has })
    }

    fn has_ammunition(&self, id: UnitId, arms: Arms) -> Verdict {
        self.has_goods(id, self.spec(id).ammunition(arms, self.size_modifier(id)))
    }

    /// What an action needs of its target.
    pub(crate) fn may_aim(&self, id: UnitId, choice: Choice) -> Verdict {
        let unit = self.unit(id);
        let beside = |other| require(self.unit(other).place == unit.place, Refusal::NotTogether);
        let wields = |arms| {
            let close = matches!(arms, Arms::Melee | Arms::Blast(_));
            require(close && self.spec(id).armament(arms).is_some(), Refusal::Unarmed)
        };
        let on_field =
            |zone: Zone| require(zone.side.index() < self.setup.sides(), Refusal::Absent);
        match choice {
            Choice::Analyze { target, subject } => {
                self.may_target(id, target)?;
                let known = self.unit(target).intel.known_to(subject).contains(unit.side);
                require(!known, Refusal::AlreadyKnown)?;
                self.may_observe(id, target)
            }
            Choice::Move(to) => self.route(id, to).map(drop),
            Choice::Charge { target, arms } => {
                self.may_target(id, target)?;
                self.charge_route(id, self.unit(target).place)?;
                wields(arms)
            }
            Choice::Melee { target, arms } => {
                self.may_target(id, target)?;
                beside(target)?;
                require(!unit.is_engaged() || unit.foes.contains(target), Refusal::NotItsFoe)?;
                wields(arms)
            }
            Choice::Shoot { target, arms } => {
                self.may_target(id, target)?;
                self.carries(id, arms, self.unit(target).place)?;
                self.has_ammunition(id, arms)?;
                self.may_observe(id, target)
            }
            // Ruling: blind stones fall on hidden, invisible and sheltered units like any other.
            Choice::Bombard(zone) => {
                on_field(zone)?;
                self.carries(id, Arms::Catapults, zone.into())?;
                let there = |enemy| self.unit(enemy).place == zone.into();
                require(self.enemies(id).any(there), Refusal::NoTarget)?;
                require(!self.has_sight_of(id, zone.into(), false), Refusal::InSight)
            }
            // Ruling: any wall may be battered, since the enemy can take one's own. Out of sight it
            // is still the wall that is hit, at the usual -20.
            Choice::Batter(zone) => {
                require(self.is_walled(zone), Refusal::NoWall)?;
                self.carries(id, Arms::Catapults, zone.into())
            }
            Choice::ChangeTactics(tactic) => {
                require(self.spec(id).knows(tactic), Refusal::NotKnown)?;
                require(unit.picks.tactic != tactic, Refusal::SameTactic)
            }
            Choice::Resupply { goods } => {
                let reserve = self.army(unit.side).reserve;
                require(goods <= reserve, Refusal::Reserve(reserve))?;
                self.may_carry(id, goods)
            }
            Choice::Transfer { to, goods } => {
                self.may_help(id, to)?;
                require(to != id, Refusal::AlreadyThere)?;
                beside(to)?;
                self.has_goods(id, goods)?;
                self.may_carry(to, goods)
            }
            Choice::Support { target, aid } => {
                self.may_help(id, target)?;
                let distance = self.distance(id, target);
                match aid {
                    Aid::HealingArts => beside(target),
                    // Nothing can stand between units so close, but deep water can hide them.
                    _ if distance <= 1 => require(self.has_sight(id, target), Refusal::NoSight),
                    _ => Err(Refusal::OutOfRange { distance, reach: 1 }),
                }
            }
            Choice::Feint(target) => self.may_target(id, target).and_then(|()| beside(target)),
            _ => Ok(()),
        }
    }

    fn may_help(&self, id: UnitId, other: UnitId) -> Verdict {
        let present = self.units.get(other.index()).is_some_and(|unit| unit.is_present());
        require(present, Refusal::Absent)?;
        require(self.allied(id, other), Refusal::NotAnAlly)
    }

    fn may_carry(&self, id: UnitId, goods: u32) -> Verdict {
        require(goods > 0, Refusal::NoAmount)?;
        require(goods <= self.spare_capacity(id), Refusal::Overloaded)
    }
}
