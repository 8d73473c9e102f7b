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
        loop {
            let mut fits = |&end: &usize| self.text_width(&line[start..end]) <= width;
            // Doubling and then halving keeps a long line from being shaped once for every word.
            let mut reach = 1;
            while ends.get(reach).is_some_and(&mut fits) {
                reach *= 2;
            }
            let known = reach / 2 + 1;
            let taken = known + ends[known..reach.min(ends.len())].partition_point(fits);
            let end = ends[taken - 1];
            wrapped.push(line[start..end].trim());
            (start, ends) = (end, &ends[taken..]);
            if ends.is_empty() {
                return;
            }
        }
    }
}

/// The places where `line` may be broken, and then its end.
fn piece_ends(line: &str, wrap: TextWrap) -> Vec<usize> {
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
