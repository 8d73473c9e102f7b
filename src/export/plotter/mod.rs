//! To come.

use std::io::{ErrorKind, Result};
use std::path::Path;

use super::{Settings, VectorExport};
use crate::canvas::{PendingFrame, Tap};

pub struct Plotter;

impl VectorExport for Plotter {
    fn new(_: &Settings) -> Result<Self> {
        Err(ErrorKind::Unsupported.into())
    }

    fn tap(&self) -> Tap {
        std::sync::Arc::new(|_| ())
    }

    fn write(&self, _: &PendingFrame, _: &Path) -> Result<Option<String>> {
        Ok(None)
    }
}
