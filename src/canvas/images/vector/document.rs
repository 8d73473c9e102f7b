//! A parsed SVG, and its pixels at any scale.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Arc, OnceLock};

use glam::{DVec2, UVec2};
use resvg::tiny_skia::{PixmapMut, Transform};
use resvg::usvg::Tree;

use super::cache::{self, Owner};
use super::cost::{Cost, estimate};
use super::culling;
use super::load::{Loaded, SvgError, load};
use super::shapes::Shapes;
use crate::canvas::{Bitmap, MAX_PIXELS, MAX_SIDE};
use crate::room::has_room;
use crate::stop::{checkpoint, is_stop};

/// A document that costs more than this at its own size is refused.
const MAX_COST: Cost = Cost { work: 1e10, bytes: 5e8 };
/// A picture at another size may cost this, or so much for each pixel, or a few times what the document's own size does.
const ALLOWANCE: Cost = Cost { work: 1e9, bytes: 2e8 };
const ALLOWANCE_PER_PIXEL: Cost = Cost { work: 1500.0, bytes: 24.0 };

/// Its units are the pixels that it has in a browser.
pub(super) struct Document {
    pub tree: Tree,
    /// In whole units.
    pub size: DVec2,
    pub bytes: usize,
    pub linked_file: Option<String>,
    pub shapes: OnceLock<Option<Shapes>>,
    natural_cost: Cost,
    owner: Owner,
}

/// Some of the pixels of a document that has `scale` of them to each unit.
#[derive(Clone, Copy)]
pub(super) struct Region {
    pub scale: DVec2,
    pub corner: DVec2,
    pub size: UVec2,
}

impl Document {
    pub fn read(file: &[u8]) -> Result<Self, SvgError> {
        let Loaded { tree, bytes, linked_file } = catch_unwind(|| load(file)).unwrap_or(Err(SvgError::Unusable))?;
        let size = own_size(&tree).round().max(DVec2::ONE);
        if size.max_element() > MAX_SIDE.into() || size.element_product() > MAX_PIXELS.into() {
            return Err(SvgError::TooLarge(size));
        }
        let whole = Region { scale: DVec2::ONE, corner: DVec2::ZERO, size: size.as_uvec2() };
        let natural_cost = estimate(&tree, transform(&tree, size, whole), whole.size, MAX_COST);
        let natural_cost = natural_cost.ok_or(SvgError::TooCostly)?;
        Ok(Self { tree, size, bytes, linked_file, shapes: OnceLock::new(), natural_cost, owner: Owner::new() })
    }

    /// From the tree's coordinates, whose size need not be whole, to the document's units.
    pub fn stretch(&self) -> DVec2 {
        self.size / own_size(&self.tree)
    }

    /// A picture of `region`. It has fewer pixels than were asked for if those would cost too much.
    pub fn bitmap(&self, region: Region) -> Option<Bitmap> {
        cache::get_or_make(&self.owner, region, || {
            let pixels = region.size.as_dvec2().element_product();
            let limit = ALLOWANCE
                .max(Cost { work: 3.0 * self.natural_cost.work, ..self.natural_cost })
                .max(ALLOWANCE_PER_PIXEL.times(pixels));
            let mut coarser = std::iter::successors(Some(region), Region::coarser);
            coarser.find(|&region| self.can_afford(region, limit)).and_then(|region| self.paint(region))
        })
    }

    fn can_afford(&self, region: Region, limit: Cost) -> bool {
        checkpoint();
        let pixels = region.size.as_u64vec2().element_product();
        region.size.max_element() <= 2 * MAX_SIDE
            && pixels <= MAX_PIXELS.into()
            && estimate(&self.tree, transform(&self.tree, self.size, region), region.size, limit)
                .is_some_and(|cost| has_room([4 * pixels as usize, cost.bytes as usize]))
    }

    fn paint(&self, region: Region) -> Option<Bitmap> {
        let UVec2 { x: width, y: height } = region.size;
        let mut pixels = vec![0u32; width as usize * height as usize];
        let mut pixmap = PixmapMut::from_bytes(bytemuck::cast_slice_mut(&mut pixels), width, height)?;
        let transform = transform(&self.tree, self.size, region);
        match catch_unwind(AssertUnwindSafe(|| culling::render(&self.tree, transform, &mut pixmap))) {
            Err(payload) if is_stop(&*payload) => resume_unwind(payload),
            outcome => outcome.ok()?,
        }
        pixels.iter_mut().for_each(|pixel| *pixel = u32::from_le(*pixel));
        Some(Bitmap { width, height, pixels: Arc::new(pixels) })
    }
}

impl Region {
    /// The same area in half as many pixels.
    fn coarser(&self) -> Option<Self> {
        let size = (self.size.as_dvec2() / std::f64::consts::SQRT_2).as_uvec2().max(UVec2::ONE);
        let shrink = size.as_dvec2() / self.size.as_dvec2();
        (size != self.size).then_some(Self { scale: self.scale * shrink, corner: self.corner * shrink, size })
    }
}

fn own_size(tree: &Tree) -> DVec2 {
    DVec2::new(tree.size().width().into(), tree.size().height().into())
}

/// From the coordinates of `tree`, which is stretched to `size`, to the pixels of `region`.
fn transform(tree: &Tree, size: DVec2, region: Region) -> Transform {
    let (scale, shift) = ((region.scale * size / own_size(tree)).as_vec2(), -region.corner.as_vec2());
    Transform::from_row(scale.x, 0.0, 0.0, scale.y, shift.x, shift.y)
}
