//! Recognises what the builder makes of counting and of checks.

use super::{Graph, Id, Loop, Op, Predicate, Type};
use crate::value::Kind;

/// An integer as a node plus a constant.
#[derive(Clone, Copy)]
pub struct Sum {
    pub node: Option<Id>,
    pub offset: i64,
}

impl Sum {
    pub const ZERO: Self = Self { node: None, offset: 0 };

    pub fn plus(self, amount: i64) -> Self {
        Self { offset: self.offset + amount, ..self }
    }
}

impl Graph {
    /// The value of a constant integer that fits in 32 bits.
    pub fn small_constant(&self, id: Id) -> Option<i64> {
        let (Op::Constant(bits), Type::Integer) = (self[id].op, self[id].ty) else { return None };
        i32::try_from(bits as i64).ok().map(i64::from)
    }

    /// Looks through guards, and through the adding of constants.
    pub fn sum(&self, mut id: Id) -> Sum {
        let mut offset = 0;
        loop {
            if let Some(constant) = self.small_constant(id) {
                return Sum::ZERO.plus(offset + constant);
            }
            (id, offset) = match (self[id].op, &self[id].inputs[..]) {
                (Op::Guard, &[value, _]) => (value, offset),
                (Op::Add, &[a, b]) if let Some(amount) = self.small_constant(b) => (a, offset + amount),
                (Op::Add, &[a, b]) if let Some(amount) = self.small_constant(a) => (b, offset + amount),
                (Op::Subtract, &[a, b]) if let Some(amount) = self.small_constant(b) => (a, offset - amount),
                _ => return Sum { node: Some(id), offset },
            };
        }
    }

    /// How much an integer parameter of a loop's head grows on every pass, if that is constant.
    pub fn step_of(&self, subject: Loop, parameter: Id) -> Option<i64> {
        let next = self.sum(self.jump_argument(subject.latch, parameter)?);
        (self[parameter].ty == Type::Integer && next.node == Some(parameter)).then_some(next.offset)
    }

    /// Two such nodes are equal if the integer fits in 32 bits.
    pub fn is_wrap_of(&self, wrapped: Id, integer: Id) -> bool {
        self[wrapped].op == Op::Wrap && self[wrapped].inputs[0] == integer
    }

    /// The tag in a condition that says whether its value is a number.
    pub fn tag_tested_for_number(&self, condition: Id) -> Option<Id> {
        let (Op::Compare(Predicate::Below), &[tag, limit]) = (self[condition].op, &self[condition].inputs[..]) else {
            return None;
        };
        (self.small_constant(limit) == Some((Kind::Unit.tag() as i32).into())).then_some(tag)
    }
}
