//! Shapes that are built a vertex at a time, between `begin_shape` and `end_shape`.

use std::ops::{Add, Mul, Sub};

use glam::{DVec2, dvec2};
use vello_common::kurbo::PathEl;

use super::display_list::{add_polygon, to_point};
use super::{Canvas, MAX_VERTICES, Warning};

/// What a shape's vertices are joined into.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ShapeKind {
    /// One outline, which may curve and have holes.
    #[default]
    Path,
    Points,
    Lines,
    Triangles,
    TriangleFan,
    TriangleStrip,
    Quads,
    QuadStrip,
}

/// Whether an outline returns to its first vertex.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Closure {
    #[default]
    Open,
    Closed,
}

/// Whether a spline reaches its first and last vertices, or is only steered by them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SplineEnds {
    Include,
    Exclude,
}

/// How an outline gets to a vertex.
#[derive(Clone, Copy, PartialEq)]
enum Approach {
    Straight,
    Quadratic,
    Cubic,
    Spline(SplineEnds),
}

#[derive(Clone, Copy)]
struct Vertex {
    at: DVec2,
    approach: Approach,
}

/// A hole or an island in a shape.
#[derive(Clone)]
struct Contour {
    /// The index after its last vertex.
    end: usize,
    closure: Closure,
}

/// The shape being built. Its buffers are kept from one shape to the next.
#[derive(Clone, Default)]
pub(super) struct ShapeBuilder {
    /// `None` between shapes.
    kind: Option<ShapeKind>,
    outline: Vec<Vertex>,
    contour_vertices: Vec<Vertex>,
    contours: Vec<Contour>,
    in_contour: bool,
    /// The outline has a vertex from `curve_vertex`, which makes all of it one curve.
    is_one_curve: bool,
    /// A vertex was NaN or infinite, so the whole shape is skipped.
    spoilt: bool,
}

impl ShapeBuilder {
    pub fn bytes(&self) -> usize {
        (self.outline.capacity() + self.contour_vertices.capacity()) * size_of::<Vertex>()
            + self.contours.capacity() * size_of::<Contour>()
    }

    pub fn abandon(&mut self) {
        self.kind = None;
        self.outline.clear();
        self.contour_vertices.clear();
        self.contours.clear();
        self.in_contour = false;
        self.is_one_curve = false;
        self.spoilt = false;
    }

    fn finish_contour(&mut self, closure: Closure) {
        let end = self.contour_vertices.len();
        if end > self.contours.last().map_or(0, |contour| contour.end) {
            self.contours.push(Contour { end, closure });
        }
        self.in_contour = false;
    }

    fn add_to(&self, path: &mut Vec<PathEl>, kind: ShapeKind, closure: Closure, tightness: f64) {
        let at = |index: usize| self.outline[index].at;
        let count = self.outline.len();
        // Every `step` vertices, a polygon of the vertices at these offsets.
        let mut polygons = |step: usize, offsets: &[usize]| {
            for first in (0..count.saturating_sub(offsets.len() - 1)).step_by(step) {
                let mut corners = [DVec2::ZERO; 4];
                for (corner, offset) in corners.iter_mut().zip(offsets) {
                    *corner = at(first + offset);
                }
                if kind == ShapeKind::TriangleFan {
                    corners[0] = at(0);
                }
                add_polygon(path, &corners[..offsets.len()]);
            }
        };
        match kind {
            ShapeKind::Triangles => polygons(3, &[0, 1, 2]),
            ShapeKind::TriangleFan | ShapeKind::TriangleStrip => polygons(1, &[0, 1, 2]),
            ShapeKind::Quads => polygons(4, &[0, 1, 2, 3]),
            ShapeKind::QuadStrip => polygons(2, &[0, 1, 3, 2]),
            ShapeKind::Path | ShapeKind::Points | ShapeKind::Lines => {
                let add = if self.is_one_curve { add_one_curve } else { add_outline };
                add(path, &self.outline, closure, tightness);
                let mut start = 0;
                for &Contour { end, closure } in &self.contours {
                    add_outline(path, &self.contour_vertices[start..end], closure, tightness);
                    start = end;
                }
            }
        }
    }
}

/// As in p5.js 1, the first and last vertices only steer, and closing adds the first twice more.
fn add_one_curve(path: &mut Vec<PathEl>, vertices: &[Vertex], closure: Closure, tightness: f64) {
    let count = vertices.len() + if closure == Closure::Closed { 2 } else { 0 };
    if count < 4 {
        return;
    }
    let at = |index: usize| vertices.get(index).unwrap_or(&vertices[0]).at;
    path.push(PathEl::MoveTo(to_point(at(1))));
    path.extend((0..count - 3).map(|i| spline_piece([i, i + 1, i + 2, i + 3].map(at), tightness)));
    if closure == Closure::Closed {
        path.push(PathEl::ClosePath);
    }
}

fn add_outline(path: &mut Vec<PathEl>, vertices: &[Vertex], closure: Closure, tightness: f64) {
    let Some(first) = vertices.first() else { return };
    let is_spline = |vertex: &Vertex| matches!(vertex.approach, Approach::Spline(_));
    let is_loop = closure == Closure::Closed
        && vertices.len() > 2
        && vertices[1..].iter().all(is_spline)
        && vertices[1].approach == Approach::Spline(SplineEnds::Include);
    let steers_only = first.approach == Approach::Spline(SplineEnds::Exclude);
    let start = usize::from(steers_only && vertices.get(1).is_some_and(is_spline));
    path.push(PathEl::MoveTo(to_point(vertices[start].at)));

    if is_loop {
        let at = |index: usize| vertices[index % vertices.len()].at;
        let windows = (0..vertices.len()).map(|i| [i + vertices.len() - 1, i, i + 1, i + 2]);
        path.extend(windows.map(|window| spline_piece(window.map(at), tightness)));
    } else {
        let mut done = 1;
        for run in vertices[1..].chunk_by(|a, b| a.approach == b.approach) {
            add_run(path, vertices[done - 1], run, tightness);
            done += run.len();
        }
    }
    if closure == Closure::Closed {
        path.push(PathEl::ClosePath);
    }
}

/// Appends vertices that are all approached in the same way, and come after `previous`.
fn add_run(path: &mut Vec<PathEl>, previous: Vertex, run: &[Vertex], tightness: f64) {
    let point = |vertex: &Vertex| to_point(vertex.at);
    match run[0].approach {
        Approach::Straight => path.extend(run.iter().map(|to| PathEl::LineTo(point(to)))),
        Approach::Quadratic => {
            let curves = run.as_chunks().0.iter();
            path.extend(curves.map(|[a, to]| PathEl::QuadTo(point(a), point(to))));
        }
        Approach::Cubic => {
            let curves = run.as_chunks().0.iter();
            path.extend(curves.map(|[a, b, to]| PathEl::CurveTo(point(a), point(b), point(to))));
        }
        Approach::Spline(ends) => {
            // `previous` is point 0. Past either end, the end point repeats.
            let at = |index: usize| match index.min(run.len()) {
                0 => previous.at,
                index => run[index - 1].at,
            };
            let pieces = match ends {
                SplineEnds::Include => 0..run.len(),
                SplineEnds::Exclude => 1..run.len() - 1,
            };
            if ends == SplineEnds::Exclude && previous.approach != run[0].approach {
                path.push(PathEl::LineTo(to_point(at(1))));
            }
            let windows = pieces.map(|i| [i.saturating_sub(1), i, i + 1, i + 2]);
            path.extend(windows.map(|window| spline_piece(window.map(at), tightness)));
        }
    }
}

/// The Bézier control points of the cardinal spline from the second point to the third.
pub fn spline_controls<T>([before, from, to, after]: [T; 4], tightness: f64) -> [T; 4]
where
    T: Copy + Add<Output = T> + Sub<Output = T> + Mul<f64, Output = T>,
{
    let reach = (1.0 - tightness) / 6.0;
    [from, from + (to - before) * reach, to - (after - from) * reach, to]
}

fn spline_piece(points: [DVec2; 4], tightness: f64) -> PathEl {
    let [_, first, second, end] = spline_controls(points, tightness).map(to_point);
    PathEl::CurveTo(first, second, end)
}

impl Canvas {
    pub fn begin_shape(&mut self, kind: ShapeKind) {
        self.shape.abandon();
        self.shape.kind = Some(kind);
    }

    #[inline]
    pub fn vertex(&mut self, x: f64, y: f64) {
        self.add_vertex(x, y, Approach::Straight);
    }

    /// Adds a control point or the end of a cubic Bézier curve: every third is an end.
    pub fn cubic_vertex(&mut self, x: f64, y: f64) {
        self.add_vertex(x, y, Approach::Cubic);
    }

    /// Adds the control point or the end of a quadratic Bézier curve: every second is an end.
    pub fn quadratic_vertex(&mut self, x: f64, y: f64) {
        self.add_vertex(x, y, Approach::Quadratic);
    }

    /// Adds a point for a smooth curve to pass through.
    pub fn spline_vertex(&mut self, x: f64, y: f64, ends: SplineEnds) {
        self.add_vertex(x, y, Approach::Spline(ends));
    }

    /// Adds a point of a smooth curve as p5.js 1 draws it.
    pub fn curve_vertex(&mut self, x: f64, y: f64) {
        self.shape.is_one_curve |= !self.shape.in_contour;
        self.spline_vertex(x, y, SplineEnds::Exclude);
    }

    #[inline]
    fn add_vertex(&mut self, x: f64, y: f64, approach: Approach) {
        if self.begun_shape().is_none() {
            return;
        }
        self.shape.spoilt |= !self.all_finite([x, y]);
        let shape = &mut self.shape;
        let vertex = Vertex { at: dvec2(x, y), approach };
        if shape.outline.len() + shape.contour_vertices.len() >= MAX_VERTICES {
            self.warning = Some(Warning::TooManyVertices);
        } else if shape.in_contour {
            shape.contour_vertices.push(vertex);
        } else {
            shape.outline.push(vertex);
        }
    }

    /// Starts another outline in the shape. If it winds the other way, it is a hole.
    pub fn begin_contour(&mut self) {
        self.end_contour(Closure::Open);
        self.shape.in_contour = true;
    }

    pub fn end_contour(&mut self, closure: Closure) {
        if self.begun_shape().is_some() {
            self.shape.finish_contour(closure);
        }
    }

    pub fn end_shape(&mut self, closure: Closure) {
        let Some(kind) = self.begun_shape() else { return };
        let mut shape = std::mem::take(&mut self.shape);
        shape.finish_contour(Closure::Open);
        match kind {
            // Points and lines stand alone, so one bad vertex need not hide the others.
            ShapeKind::Points => {
                for Vertex { at, .. } in &shape.outline {
                    self.point(at.x, at.y);
                }
            }
            ShapeKind::Lines => {
                for [from, to] in shape.outline.as_chunks().0 {
                    self.line(from.at.x, from.at.y, to.at.x, to.at.y);
                }
            }
            _ if shape.spoilt => {}
            _ => {
                let tightness = self.style().spline_tightness;
                let start = self.list.path_elements.len();
                let path = self.list.add_path(|path| shape.add_to(path, kind, closure, tightness));
                match self.obstacle_to(&self.list.path_elements[start..]) {
                    None => self.draw(path),
                    obstacle => {
                        self.warning = obstacle;
                        self.list.path_elements.truncate(start);
                    }
                }
            }
        }
        shape.abandon();
        self.shape = shape;
    }

    #[inline]
    fn begun_shape(&mut self) -> Option<ShapeKind> {
        if self.shape.kind.is_none() {
            self.warning = Some(Warning::NoShapeBegun);
        }
        self.shape.kind
    }
}
