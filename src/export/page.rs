//! Sheets of paper, and where a canvas goes on one.

mod margin;

use std::ops::RangeInclusive;
use std::str::FromStr;

use glam::{DVec2, dvec2};

pub use margin::margin_color;

pub const MILLIMETRES_PER_INCH: f64 = 25.4;
/// The sides that a PDF's page can have, in millimetres.
const SIDES: RangeInclusive<f64> = 2.0..=5080.0;

const NAMED_SIZES: [(&str, [f64; 2]); 10] = [
    ("a0", [841.0, 1189.0]),
    ("a1", [594.0, 841.0]),
    ("a2", [420.0, 594.0]),
    ("a3", [297.0, 420.0]),
    ("a4", [210.0, 297.0]),
    ("a5", [148.0, 210.0]),
    ("a6", [105.0, 148.0]),
    ("letter", [215.9, 279.4]),
    ("legal", [215.9, 355.6]),
    ("tabloid", [279.4, 431.8]),
];
const UNITS: [(&str, f64); 3] = [("mm", 1.0), ("cm", 10.0), ("in", MILLIMETRES_PER_INCH)];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Page {
    /// The width and height in millimetres, as they were asked for.
    pub size: DVec2,
    /// Pixels to the inch.
    pub dpi: f64,
}

/// A canvas fitted and centred on a page: its point `p` is at `origin + p * scale`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layout {
    /// The page's width and height in millimetres, turned to suit the canvas.
    pub page: DVec2,
    /// The canvas's top left corner, in millimetres.
    pub origin: DVec2,
    /// Millimetres to each sketch unit.
    pub scale: f64,
}

impl Page {
    pub const USUAL_DPI: f64 = 300.0;

    /// Places a canvas of so many sketch units.
    pub fn layout(self, canvas: DVec2) -> Layout {
        let page = self.turned_for(canvas).size;
        let scale = (page / canvas).min_element();
        Layout { page, origin: ((page - canvas * scale) / 2.0).max(DVec2::ZERO), scale }
    }

    /// With its long side along that of the canvas. A square canvas leaves it as it is.
    pub fn turned_for(self, canvas: DVec2) -> Self {
        let is_crosswise = (canvas.x - canvas.y) * (self.size.x - self.size.y) < 0.0;
        if is_crosswise { Self { size: dvec2(self.size.y, self.size.x), ..self } } else { self }
    }

    pub fn pixels(self) -> [u32; 2] {
        (self.size / MILLIMETRES_PER_INCH * self.dpi).round().as_uvec2().to_array()
    }

    /// The highest whole dpi at which it has no more than `total` pixels, and `side` along a side.
    pub fn finest_dpi(self, total: u32, side: u32) -> f64 {
        let fits = |dpi: &u32| {
            let [width, height] = Self { dpi: f64::from(*dpi), ..self }.pixels();
            width.max(height) <= side && u64::from(width) * u64::from(height) <= u64::from(total)
        };
        (1..).take_while(fits).last().unwrap_or(1).into()
    }
}

/// A name such as `A3`, or two lengths such as `300x400mm`.
impl FromStr for Page {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim().to_lowercase();
        let size = match NAMED_SIZES.iter().find(|(name, _)| *name == text) {
            Some((_, size)) => DVec2::from(*size),
            None => measured_size(&text)?,
        };
        if !SIDES.contains(&size.x) || !SIDES.contains(&size.y) {
            return Err(format!("each side must be from {} to {} mm", SIDES.start(), SIDES.end()));
        }
        Ok(Self { size, dpi: Self::USUAL_DPI })
    }
}

fn measured_size(text: &str) -> Result<DVec2, &'static str> {
    match text.split_once(['x', '×']).and_then(|(width, height)| length(width).zip(length(height))) {
        Some(((width, own_unit), (height, Some(unit)))) => Ok(dvec2(width * own_unit.unwrap_or(unit), height * unit)),
        Some(_) => Err("it must end in mm, cm or in, as 300x400mm does. For more pixels without a page, use --scale"),
        None => Err("it must be A0 to A6, Letter, Legal, Tabloid, or like 300x400mm, 30x40cm or 8.5x11in"),
    }
}

/// The number, and the millimetres in its unit if it has one.
fn length(text: &str) -> Option<(f64, Option<f64>)> {
    let text = text.trim();
    let with_unit = UNITS.iter().find_map(|(name, unit)| Some((text.strip_suffix(name)?, Some(*unit))));
    let (number, unit) = with_unit.unwrap_or((text, None));
    Some((number.trim().parse().ok()?, unit))
}
