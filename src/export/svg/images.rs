//! Images as embedded PNGs, each written once however often it is drawn.

use std::io::{Result, Write};
use std::sync::Weak;

use base64::engine::general_purpose::STANDARD;
use base64::write::EncoderWriter;
use glam::{DAffine2, DVec2, uvec2};
use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};
use rustc_hash::{FxHashMap, FxHashSet};

use super::shapes::{write_opacity, write_transform};
use crate::canvas::Bitmap;
use crate::canvas::display_list::{Command, Placement};

/// How many images are remembered before they are forgotten and defined anew.
const MAX_REMEMBERED: usize = 4096;

#[derive(Default)]
pub struct Images {
    /// By the address of its pixels, each image's number and a hold that keeps that address from being used again.
    defined: FxHashMap<usize, (usize, Weak<Vec<u32>>)>,
    count: usize,
    tints: FxHashSet<[u8; 3]>,
}

impl Images {
    pub fn write(&mut self, out: &mut impl Write, placement: &Placement, command: &Command) -> Result<()> {
        let Placement { bitmap, source: [from, to], target: [start, end], smooth, .. } = placement;
        let number = self.define(out, bitmap)?;
        let tint = self.define_tint(out, command.fill.0)?;
        let (part, whole) = (to - from, uvec2(bitmap.width, bitmap.height).as_dvec2());
        let placed = DAffine2::from_scale_angle_translation((end - start) / part, 0.0, *start);
        write!(out, "<g{tint}")?;
        write_opacity(out, "opacity", command.fill)?;
        write_transform(out, &(command.transform * placed))?;
        if !smooth {
            write!(out, r#" image-rendering="optimizeSpeed" style="image-rendering:pixelated""#)?;
        }
        let image = format!(r##"<use xlink:href="#image{number}"/>"##);
        if part == whole {
            return writeln!(out, ">{image}</g>");
        }
        let (DVec2 { x, y }, DVec2 { x: width, y: height }) = (from, part);
        writeln!(out, r#"><svg width="{width}" height="{height}" viewBox="{x} {y} {width} {height}">{image}</svg></g>"#)
    }

    fn define(&mut self, out: &mut impl Write, bitmap: &Bitmap) -> Result<usize> {
        let identity = bitmap.identity();
        let address = identity.as_ptr().addr();
        if let Some(&(number, _)) = self.defined.get(&address) {
            return Ok(number);
        }
        if self.defined.len() == MAX_REMEMBERED {
            self.defined.clear();
        }
        self.count += 1;
        self.defined.insert(address, (self.count, identity));
        let pixels = [bitmap.width, bitmap.height];
        write!(out, "<defs>")?;
        write_image(out, &format!("image{}", self.count), pixels.map(f64::from), pixels, &bitmap.to_rgba())?;
        write!(out, "</defs>")?;
        Ok(self.count)
    }

    /// The attribute that tints an image, if it needs one.
    fn define_tint(&mut self, out: &mut impl Write, [red, green, blue, _]: [u8; 4]) -> Result<String> {
        let levels = [red, green, blue];
        if levels == [255; 3] {
            return Ok(String::new());
        }
        let id = format!("tint{red:02x}{green:02x}{blue:02x}");
        if self.tints.insert(levels) {
            let [r, g, b] = levels.map(|level| f32::from(level) / 255.0);
            write!(out, r#"<filter id="{id}" color-interpolation-filters="sRGB">"#)?;
            writeln!(out, r#"<feColorMatrix values="{r} 0 0 0 0 0 {g} 0 0 0 0 0 {b} 0 0 0 0 0 1 0"/></filter>"#)?;
        }
        Ok(format!(r#" filter="url(#{id})""#))
    }
}

pub fn write_image(out: &mut impl Write, id: &str, size: [f64; 2], pixels: [u32; 2], rgba: &[u8]) -> Result<()> {
    write!(out, r#"<image id="{id}" width="{}" height="{}" xlink:href="data:image/png;base64,"#, size[0], size[1])?;
    let mut text = EncoderWriter::new(out, &STANDARD);
    let encoded = PngEncoder::new(&mut text).write_image(rgba, pixels[0], pixels[1], ExtendedColorType::Rgba8);
    encoded.map_err(std::io::Error::other)?;
    writeln!(text.finish()?, r#""/>"#)
}
