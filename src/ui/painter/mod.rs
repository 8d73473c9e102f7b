//! Paints egui's triangles over the canvas, without a graphics card.
//!
//! The frame is cut into tiles, and each has a hash of the triangles that touch it. A tile is painted again
//! only when its hash changes, or the canvas under it does.

mod picture;
mod triangle;

use std::hash::Hasher;
use std::ops::Range;

use egui::epaint::{ImageData, Primitive, Vertex};
use egui::{ClippedPrimitive, ColorImage, Rect, TextureId, TexturesDelta};
use rustc_hash::{FxHashMap, FxHasher};

use super::theme::BACKDROP;
use crate::canvas::Frame;
use picture::Picture;
use triangle::{Triangle, pack};

const TILE_WIDTH: usize = 128;
const TILE_HEIGHT: usize = 16;

/// Whole pixels. The right and bottom edges are outside.
#[derive(Clone, Copy, PartialEq, Eq, Default, Debug)]
struct PixelRect {
    left: usize,
    top: usize,
    right: usize,
    bottom: usize,
}

impl PixelRect {
    fn nearest(rect: Rect) -> Self {
        let [left, top, right, bottom] =
            [rect.min.x, rect.min.y, rect.max.x, rect.max.y].map(|edge| edge.round() as usize);
        Self { left, top, right, bottom }
    }

    fn intersect(self, other: Self) -> Option<Self> {
        let (left, top) = (self.left.max(other.left), self.top.max(other.top));
        let (right, bottom) = (self.right.min(other.right), self.bottom.min(other.bottom));
        (left < right && top < bottom).then_some(Self { left, top, right, bottom })
    }

    /// The indices of the tiles that it touches, in a frame `width` pixels wide.
    fn tiles(self, width: usize) -> impl Iterator<Item = usize> {
        (self.top / TILE_HEIGHT..self.bottom.div_ceil(TILE_HEIGHT)).flat_map(move |row| {
            let first = row * width.div_ceil(TILE_WIDTH);
            first + self.left / TILE_WIDTH..first + self.right.div_ceil(TILE_WIDTH)
        })
    }
}

struct Placed {
    corners: [Vertex; 3],
    texture: TextureId,
    /// What is left of its bounding box after clipping.
    bounds: PixelRect,
}

#[derive(Default)]
struct Tile {
    /// Indices of triangles, from back to front.
    triangles: Vec<usize>,
    hash: FxHasher,
    /// The hash of what its pixels show, or `None` if they are out of date.
    painted: Option<u64>,
}

#[derive(Default)]
pub(super) struct Painter {
    pub size: [usize; 2],
    /// `0x00RRGGBB`, row by row.
    pub pixels: Vec<u32>,
    tiles: Vec<Tile>,
    triangles: Vec<Placed>,
    textures: FxHashMap<TextureId, ColorImage>,
    canvas: Picture,
    canvas_area: PixelRect,
}

impl Painter {
    fn whole(&self) -> PixelRect {
        PixelRect { left: 0, top: 0, right: self.size[0], bottom: self.size[1] }
    }

    fn invalidate(&mut self, area: PixelRect) {
        for index in area.intersect(self.whole()).into_iter().flat_map(|area| area.tiles(self.size[0])) {
            self.tiles[index].painted = None;
        }
    }

    pub fn resize(&mut self, size: [usize; 2]) {
        if std::mem::replace(&mut self.size, size) != size {
            self.pixels.resize(size[0] * size[1], 0);
            self.tiles.clear();
            self.tiles.resize_with(size[0].div_ceil(TILE_WIDTH) * size[1].div_ceil(TILE_HEIGHT), Tile::default);
        }
    }

    /// `area` is in pixels. The frame is stretched if it has another size.
    pub fn set_canvas(&mut self, canvas: Option<(&Frame, Rect)>) {
        self.invalidate(self.canvas_area);
        self.canvas_area = PixelRect::default();
        let Some((frame, area)) = canvas else { return };
        let area = PixelRect::nearest(area);
        if area.intersect(self.whole()).is_some() {
            self.canvas.set(frame, [area.right - area.left, area.bottom - area.top]);
            self.canvas_area = area;
            self.invalidate(area);
        }
    }

    pub fn update_textures(&mut self, mut delta: TexturesDelta) {
        for (id, changes) in delta.set.drain() {
            for change in changes {
                let ImageData::Color(image) = &change.image;
                // New letters go where the font atlas was empty.
                if change.pos.is_none() || id != TextureId::default() {
                    self.invalidate(self.whole());
                }
                match (change.pos, self.textures.get_mut(&id)) {
                    (Some([x, y]), Some(texture)) => {
                        let width = texture.width();
                        let rows = texture.pixels_mut().chunks_mut(width).skip(y);
                        for (row, new) in rows.zip(image.pixels().chunks(image.width().max(1))) {
                            row[x..][..new.len()].copy_from_slice(new);
                        }
                    }
                    _ => _ = self.textures.insert(id, ColorImage::clone(image)),
                }
            }
        }
        delta.free.drain().for_each(|id| _ = self.textures.remove(&id));
    }

    pub fn set_shapes(&mut self, primitives: &[ClippedPrimitive], density: f32) {
        self.triangles.clear();
        for tile in &mut self.tiles {
            tile.triangles.clear();
            tile.hash = FxHasher::default();
        }
        for ClippedPrimitive { clip_rect, primitive } in primitives {
            let clip = PixelRect::nearest(*clip_rect * density).intersect(self.whole());
            let (Primitive::Mesh(mesh), Some(clip)) = (primitive, clip) else { continue };
            for indices in mesh.indices.as_chunks::<3>().0 {
                let corners = indices.map(|index| mesh.vertices[index as usize]);
                self.place(corners.map(|corner| Vertex { pos: corner.pos * density, ..corner }), mesh.texture_id, clip);
            }
        }
    }

    fn place(&mut self, corners: [Vertex; 3], texture: TextureId, clip: PixelRect) {
        let bounds = Rect::from_points(&corners.map(|corner| corner.pos)).expand(0.51);
        let Some(bounds) = PixelRect::nearest(bounds).intersect(clip) else { return };
        let mut hash = FxHasher::default();
        for Vertex { pos, uv, color } in corners {
            [pos.x, pos.y, uv.x, uv.y].iter().for_each(|number| hash.write_u32(number.to_bits()));
            hash.write_u32(u32::from_le_bytes(color.to_array()));
        }
        std::hash::Hash::hash(&(texture, bounds.left, bounds.top, bounds.right, bounds.bottom), &mut hash);
        for index in bounds.tiles(self.size[0]) {
            self.tiles[index].hash.write_u64(hash.finish());
            self.tiles[index].triangles.push(self.triangles.len());
        }
        self.triangles.push(Placed { corners, texture, bounds });
    }

    #[cfg(target_family = "wasm")]
    pub fn covers(&self, area: Rect) -> bool {
        let area = PixelRect::nearest(area);
        self.triangles.iter().any(|triangle| triangle.bounds.intersect(area).is_some())
    }

    /// Brings `pixels` up to date, and returns the rows from the first to the last that changed.
    pub fn paint(&mut self) -> Option<Range<usize>> {
        let mut rows: Option<Range<usize>> = None;
        for index in 0..self.tiles.len() {
            let hash = self.tiles[index].hash.finish();
            if self.tiles[index].painted.replace(hash) != Some(hash) {
                let area = self.paint_tile(index);
                rows = Some(rows.map_or(area.top, |rows| rows.start)..area.bottom);
            }
        }
        rows
    }

    fn paint_tile(&mut self, index: usize) -> PixelRect {
        let [width, height] = self.size;
        let columns = width.div_ceil(TILE_WIDTH);
        let (left, top) = (index % columns * TILE_WIDTH, index / columns * TILE_HEIGHT);
        let area = PixelRect { left, top, right: width.min(left + TILE_WIDTH), bottom: height.min(top + TILE_HEIGHT) };
        let on_canvas = area.intersect(self.canvas_area);
        if on_canvas != Some(area) {
            (top..area.bottom).for_each(|y| self.pixels[y * width..][left..area.right].fill(pack(BACKDROP)));
        }
        if let Some(part) = on_canvas {
            for y in part.top..part.bottom {
                let row = &self.canvas.row(y - self.canvas_area.top)[part.left - self.canvas_area.left..];
                self.pixels[y * width..][part.left..part.right].copy_from_slice(&row[..part.right - part.left]);
            }
        }
        for &triangle in &self.tiles[index].triangles {
            let Placed { corners, texture: id, bounds } = self.triangles[triangle];
            let texture = self.textures.get(&id).filter(|texture| !texture.pixels().is_empty());
            if let (Some(texture), Some(clip)) = (texture, bounds.intersect(area)) {
                let is_from_font_atlas = id == TextureId::default();
                Triangle { corners, texture, is_from_font_atlas }.fill(clip, &mut self.pixels, width);
            }
        }
        area
    }
}
