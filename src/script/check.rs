//! Finds, without running a sketch, the mistakes that are certain.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::classes::Lookup;
use super::explain::wrong_count;
use super::program::{Expr, Function, Global, Local, Numbering, Operation, Program, Role};
use super::resolve::resolve;
use super::sources::{Files, Spot, Unsaved};
use super::{Diagnostic, Origin, Severity};
use crate::api::{CALLBACKS, Owner, table, too_early};
use crate::value::{ClassId, Fault, Heap, Operator, Symbol, Value, fold_name, known_names};

/// The fields of vectors, events, bounds and the like, which no sketch sets.
const GIVEN_FIELDS: &str =
    "x y z w h r k id alpha ends tightness key code keyCode button delta deltaX deltaY shiftKey ctrlKey altKey metaKey";

/// Everything that is wrong with a sketch, in the order of its lines.
pub fn check(origin: &Origin) -> Vec<Diagnostic> {
    check_unsaved(origin, &Unsaved::new())
}

/// The same, for a sketch as it stands in an editor.
pub fn check_unsaved(origin: &Origin, unsaved: &Unsaved) -> Vec<Diagnostic> {
    super::with_deep_stack(|| {
        let mut heap = Heap::default();
        match Files::load_unsaved(origin, unsaved)
            .and_then(|files| resolve(&files, &mut heap, &mut Numbering::default()))
        {
            Ok(program) => Checker::new(&program, &heap).run(),
            Err(error) => vec![*error],
        }
    })
}

impl Program {
    /// Functions that nothing calls, with nearly the name of a callback that the sketch lacks.
    pub(super) fn misspelt_callbacks(&self) -> Vec<Diagnostic> {
        let is_called = |function: &Function| {
            let mut operations = self.all_functions().flat_map(Function::operations);
            operations.any(
                |operation| matches!(operation, Operation::Call(id) | Operation::Closure(id) if *id == function.id),
            )
        };
        let misspelt = self.all_functions().filter(|function| function.role == Role::Function).filter_map(|function| {
            let is_near = |callback: &str| {
                let allowed = if callback.len() > "setup".len() { 2 } else { 1 };
                strsim::osa_distance(&fold_name(callback), &fold_name(&function.name)) <= allowed
            };
            let missing = CALLBACKS.iter().filter(|callback| !self.defined.functions.contains_key(**callback));
            let meant = missing.filter(|_| !CALLBACKS.contains(&&*function.name)).find(|callback| is_near(callback))?;
            let fault =
                Fault::new(format!("Nothing calls `{}`.", function.name)).hint(format!("Did you mean `{meant}`?"));
            let warning = self.sources[function.spot().file].diagnose(function.spot(), &fault);
            (!is_called(function)).then_some(Diagnostic { severity: Severity::Warning, ..*warning })
        });
        misspelt.collect()
    }
}

struct Checker<'a> {
    program: &'a Program,
    heap: &'a Heap,
    /// Every name that the sketch or a built-in gives a field.
    fields: BTreeSet<&'a str>,
    /// The starts of strings that the sketch builds, which may become keys.
    prefixes: Vec<&'a str>,
    /// Whether maps may have any key at all.
    loads_data: bool,
    /// The class of each top-level variable that only ever holds instances of one.
    classes: FxHashMap<Global, Option<ClassId>>,
}

impl<'a> Checker<'a> {
    fn new(program: &'a Program, heap: &'a Heap) -> Self {
        let fields = GIVEN_FIELDS.split(' ').chain(known_names()).collect();
        let mut checker =
            Self { program, heap, fields, prefixes: Vec::new(), loads_data: false, classes: FxHashMap::default() };
        for function in program.all_functions() {
            function.body.walk(&mut |expr| checker.learn(function, expr));
        }
        checker
    }

    fn learn(&mut self, function: &Function, expr: &Expr) {
        let (heap, names) = (self.heap, &self.heap.names);
        let literal = |expr: &Expr| if let Expr::Constant(value) = expr { heap.text(*value) } else { None };
        self.fields.extend(literal(expr));
        let Expr::Apply(step, operands) = expr else { return };
        match function.operation(*step) {
            // `+=` needs the field to be there already.
            Operation::SetField(name) if is_update(function, &operands[1], *name) => {}
            Operation::SetField(name) => _ = self.fields.insert(names.text(*name)),
            Operation::Map(keys) => self.fields.extend(keys.iter().map(|&key| names.text(key))),
            Operation::Join | Operation::Binary(Operator::Add) => {
                self.prefixes.extend(operands.first().and_then(literal))
            }
            Operation::Builtin(entry) => self.loads_data |= matches!(entry.builtin.name, "loadJSON" | "loadStrings"),
            Operation::SetGlobal(global) if !matches!(operands[..], [Expr::Constant(Value::UNIT)]) => {
                let class = instance_class(function, &operands[0]);
                let known = self.classes.entry(*global).or_insert(class);
                *known = known.filter(|&known| Some(known) == class);
            }
            _ => {}
        }
    }

    fn run(&self) -> Vec<Diagnostic> {
        let mut found: Vec<(Spot, Box<Fault>)> = Vec::new();
        for function in self.program.all_functions() {
            function.body.walk(&mut |expr| {
                if let Expr::Apply(step, operands) = expr {
                    let step = &function.steps[*step as usize];
                    found.extend(self.fault(function, &step.operation, operands).map(|fault| (step.spot, fault)));
                }
            });
        }
        found.sort_by_key(|(spot, _)| *spot);
        found.dedup_by_key(|(spot, _)| *spot);
        let errors = found.iter().map(|(spot, fault)| *self.program.sources[spot.file].diagnose(*spot, fault));
        errors.chain(self.program.misspelt_callbacks()).collect()
    }

    fn fault(&self, function: &Function, operation: &Operation, operands: &[Expr]) -> Option<Box<Fault>> {
        let fails = |expr: &Expr| matches!(function.applied(expr), Some((Operation::Fail { .. }, _)));
        match operation {
            // One mistake, such as `Math.`, is reported once.
            Operation::Field(_) | Operation::Method(_) if operands[0].any(&fails) => None,
            Operation::Fail { fault, is_certain: true } => Some(fault.clone()),
            Operation::Variable(index) if matches!(function.role, Role::Declaration(_) | Role::Statement) => {
                let name = table().variables[*index].name;
                matches!(name, "width" | "height").then(|| too_early(name))
            }
            Operation::Field(name) => {
                self.field_fault(self.heap.names.text(*name), self.class_of(function, &operands[0]))
            }
            Operation::Method(name) => self.method_fault(
                self.heap.names.text(*name),
                self.class_of(function, &operands[0]),
                operands.len() - 1,
            ),
            _ => None,
        }
    }

    /// The class that a value is sure to have, or to descend from.
    fn class_of(&self, function: &Function, expr: &Expr) -> Option<ClassId> {
        match (expr, function.role) {
            (Expr::Local(Local::THIS), Role::Method(class)) => Some(class),
            _ => match function.applied(expr) {
                Some((Operation::Global(global), _)) => *self.classes.get(global)?,
                _ => instance_class(function, expr),
            },
        }
    }

    fn may_be_field(&self, name: &str) -> bool {
        self.fields.contains(name) || self.prefixes.iter().any(|prefix| !prefix.is_empty() && name.starts_with(prefix))
    }

    /// The classes that a value could have.
    fn candidates(&self, class: Option<ClassId>) -> impl Iterator<Item = ClassId> {
        let classes = &self.program.defined.classes;
        classes
            .by_id
            .keys()
            .copied()
            .filter(move |&id| class.is_none_or(|class| classes.lineage(id).any(|(ancestor, _)| ancestor == class)))
    }

    fn field_fault(&self, name: &str, class: Option<ClassId>) -> Option<Box<Fault>> {
        let classes = &self.program.defined.classes;
        let is_computed = self.candidates(class).any(|id| classes.property(id, name).is_some());
        let is_open = class.is_none() && (self.loads_data || super::methods::number_function(name, 0).is_some());
        if self.may_be_field(name) || is_computed || is_open {
            return None;
        }
        let fault = Fault::new(format!("Nothing ever sets a field `{name}`."));
        Some(match self.candidates(class).any(|id| classes.method_names(id).contains(&name)) {
            true => fault.hint(format!("`{name}` is a method: call it with brackets, as `{name}()`.")),
            false => fault.suggest(name, self.fields.iter().copied()),
        })
    }

    fn method_fault(&self, name: &str, class: Option<ClassId>, count: usize) -> Option<Box<Fault>> {
        let defined = &self.program.defined;
        let plain = defined.functions.get(name).and_then(|overloads| self.program.function(overloads.taking(count)?));
        let general = [Owner::Objects, Owner::Everything].map(|owner| table().function(owner, name));
        // Only the sketch's own fields can hold closures.
        let may_be_closure =
            self.may_be_field(name) && !GIVEN_FIELDS.split(' ').chain(known_names()).any(|given| given == name);
        if may_be_closure
            || matches!(name, "call" | "curry")
            || plain.is_some_and(|function| function.uses_this)
            || general.iter().flatten().any(|entry| entry.accepts(count))
            || class.is_none() && super::methods::number_function(name, count).is_some()
        {
            return None;
        }
        let mut forms: BTreeSet<_> = general.iter().flatten().flat_map(|entry| entry.signatures()).collect();
        for id in self.candidates(class) {
            match defined.classes.method(id, name, count) {
                Lookup::Found(_) => return None,
                Lookup::OtherForms(others) => forms.extend(others),
                Lookup::Missing => {}
            }
        }
        if !forms.is_empty() {
            return Some(wrong_count(name, count, &Vec::from_iter(forms)));
        }
        let message = match class {
            Some(class) => format!("`{}` has no method `{name}`.", self.heap.shapes.class_name(class)),
            None => format!("Nothing has a method `{name}`."),
        };
        Some(Fault::new(message).suggest(name, self.candidates(class).flat_map(|id| defined.classes.method_names(id))))
    }
}

/// The class, if the expression is a call of one.
fn instance_class(function: &Function, expr: &Expr) -> Option<ClassId> {
    let Expr::Block(block) = expr else { return None };
    let [Expr::SetLocal(made, instance), _, Expr::Local(result)] = &block[..] else { return None };
    match function.applied(instance)? {
        (Operation::Instance(class), _) if made == result => Some(*class),
        _ => None,
    }
}

/// Whether the expression is an operator applied to the field `name`.
fn is_update(function: &Function, expr: &Expr, name: Symbol) -> bool {
    let Some((Operation::Binary(_), [Expr::Apply(step, receiver), _])) = function.applied(expr) else { return false };
    matches!((function.operation(*step), &receiver[..]), (Operation::Field(read), [Expr::Local(local)])
        if *read == name && (*local == Local::THIS || function.locals[local.0].is_empty()))
}
