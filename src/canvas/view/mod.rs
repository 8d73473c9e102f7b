//! Shows a canvas sharply at any scale, and leaves its own pixels alone.
//!
//! Each command is copied to a `journal`, from which a second `renderer` draws at the view's scale. Nothing flows back,
//! so what a sketch reads cannot depend on the view. The canvas's own pixels are rasterised as they are with no window:
//! only if they are read, or if no background hides them.

mod journal;
mod renderer;
mod retrace;

use std::cell::Cell;
use std::rc::Rc;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use glam::{DVec2, UVec2};
use rustc_hash::FxHashSet;

use super::display_list::{Command, DisplayList};
use super::images::VectorPlacement;
use super::memory::Tally;
use super::size::Size;
use super::{Bitmap, Canvas, MAX_SIDE, PendingFrame, Rgba8};
use journal::Journal;
pub(super) use journal::Start;
use renderer::{Renderer, Target};

/// A journal that grows past this gives way to the picture that it has made.
const MAX_JOURNAL_BYTES: usize = 128 << 20;
/// The same, for a sketch that saves vectors.
const MAX_VECTOR_BYTES: usize = 256 << 20;
/// So does any that grows while a sketch's journals and renderers take this much in all.
const MAX_TOTAL_BYTES: usize = 384 << 20;
/// Snapshots keep their journals while those of other moments take less than this.
const SNAPSHOT_BYTES: usize = 48 << 20;
/// A copy of a layer keeps a journal as small as this anyway, or a rewind would leave a backdrop soft for good.
const SMALL_LAYER_BYTES: usize = 1 << 20;
const MAX_POSTPONED_BYTES: usize = 32 << 20;

type SharedRenderer = Arc<Mutex<Option<Renderer>>>;

fn lock(renderer: &SharedRenderer) -> MutexGuard<'_, Option<Renderer>> {
    renderer.lock().unwrap_or_else(PoisonError::into_inner)
}

/// What a canvas keeps in order to be viewed. None of it counts towards the sketch's memory limit.
pub(super) struct View {
    journal: Journal,
    /// The addresses of the bitmaps, text and effects in the journal's latest chapter.
    held: FxHashSet<usize>,
    renderer: SharedRenderer,
    /// Whether the last picture came from the renderer.
    is_scaled: bool,
    /// Full lists that the canvas's own rasteriser is spared, if a background comes before it is needed.
    postponed: Vec<DisplayList>,
    /// The journal of the latest snapshot, which is the one that a failed edit goes back to.
    last_kept: Option<Arc<Journal>>,
    /// Whether the journal has an archive. A canvas shares this with its layers, since an edit can turn it on.
    keeps_vectors: Rc<Cell<bool>>,
}

/// A snapshot's journal, which it may lose if memory is short.
#[derive(Clone, Default)]
pub(super) struct KeptJournal {
    journal: Weak<Journal>,
    _owned: Option<Arc<Journal>>,
}

/// How an image's picture was made, so that it can be made again at another scale.
pub enum LayerDrawing {
    Layer(DrawnLayer),
    Vector(VectorPlacement),
}

/// A layer's drawing, at the moment when it was put on the canvas.
pub struct DrawnLayer {
    journal: Journal,
    size: Size,
    renderer: SharedRenderer,
}

impl std::fmt::Debug for LayerDrawing {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.layer() {
            Some(layer) => write!(f, "a layer of {} by {}", layer.size.width, layer.size.height),
            None => f.write_str("an SVG image"),
        }
    }
}

impl LayerDrawing {
    fn layer(&self) -> Option<&DrawnLayer> {
        if let Self::Layer(layer) = self { Some(layer) } else { None }
    }

    /// The layer's pixels to each of its units.
    pub fn density(&self) -> f64 {
        self.layer().map_or(1.0, |layer| layer.size.density)
    }

    /// The colour under the drawing, or `None` if that is a picture, and the commands in runs.
    pub fn commands(&self) -> (Option<Rgba8>, impl Iterator<Item = (&DisplayList, &[Command])>) {
        let (start, lists) = self.layer().map(|layer| layer.journal.whole()).unzip();
        (
            if let Some(Start::Plain(color)) = start { Some(*color) } else { None },
            lists.into_iter().flatten().map(|list| (list, &list.commands[..])),
        )
    }
}

impl DrawnLayer {
    /// The picture with `zoom` times as many pixels each way, unless that is no gain or takes too much.
    fn magnified(&self, zoom: f64) -> Option<Bitmap> {
        let size = (DVec2::from(self.size.in_pixels()) * zoom).ceil().as_uvec2();
        let (target, mut slot) = (Target { size, density: self.size.density * zoom, zoom }, lock(&self.renderer));
        let memory = &self.journal.memory;
        let fits = size.max_element() <= MAX_SIDE
            && target.bytes() <= MAX_JOURNAL_BYTES
            && (slot.is_some() || memory.total() + target.bytes() <= MAX_TOTAL_BYTES / 2);
        (zoom > 1.0 && fits).then(|| Renderer::for_target(&mut slot, target, memory).bitmap(&self.journal))
    }
}

impl View {
    fn new(journal: Journal, keeps_vectors: Rc<Cell<bool>>) -> Box<Self> {
        let (held, renderer) = Default::default();
        Box::new(Self {
            journal,
            held,
            renderer,
            is_scaled: false,
            postponed: Vec::new(),
            last_kept: None,
            keeps_vectors,
        })
    }

    fn blank(memory: Tally, keeps_vectors: Rc<Cell<bool>>) -> Box<Self> {
        Self::new(Journal::new(Start::Plain(Rgba8::TRANSPARENT), 0, memory), keeps_vectors)
    }

    fn restart(&mut self, start: Start, bytes: usize) {
        self.journal = Journal::new(start, bytes, self.journal.memory.clone());
        self.postponed.clear();
    }

    fn has_room_for_snapshot(&self) -> bool {
        let (own, total) = (self.journal.bytes(), self.journal.memory.total());
        total.saturating_sub(own) < SNAPSHOT_BYTES
    }
}

impl Canvas {
    /// Lets [`Canvas::view_frame`] work. The canvas must be blank.
    pub fn allow_views(&mut self) {
        self.view = Some(View::blank(Tally::default(), Rc::default()));
    }

    /// A blank canvas that stays sharp in the views of this one.
    pub fn new_layer(&self, width: u32, height: u32) -> Result<Self, super::CanvasError> {
        let view = self.view.as_ref().map(|view| View::blank(view.journal.memory.clone(), view.keeps_vectors.clone()));
        // Vector output may read a layer's drawing too.
        let view =
            view.or_else(|| self.queue.tap.as_ref().map(|_| View::blank(Tally::default(), Rc::new(true.into()))));
        Ok(Self { view, ..Self::new(width, height, self.size.layer_density(width, height))? })
    }

    /// Like [`Canvas::end_frame`], but with `density` pixels to each unit if a canvas can have so many.
    pub fn view_frame(&mut self, density: f64) -> PendingFrame {
        self.update_journal();
        let size = Size::new(self.width(), self.height(), density).ok().filter(|_| density != self.density());
        let zoom = density / self.density();
        let Some(view) = &mut self.view else { return self.end_frame() };
        view.is_scaled = size.is_some();
        let Some(size) = size else {
            *lock(&view.renderer) = None;
            self.close_full_chapter(1);
            return self.end_frame();
        };
        let target = Target { size: UVec2::from(size.in_pixels().map(|side| side as u32)), density, zoom };
        let frame = Renderer::for_target(&mut lock(&view.renderer), target, &view.journal.memory).frame(&view.journal);
        if zoom < 1.0 {
            // The window may grow again, and the canvas's own picture is then the better one to stretch.
            self.close_full_chapter(1);
        } else if view.journal.is_full(1) {
            view.journal.close_chapter(frame.clone(), target.bytes());
        }
        frame
    }

    /// For [`Canvas::layer_image`]. It is `None` unless this is a layer with shapes that a view could draw again.
    pub fn drawing(&mut self) -> Option<Arc<LayerDrawing>> {
        self.view.as_ref()?;
        if let Some(kept) = self.settled.as_ref().and_then(|settled| settled.drawing.clone()) {
            return Some(kept);
        }
        self.update_journal();
        let view = self.view.as_ref().filter(|view| view.journal.has_commands())?;
        let layer = DrawnLayer { journal: view.journal.clone(), size: self.size, renderer: view.renderer.clone() };
        Some(self.settled.get_or_insert_default().drawing.insert(Arc::new(LayerDrawing::Layer(layer))).clone())
    }

    /// Ends the journal's chapter at the canvas's own picture, if it is `times` as long as one should be.
    pub(super) fn close_full_chapter(&mut self, times: usize) {
        if self.view.as_ref().is_some_and(|view| view.journal.is_full(times)) {
            let (picture, bytes) = (self.end_frame(), self.pixel_bytes());
            self.view.iter_mut().for_each(|view| view.journal.close_chapter(picture.clone(), bytes));
        }
    }

    /// Copies what the list has gained since the last call.
    fn update_journal(&mut self) {
        let (area, bytes) = (f64::from(self.width()) * f64::from(self.height()), self.pixel_bytes());
        let Some(view) = &mut self.view else { return };
        let list = self.clipping.as_mut().map_or(&mut self.list, |clipping| &mut clipping.drawing);
        let copied = list.journaled.replace(list.commands.len());
        if let (None, Some(color)) = (copied, list.base) {
            view.restart(Start::Plain(color), 0);
        }
        let commands = &list.commands[copied.unwrap_or(0)..];
        if commands.is_empty() {
            return;
        }
        view.journal.open_chapter(view.keeps_vectors.get());
        view.journal.append(list, commands, area, &mut view.held);
        let most = if view.keeps_vectors.get() { MAX_VECTOR_BYTES } else { MAX_JOURNAL_BYTES };
        if view.journal.bytes() > most || view.journal.memory.total() > MAX_TOTAL_BYTES {
            view.postponed.drain(..).for_each(|mut list| self.queue.submit(&mut list));
            view.restart(Start::Frame(self.queue.submit_frame(list)), bytes);
        }
    }

    /// Comes before the list goes to the canvas's own rasteriser.
    pub(super) fn prepare_to_submit(&mut self) {
        self.update_journal();
        let postponed = self.view.iter_mut().flat_map(|view| view.postponed.drain(..));
        postponed.for_each(|mut list| self.queue.submit(&mut list));
    }

    #[cold]
    pub(super) fn submit_full_list(&mut self) {
        self.update_journal();
        if let Some(view) = self.view.as_mut().filter(|view| view.is_scaled)
            && view.postponed.iter().chain([&self.list]).map(DisplayList::bytes).sum::<usize>() < MAX_POSTPONED_BYTES
        {
            return view.postponed.push(std::mem::take(&mut self.list));
        }
        self.prepare_to_submit();
        self.queue.submit(&mut self.list);
    }

    /// Notes that all the drawing so far, the list's included, comes to `start`.
    pub(super) fn restart_journal(&mut self, start: Start) {
        let bytes = if matches!(start, Start::Plain(_)) { 0 } else { self.pixel_bytes() };
        if let Some(view) = &mut self.view {
            view.restart(start, bytes);
            self.list.journaled = Some(self.list.commands.len());
        }
    }

    pub(super) fn keep_journal(&mut self) -> KeptJournal {
        let Some(view) = &mut self.view else { return KeptJournal::default() };
        let kept = view.last_kept.insert(Arc::new(view.journal.clone())).clone();
        KeptJournal { journal: Arc::downgrade(&kept), _owned: view.has_room_for_snapshot().then_some(kept) }
    }

    /// `picture` stands in if the journal has been lost.
    pub(super) fn restore_journal(&mut self, kept: &KeptJournal, picture: &PendingFrame) {
        match (&mut self.view, kept.journal.upgrade()) {
            (Some(view), Some(journal)) => view.journal = journal.branch(),
            _ => self.restart_journal(Start::Frame(picture.clone())),
        }
    }

    /// The view for a copy of this canvas.
    pub(super) fn duplicate_view(&mut self) -> Option<Box<View>> {
        self.update_journal();
        let view = self.view.as_ref()?;
        let (memory, keeps_vectors) = (view.journal.memory.clone(), view.keeps_vectors.clone());
        let journal = match view.has_room_for_snapshot() || view.journal.bytes() < SMALL_LAYER_BYTES {
            true => view.journal.branch(),
            false => Journal::new(Start::Frame(self.end_frame()), 0, memory),
        };
        Some(View::new(journal, keeps_vectors))
    }
}
