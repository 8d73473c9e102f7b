//! Finds what parts a file's cells. A file named `.csv` may have commas, semicolons or tabs.

use super::Layout;
use super::numbers::is_figure;
use super::records::{Record, Records};

const SAMPLED_RECORDS: usize = 40;

pub fn find_separator(text: &str, layout: Layout) -> u8 {
    let sample = |separator| Records::new(text, separator, 0).sample(SAMPLED_RECORDS);
    let asked = layout.separator;
    let as_asked = sample(asked);
    if asked != b',' && splits_most(&as_asked) {
        return asked;
    }
    // One column of decimal commas has no semicolon to show for it.
    if layout.has_header
        && as_asked.first().is_some_and(|header| header.written == 1)
        && sample(b';').iter().skip(1).all(|record| record.written == 1 && record.filled().all(is_figure))
    {
        return b';';
    }
    let mut best = (asked, Fit::of(&as_asked));
    // A later one wins a tie over numbers: `1,5;2,5` is two cells and not three.
    for separator in [b',', b';', b'\t'].into_iter().filter(|&other| other != asked && text.contains(char::from(other)))
    {
        let records = sample(separator);
        let fit = Fit::of(&records);
        if splits_most(&records) && (fit.score() > best.1.score() || fit.score() == best.1.score() && fit.figures > 0) {
            best = (separator, fit);
        }
    }
    best.0
}

/// Titles and notes at the top do not count against a separator.
fn splits_most(records: &[Record]) -> bool {
    let later = &records[records.len() / 2..];
    2 * later.iter().filter(|record| record.written > 1).count() > later.len()
}

/// How well a separator suits the start of a file.
struct Fit {
    split_records: usize,
    figures: usize,
}

impl Fit {
    fn of(records: &[Record]) -> Self {
        let split = records.iter().filter(|record| record.written > 1 && !record.cells[0].starts_with("# "));
        Self {
            split_records: split.clone().count(),
            figures: split.flat_map(Record::filled).filter(|cell| is_figure(cell)).count(),
        }
    }

    fn score(&self) -> usize {
        self.split_records + self.figures
    }
}
