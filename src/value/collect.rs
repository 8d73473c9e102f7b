//! Frees what the sketch can no longer reach, cycles included.

use std::sync::atomic::AtomicU16;
use std::sync::atomic::Ordering::Relaxed;

use super::budget::Census;
use super::text::Text;
use super::text_buffer::Buffer;
use super::{ClassId, Closure, Heap, Kind, Outcome, Store, Value};

/// A longer array is marked this many items at a time, so that the queue is not a second copy of it.
const RUN: usize = 4096;

#[cfg(feature = "internals")]
thread_local! {
    /// The collections so far under [`Heap::collecting_at_every_poll`]. `None` outside it.
    static FORCED: std::cell::Cell<Option<u64>> = const { std::cell::Cell::new(None) };
}

macro_rules! each_arena {
    ($store:expr, $method:ident) => {{
        let Store { arrays, objects, vectors, closures, bytes, natives, texts, buffers, .. } = $store;
        [
            arrays.$method(),
            objects.$method(),
            vectors.$method(),
            closures.$method(),
            bytes.$method(),
            natives.$method(),
            texts.$method(),
            buffers.$method(),
        ]
    }};
}

impl Store {
    /// Roughly the memory that a clone would take.
    pub fn bytes(&self) -> usize {
        self.live_bytes.max(each_arena!(self, extent).iter().sum())
    }

    /// Marks one value and queues what it holds. Returns the bytes it owns outside its arena.
    ///
    /// The later runs of a long array go to `runs`, as its index and the place where each starts.
    fn mark(&mut self, value: Value, queue: &mut Vec<Value>, runs: &mut Vec<(u32, usize)>) -> Option<usize> {
        let mut hold = |values: &[Value]| hold(values, queue);
        let index = value.index();
        match value.kind() {
            Kind::Array => self.arrays.mark(index).map(|items| {
                hold(&items[..items.len().min(RUN)]);
                if items.len() > RUN {
                    runs.extend((RUN..items.len()).step_by(RUN).map(|start| (index, start)));
                }
                items.capacity() * size_of::<Value>()
            }),
            Kind::Object => self.objects.mark(index).map(|object| {
                object.runs().into_iter().for_each(hold);
                object.owned_bytes()
            }),
            Kind::Vector => self.vectors.mark(index).map(|vector| {
                hold(&[vector.extras]);
                0
            }),
            Kind::Function => self.closures.mark(index).map(|closure| {
                hold(&closure.captures);
                hold(&closure.curried);
                (closure.captures.len() + closure.curried.len()) * size_of::<Value>()
            }),
            Kind::Native => self.natives.mark(index)?.as_ref().map(|cell| {
                hold(cell.native.children());
                hold(&[cell.extras]);
                cell.native.bytes()
            }),
            Kind::Bytes => self.bytes.mark(index).map(Vec::capacity),
            Kind::Text => match self.texts.mark(index)? {
                Text::Short { .. } => None,
                Text::Slice(slice) => self.buffers.mark(slice.buffer).map(Buffer::bytes),
            },
            Kind::Unit | Kind::Boolean | Kind::Literal | Kind::Key | Kind::Number => None,
        }
    }
}

#[inline(always)]
fn hold(values: &[Value], queue: &mut Vec<Value>) {
    const CHUNK: usize = 64;
    let is_in_heap = |value: &&Value| value.bits() >= u64::from(Kind::Array.tag()) << 32 || value.is(Kind::Text);
    // This test of a whole chunk has no branches, and most long arrays hold only numbers.
    let may_hold_any = |chunk: &&[Value]| {
        chunk.iter().fold(false, |any, value| any | ((value.bits() >> 32) as u32 >= Kind::Text.tag()))
    };
    if values.len() < CHUNK {
        values.iter().filter(is_in_heap).for_each(|&value| queue.push(value));
    } else {
        values.chunks(CHUNK).filter(may_hold_any).for_each(|chunk| queue.extend(chunk.iter().filter(is_in_heap)));
    }
}

impl Heap {
    /// Goes back to a clone of the store.
    pub fn restore(&mut self, store: &Store) {
        self.store.clone_from(store);
    }

    /// Whether running code should poll.
    #[inline(always)]
    pub fn needs_attention(&self) -> bool {
        // A web page has no other thread to ask for a poll, so one comes now and then.
        static ASKED: AtomicU16 = AtomicU16::new(0);
        if cfg!(target_family = "wasm") && ASKED.fetch_add(1, Relaxed).is_multiple_of(4096) {
            self.attention.store(true, Relaxed);
        }
        self.attention.load(Relaxed)
    }

    pub fn wants_collection(&self) -> bool {
        #[cfg(feature = "internals")]
        if FORCED.get().is_some() {
            return true;
        }
        self.allowance < 0
    }

    /// Runs `work` and counts its collections. Once a heap's `attention` has been raised, it collects at every poll,
    /// so a value that is missing from the roots is freed at once.
    #[cfg(feature = "internals")]
    pub fn collecting_at_every_poll<T>(work: impl FnOnce() -> T) -> (T, u64) {
        let outer = FORCED.replace(Some(0));
        let result = work();
        (result, FORCED.replace(outer).unwrap_or(0))
    }

    /// [`Heap::collect_beside`] with nothing outside the heap.
    #[cfg(feature = "internals")]
    pub fn collect(&mut self, roots: Vec<Value>) -> Outcome<()> {
        self.collect_beside(roots, 0)
    }

    /// Frees all that `roots` do not lead to. Fails if what is left, with `outside` more bytes, is over the limit.
    pub fn collect_beside(&mut self, roots: Vec<Value>, outside: usize) -> Outcome<()> {
        #[cfg(feature = "internals")]
        if let Some(count) = FORCED.get() {
            FORCED.set(Some(count + 1));
            self.attention.store(true, Relaxed);
        }
        each_arena!(&mut self.store, clear_marks);
        // A queue and not recursion: a chain of objects may be millions long.
        let (mut queue, mut runs, mut live, mut largest_value) = (roots, Vec::new(), 0, outside);
        loop {
            while let Some(value) = queue.pop() {
                let bytes = self.store.mark(value, &mut queue, &mut runs).unwrap_or(0);
                (live, largest_value) = (live + bytes, largest_value.max(bytes));
            }
            let Some((array, start)) = runs.pop() else { break };
            let rest = &self.store.arrays[array][start..];
            hold(&rest[..rest.len().min(RUN)], &mut queue);
        }
        live += each_arena!(&mut self.store, sweep).iter().sum::<usize>();
        self.store.live_bytes = live;
        let arena_growth = each_arena!(&self.store, next_block).into_iter().max().unwrap_or(0);
        self.renew_allowance(Census { live: live + outside, largest_value, arena_growth })
    }

    /// How many places for one kind of value are in use, reachable or not. Colours are not counted.
    #[cfg(feature = "internals")]
    pub fn count_of(&self, kind: Kind) -> usize {
        let Store { arrays, objects, vectors, closures, bytes, natives, .. } = &self.store;
        match kind {
            Kind::Array => arrays.items.len() - arrays.free.len(),
            Kind::Object => objects.items.len() - objects.free.len(),
            Kind::Vector => vectors.items.len() - vectors.free.len(),
            Kind::Function => closures.items.len() - closures.free.len(),
            Kind::Bytes => bytes.items.len() - bytes.free.len(),
            Kind::Native => natives.items.iter().flatten().filter(|cell| cell.class != ClassId::COLOR).count(),
            _ => 0,
        }
    }

    /// The class of each object. Straight after a collection, that is each live one and some maps.
    pub fn object_classes(&self) -> impl Iterator<Item = ClassId> {
        self.store.objects.items.iter().map(|object| self.shapes.class_of(object.shape))
    }

    /// Each function value. Straight after a collection, the dead ones have the default function.
    pub fn closures_mut(&mut self) -> impl Iterator<Item = &mut Closure> {
        self.store.closures.items.iter_mut()
    }
}
