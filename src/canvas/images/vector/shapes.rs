//! Turns an SVG of plain colours into the canvas's own shapes, so that vector output holds it as vectors.

use glam::{DAffine2, DVec2, dvec2};
use resvg::tiny_skia::{self, Mask, PathSegment, StrokeDash, Transform};
use resvg::usvg::{BlendMode, ClipPath, FillRule, Group, LineCap, LineJoin, Node, Paint, PaintOrder, Path, Stroke};
use vello_common::kurbo::{Affine, BezPath, PathEl, Point, Rect, Shape as _};

use super::document::Document;
use super::{VectorImage, VectorPlacement, bounds, box_to_box};
use crate::canvas::display_list::{Geometry, Pen};
use crate::canvas::{Blend, Canvas, Effects, Rgba8, StrokeCap, StrokeJoin};

/// A document with more path elements goes out as pixels.
const MAX_ELEMENTS: usize = 2_000_000;
/// So does one with more than this, if it is drawn too small for them to be seen.
const FEW_ELEMENTS: usize = 5000;
/// How many pairs of subpaths may be compared to find the holes in one path.
const MAX_COMPARISONS: usize = 1_000_000;
/// The canvas's own, which is that of a browser's.
const MITER_LIMIT: f32 = 10.0;
/// Curves that are cut or offset stay true at this magnification.
const PRECISION: f32 = 16.0;

struct Shape {
    path: BezPath,
    /// To the document's units.
    transform: DAffine2,
    fill: Rgba8,
    pen: Pen,
    /// In the document's units.
    bounds: [DVec2; 2],
}

/// Each method that adds shapes returns `None` if it meets something that they cannot show.
pub(super) struct Shapes {
    list: Vec<Shape>,
    elements: usize,
    size: DVec2,
}

impl Shapes {
    fn of(document: &Document) -> Option<Self> {
        let (mut shapes, stretch) = (Self::new(document.size), document.stretch().as_vec2());
        shapes.add_group(document.tree.root(), Transform::from_scale(stretch.x, stretch.y), 1.0)?;
        Some(shapes)
    }

    fn new(size: DVec2) -> Self {
        Self { list: Vec::new(), elements: 0, size }
    }

    fn add_group(&mut self, group: &Group, outer: Transform, opacity: f32) -> Option<()> {
        let (transform, opacity) = (outer.pre_concat(group.transform()), opacity * group.opacity().get());
        let is_plain = group.mask().is_none() && group.filters().is_empty() && group.blend_mode() == BlendMode::Normal;
        if !is_plain || group.clip_path().is_some_and(|clip| !self.is_all_within(clip, transform)) {
            return None;
        }
        let before = self.list.len();
        for node in group.children() {
            match node {
                Node::Group(group) => self.add_group(group, transform, opacity)?,
                Node::Text(text) => self.add_group(text.flattened(), transform, opacity)?,
                Node::Path(path) => self.add_path(path, transform, opacity)?,
                Node::Image(_) => return None,
            }
        }
        // Shapes that fade as a group must not show through each other.
        (group.opacity().get() == 1.0 || self.list.len() <= before + 1).then_some(())
    }

    /// Whether `clip` is a rectangle around the whole document, as many editors add.
    fn is_all_within(&self, clip: &ClipPath, transform: Transform) -> bool {
        let mut outline = Self::new(self.size);
        let is_simple = outline.add_group(clip.root(), transform.pre_concat(clip.transform()), 1.0).is_some();
        let [shape] = &outline.list[..] else { return false };
        let [start, end] = shape.bounds;
        let area = (shape.path.area() * shape.transform.matrix2.determinant()).abs();
        is_simple
            && clip.clip_path().is_none()
            && area > 0.9999 * (end - start).element_product()
            && contains(shape.bounds, [DVec2::ZERO, self.size])
    }

    fn add_path(&mut self, path: &Path, transform: Transform, opacity: f32) -> Option<()> {
        if !path.is_visible() {
            return Some(());
        }
        let before = self.list.len();
        if let Some(fill) = path.fill() {
            let color = solid(fill.paint(), opacity * fill.opacity().get())?;
            let outline = match fill.rule() {
                FillRule::NonZero => to_kurbo(path.data()),
                FillRule::EvenOdd => with_holes_reversed(path.data())?,
            };
            self.add(outline, transform, color, Pen::NONE)?;
        }
        if let Some(stroke) = path.stroke() {
            self.add_stroke(path.data(), stroke, transform, opacity)?;
        }
        if path.paint_order() == PaintOrder::StrokeAndFill {
            self.list[before..].reverse();
        }
        Some(())
    }

    fn add_stroke(
        &mut self,
        path: &tiny_skia::Path,
        stroke: &Stroke,
        transform: Transform,
        opacity: f32,
    ) -> Option<()> {
        let color = solid(stroke.paint(), opacity * stroke.opacity().get())?;
        let path = match stroke.dasharray().and_then(|dashes| StrokeDash::new(dashes.to_vec(), stroke.dashoffset())) {
            Some(dash) => &path.dash(&dash, PRECISION)?,
            None => path,
        };
        let cap = match stroke.linecap() {
            LineCap::Butt => StrokeCap::Butt,
            LineCap::Round => StrokeCap::Round,
            LineCap::Square => StrokeCap::Project,
        };
        let join = match stroke.linejoin() {
            LineJoin::Round => StrokeJoin::Round,
            LineJoin::Bevel => StrokeJoin::Bevel,
            LineJoin::Miter | LineJoin::MiterClip => {
                let own = stroke.to_tiny_skia();
                let ours = tiny_skia::Stroke { miter_limit: MITER_LIMIT, line_join: Default::default(), ..own.clone() };
                let outline = path.stroke(&own, PRECISION);
                // A corner that our pen would turn in another way is kept by filling the stroke's outline.
                if outline != path.stroke(&ours, PRECISION) {
                    return self.add(to_kurbo(&outline?), transform, color, Pen::NONE);
                }
                StrokeJoin::Miter
            }
        };
        let pen = Pen { color, weight: stroke.width().get().into(), cap, join };
        self.add(to_kurbo(path), transform, Rgba8::TRANSPARENT, pen)
    }

    fn add(&mut self, path: BezPath, transform: Transform, fill: Rgba8, pen: Pen) -> Option<()> {
        let Transform { sx, ky, kx, sy, tx, ty } = transform;
        let transform = DAffine2::from_cols_array(&[sx, ky, kx, sy, tx, ty].map(f64::from));
        let reach = if pen.is_visible() { pen.weight / 2.0 } else { 0.0 };
        let Rect { x0, y0, x1, y1 } = path.bounding_box().inflate(reach, reach);
        self.elements += path.elements().len();
        self.list.push(Shape { path, transform, fill, pen, bounds: bounds(transform, [dvec2(x0, y0), dvec2(x1, y1)]) });
        (self.elements <= MAX_ELEMENTS).then_some(())
    }
}

fn solid(paint: &Paint, opacity: f32) -> Option<Rgba8> {
    let Paint::Color(color) = paint else { return None };
    Some(Rgba8([color.red, color.green, color.blue, (opacity * 255.0).round() as u8]))
}

fn to_kurbo(path: &tiny_skia::Path) -> BezPath {
    let point = |at: tiny_skia::Point| Point::new(at.x.into(), at.y.into());
    let element = |segment| match segment {
        PathSegment::MoveTo(to) => PathEl::MoveTo(point(to)),
        PathSegment::LineTo(to) => PathEl::LineTo(point(to)),
        PathSegment::QuadTo(control, to) => PathEl::QuadTo(point(control), point(to)),
        PathSegment::CubicTo(first, second, to) => PathEl::CurveTo(point(first), point(second), point(to)),
        PathSegment::Close => PathEl::ClosePath,
    };
    path.segments().map(element).collect()
}

/// A path whose non-zero fill is the even-odd fill of `path`, unless its subpaths cross.
fn with_holes_reversed(path: &tiny_skia::Path) -> Option<BezPath> {
    let close = |subpath: &[PathEl]| {
        let ending = (subpath.last() != Some(&PathEl::ClosePath)).then_some(PathEl::ClosePath);
        subpath.iter().copied().chain(ending).collect::<BezPath>()
    };
    let loops: Vec<_> = to_kurbo(path).subpaths().map(close).collect();
    if loops.len().saturating_mul(path.len()) > MAX_COMPARISONS {
        return None;
    }
    let mut turned = BezPath::new();
    for (index, own) in loops.iter().enumerate() {
        let start = own.elements()[0].end_point()?;
        let around = loops.iter().enumerate().filter(|&(other, outline)| other != index && outline.contains(start));
        let is_hole = around.count() % 2 == 1;
        turned.extend(if is_hole == (own.area() < 0.0) { own.clone() } else { own.reverse_subpaths() });
    }
    let (bounds, rules) = (turned.bounding_box(), [tiny_skia::FillRule::EvenOdd, tiny_skia::FillRule::Winding]);
    let [even_odd, non_zero] = rules.map(|rule| coverage(&turned, bounds, rule));
    (even_odd == non_zero).then_some(turned)
}

/// Which points of a grid over `bounds` are filled.
fn coverage(path: &BezPath, bounds: Rect, rule: tiny_skia::FillRule) -> Option<Mask> {
    const SIDE: u32 = 128;
    let scale = Affine::scale_non_uniform(f64::from(SIDE) / bounds.width(), f64::from(SIDE) / bounds.height());
    let (mut polygon, mut mask) = (tiny_skia::PathBuilder::new(), Mask::new(SIDE, SIDE)?);
    let fitted = scale.pre_translate(-bounds.origin().to_vec2()) * path;
    vello_common::kurbo::flatten(Some(fitted).filter(BezPath::is_finite)?, 0.25, |element| match element {
        PathEl::MoveTo(to) => polygon.move_to(to.x as f32, to.y as f32),
        PathEl::LineTo(to) => polygon.line_to(to.x as f32, to.y as f32),
        _ => polygon.close(),
    });
    mask.fill_path(&polygon.finish()?, rule, false, Transform::identity());
    Some(mask)
}

/// Forgives rounding.
fn contains(outer: [DVec2; 2], inner: [DVec2; 2]) -> bool {
    let slack = (outer[1] - outer[0]) * 1e-4;
    (outer[0] - slack).cmple(inner[0]).all() && inner[1].cmple(outer[1] + slack).all()
}

/// Whether shapes that are drawn one by one look as a picture of them all would.
fn treats_shapes_as_pixels(effects: &Effects) -> bool {
    let is_unpainted = effects.fill_gradient.is_none() && effects.stroke_gradient.is_none() && effects.dash.is_none();
    is_unpainted
        && effects.context.alpha == 1.0
        && effects.blend() == Blend::Normal
        && effects.shadow.is_none()
        && effects.blur == 0.0
}

impl Canvas {
    /// Returns false, with nothing drawn, if shapes would not look the same as pixels.
    pub(super) fn draw_as_shapes(&mut self, vector: &VectorPlacement, tint: Rgba8) -> bool {
        let VectorImage { document, area } = &vector.image;
        let is_plain = self.clipping.is_none() && self.style().effects.as_deref().is_none_or(treats_shapes_as_pixels);
        let shapes = (is_plain && tint.is_opaque()).then(|| document.shapes.get_or_init(|| Shapes::of(document)));
        let to_canvas = self.transform() * box_to_box(*area, vector.target);
        let covered = (to_canvas.matrix2.determinant() * document.size.element_product()).abs();
        let Some(shapes) = shapes.and_then(Option::as_ref) else { return false };
        if shapes.elements > FEW_ELEMENTS.max((4.0 * covered) as usize) {
            return false;
        }
        self.keeping_last_shape(|canvas| canvas.draw_shapes(shapes, vector, to_canvas, tint));
        true
    }

    fn draw_shapes(&mut self, shapes: &Shapes, vector: &VectorPlacement, to_canvas: DAffine2, tint: Rgba8) {
        let (area, [start, end], before) = (vector.image.area, vector.target, self.state.clone());
        let shows = |shape: &&Shape| shape.bounds[0].cmplt(area[1]).all() && shape.bounds[1].cmpgt(area[0]).all();
        if !shapes.list.iter().filter(shows).all(|shape| contains(area, shape.bounds)) {
            self.begin_clip(false);
            self.draw_with(Geometry::Rect { min: start, max: end, radius: 0.0 }, Rgba8::BLACK, Pen::NONE);
            self.end_clip();
        }
        let tinted = |color: Rgba8| {
            Rgba8(std::array::from_fn(|at| ((u16::from(color.0[at]) * u16::from(tint.0[at]) + 127) / 255) as u8))
        };
        for shape in shapes.list.iter().filter(shows) {
            self.state.transform = to_canvas * shape.transform;
            let geometry = self.list.add_path(|path| path.extend_from_slice(shape.path.elements()));
            self.draw_with(geometry, tinted(shape.fill), Pen { color: tinted(shape.pen.color), ..shape.pen });
        }
        self.state = before;
    }
}
