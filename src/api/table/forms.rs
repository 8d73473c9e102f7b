//! Reads the argument lists of the table.

/// One way to call a built-in.
#[derive(Clone, Copy, Debug)]
pub struct Form(pub &'static str);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parameter {
    pub name: &'static str,
    pub optional: bool,
    pub repeats: bool,
}

impl Form {
    pub fn parameters(self) -> impl Iterator<Item = Parameter> {
        self.0.split(',').map(str::trim).filter(|word| !word.is_empty()).map(|word| Parameter {
            name: word.trim_matches(['[', ']', '.']),
            optional: word.starts_with(['[', '.']),
            repeats: word.starts_with("..."),
        })
    }

    /// Whether it takes this many arguments.
    ///
    /// ```
    /// use sketch::api::Form;
    /// assert!(Form("x, y, [z]").accepts(3) && !Form("x, y, [z]").accepts(1));
    /// assert!(Form("first, ...rest").accepts(9) && Form("").accepts(0));
    /// ```
    pub fn accepts(self, count: usize) -> bool {
        count >= self.parameters().filter(|parameter| !parameter.optional).count()
            && (count <= self.parameters().count() || self.parameters().any(|parameter| parameter.repeats))
    }
}
