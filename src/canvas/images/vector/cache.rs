//! The pictures that were last made of SVG documents. All documents share one limit.
//!
//! A picture depends on its key alone, so what a sketch draws never depends on what is kept here.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use glam::UVec2;
use rustc_hash::FxHashMap;

use super::document::Region;
use crate::canvas::Bitmap;

/// The newest picture is kept even if it is larger.
const MAX_BYTES: usize = 96 << 20;
/// What an entry counts for besides its pixels, which bounds how many there are.
const ENTRY_BYTES: usize = 4096;

/// Names a document. Its pictures go when this does.
pub(super) struct Owner(u64);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    owner: u64,
    scale_and_corner: [[u64; 2]; 2],
    size: UVec2,
}

struct Entry {
    /// A picture that could not be made is not tried again.
    bitmap: Option<Bitmap>,
    last_used: u64,
}

#[derive(Default)]
struct Cache {
    entries: FxHashMap<Key, Entry>,
    bytes: usize,
    uses: u64,
}

fn cache() -> MutexGuard<'static, Cache> {
    static CACHE: LazyLock<Mutex<Cache>> = LazyLock::new(Mutex::default);
    CACHE.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Owner {
    pub fn new() -> Self {
        static OWNERS: AtomicU64 = AtomicU64::new(0);
        Self(OWNERS.fetch_add(1, Relaxed))
    }
}

impl Drop for Owner {
    fn drop(&mut self) {
        cache().retain(|key, _| key.owner != self.0);
    }
}

impl Entry {
    fn bytes(&self) -> usize {
        ENTRY_BYTES + self.bitmap.as_ref().map_or(0, Bitmap::bytes)
    }
}

impl Cache {
    fn get(&mut self, key: &Key) -> Option<&Entry> {
        self.uses += 1;
        let entry = self.entries.get_mut(key)?;
        entry.last_used = self.uses;
        Some(entry)
    }

    fn insert(&mut self, key: Key, bitmap: Option<Bitmap>) {
        let entry = Entry { bitmap, last_used: self.uses };
        if self.bytes + entry.bytes() > MAX_BYTES {
            // A little more goes than must, so that not every small picture needs a sort.
            self.shrink_to((MAX_BYTES - MAX_BYTES / 16).saturating_sub(entry.bytes()));
        }
        self.bytes += entry.bytes();
        self.bytes -= self.entries.insert(key, entry).map_or(0, |replaced| replaced.bytes());
    }

    /// Keeps the entries that were used last.
    fn shrink_to(&mut self, most_bytes: usize) {
        let mut by_age: Vec<_> = self.entries.values().map(|entry| (entry.last_used, entry.bytes())).collect();
        by_age.sort_unstable();
        let mut kept_bytes = 0;
        let newest_to_go = by_age.into_iter().rev().find_map(|(last_used, bytes)| {
            kept_bytes += bytes;
            (kept_bytes > most_bytes).then_some(last_used)
        });
        self.retain(|_, entry| Some(entry.last_used) > newest_to_go);
    }

    fn retain(&mut self, keep: impl Fn(&Key, &Entry) -> bool) {
        self.entries.retain(|key, entry| keep(key, entry));
        self.bytes = self.entries.values().map(Entry::bytes).sum();
    }
}

pub(super) fn get_or_make(owner: &Owner, region: Region, make: impl FnOnce() -> Option<Bitmap>) -> Option<Bitmap> {
    let scale_and_corner = [region.scale, region.corner].map(|pair| pair.to_array().map(f64::to_bits));
    let key = Key { owner: owner.0, scale_and_corner, size: region.size };
    if let Some(entry) = cache().get(&key) {
        return entry.bitmap.clone();
    }
    let bitmap = make();
    cache().insert(key, bitmap.clone());
    bitmap
}
