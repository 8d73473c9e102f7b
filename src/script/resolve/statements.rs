//! Statements, apart from loops and assignments.

use std::ops::{Range, RangeInclusive};

use rhai::{ASTFlags, Dynamic, Expr as Syntax, FlowControl, INT, Position, Stmt, SwitchCasesCollection};

use super::{Resolver, constant};
use crate::script::ir::program::{Expr, Operation};
use crate::script::syntax::parse::{MAX_NESTING, spelling};
use crate::value::{Fault, Operator};

/// The hidden variable in which `catch` keeps its error, for a bare `throw;` to throw again. It is a keyword, so no
/// variable of the sketch's has this name.
const CAUGHT: &str = "catch";

impl Resolver<'_> {
    pub(super) fn block(&mut self, statements: &[Stmt]) -> Expr {
        self.scoped(|resolver| {
            let real = statements.iter().filter(|statement| !statement.is_noop());
            Expr::Block(real.map(|statement| resolver.statement(statement)).collect())
        })
    }

    pub(super) fn top_level_statement(&mut self, statement: &Stmt) -> Expr {
        if let Stmt::Var(variable, _, position) = statement
            && let Some(declared) = self.defined.globals.get(spelling(&variable.0.name))
        {
            let value = self.expression(&variable.1);
            return self.apply(Operation::SetGlobal(declared.global), *position, vec![value]);
        }
        self.statement(statement)
    }

    fn statement(&mut self, statement: &Stmt) -> Expr {
        match statement {
            Stmt::Var(variable, flags, _) => self.declaration(spelling(&variable.0.name), &variable.1, *flags),
            Stmt::Assignment(assignment) => {
                let (how, sides) = &**assignment;
                let operator = how.get_op_assignment_info().and_then(|(.., whole, _, base)| {
                    Operator::from_spelling(whole).or_else(|| Operator::from_spelling(base))
                });
                self.assignment(&sides.lhs, operator, &sides.rhs, how.position())
            }
            Stmt::Expr(syntax) => self.text_edit(syntax).unwrap_or_else(|| self.expression(syntax)),
            Stmt::FnCall(call, at) => {
                self.text_edit_as_function(call, *at).unwrap_or_else(|| self.call_or_operator(call, *at))
            }
            Stmt::Block(block) => self.block(block.statements()),
            Stmt::If(flow, _) => Expr::choose(
                self.condition(&flow.expr),
                self.block(flow.body.statements()),
                self.block(flow.branch.statements()),
            ),
            Stmt::Switch(switch, position) if switch.1.expressions.len().max(switch.1.cases.len()) > MAX_NESTING => {
                self.too_long(*position)
            }
            Stmt::Switch(switch, position) => self.switch(&switch.0, &switch.1, *position),
            Stmt::While(flow, position) => self.while_loop(flow, *position),
            Stmt::Do(flow, flags, position) => self.do_loop(flow, flags.contains(ASTFlags::NEGATED), *position),
            Stmt::For(parts, position) => self.for_loop(&parts.0, parts.1.as_ref(), &parts.2, *position),
            Stmt::BreakLoop(value, flags, _) if flags.contains(ASTFlags::BREAK) => {
                Expr::Break(Box::new(self.or_unit(value)))
            }
            Stmt::BreakLoop(..) => Expr::Continue,
            Stmt::Return(value, flags, position) if flags.contains(ASTFlags::BREAK) => {
                let value = match value.is_none().then(|| self.local(CAUGHT)).flatten() {
                    Some(caught) => self.read_local(caught),
                    None => self.or_unit(value),
                };
                self.apply(Operation::Throw, *position, vec![value])
            }
            Stmt::Return(value, ..) => Expr::Return(Box::new(self.or_unit(value))),
            Stmt::TryCatch(flow, position) => self.try_catch(flow, *position),
            Stmt::Import(_, position) => self
                .fail(*position, &Fault::new("`import` belongs at top level.").hint("Move it to the top of the file.")),
            _ => Expr::UNIT,
        }
    }

    fn or_unit(&mut self, value: &Option<Box<Syntax>>) -> Expr {
        value.as_ref().map_or(Expr::UNIT, |value| self.expression(value))
    }

    fn declaration(&mut self, name: &str, value: &Syntax, flags: ASTFlags) -> Expr {
        let is_constant = flags.contains(ASTFlags::CONSTANT);
        // A closure may call itself by its variable's name, unless that name already means something.
        if self.as_closure(value).is_some() && !self.is_own_variable(name) {
            let variable = self.declare(name, is_constant);
            let (empty, value) = (self.initialise(variable, Expr::UNIT), self.expression(value));
            return Expr::Block(vec![empty, self.write_local(variable, value)]);
        }
        let value = self.expression(value);
        let variable = self.declare(name, is_constant);
        self.initialise(variable, value)
    }

    fn try_catch(&mut self, flow: &FlowControl, position: Position) -> Expr {
        // As in Rhai, the value is the body's, or `()` after an error.
        let mut start = Vec::new();
        let result = self.hold(&mut start, Expr::UNIT);
        let body = Expr::SetLocal(result, Box::new(self.block(flow.body.statements())));
        let handler = self.scoped(|resolver| {
            let (caught, kept) =
                (resolver.apply(Operation::Caught, position, Vec::new()), resolver.declare(CAUGHT, true));
            let mut block = vec![resolver.initialise(kept, caught)];
            if let Syntax::Variable(variable, ..) = &flow.expr {
                let (caught, variable) = (resolver.read_local(kept), resolver.declare(spelling(&variable.1), false));
                block.push(resolver.initialise(variable, caught));
            }
            block.push(resolver.block(flow.branch.statements()));
            Expr::Block(block)
        });
        Expr::Block([start, vec![Expr::Try(Box::new([body, handler])), Expr::Local(result)]].concat())
    }

    /// A chain of `if`s, since Rhai's own `switch` matches by hash and so tells `1` from `1.0`.
    fn switch(&mut self, subject: &Syntax, cases: &SwitchCasesCollection, position: Position) -> Expr {
        let mut block = Vec::new();
        let subject = self.expression(subject);
        let subject = Expr::Local(self.hold(&mut block, subject));
        let mut values = vec![Vec::new(); cases.expressions.len()];
        for case in cases.cases.values() {
            case.blocks.iter().for_each(|&arm| values[arm].push(&case.value));
        }
        let mut arms = Vec::new();
        for (arm, (sides, values)) in cases.expressions.iter().zip(&mut values).enumerate() {
            // The parser keeps cases in a hash map. Unsorted, the same source would look edited on each reload.
            values.sort_by_key(|value| value.to_string());
            let mut matches = constant(cases.def_case == Some(arm));
            for value in values {
                matches = Expr::choose(self.matches_case(&subject, value, position), constant(true), matches);
            }
            arms.push((
                Expr::choose(matches, self.condition(&sides.lhs), constant(false)),
                self.expression(&sides.rhs),
            ));
        }
        block.push(arms.into_iter().rfold(Expr::UNIT, |rest, (matches, action)| Expr::choose(matches, action, rest)));
        Expr::Block(block)
    }

    /// An array, a map or a range matches by content. A range also matches the numbers in it.
    fn matches_case(&mut self, subject: &Expr, case: &Dynamic, position: Position) -> Expr {
        let (value, is_range) =
            (self.literal(case, position), case.is::<Range<INT>>() || case.is::<RangeInclusive<INT>>());
        if !(is_range || case.is_array() || case.is_map()) {
            return self.binary(Operator::Equal, position, subject.clone(), value);
        }
        let mut block = Vec::new();
        let value = Expr::Local(self.hold(&mut block, value));
        let holds_subject = match is_range {
            true => self.binary(Operator::Contains, position, value.clone(), subject.clone()),
            false => constant(false),
        };
        let equals = self.general_builtin("equals", position, vec![subject.clone(), value]);
        block.push(Expr::choose(holds_subject, constant(true), equals));
        Expr::Block(block)
    }
}
