//! Words a [`Tree`] as Rhai: in the plain form where the [`Flow`] shows that it means the same, and else in an exact one.

mod arrays;
mod assignments;
mod builtins;
mod callbacks;
mod calls;
mod code;
mod conversions;
mod expressions;
mod functions;
pub mod helpers;
mod javascript;
mod jumps;
mod layout;
mod loops;
mod members;
mod methods;
mod names;
mod operators;
mod statements;

use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexSet;
use oxc_ast::ast::Comment;
use oxc_span::Span;

use super::flow::*;
use super::script::Script;
use super::tree::*;
use crate::diagnostic::{Diagnostic, Severity};
pub use code::quoted;
use code::{Binding, Code, braced, lines, listed};
use jumps::Frame;
use names::Names;

#[derive(Default)]
pub struct Written {
    /// For each file, the comment at its very top, and the rest.
    pub files: Vec<(String, String)>,
    /// The declarations that go above all other code.
    pub head: String,
    /// The functions that stand in for JavaScript's.
    pub helpers: String,
    pub problems: Vec<Diagnostic>,
}

/// What the code being written is inside.
#[derive(Default)]
struct Within {
    function: Option<FunctionId>,
    /// Whether the function must give `true` or `false`.
    is_test: bool,
    frames: Vec<Frame>,
    /// The value of an [`ExprKind::Current`].
    current: Option<Code>,
}

struct Writer<'t> {
    tree: &'t Tree,
    flow: &'t Flow<'t>,
    script: &'t Script,
    names: Names,
    /// Those of this file that are not written yet, by where they start.
    comments: BTreeMap<u32, Comment>,
    within: Within,
    /// Methods that were met inside a function, and go after it.
    lifted: IndexSet<String>,
    helpers: BTreeSet<String>,
    /// The events for which the canvas is given a function.
    canvas_events: BTreeSet<String>,
    /// `null` and `undefined` are both `()`, unless the sketch can tell them apart. Then `null` is an object.
    is_null_distinct: bool,
    needs_distinct_null: bool,
    problems: Vec<Diagnostic>,
    reported: BTreeSet<(u32, String)>,
}

pub fn write<'t>(flow: &'t Flow<'t>, scripts: &'t [Script], comments: &[Vec<Comment>]) -> Option<Written> {
    let tree = flow.tree;
    [false, true].into_iter().find_map(|is_null_distinct| {
        let mut writer = Writer {
            tree,
            flow,
            script: scripts.first()?,
            names: Names::new(flow),
            comments: BTreeMap::new(),
            within: Within::default(),
            lifted: IndexSet::new(),
            helpers: BTreeSet::new(),
            canvas_events: BTreeSet::new(),
            is_null_distinct,
            needs_distinct_null: false,
            problems: Vec::new(),
            reported: BTreeSet::new(),
        };
        let mut files = Vec::new();
        for ((script, block), comments) in scripts.iter().zip(&tree.files).zip(comments) {
            (writer.script, writer.reported) = (script, BTreeSet::new());
            writer.comments = comments.iter().map(|&comment| (comment.span.start, comment)).collect();
            files.push(writer.file(block));
        }
        let helpers = writer.helper_functions();
        let written = Written { files, head: writer.head(), helpers, problems: std::mem::take(&mut writer.problems) };
        (is_null_distinct || !writer.needs_distinct_null).then_some(written)
    })
}

impl<'t> Writer<'t> {
    fn values(&self, expr: &Expr) -> &'t Values {
        self.flow.values(expr)
    }

    fn report(&mut self, span: Span, severity: Severity, message: &str, hint: Option<&str>) {
        if self.reported.insert((span.start, message.to_owned())) {
            let problem = self.script.diagnose(span.start as usize, message.to_owned());
            self.problems.push(Diagnostic { severity, hint: hint.map(str::to_owned), ..problem });
        }
    }

    fn warn(&mut self, span: Span, message: &str) {
        self.report(span, Severity::Warning, message, None);
    }

    /// Reports something, and gives an expression that fails in its place.
    fn fail(&mut self, span: Span, severity: Severity, message: &str, hint: Option<&str>) -> Code {
        self.report(span, severity, message, hint);
        Code::atom(format!("({{ throw {}; }})", quoted(message)))
    }

    fn refuse(&mut self, span: Span, what: &str) -> Code {
        self.refuse_with(span, what, None)
    }

    fn refuse_with(&mut self, span: Span, what: &str, hint: Option<&str>) -> Code {
        let severity =
            if self.script.is_library && self.within.function.is_some() { Severity::Warning } else { Severity::Error };
        self.fail(span, severity, &format!("{what}, which cannot be translated."), hint)
    }

    /// Evaluates something once, into a new variable.
    fn hold(&mut self, name: &str, value: Code, statements: &mut String) -> Code {
        let holder = self.names.fresh(name);
        statements.push_str(&format!("let {holder} = {};\n", value.text));
        Code::atom(holder)
    }

    /// Code that can be written twice for `expr`.
    fn reusable(&mut self, name: &str, expr: &Expr, code: Code, statements: &mut String) -> Code {
        if self.is_pure(expr) { code } else { self.hold(name, code, statements) }
    }
}
