//! Why a choice is not allowed.

/// Each message is written for the player, about the unit that would act.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("That is not what the battle is waiting for.")]
    OutOfTurn,
    #[error("Another unit is in the middle of its turn. End that first.")]
    TurnInProgress,
    #[error("There is no such unit or zone on the field.")]
    Absent,
    #[error("That unit is not yours.")]
    NotYours,
    #[error("It has already acted this round.")]
    AlreadyActed,
    #[error("Orders do not reach it, so it acts after the others, by initiative.")]
    ActsLater,
    #[error("Orders do not reach it: the commander is in Camp, routed or gone.")]
    OutOfCommand,
    #[error("Armies deploy in their Rear, Command and Camp zones.")]
    NotADeploymentZone,
    #[error("The scenario fixes where this unit starts.")]
    FixedStart,
    #[error("It has not learned that.")]
    NotKnown,
    #[error("It is already using that tactic.")]
    SameTactic,
    #[error("It takes {needs} beats, and the unit has {left} left.")]
    Beats { needs: u8, left: u8 },
    #[error("It has no beats left.")]
    NoBeats,
    #[error("A routed unit can only flee, or try to rally.")]
    Routed,
    #[error("It is not routed.")]
    NotRouted,
    #[error("It must flee for one round before it can try to rally.")]
    MustFlee,
    #[error("It is engaged in melee.")]
    Engaged,
    #[error("It is not engaged.")]
    NotEngaged,
    #[error("It can only strike the units that it is engaged with.")]
    NotItsFoe,
    #[error("It can do that only once a turn.")]
    OncePerTurn,
    #[error("At a speed of {0} ft it has no Move left this turn.")]
    NoMovesLeft(i32),
    #[error("The ground that it entered has ended its movement.")]
    Halted,
    #[error("It is already there.")]
    AlreadyThere,
    #[error("That is more than one Move away.")]
    TooFar,
    #[error("They are too far away to Charge, which covers one Move.")]
    TooFarToCharge,
    #[error("It cannot go there without wings, fins or boats.")]
    Impassable,
    #[error("A wall bars the way: occupy it, or go back.")]
    WallInTheWay,
    #[error("No Charge can be made out of this ground.")]
    NoChargeOut,
    #[error("No Charge can be made into that ground.")]
    NoChargeIn,
    #[error("They are not in the same zone and layer.")]
    NotTogether,
    #[error("They are {distance} zones away, and its reach is {reach}.")]
    OutOfRange { distance: u8, reach: u8 },
    #[error("It cannot attack that height or depth from here.")]
    WrongLayer,
    #[error("It has no line of sight to them.")]
    NoSight,
    #[error("That zone is in sight, so the catapults can aim at a unit.")]
    InSight,
    #[error("They are hidden.")]
    Hidden,
    #[error("They are invisible.")]
    Invisible,
    #[error("A lone figure cannot be picked out from the larger unit beside it.")]
    Sheltered,
    #[error("They are not an enemy.")]
    NotAnEnemy,
    #[error("They are not an ally.")]
    NotAnAlly,
    #[error("It has no weapon for that.")]
    Unarmed,
    #[error("It needs {needs} Goods and carries {has}.")]
    Goods { needs: u32, has: u32 },
    #[error("That is more than the unit can carry.")]
    Overloaded,
    #[error("It must be in its own Camp.")]
    NotInCamp,
    #[error("The reserve holds {0} Goods.")]
    Reserve(u32),
    #[error("Name an amount of at least 1.")]
    NoAmount,
    #[error("It must be in its own Command or Camp zone.")]
    NotHome,
    #[error("There is no wall there.")]
    NoWall,
    #[error("The enemy holds that wall.")]
    WallHeld,
    #[error("There is an enemy in its zone.")]
    Watched,
    #[error("It is already hidden.")]
    AlreadyHidden,
    #[error("You already know that.")]
    AlreadyKnown,
    #[error("Armies fighting as wholes only attack.")]
    Strategic,
    #[error("No enemy is in its zone.")]
    NoEnemyHere,
    #[error("No enemy is exactly one Move away over ground that allows a Charge.")]
    NobodyToCharge,
    #[error("No target is in range and in sight.")]
    NoTarget,
    #[error("No ally beside it can take any Goods.")]
    NobodyToSupply,
    #[error("No enemy in sight has a secret left.")]
    NothingToLearn,
    #[error("It has nowhere to go.")]
    NowhereToGo,
}
