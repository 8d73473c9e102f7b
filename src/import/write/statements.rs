//! Statements, apart from loops and what leaves them.

use super::jumps::Jump;
use super::*;
use crate::import::libraries::library_class;
use crate::import::vocabulary::is_among;

impl<'t> Writer<'t> {
    pub(super) fn statement(&mut self, statement: &'t Statement) -> String {
        self.labelled(statement, Vec::new())
    }

    fn labelled(&mut self, statement: &'t Statement, mut labels: Vec<String>) -> String {
        match &statement.kind {
            StatementKind::Labelled(label, body) => {
                labels.push(label.clone());
                self.labelled(body, labels)
            }
            StatementKind::Loop(repeat) => self.repeat(repeat, labels),
            StatementKind::Each(each) => self.each(each, labels),
            _ if !labels.is_empty() => self.breakable(Frame::labelled(labels), |writer| writer.statement(statement)),
            StatementKind::Effect(expr) => self.effect(expr),
            StatementKind::Declare(declaration) => self.declaration(declaration),
            StatementKind::Group(statements) if self.is_class(statements) => {
                self.sequence(statement.span, statements, |inner| inner.span, Self::statement)
            }
            StatementKind::Group(statements) => lines(statements.iter().map(|inner| self.statement(inner))),
            StatementKind::Block(block) => braced(&self.block(block)),
            StatementKind::If(test, then, otherwise) => self.branch(test, then, otherwise.as_ref()),
            StatementKind::Switch(subject, cases) => self.switch(subject, cases),
            StatementKind::Break(label) => self.jump(Jump::Break(label.clone())),
            StatementKind::Continue(label) => self.jump(Jump::Continue(label.clone())),
            StatementKind::Return(value) => self.exit(value.as_ref()),
            StatementKind::Throw(value) => format!("throw {};", self.expr(value).text),
            StatementKind::Try(attempt) => self.attempt(attempt),
            StatementKind::Method(function) => {
                let text = self.method(*function);
                self.at_top_level(text)
            }
            StatementKind::Extends(class) => {
                let text = self.extension(*class);
                self.at_top_level(text)
            }
        }
    }

    fn is_class(&self, statements: &[Statement]) -> bool {
        statements.iter().any(|statement| match &statement.kind {
            StatementKind::Group(inner) => self.is_class(inner),
            kind => matches!(kind, StatementKind::Method(_) | StatementKind::Extends(_)),
        })
    }

    fn at_top_level(&mut self, text: String) -> String {
        if self.names.depth == 0 {
            return text;
        }
        self.lifted.insert(text);
        String::new()
    }

    fn extension(&mut self, id: ClassId) -> String {
        if self.tree.extends_vector(id) {
            return String::new();
        }
        let class = &self.tree.classes[id];
        let library_parent = class.library_parent.as_deref().and_then(library_class).map(|it| it.name().to_owned());
        let parent = class.parent.map(|parent| self.class_name(parent)).or(library_parent);
        parent.map(|parent| format!("{}.extends({parent});", self.class_name(id))).unwrap_or_default()
    }

    pub(super) fn class_name(&mut self, class: ClassId) -> String {
        self.name(self.tree.classes[class].variable)
    }

    fn declaration(&mut self, declaration: &'t Declaration) -> String {
        let (id, variable) = (declaration.variable, &self.tree.variables[declaration.variable]);
        match (variable.role, declaration.value.as_ref().map(|value| &value.kind)) {
            (Role::Function(own), Some(&ExprKind::Function(function))) if own == function => {
                let name = self.name(id);
                return self.function(&name, function);
            }
            // Of two functions with one name, JavaScript keeps the last.
            (Role::Function(_), _) => return String::new(),
            _ => {}
        }
        let value = declaration.value.as_ref().map(|value| self.expr(value).text);
        let is_declared = variable.is_hoisted || variable.repeats[declaration.index];
        match value {
            Some(value) if is_declared => format!("{} = {value};", self.name(id)),
            Some(value) => {
                format!("{} {} = {value};", if declaration.is_constant { "const" } else { "let" }, self.introduce(id))
            }
            None if is_declared => String::new(),
            None => format!("let {};", self.introduce(id)),
        }
    }

    fn branch(&mut self, test: &'t Expr, then: &'t Block, otherwise: Option<&'t Block>) -> String {
        if self.is_never_true(test) {
            return otherwise.map(|otherwise| braced(&self.block(otherwise))).unwrap_or_default();
        }
        let first = format!("if {} {}", self.condition(test).text, braced(&self.block(then)));
        let Some(otherwise) = otherwise else { return first };
        let (rest, is_chain) = (
            self.block(otherwise),
            matches!(otherwise.statements[..], [Statement { kind: StatementKind::If(..), span }] if span == otherwise.span),
        );
        format!(
            "{first} else {}",
            if is_chain && rest.starts_with("if ") && rest.ends_with('}') { rest } else { braced(&rest) }
        )
    }

    /// Whether this asks for something that does not exist here, as `typeof module !== "undefined"` does.
    pub(super) fn is_never_true(&self, test: &Expr) -> bool {
        match &test.kind {
            ExprKind::Logical("&&", first, _) => self.is_never_true(first),
            ExprKind::Binary(operator, left, right) if let ExprKind::Unary("typeof", name) = &left.kind => {
                let is_absent = name.free_name().is_some_and(|name| is_among("module exports define require", name));
                is_absent && right.text().is_some_and(|kind| (kind == "undefined") == operator.starts_with('!'))
            }
            _ => false,
        }
    }

    /// An expression whose value is not used.
    pub(super) fn effect(&mut self, expr: &'t Expr) -> String {
        match &expr.kind {
            ExprKind::Assign(assignment) => self.assignment(expr, assignment, false).0,
            ExprKind::Sequence(statements, last) => {
                let inner = lines(statements.iter().map(|statement| self.statement(statement)));
                lines([inner, self.effect(last)])
            }
            ExprKind::Choice(parts) => {
                let (test, yes, no) = (self.condition(&parts[0]), self.effect(&parts[1]), self.effect(&parts[2]));
                format!(
                    "if {} {}{}",
                    test.text,
                    braced(&yes),
                    if no.is_empty() { no } else { format!(" else {}", braced(&no)) }
                )
            }
            ExprKind::Logical(operator @ ("&&" | "||"), left, right) => {
                let test = self.condition(left);
                format!(
                    "if {} {}",
                    if *operator == "||" { test.prefixed("!") } else { test }.text,
                    braced(&self.effect(right))
                )
            }
            ExprKind::Unary("delete", operand) if let Some(member) = operand.member() => self.deletion(member),
            ExprKind::Call(call) => self.call_for_effect(expr, call),
            // A read can fail, which a `try` may be waiting for.
            _ if self.is_pure(expr) && !expr.member().is_some_and(|it| self.values(&it.object).has(NULLISH)) => {
                String::new()
            }
            _ => format!("{};", self.expr(expr).text),
        }
    }

    /// A chain of `if`s, since Rhai's `switch` takes only literals and does not fall through.
    fn switch(&mut self, subject: &'t Expr, cases: &'t [Case]) -> String {
        let (mut before, code) = (String::new(), self.expr(subject));
        let is_plain = cases.iter().filter_map(|case| case.test.as_ref()).all(|test| self.is_pure(test));
        let held = if is_plain {
            self.reusable("choice", subject, code, &mut before)
        } else {
            self.hold("choice", code, &mut before)
        };
        let arms = |writer: &mut Self| writer.arms(subject, &held, cases);
        let breaks_midway = cases.iter().flat_map(|case| &case.body.statements[..case_length(case)]).any(breaks_out);
        lines([before, if breaks_midway { self.breakable(Frame::switch(), arms) } else { arms(self) }])
    }

    fn arms(&mut self, subject: &Expr, held: &Code, cases: &'t [Case]) -> String {
        let (mut arms, mut otherwise, mut tests, mut is_default) = (Vec::new(), None, Vec::new(), false);
        for (index, case) in cases.iter().enumerate() {
            is_default |= case.test.is_none();
            if let Some(test) = &case.test {
                self.compare_strictly(self.values(subject), self.values(test));
                tests.push(held.binary("==", &self.expr(test)));
            }
            if case.body.statements.is_empty() && index + 1 < cases.len() {
                continue;
            }
            let count = cases[index..]
                .iter()
                .position(|case| case.body.always_leaves())
                .map_or(cases.len() - index, |last| last + 1);
            let body =
                lines(cases[index..][..count].iter().map(|case| self.block_up_to(&case.body, case_length(case))));
            match std::mem::take(&mut tests).into_iter().reduce(|all, test| all.binary("||", &test)) {
                Some(test) if !is_default => arms.push(format!("if {} {}", test.text, braced(&body))),
                _ => otherwise = Some(braced(&body)),
            }
            is_default = false;
        }
        arms.into_iter().chain(otherwise).collect::<Vec<_>>().join(" else ")
    }

    fn attempt(&mut self, attempt: &'t Try) -> String {
        let guarded = |writer: &mut Self| {
            let body = braced(&writer.block(&attempt.body));
            let Some(handler) = &attempt.handler else { return body };
            let caught =
                attempt.caught.filter(|&it| !writer.tree.variables[it].mentions.is_empty()).map(|it| writer.name(it));
            // Our own errors are caught as their messages.
            let class = writer.flow.type_error().filter(|_| !writer.flow.held(Place::Thrown).has(TEXT));
            let wrap = caught.as_ref().zip(class).map(|(name, class)| {
                format!("if type_of({name}) == \"string\" {{ {name} = {}({name}); }}", writer.class_name(class))
            });
            let handler = lines([wrap.unwrap_or_default(), writer.block(handler)]);
            format!(
                "try {body} catch {}{}",
                caught.map(|name| format!("({name}) ")).unwrap_or_default(),
                braced(&handler)
            )
        };
        match &attempt.finalizer {
            Some(finalizer) => self.with_finalizer(guarded, finalizer),
            None => guarded(self),
        }
    }
}

/// How many of a case's statements come before its `break`.
fn case_length(case: &Case) -> usize {
    let statements = &case.body.statements;
    statements.iter().position(|it| matches!(it.kind, StatementKind::Break(None))).unwrap_or(statements.len())
}

fn breaks_out(statement: &Statement) -> bool {
    match &statement.kind {
        StatementKind::Break(label) => label.is_none(),
        StatementKind::Loop(_) | StatementKind::Each(_) | StatementKind::Switch(..) => false,
        StatementKind::Labelled(_, body) => breaks_out(body),
        _ => statement.blocks().iter().flat_map(|block| &block.statements).any(breaks_out),
    }
}
