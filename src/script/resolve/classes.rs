//! The sketch's classes and the built-in ones, and which method a name means in each.

use indexmap::IndexMap;

use crate::api::{Entry, Owner, table};
use crate::script::ir::program::Overloads;
use crate::value::{ClassId, FunctionId, Shapes};

#[derive(Default)]
pub struct Class {
    pub name: String,
    pub parent: Option<ClassId>,
    /// Where the table keeps its methods, if it is built in.
    pub owner: Option<Owner>,
    pub methods: IndexMap<String, Overloads>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Callee {
    Script(FunctionId),
    Builtin(Entry),
}

/// The outcome of looking for a method.
pub enum Lookup {
    Found(Callee),
    /// The method exists, but only in these forms.
    OtherForms(Vec<String>),
    Missing,
}

#[derive(Default)]
pub struct Classes {
    pub by_id: IndexMap<ClassId, Class>,
    /// What each name means. The sketch's own classes hide built-in ones.
    pub by_name: IndexMap<String, ClassId>,
}

impl Classes {
    pub fn built_in(shapes: &mut Shapes) -> Self {
        let mut classes = Self::default();
        for name in table().classes().chain(["map", "Number", "Boolean"]) {
            classes.add(name, shapes.built_in_class(name), Some(Owner::Class(name)));
        }
        classes
    }

    pub fn add(&mut self, name: &str, id: ClassId, owner: Option<Owner>) {
        self.by_id.entry(id).or_insert_with(|| Class { name: name.to_owned(), owner, ..Class::default() });
        self.by_name.insert(name.to_owned(), id);
    }

    /// The class, then its parent, and so on.
    pub fn lineage(&self, id: ClassId) -> impl Iterator<Item = (ClassId, &Class)> {
        let find = |id| Some((id, self.by_id.get(&id)?));
        std::iter::successors(find(id), move |(_, class)| find(class.parent?))
    }

    /// Whether its instances are objects, which a sketch can make and extend.
    pub fn has_instances(&self, id: ClassId) -> bool {
        let owner = self.by_id.get(&id).and_then(|class| class.owner);
        owner.is_none_or(|owner| table().function(owner, "constructor").is_some())
    }

    pub fn method(&self, id: ClassId, name: &str, count: usize) -> Lookup {
        let mut forms = Vec::new();
        for (_, class) in self.lineage(id) {
            if let Some(overloads) = class.methods.get(name) {
                if let Some(function) = overloads.taking(count) {
                    return Lookup::Found(Callee::Script(function));
                }
                if name == "constructor" {
                    // A parent's constructor would leave the child's fields unset.
                    return Lookup::OtherForms(overloads.signatures(&class.name));
                }
                forms.extend(overloads.signatures(name));
            }
            match class.owner.and_then(|owner| table().function(owner, name)) {
                Some(entry) if entry.accepts(count) => return Lookup::Found(Callee::Builtin(entry)),
                Some(entry) => forms.extend(entry.signatures()),
                None => {}
            }
        }
        if forms.is_empty() { Lookup::Missing } else { Lookup::OtherForms(forms) }
    }

    fn owners(&self, id: ClassId) -> impl Iterator<Item = Owner> {
        self.lineage(id).filter_map(|(_, class)| class.owner)
    }

    pub fn property(&self, id: ClassId, name: &str) -> Option<Entry> {
        self.owners(id).find_map(|owner| table().property(owner, name))
    }

    pub fn property_names(&self, id: ClassId) -> Vec<&'static str> {
        self.owners(id).flat_map(|owner| table().property_names(owner)).collect()
    }

    /// Whether it has or inherits a method of this name, other than a constructor.
    pub fn has_method(&self, id: ClassId, name: &str) -> bool {
        name != "constructor"
            && (self.lineage(id).any(|(_, class)| class.methods.contains_key(name))
                || self.owners(id).any(|owner| table().function(owner, name).is_some()))
    }

    pub fn method_names(&self, id: ClassId) -> Vec<&str> {
        let own = self.lineage(id).flat_map(|(_, class)| class.methods.keys().map(String::as_str));
        let built_in = self.owners(id).flat_map(|owner| table().function_names(owner));
        own.chain(built_in.map(|name| -> &str { name })).filter(|name| *name != "constructor").collect()
    }
}
