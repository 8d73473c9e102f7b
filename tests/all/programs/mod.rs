//! Random programs that always end, for comparing the tiers.
//!
//! A program grows from templates, in which `§` and a letter is a hole. Each grammar says what its letters mean.

#[cfg(feature = "jit")]
pub mod loops;
pub mod steady;
pub mod wild;

use fastrand::Rng;

/// Numbers at the edges of what integers, indices and bytes can hold.
const AWKWARD: &str = concat!(
    "0 1 2 3 7 (-1) (-3) 0.5 1.5 2.5 (-2.5) 0.1 255 254.5 256 (-0.0) (-0.0) (0.0/0.0) (1.0/0.0) (-1.0/0.0) 31 32 ",
    "2147483647 2147483648 (-2147483649) 4294967296 1125899906842624 2251799813685248 4503599627370497 ",
    "9007199254740992 (-6755399441055744) 1e308 5e-324"
);

struct Writer {
    rng: Rng,
    /// Fills a hole, given how much deeper the program may grow there and whether that is in a loop.
    grammar: fn(&mut Writer, char, u32, bool) -> String,
}

impl Writer {
    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.rng.usize(..choices.len())]
    }

    fn word(&mut self, words: &'static str, in_loop: bool) -> String {
        let word = self.pick(&words.split(' ').collect::<Vec<_>>());
        self.fill(word, 0, in_loop)
    }

    fn fill(&mut self, template: &str, depth: u32, in_loop: bool) -> String {
        let mut pieces = template.split('§');
        let mut text = pieces.next().unwrap().to_owned();
        for piece in pieces {
            text += &(self.grammar)(self, piece.as_bytes()[0].into(), depth, in_loop);
            text += &piece[1..];
        }
        text
    }
}
