//! Reads and writes the fields of the library's objects, and says so when one holds the wrong thing.

use glam::DVec2;

use crate::api::Args;
use crate::value::{Fault, Heap, Outcome, Symbol, Value};

/// A kind of object that the library makes.
pub struct Class {
    pub name: &'static str,
    /// What errors call it.
    pub noun: &'static str,
    /// What errors ask for.
    pub wanted: &'static str,
}

impl Class {
    /// `physics` is what the library keeps for itself. It also tells its objects from a sketch's of the same name.
    pub fn make(&self, heap: &mut Heap, physics: Value, fields: &[(Symbol, Value)]) -> Record {
        let class = heap.shapes.built_in_class(self.name);
        let record = Record { value: heap.new_object(class), noun: self.noun };
        record.set(heap, name!(_physics), physics);
        record.set_all(heap, fields);
        record
    }

    pub fn of(&self, heap: &Heap, value: Value) -> Option<Record> {
        let is_instance = heap.field(value, name!(_physics)).is_some() && heap.class_name(value) == self.name;
        is_instance.then_some(Record { value, noun: self.noun })
    }

    pub fn argument(&self, heap: &Heap, args: Args, index: usize) -> Outcome<Record> {
        self.of(heap, args.get(index)).ok_or_else(|| args.wrong(index, self.wanted))
    }

    pub fn field(&self, heap: &Heap, owner: Record, name: Symbol) -> Outcome<Record> {
        self.of(heap, owner.get(heap, name)).ok_or_else(|| owner.wrong(heap, name, self.wanted))
    }
}

/// The numbers that make sense somewhere. NaN never does.
#[derive(Clone, Copy)]
pub enum Allowed {
    Finite,
    /// A size.
    Positive,
    /// A length, or a time.
    NotNegative,
    /// A mass.
    PositiveOrInfinite,
    /// A friction.
    NotNegativeOrInfinite,
}

impl Allowed {
    #[inline]
    fn number(self, value: Value) -> Option<f64> {
        value.as_number().filter(|&number| match self {
            Self::Finite => number.is_finite(),
            Self::Positive => number > 0.0 && number.is_finite(),
            Self::NotNegative => number >= 0.0 && number.is_finite(),
            Self::PositiveOrInfinite => number > 0.0,
            Self::NotNegativeOrInfinite => number >= 0.0,
        })
    }

    fn words(self) -> &'static str {
        match self {
            Self::Finite => "a finite number",
            Self::Positive => "a finite number that is more than 0",
            Self::NotNegative => "a finite number that is 0 or more",
            Self::PositiveOrInfinite => "a number that is more than 0",
            Self::NotNegativeOrInfinite => "a number that is 0 or more",
        }
    }

    pub fn argument(self, args: Args, index: usize) -> Outcome<f64> {
        self.number(args.get(index)).ok_or_else(|| args.wrong(index, self.words()))
    }
}

const POINT: &str = "a point (a vector, or a map with `x` and `y`)";
const NOT_FINITE: &str = "Look for a division by zero, or the square root of a negative number.";

/// An object, or a map of options, with the words that errors call it by.
#[derive(Clone, Copy)]
pub struct Record {
    pub value: Value,
    pub noun: &'static str,
}

impl Record {
    /// A missing field holds `()`.
    #[inline]
    pub fn get(self, heap: &Heap, name: Symbol) -> Value {
        heap.read_field(self.value, name).unwrap_or_default()
    }

    pub fn has(self, heap: &Heap, name: Symbol) -> bool {
        self.get(heap, name) != Value::UNIT
    }

    #[inline]
    pub fn set(self, heap: &mut Heap, name: Symbol, content: impl Into<Value>) {
        heap.put_field(self.value, name, content.into());
    }

    pub fn set_all(self, heap: &mut Heap, fields: &[(Symbol, Value)]) {
        fields.iter().for_each(|&(name, content)| self.set(heap, name, content));
    }

    /// A field that has fields of its own.
    #[inline]
    pub fn inner(self, heap: &Heap, name: Symbol, noun: &'static str) -> Self {
        Self { value: self.get(heap, name), noun }
    }

    #[inline]
    pub fn number(self, heap: &Heap, name: Symbol, allowed: Allowed) -> Outcome<f64> {
        allowed.number(self.get(heap, name)).ok_or_else(|| self.wrong(heap, name, allowed.words()))
    }

    #[inline]
    pub fn number_if_any(self, heap: &Heap, name: Symbol, allowed: Allowed) -> Outcome<Option<f64>> {
        match self.get(heap, name) {
            Value::UNIT => Ok(None),
            value => allowed.number(value).map(Some).ok_or_else(|| self.wrong(heap, name, allowed.words())),
        }
    }

    /// As in a condition, a number or `()` will do. The string `"false"` would count as true, so it will not.
    #[inline]
    pub fn flag(self, heap: &Heap, name: Symbol) -> Outcome<bool> {
        match self.get(heap, name) {
            Value::TRUE => Ok(true),
            Value::FALSE | Value::UNIT => Ok(false),
            value if value.as_number().is_some() => Ok(heap.truthy(value)),
            _ => Err(self.wrong(heap, name, "`true` or `false`")),
        }
    }

    #[inline]
    pub fn point(self, heap: &Heap, name: Symbol) -> Outcome<DVec2> {
        match as_point(heap, self.get(heap, name)) {
            Some(point) if point.is_finite() => Ok(point),
            Some(point) => Err(not_finite(&format!("The `{}` of {}", heap.names.text(name), self.noun), point)),
            None => Err(self.wrong(heap, name, POINT)),
        }
    }

    pub fn point_if_any(self, heap: &Heap, name: Symbol) -> Outcome<Option<DVec2>> {
        self.has(heap, name).then(|| self.point(heap, name)).transpose()
    }

    /// Changes the point in place, so that other names for it see the change.
    #[inline]
    pub fn set_point(self, heap: &mut Heap, name: Symbol, point: DVec2) {
        if !move_point(heap, self.get(heap, name), point) {
            let vector = new_point(heap, point);
            self.set(heap, name, vector);
        }
    }

    pub fn array(self, heap: &Heap, name: Symbol) -> Outcome<&[Value]> {
        heap.array(self.get(heap, name)).ok_or_else(|| self.wrong(heap, name, "an array"))
    }

    #[cold]
    pub fn wrong(self, heap: &Heap, name: Symbol, expected: &str) -> Box<Fault> {
        let (field, found) = (heap.names.text(name), self.get(heap, name));
        let (noun, described) = (self.noun, heap.describe(found));
        let fault = Fault::new(format!("The `{field}` of {noun} must be {expected}, but it is {described}."));
        match found.as_number() {
            Some(number) if !number.is_finite() => fault.hint(NOT_FINITE),
            _ => fault.blame_control(heap, &[found]),
        }
    }
}

#[cold]
fn not_finite(subject: &str, point: DVec2) -> Box<Fault> {
    let [x, y] = point.to_array().map(crate::value::format_number);
    Fault::new(format!("{subject} must have a finite `x` and `y`, but they are {x} and {y}.")).hint(NOT_FINITE)
}

#[inline]
fn as_point(heap: &Heap, value: Value) -> Option<DVec2> {
    let axis = |name| heap.field(value, name)?.as_number();
    heap.vector(value).map(|xyz| xyz.truncate()).or_else(|| Some(DVec2::new(axis(name!(x))?, axis(name!(y))?)))
}

/// `subject` starts the error's sentence: "A corner".
pub fn point(heap: &Heap, value: Value, subject: &str) -> Outcome<DVec2> {
    match as_point(heap, value) {
        Some(point) if point.is_finite() => Ok(point),
        Some(point) => Err(not_finite(subject, point)),
        None => Err(Fault::new(format!("{subject} must be {POINT}, but it is {}.", heap.describe(value)))),
    }
}

pub fn point_argument(heap: &Heap, args: Args, index: usize, subject: &str) -> Outcome<DVec2> {
    as_point(heap, args.get(index)).ok_or_else(|| args.wrong(index, POINT))?;
    point(heap, args.get(index), subject)
}

pub fn new_point(heap: &mut Heap, point: DVec2) -> Value {
    heap.new_vector(point.extend(0.0))
}

/// Tells whether the value was a point.
#[inline]
pub fn move_point(heap: &mut Heap, value: Value, to: DVec2) -> bool {
    if let Some(xyz) = heap.vector_mut(value) {
        (xyz.x, xyz.y) = (to.x, to.y);
        return true;
    }
    let is_point = as_point(heap, value).is_some();
    if is_point {
        heap.put_field(value, name!(x), to.x.into());
        heap.put_field(value, name!(y), to.y.into());
    }
    is_point
}

pub fn new_map(heap: &mut Heap, fields: &[(Symbol, Value)]) -> Value {
    let map = heap.new_map();
    fields.iter().for_each(|&(name, content)| heap.put_field(map, name, content));
    map
}

/// A string that the library itself spells.
pub fn word(heap: &mut Heap, text: &'static str) -> Value {
    heap.names.intern(text).text()
}

pub fn next_id(heap: &mut Heap) -> u32 {
    heap.store.last_id = heap.store.last_id.wrapping_add(1);
    heap.store.last_id
}
