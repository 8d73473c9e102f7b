//! The entry to a [vectorised](crate::script::jit::vectorise) inner loop.
//!
//! On every fourth outer pass, we compute the inner loop's starting values for that pass and the next three, and run
//! the vector loop. On each outer pass, the scalar loop starts from the values that its lane stopped with. If a guard
//! fails while the lanes are filled, the scalar loop starts from the beginning.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{F64, F64X2, I8, I64};
use cranelift_codegen::ir::{Block, BlockArg, InstBuilder, StackSlotData, StackSlotKind, Value as Register};
use cranelift_frontend::Variable;
use rustc_hash::FxHashMap;

use super::lanes::{LANES, Lanes};
use super::{Emitter, machine_type};
use crate::script::jit::graph::{Id, Op, Type};
use crate::script::jit::vectorise::VectorPlan;

impl Emitter<'_, '_> {
    /// Ends the block before the inner loop. `lane` counts the outer passes since the lanes were last filled.
    pub(super) fn enter_vector_loop(&mut self, plan: &VectorPlan, lane: Variable, first_values: &[Id]) {
        let head = plan.inner.head;
        let carried: Vec<_> =
            self.graph.blocks[head].parameters.iter().copied().filter(|id| self.needed[id.0]).collect();
        let size = (carried.len() * LANES * size_of::<f64>()) as u32;
        let saved = self.b.create_sized_stack_slot(StackSlotData::new(StackSlotKind::ExplicitSlot, size, 4));
        let (refill, fetch, scalar_only) = (self.b.create_block(), self.b.create_block(), self.cold_block());
        let passes = self.b.use_var(lane);
        let is_filled = self.b.ins().icmp_imm_u(IntCC::UnsignedLessThan, passes, LANES as i64);
        self.b.ins().brif(is_filled, fetch, &[], refill, &[]);

        self.b.switch_to_block(refill);
        let vectorised = self.start_lanes(plan, scalar_only);
        self.vector_loop(plan, vectorised, &carried, saved);
        let first = self.b.ins().iconst(I64, 0);
        self.b.def_var(lane, first);
        self.b.ins().jump(fetch, &[]);

        self.b.switch_to_block(fetch);
        let (results, lane) = (self.b.ins().stack_addr(I64, saved, 0), self.b.use_var(lane));
        let own = self.on_integers(Op::Item(size_of::<f64>()), results, lane);
        let values: Vec<BlockArg> =
            (0..).zip(&carried).map(|(index, &id)| self.fetch(plan, id, own, index).into()).collect();
        self.b.ins().jump(self.blocks[head], &values);

        self.b.switch_to_block(scalar_only);
        self.jump(head, first_values);
    }

    pub(super) fn increment(&mut self, count: Variable) -> Register {
        let before = self.b.use_var(count);
        let after = self.b.ins().iadd_imm_s(before, 1);
        self.b.def_var(count, after);
        after
    }

    /// The lane number which means that the lanes must be filled again.
    pub(super) fn no_lane(&mut self) -> Register {
        self.b.ins().iconst(I64, LANES as i64)
    }

    fn fetch(&mut self, plan: &VectorPlan, id: Id, lane: Register, index: i32) -> Register {
        let (ty, offset) = (self.graph[id].ty, index * (LANES * size_of::<f64>()) as i32);
        match ty {
            Type::Boolean => {
                let bits = self.load(I8, lane, offset);
                self.b.ins().band_imm_u(bits, 1)
            }
            Type::Integer | Type::Handle(_) if plan.varying.contains(&id) => {
                let number = self.load(F64, lane, offset);
                self.b.ins().fcvt_to_sint_sat(I64, number)
            }
            _ => self.load(machine_type(ty), lane, offset),
        }
    }

    /// Computes what the inner loop takes from the outer one, for this pass and the next few, one in each lane.
    fn start_lanes(&mut self, plan: &VectorPlan, failed: Block) -> FxHashMap<Id, Lanes> {
        let graph = self.graph;
        let (counters, rest): (Vec<Id>, Vec<Id>) = plan.start.iter().partition(|&&id| graph[id].op == Op::Parameter);
        let mut passes: Vec<FxHashMap<Id, Register>> = Vec::new();
        for _ in 0..LANES {
            let mut values = FxHashMap::default();
            for &id in &counters {
                let value = match (passes.last(), graph.jump_argument(plan.outer.latch, id)) {
                    (Some(before), Some(next)) => self.scalar_as(before, next, graph[id].ty),
                    _ => self.value(id),
                };
                values.insert(id, value);
            }
            rest.iter().for_each(|&id| self.compute_scalar(&mut values, id, failed));
            passes.push(values);
        }
        let mut pack = |id: Id| {
            std::array::from_fn(|register| {
                let [low, high] = [0, 1].map(|half| self.lane_content(passes[2 * register + half][&id], graph[id].ty));
                let both = self.b.ins().splat(F64X2, low);
                self.b.ins().insertlane(both, high, 1)
            })
        };
        plan.start.iter().filter(|&&id| graph[id].ty != Type::Any).map(|&id| (id, pack(id))).collect()
    }

    pub(super) fn scalar_as(&mut self, values: &FxHashMap<Id, Register>, id: Id, ty: Type) -> Register {
        match values.get(&id) {
            Some(&value) => self.convert(value, self.graph[id].ty, ty),
            None if self.graph[id].ty == ty => self.value(id),
            None => self.value_as(id, ty),
        }
    }

    /// Computes a node into `values`, which are kept apart from those of the ordinary code. A failed guard jumps to
    /// `failed` and does not deoptimise.
    pub(super) fn compute_scalar(&mut self, values: &mut FxHashMap<Id, Register>, id: Id, failed: Block) {
        let graph = self.graph;
        let inputs: Vec<_> =
            graph[id].inputs.iter().map(|&input| self.scalar_as(values, input, graph[input].ty)).collect();
        if graph[id].op == Op::Guard {
            self.require(inputs[1], failed);
        }
        values.insert(id, self.compute(id, &inputs));
    }
}
