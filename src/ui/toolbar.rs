//! The row of buttons along the top.

use egui::{Align2, Color32, FontId, Rect, Sense, Ui, pos2, vec2};

use super::Shortcut::{self, *};
use super::icons;
use super::theme::{AMBER, CHOSEN, FAINT, INK, RAISED, RED};

pub(super) const HEIGHT: f32 = 36.0;
const BUTTON_WIDTH: f32 = 38.0;
const LEAST_CAPTIONED_WIDTH: f32 = 30.0;
const MARGIN: f32 = 4.0;
const MOST_GAP: f32 = 12.0;
const CAPTION: FontId = FontId::proportional(9.5);

pub(super) struct Toolbar<'a> {
    /// The buttons that show as switched on.
    pub lit: &'a [Shortcut],
    pub has_gallery: bool,
    pub has_graphs: bool,
    pub has_unread_warning: bool,
}

impl Toolbar<'_> {
    pub fn show(&self, ui: &Ui) -> Option<Shortcut> {
        let area = ui.max_rect().shrink2(vec2(MARGIN, 2.0));
        let panels: &[Shortcut] = if self.has_graphs { &[Inspector, Console, Graphs] } else { &[Inspector, Console] };
        let mut groups: Vec<&[Shortcut]> = vec![
            &[Pause, StepBack, StepForward],
            &[Restart],
            &[PreviousSeed, NewSeed, NextSeed],
            panels,
            &[Screenshot, Gif],
        ];
        if self.has_gallery {
            groups.insert(0, &[Gallery]);
        }
        let count = |groups: &[&[Shortcut]]| groups.iter().map(|group| group.len() as f32).sum::<f32>();
        let is_roomy = (count(&groups) + 3.0) * BUTTON_WIDTH <= area.width();
        groups.push(if is_roomy { &[FullScreen, Toolbar, Help] } else { &[Help] });
        let width = BUTTON_WIDTH.min((area.width() / count(&groups)).floor());
        let gap = ((area.width() - width * count(&groups)) / (groups.len() - 1) as f32).min(MOST_GAP).floor();

        let (mut left, mut clicked) = (area.left(), None);
        for (index, group) in groups.iter().enumerate() {
            if index + 1 == groups.len() {
                left = area.right() - width * group.len() as f32;
            }
            for &shortcut in *group {
                let place = Rect::from_min_size(pos2(left, area.top()), vec2(width, area.height()));
                clicked = clicked.or(self.button(ui, shortcut, place).then_some(shortcut));
                left += width;
            }
            left += gap;
        }
        clicked
    }

    fn button(&self, ui: &Ui, shortcut: Shortcut, place: Rect) -> bool {
        // It takes no focus, so the keys stay with the sketch.
        let response = ui.interact(place, egui::Id::unique(("toolbar", shortcut as u8)), Sense::CLICK);
        let (binding, is_on, painter) = (shortcut.binding(), self.lit.contains(&shortcut), ui.painter());
        let unlit = if response.hovered() { RAISED } else { Color32::TRANSPARENT };
        painter.rect_filled(place.shrink2(vec2(1.0, 0.0)), 4, if is_on { CHOSEN } else { unlit });
        // On a phone, the long ones would run into each other.
        let has_caption = place.width() >= LEAST_CAPTIONED_WIDTH;
        let centre = pos2(place.center().x.round(), if has_caption { place.top() + 11.0 } else { place.center().y });

        icons::draw(painter, shortcut, is_on, centre, if shortcut == Gif && is_on { RED } else { INK });
        if shortcut == Console && self.has_unread_warning {
            painter.circle_filled(centre + vec2(9.0, -5.0), 3.5, AMBER);
        }
        let (caption, keys) = match binding.function_key {
            Some(key) => (key.to_owned(), format!("{key} or {}", binding.control_key())),
            None => (binding.control_key(), binding.control_key()),
        };
        let ink = if is_on { INK } else { FAINT };
        if has_caption {
            painter.text(pos2(centre.x, place.bottom() - 1.0), Align2::CENTER_BOTTOM, caption, CAPTION, ink);
        }
        response.on_hover_text(format!("{} ({keys})", binding.meaning)).clicked()
    }
}
