//! Rhai names for the sketch's variables, and for the importer's own.

use rustc_hash::{FxHashMap, FxHashSet};

use super::helpers::reserved_names;
use crate::api::table;
use crate::import::flow::{Flow, Place};
use crate::import::tree::{Role, VariableId};
use crate::import::vocabulary::{global_function, is_among};

/// Rhai's keywords that JavaScript allows as names, or as fields.
const KEYWORDS: &str = "fn until as private export import in if else for while do switch let const return throw try \
    catch break continue this true false";
/// These mean something of their own when they are called.
const SPECIAL_CALLS: &str = "call curry Fn eval is_def_var is_def_fn is_shared type_of extends inherited";

pub struct Names {
    variables: FxHashMap<VariableId, String>,
    /// Every name that the sketch uses, and every one that we have made at top level.
    taken: FxHashSet<String>,
    functions: FxHashSet<String>,
    globals: FxHashSet<String>,
    /// How many names we have made from each word, at top level and in the current function.
    counts: FxHashMap<String, usize>,
    /// The sketch's locals that are in force.
    pub visible: Vec<String>,
    /// How many scopes enclose the code, apart from the file's.
    pub depth: usize,
}

pub fn is_identifier(name: &str) -> bool {
    identifier(name) == name
}

pub fn identifier(name: &str) -> String {
    let name: String = name.replace('$', "S").replace(|letter: char| !letter.is_alphanumeric(), "_");
    if is_among(KEYWORDS, &name) {
        format!("{name}_")
    } else if name.trim_start_matches('_').starts_with(char::is_alphabetic) {
        name
    } else {
        format!("unused{name}")
    }
}

pub fn method_name(name: &str) -> String {
    if is_among(SPECIAL_CALLS, name) && name != "call" { format!("{name}_") } else { identifier(name) }
}

impl Names {
    pub fn new(flow: &Flow) -> Self {
        let tree = flow.tree;
        let own = tree.variables.iter().filter(|it| !it.is_invented).map(|it| it.name.clone());
        let taken = own.chain(tree.free_names.iter().cloned()).collect();
        let (variables, functions, globals, counts, visible) = Default::default();
        let mut names = Self { variables, taken, functions, globals, counts, visible, depth: 0 };
        // What the translation calls, which a function of the sketch's would hide.
        let mut reserved = reserved_names();
        for entry in tree.free_names.iter().filter_map(|name| global_function(name)) {
            reserved.extend(entry.name().split('.').next());
            reserved.extend((entry.name() == "createVector").then_some("Vector"));
        }
        for (id, variable) in tree.variables.iter().enumerate().filter(|(_, it)| it.is_global || !it.is_invented) {
            let is_declared_function = matches!(variable.role, Role::Function(_) | Role::Class(_));
            let is_callable = is_declared_function || flow.functions(&flow.held(Place::Variable(id))).next().is_some();
            let mut name = identifier(&variable.name);
            let hides = is_callable && reserved.contains(&*name) || is_among(SPECIAL_CALLS, &name);
            let is_clash = is_declared_function && names.functions.contains(&name)
                || variable.is_invented && (names.globals.contains(&name) || table().variables.contains_key(&*name));
            // A class from inside a function joins the top level, where its name may be in use.
            let is_lifted = is_declared_function
                && !variable.is_global
                && tree.variables.iter().any(|it| it.is_global && it.name == name);
            if hides || is_clash || is_lifted || name != variable.name && names.taken.contains(&name) {
                while names.taken.contains(&name) || reserved.contains(&*name) {
                    name.push('_');
                }
            }
            names.taken.insert(name.clone());
            names.functions.extend(is_declared_function.then(|| name.clone()));
            names.globals.extend(variable.is_global.then(|| name.clone()));
            names.variables.insert(id, name);
        }
        names
    }

    pub fn of(&mut self, variable: VariableId, wanted: &str) -> String {
        if !self.variables.contains_key(&variable) {
            let name = self.fresh(wanted);
            self.variables.insert(variable, name);
        }
        self.variables[&variable].clone()
    }

    /// A name like `wanted` that nothing round it has.
    pub fn fresh(&mut self, wanted: &str) -> String {
        let count = self.counts.entry(wanted.to_owned()).or_default();
        loop {
            *count += 1;
            let name = if *count == 1 { wanted.to_owned() } else { format!("{wanted}{count}") };
            if !self.taken.contains(&name) {
                return name;
            }
        }
    }

    pub fn counts(&mut self) -> &mut FxHashMap<String, usize> {
        &mut self.counts
    }

    pub fn is_function(&self, name: &str) -> bool {
        self.functions.contains(name)
    }

    pub fn is_taken(&self, name: &str) -> bool {
        self.globals.contains(name) || self.visible.iter().any(|local| local == name)
    }
}
