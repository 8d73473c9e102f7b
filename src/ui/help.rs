//! The list of keys. A click on a row does what its key does.

use egui::{Align2, Rect, RichText, ScrollArea, Sense, Ui, pos2, vec2};

use super::Shortcut;
use super::shortcut::BINDINGS;
use super::theme::{ACCENT, BODY, DEEP, INK, RAISED, SMALL};

const ROW: f32 = 20.0;

pub(super) fn show(ui: &mut Ui, has_gallery: bool, has_graphs: bool) -> Option<Shortcut> {
    let mut clicked = None;
    let applies = |shortcut| match shortcut {
        Shortcut::Gallery => has_gallery,
        Shortcut::Graphs => has_graphs,
        _ => true,
    };
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for binding in BINDINGS.iter().filter(|binding| applies(binding.shortcut)) {
            let (row, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::CLICK);
            let (painter, middle) = (ui.painter(), row.center().y);
            if response.hovered() {
                painter.rect_filled(row, 4, RAISED);
            }
            let cap = |key: &str, left: f32, width: f32| {
                let cap = Rect::from_min_size(pos2(row.left() + left, row.top() + 1.0), vec2(width, ROW - 2.0));
                painter.rect_filled(cap, 4, DEEP);
                painter.text(cap.center(), Align2::CENTER_CENTER, key, SMALL, ACCENT);
            };
            binding.function_key.into_iter().for_each(|key| cap(key, 2.0, 32.0));
            cap(&binding.control_key(), 38.0, 48.0);
            painter.text(pos2(row.left() + 96.0, middle), Align2::LEFT_CENTER, binding.meaning, BODY, INK);
            clicked = clicked.or(response.clicked().then_some(binding.shortcut));
        }
        ui.add_space(8.0);
        ui.label(RichText::new("All other keys go to the sketch.").weak());
    });
    clicked
}
