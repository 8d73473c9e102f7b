//! Drawing calls that could not be obeyed.

use std::fmt;

/// How deep `push` may nest.
pub const MAX_PUSHES: usize = 100_000;
/// How many vertices one shape may have.
pub const MAX_VERTICES: usize = 1_000_000;

/// Why a drawing call did nothing, or less than was asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Warning {
    /// A position, size or angle was NaN or infinite.
    NotFinite,
    /// Part of a colour was NaN.
    NotAColor,
    UnmatchedPop,
    TooManyPushes,
    /// A vertex, a contour or `end_shape` came without `begin_shape`.
    NoShapeBegun,
    TooManyVertices,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotFinite => f.write_str("A number here is NaN or infinite, so what depends on it is not drawn."),
            Self::NotAColor => f.write_str("Part of this colour is NaN, so 0 is used instead."),
            Self::UnmatchedPop => f.write_str("This `pop()` has no `push()` before it."),
            Self::TooManyPushes => {
                write!(f, "`push()` was called {MAX_PUSHES} times without a `pop()`, so this one is ignored.")
            }
            Self::NoShapeBegun => f.write_str("This needs a `beginShape()` before it."),
            Self::TooManyVertices => write!(f, "A shape can have {MAX_VERTICES} vertices, so the rest are left out."),
        }
    }
}
