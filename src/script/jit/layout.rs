//! Where compiled code finds things in memory.

use std::mem::offset_of;

use crate::api::Context;
use crate::canvas::{Color, ColorMode};
use crate::value::{Closure, Far, Kind, NativeLayout, Object, Value, Vector};

/// What generated code may assume about this processor, and about how Rust has laid out a `Vec`.
#[derive(Clone, Copy)]
pub struct Processor {
    pub vec: VecLayout,
    /// Whether rounding and fused multiplying are single instructions.
    pub can_round: bool,
    /// Whether blending the lanes of two vector registers is a single instruction.
    pub can_blend: bool,
}

/// The offsets of the three words of a `Vec`.
#[derive(Clone, Copy, PartialEq)]
pub struct VecLayout {
    pub pointer: i32,
    pub length: i32,
    pub capacity: i32,
}

impl VecLayout {
    /// Rust does not promise an order, so it is read off real vectors. `None` if they do not agree.
    pub fn probe() -> Option<Self> {
        let layout = Self::of::<Value>()?;
        let others = [
            Self::of::<u8>(),
            Self::of::<u32>(),
            Self::of::<Object>(),
            Self::of::<Vector>(),
            Self::of::<Closure>(),
            Self::of::<Vec<Value>>(),
            Self::of::<Vec<u8>>(),
            Self::of::<Option<Color>>(),
        ];
        others.iter().all(|other| *other == Some(layout)).then_some(layout)
    }

    fn of<T: Default>() -> Option<Self> {
        let mut vector = Vec::<T>::with_capacity(5);
        vector.push(T::default());
        if size_of::<Vec<T>>() != size_of::<[u64; 3]>() {
            return None;
        }
        // SAFETY: the sizes are equal, and a `Vec` has no padding.
        let words: [usize; 3] = unsafe { std::mem::transmute_copy(&vector) };
        let find = |wanted: usize| words.iter().position(|&word| word == wanted).map(|at| 8 * at as i32);
        Some(Self { pointer: find(vector.as_ptr().addr())?, length: find(1)?, capacity: find(vector.capacity())? })
    }
}

/// The offset in a `Context` of the `Vec` that holds all of one kind, and the size of each item.
pub fn arena(kind: Kind) -> (i32, usize) {
    let (offset, size) = match kind {
        Kind::Object => (offset_of!(Context, heap.store.objects.items), size_of::<Object>()),
        Kind::Vector => (offset_of!(Context, heap.store.vectors.items), size_of::<Vector>()),
        Kind::Function => (offset_of!(Context, heap.store.closures.items), size_of::<Closure>()),
        Kind::Bytes => (offset_of!(Context, heap.store.bytes.items), size_of::<Vec<u8>>()),
        Kind::Native => {
            let native = NativeLayout::probe();
            (offset_of!(Context, heap.store) + native.arena, native.size)
        }
        _ => (offset_of!(Context, heap.store.arrays.items), size_of::<Vec<Value>>()),
    };
    (offset as i32, size)
}

/// The offsets of the arenas' free lists. A free item holds its default value.
pub const FREE_VECTORS: i32 = offset_of!(Context, heap.store.vectors.free) as i32;
pub const FREE_OBJECTS: i32 = offset_of!(Context, heap.store.objects.free) as i32;
pub const ALLOWANCE: i32 = offset_of!(Context, heap.allowance) as i32;
pub const GLOBALS: i32 = offset_of!(Context, globals) as i32;
pub const VARIABLES: i32 = offset_of!(Context, variables) as i32;
pub const OBJECT_SHAPE: i32 = offset_of!(Object, shape) as i32;
pub const OBJECT_COUNT: i32 = offset_of!(Object, count) as i32;
pub const OBJECT_NEAR: i32 = offset_of!(Object, near) as i32;
pub const OBJECT_FAR: i32 = offset_of!(Object, far) as i32;
pub const FAR_SLOTS: i32 = offset_of!(Far, slots) as i32;
pub const FAR_REST: i32 = offset_of!(Far, rest) as i32;
pub const VECTOR_XYZ: i32 = offset_of!(Vector, xyz) as i32;
pub const CLOSURE_CAPTURES: i32 = offset_of!(Closure, captures) as i32;
pub const CLOSURE_CURRIED: i32 = offset_of!(Closure, curried) as i32;
pub const CLOSURE_FUNCTION: i32 = offset_of!(Closure, function) as i32;
pub const COLOR_SPACE: i32 = offset_of!(Color, space) as i32;
pub const COLOR_CHANNELS: i32 = offset_of!(Color, channels) as i32;
pub const COLOR_ALPHA: i32 = offset_of!(Color, alpha) as i32;
pub const MODE_SPACE: i32 = offset_of!(ColorMode, space) as i32;
pub const MODE_RANGES: i32 = offset_of!(ColorMode, ranges) as i32;
pub const ANGLE_MODE: i32 = offset_of!(Context, angle_mode) as i32;
pub const RANDOM_STATE: i32 = offset_of!(Context, random.state) as i32;
pub const SIDE_RANDOM_STATE: i32 = offset_of!(Context, random.side_state) as i32;
