//! Fast paths for the sketch's vectors, as arithmetic on their three axes.
//!
//! A result is a virtual object, so a temporary vector costs no allocation.

use super::memory::{Region, Slot};
use super::{Builder, Ids};
use crate::math::{Real, vector};
use crate::script::jit::graph::{Allocation, Id, Op, Type};
use crate::script::jit::layout;
use crate::value::{Kind, Operator, Value};

/// As methods, these change their vector. A result that is not finite deoptimises, and the built-in handles it.
const CHANGES: [&str; 9] = ["set", "add", "sub", "mult", "div", "normalize", "limit", "setMag", "lerp"];

impl Builder<'_> {
    fn axis_slots(&mut self, handle: Id) -> [Slot; 3] {
        let address = self.address_of(handle, Kind::Vector);
        [0, 1, 2].map(|axis| Slot {
            address,
            offset: layout::VECTOR_XYZ + 8 * axis as i32,
            regions: self.regions(Region::Axis(axis)),
        })
    }

    /// The three axes of an operand, if it is expected to be a vector.
    pub(super) fn axes(&mut self, index: usize) -> Option<Ids> {
        let handle = self.operand_as(index, Type::Handle(Kind::Vector))?;
        let parts = self.state.virtual_object(handle).map(|object| object.parts.clone());
        Some(parts.unwrap_or_else(|| self.axis_slots(handle).into_iter().map(|slot| self.load_number(slot)).collect()))
    }

    /// Sets some axes of the first operand, and gives it.
    fn set_axes(&mut self, changes: impl IntoIterator<Item = (usize, Id)>) -> Option<Id> {
        let handle = self.operand_as(0, Type::Handle(Kind::Vector))?;
        let slots = self.state.virtual_object(handle).is_none().then(|| self.axis_slots(handle));
        for (axis, number) in changes {
            match slots {
                Some(slots) => self.store_value(slots[axis], number),
                None => self.state.virtual_object_mut(handle)?.parts[axis] = number,
            }
        }
        Some(handle)
    }

    pub(super) fn set_axis(&mut self, axis: usize) -> Option<Id> {
        let number = self.operand_as(1, Type::Number)?;
        self.set_axes([(axis, number)]).map(|_| self.constant(Value::UNIT))
    }

    /// A pattern with `v` for each vector operand and `n` for each number, and all their numbers in one list.
    fn flatten_operands(&mut self) -> Option<(String, Ids)> {
        let (mut pattern, mut numbers) = (String::new(), Ids::new());
        for index in 0..self.operand_count() {
            let is_vector = self.kind(index)? == Kind::Vector;
            pattern.push(if is_vector { 'v' } else { 'n' });
            numbers.extend(if is_vector {
                self.axes(index)?
            } else {
                Ids::from_slice(&[self.operand_as(index, Type::Number)?])
            });
        }
        Some((pattern, numbers))
    }

    pub(super) fn vector_builtin(&mut self, name: &str, is_method: bool) -> Option<Id> {
        let (pattern, mut numbers) = self.flatten_operands()?;
        if name == "createVector" && matches!(&*pattern, "" | "n" | "nn" | "nnn") {
            numbers.resize(3, self.number(0.0));
            return Some(self.new_virtual(Allocation::Vector, numbers));
        }
        // Only the methods take separate axes. For `Vector.add` and the like, a third argument is the vector to write
        // to.
        let is_by_axis = is_method && matches!(name, "set" | "add" | "sub") && matches!(&*pattern, "vnn" | "vnnn");
        if is_by_axis {
            numbers.resize(6, self.number(0.0));
        }
        let results = self.formula(&numbers, |terms| formula(name, if is_by_axis { "vv" } else { &pattern }, terms))?;
        if let [number] = results[..] {
            return Some(number);
        }
        if CHANGES.contains(&name) {
            let sum = results.iter().copied().reduce(|a, b| self.pure(Op::Add, Type::Number, &[a, b]))?;
            self.guard_size(sum, f64::INFINITY);
            if is_method {
                return self.set_axes(results.into_iter().enumerate());
            }
        }
        Some(self.new_virtual(Allocation::Vector, results))
    }

    pub(super) fn vector_operator(&mut self, operator: Operator) -> Option<Id> {
        let (pattern, numbers) = self.flatten_operands()?;
        let results = self.formula(&numbers, |terms| {
            Some(Vec::from(match (operator, &*pattern, terms) {
                (Operator::Add | Operator::Append, "vv", &[x, y, z, a, b, c]) => [x + a, y + b, z + c],
                (Operator::Subtract, "vv", &[x, y, z, a, b, c]) => [x - a, y - b, z - c],
                (Operator::Multiply, "vn", &[x, y, z, n]) | (Operator::Multiply, "nv", &[n, x, y, z]) => {
                    [x * n, y * n, z * n]
                }
                (Operator::Divide, "vn", &[x, y, z, n]) => vector::divide_unless_zero([x, y, z], [n; 3]),
                _ => return None,
            }))
        })?;
        Some(self.new_virtual(Allocation::Vector, results))
    }

    pub(super) fn negate_vector(&mut self) -> Option<Id> {
        let (axes, zero) = (self.axes(0)?, self.number(0.0));
        let results = axes.into_iter().map(|axis| self.pure(Op::Subtract, Type::Number, &[zero, axis])).collect();
        Some(self.new_virtual(Allocation::Vector, results))
    }
}

/// The result of a vector method: one number, or the three axes of a vector.
fn formula<R: Real>(name: &str, pattern: &str, numbers: &[R]) -> Option<Vec<R>> {
    let (&own, rest) = numbers.split_first_chunk::<3>()?;
    let with = |other: [R; 3], combine: fn(R, R) -> R| [0, 1, 2].map(|axis| combine(own[axis], other[axis]));
    Some(Vec::from(match (name, pattern, rest) {
        ("mag", "v", _) => return Some(vec![vector::length(own)]),
        ("magSq", "v", _) => return Some(vec![vector::dot(own, own)]),
        ("dist", "vv", &[x, y, z]) => return Some(vec![vector::distance(own, [x, y, z])]),
        ("dot", "vv", &[x, y, z]) => return Some(vec![vector::dot(own, [x, y, z])]),
        ("copy", "v", _) => own,
        ("set", "vv", &[x, y, z]) => [x, y, z],
        ("add", "vv", &[x, y, z]) => with([x, y, z], R::add),
        ("sub", "vv", &[x, y, z]) => with([x, y, z], R::sub),
        ("mult", "vn", &[n]) => with([n; 3], R::mul),
        ("div", "vn", &[n]) => vector::divide(own, [n; 3]),
        ("normalize", "v", _) => vector::normalize(own),
        ("limit", "vn", &[most]) => vector::limit(own, most),
        ("setMag", "vn", &[length]) => vector::with_length(own, length),
        ("lerp", "vvn", &[x, y, z, amount]) => vector::lerp(own, [x, y, z], amount),
        _ => return None,
    }))
}
