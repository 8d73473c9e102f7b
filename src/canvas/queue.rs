//! Hands display lists to other threads, in order, and promises the frames they make.

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, OnceLock, PoisonError};

use rayon::ThreadPool;

use super::display_list::DisplayList;
use super::raster::Rasterizer;
use super::{Frame, Step, Tap};

/// How many lists may wait before drawing calls block. This bounds memory.
const MAX_WAITING_LISTS: usize = 8;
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
}

#[derive(Default)]
struct Backlog {
    jobs: VecDeque<Job>,
    unfinished_frames: usize,
    /// Here while there is nothing to do. Whichever thread takes it works through the jobs.
    idle: Option<Box<Rasterizer>>,
    /// Emptied lists, whose memory is used again.
    spare_lists: Vec<DisplayList>,
}

struct Shared {
    backlog: Mutex<Backlog>,
    progress: Condvar,
}

/// The way to one canvas's rasteriser. It has no thread of its own, so canvases are cheap.
pub(super) struct RasterQueue {
    shared: Arc<Shared>,
    pool: Option<Arc<ThreadPool>>,
    pub tap: Option<Tap>,
}

impl RasterQueue {
    pub fn new(pixels: Frame, density: f64) -> Self {
        Self { shared: Shared::new(pixels, density), pool: None, tap: None }
    }

    /// Draws later lists over `pixels`. Frames that were already promised still arrive.
    pub fn restart(&mut self, pixels: Frame, density: f64) {
        // Waiting keeps a sketch that restarts in a loop from piling up work.
        drop(self.shared.wait_while(|backlog| backlog.idle.is_none()));
        self.tap.iter().for_each(|tap| tap(Step::Blank { pixels: [pixels.width, pixels.height], density }));
        self.shared = Shared::new(pixels, density);
    }

    pub fn use_threads(&mut self, pool: Arc<ThreadPool>) {
        self.pool = Some(pool);
    }

    /// Takes the contents of `list` to be drawn.
    #[cold]
    pub fn submit(&self, list: &mut DisplayList) {
        self.enqueue(list, None);
    }

    /// Takes the contents of `list`, and promises the picture that results.
    pub fn submit_frame(&self, list: &mut DisplayList) -> PendingFrame {
        let promise = PendingFrame(Arc::default());
        self.enqueue(list, Some(promise.clone()));
        promise
    }

    fn enqueue(&self, list: &mut DisplayList, promise: Option<PendingFrame>) {
        self.tap.iter().for_each(|tap| tap(Step::Draw(list)));
        let frames = usize::from(promise.is_some());
        let mut backlog = self.shared.wait_while(|backlog| {
            backlog.jobs.len() >= MAX_WAITING_LISTS || backlog.unfinished_frames + frames > MAX_UNFINISHED_FRAMES
        });
        let list = std::mem::replace(list, backlog.spare_lists.pop().unwrap_or_default());
        backlog.jobs.push_back(Job { list, promise });
        backlog.unfinished_frames += frames;
        if let Some(rasterizer) = backlog.idle.take() {
            drop(backlog);
            let shared = Arc::clone(&self.shared);
            let work = move || shared.work_through_jobs(rasterizer);
            match &self.pool {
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
        while let Some(Job { mut list, promise }) = backlog.jobs.pop_front() {
            drop(backlog);
            rasterizer.draw(&list);
            list.clear();
            let frames = usize::from(promise.is_some());
            if let Some(PendingFrame(slot)) = promise {
                slot.get_or_init(|| rasterizer.pixels().clone());
            }
            backlog = self.lock();
            backlog.unfinished_frames -= frames;
            backlog.spare_lists.push(list);
            self.progress.notify_all();
        }
        backlog.idle = Some(rasterizer);
        self.progress.notify_all();
    }
}
