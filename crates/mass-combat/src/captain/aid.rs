//! What the help that one unit gives another is worth.

use fyrd_tabletop::UnitId;

use super::worth::Role;
use super::{Best, Mind};
use crate::{Action, Aid, Battle, Choice, Manner, Test, Turn, Why};

/// The mean of the d4 that a healing point rolls.
const MENDED_BY_A_POINT: f64 = 2.5;
/// The chance that a friend who is not yet fighting soon meets the nearest enemy, if it is close.
const FIGHT_SOON: f64 = 0.4;
/// What a rout costs, as a share of the unit's points.
pub const ROUT: f64 = 0.35;

pub fn offer_aid(battle: &Battle, turn: &Turn, mind: &mut Mind, best: &mut Best<Choice>) {
    let id = turn.unit;
    let open = |&aid: &Aid| battle.may_begin(turn, Action::Support(aid)).is_ok();
    for aid in Aid::ALL.into_iter().filter(open) {
        let amount = aid.amount(battle.spec(id), battle.size_modifier(id));
        let nearest = battle.enemies(id).min_by_key(|&enemy| battle.distance(id, enemy));
        for target in battle.friends(id) {
            let choice = Choice::Support { target, aid };
            if battle.may_aim(id, choice).is_err() {
                continue;
            }
            let foes = battle.unit(target).foes;
            let fights = battle.role(target) != Role::Helper;
            let close = nearest.filter(|&enemy| fights && battle.distance(target, enemy) <= 2);
            let worth = match (aid, foes.iter().next(), close) {
                (Aid::HealingMagic | Aid::HealingArts, ..) => mending(battle, target, aid, amount),
                (Aid::EnchantedDefenses, Some(foe), _) => {
                    warding(battle, target, foe, amount) * foes.len() as f64
                }
                (Aid::InspireCourage, Some(foe), _) => heartening(battle, target, foe, amount),
                (Aid::EnchantedDefenses, None, Some(enemy)) => {
                    FIGHT_SOON * warding(battle, target, enemy, amount)
                }
                (Aid::InspireCourage, None, Some(enemy)) => {
                    FIGHT_SOON * heartening(battle, target, enemy, amount)
                }
                (_, None, None) => 0.0,
            };
            best.offer(choice, mind.judge(worth));
        }
    }
}

/// The strength that `points` of healing would give back.
pub fn mending(battle: &Battle, id: UnitId, aid: Aid, points: u32) -> f64 {
    let unit = battle.unit(id);
    let restored = |points: u32, magic: u32| {
        let spent = f64::from(points).min(f64::from(unit.casualties) / MENDED_BY_A_POINT);
        let spare = (f64::from(points) - spent).min(f64::from(magic));
        spent * MENDED_BY_A_POINT + spare.min(f64::from(unit.wounded))
    };
    let (had, magic) = (unit.healing + unit.first_aid, unit.healing);
    let more_magic = if aid == Aid::HealingMagic { points } else { 0 };
    let troops = restored(had + points, magic + more_magic) - restored(had, magic);
    troops * battle.trooper(id)
}

/// What a ward of `amount` would save `id` from one attack by `enemy`.
fn warding(battle: &Battle, id: UnitId, enemy: UnitId, amount: u32) -> f64 {
    let attack = battle.reflex(enemy, id, Manner::Melee);
    let mut profile = battle.profile_if(attack, battle.fiercest(attack), battle.unit(id).picks);
    let before = profile.rough_mean();
    profile.check.add_target(Why::Base, (amount as i32 - battle.unit(id).ward).max(0));
    battle.loss(id, before - profile.rough_mean())
}

/// What courage of `amount` would add to one attack by `id` on `enemy`, and to its Rout save.
fn heartening(battle: &Battle, id: UnitId, enemy: UnitId, amount: u32) -> f64 {
    let unit = battle.unit(id);
    if unit.routed.is_some() {
        return 0.0;
    }
    let more = (amount as i32 - unit.courage).max(0);
    let attack = battle.reflex(id, enemy, Manner::Melee);
    let mut profile = battle.profile_if(attack, battle.fiercest(attack), battle.unit(enemy).picks);
    let mut save = battle.trial(id, Test::Rout);
    let (blow, steady) = (profile.rough_mean(), save.chance());
    profile.check.add_bonus(Why::Base, more);
    save.check.add_bonus(Why::Base, more);
    // It may lapse before a unit that has had its turn has another.
    let in_time = if unit.acted { FIGHT_SOON } else { 1.0 };
    in_time * battle.loss(enemy, profile.rough_mean() - blow)
        + ROUT * battle.points(id) * (save.chance() - steady)
}
