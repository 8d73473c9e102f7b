//! Breaks the sketch into steps that can each be evaluated again on their own.

use super::filling::filled_at_once;
use super::*;
use crate::api::CALLBACKS;

#[derive(Clone, Copy)]
pub struct Step<'t> {
    action: Action<'t>,
    pub function: Option<FunctionId>,
    /// JavaScript would not fail at a missing item, so in a `try` we must not either.
    pub is_in_try: bool,
}

#[derive(Clone, Copy)]
enum Action<'t> {
    Effect(&'t Expr),
    Test(&'t Expr),
    Use(&'t Expr),
    Store(Place<'t>, &'t Expr),
    Receive(&'t Parameter),
    Each(&'t Each),
}

#[derive(Clone, Copy)]
struct Within {
    function: Option<FunctionId>,
    is_in_try: bool,
}

impl<'t> Flow<'t> {
    pub(super) fn collect(&mut self) {
        let tree = self.tree;
        tree.files.iter().for_each(|file| self.collect_block(file, Within { function: None, is_in_try: false }));
        for (id, function) in tree.functions.iter().enumerate() {
            let within = Within { function: Some(id), is_in_try: false };
            function.parameters.iter().for_each(|parameter| self.add(Action::Receive(parameter), within));
            self.collect_block(&function.body, within);
            if !function.body.always_leaves() {
                self.write(Place::Result(id), &UNDEFINED.into());
            }
        }
        for (id, class) in tree.classes.iter().enumerate() {
            let instance = self.one(Thing::Instance(id));
            self.library_instances
                .extend(instance.values.things.iter().filter(|_| tree.library_ancestor(id).is_some()));
            // These are called with no call in the code.
            let implicit = ["toString", "valueOf", "toJSON"].map(|name| tree.method(id, name, MethodKind::Plain));
            self.use_results(implicit.into_iter().flatten());
            for method in class.methods.values().copied().chain(implicit.into_iter().flatten()) {
                self.write(Place::This(method), &instance);
            }
            let value = self.one(Thing::Class(id));
            self.write(Place::Variable(class.variable), &value);
        }
        for variable in tree.variables.iter().filter(|it| it.is_global && CALLBACKS.contains(&&*it.name)) {
            let Role::Function(callback) = variable.role else { continue };
            for parameter in &tree.functions[callback].parameters {
                self.write(Place::Argument(parameter.variable), &HOST.into());
            }
        }
    }

    fn add(&mut self, action: Action<'t>, within: Within) {
        match action {
            Action::Effect(expr) | Action::Test(expr) | Action::Use(expr) | Action::Store(_, expr) => {
                self.collect_inside(expr, within)
            }
            Action::Receive(parameter) => parameter.default.iter().for_each(|it| self.collect_inside(it, within)),
            Action::Each(each) => self.collect_inside(&each.source, within),
        }
        self.queue.push_back(self.steps.len());
        self.is_queued.push(true);
        self.steps.push(Step { action, function: within.function, is_in_try: within.is_in_try });
    }

    fn collect_inside(&mut self, expr: &'t Expr, within: Within) {
        if let ExprKind::Sequence(statements, _) = &expr.kind {
            statements.iter().for_each(|statement| self.collect_statement(statement, within));
        }
        self.gaps.note(expr, within.function);
        // Other methods may give the array itself, or hand it to a callback.
        let reach =
            expr.member().filter(|it| it.key.name().is_none_or(|name| matches!(name, "push" | "unshift" | "length")));
        self.changes.reaches.extend(reach.map(|member| member.object.id));
        expr.parts().into_iter().for_each(|part| self.collect_inside(part, within));
    }

    fn collect_block(&mut self, block: &'t Block, within: Within) {
        self.gaps.filled.extend(block.flat().windows(2).filter_map(|pair| filled_at_once(pair[0], pair[1])));
        block.statements.iter().for_each(|statement| self.collect_statement(statement, within));
    }

    fn collect_statement(&mut self, statement: &'t Statement, within: Within) {
        match &statement.kind {
            StatementKind::Effect(expr) => self.add(Action::Effect(expr), within),
            StatementKind::Declare(Declaration { variable, value: Some(value), .. }) => {
                self.add(Action::Store(Place::Variable(*variable), value), within);
            }
            StatementKind::Group(statements) => statements.iter().for_each(|it| self.collect_statement(it, within)),
            StatementKind::Labelled(_, body) => return self.collect_statement(body, within),
            StatementKind::If(test, ..) => self.add(Action::Test(test), within),
            StatementKind::Loop(repeat) => {
                self.gaps.note_loop(repeat);
                repeat.test.iter().for_each(|test| self.add(Action::Test(test), within));
                repeat.update.iter().for_each(|update| self.add(Action::Effect(update), within));
            }
            StatementKind::Each(each) => self.add(Action::Each(each), within),
            StatementKind::Switch(subject, cases) => {
                let tests = cases.iter().filter_map(|case| case.test.as_ref());
                std::iter::once(subject).chain(tests).for_each(|expr| self.add(Action::Use(expr), within));
            }
            StatementKind::Return(value) => match (value, within.function.map(Place::Result)) {
                (Some(value), Some(result)) => self.add(Action::Store(result, value), within),
                (None, Some(result)) => self.write(result, &UNDEFINED.into()),
                _ => {}
            },
            StatementKind::Throw(value) => self.add(Action::Store(Place::Thrown, value), within),
            StatementKind::Try(attempt) => self.unset.caught.extend(attempt.caught),
            _ => {}
        }
        let is_in_try = within.is_in_try || matches!(statement.kind, StatementKind::Try(_));
        statement.blocks().into_iter().for_each(|block| self.collect_block(block, Within { is_in_try, ..within }));
    }

    pub(super) fn perform(&mut self, step: Step<'t>) {
        match step.action {
            Action::Effect(expr) => self.effect(expr),
            Action::Test(expr) => self.condition(expr),
            Action::Use(expr) => {
                let found = self.evaluate(expr);
                self.compared.extend(found.values.things);
            }
            Action::Store(result @ Place::Result(function), expr) => {
                match self.read(Place::Use(function)).values.is_empty() {
                    true => self.effect(expr),
                    false => {
                        let found = self.evaluate(expr);
                        self.write(result, &found);
                    }
                }
            }
            Action::Store(place, expr) => {
                let found = self.evaluate(expr);
                if let Place::Variable(variable) = place {
                    self.note_change(place, expr.id, self.tree.variables[variable].is_global);
                }
                self.write(place, &found);
            }
            Action::Receive(parameter) => {
                let mut given = self.read(Place::Argument(parameter.variable));
                if let Some(default) = &parameter.default {
                    self.test(&given);
                    given = given.without(UNDEFINED).with(self.evaluate(default));
                }
                self.write(Place::Variable(parameter.variable), &given);
            }
            Action::Each(each) => {
                let source = self.evaluate(&each.source);
                self.gaps.keyed.extend(source.values.things.iter().filter(|_| each.takes_keys));
                let item = if each.takes_keys { TEXT.into() } else { self.item(&source.values) };
                self.write(Place::Variable(each.variable), &item);
            }
        }
    }
}
