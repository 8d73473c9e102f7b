//! Objects and maps: named fields in numbered slots.

use super::slots::{Keys, key_bytes};
use super::text_table::TextKey;
use super::{ClassId, Heap, Kind, Object, ShapeId, Symbol, Value};

/// These take any value, and treat all but an object as having no fields.
impl Heap {
    pub fn new_object(&mut self, class: ClassId) -> Value {
        self.new_shaped(self.shapes.empty(class), &[])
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
        match object.keys() {
            None => self.shapes.slot(object.shape, name),
            Some(keys) => keys.slots.get(TextKey::of(self.names.text(name))),
        }
    }

    fn slot_by_key(&self, object: &Object, key: &str) -> Option<usize> {
        match object.keys() {
            None => self.shapes.slot(object.shape, self.names.find(key)?),
            Some(keys) => keys.slots.get(TextKey::of(key)),
        }
    }

    #[inline]
    pub fn field(&self, value: Value, name: Symbol) -> Option<Value> {
        let object = self.object(value)?;
        Some(object[self.slot(object, name)?])
    }

    /// An object with a slot for each field of `shape`.
    #[inline]
    pub fn new_shaped(&mut self, shape: ShapeId, slots: &[Value]) -> Value {
        let object = Object::new(shape, slots);
        self.charge(size_of::<Object>() + object.owned_bytes());
        Value::handle(Kind::Object, self.store.objects.insert(object))
    }

    /// Adds a field to an object. `shape` is its present shape with that one field more.
    #[inline]
    fn add_slot(&mut self, value: Value, shape: ShapeId, content: Value) {
        self.charge(size_of::<Value>());
        let object = &mut self.store.objects[value.index()];
        object.shape = shape;
        object.push(content);
    }

    /// A field whose name is computed.
    pub fn entry(&self, value: Value, key: &str) -> Option<Value> {
        let object = self.object(value)?;
        Some(object[self.slot_by_key(object, key)?])
    }

    /// The slot of the field that a string or a number names.
    #[inline(always)]
    pub(super) fn slot_named_by(&self, object: &Object, key: Value) -> Option<usize> {
        match (object.keys(), self.packed(key).map(TextKey::Packed)) {
            (Some(keys), Some(packed)) => keys.slots.get(packed),
            (None, _) if key.is(Kind::Literal) => self.shapes.slot(object.shape, Symbol(key.index())),
            (None, Some(packed)) => self.shapes.slot(object.shape, self.names.find_key(packed)?),
            (_, None) => self.slot_by_key(object, &self.key(key)?),
        }
    }

    /// The names of an object's fields, in the order in which they were added. `None` for a dictionary.
    pub fn field_names(&self, value: Value) -> Option<&[Symbol]> {
        self.object(value).filter(|object| object.keys().is_none()).map(|object| self.shapes.fields(object.shape))
    }

    /// Sets a field, adding it if it is new.
    pub fn put_field(&mut self, value: Value, name: Symbol, content: Value) {
        let Some(object) = self.object(value) else { return };
        if let Some(slot) = self.slot(object, name) {
            self.store.objects[value.index()][slot] = content;
            return;
        }
        let (shape, has_shape) = (object.shape, object.keys().is_none());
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
            self.store.objects[value.index()][slot] = content;
            return;
        }
        self.charge(key_bytes(1, key.len()));
        self.dictionary(value).push(key);
        self.store.objects[value.index()].push(content);
    }

    /// The same, for data. A name that the sketch uses makes an ordinary field, which is quicker to read.
    pub fn put_named(&mut self, value: Value, key: &str, content: Value) {
        match self.names.find(key) {
            Some(name) => self.put_field(value, name, content),
            None => self.put_entry(value, key, content),
        }
    }

    pub fn remove_entry(&mut self, value: Value, key: &str) -> Option<Value> {
        let slot = self.slot_by_key(self.object(value)?, key)?;
        self.dictionary(value).swap_remove(slot);
        Some(self.store.objects[value.index()].swap_remove(slot))
    }

    /// Makes an object keep its own keys.
    fn dictionary(&mut self, value: Value) -> &mut Keys {
        let Object { shape, far, .. } = &mut self.store.objects[value.index()];
        let keys = far.get_or_insert_default().keys.get_or_insert_with(|| {
            let mut keys = Box::<Keys>::default();
            self.shapes.fields(*shape).iter().for_each(|&name| keys.push(self.names.text(name)));
            keys
        });
        *shape = self.shapes.keyed(self.shapes.class_of(*shape));
        keys
    }

    pub fn field_count(&self, value: Value) -> usize {
        self.object(value).map_or(0, |object| object.count as usize)
    }

    /// The name and content of a field, counted in the order of its slots.
    pub fn entry_at(&self, value: Value, slot: usize) -> Option<(&str, Value)> {
        let object = self.object(value)?;
        let name = match object.keys() {
            Some(keys) => &*keys.names.get(slot)?.0,
            None => self.names.text(*self.shapes.fields(object.shape).get(slot)?),
        };
        Some((name, object[slot]))
    }

    /// Names and contents, sorted by name as Rhai's maps are.
    pub fn entries(&self, value: Value) -> Vec<(&str, Value)> {
        let mut entries = self.entries_by_slot(value);
        entries.sort_unstable_by_key(|&(name, _)| name);
        entries
    }

    /// Names and contents, in the order in which they were added.
    pub fn entries_as_added(&self, value: Value) -> Vec<(&str, Value)> {
        let entries = self.entries_by_slot(value);
        let Some(keys) = self.object(value).and_then(Object::keys) else { return entries };
        let mut numbered: Vec<_> = keys.names.iter().map(|name| name.1).zip(entries).collect();
        numbered.sort_unstable_by_key(|&(serial, _)| serial);
        numbered.into_iter().map(|(_, entry)| entry).collect()
    }

    fn entries_by_slot(&self, value: Value) -> Vec<(&str, Value)> {
        let Some(object) = self.object(value) else { return Vec::new() };
        let shaped = self.shapes.fields(object.shape).iter().map(|&name| self.names.text(name));
        let keyed = object.keys().into_iter().flat_map(|keys| keys.names.iter().map(|name| &*name.0));
        shaped.chain(keyed).zip(object.runs().into_iter().flatten().copied()).collect()
    }
}
