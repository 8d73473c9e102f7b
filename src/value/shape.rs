//! Classes, and shapes: which field an object keeps in which slot.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::{Kind, Symbol};

/// A class, known by its name. It keeps its number across reloads.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct ClassId(pub(crate) u32);

const CORE_CLASSES: [&str; 10] =
    ["map", "Unit", "Boolean", "Number", "String", "Array", "Vector", "Function", "Pixels", "Color"];

impl ClassId {
    pub const MAP: Self = Self(0);
    pub const UNIT: Self = Self(1);
    pub const BOOLEAN: Self = Self(2);
    pub const NUMBER: Self = Self(3);
    pub const STRING: Self = Self(4);
    pub const ARRAY: Self = Self(5);
    pub const VECTOR: Self = Self(6);
    pub const FUNCTION: Self = Self(7);
    pub const BYTES: Self = Self(8);
    pub const COLOR: Self = Self(9);

    /// The class that every value of a kind has. Objects and natives each have their own.
    #[inline]
    pub fn of_kind(kind: Kind) -> Option<Self> {
        Some(match kind {
            Kind::Unit => Self::UNIT,
            Kind::Boolean => Self::BOOLEAN,
            Kind::Number => Self::NUMBER,
            Kind::Text | Kind::Literal | Kind::Key => Self::STRING,
            Kind::Array => Self::ARRAY,
            Kind::Vector => Self::VECTOR,
            Kind::Function => Self::FUNCTION,
            Kind::Bytes => Self::BYTES,
            Kind::Object | Kind::Native => return None,
        })
    }
}

/// A class and a list of field names. Objects that were built alike share one.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default)]
#[repr(transparent)]
pub struct ShapeId(pub(crate) u32);

struct Shape {
    class: ClassId,
    fields: Vec<Symbol>,
    successors: Vec<(Symbol, ShapeId)>,
}

/// Every class and shape so far.
pub struct Shapes {
    /// From the name, and whether the sketch defines it, to the shape of an empty instance. The next
    /// shape is for instances that keep their own keys.
    classes: IndexMap<(String, bool), ShapeId, FxBuildHasher>,
    shapes: Vec<Shape>,
}

impl Default for Shapes {
    fn default() -> Self {
        let mut shapes = Self { classes: IndexMap::default(), shapes: Vec::new() };
        for name in CORE_CLASSES {
            shapes.built_in_class(name);
        }
        shapes
    }
}

impl Shapes {
    /// Past these, a new field makes its object keep its own keys, so that shapes stay few and short.
    const MOST_FIELDS: usize = 64;
    const MOST_SHAPES: usize = 50_000;

    pub fn built_in_class(&mut self, name: &str) -> ClassId {
        self.class(name, false)
    }

    /// A class of the sketch's, which is distinct from a built-in class of the same name.
    pub fn own_class(&mut self, name: &str) -> ClassId {
        self.class(name, true)
    }

    fn class(&mut self, name: &str, own: bool) -> ClassId {
        let entry = self.classes.entry((name.to_owned(), own));
        let class = ClassId(entry.index() as u32);
        entry.or_insert_with(|| {
            let empty = ShapeId(self.shapes.len() as u32);
            self.shapes.extend([(); 2].map(|()| Shape { class, fields: Vec::new(), successors: Vec::new() }));
            empty
        });
        class
    }

    pub fn class_name(&self, class: ClassId) -> &str {
        self.classes.get_index(class.0 as usize).map_or("", |((name, _), _)| name)
    }

    pub fn empty(&self, class: ClassId) -> ShapeId {
        self.classes[class.0 as usize]
    }

    pub fn keyed(&self, class: ClassId) -> ShapeId {
        ShapeId(self.empty(class).0 + 1)
    }

    pub fn class_of(&self, shape: ShapeId) -> ClassId {
        self.shapes[shape.0 as usize].class
    }

    pub(super) fn fields(&self, shape: ShapeId) -> &[Symbol] {
        &self.shapes[shape.0 as usize].fields
    }

    #[inline]
    pub fn slot(&self, shape: ShapeId, name: Symbol) -> Option<usize> {
        self.fields(shape).iter().position(|&field| field == name)
    }

    /// The shape with one more field, unless that would be one too many.
    pub fn extend(&mut self, shape: ShapeId, name: Symbol) -> Option<ShapeId> {
        let next = ShapeId(self.shapes.len() as u32);
        let parent = &mut self.shapes[shape.0 as usize];
        if let Some(&(_, known)) = parent.successors.iter().find(|(field, _)| *field == name) {
            return Some(known);
        }
        if parent.fields.len() == Self::MOST_FIELDS || next.0 as usize >= Self::MOST_SHAPES {
            return None;
        }
        parent.successors.push((name, next));
        let (class, fields) = (parent.class, [&parent.fields[..], &[name]].concat());
        self.shapes.push(Shape { class, fields, successors: Vec::new() });
        Some(next)
    }
}
