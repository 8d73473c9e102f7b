//! The panel that shows a sketch's values as a tree.

mod number;
mod row;

use std::collections::BTreeSet;

use egui::{Rect, RichText, ScrollArea, Ui, vec2};
use glam::DVec2;

use self::number::NumberField;
use crate::runtime::{Change, Inspection, Path, Query};
use crate::value::plural;

const ROW_HEIGHT: f32 = 22.0;
/// Rows asked for beyond each edge of the view, since the answer comes a frame later.
const SPARE_ROWS: usize = 20;
const NONE_YET: &str = "Variables from the top of the sketch show here, such as";

#[derive(Default)]
pub struct Inspector {
    open: BTreeSet<Path>,
    number: NumberField,
}

/// What came of showing the panel once.
#[derive(Default)]
pub struct Reaction {
    /// What to ask the sketch next.
    pub query: Query,
    pub changes: Vec<Change>,
    /// The place on the canvas of what the mouse points at, in sketch units.
    pub mark: Option<DVec2>,
}

impl Inspector {
    /// Fills all the room that `ui` has.
    pub fn show(&mut self, ui: &mut Ui, inspection: &Inspection) -> Reaction {
        let mut reaction = Reaction::default();
        self.number.keep_to(&inspection.rows);
        let height = (ui.available_height() - ROW_HEIGHT - ui.spacing().item_spacing.y).max(0.0);
        let area = ScrollArea::vertical().id_salt("values").auto_shrink(false).min_scrolled_height(0.0);
        area.max_height(height).show_viewport(ui, |ui, view| self.show_rows(ui, view, inspection, &mut reaction));
        reaction.query.open = self.open.clone();
        show_footer(ui, inspection);
        reaction
    }

    fn show_rows(&mut self, ui: &mut Ui, view: Rect, inspection: &Inspection, reaction: &mut Reaction) {
        let [first, last] = [view.min.y, view.max.y].map(|y| (y / ROW_HEIGHT) as usize);
        reaction.query.rows = first.saturating_sub(SPARE_ROWS)..last.saturating_add(SPARE_ROWS);
        if inspection.row_count == 0 {
            ui.weak(NONE_YET);
            ui.monospace("let speed = 2;");
            return;
        }
        ui.set_height(inspection.row_count as f32 * ROW_HEIGHT);
        let whole = ui.max_rect();
        for (position, row) in (inspection.first_row..).zip(&inspection.rows) {
            let corner = whole.min + vec2(0.0, position as f32 * ROW_HEIGHT);
            self.show_row(ui, Rect::from_min_size(corner, vec2(whole.width(), ROW_HEIGHT)), row, reaction);
        }
    }
}

fn show_footer(ui: &mut Ui, inspection: &Inspection) {
    let text = match inspection.tweak_count {
        _ if inspection.row_count == 0 => return,
        0 => RichText::new("Drag a number, or click it to type").weak(),
        count => RichText::new(format!("Ctrl+S writes {} to the file", plural(count, "value")))
            .color(ui.visuals().warn_fg_color),
    };
    let area = ui.available_rect_before_wrap();
    ui.painter().hline(area.x_range(), area.top().round() + 0.5, ui.visuals().widgets.noninteractive.bg_stroke);
    ui.add_space(6.0);
    ui.add(egui::Label::new(text).truncate());
}
