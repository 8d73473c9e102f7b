//! Steps that the code leaves to helpers, and what each may change.

use std::cell::Cell;
use std::rc::Rc;

use super::memory::Region;
use super::{Builder, Ids};
use crate::api::{Effects, Entry};
use crate::script::ir::bytecode::Instruction;
use crate::script::ir::program::Operation;
use crate::script::jit::deoptimise::Reason;
use crate::script::jit::graph::{Id, Op, Regions, Type, Way};
use crate::script::jit::helpers::Site;
use crate::script::jit::profile::Speculation;
use crate::value::{ClassId, Kind, Operator, TraceEntry, Value};

impl Builder<'_> {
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
    pub(super) fn call_out(&mut self, way: Way, builtin: Option<Entry>, mut inputs: Ids, may_collect: bool) -> Id {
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
        if self.callers.iter().chain([&self.call]).all(|call| call.routine.bytecode.handlers[call.at].is_none()) {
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
        use Operator::*;
        let kinds: Vec<_> = self.operands().into_iter().map(|operand| self.graph[operand].ty.kind()).collect();
        let makes_plain_value =
            kinds.iter().all(|&kind| kind == Some(Kind::Number)) || kinds.iter().flatten().any(|kind| kind.is_text());
        let texts = self.regions(Region::Texts);
        let changes = match *operation {
            Builtin(entry) => return self.call_builtin(entry),
            Field(_) | Method(_) => return self.call_with_operands(Way::Member, None, None),
            Binary(Append) if matches!(kinds[0], None | Some(Kind::Array | Kind::Object)) => None,
            Binary(Add) if makes_plain_value => Some(texts),
            Join => Some(texts),
            Binary(Add | Append | Subtract | Multiply | Divide) | Negate => {
                Some(self.all_of([Kind::Vector, Kind::Array, Kind::Object].map(Region::Arena)).with(texts))
            }
            Binary(_) | Condition | Bound | Item | ItemIfAny | Count | Cell | Global(_) => Some(Regions::default()),
            _ => None,
        };
        self.call_with_operands(Way::Perform, None, changes)
    }

    pub(super) fn call_builtin(&mut self, entry: Entry) -> Id {
        let effects = entry.effects();
        // A layer's methods swap its canvas in.
        if effects.may_change_anything() || entry.is_borrowed {
            return self.call_with_operands(Way::Builtin, Some(entry), None);
        }
        let mut changes = Regions::default();
        if effects.has(Effects::RANDOM) {
            changes = changes.with(self.regions(Region::Random));
        }
        if effects.has(Effects::VECTORS) {
            changes = changes.with(self.all_of([0, 1, 2].map(Region::Axis)));
            changes = changes.with(self.all_of([Kind::Vector, Kind::Array].map(Region::Arena)));
        }
        self.call_with_operands(Way::Quiet, Some(entry), Some(changes))
    }

    /// `changes` is all that it may change, if that is known and it never calls back into the sketch.
    pub(super) fn call_with_operands(&mut self, way: Way, builtin: Option<Entry>, changes: Option<Regions>) -> Id {
        let operands = self.escaped_operands();
        let result = self.call_out(way, builtin, operands, changes.is_none());
        self.note_effect(changes.unwrap_or(Regions::ALL));
        result
    }

    /// A read through a helper, which only built-ins can change. `name` tells it from others on the same operands.
    pub(super) fn ask(&mut self, way: Way, name: usize, operands: &[Id]) -> Id {
        let (reads, before) = (self.regions(Region::Setting), self.graph.nodes.len());
        let answer = self.place(Op::Call(way, name), Type::Any, operands, reads, Some(Speculation::Quickness));
        if answer.0 >= before {
            self.graph[answer].op = Op::Call(way, self.site(operands.len(), None));
        }
        self.expect(answer, self.profile.result.plain_type())
    }
}
