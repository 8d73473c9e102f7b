//! Type speculation: which kind an operand is expected to be, and the guards that check and unbox it.
//!
//! A node's own type is certain. Where that is `Any`, the profile supplies a guess, and a guard on the value's tag
//! turns the guess into a node of the narrower type.

use super::Builder;
use crate::script::jit::graph::{Id, Interval, Op, Predicate, Type};
use crate::script::jit::profile::Speculation;
use crate::value::{Kind, Value};

impl Builder<'_> {
    /// The kind that an operand is sure to be, or has always been.
    pub(super) fn kind(&mut self, index: usize) -> Option<Kind> {
        let operand = self.operand(index);
        self.graph[operand].ty.kind().or_else(|| self.profile.operand(index).kind())
    }

    /// An operand as a type, if it is expected to be of that type's kind.
    pub(super) fn operand_as(&mut self, index: usize, ty: Type) -> Option<Id> {
        let operand = self.operand(index);
        (self.kind(index) == ty.kind()).then(|| self.expect(operand, ty))
    }

    /// An operand that is expected to be a number. It stays an integer if it is one.
    pub(super) fn numeric_operand(&mut self, index: usize) -> Option<Id> {
        let operand = self.operand(index);
        if self.graph[operand].ty == Type::Integer { Some(operand) } else { self.operand_as(index, Type::Number) }
    }

    pub(super) fn are_all(&mut self, kind: Kind) -> bool {
        (0..self.operand_count()).all(|index| self.kind(index) == Some(kind))
    }

    /// Converts a value to a type, and deoptimises if it is not of that type.
    pub(super) fn expect(&mut self, value: Id, ty: Type) -> Id {
        match (self.graph[value].ty, ty) {
            (own, _) if own == ty => value,
            (Type::Integer, Type::Number) | (_, Type::Any) => self.pure(Op::Convert, ty, &[value]),
            (Type::Any | Type::Number, Type::Integer) => {
                let number = self.expect(value, Type::Number);
                let (whole, again) = self.rounded(number);
                // Compares the bits, since `==` cannot tell -0 from 0.
                let [number, again] = [number, again].map(|id| self.expect(id, Type::Any));
                let is_same = self.compare(Predicate::Equal, number, again);
                self.guard(whole, is_same, Speculation::Integers)
            }
            _ => {
                let value = self.expect(value, Type::Any);
                let (tag, content) =
                    (self.pure(Op::Tag, Type::Integer, &[value]), self.pure(Op::Convert, ty, &[value]));
                self.check_tag(tag, content)
            }
        }
    }

    /// The nearest whole number, wrapped to 32 bits: as an integer, and as a number again.
    fn rounded(&mut self, number: Id) -> (Id, Id) {
        let whole = self.wrap(number);
        (whole, self.expect(whole, Type::Number))
    }

    pub(super) fn wrap(&mut self, value: Id) -> Id {
        let wrapped = self.pure(Op::Wrap, Type::Integer, &[value]);
        self.known_within(wrapped, Interval::SMALL)
    }

    /// An operand that is expected to be a number, as an integer. -0 counts as 0.
    pub(super) fn index(&mut self, index: usize) -> Option<Id> {
        let operand = self.operand(index);
        if self.graph[operand].ty == Type::Integer {
            return Some(operand);
        }
        let number = self.operand_as(index, Type::Number)?;
        let (whole, again) = self.rounded(number);
        let is_same = self.compare(Predicate::Equal, number, again);
        Some(self.guard(whole, is_same, Speculation::FastPath))
    }

    /// Guards that an integer fits in 32 bits.
    pub(super) fn narrow(&mut self, integer: Id) -> Id {
        if self.graph[integer].interval.is_within(Interval::SMALL) {
            return integer;
        }
        let wrapped = self.wrap(integer);
        let fits = self.compare(Predicate::Equal, wrapped, integer);
        let narrow = self.guard(integer, fits, Speculation::Integers);
        self.known_within(narrow, Interval::SMALL)
    }

    /// Guards that `tag` matches the type of `content`, which is the unboxed value that the tag came with.
    pub(super) fn check_tag(&mut self, tag: Id, content: Id) -> Id {
        let kind = self.graph[content].ty.kind().unwrap_or(Kind::Number);
        let matches = self.is_among(tag, kind, kind);
        self.guard(content, matches, Speculation::FastPath)
    }

    /// Whether a tag is that of a kind from `first` to `last`.
    pub(super) fn is_among(&mut self, tag: Id, first: Kind, last: Kind) -> Id {
        let least = self.integer((if first == Kind::Number { Kind::Unit } else { first }.tag() as i32).into());
        match first {
            Kind::Number => self.compare(Predicate::Below, tag, least),
            _ if first == last => self.compare(Predicate::Equal, tag, least),
            _ => {
                let offset = self.pure(Op::Subtract, Type::Integer, &[tag, least]);
                let count = self.integer(last as i64 - first as i64 + 1);
                self.compare(Predicate::Below, offset, count)
            }
        }
    }

    /// Unboxes a value that is already known to be a boolean.
    pub(super) fn as_boolean(&mut self, value: Id) -> Id {
        match self.graph[value].ty {
            Type::Boolean => value,
            Type::Any => self.pure(Op::Convert, Type::Boolean, &[value]),
            _ => self.constant(Value::FALSE),
        }
    }
}
