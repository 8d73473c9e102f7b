//! Breaking lines to fit a width.

use unicode_linebreak::{BreakClass, break_property, linebreaks};
use unicode_segmentation::UnicodeSegmentation;

use super::TextWrap;
use crate::canvas::Canvas;

impl Canvas {
    /// Breaks `line` into lines no wider than `width`, where it can be broken, and adds them to `wrapped`.
    pub fn wrap<'a>(&mut self, line: &'a str, width: f64, wrapped: &mut Vec<&'a str>) {
        let ends = piece_ends(line, self.style().text.wrap);
        let (mut start, mut ends) = (0, ends.as_slice());
        // Lines are of much the same length, so a search from that of the last one measures each only a few times.
        let mut likely_bytes = (2.0 * width / self.style().text.size) as usize;
        // One more joined letter, as in Arabic, can make a line narrower. Its break must not hang on the guess.
        let only_widens = self.style().text.wrap == TextWrap::Word || line.is_ascii();
        loop {
            let guess = ends.iter().skip(1).take_while(|&&end| only_widens && end - start <= likely_bytes).count();
            let taken = 1 + count_from(guess, &ends[1..], |&end| self.text_width(&line[start..end]) <= width);
            let end = ends[taken - 1];
            likely_bytes = end - start;
            wrapped.push(line[start..end].trim());
            (start, ends) = (end, &ends[taken..]);
            if ends.is_empty() {
                return;
            }
        }
    }
}

/// How many of `ends` fit, which the first ones do. It gallops from `guess`, so a good guess takes two tries.
fn count_from(guess: usize, ends: &[usize], mut fits: impl FnMut(&usize) -> bool) -> usize {
    let (mut low, mut high, mut step) = (0, ends.len(), 1);
    let mut next = guess.min(high.saturating_sub(1));
    while (low..high).contains(&next) {
        if fits(&ends[next]) {
            (low, next) = (next + 1, next + step);
        } else {
            (high, next) = (next, next.saturating_sub(step));
        }
        step *= 2;
    }
    low + ends[low..high].partition_point(fits)
}

/// The places where `line` may be broken, and then its end.
fn piece_ends(line: &str, wrap: TextWrap) -> Vec<usize> {
    if line.is_ascii() && !line.contains('\r') {
        let may_break = |&at: &usize| wrap == TextWrap::Character || line.as_bytes()[at - 1] == b' ';
        return (1..line.len()).filter(may_break).chain([line.len()]).collect();
    }
    let mut by_unicode = linebreaks(line).map(|(at, _)| at).peekable();
    let may_break = |&at: &usize| {
        while by_unicode.next_if(|&allowed| allowed < at).is_some() {}
        let (Some(before), Some(after)) = (line[..at].chars().next_back(), line[at..].chars().next()) else {
            return false;
        };
        // As in p5, text that has spaces breaks only at them, and not at hyphens.
        let unspaced = is_east_asian(before) || is_east_asian(after) || before == '\u{200b}';
        wrap == TextWrap::Character
            || before == ' '
            || unspaced && by_unicode.peek() == Some(&at)
            || may_part_syllables(before, after, &line[at..])
    };
    line.grapheme_indices(true).map(|(at, _)| at).filter(may_break).chain([line.len()]).collect()
}

fn is_east_asian(character: char) -> bool {
    matches!(character, '\u{2e80}'..='\u{d7ff}' | '\u{f900}'..='\u{faff}' | '\u{ff00}'..='\u{ffef}' | '\u{1f300}'..)
}

/// Thai and its neighbours do not mark where words end. This keeps each vowel with its consonant,
/// and a Thai syllable's last consonant with the rest of it.
fn may_part_syllables(before: char, after: char, rest: &str) -> bool {
    let unspaced = |character: char| break_property(character.into()) == BreakClass::ComplexContext;
    let leads = |character| matches!(character, 'เ'..='ไ' | 'ເ'..='ໄ');
    let follows = |character| matches!(character, 'ฯ'..='\u{e39}' | 'ๅ'..='\u{e4b}' | 'ະ' | 'າ' | 'ໆ');
    let starts_syllable = match after {
        'ก'..='ฮ' => rest.chars().nth(1).is_some_and(follows) && !rest.chars().take(3).any(|it| it == '\u{e4c}'),
        _ => !follows(after),
    };
    unspaced(before) && unspaced(after) && !leads(before) && before != '\u{e31}' && starts_syllable
}
