//! What a control shows, and the values that it can take.

use std::sync::LazyLock;

use regex_lite::Regex;

/// The characters that a label keeps.
const LONGEST_LABEL: usize = 10_000;

/// A control that is showing.
#[derive(Clone, Debug, PartialEq)]
pub struct Widget {
    /// What [`Context::operate_control`](crate::api::Context::operate_control) knows it by.
    pub index: usize,
    pub look: Look,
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
    Text(String),
}

impl Look {
    /// A slider's value, or a checkbox's as 0 or 1.
    pub(super) fn value(&self) -> Option<f64> {
        match *self {
            Self::Slider { value, .. } => Some(value),
            Self::Checkbox { checked, .. } => Some(checked.into()),
            _ => None,
        }
    }

    /// Takes the nearest value that it can have.
    pub(super) fn set_value(&mut self, wanted: f64) {
        match self {
            _ if wanted.is_nan() => {}
            Self::Slider { min, max, step, value } => *value = snap(wanted.clamp(*min, *max), *min, *max, *step),
            Self::Checkbox { checked, .. } => *checked = wanted != 0.0,
            _ => {}
        }
    }

    pub(super) fn label(&mut self) -> Option<&mut String> {
        match self {
            Self::Slider { .. } => None,
            Self::Button { label } | Self::Checkbox { label, .. } | Self::Text(label) => Some(label),
        }
    }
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
