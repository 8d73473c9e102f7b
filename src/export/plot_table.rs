//! What a sketch plots, as a CSV file with a row for each frame.
//!
//! A series may begin in any frame, so the header is known only at the end. Until then the rows wait in a temporary
//! file, which keeps memory the same however long the run.

use std::fs::File;
use std::io::{Result, Seek, Write};
use std::path::Path;
use std::sync::Arc;

use csv::{QuoteStyle, ReaderBuilder, Writer, WriterBuilder};
use indexmap::{IndexMap, IndexSet};

use crate::api::{Series, SeriesKind};
use crate::files::{Draft, nearest_folder, spreadsheet_text};
use crate::math::format::fixed;

/// An export under way. Until it is finished nothing is replaced, and dropping it leaves no trace.
pub struct PlotTable {
    draft: Draft,
    rows: Writer<File>,
    /// By name, in the order of their columns.
    series: IndexMap<String, Written>,
}

struct Written {
    kind: SeriesKind,
    /// How many of its calls the rows so far cover.
    calls: u64,
    has_crowded_frame: bool,
}

impl PlotTable {
    pub fn create(path: &Path) -> Result<Self> {
        let draft = Draft::of(path)?;
        let waiting = tempfile::tempfile_in(nearest_folder(draft.file.path()))?;
        Ok(Self { draft, rows: WriterBuilder::new().flexible(true).from_writer(waiting), series: IndexMap::new() })
    }

    pub fn is_empty(&self) -> bool {
        self.series.is_empty()
    }

    /// The first series that had more values in some frame than the one that its row holds.
    pub fn crowded_series(&self) -> Option<&str> {
        self.series.iter().find(|(_, written)| written.has_crowded_frame).map(|(name, _)| name.as_str())
    }

    /// Adds a row with the latest point of each series that has been plotted since the row before. `plotted` keeps
    /// its order from call to call. Frame 0, which is start-up, gets a row only if it has plotted.
    pub fn push(&mut self, frame: u64, plotted: &[Arc<Series>]) -> Result<()> {
        if frame == 0 && plotted.is_empty() {
            return Ok(());
        }
        let mut row = vec![frame.to_string()];
        for series in plotted {
            let unwritten = Written { kind: series.kind(), calls: 0, has_crowded_frame: false };
            let written = self.series.entry(series.name().to_owned()).or_insert(unwritten);
            let new_calls = series.calls() - std::mem::replace(&mut written.calls, series.calls());
            written.has_crowded_frame |= new_calls > 1;
            let point = series.points().back().filter(|_| new_calls > 0).copied().unwrap_or(glam::DVec2::NAN);
            row.extend((series.kind() == SeriesKind::Curve).then(|| cell(point.x)));
            row.push(cell(point.y));
        }
        Ok(self.rows.write_record(row)?)
    }

    /// Writes the whole table. Committing the draft puts it in place.
    pub fn finish(self) -> Result<Draft> {
        let header = self.header();
        let mut out = self.draft.file.as_file();
        // Without a byte-order mark, Excel takes the file to be in the system's old code page.
        if header.iter().any(|title| !title.is_ascii()) {
            out.write_all("\u{feff}".as_bytes())?;
        }
        // Some spreadsheets split cells at these too, unless they are quoted.
        let has_separator = header.iter().any(|title| title.contains([';', '\t']));
        let quoting = if has_separator { QuoteStyle::NonNumeric } else { QuoteStyle::Necessary };
        let mut titles = WriterBuilder::new().quote_style(quoting).from_writer(out);
        titles.write_record(&header)?;
        titles.flush()?;
        drop(titles);

        let mut waiting = self.rows.into_inner().map_err(|error| error.into_error())?;
        waiting.rewind()?;
        let mut table = Writer::from_writer(out);
        for row in ReaderBuilder::new().has_headers(false).flexible(true).from_reader(waiting).into_byte_records() {
            let mut row = row?;
            (row.len()..header.len()).for_each(|_| row.push_field(b""));
            table.write_byte_record(&row)?;
        }
        table.flush()?;
        drop(table);
        Ok(self.draft)
    }

    /// A title that is taken gets a number.
    fn header(&self) -> IndexSet<String> {
        let mut header = IndexSet::from(["frame".to_owned()]);
        for (name, written) in &self.series {
            let endings: &[&str] = if written.kind == SeriesKind::Curve { &[" x", " y"] } else { &[""] };
            for ending in endings {
                let title = spreadsheet_text(&format!("{name}{ending}")).into_owned();
                let numbered = (2..=header.len() + 1).map(|number| format!("{title} ({number})"));
                let free = std::iter::once(title.clone()).chain(numbered).find(|title| !header.contains(title));
                header.extend(free);
            }
        }
        header
    }
}

/// With every digit that it takes to read the same number back.
fn cell(number: f64) -> String {
    if number.is_finite() { fixed(number, None) } else { String::new() }
}
