//! Statements and blocks.

use std::ops::Range;

use oxc_span::Span;

use super::{ClassId, Expr, ExprId, ExprKind, FunctionId, VariableId};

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
