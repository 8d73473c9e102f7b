//! Conditions, as jumps.

use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::types::{F64, I64};
use cranelift_codegen::ir::{Block, InstBuilder, Type, Value as Register};

use super::Emitter;
use crate::script::program::{Expr, Operation};
use crate::value::{Kind, Operator, Value};

impl Emitter<'_, '_> {
    /// A condition as a value.
    pub(super) fn truth(&mut self, condition: &Expr, want: Type) -> Register {
        let join = self.new_join(want);
        self.fork(condition, |emitter, taken| {
            let value = emitter.constant(taken.into(), want);
            emitter.jump_to(join, value);
        });
        self.resume_at(join)
    }

    /// Goes to `yes` or `no` by an expression that is sure to be a boolean.
    pub(super) fn branch(&mut self, condition: &Expr, yes: Block, no: Block) {
        use Operator::*;
        let Expr::Apply(step, operands) = condition else {
            return match condition {
                Expr::Constant(value) => _ = self.b.ins().jump(if *value == Value::TRUE { yes } else { no }, &[]),
                Expr::If(parts) => {
                    self.fork(&parts[0], |emitter, taken| emitter.branch(&parts[if taken { 1 } else { 2 }], yes, no))
                }
                _ => self.branch_on_value(condition, yes, no),
            };
        };
        match self.function.operation(*step) {
            Operation::Binary(operator)
                if *operator != Contains && operands.iter().all(|operand| self.wholes.is_whole(operand)) =>
            {
                let order = match operator {
                    Less => IntCC::SignedLessThan,
                    LessOrEqual => IntCC::SignedLessThanOrEqual,
                    Greater => IntCC::SignedGreaterThan,
                    GreaterOrEqual => IntCC::SignedGreaterThanOrEqual,
                    Equal => IntCC::Equal,
                    _ => IntCC::NotEqual,
                };
                let (a, b) = (self.integer(&operands[0]), self.integer(&operands[1]));
                let holds = self.b.ins().icmp(order, a, b);
                self.b.ins().brif(holds, yes, &[], no, &[]);
            }
            Operation::Not => self.branch(&operands[0], no, yes),
            Operation::Binary(Less) => self.order(*step, operands, FloatCC::LessThan, yes, no),
            Operation::Binary(LessOrEqual) => self.order(*step, operands, FloatCC::LessThanOrEqual, yes, no),
            Operation::Binary(Greater) => self.order(*step, operands, FloatCC::GreaterThan, yes, no),
            Operation::Binary(GreaterOrEqual) => self.order(*step, operands, FloatCC::GreaterThanOrEqual, yes, no),
            Operation::Binary(Equal) => self.equality(*step, operands, [yes, no], yes, no),
            Operation::Binary(NotEqual) => self.equality(*step, operands, [no, yes], yes, no),
            operation @ (Operation::IsText | Operation::IsFunction) => {
                let kinds = if matches!(operation, Operation::IsText) {
                    Kind::Text..=Kind::Key
                } else {
                    Kind::Function..=Kind::Function
                };
                let value = self.value(&operands[0], I64);
                let matches = self.is_among(value, *kinds.start(), *kinds.end());
                self.b.ins().brif(matches, yes, &[], no, &[]);
            }
            Operation::Condition => {
                let (value, other) = (self.value(&operands[0], I64), self.b.create_block());
                let is_boolean = self.is_among(value, Kind::Boolean, Kind::Boolean);
                self.require(is_boolean, other);
                self.branch_on_bits(value, Value::TRUE, yes, no);
                self.decide_in_full(other, *step, &[value], yes, no);
            }
            _ => self.branch_on_value(condition, yes, no),
        }
    }

    fn branch_on_value(&mut self, condition: &Expr, yes: Block, no: Block) {
        let value = self.value(condition, I64);
        self.branch_on_bits(value, Value::TRUE, yes, no);
    }

    fn branch_on_bits(&mut self, value: Register, expected: Value, yes: Block, no: Block) {
        let expected = self.constant(expected, I64);
        let same = self.b.ins().icmp(IntCC::Equal, value, expected);
        self.b.ins().brif(same, yes, &[], no, &[]);
    }

    fn decide_in_full(&mut self, block: Block, step: u32, operands: &[Register], yes: Block, no: Block) {
        self.begin_rare(block);
        let result = self.detour(step, operands);
        self.branch_on_bits(result, Value::TRUE, yes, no);
    }

    /// Whether a value's kind is from `first` to `last`.
    pub(super) fn is_among(&mut self, value: Register, first: Kind, last: Kind) -> Register {
        use cranelift_codegen::ir::types::I32;
        let bits = self.cast(value, I64);
        let tag = self.b.ins().ushr_imm_u(bits, 32);
        let tag = self.b.ins().ireduce(I32, tag);
        if first == last {
            return self.b.ins().icmp_imm_s(IntCC::Equal, tag, i64::from(first.tag() as i32));
        }
        let offset = self.b.ins().iadd_imm_s(tag, -i64::from(first.tag() as i32));
        self.b.ins().icmp_imm_u(IntCC::UnsignedLessThanOrEqual, offset, i64::from(last.tag() - first.tag()))
    }

    /// Anything that is not a number is a NaN, so an ordered pair is a pair of numbers.
    fn order(&mut self, step: u32, operands: &[Expr], order: FloatCC, yes: Block, no: Block) {
        let values = self.operands(operands, &[F64, F64]);
        if !operands.iter().all(|operand| self.numbers.is_number(operand)) {
            let (full, numbers) = (self.b.create_block(), self.b.create_block());
            let ordered = self.b.ins().fcmp(FloatCC::Ordered, values[0], values[1]);
            self.b.ins().brif(ordered, numbers, &[], full, &[]);
            self.decide_in_full(full, step, &values, yes, no);
            self.b.switch_to_block(numbers);
        }
        let holds = self.b.ins().fcmp(order, values[0], values[1]);
        self.b.ins().brif(holds, yes, &[], no, &[]);
    }

    fn equality(&mut self, step: u32, operands: &[Expr], [same, different]: [Block; 2], yes: Block, no: Block) {
        let is_plain = |operand: &Expr| matches!(operand, Expr::Constant(value) if value.is(Kind::Unit) || value.is(Kind::Boolean));
        let known_numbers = operands.iter().filter(|operand| self.numbers.is_number(operand)).count();
        let values = self.operands(operands, if known_numbers > 0 { &[F64, F64] } else { &[] });
        let [by_bits, by_number, full] = [(); 3].map(|()| self.b.create_block());
        if operands.iter().any(is_plain) {
            self.b.ins().jump(by_bits, &[]);
        } else if known_numbers == 2 {
            self.b.ins().jump(by_number, &[]);
        } else {
            if known_numbers == 0 {
                // Objects are equal only to themselves, and so are two literals.
                let has_identity = self.is_among(values[0], Kind::Array, Kind::Native);
                let [first, second] =
                    [values[0], values[1]].map(|value| self.is_among(value, Kind::Literal, Kind::Literal));
                let (are_literals, [not_object, not_literals]) =
                    (self.b.ins().band(first, second), [(); 2].map(|()| self.b.create_block()));
                self.b.ins().brif(has_identity, by_bits, &[], not_object, &[]);
                self.b.switch_to_block(not_object);
                self.b.ins().brif(are_literals, by_bits, &[], not_literals, &[]);
                self.b.switch_to_block(not_literals);
            }
            let [a, b] = [values[0], values[1]].map(|value| self.cast(value, F64));
            let ordered = self.b.ins().fcmp(FloatCC::Ordered, a, b);
            self.b.ins().brif(ordered, by_number, &[], full, &[]);
        }
        self.b.switch_to_block(by_bits);
        let [a, b] = [values[0], values[1]].map(|value| self.cast(value, I64));
        let equal = self.b.ins().icmp(IntCC::Equal, a, b);
        self.b.ins().brif(equal, same, &[], different, &[]);
        self.b.switch_to_block(by_number);
        let [a, b] = [values[0], values[1]].map(|value| self.cast(value, F64));
        let equal = self.b.ins().fcmp(FloatCC::Equal, a, b);
        self.b.ins().brif(equal, same, &[], different, &[]);
        self.decide_in_full(full, step, &values, yes, no);
    }
}
