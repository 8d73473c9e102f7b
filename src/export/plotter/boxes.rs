//! A bounding volume hierarchy: finds which of many things are near a line without looking at the rest.

use std::ops::{ControlFlow, Range};

use glam::{DVec2, IVec2};

use super::sheet::EDGE_WIDTH;

const LEAF_ITEMS: usize = 6;

/// An upright box, in steps.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub min: IVec2,
    pub max: IVec2,
}

impl Bounds {
    pub const EMPTY: Self = Self { min: IVec2::MAX, max: IVec2::MIN };

    pub fn around(points: impl IntoIterator<Item = IVec2>) -> Self {
        points.into_iter().fold(Self::EMPTY, |bounds, point| bounds.union(Self { min: point, max: point }))
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// `None` if they do not touch.
    pub fn intersection(self, other: Self) -> Option<Self> {
        let (min, max) = (self.min.max(other.min), self.max.min(other.max));
        min.cmple(max).all().then_some(Self { min, max })
    }

    /// Whether the straight line passes through the box, or within an edge's width of it.
    pub fn is_near(self, [from, to]: [DVec2; 2]) -> bool {
        let (min, max) = (self.min.as_dvec2() - EDGE_WIDTH, self.max.as_dvec2() + EDGE_WIDTH);
        if from.min(to).cmpgt(max).any() || from.max(to).cmplt(min).any() {
            return false;
        }
        let normal = (to - from).perp();
        normal.dot(min.midpoint(max) - from).abs() <= normal.abs().dot(max - min) / 2.0
    }
}

struct Branch {
    bounds: Bounds,
    items: Range<u32>,
    /// The index of the first branch that is not part of this one.
    next: u32,
}

pub struct BoxTree<T> {
    items: Vec<T>,
    /// Each is followed by its two halves, the left or upper one first.
    branches: Vec<Branch>,
}

impl<T> BoxTree<T> {
    pub fn new(items: Vec<T>, bounds_of: impl Fn(&T) -> Bounds) -> Self {
        let mut tree = Self { items, branches: Vec::new() };
        if !tree.items.is_empty() {
            tree.grow(0..tree.items.len(), &bounds_of);
        }
        tree
    }

    fn grow(&mut self, range: Range<usize>, bounds_of: &impl Fn(&T) -> Bounds) {
        let (index, items) = (self.branches.len(), &mut self.items[range.clone()]);
        let bounds = items.iter().map(bounds_of).fold(Bounds::EMPTY, Bounds::union);
        self.branches.push(Branch { bounds, items: range.start as u32..range.end as u32, next: 0 });
        if items.len() > LEAF_ITEMS {
            let center = |item: &T| {
                let Bounds { min, max } = bounds_of(item);
                min + (max - min) / 2
            };
            let centers = Bounds::around(items.iter().map(center));
            let (axis, half) = ((centers.max - centers.min).max_position(), items.len() / 2);
            items.select_nth_unstable_by_key(half, |item| center(item)[axis]);
            self.grow(range.start..range.start + half, bounds_of);
            self.grow(range.start + half..range.end, bounds_of);
        }
        self.branches[index].next = self.branches.len() as u32;
    }

    fn items_of(&self, branch: &Branch) -> &[T] {
        &self.items[branch.items.start as usize..branch.items.end as usize]
    }

    /// The items of each branch, in the order in which `search` numbers the branches.
    pub fn branches(&self) -> impl Iterator<Item = &[T]> {
        self.branches.iter().map(|branch| self.items_of(branch))
    }

    /// Visits the items of every leaf that can be reached through branches which `enters` accepts.
    pub fn search<'a>(
        &'a self,
        enters: impl Fn(usize, Bounds) -> bool,
        mut visit: impl FnMut(&'a T) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let mut index = 0;
        while let Some(branch) = self.branches.get(index) {
            if !enters(index, branch.bounds) {
                index = branch.next as usize;
                continue;
            }
            if branch.items.len() <= LEAF_ITEMS {
                self.items_of(branch).iter().try_for_each(&mut visit)?;
            }
            index += 1;
        }
        ControlFlow::Continue(())
    }
}
