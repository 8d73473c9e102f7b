//! Fields that are set under a misspelt name, which quietly makes a new field.

use rustc_hash::FxHashSet;

use super::facts::{Facts, given_fields};
use crate::script::ir::program::{Expr, Function, Operation};
use crate::script::resolve::dictionary::Dictionary;
use crate::value::{Fault, FunctionId, Symbol, fold_name, known_names};

pub struct UnreadFields<'a> {
    facts: &'a Facts<'a>,
    /// The fields that have an effect, because the sketch or a built-in reads them.
    real: Dictionary<'a>,
    /// What each constructor sets. Two similar names that one constructor sets are both meant.
    constructed: FxHashSet<(FunctionId, &'a str)>,
}

impl<'a> UnreadFields<'a> {
    pub fn new(facts: &'a Facts<'a>) -> Self {
        let read = facts.read_fields.intersection(&facts.set_fields).copied();
        let built_in = known_names().filter(|_| facts.uses_physics).chain(["x", "y", "z"]);
        let constructors = facts.program.all_functions().filter(|function| function.name.ends_with(".constructor"));
        let constructed = constructors.flat_map(|function| {
            function.operations().filter_map(|operation| match operation {
                Operation::SetField(name) => Some((function.id, facts.heap.names.text(*name))),
                _ => None,
            })
        });
        Self { facts, real: read.chain(built_in).collect(), constructed: constructed.collect() }
    }

    /// The warning for `receiver.name = …`, if it deserves one.
    pub fn fault(&self, function: &Function, receiver: &Expr, name: Symbol) -> Option<Box<Fault>> {
        let (facts, name) = (self.facts, self.facts.heap.names.text(name));
        if facts.read_fields.contains(name) || facts.may_be_key(name) || given_fields().any(|given| given == name) {
            return None;
        }
        let class = facts.class_of(function, receiver);
        if class.is_none() && facts.lists_fields {
            return None;
        }
        let is_physical = class.is_some_and(|class| facts.is_physical(class));
        // Many tutorials write `pos`, `vel` and `acc`.
        let in_full = known_names().filter(|known| is_physical && name.len() >= 3 && known.starts_with(name));
        let similar = self.real.near(name).into_iter().filter(|real| is_typo(name, real));
        let candidates = similar.chain(in_full).filter(|real| !self.constructed.contains(&(function.id, *real)));
        let meant = candidates.min_by_key(|real| strsim::osa_distance(name, real))?;
        let fault = Fault::new(format!("The field `{name}` is set here, but nothing reads it."));
        Some(fault.hint(format!("Did you mean `{meant}`?")))
    }
}

/// Stricter than a suggestion for an unknown name, because this code runs and may well be right.
fn is_typo(name: &str, real: &str) -> bool {
    let (typed, meant) = (fold_name(name), fold_name(real));
    if typed == meant {
        return true;
    }
    let shared_start = typed.chars().zip(meant.chars()).take_while(|(a, b)| a == b).count();
    // In a short name, another first letter makes another word: `weight` and `height`.
    let allowed = match (meant.chars().count(), shared_start) {
        (8.., 2..) => 2,
        (7.., _) | (4.., 1..) => 1,
        _ => return false,
    };
    typed.len().abs_diff(meant.len()) <= 2 * allowed
        && family(name) != family(real)
        && strsim::osa_distance(&typed, &meant) <= allowed
}

/// A name without the number or the capital that tells `speedX` from `speedY`, or `point1` from `point2`.
fn family(name: &str) -> &str {
    let name = name.trim_end_matches(|c: char| c.is_ascii_digit() || c.is_uppercase());
    name.strip_suffix(['x', 'y', 'z']).filter(|stem| stem.ends_with('_')).unwrap_or(name)
}
