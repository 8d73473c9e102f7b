//! Shows on the canvas where a value is.

use egui::{Color32, Painter, Rect, Shape, Stroke, Vec2};
use glam::DVec2;

use super::Fit;
use super::theme::AMBER;

const RADIUS: f32 = 9.0;

/// A ring round `place`, which is in sketch units. For a place off the canvas, an arrow at the edge points to it.
pub(super) fn draw(painter: &Painter, place: DVec2, fit: Fit) {
    let density = painter.pixels_per_point();
    let area = fit.area(density);
    // Far places keep their direction, and no longer overflow.
    let place = place / (place.abs().max_element() / 1e6).max(1.0) * fit.zoom;
    let target = area.min + Vec2::new(place.x as f32, place.y as f32) / density;
    // Dark under light shows on any picture.
    let outline = Color32::from_black_alpha(200);
    if area.contains(target) {
        for stroke in [Stroke::new(4.0, outline), Stroke::new(2.0, AMBER)] {
            painter.circle_stroke(target, RADIUS - stroke.width / 2.0, stroke);
            for direction in [Vec2::UP, Vec2::DOWN, Vec2::LEFT, Vec2::RIGHT] {
                painter.line_segment([target + direction * RADIUS, target + direction * 1.8 * RADIUS], stroke);
            }
        }
        return;
    }
    let inside = Rect::from_center_size(area.center(), (area.size() - Vec2::splat(4.0)).max(Vec2::ZERO));
    let tip = inside.clamp(target);
    let back = (tip - target).normalized() * 2.0 * RADIUS;
    let corners = vec![tip, tip + back + back.rot90() / 2.0, tip + back - back.rot90() / 2.0];
    painter.add(Shape::convex_polygon(corners, AMBER, Stroke::new(1.0, outline)));
}
