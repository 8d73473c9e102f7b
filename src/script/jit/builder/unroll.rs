//! Loop unrolling, for short loops such as those over a cell's neighbours.
//!
//! While a loop's counter and end are both constants, `flow` translates its body again for each pass and builds no
//! loop. The counter is then a constant in each copy, so tests and indices that depend on it fold away.

use super::Builder;
use crate::script::ir::bytecode::{Instruction, Operand};
use crate::script::ir::program::Operation;
use crate::value::Operator;

/// Limits on the passes of one loop, the instructions in one pass, and all unrolled instructions together.
const MOST_UNROLLED_PASSES: f64 = 5.0;
const MOST_IN_UNROLLED_PASS: usize = 80;
const MOST_UNROLLED: usize = 2000;

impl Builder<'_> {
    /// Whether to unroll the next pass of the loop that starts at the current instruction.
    pub(super) fn unrolls(&mut self, latch: usize) -> bool {
        let pass = &self.call.routine.bytecode.code[self.call.at..latch];
        let number = |operand: &Operand| match *operand {
            Operand::Register(register) => {
                self.graph.constant(self.state.registers[self.call.base + register])?.as_number()
            }
            Operand::Constant(value) => value.as_number(),
        };
        let [_, _, test, Instruction::Unless(..), ..] = pass else { return false };
        let (Some(Operation::Binary(Operator::Less | Operator::LessOrEqual)), [counter, end]) =
            (test.operation(), test.operands())
        else {
            return false;
        };
        let is_worth_it =
            number(counter).zip(number(end)).is_some_and(|(counter, end)| end - counter <= MOST_UNROLLED_PASSES)
                && pass.len() <= MOST_IN_UNROLLED_PASS.min(MOST_UNROLLED - self.unrolled)
                && !pass.iter().filter_map(Instruction::operation).any(Operation::is_call);
        self.unrolled += usize::from(is_worth_it) * pass.len();
        is_worth_it
    }
}
