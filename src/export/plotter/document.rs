//! Sorts what shows into a layer for each pen, and writes the SVG.

use std::io::{Result, Write};

use glam::IVec2;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::cut::{Cutter, length};
use super::drawing::{Drawing, Ink};
use super::sheet::{DOT_LENGTH, Polyline, Sheet, TOLERANCE};

/// The lines of one pen, each with its width in steps.
type Layer = IndexMap<Polyline, f64, FxBuildHasher>;

pub struct Document {
    sheet: Sheet,
    /// In the order in which their colours were first drawn.
    layers: IndexMap<Ink, Layer, FxBuildHasher>,
}

impl Document {
    pub fn new(drawing: &mut Drawing, sheet: Sheet) -> Self {
        let (min, max) = (sheet.canvas.min, sheet.canvas.max);
        let canvas = drawing.add_region(vec![vec![vec![min, min.with_x(max.x), max, min.with_y(max.y)]]], false);
        let strokes = std::mem::take(&mut drawing.strokes);
        let cutter = Cutter::new(drawing, canvas);
        let mut layers = IndexMap::<Ink, Layer, FxBuildHasher>::default();
        for (stroke, (order, width)) in strokes {
            for mut piece in cutter.pieces(&stroke, order) {
                piece.dedup();
                // Plotting programs skip a line of no length.
                if length(&piece) < TOLERANCE {
                    let (dot, reach) = (piece[0], IVec2::X * (DOT_LENGTH / 2.0) as i32);
                    piece = vec![(dot - reach).max(min), (dot + reach).min(max)];
                }
                layers.entry(stroke.ink).or_default().entry(piece).or_insert(width);
            }
        }
        Self { sheet, layers }
    }

    pub fn layer_count(&self) -> usize {
        self.layers.len()
    }

    pub fn write(&self, out: &mut dyn Write, seed: u32) -> Result<()> {
        writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
        write!(out, r#"<svg xmlns="http://www.w3.org/2000/svg" "#)?;
        writeln!(
            out,
            r#"xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" {}>"#,
            self.sheet.size_attributes()
        )?;
        writeln!(out, "<metadata>Seed: {seed}</metadata>")?;
        for (([red, green, blue], layer), number) in self.layers.iter().zip(1..) {
            let color = format!("#{red:02x}{green:02x}{blue:02x}");
            write!(out, r#"<g id="layer{number}" inkscape:groupmode="layer" inkscape:label="{number} {color}" "#)?;
            writeln!(out, r#"fill="none" stroke="{color}" stroke-linecap="round" stroke-linejoin="round">"#)?;
            for (line, &width) in layer {
                self.write_path(out, line, width)?;
            }
            writeln!(out, "</g>")?;
        }
        writeln!(out, "</svg>")
    }

    fn write_path(&self, out: &mut dyn Write, line: &[IVec2], width: f64) -> Result<()> {
        let (points, ending) = match line {
            [first, _, _, .., last] if first == last => (&line[..line.len() - 1], " Z"),
            _ => (line, ""),
        };
        write!(out, r#"<path stroke-width="{}" d="M"#, self.sheet.number(width.max(1.0)))?;
        for (index, point) in points.iter().enumerate() {
            let [x, y] = point.to_array().map(|steps| self.sheet.number(steps.into()));
            write!(out, "{}{x},{y}", if index == 0 { "" } else { " L" })?;
        }
        writeln!(out, r#"{ending}"/>"#)
    }
}
