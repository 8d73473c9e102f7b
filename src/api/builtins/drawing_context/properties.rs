//! The settings of a context that are read and assigned as fields. Each gets the new value as its argument, if any.
//!
//! A browser ignores a bad value. So does this, with a warning unless it is just a number out of range.

use super::{TITLE, gradients};
use crate::api::builtins::drawing::color::color_at;
use crate::api::builtins::drawing::style::{CAPS, JOINS};
use crate::api::builtins::drawing::{Modes, mode_word};
use crate::api::{Args, Builtin, Context, Effects, Owner, Topic, table};
use crate::canvas::{Canvas, CanvasSetting, ContextStyle, Paint, Part, Rgba8};
use crate::value::{Fault, Outcome, Value, format_number};

const SHADOW_EXAMPLE: &str = "drawingContext.shadowColor = color(0, 120);\ndrawingContext.shadowBlur = 8;\ndrawingContext.shadowOffsetX = 4;\ndrawingContext.shadowOffsetY = 6;\nsquare(25, 25, 50);";
const LINE_EXAMPLE: &str = "drawingContext.lineWidth = 10;\ndrawingContext.lineCap = \"butt\";\ndrawingContext.lineJoin = \"round\";\ntriangle(50, 20, 80, 80, 20, 80);";

pub static TOPIC: Topic = Topic {
    title: TITLE,
    owner: Owner::DRAWING_CONTEXT,
    properties: &[
        Builtin {
            name: "fillStyle",
            forms: &[],
            summary: "The gradient or colour that fills shapes and text. It lasts until `fill` is given a new colour, \
                      and does not undo `noFill`.",
            example: "drawingContext.fillStyle = \"tomato\";\ncircle(50, 50, 60);",
            effects: Effects::styles(CanvasSetting::FillStyle, 1).and(Effects::HEAP),
            run: |cx, args| paint(cx, args, Part::Fill),
        },
        Builtin {
            name: "strokeStyle",
            forms: &[],
            summary: "The gradient or colour of points, lines and outlines. It lasts until `stroke` is given a new \
                      colour, and does not undo `noStroke`.",
            example: "drawingContext.strokeStyle = \"teal\";\nline(10, 10, 90, 90);",
            effects: Effects::styles(CanvasSetting::StrokeStyle, 1).and(Effects::HEAP),
            run: |cx, args| paint(cx, args, Part::Stroke),
        },
        Builtin {
            name: "shadowColor",
            forms: &[],
            summary: "The colour of shadows. It starts transparent, so set it to get any.",
            example: SHADOW_EXAMPLE,
            effects: Effects::styles(CanvasSetting::ShadowColor, 1),
            run: |cx, args| {
                if args.is_empty() {
                    return Ok(cx.heap.new_text(css(cx.canvas.context_style().shadow.color)));
                }
                if let Some(color) = given_color(cx, args) {
                    cx.canvas.change_context_style(|style| style.shadow.color = color);
                }
                Ok(Value::UNIT)
            },
        },
        Builtin {
            name: "shadowBlur",
            forms: &[],
            summary: "How soft shadows are. It starts at 0, and `scale` does not change it.",
            example: SHADOW_EXAMPLE,
            effects: Effects::styles(CanvasSetting::ShadowBlur, 1),
            run: |cx, args| number(cx, args, |blur| blur >= 0.0, |style| &mut style.shadow.blur),
        },
        Builtin {
            name: "shadowOffsetX",
            forms: &[],
            summary: "How far to the right shadows fall, whatever the transform.",
            example: SHADOW_EXAMPLE,
            effects: Effects::styles(CanvasSetting::ShadowOffsetX, 1),
            run: |cx, args| number(cx, args, |_| true, |style| &mut style.shadow.offset.x),
        },
        Builtin {
            name: "shadowOffsetY",
            forms: &[],
            summary: "How far down shadows fall, whatever the transform.",
            example: SHADOW_EXAMPLE,
            effects: Effects::styles(CanvasSetting::ShadowOffsetY, 1),
            run: |cx, args| number(cx, args, |_| true, |style| &mut style.shadow.offset.y),
        },
        Builtin {
            name: "globalAlpha",
            forms: &[],
            summary: "Fades all later drawing, images and `background` included: 0 is invisible and 1 is as usual. \
                      A number outside those is ignored.",
            example: "drawingContext.globalAlpha = 0.4;\ncircle(40, 50, 50);\ncircle(60, 50, 50);",
            effects: Effects::styles(CanvasSetting::GlobalAlpha, 1),
            run: |cx, args| number(cx, args, |alpha| (0.0..=1.0).contains(&alpha), |style| &mut style.alpha),
        },
        Builtin {
            name: "filter",
            forms: &[],
            summary: "With \"blur(4px)\" or another length, blurs each later shape as it is drawn. \"none\" ends that.",
            example: "drawingContext.filter = \"blur(4px)\";\ncircle(35, 50, 40);\ndrawingContext.filter = \"none\";\ncircle(65, 50, 40);",
            effects: Effects::styles(CanvasSetting::ContextFilter, 1),
            run: filter,
        },
        Builtin {
            name: "lineDashOffset",
            forms: &[],
            summary: "How far into the pattern of `setLineDash` each line starts. Change it in `draw` to make dashes march.",
            example: "drawingContext.setLineDash([8, 6]);\ndrawingContext.lineDashOffset -= 4;\ncircle(50, 50, 70);",
            effects: Effects::styles(CanvasSetting::LineDashOffset, 1),
            run: |cx, args| number(cx, args, |_| true, |style| &mut style.dash_offset),
        },
        Builtin {
            name: "lineWidth",
            forms: &[],
            summary: "The same setting as `strokeWeight`, but 0 is ignored.",
            example: LINE_EXAMPLE,
            effects: Effects::styles(CanvasSetting::StrokeWeight, 1),
            run: |cx, args| {
                if let Some(width) = given_number(cx, args).filter(|&width| width > 0.0) {
                    cx.canvas.stroke_weight(width);
                }
                Ok(cx.canvas.style().stroke_weight().into())
            },
        },
        Builtin {
            name: "lineCap",
            forms: &[],
            summary: "The same setting as `strokeCap`: \"round\", \"butt\" for SQUARE, or \"square\" for PROJECT.",
            example: LINE_EXAMPLE,
            effects: Effects::styles(CanvasSetting::StrokeCap, 1),
            run: |cx, args| word(cx, args, &CAPS, cx.canvas.style().stroke_cap(), Canvas::stroke_cap),
        },
        Builtin {
            name: "lineJoin",
            forms: &[],
            summary: "The same setting as `strokeJoin`: \"miter\", \"bevel\" or \"round\".",
            example: LINE_EXAMPLE,
            effects: Effects::styles(CanvasSetting::StrokeJoin, 1),
            run: |cx, args| word(cx, args, &JOINS, cx.canvas.style().stroke_join(), Canvas::stroke_join),
        },
        Builtin {
            name: "globalCompositeOperation",
            forms: &[],
            summary: "The same setting as `blendMode`, whose constants are words such as \"multiply\" and \"lighter\".",
            example: "background(\"gold\");\ndrawingContext.globalCompositeOperation = \"multiply\";\nfill(\"cyan\");\ncircle(50, 50, 60);",
            effects: Effects::styles(CanvasSetting::Blend, 1),
            run: composite_operation,
        },
        Builtin {
            name: "imageSmoothingEnabled",
            forms: &[],
            summary: "Whether enlarged images are smooth. `false` is the same as `noSmooth`.",
            example: "drawingContext.imageSmoothingEnabled = false;\nimage(loadImage(\"sample.png\"), 0, 0, 400, 400);",
            effects: Effects::styles(CanvasSetting::Smooth, 1),
            run: |cx, args| {
                match args.get(0).as_bool() {
                    Some(smooth) => cx.canvas.style_mut().smooth_images = smooth,
                    None => ignore(cx, args, "`true` or `false`"),
                }
                Ok(cx.canvas.style().smooth_images.into())
            },
        },
    ],
    ..Topic::EMPTY
};

/// Warns about the value being assigned, if there is one.
fn ignore(cx: &mut Context, args: Args, expected: &str) {
    if let [given] = *args.0 {
        let given = cx.heap.describe(given);
        cx.warn(|| Fault::new(format!("This needs {expected}, but got {given}. The setting stays as it was.")));
    }
}

/// A browser takes a number from a string too, such as the text of an input.
fn given_number(cx: &mut Context, args: Args) -> Option<f64> {
    let number = args.get(0).as_number().or_else(|| cx.heap.text(args.get(0))?.trim().parse().ok());
    let number = number.filter(|number: &f64| number.is_finite());
    if number.is_none() {
        ignore(cx, args, "a finite number");
    }
    number
}

fn number(cx: &mut Context, args: Args, allows: fn(f64) -> bool, field: fn(&mut ContextStyle) -> &mut f64) -> Outcome {
    let current = *field(&mut cx.canvas.context_style().clone());
    if let Some(number) = given_number(cx, args).filter(|&number| allows(number) && number != current) {
        cx.canvas.change_context_style(|style| *field(style) = number);
    }
    Ok(current.into())
}

fn word<T: Copy + PartialEq>(
    cx: &mut Context,
    args: Args,
    modes: &Modes<T>,
    current: T,
    set: fn(&mut Canvas, T),
) -> Outcome {
    if args.is_empty() {
        return Ok(mode_word(cx, modes, current));
    }
    match args.mode(&cx.heap, 0, modes) {
        Ok(mode) => set(&mut cx.canvas, mode),
        Err(_) => {
            let words: Vec<_> = modes.iter().map(|mode| format!("{:?}", mode.1)).collect();
            ignore(cx, args, &format!("one of {}", words.join(", ")));
        }
    }
    Ok(Value::UNIT)
}

/// A browser knows nothing of p5's greys and arrays.
fn given_color(cx: &mut Context, args: Args) -> Option<Rgba8> {
    if !args.get(0).is_text() && cx.heap.color(args.get(0)).is_none() {
        ignore(cx, args, "a colour from `color` or a string such as \"tomato\"");
        return None;
    }
    color_at(cx, args, 0).map(|color| color.to_rgba8()).map_err(|fault| cx.warn(|| fault)).ok()
}

/// A colour as a browser writes it, with as few digits of alpha as give it back.
fn css(color @ Rgba8([red, green, blue, alpha]): Rgba8) -> String {
    if color.is_opaque() {
        return format!("#{red:02x}{green:02x}{blue:02x}");
    }
    let rounded = |scale: f64| (f64::from(alpha) / 255.0 * scale).round() / scale;
    let scale = if (rounded(100.0) * 255.0).round() == f64::from(alpha) { 100.0 } else { 1000.0 };
    format!("rgba({red}, {green}, {blue}, {})", format_number(rounded(scale)))
}

fn paint(cx: &mut Context, args: Args, part: Part) -> Outcome {
    if args.is_empty() {
        return Ok(match cx.canvas.paint(part) {
            Paint::Color(color) => cx.heap.new_text(css(color)),
            Paint::Gradient(shared) => gradients::value_of(cx, &shared),
        });
    }
    let gradient = gradients::lend(cx, args.get(0)).map(Paint::Gradient);
    if let Some(paint) = gradient.or_else(|| given_color(cx, args).map(Paint::Color)) {
        cx.canvas.set_paint(part, paint);
    }
    Ok(Value::UNIT)
}

fn filter(cx: &mut Context, args: Args) -> Outcome {
    if args.is_empty() {
        let blur = cx.canvas.context_style().blur;
        return Ok(cx.heap.new_text(if blur > 0.0 {
            format!("blur({}px)", format_number(blur))
        } else {
            "none".into()
        }));
    }
    let text = cx.heap.text(args.get(0)).unwrap_or_default().trim().to_ascii_lowercase();
    let length = text.strip_prefix("blur(").map(|rest| rest.strip_suffix(')').unwrap_or(rest).trim());
    if length.unwrap_or(&text).contains('(') {
        return Err(Fault::new(format!(
            "`filter` can be one blur or \"none\", but this is {}.",
            cx.heap.describe(args.get(0))
        ))
        .hint("Write \"blur(4px)\". For other effects, draw first and then call p5's own, such as `filter(GRAY)`."));
    }
    let blur = match length {
        None => (text == "none").then_some(0.0),
        Some("" | "0") => Some(0.0),
        Some(length) => length.strip_suffix("px").and_then(|number| number.parse::<f64>().ok()),
    };
    match blur.filter(|blur| blur.is_finite()) {
        Some(blur) if blur >= 0.0 => cx.canvas.change_context_style(|style| style.blur = blur),
        Some(_) => {}
        None => ignore(cx, args, "\"none\" or a blur such as \"blur(4px)\""),
    }
    Ok(Value::UNIT)
}

/// Going on without a mode that only browsers have would give a wrong picture, so that is an error.
fn composite_operation(cx: &mut Context, args: Args) -> Outcome {
    let blend_mode = table().function(Owner::Global, "blendMode").expect("the table has this function");
    (blend_mode.builtin.run)(cx, args).map_err(|_| {
        Fault::new(format!(
            "`globalCompositeOperation` takes the modes of `blendMode`, but this is {}.",
            cx.heap.describe(args.get(0))
        ))
        .hint("`sketch doc MULTIPLY` lists them. To keep drawing inside a shape, use `clip`, or an image's `mask`.")
    })
}
