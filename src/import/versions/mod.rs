//! Rewrites a sketch for an older p5.js as one for 2.4.

use super::Project;
use crate::diagnostic::Checked;

pub fn translate(_: &mut Project) -> Checked<()> {
    Ok(())
}
