//! Seeded damage to a good file: the reader never panics, and what it accepts can be played.

use std::sync::Arc;

use fyrd_mass_combat::Battle;
use fyrd_tabletop::dice::Seeded;
use fyrd_tabletop::{Seat, Silence, play};

use crate::{EVERYTHING, library};

/// The ends of every limit, and what lies just past them.
const NUMBERS: &str = "0 1 2 3 5 9 10 11 15 20 21 100 200 255 256 100000 1000000 1000001 10000000 \
    -1 -5 -20 -2147483648 2147483647 4294967296 9223372036854775807 -9223372036854775808 1.5";
/// Words that can stand in for one another.
const KINDS: [&str; 7] = [
    "true false",
    "FrontLeft FrontCenter RearLeft RearCenter CommandRight Camp",
    "High Low Surface Shallow Deep Abyssal Seafloor",
    "Water Smoke Village Marsh Open",
    "Tiny Small Huge Colossal",
    "Invisible Incorporeal Mindless Undead",
    "gunners wraiths champion catapults cutthroats merfolk giants priests tricksters zombies",
];
const SCRAPS: &str = "( ) [ ] { } , : \" // /* None Some( é 用 \\ # r#";

/// `text` cut into numbers, words and single other characters.
fn tokens(text: &str) -> Vec<String> {
    let chars: Vec<char> = text.chars().collect();
    let joined = |a: &char, b: &char| (a.is_alphanumeric() || *a == '-') && b.is_alphanumeric();
    chars.chunk_by(joined).map(String::from_iter).collect()
}

fn one_of(words: &str, dice: &mut Seeded) -> String {
    dice.pick(&words.split(' ').collect::<Vec<_>>()).to_string()
}

/// Changes a value for another of its kind, so that the file often still parses.
fn swap_a_value(tokens: &mut [String], dice: &mut Seeded) {
    loop {
        let token = &mut tokens[dice.below(tokens.len())];
        let number = token.parse::<i64>().is_ok().then_some(NUMBERS);
        let kind = KINDS.into_iter().find(|kind| kind.split(' ').any(|word| word == token));
        if let Some(kind) = number.or(kind) {
            return *token = one_of(kind, dice);
        }
    }
}

fn break_the_syntax(tokens: &mut Vec<String>, dice: &mut Seeded) {
    let at = dice.below(tokens.len());
    match dice.below(3) {
        0 => tokens.insert(at, one_of(SCRAPS, dice)),
        1 => tokens.truncate(at),
        _ => drop(tokens.drain(at..tokens.len().min(at + 1 + dice.below(12)))),
    }
}

#[test]
fn a_damaged_file_is_refused_with_a_line_or_can_be_played() {
    let (library, clean) = (library(), tokens(EVERYTHING));
    let (mut played, mut refused) = (0, 0);
    for seed in 0..3_000 {
        let (dice, mut tokens) = (&mut Seeded::new(seed), clean.clone());
        (0..=dice.below(4)).for_each(|_| swap_a_value(&mut tokens, dice));
        if seed % 3 == 0 {
            break_the_syntax(&mut tokens, dice);
        }
        let text = tokens.concat();
        match library.scenario(&text) {
            Ok(scenario) => {
                let seats: Vec<_> =
                    scenario.armies.iter().map(|_| *dice.pick(&Seat::ALL[1..])).collect();
                let limit = scenario.last_round();
                let result = play(&mut Battle::new(Arc::new(scenario)), &seats, seed, &mut Silence);
                assert!(result.outcome.rounds <= limit, "seed {seed}");
                played += 1;
            }
            Err(error) => {
                let lines = 1..=text.lines().count() + 1;
                assert!(
                    error.line.is_some_and(|line| lines.contains(&line)),
                    "seed {seed}: {error}"
                );
                refused += 1;
            }
        }
    }
    assert!(played > 200 && refused > 200, "{played} played, {refused} refused");
}
