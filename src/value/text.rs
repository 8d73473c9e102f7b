//! Strings. They are immutable. A short one lies in the heap's arena itself. The others are slices of shared buffers, so
//! adding to either end takes time only for the added part, and taking from either end takes none.

use std::hash::BuildHasher;
use std::ops::Range;

use compact_str::CompactString;
use rustc_hash::FxBuildHasher;

use super::packed::Packed;
use super::text_buffer::Buffer;
use super::{Fault, Heap, Kind, Outcome, Symbol, Value};

pub const MAX_TEXT_BYTES: usize = 50_000_000;
/// A slice keeps alive at most this many times its own size. A smaller one is copied.
const MOST_WASTE: usize = 8;
/// The working space for joining is kept for next time unless it is larger than this.
const MOST_SCRATCH: usize = 4096;

/// So many bytes fit in a `CompactString` with no allocation.
const SHORT: usize = size_of::<CompactString>();

#[derive(Clone)]
pub(super) enum Text {
    Short { content: CompactString, letters: u8, packed: Option<Packed> },
    Slice(Slice),
}

impl Default for Text {
    fn default() -> Self {
        Self::Slice(Slice::default())
    }
}

impl Text {
    #[inline]
    pub fn packed(&self) -> Option<Packed> {
        if let Self::Short { packed, .. } = self { *packed } else { None }
    }
}

/// Where in the arena some very short strings were lately made, by their hashes. One that is made again needs no new
/// place. These are only hints, so a collection or a rewind may leave them as they are.
pub(super) struct Recent(Box<[u32; 4096]>);

impl Default for Recent {
    fn default() -> Self {
        Self(Box::new([0; _]))
    }
}

/// A part of a buffer.
#[derive(Clone, Copy, Default)]
pub(super) struct Slice {
    pub buffer: u32,
    pub start: u32,
    bytes: u32,
    /// The number that its first letter has in the buffer's index.
    pub first_letter: i32,
    pub letters: u32,
}

impl Heap {
    /// Refuses a string of this many bytes if it is over the limit. Ask before making a long one.
    #[inline]
    pub fn check_text_length(bytes: usize) -> Outcome<()> {
        if bytes > MAX_TEXT_BYTES { Err(too_long()) } else { Ok(()) }
    }

    pub fn new_text(&mut self, text: impl Into<String> + AsRef<str>) -> Value {
        if let Some(packed) = Packed::of_text(text.as_ref()) {
            return self.new_packed(packed);
        }
        let letters = count_letters(text.as_ref());
        match text.as_ref().len() {
            ..=SHORT => self.new_short(text.as_ref().into(), letters),
            _ => self.new_buffer(Buffer::new(text.into()), 0, letters),
        }
    }

    #[inline(always)]
    fn new_packed(&mut self, packed: Packed) -> Value {
        if packed.length() == 1 {
            return Symbol::letter(packed.bytes()[0]).text();
        }
        let hint = FxBuildHasher.hash_one(packed) as usize % self.recent.0.len();
        if self.store.texts.items.get(self.recent.0[hint] as usize).and_then(Text::packed) != Some(packed) {
            self.recent.0[hint] = self.unpack(packed).index();
        }
        Value::handle(Kind::Text, self.recent.0[hint])
    }

    #[inline(never)]
    fn unpack(&mut self, packed: Packed) -> Value {
        let bytes = packed.bytes();
        let text = str::from_utf8(&bytes[..packed.length()]).expect("it was packed from text");
        self.insert_text(Text::Short { content: text.into(), letters: count_letters(text) as u8, packed: Some(packed) })
    }

    #[inline(always)]
    fn new_short(&mut self, content: CompactString, letters: usize) -> Value {
        self.insert_text(Text::Short { content, letters: letters as u8, packed: None })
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
        if let Some(Text::Short { content, letters, .. }) =
            value.index_of(Kind::Text).map(|index| &self.store.texts[index])
        {
            let slice = self.fill_buffer(Buffer::new(content.to_string()), 0, usize::from(*letters));
            self.store.texts[value.index()] = Text::Slice(slice);
        }
        self.text(value)
    }

    #[inline]
    pub fn new_character(&mut self, character: char) -> Value {
        if character.is_ascii() {
            return Symbol::letter(character as u8).text();
        }
        self.new_text(&*character.encode_utf8(&mut [0; 4]))
    }

    /// These letters of a string, if it has them all.
    pub fn substring(&mut self, value: Value, letters: Range<usize>) -> Option<Value> {
        let whole = self.letters(value)?;
        let bytes = whole.bytes_of(letters.clone())?;
        let part = whole.text.get(bytes.clone())?;
        if let Some(packed) = Packed::of_text(part) {
            return Some(self.new_packed(packed));
        }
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
    #[inline]
    pub fn concatenate(&mut self, parts: &[Value]) -> Outcome {
        match self.packed_together(parts) {
            Some(packed) => Ok(self.new_packed(packed)),
            None => self.with_letter(parts).map_or_else(|| self.write_together(parts), Ok),
        }
    }

    /// A long string and one ASCII letter, if its buffer has room. L-systems grow so.
    #[inline]
    fn with_letter(&mut self, parts: &[Value]) -> Option<Value> {
        let &[text, letter] = parts else { return None };
        let (slice, letter) = (self.slice_of(text)?, u8::try_from(letter.index_of(Kind::Literal)?).ok()?);
        let (content, end) = (&mut self.store.buffers[slice.buffer].content, (slice.start + slice.bytes) as usize);
        (letter.is_ascii() && end == content.len() && end < content.capacity().min(MAX_TEXT_BYTES)).then_some(())?;
        content.push(letter.into());
        Some(self.insert_text(Text::Slice(Slice { bytes: slice.bytes + 1, letters: slice.letters + 1, ..slice })))
    }

    fn write_together(&mut self, parts: &[Value]) -> Outcome {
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
            ..=SHORT => self.new_text(tail),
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
