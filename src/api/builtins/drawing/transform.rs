//! Moving, turning and stretching what is drawn next.

use super::{draw, position, radians};
use crate::api::{Args, Builtin, Context, Effects, Topic};
use crate::canvas::{Canvas, CanvasSetting};
use crate::value::Outcome;

const PUSH_EXAMPLE: &str = "push();\ntranslate(50, 50);\nfill(\"gold\");\ncircle(0, 0, 40);\npop();\ncircle(0, 0, 40);";

pub static TOPIC: Topic = Topic {
    title: "Transform",
    also_methods_of: &["Graphics"],
    functions: &[
        Builtin {
            name: "translate",
            forms: &["x, y, [z]", "offset"],
            summary: "Moves the origin, and with it all that is drawn next. Each frame starts afresh.",
            example: "translate(50, 50);\ncircle(0, 0, 40);",
            effects: Effects::styles(CanvasSetting::Transform, 0),
            run: |cx, args| {
                let [x, y] = position(cx, args)?;
                draw(cx, |canvas| canvas.translate(x, y))
            },
        },
        Builtin {
            name: "rotate",
            forms: &["angle"],
            summary: "Turns all that is drawn next clockwise about the origin.",
            example: "translate(50, 50);\nrotate(PI / 6);\nrect(-30, -10, 60, 20);",
            effects: Effects::styles(CanvasSetting::Transform, 0),
            run: |cx, args| by_angle(cx, args, Canvas::rotate),
        },
        Builtin {
            name: "scale",
            forms: &["x, [y]", "factors"],
            summary: "Enlarges all that is drawn next about the origin, strokes too. A negative factor mirrors it.",
            example: "scale(2);\nsquare(10, 10, 30);",
            effects: Effects::styles(CanvasSetting::Transform, 0),
            run: |cx, args| {
                let [x, y] = match cx.heap.vector(args.get(0)) {
                    Some(factors) => factors.truncate().into(),
                    None => match cx.heap.array(args.get(0)) {
                        Some(factors) => factors_in(Args(factors)).map_err(|_| args.wrong(0, "an array of numbers"))?,
                        None => factors_in(args)?,
                    },
                };
                draw(cx, |canvas| canvas.scale(x, y))
            },
        },
        Builtin {
            name: "shearX",
            forms: &["angle"],
            summary: "Slants all that is drawn next, sliding lower parts to the right.",
            example: "shearX(PI / 8);\nsquare(10, 25, 50);",
            effects: Effects::styles(CanvasSetting::Transform, 0),
            run: |cx, args| by_angle(cx, args, Canvas::shear_x),
        },
        Builtin {
            name: "shearY",
            forms: &["angle"],
            summary: "Slants all that is drawn next, sliding parts further right downwards.",
            example: "shearY(PI / 8);\nsquare(25, 10, 50);",
            effects: Effects::styles(CanvasSetting::Transform, 0),
            run: |cx, args| by_angle(cx, args, Canvas::shear_y),
        },
        Builtin {
            name: "applyMatrix",
            forms: &["a, b, c, d, e, f", "numbers"],
            summary: "Applies any transform: (x, y) is drawn at (a * x + c * y + e, b * x + d * y + f).",
            example: "applyMatrix(1, 0, 0.5, 1, 10, 20);\nsquare(0, 0, 50);",
            effects: Effects::styles(CanvasSetting::Transform, 0),
            run: |cx, args| {
                let matrix = match args.len() {
                    1 => (args.array(&cx.heap, 0).ok())
                        .filter(|numbers| numbers.len() == 6)
                        .and_then(|numbers| Args(numbers).numbers(0).ok())
                        .ok_or_else(|| args.wrong(0, "an array of six numbers"))?,
                    _ => args.numbers(0)?,
                };
                draw(cx, |canvas| canvas.apply_matrix(matrix))
            },
        },
        Builtin {
            name: "resetMatrix",
            forms: &[""],
            summary: "Undoes all moving, turning and stretching.",
            example: "translate(50, 50);\nresetMatrix();\nsquare(10, 10, 30);",
            effects: Effects::styles(CanvasSetting::Transform, 0),
            run: |cx, _| draw(cx, Canvas::reset_matrix),
        },
        Builtin {
            name: "worldToScreen",
            forms: &["x, y", "position"],
            summary: "Gives a vector of where a point lands on the canvas under the current transform.",
            example: "translate(50, 50);\nrotate(1);\nprint(worldToScreen(20, 0));",
            effects: Effects::VECTORS,
            run: |cx, args| {
                let point = cx.canvas.transform().transform_point2(position(cx, args)?.into());
                Ok(cx.heap.new_vector(point.extend(0.0)))
            },
        },
        Builtin {
            name: "screenToWorld",
            forms: &["x, y", "position"],
            summary: "Gives a vector of the point that the current transform would put at a place on the canvas.",
            example: "scale(2);\nlet mouse = screenToWorld(mouseX, mouseY);\ncircle(mouse.x, mouse.y, 10);",
            effects: Effects::VECTORS,
            run: |cx, args| {
                let point = cx.canvas.transform().inverse().transform_point2(position(cx, args)?.into());
                Ok(cx.heap.new_vector(point.extend(0.0)))
            },
        },
        Builtin {
            name: "push",
            forms: &[""],
            summary: "Saves the transform and the drawing settings, for `pop` to bring back.",
            example: PUSH_EXAMPLE,
            effects: Effects::DRAWS,
            run: |cx, _| {
                cx.note_push();
                draw(cx, Canvas::push)
            },
        },
        Builtin {
            name: "pop",
            forms: &[""],
            summary: "Brings back the transform and the drawing settings that the latest `push` saved.",
            example: PUSH_EXAMPLE,
            effects: Effects::DRAWS,
            run: |cx, _| {
                cx.note_pop();
                draw(cx, Canvas::pop)
            },
        },
        Builtin {
            name: "popMatrix",
            forms: &[""],
            summary: "Like `pop`, but brings back only the transform, as in Processing.",
            example: "pushMatrix();\ntranslate(50, 50);\nfill(\"gold\");\npopMatrix();\ncircle(20, 20, 30);",
            effects: Effects::DRAWS,
            run: |cx, _| {
                cx.note_pop();
                draw(cx, Canvas::pop_matrix)
            },
        },
    ],
    aliases: &[("pushMatrix", "push")],
    ..Topic::EMPTY
};

#[inline]
fn by_angle(cx: &mut Context, args: Args, apply: impl FnOnce(&mut Canvas, f64)) -> Outcome {
    let angle = radians(cx, args, 0)?;
    draw(cx, |canvas| apply(canvas, angle))
}

fn factors_in(args: Args) -> Outcome<[f64; 2]> {
    let x = args.number(0)?;
    Ok([x, args.number_or(1, x)?])
}
