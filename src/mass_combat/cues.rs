//! What the stage acts out for each event, and how long it takes.

use bevy::prelude::*;
use fyrd_mass_combat::{
    Aid, Arms, Blow, Energy, Event, Gait, Manner, Phase, Setup, Status, Target, Test, Zone,
};
use fyrd_scenery::{Field, wall_spots};
use fyrd_sound::Sound;
use fyrd_tabletop::UnitId;
use fyrd_tabletop::check::Degree;

use super::shown::Shown;
use crate::stage::{Cue, Missile, Ranks, Troop, color};
use crate::table::Pause;

const HARM: [u8; 3] = [0xFF, 0x8F, 0x78];
const HELP: [u8; 3] = [0x9C, 0xE0, 0x7E];
const PLAIN: [u8; 3] = [0xEF, 0xE6, 0xD0];
const GOLD: [u8; 3] = [0xF2, 0xC9, 0x62];

pub struct Prompter<'a, 'w, 's, 'm> {
    pub entities: &'a [Entity],
    pub troops: &'a Query<'w, 's, (&'static Troop, &'static Ranks)>,
    pub field: &'a Field,
    pub cues: &'a mut MessageWriter<'m, Cue>,
    pub focus: &'a mut Vec<UnitId>,
}

fn linger(linger: f32) -> Pause {
    Pause { lead: 0.0, linger }
}

impl Prompter<'_, '_, '_, '_> {
    /// `shown` is the battle just before `event`. Secret events take no time and show nothing.
    pub fn perform(&mut self, event: &Event, shown: &Shown, setup: &Setup) -> Pause {
        self.cues.write_batch(sound_of(event, setup).map(|sound| Cue::Sound {
            sound,
            at: None,
            delay: 0.0,
        }));
        match *event {
            Event::PhaseBegan { phase, .. } => {
                self.focus.clear();
                linger(if phase == Phase::Action { 0.2 } else { 0.45 })
            }
            Event::TurnBegan { unit } => {
                *self.focus = vec![unit];
                linger(0.1)
            }
            Event::TurnEnded { .. } => linger(0.15),
            Event::Moved { gait, .. } => match (shown.phase, gait) {
                (Phase::Deployment, _) => linger(0.0),
                (_, Gait::Charge) => linger(0.6),
                _ => linger(0.7),
            },
            Event::Attacked(ref blow) => self.attack(blow, shown, setup),
            Event::FriendlyFire { victim, .. } => self.say(victim, "Friendly fire!", HARM, 0.7),
            Event::Tested { unit, test, degree, ref roll } => {
                let big = matches!((test, degree.passed()), (Test::Rout, false) | (Test::Rally, _));
                roll.iter().filter(|_| big).for_each(|roll| self.show_die(unit, roll.d20.kept));
                self.test(unit, test, degree)
            }
            Event::Disengaged { unit, free: true } => self.say(unit, "Breaks free", PLAIN, 0.5),
            Event::Disengaged { unit, free: false } => self.say(unit, "Held fast", HARM, 0.5),
            Event::ChangedTactics { unit } => self.say(unit, "New tactic", PLAIN, 0.5),
            Event::Occupied { unit } => self.say(unit, "Takes the wall", GOLD, 0.7),
            Event::Supplied { unit, goods, .. } => {
                self.say(unit, &format!("+{goods} Goods"), HELP, 0.5)
            }
            Event::Supported { unit, target, aid, amount } => {
                let (glow, words) = match aid {
                    Aid::EnchantedDefenses => ([0x8F, 0xD4, 0xFF], format!("+{amount} defense")),
                    Aid::InspireCourage => (GOLD, format!("+{amount} courage")),
                    Aid::HealingMagic | Aid::HealingArts => (HELP, format!("+{amount} healing")),
                };
                *self.focus = vec![unit, target];
                self.cues.write_batch(
                    [unit, target].map(|id| Cue::Aura {
                        troop: self.entities[id.index()],
                        color: color(glow),
                    }),
                );
                self.say(target, &words, glow, 0.8)
            }
            Event::Spotted { unit } => self.say(unit, "Spotted", PLAIN, 0.5),
            Event::Rested { unit } => self.say(unit, "Rests", PLAIN, 0.5),
            Event::TraitsFaded { unit } => self.say(unit, "The spell ends", PLAIN, 0.7),
            Event::CommandPassed { unit } => self.say(unit, "Takes command", GOLD, 0.7),
            Event::Healed { unit, casualties, wounded, .. } => {
                self.cues
                    .write(Cue::Aura { troop: self.entities[unit.index()], color: color(HELP) });
                self.say(unit, &format!("{} healed", casualties + wounded), HELP, 0.25)
            }
            Event::Losses { unit, killed, .. } => {
                self.say(unit, &format!("{killed} killed"), HARM, 0.2)
            }
            Event::Left { unit, status: Status::Destroyed } => {
                let (troop, from) = (self.entities[unit.index()], self.outline(unit).center());
                self.cues.write(Cue::Struck { troop, from, share: 0.0, delay: 0.0 });
                self.say(unit, "Destroyed", HARM, 0.8)
            }
            Event::Left { unit, status: Status::Disbanded } => {
                self.say(unit, "Disbands", HARM, 0.8)
            }
            Event::Left { unit, status: Status::Retreated } => {
                self.say(unit, "Retreats", PLAIN, 0.8)
            }
            Event::Breached { zone } => {
                let stones = wall_spots(self.field, zone.index()).into_iter().step_by(3);
                self.cues.write_batch(
                    stones.map(|at| Cue::Dust {
                        area: Rect::from_center_size(at, Vec2::splat(60.0)),
                    }),
                );
                self.say_at(self.wall(zone).center(), "Breached!", GOLD, 0.0);
                linger(1.0)
            }
            Event::Held { .. } | Event::ReserveLost { .. } | Event::Invoked { .. } => linger(0.4),
            Event::ArmyLeft { .. } => linger(0.6),
            Event::Ended { .. } => linger(1.4),
            _ => Pause::default(),
        }
    }

    fn outline(&self, id: UnitId) -> Rect {
        self.troops
            .get(self.entities[id.index()])
            .map_or(Rect::default(), |(_, ranks)| ranks.outline)
    }

    /// The middle of a zone's wall.
    fn wall(&self, zone: Zone) -> Rect {
        let spots = wall_spots(self.field, zone.index());
        Rect::from_center_size(
            spots.get(spots.len() / 2).copied().unwrap_or_default(),
            Vec2::new(40.0, 90.0),
        )
    }

    fn show_die(&mut self, id: UnitId, face: u8) {
        let over = self.outline(id);
        let at = Vec2::new(over.center().x, over.max.y + 10.0);
        self.cues.write_batch([
            Cue::Die { at, face },
            Cue::Sound { sound: Sound::Dice, at: Some(at), delay: 0.0 },
        ]);
    }

    fn say_at(&mut self, at: Vec2, words: &str, tone: [u8; 3], delay: f32) {
        self.cues.write(Cue::Say { at, text: words.into(), color: color(tone), delay });
    }

    fn say(&mut self, id: UnitId, words: &str, tone: [u8; 3], seconds: f32) -> Pause {
        self.say_at(self.outline(id).center(), words, tone, 0.0);
        linger(seconds)
    }

    fn test(&mut self, id: UnitId, test: Test, degree: Degree) -> Pause {
        match (test, degree.passed()) {
            (Test::Fatigue, false) => self.say(id, "Tires", PLAIN, 0.25),
            (Test::Rout, false) => self.say(id, "Routs!", HARM, 0.8),
            (Test::Rally, true) => self.say(id, "Rallies!", HELP, 0.8),
            (Test::Rally, false) => self.say(id, "Fails to rally", HARM, 0.6),
            (Test::Hide, true) => self.say(id, "Hides", PLAIN, 0.5),
            (Test::Hide, false) => self.say(id, "Fails to hide", PLAIN, 0.5),
            (Test::Feint(target), true) => self.say(target, "Fooled", HARM, 0.5),
            (Test::Feint(target), false) => self.say(target, "Not fooled", PLAIN, 0.5),
            _ => Pause::default(),
        }
    }

    fn attack(&mut self, blow: &Blow, shown: &Shown, setup: &Setup) -> Pause {
        let attack = blow.attack;
        let missile = match attack.arms {
            Arms::Melee => None,
            Arms::Ranged => Some(Missile::Arrows),
            Arms::Firearms => Some(Missile::Bullets),
            Arms::Catapults | Arms::Dropped => Some(Missile::Stones),
            Arms::Blast(energy) => Some(Missile::Spell(color(glow(energy)))),
        };
        let (delay, from) = (Missile::lead(missile), self.outline(attack.attacker).center());
        *self.focus = vec![attack.attacker];
        let at = match attack.target {
            Target::Wall(zone) => self.wall(zone),
            Target::Unit(target) => {
                self.focus.push(target);
                let (troop, troops) =
                    (self.entities[target.index()], setup.units[target.index()].spec.troops);
                let share = shown.unit(target).share_standing(blow.total, troops);
                self.cues.write_batch((blow.damage > 0).then_some(Cue::Struck {
                    troop,
                    from,
                    share,
                    delay,
                }));
                self.outline(target).inflate(-14.0)
            }
        };
        self.cues.write(Cue::Attack { troop: self.entities[attack.attacker.index()], at, missile });
        let (words, tone) = match (blow.degrees, blow.damage, blow.roll.d20.kept) {
            (None, ..) => ("Miss".to_owned(), PLAIN),
            (_, 0, _) => ("No effect".to_owned(), PLAIN),
            (_, damage, 20) => (format!("\u{2212}{damage}"), GOLD),
            (_, damage, _) => (format!("\u{2212}{damage}"), HARM),
        };
        self.say_at(at.center(), &words, tone, delay);
        let (loosed, landed) = match (missile, blow.degrees) {
            (None, None) => (None, Some(Sound::Parry)),
            (None, Some(_)) => (None, Some(Sound::Steel)),
            (Some(Missile::Arrows), _) => (Some(Sound::Bows), Some(Sound::ArrowsLand)),
            (Some(Missile::Stones), _) => (Some(Sound::Catapult), Some(Sound::StoneLand)),
            (Some(Missile::Bullets), _) => (Some(Sound::Gunfire), None),
            (Some(Missile::Spell(_)), _) => (Some(Sound::Spell), None),
        };
        self.cues.write_batch(loosed.map(|sound| Cue::Sound {
            sound,
            at: Some(from),
            delay: Missile::lead(None),
        }));
        self.cues.write_batch(landed.map(|sound| Cue::Sound {
            sound,
            at: Some(at.center()),
            delay,
        }));
        if matches!(blow.roll.d20.kept, 1 | 20) || blow.degrees >= Some(2) {
            self.show_die(attack.attacker, blow.roll.d20.kept);
        }
        if attack.manner == Manner::Brace {
            self.say_at(from, "Braced", GOLD, 0.0);
        }
        Pause { lead: delay, linger: 0.55 }
    }
}

/// The sound of an event other than an attack.
fn sound_of(event: &Event, setup: &Setup) -> Option<Sound> {
    Some(match *event {
        Event::PhaseBegan { phase: Phase::Tactical, .. } => Sound::Drums,
        Event::Moved { gait: Gait::Charge, .. } => Sound::ChargeHorn,
        Event::Moved { unit, .. } if setup.units[unit.index()].spec.is_mounted() => Sound::Hooves,
        Event::Moved { .. } => Sound::March,
        Event::Supported { aid: Aid::HealingMagic | Aid::HealingArts, .. } => Sound::Healing,
        Event::Supported { aid: Aid::InspireCourage, .. } => Sound::RallyHorn,
        Event::Supported { .. } => Sound::Spell,
        Event::Tested { test: Test::Rout, degree, .. } if !degree.passed() => Sound::RoutHorn,
        Event::Tested { test: Test::Rally, degree, .. } if degree.passed() => Sound::RallyHorn,
        Event::Breached { .. } => Sound::WallFalls,
        _ => return None,
    })
}

fn glow(energy: Energy) -> [u8; 3] {
    match energy {
        Energy::Acid => [0xA8, 0xF0, 0x3C],
        Energy::Cold => [0xBF, 0xEC, 0xFF],
        Energy::Electricity => [0xFF, 0xF6, 0x80],
        Energy::Fire => [0xFF, 0x7A, 0x1E],
        Energy::Force => [0xC0, 0x84, 0xFF],
        Energy::Sonic => [0xF4, 0xF4, 0xF4],
    }
}
