//! Chooses which pixels of an SVG to make for one drawing of it.
//!
//! An upright image at a whole position is snapped to the screen's pixels, and made at exactly that size. Any other is
//! likely to be moving, so it is made at the next of a ladder of sizes, which serves for many frames. Of an image that
//! is much larger than the screen, only what shows is made.

use glam::{DAffine2, DVec2};

use super::document::Region;
use super::{VectorImage, bounds, box_to_box};
use crate::canvas::display_list::Placement;
use crate::canvas::{Effects, MAX_SIDE};

/// Up to this many pixels, a picture is cheap to make and keep.
const CHEAP_PIXELS: f64 = (1 << 19) as f64;
/// A document is made whole while that takes no more than this many screens, and this many pixels.
const WHOLE_SCREENS: f64 = 3.0;
const WHOLE_PIXELS: f64 = (1 << 23) as f64;
/// The edges of a part lie on a grid of so many pixels, so that it still serves after a small move.
const GRID: f64 = 256.0;
/// Across a whole document. Beyond this, resvg's 32-bit coordinates would be wrong by a pixel.
const MAX_PIXELS_ACROSS: f64 = (1 << 22) as f64;

/// The pixels that are drawn on.
#[derive(Clone, Copy)]
pub(in crate::canvas) struct Screen {
    pub size: DVec2,
    pub density: f64,
}

/// An SVG image, and the box that it fills before the transform.
pub struct VectorPlacement {
    pub(super) image: VectorImage,
    pub(super) target: [DVec2; 2],
}

impl VectorPlacement {
    /// `None` if nothing of it shows.
    pub(in crate::canvas) fn rasterize(
        &self,
        transform: DAffine2,
        effects: Option<&Effects>,
        screen: Screen,
    ) -> Option<Placement> {
        let (VectorImage { document, area }, density) = (&self.image, screen.density);
        let to_pixels = DAffine2::from_scale(DVec2::splat(density)) * transform;
        let snapped = snap(self.target, to_pixels, density);
        let target = snapped.map_or(self.target, |(target, _)| target);
        let to_target = box_to_box(*area, target);
        let to_screen = to_pixels * to_target;
        let from_screen = Some(to_screen.inverse()).filter(DAffine2::is_finite)?;

        // What lies off the screen can still cast a shadow on it.
        let spreads = effects.is_some_and(|effects| effects.shadow.is_some() || effects.blur > 0.0);
        let margin = DVec2::splat(if spreads { screen.size.max_element() / 2.0 } else { 1.0 });
        let seen = overlap(bounds(from_screen, [-margin, screen.size + margin]), *area)?;

        let scale = match snapped {
            Some((_, pixels)) => pixels / (area[1] - area[0]),
            None => {
                let needed = DVec2::new(to_screen.matrix2.x_axis.length(), to_screen.matrix2.y_axis.length());
                next_rung(needed, (needed * document.size).element_product())
            }
        };
        let scale = scale.clamp(document.size.recip(), MAX_PIXELS_ACROSS / document.size);
        let region = region_around(seen, scale, document.size, screen);
        let covered = [region.corner, region.corner + region.size.as_dvec2()].map(|corner| corner / scale);
        let drawn = overlap(covered, *area)?;

        let bitmap = document.bitmap(region)?;
        let pixels = DVec2::new(bitmap.width.into(), bitmap.height.into());
        let to_bitmap = box_to_box(covered, [DVec2::ZERO, pixels]);
        let source = drawn.map(|corner| without_error(to_bitmap.transform_point2(corner)).clamp(DVec2::ZERO, pixels));
        let target = drawn.map(|corner| to_target.transform_point2(corner));
        source[0].cmplt(source[1]).all().then_some(Placement { bitmap, source, target, smooth: true, layer: None })
    }
}

/// If `target` is upright, with its corners on whole units or pixels: the nearest box on whole pixels, and its size there.
fn snap(target: [DVec2; 2], to_pixels: DAffine2, density: f64) -> Option<([DVec2; 2], DVec2)> {
    const NEGLIGIBLE: f64 = 1e-9;
    let is_upright = to_pixels.matrix2.x_axis.y.abs().max(to_pixels.matrix2.y_axis.x.abs()) < NEGLIGIBLE;
    let corners = target.map(|corner| to_pixels.transform_point2(corner));
    let is_whole = |pixels: f64| corners.iter().all(|&at| without_error(at / pixels) == (at / pixels).round());
    if !(is_upright && (is_whole(density) || is_whole(1.0))) {
        return None;
    }
    let (rounded, back) = (corners.map(|corner| (corner + 0.5).floor()), to_pixels.inverse());
    let pixels = (rounded[1] - rounded[0]).abs();
    (pixels.min_element() >= 1.0).then(|| (rounded.map(|corner| back.transform_point2(corner)), pixels))
}

/// Makes whole what is only a rounding error away from it.
fn without_error(place: DVec2) -> DVec2 {
    DVec2::select((place - place.round()).abs().cmplt(DVec2::splat(1e-6)), place.round(), place)
}

/// A scale on the ladder that is at least `needed`. Spare pixels keep edges crisp when they are turned or shifted.
fn next_rung(needed: DVec2, pixels: f64) -> DVec2 {
    let (spare, rungs_per_doubling) = if pixels < CHEAP_PIXELS { (1.3, 2.0) } else { (0.999, 4.0) };
    needed.map(|scale| (((scale * spare).log2() * rungs_per_doubling).ceil() / rungs_per_doubling).exp2())
}

fn region_around(seen: [DVec2; 2], scale: DVec2, document_size: DVec2, screen: Screen) -> Region {
    let whole = without_error(document_size * scale).ceil();
    let most_pixels = (WHOLE_SCREENS * screen.size.element_product()).clamp(4.0 * CHEAP_PIXELS, WHOLE_PIXELS);
    let [start, end] = if whole.element_product() <= most_pixels && whole.max_element() <= MAX_SIDE.into() {
        [DVec2::ZERO, whole]
    } else {
        [(seen[0] * scale / GRID).floor() * GRID, ((seen[1] * scale / GRID).ceil() * GRID).min(whole)]
    };
    Region { scale, corner: start, size: (end - start).max(DVec2::ONE).as_uvec2() }
}

fn overlap(a: [DVec2; 2], b: [DVec2; 2]) -> Option<[DVec2; 2]> {
    Some([a[0].max(b[0]), a[1].min(b[1])]).filter(|[start, end]| start.cmplt(*end).all())
}
