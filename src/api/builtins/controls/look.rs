//! What a control shows, and the values that it can take.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::{Choices, ControlValue};
use crate::canvas::Color;

/// The characters that a label or a text field keeps.
pub(super) const LONGEST_LABEL: usize = 10_000;

/// A control that is showing.
#[derive(Clone, Debug, PartialEq)]
pub struct Widget {
    /// What [`Context::operate_control`](crate::api::Context::operate_control) knows it by.
    pub index: usize,
    pub look: Look,
    pub is_disabled: bool,
    /// How many gestures have brought it a value. It tells the window when `look` has caught up with the user.
    pub values_heard: u64,
}

/// A control's kind and contents. Labels and texts may have line breaks.
#[derive(Clone, Debug, PartialEq)]
pub enum Look {
    /// All four are finite, and `min <= max`. A `step` of 0 allows any value.
    Slider {
        min: f64,
        max: f64,
        step: f64,
        value: f64,
    },
    Button {
        label: String,
    },
    Checkbox {
        label: String,
        checked: bool,
    },
    /// A paragraph, which has lines of its own.
    Text(String),
    /// Text that sits in the row.
    Span(String),
    /// One line to type in.
    Field {
        text: String,
        kind: FieldKind,
        placeholder: String,
    },
    Menu(Choices),
    Radio(Choices),
    /// Red, green and blue.
    ColorPicker([u8; 3]),
}

/// The types of a web page's text field that make a difference here.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FieldKind {
    Text,
    Password,
    Number,
}

impl Look {
    /// Buttons and texts have none.
    pub fn value(&self) -> Option<ControlValue> {
        Some(match self {
            Self::Slider { value, .. } => ControlValue::Number(*value),
            Self::Checkbox { checked, .. } => ControlValue::Number((*checked).into()),
            Self::Field { text, .. } => ControlValue::Text(text.clone()),
            Self::Menu(choices) | Self::Radio(choices) => ControlValue::List(choices.values()),
            Self::ColorPicker([red, green, blue]) => ControlValue::Text(format!("#{red:02x}{green:02x}{blue:02x}")),
            Self::Button { .. } | Self::Text(_) | Self::Span(_) => return None,
        })
    }

    /// Whether the user could ask for that value.
    pub(super) fn offers(&self, wanted: &ControlValue) -> bool {
        match (self, wanted) {
            (Self::Slider { .. } | Self::Checkbox { .. }, _) => wanted.number().is_some(),
            (Self::Menu(choices) | Self::Radio(choices), _) => choices.offers(&wanted.texts()),
            (Self::ColorPicker(_), ControlValue::Text(css)) => Color::parse(css).is_some(),
            (Self::ColorPicker(_), _) | (Self::Field { .. }, ControlValue::List(_)) => false,
            _ => true,
        }
    }

    /// Takes the nearest value that it can have.
    pub fn set_value(&mut self, wanted: &ControlValue) {
        match (self, wanted.number()) {
            (Self::Slider { min, max, step, value }, Some(wanted)) => {
                *value = snap(wanted.clamp(*min, *max), *min, *max, *step);
            }
            (Self::Checkbox { checked, .. }, Some(wanted)) => *checked = wanted != 0.0,
            (Self::Field { text, .. }, _) => {
                let wanted = wanted.texts().concat();
                *text = wanted.chars().filter(|it| !matches!(it, '\r' | '\n')).take(LONGEST_LABEL).collect();
            }
            (Self::Menu(choices) | Self::Radio(choices), _) => choices.choose(&wanted.texts()),
            (Self::ColorPicker(levels), _) => *levels = Color::parse(&wanted.texts().concat()).map_or(*levels, opaque),
            _ => {}
        }
    }

    pub(super) fn label(&mut self) -> Option<&mut String> {
        match self {
            Self::Button { label } | Self::Checkbox { label, .. } | Self::Text(label) | Self::Span(label) => {
                Some(label)
            }
            _ => None,
        }
    }

    pub(super) fn choices(&self) -> Option<&Choices> {
        if let Self::Menu(choices) | Self::Radio(choices) = self { Some(choices) } else { None }
    }

    /// Roughly the memory that its texts take, in bytes.
    pub(super) fn weight(&self) -> usize {
        match self {
            Self::Button { label } | Self::Checkbox { label, .. } | Self::Text(label) | Self::Span(label) => {
                label.len()
            }
            Self::Field { text, placeholder, .. } => text.len() + placeholder.len(),
            Self::Menu(all) | Self::Radio(all) => all.options.iter().map(|it| it.label.len() + it.value.len()).sum(),
            Self::Slider { .. } | Self::ColorPicker(_) => 0,
        }
    }
}

/// A colour picker has no alpha.
pub(super) fn opaque(color: Color) -> [u8; 3] {
    let [red, green, blue, _] = color.to_rgba8().0;
    [red, green, blue]
}

/// The nearest whole number of steps from `min`. Browsers count in decimal, so three steps of 0.1 make 0.3.
fn snap(value: f64, min: f64, max: f64, step: f64) -> f64 {
    const SLACK: f64 = 1e-9;
    let steps = ((value - min) / step + SLACK).round().min(((max - min) / step + SLACK).floor());
    if !steps.is_finite() {
        return value;
    }
    let decimals = |number: f64| number.to_string().split_once('.').map_or(0, |(_, fraction)| fraction.len());
    let rounded = format!("{:.*}", decimals(min).max(decimals(step)), min + steps * step);
    // Adding 0 turns -0 into 0.
    rounded.parse().unwrap_or(value).clamp(min, max) + 0.0
}

/// Adds to `label` the words that a browser would show for `html`.
pub(super) fn append_html(label: &mut String, html: &str) {
    static TAG: LazyLock<Option<Regex>> = LazyLock::new(|| Regex::new("<(/?[a-zA-Z][a-zA-Z0-9]*)[^<>]*>").ok());
    let Some(tag) = &*TAG else { return };
    let html = &html[..html.floor_char_boundary(10 * LONGEST_LABEL)];
    let plain = tag.replace_all(html, |found: &regex_lite::Captures| {
        let ends_line = ["br", "/p", "/div", "/li"].iter().any(|name| name.eq_ignore_ascii_case(&found[1]));
        if ends_line { "\n" } else { "" }
    });
    let room = LONGEST_LABEL.saturating_sub(label.chars().count());
    label.extend(html_escape::decode_html_entities(&plain).chars().take(room));
}
