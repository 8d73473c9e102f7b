//! GIF files. Frames stay compressed until they are shown, so a long one takes little more memory than its file.

use gif::{DecodeOptions, DisposalMethod, Encoder, Frame, Repeat};

use super::{Refusal, check_size};
use crate::canvas::Bitmap;
use crate::stop::checkpoint;

pub const MAX_FRAMES: usize = 1_000_000;

pub struct Gif {
    width: u32,
    height: u32,
    palette: Vec<u8>,
    /// At least one.
    frames: Vec<Frame<'static>>,
    /// How many times it asks to be played, if not for ever.
    pub plays: Option<usize>,
    /// The memory that it holds.
    pub bytes: usize,
}

/// A place in a GIF, from which later frames can be worked out.
#[derive(Clone)]
pub struct Playhead {
    next: usize,
    /// What the next frame is drawn over.
    backdrop: Bitmap,
}

impl Playhead {
    pub fn bytes(&self) -> usize {
        self.backdrop.bytes()
    }
}

impl Gif {
    /// A file that is cut short keeps the frames that are whole.
    pub(super) fn read(file: &[u8]) -> Result<Self, Refusal> {
        let mut options = DecodeOptions::new();
        options.skip_frame_decoding(true);
        options.allow_unknown_blocks(true);
        let mut decoder = options.read_info(file)?;
        let (width, height) = (decoder.width().into(), decoder.height().into());
        check_size((width, height))?;
        let mut frames = Vec::new();
        while let Ok(Some(frame)) = decoder.read_next_frame() {
            checkpoint();
            if u32::from(frame.width) > width || u32::from(frame.height) > height {
                check_size((frame.width.into(), frame.height.into()))?;
            }
            if frames.len() == MAX_FRAMES {
                return Err(Refusal::TooManyFrames);
            }
            frames.push(frame.clone());
        }
        if frames.is_empty() {
            return Err(Refusal::Damaged);
        }
        let plays = match decoder.repeat() {
            Repeat::Infinite => None,
            Repeat::Finite(count) => Some(usize::from(count).max(1)),
        };
        let bytes = file.len() + frames.capacity() * size_of::<Frame>();
        Ok(Self { width, height, palette: decoder.global_palette().unwrap_or_default().into(), frames, plays, bytes })
    }

    pub fn frame_count(&self) -> usize {
        self.frames.len()
    }

    /// How long a frame shows, in milliseconds. One that asks for no time at all gets a tenth of a second.
    pub fn delay(&self, index: usize) -> f64 {
        match self.frames[index].delay {
            0 => 100.0,
            hundredths => 10.0 * f64::from(hundredths),
        }
    }

    /// The picture at `index`, and the playhead after it. An earlier playhead saves starting from the beginning.
    pub fn picture(&self, index: usize, from: Option<&Playhead>) -> (Bitmap, Playhead) {
        let from = from.filter(|from| from.next <= index);
        let first = from.map_or(0, |from| from.next);
        let first = (first..=index).rfind(|&index| self.hides_earlier(&self.frames[index])).unwrap_or(first);
        let mut backdrop =
            from.map_or_else(|| Bitmap::from_rgba(self.width, self.height, &[]), |from| from.backdrop.clone());
        for frame in &self.frames[first..index] {
            checkpoint();
            match frame.dispose {
                DisposalMethod::Previous => {}
                DisposalMethod::Background => clear(frame, &mut backdrop),
                DisposalMethod::Any | DisposalMethod::Keep => self.draw(frame, &mut backdrop),
            }
        }
        let (frame, mut picture) = (&self.frames[index], backdrop.clone());
        self.draw(frame, &mut picture);
        match frame.dispose {
            DisposalMethod::Previous => {}
            DisposalMethod::Background => clear(frame, &mut backdrop),
            DisposalMethod::Any | DisposalMethod::Keep => backdrop = picture.clone(),
        }
        (picture, Playhead { next: index + 1, backdrop })
    }

    fn hides_earlier(&self, frame: &Frame) -> bool {
        let is_whole =
            [frame.left, frame.top, frame.width, frame.height].map(u32::from) == [0, 0, self.width, self.height];
        is_whole && frame.transparent.is_none() && frame.dispose != DisposalMethod::Previous
    }

    fn draw(&self, frame: &Frame, picture: &mut Bitmap) {
        let mut colors = [0xff00_0000; 256];
        let palette = frame.palette.as_ref().unwrap_or(&self.palette);
        for (color, &[red, green, blue]) in colors.iter_mut().zip(palette.as_chunks().0) {
            *color = u32::from_le_bytes([red, green, blue, 255]);
        }
        let width = usize::from(frame.width);
        let mut indices = vec![frame.transparent.unwrap_or(0); width * usize::from(frame.height)];
        // A damaged frame shows as much as it has.
        _ = unpack(frame, &mut indices);
        for (row, indices) in rows_under(frame, picture).zip(indices.chunks(width.max(1))) {
            for (pixel, &index) in row.iter_mut().zip(indices).filter(|&(_, &index)| Some(index) != frame.transparent) {
                *pixel = colors[usize::from(index)];
            }
        }
    }
}

/// Reads `frame` as a file of its own. The crate's decoder for single frames never returns if pixels are missing.
fn unpack(frame: &Frame, indices: &mut [u8]) -> Result<(), Refusal> {
    let mut encoder = Encoder::new(Vec::new(), frame.width, frame.height, &[0; 6])?;
    encoder.write_lzw_pre_encoded_frame(frame)?;
    let file = encoder.into_inner()?;
    let mut decoder = DecodeOptions::new().read_info(&file[..])?;
    decoder.next_frame_info()?;
    Ok(decoder.read_into_buffer(indices)?)
}

fn clear(frame: &Frame, picture: &mut Bitmap) {
    rows_under(frame, picture).for_each(|row| row.fill(0));
}

fn rows_under<'a>(frame: &Frame, picture: &'a mut Bitmap) -> impl Iterator<Item = &'a mut [u32]> + use<'a> {
    let [left, top, width, height] = [frame.left, frame.top, frame.width, frame.height].map(usize::from);
    picture.rows_mut().skip(top).take(height).map(move |row| {
        let end = row.len().min(left + width);
        &mut row[left.min(end)..end]
    })
}
