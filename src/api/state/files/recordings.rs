//! What `saveGif` and `saveFrames` have taken so far.
//!
//! This is outside the sketch's state, like the disk: going back in time takes no frame out of a GIF. The host shares
//! it, and so can keep what there is even if the sketch is stuck.

use std::io::Result;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::saving::unsaved;
use super::{FileRules, Files, GifEncoder};
use crate::api::Context;
use crate::files::{Scratch, disk};
use crate::value::Outcome;

/// Tells a sketch from the one that it was before a restart.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct RunId(u64);

impl RunId {
    pub fn new() -> Self {
        static RUNS: AtomicU64 = AtomicU64::new(0);
        Self(RUNS.fetch_add(1, Relaxed))
    }
}

/// What a call has asked for.
#[derive(Clone, PartialEq)]
pub struct Order {
    /// The file, or the first of them.
    pub name: String,
    /// How many frames had been drawn before its first.
    pub start: u64,
    pub frames: u64,
}

pub struct GifDraft {
    pub encoder: Box<dyn GifEncoder>,
    pub path: Scratch,
    /// In pixels, once there is a frame.
    pub size: Option<[u32; 2]>,
}

impl GifDraft {
    pub fn finish(self) -> Result<Scratch> {
        self.encoder.finish().map(|()| self.path)
    }
}

pub struct Recording {
    pub taken: u64,
    /// `saveFrames` has none, as it saves each picture at once.
    pub gif: Option<GifDraft>,
    order: Order,
    run: RunId,
    folder: Option<PathBuf>,
    sketch: PathBuf,
}

impl Recording {
    /// Saves what there is, and says how much that is, as the end of a sentence.
    pub fn salvage(self, rules: &FileRules) -> String {
        let Self { taken, gif, order: Order { name, frames, .. }, folder, sketch, .. } = self;
        match gif {
            None => format!("`saveFrames` has taken {taken} of its {frames} pictures."),
            Some(_) if taken == 0 => format!("{name} is not saved, as it has no frames."),
            Some(gif) => {
                let mut files = Files::default();
                (files.folder, files.sketch, files.rules) = (folder, sketch, rules.clone());
                // Dropping these files must not wait for the lock that the caller holds.
                files.rules.recordings = Recordings::default();
                match files.save_part(&name, gif) {
                    Ok(name) => format!("{name} has {taken} of the {frames} frames."),
                    Err(fault) => fault.message,
                }
            }
        }
    }
}

#[derive(Clone, Default)]
pub(super) struct Recordings {
    under_way: Arc<Mutex<Vec<Recording>>>,
    /// Held from when one leaves `under_way` until it is saved, so that the program cannot end in between.
    ending: Arc<Mutex<()>>,
}

impl Recordings {
    fn lock(&self) -> MutexGuard<'_, Vec<Recording>> {
        self.under_way.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl FileRules {
    /// Saves what there is of each unfinished recording, and says so. Dropping a sketch does this for its own.
    pub fn end_recordings(&self) {
        let _ending = self.recordings.ending.lock();
        let ended = std::mem::take(&mut *self.recordings.lock());
        self.salvage(ended);
    }

    fn salvage(&self, ended: Vec<Recording>) {
        for recording in ended {
            self.tell(&format!("The run ended before the recording did: {}", recording.salvage(self)));
        }
    }
}

impl Context {
    /// Has `save` finish a recording, unless that has ended already. [`FileRules::end_recordings`] waits for it.
    pub(in crate::api) fn end_recording(
        &mut self,
        order: &Order,
        save: impl FnOnce(&mut Self, Recording) -> Outcome<()>,
    ) -> Outcome<()> {
        let ending = self.files.rules.recordings.ending.clone();
        let _ending = ending.lock();
        self.files.take_recording(order).map_or(Ok(()), |recording| save(self, recording))
    }
}

impl Files {
    /// It takes the place of one with the same name, which going back in time has left unfinished.
    pub(in crate::api) fn begin_recording(&self, order: &Order, gif: Option<GifDraft>) {
        let (folder, sketch) = (self.folder.clone(), self.sketch.clone());
        let mut recordings = self.rules.recordings.lock();
        recordings.retain(|other| other.run != self.run || other.order.name != order.name);
        recordings.push(Recording { taken: 0, gif, order: order.clone(), run: self.run, folder, sketch });
    }

    /// `None` if the recording has ended, as it may have before the sketch went back in time.
    pub(in crate::api) fn with_recording<T>(&self, order: &Order, work: impl FnOnce(&mut Recording) -> T) -> Option<T> {
        self.rules.recordings.lock().iter_mut().find(|each| self.is_for(order, each)).map(work)
    }

    pub(in crate::api) fn take_recording(&self, order: &Order) -> Option<Recording> {
        let mut recordings = self.rules.recordings.lock();
        let index = recordings.iter().position(|each| self.is_for(order, each))?;
        Some(recordings.remove(index))
    }

    fn is_for(&self, order: &Order, recording: &Recording) -> bool {
        recording.run == self.run && recording.order == *order
    }

    /// Part of a GIF never replaces what may be the whole one. Gives the name that it got.
    fn save_part(&mut self, name: &str, gif: GifDraft) -> Outcome<String> {
        let name = match name.rsplit_once('.') {
            Some((stem, extension)) if disk::is_taken(&self.destination(name)?) => {
                format!("{stem}-partial.{extension}")
            }
            _ => name.to_owned(),
        };
        let draft = gif.finish().map_err(|error| unsaved(&name, &error))?;
        self.save_copy(&name, &draft).map(|()| name)
    }
}

impl Drop for Files {
    fn drop(&mut self) {
        let _ending = self.rules.recordings.ending.lock();
        let mut recordings = self.rules.recordings.lock();
        let mut ended: Vec<_> = recordings.extract_if(.., |each| each.run == self.run).collect();
        // After a restart, the new run may be making the same file.
        ended.retain(|old| !recordings.iter().any(|new| new.order.name == old.order.name && new.sketch == old.sketch));
        drop(recordings);
        self.rules.salvage(ended);
    }
}
