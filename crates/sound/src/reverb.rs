//! Open-air reverb: late, dull returns, as from a treeline and hills.

/// Lengths in frames, 41 to 167 ms, all prime so that no two echoes keep coinciding.
const LINES: [usize; 8] = [1973, 2549, 3203, 3907, 4723, 5641, 6761, 8017];
/// What is left of a sound after each return.
const FEEDBACK: f32 = 0.45;
/// The share of each new sample that a line's low-pass filter lets in.
const DAMPING: f32 = 0.3;

/// A feedback delay network.
pub struct Reverb([Line; LINES.len()]);

struct Line {
    samples: Vec<f32>,
    at: usize,
    dulled: f32,
}

impl Default for Reverb {
    fn default() -> Reverb {
        Reverb(LINES.map(|length| Line { samples: vec![0.0; length], at: 0, dulled: 0.0 }))
    }
}

impl Reverb {
    /// Takes one sample, and gives the left and right returns.
    pub fn step(&mut self, input: f32) -> [f32; 2] {
        let mut sides = [0.0; 2];
        for (i, line) in self.0.iter_mut().enumerate() {
            line.dulled += (line.samples[line.at] - line.dulled) * DAMPING;
            sides[i % 2] += line.dulled;
        }
        // A Householder reflection scatters each line into all the others, and adds no energy.
        let scattered = (sides[0] + sides[1]) * 2.0 / LINES.len() as f32;
        for line in &mut self.0 {
            line.samples[line.at] = input + (line.dulled - scattered) * FEEDBACK;
            line.at = if line.at + 1 == line.samples.len() { 0 } else { line.at + 1 };
        }
        sides.map(|side| side * 0.2)
    }
}
