//! The colours, fonts and measurements that all panels share.

use std::sync::Arc;

use egui::{
    Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, RichText, Shadow, Stroke, Style,
    TextStyle, Theme, vec2,
};

use crate::canvas::BundledFont;

/// Round the canvas.
pub const BACKDROP: Color32 = Color32::from_rgb(18, 19, 24);
/// Fields and lines of code.
pub const DEEP: Color32 = Color32::from_rgb(22, 23, 29);
/// Panels.
pub const PAPER: Color32 = Color32::from_rgb(32, 34, 42);
/// Buttons and borders.
pub const RAISED: Color32 = Color32::from_rgb(52, 55, 67);
/// A button under the mouse.
pub const LIT: Color32 = Color32::from_rgb(68, 72, 88);
pub const INK: Color32 = Color32::from_rgb(226, 229, 238);
pub const FAINT: Color32 = Color32::from_rgb(150, 156, 174);
pub const ACCENT: Color32 = Color32::from_rgb(110, 178, 255);
/// Behind what is chosen or switched on.
pub const CHOSEN: Color32 = Color32::from_rgb(44, 80, 128);
pub const AMBER: Color32 = Color32::from_rgb(255, 200, 97);
pub const RED: Color32 = Color32::from_rgb(255, 118, 118);
pub const GREEN: Color32 = Color32::from_rgb(150, 220, 170);

pub const BODY: FontId = FontId::proportional(13.0);
pub const SMALL: FontId = FontId::proportional(11.0);
pub const CODE: FontId = FontId::monospace(13.0);

const BOLD: &str = "bold";

pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(BOLD.into()))
}

/// The title of a panel.
pub fn title(text: impl Into<String>) -> RichText {
    RichText::new(text).font(bold(13.0)).color(INK)
}

pub(super) fn apply(ctx: &Context) {
    ctx.set_fonts(fonts());
    ctx.set_theme(Theme::Dark);
    ctx.all_styles_mut(restyle);
    ctx.options_mut(|options| {
        options.zoom_with_keyboard = false;
        options.quit_shortcuts.clear();
        // The painter does not smooth what it takes from the font atlas.
        options.tessellation_options.prerasterized_discs = false;
    });
}

fn fonts() -> FontDefinitions {
    let families = [FontFamily::Proportional, FontFamily::Name(BOLD.into()), FontFamily::Monospace];
    let mut fonts = FontDefinitions::empty();
    for (family, file) in families.into_iter().zip(BundledFont::FOR_PANELS.map(BundledFont::bytes)) {
        fonts.font_data.insert(family.to_string(), Arc::new(FontData::from_static(file)));
        fonts.families.insert(family.clone(), vec![family.to_string()]);
    }
    fonts
}

fn restyle(style: &mut Style) {
    style.text_styles = [
        (TextStyle::Small, SMALL),
        (TextStyle::Body, BODY),
        (TextStyle::Button, BODY),
        (TextStyle::Monospace, CODE),
        (TextStyle::Heading, bold(17.0)),
    ]
    .into();
    // Whatever moves by itself has to be painted again and again.
    style.animation_time = 0.0;
    style.visuals.text_cursor.blink = false;
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.25;
    style.spacing.item_spacing = vec2(8.0, 4.0);
    style.spacing.button_padding = vec2(8.0, 3.0);
    style.spacing.interact_size.y = 22.0;
    style.spacing.slider_rail_height = 4.0;

    let visuals = &mut style.visuals;
    (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (PAPER, PAPER, DEEP);
    (visuals.warn_fg_color, visuals.error_fg_color, visuals.hyperlink_color) = (AMBER, RED, ACCENT);
    (visuals.window_shadow, visuals.popup_shadow) = (Shadow::NONE, Shadow::NONE);
    visuals.window_stroke = Stroke::new(1.0, LIT);
    visuals.weak_text_color = Some(FAINT);
    visuals.selection.bg_fill = CHOSEN;
    visuals.selection.stroke = Stroke::new(1.0, INK);
    visuals.slider_trailing_fill = true;
    let widgets = &mut visuals.widgets;
    for (widget, fill, border) in [
        (&mut widgets.noninteractive, PAPER, Stroke::new(1.0, RAISED)),
        (&mut widgets.inactive, RAISED, Stroke::NONE),
        (&mut widgets.hovered, LIT, Stroke::NONE),
        (&mut widgets.active, LIT, Stroke::new(1.0, ACCENT)),
        (&mut widgets.open, LIT, Stroke::NONE),
    ] {
        (widget.bg_fill, widget.weak_bg_fill, widget.bg_stroke) = (fill, fill, border);
        (widget.corner_radius, widget.expansion) = (CornerRadius::same(4), 0.0);
        widget.fg_stroke.color = INK;
    }
}
