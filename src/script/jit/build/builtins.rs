//! Built-ins that need no call, or that are known to leave the heap alone.

use std::cell::RefCell;
use std::ops::{Add, Div, Mul, Sub};

use super::super::graph::{Id, Op, Order, Regions, Type};
use super::super::profile::Bet;
use super::memory::Region;
use super::{Builder, Ids};
use crate::api::{Entry, Owner};
use crate::math::{Real, scalar, vector};
use crate::value::{Kind, Value};

/// Given numbers, these depend on nothing but settings.
const CALCULATIONS: &str = "abs sign floor ceil round trunc fract fraction min max constrain map norm lerp dist mag sq sqrt \
                            cbrt pow exp log log2 log10 isNaN isFinite sin cos tan asin acos atan atan2 degrees radians \
                            sinh cosh tanh noise int float";
/// Given numbers, these never fail, and change only their own state.
const CHANCES: &str = "random randomGaussian";

/// A number in the graph. Working with it adds nodes, so a formula in `math` is its own translation.
#[derive(Clone, Copy)]
pub struct Term<'t> {
    id: Id,
    add_node: &'t dyn Fn(Op, Type, &[Id]) -> Id,
}

impl Term<'_> {
    fn then(self, op: Op, inputs: &[Id]) -> Self {
        Self {
            id: (self.add_node)(op, if matches!(op, Op::Compare(_)) { Type::Truth } else { Type::Number }, inputs),
            ..self
        }
    }

    fn unary(self, op: Op) -> Self {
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

    fn sqrt(self) -> Self {
        self.unary(Op::Sqrt)
    }

    fn floor(self) -> Self {
        self.unary(Op::Floor)
    }

    fn is_less(self, other: Self) -> Id {
        self.then(Op::Compare(Order::Less), &[self.id, other.id]).id
    }

    fn is_equal(self, other: Self) -> Id {
        self.then(Op::Compare(Order::Equal), &[self.id, other.id]).id
    }

    fn choose(truth: Id, yes: Self, no: Self) -> Self {
        yes.then(Op::Select, &[truth, yes.id, no.id])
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
            Op::Constant(_) => builder.borrow_mut().free(op, ty),
            _ => builder.borrow_mut().pure(op, ty, inputs),
        };
        let terms: Vec<_> = numbers.iter().map(|&id| Term { id, add_node: &add_node }).collect();
        Some(work(&terms)?.iter().map(|term| term.id).collect())
    }

    pub(super) fn builtin(&mut self, entry: Entry) -> Option<Id> {
        let name = entry.builtin.name;
        let is_in = |names: &str| names.split_whitespace().any(|known| known == name);
        match entry.owner {
            Owner::Class("Vector") => Some(self.vector_builtin(entry, name)),
            Owner::Global if name == "createVector" => Some(self.vector_builtin(entry, name)),
            Owner::Global if name.starts_with("Vector.") => Some(self.vector_builtin(entry, &name["Vector.".len()..])),
            Owner::Global if (is_in(CALCULATIONS) || is_in(CHANCES)) && self.are_all(Kind::Number) => {
                self.on_whole_numbers(name).or_else(|| self.calculate(entry, is_in(CHANCES)))
            }
            Owner::Class("Array") if name == "len" => self.length(),
            Owner::Class("Array") if name == "push" && self.operand_count() == 2 => {
                let (item, _) = (self.escaped_operand(1), self.escaped_operand(0));
                let vec = self.sequence(Kind::Array)?;
                self.vec_push(vec, item);
                Some(self.constant(Value::UNIT))
            }
            _ => None,
        }
    }

    /// Indices that are kept in bounds stay integers.
    fn on_whole_numbers(&mut self, name: &str) -> Option<Id> {
        match (name, self.operand_count()) {
            ("floor" | "ceil" | "round" | "trunc", 1) => {
                Some(self.operand(0)).filter(|&id| self.graph[id].ty == Type::Integer)
            }
            ("min" | "max", 2) => self.whole_operands().map(|[a, b]| self.whole_extreme(name == "min", a, b)),
            ("constrain", 3) => self.whole_operands().map(|[whole, low, high]| {
                let capped = self.whole_extreme(true, whole, high);
                self.whole_extreme(false, capped, low)
            }),
            _ => None,
        }
    }

    fn whole_extreme(&mut self, wants_least: bool, a: Id, b: Id) -> Id {
        let first_wins = if wants_least { self.compare(Order::Less, a, b) } else { self.compare(Order::Less, b, a) };
        let winner = self.pure(Op::Select, Type::Integer, &[first_wins, a, b]);
        self.within(winner, self.graph[a].span.with(self.graph[b].span))
    }

    fn calculate(&mut self, entry: Entry, is_chance: bool) -> Option<Id> {
        let numbers: Ids =
            (0..self.operand_count()).map(|index| self.operand_as(index, Type::Number)).collect::<Option<_>>()?;
        let (name, can_round) = (entry.builtin.name, self.target.can_round);
        let is_square = numbers.get(1).and_then(|&id| self.graph.constant(id)) == Some(Value::number(2.0));
        let inline = self.formula(&numbers, |terms| {
            Some(vec![match (name, terms) {
                ("abs", &[n]) => n.unary(Op::Abs),
                ("sqrt", &[n]) => n.sqrt(),
                ("floor", &[n]) if can_round => n.floor(),
                ("ceil", &[n]) if can_round => n.unary(Op::Ceil),
                ("round", &[n]) if can_round => scalar::round(n),
                ("sq", &[n]) => n * n,
                ("pow", &[n, _]) if is_square => n * n,
                ("min", &[a, b]) => scalar::min(a, b),
                ("max", &[a, b]) => scalar::max(a, b),
                ("constrain", &[n, low, high]) => scalar::constrain(n, low, high),
                ("norm", &[n, start, stop]) => scalar::norm(n, start, stop),
                ("lerp", &[start, stop, amount]) => scalar::lerp(start, stop, amount),
                ("map", &[n, start1, stop1, start2, stop2]) => scalar::map(n, [start1, stop1], [start2, stop2]),
                ("mag", &[x, y]) => vector::length([x, y]),
                ("dist", &[x1, y1, x2, y2]) => vector::distance([x1, y1], [x2, y2]),
                _ => return None,
            }])
        });
        if let Some(result) = inline {
            return Some(result[0]);
        }
        let op = Op::Calculate(std::ptr::from_ref(entry.builtin).expose_provenance());
        if is_chance {
            let chance = self.in_order(op, Type::Number, &numbers);
            self.note_effect(Regions::default());
            return Some(chance);
        }
        let (ty, reads) = (Type::of(self.profile.result.kind()?), self.regions(Region::Setting));
        let result = self.place(op, Type::Any, &numbers, reads, None);
        Some(self.expect(result, ty))
    }

    pub(super) fn guard_finite(&mut self, number: Id) {
        let (size, infinity) = (self.pure(Op::Abs, Type::Number, &[number]), self.number(f64::INFINITY));
        let is_finite = self.compare(Order::Less, size, infinity);
        self.guard(number, is_finite, Bet::Quickness);
    }
}
