//! Writes `items.map(|item| …)` and its kin out as loops, so that the compiler can inline the function.
//!
//! The built-ins define what these loops must do, and still serve Rhai's engine and a function that is held in a
//! variable. All the instructions of a loop belong to the step of its call, so errors have the same place either way.

use rustc_hash::FxHashMap;

use super::Writer;
use crate::api::{Owner, table};
use crate::script::ir::bytecode::{Instruction, Operand};
use crate::script::ir::program::{Expr, Operation};
use crate::script::resolve::classes::{Callee, Classes, Lookup};
use crate::value::{ClassId, Kind, Names, Operator, Symbol, Value};

/// An array's method that calls a function for each item, from the first on.
#[derive(Clone, Copy, PartialEq)]
pub enum Traversal {
    ForEach,
    Map,
    Filter,
    Reduce,
    /// `reduce` with no initial value.
    ReduceFromFirst,
    Some,
    Every,
    Find,
    FindIndex,
}

impl Traversal {
    /// Those that the sketch mentions and has not replaced, by name.
    pub fn available(classes: &Classes, names: &Names) -> FxHashMap<Symbol, Self> {
        let all = [
            ("forEach", Self::ForEach),
            ("for_each", Self::ForEach),
            ("map", Self::Map),
            ("filter", Self::Filter),
            ("reduce", Self::Reduce),
            ("some", Self::Some),
            ("every", Self::Every),
            ("all", Self::Every),
            ("find", Self::Find),
            ("findIndex", Self::FindIndex),
        ];
        let is_built_in = |(name, traversal): &(&str, Self)| {
            matches!(classes.method(ClassId::ARRAY, name, traversal.arguments()), Lookup::Found(Callee::Builtin(_)))
        };
        all.into_iter().filter(is_built_in).filter_map(|(name, it)| Some((names.find(name)?, it))).collect()
    }

    fn arguments(self) -> usize {
        if self == Self::Reduce { 2 } else { 1 }
    }

    fn reduces(self) -> bool {
        matches!(self, Self::Reduce | Self::ReduceFromFirst)
    }
}

fn array_method(name: &str) -> Operation {
    Operation::Builtin(table().function(Owner::Class("Array"), name).expect("the table has this method"))
}

/// One loop that is being written.
struct Expansion<'w, 'a> {
    writer: &'w mut Writer<'a>,
    step: u32,
    /// The registers for the index, and for what the method will give.
    place: usize,
    answer: usize,
}

impl Writer<'_> {
    /// `None`, with nothing written, if the step is no such call.
    pub(super) fn traverse(&mut self, step: u32, operands: &[Expr], result: Option<usize>) -> Option<()> {
        let Operation::Method(name) = self.function.operation(step) else { return None };
        let traversal = match *self.program.traversals.get(name)? {
            Traversal::Reduce if operands.len() == 2 => Traversal::ReduceFromFirst,
            traversal => traversal,
        };
        let (&Operation::Closure(callback), _) = self.function.applied(operands.get(1)?)? else { return None };
        let parameters = self.program.function(callback)?.parameters;
        // With fewer parameters, the function would get the item as `this`.
        (operands.len() == 1 + traversal.arguments() && parameters > usize::from(traversal.reduces())).then_some(())?;

        let (operands, [other, done]) = (self.operands(operands), self.new_labels());
        let [place, answer] = [(); 2].map(|()| self.new_register());
        let mut expansion = Expansion { writer: self, step, place, answer };
        expansion.leave_unless(Operation::Is(Kind::Array), &operands[..1], other);
        expansion.write(traversal, &operands, parameters);
        result.into_iter().for_each(|register| self.push(Instruction::Move(register, Operand::Register(answer))));
        self.push(Instruction::Jump(done));
        self.bind(other);
        self.apply(step, operands, result);
        self.bind(done);
        Some(())
    }
}

impl Expansion<'_, '_> {
    fn perform(&mut self, operation: Operation, operands: &[Operand], result: Option<usize>) {
        self.writer.push(Instruction::Apply { step: self.step, operation, operands: operands.to_vec(), result });
    }

    fn value(&mut self, operation: Operation, operands: &[Operand]) -> Operand {
        let register = self.writer.new_register();
        self.perform(operation, operands, Some(register));
        Operand::Register(register)
    }

    fn leave_unless(&mut self, test: Operation, operands: &[Operand], label: usize) {
        let holds = self.value(test, operands);
        self.writer.push(Instruction::Unless(holds, label));
        self.writer.top -= 1;
    }

    fn give(&mut self, answer: Operand) {
        self.writer.push(Instruction::Move(self.answer, answer));
    }

    fn write(&mut self, traversal: Traversal, operands: &[Operand], parameters: usize) {
        let (array, [place, answer]) = (operands[0], [self.place, self.answer].map(Operand::Register));
        let ([head, next, latch, shortened, end], unit) = (self.writer.new_labels(), Operand::Constant(Value::UNIT));
        let first = usize::from(traversal == Traversal::ReduceFromFirst);
        let length = self.value(Operation::Count, &[array]);
        self.writer.push(Instruction::Move(self.place, Operand::Constant(first.into())));
        match traversal {
            // Writing over a copy needs no pushes, so the loop can go in lanes or on threads.
            Traversal::Map => self.perform(array_method("values"), &[array], Some(self.answer)),
            Traversal::Filter => self.perform(Operation::Array, &[], Some(self.answer)),
            Traversal::Reduce => self.give(operands[2]),
            Traversal::ReduceFromFirst => {
                self.perform(Operation::ItemIfAny, &[array, Operand::Constant(0.0.into())], Some(self.answer));
            }
            Traversal::ForEach | Traversal::Find => self.give(unit),
            Traversal::Some | Traversal::Every => self.give(Operand::Constant((traversal == Traversal::Every).into())),
            Traversal::FindIndex => self.give(Operand::Constant((-1.0).into())),
        }
        self.writer.bind(head);
        self.writer.push(Instruction::Loop { latch, carried: Vec::new() });
        self.perform(Operation::Poll, &[], None);
        self.leave_unless(Operation::Binary(Operator::Less), &[place, length], end);
        let left = self.value(Operation::Count, &[array]);
        self.leave_unless(Operation::Binary(Operator::Less), &[place, left], shortened);
        let item = self.value(Operation::Item, &[array, place]);
        let mut frame = vec![operands[1], unit];
        frame.extend(traversal.reduces().then_some(answer).into_iter().chain([item, place, array]));
        frame.resize(2 + parameters, unit);
        let result = self.value(Operation::CallValue, &frame);
        self.take_result(traversal, [item, result], [next, end]);
        self.writer.bind(next);
        self.perform(Operation::Binary(Operator::Add), &[place, Operand::Constant(1.0.into())], Some(self.place));
        self.writer.bind(latch);
        self.writer.push(Instruction::Jump(head));
        self.writer.bind(shortened);
        if traversal == Traversal::Map {
            self.perform(Operation::SetField(Symbol::LENGTH), &[answer, place], None);
        }
        self.writer.bind(end);
    }

    fn take_result(&mut self, traversal: Traversal, [item, result]: [Operand; 2], [next, end]: [usize; 2]) {
        let [place, answer] = [self.place, self.answer].map(Operand::Register);
        let found = match traversal {
            Traversal::ForEach => return,
            Traversal::Map => return self.perform(Operation::SetItem, &[answer, place, result], None),
            Traversal::Reduce | Traversal::ReduceFromFirst => return self.give(result),
            Traversal::Filter => {
                self.leave_unless(Operation::Verdict, &[result], next);
                return self.perform(array_method("push"), &[answer, item], None);
            }
            Traversal::Some | Traversal::Every => Operand::Constant((traversal == Traversal::Some).into()),
            Traversal::Find => item,
            Traversal::FindIndex => place,
        };
        if traversal == Traversal::Every {
            let passes = self.value(Operation::Verdict, &[result]);
            self.leave_unless(Operation::Not, &[passes], next);
        } else {
            self.leave_unless(Operation::Verdict, &[result], next);
        }
        self.give(found);
        self.writer.push(Instruction::Jump(end));
    }
}
