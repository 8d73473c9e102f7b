//! Adds nodes to the graph, with constant folding, value numbering and loop-invariant code motion.
//!
//! A node without side effects is first folded, if its inputs are constants. Otherwise it is looked up by its
//! [`ValueKey`], and an equal node that dominates this point is reused. A new node is hoisted out of every loop that
//! neither computes its inputs nor writes the memory that it reads. Guards are hoisted too, which is a speculation of
//! its own: the loop might never have reached the guard.

use smallvec::SmallVec;

use super::Builder;
use crate::script::jit::deoptimise::Reason;
use crate::script::jit::graph::{End, Id, Interval, Op, Predicate, Regions, Type};
use crate::script::jit::profile::Speculation;
use crate::value::Value;

/// Nodes with equal keys have equal values. It holds the operation, the type, the inputs, the regions of memory that
/// are read, and when those were last written.
#[derive(PartialEq, Eq, Hash)]
pub struct ValueKey(pub Op, pub Type, pub SmallVec<[Id; 3]>, pub Regions, pub u32);

impl Builder<'_> {
    /// A node that is in no block's list.
    pub(super) fn unscheduled(&mut self, op: Op, ty: Type, inputs: &[Id]) -> Id {
        self.graph.add(self.state.block, op, ty, inputs)
    }

    /// A node with no inputs, such as a constant. It is emitted afresh wherever it is used.
    pub(super) fn floating(&mut self, op: Op, ty: Type) -> Id {
        let key = ValueKey(op, ty, SmallVec::new(), Regions::default(), 0);
        if let Some(&id) = self.value_numbers.get(&key) {
            return id;
        }
        let id = self.unscheduled(op, ty, &[]);
        self.graph[id].block = 0;
        self.value_numbers.insert(key, id);
        id
    }

    pub(super) fn integer(&mut self, integer: i64) -> Id {
        let id = self.floating(Op::Constant(integer as u64), Type::Integer);
        self.known_within(id, Interval(integer, integer))
    }

    pub(super) fn number(&mut self, number: f64) -> Id {
        self.floating(Op::Constant(Value::number(number).bits()), Type::Number)
    }

    pub(super) fn constant(&mut self, value: Value) -> Id {
        match value.as_number() {
            Some(number) if f64::from(number as i32).to_bits() == value.bits() => self.integer(number as i64),
            Some(number) => self.number(number),
            None => self.floating(Op::Constant(u64::from(value.bits() as u32)), Type::of(value.kind())),
        }
    }

    /// Narrows the interval that an integer is known to lie in.
    pub(super) fn known_within(&mut self, id: Id, interval: Interval) -> Id {
        let known = &mut self.graph[id].interval;
        *known = Interval(known.0.max(interval.0), known.1.min(interval.1));
        id
    }

    /// Adds a node to the end of the current block. It is never moved or shared.
    pub(super) fn append(&mut self, op: Op, ty: Type, inputs: &[Id]) -> Id {
        self.graph.append(self.state.block, op, ty, inputs)
    }

    pub(super) fn pure(&mut self, op: Op, ty: Type, inputs: &[Id]) -> Id {
        self.fold(op, ty, inputs).unwrap_or_else(|| self.numbered(op, ty, inputs, Regions::default(), None))
    }

    pub(super) fn compare(&mut self, order: Predicate, a: Id, b: Id) -> Id {
        self.pure(Op::Compare(order), Type::Boolean, &[a, b])
    }

    /// Deoptimises unless `condition` holds. Gives `value` as a node that depends on the guard, so that its uses cannot
    /// be hoisted above the check.
    pub(super) fn guard(&mut self, value: Id, condition: Id, speculation: Speculation) -> Id {
        if self.graph.constant(condition) == Some(Value::TRUE) {
            return value;
        }
        let id =
            self.numbered(Op::Guard, self.graph[value].ty, &[value, condition], Regions::default(), Some(speculation));
        self.known_within(id, self.graph[value].interval)
    }

    /// Reuses or adds a node without side effects, as far outside loops as it can go. With a `speculation`, the node
    /// can fail and deoptimise.
    pub(super) fn numbered(
        &mut self,
        op: Op,
        ty: Type,
        inputs: &[Id],
        reads: Regions,
        speculation: Option<Speculation>,
    ) -> Id {
        let key = ValueKey(op, ty, SmallVec::from_slice(inputs), reads, self.state.last_change(reads));
        if let Some(id) = self.available(&key) {
            return id;
        }
        let may_move = speculation.is_none() || self.profile.trusts(Speculation::Hoisting);
        let outermost = inputs.iter().map(|&input| self.depth(input)).max().unwrap_or(0);
        let passed =
            self.loops[outermost..].iter().rev().take_while(|open| may_move && !open.assumed.overlaps(reads)).last();
        let (block, resume, speculation) = match passed {
            Some(open) => (open.before, Some(open.resume), speculation.map(|_| Speculation::Hoisting)),
            None => (self.state.block, self.state.resume, speculation),
        };
        let exit = speculation.map(|speculation| (resume.unwrap_or_else(|| self.resume()), self.losing(speculation)));
        let id = self.graph.append(block, op, ty, inputs);
        (self.graph[id].reads, self.graph[id].exit) = (reads, exit);
        self.value_numbers.insert(key, id);
        id
    }

    /// The reason for an exit that the current instruction is to blame for.
    pub(super) fn losing(&self, speculation: Speculation) -> Reason {
        Reason::Lost { speculation, function: self.call.function.id, at: self.call.at, version: self.profile.version }
    }

    /// The node with this key, if it dominates the current block.
    pub(super) fn available(&self, key: &ValueKey) -> Option<Id> {
        self.value_numbers.get(key).copied().filter(|&id| self.graph.dominates(self.graph[id].block, self.state.block))
    }

    /// How many of the open loops a node is inside.
    pub(super) fn depth(&self, id: Id) -> usize {
        self.loops.iter().take_while(|open| open.head <= self.graph[id].block).count()
    }

    /// Whether a node is invariant in the innermost loop, so that a conversion of it will be hoisted.
    pub(super) fn is_invariant(&self, id: Id) -> bool {
        self.depth(id) < self.loops.len()
    }

    pub(super) fn end_block(&mut self, end: End) {
        self.graph.blocks[self.state.block].end = Some(end);
    }

    /// Constant folding: the result, if the inputs' values or intervals already decide it.
    fn fold(&mut self, op: Op, ty: Type, inputs: &[Id]) -> Option<Id> {
        let constant = |index: usize| self.graph.constant(*inputs.get(index)?);
        let numbers = [0, 1].map(|index| constant(index)?.as_number());
        let answer = match (op, ty, numbers) {
            (Op::Select, ..) => return Some(inputs[if constant(0)? == Value::TRUE { 1 } else { 2 }]),
            (Op::Not, ..) if self.graph[inputs[0]].op == Op::Not => return Some(self.graph[inputs[0]].inputs[0]),
            (Op::Not, ..) => constant(0)? == Value::FALSE,
            (Op::Convert, Type::Number, [Some(number), _]) => return Some(self.number(number)),
            (Op::Add, Type::Number, [Some(a), Some(b)]) => return Some(self.number(a + b)),
            (Op::Subtract, Type::Number, [Some(a), Some(b)]) => return Some(self.number(a - b)),
            (Op::Multiply, Type::Number, [Some(a), Some(b)]) => return Some(self.number(a * b)),
            (Op::Multiply | Op::Divide, _, [_, Some(1.0)]) | (Op::Add, Type::Integer, [_, Some(0.0)]) => {
                return Some(inputs[0]);
            }
            (Op::Multiply, Type::Integer, [_, Some(0.0)]) => return Some(inputs[1]),
            (Op::Compare(order), ..) if self.graph[inputs[0]].ty == Type::Integer => {
                let [a, b] = [0, 1].map(|index| self.graph[inputs[index]].interval);
                match order {
                    Predicate::Below if a.0 < 0 || b.0 < 0 => return None,
                    Predicate::Less | Predicate::Below if a.1 < b.0 || a.0 >= b.1 => a.1 < b.0,
                    Predicate::LessOrEqual if a.1 <= b.0 || a.0 > b.1 => a.1 <= b.0,
                    Predicate::Equal | Predicate::NotEqual => {
                        (numbers[0]? == numbers[1]?) == (order == Predicate::Equal)
                    }
                    _ => return None,
                }
            }
            (Op::Compare(Predicate::Equal), _, [Some(a), Some(b)]) => a == b,
            (Op::Compare(Predicate::Less), _, [Some(a), Some(b)]) => a < b,
            (Op::Compare(order @ (Predicate::Equal | Predicate::NotEqual)), _, [None, None]) => {
                (constant(0)? == constant(1)?) == (order == Predicate::Equal)
            }
            _ => return None,
        };
        Some(self.constant(answer.into()))
    }
}
