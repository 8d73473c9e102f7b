//! Classes, and shapes: which field an object keeps in which slot.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Symbol;

/// A class, known by its name. It keeps its number across reloads.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct ClassId(u32);

const CORE_CLASSES: [&str; 9] = ["Map", "Unit", "Boolean", "Number", "String", "Array", "Vector", "Function", "Pixels"];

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

/// How many shapes a field or method name remembers at once. A shape's way is its number modulo this.
pub const CACHE_WAYS: usize = 8;

/// Where objects of one shape keep a field.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SlotCacheEntry {
    pub shape: ShapeId,
    pub slot: u32,
}

type SlotCache = [SlotCacheEntry; CACHE_WAYS];

/// Every class and shape so far.
pub struct Shapes {
    /// From the name, and whether the sketch defines it, to the shape of an empty instance. The next
    /// shape is for instances that keep their own keys.
    classes: IndexMap<(String, bool), ShapeId, FxBuildHasher>,
    shapes: Vec<Shape>,
    /// Boxed, because compiled code holds their addresses.
    caches: FxHashMap<Symbol, Box<SlotCache>>,
}

impl Default for Shapes {
    fn default() -> Self {
        let mut shapes = Self { classes: IndexMap::default(), shapes: Vec::new(), caches: FxHashMap::default() };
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

    pub(super) fn empty(&self, class: ClassId) -> ShapeId {
        self.classes[class.0 as usize]
    }

    pub(super) fn keyed(&self, class: ClassId) -> ShapeId {
        ShapeId(self.empty(class).0 + 1)
    }

    pub(super) fn class_of(&self, shape: ShapeId) -> ClassId {
        self.shapes[shape.0 as usize].class
    }

    pub(super) fn fields(&self, shape: ShapeId) -> &[Symbol] {
        &self.shapes[shape.0 as usize].fields
    }

    #[inline]
    pub(super) fn slot(&self, shape: ShapeId, name: Symbol) -> Option<usize> {
        self.fields(shape).iter().position(|&field| field == name)
    }

    /// The shape with one more field, unless that would be one too many.
    pub(super) fn extend(&mut self, shape: ShapeId, name: Symbol) -> Option<ShapeId> {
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

    /// The slots where `name` was last found. A shape never changes, so entries never go stale.
    pub fn slot_cache(&mut self, name: Symbol) -> &mut SlotCache {
        let vacant = SlotCacheEntry { shape: ShapeId(u32::MAX), slot: 0 };
        self.caches.entry(name).or_insert_with(|| Box::new([vacant; CACHE_WAYS]))
    }

    /// Notes in the cache where `shape` keeps `name`, and says whether it has it.
    pub(super) fn remember_slot(&mut self, shape: ShapeId, name: Symbol) -> bool {
        let Some(slot) = self.slot(shape, name) else { return false };
        self.slot_cache(name)[shape.0 as usize % CACHE_WAYS] = SlotCacheEntry { shape, slot: slot as u32 };
        true
    }
}
