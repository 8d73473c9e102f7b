//! What is known of an operation's result before it runs.

use super::wholes::Span;
use crate::api::{Context, Owner, table};
use crate::canvas::MAX_SIDE;
use crate::script::program::{Operation, Program};
use crate::value::Value;

/// Built-ins that give a number whenever they do not fail.
const NUMERIC: &str = "abs sqrt floor ceil min max constrain round sq pow exp log sin cos tan asin acos atan atan2 radians degrees \
                       map norm lerp dist mag noise randomGaussian millis red green blue Vector.dist Vector.mag Vector.dot";
const NUMERIC_VARIABLES: &str = "width height frameCount deltaTime mouseX mouseY pmouseX pmouseY";

/// The value of a top-level number that nothing assigns to. An edit to it makes a new machine.
pub fn fixed_number(program: &Program, cx: &Context, operation: &Operation) -> Option<Value> {
    let Operation::Global(global) = operation else { return None };
    let is_settled = !cx.at_top_level && !program.assigned.contains(global);
    Some(cx.globals[global.0]).filter(|value| is_settled && value.as_number().is_some())
}

/// `of_numbers` says whether all the operands are numbers.
pub fn gives_number(program: &Program, cx: &Context, operation: &Operation, of_numbers: bool) -> bool {
    let is_in = |names: &str, name: &str| names.split(' ').any(|known| known == name);
    match operation {
        Operation::Builtin(entry) if entry.owner == Owner::Global => {
            is_in(NUMERIC, entry.builtin.name) || of_numbers && entry.builtin.name == "random"
        }
        Operation::Variable(index) => is_in(NUMERIC_VARIABLES, table().variables[*index].name),
        _ => fixed_number(program, cx, operation).is_some(),
    }
}

pub fn whole_span(program: &Program, cx: &Context, operation: &Operation) -> Option<Span> {
    match operation {
        Operation::Variable(index) if matches!(table().variables[*index].name, "width" | "height") => {
            Some(Span(1.0, MAX_SIDE.into()))
        }
        _ => Span::of(fixed_number(program, cx, operation)?),
    }
}
