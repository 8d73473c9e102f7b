//! Strings. They are immutable. A short one lies in the heap's arena itself. The others are slices of shared buffers, so
//! adding to either end takes time only for the added part, and taking from either end takes none.

use std::ops::Range;

use compact_str::CompactString;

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

/// So many bytes fit in a `CompactString` with no allocation.
const SHORT: usize = size_of::<CompactString>();

#[derive(Clone)]
pub(super) enum Text {
    Short { content: CompactString, letters: u8 },
    Slice(Slice),
}

impl Default for Text {
    fn default() -> Self {
        Self::Slice(Slice::default())
    }
}

/// A part of a buffer.
#[derive(Clone, Copy, Default)]
pub(super) struct Slice {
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
        let letters = count_letters(text.as_ref());
        match text.as_ref().len() {
            ..=SHORT => self.new_short(text.as_ref().into(), letters),
            _ => self.new_buffer(Buffer::new(text.into()), 0, letters),
        }
    }

    #[inline(always)]
    fn new_short(&mut self, content: CompactString, letters: usize) -> Value {
        match content.as_bytes() {
            &[letter] => Symbol::letter(letter).text(),
            _ => self.insert_text(Text::Short { content, letters: letters as u8 }),
        }
    }

    /// The string that fills a new buffer from the byte `start` on.
    #[inline]
    fn new_buffer(&mut self, buffer: Buffer, start: usize, letters: usize) -> Value {
        let slice = self.fill_buffer(buffer, start, letters);
        self.insert_text(Text::Slice(slice))
    }

    #[inline]
    fn fill_buffer(&mut self, buffer: Buffer, start: usize, letters: usize) -> Slice {
        self.charge(size_of::<Buffer>() + buffer.content.capacity());
        let bytes = (buffer.content.len() - start) as u32;
        let buffer = self.store.buffers.insert(buffer);
        Slice { buffer, start: start as u32, bytes, first_letter: 0, letters: letters as u32 }
    }

    #[inline(always)]
    fn insert_text(&mut self, text: Text) -> Value {
        self.charge(size_of::<Text>());
        Value::handle(Kind::Text, self.store.texts.insert(text))
    }

    /// `None` for a short string or a literal too, which have no buffer.
    #[inline]
    fn slice_of(&self, value: Value) -> Option<Slice> {
        if let Text::Slice(slice) = self.store.texts[value.index_of(Kind::Text)?] { Some(slice) } else { None }
    }

    #[inline(always)]
    pub fn text(&self, value: Value) -> Option<&str> {
        match value.index_of(Kind::Text).map(|index| &self.store.texts[index]) {
            Some(Text::Short { content, .. }) => Some(content),
            Some(&Text::Slice(Slice { buffer, start, bytes, .. })) => {
                self.store.buffers[buffer].content.get(start as usize..(start + bytes) as usize)
            }
            None => value.is_text().then(|| self.names.text(Symbol(value.index()))),
        }
    }

    /// Like [`Heap::text`], at an address that stays right while the string lives. The arena's own may change.
    #[cfg(feature = "jit")]
    pub fn pinned_text(&mut self, value: Value) -> Option<&str> {
        if let Some(Text::Short { content, letters }) = value.index_of(Kind::Text).map(|index| &self.store.texts[index])
        {
            let slice = self.fill_buffer(Buffer::new(content.to_string()), 0, usize::from(*letters));
            self.store.texts[value.index()] = Text::Slice(slice);
        }
        self.text(value)
    }

    /// The length in letters.
    #[inline]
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
            None if value.is(Kind::Text) => forward(text, 0, letter),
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
        let (text, length) = (self.text(value)?, self.text_length(value)?);
        (letters.start <= letters.end && letters.end <= length).then_some(())?;
        if text.len() == length {
            return Some(letters);
        }
        let find = |letter: usize| if letter == length { text.len() } else { self.find_letter(value, text, letter) };
        let start = find(letters.start);
        Some(start..if letters.len() <= SHORT_WALK { forward(text, start, letters.len()) } else { find(letters.end) })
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
        self.new_short(CompactString::new(character.encode_utf8(&mut [0; 4])), 1)
    }

    /// These letters of a string, if it has them all.
    pub fn substring(&mut self, value: Value, letters: Range<usize>) -> Option<Value> {
        let bytes = self.bytes_of_letters(value, letters.clone())?;
        let part = self.text(value)?.get(bytes.clone())?;
        if part.len() <= SHORT {
            return Some(self.new_short(part.into(), letters.len()));
        }
        let is_worth_sharing =
            |whole: &Slice| part.len() * MOST_WASTE >= self.store.buffers[whole.buffer].content.capacity();
        Some(match self.slice_of(value).filter(is_worth_sharing) {
            Some(whole) => self.insert_text(Text::Slice(Slice {
                buffer: whole.buffer,
                start: whole.start + bytes.start as u32,
                bytes: bytes.len() as u32,
                first_letter: whole.first_letter + letters.start as i32,
                letters: letters.len() as u32,
            })),
            None => self.new_buffer(Buffer::new(part.to_owned()), 0, letters.len()),
        })
    }

    /// The parts as `print` shows them, one after another. The longest stays where it is if the rest fit round it.
    pub fn concatenate(&mut self, parts: &[Value]) -> Outcome {
        let (mut longest, mut kept) = (usize::MAX, Slice::default());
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
        let joined = match added.len() {
            _ if kept.bytes > 0 => self.surround(head, kept, tail),
            ..=SHORT => self.new_short(tail.into(), count_letters(tail)),
            _ => self.new_buffer(Buffer::joining(["", tail, ""], [false; 2]).0, 0, count_letters(tail)),
        };
        if added.capacity() <= MOST_SCRATCH {
            self.scratch = added;
        }
        Ok(joined)
    }

    #[inline]
    fn surround(&mut self, head: &str, middle: Slice, tail: &str) -> Value {
        let (start, end) = (middle.start as usize, (middle.start + middle.bytes) as usize);
        let head_letters = count_letters(head);
        let letters = head_letters + middle.letters as usize + count_letters(tail);
        let buffer = &mut self.store.buffers[middle.buffer];
        if buffer.put_before(start, head) && buffer.put_after(end, tail) {
            return self.insert_text(Text::Slice(Slice {
                buffer: middle.buffer,
                start: (start - head.len()) as u32,
                bytes: middle.bytes + (head.len() + tail.len()) as u32,
                first_letter: middle.first_letter - head_letters as i32,
                letters: letters as u32,
            }));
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
