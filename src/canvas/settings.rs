//! Which call made each lasting setting, so that an edit to that call can take the setting back.

use std::rc::Rc;

use super::{Canvas, Part, State};

/// A part of a canvas's state that lasts until it is set again.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum CanvasSetting {
    Fill,
    Stroke,
    StrokeWeight,
    StrokeCap,
    StrokeJoin,
    Blend,
    Erase,
    Clip,
    Tint,
    Smooth,
    ImageMode,
    RectMode,
    EllipseMode,
    ColorMode,
    TextSize,
    TextLeading,
    TextAlign,
    TextFont,
    TextEmphasis,
    TextWeight,
    TextWrap,
    TextDirection,
    BezierOrder,
    Spline,
    FillStyle,
    StrokeStyle,
    ShadowColor,
    ShadowBlur,
    ShadowOffsetX,
    ShadowOffsetY,
    LineDash,
    LineDashOffset,
    GlobalAlpha,
    ContextFilter,
    Transform,
    /// It cannot be taken back, since setting it wipes the picture.
    Size,
}

impl CanvasSetting {
    #[rustfmt::skip]
    const ALL: [Self; Self::Size as usize + 1] = {
        use CanvasSetting::*;
        [
            Fill, Stroke, StrokeWeight, StrokeCap, StrokeJoin, Blend, Erase, Clip, Tint, Smooth, ImageMode, RectMode,
            EllipseMode, ColorMode, TextSize, TextLeading, TextAlign, TextFont, TextEmphasis, TextWeight, TextWrap,
            TextDirection, BezierOrder, Spline, FillStyle, StrokeStyle, ShadowColor, ShadowBlur, ShadowOffsetX,
            ShadowOffsetY, LineDash, LineDashOffset, GlobalAlpha, ContextFilter, Transform, Size,
        ]
    };

    /// Whether a call keeps part of what earlier calls have set, as `textAlign(LEFT)` keeps the vertical alignment.
    pub fn is_cumulative(self) -> bool {
        matches!(self, Self::Clip | Self::ColorMode | Self::TextAlign | Self::Spline | Self::Transform)
    }
}

/// Stands for the call that made a setting. The default stands for start-up.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default)]
pub struct Setter(pub u64);

/// `push` copies these. The settings that are made between most pushes and pops are kept apart, and the rest are shared.
#[derive(Clone, Debug)]
pub(super) struct Setters {
    frequent: [Setter; 4],
    others: Rc<[Setter; CanvasSetting::ALL.len()]>,
}

impl Default for Setters {
    fn default() -> Self {
        Self { frequent: Default::default(), others: Rc::new([Setter::default(); CanvasSetting::ALL.len()]) }
    }
}

impl Setters {
    #[inline]
    fn frequent_index(setting: CanvasSetting) -> Option<usize> {
        use CanvasSetting::*;
        [Transform, Fill, Stroke, StrokeWeight].iter().position(|&frequent| frequent == setting)
    }

    pub fn get(&self, setting: CanvasSetting) -> Setter {
        Self::frequent_index(setting).map_or(self.others[setting as usize], |index| self.frequent[index])
    }

    #[inline]
    fn set(&mut self, setting: CanvasSetting, setter: Setter) {
        match Self::frequent_index(setting) {
            Some(index) => self.frequent[index] = setter,
            None if self.others[setting as usize] != setter => {
                Rc::make_mut(&mut self.others)[setting as usize] = setter
            }
            None => {}
        }
    }
}

impl Canvas {
    #[inline]
    pub fn note_setter(&mut self, setting: CanvasSetting, setter: Setter) {
        self.state.note_setter(setting, setter);
    }

    /// Takes the present settings as those that start-up left.
    pub fn finish_start_up(&mut self) {
        for state in self.saved.iter_mut().chain([&mut self.state]) {
            state.style.setters = Setters::default();
        }
        self.after_start_up = Some(Rc::new(self.state.clone()));
    }

    /// Asks `follow` where each setter is after an edit. A setting whose setter is gone goes back to what start-up
    /// left. Returns false if that would change the size.
    pub fn revise_settings(&mut self, mut follow: impl FnMut(CanvasSetting, Setter) -> Option<Setter>) -> bool {
        let mut original = self.after_start_up.clone().unwrap_or_default();
        if original.style.effects.as_ref().is_some_and(|effects| effects.clip.is_some())
            && self.state.style.setters.get(CanvasSetting::Size) != Setter::default()
        {
            // A clip's mask fits only the size that it was made for.
            Rc::make_mut(&mut original).change_effects(|effects| effects.clip = None);
        }
        for state in self.saved.iter_mut().chain([&mut self.state]) {
            for setting in CanvasSetting::ALL {
                let setter = state.style.setters.get(setting);
                let moved = if setter == Setter::default() { Some(setter) } else { follow(setting, setter) };
                state.note_setter(setting, moved.unwrap_or_default());
                match moved {
                    Some(_) => {}
                    None if setting == CanvasSetting::Size => return false,
                    None => state.copy_setting(setting, &original),
                }
            }
        }
        true
    }

    /// Pops every open push, as the code that was cut short would have.
    pub fn unwind(&mut self) {
        self.saved.truncate(1);
        self.state = self.saved.pop().unwrap_or_else(|| self.state.clone());
    }
}

impl State {
    #[inline]
    pub(super) fn note_setter(&mut self, setting: CanvasSetting, setter: Setter) {
        self.style.setters.set(setting, setter);
    }

    pub(super) fn copy_setting(&mut self, setting: CanvasSetting, original: &Self) {
        use CanvasSetting::*;
        let (to, from) = (&mut self.style, &original.style);
        let effects = || from.effects.as_deref().cloned().unwrap_or_default();
        match setting {
            Fill => {
                to.fill_chosen = from.fill_chosen;
                self.copy_color(Part::Fill, original);
            }
            Stroke => {
                to.stroke_chosen = from.stroke_chosen;
                self.copy_color(Part::Stroke, original);
            }
            StrokeWeight => to.pen.weight = from.pen.weight,
            StrokeCap => to.pen.cap = from.pen.cap,
            StrokeJoin => to.pen.join = from.pen.join,
            Blend => self.change_effects(|own| own.chosen = effects().chosen),
            Erase => self.change_effects(|own| own.erasing = effects().erasing),
            Clip => self.change_effects(|own| own.clip = effects().clip),
            Tint => to.tint = from.tint,
            Smooth => to.smooth_images = from.smooth_images,
            ImageMode => to.image_mode = from.image_mode,
            RectMode => to.rect_mode = from.rect_mode,
            EllipseMode => to.ellipse_mode = from.ellipse_mode,
            ColorMode => to.color_mode = from.color_mode.clone(),
            TextSize => to.text.copy_size(&from.text),
            TextLeading => to.text.copy_leading(&from.text),
            TextAlign => (to.text.horizontal, to.text.vertical) = (from.text.horizontal, from.text.vertical),
            TextFont => to.text.font = from.text.font.clone(),
            TextEmphasis => to.text.emphasis = from.text.emphasis,
            TextWeight => to.text.weight = from.text.weight,
            TextWrap => to.text.wrap = from.text.wrap,
            TextDirection => to.text.right_to_left = from.text.right_to_left,
            BezierOrder => to.quadratic_beziers = from.quadratic_beziers,
            Spline => (to.spline_ends, to.spline_tightness) = (from.spline_ends, from.spline_tightness),
            FillStyle => self.copy_paint(Part::Fill, original),
            StrokeStyle => self.copy_paint(Part::Stroke, original),
            ShadowColor => self.change_effects(|own| own.context.shadow.color = effects().context.shadow.color),
            ShadowBlur => self.change_effects(|own| own.context.shadow.blur = effects().context.shadow.blur),
            ShadowOffsetX => self.change_effects(|own| own.context.shadow.offset.x = effects().context.shadow.offset.x),
            ShadowOffsetY => self.change_effects(|own| own.context.shadow.offset.y = effects().context.shadow.offset.y),
            LineDash => self.change_effects(|own| own.context.dash = effects().context.dash),
            LineDashOffset => self.change_effects(|own| own.context.dash_offset = effects().context.dash_offset),
            GlobalAlpha => self.change_effects(|own| own.context.alpha = effects().context.alpha),
            ContextFilter => self.change_effects(|own| own.context.blur = effects().context.blur),
            Transform => self.transform = original.transform,
            Size => {}
        }
    }
}
