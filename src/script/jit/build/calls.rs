//! Calls: of the sketch's own functions, inlined where they are small, and of whatever has no quick case.

use std::cell::Cell;
use std::rc::Rc;

use super::super::MAX_INLINED;
use super::super::exit::Reason;
use super::super::graph::{Form, Id, Op, Order, Regions, Type, Way, Width};
use super::super::helpers::Site;
use super::super::layout;
use super::super::listing::Instruction;
use super::super::profile::Bet;
use super::memory::{Region, Slot};
use super::{Builder, Call, Ids};
use crate::api::Entry;
use crate::script::classes::Callee;
use crate::script::program::{Local, Operation};
use crate::value::{ClassId, FunctionId, Kind, Operator, ShapeId, Symbol, TraceEntry, Value};

/// In steps that have been seen to run: for one function, and for all that go into one unit.
const MOST_INLINED_AT_ONCE: usize = 250;
const MOST_INLINED: usize = 1200;
/// A frame must have room for the registers of all the calls that are open.
const MOST_REGISTERS: usize = 256;

const ALLOCATED_BY_OPERATORS: [Kind; 4] = [Kind::Vector, Kind::Array, Kind::Object, Kind::Function];

impl<'a> Builder<'a> {
    fn site(&mut self, count: usize, builtin: Option<Entry>) -> usize {
        let step = if let Instruction::Apply { step, .. } = self.instruction() { *step } else { 0 };
        self.graph.sites.push(Rc::new(Site {
            machine: self.machine,
            jit: self.jit,
            operation: self.call.function.operation(step),
            at: TraceEntry { function: self.call.function.id, step },
            count,
            depth: self.callers.len() as u32,
            builtin: Cell::new(builtin.map(|entry| (ClassId::UNIT, entry))),
        }));
        self.graph.sites.len() - 1
    }

    /// Calls out with operands that have escaped. With `may_collect`, the collector is told what else is in use.
    fn call_out(&mut self, way: Way, builtin: Option<Entry>, mut inputs: Ids, may_collect: bool) -> Id {
        let (site, mut calls) = (self.site(inputs.len(), builtin), self.open_calls(true));
        for &(_, held) in calls.iter().flat_map(|call| &call.registers).filter(|_| may_collect) {
            for &id in self.state.fresh(held).map_or(&[held][..], |fresh| &fresh.parts) {
                let node = &self.graph[id];
                let is_plain = matches!(node.ty.kind(), Some(Kind::Number | Kind::Boolean | Kind::Literal));
                if !is_plain
                    && !matches!(node.op, Op::Constant(_) | Op::Entry(_))
                    && !inputs[self.graph.sites[site].count..].contains(&id)
                {
                    inputs.push(id);
                }
            }
        }
        // Without a `catch`, a failure needs only the places.
        if self.callers.iter().chain([&self.call]).all(|call| call.routine.listing.handlers[call.at].is_none()) {
            calls.iter_mut().for_each(|call| call.registers.clear());
        }
        let (failure, id) = (self.snapshot_of(calls), self.in_order(Op::Call(way, site), Type::Any, &inputs));
        self.graph[id].leave = Some((failure, Reason::Failed));
        id
    }

    /// An inlined function does without, since the loop that calls it has its own.
    pub(super) fn poll(&mut self) -> Id {
        if self.call.at > 0 || self.callers.is_empty() {
            self.call_out(Way::Poll, None, Ids::new(), true);
        }
        self.constant(Value::UNIT)
    }

    /// Leaves a step to the machine.
    pub(super) fn perform(&mut self, operation: &Operation) -> Id {
        use Operation::*;
        let changes_nothing = match operation {
            Binary(Operator::Append) => self.are_known(|kind| !matches!(kind, Kind::Array | Kind::Object)),
            _ => matches!(
                operation,
                Binary(_) | Negate | Condition | Bound | Item | ItemIfAny | Count | Join | Cell | Global(_)
            ),
        };
        let changes = changes_nothing.then(|| self.all_of(ALLOCATED_BY_OPERATORS.map(Region::Arena)));
        match *operation {
            Builtin(entry) => self.call_builtin(entry, None),
            Field(_) | Method(_) => self.call_with_operands(Way::Member, None, None),
            _ => self.call_with_operands(Way::Perform, None, changes),
        }
    }

    /// Whether the first operand is sure to be of a kind that passes a test.
    fn are_known(&mut self, test: impl Fn(Kind) -> bool) -> bool {
        let operand = self.operand(0);
        self.graph[operand].ty.kind().is_some_and(test)
    }

    /// `changes` is all that it may change, if that is known and it never calls back into the sketch.
    pub(super) fn call_builtin(&mut self, entry: Entry, changes: Option<Regions>) -> Id {
        self.call_with_operands(Way::Builtin, Some(entry), changes)
    }

    fn call_with_operands(&mut self, way: Way, builtin: Option<Entry>, changes: Option<Regions>) -> Id {
        let operands = self.escaped_operands();
        let result = self.call_out(way, builtin, operands, changes.is_none());
        self.note_effect(changes.unwrap_or(Regions::ALL));
        result
    }

    /// A read through a helper, which only built-ins can change. `name` tells it from others on the same operands.
    pub(super) fn ask(&mut self, way: Way, name: usize, operands: &[Id]) -> Id {
        let (reads, before) = (self.regions(Region::Setting), self.graph.nodes.len());
        let answer = self.place(Op::Call(way, name), Type::Any, operands, reads, Some(Bet::Quickness));
        if answer.0 >= before {
            self.graph[answer].op = Op::Call(way, self.site(operands.len(), None));
        }
        self.expect(answer, self.profile.result.plain_type())
    }

    pub(super) fn call_any(&mut self, operation: &Operation) -> Option<Id> {
        let is_closure = self.kind(0) == Some(Kind::Function);
        match *operation {
            Operation::Call(function) => self.call_function(function, &[], 0),
            Operation::Method(name) if self.kind(0) == Some(Kind::Object) => self.call_on_object(operation, name),
            Operation::Method(name) => {
                match self.kind(0).and_then(ClassId::of_kind).map(|class| self.method(class, name)) {
                    Some(Some(callee)) => {
                        let kind = self.kind(0)?;
                        self.operand_as(0, Type::of(kind));
                        self.call_method(callee)
                    }
                    Some(None) if is_closure && self.is_plain_call(name) => {
                        let (closure, unit) = (self.operand(0), self.constant(Value::UNIT));
                        self.call_closure(operation, closure, unit, 1)
                    }
                    _ => Some(self.perform(operation)),
                }
            }
            _ if is_closure => {
                let (closure, this) = (self.operand(0), self.operand(1));
                self.call_closure(operation, closure, this, 2)
            }
            _ => Some(self.perform(operation)),
        }
    }

    fn method(&self, class: ClassId, name: Symbol) -> Option<Callee> {
        self.machine.class_method(&self.now.heap, class, name, self.operand_count() - 1)
    }

    fn is_plain_call(&self, name: Symbol) -> bool {
        self.now.heap.names.text(name) == "call" && !self.machine.program.defined.functions.contains_key("call")
    }

    fn call_method(&mut self, callee: Callee) -> Option<Id> {
        match callee {
            Callee::Builtin(entry) => Some(self.builtin(entry).unwrap_or_else(|| self.call_builtin(entry, None))),
            Callee::Script(function) => {
                let unit = self.constant(Value::UNIT);
                self.call_function(function, &[unit], 0)
            }
        }
    }

    /// Each method that the receiver has had gets a branch of its own.
    fn call_on_object(&mut self, operation: &Operation, name: Symbol) -> Option<Id> {
        let receiver = self.operand(0);
        let fresh_shape = self
            .state
            .fresh(receiver)
            .and_then(|fresh| if let Form::Object(shape) = fresh.form { Some(shape) } else { None });
        let mut branches: Vec<(Callee, Vec<ShapeId>)> = Vec::new();
        for shape in fresh_shape.map(|shape| vec![shape]).or_else(|| self.seen_shapes()).unwrap_or_default() {
            let Some(callee) = self.method(self.now.heap.shapes.class_of(shape), name) else {
                return self.call_field(operation, name);
            };
            match branches.iter_mut().find(|branch| branch.0 == callee) {
                Some(branch) => branch.1.push(shape),
                None => branches.push((callee, vec![shape])),
            }
        }
        let Some((last, last_shapes)) = branches.pop() else { return Some(self.perform(operation)) };
        if fresh_shape.is_some() {
            return self.call_method(last);
        }
        let mut ends = Vec::new();
        for (callee, shapes) in branches {
            let handle = self.expect(receiver, Type::Handle(Kind::Object));
            let object = self.open(handle, Kind::Object);
            let matches = self.has_shape(object, &shapes);
            let otherwise = self.branch(matches);
            let result = self.call_method(callee);
            ends.extend(self.ending_with(result));
            self.state = otherwise;
        }
        self.open_object(&last_shapes);
        let result = self.call_method(last);
        ends.extend(self.ending_with(result));
        self.merge_results(ends)
    }

    /// A closure in a field, which gets the object as `this`.
    fn call_field(&mut self, operation: &Operation, name: Symbol) -> Option<Id> {
        let receiver = self.escaped_operand(0);
        let is_field = |&shape: &ShapeId| {
            self.method(self.now.heap.shapes.class_of(shape), name).is_none()
                && self.now.heap.shapes.slot(shape, name).is_some()
        };
        let is_always_field = self.profile.shapes.iter().all(is_field) && self.profile.callees.len() == 1;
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
        let made_here = self.state.fresh(closure).map(|fresh| fresh.form);
        let function = match (made_here, &self.profile.callees[..]) {
            (Some(Form::Closure(function)), _) | (None, &[function]) => self.machine.program.function(function),
            _ => None,
        };
        let Some(function) = function.filter(|function| function.parameters == self.operand_count() - first) else {
            return Some(self.perform(operation));
        };
        let mut closure = self.expect(closure, Type::Handle(Kind::Function));
        if made_here.is_none() {
            let (address, regions) = (self.open(closure, Kind::Function), Regions::default());
            let own =
                self.load(Width::Half, Type::Integer, Slot { address, offset: layout::CLOSURE_FUNCTION, regions });
            let curried = self.vec_length(Slot { address, offset: layout::CLOSURE_CURRIED, regions });
            for (found, expected) in [(own, function.id.0), (curried, 0)] {
                let expected = self.integer(expected.into());
                let matches = self.compare(Order::Equal, found, expected);
                closure = self.guard(closure, matches, Bet::Quickness);
            }
        }
        self.call_function(function.id, &[closure, this], first)
    }

    /// The callee's frame is `start`, then the operands from `first` on.
    fn call_function(&mut self, id: FunctionId, start: &[Id], first: usize) -> Option<Id> {
        let base = self.state.registers.len();
        let operands = self.operands();
        self.state.registers.extend(start.iter().chain(&operands[first..]));
        if let Some(callee) = self.worth_inlining(id, base) {
            return self.inline(callee);
        }
        // They are in registers meanwhile, so that one that escapes is replaced everywhere.
        let frame = (base..self.state.registers.len()).map(|at| self.escape(self.state.registers[at])).collect();
        self.state.registers.truncate(base);
        let result = self.call_out(Way::Code(id), None, frame, true);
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
            && base + routine.listing.registers <= MOST_REGISTERS;
        (fits && !is_recursion).then(|| {
            self.inlined += size;
            Call { function, routine, base, at: 0 }
        })
    }

    fn inline(&mut self, callee: Call<'a>) -> Option<Id> {
        let (caller, profile, unit) = (self.call, self.profile.clone(), self.constant(Value::UNIT));
        self.forget(|register| caller.routine.listing.outlives(caller.at, register));
        self.state.registers.truncate(callee.base + Local::FIRST_PARAMETER + callee.function.parameters);
        self.state.registers.resize(callee.base + callee.routine.listing.registers, unit);
        self.callers.push(caller);
        self.call = callee;
        let mut ends = Vec::new();
        for (at, state) in self.follow(0..callee.routine.listing.code.len()) {
            (self.state, self.call.at) = (state, at);
            let result = self.operand(0);
            self.state.registers.truncate(callee.base);
            ends.extend(self.ending_with(Some(result)));
        }
        self.callers.pop();
        (self.call, self.profile) = (caller, profile);
        self.merge_results(ends)
    }

    /// The state with a result in one more register, unless the code has not come this far.
    fn ending_with(&mut self, result: Option<Id>) -> Option<super::State> {
        self.state.registers.push(result?);
        Some(std::mem::take(&mut self.state))
    }

    fn merge_results(&mut self, ends: Vec<super::State>) -> Option<Id> {
        let Call { routine, at, .. } = self.call;
        (!ends.is_empty()).then(|| self.merge(ends, |register| routine.listing.outlives(at, register)))?;
        self.state.registers.pop()
    }
}
