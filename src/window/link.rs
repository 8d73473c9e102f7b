//! All that passes between the window, the player and the watcher.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::api::Cursor;
use crate::canvas::PendingFrame;
use crate::runtime::Event;
use crate::script::{Control, Diagnostic};

/// What the player is asked to do. A later kind makes an earlier one needless.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Request {
    /// A loaded image, font or data file may have changed.
    CheckAssets,
    Reload,
    Restart,
    Close,
}

/// What the player has to show.
pub struct News {
    pub picture: Option<PendingFrame>,
    pub cursor: Cursor,
    pub error: Option<Diagnostic>,
    /// How long it has been at its present work.
    pub busy_for: Duration,
}

#[derive(Default)]
struct State {
    request: Option<Request>,
    events: Vec<Event>,
    picture: Option<PendingFrame>,
    cursor: Cursor,
    error: Option<Diagnostic>,
    busy_since: Option<Instant>,
}

pub struct Link {
    state: Mutex<State>,
    requested: Condvar,
    control: Arc<Control>,
}

impl Link {
    pub fn new(control: Arc<Control>) -> Self {
        let state = State { busy_since: Some(Instant::now()), ..State::default() };
        Self { state: Mutex::new(state), requested: Condvar::new(), control }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn request(&self, request: Request) {
        let mut state = self.state();
        state.request = state.request.max(Some(request));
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

    /// As in a browser, moves that follow one another within a frame become one.
    pub fn send(&self, event: Event) {
        let events = &mut self.state().events;
        events.pop_if(|last| matches!((&*last, &event), (Event::MouseMoved(_), Event::MouseMoved(_))));
        events.push(event);
    }

    pub fn news(&self) -> News {
        let mut state = self.state();
        let busy_for = state.busy_since.map(|since| since.elapsed()).unwrap_or_default();
        News { picture: state.picture.take(), cursor: state.cursor, error: state.error.clone(), busy_for }
    }

    pub fn show_picture(&self, picture: PendingFrame, cursor: Cursor) {
        let mut state = self.state();
        (state.picture, state.cursor) = (Some(picture), cursor);
    }

    pub fn show_error(&self, error: Option<Diagnostic>) {
        self.state().error = error;
    }

    /// Rests until `deadline` or a request, and takes what has come in.
    pub fn wait(&self, deadline: Instant) -> (Option<Request>, Vec<Event>) {
        let mut state = self.state();
        state.busy_since = None;
        let rest = deadline.saturating_duration_since(Instant::now());
        let woken = self.requested.wait_timeout_while(state, rest, |state| state.request.is_none());
        let (mut state, _) = woken.unwrap_or_else(PoisonError::into_inner);
        state.busy_since = Some(Instant::now());
        self.control.resume();
        (state.request.take(), std::mem::take(&mut state.events))
    }
}
