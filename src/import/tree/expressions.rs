//! Expressions.

use oxc_span::Span;

use super::{ClassId, ExprId, FunctionId, Statement, VariableId};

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

    /// Whether it is `[…]`, `Array(…)` or a `slice`.
    pub fn is_new_array(&self) -> bool {
        match &self.kind {
            ExprKind::Call(_) | ExprKind::New(..) => {
                let callee = self.parts()[0];
                callee.free_name() == Some("Array") || callee.member().is_some_and(|it| it.key.name() == Some("slice"))
            }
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
