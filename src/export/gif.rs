//! A looping GIF.

use std::io::{BufWriter, Error, Result};
use std::time::Duration;

use gif::{DisposalMethod, Encoder, EncodingError, Repeat};

use super::animation::{Shot, Shots, measure};
use super::palette::{TRANSPARENT, index_colors};
use super::parallel::encode_in_order;
use super::patch::{Change, changes, over_white};
use crate::files::Draft;

/// The unit of a GIF's delays.
const TICK: Duration = Duration::from_millis(10);
/// Viewers stretch a shorter delay to a tenth of a second.
const MIN_TICKS: u64 = 2;

pub(super) fn write(draft: Draft, shots: Shots) -> Result<()> {
    let (width, height, shots) = measure(shots)?;
    let out = BufWriter::new(draft.file.as_file());
    // No canvas has a side too long for 16 bits.
    let mut encoder = Encoder::new(out, width as u16, height as u16, &[]).map_err(to_io)?;
    encoder.set_repeat(Repeat::Infinite).map_err(to_io)?;
    encode_in_order(changes(retime(shots)), encode, |frame| {
        encoder.write_lzw_pre_encoded_frame(&frame).map_err(to_io)
    })?;
    encoder.into_inner().map_err(to_io)?.into_inner()?;
    draft.commit()
}

fn to_io(error: EncodingError) -> Error {
    if let EncodingError::Io(error) = error { error } else { Error::other(error) }
}

fn ticks(time: Duration) -> u64 {
    time.div_duration_f64(TICK).round() as u64
}

/// Gives frames delays that viewers honour, and drops those whose time has passed by then. The last is always shown.
fn retime(shots: impl Iterator<Item = Result<Shot>>) -> impl Iterator<Item = Result<Shot>> {
    let mut shots = shots.peekable();
    let (mut drawn, mut played) = (Duration::ZERO, 0);
    std::iter::from_fn(move || {
        loop {
            let shot = match shots.next()? {
                Ok(shot) => shot,
                failure => return Some(failure),
            };
            drawn = drawn.saturating_add(shot.shown_for);
            let due = ticks(drawn).saturating_sub(played);
            if due > 0 || shots.peek().is_none() {
                let delay = due.max(MIN_TICKS);
                played += delay;
                return Some(Ok(Shot { shown_for: TICK * delay.min(u16::MAX.into()) as u32, ..shot }));
            }
        }
    })
}

fn encode(change: Change) -> Result<gif::Frame<'static>> {
    let patch = change.patch(over_white);
    let (palette, indices) = index_colors(&patch);
    let mut frame = gif::Frame {
        left: patch.left as u16,
        top: patch.top as u16,
        width: patch.width as u16,
        height: patch.height as u16,
        delay: ticks(change.shot.shown_for) as u16,
        dispose: DisposalMethod::Keep,
        transparent: Some(TRANSPARENT),
        palette: Some(palette),
        buffer: indices.into(),
        ..gif::Frame::default()
    };
    frame.make_lzw_pre_encoded();
    Ok(frame)
}
