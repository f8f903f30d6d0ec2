//! Events as sentences. Unit names read as plurals, and past tenses suit a lone champion too.

use fyrd_tabletop::check::Degree;
use fyrd_tabletop::story::{Line, RollNote, Weight};
use fyrd_tabletop::{SideId, SideSet, UnitId};

use crate::{
    Aid, Arms, Blow, Cause, Ending, Event, Gait, Layer, Manner, Phase, Place, Setup, Status,
    Target, Test,
};

impl Setup {
    pub fn name(&self, id: UnitId) -> &str {
        &self.units[id.index()].spec.name
    }

    pub fn army_names(&self, sides: SideSet) -> String {
        let names: Vec<_> =
            sides.iter().map(|side| self.scenario.army(side).name.as_str()).collect();
        names.join(" and ")
    }

    /// A place as a unit of `side` would speak of it.
    pub fn place_name(&self, place: Place, side: SideId) -> String {
        let owner = match place.zone.side {
            owner if owner == side => "their own".to_owned(),
            _ if self.sides() == 2 => "the enemy's".to_owned(),
            owner => format!("the {}", self.scenario.army(owner).name.trim_start_matches("The ")),
        };
        match place.layer {
            Layer::Surface => format!("{owner} {}", place.zone.area),
            layer => format!("{owner} {} ({layer})", place.zone.area),
        }
    }

    fn about(&self, id: UnitId, weight: Weight, text: impl Into<String>) -> Line {
        let (side, subject) = (Some(self.units[id.index()].side), self.name(id).to_owned());
        Line { side, subject, text: text.into(), weight, rolls: Vec::new() }
    }

    fn about_armies(&self, sides: SideSet, weight: Weight, text: impl Into<String>) -> Line {
        let (side, subject) = (sides.iter().next(), self.army_names(sides));
        Line { side, subject, text: text.into(), weight, rolls: Vec::new() }
    }
}

pub(crate) fn tell(setup: &Setup, event: &Event) -> Option<Line> {
    use Weight::*;
    let army = |side, weight, text: String| setup.about_armies(SideSet::only(side), weight, text);
    let general = |weight, text: String| setup.about_armies(SideSet::NONE, weight, text);
    Some(match *event {
        Event::PhaseBegan { round, phase: Phase::Tactical } => general(
            Heading,
            format!("{} {round}", if setup.scenario.strategic { "Day" } else { "Round" }),
        ),
        Event::Revealed { unit, secret, audience } => {
            let weight = if audience == SideSet::ALL { Routine } else { Normal };
            setup.about(unit, weight, format!("turned out to be using {secret}."))
        }
        Event::CommandPassed { unit } => setup.about(unit, Major, "took command of the army."),
        Event::Initiative { ref rolls, ref order } => {
            let note = |(id, roll): &(UnitId, _)| RollNote::of_roll(setup.name(*id), roll);
            let line = army(*order.first()?, Normal, "won the initiative.".into());
            Line { rolls: rolls.iter().map(note).collect(), ..line }
        }
        Event::Invoked { side, member, ability } => {
            let name = &setup.scenario.army(side).units[usize::from(member)].name;
            army(side, Normal, format!("called on {name} for {ability}."))
        }
        Event::Moved { unit, ref path, gait } => {
            let place = setup.place_name(*path.last()?, setup.units[unit.index()].side);
            match gait {
                Gait::March => setup.about(unit, Normal, format!("moved to {place}.")),
                Gait::Flight => setup.about(unit, Normal, format!("fled to {place}.")),
                Gait::Charge => return None,
            }
        }
        Event::Attacked(ref blow) => tell_blow(setup, blow),
        Event::FriendlyFire { shooter, victim, casualties, ref pool } => {
            let text = format!("struck their own {}: {}.", setup.name(victim), count(casualties));
            let rolls = pool.iter().map(|pool| RollNote::of_pool("Halved", pool)).collect();
            Line { rolls, ..setup.about(shooter, Major, text) }
        }
        Event::Tested { unit, test, ref roll, degree } => {
            let (weight, text) = tell_test(setup, test, degree);
            let rolls = roll.iter().map(|roll| RollNote::of_roll(test.name(), roll)).collect();
            Line { rolls, ..setup.about(unit, weight, text) }
        }
        Event::Disengaged { unit, free: true } => setup.about(unit, Normal, "broke free."),
        Event::Disengaged { unit, free: false } => {
            setup.about(unit, Normal, "could not break free.")
        }
        Event::ChangedTactics { unit } => setup.about(unit, Normal, "changed tactics."),
        Event::Occupied { unit } => setup.about(unit, Normal, "took the wall."),
        Event::Breached { zone } => {
            army(zone.side, Major, format!("lost the wall in {}: it is breached.", zone.area))
        }
        Event::Supplied { unit, from, goods, .. } => {
            let source = from.map_or("the reserve", |giver| setup.name(giver));
            setup.about(unit, Normal, format!("took {goods} Goods from {source}."))
        }
        Event::Supported { unit, target, aid, amount } => {
            let target = if target == unit { "themselves" } else { setup.name(target) };
            let text = match aid {
                Aid::EnchantedDefenses => format!("warded {target}: +{amount} defense."),
                Aid::InspireCourage => {
                    format!("inspired {target}: +{amount} to attacks and Morale checks.")
                }
                Aid::HealingMagic | Aid::HealingArts => {
                    format!("tended {target}: {amount} healing points.")
                }
            };
            setup.about(unit, Normal, text)
        }
        Event::Spotted { unit } => setup.about(unit, Normal, "came out of hiding."),
        Event::Rested { unit } => setup.about(unit, Normal, "rested."),
        Event::TraitsFaded { unit } => {
            setup.about(unit, Major, "lost a trait: its hours have run out.")
        }
        Event::Healed { unit, casualties, wounded, ref dice } => {
            let text = match (casualties, wounded) {
                (_, 0) => format!("had {} healed.", count(casualties)),
                (0, _) => format!("had {wounded} wounded healed."),
                _ => format!("had {} and {wounded} wounded healed.", count(casualties)),
            };
            let rolls = dice.iter().map(|pool| RollNote::of_pool("Healing", pool)).collect();
            Line { rolls, ..setup.about(unit, Normal, text) }
        }
        Event::Losses { unit, killed, wounded } => {
            setup.about(unit, Normal, format!("lost {killed} killed and {wounded} wounded."))
        }
        Event::Morale { unit, change, cause } => {
            let verb = if change > 0 { "gained" } else { "lost" };
            setup.about(
                unit,
                Routine,
                format!("{verb} {} Morale: {}.", change.abs(), reason(cause)),
            )
        }
        Event::Left { unit, status } => match status {
            Status::Destroyed => setup.about(unit, Major, "fell to the last."),
            Status::Disbanded => setup.about(unit, Major, "lost all heart and disbanded."),
            Status::Retreated => setup.about(unit, Major, "left the field."),
            Status::Withdrawn | Status::Present => return None,
        },
        Event::ReserveLost { side } => {
            army(side, Major, "lost its reserve: the Camp is sacked.".into())
        }
        Event::Held { objective, hold } => {
            let name = &setup.scenario.objectives[objective].name;
            match hold.rounds {
                0 => general(Normal, format!("Nobody holds {name}.")),
                1 => setup.about_armies(hold.by, Major, format!("took {name}.")),
                rounds => setup.about_armies(
                    hold.by,
                    Normal,
                    format!("held {name} for round {rounds} running."),
                ),
            }
        }
        Event::ArmyLeft { side, conceded: true } => army(side, Major, "conceded.".into()),
        Event::ArmyLeft { side, conceded: false } => {
            army(side, Major, "broke and left the field.".into())
        }
        Event::Ended { outcome, how } if outcome.winners.is_empty() => {
            general(Heading, format!("The battle is drawn: {}.", how.reason(true)))
        }
        Event::Ended { outcome, how } => {
            setup.about_armies(outcome.winners, Heading, format!("won: {}.", how.reason(false)))
        }
        Event::PhaseBegan { .. }
        | Event::Became { .. }
        | Event::Strength { .. }
        | Event::Picked { .. }
        | Event::Veiled { .. }
        | Event::TurnBegan { .. }
        | Event::TurnEnded { .. } => return None,
    })
}

impl Ending {
    fn reason(self, drawn: bool) -> &'static str {
        match (self, drawn) {
            (Ending::LastStanding, _) => "the enemy has quit the field",
            (Ending::AllBroke, true) => "every army broke at once",
            (Ending::AllBroke, false) => "every army broke, but theirs had most left",
            (_, true) => "nobody has a clear lead",
            (Ending::Objective, false) => "they held their objective",
            (Ending::RoundLimit, false) => "they were strongest when time ran out",
            (Ending::WallHeld, false) => "they held the wall to the end",
        }
    }
}

fn count(casualties: u32) -> String {
    format!("{casualties} {}", if casualties == 1 { "casualty" } else { "casualties" })
}

fn tell_blow(setup: &Setup, blow: &Blow) -> Line {
    let (attack, hit) = (blow.attack, blow.degrees.is_some());
    let target = match attack.target {
        Target::Unit(target) => setup.name(target),
        Target::Wall(_) => "the wall",
    };
    let verb = match (attack.manner, attack.arms) {
        (Manner::Charge, _) => "charged",
        (Manner::Brace, _) => "braced against",
        (Manner::Opportunity { .. }, _) => "saw an opening in",
        (Manner::Parting, _) => "cut at the backs of",
        (Manner::Blind, _) => "lobbed stones blindly at",
        (_, Arms::Blast(_)) => "blasted",
        (_, Arms::Catapults) => "hurled stones at",
        (_, Arms::Dropped) => "dropped stones on",
        (Manner::Shot, _) => "shot at",
        (Manner::Melee, _) => "attacked",
    };
    let result = match attack.target {
        _ if !hit => " and missed".to_owned(),
        _ if blow.damage == 0 => ", to no effect".to_owned(),
        Target::Wall(_) => format!(": {} damage, {} left", blow.damage, blow.total),
        Target::Unit(_) => format!(": {}", count(blow.damage)),
    };
    let title = match blow.degrees {
        Some(degrees @ 1..) => format!("Attack: a hit by {degrees}0 or more"),
        _ => "Attack".to_owned(),
    };
    let rolled: u32 = blow.pools.iter().map(|pool| pool.total).sum();
    let damage = match rolled == blow.damage {
        true => "Damage".to_owned(),
        false => format!("Damage, scaled to {}", blow.damage),
    };
    let pools = blow.pools.iter().map(|pool| RollNote::of_pool(&damage, pool));
    let rolls = [RollNote::of_roll(title, &blow.roll)].into_iter().chain(pools).collect();
    Line {
        rolls,
        ..setup.about(attack.attacker, Weight::Normal, format!("{verb} {target}{result}."))
    }
}

fn tell_test(setup: &Setup, test: Test, degree: Degree) -> (Weight, String) {
    use Weight::*;
    let critical = degree == Degree::CriticalSuccess;
    let (weight, text) = match (test, degree.passed()) {
        (Test::Fatigue, true) if critical => (Routine, "found a second wind"),
        (Test::Fatigue, true) => (Routine, "shrugged off fatigue"),
        (Test::Fatigue, false) => (Normal, "grew tired"),
        (Test::Casualties, true) if critical => (Normal, "saved all their fallen"),
        (Test::Casualties, true) => (Routine, "saved half their fallen"),
        (Test::Casualties, false) => (Normal, "could save none of their fallen"),
        (Test::Rout, true) => (Routine, "stood firm"),
        (Test::Rout, false) => (Major, "routed"),
        (Test::Rally, true) => (Major, "rallied"),
        (Test::Rally, false) => (Normal, "failed to rally"),
        (Test::Disband, true) => (Normal, "wavered, but held together"),
        (Test::Disband, false) => (Routine, "could not hold together"),
        (Test::ChangeTactics(_), true) if critical => (Normal, "re-formed without a gap"),
        (Test::ChangeTactics(_), true) => (Normal, "re-formed in good order"),
        (Test::ChangeTactics(_), false) => (Normal, "re-formed in disorder"),
        (Test::Hide, true) => (Normal, "slipped out of sight"),
        (Test::Hide, false) => (Normal, "failed to hide"),
        (Test::Contest(_), true) => (Normal, "caught"),
        (Test::Contest(_), false) => (Routine, "failed to catch"),
        (Test::Analyze(_), true) => (Routine, "studied"),
        (Test::Analyze(_), false) => (Routine, "learned nothing of"),
        (Test::Feint(_), true) => (Normal, "drew the guard of"),
        (Test::Feint(_), false) => (Normal, "failed to fool"),
    };
    match test {
        Test::Contest(other) | Test::Analyze(other) | Test::Feint(other) => {
            (weight, format!("{text} {}.", setup.name(other)))
        }
        _ => (weight, format!("{text}.")),
    }
}

fn reason(cause: Cause) -> &'static str {
    match cause {
        Cause::EnemyDestroyed => "an enemy was destroyed",
        Cause::EnemyRetreated => "an enemy retreated",
        Cause::AllyDestroyed => "an ally was destroyed",
        Cause::AllyRetreated => "an ally retreated",
        Cause::CommanderRetreated => "the commander retreated",
        Cause::Retreating => "retreating",
        Cause::Deaths => "heavy losses",
        Cause::FriendlyFire => "friendly fire",
        Cause::Rest => "rest",
        Cause::Rally => "the rally",
        Cause::StillRouted => "still routed",
        Cause::Objective => "holding the objective",
        Cause::Victory => "the battle is won",
    }
}
