//! The memory that strings share.

use std::iter::repeat_n;

use super::letter_index::LetterIndex;

/// Text with room to grow at both ends. What has been written never changes or moves, so compiled code may hold its
/// address. A string that outgrows its buffer is copied to a larger one.
#[derive(Clone, Default)]
pub(super) struct Buffer {
    /// The room at the front, as zeros, and then the text. The spare capacity is the room at the back.
    pub content: String,
    front_room: u32,
    /// Whether the text has been added to at its front, and at its back.
    pub has_grown: [bool; 2],
    pub index: LetterIndex,
}

impl Buffer {
    pub fn new(content: String) -> Self {
        Self { content, ..Self::default() }
    }

    /// A buffer for `middle` with more at its ends, and the byte where they start. An end gets room only if it has
    /// grown before, since most strings are joined just once.
    pub fn joining([head, middle, tail]: [&str; 3], had_grown: [bool; 2]) -> (Self, usize) {
        let bytes = head.len() + middle.len() + tail.len();
        let [front, back] = had_grown.map(|has_grown| if has_grown { bytes / 2 } else { 0 });
        let mut content = String::with_capacity(front + bytes + back);
        content.extend(repeat_n('\0', front));
        content.extend([head, middle, tail]);
        let has_grown = [had_grown[0] || !head.is_empty(), had_grown[1] || !tail.is_empty()];
        (Self { content, front_room: front as u32, has_grown, index: LetterIndex::new(front) }, front)
    }

    /// Makes `head` be what comes before the byte `start`, if there is room for it or it is there already.
    #[inline]
    pub fn put_before(&mut self, start: usize, head: &str) -> bool {
        let Some(first) = start.checked_sub(head.len()) else { return false };
        if head.is_empty() || start != self.front_room as usize {
            return head.is_empty() || first >= self.front_room as usize && self.content[..start].ends_with(head);
        }
        self.content.replace_range(first..start, head);
        self.front_room = first as u32;
        true
    }

    /// Makes `tail` be what comes from the byte `end` on, if there is room for it or it is there already.
    #[inline]
    pub fn put_after(&mut self, end: usize, tail: &str) -> bool {
        if end != self.content.len() {
            return self.content[end..].starts_with(tail);
        }
        let fits = tail.len() <= self.content.capacity() - end;
        if fits {
            self.content.push_str(tail);
        }
        fits
    }

    /// The memory that it owns.
    pub fn bytes(&self) -> usize {
        self.content.capacity() + self.index.bytes()
    }
}
