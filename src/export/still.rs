//! One frame as a PNG.

use std::io::Result;
use std::path::Path;

use crate::api::write_atomically;
use crate::canvas::Frame;

pub fn write_png(frame: &Frame, path: &Path) -> Result<()> {
    write_atomically(path, |out| {
        let mut encoder = png::Encoder::new(out, frame.width, frame.height);
        encoder.set_color(png::ColorType::Rgba);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&frame.to_rgba())?;
        Ok(writer.finish()?)
    })
}
