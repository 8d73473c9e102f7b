//! A string as letters, each of which may take several bytes.

use std::ops::Range;

use super::letter_index::LetterIndex;
use super::text::Text;
use super::{Heap, Kind, Symbol, Value};

/// Up to this many letters are quicker to walk over than to look up.
const SHORT_WALK: usize = 16;

pub(super) struct Letters<'a> {
    pub text: &'a str,
    count: usize,
    within: Option<Within<'a>>,
}

/// The longer text that a string is part of, and where in that it starts.
struct Within<'a> {
    text: &'a str,
    index: &'a LetterIndex,
    first_letter: isize,
    first_byte: usize,
}

impl Letters<'_> {
    /// The byte at which a letter starts. The end counts as one.
    #[inline(always)]
    fn byte_of(&self, letter: usize) -> Option<usize> {
        Some(match &self.within {
            _ if letter > self.count => return None,
            _ if self.text.len() == self.count => letter,
            _ if letter == self.count => self.text.len(),
            Some(within) if letter > SHORT_WALK => {
                within.index.start_of(within.text, within.first_letter + letter as isize) - within.first_byte
            }
            _ => self.text.char_indices().nth(letter)?.0,
        })
    }

    #[inline(always)]
    pub fn bytes_of(&self, letters: Range<usize>) -> Option<Range<usize>> {
        (letters.start <= letters.end).then_some(self.byte_of(letters.start)?..self.byte_of(letters.end)?)
    }
}

impl Heap {
    #[inline(always)]
    pub(super) fn letters(&self, value: Value) -> Option<Letters<'_>> {
        let within = match value.index_of(Kind::Text).map(|index| &self.store.texts[index]) {
            Some(Text::Short { .. }) => None,
            Some(Text::Slice(slice)) => {
                let buffer = &self.store.buffers[slice.buffer];
                let (first_letter, first_byte) = (slice.first_letter as isize, slice.start as usize);
                Some(Within { text: &buffer.content, index: &buffer.index, first_letter, first_byte })
            }
            None => {
                let (text, index) = (self.text(value)?, self.names.index(Symbol(value.index())));
                Some(Within { text, index, first_letter: 0, first_byte: 0 })
            }
        };
        Some(Letters { text: self.text(value)?, count: self.text_length(value)?, within })
    }

    /// The length in letters.
    #[inline(always)]
    pub fn text_length(&self, value: Value) -> Option<usize> {
        match value.index_of(Kind::Text).map(|index| &self.store.texts[index]) {
            Some(Text::Short { letters, .. }) => Some(usize::from(*letters)),
            Some(Text::Slice(slice)) => Some(slice.letters as usize),
            None => value.is_text().then(|| self.names.length(Symbol(value.index()))),
        }
    }

    /// The bytes of a string, if each is a letter.
    #[inline]
    pub fn ascii(&self, value: Value) -> Option<&[u8]> {
        self.text(value).map(str::as_bytes).filter(|bytes| Some(bytes.len()) == self.text_length(value))
    }

    /// The byte at which a letter of a string starts. The end counts as one.
    pub fn byte_of_letter(&self, value: Value, letter: usize) -> Option<usize> {
        self.letters(value)?.byte_of(letter)
    }

    /// How many letters of a string come before a byte.
    pub fn letter_of_byte(&self, value: Value, byte: usize) -> usize {
        if self.ascii(value).is_some() {
            return byte;
        }
        let (mut low, mut high) = (byte / char::MAX_LEN_UTF8, byte);
        while low < high {
            let middle = low.midpoint(high);
            match self.byte_of_letter(value, middle) {
                Some(start) if start < byte => low = middle + 1,
                _ => high = middle,
            }
        }
        low
    }

    /// The bytes that hold these letters of a string.
    pub fn bytes_of_letters(&self, value: Value, letters: Range<usize>) -> Option<Range<usize>> {
        self.letters(value)?.bytes_of(letters)
    }

    #[inline]
    pub fn character(&self, value: Value, position: usize) -> Option<char> {
        let letters = self.letters(value)?;
        letters.text.get(letters.byte_of(position)?..)?.chars().next()
    }
}
