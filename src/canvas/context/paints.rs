//! `fillStyle` and `strokeStyle`, which lie over the colours from p5's `fill` and `stroke`.

use std::rc::Rc;
use std::sync::Arc;

use crate::canvas::{Canvas, CanvasSetting, Gradient, Rgba8, Setter, State, Style};

/// One of the two parts of a shape.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Part {
    Fill,
    Stroke,
}

impl Part {
    /// The setting of p5's colour for it.
    pub(super) fn setting(self) -> CanvasSetting {
        [CanvasSetting::Fill, CanvasSetting::Stroke][self as usize]
    }

    fn paint_setting(self) -> CanvasSetting {
        [CanvasSetting::FillStyle, CanvasSetting::StrokeStyle][self as usize]
    }
}

/// A gradient that its maker may still add stops to.
#[derive(Clone, Debug)]
pub struct SharedGradient {
    pub gradient: Arc<Gradient>,
    /// Tells the maker which of its gradients this is.
    pub key: u32,
}

/// Two are equal only if they are the very same.
impl PartialEq for SharedGradient {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key && Arc::ptr_eq(&self.gradient, &other.gradient)
    }
}

#[derive(Clone, PartialEq, Debug)]
pub enum Paint {
    Color(Rgba8),
    Gradient(SharedGradient),
}

impl Paint {
    /// A gradient with no stops paints nothing.
    pub(super) fn gradient(&self) -> Option<&Arc<Gradient>> {
        let Self::Gradient(shared) = self else { return None };
        Some(&shared.gradient).filter(|gradient| !gradient.stops.is_empty())
    }

    /// The colour that commands carry.
    pub(super) fn color(&self) -> Rgba8 {
        match self {
            Self::Color(color) => *color,
            _ => self.gradient().map_or(Rgba8::TRANSPARENT, |_| Rgba8::BLACK),
        }
    }
}

#[derive(Clone, PartialEq, Debug)]
pub(super) struct Painted {
    pub paint: Paint,
    /// The colour that p5 set last.
    covered: Rgba8,
}

impl Style {
    #[inline]
    fn color_in_use(&mut self, part: Part) -> &mut Rgba8 {
        match part {
            Part::Fill => &mut self.fill,
            Part::Stroke => &mut self.pen.color,
        }
    }

    /// The colour of a part, even while it is switched off.
    #[inline]
    pub(super) fn color(&self, part: Part) -> Rgba8 {
        self.switched_off[part as usize].unwrap_or([self.fill, self.pen.color][part as usize])
    }

    pub(super) fn is_on(&self, part: Part) -> bool {
        self.switched_off[part as usize].is_none()
    }

    #[inline]
    fn set_color(&mut self, part: Part, color: Rgba8, is_on: bool) {
        *self.color_in_use(part) = if is_on { color } else { Rgba8::TRANSPARENT };
        self.switched_off[part as usize] = (!is_on).then_some(color);
    }

    #[inline]
    pub(in crate::canvas) fn switch(&mut self, part: Part, is_on: bool) {
        self.set_color(part, self.color(part), is_on);
    }

    fn painted(&self, part: Part) -> Option<&Painted> {
        self.effects.as_ref()?.context.paints[part as usize].as_ref()
    }

    fn paint(&self, part: Part) -> Option<&Paint> {
        self.painted(part).map(|painted| &painted.paint)
    }

    fn eraser(&self, part: Part) -> Option<&Paint> {
        self.effects.as_ref()?.context.erasers[part as usize].as_ref()
    }

    fn p5_color(&self, part: Part) -> Rgba8 {
        self.painted(part).map_or(self.color(part), |painted| painted.covered)
    }
}

impl State {
    /// `None` uncovers p5's colour.
    fn set_paint(&mut self, part: Part, paint: Option<Paint>) {
        let covered = self.style.p5_color(part);
        self.style.set_color(part, paint.as_ref().map_or(covered, Paint::color), self.style.is_on(part));
        let painted = paint.map(|paint| Painted { paint, covered });
        if self.style.painted(part) != painted.as_ref() {
            self.change_effects(|effects| effects.context.paints[part as usize] = painted);
        }
    }

    fn set_eraser(&mut self, part: Part, paint: Option<Paint>) {
        self.change_effects(|effects| effects.context.erasers[part as usize] = paint);
    }

    /// What p5's `fill` and `stroke` do.
    #[inline(always)]
    pub(in crate::canvas) fn choose_color(&mut self, part: Part, color: Rgba8) {
        if self.style.effects.is_none() {
            self.style.set_color(part, color, true);
        } else {
            self.choose_color_with_effects(part, color);
        }
    }

    /// p5 tells the browser only of a colour that differs from its last, so the same one leaves a paint in place.
    #[cold]
    #[inline(never)]
    fn choose_color_with_effects(&mut self, part: Part, color: Rgba8) {
        let is_first_fill = part == Part::Fill && !self.style.fill_chosen;
        if color == self.style.p5_color(part) && !is_first_fill {
            return self.style.switch(part, true);
        }
        self.set_paint(part, None);
        self.style.set_color(part, color, true);
    }

    fn is_from_start_up(&self, setting: CanvasSetting) -> bool {
        self.style.setters.get(setting) == Setter::default()
    }

    /// Takes back a `fill` or a `stroke`, and so brings back a paint from start-up that it had ended.
    pub(in crate::canvas) fn copy_color(&mut self, part: Part, original: &Self) {
        let source = if self.is_from_start_up(part.paint_setting()) { original } else { &*self };
        let paint = source.style.paint(part).cloned();
        self.set_paint(part, None);
        self.style.set_color(part, original.style.p5_color(part), original.style.is_on(part));
        self.set_paint(part, paint);
    }

    /// Takes back a paint. One from start-up returns, unless a later colour has ended it.
    pub(in crate::canvas) fn copy_paint(&mut self, part: Part, original: &Self) {
        let is_uncovered = self.style.p5_color(part) == original.style.p5_color(part);
        self.set_paint(part, original.style.paint(part).filter(|_| is_uncovered).cloned());
        self.set_eraser(part, original.style.eraser(part).cloned());
    }

    /// Makes fills look as strokes do.
    pub(in crate::canvas) fn fill_as_stroke(&mut self) {
        self.set_paint(Part::Fill, self.style.paint(Part::Stroke).cloned());
        self.style.set_color(Part::Fill, self.style.pen.color, true);
        self.style.fill_chosen = true;
    }
}

impl Canvas {
    pub fn paint(&self, part: Part) -> Paint {
        let style = self.style();
        style.eraser(part).or(style.paint(part)).cloned().unwrap_or(Paint::Color(style.color(part)))
    }

    /// It does not undo `no_fill` or `no_stroke`.
    pub fn set_paint(&mut self, part: Part, paint: Paint) {
        if self.style().effects.as_ref().is_some_and(|effects| effects.erasing.is_some()) {
            self.state.set_eraser(part, Some(paint));
        } else {
            self.state.set_paint(part, Some(paint));
        }
    }

    /// Changes a gradient for later shapes, in the saved styles too.
    pub fn replace_gradient(&mut self, old: &SharedGradient, new: &SharedGradient) {
        for part in [Part::Fill, Part::Stroke] {
            let is_old = |paint: Option<&Paint>| matches!(paint, Some(Paint::Gradient(own)) if own == old);
            let uses_it = |state: &State| is_old(state.style.paint(part)) || is_old(state.style.eraser(part));
            let original = self.after_start_up.as_mut().filter(|state| uses_it(state)).map(Rc::make_mut);
            for state in self.saved.iter_mut().chain([&mut self.state]).chain(original) {
                if is_old(state.style.paint(part)) {
                    state.set_paint(part, Some(Paint::Gradient(new.clone())));
                }
                if is_old(state.style.eraser(part)) {
                    state.set_eraser(part, Some(Paint::Gradient(new.clone())));
                }
            }
        }
    }
}
