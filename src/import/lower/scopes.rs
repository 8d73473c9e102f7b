//! Which variable each name means.

use oxc_ast::ast::{BindingIdentifier, IdentifierReference, Program};
use oxc_semantic::{Scoping, SemanticBuilder, SymbolFlags};
use rustc_hash::FxHashMap;

use crate::api::table;
use crate::import::tree::{Variable, VariableId};

#[derive(Default)]
pub struct Scopes {
    /// The file whose names are being looked up.
    pub file: usize,
    /// Each file's scopes, and the variable for each of its symbols.
    files: Vec<(Scoping, Vec<VariableId>)>,
    globals: FxHashMap<String, VariableId>,
}

impl Scopes {
    pub fn of<'a>(programs: &'a [Program<'a>], variables: &mut Vec<Variable>) -> Self {
        let mut scopes = Self::default();
        for program in programs {
            let scoping = SemanticBuilder::new().build(program).semantic.into_scoping();
            let mut own = Vec::new();
            for symbol in scoping.symbol_ids() {
                let (name, is_global) =
                    (scoping.symbol_name(symbol), scoping.symbol_scope_id(symbol) == scoping.root_scope_id());
                let variable = scopes.variable(name, is_global, variables);
                let flags = scoping.symbol_flags(symbol);
                variables[variable].is_var |=
                    flags.contains(SymbolFlags::FunctionScopedVariable) && !flags.contains(SymbolFlags::CatchVariable);
                own.push(variable);
            }
            // Assigning to a name that is declared nowhere makes a global.
            let mut assigned = Vec::new();
            for (name, references) in scoping.root_unresolved_references() {
                let is_assigned = references.iter().any(|&reference| scoping.get_reference(reference).is_write());
                if is_assigned && !table().variables.contains_key(name.as_str()) {
                    assigned.push((references.first().copied(), name.to_string()));
                }
            }
            assigned.sort();
            assigned.iter().for_each(|(_, name)| _ = scopes.variable(name, true, variables));
            scopes.files.push((scoping, own));
        }
        scopes
    }

    fn variable(&mut self, name: &str, is_global: bool, variables: &mut Vec<Variable>) -> VariableId {
        let mut add = || {
            variables.push(Variable { name: name.to_owned(), is_global, ..Variable::default() });
            variables.len() - 1
        };
        if is_global { *self.globals.entry(name.to_owned()).or_insert_with(add) } else { add() }
    }

    pub fn binding(&self, name: &BindingIdentifier) -> VariableId {
        self.files[self.file].1[name.symbol_id().index()]
    }

    pub fn reference(&self, name: &IdentifierReference) -> Option<VariableId> {
        let (scoping, variables) = &self.files[self.file];
        match scoping.get_reference(name.reference_id()).symbol_id() {
            Some(symbol) => Some(variables[symbol.index()]),
            None => self.globals.get(name.name.as_str()).copied(),
        }
    }
}
