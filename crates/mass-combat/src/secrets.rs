//! A unit's secret tactic and boon, and what each side has found out about them.

use std::fmt;

use fyrd_tabletop::{MAX_SIDES, SideSet, UnitId, Viewer};
use serde::{Deserialize, Serialize};

use crate::{Boon, Tactic, UnitSpec};

/// What a unit picks each round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Picks {
    pub tactic: Tactic,
    /// None for a routed unit, or a leader who knows no boon.
    pub boon: Option<Boon>,
}

impl Picks {
    pub const PLAIN: Picks = Picks { tactic: Tactic::Balanced, boon: None };

    #[inline]
    pub fn holds(self, secret: Secret) -> bool {
        match secret {
            Secret::Tactic(tactic) => self.tactic == tactic,
            Secret::Boon(boon) => self.boon == Some(boon),
        }
    }

    /// These picks with `secret` in place of the one of its kind.
    pub fn with(self, secret: Secret) -> Picks {
        match secret {
            Secret::Tactic(tactic) => Picks { tactic, ..self },
            Secret::Boon(boon) => Picks { boon: Some(boon), ..self },
        }
    }

    /// These picks with the `subject` of `other`.
    pub fn with_part(self, subject: Subject, other: Picks) -> Picks {
        match subject {
            Subject::Tactic => Picks { tactic: other.tactic, ..self },
            Subject::Boon => Picks { boon: other.boon, ..self },
        }
    }

    pub fn secret(self, subject: Subject) -> Option<Secret> {
        match subject {
            Subject::Tactic => Some(self.tactic.into()),
            Subject::Boon => self.boon.map(Secret::Boon),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Subject {
    Tactic,
    Boon,
}

impl Subject {
    pub const BOTH: [Subject; 2] = [Subject::Tactic, Subject::Boon];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Secret {
    Tactic(Tactic),
    Boon(Boon),
}

impl Secret {
    pub fn subject(self) -> Subject {
        match self {
            Secret::Tactic(_) => Subject::Tactic,
            Secret::Boon(_) => Subject::Boon,
        }
    }

    #[inline]
    fn bit(self) -> u16 {
        match self {
            Secret::Tactic(tactic) => 1 << tactic as u16,
            Secret::Boon(boon) => 1 << (Tactic::ALL.len() as u16 + boon as u16),
        }
    }
}

impl From<Tactic> for Secret {
    fn from(tactic: Tactic) -> Secret {
        Secret::Tactic(tactic)
    }
}

impl From<Boon> for Secret {
    fn from(boon: Boon) -> Secret {
        Secret::Boon(boon)
    }
}

impl fmt::Display for Secret {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Secret::Tactic(tactic) => tactic.fmt(f),
            Secret::Boon(boon) => boon.fmt(f),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Secrets(u16);

impl Secrets {
    /// Every tactic, or every boon.
    fn of(subject: Subject) -> Secrets {
        let tactics = (1 << Tactic::ALL.len()) - 1;
        Secrets(if subject == Subject::Tactic { tactics } else { !tactics })
    }

    #[inline]
    pub fn contains(self, secret: Secret) -> bool {
        self.0 & secret.bit() != 0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}

/// A unit's picks as a roll reads them. It notes each tactic and boon that would have changed the
/// roll: the roll gives those away, and the odds show a case for each one that is still secret.
///
/// Ruling: a roll's modifiers are public, so a pick that is absent from them is ruled out, and the
/// last one left is revealed. Allies share all that they pick and learn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Probe {
    pub unit: UnitId,
    picks: Picks,
    pub asked: Secrets,
}

impl Probe {
    #[inline]
    pub(crate) fn new(unit: UnitId, picks: Picks) -> Probe {
        Probe { unit, picks, asked: Secrets::default() }
    }

    /// Ask last, once it is certain that the answer matters.
    #[inline]
    pub(crate) fn is(&mut self, secret: impl Into<Secret>) -> bool {
        let secret = secret.into();
        self.asked.0 |= secret.bit();
        self.picks.holds(secret)
    }
}

/// What is known of one unit's picks outside its own alliance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Intel {
    /// Who knows the present tactic, and who the present boon.
    known: [SideSet; 2],
    /// What every side can tell that the unit has not picked.
    ruled_out: Secrets,
    /// The picks last seen by each side and, at the end, by all of them.
    seen: [Picks; MAX_SIDES + 1],
}

impl Intel {
    /// Everyone knows `picks`.
    pub fn open(picks: Picks) -> Intel {
        let (known, seen) = ([SideSet::ALL; 2], [picks; MAX_SIDES + 1]);
        Intel { known, ruled_out: Secrets::default(), seen }
    }

    #[inline]
    pub fn known_to(&self, subject: Subject) -> SideSet {
        self.known[subject as usize]
    }

    /// What the unit may have picked, for all that the public knows.
    pub fn candidates<'a>(
        &self,
        spec: &'a UnitSpec,
        subject: Subject,
    ) -> impl Iterator<Item = Secret> + use<'a> {
        let tactics = spec.known_tactics().map(Secret::Tactic);
        let all = tactics.chain(spec.leader.boons.iter().copied().map(Secret::Boon));
        let open = Secrets(Secrets::of(subject).0 & !self.ruled_out.0);
        all.filter(move |&secret| open.contains(secret))
    }

    /// The unit has picked afresh, and only `allies` know what.
    pub(crate) fn veil(&mut self, subject: Subject, allies: SideSet) {
        self.known[subject as usize] = allies;
        self.ruled_out.0 &= !Secrets::of(subject).0;
    }

    pub(crate) fn reveal(&mut self, subject: Subject, picks: Picks, to: SideSet) {
        let known = &mut self.known[subject as usize];
        *known = known.union(to);
        let public = (to == SideSet::ALL).then_some(MAX_SIDES);
        for slot in to.iter().map(|side| side.index()).chain(public) {
            self.seen[slot] = self.seen[slot].with_part(subject, picks);
        }
    }

    /// Rules out what a roll asked about. Says whether that is news, and whether one was held.
    pub(crate) fn learn(&mut self, subject: Subject, asked: Secrets, picks: Picks) -> (bool, bool) {
        let asked = Secrets(asked.0 & Secrets::of(subject).0 & !self.ruled_out.0);
        let held = picks.secret(subject).is_some_and(|secret| asked.contains(secret));
        if !held {
            self.ruled_out.0 |= asked.0;
        }
        (!asked.is_empty(), held)
    }

    /// Forgets what `viewer` does not know, and returns its best guess at `picks`: what it last
    /// saw, unless that has been ruled out since.
    pub(crate) fn conceal(&mut self, picks: Picks, viewer: Viewer) -> Picks {
        let seen = match viewer {
            Viewer::Referee => return picks,
            Viewer::Side(side) => self.seen[side.index()],
            Viewer::Public => self.seen[MAX_SIDES],
        };
        self.seen[..MAX_SIDES].fill(seen);
        Subject::BOTH.into_iter().fold(picks, |guess, subject| {
            if viewer.is_among(self.known_to(subject)) {
                return guess;
            }
            let stale = seen.secret(subject).is_some_and(|secret| self.ruled_out.contains(secret));
            guess.with_part(subject, if stale { Picks::PLAIN } else { seen })
        })
    }
}
