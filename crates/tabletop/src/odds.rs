//! Exact odds: the faces of a d20 under edge, and the sums of pools.

/// The chance of each face, 1 to 20, being the kept die.
pub fn faces(edge: i32) -> impl Iterator<Item = (u8, f64)> {
    (1..=20).map(move |face| {
        let chance = at_least(i32::from(face), edge) - at_least(i32::from(face) + 1, edge);
        (face, chance)
    })
}

/// The chance that the kept die shows `face` or more.
#[inline]
pub fn at_least(face: i32, edge: i32) -> f64 {
    let one = f64::from((21 - face).clamp(0, 20)) / 20.0;
    // Plain products, since `powi` may round differently from one platform to the next.
    let all = |chance: f64| (0..edge.abs()).fold(chance, |product, _| product * chance);
    if edge > 0 { 1.0 - all(1.0 - one) } else { all(one) }
}

/// The chance of each whole number from zero up.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Distribution(Vec<f64>);

impl Distribution {
    /// The total of `count` dice of `sides` faces.
    pub fn pool(count: u32, sides: u16) -> Distribution {
        let sides = usize::from(sides);
        let mut chances = vec![1.0];
        for _ in 0..count {
            let mut next = vec![0.0; chances.len() + sides];
            for (total, chance) in chances.iter().enumerate() {
                let share = chance / sides as f64;
                next[total + 1..=total + sides].iter_mut().for_each(|slot| *slot += share);
            }
            chances = next;
        }
        Distribution(chances)
    }

    pub fn add(&mut self, value: u32, chance: f64) {
        let value = value as usize;
        if self.0.len() <= value {
            self.0.resize(value + 1, 0.0);
        }
        self.0[value] += chance;
    }

    /// The values that can occur, in rising order, with their chances.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (u32, f64)> {
        let all = self.0.iter().enumerate();
        all.filter(|&(_, &chance)| chance > 0.0).map(|(value, &chance)| (value as u32, chance))
    }

    pub fn mean(&self) -> f64 {
        self.iter().map(|(value, chance)| f64::from(value) * chance).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn close(a: f64, b: f64) -> bool {
        (a - b).abs() < 1e-12
    }

    #[test]
    fn edge_and_hindrance_bend_an_even_chance_to_three_quarters_and_one() {
        assert!(close(at_least(11, 0), 0.5));
        assert!(close(at_least(11, 1), 0.75));
        assert!(close(at_least(11, -1), 0.25));
        assert!(close(faces(-2).map(|(_, chance)| chance).sum(), 1.0));
    }

    #[test]
    fn two_dice_make_seven_one_time_in_six() {
        let two = Distribution::pool(2, 6);
        let seven = two.iter().find(|&(total, _)| total == 7).unwrap();
        assert!(close(seven.1, 1.0 / 6.0));
        assert!(close(two.mean(), 7.0));
    }
}
