//! Loop predication: checks before a counted loop what would hold on each of its passes.
//!
//! An index such as `4 * (x + y * width)` moves in a straight line as the counter rises. If it is in bounds on the first
//! pass and on the last, it is on all between. Likewise, a loop that is sure to end soon needs no poll.
//!
//! This is a speculation, since the loop might have left before the pass that would fail.

use rustc_hash::FxHashMap;

use crate::script::jit::graph::{CallKind, End, Graph, Id, Interval, Loop, Op, Predicate, SideExit, Type};

/// With fewer passes than this at a time, checking first costs more than it saves.
const LEAST_PASSES: u32 = 6;
/// How many nodes may run between two polls: about a tenth of a second's worth.
const MOST_UNPOLLED: i64 = 1 << 28;

/// Adds nodes at the end of the block before a loop.
struct Preheader<'a> {
    graph: &'a mut Graph,
    subject: Loop,
    counter: Id,
    exit: SideExit,
    added: FxHashMap<(Op, [Id; 2]), Id>,
    /// What each node of the loop is when the counter has some value.
    known: FxHashMap<(Id, Id), Option<Id>>,
}

/// `None` if the loop does not count up to a fixed end.
pub fn hoist(graph: &mut Graph, subject: Loop) -> Option<()> {
    let Some(End::Branch(test, [inside, _])) = graph.blocks[subject.head].end else { return None };
    let (Op::Compare(order @ (Predicate::Less | Predicate::LessOrEqual)), &[counter, end]) =
        (graph[test].op, &graph[test].inputs[..])
    else {
        return None;
    };
    (graph.dominates(inside, subject.latch) && !subject.holds(graph[end].block)).then_some(())?;
    let (step, first) = (graph.step_of(subject, counter)?, graph.jump_argument(subject.before, counter)?);
    let (exit, body) = (subject.range_exit.filter(|_| step > 0)?, graph.body_of(subject));
    let is_long = graph.blocks[subject.head].odds.is_none_or(|[stays, leaves]| stays >= LEAST_PASSES * leaves);
    let nodes: Vec<_> = body.iter().flat_map(|&block| graph.blocks[block].nodes.clone()).collect();
    let mut before =
        Preheader { graph, subject, counter, exit, added: FxHashMap::default(), known: FxHashMap::default() };
    let beyond = before.graph.integer((order == Predicate::Less).into());
    let mut last = before.calculate(Op::Subtract, [end, beyond])?;
    let span = before.calculate(Op::Subtract, [last, first])?;
    before.spare_poll(&nodes, span);
    is_long.then_some(())?;
    if step > 1 {
        let step = before.graph.integer(step);
        let rest = before.calculate(Op::Remainder, [span, step])?;
        last = before.calculate(Op::Subtract, [last, rest])?;
    }
    for id in nodes {
        let node = &before.graph[id];
        // The head also runs for the test that ends the loop, when the counter is past `last`.
        let is_on_every_pass = node.block != subject.head && before.graph.dominates(node.block, subject.latch);
        if node.op == Op::Guard && !node.is_needless && is_on_every_pass {
            let condition = node.inputs[1];
            if let Some(ends) = before.condition_at(condition, first).zip(before.condition_at(condition, last)) {
                [ends.0, ends.1].into_iter().for_each(|holds| before.require(holds));
                before.graph[id].is_needless = true;
            }
        }
    }
    Some(())
}

impl Preheader<'_> {
    fn add(&mut self, op: Op, ty: Type, inputs: [Id; 2]) -> Id {
        let given = if op == Op::Wrap { &inputs[..1] } else { &inputs };
        *self.added.entry((op, inputs)).or_insert_with(|| self.graph.append(self.subject.before, op, ty, given))
    }

    fn require(&mut self, condition: Id) {
        let guard = self.add(Op::Guard, Type::Boolean, [condition; 2]);
        self.graph[guard].exit = Some(self.exit);
    }

    /// `None` if it might overflow.
    fn calculate(&mut self, op: Op, inputs: [Id; 2]) -> Option<Id> {
        let [a, b] = inputs.map(|id| self.graph[id].interval);
        let interval = if op == Op::Remainder { Interval(0, b.1) } else { a.after(op, b)? };
        let id = self.add(op, Type::Integer, inputs);
        self.graph[id].interval = interval;
        Some(id)
    }

    /// An integer of the loop's for one value of the counter, if it moves in a straight line.
    fn integer_at(&mut self, id: Id, count: Id) -> Option<Id> {
        let is_fixed = |id: Id| !self.subject.holds(self.graph[id].block);
        let (op, inputs) = (self.graph[id].op, self.graph[id].inputs.clone());
        let value = match op {
            _ if self.graph[id].ty != Type::Integer => return None,
            _ if id == self.counter => return Some(count),
            _ if is_fixed(id) => return Some(id),
            _ if let Some(&known) = self.known.get(&(id, count)) => return known,
            Op::Guard => self.integer_at(inputs[0], count),
            Op::Multiply if !inputs.iter().copied().any(is_fixed) => None,
            Op::Add | Op::Subtract | Op::Multiply => {
                let operands = self.integer_at(inputs[0], count).zip(self.integer_at(inputs[1], count));
                operands.and_then(|operands| self.calculate(op, operands.into()))
            }
            _ => None,
        };
        *self.known.entry((id, count)).or_insert(value)
    }

    /// A condition for one value of the counter, if holding for two values means that it holds between them.
    fn condition_at(&mut self, condition: Id, count: Id) -> Option<Id> {
        let (op @ Op::Compare(order), &[a, b]) = (self.graph[condition].op, &self.graph[condition].inputs[..]) else {
            return None;
        };
        let right = self.integer_at(b, count)?;
        let left = match order {
            Predicate::Less | Predicate::LessOrEqual => self.integer_at(a, count)?,
            Predicate::Below if self.graph[right].interval.0 >= 0 => self.integer_at(a, count)?,
            Predicate::Equal if self.graph.is_wrap_of(a, b) => self.add(Op::Wrap, Type::Integer, [right; 2]),
            _ => return None,
        };
        Some(self.add(op, Type::Boolean, [left, right]))
    }

    /// Drops the poll of an innermost loop that neither calls nor allocates, and limits its passes instead.
    fn spare_poll(&mut self, nodes: &[Id], span: Id) {
        let is_slow = |&&id: &&Id| {
            matches!(self.graph[id].op, Op::Call(..) | Op::PureCall(_) | Op::Measure(_) | Op::Push | Op::Allocate(_))
        };
        // An inner loop has a poll of its own.
        let &[&poll] = &nodes.iter().filter(is_slow).collect::<Vec<_>>()[..] else { return };
        let most = MOST_UNPOLLED / nodes.len() as i64;
        if matches!(self.graph[poll].op, Op::Call(CallKind::Poll, _)) {
            if self.graph[span].interval.1 >= most {
                let most = self.graph.integer(most);
                let is_short = self.add(Op::Compare(Predicate::Less), Type::Boolean, [span, most]);
                self.require(is_short);
            }
            self.graph[poll].is_needless = true;
        }
    }
}
