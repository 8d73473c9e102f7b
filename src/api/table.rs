//! Finds built-ins by name.

use std::sync::LazyLock;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::images::layer::run_as_method;
use super::{Args, Builtin, Constant, Context, Form, Owner, Sets, TOPICS, Variable};
use crate::value::Outcome;

type ByName<T> = IndexMap<&'static str, T, FxBuildHasher>;

/// A built-in, with what it is called on.
#[derive(Clone, Copy)]
pub struct Entry {
    pub owner: Owner,
    pub builtin: &'static Builtin,
    /// Whether it is a global function that an image or a graphics has as a method.
    pub is_borrowed: bool,
    pub sets: Sets,
}

impl Entry {
    #[inline(always)]
    pub fn run(self, cx: &mut Context, args: Args) -> Outcome {
        cx.heap.check_overdraft()?;
        let result =
            if self.is_borrowed { run_as_method(cx, self.builtin.run, args) } else { (self.builtin.run)(cx, args) };
        if !self.sets.is_empty() && result.is_ok() {
            cx.note_settings(self.sets, args, self.is_borrowed);
        }
        result
    }

    pub(super) fn new(owner: Owner, builtin: &'static Builtin, is_borrowed: bool) -> Self {
        let sets = if owner == Owner::Global || is_borrowed { super::settings::set_by(builtin.name) } else { &[] };
        Self { owner, builtin, is_borrowed, sets }
    }

    /// Whether it does more than give a value: it draws, sets, saves, makes a control or uses the clock.
    pub fn acts_outside(self) -> bool {
        const TITLES: &str =
            "Canvas, Shapes, Curves, Custom shapes, Transform, Blending and clipping, Pixels, Controls, Time";
        let is_own = |topic: &&&super::Topic| topic.functions.iter().any(|builtin| std::ptr::eq(builtin, self.builtin));
        let name = self.builtin.name;
        !self.sets.is_empty()
            || matches!(name, "text" | "image" | "randomSeed")
            || name.starts_with("save")
            || TOPICS.iter().find(is_own).is_some_and(|topic| TITLES.split(", ").any(|title| title == topic.title))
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
        for topic in TOPICS {
            let owner = topic.owner;
            for (index, builtins) in
                [(&mut table.functions, topic.functions), (&mut table.properties, topic.properties)]
            {
                let entries = index.entry(owner).or_default();
                entries.extend(builtins.iter().map(|builtin| (builtin.name, Entry::new(owner, builtin, false))));
                for &(alias, name) in topic.aliases {
                    let meant = entries.get(name).copied();
                    entries.extend(meant.map(|entry| (alias, entry)));
                }
            }
            table.variables.extend(topic.variables.iter().map(|variable| (variable.name, variable)));
            table.constants.extend(topic.constants.iter().flat_map(|group| group.values.iter().copied()));
        }
        table.lend(
            "Graphics",
            &[
                "Canvas",
                "Color",
                "Shapes",
                "Curves",
                "Custom shapes",
                "Transform",
                "Text",
                "Blending and clipping",
                "Images",
            ],
        );
        for class in ["Graphics", "Image"] {
            table.lend(class, &["Pixels", "Files"]);
        }
        table
    }

    /// Gives a class the global functions of some topics as methods, apart from those that make something new.
    fn lend(&mut self, class: &'static str, titles: &[&str]) {
        let owner = Owner::Class(class);
        let topics = TOPICS.iter().filter(|topic| topic.owner == Owner::Global && titles.contains(&topic.title));
        let makes = |name: &str| name != "loadPixels" && (name.starts_with("create") || name.starts_with("load"));
        for builtin in topics.flat_map(|topic| topic.functions).filter(|builtin| !makes(builtin.name)) {
            self.functions.entry(owner).or_default().insert(builtin.name, Entry::new(owner, builtin, true));
        }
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
