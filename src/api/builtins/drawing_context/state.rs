//! Saving and restoring a context, its dashes and its transform.

use super::TITLE;
use crate::api::builtins::drawing::draw;
use crate::api::{Args, Builtin, Context, Effects, Owner, Topic};
use crate::canvas::{Canvas, CanvasSetting};
use crate::value::{Fault, Outcome, Value};

const MAX_DASH_LENGTHS: usize = 1000;

const SAVE_EXAMPLE: &str = "drawingContext.save();\ndrawingContext.globalAlpha = 0.3;\ncircle(35, 50, 50);\ndrawingContext.restore();\ncircle(65, 50, 50);";
const TRANSFORM_EXAMPLE: &str = "drawingContext.translate(50, 50);\ndrawingContext.rotate(PI / 4);\ndrawingContext.scale(2, 1);\nsquare(-10, -10, 20);";
const TRANSFORMS: Effects = Effects::styles(CanvasSetting::Transform, 0);

pub static TOPIC: Topic = Topic {
    title: TITLE,
    owner: Owner::DRAWING_CONTEXT,
    functions: &[
        Builtin {
            name: "setLineDash",
            forms: &["lengths"],
            summary: "Makes lines dashed. The array has lengths of ink and of gap in turn, and `[]` makes them solid again.",
            example: "drawingContext.setLineDash([10, 6]);\nline(10, 50, 90, 50);",
            effects: Effects::styles(CanvasSetting::LineDash, 0),
            run: set_line_dash,
        },
        Builtin {
            name: "getLineDash",
            forms: &[""],
            summary: "Returns the lengths from `setLineDash`. An odd number of them is given twice.",
            example: "drawingContext.setLineDash([5]);\nprint(drawingContext.getLineDash());",
            effects: Effects::VECTORS,
            run: |cx, _| {
                let lengths = cx.canvas.context_style().dash.as_deref().unwrap_or_default();
                Ok(cx.heap.new_array(lengths.iter().copied().map(Value::from).collect()))
            },
        },
        Builtin {
            name: "save",
            forms: &[""],
            summary: "Saves the context's settings, its clip and the transform, for `restore` to bring back.",
            example: SAVE_EXAMPLE,
            effects: Effects::DRAWS,
            run: |cx, _| draw(cx, Canvas::push),
        },
        Builtin {
            name: "restore",
            forms: &[""],
            summary: "Brings back what `save` saved. Unlike `pop`, it does not undo `noFill`, `noStroke`, `tint` \
                      or modes such as `rectMode`.",
            example: SAVE_EXAMPLE,
            effects: Effects::DRAWS,
            run: |cx, _| draw(cx, Canvas::restore_context),
        },
        Builtin {
            name: "translate",
            forms: &["x, y"],
            summary: "Moves the origin, as p5's `translate` does.",
            example: TRANSFORM_EXAMPLE,
            effects: TRANSFORMS,
            run: |cx, args| {
                let [x, y] = args.numbers(0)?;
                draw(cx, |canvas| canvas.translate(x, y))
            },
        },
        Builtin {
            name: "rotate",
            forms: &["angle"],
            summary: "Turns about the origin. The angle is always in radians.",
            example: TRANSFORM_EXAMPLE,
            effects: TRANSFORMS,
            run: |cx, args| {
                let angle = args.number(0)?;
                draw(cx, |canvas| canvas.rotate(angle))
            },
        },
        Builtin {
            name: "scale",
            forms: &["x, y"],
            summary: "Stretches from the origin, as p5's `scale` does.",
            example: TRANSFORM_EXAMPLE,
            effects: TRANSFORMS,
            run: |cx, args| {
                let [x, y] = args.numbers(0)?;
                draw(cx, |canvas| canvas.scale(x, y))
            },
        },
        Builtin {
            name: "transform",
            forms: &["a, b, c, d, e, f"],
            summary: "Applies a matrix, as `applyMatrix` does.",
            example: "drawingContext.transform(1, 0, 0.5, 1, 0, 0);\nsquare(10, 25, 50);",
            effects: TRANSFORMS,
            run: |cx, args| {
                let matrix = args.numbers(0)?;
                draw(cx, |canvas| canvas.apply_matrix(matrix))
            },
        },
        Builtin {
            name: "setTransform",
            forms: &["a, b, c, d, e, f"],
            summary: "Replaces the transform with a matrix, which measures in the pixels of `pixelDensity`.",
            example: "drawingContext.setTransform(2, 0, 0, 2, 50, 50);\ncircle(0, 0, 30);",
            effects: TRANSFORMS,
            run: |cx, args| set_transform(cx, args.numbers(0)?),
        },
        Builtin {
            name: "resetTransform",
            forms: &[""],
            summary: "The same as `setTransform(1, 0, 0, 1, 0, 0)`.",
            example: "translate(50, 50);\ndrawingContext.resetTransform();\ncircle(0, 0, 60);",
            effects: TRANSFORMS,
            run: |cx, _| set_transform(cx, [1.0, 0.0, 0.0, 1.0, 0.0, 0.0]),
        },
    ],
    ..Topic::EMPTY
};

fn set_transform(cx: &mut Context, matrix: [f64; 6]) -> Outcome {
    let matrix = matrix.map(|number| number / cx.surface.density);
    cx.canvas.reset_matrix();
    draw(cx, |canvas| canvas.apply_matrix(matrix))
}

fn set_line_dash(cx: &mut Context, args: Args) -> Outcome {
    let given = args.array(&cx.heap, 0)?;
    if given.len() > MAX_DASH_LENGTHS {
        return Err(Fault::limit(format!("A dash pattern can have {MAX_DASH_LENGTHS} lengths, which is the limit.")));
    }
    let lengths: Option<Vec<f64>> = given.iter().map(|length| length.as_number()).collect();
    let lengths = lengths.ok_or_else(|| args.wrong(0, "an array of numbers"))?;
    if lengths.iter().all(|length| (0.0..f64::INFINITY).contains(length)) {
        let dash = (!lengths.is_empty()).then(|| lengths.repeat(1 + lengths.len() % 2).into());
        cx.canvas.change_context_style(|style| style.dash = dash);
    } else {
        cx.warn(|| Fault::new("A length here is negative, NaN or infinite, so the dashes stay as they were."));
    }
    Ok(Value::UNIT)
}
