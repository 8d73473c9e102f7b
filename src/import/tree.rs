//! The sketch's JavaScript with its names resolved, and with patterns, `++` and the like spelt out.

use std::ops::Range;

use indexmap::IndexMap;
use oxc_span::Span;
use rustc_hash::FxHashSet;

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

pub struct Expr {
    pub id: ExprId,
    pub span: Span,
    pub kind: ExprKind,
}

pub enum ExprKind {
    Number(f64),
    Text(String),
    Boolean(bool),
    Null,
    Undefined,
    /// A gap in an array literal.
    Hole,
    /// Its plain parts, and what stands between them.
    Template(Vec<String>, Vec<Expr>),
    Variable(VariableId),
    /// A name that is not the sketch's own. It may have dots, as `Math.floor` has.
    Free(String),
    This,
    /// What the target of the enclosing assignment holds, as `+=` reads it.
    Current,
    Array(Vec<Expr>),
    Object(Vec<Entry>),
    Spread(Box<Expr>),
    /// Anything that `for … of` can go through, as an array.
    Items(Box<Expr>),
    Function(FunctionId),
    Member(Box<Member>),
    Call(Box<Call>),
    New(Box<Expr>, Vec<Expr>),
    /// A call of a parent's method or constructor on `this`.
    Inherited(ClassId, String, Vec<Expr>),
    Unary(&'static str, Box<Expr>),
    Binary(&'static str, Box<Expr>, Box<Expr>),
    /// `&&`, `||`, `??`, or [`DEFAULT`].
    Logical(&'static str, Box<Expr>, Box<Expr>),
    Choice(Box<[Expr; 3]>),
    Assign(Box<Assignment>),
    Sequence(Vec<Statement>, Box<Expr>),
    /// Something with no translation, and the start of a sentence that says what.
    Refused(String),
}

/// The `=` of a default value, which is like `??` but lets `null` through.
pub const DEFAULT: &str = "=";

/// A field of an object literal. With no key, it is spread.
pub struct Entry {
    pub span: Span,
    pub key: Option<Key>,
    pub value: Expr,
}

pub enum Key {
    Name(String),
    Computed(Expr),
}

pub struct Member {
    pub object: Expr,
    pub key: Key,
    pub is_optional: bool,
}

pub struct Call {
    pub callee: Expr,
    /// What `call` or `apply` gives as `this`.
    pub this: Option<Expr>,
    pub arguments: Vec<Expr>,
}

pub struct Assignment {
    pub target: Expr,
    pub value: Expr,
    /// Whether `value` holds an [`ExprKind::Current`].
    pub reads_target: bool,
    /// As `i++` does.
    pub gives_old_value: bool,
}

pub struct Statement {
    pub span: Span,
    pub kind: StatementKind,
}

pub enum StatementKind {
    Effect(Expr),
    Declare(Declaration),
    /// Several statements that stand for one, with no scope of their own.
    Group(Vec<Statement>),
    Block(Block),
    If(Expr, Block, Option<Block>),
    Loop(Box<Loop>),
    Each(Box<Each>),
    Switch(Expr, Vec<Case>),
    Labelled(String, Box<Statement>),
    Break(Option<String>),
    Continue(Option<String>),
    Return(Option<Expr>),
    Throw(Expr),
    Try(Box<Try>),
    Method(FunctionId),
    Extends(ClassId),
}

pub struct Declaration {
    pub variable: VariableId,
    pub value: Option<Expr>,
    pub is_constant: bool,
    /// Which of the variable's declarations it is.
    pub index: usize,
}

#[derive(Default)]
pub struct Block {
    pub index: usize,
    pub span: Span,
    pub statements: Vec<Statement>,
    /// How many of the first statements are functions that were moved up, because they are used before their place.
    pub moved: usize,
}

pub struct Loop {
    pub start: Block,
    pub test: Option<Expr>,
    pub update: Option<Expr>,
    pub body: Block,
    pub tests_last: bool,
    /// The expressions of the body.
    pub inside: Range<ExprId>,
    /// How many loops of its function are round it.
    pub depth: usize,
}

/// `for … of`, or `for … in`.
pub struct Each {
    pub variable: VariableId,
    pub source: Expr,
    pub takes_keys: bool,
    pub body: Block,
}

pub struct Case {
    pub test: Option<Expr>,
    pub body: Block,
}

pub struct Try {
    pub body: Block,
    pub caught: Option<VariableId>,
    pub handler: Option<Block>,
    pub finalizer: Option<Block>,
}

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

impl Key {
    pub fn name(&self) -> Option<&str> {
        match self {
            Self::Name(name) => Some(name),
            Self::Computed(_) => None,
        }
    }

    pub fn computed(&self) -> Option<&Expr> {
        match self {
            Self::Name(_) => None,
            Self::Computed(key) => Some(key),
        }
    }
}

impl Expr {
    pub fn member(&self) -> Option<&Member> {
        if let ExprKind::Member(member) = &self.kind { Some(member) } else { None }
    }

    pub fn variable(&self) -> Option<VariableId> {
        if let ExprKind::Variable(variable) = self.kind { Some(variable) } else { None }
    }

    pub fn free_name(&self) -> Option<&str> {
        if let ExprKind::Free(name) = &self.kind { Some(name) } else { None }
    }

    pub fn number(&self) -> Option<f64> {
        match &self.kind {
            ExprKind::Number(number) => Some(*number),
            ExprKind::Unary("-", operand) => operand.number().map(|number| -number),
            _ => None,
        }
    }

    pub fn text(&self) -> Option<&str> {
        if let ExprKind::Text(text) = &self.kind { Some(text) } else { None }
    }

    /// Whether it is `[…]` or `Array(…)`.
    pub fn is_new_array(&self) -> bool {
        match &self.kind {
            ExprKind::Call(_) | ExprKind::New(..) => self.parts()[0].free_name() == Some("Array"),
            kind => matches!(kind, ExprKind::Array(_)),
        }
    }

    pub fn is_spread(&self) -> bool {
        matches!(self.kind, ExprKind::Spread(_))
    }

    /// The expressions directly inside it, in the order they are evaluated, apart from those in statements.
    pub fn parts(&self) -> Vec<&Self> {
        use ExprKind::*;
        match &self.kind {
            Template(_, parts) | Array(parts) | Inherited(_, _, parts) => parts.iter().collect(),
            Object(entries) => entries
                .iter()
                .flat_map(|entry| entry.key.as_ref().and_then(Key::computed).into_iter().chain([&entry.value]))
                .collect(),
            Spread(part) | Items(part) | Unary(_, part) | Sequence(_, part) => vec![part],
            Member(member) => std::iter::once(&member.object).chain(member.key.computed()).collect(),
            Call(call) => std::iter::once(&call.callee).chain(&call.this).chain(&call.arguments).collect(),
            New(class, arguments) => std::iter::once(&**class).chain(arguments).collect(),
            Binary(_, left, right) | Logical(_, left, right) => vec![left, right],
            Choice(parts) => parts.iter().collect(),
            Assign(assignment) => vec![&assignment.target, &assignment.value],
            _ => Vec::new(),
        }
    }

    /// Whether two plain reads are written alike.
    pub fn is_same(&self, other: &Self) -> bool {
        use ExprKind::*;
        let is_alike = match (&self.kind, &other.kind) {
            (Number(a), Number(b)) => a == b,
            (Variable(a), Variable(b)) => a == b,
            (Free(a), Free(b)) => a == b,
            (This, This) => true,
            (Member(a), Member(b)) => a.key.name() == b.key.name(),
            (Binary(a, ..), Binary(b, ..)) => a == b,
            _ => false,
        };
        is_alike && self.parts().into_iter().zip(other.parts()).all(|(a, b)| a.is_same(b))
    }
}

impl Statement {
    /// Whether the next statement can never be reached from it.
    pub fn always_leaves(&self) -> bool {
        use StatementKind::*;
        match &self.kind {
            Return(_) | Throw(_) | Continue(_) | Break(_) => true,
            Block(block) => block.always_leaves(),
            If(_, then, Some(otherwise)) => then.always_leaves() && otherwise.always_leaves(),
            _ => false,
        }
    }

    /// The blocks directly inside it.
    pub fn blocks(&self) -> Vec<&Block> {
        use StatementKind::*;
        match &self.kind {
            Block(block) => vec![block],
            If(_, then, otherwise) => std::iter::once(then).chain(otherwise).collect(),
            Loop(repeat) => vec![&repeat.start, &repeat.body],
            Each(each) => vec![&each.body],
            Switch(_, cases) => cases.iter().map(|case| &case.body).collect(),
            Labelled(_, body) => body.blocks(),
            Try(attempt) => std::iter::once(&attempt.body).chain(&attempt.handler).chain(&attempt.finalizer).collect(),
            _ => Vec::new(),
        }
    }
}

impl Block {
    pub fn always_leaves(&self) -> bool {
        self.statements.iter().any(Statement::always_leaves)
    }

    /// The statements, with each group opened.
    pub fn flat(&self) -> Vec<&Statement> {
        fn open<'t>(statements: &'t [Statement], all: &mut Vec<&'t Statement>) {
            for statement in statements {
                match &statement.kind {
                    StatementKind::Group(inner) => open(inner, all),
                    _ => all.push(statement),
                }
            }
        }
        let mut all = Vec::new();
        open(&self.statements, &mut all);
        all
    }
}

impl Loop {
    /// The variable that a `for` declares alone, and its first value.
    pub fn counter(&self) -> Option<(&Declaration, &Expr)> {
        let [Statement { kind: StatementKind::Declare(declaration), .. }] = self.start.flat()[..] else { return None };
        Some((declaration, declaration.value.as_ref()?))
    }

    /// The comparison and the bound in `counter < bound`.
    pub fn bound(&self) -> Option<(&'static str, &Expr)> {
        let ExprKind::Binary(order, left, bound) = &self.test.as_ref()?.kind else { return None };
        (left.variable()? == self.counter()?.0.variable).then_some((*order, &**bound))
    }

    /// The sign and the amount in `counter += amount`.
    pub fn step(&self) -> Option<(&'static str, &Expr)> {
        let ExprKind::Assign(update) = &self.update.as_ref()?.kind else { return None };
        let ExprKind::Binary(sign @ ("+" | "-"), from, step) = &update.value.kind else { return None };
        let counter = self.counter()?.0.variable;
        let is_step = update.target.variable()? == counter && (update.reads_target || from.variable() == Some(counter));
        is_step.then_some((*sign, &**step))
    }
}
