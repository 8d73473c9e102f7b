//! Checks that several values are numbers with one guard.
//!
//! Every other value has the bits of a NaN, and arithmetic passes NaN on. So if `a.x * b.x + a.y * b.y` is not NaN, all
//! four were numbers. One comparison tests two such results. A check can wait for them only while nothing happens that
//! the sketch could see, and it also fails for a real NaN.

use rustc_hash::FxHashMap;

use crate::script::jit::deoptimise::Reason;
use crate::script::jit::graph::{Graph, Id, Op, Predicate, Type};

/// A set of the guards in a [`Stretch`], with one bit for each.
type Guards = u64;

/// Nodes in a row that have no effect, and whose guards all go back to one snapshot.
#[derive(Default)]
struct Stretch {
    snapshot: Option<usize>,
    guards: Vec<Id>,
    /// The nodes that are NaN if any of some guards would have failed, in order.
    results: Vec<Id>,
    witnessed: FxHashMap<Id, Guards>,
}

pub fn merge(graph: &mut Graph) {
    let is_live = graph.live_nodes();
    let mut is_used = vec![false; is_live.len()];
    let live = graph.nodes.iter().zip(&is_live).filter(|node| *node.1);
    live.flat_map(|(node, _)| &node.inputs).for_each(|input| is_used[input.0] = true);
    for block in 0..graph.blocks.len() {
        let (mut stretch, mut checks) = (Stretch::default(), FxHashMap::default());
        for id in graph.blocks[block].nodes.clone().into_iter().filter(|id| is_live[id.0]) {
            let node = &graph[id];
            let snapshot = node.exit.filter(|_| node.op == Op::Guard).map(|exit| exit.0);
            let is_barrier = match snapshot {
                Some(_) => snapshot != stretch.snapshot || stretch.guards.len() == Guards::BITS as usize,
                None => node.has_effect() || matches!(node.op, Op::PureCall(_) | Op::Measure(_)),
            };
            if is_barrier {
                checks
                    .extend(std::mem::replace(&mut stretch, Stretch { snapshot, ..Stretch::default() }).finish(graph));
            }
            stretch.add(graph, id, is_used[id.0]);
        }
        checks.extend(stretch.finish(graph));
        let with_check = |&id: &Id| [id].into_iter().chain(checks.remove(&id).into_iter().flatten());
        graph.blocks[block].nodes = graph.blocks[block].nodes.iter().flat_map(with_check).collect();
    }
}

impl Stretch {
    fn add(&mut self, graph: &Graph, id: Id, is_used: bool) {
        let node = &graph[id];
        let witnessed = |inputs: &[Id]| inputs.iter().filter_map(|id| self.witnessed.get(id)).fold(0, |a, b| a | b);
        let guards = match node.op {
            _ if node.ty != Type::Number => 0,
            Op::Guard if is_used && !node.is_needless && graph.tag_tested_for_number(node.inputs[1]).is_some() => {
                self.guards.push(id);
                1 << (self.guards.len() - 1)
            }
            Op::Add | Op::Subtract | Op::Multiply | Op::Divide | Op::MultiplyAdd => witnessed(&node.inputs),
            Op::Negate | Op::Abs | Op::Sqrt | Op::Floor | Op::Ceil => witnessed(&node.inputs),
            _ => 0,
        };
        if guards != 0 {
            self.results.push(id);
            self.witnessed.insert(id, guards);
        }
    }

    /// Gives the nodes of each new check, with the node that they must follow.
    fn finish(self, graph: &mut Graph) -> Vec<(Id, [Id; 2])> {
        let Some(snapshot) = self.snapshot.filter(|_| self.guards.len() > 1) else { return Vec::new() };
        let mut covered = 0;
        let mut adds_any = |id: &Id| {
            let before = covered;
            covered |= self.witnessed[id];
            covered != before
        };
        let chosen: Vec<_> = self.results.iter().copied().rev().filter(&mut adds_any).collect();
        for &guard in &self.guards {
            let node = &mut graph[guard];
            (node.op, node.exit) = (Op::Convert, None);
            node.inputs.truncate(1);
        }
        let check = |pair: &[Id]| {
            let (later, block) = (pair[0], graph[pair[0]].block);
            let are_numbers =
                graph.add(block, Op::Compare(Predicate::Ordered), Type::Boolean, &[later, pair[pair.len() - 1]]);
            let guard = graph.add(block, Op::Guard, Type::Boolean, &[are_numbers; 2]);
            graph[guard].exit = Some((snapshot, Reason::NotNumber));
            (later, [are_numbers, guard])
        };
        chosen.chunks(2).map(check).collect()
    }
}
