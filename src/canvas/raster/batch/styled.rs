//! Adds the commands that have effects. With a gradient or dashes, the fill and the stroke are added one by one.

use std::sync::Arc;

use glam::DAffine2;
use vello_common::kurbo::{Affine, ParamCurve, PathEl, PathSeg, Rect, segments};

use super::{Batch, Mark, Setting};
use crate::canvas::display_list::{Command, Geometry, Pen};
use crate::canvas::raster::confine::{flatten_curve, subpaths};
use crate::canvas::raster::long_text;
use crate::canvas::raster::outline::{Purpose, add_outline};
use crate::canvas::raster::path::{TOLERANCE, largest_scale};
use crate::canvas::raster::polygon::Subpaths;
use crate::canvas::raster::polygon::overlap::never_returns;
use crate::canvas::raster::stroke::to_vector;
use crate::canvas::{Blend, Dash, Effects, Gradient, Rgba8};
use crate::stop::Deadline;

/// Under a pen of up to this many pixels, nobody can see that the end of a dash is square to a chord of its curve.
const THIN_PEN: f64 = 4.0;

impl Batch {
    pub(super) fn add_styled(
        &mut self,
        (command, effects): (&Command, &Effects),
        to_pixels: &DAffine2,
        path_elements: &[PathEl],
        deadline: &Deadline,
    ) {
        let is_plain = effects.fill_gradient.is_none() && effects.stroke_gradient.is_none() && effects.dash.is_none();
        if is_plain || matches!(command.geometry, Geometry::Image(_)) {
            self.choose(effects, None, to_pixels);
            return self.add(command, to_pixels, path_elements, deadline);
        }
        let part = |fill, pen| Command { geometry: command.geometry.clone(), fill, pen, effects: None, ..*command };
        if command.fill.is_visible() && self.choose(effects, effects.fill_gradient.as_deref(), to_pixels) {
            self.add(&part(command.fill, Pen::NONE), to_pixels, path_elements, deadline);
        }
        if !command.pen.is_visible() || !self.choose(effects, effects.stroke_gradient.as_deref(), to_pixels) {
            return;
        }
        let stroke = part(Rgba8::TRANSPARENT, command.pen);
        match &effects.dash {
            None => self.add(&stroke, to_pixels, path_elements, deadline),
            Some(dash) => long_text::in_parts(&stroke, to_pixels, self.viewport, |stroke| {
                self.add_dashed((stroke, dash), to_pixels, path_elements, deadline);
            }),
        }
    }

    /// Chooses the setting of the marks to come. Returns false if `gradient` paints nothing.
    fn choose(&mut self, effects: &Effects, gradient: Option<&Gradient>, to_pixels: &DAffine2) -> bool {
        let placed = gradient.and_then(|gradient| self.ramps.place(gradient, to_pixels));
        if gradient.is_some() && placed.is_none() {
            return false;
        }
        let (blend, present) = (effects.blend(), &self.settings[self.marks.setting as usize]);
        let has_same_clip = present.clip.as_ref().map(Arc::as_ptr) == effects.clip.as_ref().map(Arc::as_ptr);
        if placed.is_some() || present.gradient.is_some() || present.blend != blend || !has_same_clip {
            self.marks.setting = self.settings.len() as u32;
            self.settings.push(Setting { blend, clip: effects.clip.clone(), gradient: placed });
        }
        true
    }

    fn add_dashed(
        &mut self,
        (stroke, dash): (&Command, &Dash),
        to_pixels: &DAffine2,
        path_elements: &[PathEl],
        deadline: &Deadline,
    ) {
        deadline.check();
        let (pen, affine) = (&stroke.pen, Affine::new(to_pixels.to_cols_array()));
        let (scale, view) = (largest_scale(affine), affine.inverse().transform_rect_bbox(self.paths.view()));
        let (mut outline, tolerance) = (Vec::new(), TOLERANCE / scale);
        add_outline(&mut outline, &stroke.geometry, path_elements, Purpose::Stroke, tolerance);
        let least_gap = dash.gaps(pen).fold(f64::INFINITY, f64::min) * scale;
        let layout =
            if least_gap >= 0.0 && keeps_clear_of_itself(&outline) { Subpaths::Apart } else { Subpaths::Anywhere };
        if pen.weight * scale <= THIN_PEN {
            flatten_near(&mut outline, view, tolerance);
        }
        let Some(dashes) = dash.cut(&outline, pen, view, tolerance) else {
            let mut faded = stroke.clone();
            faded.pen.color.0[3] = (f64::from(pen.color.alpha()) * dash.ink_share(pen)).round() as u8;
            return self.add(&faded, to_pixels, path_elements, deadline);
        };
        self.longest_path = self.longest_path.max(dashes.len());
        // Straight dashes are quickest as lines of their own, so long as no pixel shows that it was painted twice.
        let Setting { blend, gradient, .. } = &self.settings[self.marks.setting as usize];
        let hides = pen.color.is_opaque() && *blend == Blend::Normal && gradient.is_none();
        let is_hairline = pen.weight * scale <= 1.0;
        if least_gap >= 1.0
            && !is_hairline
            && (hides || matches!(stroke.geometry, Geometry::Line { .. }))
            && subpaths(&dashes).all(|dash| as_line(dash).is_some())
        {
            for geometry in subpaths(&dashes).filter_map(as_line) {
                self.add(&Command { geometry, effects: None, ..*stroke }, to_pixels, &[], deadline);
            }
            return;
        }
        let file = |band, slice| self.marks.file(band, Mark::Polygon(slice));
        if !self.polygons.add((&dashes, layout), (stroke.fill, pen), to_pixels, file) {
            let path = Command { geometry: Geometry::Path(0..dashes.len()), effects: None, ..*stroke };
            self.scan(&path, to_pixels, &dashes, deadline);
        }
    }
}

fn as_line(dash: &[PathEl]) -> Option<Geometry> {
    let &[PathEl::MoveTo(from), PathEl::LineTo(to)] = dash else { return None };
    Some(Geometry::Line { from: to_vector(from), to: to_vector(to) })
}

fn keeps_clear_of_itself(outline: &[PathEl]) -> bool {
    let chords: Vec<_> =
        segments(outline.iter().copied()).map(|piece| [piece.start(), piece.end()].map(to_vector)).collect();
    subpaths(outline).count() == 1 && never_returns(chords.iter().copied())
}

/// Makes lines of the curves near `view`, since lines are many times quicker to cut. The others keep their lengths.
fn flatten_near(outline: &mut Vec<PathEl>, view: Rect, tolerance: f64) {
    if !outline.iter().any(|element| matches!(element, PathEl::QuadTo(..) | PathEl::CurveTo(..))) {
        return;
    }
    let near = view.inflate(view.width(), view.height());
    let mut lines = Vec::with_capacity(8 * outline.len());
    for subpath in subpaths(outline) {
        lines.push(subpath[0]);
        for segment in segments(subpath.iter().copied()) {
            let curve = segment.to_cubic();
            let is_near = [curve.p0, curve.p1, curve.p2, curve.p3].into_iter().all(|point| near.contains(point));
            if is_near && !matches!(segment, PathSeg::Line(_)) {
                flatten_curve(curve, near, tolerance, &mut |to| lines.push(PathEl::LineTo(to)));
            } else {
                lines.push(segment.as_path_el());
            }
        }
        lines.extend(subpath.last().filter(|last| **last == PathEl::ClosePath));
    }
    *outline = lines;
}
