//! Calls of the sketch's own functions, methods and closures.
//!
//! The profile says which shapes or closures a call has met. Each gets a branch with a direct call, and the last is
//! guarded. A small callee is inlined: its bytecode is translated in place, with its registers after the caller's.

use super::memory::Slot;
use super::state::State;
use super::{Builder, Call};
use crate::script::ir::program::{Local, Operation};
use crate::script::jit::graph::{Allocation, CallKind, Id, Op, Predicate, Regions, Type, Width};
use crate::script::jit::profile::{MAX_CALLEES, Speculation};
use crate::script::jit::{MAX_INLINED, layout};
use crate::script::resolve::classes::Callee;
use crate::value::{ClassId, FunctionId, Kind, ShapeId, Symbol, Value};

/// Limits on inlining, in instructions that have run: for one callee, and for all callees together.
const MOST_INLINED_AT_ONCE: usize = 250;
const MOST_INLINED: usize = 1200;
/// A frame must have room for the registers of all the calls that are open.
const MOST_REGISTERS: usize = 256;

impl<'a> Builder<'a> {
    pub(super) fn call_any(&mut self, operation: &Operation) -> Option<Id> {
        let is_closure = self.kind(0) == Some(Kind::Function);
        if let Some(name) = self.type_of_as_method(operation) {
            return Some(name);
        }
        match *operation {
            Operation::Call(function) => self.call_function(function, &[], 0),
            Operation::Method(name) if self.kind(0) == Some(Kind::Object) => self.call_on_object(operation, name),
            Operation::Method(name) if self.kind(0) == Some(Kind::Native) => {
                Some(self.native_method(name).unwrap_or_else(|| self.perform(operation)))
            }
            Operation::Method(name) => match self.receiver_class().map(|class| self.method(class, name)) {
                Some(Some(callee)) => self.call_method(callee),
                Some(None) if is_closure && self.is_plain_call(name) => {
                    let (closure, unit) = (self.operand(0), self.constant(Value::UNIT));
                    self.call_closure(operation, closure, unit, 1)
                }
                _ => Some(self.perform(operation)),
            },
            _ if is_closure => {
                let (closure, this) = (self.operand(0), self.operand(1));
                self.call_closure(operation, closure, this, 2)
            }
            _ => Some(self.perform(operation)),
        }
    }

    /// Guards the receiver's kind and gives its class, if the kind decides the class.
    fn receiver_class(&mut self) -> Option<ClassId> {
        self.text().map(|_| ClassId::STRING).or_else(|| {
            let kind = self.kind(0)?;
            ClassId::of_kind(kind).filter(|_| self.operand_as(0, Type::of(kind)).is_some())
        })
    }

    pub(super) fn method(&self, class: ClassId, name: Symbol) -> Option<Callee> {
        self.machine.class_method(&self.cx.heap, class, name, self.operand_count() - 1)
    }

    fn is_plain_call(&self, name: Symbol) -> bool {
        self.cx.heap.names.text(name) == "call" && !self.machine.program.defined.functions.contains_key("call")
    }

    fn call_method(&mut self, callee: Callee) -> Option<Id> {
        match callee {
            Callee::Builtin(entry) => Some(self.builtin(entry).unwrap_or_else(|| self.call_builtin(entry))),
            Callee::Script(function) => {
                let unit = self.constant(Value::UNIT);
                self.call_function(function, &[unit], 0)
            }
        }
    }

    /// A built-in method of a native that has always been of one class.
    fn native_method(&mut self, name: Symbol) -> Option<Id> {
        let &[class] = &self.profile.classes[..] else { return None };
        let Callee::Builtin(entry) = self.method(class, name)? else { return None };
        self.escaped_operand(0);
        let receiver = self.operand_as(0, Type::Handle(Kind::Native))?;
        self.open_native(receiver, class);
        let inline = entry.is_borrowed.then(|| self.on_picture(entry, receiver, 1)).flatten();
        Some(inline.unwrap_or_else(|| self.call_builtin(entry)))
    }

    /// Each method that the receiver has had gets a branch of its own.
    fn call_on_object(&mut self, operation: &Operation, name: Symbol) -> Option<Id> {
        let receiver = self.operand(0);
        let virtual_shape = self
            .state
            .virtual_object(receiver)
            .and_then(|object| if let Allocation::Object(shape) = object.allocation { Some(shape) } else { None });
        let mut branches: Vec<(Callee, Vec<ShapeId>)> = Vec::new();
        for shape in virtual_shape.map(|shape| vec![shape]).or_else(|| self.seen_shapes()).unwrap_or_default() {
            let Some(callee) = self.method(self.cx.heap.shapes.class_of(shape), name) else {
                return self.call_field(operation, name);
            };
            match branches.iter_mut().find(|branch| branch.0 == callee) {
                Some(branch) => branch.1.push(shape),
                None => branches.push((callee, vec![shape])),
            }
        }
        match branches[..] {
            [] => Some(self.perform(operation)),
            [(callee, _)] if virtual_shape.is_some() => self.call_method(callee),
            [(callee, ref shapes)] => self.open_object(shapes).and_then(|_| self.call_method(callee)),
            _ => {
                let handle = self.expect(receiver, Type::Handle(Kind::Object));
                let object = self.address_of(handle, Kind::Object);
                self.dispatch(
                    &branches,
                    |builder, branch| builder.has_shape(object, &branch.1),
                    |builder, branch| builder.call_method(branch.0),
                )
            }
        }
    }

    /// Branches to the call of the first choice whose test holds, and deoptimises if none does.
    fn dispatch<T>(
        &mut self,
        choices: &[T],
        test: impl Fn(&mut Self, &T) -> Id,
        call: impl Fn(&mut Self, &T) -> Option<Id>,
    ) -> Option<Id> {
        let mut ends = Vec::new();
        for (index, choice) in choices.iter().enumerate() {
            let holds = test(self, choice);
            let otherwise = (index + 1 < choices.len()).then(|| self.branch(holds));
            if otherwise.is_none() {
                self.guard(holds, holds, Speculation::FastPath);
            }
            let result = call(self, choice);
            ends.extend(self.ending_with(result));
            self.state = otherwise.unwrap_or_default();
        }
        self.merge_results(ends)
    }

    /// Calls a closure that is held in a field. It gets the object as `this`.
    fn call_field(&mut self, operation: &Operation, name: Symbol) -> Option<Id> {
        let receiver = self.escaped_operand(0);
        let is_field = |&shape: &ShapeId| {
            self.method(self.cx.heap.shapes.class_of(shape), name).is_none()
                && self.cx.heap.shapes.slot(shape, name).is_some()
        };
        let is_always_field = self.profile.shapes.iter().all(is_field) && !self.profile.callees.is_empty();
        match is_always_field.then(|| self.field_slot(name)).flatten() {
            Some(slot) => {
                let closure = self.load_value(slot, Type::Handle(Kind::Function));
                self.call_closure(operation, closure, receiver, 1)
            }
            None => Some(self.perform(operation)),
        }
    }

    /// The arguments are the operands from `first` on.
    fn call_closure(&mut self, operation: &Operation, closure: Id, this: Id, first: usize) -> Option<Id> {
        let fits = |&id: &FunctionId| {
            self.machine
                .program
                .function(id)
                .is_some_and(|function| function.parameters == self.operand_count() - first)
        };
        let (known, callees) = (self.made_closure(closure).map(|made| made.0), self.profile.callees.clone());
        if let Some(function) = known.filter(fits) {
            return self.call_function(function, &[closure, this], first);
        }
        if known.is_some() || !(1..=MAX_CALLEES).contains(&callees.len()) || !callees.iter().all(fits) {
            return Some(self.perform(operation));
        }
        let closure = self.expect(closure, Type::Handle(Kind::Function));
        let (address, regions, none) = (self.address_of(closure, Kind::Function), Regions::default(), self.integer(0));
        let own = self.load(Width::Half, Type::Integer, Slot { address, offset: layout::CLOSURE_FUNCTION, regions });
        let curried = self.vec_length(Slot { address, offset: layout::CLOSURE_CURRIED, regions });
        let is_plain = self.compare(Predicate::Equal, curried, none);
        self.guard(closure, is_plain, Speculation::FastPath);
        let is_own = |builder: &mut Self, id: &FunctionId| {
            let expected = builder.integer(id.0.into());
            builder.compare(Predicate::Equal, own, expected)
        };
        self.dispatch(&callees, is_own, |builder, &id| builder.call_function(id, &[closure, this], first))
    }

    /// The function and the captures of a closure that this code has made.
    pub(super) fn made_closure(&self, closure: Id) -> Option<(FunctionId, &[Id])> {
        match (
            self.state.virtual_object(closure).map(|object| (object.allocation, &object.parts[..])),
            self.graph[closure].op,
        ) {
            (Some((Allocation::Closure(function), captures)), _) => Some((function, captures)),
            (_, Op::Allocate(Allocation::Closure(function))) => Some((function, &self.graph[closure].inputs)),
            _ => None,
        }
    }

    /// The callee's frame is `start`, then the operands from `first` on.
    fn call_function(&mut self, id: FunctionId, start: &[Id], first: usize) -> Option<Id> {
        let base = self.state.registers.len();
        let operands = self.operands();
        self.state.registers.extend(start.iter().chain(&operands[first..]));
        if let Some(callee) = self.worth_inlining(id, base) {
            return self.inline(callee);
        }
        // The arguments stay in registers while they escape, so that an object passed twice is allocated once.
        let frame = (base..self.state.registers.len()).map(|at| self.escape(self.state.registers[at])).collect();
        self.state.registers.truncate(base);
        let result = self.runtime_call(CallKind::MachineCode(id), None, frame, true);
        self.note_effect(Regions::ALL);
        Some(result)
    }

    fn worth_inlining(&mut self, id: FunctionId, base: usize) -> Option<Call<'a>> {
        let (function, routine) = (self.machine.program.function(id)?, self.jit.routine(id)?);
        let size = routine.seen_size();
        let is_recursion = self.callers.iter().chain([&self.call]).any(|call| call.function.id == id);
        let fits = (1..=MOST_INLINED_AT_ONCE).contains(&size)
            && self.inlined + size <= MOST_INLINED
            && self.callers.len() < MAX_INLINED as usize
            && base + routine.bytecode.registers <= MOST_REGISTERS;
        (fits && !is_recursion).then(|| {
            self.inlined += size;
            Call { function, routine, base, at: 0 }
        })
    }

    fn inline(&mut self, callee: Call<'a>) -> Option<Id> {
        let (caller, profile, unit) = (self.call, self.profile.clone(), self.constant(Value::UNIT));
        self.forget(|register| caller.routine.bytecode.outlives(caller.at, register));
        self.state.registers.truncate(callee.base + Local::FIRST_PARAMETER + callee.function.parameters);
        self.state.registers.resize(callee.base + callee.routine.bytecode.registers, unit);
        self.callers.push(caller);
        self.call = callee;
        let mut ends = Vec::new();
        for (at, state) in self.translate(0..callee.routine.bytecode.code.len()) {
            (self.state, self.call.at) = (state, at);
            let result = self.operand(0);
            self.state.registers.truncate(callee.base);
            ends.extend(self.ending_with(Some(result)));
        }
        self.callers.pop();
        (self.call, self.profile) = (caller, profile);
        self.merge_results(ends)
    }

    /// Takes the state, with the result pushed as an extra register. `None` if control never gets here.
    fn ending_with(&mut self, result: Option<Id>) -> Option<State> {
        self.state.registers.push(result?);
        Some(std::mem::take(&mut self.state))
    }

    /// The result of `usual` where a condition holds, and `()` elsewhere.
    pub(super) fn only_if(&mut self, condition: Id, usual: impl FnOnce(&mut Self) -> Id) -> Id {
        let (otherwise, unit) = (self.branch(condition), self.constant(Value::UNIT));
        let result = usual(self);
        let mut ends = Vec::from_iter(self.ending_with(Some(result)));
        self.state = otherwise;
        ends.extend(self.ending_with(Some(unit)));
        self.merge_results(ends).unwrap_or(unit)
    }

    fn merge_results(&mut self, ends: Vec<State>) -> Option<Id> {
        let Call { routine, at, .. } = self.call;
        (!ends.is_empty()).then(|| self.merge(ends, |register| routine.bytecode.outlives(at, register)))?;
        self.state.registers.pop()
    }
}
