//! Where the canvas and the panels go. Sizes are in points, unless they say otherwise.
//!
//! ```text
//! toolbar
//! canvas    | side
//! controls  |
//! graphs    |
//! error     |
//! console   |
//! status bar
//! ```

use egui::{Rect, Vec2, pos2, vec2};
use glam::DVec2;

/// What the toolbar, the status bar and the panels under the canvas need.
const LEAST_WIDTH: f32 = 400.0;
/// What a side panel needs.
const LEAST_SIDE_HEIGHT: f32 = 360.0;
/// Leaves a margin round a tiny canvas, when there are panels.
const LEAST_ROOM: f32 = 160.0;
/// In a window too small for everything, the canvas keeps this much of each direction.
const CANVAS_SHARE: f32 = 0.4;

/// How thick each panel would like to be. One that is closed has 0.
#[derive(Clone, Copy, PartialEq, Default, Debug)]
pub struct Extents {
    pub toolbar: f32,
    pub status: f32,
    pub side: f32,
    /// The controls, the graphs, the error and the console.
    pub lower: [f32; 4],
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Layout {
    pub toolbar: Rect,
    pub status: Rect,
    pub side: Rect,
    pub lower: [Rect; 4],
    /// What the panels leave for the canvas.
    pub room: Rect,
}

impl Extents {
    /// The size of a window that leaves the canvas `room`.
    pub fn window_round(&self, room: Vec2) -> Vec2 {
        if *self == Self::default() {
            return room;
        }
        let lower: f32 = self.lower.iter().sum();
        let column = room.x.max(if lower > 0.0 { LEAST_WIDTH } else { LEAST_ROOM });
        let least_height = if self.side > 0.0 { LEAST_SIDE_HEIGHT } else { 0.0 };
        let row = if room.x < LEAST_WIDTH { room.y.max(LEAST_ROOM) } else { room.y };
        let middle = (row + lower).max(least_height);
        vec2((column + self.side).max(LEAST_WIDTH), self.toolbar + middle + self.status)
    }

    /// The most room that a window of this size can leave.
    pub fn room_in(&self, window: Vec2) -> Vec2 {
        self.lay_out(window, window).room.size()
    }

    /// Panels that do not fit are squeezed, and scroll. `room` is what the canvas would like.
    pub fn lay_out(&self, window: Vec2, room: Vec2) -> Layout {
        let top = self.toolbar.min(window.y);
        let bottom = (window.y - self.status).max(top);
        let right = (window.x - self.side).max(room.x.min(window.x * CANVAS_SHARE).floor()).min(window.x);
        let wanted: f32 = self.lower.iter().sum();
        let given = wanted.min(bottom - top - room.y.min((bottom - top) * CANVAS_SHARE));
        // The graphs give way first, since they can be read at any height.
        let (mut lower, spared) = (self.lower, (wanted - given).min(self.lower[1] / 3.0).ceil().min(self.lower[1]));
        lower[1] -= spared;
        let wanted = wanted - spared;
        let heights = lower.map(|height| if given < wanted { (height * given / wanted).floor() } else { height });
        let across = |top: f32, bottom: f32, right: f32| Rect::from_min_max(pos2(0.0, top), pos2(right, bottom));
        let room = across(top, bottom - heights.iter().sum::<f32>(), right);
        let mut edge = room.bottom();
        let lower = heights.map(|height| {
            edge += height;
            across(edge - height, edge, right)
        });
        Layout {
            toolbar: across(0.0, top, window.x),
            status: across(bottom, window.y, window.x),
            side: across(top, bottom, window.x).with_min_x(right),
            lower,
            room,
        }
    }
}

/// Where the canvas is in the window, in whole pixels.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Fit {
    pub corner: DVec2,
    pub size: DVec2,
    /// What it was fitted into.
    pub bounds: DVec2,
    /// Pixels to each of the sketch's units.
    pub zoom: f64,
}

impl Fit {
    /// The largest place in the middle of `room` with the proportions of `canvas`, up to the size `most`.
    pub fn new(canvas: DVec2, room: Rect, most: Vec2, density: f32) -> Self {
        let pixels = |points: Vec2| DVec2::new(points.x.into(), points.y.into()) * f64::from(density);
        let (corner, end) = (pixels(room.min.to_vec2()).round(), pixels(room.max.to_vec2()).round());
        let bounds = (end - corner).min(pixels(most).round()).max(DVec2::ONE);
        let zoom = Self::zoom(canvas, bounds);
        let size = (canvas * zoom + 1e-6).floor().max(DVec2::ONE);
        Self { corner: ((corner + end - size) / 2.0).floor(), size, bounds, zoom }
    }

    pub fn zoom(canvas: DVec2, bounds: DVec2) -> f64 {
        (bounds / canvas.max(DVec2::ONE)).min_element()
    }

    pub fn contains(&self, pixel: DVec2) -> bool {
        pixel.cmpge(self.corner).all() && pixel.cmplt(self.corner + self.size).all()
    }

    pub fn to_sketch(self, pixel: DVec2) -> DVec2 {
        (pixel - self.corner) / self.zoom
    }

    /// In points.
    pub fn area(&self, density: f32) -> Rect {
        let point = |pixel: DVec2| pos2(pixel.x as f32, pixel.y as f32) / density;
        Rect::from_min_max(point(self.corner), point(self.corner + self.size))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_overlaps_or_leaves_a_window_of_any_size() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let mut up_to = |most: u16| f32::from(random.u16(..most) * u16::from(random.bool()));
            let (window, canvas) = (vec2(up_to(2000), up_to(1200)), vec2(up_to(3000) + 1.0, up_to(3000) + 1.0));
            let lower = [up_to(300), up_to(300), up_to(300), up_to(300)];
            let extents = Extents { toolbar: up_to(40), status: up_to(90), side: up_to(400), lower };
            let layout = extents.lay_out(window, canvas);
            let parts = [&[layout.toolbar, layout.status, layout.side, layout.room][..], &layout.lower].concat();
            for (index, part) in parts.iter().enumerate() {
                assert!(Rect::from_min_size(pos2(0.0, 0.0), window).contains_rect(*part), "{layout:?}");
                assert!(parts[..index].iter().all(|other| !other.intersect(*part).is_positive()), "{layout:?}");
            }
            let roomy = extents.lay_out(extents.window_round(canvas), canvas);
            let fit = Fit::new(DVec2::new(canvas.x.into(), canvas.y.into()), roomy.room, canvas, 1.0);
            assert!(fit.zoom == 1.0 && roomy.room.contains_rect(fit.area(1.0)));
        }
    }

    #[test]
    fn a_canvas_keeps_its_proportions() {
        let room = Rect::from_min_size(pos2(0.0, 36.0), vec2(1000.0, 400.0));
        let fit = Fit::new(DVec2::new(200.0, 100.0), room, Vec2::INFINITY, 2.0);
        assert_eq!(fit.area(2.0), Rect::from_min_size(pos2(100.0, 36.0), vec2(800.0, 400.0)));
        assert_eq!(fit.to_sketch(DVec2::new(1000.0, 472.0)), DVec2::new(100.0, 50.0));
    }
}
