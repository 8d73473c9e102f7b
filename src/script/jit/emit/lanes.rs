//! The instructions that run an inner loop [ahead](super::super::ahead), in the lanes of vector registers.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{F64, F64X2, I8, I64, I64X2};
use cranelift_codegen::ir::{Block, BlockArg, InstBuilder, StackSlot, StackSlotData, StackSlotKind, Value as Register};
use cranelift_frontend::Variable;
use rustc_hash::FxHashMap;

use super::super::ahead::Ahead;
use super::super::graph::{End, Id, Op, Span, Type};
use super::{Emitter, machine_type};

/// Each holds two lanes. More than one, so that the processor has work while it waits for a result.
const REGISTERS: usize = 2;
const LANES: usize = 2 * REGISTERS;
/// A lane past the outer loop's end might never finish, and nothing here can be interrupted.
const MOST_PASSES: i64 = 1 << 16;

/// A number, an integer or a handle as a float in each lane, or a truth as all ones or all zeros.
type Wide = [Register; REGISTERS];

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
    /// Where those that are going stop at once, and where all have stopped.
    stop: Block,
    done: Block,
}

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
        let (going, [stop, done]) = (self.b.declare_var(I64), [(); 2].map(|()| self.b.create_block()));
        self.go_round(&mut Run {
            ahead,
            plain: FxHashMap::default(),
            wide,
            carried: &carried,
            saved,
            going,
            stop,
            done,
        });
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

    fn plain_as(&mut self, values: &FxHashMap<Id, Register>, id: Id, ty: Type) -> Register {
        match values.get(&id) {
            Some(&value) => self.convert(value, self.graph[id].ty, ty),
            None if self.graph[id].ty == ty => self.value(id),
            None => self.value_as(id, ty),
        }
    }

    /// Adds a node to some values that stand apart from those of the ordinary code.
    fn work_out(&mut self, values: &mut FxHashMap<Id, Register>, id: Id, failed: Block) {
        let graph = self.graph;
        let inputs: Vec<_> =
            graph[id].inputs.iter().map(|&input| self.plain_as(values, input, graph[input].ty)).collect();
        if graph[id].op == Op::Guard {
            self.require(inputs[1], failed);
        }
        values.insert(id, self.compute(id, &inputs));
    }

    fn lane_content(&mut self, value: Register, ty: Type) -> Register {
        match ty {
            Type::Number => value,
            Type::Truth => {
                let bit = self.b.ins().uextend(I64, value);
                let bits = self.b.ins().ineg(bit);
                self.cast(bits, F64)
            }
            _ => self.b.ins().fcvt_from_sint(F64, value),
        }
    }

    fn spread(&mut self, content: Register) -> Wide {
        let content = self.cast(content, F64);
        [self.b.ins().splat(F64X2, content); REGISTERS]
    }

    fn wide(&mut self, run: &mut Run, id: Id) -> Wide {
        run.wide.get(&id).copied().unwrap_or_else(|| {
            let value = self.plain_as(&run.plain, id, self.graph[id].ty);
            let content = self.lane_content(value, self.graph[id].ty);
            *run.wide.entry(id).or_insert(self.spread(content))
        })
    }

    fn each(&mut self, mut work: impl FnMut(&mut Self, usize) -> Register) -> Wide {
        std::array::from_fn(|register| work(self, register))
    }

    fn blend(&mut self, mask: Wide, yes: Wide, no: Wide) -> Wide {
        self.each(|emitter, at| {
            if !emitter.setting.target.can_blend {
                return emitter.b.ins().bitselect(mask[at], yes[at], no[at]);
            }
            let [mask, yes, no] = [mask, yes, no].map(|wide| emitter.cast(wide[at], I64X2));
            let blended = emitter.b.ins().blendv(mask, yes, no);
            emitter.cast(blended, F64X2)
        })
    }

    fn both(&mut self, a: Option<Wide>, b: Wide) -> Wide {
        a.map_or(b, |a| self.each(|emitter, at| emitter.b.ins().band(a[at], b[at])))
    }

    fn opposite(&mut self, mask: Wide) -> Wide {
        self.each(|emitter, at| emitter.b.ins().bnot(mask[at]))
    }

    /// The loop itself.
    fn go_round(&mut self, run: &mut Run) {
        let (graph, ahead, head) = (self.graph, run.ahead, self.b.create_block());
        for &input in ahead.needed.intersection(&ahead.varying).flat_map(|&id| &graph[id].inputs) {
            if !ahead.needed.contains(&input) {
                self.wide(run, input);
            }
        }
        let (none, all) = (self.b.ins().iconst(I64, 0), self.b.ins().iconst(I64, (1 << LANES) - 1));
        self.b.def_var(run.going, all);
        let first = self.handed_to_head(run, none, ahead.inner.before);
        self.b.ins().jump(head, &first);

        self.b.switch_to_block(head);
        let passes = self.b.append_block_param(head, I64);
        for &id in run.carried {
            if ahead.varying.contains(&id) {
                run.wide.insert(id, self.each(|emitter, _| emitter.b.append_block_param(head, F64X2)));
            } else {
                run.plain.insert(id, self.b.append_block_param(head, machine_type(graph[id].ty)));
            }
        }
        self.pass(run);
        let passes = self.b.ins().iadd_imm_s(passes, 1);
        let has_time = self.b.ins().icmp_imm_u(IntCC::UnsignedLessThan, passes, MOST_PASSES);
        self.require(has_time, run.stop);
        let next = self.handed_to_head(run, passes, ahead.inner.latch);
        self.b.ins().jump(head, &next);

        self.b.switch_to_block(run.stop);
        self.save(run);
        self.b.ins().jump(run.done, &[]);
        self.b.switch_to_block(run.done);
    }

    fn handed_to_head(&mut self, run: &mut Run, passes: Register, block: usize) -> Vec<BlockArg> {
        let mut values = vec![passes];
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

    fn bits_of(&mut self, mask: Wide) -> Register {
        let pairs = self.each(|emitter, at| {
            let mask = emitter.cast(mask[at], I64X2);
            let pair = emitter.b.ins().vhigh_bits(I64, mask);
            if at == 0 { pair } else { emitter.b.ins().ishl_imm_u(pair, 2 * at as i64) }
        });
        pairs[1..].iter().fold(pairs[0], |bits, &pair| self.b.ins().bor(bits, pair))
    }

    fn mask_of(&mut self, bits: Register) -> Wide {
        let bits = self.b.ins().splat(I64X2, bits);
        self.each(|emitter, at| {
            let own = [1u64, 2].map(|bit| (bit << (2 * at)).to_le_bytes());
            let own = emitter.b.func.dfg.constants.insert(own.as_flattened().into());
            let own = emitter.b.ins().vconst(I64X2, own);
            let found = emitter.b.ins().band(bits, own);
            let mask = emitter.b.ins().icmp(IntCC::Equal, found, own);
            emitter.cast(mask, F64X2)
        })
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
