//! Compiles the formulas in `math` without a second copy of them.
//!
//! They are generic over [`Real`]. Called with `f64` they calculate, and called with [`Term`] they add the nodes for
//! the same calculation, so every tier gets the same bits.

use std::cell::RefCell;
use std::ops::{Add, Div, Mul, Sub};

use super::{Builder, Ids};
use crate::math::Real;
use crate::script::jit::graph::{Id, Op, Predicate, Type, Width};

/// A number in the graph. Arithmetic on it adds nodes.
#[derive(Clone, Copy)]
pub struct Term<'t> {
    id: Id,
    add_node: &'t dyn Fn(Op, Type, &[Id]) -> Id,
}

impl Term<'_> {
    fn then(self, op: Op, inputs: &[Id]) -> Self {
        Self {
            id: (self.add_node)(op, if matches!(op, Op::Compare(_)) { Type::Boolean } else { Type::Number }, inputs),
            ..self
        }
    }

    pub fn unary(self, op: Op) -> Self {
        self.then(op, &[self.id])
    }
}

macro_rules! operators {
    ($($name:ident $method:ident $op:ident),*) => {$(
        impl $name for Term<'_> {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                self.then(Op::$op, &[self.id, other.id])
            }
        }
    )*};
}

operators!(Add add Add, Sub sub Subtract, Mul mul Multiply, Div div Divide);

impl Real for Term<'_> {
    type Truth = Id;

    fn constant(self, number: f64) -> Self {
        self.then(Op::Constant(number.to_bits()), &[])
    }

    fn abs(self) -> Self {
        self.unary(Op::Abs)
    }

    fn sqrt(self) -> Self {
        self.unary(Op::Sqrt)
    }

    fn floor(self) -> Self {
        self.unary(Op::Floor)
    }

    fn mul_add(self, factor: Self, addend: Self) -> Self {
        self.then(Op::MultiplyAdd, &[self.id, factor.id, addend.id])
    }

    fn look_up<const ROWS: usize>(self, table: &'static [[f64; 4]; ROWS]) -> [Self; 4] {
        let integer = |op, inputs: &[Id]| (self.add_node)(op, Type::Integer, inputs);
        let [start, last] =
            [table.as_ptr().expose_provenance(), ROWS - 1].map(|word| integer(Op::Constant(word as u64), &[]));
        let index = integer(Op::And, &[integer(Op::Wrap, &[self.id]), last]);
        let row = integer(Op::Item(size_of::<[f64; 4]>()), &[start, index]);
        [0, 8, 16, 24].map(|offset| self.then(Op::Load(Width::Word, offset), &[row]))
    }

    fn is_less(self, other: Self) -> Id {
        self.then(Op::Compare(Predicate::Less), &[self.id, other.id]).id
    }

    fn is_equal(self, other: Self) -> Id {
        self.then(Op::Compare(Predicate::Equal), &[self.id, other.id]).id
    }

    fn choose(truth: Id, yes: Self, no: Self) -> Self {
        yes.then(Op::Select, &[truth, yes.id, no.id])
    }

    fn or_else(self, [first, second]: [Id; 2], function: fn(f64) -> f64, argument: Self) -> Self {
        self.then(Op::OrElse(function as usize), &[self.id, argument.id, first, second])
    }
}

impl Builder<'_> {
    /// Adds the nodes of a formula, if it has one for these numbers.
    pub(super) fn formula(
        &mut self,
        numbers: &[Id],
        work: impl for<'t> FnOnce(&[Term<'t>]) -> Option<Vec<Term<'t>>>,
    ) -> Option<Ids> {
        let builder = RefCell::new(self);
        let add_node = |op, ty, inputs: &[Id]| match op {
            Op::Constant(_) => builder.borrow_mut().floating(op, ty),
            _ => builder.borrow_mut().pure(op, ty, inputs),
        };
        let terms: Vec<_> = numbers.iter().map(|&id| Term { id, add_node: &add_node }).collect();
        Some(work(&terms)?.iter().map(|term| term.id).collect())
    }
}
