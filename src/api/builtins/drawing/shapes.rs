//! The shapes that take one call.

use super::text::shown;
use super::{constants, draw, drawn, mode_or, points, position, radians};
use crate::api::{Args, Builtin, Constants, Context, Effects, Topic};
use crate::canvas::ArcMode;
use crate::value::Outcome;

const ARC_MODES: [(&str, &str, ArcMode); 3] =
    [("OPEN", "open", ArcMode::Open), ("CHORD", "chord", ArcMode::Chord), ("PIE", "pie", ArcMode::Pie)];

pub static TOPIC: Topic = Topic {
    title: "Shapes",
    also_methods_of: &["Graphics"],
    functions: &[
        Builtin {
            name: "point",
            forms: &["x, y", "position"],
            summary: "Draws a dot in the stroke colour, as wide as the stroke weight.",
            example: "strokeWeight(8);\npoint(30, 50);\npoint(createVector(70, 50));",
            effects: Effects::DRAWS,
            run: |cx, args| {
                let [x, y] = position(cx, args)?;
                draw(cx, |canvas| canvas.point(x, y))
            },
        },
        Builtin {
            name: "line",
            forms: &["x1, y1, x2, y2"],
            summary: "Draws a straight line between two points.",
            example: "line(10, 80, 90, 20);",
            effects: Effects::DRAWS,
            run: |cx, args| {
                let [x1, y1, x2, y2] = args.numbers(0)?;
                draw(cx, |canvas| canvas.line(x1, y1, x2, y2))
            },
        },
        Builtin {
            name: "circle",
            forms: &["x, y, diameter"],
            summary: "Draws a circle around a point.",
            example: "circle(50, 50, 60);",
            effects: Effects::DRAWS,
            run: |cx, args| {
                let [x, y, diameter] = args.numbers(0)?;
                draw(cx, |canvas| canvas.circle(x, y, diameter))
            },
        },
        Builtin {
            name: "ellipse",
            forms: &["x, y, width, [height]"],
            summary: "Draws an oval around a point. `ellipseMode` changes what the numbers mean.",
            example: "ellipse(50, 50, 80, 40);",
            effects: Effects::DRAWS,
            run: |cx, args| {
                let [x, y, width] = args.numbers(0)?;
                let height = args.number_or(3, width)?;
                draw(cx, |canvas| canvas.ellipse(x, y, width, height))
            },
        },
        Builtin {
            name: "arc",
            forms: &["x, y, width, height, start, stop, [mode]"],
            summary: "Draws part of an ellipse, clockwise from one angle to another. An angle of 0 points right.",
            example: "arc(50, 50, 80, 80, 0.6, TWO_PI - 0.6, PIE);",
            effects: Effects::DRAWS,
            run: |cx, args| {
                let ellipse = args.numbers(0)?;
                let (start, stop) = (radians(cx, args, 4)?, radians(cx, args, 5)?);
                let mode = mode_or(cx, args, 6, &ARC_MODES, ArcMode::default())?;
                draw(cx, |canvas| canvas.arc(ellipse, start, stop, mode))
            },
        },
        Builtin {
            name: "rect",
            forms: &["x, y, width, [height]", "x, y, width, height, topLeft, [topRight], [bottomRight], [bottomLeft]"],
            summary: "Draws a rectangle from its top left corner. Further numbers round the corners, \
                      and the last serves for the rest. `rectMode` changes what the first four mean.",
            example: "rect(10, 10, 80, 30);\nrect(10, 55, 80, 30, 10);",
            effects: Effects::DRAWS,
            run: |cx, args| {
                let [x, y, width] = args.numbers(0)?;
                rect(cx, [x, y, width, args.number_or(3, width)?], args, 4)
            },
        },
        Builtin {
            name: "square",
            forms: &["x, y, side, [topLeft], [topRight], [bottomRight], [bottomLeft]"],
            summary: "Draws a square from its top left corner. Further numbers round the corners.",
            example: "square(20, 20, 60, 8);",
            effects: Effects::DRAWS,
            run: |cx, args| {
                let [x, y, side] = args.numbers(0)?;
                rect(cx, [x, y, side, side], args, 3)
            },
        },
        Builtin {
            name: "arrow",
            forms: &["from, vector, [scale], [label]", "from, vector, label"],
            summary: "Draws a vector as an arrow in the stroke colour, starting at the point `from`. `scale` \
                      multiplies its length, so that a small force can be seen. A label goes beyond the tip.",
            example: "arrow(createVector(15, 80), createVector(2, -2), 20, \"v\");",
            effects: Effects::DRAWS,
            run: arrow,
        },
        Builtin {
            name: "triangle",
            forms: &["x1, y1, x2, y2, x3, y3"],
            summary: "Draws a triangle with these corners.",
            example: "triangle(50, 15, 85, 80, 15, 80);",
            effects: Effects::DRAWS,
            run: polygon::<3>,
        },
        Builtin {
            name: "quad",
            forms: &["x1, y1, x2, y2, x3, y3, x4, y4"],
            summary: "Draws a four-sided shape, joining the corners in the order given.",
            example: "quad(50, 10, 80, 40, 50, 90, 20, 40);",
            effects: Effects::DRAWS,
            run: polygon::<4>,
        },
    ],
    constants: &[Constants {
        summary: "How `arc` joins its ends: not at all, with a straight line, or through the centre.",
        values: &constants(&ARC_MODES),
    }],
    ..Topic::EMPTY
};

/// Draws a rectangle whose corner radii, if any, start at the argument `first_radius`.
#[inline]
fn rect(cx: &mut Context, rect: [f64; 4], args: Args, first_radius: usize) -> Outcome {
    if args.len() <= first_radius {
        let [x, y, width, height] = rect;
        return draw(cx, |canvas| canvas.rect(x, y, width, height));
    }
    let mut radii = [0.0; 4];
    for (corner, radius) in radii.iter_mut().enumerate() {
        *radius = args.number((first_radius + corner).min(args.len() - 1))?;
    }
    draw(cx, |canvas| canvas.rounded_rect(rect, radii))
}

fn polygon<const CORNERS: usize>(cx: &mut Context, args: Args) -> Outcome {
    let corners = points::<CORNERS>(args)?;
    draw(cx, |canvas| canvas.polygon(&corners))
}

fn arrow(cx: &mut Context, args: Args) -> Outcome {
    let (from, vector) = (args.vector(&cx.heap, 0)?, args.vector(&cx.heap, 1)?);
    let has_only_label = args.len() == 3 && cx.heap.text(args.get(2)).is_some();
    let scale = if has_only_label { 1.0 } else { args.number_or(2, 1.0)? };
    let label = (has_only_label || args.len() == 4).then(|| shown(&cx.heap, args.get(args.len() - 1))).transpose()?;
    cx.canvas.arrow(from.truncate(), vector.truncate() * scale, label.as_deref());
    drawn(cx)
}
