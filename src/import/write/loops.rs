//! Loops: a range where that is sure to mean the same, and otherwise a `while`.

use super::*;

impl<'t> Writer<'t> {
    pub(super) fn repeat(&mut self, repeat: &'t Loop, labels: Vec<String>) -> String {
        self.scoped(|writer| match writer.range(repeat) {
            Some((counter, range)) => {
                let counter = writer.introduce(counter);
                let [before, body, after] =
                    writer.framed(Frame::repeat(labels, ""), |writer| writer.block(&repeat.body));
                lines([before, format!("for {counter} in {range} {}", braced(&body)), after])
            }
            None => writer.as_while(repeat, labels),
        })
    }

    fn range(&mut self, repeat: &'t Loop) -> Option<(VariableId, String)> {
        let ((declaration, start), (order, end), (sign, step)) = (repeat.counter()?, repeat.bound()?, repeat.step()?);
        let counter = &self.tree.variables[declaration.variable];
        let is_numeric = [start, step].iter().all(|part| self.is_number(self.values(part)));
        let is_shared =
            counter.is_hoisted || counter.repeats[declaration.index] || counter.is_var && counter.is_captured;
        let is_steady = [end, step].iter().all(|part| self.flow.is_steady(part, repeat));
        if !is_numeric || is_shared || !is_steady || self.flow.is_variable_changed(declaration.variable, repeat) {
            return None;
        }
        let is_one = step.number() == Some(1.0);
        let last = match (order, sign) {
            // With a negative step, `range` would count the other way.
            _ if self.constant(step).map_or(
                sign == "-" || self.constant(start).is_none_or(|it| it > 0.0) || !self.is_size(end),
                |step| step <= 0.0,
            ) =>
            {
                return None;
            }
            ("<", "+") | (">", "-") => self.number(end),
            ("<=", "+") if is_one => self.number(end),
            (">=", "-") if [start, step].iter().all(|part| self.values(part).is_only(WHOLE | UNDEFINED)) => {
                Code::atom(end.number().filter(|end| end.fract() == 0.0).map(|end| (end - 1.0).to_string())?)
            }
            _ => return None,
        };
        let (first, step) = (self.expr(start), self.expr(step));
        Some((
            declaration.variable,
            match sign {
                "+" if is_one => {
                    format!("{}..{}{}", first.beyond(Binding::Range), &order[1..], last.beyond(Binding::Range))
                }
                _ => Code::call("range", [first, last, if sign == "-" { step.prefixed("-") } else { step }]).text,
            },
        ))
    }

    fn constant(&self, expr: &Expr) -> Option<f64> {
        let variable =
            expr.variable().map(|it| &self.tree.variables[it]).filter(|it| !it.is_assigned() && it.role == Role::Plain);
        expr.number().or_else(|| variable?.first_number)
    }

    /// Whether it cannot be negative.
    fn is_size(&self, expr: &Expr) -> bool {
        let name = expr.free_name().or_else(|| expr.member()?.key.name());
        matches!(name, Some("width" | "height" | "length")) || self.constant(expr).is_some_and(|size| size >= 0.0)
    }

    fn as_while(&mut self, repeat: &'t Loop, labels: Vec<String>) -> String {
        let is_let = |variable: &VariableId| !self.tree.variables[*variable].is_var;
        let own: Vec<_> = declared(&repeat.start, false).into_iter().filter(is_let).collect();
        let hides = own.iter().any(|&variable| {
            let name = self.name(variable);
            self.names.depth == 1 || self.names.is_taken(&name) || crate::api::table().variables.contains_key(&*name)
        });
        let start =
            lines([self.hoisted(&repeat.start), lines(repeat.start.statements.iter().map(|it| self.statement(it)))]);
        let test = repeat.test.as_ref().map(|test| self.condition(test));
        let update = repeat.update.as_ref().map(|update| self.effect(update)).unwrap_or_default();
        let copies = self.copies_for_closures(&own, repeat);
        let inner = declared(&repeat.body, true).into_iter().map(|it| &self.tree.variables[it]);
        let words: Vec<_> = update.split(|it: char| !it.is_alphanumeric() && it != '_').collect();
        let is_apart = !copies.is_empty() || inner.into_iter().any(|it| !it.is_var && words.contains(&&*it.name));
        let updates_first = is_apart && continues(&repeat.body);
        let frame = Frame::repeat(labels, if updates_first { "" } else { &update });
        let [before, body, after] = self.framed(frame, |writer| lines([copies, writer.block(&repeat.body)]));
        let body = if is_apart { braced(&body) } else { body };
        let code = match test {
            _ if updates_first => {
                let started = self.names.fresh("isStarted");
                let leave = test.map(|test| format!("if {} {{ break; }}", test.prefixed("!").text)).unwrap_or_default();
                let steps = [format!("if {started} {}", braced(&update)), format!("{started} = true;"), leave, body];
                format!("let {started} = false;\nloop {}", braced(&lines(steps)))
            }
            Some(test) if repeat.tests_last => format!("do {} while {};", braced(&body), test.text),
            Some(test) => format!("while {} {}", test.text, braced(&lines([body, update]))),
            None => format!("loop {}", braced(&lines([body, update]))),
        };
        let text = lines([start, before, code, after]);
        if hides { braced(&text) } else { text }
    }

    /// Each pass has a `let` of its own, which closures keep.
    fn copies_for_closures(&mut self, own: &[VariableId], repeat: &Loop) -> String {
        let mut copies = Vec::new();
        for &variable in own.iter().filter(|&&variable| self.tree.variables[variable].is_captured) {
            if self.flow.is_variable_changed(variable, repeat) {
                self.warn(
                    repeat.body.span,
                    "The closures made in this loop share its counter here. In JavaScript each pass has its own.",
                );
            } else {
                copies.push(format!("let {0} = {0};", self.name(variable)));
            }
        }
        lines(copies)
    }

    pub(super) fn each(&mut self, each: &'t Each, labels: Vec<String>) -> String {
        let mut start = String::new();
        // A key that is deleted before its turn is skipped.
        let shrinks = each.takes_keys && self.flow.may_lose_fields(self.values(&each.source));
        let object = shrinks.then(|| self.without_null(&each.source)).map(|code| self.hold("object", code, &mut start));
        let source = match &each.source.kind {
            _ if let Some(object) = &object => self.keys_of(&each.source, object.clone()),
            ExprKind::Items(source) => self.expr(source),
            _ => self.keys(&each.source),
        };
        if each.takes_keys {
            self.check_keys(&each.source, self.values(&each.source), true);
        }
        self.scoped(|writer| {
            let variable = &writer.tree.variables[each.variable];
            let is_outer = variable.is_hoisted || variable.repeats.contains(&true);
            let name = if is_outer { writer.names.fresh("item") } else { writer.introduce(each.variable) };
            let skip = object.map(|object| format!("if !Object.hasOwn({}, {name}) {{ continue; }}", object.text));
            let first =
                lines(skip.into_iter().chain(is_outer.then(|| format!("{} = {name};", writer.name(each.variable)))));
            let [before, body, after] =
                writer.framed(Frame::repeat(labels, ""), |writer| lines([first, writer.block(&each.body)]));
            lines([start, before, format!("for {name} in {} {}", source.text, braced(&body)), after])
        })
    }
}

/// The variables that a block declares, and if asked, those of the blocks inside it.
fn declared(block: &Block, goes_deep: bool) -> Vec<VariableId> {
    let of = |statement: &Statement| match &statement.kind {
        StatementKind::Declare(declaration) => vec![declaration.variable],
        // A `continue` in there belongs to that loop.
        StatementKind::Loop(_) | StatementKind::Each(_) if !statement.blocks().into_iter().any(continues) => Vec::new(),
        _ => statement.blocks().into_iter().filter(|_| goes_deep).flat_map(|inner| declared(inner, true)).collect(),
    };
    block.flat().into_iter().flat_map(of).collect()
}

fn continues(block: &Block) -> bool {
    let is_continue = |statement: &Statement| matches!(statement.kind, StatementKind::Continue(_));
    block.statements.iter().any(|statement| is_continue(statement) || statement.blocks().into_iter().any(continues))
}
