//! Where in a battle to take the chances.

use std::cmp::Reverse;

/// The indexes, in order, that cut `events` events into at most `parts` runs of a like length. Each
/// of `round_starts` is a cut, if there are parts enough for them all.
pub fn cuts(events: usize, round_starts: impl Iterator<Item = usize>, parts: usize) -> Vec<usize> {
    let mut bounds: Vec<_> = [0].into_iter().chain(round_starts).chain([events]).collect();
    bounds.dedup();
    if bounds.len() > parts + 1 {
        bounds = vec![0, events];
    }
    let whole = |&[start, end]: &[usize; 2]| Span { start, length: end - start, parts: 1 };
    let mut spans: Vec<_> = bounds.array_windows().map(whole).collect();
    for _ in spans.len()..parts.min(events) {
        let coarsest = spans.iter_mut().min_by_key(|it| Reverse(it.length.div_ceil(it.parts)));
        coarsest.expect("any event lies in a span").parts += 1;
    }
    let starts =
        |Span { start, length, parts }| (0..parts).map(move |n| start + length * n / parts);
    spans.into_iter().flat_map(starts).skip(1).collect()
}

/// A run of events, to be cut into equal parts.
struct Span {
    start: usize,
    length: usize,
    parts: usize,
}

#[cfg(test)]
mod tests {
    use super::cuts;

    #[test]
    fn each_round_starts_at_a_cut_and_a_longer_one_has_more() {
        assert_eq!(cuts(120, [0, 63, 80].into_iter(), 6), [21, 42, 63, 80, 100]);
    }

    #[test]
    fn rounds_are_ignored_only_when_they_outnumber_the_parts() {
        assert_eq!(cuts(90, [0, 10, 20].into_iter(), 3), [10, 20]);
        assert_eq!(cuts(90, [0, 10, 20, 25].into_iter(), 3), [30, 60]);
    }

    #[test]
    fn a_short_battle_has_no_empty_part() {
        assert_eq!(cuts(3, [0].into_iter(), 24), [1, 2]);
        assert!(cuts(0, [].into_iter(), 24).is_empty());
    }
}
