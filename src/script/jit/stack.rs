//! The stack of values that compiled code keeps its frames on. It is allocated when the first function gets busy.

use std::cell::{Cell, OnceCell};
use std::ops::Range;

use super::MAX_FRAME;
use crate::script::vm::machine::MAX_DEPTH;
use crate::value::Value;

type Slots = [Cell<Value>; MAX_FRAME];

#[derive(Default)]
pub struct Stack {
    /// Zeroed by the system, so only the part that is used takes memory.
    slots: OnceCell<Box<[Cell<Value>]>>,
    /// Just past the values that are in use, or null when there are none.
    pub top: Cell<*mut Value>,
}

/// One call's part of the stack. Its callees' frames start inside it, past what it uses.
#[derive(Clone, Copy)]
pub struct Frame<'a>(&'a Slots);

impl Stack {
    #[inline]
    fn slots(&self) -> &[Cell<Value>] {
        self.slots.get_or_init(|| {
            let zeroed = vec![0u64; (MAX_DEPTH as usize + 3) * MAX_FRAME].into_boxed_slice();
            // SAFETY: `Cell<Value>` has the layout of `u64`, and any bits are a value.
            unsafe { Box::from_raw(Box::into_raw(zeroed) as *mut [Cell<Value>]) }
        })
    }

    pub fn in_use(&self) -> impl Iterator<Item = Value> {
        let slots = self.slots.get().map_or(&[][..], |slots| slots);
        let used = self.top.get().addr().saturating_sub(slots.as_ptr().addr()) / size_of::<Value>();
        slots[..used].iter().map(Cell::get)
    }

    /// The frame that starts past all that is in use.
    #[inline]
    pub fn next_frame(&self) -> Frame<'_> {
        let top = self.top.get();
        self.frame_at(if top.is_null() { self.slots().as_ptr().cast_mut().cast() } else { top })
    }

    /// The frame that starts at an address in this stack.
    #[inline]
    pub fn frame_at(&self, address: *mut Value) -> Frame<'_> {
        let slots = self.slots();
        let rest = &slots[(address.addr() - slots.as_ptr().addr()) / size_of::<Value>()..];
        Frame(rest.first_chunk().expect("there is room for a frame at every depth"))
    }
}

impl Frame<'_> {
    #[inline]
    pub fn get(self, slot: usize) -> Value {
        self.0[slot].get()
    }

    #[inline]
    pub fn set(self, slot: usize, value: Value) {
        self.0[slot].set(value);
    }

    pub fn clear(self, slots: Range<usize>) {
        slots.for_each(|slot| self.set(slot, Value::UNIT));
    }

    #[inline]
    pub fn address(self) -> *mut Value {
        self.0.as_ptr().cast_mut().cast()
    }

    #[inline]
    pub fn registers(&self) -> &[Cell<Value>] {
        self.0
    }

    /// The address just past the first `count` slots.
    #[inline]
    pub fn after(self, count: usize) -> *mut Value {
        self.address().wrapping_add(count)
    }
}
