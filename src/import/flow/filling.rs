//! Recognises `cells = new Array(n); for (let i = 0; i < n; i++) cells[i] = …`, which leaves no holes.

use super::*;

/// A loop that gives each item of a new array a value.
#[derive(Clone, Copy)]
pub struct Filling<'t> {
    repeat: &'t Loop,
    counter: VariableId,
    /// The last part of the assignment. After it, the item at the counter is there.
    filled_after: ExprId,
}

/// The call of `Array` in the first statement, if the second gives each of its items a value.
pub fn filled_at_once<'t>(first: &Statement, second: &'t Statement) -> Option<(ExprId, Filling<'t>)> {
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
    let fill = repeat.body.statements.iter().find_map(|statement| {
        let StatementKind::Effect(fill @ Expr { kind: ExprKind::Assign(it), .. }) = &statement.kind else {
            return None;
        };
        let is_item = |item: &Member| {
            is_array(&item.object) && item.key.computed().and_then(Expr::variable) == Some(counter.variable)
        };
        (!it.reads_target && it.target.member().is_some_and(is_item)).then_some(fill)
    })?;
    let filling = Filling { repeat, counter: counter.variable, filled_after: last_part(fill) };
    (class.free_name() == Some("Array") && counts_all && !may_jump(&repeat.body)).then_some((made.id, filling))
}

fn last_part(expr: &Expr) -> ExprId {
    expr.parts().into_iter().map(last_part).fold(expr.id, ExprId::max)
}

fn may_jump(block: &Block) -> bool {
    block.statements.iter().any(|statement| statement.always_leaves() || statement.blocks().into_iter().any(may_jump))
}

impl Flow<'_> {
    /// Notes that the items of these arrays may be looked at here.
    pub(super) fn note_sight(&mut self, at: ExprId, arrays: &Values) {
        for &array in &arrays.things {
            let is_filled =
                matches!(self.things[array], Thing::Array(Site::At(made)) if self.gaps.filled.contains_key(&made));
            if is_filled && !self.gaps.unseen.contains(&at) {
                self.note_change(Place::Sight(array), at, true);
            }
        }
    }

    /// Gives their holes back to the arrays that may be looked at while they are being filled.
    pub(super) fn find_seen_holes(&mut self) {
        for (made, filling) in self.gaps.filled.clone() {
            let Some(array) = self.things.get_index_of(&Thing::Array(Site::At(made))) else { continue };
            let is_own_item = |at| at > filling.filled_after && self.gaps.indexed_by.get(&at) == Some(&filling.counter);
            if !self.changes.causes_in(Place::Sight(array), filling.repeat).all(is_own_item) {
                self.write(Place::Items(array), &HOLE.into());
            }
        }
    }
}
