//! Measuring text and placing its lines.

mod font;

use glam::{DVec2, dvec2};

pub(super) use font::Font;
pub use font::{Glyph, TextLine};

use super::display_list::{Geometry, Pen};
use super::{Canvas, Rgba8};

/// Which part of a line lies at the x it is drawn at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HorizontalAlign {
    Left,
    Center,
    Right,
}

/// Which part of the text lies at the y it is drawn at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VerticalAlign {
    Top,
    Center,
    Baseline,
    Bottom,
}

/// The settings for text.
#[derive(Clone, Copy, Debug)]
pub struct TextStyle {
    size: f64,
    leading: f64,
    /// Until a leading is chosen, it follows the size.
    leading_chosen: bool,
    pub horizontal: HorizontalAlign,
    pub vertical: VerticalAlign,
}

impl Default for TextStyle {
    fn default() -> Self {
        Self {
            size: 12.0,
            leading: 15.0,
            leading_chosen: false,
            horizontal: HorizontalAlign::Left,
            vertical: VerticalAlign::Baseline,
        }
    }
}

impl TextStyle {
    pub fn size(&self) -> f64 {
        self.size
    }

    /// The distance from one baseline to the next.
    pub fn leading(&self) -> f64 {
        self.leading
    }
}

impl Canvas {
    /// Sets the height of the font's em square. A negative size is ignored.
    pub fn text_size(&mut self, size: f64) {
        const LEADING_PER_SIZE: f64 = 1.275;
        if self.all_finite([size]) && size >= 0.0 {
            let text = &mut self.state.style.text;
            if size != text.size && !text.leading_chosen {
                text.leading = size * LEADING_PER_SIZE;
            }
            text.size = size;
        }
    }

    pub fn text_leading(&mut self, leading: f64) {
        if self.all_finite([leading]) {
            self.state.style.text.leading = leading;
            self.state.style.text.leading_chosen = true;
        }
    }

    pub fn text_align(&mut self, horizontal: HorizontalAlign, vertical: VerticalAlign) {
        self.state.style.text.horizontal = horizontal;
        self.state.style.text.vertical = vertical;
    }

    /// The width of the ink in the widest line.
    pub fn text_width(&mut self, text: &str) -> f64 {
        self.largest_over_lines(text, |line| line.bounds.width())
    }

    /// How far the widest line moves the cursor, spaces at its ends included.
    pub fn font_width(&mut self, text: &str) -> f64 {
        self.largest_over_lines(text, |line| line.advance)
    }

    /// How far the ink of `text` rises above its baseline.
    pub fn text_ascent(&mut self, text: &str) -> f64 {
        self.largest_over_lines(text, |line| -line.bounds.y0)
    }

    /// How far the ink of `text` hangs below its baseline.
    pub fn text_descent(&mut self, text: &str) -> f64 {
        self.largest_over_lines(text, |line| line.bounds.y1)
    }

    /// How far the font reaches above the baseline, rounded as browsers do.
    pub fn font_ascent(&self) -> f64 {
        (self.font.extent().ascent * self.style().text.size).round()
    }

    /// How far the font reaches below the baseline, rounded as browsers do.
    pub fn font_descent(&self) -> f64 {
        (self.font.extent().descent * self.style().text.size).round()
    }

    fn largest_over_lines(&mut self, text: &str, measure: impl Fn(&TextLine) -> f64) -> f64 {
        let largest = lines(text).map(|line| measure(&self.font.line(line))).fold(0.0, f64::max);
        largest * self.style().text.size
    }

    /// Draws `text`, starting a new line at each line break.
    pub fn text(&mut self, text: &str, x: f64, y: f64) {
        if self.all_finite([x, y]) {
            let vertical = self.style().text.vertical;
            self.draw_lines(lines(text), dvec2(x, y), vertical);
        }
    }

    /// Draws `text` wrapped between words to `width`, leaving out lines that overrun `height`.
    pub fn text_in_box(&mut self, text: &str, x: f64, y: f64, width: f64, height: Option<f64>) {
        let size = dvec2(width, height.unwrap_or(0.0));
        if !self.all_finite([x, y, size.x, size.y]) {
            return;
        }
        let style = self.style().text;
        let (min, mut max) = self.style().rect_mode.corners(dvec2(x, y), size);
        let mut wrapped = Vec::new();
        for line in lines(text) {
            self.wrap(line, max.x - min.x, &mut wrapped);
        }
        let mut top = min.y;
        match height {
            Some(_) => wrapped.truncate(((max.y - min.y) / style.leading) as usize),
            None => (top, max.y) = (y, y),
        }
        let vertical = match style.vertical {
            VerticalAlign::Baseline => VerticalAlign::Top,
            other => other,
        };
        let anchor =
            dvec2(min.x + (max.x - min.x) * style.horizontal.fraction(), top + (max.y - top) * vertical.fraction());
        self.draw_lines(wrapped.into_iter(), anchor, vertical);
    }

    /// Breaks `line` between words into lines no wider than `width`, and adds them to `wrapped`.
    pub fn wrap<'a>(&mut self, line: &'a str, width: f64, wrapped: &mut Vec<&'a str>) {
        let (mut start, mut end) = (0, 0);
        for word in line.split_inclusive(' ') {
            if end > start && self.text_width(&line[start..end + word.len()]) > width {
                wrapped.push(line[start..end].trim());
                start = end;
            }
            end += word.len();
        }
        wrapped.push(line[start..].trim_end());
    }

    fn draw_lines<'a>(&mut self, lines: impl Iterator<Item = &'a str> + Clone, anchor: DVec2, vertical: VerticalAlign) {
        let style = self.style();
        let fill = if style.fill_chosen { style.fill } else { Rgba8::BLACK };
        let pen = if style.stroke_chosen { style.pen } else { Pen::NONE };
        let TextStyle { size, leading, horizontal, .. } = style.text;

        let drop = match vertical {
            VerticalAlign::Baseline => 0.0,
            _ => size * (self.font.extent().em_ascent - vertical.fraction()),
        };
        let later_lines = lines.clone().count().saturating_sub(1) as f64;
        let mut baseline = anchor.y + drop - later_lines * leading * vertical.fraction();
        for text in lines {
            let line = self.font.line(text);
            let origin = dvec2(anchor.x - line.advance * size * horizontal.fraction(), baseline);
            let geometry = Geometry::Text { line, origin, size };
            // Unlike a shape's, the stroke of text lies under its fill.
            if pen.is_visible() {
                self.draw_with(geometry.clone(), Rgba8::TRANSPARENT, pen);
            }
            self.draw_with(geometry, fill, Pen::NONE);
            baseline += leading;
        }
    }
}

impl HorizontalAlign {
    /// How much of the text lies left of the anchor.
    fn fraction(self) -> f64 {
        match self {
            Self::Left => 0.0,
            Self::Center => 0.5,
            Self::Right => 1.0,
        }
    }
}

impl VerticalAlign {
    /// How much of the text lies above the anchor.
    fn fraction(self) -> f64 {
        match self {
            Self::Top | Self::Baseline => 0.0,
            Self::Center => 0.5,
            Self::Bottom => 1.0,
        }
    }
}

fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split('\n').map(|line| line.trim_end_matches('\r'))
}
