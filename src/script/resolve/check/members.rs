//! Fields and methods that no object can have.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::facts::{Facts, given_fields};
use crate::api::{Owner, table};
use crate::script::resolve::classes::Lookup;
use crate::script::resolve::dictionary::Dictionary;
use crate::script::vm::explain::wrong_count;
use crate::value::{ClassId, Fault};

/// Wherever this takes a class, `None` means that the receiver could be anything.
pub struct Members<'a> {
    facts: &'a Facts<'a>,
    fields: Dictionary<'a>,
    /// The classes that have a method or a computed field of each name, not counting those that inherit it.
    definers: FxHashMap<&'a str, Vec<ClassId>>,
    children: FxHashMap<Option<ClassId>, Vec<ClassId>>,
    /// The methods of a class and its descendants, gathered when one is first misspelt.
    methods: FxHashMap<Option<ClassId>, Dictionary<'a>>,
}

impl<'a> Members<'a> {
    pub fn new(facts: &'a Facts<'a>) -> Self {
        let (mut definers, mut children) = (FxHashMap::<_, Vec<_>>::default(), FxHashMap::<_, Vec<_>>::default());
        for (&id, class) in &facts.program.defined.classes.by_id {
            let built_in =
                class.owner.into_iter().flat_map(|it| table().function_names(it).chain(table().property_names(it)));
            for name in class.methods.keys().map(String::as_str).chain(built_in.map(|name| -> &str { name })) {
                definers.entry(name).or_default().push(id);
            }
            children.entry(class.parent).or_default().push(id);
        }
        let fields = facts.set_fields.iter().chain(&facts.strings).copied().collect();
        Self { facts, fields, definers, children, methods: FxHashMap::default() }
    }

    fn may_be_field(&self, name: &str) -> bool {
        self.facts.set_fields.contains(name) || self.facts.may_be_key(name)
    }

    /// The classes in which a value's member `name` could be found.
    fn candidates(&self, class: Option<ClassId>, name: &str) -> impl Iterator<Item = ClassId> {
        let classes = &self.facts.program.defined.classes;
        let descends = move |&id: &ClassId| class.is_none_or(|class| classes.lineage(id).any(|it| it.0 == class));
        class.into_iter().chain(self.definers.get(name).into_iter().flatten().copied().filter(descends))
    }

    pub fn field_fault(&self, name: &str, class: Option<ClassId>) -> Option<Box<Fault>> {
        let classes = &self.facts.program.defined.classes;
        if self.may_be_field(name)
            || class.is_none() && (self.facts.loads_data || table().number_function(name, 0).is_some())
            || self.candidates(class, name).any(|id| classes.property(id, name).is_some())
        {
            return None;
        }
        let fault = Fault::new(format!("Nothing ever sets a field `{name}`."));
        Some(match self.candidates(class, name).any(|id| classes.has_method(id, name)) {
            true => fault.hint(format!("`{name}` is a method: call it with brackets, as `{name}()`.")),
            false => fault.suggest(name, self.fields.near(name)),
        })
    }

    pub fn method_fault(&mut self, name: &str, class: Option<ClassId>, count: usize) -> Option<Box<Fault>> {
        let (program, defined) = (self.facts.program, &self.facts.program.defined);
        let plain = defined.functions.get(name).and_then(|overloads| program.function(overloads.taking(count)?));
        let general = [Owner::Objects, Owner::Everything].map(|owner| table().function(owner, name));
        // Only the sketch's own fields can hold closures.
        let may_be_closure = self.may_be_field(name) && !given_fields().any(|given| given == name);
        if may_be_closure
            || matches!(name, "call" | "curry")
            || plain.is_some_and(|function| function.uses_this)
            || general.iter().flatten().any(|entry| entry.accepts(count))
            || class.is_none() && table().number_function(name, count).is_some()
        {
            return None;
        }
        let mut forms: BTreeSet<_> = general.iter().flatten().flat_map(|entry| entry.signatures()).collect();
        for id in self.candidates(class, name) {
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
            Some(class) => format!("`{}` has no method `{name}`.", self.facts.heap.shapes.class_name(class)),
            None => format!("Nothing has a method `{name}`."),
        };
        Some(Fault::new(message).suggest(name, self.methods_of(class).near(name)))
    }

    fn methods_of(&mut self, class: Option<ClassId>) -> &Dictionary<'a> {
        let classes = &self.facts.program.defined.classes;
        self.methods.entry(class).or_insert_with(|| {
            let (mut names, mut waiting) = (Vec::new(), vec![class]);
            while let Some(next) = waiting.pop() {
                names.extend(next.into_iter().flat_map(|id| classes.method_names(id)));
                waiting.extend(self.children.get(&next).into_iter().flatten().copied().map(Some));
            }
            names.into_iter().collect()
        })
    }
}
