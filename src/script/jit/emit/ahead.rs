//! The way into a loop that is run [ahead](crate::script::jit::ahead): filling the lanes, and taking each one's result.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{F64, F64X2, I8, I64};
use cranelift_codegen::ir::{Block, BlockArg, InstBuilder, StackSlotData, StackSlotKind, Value as Register};
use cranelift_frontend::Variable;
use rustc_hash::FxHashMap;

use super::wide::{LANES, Wide};
use super::{Emitter, machine_type};
use crate::script::jit::ahead::Ahead;
use crate::script::jit::graph::{Id, Op, Type};

impl Emitter<'_, '_> {
    /// Ends the block before the inner loop. `lane` counts the outer passes since the lanes were last filled.
    pub(super) fn run_ahead(&mut self, ahead: &Ahead, lane: Variable, first_values: &[Id]) {
        let head = ahead.inner.head;
        let carried: Vec<_> =
            self.graph.blocks[head].parameters.iter().copied().filter(|id| self.needed[id.0]).collect();
        let size = (carried.len() * LANES * size_of::<f64>()) as u32;
        let saved = self.b.create_sized_stack_slot(StackSlotData::new(StackSlotKind::ExplicitSlot, size, 4));
        let (refill, fetch, unaided) = (self.b.create_block(), self.b.create_block(), self.rare_block());
        let passes = self.b.use_var(lane);
        let is_filled = self.b.ins().icmp_imm_u(IntCC::UnsignedLessThan, passes, LANES as i64);
        self.b.ins().brif(is_filled, fetch, &[], refill, &[]);

        self.b.switch_to_block(refill);
        let wide = self.start_lanes(ahead, unaided);
        self.go_round(ahead, wide, &carried, saved);
        let first = self.b.ins().iconst(I64, 0);
        self.b.def_var(lane, first);
        self.b.ins().jump(fetch, &[]);

        self.b.switch_to_block(fetch);
        let (results, lane) = (self.b.ins().stack_addr(I64, saved, 0), self.b.use_var(lane));
        let own = self.on_integers(Op::Item(size_of::<f64>()), results, lane);
        let values: Vec<BlockArg> =
            (0..).zip(&carried).map(|(index, &id)| self.fetch(ahead, id, own, index).into()).collect();
        self.b.ins().jump(self.blocks[head], &values);

        self.b.switch_to_block(unaided);
        self.jump(head, first_values);
    }

    pub(super) fn count_one(&mut self, count: Variable) -> Register {
        let before = self.b.use_var(count);
        let after = self.b.ins().iadd_imm_s(before, 1);
        self.b.def_var(count, after);
        after
    }

    /// What makes a count of passes say that the lanes are empty.
    pub(super) fn no_lane(&mut self) -> Register {
        self.b.ins().iconst(I64, LANES as i64)
    }

    fn fetch(&mut self, ahead: &Ahead, id: Id, lane: Register, index: i32) -> Register {
        let (ty, offset) = (self.graph[id].ty, index * (LANES * size_of::<f64>()) as i32);
        match ty {
            Type::Truth => {
                let bits = self.load(I8, lane, offset);
                self.b.ins().band_imm_u(bits, 1)
            }
            Type::Integer | Type::Handle(_) if ahead.varying.contains(&id) => {
                let number = self.load(F64, lane, offset);
                self.b.ins().fcvt_to_sint_sat(I64, number)
            }
            _ => self.load(machine_type(ty), lane, offset),
        }
    }

    /// Works out what the inner loop takes from the outer one, for this pass and the next few.
    fn start_lanes(&mut self, ahead: &Ahead, failed: Block) -> FxHashMap<Id, Wide> {
        let graph = self.graph;
        let (counters, rest): (Vec<Id>, Vec<Id>) = ahead.start.iter().partition(|&&id| graph[id].op == Op::Parameter);
        let mut passes: Vec<FxHashMap<Id, Register>> = Vec::new();
        for _ in 0..LANES {
            let mut values = FxHashMap::default();
            for &id in &counters {
                let value = match (passes.last(), graph.handed(ahead.outer.latch, id)) {
                    (Some(before), Some(next)) => self.plain_as(before, next, graph[id].ty),
                    _ => self.value(id),
                };
                values.insert(id, value);
            }
            rest.iter().for_each(|&id| self.work_out(&mut values, id, failed));
            passes.push(values);
        }
        let mut pack = |id: Id| {
            std::array::from_fn(|register| {
                let [low, high] = [0, 1].map(|half| self.lane_content(passes[2 * register + half][&id], graph[id].ty));
                let both = self.b.ins().splat(F64X2, low);
                self.b.ins().insertlane(both, high, 1)
            })
        };
        ahead.start.iter().filter(|&&id| graph[id].ty != Type::Any).map(|&id| (id, pack(id))).collect()
    }

    pub(super) fn plain_as(&mut self, values: &FxHashMap<Id, Register>, id: Id, ty: Type) -> Register {
        match values.get(&id) {
            Some(&value) => self.convert(value, self.graph[id].ty, ty),
            None if self.graph[id].ty == ty => self.value(id),
            None => self.value_as(id, ty),
        }
    }

    /// Adds a node to some values that stand apart from those of the ordinary code.
    pub(super) fn work_out(&mut self, values: &mut FxHashMap<Id, Register>, id: Id, failed: Block) {
        let graph = self.graph;
        let inputs: Vec<_> =
            graph[id].inputs.iter().map(|&input| self.plain_as(values, input, graph[input].ty)).collect();
        if graph[id].op == Op::Guard {
            self.require(inputs[1], failed);
        }
        values.insert(id, self.compute(id, &inputs));
    }
}
