//! Turning strings into positioned glyphs, from as many faces as it takes, and remembering the results.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use unicode_bidi::{Level, ParagraphBidiInfo};
use unicode_script::{Script, UnicodeScript};
use unicode_segmentation::UnicodeSegmentation;
use vello_common::kurbo::{Rect, Vec2};

use super::face::{Extent, Face, Glyph};
use super::font::{Cut, Family, Generic};
use super::run::GlyphRun;
use super::{TextStyle, system};
use crate::canvas::memory::capacity_bytes;
use crate::stop::checkpoint;

/// How much the remembered lines may take before they are forgotten.
const MAX_REMEMBERED_BYTES: usize = 6 << 20;
/// Roughly what a face takes, with its tables for shaping and the glyphs in use.
const FACE_BYTES: usize = 32 << 10;
/// How many combinations of font and style a canvas keeps ready.
const MAX_TYPESETTERS: usize = 64;

/// One line of shaped text, at a text size of 1.
#[derive(Debug, Default)]
pub struct TextLine {
    /// Each with its offset from the start of the baseline. Spaces are left out.
    pub glyphs: Vec<(Arc<Glyph>, Vec2)>,
    /// How far the line moves the cursor.
    pub advance: f64,
    /// The box around the ink.
    pub bounds: Rect,
    /// What the glyphs spell.
    pub text: String,
    /// The CSS name of the font, if with that, `weight` and `italic` another program could set the same line.
    pub family: Option<&'static str>,
    pub weight: u16,
    pub italic: bool,
    pub runs: Vec<GlyphRun>,
}

impl TextLine {
    pub(in crate::canvas) fn bytes(&self) -> usize {
        let runs: usize = self.runs.iter().map(GlyphRun::bytes).sum();
        size_of::<Self>() + capacity_bytes(&self.glyphs) + self.text.len() + runs
    }
}

/// The room that a line takes, at a text size of 1.
#[derive(Clone, Copy)]
pub(super) struct Measures {
    pub advance: f64,
    /// The box around the ink. It is inside out until there is some.
    ink: Rect,
}

impl Default for Measures {
    fn default() -> Self {
        Self { advance: 0.0, ink: Rect::new(f64::MAX, f64::MAX, f64::MIN, f64::MIN) }
    }
}

impl Measures {
    #[inline]
    pub fn add_ink(&mut self, more: Rect) {
        // `Rect::union` looks out for NaN, which is slow for something that is done to every glyph.
        let (least, most) = (|a: f64, b| if a < b { a } else { b }, |a: f64, b| if a > b { a } else { b });
        let Rect { x0, y0, x1, y1 } = self.ink;
        self.ink = Rect::new(least(x0, more.x0), least(y0, more.y0), most(x1, more.x1), most(y1, more.y1));
    }

    pub fn bounds(&self) -> Rect {
        if self.ink.x0 <= self.ink.x1 { self.ink } else { Rect::ZERO }
    }
}

/// Everything that decides which glyphs a string becomes.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Choice {
    family: Family,
    cut: Cut,
    right_to_left: bool,
}

/// A typesetter for each font and style in use. It starts empty, so a canvas that writes nothing pays nothing.
#[derive(Default)]
pub(in crate::canvas) struct Typesetters(FxHashMap<Choice, Typesetter>);

impl Typesetters {
    pub fn bytes(&self) -> usize {
        self.0.values().map(|typesetter| typesetter.faces.len() * FACE_BYTES + typesetter.remembered_bytes).sum()
    }

    pub(super) fn get(&mut self, style: &TextStyle) -> &mut Typesetter {
        let choice = Choice { family: style.font.family(), cut: style.cut(), right_to_left: style.right_to_left };
        if self.0.len() >= MAX_TYPESETTERS && !self.0.contains_key(&choice) {
            self.0.clear();
        }
        self.0.entry(choice).or_insert_with_key(|choice| Typesetter::new(choice.clone()))
    }
}

pub(super) struct Typesetter {
    choice: Choice,
    /// The chosen face, and then those that have stood in for it.
    faces: Vec<Face>,
    face_of_cluster: FxHashMap<Box<str>, usize>,
    /// For each byte, whether it is an ASCII character that the chosen face is known to have.
    own_ascii: [bool; 256],
    lines: FxHashMap<Box<str>, Arc<TextLine>>,
    measures: FxHashMap<Box<str>, Measures>,
    remembered_bytes: usize,
}

/// A stretch of text that is shaped in one piece.
struct Run {
    bytes: Range<usize>,
    face: usize,
    /// `None` while it holds only what all scripts share, such as digits.
    script: Option<Script>,
}

impl Typesetter {
    fn new(choice: Choice) -> Self {
        let files = choice.family.file(choice.cut).into_iter().chain([Generic::Sans.file(choice.cut)]);
        Self {
            faces: files.filter_map(|file| Face::new(file, choice.cut)).collect(),
            choice,
            face_of_cluster: FxHashMap::default(),
            own_ascii: [false; _],
            lines: FxHashMap::default(),
            measures: FxHashMap::default(),
            remembered_bytes: 0,
        }
    }

    pub fn extent(&self) -> Extent {
        self.faces.first().map(|face| face.extent).unwrap_or_default()
    }

    /// `text`, which has no line breaks, as glyphs.
    pub fn line(&mut self, text: &str) -> Arc<TextLine> {
        if let Some(line) = self.lines.get(text) {
            return Arc::clone(line);
        }
        let Cut { weight, italic } = self.choice.cut;
        let family = self.choice.family.css_name().filter(|_| !self.choice.right_to_left);
        let (shown, mut line) = (printable(text), TextLine { family, weight, italic, ..TextLine::default() });
        let measures = self.shape(&shown, Some(&mut line));
        let line =
            Arc::new(TextLine { advance: measures.advance, bounds: measures.bounds(), text: shown.into(), ..line });
        if self.make_room(line.bytes() + text.len()) {
            self.lines.insert(text.into(), Arc::clone(&line));
        }
        line
    }

    /// The room that [`Self::line`] would take. Wrapping measures far more text than it draws.
    pub fn measure(&mut self, text: &str) -> Measures {
        if let Some(&measures) = self.measures.get(text) {
            return measures;
        }
        let measures = self.shape(&printable(text), None);
        if self.make_room(2 * size_of::<(Box<str>, Measures)>() + text.len()) {
            self.measures.insert(text.into(), measures);
        }
        measures
    }

    /// Counts `bytes` more as remembered, unless they are too many by themselves.
    fn make_room(&mut self, bytes: usize) -> bool {
        if self.remembered_bytes > MAX_REMEMBERED_BYTES {
            self.lines.clear();
            self.measures.clear();
            self.face_of_cluster.clear();
            self.remembered_bytes = 0;
        }
        let fits = bytes < MAX_REMEMBERED_BYTES;
        self.remembered_bytes += if fits { bytes } else { 0 };
        fits
    }

    /// Measures `text`, and adds its glyphs to `line` if there is one.
    fn shape(&mut self, text: &str, mut line: Option<&mut TextLine>) -> Measures {
        let mut measures = Measures::default();
        if text.is_empty() {
            return measures;
        }
        if self.is_one_run(text) {
            checkpoint();
            if let Some(face) = self.faces.first_mut() {
                face.append(text, false, &mut measures, line);
            }
            return measures;
        }
        let base = if self.choice.right_to_left { Level::rtl() } else { Level::ltr() };
        let (levels, stretches) = if self.choice.right_to_left || text.chars().any(may_reorder) {
            ParagraphBidiInfo::new(text, Some(base)).visual_runs(0..text.len())
        } else {
            (vec![base], std::iter::once(0..text.len()).collect())
        };
        for stretch in stretches {
            let right_to_left = levels[stretch.start].is_rtl();
            let text = &text[stretch];
            let mut runs = self.runs(text);
            if right_to_left {
                runs.reverse();
            }
            for run in runs {
                checkpoint();
                if let Some(face) = self.faces.get_mut(run.face) {
                    face.append(&text[run.bytes], right_to_left, &mut measures, line.as_deref_mut());
                }
            }
        }
        measures
    }

    /// Whether `text` is ASCII that the chosen face has. That has one script and one direction.
    fn is_one_run(&mut self, text: &str) -> bool {
        if self.choice.right_to_left || !text.is_ascii() {
            return false;
        }
        text.bytes().map(usize::from).enumerate().all(|(at, byte)| {
            if !self.own_ascii[byte] {
                self.own_ascii[byte] = self.face_for(&text[at..=at]) == 0;
            }
            self.own_ascii[byte]
        })
    }

    /// Splits `text` wherever the face or the script changes.
    fn runs(&mut self, text: &str) -> Vec<Run> {
        let mut runs: Vec<Run> = Vec::new();
        for (start, cluster) in text.grapheme_indices(true) {
            let (face, end) = (self.face_for(cluster), start + cluster.len());
            let script = cluster.chars().next().map(script_of);
            let script = script.filter(|script| !matches!(script, Script::Common | Script::Inherited));
            match runs.last_mut() {
                Some(run) if run.face == face && run.script.zip(script).is_none_or(|(old, new)| old == new) => {
                    run.bytes.end = end;
                    run.script = run.script.or(script);
                }
                _ => runs.push(Run { bytes: start..end, face, script }),
            }
        }
        runs
    }

    /// The first face that has `cluster`, or failing that the chosen one, which draws a box.
    fn face_for(&mut self, cluster: &str) -> usize {
        if let Some(&face) = self.face_of_cluster.get(cluster) {
            return face;
        }
        checkpoint();
        let face = self.faces.iter_mut().position(|face| face.covers(cluster)).or_else(|| self.borrow_face(cluster));
        *self.face_of_cluster.entry(cluster.into()).or_insert(face.unwrap_or(0))
    }

    fn borrow_face(&mut self, cluster: &str) -> Option<usize> {
        let file = system::file_covering(cluster, self.choice.cut)?;
        self.faces.iter().position(|face| face.file == file).or_else(|| {
            self.faces.push(Face::new(file, self.choice.cut)?);
            Some(self.faces.len() - 1)
        })
    }
}

/// `text` with two spaces for each tab, and without other control characters.
fn printable(text: &str) -> Cow<'_, str> {
    // Every control character is below a space, or is a delete, or starts with this byte.
    let may_have_controls = text.bytes().fold(false, |any, byte| any | (byte < b' ') | (byte == 0x7f) | (byte == 0xc2));
    if may_have_controls { text.replace('\t', "  ").replace(char::is_control, "").into() } else { text.into() }
}

/// False for the blocks that have neither right-to-left letters nor marks of direction.
fn may_reorder(character: char) -> bool {
    !matches!(character, ..'\u{590}' | '\u{900}'..'\u{200b}' | '\u{2010}'..'\u{2028}' | '\u{2070}'..'\u{fb1d}')
}

fn script_of(character: char) -> Script {
    match character {
        'a'..='z' | 'A'..='Z' => Script::Latin,
        ..='\x7f' => Script::Common,
        _ => character.script(),
    }
}
