//! All that passes between the window, the player and the watcher.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::api::{Cursor, Widget};
use crate::canvas::PendingFrame;
use crate::diagnostic::Diagnostic;
use crate::runtime::{Event, report};
use crate::script::{Control, Tweak, TweakValue};

/// What the player is asked to do. A later kind makes an earlier one needless.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Request {
    /// A loaded image, font or data file may have changed.
    CheckAssets,
    Reload,
    Restart,
    Close,
}

/// What the user asks of the player. These are obeyed in turn, between frames.
pub enum Order {
    Deliver(Event),
    TogglePause,
    StepBack,
    StepForward,
    Seek(u64),
    Tweak(String, TweakValue),
    WriteTweaks,
    /// Whether the status should list the tweaks.
    ListTweaks(bool),
}

impl Order {
    /// As in a browser, moves that follow one another within a frame become one. So do the steps of a drag.
    fn replaces(&self, earlier: &Self) -> bool {
        match (self, earlier) {
            (Self::Deliver(Event::MouseMoved(_)), Self::Deliver(Event::MouseMoved(_))) => true,
            (Self::Seek(_), Self::Seek(_)) => true,
            (Self::Tweak(name, _), Self::Tweak(other, _)) => name == other,
            _ => false,
        }
    }
}

/// How the sketch stands, for the panels.
#[derive(Default, PartialEq)]
pub struct Status {
    pub is_paused: bool,
    /// The sketch's `frameCount`.
    pub frame_count: u64,
    /// Frames a second, or `None` while none are drawn.
    pub rate: Option<f64>,
    /// The place on the timeline, and its two ends.
    pub frame: u64,
    pub history: (u64, u64),
    pub tweaks: Vec<Tweak>,
    pub widgets: Vec<Widget>,
}

/// A line that the status bar shows for a moment.
pub struct Note {
    pub text: String,
    pub is_problem: bool,
}

impl Note {
    pub fn news(text: String) -> Self {
        Self { text, is_problem: false }
    }

    pub fn problem(text: String) -> Self {
        Self { text, is_problem: true }
    }
}

/// What the player has to show.
pub struct News {
    pub picture: Option<PendingFrame>,
    pub cursor: Cursor,
    pub error: Option<Diagnostic>,
    pub status: Option<Status>,
    pub note: Option<Note>,
    /// How long it has been at its present work.
    pub busy_for: Duration,
}

#[derive(Default)]
struct State {
    request: Option<Request>,
    orders: Vec<Order>,
    status: Option<Status>,
    note: Option<Note>,
    picture: Option<PendingFrame>,
    cursor: Cursor,
    error: Option<Diagnostic>,
    busy_since: Option<Instant>,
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

    /// Stops the script if a request is waiting for it. The lock keeps this from hitting the request's own work.
    pub fn interrupt_for_request(&self) {
        let state = self.state();
        if state.request.is_some() {
            self.control.interrupt();
        }
    }

    pub fn close(&self) {
        self.request(Request::Close);
        self.interrupt_for_request();
    }

    pub fn send(&self, order: Order) {
        let orders = &mut self.state().orders;
        orders.pop_if(|last| order.replaces(last));
        orders.push(order);
    }

    pub fn news(&self) -> News {
        let mut state = self.state();
        let busy_for = state.busy_since.map(|since| since.elapsed()).unwrap_or_default();
        let (picture, status, note) = (state.picture.take(), state.status.take(), state.note.take());
        News { picture, status, note, cursor: state.cursor, error: state.error.clone(), busy_for }
    }

    pub fn show_picture(&self, picture: PendingFrame, cursor: Cursor) {
        let mut state = self.state();
        (state.picture, state.cursor) = (Some(picture), cursor);
    }

    pub fn show_status(&self, status: Status) {
        self.state().status = Some(status);
    }

    /// Says it in the terminal and in the window.
    pub fn tell(&self, note: Note) {
        report(&note.text);
        self.state().note = Some(note);
    }

    pub fn show_error(&self, error: Option<Diagnostic>) {
        self.state().error = error;
    }

    /// Rests until `deadline` or a request, and takes what has come in.
    pub fn wait(&self, deadline: Instant) -> (Option<Request>, Vec<Order>) {
        let mut state = self.state();
        state.busy_since = None;
        let rest = deadline.saturating_duration_since(Instant::now());
        let woken = self.requested.wait_timeout_while(state, rest, |state| state.request.is_none());
        let (mut state, _) = woken.unwrap_or_else(PoisonError::into_inner);
        state.busy_since = Some(Instant::now());
        self.control.resume();
        (state.request.take(), std::mem::take(&mut state.orders))
    }
}
