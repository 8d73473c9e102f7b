//! One rectangle of the panels, and the look that they share.

use std::sync::Arc;

use rayon::ThreadPool;
use vello_common::kurbo::{Point, Rect};

use super::pointer::Hotspot;
use crate::canvas::{Canvas, CanvasError, Color, HorizontalAlign, VerticalAlign};
use crate::window::screen::Pixels;

pub const PAPER: Color = Color::rgb(30, 32, 40);
pub const DEEP: Color = Color::rgb(23, 24, 31);
pub const RAISED: Color = Color::rgb(54, 58, 72);
pub const LIT: Color = Color::rgb(74, 80, 100);
pub const INK: Color = Color::rgb(232, 235, 243);
pub const FAINT: Color = Color::rgb(152, 159, 178);
pub const ACCENT: Color = Color::rgb(110, 175, 255);
pub const AMBER: Color = Color::rgb(255, 200, 97);
pub const RED: Color = Color::rgb(255, 112, 112);
pub const MARGIN: f64 = 12.0;
pub const ROW: f64 = 26.0;
pub const LINE: f64 = 18.0;
pub const HEADING: f64 = 36.0;
/// How far a slider's ends are inside its box, to leave room for the knob.
pub const KNOB: f64 = 7.0;
const TEXT_SIZE: f64 = 13.0;
/// More than this of one text is never laid out.
const MOST_CHARACTERS: usize = 2000;

/// Drawing is in the pane's own coordinates. `area` and `target_at` are in the window's.
pub struct Pane {
    canvas: Canvas,
    /// Empty while it is hidden.
    pub area: Rect,
    pub pixels: Pixels,
    pub scroll: f64,
    /// How far it can scroll.
    pub overflow: f64,
    targets: Vec<(Rect, Hotspot)>,
    lit: Option<Hotspot>,
}

impl Pane {
    pub fn new(zoom: f64, pool: Option<Arc<ThreadPool>>) -> Result<Self, CanvasError> {
        let mut canvas = Canvas::new(1, 1, zoom)?;
        pool.into_iter().for_each(|pool| canvas.use_threads(pool));
        canvas.no_stroke();
        canvas.text_size(TEXT_SIZE);
        let pixels = Pixels::default();
        Ok(Self { canvas, area: Rect::ZERO, pixels, scroll: 0.0, overflow: 0.0, targets: Vec::new(), lit: None })
    }

    /// Hides it until it is next drawn, with `lit` highlighted.
    pub fn hide(&mut self, lit: Option<Hotspot>) {
        (self.area, self.lit) = (Rect::ZERO, lit);
        self.targets.clear();
    }

    pub fn begin(&mut self, area: Rect, content_height: f64, color: Color) -> Result<(), CanvasError> {
        let size = (area.width() as u32, area.height() as u32);
        if size != (self.canvas.width(), self.canvas.height()) {
            self.canvas.resize(size.0, size.1)?;
        }
        self.area = area;
        self.overflow = (content_height - area.height()).max(0.0);
        self.scroll = self.scroll.clamp(0.0, self.overflow).round();
        self.canvas.background(color);
        Ok(())
    }

    pub fn finish(&mut self) {
        let Rect { x1: width, y1: height, .. } = self.area.with_origin(Point::ZERO);
        if self.overflow > 0.0 {
            let track = Rect::new(width - 10.0, 0.0, width, height);
            let length = (height * height / (height + self.overflow)).max(ROW);
            let top = (height - length) * self.scroll / self.overflow;
            let color = if self.offer(track, Hotspot::Scrollbar) { FAINT } else { LIT };
            self.fill(Rect::new(width - 7.0, top + 2.0, width - 3.0, top + length - 2.0), 2.0, color);
        }
        self.pixels.set(&self.canvas.end_frame().wait());
    }

    /// Makes `place` answer the mouse, and returns whether it is highlighted.
    pub fn offer(&mut self, place: Rect, target: Hotspot) -> bool {
        let is_lit = self.lit.as_ref() == Some(&target);
        self.targets.push((place + self.area.origin().to_vec2(), target));
        is_lit
    }

    pub fn target_at(&self, point: Point) -> Option<&(Rect, Hotspot)> {
        self.targets.iter().rfind(|(place, _)| place.contains(point))
    }

    pub fn fill(&mut self, place: Rect, radius: f64, color: Color) {
        self.canvas.fill(color);
        self.canvas.rounded_rect([place.x0, place.y0, place.width(), place.height()], [radius; 4]);
    }

    pub fn dot(&mut self, center: Point, diameter: f64, color: Color) {
        self.canvas.fill(color);
        self.canvas.circle(center.x, center.y, diameter);
    }

    pub fn polygon(&mut self, center: Point, corners: &[(f64, f64)], color: Color) {
        self.canvas.fill(color);
        self.canvas.polygon(&Vec::from_iter(corners.iter().map(|(x, y)| glam::dvec2(center.x + x, center.y + y))));
    }

    pub fn width_of(&mut self, text: &str) -> f64 {
        self.canvas.font_width(&one_line(text)).ceil()
    }

    pub fn wrap(&mut self, text: &str, width: f64) -> Vec<String> {
        let text: String = text.chars().take(MOST_CHARACTERS).collect();
        let mut lines = Vec::new();
        text.lines().for_each(|line| self.canvas.wrap(line, width, &mut lines));
        lines.into_iter().map(|line| line.trim_end().to_owned()).collect()
    }

    /// One line in the middle of `place`'s height, cut short if it does not fit.
    pub fn label(&mut self, text: &str, place: Rect, align: HorizontalAlign, color: Color) {
        let mut text = one_line(text);
        if self.canvas.font_width(&text) > place.width() {
            let ends = Vec::from_iter(text.char_indices().map(|(end, _)| end));
            let fitting =
                ends.partition_point(|&end| self.canvas.font_width(&text[..end]) + TEXT_SIZE <= place.width());
            text = format!("{}…", &text[..ends.get(fitting.saturating_sub(1)).copied().unwrap_or(0)]);
        }
        let x = match align {
            HorizontalAlign::Left => place.x0,
            HorizontalAlign::Center => place.center().x,
            HorizontalAlign::Right => place.x1,
        };
        self.canvas.fill(color);
        self.canvas.text_align(align, VerticalAlign::Baseline);
        self.canvas.text(&text, x, (place.center().y + TEXT_SIZE * 0.35).round());
    }

    pub fn text(&mut self, text: &str, place: Rect, color: Color) {
        self.label(text, place, HorizontalAlign::Left, color);
    }

    /// Lines one under another from the top of `place`.
    pub fn paragraph(&mut self, lines: &[String], place: Rect, color: Color) {
        for (index, line) in lines.iter().enumerate() {
            let top = place.y0 + index as f64 * LINE;
            self.text(line, Rect { y0: top, y1: top + LINE, ..place }, color);
        }
    }

    /// A band across the top that stays put while the rest scrolls under it.
    pub fn heading(&mut self, title: &str, remark: &str, color: Color) {
        let band = Rect::new(0.0, 0.0, self.area.width(), HEADING - 4.0);
        self.offer(band, Hotspot::Nothing);
        self.fill(band, 0.0, DEEP);
        self.text(title, band.inflate(-MARGIN, 0.0), INK);
        self.label(remark, band.inflate(-MARGIN, 0.0), HorizontalAlign::Right, color);
    }

    pub fn button(&mut self, place: Rect, target: Hotspot) {
        let color = if self.offer(place, target) { LIT } else { RAISED };
        self.fill(place, 5.0, color);
    }

    pub fn slider(&mut self, place: Rect, fraction: f64, color: Color, target: Hotspot) {
        let is_lit = self.offer(place, target);
        let middle = place.center().y;
        let track = Rect::new(place.x0 + KNOB, middle - 2.0, place.x1 - KNOB, middle + 2.0);
        let x = track.x0 + track.width() * if fraction.is_nan() { 0.0 } else { fraction.clamp(0.0, 1.0) };
        self.fill(track, 2.0, RAISED);
        self.fill(Rect { x1: x, ..track }, 2.0, color);
        self.dot(Point::new(x, middle), if is_lit { 2.0 * KNOB } else { 2.0 * KNOB - 2.0 }, INK);
    }
}

fn one_line(text: &str) -> String {
    text.chars().take(MOST_CHARACTERS).map(|c| if c.is_control() { ' ' } else { c }).collect()
}

/// A number in a few digits.
pub fn brief(number: f64) -> String {
    let rounded: f64 = format!("{number:.5e}").parse().unwrap_or(number);
    ryu_js::Buffer::new().format(if number.fract() == 0.0 { number } else { rounded }).to_owned()
}
