//! Shapes each word once, however many lines it is measured and drawn in.
//!
//! That is exact only if nothing but kerning reaches across a space, which holds for ASCII in the bundled fonts.

use std::ops::Range;

use harfrust::Script;
use rustc_hash::FxHashMap;

use super::shaper::{Placement, Shaper};

/// All words are forgotten once they have this many glyphs.
const MAX_GLYPHS: usize = 1 << 15;
/// The bytes of a word, with the space that follows it.
type Spelling = u128;

#[derive(Default)]
pub(super) struct Words {
    known: FxHashMap<Spelling, Range<u32>>,
    glyphs: Vec<Placement>,
    /// How far a space moves the cursor before each character.
    spaces: FxHashMap<u8, i32>,
    line: Vec<Placement>,
}

impl Words {
    /// Whether `text` is a line of several words that are shaped as Latin.
    pub fn can_shape(text: &str) -> bool {
        text.len() < MAX_GLYPHS
            && text.contains(' ')
            && text.is_ascii()
            && text.bytes().any(|byte| byte.is_ascii_alphabetic())
    }

    pub fn shape(&mut self, shaper: &mut Shaper, text: &str) -> Option<&[Placement]> {
        if self.glyphs.len() > MAX_GLYPHS {
            self.glyphs.clear();
            self.known.clear();
        }
        self.line.clear();
        let mut start = 0;
        for word in text.as_bytes().split_inclusive(|&byte| byte == b' ') {
            if start > 0 {
                self.line.last_mut()?.advance = self.space_before(shaper, word[0])?;
            }
            let Range { start: first, end } = self.word(shaper, &text[start..][..word.len()])?;
            let glyphs = self.glyphs[first as usize..end as usize].iter();
            self.line.extend(glyphs.map(|glyph| Placement { cluster: glyph.cluster + start as u32, ..*glyph }));
            start += word.len();
        }
        Some(&self.line)
    }

    fn word(&mut self, shaper: &mut Shaper, word: &str) -> Option<Range<u32>> {
        let spelling = (word.len() <= size_of::<Spelling>())
            .then(|| word.bytes().fold(0, |spelling: Spelling, byte| spelling << 8 | Spelling::from(byte)));
        if let Some(known) = spelling.and_then(|spelling| self.known.get(&spelling)) {
            return Some(known.clone());
        }
        let first = self.glyphs.len() as u32;
        self.glyphs.extend(shaper.shape_as(word, false, Some(Script::LATIN))?);
        let place = first..self.glyphs.len() as u32;
        self.known.extend(spelling.map(|spelling| (spelling, place.clone())));
        Some(place)
    }

    fn space_before(&mut self, shaper: &mut Shaper, next: u8) -> Option<i32> {
        if let Some(&advance) = self.spaces.get(&next) {
            return Some(advance);
        }
        let advance = shaper.shape_as(&format!(" {}", char::from(next)), false, Some(Script::LATIN))?.first()?.advance;
        Some(*self.spaces.entry(next).or_insert(advance))
    }
}
