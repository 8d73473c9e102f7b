//! What an export is told besides the pictures.

use super::Page;

#[derive(Clone, Default)]
pub struct Settings {
    /// Goes in the metadata, so that the picture can be made again.
    pub seed: u32,
    /// Whether a GIF has every frame, even if it must then play more slowly.
    pub keeps_every_frame: bool,
    pub page: Option<Page>,
}

impl Settings {
    pub fn with_seed(seed: u32) -> Self {
        Self { seed, ..Self::default() }
    }
}
