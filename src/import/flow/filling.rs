//! Recognises `cells = new Array(n); for (let i = 0; i < n; i++) cells[i] = …`, which leaves no holes.

use crate::import::tree::*;

/// The call of `Array` in the first statement, if the second gives each of its items a value.
pub fn filled_at_once(first: &Statement, second: &Statement) -> Option<ExprId> {
    let (made, variable, target) = match &first.kind {
        StatementKind::Declare(declaration) => (declaration.value.as_ref()?, Some(declaration.variable), None),
        StatementKind::Effect(Expr { kind: ExprKind::Assign(it), .. }) => (&it.value, None, Some(&it.target)),
        _ => return None,
    };
    let is_array = |expr: &Expr| target.map_or(expr.variable() == variable, |target| target.is_same(expr));
    let (StatementKind::Loop(repeat), [class, length]) = (&second.kind, &made.parts()[..]) else { return None };
    let ((counter, start), (order, bound), (sign, step)) = (repeat.counter()?, repeat.bound()?, repeat.step()?);
    let is_own_length = bound.member().is_some_and(|it| it.key.name() == Some("length") && is_array(&it.object));
    let counts_all = (start.number(), order, sign, step.number()) == (Some(0.0), "<", "+", Some(1.0))
        && (is_own_length || bound.is_same(length));
    let fills = |statement: &Statement| {
        let StatementKind::Effect(Expr { kind: ExprKind::Assign(it), .. }) = &statement.kind else { return false };
        let is_item = |item: &Member| {
            is_array(&item.object) && item.key.computed().and_then(Expr::variable) == Some(counter.variable)
        };
        !it.reads_target && it.target.member().is_some_and(is_item)
    };
    let is_filled = repeat.body.statements.iter().any(fills) && !may_jump(&repeat.body);
    (class.free_name() == Some("Array") && counts_all && is_filled).then_some(made.id)
}

fn may_jump(block: &Block) -> bool {
    block.statements.iter().any(|statement| statement.always_leaves() || statement.blocks().into_iter().any(may_jump))
}
