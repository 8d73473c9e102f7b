//! A number that is dragged sideways, or clicked and typed.

use egui::text::{CCursor, CCursorRange};
use egui::{Align2, Id, Key, Rect, Response, TextEdit, TextStyle, Ui, UiBuilder};

use crate::runtime::{Path, Row};
use crate::value::format_number;

/// Only one number is worked at a time.
#[derive(Default)]
pub struct NumberField {
    drag: Option<Drag>,
    typing: Option<Typing>,
}

/// A drag goes by the number that it began with, since the sketch may be changing it too.
struct Drag {
    start: f64,
    is_whole: bool,
    distance: f64,
    is_fine: bool,
}

struct Typing {
    path: Path,
    text: String,
    is_edited: bool,
}

impl NumberField {
    pub fn is_typing(&self, path: &Path) -> bool {
        self.typing.as_ref().is_some_and(|typing| typing.path == *path)
    }

    /// Gives up typing in a row that has gone.
    pub fn keep_to(&mut self, rows: &[Row]) {
        self.typing.take_if(|typing| rows.iter().all(|row| row.path != typing.path));
    }

    /// Gives the new number while it is dragged. A click starts typing.
    pub fn react(&mut self, ui: &Ui, response: &Response, path: &Path, number: f64, is_whole: bool) -> Option<f64> {
        if response.clicked() {
            self.start_typing(ui, path, number);
        }
        if response.drag_started() {
            self.drag = Some(Drag { start: number, is_whole, distance: 0.0, is_fine: false });
        }
        let moved = f64::from(response.drag_delta().x);
        let drag = self.drag.as_mut().filter(|_| moved != 0.0)?;
        let is_fine = ui.input(|input| input.modifiers.shift);
        if is_fine != drag.is_fine {
            *drag = Drag { start: drag.number(), distance: 0.0, is_fine, ..*drag };
        }
        drag.distance += moved;
        Some(drag.number())
    }

    fn start_typing(&mut self, ui: &Ui, path: &Path, number: f64) {
        let (id, text) = (text_id(path), format_number(number));
        let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
        state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(text.len()))));
        state.store(ui.ctx(), id);
        ui.memory_mut(|memory| memory.request_focus(id));
        self.typing = Some(Typing { path: path.clone(), text, is_edited: false });
    }

    /// Gives the typed number at Enter or a click elsewhere. Escape, or text that is no number, changes nothing.
    pub fn show_typing(&mut self, ui: &mut Ui, place: Rect) -> Option<f64> {
        let typing = self.typing.as_mut()?;
        let ink =
            if typed(&typing.text).is_some() { ui.visuals().strong_text_color() } else { ui.visuals().error_fg_color };
        let field = TextEdit::singleline(&mut typing.text)
            .id(text_id(&typing.path))
            .font(TextStyle::Body)
            .text_color(ink)
            .align(Align2::RIGHT_CENTER)
            .margin(egui::Margin::symmetric(6, 0))
            .char_limit(40);
        let mut inside = ui.new_child(UiBuilder::new().max_rect(place));
        inside.spacing_mut().interact_size.y = place.height();
        let response = inside.put(place, field);
        typing.is_edited |= response.changed();
        if response.has_focus() && (response.contains_pointer() || !ui.input(|input| input.pointer.any_pressed())) {
            return None;
        }
        response.surrender_focus();
        let is_cancelled = ui.input(|input| input.key_pressed(Key::Escape));
        typed(&self.typing.take().filter(|typing| typing.is_edited && !is_cancelled)?.text)
    }
}

fn text_id(path: &Path) -> Id {
    Id::unique(("typed number", path))
}

fn typed(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}

impl Drag {
    /// A hundred pixels double the number, or a thousand in a fine drag.
    fn number(&self) -> f64 {
        let start = if self.start.is_finite() { self.start } else { 0.0 };
        let size = if start == 0.0 { 1.0 } else { start.abs() };
        let pace = if self.is_whole { (size / 100.0).max(0.1) } else { size / 100.0 };
        let pace = if self.is_fine { pace / 10.0 } else { pace };
        let decimals = if self.is_whole { 0.0 } else { -pace.log10().floor() };
        let number = format!("{:.*}", decimals.clamp(0.0, 30.0) as usize, start + self.distance * pace);
        // Adding zero turns -0 into 0.
        typed(&number).unwrap_or(start) + 0.0
    }
}
