//! The body of a vectorised [array loop](crate::script::jit::array_loops), which takes a group of passes at once.
//!
//! A group loads and calculates, then makes one test of all its conditions, and only then stores. So a group that fails
//! has changed nothing, and the ordinary loop can start from its first pass.

use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::types::{F64X2, I64, I64X2};
use cranelift_codegen::ir::{Block, InstBuilder, MemFlagsData, Value as Register};
use rustc_hash::FxHashMap;

use super::Emitter;
use super::array_entry::GROUP;
use super::lanes::Lanes;
use crate::script::jit::array_loops::{Action, ArrayLoop, ITEM};
use crate::script::jit::graph::{Id, Op, Type};

impl Emitter<'_, '_> {
    /// Emits the loop over `bytes` of each array. `first` holds the nodes of its first pass. It ends by jumping to `done`
    /// with the bytes that it has got through.
    pub(super) fn array_loop(
        &mut self,
        plan: &ArrayLoop,
        first: &FxHashMap<Id, Register>,
        bytes: Register,
        done: Block,
    ) {
        let (graph, head) = (self.graph, self.b.create_block());
        let operands: Vec<_> = plan.in_lanes.iter().flat_map(|&action| plan.operands(graph, action)).collect();
        let mut lanes = FxHashMap::<Id, Lanes>::default();
        for &id in operands.iter().filter(|&&id| plan.stride(graph, id) == Some(0)) {
            let ty = graph[id].ty;
            let value = self.scalar_as(first, id, ty);
            let content = if ty == Type::Any { value } else { self.lane_content(value, ty) };
            lanes.insert(id, self.splat(content));
        }
        let mut contents = FxHashMap::default();
        for &id in plan.accesses.iter().filter(|&&id| matches!(graph[id].op, Op::Store(..))) {
            if plan.stride(graph, graph[id].inputs[1]) == Some(0) {
                let bits = self.scalar_as(first, graph[id].inputs[1], Type::Any);
                contents.insert(id, self.splat(bits));
            }
        }
        let start = self.b.ins().iconst(I64, 0);
        self.b.ins().jump(head, &[start.into()]);

        self.b.switch_to_block(head);
        let offset = self.b.append_block_param(head, I64);
        for id in operands {
            if let Some(stride) = plan.stride(graph, id).filter(|_| !lanes.contains_key(&id)) {
                let passes = self.b.ins().ushr_imm_u(offset, i64::from(ITEM.ilog2()));
                let lowest = self.after(plan, first, id, passes);
                lanes.insert(id, self.counting_from(lowest, stride));
            }
        }
        let (mut loaded, mut failures, mut stores) = (FxHashMap::<Id, Lanes>::default(), Vec::new(), Vec::new());
        for &action in &plan.in_lanes {
            let inputs: Vec<_> = plan.operands(graph, action).iter().map(|id| lanes[id]).collect();
            match action {
                Action::Require(_, wanted) => {
                    failures.extend(if wanted { self.opposite(inputs[0]) } else { inputs[0] })
                }
                // Every value that is not a number has the bits of a NaN. A real NaN is left to the ordinary loop too.
                Action::RequireNumber(_) => {
                    for pair in inputs[0].chunks(2) {
                        let has_nan = self.b.ins().fcmp(FloatCC::Unordered, pair[0], pair[1]);
                        failures.push(self.cast(has_nan, F64X2));
                    }
                }
                Action::Compute(id) if plan.aliases.contains_key(&id) => _ = lanes.insert(id, inputs[0]),
                Action::Compute(id) => match (graph[id].op, graph[id].inputs[0]) {
                    (Op::Store(..), address) => stores.push((address, contents.get(&id).copied().unwrap_or(inputs[0]))),
                    (Op::Load(..), address) => {
                        let items = *loaded.entry(address).or_insert_with(|| {
                            let group = self.b.ins().iadd(first[&address], offset);
                            self.load_group(group)
                        });
                        lanes.insert(id, items);
                    }
                    (op, _) => _ = lanes.insert(id, self.on_lanes(op, &inputs)),
                },
            }
        }
        if let Some(failing) = failures.into_iter().reduce(|a, b| self.b.ins().bor(a, b)) {
            let (failing, next) = (self.cast(failing, I64X2), self.b.create_block());
            let failing = self.b.ins().vhigh_bits(I64, failing);
            self.b.ins().brif(failing, done, &[offset.into()], next, &[]);
            self.b.switch_to_block(next);
        }
        for (address, content) in stores {
            let group = self.b.ins().iadd(first[&address], offset);
            (0..).zip(content).for_each(|(at, pair)| _ = self.b.ins().store(unaligned(), pair, group, 16 * at));
        }
        #[cfg(feature = "internals")]
        self.count(|probe| &probe.vector_passes);
        let next = self.b.ins().iadd_imm_s(offset, GROUP);
        let has_more = self.b.ins().icmp(IntCC::UnsignedLessThan, next, bytes);
        self.b.ins().brif(has_more, head, &[next.into()], done, &[next.into()]);
    }

    /// Loads integers and casts them. Cranelift would fold a load of floats into SSE2's comparison, which faults on an
    /// address that is not aligned.
    fn load_group(&mut self, address: Register) -> Lanes {
        self.each(|emitter, at| {
            let bits = emitter.b.ins().load(I64X2, unaligned(), address, 16 * at as i32);
            emitter.cast(bits, F64X2)
        })
    }

    /// An integer in the first lane, and `stride` more in each of the next.
    fn counting_from(&mut self, lowest: Register, stride: i64) -> Lanes {
        let lowest = self.lane_content(lowest, Type::Integer);
        let lowest = self.splat(lowest);
        self.each(|emitter, at| {
            let steps = [0, 1].map(|half| (((2 * at as i64 + half) * stride) as f64).to_le_bytes());
            let steps = emitter.b.func.dfg.constants.insert(steps.as_flattened().into());
            let steps = emitter.b.ins().vconst(F64X2, steps);
            emitter.b.ins().fadd(lowest[at], steps)
        })
    }
}

/// An array's items are aligned to their own size, not to a vector register's.
fn unaligned() -> MemFlagsData {
    MemFlagsData::new().with_notrap()
}
