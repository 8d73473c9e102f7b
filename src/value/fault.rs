//! An error in a running sketch, before it has been given a place in the source.

use super::{FunctionId, Heap, Value};
use crate::diagnostic::Diagnostic;

/// The result of anything a sketch does.
pub type Outcome<T = Value> = Result<T, Box<Fault>>;

/// What went wrong, in a beginner's words.
#[derive(Clone, Debug, Hash)]
pub struct Fault {
    pub message: String,
    /// The likely fix.
    pub hint: Option<String>,
    pub cause: Cause,
    /// Where it happened, then the calls that led there.
    pub trace: Vec<TraceEntry>,
}

/// What the caller needs in order to finish the message, or to handle the fault.
#[derive(Clone, Debug, PartialEq, Hash)]
pub enum Cause {
    General,
    /// The operand at this position holds `()`, so the message should name it.
    Unset(usize),
    /// A built-in's argument at this position is of the wrong kind. The message says what it is.
    Argument {
        index: usize,
        expected: String,
    },
    /// Nothing defines this variable. The report looks for the name that was meant.
    UnknownVariable {
        name: String,
        nearest_local: Option<String>,
        is_in_method: bool,
    },
    /// The same, for a function.
    UnknownFunction {
        name: String,
    },
    /// The code runs, but looks wrong. This is only ever shown as a warning.
    Doubt,
    /// The sketch's own `throw`.
    Thrown(Value),
    /// A limit was passed. `catch` does not catch it.
    Limit,
    /// The sketch was stopped from outside. `catch` does not catch it.
    Interrupted,
}

/// One step of one function.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Default)]
#[repr(C)]
pub struct TraceEntry {
    pub function: FunctionId,
    pub step: u32,
}

impl Fault {
    /// As the user sees it, with no place.
    pub fn diagnose(&self) -> Diagnostic {
        Diagnostic { hint: self.hint.clone(), ..Diagnostic::error(&self.message) }
    }

    #[cold]
    pub fn new(message: impl Into<String>) -> Box<Self> {
        Box::new(Self { message: message.into(), hint: None, cause: Cause::General, trace: Vec::new() })
    }

    #[cold]
    pub fn limit(message: impl Into<String>) -> Box<Self> {
        Self::new(message).because(Cause::Limit)
    }

    pub fn hint(mut self: Box<Self>, hint: impl Into<String>) -> Box<Self> {
        self.hint = Some(hint.into());
        self
    }

    /// Suggests the candidate that is spelt most like `name`, if any is close.
    pub fn suggest<'a>(self: Box<Self>, name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Box<Self> {
        match super::nearest(name, candidates) {
            Some(other) => self.hint(format!("Did you mean `{other}`?")),
            None => self,
        }
    }

    pub fn because(mut self: Box<Self>, cause: Cause) -> Box<Self> {
        self.cause = cause;
        self
    }

    /// If an operand is a control, says how to read its value.
    pub fn blame_control(self: Box<Self>, heap: &Heap, operands: &[Value]) -> Box<Self> {
        let is_control =
            |&operand: &Value| heap.native_cell(operand).is_some_and(|cell| cell.native.class_name() == "Control");
        match operands.iter().any(is_control) {
            true => {
                self.hint("Read a slider with `.value()`, as in `slider.value()`, and a checkbox with `.checked()`.")
            }
            false => self,
        }
    }

    /// Blames the first operand that holds `()`, if one does.
    pub fn blame_unset(self: Box<Self>, operands: &[Value]) -> Box<Self> {
        match operands.iter().position(|&operand| operand == Value::UNIT) {
            Some(position) => self.because(Cause::Unset(position)),
            None => self,
        }
    }
}
