//! Very short strings as one word, which can be joined, compared and hashed without touching memory.
//!
//! Most keys that a sketch computes are such: `"12,7"`, an n-gram, a whole number.

use std::num::NonZeroU64;

use super::{Heap, Kind, Symbol, Value};

const MOST_BYTES: usize = 7;
const LENGTH_SHIFT: u32 = 8 * MOST_BYTES as u32;

/// The packed digits of the numbers that a canvas or a grid is likely to have.
static SMALL_NUMBERS: [u64; 2048] = {
    let (mut table, mut number) = ([0; _], 0);
    while number < table.len() {
        let before = if number < 10 { 1 << LENGTH_SHIFT } else { table[number / 10] };
        let last = (b'0' as u64 + number as u64 % 10) << (8 * ((before >> LENGTH_SHIFT) - 1));
        table[number] = before + last + (1 << LENGTH_SHIFT);
        number += 1;
    }
    table
};

/// The bytes from the low end up, with one more than their number in the highest.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Packed(NonZeroU64);

impl Packed {
    #[inline]
    fn new(bytes: u64, length: usize) -> Option<Self> {
        NonZeroU64::new(bytes | (length as u64 + 1) << LENGTH_SHIFT).filter(|_| length <= MOST_BYTES).map(Self)
    }

    #[inline]
    pub fn of_text(text: &str) -> Option<Self> {
        let (bytes, length) = (text.as_bytes(), text.len());
        // Pieces that overlap need no loop.
        let word = match (bytes.first_chunk(), bytes.last_chunk()) {
            _ if length > MOST_BYTES => return None,
            _ if length == 0 => 0,
            (Some(&first), Some(&last)) => {
                u64::from(u32::from_le_bytes(first)) | u64::from(u32::from_le_bytes(last)) << (8 * (length - 4))
            }
            _ => [0, length / 2, length - 1].into_iter().fold(0, |word, at| word | u64::from(bytes[at]) << (8 * at)),
        };
        Self::new(word, length)
    }

    /// Its digits, if it is whole.
    #[inline]
    fn of_number(number: f64) -> Option<Self> {
        let whole = Some(number as i32).filter(|&whole| f64::from(whole) == number)?;
        let size = whole.unsigned_abs() as usize;
        let digits = match SMALL_NUMBERS.get(size) {
            Some(&digits) => Self(NonZeroU64::new(digits)?),
            None => Self::of_text(itoa::Buffer::new().format(size))?,
        };
        if whole < 0 { Self::of_text("-")?.followed_by(digits) } else { Some(digits) }
    }

    #[inline]
    pub fn length(self) -> usize {
        (self.0.get() >> LENGTH_SHIFT) as usize - 1
    }

    /// The first [`Packed::length`] of these are the text.
    #[inline]
    pub fn bytes(self) -> [u8; 8] {
        self.word().to_le_bytes()
    }

    #[inline]
    fn word(self) -> u64 {
        self.0.get() & ((1 << LENGTH_SHIFT) - 1)
    }

    #[inline]
    fn followed_by(self, other: Self) -> Option<Self> {
        Self::new(self.word() | other.word() << (8 * self.length()), self.length() + other.length())
    }
}

impl Heap {
    /// A string, or a number as `print` shows it.
    #[inline(always)]
    pub(super) fn packed(&self, value: Value) -> Option<Packed> {
        match value.index_of(Kind::Text) {
            Some(index) => self.store.texts[index].packed(),
            None if value.is_text() => self.names.packed(Symbol(value.index())),
            None => Packed::of_number(value.as_number()?),
        }
    }

    #[inline]
    pub(super) fn packed_together(&self, parts: &[Value]) -> Option<Packed> {
        parts.iter().try_fold(Packed::of_text("")?, |all, &part| all.followed_by(self.packed(part)?))
    }
}
