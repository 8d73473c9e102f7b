//! Built-ins that ask what a value is, or convert it: `type_of`, `boolean`, `isNaN` and their kin.
//!
//! Imported sketches use them in busy loops. Each is decided by the operand's type if that is known, or else by its tag.

use super::Builder;
use crate::api::{Entry, Owner, type_name};
use crate::script::ir::program::Operation;
use crate::script::jit::graph::{Id, Interval, Op, Predicate, Type};
use crate::script::jit::profile::{Kinds, Speculation};
use crate::value::{ClassId, Kind, Value};

impl Builder<'_> {
    pub(super) fn conversion(&mut self, entry: Entry) -> Option<Id> {
        (self.operand_count() == 1).then_some(())?;
        match (entry.owner, entry.builtin.name) {
            (Owner::Everything, "type_of") => self.type_of(),
            (Owner::Global, "boolean") => self.truthiness(),
            (Owner::Global, "isNaN" | "Number.isNaN") => {
                self.test_number(false, |builder, number| builder.compare(Predicate::NotEqual, number, number))
            }
            (Owner::Global, "isFinite" | "Number.isFinite") => self.test_number(true, |builder, number| {
                let (size, infinity) = (builder.pure(Op::Abs, Type::Number, &[number]), builder.number(f64::INFINITY));
                builder.compare(Predicate::Less, size, infinity)
            }),
            (Owner::Global, "Number") => {
                let (flag, one, zero) = (self.operand_as(0, Type::Boolean)?, self.integer(1), self.integer(0));
                let number = self.pure(Op::Select, Type::Integer, &[flag, one, zero]);
                Some(self.known_within(number, Interval(0, 1)))
            }
            _ => None,
        }
    }

    fn test_number(&mut self, for_integers: bool, test: impl FnOnce(&mut Self, Id) -> Id) -> Option<Id> {
        let number = self.numeric_operand(0)?;
        Some(if self.graph[number].ty == Type::Integer {
            self.constant(for_integers.into())
        } else {
            test(self, number)
        })
    }

    /// The kinds that the operand may be expected to have.
    fn likely_kinds(&mut self) -> Vec<Kind> {
        let (operand, seen) = (self.operand(0), self.profile.operand(0));
        match self.graph[operand].ty.kind() {
            Some(kind) => vec![kind],
            None => Kind::ALL.into_iter().filter(|&kind| seen.has(Kinds::only(kind))).collect(),
        }
    }

    /// `type_of(value)` is resolved as a method call, since a sketch may define a method of that name.
    pub(super) fn type_of_as_method(&mut self, operation: &Operation) -> Option<Id> {
        let Operation::Method(name) = *operation else { return None };
        let is_built_in = self.operand_count() == 1
            && self.cx.heap.names.text(name) == "type_of"
            && !self.machine.program.all_functions().any(|function| function.short_name() == "type_of");
        // A vector may hold a closure in a field of that name.
        (is_built_in && !self.likely_kinds().contains(&Kind::Vector)).then(|| self.type_of())?
    }

    fn name_of(&mut self, class: ClassId) -> Id {
        let name = type_name(&self.cx.heap, class).to_owned();
        let name = self.cx.heap.names.intern(&name).text();
        self.constant(name)
    }

    /// An object's shape tells its class.
    fn type_of_object(&mut self) -> Option<Id> {
        let (shapes, method) = (self.seen_shapes()?, self.cx.heap.names.intern("type_of"));
        shapes.iter().all(|&shape| self.lacks_field(shape, method)).then_some(())?;
        self.escaped_operand(0);
        let (object, mut result) = (self.open_object(&shapes)?, None);
        for shape in shapes {
            let (matches, name) = (self.has_shape(object, &[shape]), self.name_of(self.cx.heap.shapes.class_of(shape)));
            let choose = |other| self.pure(Op::Select, Type::Handle(Kind::Literal), &[matches, name, other]);
            result = Some(result.filter(|&other| other != name).map_or(name, choose));
        }
        result
    }

    fn type_of(&mut self) -> Option<Id> {
        if self.kind(0) == Some(Kind::Object) {
            return self.type_of_object();
        }
        let kinds = self.likely_kinds();
        let name = |kind| Some((kind, self.name_of(ClassId::of_kind(kind)?)));
        let names: Vec<_> = kinds.into_iter().map(name).collect::<Option<_>>()?;
        let (operand, &(first, mut result)) = (self.operand(0), names.first()?);
        if names.len() == 1 {
            return self.operand_as(0, Type::of(first)).map(|_| result);
        }
        let tag = self.pure(Op::Tag, Type::Integer, &[operand]);
        let mut is_known = self.is_among(tag, first, first);
        for &(kind, name) in &names[1..] {
            let matches = self.is_among(tag, kind, kind);
            result = self.pure(Op::Select, Type::Handle(Kind::Literal), &[matches, name, result]);
            is_known = self.pure(Op::Or, Type::Boolean, &[is_known, matches]);
        }
        Some(self.guard(result, is_known, Speculation::FastPath))
    }

    fn truthiness(&mut self) -> Option<Id> {
        let (operand, kinds) = (self.operand(0), self.likely_kinds());
        if kinds.iter().any(|kind| kind.is_text()) {
            let (zero, length) = (self.integer(0), self.text_length()?);
            return Some(self.compare(Predicate::Less, zero, length));
        }
        match kinds[..] {
            [] => None,
            [Kind::Boolean] => self.operand_as(0, Type::Boolean),
            [Kind::Number] => self.numeric_operand(0).map(|number| self.is_truthy_number(number)),
            [kind] => self.operand_as(0, Type::of(kind)).map(|_| self.constant((kind != Kind::Unit).into())),
            _ => {
                let tag = self.pure(Op::Tag, Type::Integer, &[operand]);
                let is_text = self.is_among(tag, Kind::Text, Kind::Key);
                let is_other = self.pure(Op::Not, Type::Boolean, &[is_text]);
                let value = self.guard(operand, is_other, Speculation::FastPath);
                // The bits of anything but a number are those of a NaN.
                let (number, truth) = (self.pure(Op::Convert, Type::Number, &[value]), self.constant(Value::TRUE));
                let truth = self.expect(truth, Type::Any);
                let reasons = [self.is_truthy_number(number), self.compare(Predicate::Equal, value, truth)];
                let (is_plain_truth, is_handle) =
                    (self.pure(Op::Or, Type::Boolean, &reasons), self.is_among(tag, Kind::Array, Kind::Native));
                Some(self.pure(Op::Or, Type::Boolean, &[is_plain_truth, is_handle]))
            }
        }
    }

    fn is_truthy_number(&mut self, number: Id) -> Id {
        if self.graph[number].ty == Type::Integer {
            let zero = self.integer(0);
            return self.compare(Predicate::NotEqual, number, zero);
        }
        let (zero, size) = (self.number(0.0), self.pure(Op::Abs, Type::Number, &[number]));
        self.compare(Predicate::Less, zero, size)
    }
}
