//! Gradients as paint servers. SVG has no conic one, so that is a pattern of thin wedges.

use std::f64::consts::TAU;
use std::io::{Result, Write};

use glam::{DAffine2, DVec2};
use vello_common::kurbo::Rect;

use super::shapes::{Area, Hex, Precision, write_opacity, write_transform};
use crate::canvas::display_list::{Command, DisplayList};
use crate::canvas::{Gradient, GradientShape, Rgba8};
use crate::export::vector::parts::{affine, local_bounds};

/// How many gradients are remembered, so as not to define them again.
const MAX_REMEMBERED: usize = 32;
/// The length of a wedge as it is defined.
const WEDGE_LENGTH: f64 = 1000.0;
/// The widest and the thinnest wedge, in turns.
const WEDGE_TURNS: [f64; 2] = [1.0 / 12.0, 1.0 / 720.0];
/// How many levels apart the colours of neighbouring wedges may be.
const WEDGE_LEVELS: f64 = 2.0;

type Stop = (f64, Rgba8);

#[derive(Default)]
pub struct Gradients {
    /// Each with the number of its definition, the newest last.
    defined: Vec<(Gradient, usize)>,
    count: usize,
}

impl Gradients {
    /// The number of the paint that puts `gradient` on `command`.
    pub fn define(
        &mut self,
        out: &mut impl Write,
        gradient: &Gradient,
        command: &Command,
        list: &DisplayList,
        canvas: Rect,
    ) -> Result<usize> {
        let GradientShape::Conic { center, angle } = gradient.shape else {
            return self.define_once(out, gradient, Precision::under(&command.transform));
        };
        // One fan of wedges serves for any centre and angle.
        let shape = GradientShape::Conic { center: DVec2::ZERO, angle: 0.0 };
        let fan = self.define_once(out, &Gradient { shape, stops: gradient.stops.clone() }, Precision::CANVAS)?;
        let tile = tile_for(command, list, canvas);
        let corner = DVec2::new(tile.x0, tile.y0);
        let farthest = (corner - center).abs().max((DVec2::new(tile.x1, tile.y1) - center).abs()).length();
        let scale = DVec2::splat(2.0 * farthest / WEDGE_LENGTH);
        self.count += 1;
        write!(out, r#"<defs><pattern id="paint{}" patternUnits="userSpaceOnUse" {}>"#, self.count, Area(tile))?;
        write!(out, r##"<use xlink:href="#paint{fan}""##)?;
        write_transform(out, &DAffine2::from_scale_angle_translation(scale, angle, center - corner))?;
        writeln!(out, "/></pattern></defs>")?;
        Ok(self.count)
    }

    fn define_once(&mut self, out: &mut impl Write, gradient: &Gradient, precision: Precision) -> Result<usize> {
        if let Some((_, number)) = self.defined.iter().rfind(|(defined, _)| defined == gradient) {
            return Ok(*number);
        }
        self.count += 1;
        self.defined.drain(..self.defined.len().saturating_sub(MAX_REMEMBERED));
        self.defined.push((gradient.clone(), self.count));
        write!(out, "<defs>")?;
        write_definition(out, &format!("paint{}", self.count), gradient, precision)?;
        writeln!(out, "</defs>")?;
        Ok(self.count)
    }
}

/// A box around the shape, before its transform. Viewers draw all of a tile, so it ends near the canvas.
fn tile_for(command: &Command, list: &DisplayList, canvas: Rect) -> Rect {
    let bounds = local_bounds(command, &list.path_elements);
    let shown = bounds.intersect(affine(&command.transform).inverse().transform_rect_bbox(canvas));
    let tile = if shown.area() > 0.0 { shown } else { bounds };
    // The far side of a tile bleeds into the pixels at its edge.
    let spare = tile.size().max_side() / 4.0;
    tile.inflate(spare, spare)
}

fn write_definition(out: &mut impl Write, id: &str, gradient: &Gradient, precision: Precision) -> Result<()> {
    let mut stops = gradient.stops.clone();
    let (tag, attributes) = match gradient.shape {
        GradientShape::Conic { .. } => return write_fan(out, id, &stops),
        GradientShape::Linear { from, to } => {
            ("linearGradient", vec![("x1", from.x), ("y1", from.y), ("x2", to.x), ("y2", to.y)])
        }
        GradientShape::Radial { centers: [mut focus, mut center], radii: [mut inner, mut outer] } => {
            // Viewers expect the smaller circle first.
            if inner > outer && focus.distance(center) <= inner - outer {
                (focus, center, inner, outer) = (center, focus, outer, inner);
                stops = stops.iter().rev().map(|&(place, color)| (1.0 - place, color)).collect();
            }
            let mut attributes = vec![("cx", center.x), ("cy", center.y), ("r", outer.max(precision.step()))];
            if focus == center {
                // Editors lack `fr`, and moving the stops does the same here.
                stops.iter_mut().for_each(|(place, _)| *place = (inner + *place * (outer - inner)) / outer);
            } else {
                attributes.extend([("fx", focus.x), ("fy", focus.y), ("fr", inner)]);
            }
            ("radialGradient", attributes)
        }
    };
    write!(out, r#"<{tag} id="{id}" gradientUnits="userSpaceOnUse""#)?;
    attributes.iter().try_for_each(|(name, number)| write!(out, r#" {name}="{}""#, precision.of(*number)))?;
    write!(out, ">")?;
    for (place, color) in stops {
        write!(out, r#"<stop offset="{}" stop-color="{}""#, place as f32, Hex(color))?;
        write_opacity(out, "stop-opacity", color)?;
        write!(out, "/>")?;
    }
    write!(out, "</{tag}>")
}

/// Wedges that only meet show seams. So they are drawn without anti-aliasing, and overlap too if they are opaque.
fn write_fan(out: &mut impl Write, id: &str, stops: &[Stop]) -> Result<()> {
    let is_opaque = stops.iter().all(|(_, color)| color.is_opaque());
    let overlap = if is_opaque { WEDGE_TURNS[0] } else { 0.0 };
    writeln!(out, r#"<g id="{id}" shape-rendering="crispEdges">"#)?;
    for ([start, end], color) in wedges(stops) {
        let turns = [if start == 0.0 { -overlap } else { start }, (end + overlap).min(1.0)];
        let [a, b] = turns.map(|turn| DVec2::from_angle(turn * TAU) * WEDGE_LENGTH);
        write!(out, r#"<path d="M0,0 {:.1},{:.1} {:.1},{:.1}Z" fill="{}""#, a.x, a.y, b.x, b.y, Hex(color))?;
        write_opacity(out, "fill-opacity", color)?;
        writeln!(out, "/>")?;
    }
    write!(out, "</g>")
}

/// Where each starts and ends, in turns, and its colour.
fn wedges(stops: &[Stop]) -> Vec<([f64; 2], Rgba8)> {
    let (first, last) = (stops.first().map(|stop| (0.0, stop.1)), stops.last().map(|stop| (1.0, stop.1)));
    let stops: Vec<Stop> = first.into_iter().chain(stops.iter().copied()).chain(last).collect();
    let mut wedges = Vec::new();
    for pair in stops.windows(2) {
        let ((start, from), (end, to)) = (pair[0], pair[1]);
        let change = from.0.iter().zip(to.0).map(|(from, to)| from.abs_diff(to)).max().unwrap_or(0);
        let [fewest, most] = WEDGE_TURNS.map(|turns| (end - start) / turns);
        let count = (f64::from(change) / WEDGE_LEVELS).max(fewest).min(most).ceil();
        wedges.extend((0..count as u32).map(f64::from).map(|index| {
            let mix = |from: u8, to: u8| f64::from(from) + (f64::from(to) - f64::from(from)) * (index + 0.5) / count;
            let color = Rgba8(std::array::from_fn(|channel| mix(from.0[channel], to.0[channel]).round() as u8));
            ([index, index + 1.0].map(|edge| start + (end - start) * edge / count), color)
        }));
    }
    wedges
}
