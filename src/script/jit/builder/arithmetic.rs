//! Fast paths for the operators on numbers.
//!
//! A sketch's numbers are all floats, but indices are quicker as integers. Where the profile has seen only whole
//! numbers we speculate on integers, and track the interval that each lies in. A guard is needed only where the
//! interval cannot rule out a result that a float would get differently: one past 2^53, or -0.

use super::Builder;
use crate::api::{Owner, table};
use crate::script::jit::graph::{Id, Interval, Op, Predicate, Type};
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
            return self.cx.heap.operate(operator, a, b).ok().map(|result| self.constant(result));
        }
        if let Some(whole) =
            self.bitwise(operator).or_else(|| self.with_whole_product(operator)).or_else(|| self.on_integers(operator))
        {
            return Some(whole);
        }
        // A product that may be -0 has to be a float. Its factors stay integers for `with_whole_product`.
        let is_for_index = self.call.routine.bytecode.indexing.contains(self.call.at);
        let [a, b] = match (operator == Multiply && is_for_index).then(|| self.whole_operands()).flatten() {
            Some(factors) => factors.map(|factor| self.expect(factor, Type::Number)),
            None => [self.operand_as(0, Type::Number)?, self.operand_as(1, Type::Number)?],
        };
        let (op, b) = match (operator, constants[1].and_then(Value::as_number)) {
            (Add | Append, _) => (Op::Add, b),
            (Subtract, _) => (Op::Subtract, b),
            (Multiply, _) => (Op::Multiply, b),
            (Divide, Some(divisor)) if has_exact_inverse(divisor) => (Op::Multiply, self.number(1.0 / divisor)),
            (Divide, _) => (Op::Divide, b),
            (Power, _) => return self.calculate(table().function(Owner::Global, "pow")?),
            (Remainder, _) if self.wraps_once() => return Some(self.remainder_by_subtraction(a, b)),
            (Remainder, _) if self.processor.can_round => return Some(self.remainder(a, b)),
            _ => return None,
        };
        Some(self.pure(op, Type::Number, &[a, b]))
    }

    /// The operands as integers, if that is cheap: each is one already, is loop-invariant, or feeds an index.
    pub(super) fn whole_operands<const N: usize>(&mut self) -> Option<[Id; N]> {
        let operands = std::array::from_fn(|index| self.operand(index));
        let is_for_index = self.call.routine.bytecode.indexing.contains(self.call.at);
        let is_cheap = |(index, &id): (usize, &Id)| match self.graph[id].ty {
            Type::Integer => true,
            _ if self.graph.constant(id).is_some() || !self.profile.trusts(Speculation::Integers) => false,
            _ => self.profile.operand(index).is_whole() && (is_for_index || self.is_invariant(id)),
        };
        operands.iter().enumerate().all(is_cheap).then(|| operands.map(|operand| self.expect(operand, Type::Integer)))
    }

    fn on_integers(&mut self, operator: Operator) -> Option<Id> {
        use Operator::*;
        let is_likely = self.profile.trusts(Speculation::Integers) && !self.profile.result.has(Kinds::FRACTION);
        if !is_likely || !matches!(operator, Add | Append | Subtract | Multiply | Remainder) {
            return None;
        }
        let [mut a, mut b] = self.whole_operands()?;
        if operator == Remainder {
            (a, b) = (self.at_least(0, a, 0)?, self.at_least(1, b, 1)?);
            let Interval(least, most) = self.graph[b].interval;
            let rest = if least == most && (most as u64).is_power_of_two() {
                let mask = self.integer(most - 1);
                self.pure(Op::And, Type::Integer, &[a, mask])
            } else if self.wraps_once() {
                self.remainder_by_subtraction(a, b)
            } else {
                self.pure(Op::Remainder, Type::Integer, &[a, b])
            };
            return Some(self.known_within(rest, Interval(0, most)));
        }
        if operator == Multiply && a != b {
            (a, b) = self.without_negative_zero(a, b)?;
        }
        let op = match operator {
            Multiply => Op::Multiply,
            Subtract => Op::Subtract,
            _ => Op::Add,
        };
        let interval = match self.result_interval(op, a, b) {
            Some(interval) => interval,
            None => {
                (a, b) = (self.narrow(a), self.narrow(b));
                self.result_interval(op, a, b)?
            }
        };
        let result = self.pure(op, Type::Integer, &[a, b]);
        self.known_within(result, interval);
        Some(if interval.is_within(Interval::EXACT) { result } else { self.narrow(result) })
    }

    /// An integer plus or minus a product of integers, as in `x + dx * k`. The sum is the same if the product is -0.
    fn with_whole_product(&mut self, operator: Operator) -> Option<Id> {
        let (mut whole, mut product) = (self.operand(0), self.operand(1));
        let op = match operator {
            Operator::Add | Operator::Append => Op::Add,
            Operator::Subtract => Op::Subtract,
            _ => return None,
        };
        if op == Op::Add && self.graph[product].ty == Type::Integer {
            (whole, product) = (product, whole);
        }
        let are_mixed = (self.graph[whole].ty, self.graph[product].ty) == (Type::Integer, Type::Number);
        (are_mixed && self.profile.trusts(Speculation::Integers)).then_some(())?;
        let product = match (self.graph[product].op, &self.graph[product].inputs[..]) {
            (Op::Multiply, &[a, b]) => {
                let (a, b) = (self.as_integer(a)?, self.as_integer(b)?);
                self.exactly(Op::Multiply, a, b)?
            }
            // A factor of 1 has been folded away.
            _ => self.as_integer(product)?,
        };
        self.exactly(op, whole, product)
    }

    /// The integer that a number was converted from, or that it is as a constant.
    fn as_integer(&mut self, number: Id) -> Option<Id> {
        let source = match self.graph.constant(number) {
            Some(value) => self.constant(value),
            None => *self.graph[number].inputs.first().filter(|_| self.graph[number].op == Op::Convert)?,
        };
        (self.graph[source].ty == Type::Integer).then_some(source)
    }

    /// An operation on integers, if their intervals show that a float could hold the result.
    fn exactly(&mut self, op: Op, a: Id, b: Id) -> Option<Id> {
        let interval = self.result_interval(op, a, b).filter(|interval| interval.is_within(Interval::EXACT))?;
        let result = self.pure(op, Type::Integer, &[a, b]);
        Some(self.known_within(result, interval))
    }

    fn result_interval(&self, op: Op, a: Id, b: Id) -> Option<Interval> {
        self.graph[a].interval.after(op, self.graph[b].interval)
    }

    /// Guards the factors of a product against giving -0, as zero times a negative number does. No integer is -0.
    fn without_negative_zero(&mut self, a: Id, b: Id) -> Option<(Id, Id)> {
        if self.graph[a].interval.0 > 0 || self.graph[b].interval.0 > 0 {
            return Some((a, b));
        }
        if self.is_invariant(a)
            && let Some(a) = self.at_least(0, a, 1)
        {
            return Some((a, b));
        }
        self.at_least(1, b, 1).map(|b| (a, b)).or_else(|| self.at_least(0, a, 0).zip(self.at_least(1, b, 0)))
    }

    /// Guards that an operand is at least `least`, which is 0 or 1. `None` if the profile has seen it lower.
    fn at_least(&mut self, index: usize, integer: Id, least: i64) -> Option<Id> {
        let (seen, interval) = (self.profile.operand(index), self.graph[integer].interval);
        if interval.0 >= least {
            return Some(integer);
        }
        if interval.1 < least || seen.is_empty() || seen.has(Kinds::NEGATIVE) || least > 0 && seen.has(Kinds::ZERO) {
            return None;
        }
        let bound = self.integer(least);
        let holds = self.compare(Predicate::LessOrEqual, bound, integer);
        let sure = self.guard(integer, holds, Speculation::Integers);
        Some(self.known_within(sure, Interval(least, interval.1)))
    }

    fn wraps_once(&self) -> bool {
        self.profile.is_reached() && !self.profile.is_unusual
    }

    /// `a % b` as one exact subtraction, guarded to `0 <= a < 2 * b`.
    fn remainder_by_subtraction(&mut self, a: Id, b: Id) -> Id {
        let (ty, zero) = (self.graph[a].ty, self.integer(0));
        let (zero, less) = (self.expect(zero, ty), self.pure(Op::Subtract, ty, &[a, b]));
        let is_inside = self.compare(Predicate::Less, a, b);
        let mut rest = self.pure(Op::Select, ty, &[is_inside, a, less]);
        for holds in [self.compare(Predicate::LessOrEqual, zero, a), self.compare(Predicate::Less, less, b)] {
            rest = self.guard(rest, holds, Speculation::FastPath);
        }
        rest
    }

    /// A fused multiply rounds only once, so a remainder that lands in range is exact.
    fn remainder(&mut self, a: Id, b: Id) -> Id {
        let divisor = self.graph.constant(b).and_then(Value::as_number).filter(|&divisor| has_exact_inverse(divisor));
        let inverse = divisor.map(|divisor| self.number(1.0 / divisor));
        let mut number = |op, inputs: &[Id]| self.pure(op, Type::Number, inputs);
        let size = number(Op::Abs, &[a]);
        let quotient = match inverse {
            Some(inverse) => number(Op::Multiply, &[size, inverse]),
            None => number(Op::Divide, &[size, b]),
        };
        let quotient = number(Op::Floor, &[quotient]);
        let quotient = number(Op::Negate, &[quotient]);
        let (mut rest, zero) = (number(Op::MultiplyAdd, &[quotient, b, size]), self.number(0.0));
        for holds in [self.compare(Predicate::LessOrEqual, zero, rest), self.compare(Predicate::Less, rest, b)] {
            rest = self.guard(rest, holds, Speculation::FastPath);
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
        let mask = bits.iter().map(|&id| self.graph[id].interval).find(|interval| op == Op::And && interval.0 >= 0);
        let result = self.pure(op, Type::Integer, &bits);
        Some(self.known_within(result, mask.map_or(Interval::SMALL, |mask| Interval(0, mask.1))))
    }

    /// `Math.imul` of whole numbers.
    pub(super) fn wrapping_product(&mut self) -> Option<Id> {
        let factors = [self.low_bits(0)?, self.low_bits(1)?];
        let (product, mask) = (self.pure(Op::Multiply, Type::Integer, &factors), self.integer(u32::MAX.into()));
        // The mask keeps the product, which may pass 2^53, out of vector lanes: they hold integers as floats.
        let low = self.pure(Op::And, Type::Integer, &[product, mask]);
        Some(self.wrap(low))
    }

    /// A whole operand as JavaScript's 32 bits.
    fn low_bits(&mut self, index: usize) -> Option<Id> {
        let operand = self.operand(index);
        if self.graph[operand].ty == Type::Integer {
            return Some(if self.graph[operand].interval.is_within(Interval::SMALL) {
                operand
            } else {
                self.wrap(operand)
            });
        }
        if !self.profile.operand(index).has(Kinds::FRACTION) {
            return self.index(index);
        }
        let number = self.operand_as(index, Type::Number).filter(|_| self.processor.can_round)?;
        let below = self.pure(Op::Floor, Type::Number, &[number]);
        let is_whole = self.compare(Predicate::Equal, below, number);
        let whole = self.guard(number, is_whole, Speculation::FastPath);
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

    /// An end of a `for` loop's range. It is used on every pass, so it is worth converting to an integer.
    pub(super) fn bound(&mut self) -> Option<Id> {
        let operand = self.operand(0);
        let is_whole = self.graph[operand].ty == Type::Integer
            || self.profile.operand(0).is_whole() && self.profile.trusts(Speculation::Integers);
        self.operand_as(0, if is_whole { Type::Integer } else { Type::Number })
    }
}

/// Whether it is a power of two, so that dividing by it and multiplying by its inverse agree.
fn has_exact_inverse(divisor: f64) -> bool {
    divisor.to_bits() << 12 == 0 && divisor.is_normal() && divisor.recip().is_normal()
}
