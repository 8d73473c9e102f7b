//! The functions that a host program has added.
//!
//! A call of one is a call of a hidden built-in, so every tier runs it as it runs any other. Its arguments and its
//! result cross as [`Data`], which shares nothing with the heap.

mod data;
mod log;

use std::sync::Arc;

use indexmap::IndexMap;

pub use self::data::{Allowance, Data};
pub use self::log::{Answers, HostLog};
use crate::api::{Args, Builtin, Context, Effects, Entry, Owner};
use crate::value::{Cause, Fault, Outcome, Value};

/// Adds functions to an engine. An engine cannot change threads, so this is run on the sketch's.
pub type Registration = Arc<dyn Fn(&mut rhai::Engine) + Send + Sync>;

/// By name. Resolved code knows a function by its position here.
pub type HostFunctions = IndexMap<String, HostFunction>;

type Call = dyn Fn(&[Data]) -> Outcome<Reply>;

/// All the overloads of one name.
pub struct HostFunction {
    /// For each overload, a word for the type of each parameter.
    pub forms: Vec<Vec<&'static str>>,
    pub call: Box<Call>,
}

pub struct Reply {
    pub result: Data,
    /// The first argument, if the function took it by `&mut` and changed it.
    pub changed: Option<Data>,
    /// The memory that the two take.
    pub bytes: usize,
}

/// Its first argument is the position of the function.
static CALL: Builtin = Builtin {
    name: "a function of the host program",
    forms: &["function, ...arguments"],
    summary: "",
    example: "",
    effects: Effects::HEAP.and(Effects::OUTSIDE),
    run: call,
};

impl HostFunction {
    /// The built-in that calls any of them.
    pub fn entry() -> Entry {
        Entry { owner: Owner::Global, builtin: &CALL, is_borrowed: false }
    }

    pub fn accepts(&self, count: usize) -> bool {
        self.forms.iter().any(|form| form.len() == count)
    }

    /// Each form as it would be written: `mix(vector, number)`.
    pub fn signatures(&self, name: &str) -> Vec<String> {
        self.forms.iter().map(|form| format!("{name}({})", form.join(", "))).collect()
    }
}

fn call(cx: &mut Context, args: Args) -> Outcome {
    let (position, values) = (args.count(0)?, &args.0[1..]);
    let (name, function) = cx.host.get_index(position).ok_or_else(|| Fault::new("The host has no such function."))?;
    let mut allowance = Allowance::default();
    let read = |(index, &value)| {
        Data::read(&cx.heap, value, &mut allowance).map_err(|mut fault| {
            fault.message = format!("`{name}` cannot be given argument {}: {}.", index + 1, fault.message);
            fault
        })
    };
    let arguments = values.iter().enumerate().map(read).collect::<Outcome<Vec<_>>>()?;
    let answer = cx.host_log.answer((position, &arguments), cx.is_repeating, || (function.call)(&arguments));
    match &*answer {
        Ok(reply) => {
            if let Some(changed) = &reply.changed {
                changed.write_over(&mut cx.heap, values[0], &arguments[0])?;
            }
            reply.result.write(&mut cx.heap)
        }
        Err(fault) => Err(match &fault.cause {
            Cause::Argument { index, expected } => {
                let given = cx.heap.describe(values.get(*index).copied().unwrap_or(Value::UNIT));
                Fault::new(format!("`{name}` needs {expected} as argument {}, but got {given}.", index + 1))
                    .hint(format!("It is written `{}`.", function.signatures(name).join("` or `")))
            }
            _ => fault.clone(),
        }),
    }
}
