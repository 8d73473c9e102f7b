//! Finds a letter by its number in UTF-8 text, without counting from the start.

use std::cell::{OnceCell, RefCell};

/// So many letters span at most 256 bytes, so each one's distance from the first fits in a byte.
const STRIDE: usize = 64;

/// Letters are numbered from an origin, negative ones before it, so the text may grow at both ends.
/// The index is built only as far as it is asked about.
#[derive(Clone, Default)]
pub(super) struct LetterIndex {
    /// The byte at which letter 0 starts.
    origin: u32,
    /// Going forwards from the origin, and going backwards.
    tables: OnceCell<Box<RefCell<[Distances; 2]>>>,
}

/// How many bytes each letter is from the origin.
#[derive(Clone, Default)]
struct Distances {
    /// Of every [`STRIDE`]th letter.
    coarse: Vec<u32>,
    /// Of each letter, less the coarse one before it.
    fine: Vec<u8>,
}

impl Distances {
    #[inline]
    fn get(&self, letter: usize) -> Option<usize> {
        Some(usize::from(*self.fine.get(letter)?) + *self.coarse.get(letter / STRIDE)? as usize)
    }

    fn push(&mut self, distance: usize) {
        if self.fine.len().is_multiple_of(STRIDE) {
            self.coarse.push(distance as u32);
        }
        self.fine.push((distance - self.coarse[self.fine.len() / STRIDE] as usize) as u8);
    }

    /// Walks on as far as a letter, and a little further where the text goes on.
    #[cold]
    fn reach(&mut self, text: &str, origin: usize, letter: isize) -> usize {
        if self.fine.is_empty() {
            self.push(0);
        }
        let last = self.get(self.fine.len() - 1).unwrap_or(0);
        let missing = (letter.unsigned_abs() + 1).saturating_sub(self.fine.len());
        if letter < 0 {
            // The room at the front of a buffer holds no letters yet, so this must not go further.
            let starts = text[..origin - last].char_indices().rev();
            starts.take(missing).for_each(|(start, _)| self.push(origin - start));
        } else {
            let ends = text[origin + last..].char_indices().map(|(start, it)| last + start + it.len_utf8());
            ends.take(missing + STRIDE).for_each(|end| self.push(end));
        }
        self.get(letter.unsigned_abs().min(self.fine.len() - 1)).unwrap_or(0)
    }
}

impl LetterIndex {
    pub fn new(origin: usize) -> Self {
        Self { origin: origin as u32, tables: OnceCell::new() }
    }

    /// The byte at which a letter starts. The end of the text counts as one.
    #[inline]
    pub fn start_of(&self, text: &str, letter: isize) -> usize {
        let (origin, mut tables) = (self.origin as usize, self.tables.get_or_init(Box::default).borrow_mut());
        let table = &mut tables[usize::from(letter < 0)];
        let distance = table.get(letter.unsigned_abs()).unwrap_or_else(|| table.reach(text, origin, letter));
        if letter < 0 { origin - distance } else { origin + distance }
    }

    pub fn bytes(&self) -> usize {
        let bytes = |table: &Distances| table.fine.capacity() + table.coarse.capacity() * size_of::<u32>();
        self.tables.get().map_or(0, |tables| tables.borrow().iter().map(bytes).sum())
    }
}
