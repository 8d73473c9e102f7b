//! Strings. They are immutable slices of shared buffers, so adding to either end takes time only for the added part,
//! and taking from either end takes none.

use std::ops::Range;

use super::letter_index::forward;
use super::text_buffer::Buffer;
use super::{Fault, Heap, Kind, Outcome, Symbol, Value};

pub const MAX_TEXT_BYTES: usize = 50_000_000;
/// A slice keeps alive at most this many times its own size. A smaller one is copied.
const MOST_WASTE: usize = 8;
/// Up to this many letters are quicker to walk over than to look up.
const SHORT_WALK: usize = 16;
/// The working space for joining is kept for next time unless it is larger than this.
const MOST_SCRATCH: usize = 4096;

/// A slice of a buffer.
#[derive(Clone, Copy, Default)]
pub(super) struct Text {
    pub buffer: u32,
    start: u32,
    bytes: u32,
    /// The number that its first letter has in the buffer's index.
    first_letter: i32,
    letters: u32,
}

impl Heap {
    /// Refuses a string of this many bytes if it is over the limit. Ask before making a long one.
    #[inline]
    pub fn check_text_length(bytes: usize) -> Outcome<()> {
        if bytes > MAX_TEXT_BYTES { Err(too_long()) } else { Ok(()) }
    }

    pub fn new_text(&mut self, text: impl Into<String> + AsRef<str>) -> Value {
        if let &[letter] = text.as_ref().as_bytes() {
            return Symbol::letter(letter).text();
        }
        let text: String = text.into();
        let letters = count_letters(&text);
        self.new_buffer(Buffer::new(text), 0, letters)
    }

    /// The string that fills a new buffer from the byte `start` on.
    #[inline]
    fn new_buffer(&mut self, buffer: Buffer, start: usize, letters: usize) -> Value {
        self.charge(size_of::<Buffer>() + buffer.content.capacity());
        let bytes = (buffer.content.len() - start) as u32;
        let buffer = self.store.buffers.insert(buffer);
        self.new_slice(Text { buffer, start: start as u32, bytes, first_letter: 0, letters: letters as u32 })
    }

    #[inline]
    fn new_slice(&mut self, text: Text) -> Value {
        self.charge(size_of::<Text>());
        Value::handle(Kind::Text, self.store.texts.insert(text))
    }

    /// `None` for a literal too, which has no buffer.
    #[inline]
    fn slice_of(&self, value: Value) -> Option<Text> {
        Some(self.store.texts[value.index_of(Kind::Text)?])
    }

    #[inline]
    pub fn text(&self, value: Value) -> Option<&str> {
        match self.slice_of(value) {
            Some(Text { buffer, start, bytes, .. }) => {
                self.store.buffers[buffer].content.get(start as usize..(start + bytes) as usize)
            }
            None => value.is_text().then(|| self.names.text(Symbol(value.index()))),
        }
    }

    /// The length in letters.
    #[inline]
    pub fn text_length(&self, value: Value) -> Option<usize> {
        match self.slice_of(value) {
            Some(text) => Some(text.letters as usize),
            None => value.is_text().then(|| self.names.length(Symbol(value.index()))),
        }
    }

    /// The bytes of a string, if each is a letter.
    #[inline]
    pub fn ascii(&self, value: Value) -> Option<&[u8]> {
        self.text(value).map(str::as_bytes).filter(|bytes| Some(bytes.len()) == self.text_length(value))
    }

    /// The byte at which a letter of a string starts. The end counts as one.
    #[inline]
    pub fn byte_of_letter(&self, value: Value, letter: usize) -> Option<usize> {
        let (text, length) = (self.text(value)?, self.text_length(value)?);
        if letter >= length {
            return (letter == length).then_some(text.len());
        }
        Some(if text.len() == length { letter } else { self.find_letter(value, text, letter) })
    }

    fn find_letter(&self, value: Value, text: &str, letter: usize) -> usize {
        match self.slice_of(value) {
            _ if letter <= SHORT_WALK => forward(text, 0, letter),
            Some(slice) => {
                let Buffer { content, index, .. } = &self.store.buffers[slice.buffer];
                index.start_of(content, slice.first_letter as isize + letter as isize) - slice.start as usize
            }
            None => self.names.index(Symbol(value.index())).start_of(text, letter as isize),
        }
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
    #[inline]
    pub fn bytes_of_letters(&self, value: Value, letters: Range<usize>) -> Option<Range<usize>> {
        Some(self.byte_of_letter(value, letters.start)?..self.byte_of_letter(value, letters.end)?)
    }

    #[inline]
    pub fn character(&self, value: Value, position: usize) -> Option<char> {
        self.text(value)?.get(self.byte_of_letter(value, position)?..)?.chars().next()
    }

    #[inline]
    pub fn new_character(&mut self, character: char) -> Value {
        if character.is_ascii() {
            return Symbol::letter(character as u8).text();
        }
        self.new_buffer(Buffer::new(character.into()), 0, 1)
    }

    /// These letters of a string, if it has them all.
    pub fn substring(&mut self, value: Value, letters: Range<usize>) -> Option<Value> {
        let bytes = self.bytes_of_letters(value, letters.clone())?;
        let part = self.text(value)?.get(bytes.clone())?;
        if let &[letter] = part.as_bytes() {
            return Some(Symbol::letter(letter).text());
        }
        let is_worth_sharing =
            |whole: &Text| part.len() * MOST_WASTE >= self.store.buffers[whole.buffer].content.capacity();
        Some(match self.slice_of(value).filter(is_worth_sharing) {
            Some(whole) => self.new_slice(Text {
                buffer: whole.buffer,
                start: whole.start + bytes.start as u32,
                bytes: bytes.len() as u32,
                first_letter: whole.first_letter + letters.start as i32,
                letters: letters.len() as u32,
            }),
            None => self.new_buffer(Buffer::new(part.to_owned()), 0, letters.len()),
        })
    }

    /// The parts as `print` shows them, one after another. The longest stays where it is if the rest fit round it.
    pub fn concatenate(&mut self, parts: &[Value]) -> Outcome {
        let (mut longest, mut kept) = (usize::MAX, Text::default());
        for (place, &part) in parts.iter().enumerate() {
            if let Some(slice) = self.slice_of(part).filter(|slice| slice.bytes > kept.bytes) {
                (longest, kept) = (place, slice);
            }
        }
        let (mut added, mut head_bytes) = (std::mem::take(&mut self.scratch), 0);
        added.clear();
        for (place, &part) in parts.iter().enumerate() {
            if place == longest {
                head_bytes = added.len();
            } else {
                self.write(&mut added, part);
                Self::check_text_length(added.len() + kept.bytes as usize)?;
            }
        }
        let (head, tail) = added.split_at(head_bytes);
        let joined = match added.as_bytes() {
            _ if kept.bytes > 0 => self.surround(head, kept, tail),
            &[letter] => Symbol::letter(letter).text(),
            _ => self.new_buffer(Buffer::joining(["", tail, ""], [false; 2]).0, 0, count_letters(tail)),
        };
        if added.capacity() <= MOST_SCRATCH {
            self.scratch = added;
        }
        Ok(joined)
    }

    #[inline]
    fn surround(&mut self, head: &str, middle: Text, tail: &str) -> Value {
        let (start, end) = (middle.start as usize, (middle.start + middle.bytes) as usize);
        let head_letters = count_letters(head);
        let letters = head_letters + middle.letters as usize + count_letters(tail);
        let buffer = &mut self.store.buffers[middle.buffer];
        if buffer.put_before(start, head) && buffer.put_after(end, tail) {
            return self.new_slice(Text {
                buffer: middle.buffer,
                start: (start - head.len()) as u32,
                bytes: middle.bytes + (head.len() + tail.len()) as u32,
                first_letter: middle.first_letter - head_letters as i32,
                letters: letters as u32,
            });
        }
        let (larger, start) = Buffer::joining([head, &buffer.content[start..end], tail], buffer.has_grown);
        self.new_buffer(larger, start, letters)
    }
}

#[inline]
fn count_letters(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.chars().count() }
}

#[cold]
fn too_long() -> Box<Fault> {
    Fault::limit(format!("A string can hold at most {MAX_TEXT_BYTES} bytes, and this one needs more."))
        .hint("Look for a loop that keeps making it longer.")
}
