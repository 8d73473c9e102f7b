//! Draws bodies and constraints, for `show` and for a render.

use glam::DVec2;

use super::body::Body;
use super::record::{Allowed, Record};
use super::{constraint, outline};
use crate::api::builtins::drawing::color::color_at;
use crate::api::builtins::drawing::draw;
use crate::api::{Args, Context};
use crate::canvas::{Canvas, Color, ShapeMode};
use crate::value::{Outcome, Symbol, Value};

/// The look of whatever has none of its own.
#[derive(Clone, Copy)]
pub enum Theme {
    /// Grey and black, like the other physics objects.
    Book,
    /// Matter.js's colours, for a dark background.
    Colorful,
    /// Outlines of one colour, whatever a body asks for.
    Wireframe(Color),
}

const PALETTE: [&str; 5] = ["#f19648", "#f5d259", "#f55a3c", "#063e7b", "#ececd1"];
const DOT_DIAMETER: f64 = 6.0;

fn css(text: &str) -> Color {
    Color::parse(text).unwrap_or(Color::BLACK)
}

pub fn color_of(cx: &Context, look: Record, name: Symbol) -> Outcome<Option<Color>> {
    let value = look.get(&cx.heap, name);
    let color = || color_at(cx, Args(&[value]), 0).map_err(|_| look.wrong(&cx.heap, name, "a colour"));
    (value != Value::UNIT).then(color).transpose()
}

/// The `render` of a body or a constraint, unless that hides it.
fn look_of(cx: &Context, owner: Record) -> Option<Record> {
    Some(owner.inner(&cx.heap, name!(render), "a `render`"))
        .filter(|it| it.get(&cx.heap, name!(visible)) != Value::FALSE)
}

/// Puts the sketch's style back afterwards.
fn styled(cx: &mut Context, work: impl FnOnce(&mut Context) -> Outcome<()>) -> Outcome<()> {
    let style = cx.canvas.style().clone();
    cx.canvas.style_mut().ellipse_mode = ShapeMode::Center;
    let result = work(cx);
    draw(cx, |canvas| *canvas.style_mut() = style).and(result)
}

pub fn show(cx: &mut Context, bodies: &[Body], constraints: &[Record]) -> Outcome {
    paint(cx, Theme::Book, bodies, constraints).map(|()| Value::UNIT)
}

pub fn paint(cx: &mut Context, theme: Theme, bodies: &[Body], constraints: &[Record]) -> Outcome<()> {
    styled(cx, |cx| {
        for &body in bodies {
            let Some(look) = look_of(cx, body.record) else { continue };
            let is_static = body.record.flag(&cx.heap, name!(isStatic))?;
            for piece in body.pieces(&cx.heap) {
                if let Some(own) = look_of(cx, piece.record) {
                    choose_ink(cx, theme, piece, is_static, [own, look])?;
                    paint_piece(cx, theme, piece)?;
                }
            }
        }
        constraints.iter().try_for_each(|&constraint| paint_constraint(cx, theme, constraint))
    })
}

/// `looks` are the piece's own, and then that of the whole body.
fn choose_ink(cx: &mut Context, theme: Theme, piece: Body, is_static: bool, looks: [Record; 2]) -> Outcome<()> {
    let (fill, stroke, weight) = match (theme, is_static) {
        (Theme::Wireframe(line), _) => {
            cx.canvas.no_fill();
            set_pen(&mut cx.canvas, line, 1.0);
            return Ok(());
        }
        (Theme::Book, _) => (Color::gray(if is_static { 64 } else { 127 }), Color::BLACK, 2.0),
        (Theme::Colorful, true) => (css("#14151f"), Color::gray(85), 1.0),
        (Theme::Colorful, false) => {
            (css(PALETTE[piece.solid(&cx.heap).key as usize % PALETTE.len()]), Color::gray(204), 0.0)
        }
    };
    let from = |name| if looks[0].has(&cx.heap, name) { looks[0] } else { looks[1] };
    let number = |name| from(name).number_if_any(&cx.heap, name, Allowed::NotNegative);
    let (opacity, weight) = (number(name!(opacity))?.unwrap_or(1.0), number(name!(lineWidth))?.unwrap_or(weight));
    let color = |name, usual| -> Outcome<Color> {
        let color = color_of(cx, from(name), name)?.unwrap_or(usual);
        Ok(color.with_alpha(color.alpha() * opacity.min(1.0)))
    };
    let (fill, stroke) = (color(name!(fillStyle), fill)?, color(name!(strokeStyle), stroke)?);
    cx.canvas.fill(fill);
    set_pen(&mut cx.canvas, stroke, weight);
    Ok(())
}

fn set_pen(canvas: &mut Canvas, color: Color, weight: f64) {
    if weight > 0.0 {
        canvas.stroke(color);
        canvas.stroke_weight(weight);
    } else {
        canvas.no_stroke();
    }
}

fn line(canvas: &mut Canvas, from: DVec2, to: DVec2) {
    canvas.line(from.x, from.y, to.x, to.y);
}

fn paint_piece(cx: &mut Context, theme: Theme, piece: Body) -> Outcome<()> {
    let (centre, angle) = piece.pose(&cx.heap)?;
    match (piece.solid(&cx.heap).body.shape.circle_radius(), theme) {
        (None, _) | (_, Theme::Wireframe(_)) => cx.canvas.polygon(&outline::corners(&cx.heap, piece, centre, angle)),
        (Some(radius), Theme::Colorful) => cx.canvas.circle(centre.x, centre.y, 2.0 * radius),
        (Some(radius), Theme::Book) => {
            cx.canvas.circle(centre.x, centre.y, 2.0 * radius);
            // The spoke shows that it rolls.
            line(&mut cx.canvas, centre, centre + DVec2::from_angle(angle) * radius);
        }
    }
    Ok(())
}

fn paint_constraint(cx: &mut Context, theme: Theme, record: Record) -> Outcome<()> {
    let (Some(look), [Some(a), Some(b)]) = (look_of(cx, record), constraint::ends(&cx.heap, record)?) else {
        return Ok(());
    };
    let usual = if matches!(theme, Theme::Book) { Color::BLACK } else { Color::gray(255) };
    let color = color_of(cx, look, name!(strokeStyle))?.unwrap_or(usual);
    let (heap, canvas, from, to) = (&cx.heap, &mut *cx.canvas, a.place(), b.place());
    canvas.no_fill();
    set_pen(canvas, color, look.number_if_any(heap, name!(lineWidth), Allowed::NotNegative)?.unwrap_or(2.0));
    match heap.text(look.get(heap, name!(type))) {
        Some("pin") => canvas.circle(from.x, from.y, DOT_DIAMETER),
        Some("spring") => zigzag(canvas, from, to, record.number(heap, name!(length), Allowed::NotNegative)?),
        _ => line(canvas, from, to),
    }
    if look.flag(heap, name!(anchors))? {
        canvas.no_stroke();
        canvas.fill(color);
        [from, to].into_iter().for_each(|end| canvas.circle(end.x, end.y, DOT_DIAMETER));
    }
    Ok(())
}

fn zigzag(canvas: &mut Canvas, from: DVec2, to: DVec2, rest_length: f64) {
    const HALF_WIDTH: f64 = 4.0;
    let bends = (rest_length / 5.0).clamp(12.0, 20.0).ceil() as u32;
    let (mut aside, mut last) = ((to - from).normalize_or_zero().perp() * HALF_WIDTH, from);
    for bend in 1..bends {
        aside = -aside;
        let next = from.lerp(to, f64::from(bend) / f64::from(bends)) + aside;
        line(canvas, std::mem::replace(&mut last, next), next);
    }
    line(canvas, last, to);
}

/// A render's marks: a line to the middle of each body's last side, and one along its velocity.
pub fn indicate(cx: &mut Context, bodies: &[Body], angles: bool, velocities: bool) -> Outcome<()> {
    styled(cx, |cx| {
        for &body in bodies.iter().filter(|_| angles || velocities) {
            let (centre, angle) = body.pose(&cx.heap)?;
            if let (true, [first, .., last]) = (angles, &outline::corners(&cx.heap, body, centre, angle)[..]) {
                set_pen(&mut cx.canvas, css("indianred"), 1.0);
                line(&mut cx.canvas, centre, first.midpoint(*last));
            }
            if velocities {
                set_pen(&mut cx.canvas, css("cornflowerblue"), 3.0);
                line(&mut cx.canvas, centre, centre + body.record.point(&cx.heap, name!(velocity))?);
            }
        }
        Ok(())
    })
}
