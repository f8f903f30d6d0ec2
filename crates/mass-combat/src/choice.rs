//! The questions that a battle asks, and the answers to them.

use fyrd_tabletop::{SideId, UnitId};
use serde::{Deserialize, Serialize};

use crate::{Ability, Area, Arms, Layer, Picks, Place, Subject, Tactic, Zone};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Decision {
    /// Any number of [`Choice::Deploy`], then [`Choice::Ready`].
    Deploy(SideId),
    /// [`Choice::Pick`], in secret.
    Pick(UnitId),
    /// In a strategic battle: any number of [`Choice::Invoke`], then [`Choice::Ready`].
    Declare(SideId),
    /// [`Choice::Activate`].
    Activate(SideId),
    /// One action of the unit whose turn it is.
    Act(UnitId),
    /// [`Choice::React`], against the unit whose turn it is.
    React(UnitId, Reaction),
    /// At the end of a round: [`Choice::FightOn`] or [`Choice::Concede`].
    Stand(SideId),
}

/// What a unit may do in an enemy's turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reaction {
    /// Strike a charger first. Uses the reaction.
    Brace,
    /// Strike a unit that changes tactics. Uses the reaction.
    Opportunity,
    /// Try to stop a Disengage.
    Contest,
    /// Take the attack that a won contest earns.
    FreeAttack,
}

/// Help that one unit gives another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Aid {
    EnchantedDefenses,
    InspireCourage,
    HealingMagic,
    HealingArts,
}

impl Aid {
    pub const ALL: [Aid; 4] =
        [Aid::EnchantedDefenses, Aid::InspireCourage, Aid::HealingMagic, Aid::HealingArts];

    /// None for Healing Arts, which is training.
    pub fn ability(self) -> Option<Ability> {
        match self {
            Aid::EnchantedDefenses => Some(Ability::EnchantedDefenses),
            Aid::InspireCourage => Some(Ability::InspireCourage),
            Aid::HealingMagic => Some(Ability::HealingMagic),
            Aid::HealingArts => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Choice {
    Deploy {
        unit: UnitId,
        area: Area,
        layer: Layer,
    },
    /// `member` is a position in the army's list of units.
    Invoke {
        member: u8,
        ability: Ability,
    },
    Ready,
    Pick(Picks),
    Activate(UnitId),

    Analyze {
        target: UnitId,
        subject: Subject,
    },
    Move(Place),
    Charge {
        target: UnitId,
        arms: Arms,
    },
    Melee {
        target: UnitId,
        arms: Arms,
    },
    Shoot {
        target: UnitId,
        arms: Arms,
    },
    /// Catapults, at whoever is in a zone out of sight.
    Bombard(Zone),
    /// Catapults, at a wall.
    Batter(Zone),
    Disengage,
    ChangeTactics(Tactic),
    Occupy,
    /// Ruling: only Goods change hands, since no other capital has a use in battle.
    Resupply {
        goods: u32,
    },
    Transfer {
        to: UnitId,
        goods: u32,
    },
    Support {
        target: UnitId,
        aid: Aid,
    },
    Hide,
    Feint(UnitId),
    Rest,
    Retreat,
    Flee,
    Rally,
    EndTurn,

    React(bool),
    FightOn,
    Concede,
}

/// A kind of thing that a unit can do in its turn, before a target is named.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    Analyze,
    Move,
    Charge,
    Melee,
    Shoot,
    Bombard,
    Batter,
    Disengage,
    ChangeTactics,
    Occupy,
    Resupply,
    Transfer,
    Support(Aid),
    Hide,
    Feint,
    Rest,
    Retreat,
    Flee,
    Rally,
    EndTurn,
}

impl Action {
    pub const ALL: [Action; 23] = {
        use Action::*;
        [
            Move,
            Charge,
            Melee,
            Shoot,
            Bombard,
            Batter,
            Support(Aid::EnchantedDefenses),
            Support(Aid::InspireCourage),
            Support(Aid::HealingMagic),
            Support(Aid::HealingArts),
            Hide,
            Feint,
            Occupy,
            Resupply,
            Transfer,
            Analyze,
            ChangeTactics,
            Disengage,
            Rest,
            Retreat,
            Flee,
            Rally,
            EndTurn,
        ]
    };
}

impl Choice {
    /// The kind of action, for a choice that is made in a unit's turn.
    pub fn action(&self) -> Option<Action> {
        Some(match *self {
            Choice::Analyze { .. } => Action::Analyze,
            Choice::Move(_) => Action::Move,
            Choice::Charge { .. } => Action::Charge,
            Choice::Melee { .. } => Action::Melee,
            Choice::Shoot { .. } => Action::Shoot,
            Choice::Bombard(_) => Action::Bombard,
            Choice::Batter(_) => Action::Batter,
            Choice::Disengage => Action::Disengage,
            Choice::ChangeTactics(_) => Action::ChangeTactics,
            Choice::Occupy => Action::Occupy,
            Choice::Resupply { .. } => Action::Resupply,
            Choice::Transfer { .. } => Action::Transfer,
            Choice::Support { aid, .. } => Action::Support(aid),
            Choice::Hide => Action::Hide,
            Choice::Feint(_) => Action::Feint,
            Choice::Rest => Action::Rest,
            Choice::Retreat => Action::Retreat,
            Choice::Flee => Action::Flee,
            Choice::Rally => Action::Rally,
            Choice::EndTurn => Action::EndTurn,
            Choice::Deploy { .. }
            | Choice::Invoke { .. }
            | Choice::Ready
            | Choice::Pick(_)
            | Choice::Activate(_)
            | Choice::React(_)
            | Choice::FightOn
            | Choice::Concede => return None,
        })
    }

    /// The other unit that the choice is aimed at.
    pub fn target(&self) -> Option<UnitId> {
        match *self {
            Choice::Analyze { target, .. }
            | Choice::Charge { target, .. }
            | Choice::Melee { target, .. }
            | Choice::Shoot { target, .. }
            | Choice::Transfer { to: target, .. }
            | Choice::Support { target, .. }
            | Choice::Feint(target) => Some(target),
            _ => None,
        }
    }
}
