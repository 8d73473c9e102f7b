//! Keeps a sketch within its gigabyte, and within what the system will give it.

use super::{Fault, Heap, MAX_ARRAY_LENGTH, Outcome, Value};
use crate::room::{has_room, in_pieces};

/// What a sketch's values and drawing may take in all.
const MAX_LIVE_BYTES: usize = 1 << 30;
/// Small enough that short-lived values stay in the processor's cache.
const LEAST_ALLOWANCE: usize = 512 << 10;
const MOST_ALLOWANCE: usize = 256 << 20;
/// The system is trusted to have this much without being asked.
pub(super) const SMALL_BYTES: usize = 16 << 20;
/// No one array, string or picture is larger.
const LARGEST_BLOCK: usize = MAX_ARRAY_LENGTH * size_of::<Value>();

/// What a collection has found.
pub(super) struct Census {
    pub live: usize,
    /// The most that one value holds.
    pub largest_value: usize,
    /// The block that an arena may need next.
    pub arena_growth: usize,
}

#[cold]
fn over_the_limit() -> Box<Fault> {
    Fault::limit("The sketch's arrays, objects, images and drawing take more than the limit of 1 GB.")
        .hint("Look for an array that keeps growing, or a `clip` that no `pop` ends.")
}

#[cold]
pub(super) fn refused_by_system() -> Box<Fault> {
    Fault::limit("The sketch has reached this computer's limit on memory, before its own limit of 1 GB.")
        .hint("Look for an array that keeps growing, and remove what is no longer needed.")
}

impl Heap {
    /// Refuses work that needs `count` blocks of `bytes` each, if the system cannot give them.
    #[inline]
    pub fn check_room(count: usize, bytes: usize) -> Outcome<()> {
        if bytes < SMALL_BYTES || has_room(std::iter::repeat_n(bytes, count)) {
            Ok(())
        } else {
            Err(refused_by_system())
        }
    }

    /// Refuses a built-in working space of `bytes`, if that is over the limit or could not be doubled.
    pub fn check_working_space(bytes: usize) -> Outcome<()> {
        if bytes > MAX_LIVE_BYTES { Err(over_the_limit()) } else { Self::check_room(1, 2 * bytes) }
    }

    /// Fails if the limit has been passed since a collection fell due, as code with no loop or call can do.
    #[inline]
    pub fn check_overdraft(&self) -> Outcome<()> {
        if self.allowance < -(SMALL_BYTES as isize) { self.check_large_overdraft() } else { Ok(()) }
    }

    #[cold]
    fn check_large_overdraft(&self) -> Outcome<()> {
        let overdraft = self.allowance.unsigned_abs();
        // Some of it may be garbage, so there is always leeway for a few large values.
        if overdraft > MAX_LIVE_BYTES.saturating_sub(self.store.live_bytes).max(LARGEST_BLOCK * 2) {
            return Err(over_the_limit());
        }
        Self::check_room(1, (overdraft * 2).min(LARGEST_BLOCK))
    }

    /// Decides how much may be allocated before the next collection. Fails if there is no room to go on.
    pub(super) fn renew_allowance(&mut self, Census { live, largest_value, arena_growth }: Census) -> Outcome<()> {
        // In step with the work of a collection, so that its cost per allocation is constant.
        let usual = live.max(self.store.bytes() / 2).clamp(LEAST_ALLOWANCE, MOST_ALLOWANCE);
        let mut allowance = usual.min((MAX_LIVE_BYTES.saturating_sub(live) / 2).max(2 * SMALL_BYTES));
        // A value may be copied or doubled at any step, and small values take more than they are counted as.
        let blocks = [(largest_value * 2).min(LARGEST_BLOCK), arena_growth];
        let fits = |allowance| live < 4 * SMALL_BYTES || has_room(blocks.into_iter().chain(in_pieces(2 * allowance)));
        let has_space = loop {
            match fits(allowance) {
                false if allowance > 2 * SMALL_BYTES => allowance /= 2,
                answer => break answer,
            }
        };
        self.allowance = allowance as isize;
        match (live > MAX_LIVE_BYTES, has_space) {
            (true, _) => Err(over_the_limit()),
            (_, false) => Err(refused_by_system()),
            _ => Ok(()),
        }
    }
}
