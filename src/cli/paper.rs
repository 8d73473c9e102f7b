//! The options that put a picture on a page.

use std::path::Path;

use crate::diagnostic::Checked;
use crate::export::Settings;
use crate::runtime::Launch;

#[derive(clap::Args)]
pub struct PaperArgs {}

impl PaperArgs {
    /// Fails if they mean nothing for `output`.
    pub fn apply(&self, _output: &Path, _: &mut Launch, _: &mut Settings) -> Checked<()> {
        Ok(())
    }
}
