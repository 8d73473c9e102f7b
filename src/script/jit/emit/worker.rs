//! Emits the worker of a [parallel](crate::script::jit::parallel) loop, and the call of it ahead of the ordinary loop.

use std::rc::Rc;

use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::types::{F64, I32, I64};
use cranelift_codegen::ir::{Block, BlockArg, InstBuilder, Value as Register};
use cranelift_frontend::{FunctionBuilder, Variable};

use super::{Emitter, Environment, Kept, machine_type};
use crate::script::jit::graph::{Id, Op, Type, Width};
use crate::script::jit::parallel::log::{Action, Entry};
use crate::script::jit::parallel::{self, Check, ParallelLoop, ParallelPlan, slots};

#[derive(Clone, Copy)]
pub struct Worker<'a> {
    pub plan: &'a ParallelPlan,
    /// Where every exit leads.
    pub leave: Block,
    cursor: Variable,
    limit: Variable,
}

fn offset(slot: usize) -> i32 {
    8 * slot as i32
}

pub fn emit_worker(b: &mut FunctionBuilder, environment: Environment, subject: &ParallelLoop) -> Result<Kept, String> {
    let (plan, graph) = (&subject.plan, &*subject.graph);
    let mut emitter = Emitter::new(b, environment, graph);
    let (leave, [cursor, limit]) = (emitter.cold_block(), [(); 2].map(|()| emitter.b.declare_var(I64)));
    emitter.worker = Some(Worker { plan, leave, cursor, limit });
    emitter.first_spill = slots::COUNTERS + plan.counters.len() + plan.inputs.len();
    let entry = emitter.blocks[0];
    for block in 0..graph.blocks.len() {
        match plan.body.binary_search(&block) {
            Ok(_) => emitter.declare_parameters(block),
            Err(_) => emitter.blocks[block] = leave,
        }
    }
    let lanes = emitter.vector_plans(|outer| plan.subject.holds(outer.head));
    emitter.b.switch_to_block(entry);
    for (variable, slot) in [(cursor, slots::CURSOR), (limit, slots::LIMIT)] {
        let value = emitter.load(I64, emitter.frame, offset(slot));
        emitter.b.def_var(variable, value);
    }
    emitter.empty_lanes(&lanes, plan.subject.before);
    emitter.receive(plan);
    plan.body.iter().for_each(|&block| emitter.block(block, &lanes));
    emitter.b.switch_to_block(leave);
    let nothing = emitter.b.ins().iconst(I64, 0);
    emitter.b.ins().return_(&[nothing]);
    emitter.finish()
}

impl Emitter<'_, '_> {
    /// Loads the counters and the inputs from the frame, and jumps to the head.
    fn receive(&mut self, plan: &ParallelPlan) {
        let counters = plan.counters.iter().map(|counter| counter.parameter);
        let mut given = Vec::new();
        for (slot, id) in (slots::COUNTERS..).zip(counters.chain(plan.inputs.iter().copied())) {
            let value = match slot < slots::COUNTERS + plan.counters.len() {
                true => self.load_counter(id, self.frame, slot),
                false => self.load(machine_type(self.graph[id].ty), self.frame, offset(slot)),
            };
            if self.graph[id].block == plan.subject.head {
                given.push((id, value));
            } else {
                self.values[id.0] = Some(value);
                self.log_items(id, value);
            }
        }
        let parameters = self.graph.blocks[plan.subject.head].parameters.iter();
        let arguments: Vec<BlockArg> =
            parameters.filter_map(|id| Some(given.iter().find(|it| it.0 == *id)?.1.into())).collect();
        self.b.ins().jump(self.blocks[plan.subject.head], &arguments);
    }

    /// Counters are passed as numbers.
    fn load_counter(&mut self, id: Id, values: Register, slot: usize) -> Register {
        let number = self.load(F64, values, offset(slot));
        if self.graph[id].ty == Type::Integer { self.b.ins().fcvt_to_sint_sat(I64, number) } else { number }
    }

    /// At the latch: keeps the log of the pass, and stops after the last of the chunk.
    pub(super) fn complete_pass(&mut self, worker: Worker) {
        let (cursor, left) = (self.b.use_var(worker.cursor), self.load(I64, self.frame, offset(slots::PASSES)));
        let left = self.b.ins().iadd_imm_s(left, -1);
        self.store(cursor, self.frame, offset(slots::CURSOR));
        self.store(left, self.frame, offset(slots::PASSES));
        self.require(left, worker.leave);
    }

    /// In place of a poll.
    pub(super) fn check_room(&mut self, worker: Worker) {
        let (cursor, limit) = (self.b.use_var(worker.cursor), self.b.use_var(worker.limit));
        let limit = self.b.ins().iadd_imm_s(limit, -1);
        self.b.def_var(worker.limit, limit);
        let has_room = self.b.ins().icmp(IntCC::UnsignedLessThan, cursor, limit);
        self.require(has_room, worker.leave);
    }

    pub(super) fn own_context(&mut self) -> Register {
        if self.worker.is_some() { self.load(I64, self.frame, offset(slots::OWN_CONTEXT)) } else { self.cx }
    }

    fn log(&mut self, worker: Worker, action: Action, (address, offset): (Register, i32), content: Register) {
        let head = self.b.ins().ishl_imm_u(address, i64::from(Entry::SHIFT));
        let head = self.b.ins().iadd_imm_s(head, i64::from(offset) << Entry::SHIFT | action as i64);
        let cursor = self.b.use_var(worker.cursor);
        self.store(head, cursor, 0);
        self.store(content, cursor, 8);
        let next = self.b.ins().iadd_imm_s(cursor, size_of::<Entry>() as i64);
        self.b.def_var(worker.cursor, next);
    }

    pub(super) fn log_store(&mut self, worker: Worker, width: Width, place: (Register, i32), content: Register) {
        let action = match width {
            Width::Word => Action::StoreWord,
            Width::Half | Width::SignedHalf => Action::StoreHalf,
            Width::Byte => Action::StoreByte,
        };
        self.log(worker, action, place, content);
    }

    fn log_items(&mut self, id: Id, address: Register) {
        let Some(worker) = self.worker else { return };
        match worker.plan.checks.get(&id) {
            Some(Check::ReadItems) => self.log(worker, Action::ReadItems, (address, 0), address),
            Some(Check::WrittenItems) => self.log(worker, Action::WriteItems, (address, 0), address),
            _ => {}
        }
    }

    pub(super) fn load_in_worker(&mut self, worker: Worker, id: Id, address: Register) -> Register {
        let node = &self.graph[id];
        let Op::Load(width, offset) = node.op else { return address };
        let value = match node.ty {
            // Another thread may store between the loads of a tag and of its handle, so both are read again as one.
            Type::Handle(kind) if width == Width::Half && node.reads.overlaps(worker.plan.subject.writes) => {
                let word = self.load(I64, address, offset);
                let tag = self.b.ins().ushr_imm_u(word, 32);
                let is_same = self.b.ins().icmp_imm_u(IntCC::Equal, tag, i64::from(kind.tag()));
                self.require(is_same, worker.leave);
                self.convert(word, Type::Any, node.ty)
            }
            ty => self.load_node(width, offset, address, ty),
        };
        if worker.plan.checks.get(&id) == Some(&Check::Value) {
            let (action, content) = match width {
                _ if node.ty == Type::Boolean => (Action::ExpectByte, self.b.ins().uextend(I64, value)),
                Width::Byte => (Action::ExpectByte, value),
                Width::Word => (Action::ExpectWord, value),
                Width::Half | Width::SignedHalf => {
                    let low = self.b.ins().ireduce(I32, value);
                    (Action::ExpectHalf, self.b.ins().uextend(I64, low))
                }
            };
            self.log(worker, action, (address, offset), content);
        }
        self.log_items(id, value);
        value
    }

    /// Ends the block before a loop. If that is long enough, the threads run as much of it as they can first.
    pub(super) fn offer_to_threads(&mut self, subject: &Rc<ParallelLoop>, first_values: &[Id]) {
        let (plan, graph) = (&subject.plan, self.graph);
        let first_of = |id: Id| graph.jump_argument(plan.subject.before, id).unwrap_or(id);
        let [start, bound] =
            [first_of(plan.counters[0].parameter), plan.bound].map(|id| self.value_as(id, Type::Number));
        let span = if plan.counts_down { self.b.ins().fsub(start, bound) } else { self.b.ins().fsub(bound, start) };
        let least = self.address(subject.least_span.as_ptr());
        let least = self.load(F64, least, 0);
        let (is_long, shared, alone) =
            (self.b.ins().fcmp(FloatCC::GreaterThan, span, least), self.cold_block(), self.b.create_block());
        self.b.ins().brif(is_long, shared, &[], alone, &[]);
        self.b.switch_to_block(alone);
        self.jump(plan.subject.head, first_values);

        self.b.switch_to_block(shared);
        let numbers =
            plan.counters.iter().map(|it| first_of(it.parameter)).chain(plan.counters.iter().map(|it| it.step));
        let mut values = vec![bound, bound];
        values.extend(numbers.map(|id| self.value_as(id, Type::Number)).collect::<Vec<_>>());
        values.extend(plan.inputs.iter().map(|&id| self.input_as(first_of(id), graph[id].ty)).collect::<Vec<_>>());
        let (first, address) = (self.spill(&values, 0), self.address(Rc::as_ptr(subject)));
        self.trampoline(parallel::enter as *const (), address, first);
        let mut arguments = Vec::<BlockArg>::new();
        for id in graph.blocks[plan.subject.head].parameters.clone() {
            match plan.counters.iter().position(|counter| counter.parameter == id) {
                Some(index) => arguments.push(self.load_counter(id, first, 2 + index).into()),
                None if self.needed[id.0] => arguments.push(self.input_as(first_of(id), graph[id].ty).into()),
                None => {}
            }
        }
        self.b.ins().jump(self.blocks[plan.subject.head], &arguments);
        self.kept.push(subject.clone());
    }

    fn input_as(&mut self, id: Id, ty: Type) -> Register {
        if self.graph[id].ty == ty { self.value(id) } else { self.value_as(id, ty) }
    }
}
