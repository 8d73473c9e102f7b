//! Tells whether a sketch can depend on its own picture, or on the shapes that made it.

use super::Script;
use super::ir::program::{Expr, Function, Operation};
use crate::api::{Owner, VectorFormat, reads_canvas, table};
use crate::value::Heap;

impl Script {
    /// Whether any of its code reads or saves the canvas's pixels.
    pub fn may_read_canvas(&self) -> bool {
        let mut operations = self.code.program.all_functions().flat_map(Function::operations);
        operations.any(|operation| matches!(operation, Operation::Builtin(entry) if reads_canvas(*entry)))
    }

    /// Whether it saves a picture, and has a string that could name an SVG or a PDF.
    pub(super) fn may_save_vectors(&self, heap: &Heap) -> bool {
        let called = |operation: &Operation| match operation {
            Operation::Builtin(entry) => Some(*entry),
            Operation::Method(name) => table().function(Owner::Class("Graphics"), heap.names.text(*name)),
            _ => None,
        };
        let names_vectors = |expr: &Expr| match expr {
            Expr::Constant(value) => heap.text(*value).and_then(VectorFormat::of).is_some(),
            _ => false,
        };
        let functions = || self.code.program.all_functions();
        let mut calls = functions().flat_map(Function::operations).filter_map(called);
        calls.any(|entry| matches!(entry.builtin.name, "save" | "saveCanvas"))
            && functions().any(|function| function.body.any(&names_vectors))
    }
}
