//! What `+`, `<` and the other operators mean.

use glam::DVec3;

use super::{Fault, Heap, Kind, Outcome, Range, Timestamp, Value};
use crate::math::{scalar, vector};

/// An operator with two operands.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Operator {
    Add,
    /// `+=`, which differs from `Add` only in growing an array or a map in place.
    Append,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    BitAnd,
    BitOr,
    BitXor,
    ShiftLeft,
    ShiftRight,
    Until,
    Through,
    /// `in`, with the container first.
    Contains,
}

use Operator::*;

const SPELLINGS: [(Operator, &str); 21] = [
    (Add, "+"),
    (Append, "+="),
    (Subtract, "-"),
    (Multiply, "*"),
    (Divide, "/"),
    (Remainder, "%"),
    (Power, "**"),
    (Equal, "=="),
    (NotEqual, "!="),
    (Less, "<"),
    (LessOrEqual, "<="),
    (Greater, ">"),
    (GreaterOrEqual, ">="),
    (BitAnd, "&"),
    (BitOr, "|"),
    (BitXor, "^"),
    (ShiftLeft, "<<"),
    (ShiftRight, ">>"),
    (Until, ".."),
    (Through, "..="),
    (Contains, "in"),
];

impl Operator {
    pub fn from_spelling(spelling: &str) -> Option<Self> {
        SPELLINGS.iter().find(|entry| entry.1 == spelling).map(|entry| entry.0)
    }

    pub fn spelling(self) -> &'static str {
        SPELLINGS[self as usize].1
    }

    /// The answer of a comparison that depends on order. Other operators give `None`.
    pub(super) fn order<T: PartialOrd>(self, a: T, b: T) -> Option<bool> {
        match self {
            Less => Some(a < b),
            LessOrEqual => Some(a <= b),
            Greater => Some(a > b),
            GreaterOrEqual => Some(a >= b),
            _ => None,
        }
    }
}

/// `a % b`, with the sign of `a`.
#[inline]
pub fn remainder(a: f64, b: f64) -> f64 {
    // Wrapping a position round the canvas is the usual case, and needs no division.
    if 0.0 <= a && a < b {
        a
    } else if b <= a && a < b + b {
        a - b
    } else {
        a % b
    }
}

/// A whole number as JavaScript's bit operators see it.
fn to_int32(number: f64) -> Option<i32> {
    (number.fract() == 0.0).then_some((number % 4_294_967_296.0) as i64 as i32)
}

impl Heap {
    pub fn operate(&mut self, operator: Operator, a: Value, b: Value) -> Outcome {
        let result = match (operator, a.as_number(), b.as_number()) {
            (Equal, ..) => Some(self.same(a, b).into()),
            (NotEqual, ..) => Some((!self.same(a, b)).into()),
            (Contains, ..) => self.contains(a, b).map(Value::from),
            (_, Some(a), Some(b)) => self.operate_on_numbers(operator, a, b),
            (Add | Append, ..) if a.is_text() => {
                return self.check_overdraft().and_then(|()| self.concatenate(&[a, b]));
            }
            _ if a.is(Kind::Vector) && !b.is_text() || b.is(Kind::Vector) && a.as_number().is_some() => {
                self.operate_on_vectors(operator, a, b)
            }
            _ => self.operate_on_others(operator, a, b)?,
        };
        result.ok_or_else(|| self.mismatch(operator, a, b))
    }

    fn operate_on_numbers(&mut self, operator: Operator, a: f64, b: f64) -> Option<Value> {
        let bits = |combine: fn(i32, i32) -> i32| Some(f64::from(combine(to_int32(a)?, to_int32(b)?)));
        Some(Value::number(match operator {
            Add | Append => a + b,
            Subtract => a - b,
            Multiply => a * b,
            Divide => a / b,
            Remainder => remainder(a, b),
            Power => scalar::power(a, b),
            BitAnd => bits(|a, b| a & b)?,
            BitOr => bits(|a, b| a | b)?,
            BitXor => bits(|a, b| a ^ b)?,
            ShiftLeft => bits(|a, b| a.wrapping_shl(b as u32))?,
            ShiftRight => bits(|a, b| a.wrapping_shr(b as u32))?,
            Until | Through => {
                return Some(self.new_native(Range { start: a, end: b, step: 1.0, inclusive: operator == Through }));
            }
            _ => return operator.order(a, b).map(Value::from),
        }))
    }

    fn operate_on_vectors(&mut self, operator: Operator, a: Value, b: Value) -> Option<Value> {
        let (left, right) = (self.vector(a), self.vector(b));
        let result = match operator {
            Add | Append => left? + right?,
            Subtract => left? - right?,
            Multiply => left.or(a.as_number().map(DVec3::splat))? * right.or(b.as_number().map(DVec3::splat))?,
            Divide => vector::divide_unless_zero(left?, right.or(b.as_number().map(DVec3::splat))?),
            _ => return None,
        };
        Some(self.new_vector(result))
    }

    fn operate_on_others(&mut self, operator: Operator, a: Value, b: Value) -> Outcome<Option<Value>> {
        self.check_overdraft()?;
        if let Some(&time) = self.native::<Timestamp>(a).filter(|_| !b.is_text()) {
            return Ok(self.operate_on_timestamp(operator, time, b));
        }
        let both = |kind| a.is(kind) && b.is(kind);
        Ok(match operator {
            Append if a.is(Kind::Array) => {
                let added = self.array(b).map_or_else(|| vec![b], <[Value]>::to_vec);
                self.grow_array(a, added.len())?.extend(added);
                Some(a)
            }
            Append if both(Kind::Object) => {
                let added: Vec<_> =
                    self.entries_as_added(b).into_iter().map(|(key, item)| (key.to_owned(), item)).collect();
                for (key, item) in added {
                    self.put_entry(a, &key, item);
                }
                Some(a)
            }
            Add if both(Kind::Array) || both(Kind::Object) => {
                let copy = self.shallow_copy(a);
                Some(self.operate(Append, copy, b)?)
            }
            Add | Append if b.is_text() => Some(self.concatenate(&[a, b])?),
            BitAnd if both(Kind::Boolean) => Some((a == Value::TRUE && b == Value::TRUE).into()),
            BitOr if both(Kind::Boolean) => Some((a == Value::TRUE || b == Value::TRUE).into()),
            BitXor if both(Kind::Boolean) => Some((a != b).into()),
            Subtract => {
                let rest = self.text(a).zip(self.text(b)).map(|(text, unwanted)| text.replace(unwanted, ""));
                rest.map(|rest| self.new_text(rest))
            }
            _ => self.text(a).zip(self.text(b)).and_then(|(a, b)| operator.order(a, b)).map(Value::from),
        })
    }

    #[cold]
    fn mismatch(&self, operator: Operator, a: Value, b: Value) -> Box<Fault> {
        let (left, right) = if operator == Contains { (b, a) } else { (a, b) };
        let spelling = operator.spelling();
        let fault =
            Fault::new(format!("`{spelling}` cannot be used on {} and {}.", self.describe(left), self.describe(right)));
        let either = |test: fn(Value) -> bool| test(a) || test(b);
        let fault = if a.as_number().is_some() && b.as_number().is_some() && operator != Contains {
            fault.hint("Bit operators need whole numbers, which `floor` gives. For a power, write `**`.")
        } else if either(|value| value.is(Kind::Vector)) {
            fault.hint("For one number from a vector, use its `x`, its `y` or its `mag()`.")
        } else if either(Value::is_text) {
            fault.hint("`float(text)` turns a string into a number.")
        } else if either(|value| value.is(Kind::Boolean)) && operator.order(0, 0).is_some() {
            fault.hint("Write `a < b && b < c` to compare three things.")
        } else if either(|value| value.is(Kind::Boolean)) {
            fault.hint("`int(x)` turns `true` and `false` into 1 and 0.")
        } else if either(|value| value.is(Kind::Function)) {
            fault.hint("To use a function's result, call it with brackets: `name()`.")
        } else {
            fault
        };
        fault.blame_control(self, &[a, b]).blame_unset(&[a, b])
    }

    /// Unary minus.
    pub fn negate(&mut self, value: Value) -> Outcome {
        match (value.as_number(), self.vector(value)) {
            (Some(number), _) => Ok(Value::number(-number)),
            (_, Some(xyz)) => Ok(self.new_vector(DVec3::ZERO - xyz)),
            _ => Err(Fault::new(format!("`-` cannot be used on {}.", self.describe(value)))
                .blame_control(self, &[value])
                .blame_unset(&[value])),
        }
    }

    /// What a function has answered, when it was asked whether an item passes a test.
    #[inline]
    pub fn verdict(&self, result: Value) -> Outcome<bool> {
        result.as_bool().ok_or_else(|| {
            Fault::new(format!("The test must give `true` or `false`, but it gave {}.", self.describe(result)))
                .hint("End it with a comparison, as in `|n| n > 0`.")
        })
    }

    /// The value as a condition.
    pub fn condition(&self, value: Value) -> Outcome<bool> {
        value.as_bool().ok_or_else(|| {
            Fault::new(format!("A condition must be `true` or `false`, but this is {}.", self.describe(value)))
                .hint("Compare it with something, as in `x != 0` or `x != ()`, or write `boolean(x)`.")
                .blame_control(self, &[value])
        })
    }
}
