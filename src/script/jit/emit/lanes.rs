//! An inner loop, run for several passes of the outer one at once in the lanes of vector registers.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{F64X2, I64};
use cranelift_codegen::ir::{Block, BlockArg, InstBuilder, StackSlot, Value as Register};
use cranelift_frontend::Variable;
use rustc_hash::FxHashMap;

use super::wide::{LANES, REGISTERS, Wide};
use super::{Emitter, machine_type};
use crate::script::jit::ahead::Ahead;
use crate::script::jit::graph::{End, Id, Op, Span, Type};

/// Nothing here can be interrupted.
const MOST_PASSES: i64 = 1 << 16;
/// Only the first lane is sure to be wanted, and another might never finish. So once the first has stopped, the others
/// may go on to this many times its passes, and this many more.
const GRACE: [i64; 2] = [4, 48];

/// One loop's way through the lanes.
struct Run<'a> {
    ahead: &'a Ahead,
    /// The nodes that are the same in all lanes, and the nodes that have been put in lanes.
    plain: FxHashMap<Id, Register>,
    wide: FxHashMap<Id, Wide>,
    /// The inner loop's parameters, and where each lane's are saved when it stops.
    carried: &'a [Id],
    saved: StackSlot,
    /// A bit for each lane that has not stopped. The others go on calculating, to no purpose.
    going: Variable,
    /// How many passes there have been, and how many there may be.
    passes: Variable,
    limit: Variable,
    /// Where those that are going stop at once, and where all have stopped.
    stop: Block,
    done: Block,
}

impl Emitter<'_, '_> {
    fn wide(&mut self, run: &mut Run, id: Id) -> Wide {
        run.wide.get(&id).copied().unwrap_or_else(|| {
            let value = self.plain_as(&run.plain, id, self.graph[id].ty);
            let content = self.lane_content(value, self.graph[id].ty);
            *run.wide.entry(id).or_insert(self.spread(content))
        })
    }

    /// `wide` has what the loop takes from the outer one. Where each lane stops, its `carried` values go to `saved`.
    pub(super) fn go_round(&mut self, ahead: &Ahead, wide: FxHashMap<Id, Wide>, carried: &[Id], saved: StackSlot) {
        let [going, passes, limit] = [(); 3].map(|()| self.b.declare_var(I64));
        let (graph, plain, [head, stop, done]) =
            (self.graph, FxHashMap::default(), [(); 3].map(|()| self.b.create_block()));
        let run = &mut Run { ahead, plain, wide, carried, saved, going, passes, limit, stop, done };
        for &input in ahead.needed.intersection(&ahead.varying).flat_map(|&id| &graph[id].inputs) {
            if !ahead.needed.contains(&input) {
                self.wide(run, input);
            }
        }
        for (variable, start) in [(run.going, (1 << LANES) - 1), (run.passes, 0), (run.limit, MOST_PASSES)] {
            let start = self.b.ins().iconst(I64, start);
            self.b.def_var(variable, start);
        }
        let first = self.handed_to_head(run, ahead.inner.before);
        self.b.ins().jump(head, &first);

        self.b.switch_to_block(head);
        for &id in run.carried {
            if ahead.varying.contains(&id) {
                run.wide.insert(id, self.each(|emitter, _| emitter.b.append_block_param(head, F64X2)));
            } else {
                run.plain.insert(id, self.b.append_block_param(head, machine_type(graph[id].ty)));
            }
        }
        self.pass(run);
        let (passes, limit) = (self.count_one(run.passes), self.b.use_var(run.limit));
        let has_time = self.b.ins().icmp(IntCC::UnsignedLessThan, passes, limit);
        self.require(has_time, run.stop);
        let next = self.handed_to_head(run, ahead.inner.latch);
        self.b.ins().jump(head, &next);

        self.b.switch_to_block(run.stop);
        self.save(run);
        self.b.ins().jump(run.done, &[]);
        self.b.switch_to_block(run.done);
    }

    fn handed_to_head(&mut self, run: &mut Run, block: usize) -> Vec<BlockArg> {
        let mut values = Vec::new();
        for &id in run.carried {
            let value = self.graph.handed(block, id).unwrap_or(id);
            match run.ahead.varying.contains(&id) {
                true => values.extend(self.wide(run, value)),
                false => values.push(self.plain_as(&run.plain, value, self.graph[id].ty)),
            }
        }
        values.into_iter().map(Into::into).collect()
    }

    /// Saves what the lanes that are going have carried into this pass. What does not vary keeps its own bits.
    fn save(&mut self, run: &Run) {
        let (going, saved) = (self.b.use_var(run.going), self.b.ins().stack_addr(I64, run.saved, 0));
        let going = self.mask_of(going);
        for (index, id) in run.carried.iter().enumerate() {
            let now = match run.plain.get(id) {
                Some(&truth) if self.graph[*id].ty == Type::Truth => {
                    let bits = self.b.ins().uextend(I64, truth);
                    self.spread(bits)
                }
                Some(&plain) => self.spread(plain),
                None => run.wide[id],
            };
            let offset = |at: usize| (16 * (index * REGISTERS + at)) as i32;
            let before = self.each(|emitter, at| emitter.load(F64X2, saved, offset(at)));
            let after = self.blend(going, now, before);
            (0..REGISTERS).for_each(|at| self.store(after[at], saved, offset(at)));
        }
    }

    /// One pass with no branches: each block is run for all lanes, and counts for those that have come to it.
    fn pass(&mut self, run: &mut Run) {
        let (graph, ahead) = (self.graph, run.ahead);
        // For each block, the ways in so far: where from, and for which lanes if not for all.
        let mut ways = FxHashMap::<usize, Vec<(usize, Option<Wide>)>>::default();
        for &index in &ahead.body {
            let (block, ways_in) = (&graph.blocks[index], ways.remove(&index).unwrap_or_default());
            for &id in block.parameters.iter().filter(|id| index != ahead.inner.head && ahead.needed.contains(id)) {
                let handed: Vec<_> = ways_in
                    .iter()
                    .map(|&(from, lanes)| (self.wide(run, graph.handed(from, id).unwrap_or(id)), lanes))
                    .collect();
                let choose = |so_far, &(value, lanes): &(Wide, Option<Wide>)| {
                    lanes.map_or(value, |lanes| self.blend(lanes, value, so_far))
                };
                run.wide.insert(id, handed[1..].iter().fold(handed[0].0, choose));
            }
            let masks: Option<Vec<Wide>> = ways_in.iter().map(|way| way.1).collect();
            let here = masks.and_then(|masks| {
                masks.into_iter().reduce(|a, b| self.each(|emitter, at| emitter.b.ins().bor(a[at], b[at])))
            });
            for &id in block.nodes.iter().filter(|id| ahead.needed.contains(id)) {
                self.in_lanes(run, id, here);
            }
            let mut lead = |to: usize, lanes| ways.entry(to).or_default().push((index, lanes));
            match block.end {
                Some(End::Jump(to, _)) => lead(to, here),
                Some(End::Branch(condition, [yes, no])) if ahead.body.contains(&yes) && ahead.body.contains(&no) => {
                    let holds = self.wide(run, condition);
                    let fails = self.opposite(holds);
                    [(yes, holds), (no, fails)]
                        .into_iter()
                        .for_each(|(to, mask)| lead(to, Some(self.both(here, mask))));
                }
                Some(End::Branch(condition, [yes, no])) => {
                    let stays_if = ahead.body.contains(&yes);
                    self.stop_unless(run, condition, stays_if, here);
                    lead(if stays_if { yes } else { no }, here);
                }
                _ => {}
            }
        }
    }

    /// Stops the lanes that are `here`, unless a truth is as `wanted`. One that does not vary stops them all.
    fn stop_unless(&mut self, run: &mut Run, truth: Id, wanted: bool, here: Option<Wide>) {
        let next = self.b.create_block();
        if !run.ahead.varying.contains(&truth) {
            let truth = self.plain_as(&run.plain, truth, Type::Truth);
            let [yes, no] = if wanted { [next, run.stop] } else { [run.stop, next] };
            self.b.ins().brif(truth, yes, &[], no, &[]);
            return self.b.switch_to_block(next);
        }
        let holds = self.wide(run, truth);
        let (holds, going) = (self.bits_of(holds), self.b.use_var(run.going));
        let leaving = if wanted { self.b.ins().bnot(holds) } else { holds };
        let (mut stopping, rare) = (self.b.ins().band(going, leaving), self.rare_block());
        if let Some(here) = here.map(|here| self.bits_of(here)) {
            stopping = self.b.ins().band(stopping, here);
        }
        self.b.ins().brif(stopping, rare, &[], next, &[]);

        self.b.switch_to_block(rare);
        self.save(run);
        let left = self.b.ins().bxor(going, stopping);
        self.b.def_var(run.going, left);
        let ([passes, limit], is_first) =
            ([run.passes, run.limit].map(|count| self.b.use_var(count)), self.b.ins().band_imm_u(stopping, 1));
        let grace = self.b.ins().imul_imm_s(passes, GRACE[0]);
        let grace = self.b.ins().iadd_imm_s(grace, GRACE[1]);
        let limit = self.b.ins().select(is_first, grace, limit);
        self.b.def_var(run.limit, limit);
        self.b.ins().brif(left, next, &[], run.done, &[]);
        self.b.switch_to_block(next);
    }

    fn in_lanes(&mut self, run: &mut Run, id: Id, here: Option<Wide>) {
        let node = &self.graph[id];
        if !run.ahead.varying.contains(&id) {
            return self.work_out(&mut run.plain, id, run.stop);
        }
        let inputs: Vec<_> = node.inputs.iter().map(|&input| self.wide(run, input)).collect();
        let result = match node.op {
            Op::Guard => {
                self.stop_unless(run, node.inputs[1], true, here);
                inputs[0]
            }
            Op::Convert => inputs[0],
            Op::Not => self.opposite(inputs[0]),
            Op::Select => self.blend(inputs[0], inputs[1], inputs[2]),
            // All that the lanes do with it is see whether it has changed the integer, which this does as well.
            Op::Wrap => {
                let [least, most] = [Span::SMALL.0, Span::SMALL.1]
                    .map(|end| self.b.ins().f64const(end as f64))
                    .map(|end| self.spread(end));
                let raised = self.each(|emitter, at| emitter.b.ins().fmax(inputs[0][at], least[at]));
                self.each(|emitter, at| emitter.b.ins().fmin(raised[at], most[at]))
            }
            Op::Compare(order) => self.each(|emitter, at| {
                let mask = emitter.b.ins().fcmp(order.of_numbers(), inputs[0][at], inputs[1][at]);
                emitter.cast(mask, F64X2)
            }),
            op => self
                .each(|emitter, at| emitter.on_numbers(op, &inputs.iter().map(|input| input[at]).collect::<Vec<_>>())),
        };
        run.wide.insert(id, result);
    }
}
