//! Each kind of control as an egui widget.

use egui::style::HandleShape;
use egui::{
    Align2, Button, Checkbox, Color32, ComboBox, Key, Label, Popup, PopupCloseBehavior, RadioButton, Rect, Response,
    Sense, Slider, SliderClamping, Stroke, TextEdit, TextWrapMode, Ui, Vec2, pos2, vec2,
};

use super::flow::{Piece, ROW, TRACK};
use super::palette;
use crate::api::{Choices, ControlValue, FieldKind, Look};
use crate::ui::theme::{ACCENT, BODY, FAINT, INK, LIT};

const READOUT_GAP: f32 = 6.0;
const FIELD: f32 = 160.0;
const SWATCH: f32 = 44.0;
const TICK_GAP: f32 = 6.0;
/// A longer menu is sized by its first options.
const OPTIONS_MEASURED: usize = 50;
const WIDEST_MENU: f32 = 260.0;

/// What the user did to a control in this frame.
pub struct Touch {
    pub response: Response,
    pub value: Option<ControlValue>,
    /// Whether the user is still dragging, typing or picking.
    pub is_held: bool,
}

impl Touch {
    fn click(response: Response, value: impl FnOnce() -> ControlValue) -> Self {
        Self { value: response.clicked().then(value), response, is_held: false }
    }
}

pub fn text_size(ui: &Ui, text: &str, wrap_width: f32) -> Vec2 {
    ui.painter().layout(text.trim().to_owned(), BODY, INK, wrap_width).size().ceil()
}

fn one_line(label: &str) -> String {
    label.trim().replace('\n', " ")
}

fn line_width(ui: &Ui, label: &str) -> f32 {
    text_size(ui, &one_line(label), f32::INFINITY).x + 1.0
}

/// Of a checkbox or a radio button.
pub fn ticked_width(ui: &Ui, label: &str) -> f32 {
    ui.spacing().icon_width + TICK_GAP + line_width(ui, label) + 4.0
}

/// The width that a control of one row would like.
pub fn width(ui: &Ui, look: &Look) -> f32 {
    let padding = 2.0 * ui.spacing().button_padding.x;
    match look {
        &Look::Slider { min, max, step, .. } => TRACK + readout_width(ui, min, max, step),
        Look::Button { label } => line_width(ui, label) + padding + 6.0,
        Look::Checkbox { label, .. } => ticked_width(ui, label),
        Look::Menu(choices) if !choices.allows_many => {
            let labels = choices.options.iter().take(OPTIONS_MEASURED).map(|option| line_width(ui, &option.label));
            (labels.fold(30.0, f32::max) + padding + ticked_width(ui, "")).min(WIDEST_MENU)
        }
        Look::ColorPicker(_) => SWATCH,
        _ => FIELD,
    }
}

/// Draws a piece into the whole of `ui`.
pub fn show(ui: &mut Ui, look: &Look, piece: &Piece) -> Touch {
    let size = piece.area.size();
    ui.style_mut().wrap_mode = Some(TextWrapMode::Truncate);
    ui.spacing_mut().interact_size = vec2(0.0, ROW);
    match look {
        &Look::Slider { min, max, step, value } => slider(ui, [min, max, step], value, piece.track, size.x),
        Look::Button { label } => {
            Touch::click(ui.add_sized(size, Button::new(one_line(label))), || ControlValue::Number(1.0))
        }
        &Look::Checkbox { ref label, checked } => {
            let response = add_tickable(ui, checked, Checkbox::new(&mut { checked }, one_line(label)));
            Touch::click(response, || ControlValue::Number((!checked).into()))
        }
        Look::Text(text) | Look::Span(text) => {
            let response = ui.add(Label::new(egui::RichText::new(text.trim()).color(INK)).wrap().sense(Sense::hover()));
            Touch { response, value: None, is_held: false }
        }
        Look::Field { text, kind, placeholder } => field(ui, text.clone(), *kind, placeholder, size),
        Look::Menu(choices) => menu(ui, choices, size.x),
        Look::Radio(choices) => {
            let (option, is_chosen) = (&choices.options[piece.part], choices.chosen.contains(&piece.part));
            if option.is_disabled {
                ui.disable();
            }
            let response = add_tickable(ui, is_chosen, RadioButton::new(is_chosen, one_line(&option.label)));
            Touch::click(response, || ControlValue::Text(option.value.clone()))
        }
        Look::ColorPicker(levels) => color_picker(ui, *levels, size),
    }
}

/// Outlines the box or the circle, which is filled when it is on.
fn add_tickable(ui: &mut Ui, is_on: bool, widget: impl egui::Widget) -> Response {
    ui.spacing_mut().icon_spacing = TICK_GAP;
    let visuals = ui.visuals_mut();
    let (fill, widgets) =
        (if is_on { visuals.selection.bg_fill } else { visuals.extreme_bg_color }, &mut visuals.widgets);
    for (state, border) in [(&mut widgets.inactive, FAINT), (&mut widgets.hovered, INK), (&mut widgets.active, INK)] {
        (state.bg_fill, state.corner_radius) = (fill, 3.into());
        state.bg_stroke = Stroke::new(1.0, if is_on { ACCENT } else { border });
    }
    ui.add(widget)
}

/// A slider's value with as many decimals as its steps need, so that the number keeps still.
fn readout(value: f64, min: f64, max: f64, step: f64) -> String {
    let decimals = |number: f64| number.to_string().split_once('.').map_or(0, |(_, fraction)| fraction.len());
    // A smooth slider shows a thousandth of its range, and so does one whose steps are never round, such as `PI / 8`.
    let smooth = if min < max { (3.0 - (max - min).log10().floor()).max(0.0) as usize } else { 0 };
    let stepped = decimals(step).max(decimals(min));
    let decimals = if step == 0.0 || stepped > smooth + 3 { smooth } else { stepped };
    if decimals > 8 || value.abs() >= 1e10 { format!("{value:.2e}") } else { format!("{value:.decimals$}") }
}

fn readout_width(ui: &Ui, min: f64, max: f64, step: f64) -> f32 {
    READOUT_GAP + [min, max].map(|end| line_width(ui, &readout(end, min, max, step))).into_iter().fold(22.0, f32::max)
}

fn slider(ui: &mut Ui, [min, max, step]: [f64; 3], mut value: f64, track: f32, width: f32) -> Touch {
    let mut look = Look::Slider { min, max, step, value };
    let before = look.value();
    ui.spacing_mut().slider_width = track.min(width - readout_width(ui, min, max, step)).max(ROW);
    ui.spacing_mut().interact_size.y = 16.0;
    ui.visuals_mut().selection.bg_fill = ACCENT;
    let slider = Slider::new(&mut value, min..=max).step_by(step).clamping(SliderClamping::Edits);
    let response = ui.add(slider.show_value(false).handle_shape(HandleShape::Circle));
    if response.changed() {
        look.set_value(&ControlValue::Number(value));
    }
    let place = pos2(response.rect.right() + READOUT_GAP, response.rect.center().y);
    ui.painter().text(place, Align2::LEFT_CENTER, readout(value, min, max, step), BODY, FAINT);
    let value = look.value().filter(|value| Some(value) != before.as_ref());
    Touch { value, is_held: response.is_pointer_button_down_on(), response }
}

fn field(ui: &mut Ui, mut text: String, kind: FieldKind, placeholder: &str, size: Vec2) -> Touch {
    let visuals = ui.visuals_mut();
    (visuals.widgets.inactive.bg_stroke, visuals.widgets.hovered.bg_stroke) =
        (Stroke::new(1.0, LIT), Stroke::new(1.0, FAINT));
    let edit = TextEdit::singleline(&mut text).password(kind == FieldKind::Password).hint_text(one_line(placeholder));
    // As in a browser, Enter ends a change but the field keeps the keyboard.
    let response = ui.add_sized(size, edit.return_key(None).margin(vec2(6.0, 2.0)).align(Align2::LEFT_CENTER));
    let is_held = response.has_focus() && !ui.input(|input| input.key_pressed(Key::Enter));
    Touch { value: response.changed().then_some(ControlValue::Text(text)), is_held, response }
}

fn menu(ui: &mut Ui, choices: &Choices, width: f32) -> Touch {
    let labels: Vec<_> = choices.chosen.iter().map(|&at| one_line(&choices.options[at].label)).collect();
    let closing =
        if choices.allows_many { PopupCloseBehavior::CloseOnClickOutside } else { PopupCloseBehavior::CloseOnClick };
    let menu = ComboBox::from_id_salt("menu").width(width).truncate().close_behavior(closing);
    let shown = menu.selected_text(labels.join(", ")).show_ui(ui, |ui| {
        ui.spacing_mut().interact_size.y = ROW;
        let mut clicked = None;
        for (at, option) in choices.options.iter().enumerate() {
            // A long list lays out only the rows that show.
            let place = Rect::from_min_size(ui.cursor().min, vec2(1.0, ui.spacing().interact_size.y));
            if !ui.clip_rect().expand(ROW).intersects(place) && at >= OPTIONS_MEASURED {
                ui.allocate_space(place.size());
                continue;
            }
            let row = Button::selectable(choices.chosen.contains(&at), one_line(&option.label));
            if ui.add_enabled(!option.is_disabled, row).clicked() {
                clicked = Some(at);
            }
        }
        clicked
    });
    let value = shown.inner.flatten().map(|clicked| {
        if !choices.allows_many {
            return ControlValue::Text(choices.options[clicked].value.clone());
        }
        let chosen =
            choices.options.iter().enumerate().filter(|(at, _)| choices.chosen.contains(at) != (*at == clicked));
        ControlValue::List(chosen.map(|(_, option)| option.value.clone()).collect())
    });
    Touch { response: shown.response, value, is_held: false }
}

fn color_picker(ui: &mut Ui, [red, green, blue]: [u8; 3], size: Vec2) -> Touch {
    let before = Color32::from_rgb(red, green, blue);
    let mut color = before;
    let response = ui.add_sized(size, Button::new(""));
    let popup =
        Popup::from_toggle_button_response(&response).gap(4.0).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let is_held = popup.show(|ui| palette::show(ui, &mut color)).is_some();
    ui.painter().rect_filled(response.rect.shrink(4.0), 2.0, color);
    Touch { response, value: (color != before).then(|| ControlValue::Text(palette::hex(color))), is_held }
}
