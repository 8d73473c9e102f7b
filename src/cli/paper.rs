//! The options that put a picture on a page.

use std::path::Path;

use super::launch::above_zero;
use crate::canvas::{MAX_PIXELS, MAX_SIDE};
use crate::diagnostic::{Checked, Diagnostic};
use crate::export::{Animation, Page, Settings};
use crate::runtime::Launch;

/// A page of shapes needs pixels only for layers and filters, so unless told, it has no more than A2 at 300 dpi.
const MAX_USUAL_VECTOR_PIXELS: u32 = 35_000_000;

#[derive(clap::Args)]
pub struct PaperArgs {
    /// Fit a .png, .svg or .pdf on this page: A0 to A6, Letter, Legal, Tabloid, or like 300x400mm, 30x40cm or 8.5x11in
    #[arg(long, value_name = "PAGE", conflicts_with = "scale")]
    size: Option<Page>,
    /// Pixels to each inch of the page [default: 300]
    #[arg(long, value_name = "N", requires = "size", conflicts_with_all = ["scale", "plotter"], value_parser = above_zero)]
    dpi: Option<f64>,
}

impl PaperArgs {
    /// Fails if they mean nothing for `output`.
    pub fn apply(&self, output: &Path, launch: &mut Launch, settings: &mut Settings) -> Checked<()> {
        let Some(mut page) = self.size else { return Ok(()) };
        let ending = output.extension().unwrap_or_default().to_ascii_lowercase();
        page.dpi = match ending.to_str() {
            Some("svg" | "pdf") => self.dpi.unwrap_or(page.dpi.min(page.finest_dpi(MAX_USUAL_VECTOR_PIXELS, MAX_SIDE))),
            Some("png") if !Animation::can_write(output) => self.dpi.unwrap_or(page.dpi),
            _ => {
                let message = format!("--size is for one picture on a page, which {} is not.", output.display());
                return refuse(message, "Write a .png, .svg or .pdf. For a larger animation, use --scale.".to_owned());
            }
        };
        let [width, height] = page.pixels();
        let size = format!("At {} dpi, this page is {width} by {height} pixels", page.dpi);
        if width.min(height) == 0 {
            return refuse(format!("{size}."), "Give a higher --dpi.".to_owned());
        }
        if width.max(height) > MAX_SIDE || width * height > MAX_PIXELS {
            let (side, finest) = (MAX_PIXELS.isqrt(), page.finest_dpi(MAX_PIXELS, MAX_SIDE));
            return refuse(
                format!("{size}. Each side can be up to {MAX_SIDE}, and the whole as large as {side} by {side}."),
                format!(
                    "Give --dpi {finest} or less, or write a .pdf without --dpi: its shapes are sharp at any size."
                ),
            );
        }
        (launch.page_pixels, settings.page) = (Some([width, height]), Some(page));
        Ok(())
    }
}

fn refuse(message: String, hint: String) -> Checked<()> {
    let mut error = Diagnostic::error(message);
    error.hint = Some(hint);
    Err(error.into())
}
