//! The settings that decide how shapes look.

use glam::DVec2;

use super::display_list::Pen;
use super::{Canvas, Color, ColorMode, Part, Rgba8, SplineEnds, TextStyle};

/// How the ends of a stroke look.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StrokeCap {
    Round,
    /// Cut off at the end point: p5's `SQUARE`.
    Butt,
    /// Squared off half a weight past the end point.
    Project,
}

/// How the corners of a stroke look.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StrokeJoin {
    Miter,
    Bevel,
    Round,
}

/// What the four numbers given for a rectangle or an ellipse mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShapeMode {
    /// A corner and a size.
    Corner,
    /// Two opposite corners.
    Corners,
    /// The centre and a size.
    Center,
    /// The centre and half a size.
    Radius,
}

impl ShapeMode {
    /// Two opposite corners of the box that `first` and `second` describe.
    ///
    /// Only in `Corner` mode can the second lie left of or above the first.
    #[inline]
    pub(super) fn corners(self, first: DVec2, second: DVec2) -> (DVec2, DVec2) {
        match self {
            Self::Corner => (first, first + second),
            Self::Corners => (first.min(second), first.max(second)),
            Self::Center => (first - second.abs() / 2.0, first + second.abs() / 2.0),
            Self::Radius => (first - second.abs(), first + second.abs()),
        }
    }
}

/// Everything but the transform that lasts from one drawing call to the next.
#[derive(Clone, Debug)]
pub struct Style {
    pub(super) fill: Rgba8,
    pub(super) pen: Pen,
    /// Until a fill is chosen, shapes are white but text is black.
    pub(super) fill_chosen: bool,
    /// Until a stroke is chosen, shapes have one but text does not.
    pub(super) stroke_chosen: bool,
    /// By [`Part`], the colour that `no_fill` or `no_stroke` has set aside.
    pub(super) switched_off: [Option<Rgba8>; 2],
    pub(super) effects: Option<std::sync::Arc<super::Effects>>,
    pub(super) tint: Rgba8,
    pub smooth_images: bool,
    pub image_mode: ShapeMode,
    pub rect_mode: ShapeMode,
    pub ellipse_mode: ShapeMode,
    /// Shared, since it is large and `push` copies the style.
    pub color_mode: std::rc::Rc<ColorMode>,
    pub text: TextStyle,
    /// Whether `bezier_vertex` makes quadratic curves rather than cubic ones.
    pub quadratic_beziers: bool,
    pub spline_ends: SplineEnds,
    /// 0 gives Catmull-Rom splines, and 1 straight lines.
    pub spline_tightness: f64,
    pub(super) setters: super::settings::Setters,
}

impl Default for Style {
    fn default() -> Self {
        Self {
            fill: Rgba8::WHITE,
            pen: Pen { color: Rgba8::BLACK, ..Pen::NONE },
            fill_chosen: false,
            stroke_chosen: false,
            switched_off: [None; 2],
            effects: None,
            tint: Rgba8::WHITE,
            smooth_images: true,
            image_mode: ShapeMode::Corner,
            rect_mode: ShapeMode::Corner,
            ellipse_mode: ShapeMode::Center,
            color_mode: Default::default(),
            text: TextStyle::default(),
            quadratic_beziers: false,
            spline_ends: SplineEnds::Include,
            spline_tightness: 0.0,
            setters: Default::default(),
        }
    }
}

impl Style {
    pub fn stroke_weight(&self) -> f64 {
        self.pen.weight
    }

    pub fn stroke_cap(&self) -> StrokeCap {
        self.pen.cap
    }

    pub fn stroke_join(&self) -> StrokeJoin {
        self.pen.join
    }
}

impl Canvas {
    #[inline]
    pub fn style(&self) -> &Style {
        &self.state.style
    }

    /// For the settings that need no checking, such as the modes.
    #[inline]
    pub fn style_mut(&mut self) -> &mut Style {
        &mut self.state.style
    }

    #[inline(always)]
    pub fn fill(&mut self, color: Color) {
        let color = self.checked_color(color);
        self.state.choose_color(Part::Fill, color);
        self.state.style.fill_chosen = true;
    }

    pub fn no_fill(&mut self) {
        self.state.style.switch(Part::Fill, false);
        self.state.style.fill_chosen = true;
    }

    #[inline(always)]
    pub fn stroke(&mut self, color: Color) {
        let color = self.checked_color(color);
        self.state.choose_color(Part::Stroke, color);
        self.state.style.stroke_chosen = true;
    }

    pub fn no_stroke(&mut self) {
        self.state.style.switch(Part::Stroke, false);
        self.state.style.stroke_chosen = true;
    }

    /// Sets the width of strokes. At 0 they vanish, and a negative weight is ignored.
    #[inline]
    pub fn stroke_weight(&mut self, weight: f64) {
        if self.all_finite([weight]) && weight >= 0.0 {
            self.state.style.pen.weight = weight;
        }
    }

    pub fn stroke_cap(&mut self, cap: StrokeCap) {
        self.state.style.pen.cap = cap;
    }

    pub fn stroke_join(&mut self, join: StrokeJoin) {
        self.state.style.pen.join = join;
    }
}
