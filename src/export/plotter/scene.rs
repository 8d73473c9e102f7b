//! Gathers the canvas's drawing since it was last wiped, with that of the layers drawn on it.

use std::sync::Arc;

use glam::DAffine2;
use indexmap::IndexMap;

use super::drawing::{Cover, Drawing, Order};
use super::omissions::Omission;
use super::paint::{blend, has_fill_gradient, has_opaque_fill, note_effects};
use super::region::Area;
use super::sheet::Sheet;
use super::surface::{Opacity, Surface};
use crate::canvas::display_list::{Command, DisplayList, Geometry, Placement};
use crate::canvas::{Blend, LayerDrawing, Rgba8};

/// One way of putting one picture of a layer on the canvas.
#[derive(PartialEq, Eq, Hash)]
struct Showing {
    address: usize,
    transform: [u64; 6],
    window: Area,
    tint: [u8; 4],
    is_opaque: bool,
}

pub struct Scene {
    pub sheet: Sheet,
    drawing: Drawing,
    canvas: Surface,
    /// Each with its latest start. They are read last, since a layer is mostly drawn and wiped again every frame.
    layers: IndexMap<Showing, (Arc<LayerDrawing>, Order)>,
}

impl Scene {
    pub fn new(sheet: Sheet) -> Self {
        let canvas = Surface::new(sheet.placement, sheet.canvas, 0);
        Self { sheet, drawing: Drawing::default(), canvas, layers: IndexMap::new() }
    }

    fn wipe(&mut self, color: Rgba8) {
        *self = Self::new(self.sheet);
        self.canvas.paper = color;
    }

    pub fn draw(&mut self, list: &DisplayList) {
        list.base.into_iter().for_each(|base| self.wipe(base));
        for command in &list.commands {
            let is_erasing = blend(command) == Blend::Remove;
            let is_clipped = command.effects.as_ref().is_some_and(|effects| effects.clip.is_some());
            let is_solid = has_opaque_fill(command) || is_erasing && command.fill.is_opaque();
            let wipes = is_solid && !is_clipped && self.canvas.is_wiped_by(command);
            match &command.geometry {
                Geometry::Image(image) => match image.layer.as_ref().filter(|_| !is_erasing) {
                    Some(layer) => self.show_layer(command, image, layer, wipes),
                    None => {
                        if wipes && self.canvas.is_opaque(&image.bitmap) {
                            self.wipe(Rgba8::TRANSPARENT);
                        }
                        self.canvas.draw(&mut self.drawing, command, list);
                    }
                },
                _ if wipes => {
                    self.wipe(if is_erasing || has_fill_gradient(command) { Rgba8::TRANSPARENT } else { command.fill });
                    self.canvas.draw(&mut self.drawing, &Command { fill: Rgba8::TRANSPARENT, ..command.clone() }, list);
                }
                _ => self.canvas.draw(&mut self.drawing, command, list),
            }
        }
    }

    /// With `spans_canvas`, an opaque layer would hide everything.
    fn show_layer(&mut self, command: &Command, image: &Placement, layer: &Arc<LayerDrawing>, spans_canvas: bool) {
        if !command.fill.is_visible() {
            return;
        }
        let (base, runs) = layer.commands();
        let (mut count, mut has_holes) = (0, false);
        let base = base.filter(|base| base.is_opaque() && spans_canvas);
        for (_, commands) in runs {
            count += commands.len() as Order;
            has_holes = has_holes || base.is_some() && commands.iter().any(|command| blend(command) == Blend::Remove);
        }
        base.filter(|_| !has_holes).into_iter().for_each(|base| self.wipe(base));
        note_effects(&mut self.drawing, command.effects.as_deref());
        let mut window = self.canvas.clip(&mut self.drawing, command.effects.as_deref());
        window.push(self.drawing.add_region(vec![self.canvas.shape(command, &[])], false));
        let ([from, to], [start, end]) = (image.source, image.target);
        let zoom = (end - start) / (to - from);
        let placed = DAffine2::from_scale_angle_translation(zoom * layer.density(), 0.0, start - from * zoom);
        let showing = Showing {
            address: Arc::as_ptr(layer).addr(),
            transform: (self.canvas.transform * command.transform * placed).to_cols_array().map(f64::to_bits),
            window,
            tint: command.fill.0,
            is_opaque: has_opaque_fill(command),
        };
        self.layers.insert(showing, (layer.clone(), self.canvas.now + 1));
        self.canvas.now += 1 + count;
    }

    pub fn finish(&mut self) -> Drawing {
        for (showing, (layer, start)) in std::mem::take(&mut self.layers) {
            self.read_layer(&layer, showing, start);
        }
        let drawing = std::mem::take(&mut self.drawing);
        self.wipe(Rgba8::TRANSPARENT);
        drawing
    }

    fn read_layer(&mut self, layer: &LayerDrawing, showing: Showing, start: Order) {
        let (drawing, (base, runs)) = (&mut self.drawing, layer.commands());
        let transform = DAffine2::from_cols_array(&showing.transform.map(f64::from_bits));
        let mut surface = Surface::new(transform, self.sheet.canvas, start);
        (surface.window, surface.tint) = (showing.window, Rgba8(showing.tint));
        surface.opacity = showing.is_opaque.then(Opacity::default);
        match base {
            Some(base) => surface.paper = base,
            None => drawing.omissions.note(Omission::Image),
        }
        for (list, commands) in runs {
            commands.iter().for_each(|command| surface.draw(drawing, command, list));
        }
        let Some(Opacity { filled, erased }) = surface.opacity else { return };
        let holes = (!erased.is_empty()).then(|| drawing.add_region(erased, true));
        for mut area in if base.is_some_and(Rgba8::is_opaque) { vec![surface.window] } else { filled } {
            area.extend(holes);
            drawing.add_cover(Cover { area, since: 0 }, start);
        }
    }
}
