//! Fills one of egui's triangles, row by row.

use std::ops::Range;

use egui::epaint::{Vertex, WHITE_UV};
use egui::{Color32, ColorImage, Pos2};
use glam::{Vec2, Vec4};

use super::PixelRect;

/// Its corners are in pixels.
pub(super) struct Triangle<'a> {
    pub corners: [Vertex; 3],
    pub texture: &'a ColorImage,
    /// Letters lie exactly on the pixels, so they need no smoothing.
    pub is_from_font_atlas: bool,
}

impl Triangle<'_> {
    /// `pixels` has rows of `stride`, and holds all of `clip`.
    pub fn fill(&self, clip: PixelRect, pixels: &mut [u32], stride: usize) {
        let [a, b, c] = self.corners;
        let (ab, ac) = (b.pos - a.pos, c.pos - a.pos);
        let area = ab.x * ac.y - ab.y * ac.x;
        if area.abs() < 1e-6 {
            return;
        }
        let is_plain = self.is_from_font_atlas && self.corners.iter().all(|corner| corner.uv == WHITE_UV);
        if is_plain && a.color == b.color && a.color == c.color && a.color.is_opaque() {
            return self.spans(clip, |y, span| pixels[y * stride..][span].fill(pack(a.color)));
        }
        let [color, color_b, color_c] = self.corners.map(|corner| levels(corner.color));
        let [uv, uv_b, uv_c] = self.corners.map(|corner| Vec2::new(corner.uv.x, corner.uv.y));
        self.spans(clip, |y, span| {
            for x in span {
                let offset = Pos2::new(x as f32 + 0.5, y as f32 + 0.5) - a.pos;
                let (to_b, to_c) =
                    ((offset.x * ac.y - offset.y * ac.x) / area, (ab.x * offset.y - ab.y * offset.x) / area);
                let mut source = color + (color_b - color) * to_b + (color_c - color) * to_c;
                if !is_plain {
                    source *= self.sample(uv + (uv_b - uv) * to_b + (uv_c - uv) * to_c) / 255.0;
                }
                let pixel = &mut pixels[y * stride + x];
                let [_, red, green, blue] = pixel.to_be_bytes().map(f32::from);
                let mixed = source + Vec4::new(red, green, blue, 0.0) * (1.0 - source.w / 255.0) + 0.5;
                *pixel = u32::from_be_bytes([0, mixed.x as u8, mixed.y as u8, mixed.z as u8]);
            }
        });
    }

    /// The pixels whose centres are inside. Triangles that share an edge work it out alike, and so share no pixel.
    fn spans(&self, clip: PixelRect, mut visit: impl FnMut(usize, Range<usize>)) {
        let mut points = self.corners.map(|corner| corner.pos);
        points.sort_by(|a, b| a.y.total_cmp(&b.y));
        let [top, middle, bottom] = points;
        let first_from = |place: f32| (place - 0.5).ceil() as usize;
        for y in first_from(top.y).max(clip.top)..first_from(bottom.y).min(clip.bottom) {
            let centre = y as f32 + 0.5;
            let crossing = |from: Pos2, to: Pos2| from.x + (to.x - from.x) * (centre - from.y) / (to.y - from.y);
            let long = crossing(top, bottom);
            let short = if centre < middle.y { crossing(top, middle) } else { crossing(middle, bottom) };
            let span = first_from(long.min(short)).max(clip.left)..first_from(long.max(short)).min(clip.right);
            if !span.is_empty() {
                visit(y, span);
            }
        }
    }

    fn sample(&self, uv: Vec2) -> Vec4 {
        let [width, height] = self.texture.resolution();
        let texel = |x: f32, y: f32| {
            levels(self.texture.pixels()[(y as usize).min(height - 1) * width + (x as usize).min(width - 1)])
        };
        let at = uv * Vec2::new(width as f32, height as f32);
        if self.is_from_font_atlas {
            return texel(at.x, at.y);
        }
        let corner = (at - 0.5).floor();
        let part = at - 0.5 - corner;
        let row = |y: f32| texel(corner.x, y).lerp(texel(corner.x + 1.0, y), part.x);
        row(corner.y).lerp(row(corner.y + 1.0), part.y)
    }
}

fn levels(color: Color32) -> Vec4 {
    Vec4::from_array(color.to_array().map(f32::from))
}

/// As `0x00RRGGBB`.
pub(super) fn pack(color: Color32) -> u32 {
    u32::from_be_bytes([0, color.r(), color.g(), color.b()])
}
