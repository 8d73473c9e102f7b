//! What differs from one frame to the next, which is all that a GIF or an APNG need store.

use std::io::Result;

use super::shots::Shot;
use crate::canvas::Frame;

/// A frame, and the one that it replaces.
pub(super) struct Change {
    pub shot: Shot,
    before: Option<Frame>,
}

pub(super) fn changes(shots: impl Iterator<Item = Result<Shot>>) -> impl Iterator<Item = Result<Change>> {
    let mut last = None;
    shots.map(move |shot| shot.map(|shot| Change::after(&mut last, shot)))
}

/// The smallest rectangle that holds a change. It is never empty.
pub(super) struct Patch {
    pub left: u32,
    pub top: u32,
    pub width: u32,
    pub height: u32,
    /// Row by row.
    pub pixels: Vec<u32>,
    /// For each pixel, whether the frame before had it already.
    pub is_kept: Vec<bool>,
}

impl Change {
    /// `shot` takes the place of `last`.
    pub fn after(last: &mut Option<Frame>, shot: Shot) -> Self {
        Self { before: last.replace(shot.frame.clone()), shot }
    }

    /// `read` gives a frame's pixels, row by row.
    pub fn patch(&self, read: impl Fn(&Frame) -> Vec<u32>) -> Patch {
        let Frame { width, height, .. } = self.shot.frame;
        let now = read(&self.shot.frame);
        let Some(before) = self.before.as_ref().map(read) else {
            return Patch { left: 0, top: 0, width, height, is_kept: vec![false; now.len()], pixels: now };
        };
        let rows = || now.chunks_exact(width as usize).zip(before.chunks_exact(width as usize));
        let spans = rows().enumerate().filter(|(_, (now, before))| now != before).filter_map(|(y, (now, before))| {
            let differences = || now.iter().zip(before).map(|(now, before)| now != before);
            Some([differences().position(|differs| differs)?, y, differences().rposition(|differs| differs)?, y])
        });
        let bounds = spans.reduce(|all, row| [all[0].min(row[0]), all[1], all[2].max(row[2]), row[3]]);
        let [left, top, right, bottom] = bounds.unwrap_or_default();
        let (mut pixels, mut is_kept) = (Vec::new(), Vec::new());
        for (now, before) in rows().take(bottom + 1).skip(top) {
            let (now, before) = (&now[left..=right], &before[left..=right]);
            pixels.extend_from_slice(now);
            is_kept.extend(now.iter().zip(before).map(|(now, before)| now == before));
        }
        let [left, top, width, height] = [left, top, right - left + 1, bottom - top + 1].map(|length| length as u32);
        Patch { left, top, width, height, pixels, is_kept }
    }
}

/// The picture over a white page, as the window shows it, in `0x00RRGGBB`.
pub(super) fn over_white(frame: &Frame) -> Vec<u32> {
    let mut pixels = Vec::new();
    frame.write_0rgb(&mut pixels);
    pixels
}
