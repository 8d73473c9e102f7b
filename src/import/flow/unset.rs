//! Which reads may find a variable before it has a value (definite assignment), and which code is sure to run.
//!
//! We walk the sketch in the order it runs: the top level, `setup`, the handlers and `draw`. A function is walked
//! once, where it is first mentioned, knowing only the assignments that are sure to have happened by then.

use super::*;
use crate::api::CALLBACKS;

#[derive(Default)]
pub struct Unset {
    doubtful: FxHashSet<ExprId>,
    /// The globals that are sure to have a value once `setup` has run.
    ready: FxHashSet<VariableId>,
    certain: FxHashSet<ExprId>,
    /// The variables of `catch` clauses.
    pub caught: FxHashSet<VariableId>,
}

struct Walk<'t> {
    tree: &'t Tree,
    found: Unset,
    /// The variables that have a value, in the order they got it.
    assigned: IndexSet<VariableId, FxBuildHasher>,
    /// Inside a branch, how many of those are sure outside it.
    sure: Option<usize>,
    /// How many were there when the current function was entered.
    entry: usize,
    /// Whether the current function may have returned already.
    may_have_left: bool,
    walked: FxHashSet<FunctionId>,
    methods: FxHashMap<&'t str, Vec<FunctionId>>,
}

impl Unset {
    pub fn of(tree: &Tree) -> Self {
        let mut methods = FxHashMap::<_, Vec<_>>::default();
        for (id, method) in tree.functions.iter().enumerate().filter_map(|(id, it)| Some((id, it.method.as_ref()?))) {
            methods.entry(method.name.as_str()).or_default().push(id);
        }
        let (found, assigned, walked) = Default::default();
        let mut walk = Walk { tree, found, assigned, sure: None, entry: 0, may_have_left: false, walked, methods };
        tree.files.iter().for_each(|file| walk.block(file));
        let callback = |name: &str| match tree.variables.iter().find(|it| it.is_global && it.name == name)?.role {
            Role::Function(id) => Some(id),
            _ => None,
        };
        ["preload", "setup"].into_iter().filter_map(callback).for_each(|id| walk.function(id));
        walk.found.ready.extend(walk.assigned.iter().filter(|&&variable| tree.variables[variable].is_global));
        let handlers = CALLBACKS.iter().filter(|&&name| name != "draw").filter_map(|name| callback(name));
        handlers.for_each(|id| walk.maybe(|walk| walk.function(id)));
        let ready = walk.assigned.len();
        callback("draw").into_iter().for_each(|id| walk.function(id));
        walk.assigned.truncate(ready);
        (0..tree.functions.len()).for_each(|id| walk.maybe(|walk| walk.function(id)));
        walk.found
    }

    pub fn kinds(&self, read: ExprId, variable: VariableId) -> Kinds {
        match (self.doubtful.contains(&read), self.ready.contains(&variable)) {
            (false, _) => 0,
            (true, true) => UNDEFINED,
            (true, false) => UNDEFINED | UNSET,
        }
    }
}

impl Flow<'_> {
    /// Whether a built-in's name is sure to be reached by the end of the first frame.
    pub fn surely_runs(&self, name: &Expr) -> bool {
        self.unset.certain.contains(&name.id)
    }
}

impl<'t> Walk<'t> {
    /// Walks code that may not run, and gives what it assigns.
    fn branch(&mut self, inside: impl FnOnce(&mut Self)) -> Vec<VariableId> {
        let (before, outer) = (self.assigned.len(), self.sure);
        self.sure = outer.or(Some(before));
        inside(self);
        self.sure = outer;
        self.assigned.drain(before..).collect()
    }

    fn maybe(&mut self, inside: impl FnOnce(&mut Self)) {
        self.branch(inside);
    }

    fn function(&mut self, id: FunctionId) {
        if self.walked.insert(id) {
            let outer = std::mem::replace(&mut self.entry, self.assigned.len());
            self.body(id);
            self.entry = outer;
        }
    }

    fn body(&mut self, id: FunctionId) {
        let (function, outer) = (&self.tree.functions[id], std::mem::take(&mut self.may_have_left));
        function.parameters.iter().filter_map(|it| it.default.as_ref()).for_each(|it| self.maybe(|walk| walk.expr(it)));
        self.block(&function.body);
        self.may_have_left = outer;
    }

    fn block(&mut self, block: &'t Block) {
        self.statements(&block.statements);
    }

    fn statements(&mut self, statements: &'t [Statement]) {
        for (index, statement) in statements.iter().enumerate() {
            let had_left = self.may_have_left;
            self.statement(statement);
            if self.may_have_left && !had_left {
                return self.maybe(|walk| walk.statements(&statements[index + 1..]));
            }
        }
    }

    fn statement(&mut self, statement: &'t Statement) {
        match &statement.kind {
            StatementKind::Effect(expr) | StatementKind::Throw(expr) => self.expr(expr),
            StatementKind::Declare(Declaration { variable, value: Some(value), .. }) => {
                let is_function = matches!(value.kind, ExprKind::Function(_));
                self.assigned.extend(is_function.then_some(*variable));
                if self.tree.variables[*variable].role != Role::Plain && is_function {
                    return;
                }
                self.expr(value);
                self.assigned.insert(*variable);
            }
            StatementKind::Group(statements) => self.statements(statements),
            StatementKind::Block(block) => self.block(block),
            StatementKind::If(test, then, otherwise) => {
                self.expr(test);
                let first = self.branch(|walk| walk.block(then));
                let Some(otherwise) = otherwise else { return };
                let second = self.branch(|walk| walk.block(otherwise));
                let both = first.iter().filter(|it| otherwise.always_leaves() || second.contains(it));
                self.assigned.extend(both.chain(second.iter().filter(|_| then.always_leaves())));
            }
            StatementKind::Loop(repeat) => {
                self.block(&repeat.start);
                repeat.test.iter().filter(|_| !repeat.tests_last).for_each(|test| self.expr(test));
                self.maybe(|walk| {
                    walk.block(&repeat.body);
                    repeat.update.iter().chain(&repeat.test).for_each(|part| walk.expr(part));
                });
            }
            StatementKind::Each(each) => {
                self.expr(&each.source);
                self.maybe(|walk| {
                    walk.assigned.insert(each.variable);
                    walk.block(&each.body);
                });
            }
            StatementKind::Return(value) => {
                value.iter().for_each(|value| self.expr(value));
                self.may_have_left = true;
            }
            StatementKind::Labelled(_, body) => self.maybe(|walk| walk.statement(body)),
            other => {
                if let StatementKind::Switch(subject, cases) = other {
                    self.expr(subject);
                    self.maybe(|walk| cases.iter().flat_map(|case| &case.test).for_each(|test| walk.expr(test)));
                }
                statement.blocks().into_iter().for_each(|block| self.maybe(|walk| walk.block(block)));
            }
        }
    }

    fn expr(&mut self, expr: &'t Expr) {
        let tree = self.tree;
        match &expr.kind {
            ExprKind::Variable(variable) => self.read(expr, *variable),
            ExprKind::Free(_) => self.found.certain.extend(self.sure.is_none().then_some(expr.id)),
            ExprKind::Function(id) if self.walked.insert(*id) => self.maybe(|walk| walk.body(*id)),
            ExprKind::Assign(assignment) => {
                let variable = assignment.target.variable();
                if assignment.reads_target || variable.is_none() {
                    self.expr(&assignment.target);
                }
                self.expr(&assignment.value);
                // `total += 1` leaves NaN, which goes on unnoticed. So it does not count.
                self.assigned.extend(variable.filter(|_| !assignment.reads_target));
            }
            ExprKind::Call(call)
                if let Some(Role::Function(id)) = call.callee.variable().map(|it| tree.variables[it].role) =>
            {
                call.this.iter().chain(&call.arguments).for_each(|part| self.expr(part));
                self.function(id);
            }
            ExprKind::Logical(..) | ExprKind::Choice(_) => {
                let parts = expr.parts();
                self.expr(parts[0]);
                parts[1..].iter().for_each(|part| self.maybe(|walk| walk.expr(part)));
            }
            other => {
                if let ExprKind::Sequence(statements, _) = other {
                    self.statements(statements);
                }
                expr.parts().into_iter().for_each(|part| self.expr(part));
                let name = if let ExprKind::Inherited(_, name, _) = other {
                    Some(&**name)
                } else {
                    expr.member().and_then(|it| it.key.name())
                };
                let methods = name.filter(|&name| name != "constructor").and_then(|name| self.methods.remove(name));
                methods.into_iter().flatten().for_each(|id| self.maybe(|walk| walk.function(id)));
            }
        }
    }

    fn read(&mut self, read: &Expr, variable: VariableId) {
        let tree = self.tree;
        match tree.variables[variable].role {
            Role::Parameter => {}
            Role::Function(id) => self.maybe(|walk| walk.function(id)),
            Role::Class(class) => {
                for name in ["constructor", "toString", "valueOf"] {
                    let own = tree
                        .lineage(class)
                        .filter_map(|it| tree.classes[it].methods.get(&(name.to_owned(), MethodKind::Plain)));
                    own.for_each(|&id| self.maybe(|walk| walk.function(id)));
                }
            }
            Role::Plain => {
                let at = self.assigned.get_index_of(&variable);
                if !at.is_some_and(|at| self.sure.is_none_or(|sure| at < sure) || at >= self.entry) {
                    self.found.doubtful.insert(read.id);
                }
            }
        }
    }
}
