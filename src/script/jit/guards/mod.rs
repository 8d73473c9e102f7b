//! Spares a finished graph most of its checks. Each pass needs to see whole loops, which the builder cannot.
//!
//! - `proofs` drops the guards that follow from the branches and guards before them.
//! - `ranges` checks a counted loop's indices once, for its first and last pass.
//! - `numbers` checks the result of a calculation in place of each operand.

mod numbers;
mod proofs;
mod ranges;

use super::graph::Graph;

/// `expects_nan` is for code that has been seen to calculate with NaN.
pub fn reduce(graph: &mut Graph, expects_nan: bool) {
    proofs::prove(graph);
    graph.loops.clone().into_iter().for_each(|subject| _ = ranges::hoist(graph, subject));
    if !expects_nan {
        numbers::merge(graph);
    }
}
