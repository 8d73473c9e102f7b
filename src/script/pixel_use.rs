//! Tells whether a sketch can depend on its own picture.

use super::Script;
use super::ir::program::{Function, Operation};
use crate::api::reads_canvas;

impl Script {
    /// Whether any of its code reads or saves the canvas's pixels.
    pub fn may_read_canvas(&self) -> bool {
        let mut operations = self.code.program.all_functions().flat_map(Function::operations);
        operations.any(|operation| matches!(operation, Operation::Builtin(entry) if reads_canvas(*entry)))
    }
}
