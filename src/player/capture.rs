//! Screenshots and GIFs of the running sketch. They hold the canvas alone.

use std::io;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::api::free_name;
use crate::canvas::{Frame, PendingFrame};
use crate::export::{Animation, Settings, write_png};
use crate::files::Scratch;
use crate::script::Origin;
use crate::ui::Note;

/// How long the only picture of a GIF lasts, if no frame passed while it was made.
const STILL: Duration = Duration::from_secs(1);

/// The player starts a GIF and adds frames. The window can stop it, so it is finished even if the sketch is stuck.
pub struct Capture {
    folder: PathBuf,
    stem: String,
    gif: Mutex<Option<Gif>>,
}

struct Gif {
    animation: Animation,
    draft: Scratch,
    /// Held back until it is known how long it stays.
    latest: PendingFrame,
    shown_for: Duration,
}

impl Capture {
    /// Files are named after the sketch and go beside it. A bundled sketch's go to the current folder.
    pub fn new(origin: &Origin) -> Self {
        let stem = match origin {
            Origin::File(path) => path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
            Origin::Bundled { name, .. } | Origin::Text { name, .. } => name.clone(),
        };
        Self { folder: origin.folder().unwrap_or_else(|| ".".into()), stem, gif: Mutex::default() }
    }

    fn gif(&self) -> MutexGuard<'_, Option<Gif>> {
        self.gif.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn screenshot(&self, frame: &Frame, seed: u32) -> Note {
        let draft =
            self.draft("png").and_then(|draft| write_png(frame, &draft, &Settings::with_seed(seed)).map(|()| draft));
        self.keep(draft, "png")
    }

    pub fn start_gif(&self, first: PendingFrame, seed: u32) -> Result<(), Note> {
        let gif = self.draft("gif").and_then(|draft| {
            Ok(Gif {
                animation: Animation::create(&draft, &Settings::with_seed(seed))?,
                draft,
                latest: first,
                shown_for: Duration::ZERO,
            })
        });
        *self.gif() = Some(gif.map_err(|error| self.failure("gif", &error))?);
        Ok(())
    }

    /// Notes that `passed` has gone by, showing `picture` or else the one before. A note means the GIF has ended.
    pub fn add(&self, picture: Option<&PendingFrame>, passed: Duration) -> Option<Note> {
        let mut slot = self.gif();
        let gif = slot.as_mut()?;
        if let Some(picture) = picture {
            let (before, shown_for) = (std::mem::replace(&mut gif.latest, picture.clone()), gif.shown_for);
            gif.shown_for = Duration::ZERO;
            if !shown_for.is_zero()
                && let Err(error) = gif.animation.push(before, shown_for)
            {
                let Gif { animation, draft, .. } = slot.take()?;
                let ending = self.keep(animation.finish().map(|_| draft), "gif");
                return Some(Note::problem(format!("The GIF had to stop: {error}. {}", ending.text)));
            }
        }
        gif.shown_for += passed;
        None
    }

    /// `None` if no GIF was being made.
    pub fn finish_gif(&self) -> Option<Note> {
        let Gif { mut animation, draft, latest, shown_for } = self.gif().take()?;
        let pushed = animation.push(latest, if shown_for.is_zero() { STILL } else { shown_for });
        Some(self.keep(pushed.and_then(|()| animation.finish()).map(|_| draft), "gif"))
    }

    /// A hidden file, so that the real name is chosen only when it can be taken at once.
    fn draft(&self, extension: &str) -> io::Result<Scratch> {
        Scratch::in_folder(&self.folder, extension)
    }

    fn keep(&self, draft: io::Result<Scratch>, extension: &str) -> Note {
        let path = self.folder.join(free_name(Some(&self.folder), &self.stem, extension));
        match draft.and_then(|draft| draft.keep_as(&path)) {
            Ok(()) => Note::news(format!("Saved {}", path.strip_prefix(".").unwrap_or(&path).display())),
            Err(error) => self.failure(extension, &error),
        }
    }

    fn failure(&self, extension: &str, error: &io::Error) -> Note {
        Note::problem(format!(
            "The {} cannot be saved in {}: {error}.",
            extension.to_uppercase(),
            self.folder.display()
        ))
    }
}
