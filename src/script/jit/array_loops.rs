//! Inner-loop vectorisation: finds counted loops that can take several neighbouring items of their arrays at once.
//!
//! We follow one *trace* through the loop, the way from head to latch with the least work, and sort its nodes. A node
//! that changes by a constant *stride* on each pass, such as an index or an address, is computed before the loop. So is
//! a uniform one, whose stride is zero. Their checks are made there too. The rest go in lanes, one pass in each.
//!
//! Whatever the vector loop cannot do is left to the ordinary loop: passes that leave the trace or fail a guard, and the
//! few at the end.

use rustc_hash::{FxHashMap, FxHashSet};

use super::graph::{CallKind, End, Graph, Id, Loop, Op, Predicate, Type, Width};
use super::vectorise::fits_lanes;
use crate::value::Value;

/// With fewer passes than this to go, the checks before the vector loop cost more than it saves.
pub const LEAST_PASSES: i64 = 16;
/// Each store is tested for overlap with every other access, so the pairs are limited.
const MOST_PAIRS: usize = 96;
pub const ITEM: i64 = size_of::<Value>() as i64;

#[derive(Clone, Copy)]
pub enum Action {
    Compute(Id),
    /// The trace goes on only if this condition has this value.
    Require(Id, bool),
    /// The trace goes on only if the value in this node is a number. It may be the node that loads a value's tag.
    RequireNumber(Id),
}

pub struct ArrayLoop {
    pub subject: Loop,
    /// The loop runs while `counter < end`, or up to and including `end`.
    pub counter: Id,
    pub end: Id,
    pub includes_end: bool,
    /// Whether there are other ways round the loop than the trace.
    pub has_detours: bool,
    /// What to do before the vector loop, and what to do in it, in order.
    pub before: Vec<Action>,
    pub in_lanes: Vec<Action>,
    /// The loads and stores that may touch an array's items, in order.
    pub accesses: Vec<Id>,
    /// The trace's guards and merging parameters, each with the node whose value it takes.
    pub aliases: FxHashMap<Id, Id>,
    strides: FxHashMap<Id, i64>,
}

pub fn find(graph: &Graph, is_needed: &[bool]) -> Vec<ArrayLoop> {
    graph.innermost_loops().filter_map(|subject| ArrayLoop::new(graph, is_needed, subject)).collect()
}

/// The blocks on the cheapest way from a loop's head to its latch, and whether there is another way.
fn trace(graph: &Graph, is_needed: &[bool], subject: Loop) -> Option<(Vec<usize>, bool)> {
    let work = |block: usize| -> usize {
        let cost = |&id: &Id| if matches!(graph[id].op, Op::Call(..) | Op::Push | Op::Allocate(_)) { 100 } else { 1 };
        graph.blocks[block].nodes.iter().filter(|id| is_needed[id.0]).map(cost).sum()
    };
    // For each block that leads to the latch: the least work from there on, and the block to take next.
    let mut ways = FxHashMap::from_iter([(subject.latch, (0, subject.latch))]);
    for block in (subject.head..subject.latch).rev() {
        let best = graph.successors(block).iter().filter_map(|next| Some((ways.get(next)?.0, *next))).min();
        ways.extend(best.map(|(rest, next)| (block, (work(block) + rest, next))));
    }
    let mut blocks = vec![subject.head];
    while let Some(block) = blocks.last().filter(|&&block| block != subject.latch) {
        blocks.push(ways.get(block)?.1);
    }
    let has_detours = ways.len() > blocks.len();
    Some((blocks, has_detours))
}

impl ArrayLoop {
    fn new(graph: &Graph, is_needed: &[bool], subject: Loop) -> Option<Self> {
        let Some(End::Branch(test, [inside, _])) = graph.blocks[subject.head].end else { return None };
        let (Op::Compare(Predicate::Less | Predicate::LessOrEqual), &[counter, end]) =
            (graph[test].op, &graph[test].inputs[..])
        else {
            return None;
        };
        let (blocks, has_detours) = trace(graph, is_needed, subject)?;
        let (before, in_lanes, accesses, aliases, strides) = Default::default();
        let includes_end = graph[test].op == Op::Compare(Predicate::LessOrEqual);
        let mut plan =
            Self { subject, counter, end, includes_end, has_detours, before, in_lanes, accesses, aliases, strides };
        let needed = |ids: &[Id]| ids.iter().copied().filter(|id| is_needed[id.0]).collect::<Vec<_>>();
        for pair in blocks.windows(2) {
            for id in needed(&graph.blocks[pair[1]].parameters) {
                plan.aliases.insert(id, graph.jump_argument(pair[0], id)?);
            }
        }
        let guards =
            blocks.iter().flat_map(|&block| &graph.blocks[block].nodes).filter(|&&id| graph[id].op == Op::Guard);
        plan.aliases.extend(guards.map(|&id| (id, graph[id].inputs[0])));
        for id in needed(&graph.blocks[subject.head].parameters) {
            plan.strides.insert(id, plan.carried_stride(graph, id)?);
        }
        let first = graph.jump_argument(subject.before, counter)?;
        let most_passes = graph[end].interval.1.saturating_sub(graph[first].interval.0);
        (plan.stride(graph, counter) == Some(1)
            && blocks.get(1) == Some(&inside)
            && most_passes >= plan.least_passes())
        .then_some(())?;
        // The way back to the vector loop is from the end of the head, which therefore runs twice for that pass.
        if graph.blocks[subject.head].nodes.iter().any(|&id| matches!(graph[id].op, Op::Store(..))) {
            return None;
        }
        for (position, &index) in blocks.iter().enumerate() {
            let block = &graph.blocks[index];
            let merged = if position == 0 { Vec::new() } else { needed(&block.parameters) };
            for id in merged.into_iter().chain(needed(&block.nodes)) {
                plan.add(graph, id)?;
            }
            if let Some(End::Branch(condition, [yes, _])) = block.end {
                plan.require(graph, condition, blocks.get(position + 1) == Some(&yes));
            }
        }
        plan.keep_used_lanes(graph)?;
        let stores = plan.accesses.iter().filter(|&&id| matches!(graph[id].op, Op::Store(..))).count();
        // Walking along an array also bounds how long the vector loop, which has no poll, can run.
        let walks = plan.accesses.iter().any(|&id| plan.stride(graph, graph[id].inputs[0]) == Some(ITEM));
        (walks && plan.stride(graph, end) == Some(0) && stores * plan.accesses.len() <= MOST_PAIRS).then_some(plan)
    }

    /// A loop with detours must be longer, since its tries may come to nothing.
    pub fn least_passes(&self) -> i64 {
        if self.has_detours { 4 * LEAST_PASSES } else { LEAST_PASSES }
    }

    pub fn has_fixed_end(&self, graph: &Graph) -> bool {
        !self.subject.holds(graph[self.end].block)
    }

    /// How much a node grows on each pass along the trace, if that is constant.
    pub fn stride(&self, graph: &Graph, id: Id) -> Option<i64> {
        if self.subject.holds(graph[id].block) { self.strides.get(&id).copied() } else { Some(0) }
    }

    fn original(&self, id: Id) -> Id {
        std::iter::successors(Some(id), |id| self.aliases.get(id).copied()).last().unwrap_or(id)
    }

    /// The stride of a parameter of the head, which must stay the same or count.
    fn carried_stride(&self, graph: &Graph, id: Id) -> Option<i64> {
        let next = self.original(graph.jump_argument(self.subject.latch, id)?);
        let counts = graph[id].ty == Type::Integer && graph[next].op == Op::Add;
        match graph[next].inputs[..] {
            _ if next == id => Some(0),
            [from, amount] if counts && self.original(from) == id => graph.small_constant(amount),
            _ => None,
        }
    }

    fn derived_stride(&self, graph: &Graph, id: Id) -> Option<i64> {
        let node = &graph[id];
        if let Some(&source) = self.aliases.get(&id) {
            return self.stride(graph, source).filter(|&stride| stride == 0 || node.ty == Type::Integer);
        }
        let strides: Vec<_> = node.inputs.iter().map(|&input| self.stride(graph, input)).collect::<Option<_>>()?;
        let stride = match (node.op, &strides[..]) {
            _ if strides.iter().all(|&stride| stride == 0) => 0,
            _ if node.ty != Type::Integer => return None,
            (Op::Add, &[a, b]) => a + b,
            (Op::Subtract, &[a, b]) => a - b,
            (Op::Multiply, &[a, 0]) => a * graph.small_constant(node.inputs[1])?,
            (Op::Multiply, &[0, b]) => b * graph.small_constant(node.inputs[0])?,
            (Op::Item(size), &[0, index]) => index * size as i64,
            _ => return None,
        };
        // Small strides cannot overflow, here or over all the passes.
        i16::try_from(stride).ok().map(i64::from)
    }

    fn add(&mut self, graph: &Graph, id: Id) -> Option<()> {
        let node = &graph[id];
        match node.op {
            Op::Call(CallKind::Poll, _) => return Some(()),
            Op::Guard => self.require(graph, node.inputs[1], true),
            Op::Store(..) => {
                self.accesses.push(id);
                self.in_lanes.push(Action::Compute(id));
                return Some(());
            }
            _ if node.has_effect() => return None,
            // A whole word that is an integer is one of the runtime's pointers or lengths.
            Op::Load(Width::Word, _) if node.ty == Type::Integer => {}
            Op::Load(..) => self.accesses.push(id),
            _ => {}
        }
        match self.derived_stride(graph, id) {
            Some(stride) => {
                self.strides.insert(id, stride);
                self.before.push(Action::Compute(id));
            }
            None => self.in_lanes.push(Action::Compute(id)),
        }
        Some(())
    }

    /// A condition can be checked before the loop if holding on the first and last passes means that it holds between.
    fn require(&mut self, graph: &Graph, condition: Id, wanted: bool) {
        let (node, check) = (&graph[condition], Action::Require(condition, wanted));
        let strides: Vec<_> = node.inputs.iter().map(|&input| self.stride(graph, input)).collect();
        match (node.op, &node.inputs[..], &strides[..]) {
            _ if self.stride(graph, condition).is_some() => self.before.push(check),
            (Op::Compare(Predicate::Less | Predicate::LessOrEqual), _, [Some(_), Some(_)]) => {
                self.before.extend([Action::Compute(condition), check]);
            }
            (Op::Compare(Predicate::Below), &[_, length], [Some(_), Some(0)])
                if wanted && graph[length].interval.0 >= 0 =>
            {
                self.before.extend([Action::Compute(condition), check]);
            }
            (Op::Compare(Predicate::Equal), &[wrapped, whole], [_, Some(_)])
                if wanted && graph.is_wrap_of(wrapped, whole) =>
            {
                self.before.extend([Action::Compute(wrapped), Action::Compute(condition), check]);
            }
            _ if wanted && let Some(tag) = graph.tag_tested_for_number(condition) => {
                self.in_lanes.push(match graph[tag].op {
                    Op::Tag => Action::RequireNumber(graph[tag].inputs[0]),
                    Op::Load(Width::SignedHalf, 4) => Action::RequireNumber(tag),
                    _ => check,
                });
            }
            _ => self.in_lanes.push(check),
        }
    }

    /// The nodes whose lanes an action reads.
    pub fn operands(&self, graph: &Graph, action: Action) -> Vec<Id> {
        match action {
            Action::Require(id, _) | Action::RequireNumber(id) => vec![id],
            Action::Compute(id) => match (self.aliases.get(&id), graph[id].op) {
                (Some(&source), _) => vec![source],
                (_, Op::Load(..) | Op::Store(..)) => graph[id].inputs[1..].to_vec(),
                _ => graph[id].inputs.to_vec(),
            },
        }
    }

    /// Drops the nodes that no store or check needs in lanes. `None` if one of the others cannot go there.
    fn keep_used_lanes(&mut self, graph: &Graph) -> Option<()> {
        let (mut used, mut kept) = (FxHashSet::default(), Vec::new());
        for &action in self.in_lanes.iter().rev() {
            if let Action::Compute(id) = action {
                let is_access = matches!(graph[id].op, Op::Load(..) | Op::Store(..));
                if !is_access && !used.contains(&id) {
                    continue;
                }
                self.fits(graph, id).then_some(())?;
            }
            let operands = self.operands(graph, action);
            // Lanes hold the whole value in place of its tag, which only the test for a number understands.
            let is_tag = |&id: &Id| matches!(graph[id].op, Op::Load(Width::SignedHalf, _));
            (matches!(action, Action::RequireNumber(_)) || !operands.iter().any(is_tag)).then_some(())?;
            used.extend(operands);
            kept.push(action);
        }
        kept.reverse();
        self.in_lanes = kept;
        Some(())
    }

    fn fits(&self, graph: &Graph, id: Id) -> bool {
        let node = &graph[id];
        // Lanes hold these types just as an array does.
        let is_word = |id: Id| matches!(graph[id].ty, Type::Any | Type::Number | Type::Integer);
        let walks = || self.stride(graph, node.inputs[0]) == Some(ITEM);
        match (self.aliases.get(&id), node.op) {
            (Some(&source), _) => graph[source].ty == node.ty || is_word(source),
            (_, Op::Load(Width::Word, 0)) => walks() && matches!(node.ty, Type::Any | Type::Number),
            (_, Op::Load(Width::SignedHalf, 4)) => walks(),
            (_, Op::Store(Width::Word, 0)) => {
                walks() && (is_word(node.inputs[1]) || self.stride(graph, node.inputs[1]) == Some(0))
            }
            (_, Op::Convert) => is_word(id) && is_word(node.inputs[0]),
            _ => fits_lanes(graph, id),
        }
    }
}
