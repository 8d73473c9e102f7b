//! Finds where a value was before the last frame. A frame that drops `balls[0]` gives every other ball a new index.

use super::children::follow;
use super::{Path, Step};
use crate::runtime::Sketch;
use crate::value::{Kind, Value};

impl Sketch {
    /// `None` if the value was not there yet, or that frame cannot be run again. The path must have no groups.
    pub(super) fn path_before_last_frame(&mut self, path: &Path) -> Option<Path> {
        self.past.keyframe_for(self.last_drawn - 1)?;
        let has_index = path.0.iter().any(|step| matches!(step, Step::Index(_)));
        if !has_index || self.is_halted || self.last_drawn > self.frames_passed {
            return Some(path.clone());
        }
        self.rehearse(|sketch| sketch.trace_back(path))
    }

    /// Handles can be compared only within one run, so this runs the frame again with no keyframe to skip to.
    fn trace_back(&mut self, path: &Path) -> Option<Path> {
        let (first, last, log) = (self.last_drawn, self.frames_passed, self.past.log.clone());
        self.go_to(first - 1).ok()?;
        let before = self.keyframe(true)?;
        self.past.forget_after(first - 1);
        self.past.log = log;
        self.go_to(last).ok()?;
        let owners = self.values_along(path).into_iter();
        let later_arrays: Vec<_> = owners.map(|owner| self.cx.heap.array(owner).map(<[Value]>::to_vec)).collect();
        self.return_to(&before);

        let (mut earlier, mut owner) = (Path(vec![path.0.first()?.clone()]), *self.values_along(path).first()?);
        for (position, step) in path.0[1..].iter().enumerate() {
            let step = match (step, self.cx.heap.array(owner), later_arrays.get(position)) {
                (&Step::Index(index), Some(before), Some(Some(after))) => {
                    Step::Index(index_before(before, after, index)?)
                }
                _ => step.clone(),
            };
            owner = follow(&self.cx.heap, owner, &step)?;
            earlier.0.push(step);
        }
        Some(earlier)
    }
}

/// Where `after[index]` was in `before`. `None` if it is new.
fn index_before(before: &[Value], after: &[Value], index: usize) -> Option<usize> {
    let item = after.get(index)?;
    if before.get(index) == Some(item) {
        return Some(index);
    }
    if matches!(item.kind(), Kind::Object | Kind::Array | Kind::Vector) {
        // A sketch may put a new vector in place of the old one in every frame.
        let has_replaced = || before.get(index).is_some_and(|old| !after.contains(old));
        return before.iter().position(|old| old == item).or_else(|| has_replaced().then_some(index));
    }
    // Numbers cannot be told apart, but a queue of them moves as a whole.
    let is_shifted = |from: &[Value], to: &[Value]| from.len() > 2 && to.starts_with(&from[1..]);
    match (is_shifted(before, after), is_shifted(after, before)) {
        (true, _) => Some(index + 1),
        (_, true) => index.checked_sub(1),
        _ => Some(index),
    }
}
