//! The entry to a vectorised [array loop](crate::script::jit::array_loops), with the checks that it needs only once.
//!
//! The vector loop stands in front of the ordinary one, and hands it the counters when it can go no further. If the loop
//! has detours, the ordinary loop comes back here after some passes: a few if the vector loop got far, and ever more
//! each time that it did not.

use std::rc::Rc;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{Block, BlockArg, InstBuilder, Value as Register};
use cranelift_frontend::Variable;
use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use super::lanes::LANES;
use super::{Emitter, machine_type};
use crate::script::jit::array_loops::{self, Action, ArrayLoop, ITEM, LEAST_PASSES};
use crate::script::jit::graph::{Id, Loop, Op, Type};

/// How many times longer the ordinary loop runs after each try that did not get far.
const BACK_OFF: i64 = 4;
/// The bytes of an array that the lanes take at once.
pub const GROUP: i64 = LANES as i64 * ITEM;

pub struct ArrayEntry {
    pub plan: ArrayLoop,
    /// It takes the same arguments as the loop's head.
    block: Block,
    /// How many passes the ordinary loop was last given, and the counter at which they end.
    pause: Variable,
    retry_at: Variable,
}

impl Emitter<'_, '_> {
    pub(super) fn find_array_loops(&mut self) {
        for plan in array_loops::find(self.graph, &self.needed) {
            let [pause, retry_at] = [(); 2].map(|()| self.b.declare_var(I64));
            self.array_loops.push(Rc::new(ArrayEntry { plan, block: self.b.create_block(), pause, retry_at }));
        }
    }

    /// Whether every innermost loop in `outer`, which may be one itself, takes all its passes in lanes. That is quicker
    /// than threads, which would log each item.
    pub(super) fn is_all_in_lanes(&self, outer: Loop) -> bool {
        let is_in_lanes =
            |inner: Loop| self.array_loops.iter().any(|it| it.plan.subject.head == inner.head && !it.plan.has_detours);
        self.graph.innermost_loops().filter(|inner| outer.holds(inner.head)).all(is_in_lanes)
    }

    /// Ends the block before the loop with `end_block`, whose jumps to the loop's head lead to the vector loop instead.
    pub(super) fn enter_array_loop(&mut self, entry: &ArrayEntry, end_block: impl FnOnce(&mut Self)) {
        let (graph, plan) = (self.graph, &entry.plan);
        let carried: Vec<_> =
            graph.blocks[plan.subject.head].parameters.iter().copied().filter(|id| self.needed[id.0]).collect();
        let mut values: FxHashMap<_, _> = carried
            .iter()
            .map(|&id| (id, self.b.append_block_param(entry.block, machine_type(graph[id].ty))))
            .collect();
        let pause = self.b.ins().iconst(I64, LEAST_PASSES);
        self.b.def_var(entry.pause, pause);
        let head = std::mem::replace(&mut self.blocks[plan.subject.head], entry.block);
        end_block(self);
        self.blocks[plan.subject.head] = head;

        self.b.switch_to_block(entry.block);
        let [refused, done] = [(); 2].map(|()| self.b.create_block());
        let passes = self.check_passes(plan, &carried, &mut values, refused);
        let bytes = self.b.ins().imul_imm_s(passes, ITEM);
        self.check_overlaps(plan, &values, bytes, refused);
        self.array_loop(plan, &values, bytes, done);
        self.b.switch_to_block(refused);
        let none = self.b.ins().iconst(I64, 0);
        self.b.ins().jump(done, &[none.into()]);

        self.b.switch_to_block(done);
        let bytes_done = self.b.append_block_param(done, I64);
        let passes = self.b.ins().ushr_imm_u(bytes_done, i64::from(ITEM.ilog2()));
        if plan.has_detours {
            let (has_paid, pause) = (
                self.b.ins().icmp_imm_s(IntCC::SignedGreaterThanOrEqual, passes, LEAST_PASSES),
                self.b.use_var(entry.pause),
            );
            let (least, longer) = (self.b.ins().iconst(I64, LANES as i64), self.b.ins().imul_imm_s(pause, BACK_OFF));
            let (pause, counter) =
                (self.b.ins().select(has_paid, least, longer), self.after(plan, &values, plan.counter, passes));
            let mut retry_at = self.b.ins().iadd(counter, pause);
            if plan.has_fixed_end(graph) {
                let end = self.value(plan.end);
                let past_end = self.b.ins().iadd_imm_s(end, i64::from(plan.includes_end));
                retry_at = self.b.ins().smin(retry_at, past_end);
            }
            self.b.def_var(entry.pause, pause);
            self.b.def_var(entry.retry_at, retry_at);
        }
        let arguments: Vec<BlockArg> = carried.iter().map(|&id| self.after(plan, &values, id, passes).into()).collect();
        self.b.ins().jump(head, &arguments);
    }

    /// Ends the head of a loop with detours. If the loop's end is fixed, the pause never goes past it, and so one
    /// comparison does for both.
    pub(super) fn test_array_loop(&mut self, entry: &ArrayEntry, test: Id, [inside, outside]: [usize; 2]) {
        let (plan, pause_over) = (&entry.plan, self.cold_block());
        if !plan.has_fixed_end(self.graph) {
            let goes_on = self.value(test);
            self.require(goes_on, self.blocks[outside]);
        }
        let (counter, retry_at) = (self.value(plan.counter), self.b.use_var(entry.retry_at));
        let is_paused = self.b.ins().icmp(IntCC::SignedLessThan, counter, retry_at);
        self.branch_likely(is_paused, self.blocks[inside], pause_over);
        self.b.switch_to_block(pause_over);
        let (goes_on, head) = (self.value(test), plan.subject.head);
        let arguments = self.arguments(head, &self.graph.blocks[head].parameters);
        self.b.ins().brif(goes_on, entry.block, &arguments, self.blocks[outside], &[]);
    }

    /// The value of a node that has a stride, some passes after the one that `values` are for.
    pub(super) fn after(
        &mut self,
        plan: &ArrayLoop,
        values: &FxHashMap<Id, Register>,
        id: Id,
        passes: Register,
    ) -> Register {
        let first = self.scalar_as(values, id, self.graph[id].ty);
        let growth = match plan.stride(self.graph, id) {
            None | Some(0) => return first,
            Some(1) => passes,
            Some(stride) => self.b.ins().imul_imm_s(passes, stride),
        };
        self.b.ins().iadd(first, growth)
    }

    /// Gives the number of passes that make whole groups, having checked the first and the last of them. Adds the first
    /// one's nodes to `first`.
    fn check_passes(
        &mut self,
        plan: &ArrayLoop,
        carried: &[Id],
        first: &mut FxHashMap<Id, Register>,
        refused: Block,
    ) -> Register {
        // The end may be loaded in the loop. As little as possible comes before the test that turns short loops away.
        let finds_end = plan.before.iter().position(|action| matches!(action, &Action::Compute(id) if id == plan.end));
        let (early, late) = plan.before.split_at(finds_end.map_or(0, |position| position + 1));
        early.iter().for_each(|&action| self.scalar_action(plan, first, action, refused));
        let end = self.scalar_as(first, plan.end, Type::Integer);
        let left = self.b.ins().isub(end, first[&plan.counter]);
        let is_long = self.b.ins().icmp_imm_s(IntCC::SignedGreaterThanOrEqual, left, plan.least_passes());
        self.require(is_long, refused);
        late.iter().for_each(|&action| self.scalar_action(plan, first, action, refused));

        let passes = self.b.ins().band_imm_s(left, -(LANES as i64));
        let (before_last, mut last) = (self.b.ins().iadd_imm_s(passes, -1), first.clone());
        last.extend(carried.iter().map(|&id| (id, self.after(plan, first, id, before_last))));
        for &action in &plan.before {
            let (Action::Compute(id) | Action::Require(id, _) | Action::RequireNumber(id)) = action;
            if plan.stride(self.graph, id) != Some(0) {
                self.scalar_action(plan, &mut last, action, refused);
            }
        }
        passes
    }

    fn scalar_action(
        &mut self,
        plan: &ArrayLoop,
        values: &mut FxHashMap<Id, Register>,
        action: Action,
        refused: Block,
    ) {
        match action {
            Action::Compute(id) => match plan.aliases.get(&id) {
                Some(&source) => {
                    let value = self.scalar_as(values, source, self.graph[id].ty);
                    values.insert(id, value);
                }
                None => self.compute_scalar(values, id, refused),
            },
            Action::Require(condition, wanted) => {
                let truth = self.scalar_as(values, condition, Type::Boolean);
                let holds = if wanted { truth } else { self.on_integers(Op::Not, truth, truth) };
                self.require(holds, refused);
            }
            Action::RequireNumber(_) => unreachable!("a uniform tag is checked as any other condition is"),
        }
    }

    /// A group makes all its loads and then its stores, and uniform loads are made only once. Refuses arrays that lie so
    /// that this would change a result.
    fn check_overlaps(&mut self, plan: &ArrayLoop, values: &FxHashMap<Id, Register>, bytes: Register, refused: Block) {
        let graph = self.graph;
        let is_store = |id: Id| matches!(graph[id].op, Op::Store(..));
        let mut hazards = IndexSet::new();
        for (position, &store) in plan.accesses.iter().enumerate().filter(|&(_, &id)| is_store(id)) {
            for (other_position, &other) in plan.accesses.iter().enumerate() {
                let ([written, touched], is_later) =
                    ([store, other].map(|id| graph[id].inputs[0]), other_position > position);
                match graph[other].op {
                    Op::Load(_, offset) if plan.stride(graph, other) == Some(0) => {
                        hazards.insert(Hazard::Within { written, read: touched, offset });
                    }
                    _ if is_later && is_store(other) || !is_later && written == touched => {}
                    _ => _ = hazards.insert(Hazard::Ahead { written, touched, least: if is_later { 0 } else { ITEM } }),
                }
            }
        }
        for hazard in hazards {
            let (from, to, shift, limit) = match hazard {
                Hazard::Within { written, read, offset } => (written, read, i64::from(offset), bytes),
                Hazard::Ahead { written, touched, least } => {
                    (touched, written, -least, self.b.ins().iconst(I64, GROUP - least))
                }
            };
            let [from, to] = [from, to].map(|id| self.scalar_as(values, id, Type::Integer));
            let distance = self.b.ins().isub(to, from);
            let distance = self.b.ins().iadd_imm_s(distance, shift);
            let is_clear = self.b.ins().icmp(IntCC::UnsignedGreaterThanOrEqual, distance, limit);
            self.require(is_clear, refused);
        }
    }
}

/// A way in which a store could meet another access. The nodes are addresses on the first pass.
#[derive(PartialEq, Eq, Hash)]
enum Hazard {
    /// A uniform load reads one of the items that are written.
    Within { written: Id, read: Id, offset: i32 },
    /// The store is at least `least` bytes ahead of the other access, but in the same group.
    Ahead { written: Id, touched: Id, least: i64 },
}
