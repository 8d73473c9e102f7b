//! The list of keys.

use vello_common::kurbo::Rect;

use super::pane::{ACCENT, FAINT, HEADING, INK, MARGIN, PAPER, Pane, ROW};
use super::pointer::Hotspot;
use crate::canvas::{CanvasError, HorizontalAlign};
use crate::window::keys::KEYS;

const KEY_WIDTH: f64 = 56.0;

pub fn draw(pane: &mut Pane, area: Rect) -> Result<(), CanvasError> {
    pane.begin(area, HEADING + KEYS.len() as f64 * ROW + MARGIN, PAPER)?;
    for (index, (key, command, meaning)) in KEYS.into_iter().enumerate() {
        let top = HEADING + 6.0 + index as f64 * ROW - pane.scroll;
        let cap = Rect::new(MARGIN, top + 2.0, MARGIN + KEY_WIDTH, top + ROW - 2.0);
        pane.button(cap, Hotspot::Shortcut(command));
        pane.label(key, cap, HorizontalAlign::Center, ACCENT);
        pane.text(meaning, Rect { x0: cap.x1 + MARGIN, x1: area.width() - MARGIN, ..cap }, INK);
    }
    pane.heading("Keys", "All others go to the sketch", FAINT);
    pane.finish();
    Ok(())
}
