//! What each [`Operation`] means. Every tier comes here, so they cannot disagree.

use super::machine::{Machine, run_builtin};
use crate::api::{Context, table};
use crate::script::ir::program::Operation;
use crate::value::{Cause, Closure, Fault, Outcome, TraceEntry, Value, guarded};

impl Machine {
    /// Performs the step `at`, and adds it to the trace if it fails.
    pub fn perform(&self, cx: &mut Context, at: TraceEntry, operation: &Operation, operands: &[Value]) -> Outcome {
        cx.at = at;
        guarded(|| self.meaning(cx, operation, operands)).map_err(|mut fault| {
            // A fault that `catch` lets through has already been through this function.
            if !matches!(operation, Operation::Caught) {
                fault.trace.push(at);
            }
            fault
        })
    }

    fn meaning(&self, cx: &mut Context, operation: &Operation, operands: &[Value]) -> Outcome {
        let operand = |index: usize| operands.get(index).copied().unwrap_or_default();
        let (a, b) = (operand(0), operand(1));
        let done = |()| Value::UNIT;
        let heap = &mut cx.heap;
        match operation {
            Operation::Poll => self.poll(cx).map(done),
            Operation::Global(global) => Ok(cx.globals[global.0]),
            Operation::SetGlobal(global) => {
                cx.globals[global.0] = a;
                Ok(Value::UNIT)
            }
            &Operation::Variable(index) => {
                if cx.variables[index] == Value::ABSENT {
                    cx.variables[index] = (table().variables[index].read)(cx)?;
                }
                Ok(cx.variables[index])
            }
            Operation::Binary(operator) => heap.operate(*operator, a, b),
            Operation::Negate => heap.negate(a),
            Operation::Not => Ok((a != Value::TRUE).into()),
            Operation::Condition => heap.condition(a).map(Value::from).map_err(|fault| fault.blame_unset(operands)),
            Operation::Bound => a.as_number().map(Value::from).ok_or_else(|| {
                Fault::new(format!("A range needs numbers, but this is {}.", heap.describe(a)))
                    .blame_control(heap, operands)
                    .blame_unset(operands)
            }),
            Operation::Verdict => heap.verdict(a).map(Value::from),
            Operation::Is(kind) => Ok(a.is(*kind).into()),
            Operation::IsText => Ok(a.is_text().into()),
            Operation::Field(name) => self.field(cx, a, *name)?.ok_or_else(|| self.missing_field(&cx.heap, a, *name)),
            Operation::FieldIfAny(name) => Ok(self.field(cx, a, *name)?.unwrap_or_default()),
            Operation::SetField(name) => self.set_field(cx, a, *name, b).map(done),
            Operation::Item => heap.read_item(a, b),
            Operation::ItemIfAny => Ok(heap.item_if_any(a, b).unwrap_or_default()),
            Operation::SetItem => heap.write_item(a, b, operand(2)).map(done),
            Operation::Cursor => Ok(heap.cursor(a)),
            Operation::Count => heap.item_count(a).map(Value::from),
            // A cell is an array of one item that the sketch never sees.
            Operation::Array | Operation::NewCell => Ok(heap.new_array(operands.to_vec())),
            Operation::Cell => heap.read_item(a, 0.0.into()),
            Operation::SetCell => heap.write_item(a, 0.0.into(), b).map(done),
            Operation::Map(names) => {
                let map = heap.new_map();
                names.iter().zip(operands).for_each(|(&name, &content)| heap.put_field(map, name, content));
                Ok(map)
            }
            Operation::Join => heap.concatenate(operands),
            Operation::Instance(class) => Ok(heap.new_object(*class)),
            &Operation::Closure(function) => {
                Ok(heap.new_closure(Closure { function, captures: operands.to_vec(), curried: Vec::new() }))
            }
            Operation::Capture(index) => {
                Ok(heap.closure(a).and_then(|closure| closure.captures.get(*index)).copied().unwrap_or_default())
            }
            Operation::Call(function) => self.invoke(cx, *function, [a, b], &operands[2..]),
            Operation::CallValue => self.call_value(cx, a, b, &operands[2..]),
            Operation::Builtin(entry) => run_builtin(cx, *entry, operands),
            Operation::Method(name) => self.send(cx, *name, operands),
            Operation::FunctionNamed => {
                let (name, functions) = (heap.display(a), &self.program.defined.functions);
                let Some(function) = functions.get(&name).and_then(|overloads| overloads.first()) else {
                    let fault = Fault::new(format!("The sketch has no function `{name}`."));
                    return Err(fault.suggest(&name, functions.keys().map(String::as_str)));
                };
                Ok(heap.new_closure(Closure { function, ..Closure::default() }))
            }
            Operation::Throw => {
                Err(Fault::new(format!("The sketch threw: {}", heap.display(a))).because(Cause::Thrown(a)))
            }
            Operation::Caught => match self.pending.take() {
                Some(fault) => match fault.cause {
                    Cause::Limit | Cause::Interrupted => Err(fault),
                    Cause::Thrown(value) => Ok(value),
                    _ => Ok(heap.new_text(fault.message)),
                },
                None => Ok(Value::UNIT),
            },
            Operation::Fail { fault, .. } => Err(fault.clone()),
        }
    }
}
