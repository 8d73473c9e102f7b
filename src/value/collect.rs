//! Frees what the sketch can no longer reach, cycles included.

use super::{ClassId, Closure, Fault, Heap, Kind, Outcome, Store, Value};

/// What a sketch's values may take in all.
const MAX_LIVE_BYTES: usize = 1 << 30;
/// Small enough that short-lived values stay in the processor's cache.
const LEAST_ALLOWANCE: usize = 512 << 10;
const MOST_ALLOWANCE: usize = 256 << 20;

macro_rules! each_arena {
    ($store:expr, $method:ident) => {{
        let Store { arrays, objects, vectors, closures, bytes, natives, texts, buffers, live_bytes: _ } = $store;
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
    fn mark(&mut self, value: Value, queue: &mut Vec<Value>) -> Option<usize> {
        let mut hold = |values: &[Value]| {
            let is_in_heap =
                |value: &&Value| value.bits() >= u64::from(Kind::Array.tag()) << 32 || value.is(Kind::Text);
            queue.extend(values.iter().filter(is_in_heap));
        };
        let index = value.index();
        match value.kind() {
            Kind::Array => self.arrays.mark(index).map(|items| {
                hold(items);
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
            Kind::Text => self.buffers.mark(self.texts.mark(index)?.buffer).map(String::capacity),
            Kind::Unit | Kind::Boolean | Kind::Literal | Kind::Key | Kind::Number => None,
        }
    }
}

#[cold]
fn out_of_memory() -> Box<Fault> {
    Fault::limit("The sketch's arrays, objects and images take more than the limit of 1 GB.")
        .hint("Look for an array that keeps growing, and remove what is no longer needed.")
}

impl Heap {
    /// Fails if the limit has been passed since a collection fell due, as code with no loop or call can do.
    #[inline]
    pub fn check_overdraft(&self) -> Outcome<()> {
        if self.allowance < -(MAX_LIVE_BYTES as isize) { Err(out_of_memory()) } else { Ok(()) }
    }

    /// Goes back to a clone of the store.
    pub fn restore(&mut self, store: &Store) {
        self.store.clone_from(store);
        self.cursor.take();
    }

    pub fn wants_collection(&self) -> bool {
        self.allowance < 0
    }

    /// Frees all that `roots` do not lead to. Fails if what is left is over the memory limit.
    pub fn collect(&mut self, roots: Vec<Value>) -> Outcome<()> {
        each_arena!(&mut self.store, clear_marks);
        // A queue and not recursion: a chain of objects may be millions long.
        let (mut queue, mut live) = (roots, 0);
        while let Some(value) = queue.pop() {
            live += self.store.mark(value, &mut queue).unwrap_or(0);
        }
        live += each_arena!(&mut self.store, sweep).iter().sum::<usize>();
        self.store.live_bytes = live;
        self.cursor.take();
        // In step with the work of a collection, so that its cost per allocation is constant.
        self.allowance = live.max(self.store.bytes() / 2).clamp(LEAST_ALLOWANCE, MOST_ALLOWANCE) as isize;
        if live > MAX_LIVE_BYTES {
            return Err(out_of_memory());
        }
        Ok(())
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
