//! Cuts a long line of text down to what can be seen, since the outlines of all its glyphs could fill the memory.

use std::sync::Arc;

use glam::DAffine2;
use vello_common::kurbo::{Affine, Rect, Vec2};

use super::Viewport;
use crate::canvas::display_list::{Command, Geometry, TextLine};
use crate::canvas::frame::TILE_SIDE;

/// The most glyphs that are outlined at once.
const MAX_GLYPHS: usize = 512;
/// How far a mitred corner can stick out, in weights of the pen.
const MITER_REACH: f64 = 5.0;

/// Calls `draw` with commands of a modest size that together look like `command`.
pub(super) fn in_parts(command: &Command, to_pixels: &DAffine2, viewport: Viewport, mut draw: impl FnMut(&Command)) {
    let (line, origin, size) = match &command.geometry {
        Geometry::Text { line, origin, size } if line.glyphs.len() > MAX_GLYPHS => (line, *origin, *size),
        _ => return draw(command),
    };
    let view = Rect::new(0.0, 0.0, viewport.columns as f64, viewport.rows as f64).scale_from_origin(TILE_SIDE as f64);
    let (to_pixels, reach) = (Affine::new(to_pixels.to_cols_array()), command.pen.weight * MITER_REACH);
    let mut visible = line.glyphs.iter().filter(|(glyph, offset)| {
        let ink = (glyph.bounds + *offset).scale_from_origin(size).abs() + Vec2::new(origin.x, origin.y);
        to_pixels.transform_rect_bbox(ink.inflate(reach, reach)).overlaps(view)
    });
    loop {
        let glyphs: Vec<_> = visible.by_ref().take(MAX_GLYPHS).cloned().collect();
        if glyphs.is_empty() {
            return;
        }
        let line = Arc::new(TextLine { glyphs, ..TextLine::default() });
        draw(&Command { geometry: Geometry::Text { line, origin, size }, ..command.clone() });
    }
}
