//! The built-ins that calculate.

pub mod calculation;
pub mod javascript;
pub mod number;
pub mod random;
pub mod trigonometry;
pub mod vector;

use crate::api::Args;
use crate::value::Outcome;

/// A function of one number.
#[inline(always)]
fn unary(args: Args, function: impl FnOnce(f64) -> f64) -> Outcome {
    Ok(function(args.number(0)?).into())
}
