//! Finds a sketch's mistakes without running it.

mod controls;
mod doubts;
mod facts;
mod members;
mod unread;

use self::controls::misused_control;
use self::facts::Facts;
use self::members::Members;
use super::drawing_context::{is_left_out, not_in_context};
use super::resolve;
use crate::api::{HostFunctions, table, too_early};
use crate::diagnostic::{Diagnostic, Severity};
use crate::script::Origin;
use crate::script::ir::program::{Expr, Function, Numbering, Operation, Program, Role};
use crate::script::resolve::suggestions::Suggestions;
use crate::script::syntax::sources::{SourceFiles, Spot, Unsaved};
use crate::value::{Fault, Heap};

/// Everything that is wrong with a sketch: the errors in the order of its lines, then the warnings.
pub fn check(origin: &Origin) -> Vec<Diagnostic> {
    check_unsaved(origin, &Unsaved::new())
}

/// The same, for a sketch as it stands in an editor.
pub fn check_unsaved(origin: &Origin, unsaved: &Unsaved) -> Vec<Diagnostic> {
    check_hosted(origin, unsaved, &HostFunctions::new())
}

/// The same, for a sketch that may call a host's functions.
pub fn check_hosted(origin: &Origin, unsaved: &Unsaved, host: &HostFunctions) -> Vec<Diagnostic> {
    crate::script::with_deep_stack(|| {
        let mut heap = Heap::default();
        match SourceFiles::load_unsaved(origin, unsaved)
            .and_then(|files| resolve(&files, host, &mut heap, &mut Numbering::default()))
        {
            Ok(program) => [program.errors(&heap), program.doubts(&heap)].concat(),
            Err(error) => vec![*error],
        }
    })
}

impl Program {
    /// The mistakes that are sure to stop the sketch if their line is reached.
    fn errors(&self, heap: &Heap) -> Vec<Diagnostic> {
        let facts = Facts::new(self, heap);
        let mut members = Members::new(&facts);
        let found = self.find_faults(|function, operation, operands| {
            let fails =
                |expr: &Expr| matches!(function.applied(expr), Some((Operation::Fail { is_certain: true, .. }, _)));
            let class = || facts.class_of(function, &operands[0]);
            match operation {
                // One mistake, such as `Math.`, is reported once.
                Operation::Field(_) | Operation::Method(_) if operands[0].any(&fails) => None,
                Operation::Fail { fault, is_certain: true } => Some(fault.clone()),
                Operation::Variable(index) if matches!(function.role, Role::Declaration(_) | Role::Statement) => {
                    let name = table().variables[*index].name;
                    matches!(name, "width" | "height").then(|| too_early(name))
                }
                Operation::Field(name) | Operation::SetField(name) | Operation::Method(name)
                    if facts.is_drawing_context(function, &operands[0])
                        && is_left_out(self, heap.names.text(*name)) =>
                {
                    Some(not_in_context(heap.names.text(*name)))
                }
                Operation::Field(name) => members.field_fault(heap.names.text(*name), class()),
                Operation::Method(name) => members.method_fault(heap.names.text(*name), class(), operands.len() - 1),
                _ => misused_control(&facts, function, operation, operands)
                    .and_then(|(severity, fault)| (severity == Severity::Error).then_some(fault)),
            }
        });
        let suggestions = Suggestions::new(self);
        let report = |(spot, fault): (Spot, Box<Fault>)| Diagnostic {
            hint: suggestions.hint(&fault),
            ..*self.sources[spot.file].diagnose(spot, &fault)
        };
        found.into_iter().map(report).collect()
    }

    /// Shows every operation to `judge`, with its operands. Gives at most one fault for a place, in order.
    fn find_faults(
        &self,
        mut judge: impl FnMut(&Function, &Operation, &[Expr]) -> Option<Box<Fault>>,
    ) -> Vec<(Spot, Box<Fault>)> {
        let mut found = Vec::new();
        for function in self.all_functions() {
            function.body.walk(&mut |expr| {
                if let Expr::Apply(step, operands) = expr {
                    let step = &function.steps[*step as usize];
                    found.extend(judge(function, &step.operation, operands).map(|fault| (step.spot, fault)));
                }
            });
        }
        found.sort_by_key(|(spot, _)| *spot);
        found.dedup_by_key(|(spot, _)| *spot);
        found
    }
}
