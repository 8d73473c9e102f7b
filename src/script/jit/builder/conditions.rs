//! Comparisons, and the other steps that give a boolean.
//!
//! Numbers are compared as numbers. Other values are compared by their bits, once a guard has ruled out the kinds for
//! which that would be wrong.

use super::Builder;
use crate::script::ir::program::Operation;
use crate::script::jit::graph::{Id, Op, Predicate, Type};
use crate::script::jit::profile::{Kinds, Speculation};
use crate::value::{Kind, Operator};

/// Numbers, strings, and natives such as ranges, which may be equal though their bits differ.
const BY_CONTENT: [Kind; 5] = [Kind::Number, Kind::Text, Kind::Literal, Kind::Key, Kind::Native];

impl Builder<'_> {
    fn comparable_numbers(&mut self) -> Option<[Id; 2]> {
        self.are_all(Kind::Number).then_some(())?;
        self.whole_operands().or_else(|| Some([self.operand_as(0, Type::Number)?, self.operand_as(1, Type::Number)?]))
    }

    pub(super) fn order(&mut self, operator: Operator) -> Option<Id> {
        let [a, b] = self.comparable_numbers()?;
        Some(match operator {
            Operator::Less => self.compare(Predicate::Less, a, b),
            Operator::LessOrEqual => self.compare(Predicate::LessOrEqual, a, b),
            Operator::Greater => self.compare(Predicate::Less, b, a),
            _ => self.compare(Predicate::LessOrEqual, b, a),
        })
    }

    pub(super) fn equality(&mut self, operator: Operator) -> Option<Id> {
        let order = if operator == Operator::Equal { Predicate::Equal } else { Predicate::NotEqual };
        if let Some([a, b]) = self.comparable_numbers() {
            return Some(self.compare(order, a, b));
        }
        let mut operands = [0, 1].map(|index| self.operand(index));
        let are_constant = operands.iter().all(|&id| self.graph.constant(id).is_some());
        let is_virtual = operands.iter().any(|&id| self.state.virtual_object(id).is_some());
        let kinds = operands.map(|id| self.graph[id].ty.kind());
        if !kinds.iter().flatten().any(|kind| !BY_CONTENT.contains(kind)) {
            (!is_virtual).then_some(())?;
            operands = self.comparable_by_bits(operands)?;
        } else if is_virtual || are_constant || kinds[0].zip(kinds[1]).is_some_and(|(a, b)| a != b) {
            return Some(self.constant(((operands[0] == operands[1]) == (order == Predicate::Equal)).into()));
        }
        let ty = self.graph[operands[0]].ty.with(self.graph[operands[1]].ty);
        let [a, b] = operands.map(|id| self.expect(id, ty));
        Some(self.compare(order, a, b))
    }

    /// Guards that both operands are string literals, or that one is of a kind that is compared by identity.
    fn comparable_by_bits(&mut self, mut operands: [Id; 2]) -> Option<[Id; 2]> {
        if self.are_all(Kind::Literal) {
            return Some(operands.map(|id| self.expect(id, Type::Handle(Kind::Literal))));
        }
        let has_identity =
            |seen: Kinds| !seen.is_empty() && !BY_CONTENT.iter().any(|&kind| seen.has(Kinds::only(kind)));
        let index =
            (0..2).find(|&at| self.graph[operands[at]].ty == Type::Any && has_identity(self.profile.operand(at)))?;
        let tag = self.pure(Op::Tag, Type::Integer, &[operands[index]]);
        let either = [self.is_among(tag, Kind::Array, Kind::Bytes), self.is_among(tag, Kind::Unit, Kind::Boolean)];
        let holds = self.pure(Op::Or, Type::Boolean, &either);
        operands[index] = self.guard(operands[index], holds, Speculation::FastPath);
        Some(operands)
    }

    pub(super) fn test(&mut self, operation: &Operation) -> Option<Id> {
        let operand = self.operand(0);
        let (first, last) = match operation {
            Operation::Condition | Operation::Verdict => return self.operand_as(0, Type::Boolean),
            Operation::IsText => (Kind::Text, Kind::Key),
            &Operation::Is(kind) => (kind, kind),
            _ => {
                let truth = self.as_boolean(operand);
                return Some(self.pure(Op::Not, Type::Boolean, &[truth]));
            }
        };
        Some(match self.graph[operand].ty.kind() {
            Some(kind) => self.constant((first..=last).contains(&kind).into()),
            None => {
                let tag = self.pure(Op::Tag, Type::Integer, &[operand]);
                self.is_among(tag, first, last)
            }
        })
    }
}
