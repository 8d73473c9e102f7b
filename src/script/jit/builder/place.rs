//! Adds nodes to the graph: each meaning once, and outside as many loops as it can be.

use smallvec::SmallVec;

use super::Builder;
use crate::script::jit::deoptimise::Reason;
use crate::script::jit::graph::{End, Id, Node, Op, Order, Regions, Span, Type};
use crate::script::jit::profile::Speculation;
use crate::value::Value;

/// What a node means: what it does, to what, and as of when in the regions that it reads.
#[derive(PartialEq, Eq, Hash)]
pub struct Key(pub Op, pub Type, pub SmallVec<[Id; 3]>, pub Regions, pub u32);

impl Builder<'_> {
    /// A node that is in no block's list.
    pub(super) fn unplaced(&mut self, op: Op, ty: Type, inputs: &[Id]) -> Id {
        let (inputs, block) = (SmallVec::from_slice(inputs), self.state.block);
        self.graph.nodes.push(Node { op, ty, inputs, span: Span::ALL, block, reads: Regions::default(), leave: None });
        Id(self.graph.nodes.len() - 1)
    }

    /// A node that can be had anywhere for nothing.
    pub(super) fn free(&mut self, op: Op, ty: Type) -> Id {
        let key = Key(op, ty, SmallVec::new(), Regions::default(), 0);
        if let Some(&id) = self.known.get(&key) {
            return id;
        }
        let id = self.unplaced(op, ty, &[]);
        self.graph[id].block = 0;
        self.known.insert(key, id);
        id
    }

    pub(super) fn integer(&mut self, integer: i64) -> Id {
        let id = self.free(Op::Constant(integer as u64), Type::Integer);
        self.within(id, Span(integer, integer))
    }

    pub(super) fn number(&mut self, number: f64) -> Id {
        self.free(Op::Constant(Value::number(number).bits()), Type::Number)
    }

    pub(super) fn constant(&mut self, value: Value) -> Id {
        match value.as_number() {
            Some(number) if f64::from(number as i32).to_bits() == value.bits() => self.integer(number as i64),
            Some(number) => self.number(number),
            None => self.free(Op::Constant(u64::from(value.bits() as u32)), Type::of(value.kind())),
        }
    }

    /// Notes what an integer is sure to lie in.
    pub(super) fn within(&mut self, id: Id, span: Span) -> Id {
        let known = &mut self.graph[id].span;
        *known = Span(known.0.max(span.0), known.1.min(span.1));
        id
    }

    /// A node that stays where it is put, and is never shared.
    pub(super) fn in_order(&mut self, op: Op, ty: Type, inputs: &[Id]) -> Id {
        let id = self.unplaced(op, ty, inputs);
        self.graph.blocks[self.state.block].nodes.push(id);
        id
    }

    pub(super) fn pure(&mut self, op: Op, ty: Type, inputs: &[Id]) -> Id {
        self.fold(op, ty, inputs).unwrap_or_else(|| self.place(op, ty, inputs, Regions::default(), None))
    }

    pub(super) fn compare(&mut self, order: Order, a: Id, b: Id) -> Id {
        self.pure(Op::Compare(order), Type::Truth, &[a, b])
    }

    /// `value`, from a point where `condition` is sure to hold.
    pub(super) fn guard(&mut self, value: Id, condition: Id, bet: Speculation) -> Id {
        if self.graph.constant(condition) == Some(Value::TRUE) {
            return value;
        }
        let id = self.place(Op::Guard, self.graph[value].ty, &[value, condition], Regions::default(), Some(bet));
        self.within(id, self.graph[value].span)
    }

    /// A node with no effect. With a bet, it can fail.
    pub(super) fn place(&mut self, op: Op, ty: Type, inputs: &[Id], reads: Regions, bet: Option<Speculation>) -> Id {
        let key = Key(op, ty, SmallVec::from_slice(inputs), reads, self.state.last_change(reads));
        if let Some(id) = self.available(&key) {
            return id;
        }
        let may_move = bet.is_none() || self.profile.trusts(Speculation::Hoisting);
        let outermost = inputs.iter().map(|&input| self.depth(input)).max().unwrap_or(0);
        let passed =
            self.loops[outermost..].iter().rev().take_while(|open| may_move && !open.assumed.meets(reads)).last();
        let (block, resume, bet) = match passed {
            Some(open) => (open.before, Some(open.resume), bet.map(|_| Speculation::Hoisting)),
            None => (self.state.block, self.state.resume, bet),
        };
        let leave = bet.map(|bet| {
            let (function, at, version) = (self.call.function.id, self.call.at, self.profile.version);
            (resume.unwrap_or_else(|| self.resume()), Reason::Lost { bet, function, at, version })
        });
        let id = self.unplaced(op, ty, inputs);
        let node = &mut self.graph[id];
        (node.block, node.reads, node.leave) = (block, reads, leave);
        self.graph.blocks[block].nodes.push(id);
        self.known.insert(key, id);
        id
    }

    /// The node with this meaning, if every way here has passed it.
    pub(super) fn available(&self, key: &Key) -> Option<Id> {
        let is_passed = |block: usize| self.graph.common_dominator(block, self.state.block) == block;
        self.known.get(key).copied().filter(|&id| is_passed(self.graph[id].block))
    }

    /// How many of the open loops a node is inside.
    pub(super) fn depth(&self, id: Id) -> usize {
        self.loops.iter().take_while(|open| open.head <= self.graph[id].block).count()
    }

    /// Whether a node is the same on every pass of the innermost loop, so that converting it costs nothing there.
    pub(super) fn is_invariant(&self, id: Id) -> bool {
        self.depth(id) < self.loops.len()
    }

    pub(super) fn end_block(&mut self, end: End) {
        self.graph.blocks[self.state.block].end = Some(end);
    }

    /// The result, where it is plain without running anything.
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
            (Op::Multiply | Op::Divide, Type::Number, [_, Some(1.0)]) => return Some(inputs[0]),
            (Op::Compare(order), ..) if self.graph[inputs[0]].ty == Type::Integer => {
                let [a, b] = [0, 1].map(|index| self.graph[inputs[index]].span);
                match order {
                    Order::Below if a.0 < 0 || b.0 < 0 => return None,
                    Order::Less | Order::Below if a.1 < b.0 || a.0 >= b.1 => a.1 < b.0,
                    Order::LessOrEqual if a.1 <= b.0 || a.0 > b.1 => a.1 <= b.0,
                    Order::Equal | Order::NotEqual => (numbers[0]? == numbers[1]?) == (order == Order::Equal),
                    _ => return None,
                }
            }
            (Op::Compare(Order::Equal), _, [Some(a), Some(b)]) => a == b,
            _ => return None,
        };
        Some(self.constant(answer.into()))
    }
}
