//! Turns paths into straight pieces on the sheet. The work depends on what is near the canvas, however far a path goes.

use glam::{DAffine2, IVec2, dvec2};
use vello_common::kurbo::{self, Affine, Cap, Join, Line, ParamCurve, ParamCurveExtrema, PathEl, PathSeg, Point, Rect};

use super::boxes::Bounds;
use super::region::Shape;
use super::sheet::{DOT_LENGTH, Polyline, TOLERANCE};
use crate::canvas::display_list::{Geometry, Pen};
use crate::canvas::{Dash, Purpose, StrokeCap, StrokeJoin, add_outline, subpaths};

/// Enough to halve the longest segment that numbers can describe down to the canvas, from both ends.
const MAX_HALVINGS: usize = 5000;

pub struct Tracer {
    /// To steps.
    transform: Affine,
    /// Roughly the most that it multiplies a length by.
    stretch: f64,
    /// With a margin, so that what misses it is clear of the canvas's edge.
    canvas: Rect,
    /// Within this, paths are followed faithfully.
    surroundings: Rect,
}

impl Tracer {
    /// `None` if `transform` leaves nothing to see.
    pub fn new(transform: DAffine2, canvas: Bounds) -> Option<Self> {
        let canvas = Rect::from_points(to_point(canvas.min), to_point(canvas.max)).inflate(DOT_LENGTH, DOT_LENGTH);
        let reach = canvas.size().max_side();
        (transform.is_finite() && transform.matrix2.determinant().is_normal()).then(|| Self {
            transform: Affine::new(transform.to_cols_array()),
            stretch: transform.x_axis.length().max(transform.y_axis.length()),
            canvas,
            surroundings: canvas.inflate(reach, reach),
        })
    }

    /// What a stroke's `weight` comes to on average, in steps.
    pub fn width(&self, weight: f64) -> f64 {
        (weight * self.transform.determinant().abs().sqrt()).min(self.surroundings.width())
    }

    pub fn outline(&self, geometry: &Geometry, elements: &[PathEl], purpose: Purpose) -> Vec<PathEl> {
        let mut path = Vec::new();
        add_outline(&mut path, geometry, elements, purpose, TOLERANCE / 20.0 / self.stretch);
        if !path.iter().all(|&element| (self.transform * element).is_finite()) {
            path.clear();
        }
        path
    }

    pub fn shape(&self, path: &[PathEl]) -> Shape {
        subpaths(path).map(|subpath| self.polyline(subpath)).filter(|contour| contour.len() > 2).collect()
    }

    /// `None` if the dashes are too fine or too many.
    pub fn dashes(&self, path: &[PathEl], dash: &Dash, pen: &Pen) -> Option<Vec<PathEl>> {
        let view = self.transform.inverse().transform_rect_bbox(self.canvas);
        // Caps are not drawn here, so they need not count towards what is too many.
        dash.cut(path, &Pen { cap: StrokeCap::Butt, ..*pen }, view, TOLERANCE / self.stretch)
    }

    /// The lines that stroking `path` draws. A dot is the same point twice.
    pub fn lines(&self, path: &[PathEl]) -> impl Iterator<Item = Polyline> {
        let lines = subpaths(path).map(|subpath| self.polyline(subpath)).filter(|line| !line.is_empty());
        lines.map(|line| if line.len() == 1 { line.repeat(2) } else { line })
    }

    /// All that stroking `path` passes over.
    pub fn band(&self, path: &[PathEl], pen: &Pen) -> Shape {
        let cap = match pen.cap {
            StrokeCap::Round => Cap::Round,
            StrokeCap::Butt => Cap::Butt,
            StrokeCap::Project => Cap::Square,
        };
        let join = match pen.join {
            StrokeJoin::Miter => Join::Miter,
            StrokeJoin::Bevel => Join::Bevel,
            StrokeJoin::Round => Join::Round,
        };
        let style = kurbo::Stroke::new(self.width(pen.weight)).with_caps(cap).with_join(join).with_miter_limit(10.0);
        let (in_steps, mut shape) = (Self { transform: Affine::IDENTITY, stretch: 1.0, ..*self }, Shape::new());
        for line in self.lines(path) {
            let mut course = vec![PathEl::MoveTo(to_point(line[0]))];
            course.extend(line[1..].iter().map(|&point| PathEl::LineTo(to_point(point))));
            match line[..] {
                // A dot needs a trace of length to have a direction for its caps.
                [from, to] if from == to => course[1] = PathEl::LineTo(to_point(to + IVec2::X)),
                [from, .., to] if from == to => course.push(PathEl::ClosePath),
                _ => {}
            }
            shape.extend(in_steps.shape(kurbo::stroke(course, &style, &Default::default(), TOLERANCE).elements()));
        }
        shape
    }

    /// What is far away is straightened and pulled in, which changes nothing on the canvas.
    fn polyline(&self, subpath: &[PathEl]) -> Polyline {
        let mut line = Polyline::new();
        let Rect { x0, y0, x1, y1 } = self.surroundings;
        let mut add = |at: Point| line.push(dvec2(at.x, at.y).max(dvec2(x0, y0)).min(dvec2(x1, y1)).round().as_ivec2());
        self.divide(subpath, |segment, is_near| match self.transform * segment {
            PathSeg::Line(Line { p0, p1 }) => [p0, p1].into_iter().for_each(&mut add),
            curve if is_near => {
                let path = [PathEl::MoveTo(curve.start()), curve.as_path_el()];
                kurbo::flatten(path, TOLERANCE, |element| element.end_point().into_iter().for_each(&mut add));
            }
            curve => [curve.start(), curve.end()].into_iter().for_each(&mut add),
        });
        line.dedup();
        line.shrink_to_fit();
        line
    }

    /// Halves each segment until every part either is in the surroundings, and so is near, or misses the canvas.
    fn divide(&self, subpath: &[PathEl], mut emit: impl FnMut(PathSeg, bool)) {
        if !matches!(subpath.first(), Some(PathEl::MoveTo(_))) {
            return;
        }
        let mut waiting = Vec::new();
        for whole in kurbo::segments(subpath.iter().copied()) {
            let (mut next, mut halvings) = (Some(whole), 0);
            while let Some(segment) = next.take().or_else(|| waiting.pop()) {
                let bounds = ParamCurveExtrema::bounding_box(&(self.transform * segment));
                let is_near = self.surroundings.contains_rect(bounds) && bounds.is_finite();
                if is_near || !self.canvas.overlaps(bounds) || halvings == MAX_HALVINGS {
                    emit(segment, is_near);
                } else {
                    waiting.extend(halves(segment).into_iter().rev());
                    halvings += 1;
                }
            }
        }
    }
}

fn to_point(steps: IVec2) -> Point {
    Point::new(steps.x.into(), steps.y.into())
}

/// Both keep their outer end exactly, however far off the other end is.
fn halves(segment: PathSeg) -> [PathSeg; 2] {
    match segment {
        PathSeg::Line(line) => {
            [Line::new(line.p0, line.midpoint()), Line::new(line.midpoint(), line.p1)].map(PathSeg::Line)
        }
        curve => <[_; 2]>::from(curve.to_cubic().subdivide()).map(PathSeg::Cubic),
    }
}
