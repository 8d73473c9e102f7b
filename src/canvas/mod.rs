//! p5's 2D drawing, in plain Rust.
//!
//! A call such as [`Canvas::circle`] appends one command to a [display list](display_list).
//! Full lists go through a `queue` to other threads, where `raster` turns them into pixels while
//! the caller carries on. [`Canvas::end_frame`] promises the picture as it stands at that point.
//!
//! ```
//! use sketch::canvas::{Canvas, Color};
//!
//! let mut canvas = Canvas::new(40, 30, 1.0)?;
//! canvas.fill(Color::rgb(255, 0, 0));
//! canvas.circle(20.0, 15.0, 10.0);
//! assert_eq!(canvas.end_frame().wait().pixel(20, 15), Some([255, 0, 0, 255]));
//! # Ok::<(), sketch::canvas::CanvasError>(())
//! ```

mod arrow;
mod bitmap;
mod blur;
mod color;
mod color_mode;
mod context;
mod display;
pub mod display_list;
mod effects;
mod filter;
mod frame;
mod images;
mod intricacy;
mod memory;
mod paint;
mod perceptual;
mod queue;
mod raster;
mod settings;
mod shapes;
mod size;
mod snapshot;
mod strips;
mod style;
mod tap;
mod text;
mod transform;
mod vertices;
mod view;
mod warning;

use std::sync::Arc;

use glam::{DAffine2, DVec2};

pub use bitmap::Bitmap;
pub use color::{Color, ColorSpace, Rgba8};
pub use color_mode::ColorMode;
#[cfg(feature = "jit")]
pub(crate) use color_mode::ColorScale;
pub use context::{ContextPath, ContextStyle, FillRule, Paint, Part, SharedGradient};
pub use display::{Display, LiveWindow};
pub use effects::{Blend, Clip, ClipOutline, Effects};
pub use filter::Filter;
pub use frame::Frame;
pub use paint::{Dash, Gradient, GradientShape, Shadow};
pub use queue::PendingFrame;
pub use raster::confine::subpaths;
pub use raster::outline::{Purpose, add_outline};
pub use settings::*;
pub use shapes::ArcMode;
pub use size::{CanvasError, MAX_PIXELS, MAX_SIDE};
pub use snapshot::Snapshot;
pub use style::*;
pub use tap::{Step, Tap};
pub use text::{
    BundledFont, Contour, Emphasis, Font, HorizontalAlign, OutlinePoint, TextPlace, TextStyle, TextWrap, VerticalAlign,
    installed_fonts_in_use,
};
pub use vertices::{Closure, ShapeKind, SplineEnds, spline_controls};
pub use view::LayerDrawing;
pub use warning::{MAX_PUSHES, MAX_VERTICES, Warning};

use display_list::{Command, DisplayList, Geometry};
use queue::RasterQueue;
use size::Size;
use text::Typesetters;
use vertices::ShapeBuilder;

/// What `push` saves and `pop` brings back.
#[derive(Clone, Default)]
struct State {
    style: Style,
    transform: DAffine2,
}

/// A picture and the settings for drawing on it. Lengths are in sketch units, angles in radians.
///
/// No drawing call fails. One that cannot be obeyed leaves a [`Warning`] to be taken.
pub struct Canvas {
    size: Size,
    state: State,
    saved: Vec<State>,
    shape: ShapeBuilder,
    path: ContextPath,
    typesetters: Typesetters,
    list: DisplayList,
    queue: RasterQueue,
    warning: Option<Warning>,
    clipping: Option<effects::Clipping>,
    /// The masks and outlines of the clips that are still in use.
    clips: memory::Tally,
    settled: Option<Box<images::Settled>>,
    written: Option<Arc<images::Written>>,
    /// The settings that start-up left, to which an edit may take them back.
    after_start_up: Option<std::rc::Rc<State>>,
    view: Option<Box<view::View>>,
}

impl Canvas {
    /// A transparent canvas with `density` pixels to each sketch unit.
    pub fn new(width: u32, height: u32, density: f64) -> Result<Self, CanvasError> {
        let size = Size::new(width, height, density)?;
        Ok(Self::with_pixels(size, size.blank_frame()))
    }

    fn with_pixels(size: Size, pixels: Frame) -> Self {
        Self {
            size,
            state: State::default(),
            saved: Vec::new(),
            shape: ShapeBuilder::default(),
            path: ContextPath::default(),
            typesetters: Typesetters::default(),
            list: DisplayList::default(),
            queue: RasterQueue::new(pixels, size.density),
            warning: None,
            clipping: None,
            clips: memory::Tally::default(),
            settled: None,
            written: None,
            after_start_up: None,
            view: None,
        }
    }

    /// Changes the size and wipes the picture. The style stays.
    pub fn resize(&mut self, width: u32, height: u32) -> Result<(), CanvasError> {
        let size = self.size.resized(width, height)?;
        self.replace_pixels(size, size.blank_frame());
        self.reset_matrix();
        Ok(())
    }

    /// Changes the pixels to each unit, and wipes the picture.
    pub fn set_density(&mut self, density: f64) -> Result<(), CanvasError> {
        let size = self.size.with_density(density)?;
        self.replace_pixels(size, size.blank_frame());
        Ok(())
    }

    fn replace_pixels(&mut self, size: Size, pixels: Frame) {
        self.forget_clips();
        self.settled = None;
        self.written = None;
        self.size = size;
        self.list.clear();
        self.queue.restart(pixels, size.density);
        self.restart_journal(view::Start::Plain(Rgba8::TRANSPARENT));
    }

    /// Rasterises on `pool` rather than on the threads that all canvases share.
    #[cfg(feature = "internals")]
    pub fn use_threads(&mut self, pool: Arc<rayon::ThreadPool>) {
        self.queue.use_threads(pool);
    }

    /// Saves the work of rasterising from now on, for a picture that nobody will look at.
    pub fn discard_drawing(&mut self) {
        self.queue.discards = true;
    }

    pub fn discards_drawing(&self) -> bool {
        self.queue.discards
    }

    /// The width in sketch units.
    pub fn width(&self) -> u32 {
        self.size.width
    }

    /// The height in sketch units.
    pub fn height(&self) -> u32 {
        self.size.height
    }

    /// Pixels to each sketch unit.
    pub fn density(&self) -> f64 {
        self.size.density
    }

    /// Resets the transform and forgets unmatched pushes.
    pub fn begin_frame(&mut self) {
        self.abandon_clip();
        self.reset_matrix();
        self.saved.clear();
        self.forget_last_shape();
        // Drawing that no background hides must not pile up, or one frame would wait for that of hundreds.
        if self.list.outlives_frame() {
            self.prepare_to_submit();
            self.queue.submit_unseen_frame(&mut self.list);
            // Only frames that are never viewed, as in a rewind, let a chapter grow so long.
            self.close_full_chapter(2);
        }
    }

    /// Promises the picture with everything drawn so far. Drawing may go on at once.
    ///
    /// Blocks only while the rasteriser is two frames behind.
    pub fn end_frame(&mut self) -> PendingFrame {
        self.keep_last_shape();
        self.prepare_to_submit();
        let list = self.clipping.as_mut().map_or(&mut self.list, |clipping| &mut clipping.drawing);
        self.queue.submit_frame(list)
    }

    /// The latest thing that went wrong since this was last asked.
    #[inline]
    pub fn take_warning(&mut self) -> Option<Warning> {
        self.warning.take()
    }

    /// Covers the canvas, whatever the transform. A translucent colour veils what is there.
    pub fn background(&mut self, color: Color) {
        let color = self.checked_color(color);
        let (color, mut effects) = (self.context_style().faded(color), self.clip_alone(self.blend()));
        if let Some(own) = &self.style().effects {
            (effects.shadow, effects.blur) = (own.shadow, own.blur);
        }
        self.cover(color, effects);
    }

    fn whole_canvas(&self, color: Rgba8) -> Command {
        let corner = DVec2::new(self.width().into(), self.height().into());
        // Past the far edges, which need not fall on a pixel's edge.
        let margin = 1.0 / self.density();
        Command {
            effects: None,
            geometry: Geometry::Rect { min: DVec2::ZERO, max: corner + margin, radius: 0.0 },
            transform: DAffine2::IDENTITY,
            fill: color,
            pen: display_list::Pen::NONE,
        }
    }

    /// Makes every pixel transparent.
    pub fn clear(&mut self) {
        self.cover(Rgba8::BLACK, self.clip_alone(Blend::Remove));
    }

    /// Saves the style and the transform.
    #[inline]
    pub fn push(&mut self) {
        if self.saved.len() < MAX_PUSHES {
            // Unlike `Vec::push`, this builds the copy in its place.
            self.saved.extend_from_slice(std::slice::from_ref(&self.state));
        } else {
            self.warning = Some(Warning::TooManyPushes);
        }
    }

    /// Brings back what the latest `push` saved.
    #[inline]
    pub fn pop(&mut self) {
        match self.saved.last_mut() {
            Some(state) => {
                std::mem::swap(&mut self.state, state);
                self.saved.truncate(self.saved.len() - 1);
            }
            None => self.warning = Some(Warning::UnmatchedPop),
        }
    }

    /// Like `pop`, but the style stays as it is.
    pub fn pop_matrix(&mut self) {
        let style = self.state.style.clone();
        self.pop();
        self.state.style = style;
    }

    /// Whether all `numbers` are finite. Leaves a warning if not.
    #[inline]
    fn all_finite<const N: usize>(&mut self, numbers: [f64; N]) -> bool {
        let finite = numbers.iter().fold(true, |all, n| all & n.is_finite());
        if !finite {
            self.warning = Some(Warning::NotFinite);
        }
        finite
    }

    #[inline(always)]
    fn checked_color(&mut self, color: Color) -> Rgba8 {
        if color.has_nan() {
            self.warning = Some(Warning::NotAColor);
        }
        color.to_rgba8()
    }

    /// Draws `geometry` with the current fill and stroke.
    #[inline]
    fn draw(&mut self, geometry: Geometry) {
        self.draw_with(geometry, self.state.style.fill, self.state.style.pen);
    }

    #[inline(always)]
    fn draw_with(&mut self, geometry: Geometry, fill: Rgba8, pen: display_list::Pen) {
        let command = Command { geometry, transform: self.state.transform, fill, pen, effects: None };
        if self.state.style.effects.is_none() && self.clipping.is_none() {
            self.append(command)
        } else {
            self.append_with_effects(command)
        }
    }

    #[inline(always)]
    fn append(&mut self, command: Command) {
        if self.settled.is_some() {
            self.unsettle();
        }
        self.list.push(command);
        if self.list.is_full() {
            self.keep_last_shape();
            self.submit_full_list();
        }
    }

    /// Apart, so that the code which frees the pictures is not copied into every shape.
    #[cold]
    #[inline(never)]
    fn unsettle(&mut self) {
        self.settled = None;
    }
}
