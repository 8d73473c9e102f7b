//! Finds inner loops that can be run ahead, for several passes of the loop round them at once.
//!
//! A loop such as Mandelbrot's only calculates, from values that follow from the outer loop's counter. So it can be run
//! for the next few counters side by side in vector registers, each *lane* up to the start of its last pass. The
//! ordinary code then starts each from there. Nothing has an effect, so a lane may stop anywhere and still be right.

use rustc_hash::FxHashSet;

use super::graph::{End, Graph, Id, Loop, Op, Order, Type, Way};

/// With fewer operations than this in a pass, filling the lanes costs more than they save.
const LEAST_WORK: usize = 4;

pub struct Ahead {
    pub inner: Loop,
    pub outer: Loop,
    /// The blocks from which the inner loop can go round, in order.
    pub body: Vec<usize>,
    /// The outer loop's nodes that the lanes start from, in order. They include its counters, and their next values.
    pub start: Vec<Id>,
    /// The inner loop's nodes that the lanes need.
    pub needed: FxHashSet<Id>,
    /// Those of both that may differ from lane to lane.
    pub varying: FxHashSet<Id>,
}

impl Loop {
    fn holds(self, block: usize) -> bool {
        (self.head..self.end).contains(&block)
    }
}

impl Graph {
    /// What the jump at the end of a block hands to a parameter.
    pub fn handed(&self, block: usize, parameter: Id) -> Option<Id> {
        let Some(End::Jump(to, values)) = &self.blocks[block].end else { return None };
        Some(values[self.blocks[*to].parameters.iter().position(|&id| id == parameter)?])
    }

    fn successors(&self, block: usize) -> &[usize] {
        match &self.blocks[block].end {
            Some(End::Jump(to, _)) => std::slice::from_ref(to),
            Some(End::Branch(_, both)) => both,
            _ => &[],
        }
    }
}

pub fn find(graph: &Graph, is_needed: &[bool]) -> Vec<Ahead> {
    let plan = |(index, &inner): (usize, &Loop)| {
        let outer = *graph.loops[index + 1..].iter().find(|outer| outer.holds(inner.head))?;
        let is_innermost = !graph.loops[..index].iter().any(|other| inner.holds(other.head));
        is_innermost.then(|| Ahead::plan(graph, is_needed, inner, outer))?
    };
    graph.loops.iter().enumerate().filter_map(plan).collect()
}

impl Ahead {
    fn plan(graph: &Graph, is_needed: &[bool], inner: Loop, outer: Loop) -> Option<Self> {
        let mut body = vec![inner.latch];
        for block in (inner.head..inner.latch).rev() {
            if graph.successors(block).iter().any(|next| body.contains(next)) {
                body.insert(0, block);
            }
        }
        let mut queue: Vec<_> =
            graph.blocks[inner.head].parameters.iter().copied().filter(|id| is_needed[id.0]).collect();
        for block in body.iter().map(|&block| &graph.blocks[block]) {
            let has_effect = |&id: &Id| graph[id].has_effect() && !matches!(graph[id].op, Op::Call(Way::Poll, _));
            queue.extend(block.nodes.iter().copied().filter(has_effect));
            if let Some(End::Branch(condition, _)) = block.end {
                queue.push(condition);
            }
        }
        let mut ahead =
            Self { inner, outer, body, start: Vec::new(), needed: FxHashSet::default(), varying: FxHashSet::default() };
        while let Some(id) = queue.pop() {
            if outer.holds(graph[id].block) && ahead.needed.insert(id) {
                queue.extend(ahead.sources(graph, id)?);
            }
        }
        ahead.start = ahead.needed.extract_if(|&id| !ahead.body.contains(&graph[id].block)).collect();
        // The next passes cannot be foreseen if they depend on how this one's inner loop ends.
        if ahead.start.iter().filter_map(|&id| ahead.sources(graph, id)).flatten().any(|id| ahead.needed.contains(&id))
        {
            return None;
        }
        ahead.start.sort_unstable();
        ahead.find_varying(graph);
        let varying = || ahead.needed.intersection(&ahead.varying);
        let work = varying().filter(|&&id| !matches!(graph[id].op, Op::Parameter | Op::Convert | Op::Guard)).count();
        (work >= LEAST_WORK && varying().all(|&id| fits_lanes(graph, id))).then_some(ahead)
    }

    /// What a node is worked out from, unless that cannot be done ahead of time.
    fn sources(&self, graph: &Graph, id: Id) -> Option<Vec<Id>> {
        let node = &graph[id];
        let from = |blocks: &[usize]| blocks.iter().filter_map(|&block| graph.handed(block, id)).collect();
        match node.op {
            Op::Parameter if node.block == self.outer.head => Some(from(&[self.outer.latch])),
            Op::Parameter if node.block == self.inner.head => Some(from(&[self.inner.before, self.inner.latch])),
            Op::Parameter => self.body.contains(&node.block).then(|| from(&self.body)),
            Op::Guard => Some(node.inputs.to_vec()),
            _ if node.has_effect() || node.reads.meets(self.outer.writes) => None,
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

/// Whether a node can be worked out in lanes, where integers and handles are held as numbers.
fn fits_lanes(graph: &Graph, id: Id) -> bool {
    let node = &graph[id];
    let from = node.inputs.first().map_or(node.ty, |&input| graph[input].ty);
    match node.op {
        _ if node.ty == Type::Any || from == Type::Any => false,
        Op::Parameter | Op::Guard | Op::Select | Op::Convert | Op::Not => true,
        Op::Add | Op::Subtract | Op::Multiply | Op::Divide | Op::Negate | Op::Abs | Op::Sqrt | Op::Floor | Op::Ceil => {
            true
        }
        // Two truths that hold are NaNs there.
        Op::Compare(order) => order != Order::Below && from != Type::Truth,
        Op::Wrap => from == Type::Integer,
        _ => false,
    }
}
