//! The sketch's JavaScript with its names resolved, and with patterns, `++` and the like spelt out.

mod expressions;
mod statements;

use indexmap::IndexMap;
use rustc_hash::FxHashSet;

pub use expressions::*;
pub use statements::*;

/// Numbers the expressions of all files in the order they are written, so it also tells where one stands.
pub type ExprId = usize;
pub type VariableId = usize;
pub type FunctionId = usize;
pub type ClassId = usize;

#[derive(Default)]
pub struct Tree {
    pub files: Vec<Block>,
    pub variables: Vec<Variable>,
    pub functions: Vec<Function>,
    pub classes: Vec<Class>,
    pub expression_count: usize,
    /// For each block, the variables that are declared at its top, ahead of the place where they get a value.
    pub hoisted: Vec<Vec<VariableId>>,
    /// The names that are used without being the sketch's own.
    pub free_names: FxHashSet<String>,
    pub reads_caught_value: bool,
    /// The calls that are made only if their function is there.
    pub optional_calls: FxHashSet<ExprId>,
    /// The expressions that follow an `await`.
    pub awaited: FxHashSet<ExprId>,
    /// Whether a regular expression may have a group that takes no part in a match.
    pub has_optional_group: bool,
    /// The methods that some method of another name calls through `super`.
    pub borrowed_methods: FxHashSet<String>,
}

pub const VECTOR: &str = "p5.Vector";

#[derive(Default)]
pub struct Variable {
    pub name: String,
    pub role: Role,
    pub is_global: bool,
    /// Whether the importer made it up, so that it needs a name of its own.
    pub is_invented: bool,
    /// A `var`, whose loop passes all share it.
    pub is_var: bool,
    pub is_captured: bool,
    /// The number that its only declaration gives it.
    pub first_number: Option<f64>,
    /// If its only declaration gives it a new array, how many loops are round that.
    pub new_array_depth: Option<usize>,
    /// Whether it is declared apart from its declarations, which then only assign.
    pub is_hoisted: bool,
    /// For each declaration, whether an earlier one is in force there.
    pub repeats: Vec<bool>,
    /// Where it is mentioned, and whether that assigns to it.
    pub mentions: Vec<(ExprId, bool)>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Role {
    #[default]
    Plain,
    Parameter,
    /// A top-level function that never changes.
    Function(FunctionId),
    Class(ClassId),
}

#[derive(Default)]
pub struct Function {
    pub parameters: Vec<Parameter>,
    pub rest: Option<VariableId>,
    /// JavaScript's `arguments`, if it is used.
    pub all_arguments: Option<VariableId>,
    pub body: Block,
    pub is_arrow: bool,
    /// An arrow with no braces.
    pub is_bare: bool,
    pub uses_this: bool,
    pub is_async: bool,
    pub parent: Option<FunctionId>,
    pub method: Option<Method>,
}

pub struct Parameter {
    pub variable: VariableId,
    pub default: Option<Expr>,
}

#[derive(Clone)]
pub struct Method {
    pub class: ClassId,
    pub name: String,
    pub kind: MethodKind,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum MethodKind {
    Plain,
    Getter,
    Setter,
}

#[derive(Default)]
pub struct Class {
    pub variable: VariableId,
    pub parent: Option<ClassId>,
    /// The full path of a library's class that it extends.
    pub library_parent: Option<String>,
    /// Whether it only calls its parent's constructor, and has no link to that prototype.
    pub is_unlinked: bool,
    /// Whether its instances have fields here that JavaScript does not list, or lack some that it does.
    pub has_unlike_keys: bool,
    /// `for … in` lists these, unlike those of a `class`.
    pub has_prototype_methods: bool,
    pub methods: IndexMap<(String, MethodKind), FunctionId>,
}

impl Tree {
    /// The class, then its parent, and so on.
    pub fn lineage(&self, class: ClassId) -> impl Iterator<Item = ClassId> {
        std::iter::successors(Some(class), |&class| self.classes[class].parent).take(self.classes.len())
    }

    pub fn method(&self, class: ClassId, name: &str, kind: MethodKind) -> Option<FunctionId> {
        let key = (name.to_owned(), kind);
        self.lineage(class).find_map(|class| self.classes[class].methods.get(&key).copied())
    }

    pub fn library_ancestor(&self, class: ClassId) -> Option<&str> {
        self.classes[self.lineage(class).last()?].library_parent.as_deref()
    }

    /// Its instances are plain vectors with more fields, and its methods are added to those of all vectors.
    pub fn extends_vector(&self, class: ClassId) -> bool {
        self.library_ancestor(class) == Some(VECTOR)
    }

    /// The function whose `this` the code of `function` sees.
    pub fn this_holder(&self, function: Option<FunctionId>) -> Option<FunctionId> {
        std::iter::successors(function, |&inner| self.functions[inner].parent).find(|&it| !self.functions[it].is_arrow)
    }
}

impl Variable {
    pub fn is_assigned(&self) -> bool {
        self.mentions.iter().any(|mention| mention.1)
    }
}
