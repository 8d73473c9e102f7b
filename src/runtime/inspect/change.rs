//! Sets a value in a running sketch.

use super::children::{AXES, follow, stored};
use super::{Change, Path, Step};
use crate::canvas::Color;
use crate::diagnostic::{Checked, Diagnostic};
use crate::runtime::{Reload, Sketch};
use crate::script::TweakValue;
use crate::value::{Kind, Native, Value};

impl Sketch {
    /// Tweaks a top-level literal.
    pub fn change(&mut self, change: Change) -> Checked<Reload> {
        match &change.path.0[..] {
            [Step::Name(name)] => self.tweak(name, change.setting),
            _ => Err(Diagnostic::error(format!("`{}` cannot be changed.", change.path)).into()),
        }
    }

    /// The variable's value, then the value after each further step, as far as the path leads.
    fn values_along(&self, path: &Path) -> Vec<Value> {
        let mut steps = path.steps();
        let Some(Step::Name(name)) = steps.next() else { return Vec::new() };
        let first = self.script.code().variable(name).and_then(|variable| self.cx.globals.get(variable.slot).copied());
        std::iter::successors(first, |&value| follow(&self.cx.heap, value, steps.next()?)).collect()
    }

    fn value_at(&self, path: &Path) -> Option<Value> {
        self.values_along(path).get(path.steps().count().checked_sub(1)?).copied()
    }

    /// Makes the change, unless its path no longer leads to a value of its kind.
    pub fn assign(&mut self, Change { path, setting }: &Change) -> Option<()> {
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
