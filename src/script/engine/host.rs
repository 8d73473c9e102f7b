//! Calls the functions that the host program has added.
//!
//! They live in a Rhai engine of their own. Rhai picks an overload by exact types, but a sketch has one kind of number
//! and one of vector. So the overload is picked here, and the arguments are converted to its types.

mod convert;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use indexmap::IndexMap;
use rhai::{Dynamic, Engine, EvalAltResult, FuncInfo, GlobalRuntimeState, NativeCallContext, Position};
use smallvec::SmallVec;

use self::convert::{Parameter, from_rhai};
use crate::api::{Allowance, Data, HostFunction, HostFunctions, Registration, Reply};
use crate::diagnostic::{Checked, Diagnostic};
use crate::value::{Cause, Fault, Outcome};

/// Rhai's engine answers to these itself.
const RESERVED: [&str; 10] =
    ["print", "debug", "type_of", "eval", "Fn", "call", "curry", "is_shared", "is_def_fn", "is_def_var"];

type Overload = Vec<Parameter>;

pub fn host_functions(registrations: &[Registration]) -> Checked<HostFunctions> {
    if registrations.is_empty() {
        return Ok(HostFunctions::new());
    }
    let mut engine = Engine::new_raw();
    registrations.iter().for_each(|register| register(&mut engine));
    let describe = |info: FuncInfo| {
        let overload: Overload = info.metadata.param_types.iter().copied().map(Parameter::of).collect();
        info.script.is_none().then(|| (info.metadata.name.to_string(), overload))
    };
    let mut by_name = IndexMap::<String, Vec<Overload>>::new();
    for (name, overload) in engine.collect_fn_metadata(None, describe, false) {
        by_name.entry(name).or_default().push(overload);
    }
    if let Some(name) = RESERVED.iter().find(|name| by_name.contains_key(**name)) {
        return Err(
            Diagnostic::error(format!("A host's function cannot be called `{name}`: Rhai keeps that name.")).into()
        );
    }
    let host = Rc::new(Host { state: engine.new_global_runtime_state(), engine });
    let functions = by_name.into_iter().map(|(name, mut overloads)| {
        overloads.sort_by_key(|overload| (overload.len(), overload.iter().map(|it| it.rank).collect::<Vec<_>>()));
        let mut forms: Vec<Vec<_>> = overloads.iter().map(|it| it.iter().map(|it| it.word).collect()).collect();
        forms.dedup();
        let host = host.clone();
        let key = name.clone();
        (key, HostFunction { forms, call: Box::new(move |arguments| host.call(&name, &overloads, arguments)) })
    });
    Ok(functions.collect())
}

struct Host {
    engine: Engine,
    state: GlobalRuntimeState,
}

impl Host {
    fn call(&self, name: &str, overloads: &[Overload], arguments: &[Data]) -> Outcome<Reply> {
        let mut converted = convert_for_first_fit(overloads, arguments)?;
        // A function may change these through `&mut`, and the sketch must then see the change.
        let shared = arguments.first().filter(|first| matches!(first, Data::Array(_) | Data::Map(_) | Data::Vector(_)));
        // Converting may have rounded a vector or dropped its z, which is no change.
        let rounded = shared.and_then(Data::as_vector).and_then(|_| convert::vector_in(&converted[0]));

        let context = NativeCallContext::new_with_all_fields(&self.engine, name, None, &self.state, Position::NONE);
        let mut references: SmallVec<[_; 4]> = converted.iter_mut().collect();
        let call = AssertUnwindSafe(|| context.call_native_fn_raw(name, shared.is_some(), &mut references));
        let result = catch_unwind(call).map_err(|payload| {
            let said = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref::<&str>().copied());
            // Like a limit, it must get past `catch`.
            Fault::limit(format!("`{name}` panicked: {}", said.unwrap_or("no reason was given")))
                .hint("The mistake is in the program that runs this sketch.")
        })?;
        drop(references);
        let result = result.map_err(|error| match *error {
            EvalAltResult::ErrorRuntime(reason, _) => Fault::new(format!("`{name}` failed: {reason}")),
            other => Fault::new(format!("`{name}` failed: {other}")),
        })?;

        let refused = |mut fault: Box<Fault>| {
            fault.message = format!("What `{name}` gave cannot be used: {}.", fault.message);
            fault
        };
        let mut allowance = Allowance::default();
        let result = from_rhai(&result, &mut allowance).map_err(refused)?;
        let mut reply = Reply { result, changed: None, bytes: allowance.bytes };
        if let Some(before) = shared {
            let mut allowance = Allowance::default();
            let after = from_rhai(&converted[0], &mut allowance).map_err(refused)?;
            if after != *rounded.map(Data::vector).as_ref().unwrap_or(before) {
                (reply.changed, reply.bytes) = (Some(after), reply.bytes + allowance.bytes);
            }
        }
        Ok(reply)
    }
}

/// If no overload fits, blames the argument at which the closest ones failed.
fn convert_for_first_fit(overloads: &[Overload], arguments: &[Data]) -> Outcome<SmallVec<[Dynamic; 4]>> {
    let mut misses = SmallVec::<[_; 4]>::new();
    for overload in overloads.iter().filter(|overload| overload.len() == arguments.len()) {
        let converted: SmallVec<_> =
            overload.iter().zip(arguments).map_while(|(parameter, data)| (parameter.convert)(data)).collect();
        match overload.get(converted.len()) {
            Some(parameter) => misses.push((converted.len(), parameter.expected)),
            None => return Ok(converted),
        }
    }
    let index = misses.iter().map(|miss| miss.0).max().unwrap_or(0);
    let mut expected: Vec<_> = misses.iter().filter(|miss| miss.0 == index).map(|miss| miss.1).collect();
    expected.dedup();
    Err(Fault::new("").because(Cause::Argument { index, expected: expected.join(" or ") }))
}
