//! Outer-loop vectorisation: finds inner loops that can run for several passes of their outer loop at once.
//!
//! An inner loop such as Mandelbrot's has no side effects, and starts from values that follow from the outer loop's
//! counters. So it can run for the next few outer passes side by side, one in each lane of the vector registers. Each
//! lane stops at the start of its last pass. The ordinary scalar loop then takes over from that lane's values, so it
//! alone handles exits and deoptimisation, and a lane may stop early without being wrong.

use rustc_hash::FxHashSet;

use super::graph::{CallKind, End, Graph, Id, Loop, Op, Predicate, Type};

/// With fewer operations than this in a pass, filling the lanes costs more than they save.
const LEAST_WORK: usize = 4;

pub struct VectorPlan {
    pub inner: Loop,
    pub outer: Loop,
    /// The blocks from which the inner loop's latch can be reached, in order.
    pub body: Vec<usize>,
    /// The outer loop's nodes that the lanes start from, in order. They include its counters, and their next values.
    pub start: Vec<Id>,
    /// The inner loop's nodes that the lanes need.
    pub needed: FxHashSet<Id>,
    /// The nodes in `start` and `needed` that may differ from lane to lane. The rest are uniform.
    pub varying: FxHashSet<Id>,
}

pub fn find(graph: &Graph, is_needed: &[bool]) -> Vec<VectorPlan> {
    let plan = |inner: Loop| {
        let outer = *graph.loops.iter().find(|outer| outer.head != inner.head && outer.holds(inner.head))?;
        VectorPlan::new(graph, is_needed, inner, outer)
    };
    graph.innermost_loops().filter_map(plan).collect()
}

impl VectorPlan {
    fn new(graph: &Graph, is_needed: &[bool], inner: Loop, outer: Loop) -> Option<Self> {
        let body = graph.body_of(inner);
        let mut queue: Vec<_> =
            graph.blocks[inner.head].parameters.iter().copied().filter(|id| is_needed[id.0]).collect();
        for block in body.iter().map(|&block| &graph.blocks[block]) {
            let has_effect = |&id: &Id| graph[id].has_effect() && !matches!(graph[id].op, Op::Call(CallKind::Poll, _));
            queue.extend(block.nodes.iter().copied().filter(has_effect));
            if let Some(End::Branch(condition, _)) = block.end {
                queue.push(condition);
            }
        }
        let mut plan =
            Self { inner, outer, body, start: Vec::new(), needed: FxHashSet::default(), varying: FxHashSet::default() };
        while let Some(id) = queue.pop() {
            if outer.holds(graph[id].block) && plan.needed.insert(id) {
                queue.extend(plan.sources(graph, id)?);
            }
        }
        plan.start = plan.needed.extract_if(|&id| !plan.body.contains(&graph[id].block)).collect();
        // The next passes cannot be foreseen if they depend on how this one's inner loop ends.
        if plan.start.iter().filter_map(|&id| plan.sources(graph, id)).flatten().any(|id| plan.needed.contains(&id)) {
            return None;
        }
        plan.start.sort_unstable();
        plan.find_varying(graph);
        let varying = || plan.needed.intersection(&plan.varying);
        let work = varying().filter(|&&id| !matches!(graph[id].op, Op::Parameter | Op::Convert | Op::Guard)).count();
        (work >= LEAST_WORK && varying().all(|&id| fits_lanes(graph, id))).then_some(plan)
    }

    /// The nodes that a node is computed from. `None` if it cannot be computed before its outer pass has come.
    fn sources(&self, graph: &Graph, id: Id) -> Option<Vec<Id>> {
        let node = &graph[id];
        let from = |blocks: &[usize]| blocks.iter().filter_map(|&block| graph.jump_argument(block, id)).collect();
        match node.op {
            Op::Parameter if node.block == self.outer.head => Some(from(&[self.outer.latch])),
            Op::Parameter if node.block == self.inner.head => Some(from(&[self.inner.before, self.inner.latch])),
            Op::Parameter => self.body.contains(&node.block).then(|| from(&self.body)),
            Op::Guard => Some(node.inputs.to_vec()),
            _ if node.has_effect() || node.reads.overlaps(self.outer.writes) => None,
            _ => Some(node.inputs.to_vec()),
        }
    }

    fn find_varying(&mut self, graph: &Graph) {
        self.varying.extend(&self.start);
        loop {
            let varies = |&&id: &&Id| {
                let is_merge = graph[id].op == Op::Parameter && graph[id].block != self.inner.head;
                is_merge || self.sources(graph, id).iter().flatten().any(|source| self.varying.contains(source))
            };
            let more: Vec<_> = self.needed.difference(&self.varying).filter(varies).copied().collect();
            if more.is_empty() {
                return;
            }
            self.varying.extend(more);
        }
    }
}

/// Whether a node can be computed in lanes, where integers and handles are held as floats.
pub fn fits_lanes(graph: &Graph, id: Id) -> bool {
    let node = &graph[id];
    let from = node.inputs.first().map_or(node.ty, |&input| graph[input].ty);
    match node.op {
        _ if node.ty == Type::Any || from == Type::Any => false,
        Op::Parameter | Op::Guard | Op::Select | Op::Convert | Op::Not => true,
        Op::Add | Op::Subtract | Op::Multiply | Op::Divide | Op::Negate | Op::Abs | Op::Sqrt | Op::Floor | Op::Ceil => {
            true
        }
        Op::MultiplyAdd | Op::CopySign | Op::RoundToSingle => true,
        Op::And | Op::Or => node.ty == Type::Boolean,
        // In a lane `true` is all ones, which is a NaN and so would not equal itself.
        Op::Compare(order) => order != Predicate::Below && from != Type::Boolean,
        Op::Wrap => from == Type::Integer,
        _ => false,
    }
}
