//! A looping animated PNG, with every frame exact.

use std::io::{Result, Seek, SeekFrom};
use std::time::Duration;

use png::{AnimationControl, BlendOp, FrameControl, chunk};

use super::parallel::encode_in_order;
use super::patch::{Change, changes};
use super::shots::{Shots, measure};
use super::still::{rgba_encoder, write_png_quickly};
use crate::files::Draft;

/// Writes the chunks itself, as `png` would need the number of frames first and compress them one by one.
pub(super) fn write(draft: Draft, seed: u32, shots: Shots) -> Result<()> {
    let (width, height, shots) = measure(shots)?;
    let mut file = draft.file.as_file();
    let mut encoder = rgba_encoder(file, width, height);
    encoder.add_text_chunk("Seed".to_owned(), seed.to_string())?;
    let mut writer = encoder.write_header()?;
    let summary_at = file.stream_position()?;
    let mut summary = AnimationControl { num_frames: 0, num_plays: 0 };
    summary.encode(&mut file)?;
    let mut sequence_number = 0;
    encode_in_order(changes(shots), encode, |(control, png)| {
        FrameControl { sequence_number, ..control }.encode(&mut file)?;
        sequence_number += 1;
        for data in image_data(&png) {
            if summary.num_frames == 0 {
                writer.write_chunk(chunk::IDAT, data)?;
            } else {
                writer.write_chunk(chunk::fdAT, &[&sequence_number.to_be_bytes(), data].concat())?;
                sequence_number += 1;
            }
        }
        summary.num_frames += 1;
        Ok(())
    })?;
    writer.finish()?;
    file.seek(SeekFrom::Start(summary_at))?;
    summary.encode(&mut file)?;
    draft.commit()
}

/// The part that changed, as a PNG of its own.
fn encode(change: Change) -> Result<(FrameControl, Vec<u8>)> {
    let mut patch =
        change.patch(|frame| frame.to_rgba().as_chunks().0.iter().map(|&p| u32::from_ne_bytes(p)).collect());
    // Leaving out what is kept compresses better, but only opaque pixels replace what they are drawn over.
    let is_opaque = patch.pixels.iter().fold(u32::MAX, |all, pixel| all & pixel).to_ne_bytes()[3] == u8::MAX;
    if is_opaque {
        for (pixel, &is_kept) in patch.pixels.iter_mut().zip(&patch.is_kept) {
            *pixel = if is_kept { 0 } else { *pixel };
        }
    }
    let mut png = Vec::new();
    write_png_quickly(&mut png, patch.width, patch.height, bytemuck::cast_slice(&patch.pixels))?;
    let (delay_num, delay_den) = as_fraction(change.shot.shown_for);
    let control = FrameControl {
        x_offset: patch.left,
        y_offset: patch.top,
        width: patch.width,
        height: patch.height,
        delay_num,
        delay_den,
        blend_op: if is_opaque { BlendOp::Over } else { BlendOp::Source },
        ..FrameControl::default()
    };
    Ok((control, png))
}

/// In seconds. The usual frame rates all divide 60,000.
fn as_fraction(time: Duration) -> (u16, u16) {
    let parts = |denominator: u16| (time.as_secs_f64() * f64::from(denominator)).round();
    let denominator = [60_000, 1000].into_iter().find(|&each| parts(each) <= f64::from(u16::MAX)).unwrap_or(1);
    (parts(denominator) as u16, denominator)
}

/// The contents of a PNG's `IDAT` chunks.
fn image_data(png: &[u8]) -> impl Iterator<Item = &[u8]> {
    const SIGNATURE: usize = 8;
    const CHECKSUM: usize = 4;
    let mut rest = &png[SIGNATURE..];
    let chunks = std::iter::from_fn(move || {
        let (length, after) = rest.split_first_chunk()?;
        let (kind, after) = after.split_first_chunk::<4>()?;
        let (data, after) = after.split_at_checked(u32::from_be_bytes(*length) as usize)?;
        rest = after.get(CHECKSUM..)?;
        Some((kind, data))
    });
    chunks.filter(|(kind, _)| **kind == chunk::IDAT.0).map(|(_, data)| data)
}
