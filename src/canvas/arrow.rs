//! Draws a vector as an arrow.

use glam::DVec2;

use super::display_list::{Pen, add_polygon};
use super::{Canvas, HorizontalAlign, TextPlace, VerticalAlign};

/// Between the tip and the label.
const LABEL_GAP: f64 = 4.0;

impl Canvas {
    /// Draws all of it in the stroke colour, with the point of the head exactly at `from + along`.
    pub fn arrow(&mut self, from: DVec2, along: DVec2, label: Option<&str>) {
        let (pen, tip) = (self.style().pen, from + along);
        if !self.all_finite([from.x, from.y, tip.x, tip.y]) {
            return;
        }
        let before = self.style().clone();
        self.state.fill_as_stroke();
        let forward = along.try_normalize();
        if let Some(forward) = forward {
            // One outline, so that a translucent arrow has no darker overlap. A short one is all head.
            let head = (6.0 + 3.0 * pen.weight).min(along.length());
            let (neck, side) = (tip - forward * head, forward.perp());
            let (barb, shaft) = (side * head * 0.4, side * (pen.weight / 2.0).min(head * 0.4));
            let corners = [from + shaft, neck + shaft, neck + barb, tip, neck - barb, neck - shaft, from - shaft];
            let outline = self.list.add_path(|path| add_polygon(path, &corners));
            self.draw_with(outline, pen.color, Pen::NONE);
        }
        if let Some(label) = label {
            self.label_tip(label, tip, forward.unwrap_or(DVec2::X));
        }
        *self.style_mut() = before;
    }

    /// Puts the text beyond the tip, on the side that the arrow points to.
    fn label_tip(&mut self, label: &str, tip: DVec2, forward: DVec2) {
        let style = self.style_mut();
        style.stroke_chosen = false;
        (style.text.horizontal, style.text.vertical) = (HorizontalAlign::Center, VerticalAlign::Center);
        let size = self.font_bounds(label, TextPlace { at: tip, width: None, height: None }).size();
        let to_edge = (DVec2::new(size.width, size.height) / 2.0 / forward.abs()).min_element();
        self.text_at(label, TextPlace { at: tip + forward * (LABEL_GAP + to_edge), width: None, height: None });
    }
}
