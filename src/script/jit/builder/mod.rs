//! Makes a graph by following a bytecode with nodes in place of values.
//!
//! Each instruction gets the quick case that its profile points to, behind guards. A failed guard leaves the code,
//! so everything after it may count on it: a check or a load is made once, and before a loop where it can be.
//!
//! What a loop changes is known only at its end. So the graph is made on hope, and again with each lesson learnt.

mod arithmetic;
mod builtins;
mod calls;
mod conditions;
mod convert;
mod fields;
mod flow;
mod formulas;
mod items;
mod loops;
mod memory;
mod outside;
mod place;
mod state;
mod strings;
mod unroll;
mod variables;
mod vectors;

use indexmap::IndexSet;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use self::loops::{Lesson, OpenLoop};
use self::memory::Region;
use self::place::Key;
use self::state::State;
use super::Jit;
use super::deoptimise::Reason;
use super::graph::{Allocation, End, Graph, Id, Op, Type};
use super::layout::Processor;
use super::profile::{Profile, Speculation};
use super::routine::Routine;
use crate::api::Context;
use crate::script::ir::bytecode::{Instruction, Operand};
use crate::script::ir::program::{Function, Local, Operation};
use crate::script::vm::machine::Machine;
use crate::value::{FunctionId, Operator, Symbol, Value};

type Ids = SmallVec<[Id; 6]>;

/// The compiled function, or one that is being inlined in it.
#[derive(Clone, Copy)]
struct Call<'a> {
    function: &'a Function,
    routine: &'a Routine,
    /// Where its registers start among the state's.
    base: usize,
    at: usize,
}

/// What lasts from one attempt at the graph to the next.
#[derive(Default)]
struct Lessons {
    /// By the place of the loop, and of each call on the way to it.
    loops: FxHashMap<Vec<(FunctionId, usize)>, Lesson>,
    regions: IndexSet<Region>,
    has_changed: bool,
}

struct Builder<'a> {
    machine: &'a Machine,
    jit: &'a Jit,
    /// The context as it is while compiling.
    now: &'a mut Context,
    target: Processor,
    lessons: &'a mut Lessons,
    graph: Graph,
    /// The node that last had each meaning.
    known: FxHashMap<Key, Id>,
    state: State,
    call: Call<'a>,
    callers: Vec<Call<'a>>,
    /// That of the instruction in hand.
    profile: Profile,
    loops: Vec<OpenLoop>,
    /// Counts the changes to memory.
    clock: u32,
    /// How many instructions have been inlined, and how many unrolled.
    inlined: usize,
    unrolled: usize,
}

/// The graph of the loop that starts at `head`, or with none of the whole function.
pub fn build(
    machine: &Machine,
    jit: &Jit,
    now: &mut Context,
    target: Processor,
    (function, routine): (&Function, &Routine),
    head: Option<usize>,
) -> Graph {
    let mut lessons = Lessons::default();
    loop {
        let mut builder = Builder {
            machine,
            jit,
            now,
            target,
            lessons: &mut lessons,
            graph: Graph::default(),
            known: FxHashMap::default(),
            state: State::default(),
            call: Call { function, routine, base: 0, at: 0 },
            callers: Vec::new(),
            profile: Profile::default(),
            loops: Vec::new(),
            clock: 0,
            inlined: 0,
            unrolled: 0,
        };
        builder.unit(head);
        let graph = builder.graph;
        if !std::mem::take(&mut lessons.has_changed) {
            return graph;
        }
    }
}

impl<'a> Builder<'a> {
    fn unit(&mut self, head: Option<usize>) {
        let bytecode = &self.call.routine.bytecode;
        self.graph.new_block(0);
        let given =
            if head.is_some() { bytecode.registers } else { Local::FIRST_PARAMETER + self.call.function.parameters };
        for register in 0..bytecode.registers {
            let id =
                if register < given { self.free(Op::Entry(register), Type::Any) } else { self.constant(Value::UNIT) };
            self.state.registers.push(id);
        }
        let range = match head.map(|head| (head, &bytecode.code[head])) {
            Some((head, Instruction::Loop { latch, .. })) => head..latch + 1,
            _ => 0..bytecode.code.len(),
        };
        for (at, state) in self.follow(range) {
            (self.state, self.call.at) = (state, at);
            let end = match head {
                Some(_) => End::Leave((self.snapshot(), Reason::Finished)),
                None => End::Return(self.escaped_operand(0)),
            };
            self.end_block(end);
        }
    }

    fn instruction(&self) -> &'a Instruction {
        &self.call.routine.bytecode.code[self.call.at]
    }

    fn operand_count(&self) -> usize {
        self.instruction().operands().len()
    }

    /// An operand of the instruction in hand. Ask again after anything may have escaped.
    fn operand(&mut self, index: usize) -> Id {
        match self.instruction().operands()[index] {
            Operand::Register(register) => self.state.registers[self.call.base + register],
            Operand::Constant(value) => self.constant(value),
        }
    }

    fn operands(&mut self) -> Ids {
        (0..self.operand_count()).map(|index| self.operand(index)).collect()
    }

    /// The result of a step, or nothing if the code does not go on from it.
    fn apply(&mut self, operation: &'a Operation) -> Option<Id> {
        if !self.profile.is_reached() && !self.jit.pace.is_blind() {
            self.end_block(End::Leave((self.state.resume?, Reason::Unseen)));
            return None;
        }
        match operation {
            Operation::Poll => Some(self.poll()),
            _ if !self.profile.trusts(Speculation::Quickness) => Some(self.perform(operation)),
            _ if operation.is_call() => self.call_any(operation),
            _ => Some(self.quickly(operation).unwrap_or_else(|| self.perform(operation))),
        }
    }

    /// The quick case of a step, if it has one for these operands.
    fn quickly(&mut self, operation: &Operation) -> Option<Id> {
        use Operator::*;
        match *operation {
            Operation::Binary(operator @ (Equal | NotEqual)) => self.equality(operator),
            Operation::Binary(operator @ (Less | LessOrEqual | Greater | GreaterOrEqual)) => self.order(operator),
            Operation::Binary(operator) => self.arithmetic(operator).or_else(|| self.vector_operator(operator)),
            Operation::Negate => self.negate().or_else(|| self.negate_vector()),
            Operation::Bound => self.bound(),
            Operation::Not | Operation::Condition | Operation::IsText | Operation::IsFunction => self.test(operation),
            Operation::Global(global) => Some(self.global(global)),
            Operation::SetGlobal(global) => Some(self.set_global(global)),
            Operation::Variable(index) => Some(self.variable(index)),
            Operation::Field(name) => {
                self.field(name).or_else(|| (name == Symbol::LENGTH).then(|| self.text_length())?)
            }
            Operation::SetField(name) => self.set_field(name),
            Operation::Item => self.item().or_else(|| self.letter()),
            Operation::SetItem => self.set_item(),
            Operation::Count => self.length().or_else(|| self.text_length()),
            Operation::Cell => self.cell(),
            Operation::SetCell => self.set_cell(),
            Operation::Capture(index) => self.capture(index),
            Operation::Array | Operation::NewCell => self.fresh_from_operands(Allocation::Array),
            Operation::Closure(function) => self.fresh_from_operands(Allocation::Closure(function)),
            Operation::Instance(class) => {
                Some(self.fresh(Allocation::Object(self.now.heap.shapes.empty(class)), Ids::new()))
            }
            Operation::Map(ref names) => self.map(names),
            Operation::Builtin(entry) => self.builtin(entry),
            _ => None,
        }
    }
}
