//! Takes frames as they are drawn, and has them encoded on other threads.

use std::collections::BTreeMap;
use std::io::{Error, Result};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread::JoinHandle;
use std::time::Duration;

use super::numbered::Numbering;
use super::shots::{Reel, Shot, Shots, abandoned};
use super::video::Codec;
use super::{Settings, apng, gif, numbered, video};
use crate::canvas::PendingFrame;
use crate::files::{Draft, nearest_folder};

/// How many frames may wait for the encoder before `push` blocks. This bounds memory.
const MAX_WAITING_FRAMES: usize = 4;

enum Message {
    Frame(PendingFrame, Duration),
    Finish,
}

enum Format {
    Gif,
    Apng,
    Video(Codec),
    Numbered(Numbering),
}

impl Format {
    fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "gif" => Some(Self::Gif),
            "apng" => Some(Self::Apng),
            "mp4" => Some(Self::Video(Codec::H264)),
            "webm" => Some(Self::Video(Codec::Vp9)),
            "png" => Numbering::of(path).map(Self::Numbered),
            _ => None,
        }
    }
}

/// An export under way. Until it is finished nothing is replaced, and dropping it leaves no trace.
pub struct Animation {
    encoder: Option<(SyncSender<Message>, JoinHandle<Result<()>>)>,
}

impl Animation {
    /// Whether `path` names a GIF, an APNG, an MP4, a WebM or numbered PNGs.
    pub fn can_write(path: &Path) -> bool {
        Format::of(path).is_some()
    }

    /// The PNGs that are there already, by their numbers, if `path` names numbered ones.
    pub fn numbered_files(path: &Path) -> Option<BTreeMap<u64, PathBuf>> {
        let Format::Numbered(numbering) = Format::of(path)? else { return None };
        Some(numbering.existing().collect())
    }

    /// The format follows the extension.
    pub fn create(path: &Path, settings: &Settings) -> Result<Self> {
        Self::open(path, settings.clone(), None)
    }

    /// For so many `frames`, after which the first comes round again. A GIF then closes without a jolt.
    pub fn create_loop(path: &Path, settings: &Settings, frames: u64) -> Result<Self> {
        Self::open(path, settings.clone(), Some(frames))
    }

    fn open(path: &Path, settings: Settings, length: Option<u64>) -> Result<Self> {
        let seed = settings.seed;
        match Format::of(path).ok_or_else(|| Error::other("the name must end in .gif, .apng, .mp4 or .webm"))? {
            Format::Gif => Self::start(Draft::of(path)?, move |draft, shots| {
                let spool = tempfile::tempfile_in(nearest_folder(draft.file.path()))?;
                gif::write(draft.file.as_file(), spool, &settings, length, shots).and_then(|()| draft.commit())
            }),
            Format::Apng => Self::start(Draft::of(path)?, move |draft, shots| apng::write(draft, seed, shots)),
            Format::Video(codec) => {
                video::require_ffmpeg()?;
                Self::start(Draft::of(path)?, move |draft, shots| video::write(draft, codec, seed, shots))
            }
            Format::Numbered(numbering) => Self::start(numbering.stage()?, numbered::write),
        }
    }

    fn start<T: Send + 'static>(out: T, write: impl FnOnce(T, Shots) -> Result<()> + Send + 'static) -> Result<Self> {
        let (sender, receiver) = sync_channel(MAX_WAITING_FRAMES);
        let thread = std::thread::Builder::new().spawn(move || write(out, &mut receive(receiver).fuse()))?;
        Ok(Self { encoder: Some((sender, thread)) })
    }

    /// Waits only if the encoder is several frames behind. An error, which may be an earlier frame's, ends the export.
    pub fn push(&mut self, frame: PendingFrame, shown_for: Duration) -> Result<()> {
        if self.send(Message::Frame(frame, shown_for)) { Ok(()) } else { self.join() }
    }

    /// Waits for the encoder, and puts the file in place.
    pub fn finish(mut self) -> Result<()> {
        self.send(Message::Finish);
        self.join()
    }

    fn send(&self, message: Message) -> bool {
        self.encoder.as_ref().is_some_and(|(sender, _)| sender.send(message).is_ok())
    }

    fn join(&mut self) -> Result<()> {
        let (sender, thread) = self.encoder.take().ok_or_else(abandoned)?;
        drop(sender);
        thread.join().unwrap_or_else(|_| Err(abandoned()))
    }
}

impl Drop for Animation {
    fn drop(&mut self) {
        // The encoder must have removed its draft before the program ends.
        _ = self.join();
    }
}

fn receive(messages: Receiver<Message>) -> impl Iterator<Item = Result<Shot>> {
    let mut reel = Reel::default();
    std::iter::from_fn(move || match messages.recv() {
        Ok(Message::Frame(frame, shown_for)) => Some(reel.admit(frame.wait(), shown_for)),
        Ok(Message::Finish) => reel.close().err().map(Err),
        Err(_) => Some(Err(abandoned())),
    })
}
