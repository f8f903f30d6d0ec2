//! How each action is named, drawn and explained.

use egui_phosphor::regular as icon;
use fyrd_mass_combat::{Ability, Action, Aid, Arms, Battle, Choice};

pub struct Card {
    pub label: &'static str,
    pub icon: &'static str,
    pub key: char,
    pub help: &'static str,
}

/// The actions that every unit has a button for, in order.
pub const USUAL: [Action; 9] = {
    use Action::*;
    [Move, Charge, Melee, Shoot, ChangeTactics, Disengage, Analyze, Rest, Retreat]
};

pub fn card(action: Action) -> Card {
    let (label, icon, key, help) = match action {
        Action::Move => (
            "Move",
            icon::ARROW_BEND_UP_RIGHT,
            'M',
            "March one zone, or two on mounts. A unit may Move once for each 10 ft of its speed.",
        ),
        Action::Charge => (
            "Charge",
            icon::CARET_DOUBLE_RIGHT,
            'C',
            "Move into an enemy's zone and attack with edge. Attackers have edge on you until your next turn.",
        ),
        Action::Melee => {
            ("Melee", icon::SWORD, 'A', "Attack an enemy in this zone. You both become engaged.")
        }
        Action::Shoot => {
            ("Shoot", icon::CROSSHAIR, 'S', "Attack from a distance, at -2 for each zone.")
        }
        Action::Bombard => (
            "Fire blind",
            icon::METEOR,
            'B',
            "Lob stones into a zone out of sight, at -20. They fall on any unit there, friend or foe.",
        ),
        Action::Batter => ("Batter wall", icon::HAMMER, 'W', "Turn the catapults on a wall."),
        Action::Disengage => (
            "Disengage",
            icon::ARROW_U_UP_LEFT,
            'D',
            "Try to leave the melee. Each foe that catches you gets a free attack, and if all do you stay.",
        ),
        Action::ChangeTactics => (
            "Tactics",
            icon::STRATEGY,
            'T',
            "Change this unit's tactic. Units engaged with it may attack as it re-forms.",
        ),
        Action::Analyze => (
            "Analyze",
            icon::EYE,
            'Q',
            "Try to learn an enemy's tactic or boon. It is free, and if you choose no target it is done for you as the turn ends.",
        ),
        Action::Occupy => (
            "Occupy wall",
            icon::CASTLE_TURRET,
            'O',
            "Climb the wall: +20 defense, edge on those below, and a way through.",
        ),
        Action::Resupply => {
            ("Resupply", icon::PACKAGE, 'U', "Take Goods from the reserve in Camp.")
        }
        Action::Transfer => {
            ("Give Goods", icon::HAND_COINS, 'G', "Hand Goods to an ally in this zone.")
        }
        Action::Support(Aid::EnchantedDefenses) => {
            ("Ward", icon::SHIELD_STAR, 'E', Ability::EnchantedDefenses.summary())
        }
        Action::Support(Aid::InspireCourage) => {
            ("Inspire", icon::MUSIC_NOTES, 'I', Ability::InspireCourage.summary())
        }
        Action::Support(Aid::HealingMagic) => {
            ("Heal", icon::SPARKLE, 'H', Ability::HealingMagic.summary())
        }
        Action::Support(Aid::HealingArts) => (
            "First aid",
            icon::FIRST_AID,
            'J',
            "For 1 Goods, give an ally in this zone healing points. Each removes 1d4 of this round's casualties.",
        ),
        Action::Hide => (
            "Hide",
            icon::EYE_SLASH,
            'L',
            "A hidden unit cannot be targeted, and attacks with edge. Attacking, or an enemy in its zone, gives it away.",
        ),
        Action::Feint => (
            "Feint",
            icon::MASK_HAPPY,
            'E',
            "Fool an enemy in this zone, so that Defensive does not protect it from you this turn.",
        ),
        Action::Rest => (
            "Rest",
            icon::TENT,
            'R',
            "+1 Morale and -5 Fatigue DC. Until your next turn you cannot react, and attackers have edge.",
        ),
        Action::Retreat => (
            "Retreat",
            icon::SIGN_OUT,
            'X',
            "Leave the battle for good. Allies lose 2 Morale, or 5 if this is the commander.",
        ),
        Action::Flee => (
            "Flee",
            icon::PERSON_SIMPLE_RUN,
            'X',
            "Run for the army's Command zone, and from there off the field.",
        ),
        Action::Rally => (
            "Rally",
            icon::MEGAPHONE,
            'R',
            "A hindered Morale check against 10 brings the unit back under orders.",
        ),
        Action::EndTurn => {
            ("End turn", icon::HOURGLASS, ' ', "Leave the rest of this unit's beats unspent.")
        }
    };
    Card { label, icon, key, help }
}

/// The choice, for an action that needs no target.
pub fn immediate(action: Action) -> Option<Choice> {
    use Choice::*;
    [Disengage, Occupy, Hide, Rest, Retreat, Flee, Rally]
        .into_iter()
        .find(|choice| choice.action() == Some(action))
}

/// The actions that get a button in the turn of `battle`, whether or not they are allowed now.
pub fn offered(battle: &Battle) -> impl Iterator<Item = Action> {
    let id = battle.turn().unit;
    let (unit, walls) = (battle.unit(id), !battle.state.walls.is_empty());
    let special = Action::ALL.into_iter().filter(|action| !USUAL.contains(action));
    USUAL.into_iter().chain(special).filter(move |&action| match action {
        Action::EndTurn => false,
        Action::Flee | Action::Rally => unit.routed.is_some(),
        _ if unit.routed.is_some() => false,
        _ if USUAL.contains(&action) && !battle.scenario().strategic => true,
        _ if battle.is_equipped_for(id, action).is_err() => false,
        Action::Batter => walls,
        Action::Occupy => battle.is_walled(unit.place.zone) && !unit.on_wall,
        Action::Resupply | Action::Transfer => battle.why_not(action).is_none(),
        _ => true,
    })
}

pub fn arms_name(arms: Arms) -> &'static str {
    match arms {
        Arms::Melee => "Weapons",
        Arms::Ranged => "Bows",
        Arms::Firearms => "Firearms",
        Arms::Blast(_) => "Magical Blast",
        Arms::Catapults => "Catapults",
        Arms::Dropped => "Dropped stones",
    }
}
