//! Emits calls to runtime helpers and to other compiled functions.
//!
//! Roots and operands are spilled to the frame, and the callee gets the address of the first operand. A callee that
//! fails returns `Value::ABSENT`, and the caller then takes an exit.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{F64, I8, I32, I64};
use cranelift_codegen::ir::{AbiParam, Block, InstBuilder, MemFlagsData, Signature, Value as Register};

use super::Emitter;
use crate::script::jit::deoptimise::Reason;
use crate::script::jit::graph::{CallKind, Id, SideExit};
use crate::script::jit::helpers::{self, Site};
use crate::script::jit::{MAX_INLINED, layout};
use crate::script::vm::machine::MAX_DEPTH;
use crate::value::{FunctionId, Value};

impl Emitter<'_, '_> {
    /// Calls a function that takes the context and these arguments, and gives a value.
    pub(super) fn call_at(&mut self, address: Register, arguments: &[Register]) -> Register {
        let arguments = [&[self.own_context()], arguments].concat();
        let params = arguments.iter().map(|&argument| AbiParam::new(self.b.func.dfg.value_type(argument))).collect();
        let signature = Signature { params, returns: vec![AbiParam::new(I64)], call_conv: self.environment.convention };
        let signature = self.b.import_signature(signature);
        let call = self.b.ins().call_indirect(signature, address, &arguments);
        self.b.inst_results(call)[0]
    }

    pub(super) fn call_helper(&mut self, helper: *const (), arguments: &[Register]) -> Register {
        let helper = self.address(helper);
        self.call_at(helper, arguments)
    }

    /// Calls a helper from a cold block, through the trampoline that saves every register.
    pub(super) fn trampoline(&mut self, helper: *const (), subject: Register, first: Register) -> Register {
        let (helper, trampoline) = (self.address(helper), self.address(self.environment.trampoline.1));
        self.b.ins().call_indirect(self.environment.trampoline.0, trampoline, &[self.cx, subject, first, helper]);
        self.load(I64, first, 0)
    }

    fn is_present(&mut self, bits: Register) -> Register {
        let absent = self.b.ins().iconst(I64, Value::ABSENT.bits() as i64);
        self.b.ins().icmp(IntCC::NotEqual, bits, absent)
    }

    /// Goes to `next` with a result, unless it is that of a failure.
    fn continue_unless_failed(&mut self, result: Register, next: Block, failure: SideExit) {
        let (is_present, stub) = (self.is_present(result), self.stub(failure));
        let arguments = if self.b.block_params(next).is_empty() { &[][..] } else { &[result.into()] };
        self.b.ins().brif(is_present, next, arguments, stub, &[]);
    }

    /// Spills the collector's roots, then the operands, and gives the address of the first operand.
    pub(super) fn spill_inputs(&mut self, inputs: &[Id], operands: usize) -> Register {
        let (operands, roots) = inputs.split_at(operands);
        let values: Vec<_> = roots.iter().chain(operands).map(|&id| self.storable(id)).collect();
        self.spill(&values, roots.len())
    }

    pub(super) fn call(&mut self, id: Id, call_kind: CallKind, site: usize) -> Option<Register> {
        match (self.worker, call_kind) {
            (Some(worker), CallKind::Variable(index)) => {
                let (known, is_present) = self.cached_variable(index);
                self.require(is_present, worker.leave);
                return Some(known);
            }
            (Some(worker), _) => {
                self.check_room(worker);
                return None;
            }
            (None, CallKind::Poll) => {
                #[cfg(feature = "internals")]
                self.count(|probe| &probe.polls);
                (!self.graph[id].is_needless).then_some(())?;
            }
            _ => {}
        }
        let (inputs, failure, site) = (&self.graph[id].inputs, self.graph[id].exit?, &*self.graph.sites[site]);
        let next = self.b.create_block();
        let result = (call_kind != CallKind::Poll).then(|| self.b.append_block_param(next, I64));
        let is_cold = self.skip_if_needless(call_kind, next);
        #[cfg(feature = "internals")]
        if !is_cold {
            self.count(|probe| &probe.calls);
        }
        let first = self.spill_inputs(inputs, site.count);
        if let CallKind::MachineCode(function) = call_kind {
            self.call_code(function, site, first, next, failure);
        }
        let mut arguments = vec![self.address(site), first];
        let helper = match call_kind {
            CallKind::Join => helpers::join as *const (),
            CallKind::Item => helpers::item as *const (),
            CallKind::Builtin => helpers::builtin as *const (),
            CallKind::Leaf => helpers::leaf as *const (),
            CallKind::Member => helpers::member as *const (),
            CallKind::Read | CallKind::Variable(_) => helpers::read as *const (),
            CallKind::Perform | CallKind::Poll => helpers::perform as *const (),
            CallKind::MachineCode(function) => {
                arguments.push(self.b.ins().iconst(I32, i64::from(function.0)));
                helpers::invoke as *const ()
            }
        };
        let outcome =
            if is_cold { self.trampoline(helper, arguments[0], first) } else { self.call_helper(helper, &arguments) };
        self.continue_unless_failed(outcome, next, failure);
        self.b.switch_to_block(next);
        result
    }

    /// A built-in variable from the cache, and whether it was there.
    fn cached_variable(&mut self, index: usize) -> (Register, Register) {
        let variables = self.load(I64, self.cx, layout::VARIABLES + self.environment.processor.vec.pointer);
        let known = self.load(I64, variables, 8 * index as i32);
        (known, self.is_present(known))
    }

    /// Polls and reads of variables seldom need their call. For those, jumps to `next` in the usual case, continues in
    /// a cold block, and returns true.
    fn skip_if_needless(&mut self, call_kind: CallKind, next: Block) -> bool {
        let (is_needless, known) = match call_kind {
            CallKind::Poll => {
                let flag = self.address(self.environment.attention);
                let raised = self.b.ins().atomic_load(I8, MemFlagsData::trusted(), flag);
                (self.b.ins().icmp_imm_u(IntCC::Equal, raised, 0), None)
            }
            CallKind::Variable(index) => {
                let (known, is_present) = self.cached_variable(index);
                (is_present, Some(known.into()))
            }
            _ => return false,
        };
        let cold = self.cold_block();
        self.b.ins().brif(is_needless, next, known.as_slice(), cold, &[]);
        self.b.switch_to_block(cold);
        true
    }

    /// Calls a function's machine code. If it has none yet, or calls are nested very deeply, continues in a cold block.
    fn call_code(&mut self, function: FunctionId, site: &Site, frame: Register, next: Block, (snapshot, _): SideExit) {
        let (not_ready, code) = (self.cold_block(), self.address(&self.environment.jit.progress(function).whole.code));
        let code = self.load(I64, code, 0);
        self.require(code, not_ready);
        let counter = self.address(self.environment.machine.depth.as_ptr());
        let depth = self.load(I32, counter, 0);
        let deeper = self.b.ins().iadd_imm_s(depth, i64::from(site.depth) + 1);
        let has_room = self.b.ins().icmp_imm_u(IntCC::UnsignedLessThan, deeper, i64::from(MAX_DEPTH - MAX_INLINED));
        self.require(has_room, not_ready);
        self.store(deeper, counter, 0);
        let result = self.call_at(code, &[frame]);
        self.store(depth, counter, 0);
        self.continue_unless_failed(result, next, (snapshot, Reason::CalleeFailed));
        self.b.switch_to_block(not_ready);
    }

    pub(super) fn calculate(&mut self, builtin: usize, numbers: &[Register]) -> Register {
        let first = self.spill(numbers, 0);
        let [builtin, count] = [builtin, numbers.len()].map(|word| self.b.ins().iconst(I64, word as i64));
        self.call_helper(helpers::calculate as *const (), &[builtin, first, count])
    }

    pub(super) fn or_else(
        &mut self,
        function: usize,
        usual: Register,
        argument: Register,
        truths: &[Register],
    ) -> Register {
        let (cold, next) = (self.cold_block(), self.b.create_block());
        truths.iter().for_each(|&truth| self.require(truth, cold));
        self.b.ins().jump(next, &[usual.into()]);
        self.b.switch_to_block(cold);
        let (function, first) = (self.b.ins().iconst(I64, function as i64), self.spill(&[argument], 0));
        let result = self.trampoline(helpers::apply as *const (), function, first);
        let result = self.cast(result, F64);
        self.b.ins().jump(next, &[result.into()]);
        self.b.switch_to_block(next);
        self.b.append_block_param(next, F64)
    }
}
