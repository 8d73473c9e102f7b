//! Draws particles and springs in grey and black, so that a first sketch needs no drawing code.

use glam::DVec2;

use super::fields::Item;
use super::spring;
use crate::api::Context;
use crate::api::builtins::drawing::draw;
use crate::canvas::{Color, ShapeMode};
use crate::value::{Heap, Outcome, Value};

const USUAL_RADIUS: f64 = 4.0;

pub fn show(cx: &mut Context, springs: &[Value], particles: &[Value]) -> Outcome {
    let lines = springs.iter().map(|&spring| line(&cx.heap, Item(spring))).collect::<Outcome<Vec<_>>>()?;
    let discs = particles.iter().map(|&particle| disc(&cx.heap, Item(particle))).collect::<Outcome<Vec<_>>>()?;
    draw(cx, |canvas| {
        let style = canvas.style().clone();
        canvas.style_mut().ellipse_mode = ShapeMode::Center;
        canvas.fill(Color::gray(127));
        canvas.stroke(Color::BLACK);
        canvas.stroke_weight(1.0);
        for [from, to] in lines {
            canvas.line(from.x, from.y, to.x, to.y);
        }
        for (center, radius) in discs {
            canvas.circle(center.x, center.y, 2.0 * radius);
        }
        *canvas.style_mut() = style;
    })
}

fn line(heap: &Heap, spring: Item) -> Outcome<[DVec2; 2]> {
    let [a, b] = spring::ends(heap, spring)?;
    Ok([a.xy(heap)?, b.xy(heap)?])
}

fn disc(heap: &Heap, particle: Item) -> Outcome<(DVec2, f64)> {
    let radius = ["radius", "r"].into_iter().find_map(|name| heap.entry(particle.0, name)?.as_number());
    Ok((particle.xy(heap)?, radius.unwrap_or(USUAL_RADIUS)))
}
