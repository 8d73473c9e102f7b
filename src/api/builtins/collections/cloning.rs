//! Copying a value at every depth.

use rustc_hash::FxHashMap;

use crate::stop::checkpoint;
use crate::value::{Collection, Cursor, Fault, Heap, Kind, Outcome, Value};

/// What is shared in the original, cycles included, is shared in the copy.
pub fn deep_copy(heap: &mut Heap, value: Value) -> Outcome {
    let mut copier = Copier { heap, copies: FxHashMap::default(), unfilled: Vec::new() };
    let copy = copier.copy_of(value)?;
    // A queue and not recursion: a chain of objects may be millions long.
    while let Some((original, copy)) = copier.unfilled.pop() {
        copier.fill(original, copy)?;
    }
    Ok(copy)
}

struct Copier<'h> {
    heap: &'h mut Heap,
    copies: FxHashMap<Value, Value>,
    /// Originals whose copies do not have their own contents yet.
    unfilled: Vec<(Value, Value)>,
}

impl Copier<'_> {
    fn copy_of(&mut self, value: Value) -> Outcome {
        checkpoint();
        if value.is(Kind::Function) {
            return Err(Fault::new("`structuredClone` cannot copy a function.")
                .hint("`copy()` copies one level, and shares what is inside."));
        }
        if !matches!(value.kind(), Kind::Array | Kind::Object | Kind::Vector | Kind::Bytes | Kind::Native) {
            return Ok(value);
        }
        if let Some(&copy) = self.copies.get(&value) {
            return Ok(copy);
        }
        self.heap.check_overdraft()?;
        let copy = match self.heap.collection(value).map(Collection::is_map) {
            Some(is_map) => self.heap.new_native(if is_map { Collection::map() } else { Collection::set() }),
            None if value.is(Kind::Object) => self.heap.new_map(),
            None => self.heap.shallow_copy(value),
        };
        self.copies.insert(value, copy);
        self.unfilled.push((value, copy));
        Ok(copy)
    }

    fn fill(&mut self, original: Value, copy: Value) -> Outcome<()> {
        for index in 0..self.heap.array(original).map_or(0, <[Value]>::len) {
            let item = self.heap.read_item(original, index.into())?;
            let item = self.copy_of(item)?;
            self.heap.write_item(copy, index.into(), item)?;
        }
        let mut cursor = Cursor::new(original);
        while let Some([key, value]) = cursor.advance(self.heap) {
            let (key, value) = (self.copy_of(key)?, self.copy_of(value)?);
            self.heap.insert_key(copy, key, value)?;
        }
        let fields = self.heap.entries_as_added(self.heap.fields_of(original).unwrap_or_default());
        let fields: Vec<_> = fields.into_iter().map(|(name, content)| (name.to_owned(), content)).collect();
        for (name, content) in fields {
            let (content, target) = (self.copy_of(content)?, self.heap.fields_for_writing(copy).unwrap_or_default());
            self.heap.put_named(target, &name, content);
        }
        Ok(())
    }
}
