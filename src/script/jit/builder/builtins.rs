//! Intrinsics: built-ins that are compiled inline instead of being called.
//!
//! A pure built-in with no inline form becomes a call that can be shared and hoisted. The rest are left to
//! `runtime_calls`.

use super::memory::{Region, Slot};
use super::{Builder, Ids};
use crate::api::{Effects, Entry, Owner};
use crate::math::sine::{cosine, sine};
use crate::math::{AngleMode, Random, Real, scalar, vector};
use crate::script::jit::graph::{Id, Op, Predicate, Type, Width};
use crate::script::jit::layout;
use crate::script::jit::profile::Speculation;
use crate::value::{Kind, Value};

impl Builder<'_> {
    pub(super) fn builtin(&mut self, entry: Entry) -> Option<Id> {
        let name = entry.builtin.name;
        if let Some(result) =
            self.conversion(entry).or_else(|| self.color_builtin(entry)).or_else(|| self.pixel_builtin(entry))
        {
            return Some(result);
        }
        match entry.owner {
            Owner::Class("Vector") => self.vector_builtin(name, true),
            Owner::Global if name == "createVector" => self.vector_builtin(name, false),
            Owner::Global if name.starts_with("Vector.") => self.vector_builtin(&name["Vector.".len()..], false),
            Owner::Global if name == "random" && self.are_all(Kind::Number) => self.random(layout::RANDOM_STATE),
            Owner::Global if name == "Math.random" => self.random(layout::SIDE_RANDOM_STATE),
            Owner::Global if entry.effects() == Effects::PURE && self.are_all(Kind::Number) => {
                self.on_whole_numbers(name).or_else(|| self.sine(name)).or_else(|| self.calculate(entry))
            }
            // The importer pads an array before each item that it sets, and mostly there is nothing to add.
            Owner::Class("Array") if name == "pad" && !self.profile.is_unusual => {
                let (array, least) = (self.escaped_operand(0), self.index(1)?);
                let vec = self.sequence(Kind::Array)?;
                let length = self.vec_length(vec);
                let is_long_enough = self.compare(Predicate::LessOrEqual, least, length);
                self.guard(length, is_long_enough, Speculation::FastPath);
                Some(array)
            }
            Owner::Class("String") if matches!(name, "charAt" | "at") => self.letter(),
            Owner::Class("String") if name == "charCodeAt" => self.letter_code(),
            Owner::Class("String") if name.starts_with("replace") => self.plain_replace(entry),
            Owner::Class("String") if name == "len" => self.text_length(),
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

    /// Rounds or clamps integers without converting them, so that a clamped index stays an integer.
    fn on_whole_numbers(&mut self, name: &str) -> Option<Id> {
        match (name, self.operand_count()) {
            ("floor" | "ceil" | "round" | "trunc" | "Number" | "float", 1) => {
                Some(self.operand(0)).filter(|&id| self.graph[id].ty == Type::Integer)
            }
            ("int", 1) => self.truncated(),
            ("Math.imul", 2) => self.wrapping_product(),
            ("min" | "max", 2) => self.whole_operands().map(|[a, b]| self.whole_extreme(name == "min", a, b)),
            ("constrain", 3) => self.whole_operands().map(|[whole, low, high]| {
                let capped = self.whole_extreme(true, whole, high);
                self.whole_extreme(false, capped, low)
            }),
            _ => None,
        }
    }

    /// `int` wraps at 32 bits.
    fn truncated(&mut self) -> Option<Id> {
        let mut number = self.numeric_operand(0).filter(|_| self.processor.can_round)?;
        if self.graph[number].ty == Type::Number {
            let within = self.guard_size(number, (1u64 << 51) as f64);
            let size = self.pure(Op::Abs, Type::Number, &[within]);
            let whole = self.pure(Op::Floor, Type::Number, &[size]);
            number = self.pure(Op::CopySign, Type::Number, &[whole, within]);
        }
        Some(self.wrap(number))
    }

    fn whole_extreme(&mut self, wants_least: bool, a: Id, b: Id) -> Id {
        let first_wins =
            if wants_least { self.compare(Predicate::Less, a, b) } else { self.compare(Predicate::Less, b, a) };
        let winner = self.pure(Op::Select, Type::Integer, &[first_wins, a, b]);
        self.known_within(winner, self.graph[a].interval.with(self.graph[b].interval))
    }

    pub(super) fn numbers(&mut self) -> Option<Ids> {
        (0..self.operand_count()).map(|index| self.operand_as(index, Type::Number)).collect()
    }

    /// `offset` is where the context keeps the state of the stream.
    fn random(&mut self, offset: i32) -> Option<Id> {
        let (mut numbers, context) = (self.numbers()?, self.floating(Op::Context, Type::Integer));
        let slot = Slot { address: context, offset, regions: self.regions(Region::Random) };
        let mut state = self.load(Width::Half, Type::Integer, slot);
        for (op, by) in [Op::Multiply, Op::Add, Op::And].into_iter().zip(Random::ADVANCE.into_iter().chain([u32::MAX]))
        {
            let by = self.integer(by.into());
            state = self.pure(op, Type::Integer, &[state, by]);
        }
        self.append(Op::Store(Width::Half, slot.offset), Type::Any, &[context, state]);
        self.note_effect(slot.regions);
        numbers.insert(0, self.expect(state, Type::Number));
        let result = self.formula(&numbers, |terms| {
            let unit = terms[0] * terms[0].constant(Random::SCALE);
            Some(vec![match terms[1..] {
                [most] => unit * most,
                [a, b] => scalar::between(a, b, unit),
                _ => unit,
            }])
        });
        Some(result?[0])
    }

    /// The radians in one of the sketch's units of angle.
    fn angle_unit(&mut self) -> Id {
        let [degree, radian] = [AngleMode::Degrees, AngleMode::Radians].map(|mode| self.number(mode.to_radians(1.0)));
        if self.cx.angle_mode == AngleMode::Radians && !self.machine.program.sets_angle_mode {
            return radian;
        }
        let (context, regions) = (self.floating(Op::Context, Type::Integer), self.regions(Region::Setting));
        let mode =
            self.load(Width::Byte, Type::Integer, Slot { address: context, offset: layout::ANGLE_MODE, regions });
        let degrees = self.integer(AngleMode::Degrees as i64);
        let is_in_degrees = self.compare(Predicate::Equal, mode, degrees);
        self.pure(Op::Select, Type::Number, &[is_in_degrees, degree, radian])
    }

    fn sine(&mut self, name: &str) -> Option<Id> {
        (matches!(name, "sin" | "cos") && self.processor.can_round).then_some(())?;
        let (angle, unit) = (self.numbers()?[0], self.angle_unit());
        let radians = self.pure(Op::Multiply, Type::Number, &[angle, unit]);
        let result =
            self.formula(&[radians], |terms| Some(vec![if name == "sin" { sine(terms[0]) } else { cosine(terms[0]) }]));
        Some(result?[0])
    }

    pub(super) fn calculate(&mut self, entry: Entry) -> Option<Id> {
        let numbers = self.numbers()?;
        let (name, can_round) = (entry.builtin.name, self.processor.can_round);
        let is_square = numbers.get(1).and_then(|&id| self.graph.constant(id)) == Some(Value::number(2.0));
        let inline = self.formula(&numbers, |terms| {
            Some(vec![match (name, terms) {
                ("Number" | "float", &[n]) => n,
                ("sign", &[n]) => scalar::sign(n),
                ("trunc", &[n]) if can_round => Real::choose(n.is_less(n.constant(0.0)), n.unary(Op::Ceil), n.floor()),
                ("Math.fround", &[n]) => n.unary(Op::RoundToSingle),
                ("Math.hypot", &[a, b]) => scalar::hypotenuse_of_sides(a.abs(), b.abs()),
                ("abs", &[n]) => n.abs(),
                ("sqrt", &[n]) => n.sqrt(),
                ("floor", &[n]) if can_round => n.floor(),
                ("ceil", &[n]) if can_round => n.unary(Op::Ceil),
                ("round", &[n]) if can_round => scalar::round(n),
                ("radians", &[n]) => n * n.constant(1f64.to_radians()),
                ("degrees", &[n]) => n * n.constant(1f64.to_degrees()),
                ("sq", &[n]) => n * n,
                ("pow", &[n, _]) if is_square => n * n,
                ("min", &[_, _, ..]) => terms.iter().copied().reduce(scalar::min)?,
                ("max", &[_, _, ..]) => terms.iter().copied().reduce(scalar::max)?,
                ("constrain", &[n, low, high]) => scalar::constrain(n, low, high),
                ("norm", &[n, start, stop]) => scalar::norm(n, start, stop),
                ("lerp", &[start, stop, amount]) => scalar::lerp(start, stop, amount),
                ("map", &[n, start1, stop1, start2, stop2]) => scalar::map(n, [start1, stop1], [start2, stop2]),
                ("mag", &[x, y]) => vector::length([x, y]),
                ("dist", &[x1, y1, x2, y2]) => vector::distance([x1, y1], [x2, y2]),
                ("dist", &[x1, y1, z1, x2, y2, z2]) => vector::distance([x1, y1, z1], [x2, y2, z2]),
                _ => return None,
            }])
        });
        if let Some(result) = inline {
            return Some(result[0]);
        }
        let op = Op::PureCall(std::ptr::from_ref(entry.builtin).expose_provenance());
        let (ty, reads) = (Type::of(self.profile.result.kind()?), self.regions(Region::Setting));
        let result = self.numbered(op, Type::Any, &numbers, reads, None);
        Some(self.expect(result, ty))
    }

    /// Guards that a number lies strictly between `-limit` and `limit`.
    pub(super) fn guard_size(&mut self, number: Id, limit: f64) -> Id {
        let (size, limit) = (self.pure(Op::Abs, Type::Number, &[number]), self.number(limit));
        let is_within = self.compare(Predicate::Less, size, limit);
        self.guard(number, is_within, Speculation::FastPath)
    }
}
