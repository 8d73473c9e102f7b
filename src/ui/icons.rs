//! The toolbar's icons, drawn as shapes so that they are sharp at any density.

use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};

use super::Shortcut;

/// Draws round `centre`, within 8 points each way.
struct Pen<'a> {
    painter: &'a Painter,
    centre: Pos2,
    color: Color32,
}

impl Pen<'_> {
    fn stroke(&self) -> Stroke {
        Stroke::new(1.5, self.color)
    }

    fn points(&self, points: &[(f32, f32)]) -> Vec<Pos2> {
        points.iter().map(|&point| self.centre + Vec2::from(point)).collect()
    }

    fn line(&self, points: &[(f32, f32)]) {
        self.painter.line(self.points(points), self.stroke());
    }

    fn solid(&self, points: &[(f32, f32)]) {
        self.painter.add(Shape::convex_polygon(self.points(points), self.color, Stroke::NONE));
    }

    fn block(&self, x: f32, y: f32, width: f32, height: f32) {
        self.painter.rect_filled(Rect::from_center_size(self.centre + vec2(x, y), vec2(width, height)), 0, self.color);
    }

    fn frame(&self, y: f32, width: f32, height: f32) {
        let rect = Rect::from_center_size(self.centre + vec2(0.0, y), vec2(width, height));
        self.painter.rect_stroke(rect, 2, self.stroke(), StrokeKind::Inside);
    }

    fn dot(&self, x: f32, y: f32, radius: f32) {
        self.painter.circle_filled(self.centre + vec2(x, y), radius, self.color);
    }

    fn ring(&self, x: f32, y: f32, radius: f32) {
        self.painter.circle_stroke(self.centre + vec2(x, y), radius, self.stroke());
    }

    /// Clockwise, in degrees from the right.
    fn arc(&self, y: f32, radius: f32, from: f32, to: f32) {
        let point = |step: u8| Vec2::angled((from + (to - from) * f32::from(step) / 20.0).to_radians()) * radius;
        self.painter.line((0..=20).map(|step| self.centre + vec2(0.0, y) + point(step)).collect(), self.stroke());
    }
}

/// `is_on` turns pause into play, and record into stop.
pub(super) fn draw(painter: &Painter, shortcut: Shortcut, is_on: bool, centre: Pos2, color: Color32) {
    let pen = Pen { painter, centre, color };
    let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
    match shortcut {
        Shortcut::Pause if is_on => pen.solid(&[(-4.0, -6.5), (6.5, 0.0), (-4.0, 6.5)]),
        Shortcut::Pause => [-3.0, 3.0].into_iter().for_each(|x| pen.block(x, 0.0, 4.0, 12.0)),
        Shortcut::StepBack => {
            pen.solid(&[(5.0, -5.5), (5.0, 5.5), (-3.0, 0.0)]);
            pen.block(-4.0, 0.0, 2.0, 10.0);
        }
        Shortcut::StepForward => {
            pen.solid(&[(-5.0, -5.5), (3.0, 0.0), (-5.0, 5.5)]);
            pen.block(4.0, 0.0, 2.0, 10.0);
        }
        Shortcut::Restart => {
            pen.arc(0.0, 5.5, -140.0, 160.0);
            pen.solid(&[(-6.5, -7.0), (-1.0, -1.5), (-6.5, -1.5)]);
        }
        Shortcut::NewSeed => {
            pen.frame(0.0, 14.0, 14.0);
            [-2.8, 0.0, 2.8].into_iter().for_each(|along| pen.dot(along, -along, 1.3));
        }
        Shortcut::PreviousSeed => pen.line(&[(2.5, -5.0), (-2.5, 0.0), (2.5, 5.0)]),
        Shortcut::NextSeed => pen.line(&[(-2.5, -5.0), (2.5, 0.0), (-2.5, 5.0)]),
        Shortcut::Inspector => {
            pen.ring(-1.5, -1.5, 4.0);
            pen.line(&[(2.0, 2.0), (6.5, 6.5)]);
        }
        Shortcut::Console => {
            pen.line(&[(-6.0, -4.5), (-1.5, 0.0), (-6.0, 4.5)]);
            pen.block(3.5, 4.0, 7.0, 2.0);
        }
        Shortcut::Graphs => {
            pen.line(&[(-6.5, -6.5), (-6.5, 6.0), (7.0, 6.0)]);
            pen.line(&[(-4.0, 2.5), (-1.0, -2.5), (2.0, 0.5), (6.5, -5.5)]);
        }
        Shortcut::Screenshot => {
            pen.frame(1.0, 16.0, 12.0);
            pen.block(0.0, -6.0, 6.0, 2.0);
            pen.dot(0.0, 1.0, 2.6);
        }
        Shortcut::Gif if is_on => pen.block(0.0, 0.0, 10.0, 10.0),
        Shortcut::Gif => {
            pen.ring(0.0, 0.0, 5.5);
            pen.dot(0.0, 0.0, 3.2);
        }
        Shortcut::FullScreen => {
            for (x, y) in corners {
                pen.block(4.5 * x, 5.0 * y, 5.0, 2.0);
                pen.block(6.0 * x, 3.5 * y, 2.0, 5.0);
            }
        }
        Shortcut::Toolbar => pen.line(&[(-5.0, 2.5), (0.0, -2.5), (5.0, 2.5)]),
        Shortcut::Help => {
            pen.arc(-3.0, 3.3, -180.0, 70.0);
            pen.line(&[(1.2, 0.1), (0.0, 1.0), (0.0, 3.0)]);
            pen.dot(0.0, 5.7, 1.2);
        }
        Shortcut::Gallery => corners.into_iter().for_each(|(x, y)| pen.block(3.5 * x, 3.5 * y, 5.0, 5.0)),
        Shortcut::WriteTweaks | Shortcut::Status => {}
    }
}
