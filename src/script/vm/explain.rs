//! Turns a fault into a report: its place, the calls that led there, and the names involved.

use crate::api::{Entry, Owner};
use crate::diagnostic::Diagnostic;
use crate::script::ir::program::{Expr, Function, Operation, Program, Role};
use crate::script::resolve::suggestions::Suggestions;
use crate::value::{Cause, Fault, Heap, TraceEntry, Value, plural};

/// More calls than this are shown as the first and last few.
const MOST_CALLS: usize = 10;

fn forms_hint(forms: &[String]) -> String {
    match forms {
        [only] => format!("It is written `{only}`."),
        _ => format!("It is written in one of these ways:\n{}", forms.join("\n")),
    }
}

#[cold]
pub fn wrong_count(name: &str, count: usize, forms: &[String]) -> Box<Fault> {
    let subject = if name.is_empty() { "This function".to_owned() } else { format!("`{name}`") };
    let message = match count {
        0 => format!("{subject} needs arguments."),
        _ => format!("{subject} does not take {}.", plural(count, "argument")),
    };
    Fault::new(message).hint(forms_hint(forms))
}

/// Writes the message for a built-in's wrong argument, with the parameter's name and the built-in's forms.
#[cold]
pub fn finish_argument_fault(mut fault: Box<Fault>, heap: &Heap, entry: Entry, args: &[Value]) -> Box<Fault> {
    let Cause::Argument { index, expected } = &fault.cause else {
        // The position counts operands inside the built-in, so it would name the wrong argument.
        if fault.trace.is_empty() && matches!(fault.cause, Cause::Unset(_)) {
            fault.cause = Cause::General;
        }
        return fault;
    };
    let receivers = usize::from(entry.owner != Owner::Global);
    let (given, name) = (args.get(*index).copied().unwrap_or_default(), entry.name());
    let mut parameters = entry.forms().filter(|form| form.accepts(args.len() - receivers)).map(|form| {
        let parameter = form.parameters().nth(index.checked_sub(receivers)?)?;
        (!parameter.repeats).then_some(parameter.name)
    });
    // A name helps only if every form that fits agrees on it.
    let parameter = parameters.next().flatten().filter(|first| parameters.all(|other| other == Some(first)));
    let role = match (parameter, index.checked_sub(receivers)) {
        (Some(parameter), _) => format!("for `{parameter}`"),
        (_, Some(position)) => format!("as argument {}", position + 1),
        _ => "before the dot".to_owned(),
    };
    let message = format!("`{name}` needs {expected} {role}, but got {}.", heap.describe(given));
    let cause = if given == Value::UNIT { Cause::Unset(*index) } else { Cause::General };
    let hint = fault.hint.take().unwrap_or_else(|| forms_hint(&entry.signatures()));
    Fault::new(message).hint(hint).blame_control(heap, heap.array(given).unwrap_or(&[given])).because(cause)
}

impl Program {
    pub fn explain(&self, heap: &Heap, fault: &Fault) -> Box<Diagnostic> {
        let first = fault.trace.first().copied();
        let mut diagnostic = match first.and_then(|at| self.spot(at)) {
            Some(spot) => self.sources[spot.file].diagnose(spot, fault),
            None => Box::new(fault.diagnose()),
        };
        if let (Cause::Unset(operand), Some(at)) = (&fault.cause, first)
            && let Some((reason, hint)) = self.why_unset(heap, at, *operand)
        {
            diagnostic.message = format!("{reason} {}", diagnostic.message);
            diagnostic.hint = Some(hint);
        }
        if matches!(fault.cause, Cause::UnknownVariable { .. } | Cause::UnknownFunction { .. }) {
            diagnostic.hint = Suggestions::new(self).hint(fault);
        }
        diagnostic.calls = self.calls(&fault.trace);
        diagnostic.interrupted = fault.cause == Cause::Interrupted;
        diagnostic
    }

    fn calls(&self, trace: &[TraceEntry]) -> Vec<String> {
        let mut lines = Vec::new();
        for run in trace.chunk_by(|a, b| a == b) {
            let (Some(function), Some(spot)) = (self.function(run[0].function), self.spot(run[0])) else { continue };
            let times = if run.len() > 1 { format!(" ({} times)", run.len()) } else { String::new() };
            lines.push(match lines.is_empty() {
                true => format!("in {}{times}", title(function)),
                false => {
                    let file = &self.sources[spot.file].name;
                    format!("called from {} at {file}:{}:{}{times}", title(function), spot.line, spot.column)
                }
            });
        }
        if lines.len() > MOST_CALLS {
            let hidden = MOST_CALLS / 2..lines.len() - MOST_CALLS / 2;
            let note = format!("… and {} more …", hidden.len());
            lines.splice(hidden, [note]);
        }
        lines
    }

    /// Names the operand that held `()`, and says how to mend that.
    fn why_unset(&self, heap: &Heap, at: TraceEntry, operand: usize) -> Option<(String, String)> {
        let function = self.function(at.function)?;
        let mut culprit = None;
        function.body.walk(&mut |expr| {
            if let Expr::Apply(step, operands) = expr
                && *step == at.step
            {
                culprit = operands.get(operand);
            }
        });
        self.unset_source(heap, function, culprit?)
    }

    fn unset_source(&self, heap: &Heap, function: &Function, expr: &Expr) -> Option<(String, String)> {
        let variable = |name: &str| {
            let hint = match name {
                "this" => "`this` is the object that a method was called on. Define one with `fn Class.name() { … }`."
                    .to_owned(),
                _ => format!("Give `{name}` a value before this line runs, where it is declared or in `setup`."),
            };
            Some((format!("`{name}` has no value."), hint))
        };
        let call = |name: &str| {
            Some((format!("`{name}` gave no result."), "A function gives its result with `return`.".to_owned()))
        };
        match expr {
            Expr::Local(local) if function.locals[local.0].is_empty() => {
                let mut held = None;
                function.body.walk(&mut |expr| match expr {
                    Expr::SetLocal(target, value) if target == local => _ = held.get_or_insert(value),
                    _ => {}
                });
                self.unset_source(heap, function, held?)
            }
            Expr::Local(local) => variable(&function.locals[local.0]),
            Expr::Apply(step, operands) => match function.operation(*step) {
                Operation::Global(global) => variable(self.global_name(*global)),
                Operation::Field(name) => variable(heap.names.text(*name)),
                Operation::Cell => self.unset_source(heap, function, operands.first()?),
                Operation::Call(id) => call(&self.function(*id)?.name),
                Operation::Method(name) => call(heap.names.text(*name)),
                _ => None,
            },
            _ => None,
        }
    }
}

/// What messages call a function, such as `draw` or "a closure in draw".
pub fn title(function: &Function) -> String {
    match function.role {
        Role::Function | Role::Method(_) => function.name.clone(),
        Role::Declaration(_) => format!("the first value of {}", function.name),
        Role::Closure(_) if function.name.is_empty() => "a closure".to_owned(),
        Role::Closure(_) => format!("a closure in {}", function.name),
        Role::Statement => "a top-level statement".to_owned(),
    }
}
