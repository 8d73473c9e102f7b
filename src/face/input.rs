//! The input that a program sends to a sketch.

use glam::dvec2;

use crate::api::{Button, ControlValue, Gesture, Key};
use crate::diagnostic::{Checked, Diagnostic};
use crate::runtime::Event;

/// A button of the mouse.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum MouseButton {
    /// The sketch's `LEFT`.
    Left,
    /// The sketch's `CENTER`.
    Center,
    /// The sketch's `RIGHT`.
    Right,
}

/// Something that the user does. Buttons and the wheel act wherever the mouse last moved to.
#[derive(Clone, Copy, PartialEq, Debug)]
#[non_exhaustive]
pub enum Input<'a> {
    /// The mouse moves to this x and y, in the sketch's units.
    MouseMoved(f64, f64),
    /// A button goes down.
    MousePressed(MouseButton),
    /// A button comes up.
    MouseReleased(MouseButton),
    /// Follows the second click's release.
    DoubleClicked,
    /// The wheel turns this far right and down. A notch is about 100.
    MouseWheel(f64, f64),
    /// A key goes down. It is named as in a browser: `"a"`, `" "`, `"ArrowLeft"`.
    KeyPressed(&'a str),
    /// A key comes up.
    KeyReleased(&'a str),
    /// Sets a slider or a checkbox, or presses a button.
    Control {
        /// Controls count from 0, in the order that the sketch made them.
        index: usize,
        /// A slider's value, or a checkbox's 0 or 1.
        value: f64,
    },
    /// Fills in a text field, picks a colour, or chooses an option of a menu or of radio buttons.
    ControlText {
        /// Controls count from 0, in the order that the sketch made them.
        index: usize,
        /// The text, a colour such as `"#ff8000"`, or the option's value.
        text: &'a str,
    },
    /// Chooses any number of options in a menu that allows several.
    ControlOptions {
        /// Controls count from 0, in the order that the sketch made them.
        index: usize,
        /// The values of all the options that are to be chosen.
        values: &'a [&'a str],
    },
    /// `windowWidth` and `windowHeight` become these, and the sketch's `windowResized` is called.
    WindowResized(u16, u16),
}

impl Input<'_> {
    pub(super) fn to_event(self) -> Checked<Event> {
        let finite = |number: f64| match number.is_finite() {
            true => Ok(number),
            false => Err(Box::new(Diagnostic::error(format!("Input needs finite numbers, but got {self:?}.")))),
        };
        let button = |button| match button {
            MouseButton::Left => Button::Left,
            MouseButton::Center => Button::Center,
            MouseButton::Right => Button::Right,
        };
        let key = |name: &str| {
            Key::named(name).ok_or_else(|| {
                let words = Key::words().filter(|word| word.len() > 1).collect::<Vec<_>>().join(", ");
                let hint = format!("A key is one character, F1 to F24, or one of {words}.");
                Box::new(Diagnostic::error(format!("There is no key {name:?}.")).hint(hint))
            })
        };
        let set = |index, value| Event::Gesture(index, Gesture::Set(value));
        Ok(match self {
            Self::MouseMoved(x, y) => Event::MouseMoved(dvec2(finite(x)?, finite(y)?)),
            Self::MousePressed(which) => Event::MousePressed(button(which)),
            Self::MouseReleased(which) => Event::MouseReleased(button(which)),
            Self::DoubleClicked => Event::DoubleClicked,
            Self::MouseWheel(x, y) => Event::MouseWheel(dvec2(finite(x)?, finite(y)?)),
            Self::KeyPressed(name) => Event::KeyPressed(key(name)?),
            Self::KeyReleased(name) => Event::KeyReleased(key(name)?),
            Self::Control { index, value } => set(index, ControlValue::Number(finite(value)?)),
            Self::ControlText { index, text } => set(index, ControlValue::Text(text.to_owned())),
            Self::ControlOptions { index, values } => {
                set(index, ControlValue::List(values.iter().map(|&value| value.to_owned()).collect()))
            }
            Self::WindowResized(width, height) => {
                Event::WindowResized(dvec2(width.max(1).into(), height.max(1).into()))
            }
        })
    }
}
