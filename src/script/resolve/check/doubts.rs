//! Warnings: code that runs, but is unlikely to do what was meant.

use rustc_hash::FxHashSet;

use super::controls::misused_control;
use super::facts::Facts;
use super::unread::UnreadFields;
use crate::api::CALLBACKS;
use crate::diagnostic::{Diagnostic, Severity};
use crate::script::ir::program::{Expr, Function, Operation, Program, Role};
use crate::script::syntax::hints::backwards_range;
use crate::script::syntax::sources::Spot;
use crate::value::{Cause, Fault, Heap, Operator, Range, fold_name};

impl Program {
    /// Every warning, in the order of the lines.
    pub fn doubts(&self, heap: &Heap) -> Vec<Diagnostic> {
        let facts = Facts::new(self, heap);
        let unread = UnreadFields::new(&facts);
        let mut found = self.find_faults(|function, operation, operands| {
            let doubt = match operation {
                Operation::SetField(name) => unread.fault(function, &operands[0], *name),
                _ => literal_range(operation, operands).and_then(backwards_range),
            };
            let control = || misused_control(&facts, function, operation, operands);
            doubt.or_else(|| control().filter(|found| found.0 == Severity::Warning).map(|found| found.1))
        });
        for step in self.all_functions().flat_map(|function| &function.steps) {
            if let Operation::Fail { fault, .. } = &step.operation
                && fault.cause == Cause::Doubt
            {
                found.push((step.spot, fault.clone()));
            }
        }
        found.sort_by_key(|(spot, _)| *spot);
        found.iter().map(|(spot, fault)| self.warning(*spot, fault)).chain(self.misspelt_callbacks()).collect()
    }

    /// Functions that nothing calls, with nearly the name of a callback that the sketch lacks.
    pub fn misspelt_callbacks(&self) -> Vec<Diagnostic> {
        let called = self.all_functions().flat_map(Function::operations).filter_map(|operation| match operation {
            Operation::Call(id) | Operation::Closure(id) => Some(*id),
            _ => None,
        });
        let called: FxHashSet<_> = called.collect();
        let missing = CALLBACKS.iter().filter(|callback| !self.defined.functions.contains_key(**callback));
        let missing: Vec<_> = missing.map(|callback| (callback, fold_name(callback))).collect();
        let unused = self.all_functions().filter(|function| {
            function.role == Role::Function && !called.contains(&function.id) && !CALLBACKS.contains(&&*function.name)
        });
        let misspelt = unused.filter_map(|function| {
            let name = fold_name(&function.name);
            let (meant, _) = missing.iter().find(|(_, callback)| {
                strsim::osa_distance(callback, &name) <= if callback.len() > "setup".len() { 2 } else { 1 }
            })?;
            let fault = Fault::new(format!("Nothing calls `{}`.", function.name));
            Some(self.warning(function.spot(), &fault.hint(format!("Did you mean `{meant}`?"))))
        });
        misspelt.collect()
    }

    fn warning(&self, spot: Spot, fault: &Fault) -> Diagnostic {
        self.sources[spot.file].diagnose(spot, fault).into_warning()
    }
}

/// The range that an operation makes, if all its numbers are written out.
fn literal_range(operation: &Operation, operands: &[Expr]) -> Option<Range> {
    let inclusive = match operation {
        Operation::Binary(Operator::Through) => true,
        Operation::Binary(Operator::Until) => false,
        Operation::Builtin(entry) if entry.name() == "range" => false,
        _ => return None,
    };
    let number = |expr: &Expr| if let Expr::Constant(value) = expr { value.as_number() } else { None };
    let step = operands.get(2).map_or(Some(1.0), number)?;
    Some(Range { start: number(operands.first()?)?, end: number(operands.get(1)?)?, step, inclusive })
}
