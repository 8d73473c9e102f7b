//! Calls from compiled code into the runtime, for built-ins and for steps that have no fast path.
//!
//! Each call records the regions of memory that it may write, so that loads from the others survive it. For a built-in
//! these follow from the `Effects` in its entry. A call that may collect garbage also lists the live handles, which the
//! emitter spills to where the collector looks for roots.

use std::cell::Cell;
use std::rc::Rc;

use super::memory::Region;
use super::{Builder, Ids};
use crate::api::{Effects, Entry};
use crate::script::ir::bytecode::Instruction;
use crate::script::ir::program::Operation;
use crate::script::jit::deoptimise::Reason;
use crate::script::jit::graph::{CallKind, Id, Op, Regions, Type};
use crate::script::jit::helpers::Site;
use crate::script::jit::profile::Speculation;
use crate::value::{Kind, Operator, TraceEntry, Value};

impl Builder<'_> {
    fn site(&mut self, count: usize, builtin: Option<Entry>) -> usize {
        let &Instruction::Apply { step, ref operation, .. } = self.instruction() else {
            unreachable!("only steps call the runtime")
        };
        self.graph.sites.push(Rc::new(Site {
            machine: self.machine,
            jit: self.jit,
            operation,
            at: TraceEntry { function: self.call.function.id, step },
            count,
            depth: self.callers.len() as u32,
            builtin,
            latest: Cell::new(None),
        }));
        self.graph.sites.len() - 1
    }

    /// Adds a call whose `inputs` have all escaped. With `may_collect`, the other live handles are added as roots.
    pub(super) fn runtime_call(
        &mut self,
        call_kind: CallKind,
        builtin: Option<Entry>,
        mut inputs: Ids,
        may_collect: bool,
    ) -> Id {
        let (site, mut calls) = (self.site(inputs.len(), builtin), self.open_calls(true));
        for &(_, held) in calls.iter().flat_map(|call| &call.registers).filter(|_| may_collect) {
            for &id in self.state.virtual_object(held).map_or(&[held][..], |object| &object.parts) {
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
        // With no `catch` to resume in, a failure needs only the positions for its call stack.
        if self.callers.iter().chain([&self.call]).all(|call| call.routine.bytecode.handlers[call.at].is_none()) {
            calls.iter_mut().for_each(|call| call.registers.clear());
        }
        let (failure, id) = (self.snapshot_of(calls), self.append(Op::Call(call_kind, site), Type::Any, &inputs));
        self.graph[id].exit = Some((failure, Reason::Failed));
        id
    }

    /// Checks whether a collection or a stop is due. An inlined function skips the poll at its start, since its caller
    /// polls.
    pub(super) fn poll(&mut self) -> Id {
        if self.call.at > 0 || self.callers.is_empty() {
            self.runtime_call(CallKind::Poll, None, Ids::new(), true);
        }
        self.constant(Value::UNIT)
    }

    /// The slow path: calls `Machine::perform` for the step.
    pub(super) fn perform(&mut self, operation: &Operation) -> Id {
        use Operation::*;
        use Operator::*;
        let kinds: Vec<_> = self.operands().into_iter().map(|operand| self.graph[operand].ty.kind()).collect();
        let makes_plain_value =
            kinds.iter().all(|&kind| kind == Some(Kind::Number)) || kinds.iter().flatten().any(|kind| kind.is_text());
        let changes = match *operation {
            Builtin(entry) => return self.call_builtin(entry),
            Field(_) | Method(_) => return self.call_with_operands(CallKind::Member, None, None),
            Binary(Append) if matches!(kinds[0], None | Some(Kind::Array | Kind::Object)) => None,
            Binary(Add) if makes_plain_value => Some(Regions::default()),
            Join => return self.call_with_operands(CallKind::Join, None, Some(Regions::default())),
            Binary(Add | Append | Subtract | Multiply | Divide) | Negate => {
                Some(self.all_of([Kind::Vector, Kind::Array, Kind::Object].map(Region::Arena)))
            }
            // Each item of a `Map` is a new array.
            Item if matches!(kinds[0], None | Some(Kind::Native)) => Some(self.regions(Region::Arena(Kind::Array))),
            Item | ItemIfAny => return self.call_with_operands(CallKind::Item, None, Some(Regions::default())),
            Binary(_) | Condition | Verdict | Bound | Cursor | Count | Cell | Global(_) => Some(Regions::default()),
            _ => None,
        };
        self.call_with_operands(CallKind::Perform, None, changes)
    }

    pub(super) fn call_builtin(&mut self, entry: Entry) -> Id {
        let effects = entry.effects();
        // A method that a layer borrows swaps the layer's canvas in, which changes variables such as `width`.
        if effects.may_change_anything() || entry.is_borrowed {
            return self.call_with_operands(CallKind::Builtin, Some(entry), None);
        }
        let mut changes = Regions::default();
        if effects.has(Effects::RANDOM) {
            changes = changes.with(self.regions(Region::Random));
        }
        if effects.has(Effects::VECTORS) {
            changes = changes.with(self.all_of([0, 1, 2].map(Region::Axis)));
            changes = changes.with(self.all_of([Kind::Vector, Kind::Array].map(Region::Arena)));
        }
        self.call_with_operands(CallKind::Leaf, Some(entry), Some(changes))
    }

    /// `changes` is all that the call may write. `None` means that it may write anything, or call the sketch.
    pub(super) fn call_with_operands(
        &mut self,
        call_kind: CallKind,
        builtin: Option<Entry>,
        changes: Option<Regions>,
    ) -> Id {
        let operands = self.escaped_operands();
        let result = self.runtime_call(call_kind, builtin, operands, changes.is_none());
        // Any call is taken to draw, and to make a colour or a range.
        let always = self.all_of([Region::Canvas, Region::Arena(Kind::Native)]);
        self.note_effect(changes.unwrap_or(Regions::ALL).with(always));
        result
    }

    /// Reads something that only built-ins can change, through a helper. The read can be shared and hoisted like a
    /// load. `name` tells it apart from other reads with the same operands.
    pub(super) fn hoistable_read(&mut self, call_kind: CallKind, name: usize, operands: &[Id]) -> Id {
        let (reads, before) = (self.regions(Region::Setting), self.graph.nodes.len());
        let answer = self.numbered(Op::Call(call_kind, name), Type::Any, operands, reads, Some(Speculation::FastPath));
        if answer.0 >= before {
            self.graph[answer].op = Op::Call(call_kind, self.site(operands.len(), None));
        }
        self.expect(answer, self.profile.result.plain_type())
    }
}
