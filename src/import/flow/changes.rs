//! Which code may change which place, directly or through calls. It proves that a loop's bound stays the same.

use std::cell::RefCell;
use std::rc::Rc;

use indexmap::IndexMap;

use super::*;
use crate::import::vocabulary::{Gives, is_formula, member_gives};

/// An expression, and the function whose callers are affected by it.
type Origin = (ExprId, Option<FunctionId>);

#[derive(Default)]
pub struct Changes<'t> {
    writers: IndexMap<Place<'t>, FxHashSet<Origin>, FxBuildHasher>,
    callers: FxHashMap<FunctionId, FxHashSet<Origin>>,
    /// For each assignment that may lengthen an array, the variable that is its index.
    indices: FxHashMap<ExprId, VariableId>,
    /// For each change to an array that is named by a variable, that variable.
    pub holders: FxHashMap<ExprId, VariableId>,
    /// The mentions of variables that only reach into them, as in `list[0]` and `list.push(1)`.
    pub reaches: FxHashSet<ExprId>,
    /// For each entry of `writers` that was asked about, every expression that may change it, in order.
    known: RefCell<FxHashMap<Option<usize>, Rc<[ExprId]>>>,
}

impl<'t> Changes<'t> {
    pub fn note_call(&mut self, callee: FunctionId, at: ExprId, caller: Option<FunctionId>) {
        self.callers.entry(callee).or_default().insert((at, caller));
    }

    fn causes(&self, place: Place<'t>) -> Rc<[ExprId]> {
        let search = || {
            let mut queue: Vec<_> = self.writers.get(&place).into_iter().flatten().collect();
            let (mut causes, mut seen) = (Vec::new(), FxHashSet::default());
            while let Some(&(at, function)) = queue.pop() {
                causes.push(at);
                let function = function.filter(|&function| seen.insert(function));
                queue.extend(function.and_then(|function| self.callers.get(&function)).into_iter().flatten());
            }
            causes.sort_unstable();
            causes.into()
        };
        self.known.borrow_mut().entry(self.writers.get_index_of(&place)).or_insert_with(search).clone()
    }

    /// The expressions in a loop's body that may change a place.
    pub fn causes_in(&self, place: Place<'t>, repeat: &Loop) -> impl Iterator<Item = ExprId> {
        let causes = self.causes(place);
        let [first, end] = [repeat.inside.start, repeat.inside.end].map(|edge| causes.partition_point(|&at| at < edge));
        (first..end).map(move |index| causes[index])
    }
}

impl<'t> Flow<'t> {
    /// `is_shared` tells whether the callers of this function can see the change.
    pub(super) fn note_change(&mut self, place: Place<'t>, at: ExprId, is_shared: bool) {
        let origin = (at, self.function().filter(|_| is_shared));
        self.changes.writers.entry(place).or_default().insert(origin);
    }

    pub(super) fn note_growth(&mut self, array: ThingId, at: ExprId, index: Option<VariableId>) {
        self.note_change(Place::Length(array), at, true);
        self.changes.indices.extend(index.map(|index| (at, index)));
    }

    fn is_changed(&self, place: Place<'t>, repeat: &Loop) -> bool {
        // Setting the item that the counter has reached cannot lengthen the array that bounds the counter.
        let is_below_length = repeat.bound().is_some_and(|(order, bound)| {
            order == "<" && bound.member().is_some_and(|length| length.key.name() == Some("length"))
        });
        let counter = repeat.counter().map(|counter| counter.0.variable).filter(|_| is_below_length);
        let is_harmless = |at| {
            matches!(place, Place::Length(_)) && counter.is_some() && self.changes.indices.get(&at) == counter.as_ref()
        };
        self.changes.causes_in(place, repeat).any(|at| !is_harmless(at) && !self.is_out_of_reach(at, repeat))
    }

    /// Whether this changes a new array that nothing else can refer to until the loop is over.
    fn is_out_of_reach(&self, change: ExprId, repeat: &Loop) -> bool {
        let Some(variable) = self.changes.holders.get(&change).map(|&it| &self.tree.variables[it]) else {
            return false;
        };
        let head = repeat.counter().map_or(0, |counter| counter.1.id)..repeat.inside.start;
        let mut so_far = variable.mentions.iter().take_while(|mention| mention.0 < repeat.inside.end);
        variable.new_array_depth >= Some(repeat.depth)
            && !variable.is_captured
            && so_far.all(|mention| self.changes.reaches.contains(&mention.0) && !head.contains(&mention.0))
    }

    /// Whether any field of these objects is assigned to after they are made.
    pub fn is_written_to(&self, objects: &Values) -> bool {
        objects.things.iter().any(|&thing| {
            [Place::Fields(thing), Place::Length(thing)].iter().any(|it| self.changes.writers.contains_key(it))
        })
    }

    pub fn is_variable_changed(&self, variable: VariableId, repeat: &Loop) -> bool {
        self.is_changed(Place::Variable(variable), repeat)
    }

    /// Whether an expression is sure to give the same on each pass of a loop.
    pub fn is_steady(&self, expr: &'t Expr, repeat: &Loop) -> bool {
        let keeps = |place| !self.is_changed(place, repeat);
        match &expr.kind {
            ExprKind::Number(_) | ExprKind::This | ExprKind::Free(_) => true,
            ExprKind::Variable(variable) => {
                repeat.counter().is_none_or(|counter| counter.0.variable != *variable)
                    && keeps(Place::Variable(*variable))
            }
            ExprKind::Unary("-" | "+", _) | ExprKind::Binary(..) => {
                expr.parts().iter().all(|part| self.is_steady(part, repeat))
            }
            ExprKind::Call(call) => {
                call.callee.free_name().is_some_and(is_formula)
                    && call.arguments.iter().all(|it| self.values(it).things.is_empty() && self.is_steady(it, repeat))
            }
            ExprKind::Member(member) => {
                let is_kept = |holder: ThingId| match (self.things[holder], member.key.name()) {
                    (Thing::Instance(class), Some(name))
                        if self.tree.method(class, name, MethodKind::Getter).is_some() =>
                    {
                        false
                    }
                    // Only `resize` and its like change a picture's size.
                    (Thing::Host, Some(name))
                        if name != "length" && member_gives(name) == Gives::Whole || name == "pixels" =>
                    {
                        keeps(Place::Keys(holder))
                    }
                    (Thing::Host, _) => keeps(Place::Fields(holder)),
                    (thing, Some("length" | "size")) if !thing.is_object() => keeps(Place::Length(holder)),
                    (_, Some(name)) => keeps(Place::Field(holder, name)) && keeps(Place::Items(holder)),
                    (_, None) => keeps(Place::Fields(holder)) && keeps(Place::Length(holder)),
                };
                expr.parts().iter().all(|part| self.is_steady(part, repeat))
                    && self.holders(self.values(&member.object)).into_iter().all(is_kept)
            }
            _ => false,
        }
    }
}
