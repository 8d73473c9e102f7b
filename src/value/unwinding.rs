//! Turns a panic, or a stop inside a built-in, into a fault. Neither may unwind through compiled code.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::{Cause, Fault, Outcome};

/// Runs `work`, and gives a fault if it unwinds. That costs nothing until it does.
#[inline(always)]
pub fn guarded<T>(work: impl FnOnce() -> Outcome<T>) -> Outcome<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|payload| Err(fault_for(payload)))
}

#[cold]
pub fn interruption() -> Box<Fault> {
    Fault::new("The sketch was stopped here.").because(Cause::Interrupted)
}

#[cold]
#[inline(never)]
fn fault_for(payload: Box<dyn Any + Send>) -> Box<Fault> {
    if crate::stop::is_stop(&*payload) {
        return interruption();
    }
    let said = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref::<&str>().copied());
    // Like a limit, it must get past `catch`.
    Fault::limit(format!("The `sketch` program failed at this step: {}.", said.unwrap_or("no reason was given")))
        .hint("The mistake is in the program, not in your code. Please report it, with this sketch.")
}
