//! A moment on the sketch's clock, as a value.

use super::{Heap, Native, Operator, Value};

/// What `timestamp()` gives. Sketches add and subtract seconds, as in Rhai.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Timestamp {
    /// What `millis()` gives at that moment.
    pub millis: f64,
}

impl Timestamp {
    pub fn seconds_since(self, earlier: Self) -> f64 {
        (self.millis - earlier.millis) / 1000.0
    }
}

impl Native for Timestamp {
    fn class_name(&self) -> &'static str {
        "Timestamp"
    }

    fn duplicate(&self) -> Box<dyn Native> {
        Box::new(*self)
    }

    fn display(&self) -> String {
        "<timestamp>".to_owned()
    }
}

impl Heap {
    pub(super) fn operate_on_timestamp(&mut self, operator: Operator, time: Timestamp, other: Value) -> Option<Value> {
        if let Some(&other) = self.native::<Timestamp>(other) {
            return match operator {
                Operator::Subtract => Some(time.seconds_since(other).into()),
                _ => operator.order(time.millis, other.millis).map(Value::from),
            };
        }
        let seconds = match operator {
            Operator::Add | Operator::Append => other.as_number()?,
            Operator::Subtract => -other.as_number()?,
            _ => return None,
        };
        Some(self.new_native(Timestamp { millis: time.millis + seconds * 1000.0 }))
    }
}
