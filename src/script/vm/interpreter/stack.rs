//! The registers of the interpreter's open calls.
//!
//! The stack is a row of segments, each twice as long as the last and allocated when it is first needed. So it starts
//! small, and a call's registers never move.

use std::cell::{Cell, OnceCell};

use crate::value::Value;

/// The length of the first segment.
const FIRST_LENGTH: usize = 1024;
/// With this many, the stack holds up to 256 MB.
const SEGMENTS: usize = 15;

/// The registers of one call.
pub type Registers<'a> = &'a [Cell<Value>];

/// The place just past the values that are in use.
#[derive(Clone, Copy, Default)]
pub struct Top {
    segment: u32,
    used: u32,
}

#[derive(Default)]
struct Segment {
    slots: OnceCell<Box<[Cell<Value>]>>,
    /// How many slots are in use, while the top is in a later segment.
    used: Cell<u32>,
}

#[derive(Default)]
pub struct Stack {
    segments: [Segment; SEGMENTS],
    top: Cell<Top>,
}

impl Stack {
    #[inline]
    pub fn top(&self) -> Top {
        self.top.get()
    }

    #[inline]
    pub fn pop_to(&self, top: Top) {
        self.top.set(top);
    }

    /// Takes `count` more slots, which hold stale values. Gives `None` if the stack is full.
    #[inline(always)]
    pub fn push(&self, count: usize) -> Option<Registers<'_>> {
        let Top { segment, used } = self.top.get();
        let slots = self.segments[segment as usize].slots.get();
        let Some(taken) = slots.and_then(|slots| slots.get(used as usize..used as usize + count)) else {
            return self.push_on_new_segment(count);
        };
        self.top.set(Top { segment, used: used + count as u32 });
        Some(taken)
    }

    #[cold]
    fn push_on_new_segment(&self, count: usize) -> Option<Registers<'_>> {
        let Top { segment: first, mut used } = self.top.get();
        for (index, segment) in self.segments.iter().enumerate().skip(first as usize) {
            let length = FIRST_LENGTH << index;
            if used == 0 && count <= length {
                self.top.set(Top { segment: index as u32, used: count as u32 });
                return Some(&segment.slots.get_or_init(|| vec![Cell::new(Value::UNIT); length].into())[..count]);
            }
            segment.used.set(std::mem::take(&mut used));
        }
        None
    }

    pub fn in_use(&self) -> impl Iterator<Item = Value> {
        let top = self.top.get();
        let counts = self.segments[..top.segment as usize].iter().map(|segment| segment.used.get()).chain([top.used]);
        let used = self.segments.iter().zip(counts);
        used.filter_map(|(segment, count)| Some(&segment.slots.get()?[..count as usize])).flatten().map(Cell::get)
    }
}
