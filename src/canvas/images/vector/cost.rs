//! Estimates what resvg would spend on a picture, since it cannot be stopped within a shape or a filter.
//!
//! This follows its steps, with boxes in place of pixels.

use glam::UVec2;
use resvg::tiny_skia::{Point, Transform};
use resvg::usvg::filtra_types::Primitive;
use resvg::usvg::{self, ClipPath, Group, ImageKind, Mask, Node, Paint, Stroke, Tree};
use vello_common::kurbo::Rect;

/// Work is roughly in nanoseconds. These are for a node, a segment, and an edge in one row of pixels.
const NODE_WORK: f64 = 500.0;
const SEGMENT_WORK: f64 = 150.0;
const EDGE_WORK: f64 = 25.0;
/// For each pixel.
const LAYER_WORK: f64 = 10.0;
const DECODING_WORK: f64 = 20.0;
const SAMPLING_WORK: f64 = 30.0;

const SEGMENT_BYTES: f64 = 100.0;
/// resvg leaves out a stroke with more.
const MAX_DASHES: f64 = 1e6;

#[derive(Clone, Copy)]
pub(super) struct Cost {
    pub work: f64,
    /// The most working space at any one time.
    pub bytes: f64,
}

impl Cost {
    pub fn max(self, other: Self) -> Self {
        Self { work: self.work.max(other.work), bytes: self.bytes.max(other.bytes) }
    }

    pub fn times(self, factor: f64) -> Self {
        Self { work: self.work * factor, bytes: self.bytes * factor }
    }
}

/// The cost of drawing `tree` on so many pixels, unless it is over `limit`.
pub(super) fn estimate(tree: &Tree, transform: Transform, size: UVec2, limit: Cost) -> Option<Cost> {
    let mut tally = Tally { spent: Cost { work: 0.0, bytes: 0.0 }, limit };
    let pixels = Rect::new(0.0, 0.0, size.x.into(), size.y.into());
    tally.children(tree.root(), Layer::new(transform, pixels, 0.0))?;
    Some(tally.spent)
}

/// What is being drawn on.
#[derive(Clone, Copy)]
struct Layer {
    transform: Transform,
    pixels: Rect,
    /// How far a filter's own layer may stretch.
    reach: Rect,
    /// Of this layer and those that it will be drawn on.
    held_bytes: f64,
}

impl Layer {
    fn new(transform: Transform, pixels: Rect, held_bytes: f64) -> Self {
        Self { transform, pixels, reach: pixels.inflate(2.0 * pixels.width(), 2.0 * pixels.height()), held_bytes }
    }

    fn transformed(self, transform: Transform) -> Self {
        Self { transform: self.transform.pre_concat(transform), ..self }
    }

    fn holding(self, copies: f64) -> Self {
        Self { held_bytes: self.held_bytes + copies * 4.0 * self.pixels.area(), ..self }
    }

    /// The part of `within` that `bounds` fall on.
    fn covered(self, bounds: usvg::Rect, within: Rect) -> Rect {
        let Some(to) = bounds.transform(self.transform) else { return within };
        Rect::new(to.left().into(), to.top().into(), to.right().into(), to.bottom().into()).expand().intersect(within)
    }
}

/// Each method returns `None` as soon as the limit is passed.
struct Tally {
    spent: Cost,
    limit: Cost,
}

impl Tally {
    fn spend(&mut self, work: f64, bytes: f64) -> Option<()> {
        self.spent = Cost { work: self.spent.work + work, bytes: self.spent.bytes.max(bytes) };
        (self.spent.work <= self.limit.work && bytes <= self.limit.bytes).then_some(())
    }

    /// Starts on `layer`, and goes over each of its pixels.
    fn pass(&mut self, layer: Layer, work_per_pixel: f64) -> Option<()> {
        self.spend(NODE_WORK + work_per_pixel * layer.pixels.area(), layer.held_bytes)
    }

    fn children(&mut self, group: &Group, layer: Layer) -> Option<()> {
        group.children().iter().try_for_each(|node| {
            self.spend(NODE_WORK, layer.held_bytes)?;
            match node {
                Node::Group(group) => self.group(group, layer),
                Node::Text(text) => self.group(text.flattened(), layer),
                Node::Path(path) => self.path(path, layer),
                Node::Image(image) => self.image(image, layer),
            }
        })
    }

    fn group(&mut self, group: &Group, outer: Layer) -> Option<()> {
        let mut layer = outer.transformed(group.transform());
        if !group.should_isolate() {
            return self.children(group, layer);
        }
        let Some(bounds) = group.layer_bounding_box() else { return Some(()) };
        let is_filtered = !group.filters().is_empty();
        if is_filtered && layer.transform.has_skew() {
            // A filter works upright, in the box around what was turned.
            layer.reach = layer.reach.inflate(layer.reach.height() / 2.0, layer.reach.width() / 2.0);
        }
        layer.pixels = layer.covered(bounds.to_rect(), if is_filtered { layer.reach } else { layer.pixels });
        if layer.pixels.is_zero_area() {
            return Some(());
        }
        let layer = layer.holding(1.0);
        self.pass(layer, LAYER_WORK)?;
        self.children(group, layer)?;
        for steps in group.filters().iter().map(|filter| filter.nodes()) {
            let layer = layer.holding(steps.len() as f64 + 1.0);
            for step in steps {
                self.pass(layer, filter_work(&step.primitive) + LAYER_WORK * step.inputs.len() as f64)?;
                if let Primitive::Image(root) = &step.primitive {
                    self.children(root, layer)?;
                }
            }
        }
        group.clip_path().into_iter().try_for_each(|clip| self.clip(clip, layer))?;
        group.mask().into_iter().try_for_each(|mask| self.mask(mask, layer))
    }

    fn clip(&mut self, clip: &ClipPath, layer: Layer) -> Option<()> {
        let layer = layer.holding(1.25);
        let is_clipped = |node: &&Node| matches!(node, Node::Group(group) if group.clip_path().is_some());
        self.pass(layer, LAYER_WORK * (1 + clip.root().children().iter().filter(is_clipped).count()) as f64)?;
        self.children(clip.root(), layer.transformed(clip.transform()))?;
        clip.clip_path().into_iter().try_for_each(|clip| self.clip(clip, layer))
    }

    fn mask(&mut self, mask: &Mask, layer: Layer) -> Option<()> {
        let layer = layer.holding(1.25);
        self.pass(layer, 2.0 * LAYER_WORK)?;
        self.children(mask.root(), layer)?;
        mask.mask().into_iter().try_for_each(|mask| self.mask(mask, layer))
    }

    fn image(&mut self, image: &usvg::Image, layer: Layer) -> Option<()> {
        if let ImageKind::SVG(tree) = image.kind() {
            let layer = Layer::new(layer.transform, layer.pixels, layer.held_bytes).holding(1.0);
            self.pass(layer, LAYER_WORK)?;
            return self.children(tree.root(), layer);
        }
        let pixels = f64::from(image.size().width()) * f64::from(image.size().height());
        let shown = layer.covered(image.bounding_box(), layer.pixels).area();
        self.spend(DECODING_WORK * pixels + SAMPLING_WORK * shown, layer.held_bytes + 8.0 * pixels)
    }

    fn path(&mut self, path: &usvg::Path, layer: Layer) -> Option<()> {
        let (points, bounds) = (path.data().points(), path.data().bounds());
        let sides = points.windows(2).map(|side| side[0].distance(side[1]));
        let length =
            sides.map(f64::from).sum::<f64>() + f64::from(Point::distance(&points[0], points[points.len() - 1]));
        let (across, down) = layer.transform.get_scale();
        let (scale, segments) = (f64::from(across.max(down)), path.data().len() as f64);
        if let Some(fill) = path.fill() {
            let covered = layer.covered(bounds, layer.pixels);
            self.edges(segments, length * scale, covered, layer)?;
            self.paint(fill.paint(), covered.area() / 2.0, layer)?;
        }
        let Some(stroke) = path.stroke() else { return Some(()) };
        let (width, pieces) = (stroke.width().get(), segments + dash_count(stroke, length));
        let covered = layer.covered(bounds.outset(width, width).unwrap_or(bounds), layer.pixels);
        let (width, length) = (f64::from(width) * scale, length * scale);
        self.edges(4.0 * pieces, 2.0 * (length + pieces * width), covered, layer)?;
        self.paint(stroke.paint(), covered.area().min((length + width) * (width + 1.0)), layer)
    }

    /// Scans an outline of `length` pixels. Where its edges cross, they must be sorted again.
    fn edges(&mut self, segments: f64, length: f64, covered: Rect, layer: Layer) -> Option<()> {
        let rows = if covered.is_zero_area() { 0.0 } else { (length / 2.0).min(segments * covered.height()) };
        let sorting = 4.0 * segments * rows / covered.height().max(1.0);
        self.spend(SEGMENT_WORK * segments + EDGE_WORK * rows + sorting, layer.held_bytes + SEGMENT_BYTES * segments)
    }

    fn paint(&mut self, paint: &Paint, pixels: f64, layer: Layer) -> Option<()> {
        let gradient = |stops: usize| (4.0 + stops as f64) * (pixels + 100.0);
        let work = match paint {
            Paint::Color(_) => pixels,
            Paint::LinearGradient(linear) => gradient(linear.stops().len()),
            Paint::RadialGradient(radial) => gradient(radial.stops().len()),
            Paint::Pattern(pattern) => {
                let (across, down) = layer.transformed(pattern.transform()).transform.get_scale();
                let (width, height) = (pattern.rect().width() * across, pattern.rect().height() * down);
                let tile = Rect::new(0.0, 0.0, width.into(), height.into());
                let transform = Transform::from_scale(across, down);
                let tile = Layer { transform, pixels: tile, reach: layer.reach.union(tile), ..layer }.holding(1.0);
                self.pass(tile, 1.0)?;
                self.children(pattern.root(), tile)?;
                SAMPLING_WORK * pixels
            }
        };
        self.spend(work, layer.held_bytes)
    }
}

fn dash_count(stroke: &Stroke, length: f64) -> f64 {
    let count = |dashes: &[f32]| length / f64::from(dashes.iter().sum::<f32>()) * dashes.len() as f64 / 2.0;
    stroke.dasharray().map_or(0.0, count).min(MAX_DASHES)
}

/// For each pixel.
fn filter_work(primitive: &Primitive<Group>) -> f64 {
    match primitive {
        Primitive::Turbulence(noise) => 30.0 * f64::from(noise.num_octaves.max(1)),
        Primitive::ConvolveMatrix(matrix) => 10.0 + 2.0 * matrix.kernel.len() as f64,
        Primitive::DiffuseLighting(_) | Primitive::SpecularLighting(_) => 60.0,
        Primitive::GaussianBlur(_) | Primitive::DropShadow(_) | Primitive::Morphology(_) => 20.0,
        _ => 5.0,
    }
}
