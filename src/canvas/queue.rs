//! Hands display lists to other threads, in order, and promises the frames they make.

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, OnceLock, PoisonError};

use rayon::ThreadPool;

use super::display_list::DisplayList;
use super::memory::{Counted, Tally};
use super::raster::Rasterizer;
use super::{Frame, Step, Tap};
use crate::stop::Deadline;

/// How many lists may wait before drawing calls block. This bounds memory.
const MAX_WAITING_LISTS: usize = 8;
/// How much the waiting lists may hold before drawing calls block.
const MAX_WAITING_BYTES: usize = 64 << 20;
/// A larger list is not kept for use again.
const MAX_SPARE_BYTES: usize = 16 << 20;
/// How many frames may be unfinished. This bounds the delay between drawing and seeing.
const MAX_UNFINISHED_FRAMES: usize = 2;

/// A frame that may still be being rasterised.
#[derive(Clone)]
pub struct PendingFrame(Arc<OnceLock<Frame>>);

impl PendingFrame {
    /// Blocks until the frame is finished. Rayon's threads do the work, so none of them may wait.
    pub fn wait(&self) -> Frame {
        self.0.wait().clone()
    }

    /// Whether `wait` would return at once.
    pub fn is_ready(&self) -> bool {
        self.0.get().is_some()
    }
}

struct Job {
    list: DisplayList,
    /// Where to put the picture once the list is drawn.
    promise: Option<PendingFrame>,
    ends_frame: bool,
    deadline: Deadline,
    counted: Counted,
}

#[derive(Default)]
struct Backlog {
    jobs: VecDeque<Job>,
    unfinished_frames: usize,
    /// What the unfinished lists hold, their bitmaps included.
    unfinished_bytes: usize,
    /// Here while there is nothing to do. Whichever thread takes it works through the jobs.
    idle: Option<Box<Rasterizer>>,
    /// Emptied lists, whose memory is used again.
    spare_lists: Vec<(DisplayList, Counted)>,
    /// The rasteriser's working space.
    scratch: Option<Counted>,
}

struct Shared {
    backlog: Mutex<Backlog>,
    progress: Condvar,
    memory: Tally,
}

/// The way to one canvas's rasteriser. It has no thread of its own, so canvases are cheap.
pub(super) struct RasterQueue {
    shared: Arc<Shared>,
    pool: Option<Arc<ThreadPool>>,
    pub tap: Option<Tap>,
    /// Whether lists are dropped instead of drawn.
    pub discards: bool,
}

impl RasterQueue {
    pub fn new(pixels: Frame, density: f64) -> Self {
        Self { shared: Shared::new(pixels, density), pool: None, tap: None, discards: false }
    }

    /// Draws later lists over `pixels`. Frames that were already promised still arrive.
    pub fn restart(&mut self, pixels: Frame, density: f64) {
        // Waiting keeps a sketch that restarts in a loop from piling up work.
        self.finish();
        self.tap.iter().for_each(|tap| tap(Step::Blank { pixels: [pixels.width, pixels.height], density }));
        self.shared = Shared::new(pixels, density);
    }

    /// Waits until every list has been drawn.
    pub fn finish(&self) {
        drop(self.shared.wait_while(|backlog| backlog.idle.is_none()));
    }

    #[cfg(feature = "internals")]
    pub fn use_threads(&mut self, pool: Arc<ThreadPool>) {
        self.pool = Some(pool);
    }

    /// Takes the contents of `list` to be drawn.
    #[cold]
    pub fn submit(&self, list: &mut DisplayList) {
        self.enqueue(list, None, false);
    }

    /// Like `submit`, but it counts among the frames that may be unfinished.
    pub fn submit_unseen_frame(&self, list: &mut DisplayList) {
        self.enqueue(list, None, true);
    }

    /// The memory of the lists that are waiting or spare, and of the rasteriser's working space.
    pub fn bytes(&self) -> usize {
        self.shared.memory.total()
    }

    /// Takes the contents of `list`, and promises the picture that results.
    pub fn submit_frame(&self, list: &mut DisplayList) -> PendingFrame {
        let promise = PendingFrame(Arc::default());
        self.enqueue(list, Some(promise.clone()), true);
        promise
    }

    fn enqueue(&self, list: &mut DisplayList, promise: Option<PendingFrame>, ends_frame: bool) {
        if self.discards && promise.is_none() {
            return list.clear();
        }
        self.tap.iter().for_each(|tap| tap(Step::Draw(list)));
        // Taken before the wait, so that a stop which comes meanwhile holds for this list too.
        let (frames, deadline) = (usize::from(ends_frame), Deadline::current());
        let mut backlog = self.shared.wait_while(|backlog| {
            backlog.jobs.len() >= MAX_WAITING_LISTS
                || backlog.unfinished_bytes > MAX_WAITING_BYTES
                || backlog.unfinished_frames + frames > MAX_UNFINISHED_FRAMES
        });
        let list = std::mem::replace(list, backlog.spare_lists.pop().map(|spare| spare.0).unwrap_or_default());
        let counted = self.shared.memory.count(list.own_bytes());
        backlog.unfinished_bytes += list.bytes();
        backlog.jobs.push_back(Job { list, promise, ends_frame, deadline, counted });
        backlog.unfinished_frames += frames;
        if let Some(rasterizer) = backlog.idle.take() {
            drop(backlog);
            let shared = Arc::clone(&self.shared);
            let work = move || shared.work_through_jobs(rasterizer);
            match &self.pool {
                // With no threads, nobody else would ever do it.
                _ if cfg!(target_family = "wasm") => work(),
                Some(pool) => pool.spawn(work),
                None => rayon::spawn(work),
            }
        }
    }
}

impl Shared {
    fn new(pixels: Frame, density: f64) -> Arc<Self> {
        Arc::new(Self {
            backlog: Mutex::new(Backlog {
                idle: Some(Box::new(Rasterizer::new(pixels, density))),
                ..Backlog::default()
            }),
            progress: Condvar::new(),
            memory: Tally::default(),
        })
    }

    fn lock(&self) -> MutexGuard<'_, Backlog> {
        self.backlog.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait_while(&self, blocked: impl FnMut(&mut Backlog) -> bool) -> MutexGuard<'_, Backlog> {
        let waited = self.progress.wait_while(self.lock(), blocked);
        waited.unwrap_or_else(PoisonError::into_inner)
    }

    fn work_through_jobs(&self, mut rasterizer: Box<Rasterizer>) {
        let mut backlog = self.lock();
        while let Some(Job { mut list, promise, ends_frame, deadline, counted }) = backlog.jobs.pop_front() {
            drop(backlog);
            rasterizer.draw(&list, &deadline);
            let (bytes, scratch) = (list.bytes(), self.memory.count(rasterizer.scratch_bytes()));
            list.clear();
            if let Some(PendingFrame(slot)) = promise {
                slot.get_or_init(|| rasterizer.pixels().clone());
            }
            backlog = self.lock();
            backlog.unfinished_frames -= usize::from(ends_frame);
            backlog.unfinished_bytes -= bytes;
            backlog.scratch = Some(scratch);
            backlog.spare_lists.extend((list.own_bytes() <= MAX_SPARE_BYTES).then_some((list, counted)));
            self.progress.notify_all();
        }
        backlog.idle = Some(rasterizer);
        self.progress.notify_all();
    }
}
