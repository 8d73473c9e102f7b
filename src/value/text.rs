//! Strings. They are immutable, but share buffers, so appending takes time only for the added part.

use super::{Fault, Heap, Kind, Outcome, Symbol, Value};

pub const MAX_TEXT_BYTES: usize = 50_000_000;

/// A string is a prefix of a buffer. If it fills the buffer, appending to it extends that same buffer.
#[derive(Clone, Copy, Default)]
pub(super) struct Text {
    pub buffer: u32,
    bytes: u32,
    characters: u32,
}

/// Where the last indexing ended, so that walking through non-ASCII text is not quadratic.
#[derive(Clone, Copy, Default)]
pub(super) struct Bookmark {
    text: Value,
    character: usize,
    byte: usize,
}

impl Heap {
    /// Refuses a string of this many bytes if it is over the limit. Ask before making a long one.
    pub fn check_text_length(bytes: usize) -> Outcome<()> {
        if bytes > MAX_TEXT_BYTES {
            return Err(Fault::limit(format!(
                "A string can hold at most {MAX_TEXT_BYTES} bytes, and this one needs more."
            ))
            .hint("Look for a loop that keeps making it longer."));
        }
        Ok(())
    }

    pub fn new_text(&mut self, text: impl Into<String> + AsRef<str>) -> Value {
        if let &[letter] = text.as_ref().as_bytes() {
            return Symbol::letter(letter).text();
        }
        let text: String = text.into();
        self.charge(size_of::<Text>() + size_of::<String>() + text.capacity());
        let (bytes, characters) = (text.len() as u32, text.chars().count() as u32);
        let buffer = self.store.buffers.insert(text);
        Value::handle(Kind::Text, self.store.texts.insert(Text { buffer, bytes, characters }))
    }

    #[inline]
    pub fn text(&self, value: Value) -> Option<&str> {
        match value.kind() {
            Kind::Literal | Kind::Key => Some(self.names.text(Symbol(value.index()))),
            Kind::Text => {
                let text = self.store.texts[value.index()];
                self.store.buffers[text.buffer].get(..text.bytes as usize)
            }
            _ => None,
        }
    }

    /// The length in characters.
    #[inline]
    pub fn text_length(&self, value: Value) -> Option<usize> {
        match value.kind() {
            Kind::Literal | Kind::Key => Some(self.names.length(Symbol(value.index()))),
            Kind::Text => Some(self.store.texts[value.index()].characters as usize),
            _ => None,
        }
    }

    /// The bytes of a string, if each is a letter.
    #[inline]
    pub fn ascii(&self, value: Value) -> Option<&[u8]> {
        self.text(value).map(str::as_bytes).filter(|bytes| Some(bytes.len()) == self.text_length(value))
    }

    #[inline]
    pub fn character(&self, value: Value, position: usize) -> Option<char> {
        let (text, length) = (self.text(value)?, self.text_length(value)?);
        if position >= length {
            return None;
        }
        if text.len() == length {
            return Some(text.as_bytes()[position].into());
        }
        let from = Some(self.bookmark.get()).filter(|bookmark| bookmark.text == value).unwrap_or_default();
        let (byte, character) = match position.checked_sub(from.character) {
            Some(ahead) => text.get(from.byte..)?.char_indices().nth(ahead).map(|(at, c)| (from.byte + at, c))?,
            None => text.get(..from.byte)?.char_indices().nth_back(from.character - position - 1)?,
        };
        self.bookmark.set(Bookmark { text: value, character: position, byte });
        Some(character)
    }

    #[inline]
    pub fn new_character(&mut self, character: char) -> Value {
        if character.is_ascii() {
            return Symbol::letter(character as u8).text();
        }
        self.new_text(&*character.encode_utf8(&mut [0; 4]))
    }

    /// The parts as `print` shows them, one after another.
    pub fn concatenate(&mut self, parts: &[Value]) -> Outcome {
        let extensible =
            parts.first().and_then(|first| first.index_of(Kind::Text)).map(|index| self.store.texts[index]);
        let head = extensible.filter(|text| self.store.buffers[text.buffer].len() == text.bytes as usize);
        let mut tail = String::with_capacity(16);
        for &part in &parts[usize::from(head.is_some())..] {
            self.write(&mut tail, part);
            Self::check_text_length(tail.len() + head.map_or(0, |head| head.bytes as usize))?;
        }
        let Some(mut text) = head else { return Ok(self.new_text(tail)) };
        self.charge(size_of::<Text>() + tail.len());
        self.store.buffers[text.buffer].push_str(&tail);
        text.bytes += tail.len() as u32;
        text.characters += tail.chars().count() as u32;
        Ok(Value::handle(Kind::Text, self.store.texts.insert(text)))
    }
}
