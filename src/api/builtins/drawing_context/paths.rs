//! A context's own ways to draw: rectangles, and a path to fill, stroke or clip to.

use glam::{DVec2, dvec2};

use super::{TITLE, radius};
use crate::api::builtins::drawing::{draw, points};
use crate::api::{Args, Builtin, Context, Effects, Owner, Topic};
use crate::canvas::{Canvas, CanvasSetting, ContextPath, FillRule, Part};
use crate::value::{Fault, Heap, Outcome, Value};

const RULES: [(&str, &str, FillRule); 2] =
    [("\"nonzero\"", "nonzero", FillRule::NonZero), ("\"evenodd\"", "evenodd", FillRule::EvenOdd)];

const LINES_EXAMPLE: &str = "let ctx = drawingContext;\nctx.beginPath();\nctx.moveTo(20, 80);\nctx.lineTo(50, 20);\nctx.lineTo(80, 80);\nctx.closePath();\nctx.fill();\nctx.stroke();";
const CURVES_EXAMPLE: &str = "let ctx = drawingContext;\nctx.beginPath();\nctx.moveTo(10, 50);\nctx.quadraticCurveTo(30, 10, 50, 50);\nctx.bezierCurveTo(60, 90, 80, 90, 90, 50);\nctx.stroke();";
const RECTS_EXAMPLE: &str = "drawingContext.fillRect(10, 10, 80, 80);\ndrawingContext.clearRect(30, 30, 40, 40);\ndrawingContext.strokeRect(20, 20, 60, 60);";

pub static TOPIC: Topic = Topic {
    title: TITLE,
    owner: Owner::DRAWING_CONTEXT,
    functions: &[
        Builtin {
            name: "clip",
            forms: &["[rule]"],
            summary: "Keeps later drawing inside the shape that was drawn last, or inside a path that was just built, \
                      until `restore` or `pop`. The rule is as for the context's `fill`.",
            example: "drawingContext.save();\ncircle(50, 50, 80);\ndrawingContext.clip();\nsquare(0, 0, 50);\ndrawingContext.restore();",
            effects: Effects::styles(CanvasSetting::Clip, 0).and(Effects::DRAWS),
            run: clip,
        },
        Builtin {
            name: "fillRect",
            forms: &["x, y, width, height"],
            summary: "Fills a rectangle, whatever `rectMode` and `noFill` say.",
            example: RECTS_EXAMPLE,
            effects: Effects::DRAWS,
            run: |cx, args| with_numbers(cx, args, |canvas, rect| canvas.draw_context_rect(rect, Part::Fill)),
        },
        Builtin {
            name: "strokeRect",
            forms: &["x, y, width, height"],
            summary: "Outlines a rectangle, whatever `rectMode` and `noStroke` say.",
            example: RECTS_EXAMPLE,
            effects: Effects::DRAWS,
            run: |cx, args| with_numbers(cx, args, |canvas, rect| canvas.draw_context_rect(rect, Part::Stroke)),
        },
        Builtin {
            name: "clearRect",
            forms: &["x, y, width, height"],
            summary: "Makes a rectangle transparent.",
            example: RECTS_EXAMPLE,
            effects: Effects::DRAWS,
            run: |cx, args| with_numbers(cx, args, Canvas::clear_rect),
        },
        Builtin {
            name: "beginPath",
            forms: &[""],
            summary: "Empties the context's path. Nothing in a path shows until it is filled or stroked.",
            example: LINES_EXAMPLE,
            effects: Effects::DRAWS,
            run: |cx, _| draw(cx, Canvas::begin_path),
        },
        Builtin {
            name: "moveTo",
            forms: &["x, y"],
            summary: "Starts a new piece of the path at a point.",
            example: LINES_EXAMPLE,
            effects: Effects::DRAWS,
            run: |cx, args| extend(cx, args, |path, [x, y]| path.move_to(dvec2(x, y))),
        },
        Builtin {
            name: "lineTo",
            forms: &["x, y"],
            summary: "Adds a straight line to the path.",
            example: LINES_EXAMPLE,
            effects: Effects::DRAWS,
            run: |cx, args| extend(cx, args, |path, [x, y]| path.line_to(dvec2(x, y))),
        },
        Builtin {
            name: "quadraticCurveTo",
            forms: &["controlX, controlY, x, y"],
            summary: "Adds a curve with one control point to the path.",
            example: CURVES_EXAMPLE,
            effects: Effects::DRAWS,
            run: |cx, args| {
                let points = points(args)?;
                extend::<4>(cx, args, |path, _| path.quadratic_to(points))
            },
        },
        Builtin {
            name: "bezierCurveTo",
            forms: &["controlX1, controlY1, controlX2, controlY2, x, y"],
            summary: "Adds a curve with two control points to the path.",
            example: CURVES_EXAMPLE,
            effects: Effects::DRAWS,
            run: |cx, args| {
                let points = points(args)?;
                extend::<6>(cx, args, |path, _| path.cubic_to(points))
            },
        },
        Builtin {
            name: "arc",
            forms: &["x, y, radius, start, stop, [anticlockwise]"],
            summary: "Adds part of a circle to the path, joined on by a line. The angles are always in radians.",
            example: "drawingContext.beginPath();\ndrawingContext.arc(50, 50, 30, 0, PI);\ndrawingContext.stroke();",
            effects: Effects::DRAWS,
            run: |cx, args| {
                let (radii, anticlockwise) = (DVec2::splat(radius(args, 2)?), is_anticlockwise(args, 5)?);
                extend(cx, args, |path, [x, y, _, start, stop]| {
                    path.arc(dvec2(x, y), radii, 0.0, [start, stop], anticlockwise)
                })
            },
        },
        Builtin {
            name: "ellipse",
            forms: &["x, y, radiusX, radiusY, tilt, start, stop, [anticlockwise]"],
            summary: "Adds part of an ellipse to the path, as the context's `arc` does for a circle.",
            example: "drawingContext.beginPath();\ndrawingContext.ellipse(50, 50, 40, 20, PI / 4, 0, TWO_PI);\ndrawingContext.stroke();",
            effects: Effects::DRAWS,
            run: |cx, args| {
                let (radii, anticlockwise) = (dvec2(radius(args, 2)?, radius(args, 3)?), is_anticlockwise(args, 7)?);
                extend(cx, args, |path, [x, y, _, _, tilt, start, stop]| {
                    path.arc(dvec2(x, y), radii, tilt, [start, stop], anticlockwise)
                })
            },
        },
        Builtin {
            name: "arcTo",
            forms: &["cornerX, cornerY, x, y, radius"],
            summary: "Takes the path towards a corner and rounds that off, so that it ends facing the second point.",
            example: "let ctx = drawingContext;\nctx.beginPath();\nctx.moveTo(10, 20);\nctx.arcTo(80, 20, 80, 90, 30);\nctx.lineTo(80, 90);\nctx.stroke();",
            effects: Effects::DRAWS,
            run: |cx, args| {
                let ([corner, toward], radius) = (points(args)?, radius(args, 4)?);
                extend::<5>(cx, args, |path, _| path.arc_to(corner, toward, radius))
            },
        },
        Builtin {
            name: "rect",
            forms: &["x, y, width, height"],
            summary: "Adds a rectangle to the path.",
            example: "drawingContext.beginPath();\ndrawingContext.rect(20, 20, 60, 30);\ndrawingContext.clip();\ncircle(50, 50, 70);",
            effects: Effects::DRAWS,
            run: rect,
        },
        Builtin {
            name: "roundRect",
            forms: &["x, y, width, height, [radius]"],
            summary: "Adds a rectangle with round corners to the path. An array gives a radius for each, clockwise from the top left.",
            example: "drawingContext.beginPath();\ndrawingContext.roundRect(20, 20, 60, 60, [20, 0, 20, 0]);\ndrawingContext.stroke();",
            effects: Effects::DRAWS,
            run: rect,
        },
        Builtin {
            name: "closePath",
            forms: &[""],
            summary: "Adds a line back to the start of this piece of the path.",
            example: LINES_EXAMPLE,
            effects: Effects::DRAWS,
            run: |cx, args| extend(cx, args, |path, []| path.close()),
        },
        Builtin {
            name: "fill",
            forms: &["[rule]"],
            summary: "Fills the path, even after `noFill`. With the rule \"evenodd\", a piece inside another makes a hole.",
            example: LINES_EXAMPLE,
            effects: Effects::DRAWS,
            run: |cx, args| {
                let rule = fill_rule(cx, args)?;
                draw(cx, |canvas| canvas.draw_path(Part::Fill, rule))
            },
        },
        Builtin {
            name: "stroke",
            forms: &[""],
            summary: "Draws the path's lines, even after `noStroke`.",
            example: LINES_EXAMPLE,
            effects: Effects::DRAWS,
            run: |cx, _| draw(cx, |canvas| canvas.draw_path(Part::Stroke, FillRule::NonZero)),
        },
    ],
    ..Topic::EMPTY
};

fn with_numbers<const N: usize>(cx: &mut Context, args: Args, act: impl FnOnce(&mut Canvas, [f64; N])) -> Outcome {
    let numbers = args.numbers(0)?;
    draw(cx, |canvas| act(canvas, numbers))
}

/// Adds to the path, given the first `N` arguments.
fn extend<const N: usize>(cx: &mut Context, args: Args, add: impl FnOnce(&mut ContextPath, [f64; N])) -> Outcome {
    with_numbers(cx, args, |canvas, numbers: [f64; N]| canvas.extend_path(numbers, |path| add(path, numbers)))
}

/// Sketches from JavaScript often say 0 or 1.
fn is_anticlockwise(args: Args, index: usize) -> Outcome<bool> {
    args.get(index).as_number().map_or_else(|| args.boolean_or(index, false), |number| Ok(number != 0.0))
}

fn fill_rule(cx: &Context, args: Args) -> Outcome<FillRule> {
    if args.get(0) == Value::UNIT { Ok(FillRule::NonZero) } else { args.mode(&cx.heap, 0, &RULES) }
}

fn rect(cx: &mut Context, args: Args) -> Outcome {
    let given = Args(cx.heap.array(args.get(4)).unwrap_or(args.0.get(4..).unwrap_or_default()));
    let sizes: Outcome<Vec<f64>> = (0..given.len().min(5)).map(|index| radius(given, index)).collect();
    let radii = match sizes.as_deref() {
        Ok(&[]) => [0.0; 4],
        Ok(&[all]) => [all; 4],
        Ok(&[first, second]) => [first, second, first, second],
        Ok(&[first, second, third]) => [first, second, third, second],
        Ok(&[first, second, third, fourth]) => [first, second, third, fourth],
        _ => return Err(args.wrong(4, "a number that is 0 or more, or an array of up to 4 of them")),
    };
    let [x, y, width, height] = args.numbers(0)?;
    let numbers = [x, y, width, height, radii.iter().sum()];
    draw(cx, |canvas| canvas.extend_path(numbers, |path| path.rect(dvec2(x, y), dvec2(width, height), radii)))
}

fn clip(cx: &mut Context, args: Args) -> Outcome {
    let rule = fill_rule(cx, args)?;
    let mask = cx.canvas.pixel_bytes();
    Heap::check_room(1, mask)?;
    if !cx.canvas.clip_to_path(rule) {
        return Err(Fault::new("A clip has been begun already.").hint("Finish it with `endClip()` first."));
    }
    cx.heap.charge(mask);
    draw(cx, |_| ())
}
