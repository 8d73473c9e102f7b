//! Local variables, and how closures reach them.

use rhai::{ImmutableString, Position};
use rustc_hash::FxHashMap;

use super::Resolver;
use crate::script::ir::program::{Capture, Expr, Function, Local, Operation, Role};
use crate::script::syntax::parse::spelling;
use crate::script::syntax::sources::Spot;
use crate::value::FunctionId;

/// One declaration of a variable, which closures may share.
#[derive(Default)]
pub(super) struct Binding {
    pub constant: bool,
    pub captured: bool,
    pub assigned: bool,
}

/// A binding as one function holds it.
#[derive(Clone, Copy)]
pub(super) struct Variable {
    local: Local,
    pub binding: usize,
}

/// A function that is being resolved.
pub(super) struct Draft {
    pub function: Function,
    /// Innermost last.
    pub visible: Vec<Variable>,
    /// The variables of each name, innermost last.
    by_name: FxHashMap<String, Vec<Variable>>,
    /// Each capture here, and the local of the enclosing function that it comes from.
    captured: Vec<(Variable, Local)>,
    prologue: Vec<Expr>,
    /// Whether closures inside it capture its `this`, rather than get a receiver of their own.
    lends_this: bool,
}

impl Resolver<'_> {
    pub(super) fn draft(&mut self) -> &mut Draft {
        let innermost = self.drafts.len() - 1;
        &mut self.drafts[innermost]
    }

    /// Starts a function. `has_receiver` is for methods, and closures in a map literal.
    pub(super) fn open(
        &mut self,
        id: FunctionId,
        role: Role,
        spot: Spot,
        parameters: &[ImmutableString],
        has_receiver: bool,
    ) {
        let borrows_this = !has_receiver && self.drafts.last().is_some_and(|outer| outer.lends_this);
        let function = Function {
            id,
            name: self.unit.name.clone(),
            role,
            parameters: parameters.len(),
            uses_this: false,
            captures: Vec::new(),
            locals: vec![String::new()],
            steps: Vec::new(),
            body: Expr::UNIT,
        };
        let lends_this = has_receiver || borrows_this;
        self.drafts.push(Draft {
            function,
            visible: Vec::new(),
            by_name: FxHashMap::default(),
            captured: Vec::new(),
            prologue: Vec::new(),
            lends_this,
        });
        self.declare(if borrows_this { "" } else { "this" }, true);
        let mut prologue = vec![self.apply(Operation::Poll, Position::NONE, Vec::new())];
        self.draft().function.steps[0].spot = spot;
        for name in parameters {
            let variable = self.declare(spelling(name), false);
            if self.in_cells.contains(&variable.binding) {
                prologue.push(self.initialise(variable, Expr::Local(variable.local)));
            }
        }
        self.draft().prologue = prologue;
    }

    /// Finishes the innermost function, and returns what the enclosing one must hand it as captures.
    pub(super) fn close(&mut self, body: Expr) -> Vec<Expr> {
        let captured = std::mem::take(&mut self.draft().captured);
        let mut block = std::mem::take(&mut self.draft().prologue);
        for (index, (variable, _)) in captured.iter().enumerate() {
            let content = self.apply(Operation::Capture(index), Position::NONE, vec![Expr::Local(Local::CALLEE)]);
            block.push(Expr::SetLocal(variable.local, Box::new(content)));
        }
        block.push(body);
        self.draft().function.body = Expr::Block(block);
        self.finished.extend(self.drafts.pop().map(|draft| draft.function));
        captured.iter().map(|&(_, outer)| Expr::Local(outer)).collect()
    }

    /// Evaluates `value` into a new temporary, as the next statement of `block`.
    pub(super) fn hold(&mut self, block: &mut Vec<Expr>, value: Expr) -> Local {
        let local = self.draft().new_local("");
        block.push(Expr::SetLocal(local, Box::new(value)));
        local
    }

    pub(super) fn declare(&mut self, name: &str, constant: bool) -> Variable {
        let binding = self.bindings.len();
        self.bindings.push(Binding { constant, ..Binding::default() });
        let draft = self.draft();
        let variable = Variable { local: draft.new_local(name), binding };
        draft.visible.push(variable);
        draft.by_name.entry(name.to_owned()).or_default().push(variable);
        variable
    }

    /// Runs `inside`, then forgets the variables it declared.
    pub(super) fn scoped(&mut self, inside: impl FnOnce(&mut Self) -> Expr) -> Expr {
        let visible = self.draft().visible.len();
        let result = inside(self);
        let draft = self.draft();
        for variable in draft.visible.split_off(visible) {
            draft.by_name.get_mut(&draft.function.locals[variable.local.0]).and_then(Vec::pop);
        }
        result
    }

    pub(super) fn is_local(&self, name: &str) -> bool {
        self.drafts.iter().any(|draft| draft.find(name).is_some())
    }

    pub(super) fn local_names(&self) -> impl Iterator<Item = &str> {
        self.drafts
            .iter()
            .rev()
            .flat_map(|draft| draft.visible.iter().rev().map(|variable| &*draft.function.locals[variable.local.0]))
    }

    /// Finds a variable, and captures it through each closure between here and its declaration.
    pub(super) fn local(&mut self, name: &str) -> Option<Variable> {
        let (depth, mut variable) =
            self.drafts.iter().enumerate().rev().find_map(|(depth, draft)| Some((depth, draft.find(name)?)))?;
        if name == "this" {
            self.drafts[depth].function.uses_this = true;
            self.drafts[depth].lends_this |= depth == 0;
        }
        for draft in &mut self.drafts[depth + 1..] {
            self.bindings[variable.binding].captured = true;
            let inner = Variable { local: draft.new_local(name), ..variable };
            draft.captured.push((inner, variable.local));
            draft.by_name.entry(name.to_owned()).or_default().push(inner);
            draft
                .function
                .captures
                .push(Capture { name: name.to_owned(), in_cell: self.in_cells.contains(&variable.binding) });
            variable = inner;
        }
        Some(variable)
    }

    pub(super) fn initialise(&mut self, variable: Variable, mut value: Expr) -> Expr {
        if self.in_cells.contains(&variable.binding) {
            value = self.apply(Operation::NewCell, Position::NONE, vec![value]);
        }
        Expr::SetLocal(variable.local, Box::new(value))
    }

    pub(super) fn read_local(&mut self, variable: Variable) -> Expr {
        let local = Expr::Local(variable.local);
        if self.in_cells.contains(&variable.binding) {
            self.apply(Operation::Cell, Position::NONE, vec![local])
        } else {
            local
        }
    }

    pub(super) fn write_local(&mut self, variable: Variable, value: Expr) -> Expr {
        self.bindings[variable.binding].assigned = true;
        if self.in_cells.contains(&variable.binding) {
            return self.apply(Operation::SetCell, Position::NONE, vec![Expr::Local(variable.local), value]);
        }
        Expr::SetLocal(variable.local, Box::new(value))
    }
}

impl Draft {
    fn new_local(&mut self, name: &str) -> Local {
        self.function.locals.push(name.to_owned());
        Local(self.function.locals.len() - 1)
    }

    fn find(&self, name: &str) -> Option<Variable> {
        self.by_name.get(name)?.last().copied()
    }
}
