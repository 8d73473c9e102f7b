//! What a colour picker opens. egui's own is too tall for a small window, and needs symbols that our fonts lack.

use egui::ecolor::HsvaGamma;
use egui::{Color32, Mesh, Pos2, Sense, Stroke, TextEdit, Ui, Vec2, pos2, vec2};

use crate::canvas::Color;
use crate::ui::theme::CODE;

const SHADES: Vec2 = vec2(168.0, 96.0);
const HUES: Vec2 = vec2(168.0, 14.0);
/// Each way. It is a multiple of the six hues between which the colours run straight.
const CELLS: u32 = 12;

/// Lets the user change `color`.
pub fn show(ui: &mut Ui, color: &mut Color32) {
    // A grey has no hue, so the one that led to it is remembered, as is a code that is half typed.
    let id = ui.scope_id().with("palette");
    let remembered = ui.data(|data| data.get_temp::<(Color32, HsvaGamma, String)>(id)).filter(|it| it.0 == *color);
    let (_, mut hsv, mut code) = remembered.unwrap_or_else(|| (*color, (*color).into(), hex(*color)));

    ui.spacing_mut().item_spacing.y = 8.0;
    let shade = gradient(ui, SHADES, pos2(hsv.s, 1.0 - hsv.v), |at| HsvaGamma { s: at.x, v: 1.0 - at.y, ..hsv });
    let hue = gradient(ui, HUES, pos2(hsv.h, 0.5), |at| HsvaGamma { h: at.x, s: 1.0, v: 1.0, a: 1.0 });
    if shade.or(hue).is_some() {
        (hsv.s, hsv.v) = shade.map_or((hsv.s, hsv.v), |at| (at.x, 1.0 - at.y));
        hsv.h = hue.map_or(hsv.h, |at| at.x);
        *color = hsv.into();
        code = hex(*color);
    }
    if ui.add_sized(vec2(SHADES.x, 20.0), TextEdit::singleline(&mut code).font(CODE)).changed()
        && let Some([red, green, blue, _]) = Color::parse(&code).map(|typed| typed.to_rgba8().0)
    {
        *color = Color32::from_rgb(red, green, blue);
        hsv = (*color).into();
    }
    ui.data_mut(|data| data.insert_temp(id, (*color, hsv, code)));
}

pub fn hex(color: Color32) -> String {
    format!("#{:02x}{:02x}{:02x}", color.r(), color.g(), color.b())
}

/// Paints a gradient with a ring at `chosen`, and returns where it is being pressed. Places run from 0 to 1.
fn gradient(ui: &mut Ui, size: Vec2, chosen: Pos2, color_at: impl Fn(Pos2) -> HsvaGamma) -> Option<Pos2> {
    let (area, response) = ui.allocate_exact_size(size, Sense::drag());
    let mut mesh = Mesh::default();
    for corner in 0..(CELLS + 1).pow(2) {
        let (column, row) = (corner % (CELLS + 1), corner / (CELLS + 1));
        let at = pos2(column as f32, row as f32) / CELLS as f32;
        mesh.colored_vertex(area.min + at.to_vec2() * size, color_at(at).into());
        if column < CELLS && row < CELLS {
            mesh.add_triangle(corner, corner + 1, corner + CELLS + 1);
            mesh.add_triangle(corner + 1, corner + CELLS + 1, corner + CELLS + 2);
        }
    }
    ui.painter().add(mesh);
    for (radius, ink) in [(5.5, Color32::BLACK), (4.0, Color32::WHITE)] {
        ui.painter().circle_stroke(area.min + chosen.to_vec2() * size, radius, Stroke::new(1.5, ink));
    }
    response.interact_pointer_pos().map(|pointer| ((area.clamp(pointer) - area.min) / size).to_pos2())
}
