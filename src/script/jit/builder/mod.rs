//! Builds a graph from a function's bytecode, and optimises it in the same pass.
//!
//! The builder is an abstract interpreter: it steps through the bytecode with a graph node in each register in place of
//! a value. For each instruction it speculates that the operands will be of the kinds in the profile, and adds the fast
//! path for those behind guards. A failed guard deoptimises, so all the code after a guard can rely on it.
//!
//! Nodes are shared and moved out of loops as they are added (`value_numbering`), and new objects stay out of the heap
//! until they escape (`escape`). Both need to know at the head of a loop what its body changes. We assume that a loop
//! changes nothing, and rebuild the graph whenever its body proves an assumption wrong (`loops`).

mod arithmetic;
mod builtins;
mod calls;
mod colors;
mod conditions;
mod conversions;
mod escape;
mod fields;
mod flow;
mod formulas;
mod guards;
mod items;
mod loops;
mod memory;
mod pixels;
mod runtime_calls;
mod state;
mod strings;
mod unroll;
mod value_numbering;
mod variables;
mod vectors;

use indexmap::IndexSet;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use self::loops::{LoopFacts, OpenLoop};
use self::memory::Region;
use self::state::State;
use self::value_numbering::ValueKey;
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
use crate::value::{FunctionId, Kind, Operator, Symbol, Value};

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

/// What has been found out so far. It is kept when the graph is rebuilt.
#[derive(Default)]
struct Findings {
    /// Keyed by the position of the loop, after that of each inlined call on the way to it.
    loops: FxHashMap<Vec<(FunctionId, usize)>, LoopFacts>,
    regions: IndexSet<Region>,
    has_changed: bool,
    has_new_escapes: bool,
}

struct Builder<'a> {
    machine: &'a Machine,
    jit: &'a Jit,
    /// The context as it is while compiling.
    cx: &'a mut Context,
    processor: Processor,
    findings: &'a mut Findings,
    graph: Graph,
    /// The latest node for each computation, so that a repeat can reuse it.
    value_numbers: FxHashMap<ValueKey, Id>,
    state: State,
    call: Call<'a>,
    callers: Vec<Call<'a>>,
    /// The profile of the current instruction.
    profile: Profile,
    loops: Vec<OpenLoop>,
    /// Counts the writes to memory, which gives each version of a region a number.
    clock: u32,
    /// How many instructions have been inlined, and how many unrolled.
    inlined: usize,
    unrolled: usize,
}

/// Builds the graph of a whole function or, for on-stack replacement, of the loop that starts at `head`.
pub fn build(
    machine: &Machine,
    jit: &Jit,
    cx: &mut Context,
    processor: Processor,
    (function, routine): (&Function, &Routine),
    head: Option<usize>,
) -> Graph {
    let mut findings = Findings::default();
    loop {
        let mut builder = Builder {
            machine,
            jit,
            cx,
            processor,
            findings: &mut findings,
            graph: Graph::default(),
            value_numbers: FxHashMap::default(),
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
        if !findings.call_for_rebuilding() {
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
            let id = if register < given {
                self.floating(Op::Entry(register), Type::Any)
            } else {
                self.constant(Value::UNIT)
            };
            self.state.registers.push(id);
        }
        let range = match head.map(|head| (head, &bytecode.code[head])) {
            Some((head, Instruction::Loop { latch, .. })) => head..latch + 1,
            _ => 0..bytecode.code.len(),
        };
        for (at, state) in self.translate(range) {
            (self.state, self.call.at) = (state, at);
            let end = match head {
                Some(_) => End::Exit((self.snapshot(), Reason::Finished)),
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

    /// An operand of the current instruction. An escape replaces its node, so ask again after one.
    fn operand(&mut self, index: usize) -> Id {
        match self.instruction().operands()[index] {
            Operand::Register(register) => self.state.registers[self.call.base + register],
            Operand::Constant(value) => self.constant(value),
        }
    }

    fn operands(&mut self) -> Ids {
        (0..self.operand_count()).map(|index| self.operand(index)).collect()
    }

    /// Adds the nodes of a step and gives its result. `None` means that control never passes this step.
    fn apply(&mut self, operation: &'a Operation) -> Option<Id> {
        if !self.profile.is_reached() && !self.jit.pace.is_blind() {
            self.end_block(End::Exit((self.state.resume?, Reason::Unseen)));
            return None;
        }
        match operation {
            Operation::Poll => Some(self.poll()),
            _ if !self.profile.trusts(Speculation::FastPath) => Some(self.perform(operation)),
            _ if operation.is_call() => self.call_any(operation),
            _ => Some(self.fast_path(operation).unwrap_or_else(|| self.perform(operation))),
        }
    }

    /// Adds the fast path of a step, if it has one for these operands.
    fn fast_path(&mut self, operation: &Operation) -> Option<Id> {
        use Operator::*;
        match *operation {
            Operation::Binary(operator @ (Equal | NotEqual)) => self.equality(operator),
            Operation::Binary(operator @ (Less | LessOrEqual | Greater | GreaterOrEqual)) => self.order(operator),
            Operation::Binary(operator) => self
                .arithmetic(operator)
                .or_else(|| self.addition_to_text(operator))
                .or_else(|| self.vector_operator(operator)),
            Operation::Negate => self.negate().or_else(|| self.negate_vector()),
            Operation::Bound => self.bound(),
            Operation::Not | Operation::Condition | Operation::Verdict | Operation::IsText | Operation::Is(_) => {
                self.test(operation)
            }
            Operation::Global(global) => Some(self.global(global)),
            Operation::SetGlobal(global) => Some(self.set_global(global)),
            Operation::Variable(index) => Some(self.variable(index)),
            Operation::FieldIfAny(name) if self.kind(0) == Some(Kind::Object) => self.field_if_any(name),
            Operation::Field(name) | Operation::FieldIfAny(name) => {
                self.field(name).or_else(|| (name == Symbol::LENGTH).then(|| self.text_length())?)
            }
            Operation::SetField(name) => self.set_field(name),
            Operation::Item => self.item().or_else(|| self.letter()).or_else(|| self.entry()),
            Operation::ItemIfAny => self.item_if_any(),
            Operation::SetItem => self.set_item(),
            Operation::Cursor => self.cursor(),
            Operation::Count => self.length().or_else(|| self.text_length()),
            Operation::Cell => self.cell(),
            Operation::SetCell => self.set_cell(),
            Operation::Capture(index) => self.capture(index),
            Operation::Array | Operation::NewCell => self.virtual_from_operands(Allocation::Array),
            Operation::Closure(function) => self.virtual_from_operands(Allocation::Closure(function)),
            Operation::Instance(class) => {
                Some(self.new_virtual(Allocation::Object(self.cx.heap.shapes.empty(class)), Ids::new()))
            }
            Operation::Map(ref names) => self.map(names),
            Operation::Builtin(entry) => self.builtin(entry),
            _ => None,
        }
    }
}
