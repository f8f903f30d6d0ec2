//! The changing state of a unit and of an army.

use fyrd_tabletop::{SideId, UnitId, UnitSet};
use serde::{Deserialize, Serialize};

use crate::setup::Enlisted;
use crate::strategic::Member;
use crate::{Aid, Intel, Picks, Place, Tactic, Traits, Zone};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Status {
    Present,
    Destroyed,
    Disbanded,
    Retreated,
    /// It left with its army, which broke or conceded.
    Withdrawn,
}

/// A bonus that a unit keeps up on an ally until its own next turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Boost {
    pub aid: Aid,
    pub target: UnitId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Unit {
    pub side: SideId,
    pub status: Status,
    pub place: Place,
    pub on_wall: bool,
    /// The only way out for a unit that has come up against a wall.
    pub came_from: Option<Zone>,
    /// The enemies that it is engaged with.
    pub foes: UnitSet,

    /// The wounded are among the living.
    pub living: u32,
    pub wounded: u32,
    /// Taken this round, and not yet sorted into killed and wounded.
    pub casualties: u32,
    pub morale: i32,
    pub fatigue: i32,
    pub fatigue_dc: i32,
    pub goods: u32,
    pub traits: Traits,

    /// In a view, the viewer's best guess.
    pub picks: Picks,
    pub intel: Intel,
    pub initiative: i32,
    pub acted: bool,
    pub reaction: bool,

    /// The round at whose end it routed.
    pub routed: Option<u32>,
    pub hidden: bool,
    /// It charged, and attackers have edge until its next turn.
    pub exposed: bool,
    pub resting: bool,
    /// The last round in which Dirty Fighting hinders its next attack.
    pub dazed: Option<u32>,

    pub boost: Option<Boost>,
    /// The best Enchanted Defenses on it.
    pub ward: i32,
    /// The best Inspire Courage on it.
    pub courage: i32,
    /// Points of Healing Magic, to spend in the Casualties Phase.
    pub healing: u32,
    /// Points of Healing Arts, which do nothing for the wounded.
    pub first_aid: u32,
}

impl Unit {
    pub(crate) fn new(enlisted: &Enlisted) -> Unit {
        let (spec, side) = (&enlisted.spec, enlisted.side);
        let picks = Picks { tactic: Tactic::Balanced, boon: spec.leader.boons.first().copied() };
        Unit {
            side,
            status: Status::Present,
            place: Place { zone: Zone::new(side, spec.area), layer: spec.layer },
            on_wall: false,
            came_from: None,
            foes: UnitSet::NONE,
            living: spec.troops,
            wounded: spec.wounded,
            casualties: 0,
            morale: spec.morale,
            fatigue: spec.fatigue,
            fatigue_dc: 0,
            goods: spec.supply.goods,
            traits: spec.traits_at(1),
            picks,
            intel: Intel::open(picks),
            initiative: 0,
            acted: false,
            reaction: true,
            routed: None,
            hidden: false,
            exposed: false,
            resting: false,
            dazed: None,
            boost: None,
            ward: 0,
            courage: 0,
            healing: 0,
            first_aid: 0,
        }
    }

    #[inline]
    pub fn is_present(&self) -> bool {
        self.status == Status::Present
    }

    /// On the field and not routed.
    #[inline]
    pub fn is_steady(&self) -> bool {
        self.is_present() && self.routed.is_none()
    }

    #[inline]
    pub fn is_engaged(&self) -> bool {
        !self.foes.is_empty()
    }

    #[inline]
    pub fn is_half_wounded(&self) -> bool {
        self.wounded * 2 >= self.living
    }

    pub fn fit(&self) -> u32 {
        self.living - self.wounded
    }

    /// The Morale that formulas use: a mindless unit has none.
    #[inline]
    pub fn morale_score(&self) -> i32 {
        if self.traits.mindless { 0 } else { self.morale }
    }

    pub fn can_react(&self) -> bool {
        self.reaction && self.is_steady() && !self.resting
    }

    pub fn standing(&self) -> Standing {
        Standing {
            status: self.status,
            place: self.place,
            on_wall: self.on_wall,
            foes: self.foes,
            living: self.living,
            wounded: self.wounded,
            casualties: self.casualties,
            morale: self.morale,
            fatigue: self.fatigue,
            fatigue_dc: self.fatigue_dc,
            goods: self.goods,
            traits: self.traits,
            acted: self.acted,
            routed: self.routed.is_some(),
            hidden: self.hidden,
            exposed: self.exposed,
            resting: self.resting,
            dazed: self.dazed.is_some(),
            ward: self.ward,
            courage: self.courage,
            healing: self.healing + self.first_aid,
        }
    }
}

/// What anyone can see of a unit. Events carry it whenever it changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Standing {
    pub status: Status,
    pub place: Place,
    pub on_wall: bool,
    pub foes: UnitSet,
    pub living: u32,
    pub wounded: u32,
    pub casualties: u32,
    pub morale: i32,
    pub fatigue: i32,
    pub fatigue_dc: i32,
    pub goods: u32,
    pub traits: Traits,
    pub acted: bool,
    pub routed: bool,
    pub hidden: bool,
    pub exposed: bool,
    pub resting: bool,
    pub dazed: bool,
    pub ward: i32,
    pub courage: i32,
    pub healing: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Army {
    /// The unit that the commander leads. It may have left the field since the Tactical Phase.
    pub commander: UnitId,
    /// The Goods in its Camp.
    pub reserve: u32,
    /// False once it has broken or conceded.
    pub standing: bool,
    /// In a strategic battle, the units that make it up.
    pub members: Vec<Member>,
}
