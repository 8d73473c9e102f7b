//! Shows a sketch's values as the rows of a tree, and changes them.
//!
//! The questions and answers are plain data, since the panel is on another thread. The work follows what is open and
//! in view, and not the size of the values.

mod change;
mod children;
mod path;
mod rows;
mod summary;
mod trace;

use std::collections::BTreeSet;
use std::ops::Range;

use glam::DVec2;
pub use path::{Path, Step};

use crate::script::TweakValue;

#[derive(Clone, Default, PartialEq, Debug)]
pub struct Query {
    /// The rows whose children are listed.
    pub open: BTreeSet<Path>,
    /// The rows that are in view.
    pub rows: Range<usize>,
}

#[derive(Clone, Default, PartialEq, Debug)]
pub struct Inspection {
    /// How many rows there are, in view or not.
    pub row_count: usize,
    /// The position among those of the first of `rows`.
    pub first_row: usize,
    pub rows: Vec<Row>,
    /// How many literals differ from those in the file.
    pub tweak_count: usize,
}

#[derive(Clone, PartialEq, Debug)]
pub struct Row {
    pub path: Path,
    pub label: String,
    /// The value on one short line.
    pub text: String,
    pub content: Content,
    pub access: Access,
    pub can_open: bool,
    /// What the value is, or holds somewhere near its surface.
    pub flaw: Option<Flaw>,
    /// Where it is on the canvas, or failing that where its owner is.
    pub place: Option<DVec2>,
}

#[derive(Clone, Copy, Debug)]
pub enum Content {
    Number {
        number: f64,
        /// Whether a drag keeps it whole.
        is_whole: bool,
    },
    Switch(bool),
    Color([u8; 4]),
    /// One level of the colour in the row that it belongs to.
    Channel {
        levels: [u8; 4],
        channel: usize,
    },
    Text,
    Other,
}

/// NaN equals itself here, so that a sketch that stands still gives equal inspections.
impl PartialEq for Content {
    fn eq(&self, other: &Self) -> bool {
        match (*self, *other) {
            (Self::Number { number, is_whole }, Self::Number { number: other, is_whole: other_is_whole }) => {
                (number.to_bits(), is_whole) == (other.to_bits(), other_is_whole)
            }
            (Self::Switch(a), Self::Switch(b)) => a == b,
            (Self::Color(a), Self::Color(b)) => a == b,
            (Self::Channel { levels, channel }, Self::Channel { levels: other, channel: other_channel }) => {
                (levels, channel) == (other, other_channel)
            }
            (Self::Text, Self::Text) | (Self::Other, Self::Other) => true,
            _ => false,
        }
    }
}

/// What a change to a row does.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Access {
    /// It is a constant with no literal, or is worked out from other values.
    ReadOnly,
    /// It sets the value in the running sketch.
    Live,
    /// It stands in for the literal in the file.
    Literal { is_tweaked: bool },
}

/// A number that is seldom meant. The worse one sorts last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub enum Flaw {
    Infinity,
    NaN,
}

/// A new value for the number, boolean or colour at `path`.
#[derive(Clone, PartialEq, Debug)]
pub struct Change {
    pub path: Path,
    pub setting: TweakValue,
}
