//! Values, the heap they live in, and what each operation on them means.
//!
//! A [`Value`] is eight bytes: a number, or a handle into the [`Heap`]. Copying a handle shares the
//! thing behind it, which is the language's rule for objects, arrays and vectors.

mod access;
mod arena;
mod budget;
mod collect;
mod collection;
mod compare;
mod display;
mod fault;
mod field_cache;
mod heap;
mod letter_index;
mod letters;
mod membership;
mod names;
mod native;
mod nearest;
mod object;
mod operators;
mod packed;
mod range;
mod shape;
mod slots;
mod text;
mod text_buffer;
mod text_table;
mod timestamp;
mod unwinding;
mod word;

pub use arena::Arena;
pub use collection::Collection;
pub use display::{format_number, plural};
pub use fault::{Cause, Fault, Outcome, TraceEntry};
pub use field_cache::FieldCache;
pub use heap::{Closure, FunctionId, Heap, MAX_ARRAY_LENGTH, Store, Vector};
pub use membership::Cursor;
pub use names::{Names, Symbol, known_names, rigid_names};
#[cfg(feature = "jit")]
pub use native::NativeLayout;
pub use native::{Native, NativeField};
pub use nearest::{fold_name, nearest};
pub use operators::{Operator, remainder};
pub use range::Range;
pub use shape::{ClassId, ShapeId, Shapes};
pub use slots::{FAR_SLOTS, Far, NEAR_SLOTS, Object};
pub use text::MAX_TEXT_BYTES;
pub use timestamp::Timestamp;
pub use unwinding::{guarded, interruption};
pub use word::{Kind, Value};
