//! Finds what a call goes to, with an inline cache for methods.

use std::cell::Cell;

use super::code::{MAX_ARGUMENTS, Register};
use super::{Observer, Registers};
use crate::api::{Args, Context, Entry};
use crate::script::ir::bytecode::Operand;
use crate::script::ir::program::Operation;
use crate::script::resolve::classes::Callee;
use crate::script::vm::machine::{Machine, trace_builtin_fault};
use crate::value::{ClassId, FunctionId, Heap, Kind, Outcome, Symbol, TraceEntry, Value};

/// One place in the code that calls a built-in function by name.
pub struct BuiltinSite {
    pub step: u32,
    pub operands: Box<[Register]>,
    pub entry: Entry,
}

/// Room for the operands of a built-in, which takes them in a row.
#[derive(Default)]
pub struct Arguments([Value; MAX_ARGUMENTS]);

impl Arguments {
    /// Runs a built-in, as the step `at`. It may unwind, which `Machine::interpret` catches.
    #[inline(always)]
    pub fn run(
        &mut self,
        cx: &mut Context,
        at: TraceEntry,
        entry: &Entry,
        operands: &[Register],
        registers: Registers,
    ) -> Outcome {
        let args = &mut self.0[..operands.len()];
        for (index, &operand) in operands.iter().enumerate() {
            args[index] = registers[operand as usize].get();
        }
        cx.at = at;
        entry.run(cx, Args(args)).map_err(|fault| trace_builtin_fault(cx, fault, at, *entry, args))
    }
}

/// One place in the code that makes any other call.
pub struct CallSite {
    pub step: u32,
    pub operands: Box<[Register]>,
    kind: CallKind,
}

enum CallKind {
    Function(FunctionId),
    Value,
    Method(Symbol, MethodCache),
}

/// What a method's name means for the class of the latest receiver.
#[derive(Default)]
struct MethodCache {
    class: Cell<Option<ClassId>>,
    /// The class's own method, which comes before a function in a field.
    own: Cell<Option<Callee>>,
    /// What comes after such a field.
    general: Cell<Option<Callee>>,
    /// Whether the name is `call`, which comes last.
    is_call: Cell<bool>,
}

pub enum Target<'a> {
    Builtin(Entry),
    Script(ScriptCall<'a>),
}

pub struct ScriptCall<'a> {
    pub function: FunctionId,
    pub callee: Value,
    pub this: Value,
    /// Among the caller's registers.
    pub arguments: &'a [Register],
}

impl CallSite {
    /// `None` if the step is not a call that has a fast path.
    pub fn new(
        step: u32,
        operation: &Operation,
        operands: &[Operand],
        register: impl FnMut(Operand) -> Register,
    ) -> Option<Box<Self>> {
        let kind = match *operation {
            Operation::Call(function) => CallKind::Function(function),
            Operation::CallValue => CallKind::Value,
            Operation::Method(name) if operands.len() <= MAX_ARGUMENTS => {
                CallKind::Method(name, MethodCache::default())
            }
            _ => return None,
        };
        Some(Box::new(Self { step, operands: operands.iter().copied().map(register).collect(), kind }))
    }

    /// `None` leaves the call to the slow path.
    #[inline(always)]
    pub fn target<O: Observer>(&self, machine: &Machine, heap: &Heap, registers: Registers) -> Option<Target<'_>> {
        let operand = |index: usize| registers[self.operands[index] as usize].get();
        let script = |function, callee, this, first: usize| {
            let call = ScriptCall { function, callee, this, arguments: &self.operands[first..] };
            (!O::IS_PRESENT).then_some(Target::Script(call))
        };
        let closure = |callee, this, first| {
            script(heap.closure(callee).filter(|closure| closure.curried.is_empty())?.function, callee, this, first)
        };
        let (name, cache) = match &self.kind {
            &CallKind::Function(function) => return script(function, operand(0), operand(1), 2),
            CallKind::Value => return closure(operand(0), operand(1), 2),
            CallKind::Method(name, cache) => (*name, cache),
        };
        // The order is that of `Machine::send`.
        let receiver = operand(0);
        if cache.class.get() != Some(heap.class_of(receiver)) {
            cache.fill(machine, heap, receiver, name, self.operands.len() - 1);
        }
        let callee = match cache.own.get() {
            Some(callee) => callee,
            None => match heap.read_field(receiver, name).filter(|field| field.is(Kind::Function)) {
                Some(function) => return closure(function, receiver, 1),
                None if cache.is_call.get() && cache.general.get().is_none() => {
                    return closure(receiver, Value::UNIT, 1);
                }
                None => cache.general.get()?,
            },
        };
        match callee {
            Callee::Builtin(entry) => Some(Target::Builtin(entry)),
            Callee::Script(function) => script(function, Value::UNIT, receiver, 1),
        }
    }
}

impl MethodCache {
    #[inline(never)]
    fn fill(&self, machine: &Machine, heap: &Heap, receiver: Value, name: Symbol, count: usize) {
        let class = heap.class_of(receiver);
        self.class.set(Some(class));
        self.own.set(machine.class_method(heap, class, name, count));
        if self.own.get().is_none() {
            self.general.set(machine.general_method(heap, receiver, name, count));
            self.is_call.set(heap.names.text(name) == "call");
        }
    }
}
