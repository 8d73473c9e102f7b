//! Rewrites instance mode as global mode.

use super::Project;
use crate::diagnostic::Checked;

pub fn unwrap(_: &mut Project) -> Checked<()> {
    Ok(())
}
