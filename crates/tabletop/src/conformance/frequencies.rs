//! Shown odds against rolled dice.

use super::{ChoiceOf, Hooks, advance};
use crate::dice::Seeded;
use crate::odds::Distribution;

/// The natural logarithm of 2 over the chance that true odds fail one comparison: about 1 in 10^9.
const SURPRISE: f64 = 21.5;

/// A number that a choice or a step will produce, with the chance that is shown for each value.
pub struct Claim<Event> {
    about: String,
    chances: Distribution,
    measure: Box<Measure<Event>>,
}

type Measure<Event> = dyn Fn(&Event) -> Option<u32>;

impl<Event> Claim<Event> {
    /// The number is read from the first event for which `measure` gives one.
    pub fn amount(
        about: impl Into<String>,
        chances: Distribution,
        measure: impl Fn(&Event) -> Option<u32> + 'static,
    ) -> Self {
        Claim { about: about.into(), chances, measure: Box::new(measure) }
    }

    /// A claim that something succeeds with this `chance`.
    pub fn success(
        about: impl Into<String>,
        chance: f64,
        succeeded: impl Fn(&Event) -> Option<bool> + 'static,
    ) -> Self {
        let mut chances = Distribution::default();
        chances.add(0, 1.0 - chance);
        chances.add(1, chance);
        Claim::amount(about, chances, move |event| succeeded(event).map(u32::from))
    }

    /// By the Dvoretzky-Kiefer-Wolfowitz bound, the share of rolls at or under each value stays
    /// close to its chance.
    fn assert_fits(&self, mut rolled: Vec<u32>) {
        let Claim { about, chances, .. } = self;
        rolled.sort_unstable();
        let rolls = rolled.len() as f64;
        let tolerance = (SURPRISE / (2.0 * rolls)).sqrt();
        let (mut claimed, mut counted) = (0.0, 0);
        for (value, chance) in chances.iter() {
            let stray = rolled.get(counted).filter(|&&next| next < value);
            assert_eq!(stray, None, "{about}: rolled a value that has no chance");
            claimed += chance;
            counted = rolled.partition_point(|&roll| roll <= value);
            let found = counted as f64 / rolls;
            let close = (found - claimed).abs() <= tolerance;
            assert!(close, "{about}: {value} or less came up {found} of the time, not {claimed}");
        }
        assert_eq!(rolled.get(counted), None, "{about}: rolled more than is possible");
        assert!((claimed - 1.0).abs() < 1e-9, "{about}: the chances add up to {claimed}");
    }
}

/// Rolls a choice, or the next step, again and again. Returns how many claims that tested.
pub fn check<H: Hooks>(
    battle: &H::Battle,
    choice: Option<&ChoiceOf<H>>,
    rolls: u32,
    dice: &mut Seeded,
) -> u64 {
    let claims = H::claims(battle, choice);
    if claims.is_empty() {
        return 0;
    }
    let mut rolled = vec![Vec::new(); claims.len()];
    let (mut copy, mut events) = (battle.clone(), Vec::new());
    for _ in 0..rolls {
        copy.clone_from(battle);
        events.clear();
        advance(&mut copy, choice, dice, &mut events);
        for (claim, rolled) in claims.iter().zip(&mut rolled) {
            let value = events.iter().find_map(&claim.measure);
            rolled.push(value.unwrap_or_else(|| panic!("{}: it was not rolled", claim.about)));
        }
    }
    claims.iter().zip(rolled).for_each(|(claim, rolled)| claim.assert_fits(rolled));
    claims.len() as u64
}

#[cfg(test)]
mod tests {
    use super::*;

    fn coin(chance: f64, heads: usize) {
        let rolled = (0..8_000).map(|toss| u32::from(toss < heads)).collect();
        Claim::<()>::success("A coin", chance, |_| None).assert_fits(rolled);
    }

    #[test]
    fn odds_that_are_near_the_rolls_pass() {
        coin(0.5, 4_080);
    }

    #[test]
    #[should_panic = "came up"]
    fn odds_that_are_one_face_of_a_d20_out_fail() {
        coin(0.5, 4_400);
    }

    #[test]
    #[should_panic = "has no chance"]
    fn one_failure_of_a_certainty_fails() {
        coin(1.0, 7_999);
    }
}
