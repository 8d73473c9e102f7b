//! Blocks, branches and loops.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{F64, I8, I64};
use cranelift_codegen::ir::{InstBuilder, MemFlagsData, Type, Value as Register};

use super::Emitter;
use crate::script::program::Expr;
use crate::value::Value;

impl Emitter<'_, '_> {
    pub(super) fn value(&mut self, expr: &Expr, want: Type) -> Register {
        match expr {
            Expr::Constant(value) => return self.constant(*value, want),
            _ if self.wholes.is_whole(expr) => {
                let integer = self.integer(expr);
                let number = self.b.ins().fcvt_from_sint(F64, integer);
                return self.cast(number, want);
            }
            Expr::Local(local) => return self.local(*local, want),
            Expr::Apply(step, operands) => return self.apply(expr, *step, operands, want),
            Expr::If(parts) => {
                let join = self.new_join(want);
                self.fork(&parts[0], |emitter, taken| {
                    let value = emitter.value(&parts[if taken { 1 } else { 2 }], want);
                    emitter.jump_to(join, value);
                });
                return self.resume_at(join);
            }
            Expr::Loop(body) => {
                let (start, end) = (self.b.create_block(), self.new_join(want));
                self.b.ins().jump(start, &[]);
                self.b.switch_to_block(start);
                self.loops.push((start, end));
                self.value(body, I64);
                self.loops.pop();
                self.b.ins().jump(start, &[]);
                return self.resume_at(end);
            }
            Expr::Block(items) => {
                if let Some((last, rest)) = items.split_last() {
                    rest.iter().for_each(|item| _ = self.value(item, self.natural_type(item)));
                    return self.value(last, want);
                }
            }
            Expr::SetLocal(local, value) => self.set_local(*local, value),
            Expr::Break(_) | Expr::Continue | Expr::Return(_) => self.leave(expr),
            Expr::Try(parts) => self.try_catch(&parts[0], &parts[1]),
        }
        self.constant(Value::UNIT, want)
    }

    /// Emits one way for a true condition and one for a false. Each must end its block.
    pub(super) fn fork(&mut self, condition: &Expr, mut way: impl FnMut(&mut Self, bool)) {
        let (yes, no) = (self.b.create_block(), self.b.create_block());
        self.branch(condition, yes, no);
        for (block, taken) in [(yes, true), (no, false)] {
            self.b.switch_to_block(block);
            way(self, taken);
        }
    }

    fn leave(&mut self, expr: &Expr) {
        let value = self.value(expr.children().first().unwrap_or(&Expr::UNIT), I64);
        match (expr, self.loops.last().copied()) {
            (Expr::Break(_), Some((_, end))) => self.jump_to(end, value),
            (Expr::Continue, Some((start, _))) => _ = self.b.ins().jump(start, &[]),
            _ => _ = self.b.ins().return_(&[value]),
        }
        // Whatever follows is never reached, and Cranelift drops it.
        let unreachable = self.b.create_block();
        self.b.switch_to_block(unreachable);
    }

    fn try_catch(&mut self, body: &Expr, handler: &Expr) {
        let (caught, end) = (self.b.create_block(), self.b.create_block());
        let outer = std::mem::replace(&mut self.handler, caught);
        self.value(body, I64);
        self.handler = outer;
        self.b.ins().jump(end, &[]);
        self.b.switch_to_block(caught);
        self.value(handler, I64);
        self.b.ins().jump(end, &[]);
        self.b.switch_to_block(end);
    }

    pub(super) fn poll(&mut self, step: u32, want: Type) -> Register {
        self.quick_or_full(step, &[], want, |emitter, full, _| {
            let flag = emitter.address(emitter.now.heap.attention.as_ptr());
            let raised = emitter.b.ins().atomic_load(I8, MemFlagsData::trusted(), flag);
            let is_calm = emitter.b.ins().icmp_imm_u(IntCC::Equal, raised, 0);
            emitter.require(is_calm, full);
            emitter.constant(Value::UNIT, want)
        })
    }
}
