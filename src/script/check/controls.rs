//! Sliders and checkboxes that are used where their value is meant.

use super::facts::Facts;
use crate::api::{Entry, TOPICS};
use crate::script::Severity;
use crate::script::program::{Expr, Function, Operation};
use crate::value::{Fault, Operator, Value};

/// The topics in which no function takes a control, by the start of their titles.
const PLAIN_TOPICS: [&str; 13] = [
    "Canvas",
    "Color",
    "Shapes",
    "Curves",
    "Custom shapes",
    "Transform",
    "Text",
    "Images",
    "Math",
    "Time",
    "Random",
    "Vectors",
    "Physics",
];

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

fn takes_no_control(entry: Entry) -> bool {
    let topics = TOPICS.iter().filter(|topic| PLAIN_TOPICS.iter().any(|title| topic.title.starts_with(title)));
    // `boolean` converts anything at all.
    entry.name() != "boolean"
        && topics.flat_map(|topic| topic.functions).any(|builtin| std::ptr::eq(builtin, entry.builtin))
}
