//! What a sketch can do through a browser's canvas, underneath p5: `drawingContext`.

mod drawing;
mod even_odd;
mod paints;
mod path;

use std::sync::Arc;

use glam::DVec2;

use drawing::LastShape;
pub use even_odd::{FillRule, MAX_EVEN_ODD_CORNERS};
use paints::Painted;
pub use paints::{Paint, Part, SharedGradient};
pub use path::ContextPath;

use super::{Canvas, CanvasSetting, Dash, Effects, Rgba8, Shadow};

/// The settings that p5 has no function for, as the sketch gave them.
#[derive(Clone, Debug, PartialEq)]
pub struct ContextStyle {
    /// By [`Part`].
    paints: [Option<Painted>; 2],
    /// Those assigned while erasing, which last only as long as that does.
    erasers: [Option<Paint>; 2],
    pub shadow: Shadow,
    /// An even number of lengths, none below 0.
    pub dash: Option<Arc<[f64]>>,
    pub dash_offset: f64,
    /// From 0 to 1.
    pub alpha: f64,
    pub blur: f64,
}

impl ContextStyle {
    const PLAIN: Self = Self {
        paints: [None, None],
        erasers: [None, None],
        shadow: Shadow { color: Rgba8::TRANSPARENT, blur: 0.0, offset: DVec2::ZERO },
        dash: None,
        dash_offset: 0.0,
        alpha: 1.0,
        blur: 0.0,
    };

    /// How strongly a part erases, if a paint has been assigned since `erase`.
    pub(super) fn eraser_strength(&self, part: Part) -> Option<u8> {
        self.erasers[part as usize].as_ref().map(|paint| paint.color().alpha())
    }

    /// `color` as it is drawn.
    pub(super) fn faded(&self, Rgba8([red, green, blue, alpha]): Rgba8) -> Rgba8 {
        Rgba8([red, green, blue, (f64::from(alpha) * self.alpha + 0.5) as u8])
    }
}

impl Default for ContextStyle {
    fn default() -> Self {
        Self::PLAIN
    }
}

impl Effects {
    /// The paint in use, if it is not p5's own.
    fn paint(&self, part: Part) -> Option<&Paint> {
        match self.erasing {
            Some(_) => self.context.erasers[part as usize].as_ref(),
            None => self.context.paints[part as usize].as_ref().map(|painted| &painted.paint),
        }
    }

    /// Works out what the settings come to. A shadow that lies just under its shape, for one, is not drawn.
    pub(super) fn follow_context(&mut self) {
        if self.erasing.is_none() {
            self.context.erasers = [None, None];
        }
        [self.fill_gradient, self.stroke_gradient] =
            [Part::Fill, Part::Stroke].map(|part| self.paint(part)?.gradient().cloned());
        let ContextStyle { shadow, dash, dash_offset, blur, .. } = &self.context;
        let dash = dash.as_ref().filter(|lengths| lengths.iter().sum::<f64>().is_normal());
        self.dash = dash.map(|lengths| Dash { lengths: lengths.clone(), offset: *dash_offset });
        self.shadow = Some(*shadow).filter(|it| it.color.is_visible() && (it.blur > 0.0 || it.offset != DVec2::ZERO));
        self.blur = *blur;
    }
}

impl Canvas {
    pub fn context_style(&self) -> &ContextStyle {
        static PLAIN: ContextStyle = ContextStyle::PLAIN;
        self.style().effects.as_ref().map_or(&PLAIN, |effects| &effects.context)
    }

    pub fn change_context_style(&mut self, change: impl FnOnce(&mut ContextStyle)) {
        self.state.change_effects(|effects| change(&mut effects.context));
    }

    /// Like `pop`, but only for what a browser keeps. With nothing saved it does nothing.
    pub fn restore_context(&mut self) {
        use CanvasSetting::*;
        let Some(saved) = self.saved.pop() else { return };
        let latest = std::mem::replace(&mut self.state, saved);
        for setting in [Tint, ImageMode, RectMode, EllipseMode, ColorMode, TextWrap, BezierOrder, Spline] {
            self.state.copy_setting(setting, &latest);
            self.state.note_setter(setting, latest.style.setters.get(setting));
        }
        for part in [Part::Fill, Part::Stroke] {
            if self.state.style.is_on(part) != latest.style.is_on(part) {
                self.state.style.switch(part, latest.style.is_on(part));
                self.state.note_setter(part.setting(), latest.style.setters.get(part.setting()));
            }
        }
    }
}
