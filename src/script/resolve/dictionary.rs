//! Narrows many names down to the few that a misspelling could be.
//!
//! A typo leaves the start or the end of a name intact. So the name that was meant is close by in one of two
//! orders: alphabetical, or alphabetical from the last letter backwards.

use crate::value::fold_name;

/// Up to this many names, comparing with all of them is quick enough, and misses none.
const FEW: usize = 256;
/// How many names are taken on each side of a misspelling, in each order.
const NEIGHBOURS: usize = 8;

pub struct Dictionary<'a> {
    /// Each name after the key that it is sorted by.
    forwards: Vec<(String, &'a str)>,
    backwards: Vec<(String, &'a str)>,
}

impl<'a> FromIterator<&'a str> for Dictionary<'a> {
    fn from_iter<I: IntoIterator<Item = &'a str>>(names: I) -> Self {
        let mut forwards: Vec<_> = names.into_iter().map(|name| (fold_name(name), name)).collect();
        forwards.sort_unstable();
        forwards.dedup();
        let mut backwards: Vec<_> = forwards.iter().map(|(key, name)| (reversed(key), *name)).collect();
        backwards.sort_unstable();
        Self { forwards, backwards }
    }
}

impl<'a> Dictionary<'a> {
    /// The names that are worth comparing with `name`. There are never more than [`FEW`].
    pub fn near(&self, name: &str) -> Vec<&'a str> {
        if self.forwards.len() <= FEW {
            return self.forwards.iter().map(|entry| entry.1).collect();
        }
        let key = fold_name(name);
        let orders = [(&self.backwards, reversed(&key)), (&self.forwards, key)];
        let neighbours = orders.into_iter().flat_map(|(entries, key)| {
            let at = entries.partition_point(|entry| entry.0 < key);
            &entries[at.saturating_sub(NEIGHBOURS)..entries.len().min(at + NEIGHBOURS)]
        });
        neighbours.map(|entry| entry.1).collect()
    }
}

fn reversed(text: &str) -> String {
    text.chars().rev().collect()
}
