//! The formats that the host writes for a sketch, since they need threads and temporary files.

use std::io::{Error, Result};
use std::path::Path;
use std::time::Duration;

use super::Files;
use crate::canvas::{Canvas, PendingFrame};
use crate::files::Scratch;

#[derive(Clone, Copy)]
pub enum VectorFormat {
    Svg,
    Pdf,
}

impl VectorFormat {
    /// The format that a name, or an extension alone, ends in.
    pub fn of(name: &str) -> Option<Self> {
        let extension = name.rsplit('.').next()?;
        [Self::Svg, Self::Pdf].into_iter().find(|format| extension.eq_ignore_ascii_case(format.extension()))
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Svg => "svg",
            Self::Pdf => "pdf",
        }
    }
}

#[derive(Clone, Copy)]
pub struct GifPlan {
    pub seed: u32,
    pub frames: u64,
    pub keeps_every_frame: bool,
}

pub trait Encoders: Sync {
    fn start_gif(&self, plan: GifPlan, out: &Path) -> Result<Box<dyn GifEncoder>>;

    /// Gives what the user should know, as a sentence that follows the file's name.
    fn write_vectors(&self, canvas: &mut Canvas, format: VectorFormat, seed: u32, out: &Path)
    -> Result<Option<String>>;
}

pub trait GifEncoder: Send {
    fn push(&mut self, frame: PendingFrame, shown_for: Duration) -> Result<()>;

    fn finish(self: Box<Self>) -> Result<()>;
}

/// How the seed is written where a format has only a comment for it.
pub fn seed_comment(seed: u32) -> String {
    format!("Seed: {seed}")
}

impl Files {
    /// The host's encoders, and a temporary file for one of them to write.
    pub(in crate::api) fn draft(&self, extension: &str) -> Result<(&'static dyn Encoders, Scratch)> {
        let encoders = self.rules.encoders.ok_or_else(|| Error::other("this program cannot write such files"))?;
        Ok((encoders, Scratch::new(extension)?))
    }
}
