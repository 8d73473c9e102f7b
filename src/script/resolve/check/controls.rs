//! Sliders and checkboxes that are used where their value is meant.

use super::facts::Facts;
use crate::api::{Effects, Entry, Owner, table};
use crate::diagnostic::Severity;
use crate::script::ir::program::{Expr, Function, Operation};
use crate::value::{Fault, Operator, Value};

/// An error where the operation would fail, and a warning where it would run on with a useless result.
pub fn misused_control(
    facts: &Facts,
    function: &Function,
    operation: &Operation,
    operands: &[Expr],
) -> Option<(Severity, Box<Fault>)> {
    let mut controls = operands.iter().map(unwrapped).enumerate();
    let (index, control, reader) =
        controls.find_map(|(index, it)| Some((index, it, facts.control_reader(function, it)?)))?;
    let has_literal = |test: fn(Value) -> bool| operands.iter().any(|it| matches!(it, Expr::Constant(it) if test(*it)));
    let severity = match operation {
        Operation::Binary(Operator::Equal | Operator::NotEqual) => {
            has_literal(|value| value != Value::UNIT).then_some(Severity::Warning)?
        }
        Operation::Binary(Operator::Add) if has_literal(Value::is_text) => Severity::Warning,
        Operation::Join => Severity::Warning,
        Operation::Builtin(entry) if index == 0 && matches!(entry.name(), "text" | "str") => Severity::Warning,
        Operation::Binary(Operator::Append) if facts.holds_number(function, &operands[0]) => Severity::Error,
        // An array may hold controls.
        Operation::Binary(Operator::Append | Operator::Contains) if index == 1 => return None,
        Operation::Binary(_) | Operation::Negate | Operation::Condition | Operation::Bound => Severity::Error,
        Operation::Item | Operation::SetItem if index == 1 => Severity::Error,
        Operation::Builtin(entry) if takes_no_control(*entry) => Severity::Error,
        _ => return None,
    };
    let name = match (control, function.applied(control)) {
        (Expr::Local(local), _) => function.locals[local.0].as_str(),
        (_, Some((Operation::Global(global), _))) => facts.program.global_name(*global),
        (_, Some((Operation::Field(name), _))) => facts.heap.names.text(*name),
        _ => "",
    };
    let fault = Fault::new("This uses a control itself, where its value is needed.");
    Some((severity, fault.hint(format!("Read it with `{name}.{reader}()`."))))
}

/// Looks inside a block of one expression, such as the `${ }` of a template string.
fn unwrapped(expr: &Expr) -> &Expr {
    match expr {
        Expr::Block(block) if block.len() == 1 => unwrapped(&block[0]),
        _ => expr,
    }
}

/// Any built-in that draws, sets or calculates. The others may keep, show or test whatever they are given.
fn takes_no_control(entry: Entry) -> bool {
    let effects = entry.effects();
    let calculates = table().number_function(entry.name(), 0).is_some() && entry.name() != "boolean";
    let takes_anything = matches!(entry.name(), "print" | "Array.isArray")
        || entry.owner == Owner::Global && effects.has(Effects::HEAP) && !effects.has(Effects::DRAWS);
    calculates || !takes_anything
}
