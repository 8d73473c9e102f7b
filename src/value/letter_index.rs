//! Finds a letter by its number in UTF-8 text, without counting from the start.

use std::cell::{OnceCell, RefCell};

/// The start of one letter in this many is recorded. The others are a short walk away.
const STRIDE: usize = 8;

/// Letters are numbered from an origin, negative ones before it, so the text may grow at both ends.
/// The index is built only as far as it is asked about.
#[derive(Clone, Default)]
pub(super) struct LetterIndex {
    /// The byte at which letter 0 starts.
    origin: u32,
    /// Where every [`STRIDE`]th letter starts, going forwards from the origin and going backwards.
    starts: OnceCell<Box<RefCell<[Vec<u32>; 2]>>>,
}

impl LetterIndex {
    pub fn new(origin: usize) -> Self {
        Self { origin: origin as u32, starts: OnceCell::new() }
    }

    /// The byte at which a letter starts. The end of the text counts as one.
    pub fn start_of(&self, text: &str, letter: isize) -> usize {
        let walk = |from, count| if letter < 0 { back(text, from, count) } else { forward(text, from, count) };
        let mut tables = self.starts.get_or_init(Box::default).borrow_mut();
        let (starts, distance) = (&mut tables[usize::from(letter < 0)], letter.unsigned_abs());
        while starts.len() <= distance / STRIDE {
            starts.push(starts.last().map_or(self.origin, |&last| walk(last as usize, STRIDE) as u32));
        }
        walk(starts[distance / STRIDE] as usize, distance % STRIDE)
    }

    pub fn bytes(&self) -> usize {
        self.starts.get().map_or(0, |tables| tables.borrow().iter().map(|it| it.capacity() * size_of::<u32>()).sum())
    }
}

/// The byte that is `count` letters after `byte`.
#[inline]
pub(super) fn forward(text: &str, byte: usize, count: usize) -> usize {
    // A letter of several bytes begins with that many ones.
    (0..count).fold(byte, |at, _| at + text.as_bytes().get(at).map_or(0, |first| first.leading_ones().max(1) as usize))
}

fn back(text: &str, byte: usize, count: usize) -> usize {
    (0..count).fold(byte, |at, _| text.floor_char_boundary(at.saturating_sub(1)))
}
