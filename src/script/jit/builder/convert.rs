//! Which kind an operand is expected to be, and the guards that make sure of it.

use super::Builder;
use crate::script::jit::graph::{Id, Op, Order, Span, Type};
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

    pub(super) fn are_all(&mut self, kind: Kind) -> bool {
        (0..self.operand_count()).all(|index| self.kind(index) == Some(kind))
    }

    /// A value as a type. The code is left if it is not of that type.
    pub(super) fn expect(&mut self, value: Id, ty: Type) -> Id {
        match (self.graph[value].ty, ty) {
            (own, _) if own == ty => value,
            (Type::Integer, Type::Number) | (_, Type::Any) => self.pure(Op::Convert, ty, &[value]),
            (Type::Any | Type::Number, Type::Integer) => {
                let number = self.expect(value, Type::Number);
                let (whole, again) = self.rounded(number);
                // By bits, which tells -0 from 0.
                let [number, again] = [number, again].map(|id| self.expect(id, Type::Any));
                let is_same = self.compare(Order::Equal, number, again);
                self.guard(whole, is_same, Speculation::Wholeness)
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
        self.within(wrapped, Span::SMALL)
    }

    /// An operand that is expected to be a number, as an integer. -0 counts as 0.
    pub(super) fn index(&mut self, index: usize) -> Option<Id> {
        let operand = self.operand(index);
        if self.graph[operand].ty == Type::Integer {
            return Some(operand);
        }
        let number = self.operand_as(index, Type::Number)?;
        let (whole, again) = self.rounded(number);
        let is_same = self.compare(Order::Equal, number, again);
        Some(self.guard(whole, is_same, Speculation::Quickness))
    }

    /// An integer that is sure to fit in 32 bits.
    pub(super) fn narrow(&mut self, integer: Id) -> Id {
        if self.graph[integer].span.is_within(Span::SMALL) {
            return integer;
        }
        let wrapped = self.wrap(integer);
        let fits = self.compare(Order::Equal, wrapped, integer);
        let narrow = self.guard(integer, fits, Speculation::Wholeness);
        self.within(narrow, Span::SMALL)
    }

    /// `content`, once the tag of the value that it came from is that of its type.
    pub(super) fn check_tag(&mut self, tag: Id, content: Id) -> Id {
        let kind = self.graph[content].ty.kind().unwrap_or(Kind::Number);
        let matches = self.is_among(tag, kind, kind);
        self.guard(content, matches, Speculation::Quickness)
    }

    /// Whether a tag is that of a kind from `first` to `last`.
    pub(super) fn is_among(&mut self, tag: Id, first: Kind, last: Kind) -> Id {
        let least = self.integer((if first == Kind::Number { Kind::Unit } else { first }.tag() as i32).into());
        match first {
            Kind::Number => self.compare(Order::Below, tag, least),
            _ if first == last => self.compare(Order::Equal, tag, least),
            _ => {
                let offset = self.pure(Op::Subtract, Type::Integer, &[tag, least]);
                let count = self.integer(last as i64 - first as i64 + 1);
                self.compare(Order::Below, offset, count)
            }
        }
    }

    /// A value that is sure to be a boolean, as a truth.
    pub(super) fn truth(&mut self, value: Id) -> Id {
        match self.graph[value].ty {
            Type::Truth => value,
            Type::Any => self.pure(Op::Convert, Type::Truth, &[value]),
            _ => self.constant(Value::FALSE),
        }
    }
}
