//! Operators on numbers: on integers where the operands and the result have always been whole.

use super::Builder;
use crate::script::jit::graph::{Id, Op, Order, Span, Type};
use crate::script::jit::profile::{Kinds, Speculation};
use crate::value::{Kind, Operator, Value};

impl Builder<'_> {
    pub(super) fn arithmetic(&mut self, operator: Operator) -> Option<Id> {
        use Operator::*;
        if !self.are_all(Kind::Number) || matches!(operator, Until | Through | Contains) {
            return None;
        }
        let constants = [0, 1].map(|index| self.operand(index)).map(|id| self.graph.constant(id));
        if let [Some(a), Some(b)] = constants {
            return self.now.heap.operate(operator, a, b).ok().map(|result| self.constant(result));
        }
        if let Some(whole) = self.bitwise(operator).or_else(|| self.on_integers(operator)) {
            return Some(whole);
        }
        let (a, b) = (self.operand_as(0, Type::Number)?, self.operand_as(1, Type::Number)?);
        let (op, b) = match (operator, constants[1].and_then(Value::as_number)) {
            (Add | Append, _) => (Op::Add, b),
            (Subtract, _) => (Op::Subtract, b),
            (Multiply, _) => (Op::Multiply, b),
            (Divide, Some(divisor)) if has_exact_inverse(divisor) => (Op::Multiply, self.number(1.0 / divisor)),
            (Divide, _) => (Op::Divide, b),
            (Power, Some(2.0)) => (Op::Multiply, a),
            (Remainder, _) if self.wraps_once() => return Some(self.wrap_round(a, b)),
            (Remainder, _) if self.target.can_round => return Some(self.remainder(a, b)),
            _ => return None,
        };
        Some(self.pure(op, Type::Number, &[a, b]))
    }

    /// The operands as integers, if each is one already or can be made one outside the loop, or will have to be.
    pub(super) fn whole_operands<const N: usize>(&mut self) -> Option<[Id; N]> {
        let operands = std::array::from_fn(|index| self.operand(index));
        let is_for_index = self.call.routine.bytecode.indexing.contains(self.call.at);
        let is_cheap = |(index, &id): (usize, &Id)| match self.graph[id].ty {
            Type::Integer => true,
            _ if self.graph.constant(id).is_some() || !self.profile.trusts(Speculation::Wholeness) => false,
            _ => self.profile.operand(index).is_whole() && (is_for_index || self.is_invariant(id)),
        };
        operands.iter().enumerate().all(is_cheap).then(|| operands.map(|operand| self.expect(operand, Type::Integer)))
    }

    fn on_integers(&mut self, operator: Operator) -> Option<Id> {
        use Operator::*;
        let is_likely = self.profile.trusts(Speculation::Wholeness) && !self.profile.result.has(Kinds::FRACTION);
        if !is_likely || !matches!(operator, Add | Append | Subtract | Multiply | Remainder) {
            return None;
        }
        let [mut a, mut b] = self.whole_operands()?;
        if operator == Remainder {
            (a, b) = (self.at_least(0, a, 0)?, self.at_least(1, b, 1)?);
            let Span(least, most) = self.graph[b].span;
            let rest = if least == most && (most as u64).is_power_of_two() {
                let mask = self.integer(most - 1);
                self.pure(Op::And, Type::Integer, &[a, mask])
            } else if self.wraps_once() {
                self.wrap_round(a, b)
            } else {
                self.pure(Op::Remainder, Type::Integer, &[a, b])
            };
            return Some(self.within(rest, Span(0, most)));
        }
        if operator == Multiply && a != b {
            (a, b) = self.without_negative_zero(a, b)?;
        }
        let (op, combine): (_, fn(i64, i64) -> Option<i64>) = match operator {
            Multiply => (Op::Multiply, i64::checked_mul),
            Subtract => (Op::Subtract, i64::checked_sub),
            _ => (Op::Add, i64::checked_add),
        };
        let span = match self.corners(a, b, combine) {
            Some(span) => span,
            None => {
                (a, b) = (self.narrow(a), self.narrow(b));
                self.corners(a, b, combine)?
            }
        };
        let result = self.pure(op, Type::Integer, &[a, b]);
        self.within(result, span);
        Some(if span.is_within(Span::EXACT) { result } else { self.narrow(result) })
    }

    /// The span of a result, unless it may overflow.
    fn corners(&self, a: Id, b: Id, combine: fn(i64, i64) -> Option<i64>) -> Option<Span> {
        let (a, b) = (self.graph[a].span, self.graph[b].span);
        let corners = [combine(a.0, b.0)?, combine(a.0, b.1)?, combine(a.1, b.0)?, combine(a.1, b.1)?];
        corners.into_iter().map(|corner| Span(corner, corner)).reduce(Span::with)
    }

    /// Zero times a negative number is -0, which an integer cannot be.
    fn without_negative_zero(&mut self, a: Id, b: Id) -> Option<(Id, Id)> {
        if self.graph[a].span.0 > 0 || self.graph[b].span.0 > 0 {
            return Some((a, b));
        }
        if self.is_invariant(a)
            && let Some(a) = self.at_least(0, a, 1)
        {
            return Some((a, b));
        }
        self.at_least(1, b, 1).map(|b| (a, b)).or_else(|| self.at_least(0, a, 0).zip(self.at_least(1, b, 0)))
    }

    /// An operand, made sure to be at least 0 or 1, if it always has been.
    fn at_least(&mut self, index: usize, integer: Id, least: i64) -> Option<Id> {
        let (seen, span) = (self.profile.operand(index), self.graph[integer].span);
        if span.0 >= least {
            return Some(integer);
        }
        if span.1 < least || seen.is_empty() || seen.has(Kinds::NEGATIVE) || least > 0 && seen.has(Kinds::ZERO) {
            return None;
        }
        let bound = self.integer(least);
        let holds = self.compare(Order::LessOrEqual, bound, integer);
        let sure = self.guard(integer, holds, Speculation::Wholeness);
        Some(self.within(sure, Span(least, span.1)))
    }

    fn wraps_once(&self) -> bool {
        self.profile.is_reached() && !self.profile.is_unusual
    }

    /// The remainder of a number or an integer that is from 0 up to twice the divisor. The subtraction is exact.
    fn wrap_round(&mut self, a: Id, b: Id) -> Id {
        let (ty, zero) = (self.graph[a].ty, self.integer(0));
        let (zero, less) = (self.expect(zero, ty), self.pure(Op::Subtract, ty, &[a, b]));
        let is_inside = self.compare(Order::Less, a, b);
        let mut rest = self.pure(Op::Select, ty, &[is_inside, a, less]);
        for holds in [self.compare(Order::LessOrEqual, zero, a), self.compare(Order::Less, less, b)] {
            rest = self.guard(rest, holds, Speculation::Quickness);
        }
        rest
    }

    /// A fused multiply rounds only once, so a remainder that lands in range is exact.
    fn remainder(&mut self, a: Id, b: Id) -> Id {
        let mut number = |op, inputs: &[Id]| self.pure(op, Type::Number, inputs);
        let size = number(Op::Abs, &[a]);
        let quotient = number(Op::Divide, &[size, b]);
        let quotient = number(Op::Floor, &[quotient]);
        let quotient = number(Op::Negate, &[quotient]);
        let (mut rest, zero) = (number(Op::MultiplyAdd, &[quotient, b, size]), self.number(0.0));
        for holds in [self.compare(Order::LessOrEqual, zero, rest), self.compare(Order::Less, rest, b)] {
            rest = self.guard(rest, holds, Speculation::Quickness);
        }
        self.pure(Op::CopySign, Type::Number, &[rest, a])
    }

    fn bitwise(&mut self, operator: Operator) -> Option<Id> {
        let op = match operator {
            Operator::BitAnd => Op::And,
            Operator::BitOr => Op::Or,
            Operator::BitXor => Op::Xor,
            Operator::ShiftLeft => Op::ShiftLeft,
            Operator::ShiftRight => Op::ShiftRight,
            _ => return None,
        };
        let bits = [self.low_bits(0)?, self.low_bits(1)?];
        let mask = bits.iter().map(|&id| self.graph[id].span).find(|span| op == Op::And && span.0 >= 0);
        let result = self.pure(op, Type::Integer, &bits);
        Some(self.within(result, mask.map_or(Span::SMALL, |mask| Span(0, mask.1))))
    }

    /// A whole operand as JavaScript's 32 bits.
    fn low_bits(&mut self, index: usize) -> Option<Id> {
        let operand = self.operand(index);
        if self.graph[operand].ty == Type::Integer {
            return Some(if self.graph[operand].span.is_within(Span::SMALL) { operand } else { self.wrap(operand) });
        }
        if !self.profile.operand(index).has(Kinds::FRACTION) {
            return self.index(index);
        }
        let number = self.operand_as(index, Type::Number).filter(|_| self.target.can_round)?;
        let below = self.pure(Op::Floor, Type::Number, &[number]);
        let is_whole = self.compare(Order::Equal, below, number);
        let whole = self.guard(number, is_whole, Speculation::Quickness);
        let whole = self.guard_size(whole, (1u64 << 51) as f64);
        Some(self.wrap(whole))
    }

    pub(super) fn negate(&mut self) -> Option<Id> {
        let number = self.operand_as(0, Type::Number)?;
        Some(match self.graph.constant(number).and_then(Value::as_number) {
            Some(constant) => self.constant(Value::number(-constant)),
            None => self.pure(Op::Negate, Type::Number, &[number]),
        })
    }

    /// An end of a counting loop, which is worth converting since it is used on every pass.
    pub(super) fn bound(&mut self) -> Option<Id> {
        let operand = self.operand(0);
        let is_whole = self.graph[operand].ty == Type::Integer
            || self.profile.operand(0).is_whole() && self.profile.trusts(Speculation::Wholeness);
        self.operand_as(0, if is_whole { Type::Integer } else { Type::Number })
    }
}

/// Whether it is a power of two, so that dividing by it and multiplying by its inverse agree.
fn has_exact_inverse(divisor: f64) -> bool {
    divisor.to_bits() << 12 == 0 && divisor.is_normal() && divisor.recip().is_normal()
}
