//! What a person has in hand, and what each button comes to.

use std::collections::BTreeMap;
use std::time::Duration;

use bevy::prelude::*;
use fyrd_mass_combat::{Action, Battle, Choice, Decision, Picks, Refusal, Zone};
use fyrd_tabletop::{Ruleset, SideId, SideSet, UnitId, Viewer};

use super::panels::actions;
use super::prompt::{Aim, Means, Prompt};

/// What a button or key asks for.
#[derive(Message, Clone, Debug, PartialEq)]
pub enum Intent {
    /// Carry it out, or take it in hand if it needs a target.
    Act(Action),
    Give(Vec<Choice>),
    Use(Means),
    Select(UnitId),
    Draft(UnitId, Picks),
    /// The main button.
    Confirm,
    DismissHint,
    FoldPicks,
    /// A click on something that the rules do not allow.
    Refused(Refusal),
    Concede(SideId, bool),
}

/// Hides the screen while a shared one changes hands.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Curtain {
    #[default]
    Up,
    /// Since this time. It cannot be lifted until it is `armed`.
    Down { since: Duration, armed: bool },
    /// This side has the screen to itself.
    LiftedFor(SideId),
}

#[derive(Resource)]
pub struct Orders {
    /// None while the show catches up, or a computer seat decides.
    pub prompt: Option<Prompt>,
    pub means: Means,
    pub aim: Aim,
    pub hovered: (Option<UnitId>, Option<Zone>),
    pub viewer: Viewer,
    pub curtain: Curtain,
    /// A loaded game waits behind the curtain whatever its first decision is.
    pub just_loaded: bool,
    /// Each unit's picks on the picks screen, kept from round to round.
    pub drafts: BTreeMap<UnitId, Picks>,
    /// The sides that will concede when the round ends.
    pub conceding: SideSet,
    pub hints_seen: usize,
    /// The picks screen is folded away, to show the field.
    pub folded: bool,
    /// The unit to have in hand, if it can be.
    pub(super) wanted: Option<UnitId>,
}

impl Default for Orders {
    fn default() -> Orders {
        Orders {
            prompt: None,
            means: Means::default(),
            aim: Aim::Nothing,
            hovered: (None, None),
            viewer: Viewer::Public,
            curtain: Curtain::Up,
            just_loaded: false,
            drafts: BTreeMap::new(),
            conceding: SideSet::NONE,
            hints_seen: 0,
            wanted: None,
            folded: false,
        }
    }
}

impl Orders {
    pub fn is_curtained(&self) -> bool {
        matches!(self.curtain, Curtain::Down { .. })
    }

    /// The number of the scenario's hint that fits the prompt, if it has not been put away.
    pub fn hint(&self) -> Option<usize> {
        let prompt = self.prompt.as_ref().filter(|prompt| prompt.view.state.round <= 1)?;
        let number = match prompt.decision {
            Decision::Deploy(_) | Decision::Declare(_) => 0,
            Decision::Pick(_) => 1,
            Decision::Activate(_) | Decision::Act(_) => 2,
            _ => return None,
        };
        (number >= self.hints_seen).then_some(number)
    }

    /// Answers `intent`, with the order to give if it comes to one.
    pub fn heed(&mut self, intent: Intent) -> Result<Vec<Choice>, Refusal> {
        let hint = self.hint();
        match (intent, &self.prompt) {
            (Intent::Concede(side, yes), _) => {
                let others = self.conceding.iter().filter(|&other| other != side);
                self.conceding = others.chain(yes.then_some(side)).collect();
            }
            (_, None) => {}
            (Intent::Confirm, Some(prompt)) if self.is_curtained() => {
                if matches!(self.curtain, Curtain::Down { armed: true, .. }) {
                    (self.curtain, self.just_loaded) = (Curtain::LiftedFor(prompt.side), false);
                }
            }
            _ if self.is_curtained() => {}
            (Intent::Confirm, Some(prompt)) => return Ok(self.confirm(prompt)),
            (Intent::Give(order), _) => return Ok(order),
            (Intent::Act(action), Some(prompt)) => {
                let Some(here) = prompt.ways.first() else { return Ok(Vec::new()) };
                if let Some(refusal) = prompt.why_not(action) {
                    return Err(refusal);
                } else if let Some(choice) = actions::immediate(action) {
                    return Ok(here.then(choice));
                }
                let action = Some(action).filter(|&action| self.means.action != Some(action));
                self.means = Means { action, energy: self.means.energy, ..default() };
            }
            (Intent::Refused(refusal), _) => return Err(refusal),
            (Intent::FoldPicks, _) => self.folded ^= true,
            (Intent::Use(means), _) => self.means = means,
            (Intent::Select(id), _) => self.wanted = Some(id),
            (Intent::Draft(id, picks), _) => _ = self.drafts.insert(id, picks),
            (Intent::DismissHint, _) => {
                self.hints_seen = hint.map_or(self.hints_seen, |hint| hint + 1)
            }
        }
        Ok(Vec::new())
    }

    fn confirm(&self, prompt: &Prompt) -> Vec<Choice> {
        match (prompt.decision, prompt.ways.first()) {
            (_, Some(here)) if here.choices.contains(&Choice::Flee) => here.then(Choice::Flee),
            (_, Some(here)) => {
                let closing = here.battle.best_analysis().into_iter().chain([Choice::EndTurn]);
                here.steps.iter().copied().chain(closing).collect()
            }
            (Decision::Pick(_), _) => {
                prompt.pickers().map(|id| Choice::Pick(self.drafts[&id])).collect()
            }
            (Decision::React(..), _) => vec![Choice::React(true)],
            _ => vec![Choice::Ready],
        }
    }

    /// Makes the prompt for `side`'s decision in `battle`. All that it offers rests on picks that
    /// the screen's viewer knows, so on a shared screen not even a unit's own speed shows.
    pub fn open(&mut self, battle: &Battle, side: SideId) {
        let own = if self.viewer == Viewer::Referee { self.viewer } else { Viewer::Side(side) };
        let mut view = battle.view(own);
        if !matches!(battle.decision(), Some(Decision::Pick(_))) {
            battle
                .ids()
                .for_each(|id| view.unit_mut(id).picks = battle.known_picks(id, self.viewer));
        }
        (self.prompt, self.aim) = (Prompt::new(view, side, self.wanted), Aim::Nothing);
        let Some(prompt) = &self.prompt else { return };
        for id in prompt.pickers() {
            // A battle that has been loaded has no drafts, but its units have their last picks.
            let last = Some(prompt.view.unit(id).picks).filter(|_| battle.state.round > 1);
            let last = last.filter(|picks| picks.boon.is_some());
            self.drafts
                .entry(id)
                .or_insert_with(|| last.unwrap_or_else(|| prompt.view.suggested_picks(id)));
        }
    }
}
