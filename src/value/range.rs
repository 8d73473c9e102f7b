//! `1..5` as a value.

use super::{Native, format_number};

/// Numbers from `start` towards `end`, `step` apart.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Range {
    pub start: f64,
    pub end: f64,
    pub step: f64,
    pub inclusive: bool,
}

impl Range {
    /// How many numbers it yields, which may be infinite.
    pub fn count(&self) -> f64 {
        let steps = (self.end - self.start) / self.step;
        (if self.inclusive { steps.floor() + 1.0 } else { steps.ceil() }).max(0.0)
    }

    /// The letters that `text[range]` takes from a string of this length. A negative end of the range counts from the
    /// end of the string. `None` if it starts before the string, or does not count in whole steps of 1.
    pub(super) fn letters(&self, length: usize) -> Option<std::ops::Range<usize>> {
        let [start, end] = [self.start, self.end].map(|at| if at < 0.0 { at + length as f64 } else { at });
        if self.step != 1.0 || start.fract() != 0.0 || start < 0.0 && length > 0 {
            return None;
        }
        let count = Self { start, end, ..*self }.count();
        Some((start as usize).min(length)..((start + count) as usize).min(length))
    }

    pub fn contains(&self, number: f64) -> bool {
        let along = |number: f64| number * self.step.signum();
        along(self.start) <= along(number) && (along(number) < along(self.end) || self.inclusive && number == self.end)
    }
}

impl Native for Range {
    fn class_name(&self) -> &'static str {
        "Range"
    }

    fn duplicate(&self) -> Box<dyn Native> {
        Box::new(*self)
    }

    fn fields(&self) -> Vec<(&'static str, super::NativeField)> {
        vec![("step", super::NativeField::Value(self.step.into()))]
    }

    fn display(&self) -> String {
        let [start, end, step] = [self.start, self.end, self.step].map(format_number);
        match (self.step == 1.0, self.inclusive) {
            (true, true) => format!("{start}..={end}"),
            (true, false) => format!("{start}..{end}"),
            (false, _) => format!("range({start}, {end}, {step})"),
        }
    }
}
