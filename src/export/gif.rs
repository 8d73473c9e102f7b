//! A looping GIF.

mod pacing;

use std::io::{BufWriter, Error, Read, Result, Seek, SeekFrom, Write};

use gif::{DisposalMethod, Encoder, EncodingError, Extension, Repeat};

use super::Settings;
use super::palette::{TRANSPARENT, index_colors};
use super::parallel::encode_in_order;
use super::patch::{Change, over_white};
use super::shots::{Shots, measure};
use crate::api::seed_comment;
use crate::files::disk::Spool;
use pacing::{Lap, Pacer, Picture};

/// `length` is the number of frames, if they are meant as a loop.
pub(super) fn write(
    out: impl Write,
    spool: Spool,
    settings: &Settings,
    length: Option<u64>,
    shots: Shots,
) -> Result<()> {
    let (width, height, shots) = measure(shots)?;
    let mut encoder = start(out, width, height)?;
    encoder.set_repeat(Repeat::Infinite).map_err(to_io)?;
    let comment = seed_comment(settings.seed);
    encoder.write_raw_extension(Extension::Comment.into(), &[comment.as_bytes()]).map_err(to_io)?;
    // The second lap waits in the spool, as a GIF of its own, until the first has ended.
    let mut second_lap = start(spool, width, height)?;
    let header_end = second_lap.get_mut().stream_position()?;

    let mut pacer = Pacer::new(shots, settings.keeps_every_frame, length);
    let mut latest = [None, None];
    let jobs = pacer.by_ref().map(|picture| {
        picture.map(|Picture { shot, delay, lap }| (Change::after(&mut latest[lap as usize], shot), delay, lap))
    });
    encode_in_order(
        jobs,
        |(change, delay, lap)| Ok((encode(&change, delay), lap)),
        |(frame, lap)| match lap {
            Lap::First => encoder.write_lzw_pre_encoded_frame(&frame).map_err(to_io),
            Lap::Second => second_lap.write_lzw_pre_encoded_frame(&frame).map_err(to_io),
        },
    )?;
    if pacer.has_second_lap() {
        let frames_end = second_lap.get_mut().stream_position()?;
        let mut frames = second_lap.into_inner().map_err(to_io)?.into_inner().map_err(|error| error.into_error())?;
        frames.seek(SeekFrom::Start(header_end))?;
        std::io::copy(&mut frames.take(frames_end - header_end), encoder.get_mut())?;
    }
    encoder.into_inner().map_err(to_io)?.flush()
}

fn start<W: Write>(out: W, width: u32, height: u32) -> Result<Encoder<BufWriter<W>>> {
    // No canvas has a side too long for 16 bits.
    Encoder::new(BufWriter::new(out), width as u16, height as u16, &[]).map_err(to_io)
}

fn to_io(error: EncodingError) -> Error {
    if let EncodingError::Io(error) = error { error } else { Error::other(error) }
}

fn encode(change: &Change, delay: u16) -> gif::Frame<'static> {
    let patch = change.patch(over_white);
    let (palette, indices) = index_colors(&patch);
    let mut frame = gif::Frame {
        left: patch.left as u16,
        top: patch.top as u16,
        width: patch.width as u16,
        height: patch.height as u16,
        delay,
        dispose: DisposalMethod::Keep,
        transparent: Some(TRANSPARENT),
        palette: Some(palette),
        buffer: indices.into(),
        ..gif::Frame::default()
    };
    frame.make_lzw_pre_encoded();
    frame
}
