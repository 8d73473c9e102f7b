//! Finding, adding and deleting the keys of a `Map` or a `Set`, and going through them.

use std::rc::Rc;

use super::collection::Identity;
use super::text_table::TextKey;
use super::{Collection, Heap, Native, Outcome, Value};

/// A loop's place in a `Map` or a `Set`. It meets entries that are added later, and none that are deleted first.
#[derive(Clone, Copy)]
pub struct Cursor {
    collection: Value,
    serial: u64,
}

impl Cursor {
    pub fn new(collection: Value) -> Self {
        Self { collection, serial: 0 }
    }

    /// The next key and its value.
    pub fn advance(&mut self, heap: &Heap) -> Option<[Value; 2]> {
        let (serial, entry) = heap.collection(self.collection)?.entry_from(self.serial)?;
        self.serial = serial + 1;
        Some(entry)
    }
}

impl Native for Cursor {
    fn class_name(&self) -> &'static str {
        "Cursor"
    }

    fn duplicate(&self) -> Box<dyn Native> {
        Box::new(*self)
    }

    fn children(&self) -> &[Value] {
        std::slice::from_ref(&self.collection)
    }
}

/// The one spelling of a key that has several: 0 for -0, and one NaN for all.
fn canonical(key: Value) -> Value {
    key.as_number().map_or(key, |number| if number.is_nan() { f64::NAN } else { number + 0.0 }.into())
}

/// These treat all but a `Map` or a `Set` as empty.
impl Heap {
    #[inline]
    pub fn collection(&self, value: Value) -> Option<&Collection> {
        self.native(value)
    }

    #[inline(always)]
    fn identity(&self, key: Value) -> Identity<&str> {
        let text = self.text_key(key);
        let word = if text.is_some() { self.names.key_code(key).map(Value::from) } else { Some(canonical(key)) };
        // Whole numbers differ only in their upper bits, which would hash poorly.
        Identity { text, bits: word.map(|word| word.bits() ^ (word.bits() >> 32)) }
    }

    fn owned_identity(&self, key: Value) -> Identity<Rc<str>> {
        let Identity { text, bits } = self.identity(key);
        Identity { text: text.map(TextKey::owned), bits }
    }

    fn find_key(&self, collection: Value, key: Value) -> Option<(usize, [Value; 2])> {
        let contents = self.collection(collection)?;
        contents.place_of(self.identity(key)).map(|place| (place, contents.entry(place)))
    }

    /// The value that a key has.
    pub fn look_up(&self, collection: Value, key: Value) -> Option<Value> {
        self.find_key(collection, key).map(|(_, [_, value])| value)
    }

    /// Gives a key its value, which a set ignores. A key that is there already keeps its place.
    pub fn insert_key(&mut self, collection: Value, key: Value, value: Value) -> Outcome<()> {
        if let Some((place, _)) = self.find_key(collection, key) {
            self.native_mut::<Collection>(collection).into_iter().for_each(|contents| contents.replace(place, value));
            return Ok(());
        }
        self.check_overdraft()?;
        let identity = self.owned_identity(key);
        let Some(contents) = self.native_mut::<Collection>(collection) else { return Ok(()) };
        Self::check_working_space(contents.next_block())?;
        let before = contents.bytes();
        contents.push(identity, canonical(key), value);
        let growth = contents.bytes() - before;
        self.charge(growth);
        Ok(())
    }

    /// Tells whether the key was there.
    pub fn delete_key(&mut self, collection: Value, key: Value) -> bool {
        let Some((place, [stored, _])) = self.find_key(collection, key) else { return false };
        let identity = self.owned_identity(stored);
        self.native_mut::<Collection>(collection).map(|contents| contents.remove(place, identity)).is_some()
    }

    /// What `for` goes through in place of a value: a cursor for a `Map` or a `Set`, and otherwise the value itself.
    pub fn cursor(&mut self, value: Value) -> Value {
        if self.collection(value).is_some() { self.new_native(Cursor::new(value)) } else { value }
    }

    /// [`Heap::item_count`] for a `Map`, a `Set` or a cursor. A cursor's is infinite until it reaches the end.
    pub(super) fn member_count(&self, value: Value) -> Option<f64> {
        match self.native::<Cursor>(value).copied() {
            Some(mut cursor) => Some(if cursor.advance(self).is_some() { f64::INFINITY } else { 0.0 }),
            None => Some(self.collection(value)?.size() as f64),
        }
    }

    /// [`Heap::item`] for the same: a set's item, or a map's `[key, value]`. A cursor gives its next, at any position.
    pub(super) fn member(&mut self, value: Value, position: usize) -> Option<Value> {
        let (collection, entry) = match self.native::<Cursor>(value).copied() {
            Some(mut cursor) => {
                let entry = cursor.advance(self)?;
                *self.native_mut(value)? = cursor;
                (cursor.collection, entry)
            }
            None => (value, self.collection(value)?.nth(position)?),
        };
        Some(if self.collection(collection)?.is_map() { self.new_array(entry.to_vec()) } else { entry[0] })
    }
}
