//! Turns a graph into Cranelift's instructions.
//!
//! Blocks are emitted in order, skipping dead nodes. Most nodes become one or two instructions. Whatever seldom runs,
//! such as an exit, goes in a cold block, which Cranelift lays out away from the hot path.

mod array_entry;
mod array_loop;
mod calls;
mod exits;
mod heap;
mod lanes;
mod nodes;
mod vector_entry;
mod vector_loop;
mod worker;

use std::any::Any;
use std::rc::Rc;

use cranelift_codegen::ir::condcodes::CondCode;
use cranelift_codegen::ir::types::{F64, F64X2, I8, I64};
use cranelift_codegen::ir::{
    self, Block, BlockArg, InstBuilder, InstructionData, MemFlagsData, SigRef, Value as Register,
};
use cranelift_codegen::isa::CallConv;
use cranelift_frontend::{FunctionBuilder, Variable};
use rustc_hash::FxHashMap;

use self::array_entry::ArrayEntry;
use self::exits::SpillBlock;
use self::worker::Worker;
pub use self::worker::emit_worker;
use super::graph::{End, Graph, Id, Loop, Op, Type};
use super::layout::Processor;
use super::parallel::{self, ParallelLoop};
use super::routine::Routine;
use super::vectorise::VectorPlan;
use super::{Jit, MAX_FRAME};
#[cfg(feature = "internals")]
use crate::script::jit::backend::probe::Probe;
use crate::script::vm::machine::Machine;

/// What the code is for, and what it may use.
#[derive(Clone, Copy)]
pub struct Environment<'a> {
    pub machine: &'a Machine,
    pub jit: &'a Jit,
    pub routine: &'a Routine,
    pub head: Option<usize>,
    pub processor: Processor,
    pub attention: *const bool,
    pub convention: CallConv,
    /// The signature and the address of the trampoline that cold blocks call helpers through.
    pub trampoline: (SigRef, *const u8),
}

/// The data that the code points to, which must live as long as it does.
pub type Kept = Vec<Rc<dyn Any>>;

struct Emitter<'a, 'b> {
    b: &'a mut FunctionBuilder<'b>,
    environment: Environment<'a>,
    graph: &'a Graph,
    needed: Vec<bool>,
    values: Vec<Option<Register>>,
    blocks: Vec<Block>,
    /// The context and the frame when the code runs.
    cx: Register,
    frame: Register,
    /// Where the frame's spare slots start.
    first_spill: usize,
    /// How much of the frame is used.
    extent: usize,
    /// The block that spills each snapshot's values, by the snapshot's position.
    spill_blocks: FxHashMap<usize, SpillBlock>,
    /// The blocks of failed guards, still to be filled: each with its exit, and its snapshot.
    stubs: Vec<(Block, *const super::deoptimise::Exit, usize)>,
    kept: Kept,
    /// The loops to offer to other threads. A worker has none.
    parallel_loops: Vec<Rc<ParallelLoop>>,
    /// The vectorised loops over arrays. A worker has none, since it must log each store.
    array_loops: Vec<Rc<ArrayEntry>>,
    worker: Option<Worker<'a>>,
}

pub fn emit(b: &mut FunctionBuilder, environment: Environment, graph: &Rc<Graph>) -> Result<Kept, String> {
    let Environment { machine, jit, routine, head, .. } = environment;
    let mut emitter = Emitter::new(b, environment, graph);
    emitter.find_array_loops();
    if parallel::thread_count() > 1 || jit.pace.is_for_tests {
        let plans = parallel::find(graph, &emitter.needed, jit.pace.is_for_tests).into_iter();
        emitter.parallel_loops = plans
            .filter(|plan| jit.pace.is_for_tests || !emitter.is_all_in_lanes(plan.subject))
            .map(|plan| Rc::new(ParallelLoop::new(machine, jit, (routine.id, head), graph.clone(), plan)))
            .collect();
    }
    (0..graph.blocks.len()).for_each(|block| emitter.declare_parameters(block));
    let plans = emitter.vector_plans(|_| true);
    (0..graph.blocks.len()).for_each(|block| emitter.block(block, &plans));
    emitter.finish_exits();
    emitter.finish()
}

impl<'a, 'b> Emitter<'a, 'b> {
    fn new(b: &'a mut FunctionBuilder<'b>, environment: Environment<'a>, graph: &'a Graph) -> Self {
        let blocks: Vec<_> = graph.blocks.iter().map(|_| b.create_block()).collect();
        b.append_block_params_for_function_params(blocks[0]);
        let (cx, frame) = (b.block_params(blocks[0])[0], b.block_params(blocks[0])[1]);
        Self {
            b,
            environment,
            graph,
            needed: graph.live_nodes(),
            values: vec![None; graph.nodes.len()],
            blocks,
            cx,
            frame,
            first_spill: environment.routine.bytecode.registers,
            extent: 0,
            spill_blocks: FxHashMap::default(),
            stubs: Vec::new(),
            kept: graph.sites.iter().map(|site| site.clone() as Rc<dyn Any>).collect(),
            parallel_loops: Vec::new(),
            array_loops: Vec::new(),
            worker: None,
        }
    }

    fn finish(self) -> Result<Kept, String> {
        if self.extent > MAX_FRAME {
            return Err(format!("it holds more than {MAX_FRAME} values at once"));
        }
        Ok(self.kept)
    }

    /// The loops to vectorise, among those whose outer loop is wanted.
    fn vector_plans(&mut self, is_wanted: impl Fn(Loop) -> bool) -> Vec<(VectorPlan, Variable)> {
        // A vector loop has no poll, so nothing would keep the loads in it from filling a worker's log.
        let is_logged = |id: &Id| self.worker.is_some_and(|worker| worker.plan.checks.contains_key(id));
        let mut plans = super::vectorise::find(self.graph, &self.needed);
        plans.retain(|plan| is_wanted(plan.outer) && !plan.needed.iter().any(is_logged));
        plans.into_iter().map(|plan| (plan, self.b.declare_var(I64))).collect()
    }

    fn empty_lanes(&mut self, plans: &[(VectorPlan, Variable)], before: usize) {
        for &(_, lane) in plans.iter().filter(|(plan, _)| plan.outer.before == before) {
            let empty = self.no_lane();
            self.b.def_var(lane, empty);
        }
    }
}

fn machine_type(ty: Type) -> ir::Type {
    match ty {
        Type::Number => F64,
        Type::Boolean => I8,
        _ => I64,
    }
}

impl Emitter<'_, '_> {
    fn declare_parameters(&mut self, block: usize) {
        for &id in self.graph.blocks[block].parameters.iter().filter(|id| self.needed[id.0]) {
            self.values[id.0] = Some(self.b.append_block_param(self.blocks[block], machine_type(self.graph[id].ty)));
        }
    }

    /// Each vectorised loop comes with the variable that says which lane belongs to the current outer pass.
    fn block(&mut self, index: usize, plans: &[(VectorPlan, Variable)]) {
        let block = &self.graph.blocks[index];
        self.b.switch_to_block(self.blocks[index]);
        for &(_, lane) in plans.iter().filter(|(plan, _)| plan.outer.head == index) {
            self.increment(lane);
        }
        for &id in &block.nodes {
            if self.needed[id.0] {
                self.values[id.0] = self.node(id);
            }
        }
        self.empty_lanes(plans, index);
        if let Some(worker) = self.worker.filter(|worker| worker.plan.subject.latch == index) {
            self.complete_pass(worker);
        }
        match self.array_loops.iter().find(|it| it.plan.subject.before == index).cloned() {
            Some(entry) => self.enter_array_loop(&entry, |emitter| emitter.end_block(index, plans)),
            None => self.end_block(index, plans),
        }
    }

    fn end_block(&mut self, index: usize, plans: &[(VectorPlan, Variable)]) {
        let parallel = self.parallel_loops.iter().find(|it| it.plan.subject.before == index).cloned();
        let paused = self.array_loops.iter().find(|it| it.plan.subject.head == index && it.plan.has_detours).cloned();
        match &self.graph.blocks[index].end {
            &Some(End::Branch(test, ways)) if let Some(entry) = paused => self.test_array_loop(&entry, test, ways),
            Some(End::Jump(_, values)) if let Some(parallel) = parallel => self.offer_to_threads(&parallel, values),
            Some(End::Jump(to, values)) => match plans.iter().find(|(plan, _)| plan.inner.before == index) {
                Some((plan, lane)) => self.enter_vector_loop(plan, *lane, values),
                None => self.jump(*to, values),
            },
            &Some(End::Branch(condition, ways)) => {
                let (condition, [yes, no]) = (self.value(condition), ways.map(|way| self.blocks[way]));
                match self.graph.blocks[index].odds {
                    Some([taken, passed]) if taken < passed => _ = self.b.ins().brif(condition, yes, &[], no, &[]),
                    _ => self.branch_likely(condition, yes, no),
                }
            }
            Some(End::Return(result)) => {
                let result = self.value_as(*result, Type::Any);
                self.b.ins().return_(&[result]);
            }
            Some(End::Exit(exit)) => {
                let stub = self.stub(*exit);
                self.b.ins().jump(stub, &[]);
            }
            None => _ = self.b.ins().trap(ir::TrapCode::unwrap_user(1)),
        }
    }

    fn jump(&mut self, to: usize, values: &[Id]) {
        let arguments = self.arguments(to, values);
        self.b.ins().jump(self.blocks[to], &arguments);
    }

    fn arguments(&mut self, to: usize, values: &[Id]) -> Vec<BlockArg> {
        let mut arguments = Vec::new();
        for (&parameter, &value) in self.graph.blocks[to].parameters.iter().zip(values) {
            if self.needed[parameter.0] {
                arguments.push(self.value_as(value, self.graph[parameter].ty).into());
            }
        }
        arguments
    }

    /// Cranelift builds a float constant in an integer register. As part of a vector it is one load.
    fn number(&mut self, number: f64) -> Register {
        if number.to_bits() == 0 {
            return self.b.ins().f64const(number);
        }
        let constant = self.b.func.dfg.constants.insert([number.to_le_bytes(); 2].as_flattened().into());
        let both = self.b.ins().vconst(F64X2, constant);
        self.b.ins().extractlane(both, 0)
    }

    fn value(&mut self, id: Id) -> Register {
        match (self.graph[id].op, self.graph[id].ty) {
            (Op::Constant(bits), Type::Number) => self.number(f64::from_bits(bits)),
            (Op::Constant(bits), ty) => self.b.ins().iconst(machine_type(ty), bits as i64),
            (Op::Context, _) => self.cx,
            (Op::Entry(register), _) if self.worker.is_none() => self.load(I64, self.frame, 8 * register as i32),
            _ => self.values[id.0].expect("blocks come after those that dominate them"),
        }
    }

    fn address<T>(&mut self, pointer: *const T) -> Register {
        self.b.ins().iconst(I64, pointer.expose_provenance() as i64)
    }

    fn load(&mut self, ty: ir::Type, address: Register, offset: i32) -> Register {
        self.b.ins().load(ty, MemFlagsData::trusted(), address, offset)
    }

    fn store(&mut self, value: Register, address: Register, offset: i32) {
        self.b.ins().store(MemFlagsData::trusted(), value, address, offset);
    }

    /// Writes values after the frame's registers, and gives the address of the one at `first`.
    fn spill(&mut self, values: &[Register], first: usize) -> Register {
        let start = self.first_spill;
        // One more, for the result of a step that has no operands.
        self.extent = self.extent.max(start + values.len() + 1);
        for (index, &value) in values.iter().enumerate() {
            self.store(value, self.frame, 8 * (start + index) as i32);
        }
        self.b.ins().iadd_imm_s(self.frame, 8 * (start + first) as i64)
    }

    /// Carries on if `condition` holds, and goes to `otherwise` if not.
    fn require(&mut self, condition: Register, otherwise: Block) {
        let next = self.b.create_block();
        self.branch_likely(condition, next, otherwise);
        self.b.switch_to_block(next);
    }

    /// Cranelift lays out a branch's second target first. It also finds loops by that order, when it chooses what to
    /// keep in registers.
    fn branch_likely(&mut self, condition: Register, likely: Block, otherwise: Block) {
        match self.opposite_of(condition) {
            Some(fails) => self.b.ins().brif(fails, otherwise, &[], likely, &[]),
            None => self.b.ins().brif(condition, likely, &[], otherwise, &[]),
        };
    }

    /// The opposite comparison, if this is one. Cranelift does not fuse a negation with its branch.
    fn opposite_of(&mut self, condition: Register) -> Option<Register> {
        match self.b.func.dfg.insts[self.b.func.dfg.value_def(condition).inst()?] {
            InstructionData::IntCompare { cond, args: [a, b], .. } => Some(self.b.ins().icmp(cond.complement(), a, b)),
            // Elsewhere, Cranelift lacks the orders that hold for NaN.
            InstructionData::FloatCompare { cond, args: [a, b], .. } if cfg!(target_arch = "x86_64") => {
                Some(self.b.ins().fcmp(cond.complement(), a, b))
            }
            _ => None,
        }
    }

    /// Makes the code add one to a count here, if a test is watching.
    #[cfg(feature = "internals")]
    fn count(&mut self, choose: fn(&Probe) -> &std::cell::Cell<u64>) {
        let Some(probe) = Probe::current().filter(|_| self.worker.is_none()) else { return };
        let address = self.address(choose(&probe).as_ptr());
        let before = self.load(I64, address, 0);
        let after = self.b.ins().iadd_imm_s(before, 1);
        self.store(after, address, 0);
        self.kept.push(probe);
    }

    /// A block that is laid out away from the hot path.
    fn cold_block(&mut self) -> Block {
        let block = self.b.create_block();
        self.b.set_cold_block(block);
        block
    }
}
