//! A worker's record of what it would have stored, and of what it relied on.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU8, AtomicU32, AtomicU64};

use rustc_hash::FxHashSet;

#[derive(Clone, Copy, PartialEq)]
#[repr(u8)]
pub enum Action {
    StoreByte,
    StoreHalf,
    StoreWord,
    /// The place must hold the content.
    ExpectByte,
    ExpectHalf,
    ExpectWord,
    /// The place is the first item of an array.
    ReadItems,
    WriteItems,
}

const ACTIONS: [Action; 8] = {
    use Action::*;
    [StoreByte, StoreHalf, StoreWord, ExpectByte, ExpectHalf, ExpectWord, ReadItems, WriteItems]
};

#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Entry {
    /// An address shifted up by [`Entry::SHIFT`], over the number of an [`Action`].
    head: u64,
    content: u64,
}

impl Entry {
    pub const SHIFT: u32 = 3;

    fn action(self) -> Action {
        ACTIONS[self.head as usize % ACTIONS.len()]
    }

    fn address<T>(self) -> *mut T {
        std::ptr::with_exposed_provenance_mut((self.head >> Self::SHIFT) as usize)
    }

    /// Other threads' workers may be reading the place, hence the atomics.
    unsafe fn held(self) -> u64 {
        // SAFETY: the caller's. A worker logs only addresses that it has checked, and nothing moves while it runs.
        unsafe {
            match self.action() {
                Action::StoreByte | Action::ExpectByte => AtomicU8::from_ptr(self.address()).load(Relaxed).into(),
                Action::StoreHalf | Action::ExpectHalf => AtomicU32::from_ptr(self.address()).load(Relaxed).into(),
                _ => AtomicU64::from_ptr(self.address()).load(Relaxed),
            }
        }
    }

    #[inline(always)]
    unsafe fn store(self) {
        // SAFETY: as for `held`.
        unsafe {
            match self.action() {
                Action::StoreByte => AtomicU8::from_ptr(self.address()).store(self.content as u8, Relaxed),
                Action::StoreWord => AtomicU64::from_ptr(self.address()).store(self.content, Relaxed),
                Action::StoreHalf => AtomicU32::from_ptr(self.address()).store(self.content as u32, Relaxed),
                _ => {}
            }
        }
    }
}

/// The arrays that the chunks so far have read and written.
#[derive(Default)]
pub struct Arrays {
    read: FxHashSet<*mut u8>,
    written: FxHashSet<*mut u8>,
}

// SAFETY: the addresses are only compared.
unsafe impl Send for Arrays {}

/// Makes the stores of a log. If one of its loads proves stale, takes them back and gives `false`.
///
/// # Safety
/// A worker must have written the log, in a run that is still going on.
pub unsafe fn apply(log: &mut [Entry], has_checks: bool, arrays: &mut Arrays) -> bool {
    // SAFETY: the caller's.
    unsafe {
        if !has_checks {
            log.iter().for_each(|entry| entry.store());
            return true;
        }
        let mut step = |entry: &mut Entry| match entry.action() {
            Action::StoreByte | Action::StoreHalf | Action::StoreWord => {
                let old = entry.held();
                entry.store();
                entry.content = old;
                true
            }
            Action::ExpectByte | Action::ExpectHalf | Action::ExpectWord => entry.held() == entry.content,
            Action::ReadItems => !(arrays.read.insert(entry.address()) && arrays.written.contains(&entry.address())),
            Action::WriteItems => !(arrays.written.insert(entry.address()) && arrays.read.contains(&entry.address())),
        };
        let stale = log.iter_mut().position(|entry| !step(entry));
        log[..stale.unwrap_or(0)].iter().rev().for_each(|entry| entry.store());
        stale.is_none()
    }
}
