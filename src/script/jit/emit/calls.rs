//! Calls: of helpers, of built-ins, and of the sketch's own functions.

use std::mem::offset_of;
use std::rc::Rc;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I32, I64};
use cranelift_codegen::ir::{Block, InstBuilder, Type, Value as Register};

use super::super::helpers::{self, Helper, MethodWay, Site};
use super::frame::ENTRY;
use super::{Emitter, Join};
use crate::script::machine::MAX_DEPTH;
use crate::script::program::Expr;
use crate::value::{FunctionId, Kind, Symbol, TraceEntry, Value};

impl Emitter<'_, '_> {
    fn site(&mut self, step: u32, count: usize) -> Rc<Site> {
        let at = TraceEntry { function: self.function.id, step: if step == ENTRY { 0 } else { step } };
        let new = || Rc::new(Site::new(self.machine, self.jit, at, self.function.operation(at.step), count));
        self.sites.entry(step).or_insert_with(new).clone()
    }

    fn site_address(&mut self, step: u32, count: usize) -> Register {
        let site = self.site(step, count);
        self.address(Rc::as_ptr(&site))
    }

    pub(super) fn require_present(&mut self, bits: Register, otherwise: Block) {
        let absent = self.constant(Value::ABSENT, I64);
        let is_present = self.b.ins().icmp(IntCC::NotEqual, bits, absent);
        self.require(is_present, otherwise);
    }

    pub(super) fn call_helper(&mut self, helper: Helper, step: u32, count: usize, first: Register) -> Register {
        let (site, helper) = (self.site_address(step, count), self.address(helper as *const u8));
        let call = self.b.ins().call_indirect(self.target.helper, helper, &[self.cx, site, first]);
        self.b.inst_results(call)[0]
    }

    /// Performs a step in full, for a case that is rare.
    pub(super) fn detour(&mut self, step: u32, operands: &[Register]) -> Register {
        let (first, site) = (self.stage(0, operands), self.site_address(step, operands.len()));
        self.b.ins().call(self.target.detour, &[self.cx, site, first]);
        let result = self.load(I64, first, 0);
        self.require_present(result, self.handler);
        let block = self.b.current_block();
        block.into_iter().for_each(|block| self.b.set_cold_block(block));
        result
    }

    fn through(&mut self, helper: Helper, step: u32, operands: &[Register], want: Type) -> Register {
        let first = self.stage(0, operands);
        let result = self.call_helper(helper, step, operands.len(), first);
        self.require_present(result, self.handler);
        self.cast(result, want)
    }

    /// Performs a step in full, for one that has no quick case.
    pub(super) fn perform_on(&mut self, step: u32, operands: &[Register], want: Type) -> Register {
        self.through(helpers::perform, step, operands, want)
    }

    pub(super) fn call_perform(&mut self, step: u32, operands: &[Expr], want: Type) -> Register {
        let values = self.operands(operands, &[]);
        self.perform_on(step, &values, want)
    }

    pub(super) fn call_builtin(&mut self, step: u32, operands: &[Expr], want: Type) -> Register {
        let values = self.operands(operands, &[]);
        self.through(helpers::builtin, step, &values, want)
    }

    pub(super) fn call_function(&mut self, step: u32, id: FunctionId, operands: &[Expr], want: Type) -> Register {
        let values = self.operands(operands, &[]);
        let (frame, not_ready, join) = (self.stage(0, &values), self.b.create_block(), self.new_join(want));
        let code = self.address(&self.jit.progress(id).code);
        self.call_code(step, values.len(), code, frame, not_ready, join);
        self.begin_rare(not_ready);
        let result = self.call_helper(helpers::perform, step, values.len(), frame);
        self.require_present(result, self.handler);
        self.jump_to(join, result);
        self.resume_at(join)
    }

    pub(super) fn call_method(&mut self, step: u32, name: Symbol, operands: &[Expr], want: Type) -> Register {
        let values = self.operands(operands, &[I64]);
        // The gap is the callee's slot, which a method never reads.
        let (first, join) = (self.stage(1, &values), self.new_join(want));
        let mut classes = self.machine.program.defined.classes.by_id.values();
        if classes.any(|class| class.methods.contains_key(self.now.heap.names.text(name))) {
            let (site, elsewhere) = (self.site(step, values.len()), self.b.create_block());
            let object = self.open(values[0], Kind::Object, elsewhere);
            let way = self.cached(&raw const site.methods, object, elsewhere);
            let (code, frame) =
                (self.load(I64, way, offset_of!(MethodWay, code) as i32), self.b.ins().iadd_imm_s(first, -8));
            self.call_code(step, values.len(), code, frame, elsewhere, join);
            self.b.switch_to_block(elsewhere);
        }
        let result = self.call_helper(helpers::method, step, values.len(), first);
        self.require_present(result, self.handler);
        self.jump_to(join, result);
        self.resume_at(join)
    }

    /// Calls the compiled function whose address is at `code`. If it has none yet, or the calls are too deep,
    /// goes to `not_ready`.
    fn call_code(&mut self, step: u32, count: usize, code: Register, frame: Register, not_ready: Block, join: Join) {
        let code = self.load(I64, code, 0);
        self.require(code, not_ready);
        let counter = self.address(self.machine.depth.as_ptr());
        let depth = self.load(I32, counter, 0);
        let has_room = self.b.ins().icmp_imm_u(IntCC::UnsignedLessThan, depth, i64::from(MAX_DEPTH));
        self.require(has_room, not_ready);
        let deeper = self.b.ins().iadd_imm_s(depth, 1);
        self.store(deeper, counter, 0);
        let call = self.b.ins().call_indirect(self.target.code, code, &[self.cx, frame]);
        let (result, failed) = (self.b.inst_results(call)[0], self.b.create_block());
        self.store(depth, counter, 0);
        self.require_present(result, failed);
        self.jump_to(join, result);
        self.begin_rare(failed);
        self.call_helper(helpers::unwind, step, count, frame);
        self.b.ins().jump(self.handler, &[]);
    }
}
