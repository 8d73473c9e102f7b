//! Stands in for `jit` in a build without the compiler. Its types have no values, so nothing here can run.

use super::ir::program::Function;
use super::vm::interpreter::Code;
use super::vm::machine::{Machine, Tier};
use crate::api::Context;
use crate::value::{FunctionId, Outcome, Value};

pub enum Jit {}

pub struct Caller<'a>(&'a Jit);

impl Jit {
    pub fn for_tier(_: Tier, _function_count: usize) -> Option<Self> {
        None
    }

    pub fn declined(&self, _: FunctionId) -> Option<&str> {
        match *self {}
    }

    pub fn add_roots(&self, _: &mut Vec<Value>) {
        match *self {}
    }

    pub fn forget(&self, _: FunctionId) {
        match *self {}
    }

    pub fn accept(&self, _: &Machine, _: &Function, _: &Code, _stack_left: usize) -> Option<Caller<'_>> {
        match *self {}
    }
}

impl Caller<'_> {
    pub fn call(&self, _: &mut Context, _: [Value; 2], _: &[Value]) -> Outcome {
        match *self.0 {}
    }
}
