//! The settings for text, which `push` saves.

use super::font::{Cut, Font};
use crate::canvas::Canvas;

const LEADING_PER_SIZE: f64 = 1.275;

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

/// Where a line that is too long for its box may be broken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextWrap {
    Word,
    Character,
}

/// Whether letters are bold, italic or both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Emphasis {
    Normal,
    Bold,
    Italic,
    BoldItalic,
}

/// The settings for text.
#[derive(Clone, Debug)]
pub struct TextStyle {
    pub(super) size: f64,
    pub(super) leading: f64,
    /// Until a leading is chosen, it follows the size.
    leading_chosen: bool,
    pub horizontal: HorizontalAlign,
    pub vertical: VerticalAlign,
    pub font: Font,
    pub emphasis: Emphasis,
    /// Once chosen, it overrules the boldness of the emphasis.
    pub(in crate::canvas) weight: Option<u16>,
    pub wrap: TextWrap,
    /// The order of the parts of a line that mixes directions.
    pub right_to_left: bool,
}

impl Default for TextStyle {
    fn default() -> Self {
        Self {
            size: 12.0,
            leading: 15.0,
            leading_chosen: false,
            horizontal: HorizontalAlign::Left,
            vertical: VerticalAlign::Baseline,
            font: Font::default(),
            emphasis: Emphasis::Normal,
            weight: None,
            wrap: TextWrap::Word,
            right_to_left: false,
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

    /// How heavy letters are: 400 is regular, and 700 bold.
    pub fn weight(&self) -> u16 {
        let bold = matches!(self.emphasis, Emphasis::Bold | Emphasis::BoldItalic);
        self.weight.unwrap_or(if bold { Cut::BOLD } else { Cut::REGULAR })
    }

    pub(in crate::canvas) fn copy_size(&mut self, from: &Self) {
        self.size = from.size;
        self.derive_leading(from);
    }

    pub(in crate::canvas) fn copy_leading(&mut self, from: &Self) {
        (self.leading, self.leading_chosen) = (from.leading, from.leading_chosen);
        self.derive_leading(from);
    }

    fn derive_leading(&mut self, from: &Self) {
        if !self.leading_chosen {
            self.leading = if self.size == from.size { from.leading } else { self.size * LEADING_PER_SIZE };
        }
    }

    pub(super) fn cut(&self) -> Cut {
        Cut { weight: self.weight(), italic: matches!(self.emphasis, Emphasis::Italic | Emphasis::BoldItalic) }
    }
}

impl Canvas {
    /// Sets the height of the font's em square. A negative size is ignored.
    pub fn text_size(&mut self, size: f64) {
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

    /// Sets how heavy letters are, from 1 to 1000. The regular weight leaves it to the emphasis.
    pub fn text_weight(&mut self, weight: f64) {
        if self.all_finite([weight]) {
            let weight = weight.clamp(1.0, 1000.0) as u16;
            self.state.style.text.weight = (weight != Cut::REGULAR).then_some(weight);
        }
    }
}

impl HorizontalAlign {
    /// How much of the text lies left of the anchor.
    pub(super) fn fraction(self) -> f64 {
        match self {
            Self::Left => 0.0,
            Self::Center => 0.5,
            Self::Right => 1.0,
        }
    }
}

impl VerticalAlign {
    /// How much of the text lies above the anchor.
    pub(super) fn fraction(self) -> f64 {
        match self {
            Self::Top | Self::Baseline => 0.0,
            Self::Center => 0.5,
            Self::Bottom => 1.0,
        }
    }
}
