//! Objects and maps: named fields in numbered slots.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::{ClassId, Heap, Kind, ShapeId, Symbol, Value};

type Keys = IndexSet<Box<str>, FxBuildHasher>;

/// An instance of a class. A map is an instance of [`ClassId::MAP`].
#[derive(Clone, Default)]
pub struct Object {
    pub(crate) shape: ShapeId,
    pub(crate) slots: Vec<Value>,
    /// The name of each slot, for an object that is used as a dictionary. Its shape then has no fields.
    keys: Option<Box<Keys>>,
}

/// Roughly what a dictionary spends on a key, beside its text.
const KEY_BYTES: usize = 48;

impl Object {
    pub(super) fn owned_bytes(&self) -> usize {
        let keys = self.keys.iter().flat_map(|keys| keys.iter());
        self.slots.capacity() * size_of::<Value>() + keys.map(|key| key.len() + KEY_BYTES).sum::<usize>()
    }
}

/// These take any value, and treat all but an object as having no fields.
impl Heap {
    pub fn new_object(&mut self, class: ClassId) -> Value {
        const USUAL_FIELDS: usize = 4;
        self.charge(size_of::<Object>());
        let object = Object { shape: self.shapes.empty(class), slots: Vec::with_capacity(USUAL_FIELDS), keys: None };
        Value::handle(Kind::Object, self.store.objects.insert(object))
    }

    pub fn new_map(&mut self) -> Value {
        self.new_object(ClassId::MAP)
    }

    #[inline]
    pub(super) fn object(&self, value: Value) -> Option<&Object> {
        Some(&self.store.objects[value.index_of(Kind::Object)?])
    }

    #[inline]
    pub fn shape_of(&self, value: Value) -> Option<ShapeId> {
        self.object(value).map(|object| object.shape)
    }

    #[inline]
    fn slot(&self, object: &Object, name: Symbol) -> Option<usize> {
        match &object.keys {
            None => self.shapes.slot(object.shape, name),
            Some(keys) => keys.get_index_of(self.names.text(name)),
        }
    }

    fn slot_by_key(&self, object: &Object, key: &str) -> Option<usize> {
        match &object.keys {
            None => self.shapes.slot(object.shape, self.names.find(key)?),
            Some(keys) => keys.get_index_of(key),
        }
    }

    #[inline]
    pub fn field(&self, value: Value, name: Symbol) -> Option<Value> {
        let object = self.object(value)?;
        Some(object.slots[self.slot(object, name)?])
    }

    /// Notes where objects like this one keep `name`. False if it lacks it, or keeps its own keys.
    pub fn remember_slot(&mut self, value: Value, name: Symbol) -> bool {
        self.shape_of(value).is_some_and(|shape| self.shapes.remember_slot(shape, name))
    }

    /// An object with a slot for each field of `shape`.
    #[inline]
    pub fn new_shaped(&mut self, shape: ShapeId, slots: &[Value]) -> Value {
        self.charge(size_of::<Object>() + size_of_val(slots));
        Value::handle(Kind::Object, self.store.objects.insert(Object { shape, slots: slots.to_vec(), keys: None }))
    }

    /// Adds a field to an object. `shape` is its present shape with that one field more.
    #[inline]
    pub fn add_slot(&mut self, value: Value, shape: ShapeId, content: Value) {
        self.charge(size_of::<Value>());
        let object = &mut self.store.objects[value.index()];
        object.shape = shape;
        object.slots.push(content);
    }

    /// A field whose name is computed.
    pub fn entry(&self, value: Value, key: &str) -> Option<Value> {
        let object = self.object(value)?;
        Some(object.slots[self.slot_by_key(object, key)?])
    }

    /// Sets a field, adding it if it is new.
    pub fn put_field(&mut self, value: Value, name: Symbol, content: Value) {
        let Some(object) = self.object(value) else { return };
        if let Some(slot) = self.slot(object, name) {
            self.store.objects[value.index()].slots[slot] = content;
            return;
        }
        let (shape, has_shape) = (object.shape, object.keys.is_none());
        match has_shape.then(|| self.shapes.extend(shape, name)).flatten() {
            Some(shape) => self.add_slot(value, shape, content),
            None => {
                let key = self.names.text(name).to_owned();
                self.put_entry(value, &key, content);
            }
        }
    }

    /// Sets a field whose name is computed.
    pub fn put_entry(&mut self, value: Value, key: &str, content: Value) {
        let Some(object) = self.object(value) else { return };
        if let Some(slot) = self.slot_by_key(object, key) {
            self.store.objects[value.index()].slots[slot] = content;
            return;
        }
        self.charge(key.len() + KEY_BYTES);
        let (keys, slots) = self.dictionary(value);
        keys.insert(key.into());
        slots.push(content);
    }

    pub fn remove_entry(&mut self, value: Value, key: &str) -> Option<Value> {
        let slot = self.slot_by_key(self.object(value)?, key)?;
        let (keys, slots) = self.dictionary(value);
        keys.swap_remove_index(slot);
        Some(slots.swap_remove(slot))
    }

    /// Makes an object keep its own keys.
    fn dictionary(&mut self, value: Value) -> (&mut Keys, &mut Vec<Value>) {
        let Object { shape, slots, keys } = &mut self.store.objects[value.index()];
        let keys = keys.get_or_insert_with(|| {
            Box::new(self.shapes.fields(*shape).iter().map(|&name| self.names.text(name).into()).collect())
        });
        *shape = self.shapes.keyed(self.shapes.class_of(*shape));
        (keys, slots)
    }

    pub fn field_count(&self, value: Value) -> usize {
        self.object(value).map_or(0, |object| object.slots.len())
    }

    /// Names and contents, sorted by name as Rhai's maps are.
    pub fn entries(&self, value: Value) -> Vec<(&str, Value)> {
        let Some(object) = self.object(value) else { return Vec::new() };
        let shaped = self.shapes.fields(object.shape).iter().map(|&name| self.names.text(name));
        let keyed = object.keys.iter().flat_map(|keys| keys.iter().map(|key| &**key));
        let mut entries: Vec<_> = shaped.chain(keyed).zip(object.slots.iter().copied()).collect();
        entries.sort_unstable_by_key(|&(name, _)| name);
        entries
    }
}
