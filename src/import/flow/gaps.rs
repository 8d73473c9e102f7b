//! Which fields and items may be missing, and which assignments may leave a gap in an array.
//!
//! Where this guesses that nothing is missing and is wrong, the sketch stops with an error at that line.

use super::filling::Filling;
use super::*;

#[derive(Default)]
pub struct Gaps<'t> {
    /// The length of each array's literal, if it has one that is fixed.
    lengths: FxHashMap<ThingId, Option<usize>>,
    /// The fields that every literal of a record sets.
    literal_fields: FxHashMap<ThingId, FxHashSet<&'t str>>,
    constructor_fields: std::cell::RefCell<FxHashMap<ClassId, FxHashSet<String>>>,
    /// The names that `delete` is given. `None` stands for a computed one.
    deleted: FxHashSet<Option<&'t str>>,
    reads: Vec<&'t Expr>,
    /// Each assignment to a field or an item, with the function that it is in.
    writes: Vec<(&'t Expr, &'t Assignment, Option<FunctionId>)>,
    /// The last reads of items, as a swap has them.
    recent: VecDeque<&'t Expr>,
    /// Targets that were read just before, and so are there already.
    present: FxHashSet<ExprId>,
    counters: FxHashMap<VariableId, Vec<&'t Loop>>,
    /// For each array, the calls that add items to it.
    pub additions: FxHashMap<ThingId, FxHashSet<(ExprId, Option<FunctionId>)>>,
    /// Arrays that are only used to hold named fields.
    dictionaries: FxHashSet<ThingId>,
    /// Arrays that are used as arrays.
    pub lists: FxHashSet<ThingId>,
    /// The calls of `Array` whose holes are all filled at once.
    pub filled: FxHashMap<ExprId, Filling<'t>>,
    /// The mentions that show no item: `list` in `list.length` and in `list[i] = 0`.
    pub unseen: FxHashSet<ExprId>,
    /// For `list` in `list[i]`, the variable `i`.
    pub indexed_by: FxHashMap<ExprId, VariableId>,
    /// What has its keys listed or asked for, or is read at an index that may be negative and missing.
    pub keyed: FxHashSet<ThingId>,
    /// The reads in a `try` whose object may be `undefined` or `null`.
    pub caught_reads: FxHashSet<ExprId>,
    /// What `delete` is used on.
    pub shrinking: FxHashSet<ThingId>,
    pub matches: FxHashSet<ThingId>,
    /// Matches of which more is asked than their groups.
    pub detailed_matches: FxHashSet<ThingId>,
}

/// Whether this is an item like `cells[i + 1]`, which may be just past an edge.
pub fn is_neighbour(read: &Expr) -> bool {
    let index = read.member().and_then(|member| member.key.computed());
    index.is_some_and(|index| matches!(&index.kind, ExprKind::Binary("+" | "-", from, step) if from.variable().is_some() && step.number().is_some()))
}

impl<'t> Gaps<'t> {
    pub fn note(&mut self, expr: &'t Expr, function: Option<FunctionId>) {
        const RECENT: usize = 8;
        match &expr.kind {
            ExprKind::Unary("delete", operand) => self.deleted.extend(operand.member().map(|member| member.key.name())),
            ExprKind::Assign(assignment) if assignment.target.member().is_some() => {
                if assignment.reads_target || self.recent.iter().any(|read| read.is_same(&assignment.target)) {
                    self.present.insert(assignment.target.id);
                }
                self.writes.push((expr, assignment, function));
            }
            ExprKind::Member(member) => {
                let is_written = self.writes.last().is_some_and(|it| it.1.target.id == expr.id && !it.1.reads_target);
                self.reads.extend((!is_written).then_some(expr));
                self.unseen.extend((is_written || member.key.name() == Some("length")).then_some(member.object.id));
                self.indexed_by.extend(member.key.computed().and_then(Expr::variable).map(|it| (member.object.id, it)));
                if member.key.name().is_none() && !is_written {
                    self.recent.truncate(RECENT);
                    self.recent.push_front(expr);
                }
            }
            _ => {}
        }
    }

    pub fn note_loop(&mut self, repeat: &'t Loop) {
        repeat.counter().into_iter().for_each(|it| self.counters.entry(it.0.variable).or_default().push(repeat));
    }

    pub fn note_length(&mut self, array: ThingId, length: Option<usize>) {
        let known = self.lengths.entry(array).or_insert(length);
        *known = (*known).min(length);
    }

    pub fn note_fields(&mut self, record: ThingId, names: impl Iterator<Item = &'t str>) {
        let names: FxHashSet<_> = names.collect();
        self.literal_fields
            .entry(record)
            .and_modify(|known| known.retain(|name| names.contains(name)))
            .or_insert(names);
    }

    pub fn is_in_literal(&self, record: ThingId, name: &str) -> bool {
        self.literal_fields.get(&record).is_some_and(|names| names.contains(name))
    }

    pub fn may_be_deleted(&self, name: &str) -> bool {
        let deleted: &FxHashSet<Option<&str>> = &self.deleted;
        name != "length" && deleted.contains(&Some(name))
    }

    pub fn is_dictionary(&self, array: ThingId) -> bool {
        self.dictionaries.contains(&array)
    }

    /// Whether a constructor sets the field, whatever happens, before it asks about it.
    pub fn is_set_by_constructor(&self, tree: &Tree, class: ClassId, name: &str) -> bool {
        let fields = |class: ClassId| {
            let constructor = tree.classes[class].methods.get(&("constructor".to_owned(), MethodKind::Plain));
            let statements = constructor.map(|&id| tree.functions[id].body.flat()).unwrap_or_default();
            let field = |statement: &Statement| {
                let StatementKind::Effect(Expr { kind: ExprKind::Assign(it), .. }) = &statement.kind else {
                    return None;
                };
                let member = it.target.member().filter(|member| matches!(member.object.kind, ExprKind::This))?;
                let is_default = matches!(&it.value.kind, ExprKind::Logical(_, first, _) if first.is_same(&it.target));
                Some(member.key.name()?.to_owned()).filter(|_| !is_default && !it.reads_target)
            };
            statements.into_iter().filter_map(field).collect()
        };
        let mut known = self.constructor_fields.borrow_mut();
        tree.lineage(class).any(|class| known.entry(class).or_insert_with(|| fields(class)).contains(name))
    }

    /// The loop whose counter is the index of this item.
    fn counting_loop(&self, item: &Expr) -> Option<&'t Loop> {
        let loops = self.counters.get(&item.member()?.key.computed()?.variable()?)?;
        loops.iter().rev().find(|repeat| repeat.inside.contains(&item.id)).copied()
    }

    /// Whether assigning to this item may add one.
    pub fn may_lengthen(&self, target: &Expr) -> bool {
        let bound = self.counting_loop(target).and_then(Loop::bound).filter(|bound| bound.0 == "<");
        let length = bound.and_then(|bound| bound.1.member()).filter(|length| length.key.name() == Some("length"));
        let is_inside = length.zip(target.member()).is_some_and(|(length, item)| length.object.is_same(&item.object));
        !is_inside && !self.present.contains(&target.id)
    }

    /// Whether the index counts 0, 1, 2 and so on, or is the length.
    fn is_next(&self, target: &Expr) -> bool {
        let Some(index) = target.member().and_then(|member| member.key.computed()) else { return true };
        let counts = self.counting_loop(target).is_some_and(|repeat| {
            let is_direct = |it: &&Statement| matches!(&it.kind, StatementKind::If(test, ..) if test.id < target.id && it.span.contains_inclusive(target.span) && !matches!(it.kind, StatementKind::If(_, _, Some(_))));
            repeat.counter().is_some_and(|it| it.1.number() == Some(0.0))
                && repeat.step().is_some_and(|(sign, step)| sign == "+" && step.number() == Some(1.0))
                && !repeat.body.statements.iter().any(|it| is_direct(&it))
        });
        counts || index.number() == Some(0.0) || index.member().is_some_and(|it| it.key.name() == Some("length"))
    }
}

impl<'t> Flow<'t> {
    /// Decides what can only be told once all the flows are known.
    pub(super) fn find_gaps(&mut self) {
        let (reads, writes) = (self.gaps.reads.clone(), self.gaps.writes.clone());
        let mut named = FxHashSet::default();
        for member in reads.iter().copied().chain(writes.iter().map(|it| &it.1.target)).filter_map(Expr::member) {
            let is_named = member.key.computed().map(|key| !self.values(key).has(NUMBER | HOST));
            let arrays = self.results[member.object.id].things.iter().filter(|&&it| self.things[it].is_array());
            match (is_named, member.key.name()) {
                (Some(false), _) | (_, Some("length")) => self.gaps.lists.extend(arrays),
                _ => named.extend(arrays),
            }
        }
        named.retain(|array| self.gaps.lengths.get(array) == Some(&Some(0)) && !self.gaps.lists.contains(array));
        self.gaps.dictionaries = named;
        let in_order: Vec<_> = writes.iter().filter(|it| self.gaps.is_next(&it.1.target)).collect();
        for &(expr, assignment, function) in in_order {
            let arrays =
                assignment.target.member().filter(|it| it.key.name().is_none()).map(|it| &self.results[it.object.id]);
            for &array in arrays.into_iter().flat_map(|arrays| &arrays.things) {
                self.gaps.additions.entry(array).or_default().insert((expr.id, function));
            }
        }
        for (expr, assignment, function) in writes {
            if self.may_leave_gap(&assignment.target, function) {
                self.write(Place::At(expr.id), &HOLE.into());
            }
        }
        for read in reads.into_iter().filter(|read| self.is_surely_missing(read)).collect::<Vec<_>>() {
            self.write(Place::At(read.id), &(UNDEFINED | UNSET).into());
        }
        self.find_seen_holes();
        if !self.gaps.dictionaries.is_empty() {
            self.queue = (0..self.steps.len()).collect();
        }
    }

    /// Notes the arrays in which a read would find an item before the start. Any other read of one stops the sketch.
    pub(super) fn find_reads_before_start(&mut self) {
        for read in self.gaps.reads.clone() {
            let Some(Member { object, key: Key::Computed(index), .. }) = read.member() else { continue };
            if self.is_lenient(read) && !self.is_never_negative(index) {
                self.gaps.keyed.extend(&self.results[object.id].things);
            }
        }
    }

    /// Whether this is a sum of counters that rise from 0 or more, and of such numbers.
    fn is_never_negative(&self, index: &Expr) -> bool {
        let is_natural = |expr: &Expr| expr.number().is_some_and(|number| number >= 0.0);
        let rises = |counter, repeat: &Loop| {
            repeat.inside.contains(&index.id)
                && repeat.counter().is_some_and(|(_, start)| is_natural(start))
                && repeat.step().is_some_and(|(sign, step)| sign == "+" && is_natural(step))
                && !self.is_variable_changed(counter, repeat)
        };
        match &index.kind {
            ExprKind::Binary("+", left, right) => self.is_never_negative(left) && self.is_never_negative(right),
            ExprKind::Variable(it) => self.gaps.counters.get(it).into_iter().flatten().any(|repeat| rises(*it, repeat)),
            _ => is_natural(index),
        }
    }

    fn may_leave_gap(&self, target: &Expr, function: Option<FunctionId>) -> bool {
        let Some((member, index)) = target.member().and_then(|it| Some((it, it.key.computed()?))) else { return false };
        let arrays = &self.values(&member.object).things;
        let is_short = |array: &ThingId| {
            let Some(&Some(length)) = self.gaps.lengths.get(array) else { return false };
            let additions = self.gaps.additions.get(array);
            let length = length + additions.filter(|_| index.number().is_some()).map_or(0, FxHashSet::len);
            let is_filled = additions.into_iter().flatten().any(|&(at, within)| within != function || at < target.id);
            !self.gaps.is_dictionary(*array)
                && index.number().map_or(length == 0 && !is_filled, |index| index > length as f64)
        };
        let is_lenient_before = self.gaps.present.contains(&target.id) && !self.is_next_to_nothing(target);
        !self.gaps.is_next(target) && !is_lenient_before && !arrays.is_empty() && arrays.iter().all(is_short)
    }

    /// Whether no item is ever added to the array other than by index, so that reading first proves nothing.
    fn is_next_to_nothing(&self, target: &Expr) -> bool {
        target
            .member()
            .is_some_and(|it| self.values(&it.object).things.iter().all(|it| !self.gaps.additions.contains_key(it)))
    }

    fn is_surely_missing(&self, read: &Expr) -> bool {
        let Some(member) = read.member() else { return false };
        let object = self.values(&member.object);
        let is_past_the_end = |array: &ThingId| {
            let length = self.gaps.lengths.get(array).copied().flatten();
            length.zip(member.key.computed().and_then(Expr::number)).is_some_and(|(length, index)| {
                index >= length as f64 && (length > 0 && !self.gaps.additions.contains_key(array))
            })
        };
        let is_before_the_start =
            member.key.computed().and_then(Expr::number).is_some_and(|index| index < 0.0 || index.fract() != 0.0);
        let is_never_set = self.values(read).is_empty() && !object.without(NULLISH).is_empty();
        is_never_set || is_before_the_start || object.things.iter().any(is_past_the_end)
    }

    /// Whether a comparison of this is likely to find it missing.
    pub(super) fn may_look_past_the_edge(&self, read: &Expr) -> bool {
        let Some(member) = read.member() else { return false };
        let object = self.values(&member.object);
        match &member.key {
            Key::Name(_) => !object.has(HOST),
            Key::Computed(_) => {
                is_neighbour(read)
                    || self.things(object).any(Thing::is_object)
                    || object.has(TEXT) && self.gaps.counting_loop(read).is_none()
            }
        }
    }

    /// Whether this assignment must first fill the array up to its index.
    pub fn leaves_gap(&self, assignment: &Expr) -> bool {
        self.held(Place::At(assignment.id)).has(HOLE)
    }

    pub fn is_dictionary(&self, values: &Values) -> bool {
        !values.things.is_empty() && values.things.iter().all(|&array| self.gaps.is_dictionary(array))
    }

    pub fn may_lose_fields(&self, objects: &Values) -> bool {
        objects.things.iter().any(|object| self.gaps.shrinking.contains(object))
    }

    /// Whether this is like `tail[count - 1]` in an array that starts empty. JavaScript lets that be set at -1,
    /// and we may drop the value if nothing can find it there.
    pub fn may_be_before_start(&self, target: &Member) -> bool {
        let is_before = |index: &Expr| matches!(&index.kind, ExprKind::Binary("-", from, step) if step.number().is_some() && from.member().is_none_or(|it| it.key.name() != Some("length")) && from.variable().is_none_or(|it| !self.gaps.counters.contains_key(&it)));
        let starts_empty = |array| self.gaps.lengths.get(array) == Some(&Some(0)) && !self.gaps.is_dictionary(*array);
        let arrays = &self.values(&target.object).things;
        target.key.computed().is_some_and(is_before)
            && arrays.iter().any(starts_empty)
            && !arrays.iter().any(|array| self.gaps.keyed.contains(array))
    }

    /// Whether JavaScript may throw at this read, and catch that, where a lenient read goes on.
    pub fn may_miss_a_throw(&self, read: &Expr) -> bool {
        self.gaps.caught_reads.contains(&read.id) && self.is_lenient(read)
    }

    pub fn needs_details(&self, matches: &Values) -> bool {
        matches.things.iter().any(|array| self.gaps.detailed_matches.contains(array))
    }
}
