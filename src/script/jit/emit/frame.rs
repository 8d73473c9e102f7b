//! Locals and operands, and keeping the collector informed of them.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{F64, I8, I64};
use cranelift_codegen::ir::{InstBuilder, Type, Value as Register};

use super::super::helpers;
use super::Emitter;
use super::arithmetic::is_instruction;
use crate::script::program::{Expr, Local, Operation};
use crate::value::{Operator, Value};

/// The step number of the site that stands for the function's entry.
pub const ENTRY: u32 = u32::MAX;

impl Emitter<'_, '_> {
    /// Lays out the frame, and loads the parameters.
    pub(super) fn enter(&mut self) {
        let function = self.function;
        let given = Local::FIRST_PARAMETER + function.parameters;
        let mut is_calculated_with = vec![false; function.locals.len()];
        function.body.walk(&mut |expr| match function.applied(expr) {
            Some((Operation::Binary(Operator::Equal | Operator::NotEqual), _)) => {}
            Some((Operation::Binary(_) | Operation::Negate, operands)) => {
                for operand in operands {
                    if let Expr::Local(local) = operand {
                        is_calculated_with[local.0] = true;
                    }
                }
            }
            _ => {}
        });
        self.top = given;
        let unexpected = self.b.create_block();
        for (index, is_calculated_with) in is_calculated_with.into_iter().enumerate() {
            let is_whole = self.wholes.is_whole(&Expr::Local(Local(index)));
            let is_number = is_whole || self.numbers.is_number(&Expr::Local(Local(index)));
            let ty = if !is_whole && (is_number || is_calculated_with) { F64 } else { I64 };
            let slot = (!is_number).then(|| if index < given { index } else { self.reserve() });
            let variable = self.b.declare_var(ty);
            self.locals.push((variable, ty, slot));
            if index < given && is_whole {
                let number = self.load(F64, self.frame, 8 * index as i32);
                let integer = self.whole_parameter(number, unexpected);
                self.b.def_var(variable, integer);
            } else if index < given {
                if is_number {
                    let bits = self.load(I64, self.frame, 8 * index as i32);
                    let is_number = self.is_number(bits);
                    self.require(is_number, unexpected);
                }
                let value = self.load(ty, self.frame, 8 * index as i32);
                self.b.def_var(variable, value);
            }
        }
        self.extent = self.top;
        let (ran, yes) = (self.address(self.machine.ran[function.id.0 as usize].as_ptr()), self.b.ins().iconst(I8, 1));
        self.store(yes, ran, 0);
        let body = self.b.create_block();
        self.b.ins().jump(body, &[]);
        self.begin_rare(unexpected);
        let result = self.call_helper(helpers::generalise, ENTRY, given, self.frame);
        self.b.ins().return_(&[result]);
        self.b.switch_to_block(body);
    }

    fn reserve(&mut self) -> usize {
        self.top += 1;
        self.extent = self.extent.max(self.top);
        self.top - 1
    }

    pub(super) fn is_number(&mut self, value: Register) -> Register {
        let (bits, limit) = (self.cast(value, I64), self.b.ins().iconst(I64, Value::FIRST_TAGGED as i64));
        self.b.ins().icmp(IntCC::UnsignedLessThan, bits, limit)
    }

    pub(super) fn local(&mut self, local: Local, want: Type) -> Register {
        let value = self.b.use_var(self.locals[local.0].0);
        self.cast(value, want)
    }

    pub(super) fn set_local(&mut self, local: Local, value: &Expr) {
        let (variable, ty, slot) = self.locals[local.0];
        let value = if self.wholes.is_whole(&Expr::Local(local)) { self.integer(value) } else { self.value(value, ty) };
        self.b.def_var(variable, value);
        if let Some(slot) = slot {
            self.store(value, self.frame, 8 * slot as i32);
        } else if self.deepest_uses[local.0] > self.loops.len() {
            // Cranelift works a number out where it is first needed, which would be on every pass of the inner loop.
            // Storing it makes it needed here.
            self.stage(0, &[value]);
        }
    }

    /// The type that an expression has with no conversion, where its user does not mind.
    pub(super) fn natural_type(&self, expr: &Expr) -> Type {
        match (expr, self.function.applied(expr)) {
            _ if self.numbers.is_number(expr) => F64,
            (Expr::Local(local), _) => self.locals[local.0].1,
            (_, Some((Operation::Binary(_) | Operation::Negate, _))) => F64,
            _ => I64,
        }
    }

    /// Evaluates operands in order, each as its entry in `types`, or past those as it comes.
    pub(super) fn operands(&mut self, operands: &[Expr], types: &[Type]) -> Vec<Register> {
        let may_collect = |expr: &Expr| match self.function.applied(expr) {
            Some((operation @ Operation::Builtin(_), _)) => !is_instruction(operation),
            Some((Operation::Poll | Operation::Call(_) | Operation::CallValue | Operation::Method(_), _)) => true,
            _ => false,
        };
        let last_risk = operands.iter().skip(1).rposition(|operand| operand.any(&may_collect)).map_or(0, |at| at + 1);
        let top = self.top;
        let mut values = Vec::new();
        for (index, operand) in operands.iter().enumerate() {
            let value = self.value(operand, types.get(index).copied().unwrap_or_else(|| self.natural_type(operand)));
            if index < last_risk && !self.numbers.is_number(operand) && !matches!(operand, Expr::Constant(_)) {
                let slot = self.reserve();
                self.store(value, self.frame, 8 * slot as i32);
            }
            values.push(value);
        }
        self.top = top;
        values
    }

    /// Writes values to the top of the frame, leaving `gap` slots first, and gives the address of the first.
    pub(super) fn stage(&mut self, gap: usize, values: &[Register]) -> Register {
        let first = self.top + gap;
        // One more, for the result of a step that has no operands.
        self.extent = self.extent.max(first + values.len() + 1);
        for (index, &value) in values.iter().enumerate() {
            self.store(value, self.frame, 8 * (first + index) as i32);
        }
        self.b.ins().iadd_imm_s(self.frame, 8 * first as i64)
    }
}

/// Notes, for each local, how many loops are round its most deeply nested use.
pub fn note_uses(expr: &Expr, depth: usize, deepest: &mut [usize]) {
    if let Expr::Local(local) = expr {
        deepest[local.0] = deepest[local.0].max(depth);
    }
    let depth = depth + usize::from(matches!(expr, Expr::Loop(_)));
    expr.children().iter().for_each(|child| note_uses(child, depth, deepest));
}
