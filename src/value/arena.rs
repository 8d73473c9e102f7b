//! Storage for all the heap's things of one kind.

use std::ops::{Index, IndexMut};

use super::budget::SMALL_BYTES;

/// Items addressed by index. A freed item is reset to its default, and its index is used again.
#[derive(Clone, Default)]
pub struct Arena<T> {
    pub(crate) items: Vec<T>,
    pub(crate) free: Vec<u32>,
    marks: Vec<bool>,
}

impl<T: Default> Arena<T> {
    #[inline(always)]
    pub(super) fn insert(&mut self, item: T) -> u32 {
        // The place comes first, so that the item is written straight there.
        let index = self.free.pop().unwrap_or_else(|| self.add_place());
        self.items[index as usize] = item;
        index
    }

    #[inline(never)]
    fn add_place(&mut self) -> u32 {
        const AT_ONCE: usize = 64;
        let first = self.items.len();
        if self.extent() > SMALL_BYTES && first + AT_ONCE > self.items.capacity() {
            // Doubling would ask for far more than the sketch is allowed to fill.
            self.items.reserve_exact(first / 2);
        }
        self.items.resize_with(first + AT_ONCE, T::default);
        self.free.extend((first + 1..first + AT_ONCE).rev().map(|index| index as u32));
        first as u32
    }

    pub(super) fn clear_marks(&mut self) {
        self.marks.clear();
        self.marks.resize(self.items.len(), false);
    }

    /// Keeps an item through the next sweep, and returns it the first time. Any index will do,
    /// because the stack of compiled code may hold stale handles.
    #[inline]
    pub(super) fn mark(&mut self, index: u32) -> Option<&T> {
        let seen = std::mem::replace(self.marks.get_mut(index as usize)?, true);
        (!seen).then(|| &self.items[index as usize])
    }

    /// Frees what was not marked, and returns the bytes of the items that are left.
    pub(super) fn sweep(&mut self) -> usize {
        let length = self.marks.iter().rposition(|&kept| kept).map_or(0, |last| last + 1);
        self.items.truncate(length);
        self.free.clear();
        // Backwards, so that low indices are used first and the arena can shrink later.
        for (index, (item, &kept)) in self.items.iter_mut().zip(&self.marks).enumerate().rev() {
            if !kept {
                *item = T::default();
                self.free.push(index as u32);
            }
        }
        self.marks.clear();
        (length - self.free.len()) * size_of::<T>()
    }

    /// The size of the block that the items move to when they next outgrow theirs.
    pub(super) fn next_block(&self) -> usize {
        self.items.capacity() * size_of::<T>() / 2 * 3
    }

    /// The bytes that a sweep has to walk over, free items included.
    pub(super) fn extent(&self) -> usize {
        self.items.len() * size_of::<T>()
    }
}

impl<T> Index<u32> for Arena<T> {
    type Output = T;

    #[inline]
    fn index(&self, index: u32) -> &T {
        &self.items[index as usize]
    }
}

impl<T> IndexMut<u32> for Arena<T> {
    #[inline]
    fn index_mut(&mut self, index: u32) -> &mut T {
        &mut self.items[index as usize]
    }
}
