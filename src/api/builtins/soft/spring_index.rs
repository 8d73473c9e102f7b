//! Finds the spring between two particles without a search, so that building a large cloth takes linear time.

use rustc_hash::FxHashMap;

use super::fields::Item;
use super::spring::END_FIELDS;
use crate::value::{Heap, Native, Outcome, Value};

/// The world's field that holds the index.
const FIELD: &str = "springIndex";
/// Fewer springs than this are searched.
const WORTH_INDEXING: usize = 64;

type Ends = [Option<Value>; 2];

/// Covers the start of a world's `springs`. The sketch may change that array, so it is checked before each use.
#[derive(Clone, Default)]
struct SpringIndex {
    /// Where in the array the first spring with these ends is.
    places: FxHashMap<Ends, usize>,
    covered: usize,
    /// The array, and the last spring that is covered.
    witnesses: [Value; 2],
}

impl Native for SpringIndex {
    fn class_name(&self) -> &'static str {
        "SpringIndex"
    }

    fn duplicate(&self) -> Box<dyn Native> {
        Box::new(self.clone())
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + self.places.capacity() * size_of::<(Ends, usize)>()
    }

    fn children(&self) -> &[Value] {
        &self.witnesses
    }
}

impl SpringIndex {
    fn catch_up(&mut self, heap: &Heap, array: Value, springs: &[Value]) {
        let last_covered = self.covered.checked_sub(1).and_then(|last| springs.get(last));
        if last_covered.is_none_or(|&last| self.witnesses != [array, last]) {
            *self = Self::default();
        }
        for (place, &spring) in springs.iter().enumerate().skip(self.covered) {
            self.places.entry(ends_of(heap, spring)).or_insert(place);
            (self.covered, self.witnesses) = (place + 1, [array, spring]);
        }
    }
}

fn ends_of(heap: &Heap, spring: Value) -> Ends {
    END_FIELDS.map(|end| heap.field(spring, end))
}

/// The first spring from `a` to `b`. As in toxiclibs.js, one from `b` to `a` does not count, and one from `b` to
/// itself does.
pub fn find(heap: &mut Heap, world: Item, [a, b]: [Item; 2]) -> Outcome<Option<Value>> {
    let (array, wanted) = (world.array(heap, "springs")?, [a, b].map(|from| [Some(from.0), Some(b.0)]));
    let mut start = 0;
    if world.items(heap, "springs")?.len() >= WORTH_INDEXING {
        let holder = holder(heap, world);
        let mut index = heap.native_mut::<SpringIndex>(holder).map(std::mem::take).unwrap_or_default();
        index.catch_up(heap, array, heap.array(array).unwrap_or_default());
        start = wanted.iter().filter_map(|ends| index.places.get(ends)).copied().min().unwrap_or(index.covered);
        if let Some(kept) = heap.native_mut::<SpringIndex>(holder) {
            *kept = index;
        }
    }
    Ok(world
        .items(heap, "springs")?
        .iter()
        .skip(start)
        .copied()
        .find(|&spring| wanted.contains(&ends_of(heap, spring))))
}

fn holder(heap: &mut Heap, world: Item) -> Value {
    heap.entry(world.0, FIELD).filter(|&holder| heap.native::<SpringIndex>(holder).is_some()).unwrap_or_else(|| {
        let holder = heap.new_native(SpringIndex::default());
        world.set(heap, FIELD, holder);
        holder
    })
}

/// Each step does this, so a spring that has been given a new end is seen, and the history stores no index.
pub fn forget(heap: &mut Heap, world: Item) {
    if world.has(heap, FIELD) {
        world.set(heap, FIELD, Value::UNIT);
    }
}
