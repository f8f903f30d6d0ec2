//! Each side's rolls against what could be expected of them.

use fyrd_tabletop::SideId;
use fyrd_tabletop::record::Throw;

#[derive(Clone, Debug, PartialEq)]
pub struct Luck {
    /// In order of name.
    pub tallies: Vec<Tally>,
    /// How many in 100 would have done worse with the same rolls to make: 1 to 99. Each tally
    /// counts equally.
    pub percentile: u8,
}

/// All of a side's rolls of one kind.
#[derive(Clone, Debug, PartialEq)]
pub struct Tally {
    /// What is counted, such as "Hits".
    pub measure: &'static str,
    pub rolls: usize,
    pub expected: f64,
    pub actual: f64,
    pub percentile: u8,
}

impl Luck {
    pub(super) fn of(side: SideId, throws: &[Throw]) -> Luck {
        let mut own: Vec<_> = throws.iter().filter(|throw| throw.side == side).collect();
        own.sort_by_key(|throw| throw.measure);
        let (mut tallies, mut scores) = (Vec::new(), Vec::new());
        for kind in own.chunk_by(|a, b| a.measure == b.measure) {
            let sum = |part: fn(&Throw) -> f64| kind.iter().map(|throw| part(throw)).sum::<f64>();
            let (expected, actual) = (sum(|throw| throw.expected), sum(|throw| throw.actual));
            let spread = sum(|throw| throw.variance).sqrt();
            let score = (spread > 0.0).then(|| (actual - expected) / spread);
            scores.extend(score);
            let (measure, percentile) = (kind[0].measure, percentile(score.unwrap_or(0.0)));
            tallies.push(Tally { measure, rolls: kind.len(), expected, actual, percentile });
        }
        let score = scores.iter().sum::<f64>() / (scores.len().max(1) as f64).sqrt();
        Luck { tallies, percentile: percentile(score) }
    }
}

/// The normal distribution's share below `score`, by a formula that is within 0.0002 of it.
fn percentile(score: f64) -> u8 {
    let share = 0.5 + 0.5 * (0.797_884_6 * (score + 0.044_715 * score.powi(3))).tanh();
    (100.0 * share).round().clamp(1.0, 99.0) as u8
}

#[cfg(test)]
mod tests {
    use super::*;

    /// 100 even chances have a mean of 50 and a deviation of 5.
    #[test]
    fn one_deviation_is_the_84th_percentile_and_two_below_the_2nd() {
        let toss = |side, hits| {
            (0..100).map(move |n| Throw::of_check(SideId(side), "Hits", 0.5, n < hits))
        };
        let throws: Vec<_> = toss(0, 55).chain(toss(1, 40)).collect();
        let luck = [0, 1, 2].map(|side| Luck::of(SideId(side), &throws));
        assert_eq!(luck.each_ref().map(|luck| luck.percentile), [84, 2, 50]);
        let hits =
            Tally { measure: "Hits", rolls: 100, expected: 50.0, actual: 55.0, percentile: 84 };
        assert_eq!(luck[0].tallies, [hits]);
    }
}
