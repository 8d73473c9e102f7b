//! Finds out what every expression may give, so that the plain translation is used only where it means the same.
//!
//! This is a flow analysis over the whole sketch (0-CFA). Each variable, field and result is a [`Place`] that holds a
//! growing set of [`Values`]. Each statement's expression is evaluated on such sets, and again whenever a place that
//! it read has grown, until nothing changes.
//!
//! Reading a missing field or item is an error here, and `undefined` in JavaScript. So we also trace backwards from
//! each test to the reads that feed it, and make those lenient.

mod arrays;
mod builtins;
mod calls;
mod changes;
mod evaluate;
mod filling;
mod gaps;
mod members;
mod methods;
mod signatures;
mod statements;
mod unset;
mod values;

use std::collections::VecDeque;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::tree::*;
pub use arrays::takes_callback;

use changes::Changes;
use gaps::Gaps;
pub use signatures::Signature;
use signatures::Signatures;
use statements::Step;
use unset::Unset;
pub use values::*;

const HOST_THING: ThingId = 0;

#[derive(Default)]
struct Cell<'t> {
    values: Values,
    /// The steps that read it.
    readers: IndexSet<usize, FxBuildHasher>,
    /// The places whose values are copied into it.
    sources: IndexSet<Place<'t>, FxBuildHasher>,
    /// Whether what it holds is tested for being there at all.
    is_tested: bool,
}

pub struct Flow<'t> {
    pub tree: &'t Tree,
    cells: FxHashMap<Place<'t>, Cell<'t>>,
    things: IndexSet<Thing, FxBuildHasher>,
    /// For each thing, the names of its fields.
    fields: FxHashMap<ThingId, IndexSet<&'t str, FxBuildHasher>>,
    /// What each expression may give.
    results: Vec<Values>,
    steps: Vec<Step<'t>>,
    queue: VecDeque<usize>,
    is_queued: Vec<bool>,
    /// The step that is being evaluated.
    step: usize,
    /// What the target of the assignment that is being evaluated holds.
    current: Found<'t>,
    /// The instances of classes that extend a library's, which that library may hand back.
    library_instances: Vec<ThingId>,

    /// The things whose identity is looked at.
    compared: FxHashSet<ThingId>,
    /// The functions that are read from a field without being called there.
    detached: FxHashSet<ThingId>,
    unset: Unset,
    gaps: Gaps<'t>,
    changes: Changes<'t>,
    signatures: Signatures,
}

impl<'t> Flow<'t> {
    pub fn of(tree: &'t Tree) -> Self {
        let mut flow = Self {
            tree,
            cells: FxHashMap::default(),
            things: IndexSet::from_iter([Thing::Host]),
            fields: FxHashMap::default(),
            results: vec![Values::default(); tree.expression_count],
            steps: Vec::new(),
            queue: VecDeque::new(),
            is_queued: Vec::new(),
            step: 0,
            current: Found::default(),
            library_instances: Vec::new(),

            compared: FxHashSet::default(),
            detached: FxHashSet::default(),
            unset: Unset::of(tree),
            gaps: Gaps::default(),
            changes: Changes::default(),
            signatures: Signatures::new(tree),
        };
        flow.collect();
        flow.settle();
        flow.find_gaps();
        flow.settle();
        flow.find_reads_before_start();
        flow.signatures.finish(tree);
        flow
    }

    fn settle(&mut self) {
        while let Some(step) = self.queue.pop_front() {
            (self.step, self.is_queued[step]) = (step, false);
            self.perform(self.steps[step]);
        }
    }

    pub fn values(&self, expr: &Expr) -> &Values {
        &self.results[expr.id]
    }

    /// What a place holds so far.
    pub fn held(&self, place: Place) -> Values {
        let cells: &FxHashMap<Place, Cell> = &self.cells;
        cells.get(&place).map(|cell| cell.values.clone()).unwrap_or_default()
    }

    pub fn thing(&self, thing: ThingId) -> Thing {
        self.things[thing]
    }

    pub fn things<'s>(&'s self, values: &'s Values) -> impl Iterator<Item = Thing> + 's {
        values.things.iter().map(|&thing| self.things[thing])
    }

    pub fn functions<'s>(&'s self, values: &'s Values) -> impl Iterator<Item = FunctionId> + 's {
        self.things(values).filter_map(|thing| if let Thing::Function(id) = thing { Some(id) } else { None })
    }

    /// Whether this read must give `undefined`, and not fail, when its field or item is missing.
    pub fn is_lenient(&self, read: &Expr) -> bool {
        self.held(Place::At(read.id)).has(UNDEFINED) && self.values(read).has(UNDEFINED)
    }

    pub fn is_result_used(&self, function: FunctionId) -> bool {
        !self.held(Place::Use(function)).is_empty()
    }

    fn use_results(&mut self, functions: impl IntoIterator<Item = FunctionId>) {
        functions.into_iter().for_each(|function| self.write(Place::Use(function), &BOOLEAN.into()));
    }

    pub fn is_detached(&self, function: FunctionId) -> bool {
        self.things.get_index_of(&Thing::Function(function)).is_some_and(|thing| self.detached.contains(&thing))
    }

    pub fn is_compared(&self, thing: Thing) -> bool {
        self.things.get_index_of(&thing).is_some_and(|thing| self.compared.contains(&thing))
    }

    fn make(&mut self, thing: Thing) -> ThingId {
        self.things.insert_full(thing).0
    }

    fn one(&mut self, thing: Thing) -> Found<'t> {
        Values::of(self.make(thing)).into()
    }

    fn read(&mut self, place: Place<'t>) -> Found<'t> {
        let cell = self.cells.entry(place).or_default();
        cell.readers.insert(self.step);
        Found { values: cell.values.clone(), sources: vec![place] }
    }

    fn write(&mut self, place: Place<'t>, found: &Found<'t>) {
        let cell = self.cells.entry(place).or_default();
        let kept = if matches!(place, Place::At(_) | Place::Argument(_)) { 0 } else { UNSET };
        let has_grown = cell.values.include(&found.values.without(kept));
        cell.sources.extend(found.sources.iter().copied());
        if cell.is_tested {
            self.test(found);
        }
        if has_grown {
            self.wake(place);
        }
    }

    /// Queues the steps that read a place.
    fn wake(&mut self, place: Place<'t>) {
        for &reader in self.cells.get(&place).into_iter().flat_map(|cell| &cell.readers) {
            if !std::mem::replace(&mut self.is_queued[reader], true) {
                self.queue.push_back(reader);
            }
        }
    }

    /// Notes that the sketch asks whether this is there.
    fn test(&mut self, found: &Found<'t>) {
        let mut places = found.sources.clone();
        while let Some(place) = places.pop() {
            let cell = self.cells.entry(place).or_default();
            if !std::mem::replace(&mut cell.is_tested, true) {
                places.extend(&cell.sources);
                if let Place::At(_) = place {
                    self.write(place, &UNDEFINED.into());
                }
            }
        }
    }

    fn function(&self) -> Option<FunctionId> {
        self.steps[self.step].function
    }
}
