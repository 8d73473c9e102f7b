//! The frames of an animation, as its encoders get them.

use std::io::{Error, Result};
use std::time::Duration;

use crate::canvas::Frame;

/// A frame of an animation.
pub(super) struct Shot {
    pub frame: Frame,
    pub shown_for: Duration,
}

/// The frames, all of one size. There is at least one, and an error ends the export.
pub(super) type Shots<'a> = &'a mut dyn Iterator<Item = Result<Shot>>;

/// Sees that an animation's frames are of one size.
#[derive(Default)]
pub(super) struct Reel {
    size: Option<(u32, u32)>,
    count: u64,
}

impl Reel {
    pub fn admit(&mut self, frame: Frame, shown_for: Duration) -> Result<Shot> {
        self.count += 1;
        let (width, height) = *self.size.get_or_insert((frame.width, frame.height));
        if (width, height) == (frame.width, frame.height) {
            return Ok(Shot { frame, shown_for });
        }
        Err(Error::other(format!(
            "the canvas changed size from {width} x {height} to {} x {} pixels at frame {}, \
             and an animation needs one size throughout",
            frame.width, frame.height, self.count
        )))
    }

    pub fn close(&self) -> Result<()> {
        if self.count == 0 { Err(Error::other("an animation needs at least one frame")) } else { Ok(()) }
    }
}

pub(super) fn abandoned() -> Error {
    Error::other("the export stopped early")
}

/// The first frame's width and height, and all the frames again.
pub(super) fn measure(shots: Shots<'_>) -> Result<(u32, u32, impl Iterator<Item = Result<Shot>>)> {
    let first = shots.next().ok_or_else(abandoned)??;
    Ok((first.frame.width, first.frame.height, std::iter::once(Ok(first)).chain(shots)))
}
