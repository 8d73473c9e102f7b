//! Redundant guard elimination.
//!
//! A branch or a guard on integers leaves a fact of the form `a - b <= most` for the code that it dominates. So does a
//! counter that only rises, or only falls. A guard is proven if a short chain of such facts leads to it.

use rustc_hash::FxHashMap;

use crate::script::jit::graph::{End, Graph, Id, Interval, Op, Predicate, Sum, Type};

/// Limits on the search: the facts in one chain, and those tried for one node.
const LONGEST_CHAIN: u32 = 3;
const MOST_TRIED: usize = 8;

/// `lesser <= greater`.
#[derive(Clone, Copy)]
struct Order {
    lesser: Sum,
    greater: Sum,
}

#[derive(Default)]
struct Facts {
    /// Each fact is listed, with the block from which it holds, under its lesser node and under its greater one.
    above: FxHashMap<Id, Vec<(usize, Order)>>,
    below: FxHashMap<Id, Vec<(usize, Order)>>,
    /// The latest block from which each condition is true.
    conditions: FxHashMap<Id, usize>,
}

pub fn prove(graph: &mut Graph) {
    let mut facts = Facts::default();
    for &subject in &graph.loops {
        for &counter in &graph.blocks[subject.head].parameters {
            if let Some((step, first)) =
                graph.step_of(subject, counter).zip(graph.jump_argument(subject.before, counter))
            {
                let [lesser, greater] =
                    if step < 0 { [counter, first] } else { [first, counter] }.map(|id| graph.sum(id));
                facts.add(subject.head, Order { lesser, greater });
            }
        }
    }
    for block in 0..graph.blocks.len() {
        for id in graph.blocks[block].nodes.clone() {
            let (Op::Guard, &[_, condition]) = (graph[id].op, &graph[id].inputs[..]) else { continue };
            graph[id].is_needless = facts.imply(graph, block, condition);
            if !graph[id].is_needless {
                facts.learn(graph, block, condition, true);
            }
        }
        if let Some(End::Branch(condition, [yes, no])) = graph.blocks[block].end {
            facts.learn(graph, yes, condition, true);
            facts.learn(graph, no, condition, false);
        }
    }
}

/// What it means for a condition on integers to have this value, if orders can say it.
fn orders(graph: &Graph, condition: Id, is_true: bool) -> Option<Vec<Order>> {
    let (Op::Compare(predicate), &[left, right]) = (graph[condition].op, &graph[condition].inputs[..]) else {
        return None;
    };
    (graph[left].ty == Type::Integer).then_some(())?;
    let (a, b, order) = (graph.sum(left), graph.sum(right), |lesser, greater| Order { lesser, greater });
    Some(match (predicate, is_true) {
        (Predicate::Less, true) => vec![order(a.plus(1), b)],
        (Predicate::Less, false) => vec![order(b, a)],
        (Predicate::LessOrEqual, true) => vec![order(a, b)],
        (Predicate::LessOrEqual, false) => vec![order(b.plus(1), a)],
        (Predicate::Below, true) if graph[right].interval.0 >= 0 => vec![order(Sum::ZERO, a), order(a.plus(1), b)],
        (Predicate::Equal, true) if graph.is_wrap_of(left, right) => {
            let Interval(least, most) = Interval::SMALL;
            vec![order(Sum::ZERO.plus(least), b), order(b, Sum::ZERO.plus(most))]
        }
        _ => return None,
    })
}

impl Facts {
    fn add(&mut self, block: usize, order: Order) {
        for (lists, node) in [(&mut self.above, order.lesser.node), (&mut self.below, order.greater.node)] {
            node.into_iter().for_each(|id| lists.entry(id).or_default().push((block, order)));
        }
    }

    fn learn(&mut self, graph: &Graph, block: usize, condition: Id, is_true: bool) {
        self.conditions.extend(is_true.then_some((condition, block)));
        orders(graph, condition, is_true).into_iter().flatten().for_each(|order| self.add(block, order));
    }

    fn imply(&self, graph: &Graph, block: usize, condition: Id) -> bool {
        let holds = |order: Order| self.lead_to(graph, block, order, LONGEST_CHAIN);
        self.conditions.get(&condition).is_some_and(|&since| graph.dominates(since, block))
            || orders(graph, condition, true).is_some_and(|orders| orders.into_iter().all(holds))
    }

    fn lead_to(&self, graph: &Graph, block: usize, Order { lesser, greater }: Order, links: u32) -> bool {
        let interval = |sum: Sum| sum.node.map_or(Interval(0, 0), |id| graph[id].interval);
        let gap = match lesser.node == greater.node {
            true => 0,
            false => i128::from(interval(greater).0) - i128::from(interval(lesser).1),
        };
        if gap + i128::from(greater.offset - lesser.offset) >= 0 {
            return true;
        }
        let known = match (lesser.node, greater.node) {
            (Some(id), _) => self.above.get(&id),
            (_, id) => id.and_then(|id| self.below.get(&id)),
        };
        // One side of the goal is replaced by the bound that a fact puts on it.
        let next = |fact: Order| match lesser.node {
            Some(_) => Order { lesser: fact.greater.plus(lesser.offset - fact.lesser.offset), greater },
            None => Order { lesser, greater: fact.lesser.plus(greater.offset - fact.greater.offset) },
        };
        let mut usable = known.into_iter().flatten().take(MOST_TRIED).filter(|fact| graph.dominates(fact.0, block));
        links > 0 && usable.any(|fact| self.lead_to(graph, block, next(fact.1), links - 1))
    }
}
