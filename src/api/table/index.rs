//! Finds built-ins by name.

use std::sync::LazyLock;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::libraries::library_of;
use crate::api::builtins::drawing_context::run_on_context;
use crate::api::builtins::images::layer::run_as_method;
use crate::api::{Args, Builtin, Constant, Context, Effects, Form, Owner, Topic, Variable, topics};
use crate::value::Outcome;

type ByName<T> = IndexMap<&'static str, T, FxBuildHasher>;

/// A built-in, with what it is called on.
#[derive(Clone, Copy)]
pub struct Entry {
    pub owner: Owner,
    pub builtin: &'static Builtin,
    /// Whether it is written for the main canvas, and its receiver says which canvas stands in for that. The global
    /// functions that a layer has as methods are, and so are the members of a `drawingContext`.
    pub is_borrowed: bool,
}

impl Entry {
    /// Every call of a built-in comes through here. It must stay small, or `guarded` cannot inline it.
    #[inline(always)]
    pub fn run(&self, cx: &mut Context, args: Args) -> Outcome {
        cx.heap.check_overdraft()?;
        match (self.is_borrowed, self.builtin.effects.settings[0]) {
            (false, None) => (self.builtin.run)(cx, args),
            (false, Some(_)) => run_and_note::<false>(cx, self, args),
            (true, _) => run_and_note::<true>(cx, self, args),
        }
    }

    pub fn effects(self) -> Effects {
        self.builtin.effects
    }

    /// For a computed field, whether it can be assigned to.
    pub fn is_assignable(self) -> bool {
        self.effects().has(Effects::ASSIGNABLE) || self.effects().lasting().next().is_some()
    }

    pub fn forms(self) -> impl Iterator<Item = Form> {
        self.builtin.forms.iter().copied().map(Form)
    }

    pub fn accepts(self, count: usize) -> bool {
        self.forms().any(|form| form.accepts(count))
    }

    /// The name that a sketch calls it by, which for a constructor is its class.
    pub fn name(self) -> &'static str {
        match self.owner {
            Owner::Class(class) if self.builtin.name == "constructor" => class,
            _ => self.builtin.name,
        }
    }

    /// Each form as it would be written: `circle(x, y, d)`.
    pub fn signatures(self) -> Vec<String> {
        self.forms().map(|form| format!("{}({})", self.name(), form.0)).collect()
    }
}

/// Runs a built-in, and notes the settings that it makes.
#[inline(never)]
fn run_and_note<const IS_BORROWED: bool>(cx: &mut Context, entry: &Entry, args: Args) -> Outcome {
    let builtin = entry.builtin;
    if IS_BORROWED && entry.owner == Owner::DRAWING_CONTEXT {
        return run_on_context(cx, builtin, args);
    }
    let value = if IS_BORROWED { run_as_method(cx, builtin.run, args) } else { (builtin.run)(cx, args) }?;
    cx.note_settings(&builtin.effects, args, IS_BORROWED);
    Ok(value)
}

impl PartialEq for Entry {
    fn eq(&self, other: &Self) -> bool {
        (self.owner, self.builtin.name) == (other.owner, other.builtin.name)
    }
}

impl std::hash::Hash for Entry {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        (self.owner, self.builtin.name).hash(state);
    }
}

/// The topics, indexed. Aliases stand beside the names they mean.
#[derive(Default)]
pub struct Table {
    functions: IndexMap<Owner, ByName<Entry>, FxBuildHasher>,
    properties: IndexMap<Owner, ByName<Entry>, FxBuildHasher>,
    of_numbers: ByName<Entry>,
    /// For each class, and the first part of each function's name, the library that it comes from.
    pub(super) origins: ByName<Option<&'static str>>,
    pub variables: ByName<&'static Variable>,
    pub constants: ByName<Constant>,
}

pub fn table() -> &'static Table {
    static TABLE: LazyLock<Table> = LazyLock::new(Table::build);
    &TABLE
}

impl Table {
    fn build() -> Self {
        let mut table = Self::default();
        for topic in topics() {
            let (owner, is_borrowed) = (topic.owner, topic.owner == Owner::DRAWING_CONTEXT);
            for (index, builtins) in
                [(&mut table.functions, topic.functions), (&mut table.properties, topic.properties)]
            {
                let entries = index.entry(owner).or_default();
                entries.extend(builtins.iter().map(|builtin| (builtin.name, Entry { owner, builtin, is_borrowed })));
                for &(alias, name) in topic.aliases {
                    let meant = entries.get(name).copied();
                    entries.extend(meant.map(|entry| (alias, entry)));
                }
            }
            let names = topic.functions.iter().map(|builtin| builtin.name);
            let names = names.chain(topic.aliases.iter().map(|alias| alias.0)).filter(|_| owner == Owner::Global);
            let class = if let Owner::Class(class) = owner { Some(class) } else { None };
            for start in names.filter_map(|name| name.split('.').next()).chain(class) {
                table.origins.entry(start).or_insert_with(|| library_of(topic));
            }
            table.variables.extend(topic.variables.iter().map(|variable| (variable.name, variable)));
            table.constants.extend(topic.constants.iter().flat_map(|group| group.values.iter().copied()));
        }
        for topic in topics() {
            topic.also_methods_of.iter().for_each(|class| table.lend(topic, class));
        }
        table
    }

    fn lend(&mut self, topic: &Topic, class: &'static str) {
        if class == "Number" {
            let is_own = |entry: &Entry| topic.functions.iter().any(|builtin| std::ptr::eq(builtin, entry.builtin));
            // With their aliases.
            let own = self.functions[&Owner::Global].iter().filter(|(_, entry)| is_own(entry));
            return self.of_numbers.extend(own.map(|(&name, &entry)| (name, entry)));
        }
        let owner = Owner::Class(class);
        let methods = topic.functions.iter().map(|builtin| (builtin.name, Entry { owner, builtin, is_borrowed: true }));
        self.functions.entry(owner).or_default().extend(methods);
    }

    /// The global function that `number.name(…)` calls with the number and `count` more arguments.
    pub fn number_function(&self, name: &str, count: usize) -> Option<Entry> {
        self.of_numbers.get(name).copied().filter(|entry| entry.accepts(count + 1))
    }

    pub fn function(&self, owner: Owner, name: &str) -> Option<Entry> {
        self.functions.get(&owner)?.get(name).copied()
    }

    pub fn property(&self, owner: Owner, name: &str) -> Option<Entry> {
        self.properties.get(&owner)?.get(name).copied()
    }

    pub fn function_names(&self, owner: Owner) -> impl Iterator<Item = &'static str> {
        self.functions.get(&owner).into_iter().flat_map(|entries| entries.keys().copied())
    }

    pub fn property_names(&self, owner: Owner) -> impl Iterator<Item = &'static str> {
        self.properties.get(&owner).into_iter().flat_map(|entries| entries.keys().copied())
    }

    pub fn owners(&self) -> impl Iterator<Item = Owner> {
        self.functions.keys().copied()
    }

    /// The names of the built-in classes.
    pub fn classes(&self) -> impl Iterator<Item = &'static str> {
        self.owners().filter_map(|owner| match owner {
            Owner::Class(name) => Some(name),
            _ => None,
        })
    }
}
