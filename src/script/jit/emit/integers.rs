//! Whole numbers as plain integers: counters, indices and the sums made of them.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{F64, I64};
use cranelift_codegen::ir::{Block, InstBuilder, InstructionData, Opcode, Value as Register};

use super::super::wholes::Span;
use super::Emitter;
use crate::script::program::{Expr, Operation};
use crate::value::{Kind, Operator};

impl Emitter<'_, '_> {
    /// The integer that a whole expression comes to.
    pub(super) fn integer(&mut self, expr: &Expr) -> Register {
        let (step, operands) = match expr {
            Expr::Local(local) => return self.b.use_var(self.locals[local.0].0),
            Expr::Apply(step, operands) => (*step, operands),
            Expr::Constant(value) => return self.b.ins().iconst(I64, value.as_number().unwrap_or_default() as i64),
            _ => return self.b.ins().iconst(I64, 0),
        };
        match self.function.operation(step) {
            Operation::Binary(operator) => {
                let (a, b) = (self.integer(&operands[0]), self.integer(&operands[1]));
                match operator {
                    Operator::Subtract => self.b.ins().isub(a, b),
                    Operator::Multiply => self.b.ins().imul(a, b),
                    Operator::Remainder => self.b.ins().urem(a, b),
                    _ => self.b.ins().iadd(a, b),
                }
            }
            Operation::Bound => self.integer(&operands[0]),
            Operation::Count => self.count(step, &operands[0]),
            operation => match super::fixed_number(&self.machine.program, self.now, operation) {
                Some(number) => self.integer(&Expr::Constant(number)),
                None => {
                    let number = self.apply(expr, step, operands, F64);
                    self.shifted(number).1
                }
            },
        }
    }

    /// The integer that a number has just been made from, if it has. Cranelift drops the conversion if it is unused.
    pub(super) fn integer_behind(&self, number: Register) -> Option<Register> {
        let graph = &self.b.func.dfg;
        match graph.insts[graph.value_def(number).inst()?] {
            InstructionData::Unary { opcode: Opcode::FcvtFromSint, arg } if graph.value_type(arg) == I64 => Some(arg),
            _ => None,
        }
    }

    fn count(&mut self, step: u32, items: &Expr) -> Register {
        let (items, full, join) = (self.value(items, I64), self.b.create_block(), self.new_join(I64));
        let array = self.open(items, Kind::Array, full);
        let length = self.load(I64, array, self.target.vec.length);
        self.jump_to(join, length);
        self.begin_rare(full);
        let count = self.detour(step, &[items]);
        let count = self.cast(count, F64);
        let count = self.b.ins().fcvt_to_sint_sat(I64, count);
        self.jump_to(join, count);
        self.resume_at(join)
    }

    /// An argument as an integer, if it is in [`Span::PARAMETER`].
    pub(super) fn whole_parameter(&mut self, number: Register, otherwise: Block) -> Register {
        let whole = self.shifted(number).1;
        let is_small = self.b.ins().icmp_imm_u(IntCC::UnsignedLessThanOrEqual, whole, Span::PARAMETER.1 as i64);
        self.require(is_small, otherwise);
        // By bits, which tells -0 from 0.
        let again = self.b.ins().fcvt_from_sint(F64, whole);
        let [again, number] = [again, number].map(|value| self.cast(value, I64));
        let is_exact = self.b.ins().icmp(IntCC::Equal, again, number);
        self.require(is_exact, otherwise);
        whole
    }
}
