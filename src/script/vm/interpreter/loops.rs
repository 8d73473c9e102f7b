//! Superinstructions for `for` loops: the poll, the test, taking the item and counting on, all in one dispatch.
//!
//! The plain ops stay in their places behind the loop's head, for unusual cases and for an observer to see.

use super::code::{Op, Register};
use super::fast::{needs_attention, position};
use super::{Observer, Registers};
use crate::api::Context;
use crate::value::Value;

/// What a loop's limit is.
#[derive(Clone, Copy, PartialEq)]
pub enum Limit {
    Exclusive,
    Inclusive,
    /// An array, whose items the loop takes.
    Array,
}

/// The start of a pass: test `counter` against `limit`, set `variable`, and add `step` to `counter`.
#[derive(Clone, Copy)]
pub struct Pass {
    counter: Register,
    limit: Register,
    step: Register,
    variable: Register,
    head: u32,
    /// The place of the op that adds. The loop's body follows it.
    advance: u32,
    exit: u32,
}

/// Fuses each loop that starts as a `for` does, at its head and at each jump back to it.
pub fn fuse(ops: &mut [Op], first_temporary: usize) {
    for at in 0..ops.len() {
        let fused = match ops[at] {
            Op::Loop => recognise(ops, at, first_temporary as Register),
            Op::Jump(to) if let Op::For(limit, pass) = ops[to as usize] => Some(Op::For(limit, pass)),
            _ => None,
        };
        if let Some(fused) = fused {
            ops[at] = fused;
        }
    }
}

fn recognise(ops: &[Op], head: usize, first_temporary: Register) -> Option<Op> {
    let (kind, test, limit, branch) = match *ops.get(head + 2..)? {
        [Op::Less(test, branch), ..] => (Limit::Exclusive, test, test.b, branch),
        [Op::LessOrEqual(test, branch), ..] => (Limit::Inclusive, test, test.b, branch),
        [Op::Count(count), Op::Less(test, branch), ..] if test.b == count.to && count.to >= first_temporary => {
            (Limit::Array, test, count.a, branch)
        }
        _ => return None,
    };
    let counter = test.a;
    let (variable, add) = match (kind, ops.get(branch.then as usize..)?) {
        (Limit::Array, &[Op::Item(item), Op::Add(add), ..]) if (item.a, item.b) == (limit, counter) => (item.to, add),
        (Limit::Exclusive | Limit::Inclusive, &[Op::Move(copy), Op::Add(add), ..]) if copy.a == counter => {
            (copy.to, add)
        }
        _ => return None,
    };
    // The test's result is not stored, so it must be a temporary that only the branch reads.
    let is_only_tested = test.to >= first_temporary && branch.then != branch.otherwise;
    let (head, advance, exit) = (head as u32, branch.then + 1, branch.otherwise);
    (is_only_tested && add.a == counter && add.to == counter)
        .then_some(Op::For(kind, Pass { counter, limit, step: add.b, variable, head, advance, exit }))
}

impl Pass {
    /// Runs the fused op at `at`, and gives the place of the next.
    #[inline(always)]
    pub fn run<O: Observer>(&self, kind: Limit, at: usize, cx: &Context, registers: Registers) -> usize {
        let head = self.head as usize;
        if O::IS_PRESENT {
            return if at == head { head + 1 } else { head };
        }
        self.start(kind, cx, registers).map_or(head + 1, |next| next as usize)
    }

    /// `None` leaves the pass to the plain ops, with nothing changed.
    #[inline(always)]
    fn start(&self, kind: Limit, cx: &Context, registers: Registers) -> Option<u32> {
        if needs_attention(cx) {
            return None;
        }
        let float = |register: Register| f64::from_bits(registers[register as usize].get().bits());
        let (counter, limit) = (registers[self.counter as usize].get(), registers[self.limit as usize].get());
        let item = if kind == Limit::Array {
            let (items, position) = (cx.heap.array(limit)?, position(counter)?);
            if position == items.len() {
                return Some(self.exit);
            }
            *items.get(position)?
        } else {
            let (count, limit) = (f64::from_bits(counter.bits()), f64::from_bits(limit.bits()));
            if !(count < limit || count == limit && kind == Limit::Inclusive) {
                return (count >= limit).then_some(self.exit);
            }
            counter
        };
        registers[self.variable as usize].set(item);
        let sum = float(self.counter) + float(self.step);
        if sum.is_nan() {
            std::hint::cold_path();
            return Some(self.advance);
        }
        registers[self.counter as usize].set(Value::from_bits(sum.to_bits()));
        Some(self.advance + 1)
    }
}
