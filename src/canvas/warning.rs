//! Drawing calls that could not be obeyed.

use std::fmt;

use super::context::MAX_EVEN_ODD_CORNERS;
use super::effects::MAX_CLIP_BYTES;
use super::intricacy::MAX_PIECES;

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
    /// A shape's curves, or the outlines of some text, come to too many straight pieces.
    TooIntricate,
    PathTooLong,
    EvenOddTooIntricate,
    ClipTooLarge,
    NoMemory,
}

impl Warning {
    /// Whether a limit was passed, so that going on would give a wrong picture.
    pub fn is_limit(self) -> bool {
        !matches!(self, Self::NotFinite | Self::NotAColor | Self::UnmatchedPop | Self::NoShapeBegun)
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotFinite => f.write_str("A number here is NaN or infinite, so what depends on it is not drawn."),
            Self::NotAColor => f.write_str("Part of this colour is NaN, so 0 is used instead."),
            Self::UnmatchedPop => f.write_str("This `pop()` has no `push()` before it."),
            Self::TooManyPushes => {
                write!(f, "`push()` was called {MAX_PUSHES} times without a `pop()`, which is the limit.")
            }
            Self::NoShapeBegun => f.write_str("This needs a `beginShape()` before it."),
            Self::TooManyVertices => write!(f, "A shape can have {MAX_VERTICES} vertices, which is the limit."),
            Self::TooIntricate => write!(
                f,
                "These curves come to more than the limit of {MAX_PIECES} straight pieces. Split them into several calls."
            ),
            Self::PathTooLong => {
                write!(f, "A path can have {MAX_VERTICES} pieces, which is the limit. Start each with `beginPath()`.")
            }
            Self::EvenOddTooIntricate => write!(
                f,
                "For \"evenodd\", a path can come to {MAX_EVEN_ODD_CORNERS} straight pieces, all within a million of the canvas."
            ),
            Self::ClipTooLarge => write!(
                f,
                "The shapes of this clip take more than the limit of {} MB. Look for a `beginClip()` with no `endClip()`.",
                MAX_CLIP_BYTES / 1_000_000
            ),
            Self::NoMemory => f.write_str("Drawing this shape would pass this computer's limit on memory."),
        }
    }
}
