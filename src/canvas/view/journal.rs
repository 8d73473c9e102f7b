//! The drawing that makes up a canvas's picture, kept so that it can be done again at another scale.
//!
//! An opaque background starts it afresh. Drawing that piles up, as trails do, is divided into chapters that each start
//! from a picture. Only the last two are kept, so older drawing can be stretched but not drawn again. For a
//! sketch that saves vectors, the older ones go to an archive, which no view draws.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use glam::DVec2;
use rustc_hash::FxHashSet;
use vello_common::kurbo::Shape;

use crate::canvas::display_list::{Command, DisplayList, Geometry};
use crate::canvas::memory::{Counted, Tally, capacity_bytes};
use crate::canvas::{Bitmap, Effects, Gradient, PendingFrame, Rgba8};

/// The work at which a chapter is full, where a small circle is 1. It bounds the wait after a resize or a step back.
const CHAPTER_WORK: usize = 100_000;
/// The work of painting over the whole canvas.
const COVER_WORK: f64 = 2500.0;
/// The work of keeping one more page.
const PAGE_WORK: usize = 20;
/// The work of blurring a small shape, or its shadow.
const BLUR_WORK: usize = 20;
const CHAPTER_BYTES: usize = 24 << 20;

/// What the canvas held before a chapter's drawing.
#[derive(Clone)]
pub(in crate::canvas) enum Start {
    Plain(Rgba8),
    Bitmap(Bitmap),
    Frame(PendingFrame),
}

impl Start {
    /// A colour, and a picture to stretch over it.
    pub(super) fn parts(&self) -> (Rgba8, Option<Bitmap>) {
        match self {
            Self::Plain(color) => (*color, None),
            Self::Bitmap(bitmap) => (Rgba8::TRANSPARENT, Some(bitmap.clone())),
            Self::Frame(frame) => (Rgba8::TRANSPARENT, Some(frame.wait().to_bitmap())),
        }
    }
}

struct Page {
    list: DisplayList,
    /// Of the bitmaps, text and effects that no earlier page of the chapter holds.
    shared_bytes: usize,
    counted: Counted,
}

#[derive(Clone)]
struct Chapter {
    start: Start,
    _start_bytes: Arc<Counted>,
    /// How many commands came before it.
    first: usize,
    pages: Vec<Arc<Page>>,
    work: usize,
    bytes: usize,
}

/// A moment in a canvas's drawing. After a rewind, the same count of commands may mean another picture.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Bookmark {
    edition: u64,
    commands: usize,
}

/// Clones share their pages.
#[derive(Clone)]
pub(in crate::canvas) struct Journal {
    /// The chapters before `earlier`, run together.
    archive: Option<Arc<Chapter>>,
    earlier: Option<Chapter>,
    latest: Chapter,
    /// What the next chapter starts from, and its bytes, once the latest is closed.
    next: Option<(Start, usize)>,
    pub(super) end: Bookmark,
    /// The memory of all of a sketch's journals.
    pub(super) memory: Tally,
}

fn new_edition() -> u64 {
    static EDITIONS: AtomicU64 = AtomicU64::new(0);
    EDITIONS.fetch_add(1, Relaxed)
}

impl Chapter {
    fn new(start: Start, bytes: usize, first: usize, memory: &Tally) -> Self {
        Self { start, _start_bytes: Arc::new(memory.count(bytes)), first, pages: Vec::new(), work: 0, bytes: 0 }
    }
}

impl Journal {
    pub(super) fn new(start: Start, start_bytes: usize, memory: Tally) -> Self {
        let (latest, end) =
            (Chapter::new(start, start_bytes, 0, &memory), Bookmark { edition: new_edition(), commands: 0 });
        Self { archive: None, earlier: None, latest, next: None, end, memory }
    }

    /// A copy that may go on differently.
    pub(super) fn branch(&self) -> Self {
        Self { end: Bookmark { edition: new_edition(), ..self.end }, ..self.clone() }
    }

    fn chapters(&self) -> impl Iterator<Item = &Chapter> {
        self.earlier.iter().chain([&self.latest])
    }

    pub(super) fn bytes(&self) -> usize {
        self.chapters().chain(self.archive.as_deref()).map(|chapter| chapter.bytes).sum()
    }

    /// All that is kept, the archive included.
    pub(super) fn whole(&self) -> (&Start, impl Iterator<Item = &DisplayList>) {
        let oldest = self.archive.as_deref().or(self.earlier.as_ref()).unwrap_or(&self.latest);
        let chapters = self.archive.as_deref().into_iter().chain(self.chapters());
        (&oldest.start, chapters.flat_map(|chapter| &chapter.pages).map(|page| &page.list))
    }

    /// Comes before more drawing. If the latest chapter is closed, the one before it is archived or else dropped.
    pub(super) fn open_chapter(&mut self, archives: bool) {
        let Some((start, bytes)) = self.next.take() else { return };
        let next = Chapter::new(start, bytes, self.end.commands, &self.memory);
        let oldest = self.earlier.replace(std::mem::replace(&mut self.latest, next));
        match (oldest.filter(|_| archives), &mut self.archive) {
            (Some(oldest), Some(archive)) => {
                let archive = Arc::make_mut(archive);
                archive.pages.extend(oldest.pages);
                archive.bytes += oldest.bytes;
            }
            (oldest, archive) => *archive = oldest.map(Arc::new),
        }
    }

    pub(super) fn has_commands(&self) -> bool {
        self.end.commands > 0
    }

    /// Whether the latest chapter is open, and holds `times` as much as one should.
    pub(super) fn is_full(&self, times: usize) -> bool {
        self.next.is_none() && (self.latest.work > times * CHAPTER_WORK || self.latest.bytes > times * CHAPTER_BYTES)
    }

    /// Any further drawing starts a chapter from `picture`, which shows all the drawing so far.
    pub(super) fn close_chapter(&mut self, picture: PendingFrame, bytes: usize) {
        self.next = Some((Start::Frame(picture), bytes));
    }

    /// Copies `commands`, which are from `list`. `held` has the addresses of what the chapter has counted already.
    pub(super) fn append(&mut self, list: &DisplayList, commands: &[Command], area: f64, held: &mut FxHashSet<usize>) {
        let chapter = &mut self.latest;
        if chapter.pages.is_empty() {
            held.clear();
        }
        if chapter.pages.last_mut().and_then(Arc::get_mut).is_none_or(|page| page.list.is_full()) {
            let page = Page { list: DisplayList::default(), shared_bytes: 0, counted: self.memory.count(0) };
            chapter.pages.push(Arc::new(page));
            chapter.work += PAGE_WORK;
        }
        let Some(page) = chapter.pages.last_mut().and_then(Arc::get_mut) else { return };
        let (bytes_before, mut covered) = (page.list.own_bytes() + page.shared_bytes, 0.0);
        page.list.commands.reserve(commands.len());
        for command in commands {
            let (bytes, work) = newly_held(command, held);
            page.shared_bytes += bytes;
            chapter.work += work + command.geometry.cost();
            covered += (filled_area(command, list) / area).min(1.0);
            page.list.push_from(list, command.clone());
        }
        let bytes = page.list.own_bytes() + page.shared_bytes;
        page.counted = self.memory.count(bytes);
        chapter.bytes += bytes - bytes_before;
        chapter.work += (covered * COVER_WORK) as usize;
        self.end.commands += commands.len();
    }

    /// What is left to draw over the picture as it was at `drawn`. With a start, that picture is of no use.
    pub(super) fn since(
        &self,
        drawn: Option<Bookmark>,
    ) -> (Option<&Start>, impl Iterator<Item = (&DisplayList, &[Command])>) {
        let oldest = self.earlier.as_ref().unwrap_or(&self.latest);
        let drawn = drawn.filter(|drawn| {
            drawn.edition == self.end.edition && (oldest.first..=self.end.commands).contains(&drawn.commands)
        });
        let mut to_skip = drawn.map_or(0, |drawn| drawn.commands - oldest.first);
        let runs = self.chapters().flat_map(|chapter| &chapter.pages).map(move |page| {
            let skipped = to_skip.min(page.list.commands.len());
            to_skip -= skipped;
            (&page.list, &page.list.commands[skipped..])
        });
        (drawn.is_none().then_some(&oldest.start), runs)
    }
}

/// The bytes that `command` keeps alive, and the work of preparing them, unless an earlier command shares them.
fn newly_held(command: &Command, held: &mut FxHashSet<usize>) -> (usize, usize) {
    let (mut bytes, mut work) = (0, 0);
    match &command.geometry {
        Geometry::Image(placement) if held.insert(Arc::as_ptr(&placement.bitmap.pixels).addr()) => {
            bytes += placement.bitmap.bytes();
            for chapter in
                placement.layer.iter().filter_map(|drawing| drawing.layer()).flat_map(|layer| layer.journal.chapters())
            {
                bytes += capacity_bytes(&chapter.pages);
                work += chapter.work + COVER_WORK as usize;
            }
        }
        Geometry::Text { line, .. } if held.insert(Arc::as_ptr(line).addr()) => bytes += line.bytes(),
        _ => {}
    }
    let Some(effects) = &command.effects else { return (bytes, work) };
    if effects.shadow.is_some() || effects.blur > 0.0 {
        work += BLUR_WORK;
    }
    if !held.insert(Arc::as_ptr(effects).addr()) {
        return (bytes, work);
    }
    bytes += size_of::<Effects>();
    for gradient in [&effects.fill_gradient, &effects.stroke_gradient].into_iter().flatten() {
        if held.insert(Arc::as_ptr(gradient).addr()) {
            bytes += size_of::<Gradient>() + capacity_bytes(&gradient.stops);
        }
    }
    if let Some(dash) = effects.dash.as_ref().filter(|dash| held.insert(Arc::as_ptr(&dash.lengths).addr())) {
        bytes += size_of_val(&*dash.lengths);
    }
    if let Some(clip) = &effects.clip
        && held.insert(Arc::as_ptr(clip).addr())
    {
        bytes += clip.mask.own_bytes() + clip.outlines.last().map_or(0, |outline| outline.shapes.bytes());
        work += COVER_WORK as usize;
    }
    (bytes, work)
}

/// Roughly, in square units.
fn filled_area(command: &Command, list: &DisplayList) -> f64 {
    let sides = match &command.geometry {
        Geometry::Line { from, to } => DVec2::new(from.distance(*to) + command.pen.weight, command.pen.weight),
        _ if !command.fill.is_visible() => return 0.0,
        Geometry::Ellipse { radii, .. } | Geometry::Arc { radii, .. } => *radii * 2.0,
        Geometry::Rect { min, max, .. } | Geometry::UnevenRect { min, max, .. } => max - min,
        Geometry::Image(placement) => placement.target[1] - placement.target[0],
        Geometry::Path(range) => DVec2::new((&list.path_elements[range.clone()]).area(), 1.0),
        Geometry::Text { line, size, .. } => DVec2::new(line.glyphs.len() as f64 * size / 2.0, *size),
    };
    (sides.element_product() * command.transform.matrix2.determinant()).abs()
}
