//! The bundled sketches, as thumbnails by topic.

use std::path::PathBuf;

use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Align, Button, CentralPanel, Color32, ColorImage, CursorIcon, Frame, Layout, Margin, Panel, Rect, RichText,
    ScrollArea, Sense, Stroke, StrokeKind, TextureHandle, TextureOptions, Ui, Vec2, pos2, vec2,
};

use super::theme::{self, ACCENT, BACKDROP, BODY, CODE, FAINT, GREEN, INK, PAPER, RED};

const THUMBNAIL: Vec2 = vec2(240.0, 135.0);
const CARD: Vec2 = vec2(THUMBNAIL.x, THUMBNAIL.y + 94.0);
const GAP: f32 = 16.0;
const PADDING: f32 = 10.0;
/// Room for four cards in a row, and for the top of a third row, which shows that there is more.
pub const GALLERY_SIZE: Vec2 = vec2(4.0 * (CARD.x + GAP) + 2.0 * GAP, 700.0);

/// One sketch.
pub struct Card {
    pub name: &'static str,
    pub topic: &'static str,
    pub summary: &'static str,
    /// A PNG file.
    pub thumbnail: &'static [u8],
}

#[derive(Clone, PartialEq, Debug)]
pub enum GalleryAction {
    Run(&'static str),
    Copy(&'static str),
    RunCopy(PathBuf),
}

pub struct Gallery {
    /// Those of one topic stand together. A thumbnail is decoded when it first comes into view.
    cards: Vec<(Card, Option<TextureHandle>)>,
    /// The one topic that is showing, if not all are.
    topic: Option<&'static str>,
    /// Where the latest copy is, or why there is none.
    pub copy: Option<Result<PathBuf, String>>,
}

impl Gallery {
    pub fn new(cards: impl IntoIterator<Item = Card>) -> Self {
        Self { cards: cards.into_iter().map(|card| (card, None)).collect(), topic: None, copy: None }
    }

    pub fn show(&mut self, ui: &mut Ui) -> Option<GalleryAction> {
        let bar = Frame::new().fill(PAPER).inner_margin(Margin::symmetric(GAP as i8, 10));
        Panel::top("gallery topics").frame(bar).show(ui, |ui| self.show_topics(ui));
        let on_copy = Panel::bottom("gallery note").frame(bar).show(ui, |ui| self.show_note(ui)).inner;
        let cards = CentralPanel::default().frame(Frame::new().fill(BACKDROP)).show(ui, |ui| {
            ScrollArea::vertical().id_salt(self.topic).auto_shrink(false).show(ui, |ui| self.show_cards(ui)).inner
        });
        on_copy.or(cards.inner)
    }

    fn show_topics(&mut self, ui: &mut Ui) {
        ui.horizontal_wrapped(|ui| {
            ui.label(RichText::new("Gallery").heading().color(INK));
            ui.add_space(GAP);
            ui.selectable_value(&mut self.topic, None, "All");
            for cards in self.cards.chunk_by(|a, b| a.0.topic == b.0.topic) {
                ui.selectable_value(&mut self.topic, Some(cards[0].0.topic), cards[0].0.topic);
            }
        });
    }

    fn show_note(&self, ui: &mut Ui) -> Option<GalleryAction> {
        let row = ui.horizontal_wrapped(|ui| match &self.copy {
            None => {
                ui.weak("Click a picture to run it. Copy makes a file of your own, which changes as you edit it.");
                None
            }
            Some(Err(problem)) => {
                ui.colored_label(RED, problem);
                None
            }
            Some(Ok(path)) => {
                let is_wanted = ui.button("Run the copy").clicked();
                ui.colored_label(GREEN, "Open this in an editor, and save to see your changes:");
                ui.label(RichText::new(path.display().to_string()).font(CODE));
                is_wanted.then(|| GalleryAction::RunCopy(path.clone()))
            }
        });
        row.inner
    }

    fn show_cards(&mut self, ui: &mut Ui) -> Option<GalleryAction> {
        let columns = ((ui.available_width() - GAP) / (CARD.x + GAP)).floor().max(1.0);
        let indent = ((ui.available_width() - columns * (CARD.x + GAP) + GAP) / 2.0).max(0.0).round();
        let (wanted, mut action) = (self.topic, None);
        ui.spacing_mut().item_spacing = Vec2::splat(GAP);
        ui.add_space(GAP);
        let topics = self.cards.chunk_by_mut(|a, b| a.0.topic == b.0.topic);
        for cards in topics.filter(|cards| wanted.is_none_or(|topic| topic == cards[0].0.topic)) {
            ui.horizontal(|ui| {
                ui.add_space(indent);
                ui.label(RichText::new(cards[0].0.topic).font(theme::bold(15.0)).color(INK));
            });
            for row in cards.chunks_mut(columns as usize) {
                ui.horizontal(|ui| {
                    ui.add_space(indent);
                    for (card, texture) in row {
                        action = show_card(ui, card, texture).or(action.take());
                    }
                });
            }
        }
        ui.add_space(0.0);
        action
    }
}

fn show_card(ui: &mut Ui, card: &Card, texture: &mut Option<TextureHandle>) -> Option<GalleryAction> {
    let (area, response) = ui.allocate_exact_size(CARD, Sense::click());
    let caption = Rect::from_min_max(area.min + vec2(0.0, THUMBNAIL.y), area.max).shrink(PADDING);
    let heading = Rect::from_min_size(caption.min, vec2(caption.width(), 22.0));
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    if ui.is_rect_visible(area) {
        let painter = ui.painter();
        painter.rect_filled(area, 4.0, PAPER);
        if let Some(texture) = decoded(ui, card, texture) {
            // A picture of other proportions is fitted.
            let size = texture.resolution_vec2() * (THUMBNAIL / texture.resolution_vec2()).min_elem();
            let place = Rect::from_center_size(area.min + THUMBNAIL / 2.0, size);
            painter.image(texture.id(), place, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), Color32::WHITE);
        }
        painter.text(heading.left_center(), egui::Align2::LEFT_CENTER, card.name, theme::bold(13.0), INK);
        let mut summary = LayoutJob::simple(card.summary.to_owned(), BODY, FAINT, caption.width());
        summary.wrap = TextWrapping { max_rows: 3, ..summary.wrap };
        painter.galley(heading.left_bottom() + vec2(0.0, 5.0), painter.layout_job(summary), FAINT);
        if response.hovered() || response.has_focus() {
            painter.rect_stroke(area, 4.0, Stroke::new(2.0, ACCENT), StrokeKind::Outside);
        }
    }
    let mut corner =
        ui.new_child(egui::UiBuilder::new().max_rect(heading).layout(Layout::right_to_left(Align::Center)));
    if corner.add(Button::new("Copy")).on_hover_text("Make a copy to edit").clicked() {
        return Some(GalleryAction::Copy(card.name));
    }
    response.on_hover_cursor(CursorIcon::PointingHand).clicked().then_some(GalleryAction::Run(card.name))
}

fn decoded<'a>(ui: &Ui, card: &Card, texture: &'a mut Option<TextureHandle>) -> Option<&'a TextureHandle> {
    if texture.is_none() {
        let picture = image::load_from_memory(card.thumbnail).ok()?.into_rgba8();
        let picture =
            ColorImage::from_rgba_unmultiplied([picture.width(), picture.height()].map(|it| it as usize), &picture);
        *texture = Some(ui.ctx().load_texture(card.name, picture, TextureOptions::LINEAR));
    }
    texture.as_ref()
}
