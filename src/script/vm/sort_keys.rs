//! Spares `sort` its calls of a function such as `|a, b| a.size - b.size`.
//!
//! If the function subtracts one calculation on each item, and that changes nothing, then it orders the items by a
//! number. Each item's is worked out once. Anything unexpected leaves the sort, and its errors, to the function itself.

use super::machine::{Machine, Operands};
use crate::api::{Args, Context, Effects};
use crate::script::ir::program::{Expr, Function, Local, Operation};
use crate::value::{FieldCache, Operator, Value};

const FIRST: Local = Local(Local::FIRST_PARAMETER);
const SECOND: Local = Local(Local::FIRST_PARAMETER + 1);

/// The one expression that a function consists of, apart from its prologue.
fn only_expression(function: &Function) -> Option<&Expr> {
    let mut expr = function.body.children().last()?;
    while let (Expr::Block(_) | Expr::Return(_), [inner]) = (expr, expr.children()) {
        expr = inner;
    }
    Some(expr)
}

/// Whether `right` does with the parameter `other` just what `left` does with `own`.
fn mirrors(function: &Function, [left, right]: [&Expr; 2], [own, other]: [Local; 2]) -> bool {
    use Operation::*;
    match (left, right) {
        (Expr::Constant(a), Expr::Constant(b)) => a == b,
        (&Expr::Local(a), &Expr::Local(b)) => (a, b) == (own, other) || a == b && a != own && a != other,
        (Expr::Apply(a, lefts), Expr::Apply(b, rights)) => {
            let are_alike = match (function.operation(*a), function.operation(*b)) {
                (Field(a), Field(b)) => a == b,
                (Global(a), Global(b)) => a == b,
                (Variable(a), Variable(b)) => a == b,
                (Binary(a), Binary(b)) => a == b,
                (Builtin(a), Builtin(b)) => a == b && a.effects() == Effects::PURE,
                (Item, Item) | (Negate, Negate) => true,
                _ => false,
            };
            are_alike
                && lefts.len() == rights.len()
                && lefts.iter().zip(rights).all(|pair| mirrors(function, pair.into(), [own, other]))
        }
        _ => false,
    }
}

/// Works an expression out for all the items at once.
struct Evaluation<'a> {
    function: &'a Function,
    items: &'a [Value],
    /// The parameter that stands for an item.
    own: Local,
    locals: &'a [Value],
}

impl Evaluation<'_> {
    /// A value for each item. `None` for whatever could fail or have an effect.
    fn of(&self, cx: &mut Context, expr: &Expr) -> Option<Vec<Value>> {
        let for_all = |value| (value != Value::ABSENT).then(|| vec![value; self.items.len()]);
        let (operation, operands) = match *expr {
            Expr::Constant(value) => return for_all(value),
            Expr::Local(local) if local == self.own => return Some(self.items.to_vec()),
            Expr::Local(local) => return for_all(self.locals[local.0]),
            _ => self.function.applied(expr)?,
        };
        let mut operands = operands.iter().map(|operand| self.of(cx, operand)).collect::<Option<Vec<_>>>()?;
        match (operation, &mut operands[..]) {
            (Operation::Global(global), _) => for_all(cx.globals[global.0]),
            (&Operation::Variable(index), _) => for_all(cx.variables[index]),
            (&Operation::Field(name), [owners]) => {
                let cache = FieldCache::new(name);
                for owner in owners {
                    *owner = cx.heap.read_cached(*owner, &cache).or_else(|| cx.heap.read_field(*owner, name))?;
                }
                operands.pop()
            }
            (_, operands) => (0..self.items.len())
                .map(|item| apply(cx, operation, &operands.iter().map(|values| values[item]).collect::<Operands>()))
                .collect(),
        }
    }
}

fn apply(cx: &mut Context, operation: &Operation, operands: &[Value]) -> Option<Value> {
    match (operation, operands) {
        (Operation::Item, &[container, index]) => cx.heap.item_if_any(container, index),
        _ if operands.iter().any(|operand| operand.as_number().is_none()) => None,
        (&Operation::Binary(operator), &[a, b]) => cx.heap.operate(operator, a, b).ok(),
        (Operation::Negate, &[number]) => cx.heap.negate(number).ok(),
        (Operation::Builtin(entry), numbers) => entry.run(cx, Args(numbers)).ok(),
        _ => None,
    }
}

impl Machine {
    /// See [`Runner::sort_keys`](crate::api::Runner::sort_keys).
    pub(super) fn keys_for(&self, cx: &mut Context, compare: Value, items: &[Value]) -> Option<Vec<f64>> {
        let closure = cx.heap.closure(compare).filter(|closure| closure.curried.is_empty())?;
        let function = self.program.function(closure.function).filter(|function| function.parameters == 2)?;
        let (Operation::Binary(Operator::Subtract), [left, right]) = function.applied(only_expression(function)?)?
        else {
            return None;
        };
        let (own, sign) = [([FIRST, SECOND], 1.0), ([SECOND, FIRST], -1.0)]
            .into_iter()
            .find_map(|(pair, sign)| mirrors(function, [left, right], pair).then_some((pair[0], sign)))?;
        let mut locals = vec![Value::ABSENT; function.locals.len()];
        for statement in function.body.children() {
            if let Expr::SetLocal(local, content) = statement {
                let (&Operation::Capture(index), _) = function.applied(content)? else { return None };
                locals[local.0] = *closure.captures.get(index)?;
            }
        }
        let keys = Evaluation { function, items, own, locals: &locals }.of(cx, left)?;
        let are_ordered = keys.iter().all(|key| key.as_number().is_some_and(|key| !key.is_nan()));
        are_ordered.then(|| keys.into_iter().map(|key| sign * key.as_number().unwrap_or_default()).collect())
    }
}
