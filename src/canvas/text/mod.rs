//! Measuring text and placing its lines.

mod bundled;
mod face;
mod file;
mod font;
mod outline;
mod run;
mod settings;
mod shaper;
mod svg_fonts;
mod system;
mod typesetter;
mod words;
mod wrap;

use std::sync::Arc;

use glam::{DVec2, dvec2};
use vello_common::kurbo::{Rect, Vec2};

pub use bundled::BundledFont;
pub use face::Glyph;
pub use font::Font;
pub use outline::{Contour, OutlinePoint};
pub use settings::{Emphasis, HorizontalAlign, TextStyle, TextWrap, VerticalAlign};
pub(super) use svg_fonts::BundledFonts;
pub use system::installed_fonts_in_use;
pub use typesetter::TextLine;
pub(super) use typesetter::Typesetters;

use super::display_list::{Geometry, Pen};
use super::{Canvas, Rgba8};
use typesetter::{Measures, Typesetter};

/// Where text goes: at a point, or with a width wrapped in a box that is read as a rectangle's is.
#[derive(Clone, Copy, Debug)]
pub struct TextPlace {
    pub at: DVec2,
    pub width: Option<f64>,
    /// Lines that overrun it are left out.
    pub height: Option<f64>,
}

/// A line, and the start of its baseline.
type PlacedLine = (Arc<TextLine>, DVec2);

impl Canvas {
    fn typesetter(&mut self) -> &mut Typesetter {
        self.typesetters.get(&self.state.style.text)
    }

    /// The width of the ink in the widest line.
    pub fn text_width(&mut self, text: &str) -> f64 {
        self.largest_over_lines(text, |line| line.bounds().width())
    }

    /// How far the widest line moves the cursor, spaces at its ends included.
    pub fn font_width(&mut self, text: &str) -> f64 {
        self.largest_over_lines(text, |line| line.advance)
    }

    /// How far the ink of `text` rises above its baseline.
    pub fn text_ascent(&mut self, text: &str) -> f64 {
        self.largest_over_lines(text, |line| -line.bounds().y0)
    }

    /// How far the ink of `text` hangs below its baseline.
    pub fn text_descent(&mut self, text: &str) -> f64 {
        self.largest_over_lines(text, |line| line.bounds().y1)
    }

    /// How far the font reaches above the baseline, rounded as browsers do.
    pub fn font_ascent(&mut self) -> f64 {
        (self.typesetter().extent().ascent * self.style().text.size).round()
    }

    /// How far the font reaches below the baseline, rounded as browsers do.
    pub fn font_descent(&mut self) -> f64 {
        (self.typesetter().extent().descent * self.style().text.size).round()
    }

    fn largest_over_lines(&mut self, text: &str, measure: impl Fn(Measures) -> f64) -> f64 {
        let largest = lines(text).map(|line| measure(self.typesetter().measure(line))).fold(0.0, f64::max);
        largest * self.style().text.size
    }

    /// The box around the ink that `text` would leave at `place`.
    pub fn text_bounds(&mut self, text: &str, place: TextPlace) -> Rect {
        self.bounds(text, place, |line, size| (!line.glyphs.is_empty()).then(|| line.bounds.scale_from_origin(size)))
    }

    /// The box that the font sets aside for `text`, whichever letters it has.
    pub fn font_bounds(&mut self, text: &str, place: TextPlace) -> Rect {
        let (ascent, descent) = (self.font_ascent(), self.font_descent());
        self.bounds(text, place, |line, size| Some(Rect::new(0.0, -ascent, line.advance * size, descent)))
    }

    fn bounds(&mut self, text: &str, place: TextPlace, of_line: impl Fn(&TextLine, f64) -> Option<Rect>) -> Rect {
        let size = self.style().text.size;
        (self.lay_out(text, place).iter())
            .filter_map(|(line, origin)| Some(of_line(line, size)? + Vec2::new(origin.x, origin.y)))
            .reduce(|all, next| all.union(next))
            .unwrap_or(Rect::new(place.at.x, place.at.y, place.at.x, place.at.y))
    }

    /// Draws `text`, starting a new line at each line break.
    #[cfg(feature = "internals")]
    pub fn text(&mut self, text: &str, x: f64, y: f64) {
        self.text_at(text, TextPlace { at: dvec2(x, y), width: None, height: None });
    }

    /// Draws `text` at a point or in a box.
    pub fn text_at(&mut self, text: &str, place: TextPlace) {
        let style = self.style();
        let fill = if style.fill_chosen { style.fill } else { Rgba8::BLACK };
        let pen = if style.stroke_chosen { style.pen } else { Pen::NONE };
        let size = style.text.size;
        for (line, origin) in self.lay_out(text, place) {
            let geometry = Geometry::Text { line, origin, size };
            // Unlike a shape's, the stroke of text lies under its fill.
            if pen.is_visible() {
                self.draw_with(geometry.clone(), Rgba8::TRANSPARENT, pen);
            }
            self.draw_with(geometry, fill, Pen::NONE);
        }
    }

    fn lay_out(&mut self, text: &str, TextPlace { at, width, height }: TextPlace) -> Vec<PlacedLine> {
        let size = dvec2(width.unwrap_or(0.0), height.unwrap_or(0.0));
        if !self.all_finite([at.x, at.y, size.x, size.y]) {
            return Vec::new();
        }
        let TextStyle { leading, horizontal, vertical, .. } = self.style().text;
        if width.is_none() {
            return self.stack(lines(text), at, vertical);
        }
        let (min, mut max) = self.style().rect_mode.corners(at, size);
        let mut wrapped = Vec::new();
        for line in lines(text) {
            self.wrap(line, max.x - min.x, &mut wrapped);
        }
        let mut top = min.y;
        match height {
            Some(_) => wrapped.truncate(((max.y - min.y) / leading) as usize),
            None => (top, max.y) = (at.y, at.y),
        }
        let vertical = match vertical {
            VerticalAlign::Baseline => VerticalAlign::Top,
            other => other,
        };
        let anchor = dvec2(min.x + (max.x - min.x) * horizontal.fraction(), top + (max.y - top) * vertical.fraction());
        self.stack(wrapped.into_iter(), anchor, vertical)
    }

    /// How far the baseline of a single line lies below the y it is drawn at.
    fn drop_to_baseline(&mut self, vertical: VerticalAlign) -> f64 {
        if vertical == VerticalAlign::Baseline {
            return 0.0;
        }
        let (extent, size) = (self.typesetter().extent(), self.style().text.size);
        let by_em_square = size * (extent.em_ascent - vertical.fraction());
        match vertical {
            // p5 centres the capitals, and estimates their height for a font that it has not loaded itself.
            VerticalAlign::Center => match extent.cap_height.filter(|_| self.style().text.font.file_size().is_some()) {
                Some(cap_height) => size * cap_height / 2.0,
                None => (self.font_ascent() - by_em_square) / 2.0,
            },
            _ => by_em_square,
        }
    }

    fn stack<'a>(
        &mut self,
        lines: impl Iterator<Item = &'a str> + Clone,
        anchor: DVec2,
        vertical: VerticalAlign,
    ) -> Vec<PlacedLine> {
        let TextStyle { size, leading, horizontal, .. } = self.style().text;
        let drop = self.drop_to_baseline(vertical);
        let typesetter = self.typesetter();
        let later_lines = lines.clone().count().saturating_sub(1) as f64;
        let first_baseline = anchor.y + drop - later_lines * leading * vertical.fraction();
        let place = |(index, text)| {
            let line = typesetter.line(text);
            let x = anchor.x - line.advance * size * horizontal.fraction();
            (line, dvec2(x, first_baseline + index as f64 * leading))
        };
        lines.enumerate().map(place).collect()
    }
}

fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split('\n').map(|line| line.trim_end_matches('\r'))
}
