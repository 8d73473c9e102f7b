//! The body of a vectorised inner loop, with one pass of the outer loop in each lane.
//!
//! Branches inside the body become masks: every block runs for all lanes, and results are blended where the branches
//! join. When a lane would leave the loop or fail a guard, the values that it began that pass with are saved and it
//! becomes inactive. The loop ends when no lane is active.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{F64X2, I64};
use cranelift_codegen::ir::{Block, BlockArg, InstBuilder, StackSlot, Value as Register};
use cranelift_frontend::Variable;
use rustc_hash::FxHashMap;

use super::lanes::{LANES, Lanes, REGISTERS};
use super::{Emitter, machine_type};
use crate::script::jit::graph::{End, Id, Op, Type};
use crate::script::jit::vectorise::VectorPlan;

/// The vector loop has no poll, so its passes are limited to keep the sketch interruptible.
const MOST_PASSES: i64 = 1 << 16;
/// Only the first lane is sure to be needed, and another might never finish. So once the first has stopped after `n`
/// passes, the others may run until pass `GRACE[0] * n + GRACE[1]`.
const GRACE: [i64; 2] = [4, 48];

/// The state of emitting one vector loop.
struct VectorLoop<'a> {
    plan: &'a VectorPlan,
    /// The values of the uniform nodes, which are the same in all lanes, and of the nodes that are held in lanes.
    uniform: FxHashMap<Id, Register>,
    vectorised: FxHashMap<Id, Lanes>,
    /// The inner loop's parameters, and where each lane's are saved when it stops.
    carried: &'a [Id],
    saved: StackSlot,
    /// A bit for each active lane. The others go on calculating, but their results are ignored.
    active: Variable,
    /// How many passes there have been, and how many there may be.
    passes: Variable,
    limit: Variable,
    /// The block that stops all active lanes, and the block after the loop.
    stop: Block,
    done: Block,
}

impl Emitter<'_, '_> {
    fn vectorised(&mut self, run: &mut VectorLoop, id: Id) -> Lanes {
        run.vectorised.get(&id).copied().unwrap_or_else(|| {
            let value = self.scalar_as(&run.uniform, id, self.graph[id].ty);
            let content = self.lane_content(value, self.graph[id].ty);
            *run.vectorised.entry(id).or_insert(self.splat(content))
        })
    }

    /// Emits the loop. `vectorised` holds its inputs from the outer loop. When a lane stops, its `carried` values go to
    /// `saved`.
    pub(super) fn vector_loop(
        &mut self,
        plan: &VectorPlan,
        vectorised: FxHashMap<Id, Lanes>,
        carried: &[Id],
        saved: StackSlot,
    ) {
        let [active, passes, limit] = [(); 3].map(|()| self.b.declare_var(I64));
        let (graph, uniform, [head, stop, done]) =
            (self.graph, FxHashMap::default(), [(); 3].map(|()| self.b.create_block()));
        let run = &mut VectorLoop { plan, uniform, vectorised, carried, saved, active, passes, limit, stop, done };
        for &input in plan.needed.intersection(&plan.varying).flat_map(|&id| &graph[id].inputs) {
            if !plan.needed.contains(&input) {
                self.vectorised(run, input);
            }
        }
        for (variable, start) in [(run.active, (1 << LANES) - 1), (run.passes, 0), (run.limit, MOST_PASSES)] {
            let start = self.b.ins().iconst(I64, start);
            self.b.def_var(variable, start);
        }
        let first = self.head_arguments(run, plan.inner.before);
        self.b.ins().jump(head, &first);

        self.b.switch_to_block(head);
        for &id in run.carried {
            if plan.varying.contains(&id) {
                run.vectorised.insert(id, self.each(|emitter, _| emitter.b.append_block_param(head, F64X2)));
            } else {
                run.uniform.insert(id, self.b.append_block_param(head, machine_type(graph[id].ty)));
            }
        }
        #[cfg(feature = "internals")]
        self.count(|probe| &probe.vector_passes);
        self.pass(run);
        let (passes, limit) = (self.increment(run.passes), self.b.use_var(run.limit));
        let has_time = self.b.ins().icmp(IntCC::UnsignedLessThan, passes, limit);
        self.require(has_time, run.stop);
        let next = self.head_arguments(run, plan.inner.latch);
        self.b.ins().jump(head, &next);

        self.b.switch_to_block(run.stop);
        self.save(run);
        self.b.ins().jump(run.done, &[]);
        self.b.switch_to_block(run.done);
    }

    fn head_arguments(&mut self, run: &mut VectorLoop, block: usize) -> Vec<BlockArg> {
        let mut values = Vec::new();
        for &id in run.carried {
            let value = self.graph.jump_argument(block, id).unwrap_or(id);
            match run.plan.varying.contains(&id) {
                true => values.extend(self.vectorised(run, value)),
                false => values.push(self.scalar_as(&run.uniform, value, self.graph[id].ty)),
            }
        }
        values.into_iter().map(Into::into).collect()
    }

    /// Saves the values that the active lanes began this pass with. Uniform values are saved as they are, not as
    /// floats.
    fn save(&mut self, run: &VectorLoop) {
        let (active, saved) = (self.b.use_var(run.active), self.b.ins().stack_addr(I64, run.saved, 0));
        let active = self.mask_of(active);
        for (index, id) in run.carried.iter().enumerate() {
            let now = match run.uniform.get(id) {
                Some(&truth) if self.graph[*id].ty == Type::Boolean => {
                    let bits = self.b.ins().uextend(I64, truth);
                    self.splat(bits)
                }
                Some(&uniform) => self.splat(uniform),
                None => run.vectorised[id],
            };
            let offset = |at: usize| (16 * (index * REGISTERS + at)) as i32;
            let before = self.each(|emitter, at| emitter.load(F64X2, saved, offset(at)));
            let after = self.blend(active, now, before);
            (0..REGISTERS).for_each(|at| self.store(after[at], saved, offset(at)));
        }
    }

    /// Emits one pass without branches. Each block runs for all lanes, under a mask of those that would have reached
    /// it.
    fn pass(&mut self, run: &mut VectorLoop) {
        let (graph, plan) = (self.graph, run.plan);
        // For each block, its incoming edges so far: the block that each comes from, and its mask unless all lanes take
        // it.
        let mut edges = FxHashMap::<usize, Vec<(usize, Option<Lanes>)>>::default();
        for &index in &plan.body {
            let (block, incoming) = (&graph.blocks[index], edges.remove(&index).unwrap_or_default());
            for &id in block.parameters.iter().filter(|id| index != plan.inner.head && plan.needed.contains(id)) {
                let handed: Vec<_> = incoming
                    .iter()
                    .map(|&(from, lanes)| (self.vectorised(run, graph.jump_argument(from, id).unwrap_or(id)), lanes))
                    .collect();
                let choose = |so_far, &(value, lanes): &(Lanes, Option<Lanes>)| {
                    lanes.map_or(value, |lanes| self.blend(lanes, value, so_far))
                };
                run.vectorised.insert(id, handed[1..].iter().fold(handed[0].0, choose));
            }
            let masks: Option<Vec<Lanes>> = incoming.iter().map(|edge| edge.1).collect();
            let here = masks.and_then(|masks| {
                masks.into_iter().reduce(|a, b| self.each(|emitter, at| emitter.b.ins().bor(a[at], b[at])))
            });
            for &id in block.nodes.iter().filter(|id| plan.needed.contains(id)) {
                self.in_lanes(run, id, here);
            }
            let mut lead = |to: usize, lanes| edges.entry(to).or_default().push((index, lanes));
            match block.end {
                Some(End::Jump(to, _)) => lead(to, here),
                Some(End::Branch(condition, [yes, no])) if plan.body.contains(&yes) && plan.body.contains(&no) => {
                    let holds = self.vectorised(run, condition);
                    let fails = self.opposite(holds);
                    [(yes, holds), (no, fails)]
                        .into_iter()
                        .for_each(|(to, mask)| lead(to, Some(self.both(here, mask))));
                }
                Some(End::Branch(condition, [yes, no])) => {
                    let stays_if = plan.body.contains(&yes);
                    self.stop_unless(run, condition, stays_if, here);
                    lead(if stays_if { yes } else { no }, here);
                }
                _ => {}
            }
        }
    }

    /// Stops the lanes in the mask `here` whose condition is not `wanted`. A uniform condition stops every lane.
    fn stop_unless(&mut self, run: &mut VectorLoop, truth: Id, wanted: bool, here: Option<Lanes>) {
        let next = self.b.create_block();
        if !run.plan.varying.contains(&truth) {
            let truth = self.scalar_as(&run.uniform, truth, Type::Boolean);
            let [yes, no] = if wanted { [next, run.stop] } else { [run.stop, next] };
            self.b.ins().brif(truth, yes, &[], no, &[]);
            return self.b.switch_to_block(next);
        }
        let holds = self.vectorised(run, truth);
        let (holds, active) = (self.bits_of(holds), self.b.use_var(run.active));
        let leaving = if wanted { self.b.ins().bnot(holds) } else { holds };
        let (mut stopping, cold) = (self.b.ins().band(active, leaving), self.cold_block());
        if let Some(here) = here.map(|here| self.bits_of(here)) {
            stopping = self.b.ins().band(stopping, here);
        }
        self.b.ins().brif(stopping, cold, &[], next, &[]);

        self.b.switch_to_block(cold);
        self.save(run);
        let left = self.b.ins().bxor(active, stopping);
        self.b.def_var(run.active, left);
        let ([passes, limit], is_first) =
            ([run.passes, run.limit].map(|count| self.b.use_var(count)), self.b.ins().band_imm_u(stopping, 1));
        let grace = self.b.ins().imul_imm_s(passes, GRACE[0]);
        let grace = self.b.ins().iadd_imm_s(grace, GRACE[1]);
        let limit = self.b.ins().select(is_first, grace, limit);
        self.b.def_var(run.limit, limit);
        self.b.ins().brif(left, next, &[], run.done, &[]);
        self.b.switch_to_block(next);
    }

    fn in_lanes(&mut self, run: &mut VectorLoop, id: Id, here: Option<Lanes>) {
        let node = &self.graph[id];
        if !run.plan.varying.contains(&id) {
            return self.compute_scalar(&mut run.uniform, id, run.stop);
        }
        let inputs: Vec<_> = node.inputs.iter().map(|&input| self.vectorised(run, input)).collect();
        let result = match node.op {
            Op::Guard => {
                self.stop_unless(run, node.inputs[1], true, here);
                inputs[0]
            }
            op => self.on_lanes(op, &inputs),
        };
        run.vectorised.insert(id, result);
    }
}
