//! One row of the tree: its name at the left, and its value at the right.

use egui::text::{LayoutJob, TextWrapping};
use egui::{Align, Align2, Color32, CursorIcon, Rect, Response, Sense, Shape, Stroke, StrokeKind, Ui};
use egui::{pos2, vec2};

use super::{Inspector, Reaction};
use crate::runtime::{Access, Change, Content, Flaw, Row};
use crate::script::TweakValue;
use crate::ui::theme::{ACCENT, AMBER, BODY, FAINT, GREEN, INK, RAISED, RED};

const INDENT: f32 = 14.0;
const FIELD_WIDTH: f32 = 88.0;
const PADDING: f32 = 6.0;
/// Keeps the values clear of the scroll bar.
const RIGHT_MARGIN: f32 = 10.0;
const ROUNDING: f32 = 4.0;
const CHANNEL_COLORS: [Color32; 4] = [RED, GREEN, ACCENT, FAINT];

impl Inspector {
    pub(super) fn show_row(&mut self, ui: &mut Ui, area: Rect, row: &Row, reaction: &mut Reaction) {
        let sense = if row.can_open { Sense::click() } else { Sense::hover() };
        let response = ui.interact(area, ui.scope_id().with(&row.path), sense);
        if response.clicked() && !self.open.remove(&row.path) {
            self.open.insert(row.path.clone());
        }
        let is_dragged = ui.ctx().is_being_dragged(field_id(ui, row));
        if is_dragged || response.contains_pointer() && ui.ctx().dragged_id().is_none() {
            ui.painter().rect_filled(area, ROUNDING, INK.gamma_multiply(0.06));
            reaction.mark = row.place;
        }

        let is_open = self.open.contains(&row.path);
        let left = show_branch(ui, area, row, is_open);
        let mut line = Rect::from_min_max(pos2(left, area.top() + 2.0), area.max - vec2(RIGHT_MARGIN, 2.0));
        let name_room = line.with_max_x(line.right() - FIELD_WIDTH - PADDING);
        let name_ink = if is_tweaked(row) { AMBER } else { INK };
        let name = show_text(ui, if row.text.is_empty() { line } else { name_room }, Align::LEFT, &row.label, name_ink);
        line.min.x = name.right() + PADDING;

        if let Some(setting) = self.show_value(ui, line, row) {
            let is_channel = matches!(row.content, Content::Channel { .. });
            reaction
                .changes
                .push(Change { path: if is_channel { row.path.parent() } else { row.path.clone() }, setting });
        }
    }

    /// Gives the new value if the user has changed it.
    fn show_value(&mut self, ui: &mut Ui, line: Rect, row: &Row) -> Option<TweakValue> {
        let (field, ink) = (line.with_min_x(line.right() - FIELD_WIDTH), value_ink(row));
        let inner = line.with_max_x(line.right() - PADDING);
        let is_editable = row.access != Access::ReadOnly;
        match row.content {
            Content::Number { .. } if self.number.is_typing(&row.path) => {
                return self.number.show_typing(ui, field).map(TweakValue::Number);
            }
            Content::Number { number, is_whole } if is_editable => {
                let response = ui.interact(field, field_id(ui, row), Sense::click_and_drag());
                let response = response.on_hover_cursor(CursorIcon::ResizeHorizontal);
                let plain = ui.style().interact(&response).weak_bg_fill;
                let fill = if row.flaw.is_some() { ink.gamma_multiply(0.2) } else { plain };
                ui.painter().rect_filled(field, ROUNDING, fill);
                show_text(ui, field.shrink2(vec2(PADDING, 0.0)), Align::RIGHT, &row.text, ink);
                return self.number.react(ui, &response, &row.path, number, is_whole).map(TweakValue::Number);
            }
            Content::Switch(is_on) if is_editable => {
                let response = ui.interact(field, field_id(ui, row), Sense::click());
                let switch = show_switch(ui, field, &response, is_on);
                show_text(ui, line.with_max_x(switch.left() - PADDING), Align::RIGHT, &row.text, ink);
                return response.clicked().then_some(TweakValue::Switch(!is_on));
            }
            Content::Channel { mut levels, channel } if is_editable => {
                show_text(ui, inner, Align::RIGHT, &row.text, ink);
                let track = line.with_min_x((line.right() - 150.0).max(line.left())).with_max_x(line.right() - 42.0);
                levels[channel] = show_level(ui, track, row, levels[channel], CHANNEL_COLORS[channel])?;
                return Some(TweakValue::Color(levels));
            }
            Content::Color([red, green, blue, alpha]) => {
                let swatch = Rect::from_center_size(line.right_center() - vec2(14.0, 0.0), vec2(28.0, 14.0));
                ui.painter().rect_filled(swatch, 3.0, Color32::from_rgba_unmultiplied(red, green, blue, alpha));
                ui.painter().rect_stroke(swatch, 3.0, (1.0, FAINT), StrokeKind::Inside);
                show_text(ui, line.with_max_x(swatch.left() - PADDING), Align::RIGHT, &row.text, ink);
            }
            _ => {
                // A flaw that the row's own text does not show gets a badge.
                let word = row.flaw.map(|flaw| if flaw == Flaw::NaN { "NaN" } else { "Infinity" });
                match word.filter(|word| !row.text.contains(word)) {
                    Some(word) => {
                        let badge = show_text(ui, inner, Align::RIGHT, word, ink).expand2(vec2(PADDING, 1.0));
                        ui.painter().rect_filled(badge, ROUNDING, ink.gamma_multiply(0.2));
                        let rest = line.with_max_x(badge.left() - PADDING);
                        show_text(ui, rest, Align::RIGHT, &row.text, FAINT)
                    }
                    None => show_text(ui, inner, Align::RIGHT, &row.text, ink),
                };
            }
        }
        None
    }
}

fn field_id(ui: &Ui, row: &Row) -> egui::Id {
    ui.scope_id().with((&row.path, "value"))
}

fn is_tweaked(row: &Row) -> bool {
    row.access == Access::Literal { is_tweaked: true }
}

fn value_ink(row: &Row) -> Color32 {
    match row.content {
        _ if row.flaw.is_some() => RED,
        _ if is_tweaked(row) => AMBER,
        Content::Text => GREEN,
        Content::Other => FAINT,
        _ if row.access == Access::ReadOnly => FAINT,
        _ => INK,
    }
}

/// Draws the lines that lead down from the row's owners, and its arrow. Gives the left edge of its name.
fn show_branch(ui: &Ui, area: Rect, row: &Row, is_open: bool) -> f32 {
    // Past a third of the width, deeper rows line up, so that their names still show.
    let depth = (row.path.0.len() - 1).min((area.width() / 3.0 / INDENT) as usize);
    let middle_of = |level: usize| area.left() + (level as f32 + 0.5) * INDENT + 1.0;
    let ink = FAINT;
    for level in 0..depth {
        let x = middle_of(level).floor() + 0.5;
        ui.painter().vline(x, area.y_range(), (1.0, ink.gamma_multiply(0.3)));
    }
    if row.can_open {
        let corners = [vec2(-2.0, -4.0), vec2(3.0, 0.0), vec2(-2.0, 4.0)];
        let center = pos2(middle_of(depth), area.center().y);
        let corners = corners.map(|corner| center + if is_open { -corner.rot90() } else { corner });
        ui.painter().add(Shape::convex_polygon(corners.to_vec(), ink, Stroke::NONE));
    }
    middle_of(depth) + INDENT / 2.0 + 2.0
}

/// One line, cut short with an ellipsis. Gives the room that it took.
fn show_text(ui: &Ui, room: Rect, side: Align, text: &str, ink: Color32) -> Rect {
    let mut job = LayoutJob::simple_singleline(text.to_owned(), BODY, ink);
    job.wrap = TextWrapping::truncate_at_width(room.width().max(0.0));
    let galley = ui.painter().layout_job(job);
    let place = Align2([side, Align::Center]).align_size_within_rect(galley.size(), room);
    ui.painter().galley(place.min, galley, ink);
    place
}

fn show_switch(ui: &Ui, field: Rect, response: &Response, is_on: bool) -> Rect {
    let pill = Rect::from_center_size(field.right_center() - vec2(14.0, 0.0), vec2(28.0, 16.0));
    let fill = if is_on { ACCENT } else { ui.style().interact(response).bg_fill };
    ui.painter().rect_filled(pill, 8.0, fill);
    let knob = pill.center() + vec2(if is_on { 6.0 } else { -6.0 }, 0.0);
    ui.painter().circle_filled(knob, 6.0, INK);
    pill
}

/// A slider for one level of a colour. Gives the level that it has been moved to.
fn show_level(ui: &Ui, track: Rect, row: &Row, level: u8, color: Color32) -> Option<u8> {
    let response = ui.interact(track.expand2(vec2(PADDING, 0.0)), field_id(ui, row), Sense::click_and_drag());
    let rail = Rect::from_center_size(track.center(), vec2(track.width(), 4.0));
    let knob = rail.lerp_inside(vec2(f32::from(level) / 255.0, 0.5));
    ui.painter().rect_filled(rail, 2.0, RAISED);
    ui.painter().rect_filled(rail.with_max_x(knob.x), 2.0, color);
    ui.painter().circle_filled(knob, 5.0, INK);
    let pointed = (response.interact_pointer_pos()?.x - track.left()) / track.width();
    Some((pointed * 255.0).round() as u8).filter(|&new| new != level)
}
