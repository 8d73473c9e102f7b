//! Runs egui: input goes in, and pixels come out.

use std::ops::Range;
use std::time::Duration;

use egui::{Context, CursorIcon, Event, Pos2, RawInput, Rect, Ui, ViewportId, vec2};
use web_time::Instant;

use super::input::{Translator, UserInput};
use super::painter::Painter;
use super::theme;
use crate::api::Cursor;
use crate::canvas::Frame;

/// One serves a window for all its life. Sizes are in pixels, and `density` is pixels to each of egui's points.
pub struct Gui {
    pub ctx: Context,
    /// What the mouse should look like over the panels.
    pub cursor: Cursor,
    painter: Painter,
    translator: Translator,
    events: Vec<Event>,
    density: f32,
    began: Instant,
    /// When egui wants to run again without any input.
    due: Option<Instant>,
}

impl Default for Gui {
    fn default() -> Self {
        let (ctx, began) = (Context::default(), Instant::now());
        theme::apply(&ctx);
        let painter = Painter::default();
        Self {
            ctx,
            cursor: Cursor::Arrow,
            painter,
            translator: Translator::default(),
            events: Vec::new(),
            density: 1.0,
            began,
            due: Some(began),
        }
    }
}

impl Gui {
    /// Keeps input for the next run. Its places are in points.
    #[cfg(feature = "internals")]
    pub fn push(&mut self, event: Event) {
        self.events.push(event);
    }

    /// Like [`Gui::push`], for what the window reports.
    pub fn hear(&mut self, input: &UserInput) {
        self.hear_modifiers(input);
        self.events.extend(self.translator.translate(input, self.density));
    }

    pub(super) fn hear_modifiers(&mut self, input: &UserInput) {
        self.events.extend(self.translator.modifiers(input));
    }

    /// Where the mouse last was, in points.
    pub(super) fn pointer(&self) -> Pos2 {
        self.translator.pointer
    }

    pub fn has_input(&self) -> bool {
        !self.events.is_empty()
    }

    /// Whether a run could show something new, even if the panels are given the same data.
    pub fn is_stale(&self, size: [usize; 2], density: f32) -> bool {
        let is_due = self.due.is_some_and(|due| due <= Instant::now());
        is_due || self.has_input() || (size, density) != (self.painter.size, self.density)
    }

    /// Lays the panels out and works them. egui may call `build` twice.
    pub fn run(&mut self, size: [usize; 2], density: f32, build: impl FnMut(&mut Ui)) {
        let mut input = RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, vec2(size[0] as f32, size[1] as f32) / density)),
            time: Some(self.began.elapsed().as_secs_f64()),
            events: std::mem::take(&mut self.events),
            ..RawInput::default()
        };
        input.viewports.entry(ViewportId::ROOT).or_default().native_pixels_per_point = Some(density);
        let output = self.ctx.run_ui(input, build);
        let delay = output.viewport_output.get(&ViewportId::ROOT).map_or(Duration::MAX, |root| root.repaint_delay);
        self.due = Instant::now().checked_add(delay);
        self.density = density;
        self.cursor = match output.platform_output.cursor_icon {
            CursorIcon::Text => Cursor::Text,
            CursorIcon::PointingHand => Cursor::Hand,
            CursorIcon::ResizeHorizontal | CursorIcon::ResizeEast | CursorIcon::ResizeWest => Cursor::Move,
            _ => Cursor::Arrow,
        };
        self.painter.resize(size);
        self.painter.update_textures(output.textures_delta);
        self.painter.set_shapes(&self.ctx.tessellate(output.shapes, output.pixels_per_point), output.pixels_per_point);
    }

    /// Puts a picture under the panels, in an area given in points, or takes it away.
    pub fn set_canvas(&mut self, canvas: Option<(&Frame, Rect)>) {
        self.painter.set_canvas(canvas.map(|(frame, area)| (frame, area * self.density)));
    }

    /// Whether a menu, a hint or a mark lies over an area that is given in points.
    #[cfg(target_family = "wasm")]
    pub fn covers(&self, area: Rect) -> bool {
        self.painter.covers(area.shrink(1.0) * self.density)
    }

    /// Paints what has changed, and returns the rows that this took, if any.
    pub fn paint(&mut self) -> Option<Range<usize>> {
        self.painter.paint()
    }

    /// The size of the latest run.
    pub fn size(&self) -> [usize; 2] {
        self.painter.size
    }

    /// As last painted: `0x00RRGGBB`, row by row.
    pub fn pixels(&self) -> &[u32] {
        &self.painter.pixels
    }

    /// Runs `build` on a panel's background until it has settled, with no window, and returns the picture.
    /// Input that was pushed reaches the first run.
    #[cfg(feature = "internals")]
    pub fn snapshot(&mut self, size: [usize; 2], density: f32, mut build: impl FnMut(&mut Ui)) -> image::RgbaImage {
        for _ in 0..3 {
            self.run(size, density, |ui| _ = egui::CentralPanel::default().show(ui, &mut build));
        }
        self.paint();
        image::RgbaImage::from_fn(size[0] as u32, size[1] as u32, |x, y| {
            image::Rgba((self.pixels()[y as usize * size[0] + x as usize] << 8 | 0xff).to_be_bytes())
        })
    }
}
