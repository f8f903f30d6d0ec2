//! What happens in a battle. Everything that is shown or told comes from these.

use fyrd_tabletop::check::{Degree, Roll};
use fyrd_tabletop::dice::Pool;
use fyrd_tabletop::{Outcome, SideId, SideSet, UnitId};
use serde::{Deserialize, Serialize};

use crate::{
    Ability, Aid, Attack, Hold, Phase, Picks, Place, Secret, Standing, Status, Subject, Why, Zone,
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Event {
    PhaseBegan {
        round: u32,
        phase: Phase,
    },
    /// Follows each event that changed a unit, with the resulting values.
    Became {
        unit: UnitId,
        now: Standing,
    },
    /// An army's share of its starting strength, in thousandths.
    Strength {
        side: SideId,
        share: u32,
    },

    /// Known only to `audience`, the unit's alliance.
    Picked {
        unit: UnitId,
        picks: Picks,
        audience: SideSet,
    },
    /// What others knew of a unit's picks no longer holds.
    Veiled {
        unit: UnitId,
        subject: Subject,
    },
    Revealed {
        unit: UnitId,
        secret: Secret,
        audience: SideSet,
    },
    CommandPassed {
        unit: UnitId,
    },
    Initiative {
        rolls: Vec<(UnitId, Roll<Why>)>,
        order: Vec<SideId>,
    },
    Invoked {
        side: SideId,
        member: u8,
        ability: Ability,
    },

    TurnBegan {
        unit: UnitId,
    },
    TurnEnded {
        unit: UnitId,
    },
    /// `path` leaves out the starting place.
    Moved {
        unit: UnitId,
        path: Vec<Place>,
        gait: Gait,
    },
    Attacked(Box<Blow>),
    /// A miss into a melee, or a blind stone, hurt the shooter's own side.
    FriendlyFire {
        shooter: UnitId,
        victim: UnitId,
        casualties: u32,
        pool: Option<Pool>,
    },
    /// There is no roll for a mindless unit.
    Tested {
        unit: UnitId,
        test: Test,
        roll: Option<Box<Roll<Why>>>,
        degree: Degree,
    },
    Disengaged {
        unit: UnitId,
        free: bool,
    },
    ChangedTactics {
        unit: UnitId,
    },
    Occupied {
        unit: UnitId,
    },
    Breached {
        zone: Zone,
    },
    /// From another unit, or from the reserve, which is left with `reserve`.
    Supplied {
        unit: UnitId,
        from: Option<UnitId>,
        goods: u32,
        reserve: u32,
    },
    Supported {
        unit: UnitId,
        target: UnitId,
        aid: Aid,
        amount: u32,
    },
    Spotted {
        unit: UnitId,
    },
    Rested {
        unit: UnitId,
    },
    TraitsFaded {
        unit: UnitId,
    },

    Healed {
        unit: UnitId,
        casualties: u32,
        wounded: u32,
        dice: Vec<Pool>,
    },
    Losses {
        unit: UnitId,
        killed: u32,
        wounded: u32,
    },
    Morale {
        unit: UnitId,
        change: i32,
        cause: Cause,
    },
    Left {
        unit: UnitId,
        status: Status,
    },
    ReserveLost {
        side: SideId,
    },
    Held {
        objective: usize,
        hold: Hold,
    },
    ArmyLeft {
        side: SideId,
        conceded: bool,
    },
    Ended {
        outcome: Outcome,
        how: Ending,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Gait {
    March,
    Charge,
    Flight,
}

/// An attack and what came of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Blow {
    pub attack: Attack,
    pub roll: Roll<Why>,
    /// None for a miss.
    pub degrees: Option<u32>,
    pub pools: Vec<Pool>,
    pub damage: u32,
    /// The target's pending casualties afterward, or the wall's hit points.
    pub total: u32,
}

/// What a check is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Test {
    Fatigue,
    Casualties,
    Rout,
    Rally,
    Disband,
    /// Against this many opportunity attacks.
    ChangeTactics(u8),
    /// To stop this unit's Disengage.
    Contest(UnitId),
    Analyze(UnitId),
    Feint(UnitId),
    Hide,
}

impl Test {
    pub fn name(self) -> &'static str {
        match self {
            Test::Fatigue => "Fatigue save",
            Test::Casualties => "Casualties save",
            Test::Rout => "Rout save",
            Test::Rally => "Rally",
            Test::Disband => "Check against disbanding",
            Test::ChangeTactics(_) => "Change Tactics",
            Test::Contest(_) => "Check against a Disengage",
            Test::Analyze(_) => "Analyze Unit",
            Test::Feint(_) => "Feint",
            Test::Hide => "Hide",
        }
    }
}

/// Why Morale changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cause {
    EnemyDestroyed,
    EnemyRetreated,
    AllyDestroyed,
    AllyRetreated,
    CommanderRetreated,
    Retreating,
    Deaths,
    FriendlyFire,
    Rest,
    Rally,
    StillRouted,
    Objective,
    Victory,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    LastStanding,
    AllBroke,
    Objective,
    RoundLimit,
    WallHeld,
}
