//! Sets a value in a running sketch.

use super::children::{AXES, follow, stored, stored_key};
use super::{Change, Path, Step};
use crate::canvas::Color;
use crate::diagnostic::{Checked, Diagnostic};
use crate::runtime::redraw::Amendment;
use crate::runtime::{Event, Reload, Sketch};
use crate::script::{Refusal, TweakValue};
use crate::value::{Kind, Native, Value};

impl Sketch {
    /// Tweaks a top-level literal, or sets any other value in the running sketch. An error leaves all as it was.
    pub fn change(&mut self, change: Change) -> Checked<Reload> {
        let change = Change { path: Path(change.path.steps().cloned().collect()), ..change };
        // The sketch may have dropped the value since it was shown.
        let Some(old) = self.value_at(&change.path) else { return Ok(Reload::Unchanged) };
        let live = TweakValue::of(&self.cx.heap, old);
        let mut is_constant = false;
        if let [Step::Name(name)] = &change.path.0[..] {
            if self.newest.literal_for(name, &self.cx.heap, old).is_some() {
                let reload = self.tweak(name, change.setting)?;
                // A variable that has moved on from its literal can still be put back to it.
                if reload != Reload::Unchanged || live == Some(change.setting) {
                    return Ok(reload);
                }
            }
            is_constant = self.script.code().variable(name).is_some_and(|variable| variable.is_constant);
        }
        let is_finite = !matches!(change.setting, TweakValue::Number(number) if !number.is_finite());
        if is_constant || !is_finite || !live.is_some_and(|live| live.is_like(change.setting)) {
            return Err(Diagnostic::error(format!("`{}` cannot be changed to that.", change.path)).into());
        }
        let what = format!("{} changed", change.path);
        if self.stands_still() {
            self.change_still_frame(change)?;
        } else {
            self.deliver(&Event::Changed(change))?;
        }
        Ok(Reload::Swapped(what))
    }

    /// The change is made before the last frame, so that the picture shows it, and again after, so that it holds.
    fn change_still_frame(&mut self, change: Change) -> Checked<()> {
        self.carry_on()?;
        let lengths = self.lengths_along(&change.path);
        if let Some(path) = self.path_before_last_frame(&change.path) {
            let amendment = Amendment { change: Change { path, ..change }, later_path: &change.path };
            let result = self.on_trial(true, |sketch| sketch.draw_again_with(sketch.newest.clone(), Some(amendment)));
            if let Err(Refusal::Failed(error)) = result {
                return Err(error);
            }
        }
        // If the change has made the frame drop an item, the path now leads to its neighbour.
        if self.lengths_along(&change.path) == lengths { self.log_and_react(&Event::Changed(change)) } else { Ok(()) }
    }

    /// The variable's value, then the value after each further step, as far as the path leads.
    pub(super) fn values_along(&self, path: &Path) -> Vec<Value> {
        let variable = path.variable().and_then(|name| self.script.code().variable(name));
        let first = variable.and_then(|variable| self.cx.globals.get(variable.slot).copied());
        let mut steps = path.steps().skip(1);
        std::iter::successors(first, |&value| follow(&self.cx.heap, value, steps.next()?)).collect()
    }

    fn lengths_along(&self, path: &Path) -> Vec<usize> {
        self.values_along(path).into_iter().filter_map(|value| Some(self.cx.heap.array(value)?.len())).collect()
    }

    fn value_at(&self, path: &Path) -> Option<Value> {
        self.values_along(path).get(path.steps().count().checked_sub(1)?).copied()
    }

    /// Makes the change, unless its path no longer leads to a value of its kind.
    pub(in crate::runtime) fn assign(&mut self, Change { path, setting }: &Change) -> Option<()> {
        let old = self.value_at(path)?;
        TweakValue::of(&self.cx.heap, old).filter(|old| old.is_like(*setting))?;
        let new = match *setting {
            TweakValue::Number(number) => number.into(),
            TweakValue::Switch(is_on) => is_on.into(),
            TweakValue::Color([red, green, blue, alpha]) => match Color::rgba(red, green, blue, alpha) {
                color if old.is_text() => self.cx.heap.new_text(color.display()),
                color => self.cx.heap.new_color(color),
            },
        };
        let (owner, heap) = (self.value_at(&path.parent()), &mut self.cx.heap);
        let name = match (owner, path.0.last()?) {
            (None, Step::Name(name)) => return self.script.set_variable(&mut self.cx, name, new),
            (Some(owner), &Step::Index(index)) if matches!(owner.kind(), Kind::Array | Kind::Bytes) => {
                return heap.write_item(owner, index.into(), new).ok();
            }
            (Some(owner), &Step::Index(index)) if let Some(key) = stored_key(heap, owner, index) => {
                return heap.insert_key(owner, key, new).ok();
            }
            (Some(owner), &Step::Index(index)) => stored(heap, owner, index)?.0?.to_owned(),
            (_, Step::Name(name)) => name.clone(),
            _ => return None,
        };
        match (heap.vector_mut(owner?), AXES.iter().position(|axis| *axis == name)) {
            (Some(xyz), Some(axis)) => xyz[axis] = new.as_number()?,
            _ => heap.put_entry(heap.fields_of(owner?)?, &name, new),
        }
        Some(())
    }
}
