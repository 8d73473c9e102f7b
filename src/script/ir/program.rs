//! The resolved program, which every tier runs. Every name in it has been given its meaning.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxHashMap;

use super::lower::Traversal;
use crate::api::Entry;
use crate::script::resolve::classes::Classes;
use crate::script::syntax::sources::{Source, Spot};
use crate::value::{ClassId, Fault, FunctionId, Kind, Operator, Symbol, TraceEntry, Value};

/// A variable of one call, by its position in the frame.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Local(pub usize);

impl Local {
    /// The function value that was called, which holds the captures.
    pub const CALLEE: Self = Self(0);
    pub const THIS: Self = Self(1);
    pub const FIRST_PARAMETER: usize = 2;
}

/// A top-level variable, by its position in `Context::globals`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, PartialOrd, Ord)]
pub struct Global(pub usize);

/// Control flow and local variables. All else is an [`Operation`].
#[derive(Clone, Hash)]
pub enum Expr {
    Constant(Value),
    Local(Local),
    /// Gives `()`.
    SetLocal(Local, Box<Expr>),
    /// Evaluates the operands from left to right, then performs the function's step of this number.
    Apply(u32, Vec<Expr>),
    /// Gives its last value, or `()`.
    Block(Vec<Expr>),
    /// The condition, which is sure to be a boolean, and the two branches.
    If(Box<[Expr; 3]>),
    /// Repeats until a `Break`, and gives its value.
    Loop(Box<Expr>),
    Break(Box<Expr>),
    Continue,
    Return(Box<Expr>),
    /// The body and the handler, which starts with [`Operation::Caught`]. Gives `()`.
    Try(Box<[Expr; 2]>),
}

impl Expr {
    pub const UNIT: Self = Self::Constant(Value::UNIT);

    pub fn choose(condition: Self, then: Self, otherwise: Self) -> Self {
        Self::If(Box::new([condition, then, otherwise]))
    }

    pub fn children(&self) -> &[Self] {
        match self {
            Self::Constant(_) | Self::Local(_) | Self::Continue => &[],
            Self::SetLocal(_, child) | Self::Loop(child) | Self::Break(child) | Self::Return(child) => {
                std::slice::from_ref(child)
            }
            Self::Apply(_, children) | Self::Block(children) => children,
            Self::If(children) => &children[..],
            Self::Try(children) => &children[..],
        }
    }

    /// Whether this expression or any inside it passes the test.
    pub fn any(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self) || self.children().iter().any(|child| child.any(test))
    }

    /// Visits this expression and all inside it.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        self.children().iter().for_each(|child| child.walk(visit));
    }
}

/// One thing done to some values. The comments list the operands.
#[derive(Clone, Hash)]
pub enum Operation {
    /// Lets the collector and the [`Control`](crate::script::Control) in. Every loop and function starts with it.
    Poll,
    Global(Global),
    SetGlobal(Global),
    /// A variable of the API table, by its position there.
    Variable(usize),
    Binary(Operator),
    Negate,
    /// Of a boolean.
    Not,
    /// Gives its operand, which must be a boolean.
    Condition,
    /// Gives its operand, which must be a number: an end of a counting loop.
    Bound,
    /// Like `Condition`, for what the function given to `filter` or the like has answered.
    Verdict,
    IsText,
    Is(Kind),
    Field(Symbol),
    /// Gives `()` for a missing field: the left side of `??`.
    FieldIfAny(Symbol),
    /// Object, content.
    SetField(Symbol),
    /// Container, index.
    Item,
    ItemIfAny,
    /// Container, index, content.
    SetItem,
    /// What `for` goes through: a cursor for a `Map` or a `Set`, and otherwise the operand itself.
    Cursor,
    /// How many items `for` finds.
    Count,
    /// The items.
    Array,
    /// The contents, in the order of the names.
    Map(Vec<Symbol>),
    /// The parts of a template string.
    Join,
    Instance(ClassId),
    /// The captures.
    Closure(FunctionId),
    /// The callee.
    Capture(usize),
    /// A variable that closures share and change lives in a cell. Content.
    NewCell,
    Cell,
    /// Cell, content.
    SetCell,
    /// A whole frame: `()`, `this`, the arguments.
    Call(FunctionId),
    /// A whole frame: the function value, `this`, the arguments.
    CallValue,
    /// The arguments.
    Builtin(Entry),
    /// The receiver, the arguments.
    Method(Symbol),
    /// `Fn(name)`.
    FunctionNamed,
    Throw,
    /// Gives what the `try` body threw, or fails again if that cannot be caught.
    Caught,
    /// A mistake found while resolving. It is an error only if it is reached, and `is_certain` says whether
    /// the code round it always gets there.
    Fail {
        fault: Box<Fault>,
        is_certain: bool,
    },
}

#[cfg(feature = "jit")]
impl Operation {
    pub fn is_call(&self) -> bool {
        matches!(self, Self::Call(_) | Self::CallValue | Self::Method(_))
    }
}

pub struct Step {
    pub operation: Operation,
    pub spot: Spot,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Role {
    Function,
    Method(ClassId),
    /// Written inside this function, method or top-level statement.
    Closure(FunctionId),
    /// The initialiser of a top-level variable.
    Declaration(Global),
    Statement,
}

/// A variable that a closure takes from around it.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct Capture {
    pub name: String,
    pub in_cell: bool,
}

pub struct Function {
    pub id: FunctionId,
    /// As messages name it: `draw`, `Walker.step`, or a variable's name for its initialiser.
    pub name: String,
    pub role: Role,
    pub parameters: usize,
    pub uses_this: bool,
    pub captures: Vec<Capture>,
    /// The name of each local. Temporaries have an empty one.
    pub locals: Vec<String>,
    pub steps: Vec<Step>,
    pub body: Expr,
}

impl Function {
    pub fn operation(&self, step: u32) -> &Operation {
        &self.steps[step as usize].operation
    }

    /// Where it is defined, which is the place of its first step.
    pub fn spot(&self) -> Spot {
        self.steps.first().map_or(Spot::default(), |step| step.spot)
    }

    /// The operation and the operands, if that is what `expr` is.
    pub fn applied<'a>(&'a self, expr: &'a Expr) -> Option<(&'a Operation, &'a [Expr])> {
        let Expr::Apply(step, operands) = expr else { return None };
        Some((self.operation(*step), operands))
    }

    pub fn operations(&self) -> impl Iterator<Item = &Operation> {
        self.steps.iter().map(|step| &step.operation)
    }

    /// Its name without a class.
    pub fn short_name(&self) -> &str {
        self.name.rsplit('.').next().unwrap_or_default()
    }

    /// Whether `value.name(…)` can call it.
    pub fn is_method(&self) -> bool {
        matches!(self.role, Role::Method(_)) || self.role == Role::Function && self.uses_this
    }

    /// The top-level variables that it mentions for their values.
    pub fn reads(&self) -> impl Iterator<Item = Global> {
        self.operations().filter_map(|operation| if let Operation::Global(it) = *operation { Some(it) } else { None })
    }

    /// The top-level variables that it sets, apart from the one that it declares.
    pub fn assigns(&self) -> impl Iterator<Item = Global> {
        self.operations().filter_map(|operation| match *operation {
            Operation::SetGlobal(global) if self.role != Role::Declaration(global) => Some(global),
            _ => None,
        })
    }

    /// Differs when the code does, but not for comments, layout or the insides of closures.
    pub fn fingerprint(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        (self.parameters, &self.captures, &self.locals, &self.body).hash(&mut hasher);
        self.operations().for_each(|operation| operation.hash(&mut hasher));
        hasher.finish()
    }
}

/// The numbers of functions and top-level variables, which last from one version of a sketch to the next.
#[derive(Default)]
pub struct Numbering {
    functions: IndexSet<String>,
    globals: IndexSet<String>,
}

impl Numbering {
    /// Numbers start at 1, which leaves the default for a freed function value.
    pub fn function(&mut self, key: String) -> FunctionId {
        FunctionId(self.functions.insert_full(key).0 as u32 + 1)
    }

    pub fn unused_function(&mut self) -> FunctionId {
        self.function(format!("number {}", self.functions.len()))
    }

    pub fn global(&mut self, name: &str) -> Global {
        Global(self.globals.insert_full(name.to_owned()).0)
    }

    pub fn function_count(&self) -> usize {
        self.functions.len() + 1
    }

    pub fn global_count(&self) -> usize {
        self.globals.len()
    }
}

/// What a call needs to know about a function before it is resolved.
#[derive(Clone)]
pub struct Signature {
    pub id: FunctionId,
    pub parameters: Vec<String>,
}

/// The functions of one name. As in Rhai, they differ in their number of parameters.
#[derive(Clone, Default)]
pub struct Overloads(pub Vec<Signature>);

impl Overloads {
    pub fn taking(&self, count: usize) -> Option<FunctionId> {
        self.0.iter().find(|signature| signature.parameters.len() == count).map(|signature| signature.id)
    }

    /// The one that stands for the name when it is used as a value or a callback.
    pub fn first(&self) -> Option<FunctionId> {
        self.0.first().map(|signature| signature.id)
    }

    pub fn signatures(&self, name: &str) -> Vec<String> {
        self.0.iter().map(|signature| format!("{name}({})", signature.parameters.join(", "))).collect()
    }
}

pub struct Declared {
    pub global: Global,
    pub constant: bool,
}

/// What the sketch defines, by name.
#[derive(Default)]
pub struct Definitions {
    pub globals: IndexMap<String, Declared>,
    pub functions: IndexMap<String, Overloads>,
    pub classes: Classes,
}

pub struct Program {
    pub sources: Vec<Rc<Source>>,
    pub defined: Definitions,
    /// By number. Those of earlier versions of the sketch are `None`.
    pub functions: Vec<Option<Function>>,
    /// Declarations and statements, in the order they run.
    pub top_level: Vec<FunctionId>,
    /// The top-level variables that something other than their initialiser sets.
    #[cfg_attr(not(feature = "jit"), allow(dead_code, reason = "only the compiler asks"))]
    pub assigned: BTreeSet<Global>,
    /// Whether anything in it calls `angleMode`.
    #[cfg_attr(not(feature = "jit"), allow(dead_code, reason = "only the compiler asks"))]
    pub sets_angle_mode: bool,
    /// The methods of arrays that bytecode may have as loops.
    pub traversals: FxHashMap<Symbol, Traversal>,
}

impl Program {
    pub fn function(&self, id: FunctionId) -> Option<&Function> {
        self.functions.get(id.0 as usize)?.as_ref()
    }

    pub fn all_functions(&self) -> impl Iterator<Item = &Function> {
        self.functions.iter().flatten()
    }

    pub fn spot(&self, at: TraceEntry) -> Option<Spot> {
        Some(self.function(at.function)?.steps.get(at.step as usize)?.spot)
    }

    pub fn global_name(&self, global: Global) -> &str {
        self.defined.globals.iter().find(|(_, declared)| declared.global == global).map_or("", |(name, _)| name)
    }
}
