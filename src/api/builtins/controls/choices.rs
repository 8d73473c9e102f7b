//! The options of a menu or of a group of radio buttons.

use std::sync::Arc;

/// One option.
#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    pub label: String,
    pub value: String,
    pub is_disabled: bool,
}

/// The options, and which of them are chosen.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Choices {
    /// Shared, since the window and the history copy them often.
    pub options: Arc<Vec<Choice>>,
    /// Positions in `options`, in order.
    pub chosen: Vec<usize>,
    pub allows_many: bool,
}

impl Choices {
    pub(super) fn position(&self, value: &str) -> Option<usize> {
        self.options.iter().position(|option| option.value == value)
    }

    pub(super) fn values(&self) -> Vec<String> {
        self.chosen.iter().map(|&position| self.options[position].value.clone()).collect()
    }

    /// Chooses these and no others.
    pub(super) fn choose(&mut self, values: &[String]) {
        self.chosen = values.iter().filter_map(|value| self.position(value)).collect();
        self.chosen.sort_unstable();
        self.chosen.dedup();
        if !self.allows_many {
            self.chosen.truncate(1);
        }
    }

    /// Whether the user could choose just these.
    pub(super) fn offers(&self, values: &[String]) -> bool {
        let is_offered = |at: usize| !self.options[at].is_disabled || self.chosen.contains(&at);
        (self.allows_many || values.len() == 1) && values.iter().all(|it| self.position(it).is_some_and(is_offered))
    }

    /// Adds an option, or replaces the one at `position`.
    pub(super) fn put(&mut self, position: Option<usize>, label: String, value: String) {
        let options = Arc::make_mut(&mut self.options);
        match position {
            Some(at) => (options[at].label, options[at].value) = (label, value),
            None => options.push(Choice { label, value, is_disabled: false }),
        }
    }

    pub(super) fn remove(&mut self, position: usize) {
        Arc::make_mut(&mut self.options).remove(position);
        self.chosen.retain(|&at| at != position);
        self.chosen.iter_mut().filter(|at| **at > position).for_each(|at| *at -= 1);
    }

    /// Disables or enables the options with that value, or all of them. A disabled one is no longer chosen.
    pub(super) fn set_disabled(&mut self, value: Option<&str>, is_disabled: bool) {
        for (position, option) in Arc::make_mut(&mut self.options).iter_mut().enumerate() {
            if value.is_none_or(|value| value == option.value) {
                option.is_disabled = is_disabled;
                self.chosen.retain(|&at| !is_disabled || at != position);
            }
        }
    }

    /// A browser's menu that is left with no choice takes the first that it can.
    pub(super) fn fall_back(&mut self) {
        if self.chosen.is_empty() && !self.allows_many {
            self.chosen.extend(self.options.iter().position(|option| !option.is_disabled));
        }
    }
}
