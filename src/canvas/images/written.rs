//! Reads and writes a canvas through `pixels`, which keeps its size when the canvas is drawn at another scale.

use std::sync::Arc;

use glam::{DVec2, UVec2, uvec2};

use super::detail::carry_change;
use super::stretch::{Grid, stretch};
use crate::canvas::{Bitmap, Canvas, CanvasError};

/// What `updatePixels` last wrote, where `pixels` and the canvas differ in size.
pub(in crate::canvas) struct Written {
    /// Kept so that the sketch reads back what it wrote, and not a blurred copy.
    pixels: Bitmap,
    /// The canvas that resulted.
    shown: Bitmap,
}

impl Written {
    fn size(&self) -> [u32; 2] {
        [self.pixels.width, self.pixels.height]
    }

    pub fn bytes(&self) -> usize {
        self.pixels.bytes() + self.shown.bytes()
    }
}

impl Canvas {
    /// The canvas's own grid, and one of `size` over the same area.
    fn grids(&self, size: [u32; 2]) -> [Grid; 2] {
        let density = UVec2::from(size).as_dvec2() / uvec2(self.width(), self.height()).as_dvec2();
        [Grid { size: self.pixel_size(), density: DVec2::splat(self.density()) }, Grid { size, density }]
    }

    /// What was last written at `size`, unless a background has covered it since.
    fn still_written(&mut self, size: [u32; 2]) -> Option<Arc<Written>> {
        let is_covered = self.list.base.is_some_and(|color| color.is_opaque());
        self.written.take_if(|written| is_covered || written.size() != size);
        self.written.clone()
    }

    /// The picture as `size` pixels.
    pub fn read_pixels(&mut self, size: [u32; 2]) -> Bitmap {
        if let Some(view) = self.settled.as_ref().and_then(|settled| settled.view.clone())
            && [view.width, view.height] == size
        {
            return view;
        }
        let ([own, other], written, present) = (self.grids(size), self.still_written(size), self.bitmap());
        let view = match written {
            Some(written) => carry_change(&written.pixels, other, [&written.shown, &present], own),
            None => stretch(&present, own, other),
        };
        self.settled.get_or_insert_default().view.insert(view).clone()
    }

    /// The straight colour at a place in sketch units, where `pixels` has `size`. It is transparent outside.
    pub fn read_pixel(&mut self, place: DVec2, size: [u32; 2]) -> [u8; 4] {
        if self.written.is_none() {
            let at = place * self.density();
            let pixel = at.cmpge(DVec2::ZERO).all().then(|| self.frame().pixel(at.x as u32, at.y as u32));
            return pixel.flatten().unwrap_or_default();
        }
        let [own, other] = self.grids(size);
        if !(place.cmpge(DVec2::ZERO).all() && (place * other.density).cmplt(UVec2::from(size).as_dvec2()).all()) {
            return [0; 4];
        }
        let [at, cell] = [own, other].map(|grid| (place * grid.density).as_uvec2().min(UVec2::from(grid.size) - 1));
        let (written, present) = (self.still_written(size), self.frame().pixel(at.x, at.y).unwrap_or_default());
        match written.filter(|written| written.shown.pixel(at.x.into(), at.y.into()) == present) {
            Some(written) => written.pixels.pixel(cell.x.into(), cell.y.into()),
            None => present,
        }
    }

    /// A copy of the box whose top left is at `corner`, in sketch units. It may reach outside.
    pub fn part(&mut self, corner: DVec2, width: u32, height: u32) -> Result<Self, CanvasError> {
        let mut part = Self::new(width, height, self.density())?;
        let crop = |picture: Bitmap, corner: DVec2, [width, height]: [u32; 2]| {
            picture.crop(corner.x.floor() as i64, corner.y.floor() as i64, width, height)
        };
        let shown = crop(self.bitmap(), corner * self.density(), part.pixel_size());
        part.put(&shown);
        let size = [self.width(), self.height()];
        let shares = [DVec2::ZERO, uvec2(width, height).as_dvec2()]
            .map(|offset| (corner.floor() + offset) / UVec2::from(size).as_dvec2());
        let is_inside = shares[0].cmpge(DVec2::ZERO).all() && shares[1].cmple(DVec2::ONE).all();
        part.set_vector(self.vector().filter(|_| is_inside).map(|vector| vector.part(shares)));
        if self.written.as_ref().is_some_and(|written| written.size() == size) {
            let pixels = crop(self.read_pixels(size), corner, [width, height]);
            part.written = Some(Arc::new(Written { pixels, shown }));
        }
        Ok(part)
    }

    /// Replaces the picture with `pixels`, which may be of any size. What they leave unchanged stays sharp.
    pub fn write_pixels(&mut self, pixels: Bitmap) {
        let size = [pixels.width, pixels.height];
        if size == self.pixel_size() {
            return self.put(&pixels);
        }
        let ([own, other], before) = (self.grids(size), self.read_pixels(size));
        let shown = carry_change(&self.bitmap(), own, [&before, &pixels], other);
        self.put(&shown);
        self.settled.get_or_insert_default().view = Some(pixels.clone());
        self.written = Some(Arc::new(Written { pixels, shown }));
    }
}
