//! All that passes between the stage, the player and whatever notices edits.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use glam::DVec2;
use web_time::Instant;

use crate::api::Cursor;
use crate::canvas::PendingFrame;
use crate::diagnostic::Diagnostic;
use crate::runtime::{Change, Event, Inspection, Query, report};
use crate::script::Control;
use crate::ui::{Console, LineKind, Note, Status};

/// What the player is asked to do. A later kind makes an earlier one needless.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Request {
    /// A loaded image, font or data file may have changed.
    CheckAssets,
    Reload,
    Restart,
    /// By [`Link::take_seed_steps`].
    StepSeed,
    NewSeed,
    Close,
}

/// What the user asks of the player. These are obeyed in turn, between frames.
pub enum Order {
    Deliver(Event),
    TogglePause,
    StepBack,
    StepForward,
    Seek(u64),
    Change(Change),
    WriteTweaks,
    /// What the inspector needs from now on.
    Inspect(Option<Query>),
    /// Pictures from now on should fit into so many pixels.
    FitInto(DVec2),
    Screenshot,
    ToggleGif,
}

impl Order {
    /// As in a browser, moves that follow one another within a frame become one. So do the steps of a drag.
    fn replaces(&self, earlier: &Self) -> bool {
        match (self, earlier) {
            (Self::Deliver(Event::MouseMoved(_)), Self::Deliver(Event::MouseMoved(_))) => true,
            (Self::Seek(_), Self::Seek(_)) | (Self::Inspect(_), Self::Inspect(_)) => true,
            (Self::FitInto(_), Self::FitInto(_)) => true,
            (Self::Change(change), Self::Change(other)) => change.path == other.path,
            _ => false,
        }
    }
}

/// The canvas, drawn for the window.
pub struct Picture {
    pub frame: PendingFrame,
    /// In sketch units.
    pub size: DVec2,
    pub cursor: Cursor,
    /// Whether the sketch goes by `windowWidth`, so that the window must not go by the canvas.
    pub follows_window: bool,
}

impl Picture {
    /// Whether it has `scale` pixels to each unit.
    pub fn has_scale(&self, scale: f64) -> bool {
        let frame = self.frame.wait();
        DVec2::new(frame.width.into(), frame.height.into()) == self.size * scale
    }
}

/// What the player has to show. Each thing is handed over once, apart from the error.
#[derive(Default)]
pub struct News {
    pub picture: Option<Picture>,
    pub error: Option<Diagnostic>,
    pub status: Option<Status>,
    pub inspection: Option<Inspection>,
    pub note: Option<Note>,
    pub lines: Console,
    /// How long it has been at its present work.
    pub busy_for: Duration,
}

#[derive(Default)]
struct State {
    request: Option<Request>,
    orders: Vec<Order>,
    /// Presses add up while a slow sketch is still starting.
    seed_steps: i32,
    news: News,
    busy_since: Option<Instant>,
    /// Whether the player has no frame to wait for, so that an order should wake it.
    is_idle: bool,
    is_closed: bool,
}

pub struct Link {
    state: Mutex<State>,
    requested: Condvar,
    control: Arc<Control>,
    /// Whether a GIF is being made.
    pub is_recording: AtomicBool,
}

impl Link {
    pub fn new(control: Arc<Control>) -> Self {
        let state = State { busy_since: Some(Instant::now()), ..State::default() };
        Self { state: Mutex::new(state), requested: Condvar::new(), control, is_recording: AtomicBool::new(false) }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn request(&self, request: Request) {
        let mut state = self.state();
        state.request = state.request.max(Some(request));
        if request != Request::CheckAssets {
            self.control.hurry_drawing();
        }
        self.requested.notify_one();
    }

    pub fn step_seed(&self, steps: i32) {
        self.state().seed_steps += steps;
        self.request(Request::StepSeed);
    }

    pub fn take_seed_steps(&self) -> i32 {
        std::mem::take(&mut self.state().seed_steps)
    }

    /// Stops the script if a request is waiting for it. The lock keeps this from hitting the request's own work.
    pub fn interrupt_for_request(&self) {
        let state = self.state();
        if state.request.is_some() {
            self.control.interrupt();
        }
    }

    pub fn is_closed(&self) -> bool {
        self.state().is_closed
    }

    pub fn close(&self) {
        self.state().is_closed = true;
        self.request(Request::Close);
        self.interrupt_for_request();
    }

    pub fn send(&self, order: Order) {
        let mut state = self.state();
        state.orders.pop_if(|last| order.replaces(last));
        state.orders.push(order);
        if state.is_idle {
            self.requested.notify_one();
        }
    }

    pub fn news(&self) -> News {
        let mut state = self.state();
        let busy_for = state.busy_since.map(|since| since.elapsed()).unwrap_or_default();
        let lasting = News { error: state.news.error.clone(), ..News::default() };
        News { busy_for, ..std::mem::replace(&mut state.news, lasting) }
    }

    pub fn show_picture(&self, picture: Picture) {
        self.state().news.picture = Some(picture);
    }

    pub fn show_status(&self, status: Status, inspection: Option<Inspection>) {
        let news = &mut self.state().news;
        (news.status, news.inspection) = (Some(status), inspection.or(news.inspection.take()));
    }

    pub fn show_error(&self, error: Option<Diagnostic>) {
        self.state().news.error = error;
    }

    pub fn log(&self, write: impl FnOnce(&mut Console)) {
        write(&mut self.state().news.lines);
    }

    /// Says it in the terminal and the console.
    pub fn report(&self, text: &str) {
        report(text);
        self.log(|console| console.push(LineKind::News, text));
    }

    /// Says it in the status bar too.
    pub fn tell(&self, note: Note) {
        self.report(&note.text);
        self.state().news.note = Some(note);
    }

    pub fn end_recording(&self, ending: Note) {
        self.is_recording.store(false, Ordering::Relaxed);
        self.tell(ending);
    }

    /// Rests until a request or `deadline`, or without one until an order, and takes what has come in.
    pub fn wait(&self, deadline: Option<Instant>) -> (Option<Request>, Vec<Order>) {
        let mut state = self.state();
        (state.busy_since, state.is_idle) = (None, deadline.is_none());
        let rest = deadline.map_or(Duration::MAX, |deadline| deadline.saturating_duration_since(Instant::now()));
        let is_quiet = |state: &mut State| state.request.is_none() && (!state.is_idle || state.orders.is_empty());
        let woken = self.requested.wait_timeout_while(state, rest, is_quiet);
        let (mut state, _) = woken.unwrap_or_else(PoisonError::into_inner);
        (state.busy_since, state.is_idle) = (Some(Instant::now()), false);
        self.hand_over(&mut state)
    }

    /// Takes what has come in, for a player that shares its thread with the stage, and so is never seen to be busy.
    #[cfg(target_family = "wasm")]
    pub fn take(&self) -> (Option<Request>, Vec<Order>) {
        let mut state = self.state();
        state.busy_since = None;
        self.hand_over(&mut state)
    }

    fn hand_over(&self, state: &mut State) -> (Option<Request>, Vec<Order>) {
        self.control.resume();
        (state.request.take(), std::mem::take(&mut state.orders))
    }
}
