//! Runs top-level code, keeps a record of it, and runs an edited initialiser again as start-up would have.
//!
//! The initialiser gets the variables, the modes and the random numbers that it had at start-up. That is right only
//! if neither the old code nor the new does anything but work out a value, from what is still as it was. Both are
//! checked, by the functions that really ran.

use std::collections::BTreeSet;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::edit::Edit;
use super::{Refusal, hash};
use crate::api::{Conditions, Context};
use crate::diagnostic::Checked;
use crate::math::Random;
use crate::script::Script;
use crate::script::ir::program::{Function, Global, Operation, Program, Role};
use crate::value::{FunctionId, Heap, Kind, Value};

/// What ran before the first frame.
#[derive(Clone, Default)]
pub struct StartUp {
    pub ran: FxHashSet<FunctionId>,
    /// Those that ran outside an initialiser, and so cannot be run again.
    pub ran_outside: FxHashSet<FunctionId>,
    /// By top-level declaration or statement. Only a sketch that may be edited has them.
    records: FxHashMap<FunctionId, Rc<Record>>,
    after_top_level: Option<Conditions>,
}

/// What one declaration or statement did.
struct Record {
    before: Conditions,
    random_after: Random,
    /// Itself included.
    ran: Vec<FunctionId>,
    first_value: FirstValue,
}

#[derive(PartialEq)]
enum FirstValue {
    /// It is not in the heap, so it can be used again.
    Plain(Value),
    /// A hash of all that it held.
    Digest(u64),
    Unknown,
}

impl FirstValue {
    fn of(heap: &Heap, value: Value) -> Self {
        if matches!(value.kind(), Kind::Unit | Kind::Boolean | Kind::Number | Kind::Literal | Kind::Key) {
            return Self::Plain(value);
        }
        digest(heap, value).map_or(Self::Unknown, Self::Digest)
    }
}

/// `None` for what is too large to look through, or may change unseen, as an image can.
fn digest(heap: &Heap, value: Value) -> Option<u64> {
    const MOST_VALUES: usize = 100_000;
    let (mut queue, mut seen, mut sum) = (vec![value], FxHashSet::default(), 0);
    for _ in 0..MOST_VALUES {
        let Some(value) = queue.pop() else { return Some(sum) };
        let own = match value.kind() {
            Kind::Array | Kind::Object | Kind::Function if !seen.insert(value) => 0,
            Kind::Native if heap.collection(value).is_some() && !seen.insert(value) => 0,
            Kind::Array => {
                let items = heap.array(value).filter(|items| items.len() < MOST_VALUES)?;
                queue.extend(items);
                hash(items.len())
            }
            Kind::Object => {
                let (names, contents): (Vec<_>, Vec<_>) = heap.entries_as_added(value).into_iter().unzip();
                queue.extend(contents);
                hash(names)
            }
            Kind::Function => {
                let closure = heap.closure(value)?;
                queue.extend(closure.captures.iter().chain(&closure.curried));
                hash(closure.function)
            }
            Kind::Text => hash(heap.text(value)),
            Kind::Vector => hash(heap.vector(value)?.to_array().map(f64::to_bits)),
            Kind::Native if let Some(collection) = heap.collection(value) => {
                queue.extend(collection.entries().flatten().take(MOST_VALUES));
                hash((collection.is_map(), collection.size()))
            }
            Kind::Native => hash(heap.color(value)?.to_rgba8().0),
            Kind::Bytes => return None,
            _ => hash(value),
        };
        sum = hash((sum, own));
    }
    None
}

impl StartUp {
    /// The functions that a declaration or statement ran.
    pub fn ran_for(&self, unit: FunctionId) -> &[FunctionId] {
        self.records.get(&unit).map_or(&[], |record| &record.ran)
    }
}

impl Script {
    pub fn run_top_level(&mut self, cx: &mut Context) -> Checked<()> {
        let program = self.code.program.clone();
        let mut units = program.top_level.iter().filter_map(|&id| program.function(id));
        units.try_for_each(|unit| self.run_unit(cx, unit))?;
        Rc::make_mut(&mut self.start_up).after_top_level = Some(cx.conditions());
        Ok(())
    }

    fn run_unit(&mut self, cx: &mut Context, unit: &Function) -> Checked<()> {
        let before = cx.keeps_history.then(|| cx.conditions());
        cx.at_top_level = true;
        cx.variables_changed();
        let result = self.run(cx, unit.id, &[]);
        cx.at_top_level = false;
        cx.variables_changed();
        let Some(before) = before else { return result };

        let ran: Vec<_> = self.machine.take_ran().collect();
        let start_up = Rc::make_mut(&mut self.start_up);
        start_up.ran.extend(&ran);
        let first_value = match unit.role {
            Role::Declaration(global) => FirstValue::of(&cx.heap, cx.globals[global.0]),
            _ => {
                start_up.ran_outside.extend(&ran);
                FirstValue::Unknown
            }
        };
        start_up.records.insert(unit.id, Rc::new(Record { before, random_after: cx.random.clone(), ran, first_value }));
        result
    }

    /// Call this after `setup`.
    pub fn finish_start_up(&mut self, cx: &mut Context) {
        let start_up = Rc::make_mut(&mut self.start_up);
        for id in self.machine.take_ran() {
            start_up.ran.insert(id);
            start_up.ran_outside.insert(id);
        }
        cx.keep_start_up_settings();
    }

    /// Gives the stale variables the values that a fresh start would.
    pub(super) fn initialise_again(&mut self, cx: &mut Context, edit: &Edit) -> Result<(), Refusal> {
        if !edit.changed.iter().any(|function| matches!(function.role, Role::Declaration(_))) {
            return Ok(());
        }
        let audit = Audit::new(edit);
        for unit in edit.old.top_level.iter().filter_map(|&id| edit.old.function(id)) {
            let (Role::Declaration(global), Some(record)) = (unit.role, edit.start_up.records.get(&unit.id)) else {
                continue;
            };
            let is_removed = edit.new.function(unit.id).is_none();
            if is_removed || edit.stale.contains(&global) {
                audit.check(
                    &cx.heap,
                    &cx.globals,
                    edit.old,
                    unit,
                    record,
                    is_removed.then_some(&record.before.random),
                )?;
            }
        }

        let (mut live, present) = (cx.globals.clone(), cx.conditions());
        let kept = cx.heap.new_array(live.clone());
        cx.globals.fill(Value::UNIT);
        let result = cx.keeping(kept, |cx| self.run_stale_units(cx, &audit, &live));
        if result.is_ok() {
            edit.stale.iter().for_each(|global| live[global.0] = cx.globals[global.0]);
        }
        cx.globals = live;
        cx.set_conditions(present);
        result
    }

    fn run_stale_units(&mut self, cx: &mut Context, audit: &Audit, live: &[Value]) -> Result<(), Refusal> {
        let Edit { new, start_up, stale, .. } = audit.edit;
        for (position, unit) in new.top_level.iter().filter_map(|&id| new.function(id)).enumerate() {
            let (Role::Declaration(global), old) = (unit.role, start_up.records.get(&unit.id)) else { continue };
            if !stale.contains(&global) {
                let first = old.map(|old| &old.first_value);
                cx.globals[global.0] = if let Some(FirstValue::Plain(value)) = first { *value } else { live[global.0] };
                continue;
            }
            // A new declaration starts from where the next old one did.
            let next = new.top_level[position..].iter().find_map(|id| start_up.records.get(id));
            let before = next.map(|next| &next.before).or(start_up.after_top_level.as_ref());
            before.into_iter().for_each(|before| cx.set_conditions(before.clone()));
            let expected = old.map(|old| &old.random_after).or(before.map(|before| &before.random));
            let result = self.run_unit(cx, unit);
            if let Some(record) = self.start_up.records.get(&unit.id) {
                audit.check(&cx.heap, live, new, unit, record, expected.filter(|_| result.is_ok()))?;
            }
            result?;
        }
        Ok(())
    }
}

/// Decides whether a run of an initialiser can be taken back, or done late.
struct Audit<'a> {
    edit: &'a Edit<'a>,
    first_values: FxHashMap<Global, &'a FirstValue>,
    /// The variables that top-level code sets after their declaration.
    reassigned: BTreeSet<Global>,
}

impl<'a> Audit<'a> {
    fn new(edit: &'a Edit) -> Self {
        let mut audit = Self { edit, first_values: FxHashMap::default(), reassigned: BTreeSet::new() };
        for (unit, record) in edit.start_up.records.iter().filter_map(|(&id, it)| Some((edit.old.function(id)?, it))) {
            if let Role::Declaration(global) = unit.role {
                audit.first_values.insert(global, &record.first_value);
            }
            audit
                .reassigned
                .extend(record.ran.iter().filter_map(|&id| edit.old.function(id)).flat_map(Function::assigns));
        }
        audit
    }

    /// `random` is where the random numbers must stand afterwards, for the rest of start-up to get the same ones.
    fn check(
        &self,
        heap: &Heap,
        live: &[Value],
        program: &Program,
        unit: &Function,
        record: &Record,
        random: Option<&Random>,
    ) -> Result<(), Refusal> {
        let restart = |why: &str| Err(Refusal::Restart(format!("{} changed, and its first value {why}", unit.name)));
        let ran = || record.ran.iter().filter_map(|&id| program.function(id));
        if random.is_some_and(|random| *random != record.random_after) {
            return restart("takes other random numbers");
        }
        if let Some(global) = ran().flat_map(Function::assigns).next() {
            return restart(&format!("sets {}", program.global_name(global)));
        }
        for operation in ran().flat_map(Function::operations) {
            if let Operation::Builtin(entry) = operation
                && entry.effects().reach_beyond_values()
            {
                return restart(&format!("calls {}", entry.name()));
            }
        }
        let reads: BTreeSet<_> = ran().flat_map(Function::reads).collect();
        for global in reads.difference(&self.edit.stale) {
            let is_as_it_was = match self.first_values.get(global) {
                Some(first @ FirstValue::Digest(_)) => **first == FirstValue::of(heap, live[global.0]),
                first => first != Some(&&FirstValue::Unknown),
            };
            if !is_as_it_was || self.reassigned.contains(global) {
                return restart(&format!("uses {}, which is not as it was", program.global_name(*global)));
            }
        }
        Ok(())
    }
}
