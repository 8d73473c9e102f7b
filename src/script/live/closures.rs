//! Decides which closure of the new code is which of the old.
//!
//! A closure has no name, so it is known by its *anchor*: where its value goes, and under which conditions. Failing
//! that, it is known by its body. One that matches keeps its number, so live copies of it run the new body. Any other
//! gets a number that has never been used.

use rustc_hash::FxHashMap;

use super::hash;
use crate::script::ir::program::{Expr, Function, Numbering, Operation, Program, Role};
use crate::value::FunctionId;

/// A closure that is written directly in some function.
#[derive(Clone, Copy)]
struct Written<'a> {
    function: &'a Function,
    anchor: u64,
    body: u64,
}

pub fn renumber(old: &Program, new: &mut Program, numbering: &mut Numbering) {
    let is_closure = |function: &&Function| matches!(function.role, Role::Closure(_));
    let units = new.all_functions().filter(|function| !is_closure(function));
    let mut pending: Vec<_> = units.filter_map(|unit| Some((old.function(unit.id)?, unit))).collect();
    let mut numbers = FxHashMap::default();
    while let Some((before, after)) = pending.pop() {
        for (before, after) in pair_up(written_in(old, before), written_in(new, after)) {
            // A live closure holds the old captures, and is called with the old arguments.
            if before.captures == after.captures && before.parameters == after.parameters {
                numbers.insert(after.id, before.id);
            }
            pending.push((before, after));
        }
    }
    for closure in new.all_functions().filter(is_closure) {
        numbers.entry(closure.id).or_insert_with(|| numbering.unused_function());
    }

    let functions = std::mem::replace(&mut new.functions, (0..numbering.function_count()).map(|_| None).collect());
    let change = |id: &mut FunctionId| *id = numbers.get(id).copied().unwrap_or(*id);
    for mut function in functions.into_iter().flatten() {
        change(&mut function.id);
        for step in &mut function.steps {
            if let Operation::Closure(id) = &mut step.operation {
                change(id);
            }
        }
        let slot = function.id.0 as usize;
        new.functions[slot] = Some(function);
    }
}

fn pair_up<'a, 'b>(mut old: Vec<Written<'a>>, mut new: Vec<Written<'b>>) -> Vec<(&'a Function, &'b Function)> {
    let mut pairs = Vec::new();
    let keys: [fn(&Written) -> u64; 3] = [|it| hash((it.anchor, it.body)), |it| it.anchor, |it| it.body];
    for key in keys {
        let mut groups: FxHashMap<u64, (Vec<Written>, Vec<Written>)> = FxHashMap::default();
        old.drain(..).for_each(|it| groups.entry(key(&it)).or_default().0.push(it));
        new.drain(..).for_each(|it| groups.entry(key(&it)).or_default().1.push(it));
        for (before, after) in groups.into_values() {
            // Where one of several alike has come or gone, there is no telling which.
            if before.len() == after.len() {
                pairs.extend(before.iter().zip(&after).map(|(before, after)| (before.function, after.function)));
            } else {
                old.extend(before);
                new.extend(after);
            }
        }
        old.sort_by_key(|it| it.function.spot());
        new.sort_by_key(|it| it.function.spot());
    }
    pairs
}

fn written_in<'a>(program: &'a Program, function: &'a Function) -> Vec<Written<'a>> {
    let mut finder = Finder { program, function, found: Vec::new() };
    if function.operations().any(|operation| matches!(operation, Operation::Closure(_))) {
        finder.visit(&function.body, 0);
    }
    finder.found
}

struct Finder<'a> {
    program: &'a Program,
    function: &'a Function,
    found: Vec<Written<'a>>,
}

impl<'a> Finder<'a> {
    fn closure(&self, operation: &Operation) -> Option<&'a Function> {
        let Operation::Closure(id) = *operation else { return None };
        self.program.function(id).filter(|function| matches!(function.role, Role::Closure(_)))
    }

    /// `anchor` sums up all that stands round `expr`.
    fn visit(&mut self, expr: &Expr, anchor: u64) {
        if let Some(function) = self.function.applied(expr).and_then(|(operation, _)| self.closure(operation)) {
            let body = Finder { function, found: Vec::new(), ..*self }.shape(&function.body, true);
            return self.found.push(Written { function, anchor, body });
        }
        let around = match expr {
            Expr::Apply(..) => Some(self.shape(expr, false)),
            Expr::SetLocal(local, _) => Some(hash(&self.function.locals[local.0])),
            Expr::If(parts) => Some(self.shape(&parts[0], false)),
            _ => None,
        };
        for (position, child) in expr.children().iter().enumerate() {
            self.visit(child, around.map_or(anchor, |around| hash((anchor, around, position))));
        }
    }

    /// A hash of some code that does not depend on how locals and closures are numbered.
    fn shape(&self, expr: &Expr, with_bodies: bool) -> u64 {
        let own = match expr {
            Expr::Constant(value) => hash(value),
            Expr::Local(local) | Expr::SetLocal(local, _) => hash(&self.function.locals[local.0]),
            Expr::Apply(step, _) => match self.closure(self.function.operation(*step)) {
                Some(function) if with_bodies => {
                    Finder { function, found: Vec::new(), ..*self }.shape(&function.body, true)
                }
                Some(_) => return 0,
                None => hash(self.function.operation(*step)),
            },
            _ => 0,
        };
        let start = hash((std::mem::discriminant(expr), own));
        expr.children().iter().fold(start, |sum, child| hash((sum, self.shape(child, with_bodies))))
    }
}
