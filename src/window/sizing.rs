//! How large the window should be.
//!
//! It grows to hold a panel and shrinks again afterwards, so the canvas keeps its size wherever there is room.
//! It follows the canvas's own size too, until the user resizes it.

use std::time::{Duration, Instant};

use egui::{Vec2, vec2};
use glam::UVec2;

use super::screen::Screen;
use crate::ui::Extents;

/// The room for a sketch that makes its canvas as large as the window.
const OPEN_ROOM: Vec2 = vec2(1280.0, 720.0);
/// The room while there is no canvas, as after an error in start-up.
pub const EMPTY_ROOM: Vec2 = vec2(560.0, 100.0);
/// How long the system may take to resize the window. It may never do so.
const RESIZE_TIME: Duration = Duration::from_millis(120);
/// For this long after the user has resized the window, panels that wrap anew take their room from the canvas.
const DRAG_TIME: Duration = Duration::from_millis(300);

pub struct Sizing {
    /// What the canvas would like, in points.
    pub room: Vec2,
    /// The room that a sketch is told of when it starts.
    pub first_room: Vec2,
    is_users_choice: bool,
    dragged_at: Option<Instant>,
    /// In pixels.
    seen: Option<UVec2>,
    wanted: UVec2,
    /// Sizes that were asked for and have not come yet, oldest first.
    awaited: Vec<UVec2>,
    asked_at: Option<Instant>,
}

pub fn points(pixels: UVec2, screen: &Screen) -> Vec2 {
    vec2(pixels.x as f32, pixels.y as f32) / screen.density() as f32
}

impl Sizing {
    /// A window that is open already keeps its size.
    pub fn new(screen: &Screen, extents: Extents) -> Self {
        let seen = screen.size();
        let room = match seen {
            Some(size) => extents.room_in(points(size, screen)),
            None => OPEN_ROOM.min(extents.room_in(points(screen.work_area(), screen) * 0.9).floor()),
        };
        Self {
            room,
            first_room: room,
            dragged_at: None,
            is_users_choice: seen.is_some(),
            seen,
            wanted: seen.unwrap_or_default(),
            awaited: Vec::new(),
            asked_at: None,
        }
    }

    /// `canvas` is in points. One that is too large for the screen gets room of the same proportions.
    pub fn follow(&mut self, canvas: Vec2, screen: &Screen, extents: Extents) {
        if !self.is_users_choice {
            let most = extents.room_in(points(screen.work_area(), screen));
            self.room = canvas * (most / canvas).min_elem().min(1.0);
        }
    }

    /// In pixels.
    pub fn window(&self, screen: &Screen, extents: Extents) -> UVec2 {
        let size = (extents.window_round(self.room) * screen.density() as f32).round();
        screen.fitted(UVec2::new(size.x as u32, size.y as u32))
    }

    /// Notices what the user has done to the window, and asks for another size if the panels need one.
    /// Returns false while the answer is awaited, when anything drawn would only flicker.
    pub fn settle(&mut self, screen: &mut Screen, extents: Extents) -> bool {
        // The size and the state of a window that fills the screen do not change at the same moment.
        let is_ordinary = |size: &UVec2| !screen.is_fullscreen() && (*size != screen.monitor() || *size == self.wanted);
        let Some(size) = screen.size().filter(is_ordinary) else { return true };
        if self.seen.replace(size).is_some_and(|seen| seen != size) {
            match self.awaited.iter().rposition(|awaited| *awaited == size) {
                Some(index) => _ = self.awaited.drain(..=index),
                None => (self.dragged_at, self.is_users_choice) = (Some(Instant::now()), true),
            }
        }
        if self.dragged_at.is_some_and(|dragged_at| dragged_at.elapsed() < DRAG_TIME) {
            self.room = extents.room_in(points(size, screen));
            (self.first_room, self.wanted) = (self.room, self.window(screen, extents));
            self.awaited.clear();
        }
        let wanted = self.window(screen, extents);
        if std::mem::replace(&mut self.wanted, wanted) != wanted {
            screen.resize(wanted);
            // A system that has not answered before is not waited for again.
            self.asked_at = self.awaited.is_empty().then(Instant::now);
            self.awaited.retain(|awaited| *awaited != wanted && *awaited != size);
            self.awaited.extend((wanted != size || !self.awaited.is_empty()).then_some(wanted));
        }
        self.asked_at.take_if(|asked_at| size == wanted || asked_at.elapsed() > RESIZE_TIME);
        self.asked_at.is_none()
    }

    /// The most that the canvas should take, in points. Room that only a panel has added is left empty.
    pub fn most(&self, screen: &Screen) -> Vec2 {
        let is_as_asked = screen.size().is_none_or(|size| size == self.wanted) && !screen.is_fullscreen();
        if is_as_asked && !self.is_users_choice { self.room } else { Vec2::INFINITY }
    }
}
