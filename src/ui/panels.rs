//! All that is shown round a running sketch: which panels are open, and what is in them.

use std::time::Duration;

use egui::{Align2, Color32, Frame, Margin, Rect, ScrollArea, Ui, UiBuilder};
use web_time::Instant;

use super::controls::Strip;
use super::inspector::Inspector;
use super::theme::{self, BODY, FAINT, PAPER, RAISED};
use super::toolbar::{self, Toolbar};
use super::{Console, Extents, Fit, Layout, Note, Shortcut, Status, graphs, help, mark, notice, status};
use crate::diagnostic::Diagnostic;
use crate::runtime::{Change, Event, Inspection, Query};

const SIDE_WIDTH: f32 = 320.0;
const CONSOLE_HEIGHT: f32 = 150.0;
/// Controls or an error that need more than this scroll.
const MOST_LOWER_HEIGHT: f32 = 260.0;
const PADDING: Margin = Margin::symmetric(10, 8);
const NOTE_TIME: Duration = Duration::from_secs(3);
const PROBLEM_TIME: Duration = Duration::from_secs(8);

/// What the user's input turned out to mean.
pub enum PanelAction {
    Shortcut(Shortcut),
    Deliver(Event),
    Seek(u64),
    Change(Change),
    /// What the inspector needs from now on.
    Inspect(Option<Query>),
}

#[derive(Default)]
pub struct Panels {
    pub status: Status,
    pub inspection: Inspection,
    /// An error, or word of a loop that does not end.
    pub notice: Option<Diagnostic>,
    pub is_recording: bool,
    pub is_fullscreen: bool,
    /// Whether there are no shortcuts, so that only what the sketch makes is shown.
    pub is_bare: bool,
    has_gallery: bool,
    has_graphs: bool,
    hides_graphs: bool,
    shows_toolbar: bool,
    shows_status: bool,
    shows_console: bool,
    /// The shortcut that opened the side panel.
    side: Option<Shortcut>,
    /// With when it goes.
    note: Option<(Note, Instant)>,
    console: Console,
    strip: Strip,
    inspector: Inspector,
    query: Option<Query>,
    /// As last measured.
    status_height: f32,
    notice_height: f32,
    strip_height: f32,
    /// The number of controls and the width that `strip_height` is for.
    strip_shape: (usize, f32),
}

impl Panels {
    pub fn new(has_gallery: bool, shows_bars: bool) -> Self {
        Self { has_gallery, shows_toolbar: shows_bars, shows_status: shows_bars, ..Self::default() }
    }

    pub fn has_gallery(&self) -> bool {
        self.has_gallery
    }

    /// Whether the sketch plots.
    pub(super) fn has_graphs(&self) -> bool {
        self.has_graphs
    }

    fn shows_graphs(&self) -> bool {
        self.has_graphs && !self.hides_graphs
    }

    /// Returns whether there is anything new to show.
    pub fn set_status(&mut self, status: Status) -> bool {
        // Going back to before the first point must not move the timeline from under the mouse.
        let is_in_past = status.frame < status.history.1;
        self.has_graphs = !status.plots.is_empty() || self.has_graphs && is_in_past;
        !std::mem::replace(&mut self.status, status).looks_like(&self.status)
    }

    pub fn shows_toolbar(&self) -> bool {
        self.shows_toolbar
    }

    pub(super) fn is_typing_for_sketch(&self) -> bool {
        self.strip.is_typing()
    }

    /// The toolbar and the status bar.
    pub fn show_bars(&mut self, is_shown: bool) {
        (self.shows_toolbar, self.shows_status) = (is_shown, is_shown);
    }

    /// Opens or closes the panel that `shortcut` is for.
    pub fn toggle(&mut self, shortcut: Shortcut) {
        match shortcut {
            Shortcut::Help | Shortcut::Inspector => self.side = (self.side != Some(shortcut)).then_some(shortcut),
            // The console has the note too.
            Shortcut::Console => (self.shows_console, self.note) = (!self.shows_console, None),
            Shortcut::Graphs => self.hides_graphs ^= true,
            Shortcut::Status => self.shows_status ^= true,
            Shortcut::Toolbar => self.show_bars(!self.shows_toolbar),
            _ => {}
        }
    }

    pub fn tell(&mut self, note: Note) {
        let until = Instant::now() + if note.is_problem { PROBLEM_TIME } else { NOTE_TIME };
        self.note = Some((note, until));
    }

    /// Adds to the console. While that is closed, a status bar that is showing has each warning for a moment.
    pub fn log(&mut self, lines: Console) {
        if let Some(warning) = lines.latest_warning().filter(|_| self.shows_status && !self.shows_console) {
            self.tell(Note::problem(warning.to_owned()));
        }
        self.console.append(lines);
    }

    /// Returns whether there was a note whose time is up.
    pub fn drop_old_note(&mut self) -> bool {
        self.note.take_if(|(_, until)| *until < Instant::now()).is_some()
    }

    pub fn extents(&self) -> Extents {
        let when = |is_shown: bool, extent: f32| if is_shown { extent } else { 0.0 };
        let shows_status = self.shows_status || self.status.is_paused || self.is_recording || self.note.is_some();
        let measured = |height: f32| height.clamp(PADDING.sum().y, MOST_LOWER_HEIGHT).ceil();
        Extents {
            toolbar: when(self.shows_toolbar, toolbar::HEIGHT),
            status: when(shows_status, self.status_height.max(status::HEIGHT)),
            side: when(self.side.is_some(), SIDE_WIDTH),
            lower: [
                when(!self.status.widgets.is_empty(), measured(self.strip_height)),
                when(self.shows_graphs(), graphs::HEIGHT),
                when(self.notice.is_some(), measured(self.notice_height)),
                when(self.shows_console, CONSOLE_HEIGHT),
            ],
        }
    }

    /// Showing the panels measures them, so [`Panels::extents`] may have changed afterwards.
    pub fn show(&mut self, ui: &mut Ui, layout: &Layout, canvas: Option<Fit>, actions: &mut Vec<PanelAction>) {
        if canvas.is_none() {
            ui.painter().text(layout.room.center(), Align2::CENTER_CENTER, "Nothing has been drawn yet", BODY, FAINT);
        }
        self.show_lower(ui, layout.lower, actions);
        self.show_side(ui, layout, canvas, actions);
        if let Some(ui) = panel(ui, "status", layout.status, Edge::Top(RAISED)) {
            actions.extend(self.status.show_timeline(&ui).map(PanelAction::Seek));
            self.status_height = self.note.as_ref().map_or(0.0, |(note, _)| note.show(&ui));
            if self.note.is_none() {
                self.status.show_figures(&ui, self.is_recording);
            }
        }
        if let Some(ui) = panel(ui, "toolbar", layout.toolbar, Edge::Bottom) {
            let lit = [
                self.status.is_paused.then_some(Shortcut::Pause),
                self.shows_console.then_some(Shortcut::Console),
                self.shows_graphs().then_some(Shortcut::Graphs),
                self.is_recording.then_some(Shortcut::Gif),
                self.is_fullscreen.then_some(Shortcut::FullScreen),
                self.side,
            ];
            let lit: Vec<_> = lit.into_iter().flatten().collect();
            let has_unread_warning = self.console.has_unread_warning;
            let toolbar =
                Toolbar { lit: &lit, has_gallery: self.has_gallery, has_graphs: self.has_graphs, has_unread_warning };
            actions.extend(toolbar.show(&ui).map(PanelAction::Shortcut));
        }
    }

    fn show_lower(&mut self, ui: &mut Ui, [strip, plots, error, console]: [Rect; 4], actions: &mut Vec<PanelAction>) {
        if let Some(mut ui) = panel(ui, "controls", strip, Edge::Top(RAISED)) {
            let height = scrolling(&mut ui, |ui| {
                actions.extend(self.strip.show(ui, &self.status.widgets).into_iter().map(PanelAction::Deliver));
            });
            // It keeps its tallest yet, so that changing text does not shake the window.
            let shape = (self.status.widgets.len(), strip.width());
            let is_same = std::mem::replace(&mut self.strip_shape, shape) == shape;
            self.strip_height = if is_same { self.strip_height.max(height) } else { height };
        }
        if let Some(ui) = panel(ui, "graphs", plots, Edge::Top(RAISED)) {
            graphs::show(&ui, &self.status.plots);
        }
        if let Some(notice) = &self.notice
            && let Some(mut ui) = panel(ui, "error", error, Edge::Top(notice::color_of(notice)))
        {
            self.notice_height = scrolling(&mut ui, |ui| notice::show(ui, notice));
        }
        if let Some(mut ui) = panel(ui, "console", console, Edge::Top(RAISED)) {
            padded(&mut ui, |ui| self.console.show(ui));
        }
    }

    fn show_side(&mut self, ui: &mut Ui, layout: &Layout, canvas: Option<Fit>, actions: &mut Vec<PanelAction>) {
        let mut query = None;
        match panel(ui, "side", layout.side, Edge::Left) {
            Some(mut side) if self.side == Some(Shortcut::Inspector) => {
                let reaction = padded(&mut side, |ui| {
                    ui.label(theme::title("Inspector"));
                    self.inspector.show(ui, &self.inspection)
                });
                actions.extend(reaction.changes.into_iter().map(PanelAction::Change));
                if let (Some(place), Some(canvas)) = (reaction.mark, canvas) {
                    mark::draw(&ui.painter_at(layout.room), place, canvas);
                }
                query = Some(reaction.query);
            }
            Some(mut side) => padded(&mut side, |ui| {
                ui.label(theme::title("Keys"));
                actions.extend(help::show(ui, self.has_gallery, self.has_graphs).map(PanelAction::Shortcut));
            }),
            None => {}
        }
        if self.query != query {
            self.query.clone_from(&query);
            actions.push(PanelAction::Inspect(query));
        }
    }
}

/// Where a panel has its border.
enum Edge {
    Top(Color32),
    Bottom,
    Left,
}

/// Paints a panel's background and returns its inside, unless it is closed.
fn panel(ui: &mut Ui, name: &str, area: Rect, edge: Edge) -> Option<Ui> {
    area.is_positive().then(|| {
        let mut inside = ui.new_child(UiBuilder::new().scope_id(egui::Id::unique(name)).max_rect(area));
        inside.set_clip_rect(area);
        let (border, color) = match edge {
            Edge::Top(color) => (area.with_max_y(area.top() + 1.0), color),
            Edge::Bottom => (area.with_min_y(area.bottom() - 1.0), RAISED),
            Edge::Left => (area.with_max_x(area.left() + 1.0), RAISED),
        };
        inside.painter().rect_filled(area, 0, PAPER);
        inside.painter().rect_filled(border, 0, color);
        inside
    })
}

fn padded<T>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> T) -> T {
    Frame::new().inner_margin(PADDING).show(ui, content).inner
}

/// Returns the height that would need no scrolling.
fn scrolling(ui: &mut Ui, content: impl FnOnce(&mut Ui)) -> f32 {
    let area = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0);
    area.show(ui, |ui| padded(ui, content)).content_size.y
}
