//! JavaScript's `Date`: a moment, and what a calendar and a clock show at it.

mod calendar;
mod making;
mod parts;
mod reading;
mod texts;
mod writing;

use crate::api::{Args, Context, Topic};
use crate::value::{Native, NativeField, Outcome};

pub static TOPICS: &[&Topic] = &[&making::TOPIC, &parts::LOCAL, &parts::UTC, &texts::TOPIC];

#[derive(Clone, Copy)]
pub struct Date {
    /// Whole milliseconds since 1970 began in UTC, or NaN for an invalid date.
    pub time: f64,
}

impl Date {
    /// As in ISO 8601, unless it is invalid.
    pub fn iso(self) -> Option<String> {
        (!self.time.is_nan()).then(|| writing::iso(self.time))
    }
}

impl Native for Date {
    fn class_name(&self) -> &'static str {
        "Date"
    }

    fn duplicate(&self) -> Box<dyn Native> {
        Box::new(*self)
    }

    fn display(&self) -> String {
        writing::or_invalid(self.time, writing::full)
    }

    fn fields(&self) -> Vec<(&'static str, NativeField)> {
        vec![("time", NativeField::Value(self.time.into()))]
    }
}

fn receiver(cx: &Context, args: Args) -> Outcome<Date> {
    args.native(&cx.heap, 0, "a date").copied()
}
