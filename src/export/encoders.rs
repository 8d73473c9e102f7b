//! Lends the exports to a sketch's own `save` and `saveGif`.

use std::io::Result;
use std::path::Path;
use std::time::Duration;

use super::{Animation, Settings, Svg, VectorExport};
use crate::api::{Encoders, GifEncoder, GifPlan, VectorFormat};
use crate::canvas::{Canvas, PendingFrame};

pub struct Exports;

impl Encoders for Exports {
    fn start_gif(&self, plan: GifPlan, out: &Path) -> Result<Box<dyn GifEncoder>> {
        let settings = Settings { keeps_every_frame: plan.keeps_every_frame, ..Settings::with_seed(plan.seed) };
        Ok(Box::new(Animation::create_loop(out, &settings, plan.frames)?))
    }

    fn write_vectors(
        &self,
        canvas: &mut Canvas,
        format: VectorFormat,
        seed: u32,
        out: &Path,
    ) -> Result<Option<String>> {
        match format {
            VectorFormat::Svg => retrace::<Svg>(canvas, seed, out),
            #[cfg(not(target_family = "wasm"))]
            VectorFormat::Pdf => retrace::<super::Pdf>(canvas, seed, out),
            #[cfg(target_family = "wasm")]
            VectorFormat::Pdf => Err(std::io::Error::other("a web page cannot write a PDF, but it can write an SVG")),
        }
    }
}

fn retrace<Export: VectorExport>(canvas: &mut Canvas, seed: u32, out: &Path) -> Result<Option<String>> {
    let export = Export::new(&Settings::with_seed(seed))?;
    canvas.retrace(&export.tap());
    export.write(&canvas.end_frame(), out)
}

impl GifEncoder for Animation {
    fn push(&mut self, frame: PendingFrame, shown_for: Duration) -> Result<()> {
        Animation::push(self, frame, shown_for)
    }

    fn finish(self: Box<Self>) -> Result<()> {
        Animation::finish(*self)
    }
}
