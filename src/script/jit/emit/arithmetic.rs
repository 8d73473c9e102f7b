//! Arithmetic on numbers.
//!
//! Every value that is not a number is a NaN, and arithmetic on a NaN gives a NaN. So the operands need no
//! checks: the operation is simply done, and done again in full if its result is not a number.

use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::types::{F64, I32, I64};
use cranelift_codegen::ir::{Block, InstBuilder, Type, Value as Register};

use super::Emitter;
use crate::api::Owner;
use crate::script::program::{Expr, Operation};
use crate::value::{Operator, Value};

/// Adding this to a whole number of less than 51 bits leaves that number in the low bits of the sum.
pub const WHOLE_SHIFT: f64 = (3u64 << 51) as f64;

/// Whether this is a built-in that is an instruction or two.
pub fn is_instruction(operation: &Operation) -> bool {
    matches!(operation, Operation::Builtin(entry)
        if entry.owner == Owner::Global && matches!(entry.builtin.name, "abs" | "sqrt" | "floor" | "ceil" | "min" | "max" | "constrain"))
}

impl Emitter<'_, '_> {
    pub(super) fn arithmetic(&mut self, step: u32, operands: &[Expr], want: Type) -> Register {
        use Operator::*;
        let (operation, can_round) = (self.function.operation(step), self.target.can_round);
        let name = if let Operation::Builtin(entry) = operation { entry.builtin.name } else { "" };
        let is_square = matches!(operands, [_, Expr::Constant(power)] if *power == Value::number(2.0));
        let values = self.operands(operands, &vec![F64; operands.len()]);
        let (a, b) = (values[0], values[values.len() - 1]);
        let result = match (operation, name, values.len()) {
            (Operation::Binary(Add | Append), ..) => self.b.ins().fadd(a, b),
            (Operation::Binary(Subtract), ..) => self.b.ins().fsub(a, b),
            (Operation::Binary(Multiply), ..) => self.b.ins().fmul(a, b),
            (Operation::Binary(Divide), ..) => self.b.ins().fdiv(a, b),
            (Operation::Binary(Power), ..) if is_square => self.b.ins().fmul(a, a),
            (Operation::Negate, ..) => self.b.ins().fneg(a),
            (Operation::Bound, ..) => a,
            (_, "abs", 1) => self.b.ins().fabs(a),
            (_, "sqrt", 1) => self.b.ins().sqrt(a),
            (_, "floor", 1) if can_round => self.b.ins().floor(a),
            (_, "ceil", 1) if can_round => self.b.ins().ceil(a),
            (_, "min" | "max", 2) => {
                return self
                    .quick_or_full(step, &values, want, |emitter, full, _| emitter.extreme(name == "min", a, b, full));
            }
            (_, "constrain", 3) => {
                return self.quick_or_full(step, &values, want, |emitter, full, _| {
                    let capped = emitter.extreme(true, a, values[2], full);
                    emitter.extreme(false, capped, values[1], full)
                });
            }
            (Operation::Binary(Remainder), ..) if can_round => {
                return self.quick_or_full(step, &values, want, |emitter, full, _| emitter.remainder(a, b, full));
            }
            (Operation::Binary(operator @ (BitAnd | BitOr | BitXor | ShiftLeft | ShiftRight)), ..) => {
                return self
                    .quick_or_full(step, &values, want, |emitter, full, _| emitter.bitwise(*operator, a, b, full));
            }
            _ => return self.perform_on(step, &values, want),
        };
        if operands.iter().all(|operand| self.numbers.is_number(operand)) {
            return self.cast(result, want);
        }
        self.quick_or_full(step, &values, want, |emitter, full, _| {
            emitter.require_float(FloatCC::Ordered, result, result, full);
            result
        })
    }

    pub(super) fn require_float(&mut self, order: FloatCC, a: Register, b: Register, otherwise: Block) {
        let holds = self.b.ins().fcmp(order, a, b);
        self.require(holds, otherwise);
    }

    fn extreme(&mut self, least: bool, a: Register, b: Register, full: Block) -> Register {
        self.require_float(FloatCC::Ordered, a, b, full);
        let (low, high) = if least { (a, b) } else { (b, a) };
        let first_wins = self.b.ins().fcmp(FloatCC::LessThan, low, high);
        self.b.ins().select(first_wins, a, b)
    }

    /// A fused multiply rounds only once, so a remainder that lands in range is exact.
    fn remainder(&mut self, a: Register, b: Register, full: Block) -> Register {
        let size = self.b.ins().fabs(a);
        let quotient = self.b.ins().fdiv(size, b);
        let quotient = self.b.ins().floor(quotient);
        let quotient = self.b.ins().fneg(quotient);
        let (rest, zero) = (self.b.ins().fma(quotient, b, size), self.b.ins().f64const(0.0));
        self.require_float(FloatCC::GreaterThanOrEqual, rest, zero, full);
        self.require_float(FloatCC::LessThan, rest, b, full);
        self.b.ins().fcopysign(rest, a)
    }

    /// A whole number as an integer. Any other value goes to `otherwise`, or gives more than 50 bits.
    pub(super) fn whole(&mut self, number: Register, otherwise: Block) -> Register {
        let (rounded, integer) = self.shifted(number);
        self.require_float(FloatCC::UnorderedOrEqual, rounded, number, otherwise);
        integer
    }

    /// A number rounded, as a float and as an integer. From 51 bits up, the integer is only sure to be large.
    pub(super) fn shifted(&mut self, number: Register) -> (Register, Register) {
        let shift = self.b.ins().f64const(WHOLE_SHIFT);
        let shifted = self.b.ins().fadd(number, shift);
        let bits = self.cast(shifted, I64);
        (self.b.ins().fsub(shifted, shift), self.b.ins().iadd_imm_s(bits, -(WHOLE_SHIFT.to_bits() as i64)))
    }

    fn bitwise(&mut self, operator: Operator, a: Register, b: Register, full: Block) -> Register {
        let [a, b] = [a, b].map(|number| {
            let whole = self.whole(number, full);
            let offset = self.b.ins().iadd_imm_s(whole, 1 << 50);
            let is_small = self.b.ins().icmp_imm_u(IntCC::UnsignedLessThan, offset, 1 << 51);
            self.require(is_small, full);
            self.b.ins().ireduce(I32, whole)
        });
        let bits = match operator {
            Operator::BitAnd => self.b.ins().band(a, b),
            Operator::BitOr => self.b.ins().bor(a, b),
            Operator::BitXor => self.b.ins().bxor(a, b),
            Operator::ShiftLeft => self.b.ins().ishl(a, b),
            _ => self.b.ins().sshr(a, b),
        };
        self.b.ins().fcvt_from_sint(F64, bits)
    }
}
