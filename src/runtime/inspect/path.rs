//! The way from a top-level variable to a value inside it.

use std::fmt;

use serde_json::Value as Json;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub enum Step {
    /// A variable, a field or a map's key.
    Name(String),
    /// An item of an array. In a map, it is the position of an entry whose key is too long to pass around.
    Index(usize),
    /// Up to `size` items that are listed together. It leads to no other value.
    Group { start: usize, size: usize },
}

/// It holds no handle, so it means the same after a rewind, a reload or a restart.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub struct Path(pub Vec<Step>);

impl Path {
    pub fn then(&self, step: Step) -> Self {
        Self(self.0.iter().cloned().chain([step]).collect())
    }

    pub fn parent(&self) -> Self {
        Self(self.0[..self.0.len().saturating_sub(1)].to_vec())
    }

    /// The top-level variable that it starts from.
    pub fn variable(&self) -> Option<&str> {
        if let Some(Step::Name(name)) = self.0.first() { Some(name) } else { None }
    }

    /// The steps that lead to another value.
    pub(super) fn steps(&self) -> impl Iterator<Item = &Step> {
        self.0.iter().filter(|step| !matches!(step, Step::Group { .. }))
    }

    /// As a recording holds it: `["balls", 2, "mass"]`.
    pub fn to_json(&self) -> Json {
        let step = |step: &Step| match step {
            Step::Name(name) => Some(Json::from(name.as_str())),
            Step::Index(index) => Some(Json::from(*index)),
            Step::Group { .. } => None,
        };
        self.0.iter().filter_map(step).collect()
    }

    pub fn from_json(json: &Json) -> Option<Self> {
        let step = |json: &Json| match json {
            Json::String(name) => Some(Step::Name(name.clone())),
            _ => Some(Step::Index(json.as_u64()?.try_into().ok()?)),
        };
        json.as_array()?.iter().map(step).collect::<Option<_>>().map(Self)
    }
}

/// As a sketch would write it: `balls[2].mass`.
impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let is_word = |name: &str| {
            name.starts_with(|c: char| !c.is_numeric()) && name.chars().all(|c| c.is_alphanumeric() || c == '_')
        };
        self.0.iter().enumerate().try_for_each(|(position, step)| match step {
            Step::Name(name) if position == 0 => f.write_str(name),
            Step::Name(name) if is_word(name) => write!(f, ".{name}"),
            Step::Name(name) => write!(f, "[{name:?}]"),
            Step::Index(index) => write!(f, "[{index}]"),
            Step::Group { .. } => Ok(()),
        })
    }
}
