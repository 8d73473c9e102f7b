//! MP4 and WebM, through ffmpeg.

use std::ffi::OsString;
use std::fs::File;
use std::io::{Error, ErrorKind, Read, Result, Seek, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use tempfile::NamedTempFile;

use super::patch::over_white;
use super::shots::{Shots, measure};
use crate::api::seed_comment;
use crate::canvas::Frame;
use crate::files::Draft;

/// The time between the frames of a video whose sketch changes its rate.
const FINEST_PERIOD: Duration = Duration::from_nanos(16_666_667);
/// Players assume these colours, so ffmpeg must convert to them and say so.
/// Newer versions take the tags from the frames, where `setparams` puts them, and older ones from the options.
const CONVERSION: &str = "scale=out_color_matrix=bt709:flags=accurate_rnd+full_chroma_int,format=yuv420p,setsar=1,\
                          setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv";
const COLOR_TAGS: &str = "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv";

#[derive(Clone, Copy)]
pub(super) enum Codec {
    H264,
    Vp9,
}

impl Codec {
    fn options(self) -> &'static str {
        match self {
            Self::H264 => "-c:v libx264 -preset veryfast -crf 17 -movflags +faststart -f mp4",
            Self::Vp9 => "-c:v libvpx-vp9 -deadline realtime -cpu-used 6 -row-mt 1 -crf 20 -b:v 0 -f webm",
        }
    }

    fn padded(self, side: u32) -> u32 {
        match self {
            Self::H264 => side.next_multiple_of(2),
            Self::Vp9 => side,
        }
    }
}

pub(super) fn require_ffmpeg() -> Result<()> {
    Command::new("ffmpeg").arg("-version").output().map(drop).map_err(|error| {
        Error::other(if error.kind() == ErrorKind::NotFound {
            "videos need the program ffmpeg, which is not on the PATH. Install it, or export a .gif or an .apng".into()
        } else {
            format!("ffmpeg cannot be started: {error}")
        })
    })
}

/// A video has one rate. It is the sketch's own, until that changes: then what there is so far is recast at the finest.
pub(super) fn write(draft: Draft, codec: Codec, seed: u32, shots: Shots) -> Result<()> {
    let (width, height, shots) = measure(shots)?;
    let mut shots = shots.peekable();
    let path = draft.file.path();
    let size = [width, height].map(|side| codec.padded(side));
    let first_period = shots.peek().and_then(|shot| shot.as_ref().ok()).map(|shot| shot.shown_for);
    let mut period = first_period.unwrap_or_default().max(FINEST_PERIOD);
    let opening = NamedTempFile::new_in(path.parent().unwrap_or(path))?;
    let mut ffmpeg = Ffmpeg::start(codec, seed, size, period, None, path)?;
    // How far the sketch's time is ahead of the video's, in seconds.
    let mut owed = 0.0;
    while let Some(shot) = shots.next().transpose()? {
        if shot.shown_for != period && period != FINEST_PERIOD {
            ffmpeg.finish()?;
            std::fs::copy(path, &opening)?;
            period = FINEST_PERIOD;
            ffmpeg = Ffmpeg::start(codec, seed, size, period, Some(opening.path()), path)?;
        }
        owed += shot.shown_for.as_secs_f64();
        let copies = (owed / period.as_secs_f64()).round().max(if shots.peek().is_none() { 1.0 } else { 0.0 });
        owed -= copies * period.as_secs_f64();
        let pixels = padded_pixels(&shot.frame, size);
        (0..copies as u64).try_for_each(|_| ffmpeg.send(bytemuck::cast_slice(&pixels)))?;
    }
    ffmpeg.finish()?;
    draft.commit()
}

/// Repeats the last column and row to fill `width` and `height`.
fn padded_pixels(frame: &Frame, [width, height]: [u32; 2]) -> Vec<u32> {
    let mut pixels = over_white(frame);
    if width > frame.width {
        let rows = pixels.chunks_exact(frame.width as usize);
        pixels = rows.flat_map(|row| row.iter().chain(row.last())).copied().collect();
    }
    if height > frame.height {
        pixels.extend_from_within(pixels.len() - width as usize..);
    }
    pixels
}

struct Ffmpeg {
    process: Child,
    /// A file, since a full pipe would stall ffmpeg.
    complaints: File,
}

impl Ffmpeg {
    /// The video in `opening`, if any, comes before the frames that are sent.
    fn start(
        codec: Codec,
        seed: u32,
        size: [u32; 2],
        period: Duration,
        opening: Option<&Path>,
        out: &Path,
    ) -> Result<Self> {
        let [width, height] = size;
        let rate = format!("{:.5}", period.as_secs_f64().recip().max(1e-3));
        let layout = if cfg!(target_endian = "little") { "bgr0" } else { "0rgb" };
        let input = format!("-v error -y -f rawvideo -pix_fmt {layout} -s {width}x{height} -framerate {rate} -i pipe:");
        let mut command = Command::new("ffmpeg");
        command.args(input.split(' '));
        if let Some(opening) = opening {
            let graph = format!("[1]fps={rate},setsar=1[old];[0]{CONVERSION}[new];[old][new]concat");
            command.arg("-i").arg(as_file_name(opening)).args(["-filter_complex", &graph, "-r", &rate]);
        } else {
            command.args(["-vf", CONVERSION]);
        }
        command.arg("-metadata").arg(format!("comment={}", seed_comment(seed)));
        command.args(COLOR_TAGS.split(' ')).args(codec.options().split(' ')).arg(as_file_name(out));
        let complaints = tempfile::tempfile()?;
        let process = command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(complaints.try_clone()?).spawn()?;
        Ok(Self { process, complaints })
    }

    fn send(&mut self, pixels: &[u8]) -> Result<()> {
        match self.process.stdin.as_mut().map(|input| input.write_all(pixels)) {
            Some(Ok(())) => Ok(()),
            _ => self.finish().and(Err(Error::other("ffmpeg stopped early"))),
        }
    }

    fn finish(&mut self) -> Result<()> {
        // Waiting closes the input.
        let status = self.process.wait()?;
        if status.success() {
            return Ok(());
        }
        let mut said = Vec::new();
        self.complaints.rewind()?;
        self.complaints.read_to_end(&mut said)?;
        let said = String::from_utf8_lossy(&said);
        let cause = said.lines().next().map_or_else(|| status.to_string(), str::to_owned);
        Err(Error::other(format!("ffmpeg failed ({cause})")))
    }
}

impl Drop for Ffmpeg {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

/// Keeps ffmpeg from reading a name as an option or an address.
fn as_file_name(path: &Path) -> OsString {
    OsString::from_iter(["file:".as_ref(), path.as_os_str()])
}
