//! Finds the loops that a worker can run, and decides what it must log.

use indexmap::IndexSet;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::script::jit::graph::{CallKind, End, Graph, Id, Loop, Op, Predicate, Type, Width};

/// How many passes an inner loop is taken to have.
const USUAL_PASSES: f64 = 100.0;
/// With fewer nodes than this for each entry of the log, the log costs more than a second core saves.
const LEAST_WORK_PER_ENTRY: f64 = 18.0;
/// The inputs share a frame with whatever the worker spills.
const MOST_INPUTS: usize = 400;

/// A value that changes by the same amount on each pass (an induction variable).
pub struct Induction {
    pub parameter: Id,
    pub step: Id,
    pub subtracts: bool,
}

/// What the worker logs of a load.
#[derive(Clone, Copy, PartialEq)]
pub enum Check {
    /// The value that it gave, which must still be there when the log is applied.
    Value,
    /// It gives the address of the items of an array that is read with no further check, so must not be written.
    ReadItems,
    WrittenItems,
}

pub struct ParallelPlan {
    pub subject: Loop,
    /// The blocks from which the latch can be reached, in order.
    pub body: Vec<usize>,
    /// The first is the one that is compared with `bound`.
    pub counters: Vec<Induction>,
    pub bound: Id,
    pub counts_down: bool,
    /// The nodes from outside the loop that it uses, and the parameters that it never changes.
    pub inputs: Vec<Id>,
    pub checks: FxHashMap<Id, Check>,
    /// A guess at how many nodes one pass runs.
    pub weight: f64,
    /// How many entries the worker can add to its log between two polls.
    pub most_entries: usize,
    pub calls_builtins: bool,
}

/// With `takes_all`, even the loops that would gain nothing.
pub fn find(graph: &Graph, is_needed: &[bool], takes_all: bool) -> Vec<ParallelPlan> {
    graph.loops.iter().filter_map(|&subject| ParallelPlan::new(graph, is_needed, subject, takes_all)).collect()
}

/// About how long an operation takes, in additions.
fn cost(op: Op) -> f64 {
    match op {
        Op::PureCall(_) => 80.0,
        Op::Divide | Op::Sqrt | Op::Remainder => 20.0,
        _ => 1.0,
    }
}

/// Looks through the checks and conversions that leave a number as it is.
fn origin(graph: &Graph, mut id: Id) -> Id {
    while graph[id].op == Op::Guard || graph[id].op == Op::Convert && graph[graph[id].inputs[0]].ty == Type::Integer {
        id = graph[id].inputs[0];
    }
    id
}

/// The address of the first item of the array that a load or a store goes into.
fn items_of(graph: &Graph, access: Id) -> Option<Id> {
    let address = &graph[graph[access].inputs[0]];
    let items = matches!(address.op, Op::Item(1 | 8)).then(|| address.inputs[0])?;
    matches!(graph[items].op, Op::Load(..)).then_some(items)
}

/// Whether a worker, which only calculates and logs, can do this.
fn suits_worker(op: Op) -> bool {
    match op {
        Op::Call(kind, _) => matches!(kind, CallKind::Poll | CallKind::Variable(_)),
        _ => !matches!(op, Op::Push | Op::Allocate(_) | Op::Measure(_)),
    }
}

/// A total or a random number that is kept in memory ties each pass to the one before.
fn carries_through_memory(graph: &Graph, subject: Loop, nodes: &[Id]) -> bool {
    let (mut loaded, mut stored) = (FxHashSet::default(), FxHashSet::default());
    for node in nodes.iter().map(|&id| &graph[id]) {
        match node.op {
            Op::Load(_, offset) => _ = loaded.insert((node.inputs[0], offset)),
            Op::Store(_, offset) => _ = stored.insert((node.inputs[0], offset)),
            _ => {}
        }
    }
    stored.intersection(&loaded).any(|&(address, _)| !subject.holds(graph[address].block))
}

/// What a worker's nodes and jumps take as inputs, once for each use.
fn operands(graph: &Graph, is_needed: &[bool], body: &[usize], nodes: &[Id]) -> Vec<Id> {
    let computed = nodes.iter().filter(|&&id| !matches!(graph[id].op, Op::Call(..)));
    let mut used: Vec<_> = computed.flat_map(|&id| graph[id].inputs.iter().copied()).collect();
    for &block in body {
        match &graph.blocks[block].end {
            Some(End::Jump(to, values)) => {
                let passed = values.iter().zip(&graph.blocks[*to].parameters);
                used.extend(passed.filter(|(_, parameter)| is_needed[parameter.0]).map(|(&value, _)| value));
            }
            Some(End::Branch(condition, _)) => used.push(*condition),
            _ => {}
        }
    }
    used
}

/// A guard gives its first input on, and only uses it if something uses the guard.
fn count_uses(graph: &Graph, nodes: &[Id], operands: &[Id]) -> FxHashMap<Id, isize> {
    let mut uses = FxHashMap::<Id, isize>::default();
    operands.iter().for_each(|&id| *uses.entry(id).or_default() += 1);
    for &guard in nodes.iter().rev().filter(|&&id| graph[id].op == Op::Guard) {
        if uses.get(&guard).is_none_or(|&count| count == 0) {
            *uses.entry(graph[guard].inputs[0]).or_default() -= 1;
        }
    }
    uses
}

/// A guess at how often a node runs in one pass of `subject`.
fn frequency(graph: &Graph, subject: Loop, id: Id) -> f64 {
    let depth = graph.loops.iter().filter(|it| it.head > subject.head && it.holds(graph[id].block)).count();
    USUAL_PASSES.powi(depth.min(2) as i32)
}

impl ParallelPlan {
    fn new(graph: &Graph, is_needed: &[bool], subject: Loop, takes_all: bool) -> Option<Self> {
        let (body, is_inside) = (graph.body_of(subject), |id: &Id| subject.holds(graph[*id].block));
        let nodes: Vec<_> =
            body.iter().flat_map(|&block| &graph.blocks[block].nodes).copied().filter(|id| is_needed[id.0]).collect();
        let stores: Vec<_> = nodes.iter().copied().filter(|&id| matches!(graph[id].op, Op::Store(..))).collect();
        if stores.is_empty()
            || !nodes.iter().all(|&id| suits_worker(graph[id].op))
            || carries_through_memory(graph, subject, &nodes)
        {
            return None;
        }
        let (mut counters, mut inputs) = (Vec::new(), IndexSet::<Id>::new());
        for &parameter in graph.blocks[subject.head].parameters.iter().filter(|id| is_needed[id.0]) {
            match origin(graph, graph.jump_argument(subject.latch, parameter)?) {
                same if same == parameter => _ = inputs.insert(parameter),
                next => counters.push(Induction::of(graph, subject, parameter, next)?),
            }
        }
        let (leader, bound, counts_down) = Self::test(graph, subject, &body, &counters)?;
        counters.swap(0, leader);

        let used = operands(graph, is_needed, &body, &nodes);
        let checks = Self::checks(graph, subject, &nodes, &stores, &count_uses(graph, &nodes, &used))?;
        inputs.extend(
            used.iter().filter(|&&id| !is_inside(&id) && !matches!(graph[id].op, Op::Constant(_) | Op::Context)),
        );
        // An item's address may have been hoisted, and the worker must still log the array that it lies in.
        inputs.extend(checks.keys().copied().filter(|id| !is_inside(id)));

        let logged = stores.iter().copied().chain(checks.keys().copied().filter(is_inside));
        let entries: f64 = logged.map(|id| frequency(graph, subject, id)).sum();
        let weight: f64 = nodes.iter().map(|&id| cost(graph[id].op) * frequency(graph, subject, id)).sum();
        // Filling the lanes of an inner loop repeats a load for each of them.
        let most_entries = 16 * (stores.len() + checks.len());
        (inputs.len() <= MOST_INPUTS && (takes_all || weight >= LEAST_WORK_PER_ENTRY * entries)).then(|| Self {
            subject,
            body,
            counters,
            bound,
            counts_down,
            inputs: Vec::from_iter(inputs),
            checks,
            weight,
            most_entries,
            calls_builtins: nodes.iter().any(|&id| matches!(graph[id].op, Op::PureCall(_))),
        })
    }

    /// Which counter the loop tests first, the bound, and whether that lies below.
    fn test(graph: &Graph, subject: Loop, body: &[usize], counters: &[Induction]) -> Option<(usize, Id, bool)> {
        let leaving = |&block: &usize| match graph.blocks[block].end {
            Some(End::Branch(condition, ways)) if ways.iter().any(|way| !body.contains(way)) => Some(&graph[condition]),
            _ => None,
        };
        let test = body
            .iter()
            .find_map(leaving)
            .filter(|test| matches!(test.op, Op::Compare(Predicate::Less | Predicate::LessOrEqual)))?;
        [0, 1].into_iter().find_map(|side| {
            let leader = counters.iter().position(|counter| counter.parameter == origin(graph, test.inputs[side]))?;
            let bound = test.inputs[1 - side];
            (!subject.holds(graph[bound].block)).then_some((leader, bound, side == 1))
        })
    }

    fn checks(
        graph: &Graph,
        subject: Loop,
        nodes: &[Id],
        stores: &[Id],
        uses: &FxHashMap<Id, isize>,
    ) -> Option<FxHashMap<Id, Check>> {
        let written: FxHashSet<_> = stores.iter().filter_map(|&store| items_of(graph, store)).collect();
        // A whole word that is stored in no array is a field or a variable.
        let are_arrays_known = stores
            .iter()
            .all(|&store| items_of(graph, store).is_some() || matches!(graph[store].op, Op::Store(Width::Word, _)));
        let is_numeric = |&store: &Id| matches!(graph[graph[store].inputs[1]].ty, Type::Number | Type::Integer);
        // If the loop stores only numbers, whatever was found to be a number still is one.
        let tests = nodes.iter().filter(|&&id| graph[id].op == Op::Guard).map(|&guard| &graph[graph[guard].inputs[1]]);
        let tags = tests.filter(|test| test.op == Op::Compare(Predicate::Below)).map(|test| test.inputs[0]);
        let lasting: FxHashSet<_> = tags
            .filter(|&tag| matches!(graph[tag].op, Op::Load(Width::SignedHalf, _)) && stores.iter().all(is_numeric))
            .collect();
        // A store into an array of numbers loads what it replaces, only to check its type.
        let is_used = |load: Id| uses.get(&load).is_some_and(|&count| count > 0);
        let mut checks = FxHashMap::default();
        for &load in
            nodes.iter().filter(|&&id| matches!(graph[id].op, Op::Load(..)) && graph[id].reads.overlaps(subject.writes))
        {
            if lasting.contains(&load) || graph[load].ty == Type::Number && !is_used(load) {
                continue;
            }
            let innermost = graph.loops.iter().find(|it| it.holds(graph[load].block))?;
            match items_of(graph, load)
                .filter(|_| are_arrays_known)
                .filter(|&items| !written.contains(&items) && !innermost.holds(graph[items].block))
            {
                Some(items) => _ = checks.insert(items, Check::ReadItems),
                None => _ = checks.insert(load, Check::Value),
            }
        }
        if checks.values().any(|check| *check != Check::Value) {
            for items in written {
                checks.insert(items, Check::WrittenItems);
            }
        }
        Some(checks)
    }
}

impl Induction {
    /// `next` is what the parameter becomes on the next pass.
    fn of(graph: &Graph, subject: Loop, parameter: Id, next: Id) -> Option<Self> {
        let (node, ty) = (&graph[next], graph[parameter].ty);
        let is_sum =
            matches!(node.op, Op::Add | Op::Subtract) && node.ty == ty && matches!(ty, Type::Number | Type::Integer);
        let step = (is_sum && origin(graph, node.inputs[0]) == parameter).then(|| node.inputs[1])?;
        (!subject.holds(graph[step].block)).then_some(Self { parameter, step, subtracts: node.op == Op::Subtract })
    }
}
