//! Tells whether one step of a function is still the same after an edit to the function.
//!
//! A step's *backward slice* is the code that decides whether it runs and with what: its operands, the assignments
//! that feed them, the conditions round it, and the early exits before it. The `push` and `pop` calls round it count
//! too, since they decide whether a setting lasts. Two steps are the same if their slices have the same hash.

use rustc_hash::FxHashMap;

use super::hash;
use crate::script::ir::program::{Expr, Function, Global, Local, Operation};

/// Assignments are followed back through this many variables.
const ROUNDS: usize = 4;

/// What a slice needs to know from outside the function.
pub trait Surroundings {
    /// Whether the edit has changed what the operation gives, as it does for a call of an edited function.
    fn is_affected(&self, operation: &Operation) -> bool;
    /// How many more pushes are open after the operation than before it.
    fn pushes(&self, operation: &Operation, operands: usize) -> i32;
}

#[derive(Clone, Copy, Default)]
pub struct Slice {
    pub hash: u64,
    /// How many pushes of this function are open at the step.
    pub pushes: i32,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Variable {
    Local(Local),
    Global(Global),
}

/// By step.
pub fn slices(function: &Function, surroundings: &impl Surroundings) -> Vec<Slice> {
    let (mut known, mut slices) = (FxHashMap::default(), Vec::new());
    for _ in 0..ROUNDS {
        let mut slicer = Slicer {
            function,
            surroundings,
            known: &known,
            assigned: FxHashMap::default(),
            slices: vec![Slice::default(); function.steps.len()],
            returns: 0,
            breaks: 0,
            pushes: 0,
        };
        slicer.visit(&function.body, 0);
        let left_open = slicer.pushes;
        slicer.slices.iter_mut().for_each(|slice| slice.hash = hash((slice.hash, left_open)));
        (slices, known) = (slicer.slices, slicer.assigned);
    }
    slices
}

struct Slicer<'a, S> {
    function: &'a Function,
    surroundings: &'a S,
    /// All assignments to each variable, as the last round hashed them, and as this one does.
    known: &'a FxHashMap<Variable, u64>,
    assigned: FxHashMap<Variable, u64>,
    slices: Vec<Slice>,
    /// The conditions of each `return` so far, and of each `break` and `continue` in the open loops.
    returns: u64,
    breaks: u64,
    pushes: i32,
}

impl<S: Surroundings> Slicer<'_, S> {
    /// Gives a hash of the expression's value. `guard` sums up the conditions round it.
    fn visit(&mut self, expr: &Expr, guard: u64) -> u64 {
        match expr {
            Expr::Constant(value) => hash(value),
            Expr::Local(local) => {
                let given = (local.0 < Local::FIRST_PARAMETER + self.function.parameters).then_some(local);
                hash((given, self.known.get(&Variable::Local(*local))))
            }
            Expr::SetLocal(local, value) => {
                let value = self.visit(value, guard);
                self.assign(Variable::Local(*local), value, guard)
            }
            Expr::Apply(step, operands) => self.apply(*step, operands, guard),
            Expr::Block(items) => items.iter().fold(0, |_, item| self.visit(item, guard)),
            Expr::If(parts) => {
                let condition = self.visit(&parts[0], guard);
                hash((condition, [1, 2].map(|branch| self.visit(&parts[branch], hash((guard, condition, branch))))))
            }
            Expr::Try(parts) => hash([0, 1].map(|part| self.visit(&parts[part], hash((guard, part))))),
            Expr::Loop(body) => {
                let outer = self.breaks;
                self.visit(body, guard);
                std::mem::replace(&mut self.breaks, outer)
            }
            Expr::Break(_) | Expr::Continue | Expr::Return(_) => {
                expr.children().iter().for_each(|value| _ = self.visit(value, guard));
                let exits = if matches!(expr, Expr::Return(_)) { &mut self.returns } else { &mut self.breaks };
                *exits = hash((*exits, guard));
                0
            }
        }
    }

    fn assign(&mut self, variable: Variable, value: u64, guard: u64) -> u64 {
        let all = self.assigned.entry(variable).or_default();
        *all = hash((*all, value, guard, self.returns, self.breaks));
        0
    }

    fn apply(&mut self, step: u32, operands: &[Expr], guard: u64) -> u64 {
        let operation = self.function.operation(step);
        let call = operands.iter().fold(hash(operation), |sum, operand| hash((sum, self.visit(operand, guard))));
        let pushes = self.pushes;
        self.slices[step as usize] = Slice { hash: hash((call, guard, self.returns, self.breaks, pushes)), pushes };
        self.pushes += self.surroundings.pushes(operation, operands.len());
        let assignments = match *operation {
            Operation::SetGlobal(global) => return self.assign(Variable::Global(global), call, guard),
            Operation::Global(global) => self.known.get(&Variable::Global(global)),
            _ => None,
        };
        hash((call, assignments, self.surroundings.is_affected(operation)))
    }
}
