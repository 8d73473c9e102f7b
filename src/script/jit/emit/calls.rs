//! The instructions for nodes that call: helpers, and other compiled code.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{F64, I8, I32, I64};
use cranelift_codegen::ir::{AbiParam, Block, InstBuilder, MemFlagsData, Signature, Value as Register};

use super::Emitter;
use crate::script::jit::deoptimise::Reason;
use crate::script::jit::graph::{Id, Leave, Way};
use crate::script::jit::helpers::{self, Site};
use crate::script::jit::{MAX_INLINED, layout};
use crate::script::vm::machine::MAX_DEPTH;
use crate::value::{FunctionId, Value};

impl Emitter<'_, '_> {
    /// Calls a function that takes the context and these arguments, and gives a value.
    pub(super) fn call_at(&mut self, address: Register, arguments: &[Register]) -> Register {
        let arguments = [&[self.cx], arguments].concat();
        let params = arguments.iter().map(|&argument| AbiParam::new(self.b.func.dfg.value_type(argument))).collect();
        let signature = Signature { params, returns: vec![AbiParam::new(I64)], call_conv: self.setting.convention };
        let signature = self.b.import_signature(signature);
        let call = self.b.ins().call_indirect(signature, address, &arguments);
        self.b.inst_results(call)[0]
    }

    pub(super) fn call_helper(&mut self, helper: *const (), arguments: &[Register]) -> Register {
        let helper = self.address(helper);
        self.call_at(helper, arguments)
    }

    /// Calls a helper from a rare block, without disturbing the registers of the code round it.
    pub(super) fn detour(&mut self, helper: *const (), subject: Register, first: Register) -> Register {
        let (helper, detour) = (self.address(helper), self.address(self.setting.detour.1));
        self.b.ins().call_indirect(self.setting.detour.0, detour, &[self.cx, subject, first, helper]);
        self.load(I64, first, 0)
    }

    fn is_present(&mut self, bits: Register) -> Register {
        let absent = self.b.ins().iconst(I64, Value::ABSENT.bits() as i64);
        self.b.ins().icmp(IntCC::NotEqual, bits, absent)
    }

    /// Goes to `next` with a result, unless it is that of a failure.
    fn hand_on(&mut self, result: Register, next: Block, failure: Leave) {
        let (is_present, stub) = (self.is_present(result), self.stub(failure));
        let arguments = if self.b.block_params(next).is_empty() { &[][..] } else { &[result.into()] };
        self.b.ins().brif(is_present, next, arguments, stub, &[]);
    }

    /// Writes what the collector must keep, then the operands, and gives the address of the first operand.
    pub(super) fn stage(&mut self, inputs: &[Id], operands: usize) -> Register {
        let (operands, roots) = inputs.split_at(operands);
        let values: Vec<_> = roots.iter().chain(operands).map(|&id| self.storable(id)).collect();
        self.put_by(&values, roots.len())
    }

    pub(super) fn call(&mut self, id: Id, way: Way, site: usize) -> Option<Register> {
        let (inputs, failure, site) = (&self.graph[id].inputs, self.graph[id].leave?, &*self.graph.sites[site]);
        let next = self.b.create_block();
        let result = (way != Way::Poll).then(|| self.b.append_block_param(next, I64));
        let is_rare = self.skip_if_needless(way, next);
        let first = self.stage(inputs, site.count);
        if let Way::MachineCode(function) = way {
            self.call_code(function, site, first, next, failure);
        }
        let mut arguments = vec![self.address(site), first];
        let helper = match way {
            Way::Builtin => helpers::builtin as *const (),
            Way::Quiet => helpers::quiet as *const (),
            Way::Member => helpers::member as *const (),
            Way::Ask | Way::Variable(_) => helpers::ask as *const (),
            Way::Perform | Way::Poll => helpers::perform as *const (),
            Way::MachineCode(function) => {
                arguments.push(self.b.ins().iconst(I32, i64::from(function.0)));
                helpers::invoke as *const ()
            }
        };
        let outcome =
            if is_rare { self.detour(helper, arguments[0], first) } else { self.call_helper(helper, &arguments) };
        self.hand_on(outcome, next, failure);
        self.b.switch_to_block(next);
        result
    }

    /// For the calls that are mostly not needed, goes straight to `next` then, and on in a rare block otherwise.
    fn skip_if_needless(&mut self, way: Way, next: Block) -> bool {
        let (is_needless, known) = match way {
            Way::Poll => {
                let flag = self.address(self.setting.attention);
                let raised = self.b.ins().atomic_load(I8, MemFlagsData::trusted(), flag);
                (self.b.ins().icmp_imm_u(IntCC::Equal, raised, 0), None)
            }
            Way::Variable(index) => {
                let variables = self.load(I64, self.cx, layout::VARIABLES + self.setting.target.vec.pointer);
                let known = self.load(I64, variables, 8 * index as i32);
                (self.is_present(known), Some(known.into()))
            }
            _ => return false,
        };
        let rare = self.rare_block();
        self.b.ins().brif(is_needless, next, known.as_slice(), rare, &[]);
        self.b.switch_to_block(rare);
        true
    }

    /// Calls a function's code. If it has none yet, or the calls are very deep, goes on in a rare block instead.
    fn call_code(&mut self, function: FunctionId, site: &Site, frame: Register, next: Block, (snapshot, _): Leave) {
        let (not_ready, code) = (self.rare_block(), self.address(&self.setting.jit.progress(function).whole.code));
        let code = self.load(I64, code, 0);
        self.require(code, not_ready);
        let counter = self.address(self.setting.machine.depth.as_ptr());
        let depth = self.load(I32, counter, 0);
        let deeper = self.b.ins().iadd_imm_s(depth, i64::from(site.depth) + 1);
        let has_room = self.b.ins().icmp_imm_u(IntCC::UnsignedLessThan, deeper, i64::from(MAX_DEPTH - MAX_INLINED));
        self.require(has_room, not_ready);
        self.store(deeper, counter, 0);
        let result = self.call_at(code, &[frame]);
        self.store(depth, counter, 0);
        self.hand_on(result, next, (snapshot, Reason::CalleeFailed));
        self.b.switch_to_block(not_ready);
    }

    pub(super) fn calculate(&mut self, builtin: usize, numbers: &[Register]) -> Register {
        let first = self.put_by(numbers, 0);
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
        let (rare, next) = (self.rare_block(), self.b.create_block());
        truths.iter().for_each(|&truth| self.require(truth, rare));
        self.b.ins().jump(next, &[usual.into()]);
        self.b.switch_to_block(rare);
        let (function, first) = (self.b.ins().iconst(I64, function as i64), self.put_by(&[argument], 0));
        let result = self.detour(helpers::apply as *const (), function, first);
        let result = self.cast(result, F64);
        self.b.ins().jump(next, &[result.into()]);
        self.b.switch_to_block(next);
        self.b.append_block_param(next, F64)
    }
}
