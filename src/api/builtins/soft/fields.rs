//! Reads and writes the fields of soft-body objects, which a sketch may have set to anything.

use glam::DVec2;

use crate::value::{Fault, Heap, Kind, Outcome, Symbol, Value, format_number};

const X: Symbol = Symbol::letter(b'x');
const Y: Symbol = Symbol::letter(b'y');

/// A field's name: as text, or interned ahead of a long loop.
pub trait Name: Copy {
    fn read(self, heap: &Heap, object: Value) -> Option<Value>;
    fn spelling(self, heap: &Heap) -> &str;
}

impl Name for Symbol {
    #[inline]
    fn read(self, heap: &Heap, object: Value) -> Option<Value> {
        heap.field(object, self)
    }

    fn spelling(self, heap: &Heap) -> &str {
        heap.names.text(self)
    }
}

impl Name for &'static str {
    #[inline]
    fn read(self, heap: &Heap, object: Value) -> Option<Value> {
        heap.entry(object, self)
    }

    fn spelling(self, _: &Heap) -> &str {
        self
    }
}

/// A world, a particle, a spring, a behavior, a rectangle or a point.
#[derive(Clone, Copy, PartialEq)]
pub struct Item(pub Value);

impl Item {
    /// An instance of a built-in class, with no fields yet.
    pub fn new(heap: &mut Heap, class: &str) -> Self {
        let class = heap.shapes.built_in_class(class);
        Self(heap.new_object(class))
    }

    pub fn has(self, heap: &Heap, name: impl Name) -> bool {
        name.read(heap, self.0).is_some()
    }

    /// A field as `convert` takes it, or an error that says it should be `expected`.
    #[inline]
    fn typed<T>(
        self,
        heap: &Heap,
        name: impl Name,
        expected: &str,
        convert: impl Fn(Value) -> Option<T>,
    ) -> Outcome<T> {
        name.read(heap, self.0).and_then(convert).ok_or_else(|| self.bad_field(heap, name, expected))
    }

    pub fn get(self, heap: &Heap, name: impl Name) -> Outcome {
        self.typed(heap, name, "set", Some)
    }

    #[inline]
    pub fn number(self, heap: &Heap, name: impl Name) -> Outcome<f64> {
        self.typed(heap, name, "a number", |field| field.as_number().filter(|number| number.is_finite()))
    }

    /// A number that may be infinite.
    pub fn distance(self, heap: &Heap, name: impl Name) -> Outcome<f64> {
        self.typed(heap, name, "a number", |field| field.as_number().filter(|number| !number.is_nan()))
    }

    /// False if the field is missing.
    #[inline]
    pub fn flag(self, heap: &Heap, name: impl Name) -> Outcome<bool> {
        let flag = name.read(heap, self.0).map_or(Some(false), Value::as_bool);
        flag.ok_or_else(|| self.bad_field(heap, name, "`true` or `false`"))
    }

    pub fn array(self, heap: &Heap, name: impl Name) -> Outcome {
        self.typed(heap, name, "an array", |field| field.is(Kind::Array).then_some(field))
    }

    pub fn items(self, heap: &Heap, name: impl Name) -> Outcome<&[Value]> {
        self.typed(heap, name, "an array", |field| heap.array(field))
    }

    /// A field that holds something with an `x` and a `y`.
    #[inline]
    pub fn part(self, heap: &Heap, name: impl Name, expected: &str) -> Outcome<Self> {
        self.typed(heap, name, expected, |field| is_point(heap, field).then_some(Self(field)))
    }

    #[inline]
    pub fn vector(self, heap: &Heap, name: impl Name) -> Outcome<Self> {
        self.part(heap, name, "a Vec2D")
    }

    /// Always finite.
    #[inline]
    pub fn xy(self, heap: &Heap) -> Outcome<DVec2> {
        match heap.vector(self.0).map(|xyz| xyz.truncate()) {
            Some(xy) if xy.is_finite() => Ok(xy),
            Some(xy) => Err(self.spoilt(heap, if xy.x.is_finite() { ("y", xy.y) } else { ("x", xy.x) })),
            None => Ok(DVec2::new(self.number(heap, X)?, self.number(heap, Y)?)),
        }
    }

    /// Gives the item back, so that calls can be chained.
    #[inline]
    pub fn set_xy(self, heap: &mut Heap, xy: DVec2) -> Value {
        if let Some(vector) = heap.vector_mut(self.0) {
            *vector = xy.extend(vector.z);
        } else {
            heap.put_field(self.0, X, xy.x.into());
            heap.put_field(self.0, Y, xy.y.into());
        }
        self.0
    }

    #[inline]
    pub fn shift(self, heap: &mut Heap, by: DVec2) -> Outcome {
        let moved = self.xy(heap)? + by;
        Ok(self.set_xy(heap, moved))
    }

    /// Gives the item back, so that calls can be chained.
    pub fn set(self, heap: &mut Heap, name: &str, content: impl Into<Value>) -> Value {
        let name = heap.names.intern(name);
        heap.put_field(self.0, name, content.into());
        self.0
    }

    pub fn set_empty(self, heap: &mut Heap, name: &str) -> Value {
        let empty = heap.new_array(Vec::new());
        self.set(heap, name, empty)
    }

    pub fn push(self, heap: &mut Heap, name: &'static str, item: Value) -> Outcome {
        let array = self.array(heap, name)?;
        heap.grow_array(array, 1)?.push(item);
        Ok(self.0)
    }

    /// Takes an item out of an array field, and tells whether it was there.
    pub fn remove(self, heap: &mut Heap, name: &'static str, item: Value) -> Outcome<bool> {
        let (array, index) = (self.array(heap, name)?, self.items(heap, name)?.iter().position(|&it| it == item));
        Ok(heap.array_mut(array).zip(index).map(|(items, index)| items.remove(index)).is_some())
    }

    #[cold]
    fn bad_field(self, heap: &Heap, name: impl Name, expected: &str) -> Box<Fault> {
        let (field, owner) = (name.spelling(heap), heap.describe(self.0));
        let Some(found) = name.read(heap, self.0) else {
            return Fault::new(format!("There is no field `{field}` in {owner}, and this needs it to be {expected}."))
                .hint(
                    "A class that extends a built-in one gets its fields from `this.inherited(…)` in the constructor.",
                );
        };
        match found.as_number().filter(|number| !number.is_finite()) {
            Some(number) => self.spoilt(heap, (field, number)),
            None => {
                Fault::new(format!("The `{field}` of {owner} must be {expected}, but it is {}.", heap.describe(found)))
            }
        }
    }

    #[cold]
    fn spoilt(self, heap: &Heap, (field, number): (&str, f64)) -> Box<Fault> {
        Fault::new(format!("The `{field}` of {} has become {}.", heap.describe(self.0), format_number(number)))
            .hint("Look for a division by 0 where it is worked out.")
    }
}

/// Whether it is a vector, or an object or a map with an `x` and a `y`.
#[inline]
pub fn is_point(heap: &Heap, value: Value) -> bool {
    value.is(Kind::Vector) || heap.field(value, X).and(heap.field(value, Y)).is_some()
}

pub fn new_vec2d(heap: &mut Heap, xy: DVec2) -> Value {
    // Adding 0 turns -0 into 0, which `heading` would tell apart.
    Item::new(heap, "Vec2D").set_xy(heap, xy + 0.0)
}
