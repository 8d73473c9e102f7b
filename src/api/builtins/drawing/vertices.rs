//! Shapes that are built a vertex at a time.

use super::{constants, draw, mode_or, points};
use crate::api::{Args, Builtin, Constant, Constants, Context, Effects, Topic};
use crate::canvas::{Canvas, CanvasSetting, Closure, ShapeKind};
use crate::value::{Outcome, Value};

/// p5's values for these are a mix of numbers and words.
const KINDS: [(&str, Constant, ShapeKind); 8] = [
    ("PATH", Constant::Number(8.0), ShapeKind::Path),
    ("POINTS", Constant::Number(0.0), ShapeKind::Points),
    ("LINES", Constant::Number(1.0), ShapeKind::Lines),
    ("TRIANGLES", Constant::Number(4.0), ShapeKind::Triangles),
    ("TRIANGLE_STRIP", Constant::Number(5.0), ShapeKind::TriangleStrip),
    ("TRIANGLE_FAN", Constant::Number(6.0), ShapeKind::TriangleFan),
    ("QUADS", Constant::Word("quads"), ShapeKind::Quads),
    ("QUAD_STRIP", Constant::Word("quad_strip"), ShapeKind::QuadStrip),
];

const KIND_CONSTANTS: [(&str, Constant); KINDS.len()] = {
    let mut constants = [("", Constant::Word("")); KINDS.len()];
    let mut index = 0;
    while index < KINDS.len() {
        constants[index] = (KINDS[index].0, KINDS[index].1);
        index += 1;
    }
    constants
};

const CLOSURES: [(&str, &str, Closure); 2] = [("CLOSE", "close", Closure::Closed), ("OPEN", "open", Closure::Open)];

pub static TOPIC: Topic = Topic {
    title: "Custom shapes",
    also_methods_of: &["Graphics"],
    functions: &[
        Builtin {
            name: "beginShape",
            forms: &["[kind]"],
            summary: "Starts a shape of your own. Give its corners with `vertex`, then call `endShape`. \
                      A kind such as TRIANGLES joins the corners in groups.",
            example: "beginShape();\nvertex(20, 80);\nvertex(50, 20);\nvertex(80, 80);\nendShape();",
            effects: Effects::DRAWS,
            run: |cx, args| {
                let kind = if args.is_empty() { ShapeKind::Path } else { read_kind(cx, args)? };
                draw(cx, |canvas| canvas.begin_shape(kind))
            },
        },
        Builtin {
            name: "endShape",
            forms: &["[mode]"],
            summary: "Draws the shape that `beginShape` started. CLOSE joins its last corner to its first.",
            example: "beginShape();\nvertex(20, 80);\nvertex(50, 20);\nvertex(80, 80);\nendShape(CLOSE);",
            effects: Effects::DRAWS,
            run: |cx, args| {
                let closure = mode_or(cx, args, 0, &CLOSURES, Closure::Open)?;
                draw(cx, |canvas| canvas.end_shape(closure))
            },
        },
        Builtin {
            name: "vertex",
            forms: &["x, y"],
            summary: "Adds a corner to the shape.",
            example: "noFill();\nbeginShape();\nfor x in 0..100 {\n    vertex(x, 50 + 30 * sin(x / 8));\n}\nendShape();",
            effects: Effects::DRAWS,
            run: |cx, args| add::<1>(cx, args, Canvas::vertex),
        },
        Builtin {
            name: "bezierVertex",
            forms: &["x, y", "x2, y2, x3, y3, x4, y4"],
            summary: "Adds a Bézier curve to the shape: two points that pull on it, then its end. \
                      Give them in one call or in three.",
            example: "beginShape();\nvertex(20, 80);\nbezierVertex(20, 0, 80, 0, 80, 80);\nendShape();",
            effects: Effects::DRAWS,
            run: |cx, args| match args.len() {
                2 if cx.canvas.style().quadratic_beziers => add::<1>(cx, args, Canvas::quadratic_vertex),
                2 => add::<1>(cx, args, Canvas::cubic_vertex),
                _ => add::<3>(cx, args, Canvas::cubic_vertex),
            },
        },
        Builtin {
            name: "bezierOrder",
            forms: &["[order]"],
            summary: "Sets how many calls of `bezierVertex` make one curve: 3 to begin with, or 2. Returns it.",
            example: "bezierOrder(2);\nbeginShape();\nvertex(20, 80);\nbezierVertex(50, 0);\nbezierVertex(80, 80);\n\
                      endShape();",
            effects: Effects::styles(CanvasSetting::BezierOrder, 1),
            run: |cx, args| {
                let quadratic = &mut cx.canvas.style_mut().quadratic_beziers;
                let order = args.number_or(0, if *quadratic { 2.0 } else { 3.0 })?;
                if order != 2.0 && order != 3.0 {
                    return Err(args.wrong(0, "2 or 3"));
                }
                *quadratic = order == 2.0;
                Ok(Value::number(order))
            },
        },
        Builtin {
            name: "quadraticVertex",
            forms: &["controlX, controlY, x, y"],
            summary: "Adds a curve to the shape that is pulled towards one point and ends at another.",
            example: "beginShape();\nvertex(20, 80);\nquadraticVertex(50, 0, 80, 80);\nendShape();",
            effects: Effects::DRAWS,
            run: |cx, args| add::<2>(cx, args, Canvas::quadratic_vertex),
        },
        Builtin {
            name: "splineVertex",
            forms: &["x, y"],
            summary: "Adds a point for a smooth curve to pass through.",
            example: "beginShape();\nsplineVertex(20, 70);\nsplineVertex(50, 20);\nsplineVertex(80, 70);\nendShape(CLOSE);",
            effects: Effects::DRAWS,
            run: |cx, args| add::<1>(cx, args, |canvas, x, y| canvas.spline_vertex(x, y, canvas.style().spline_ends)),
        },
        Builtin {
            name: "curveVertex",
            forms: &["x, y"],
            summary: "Like `splineVertex`, but the first and last points only steer the curve.",
            example: "beginShape();\nfor i in 0..6 {\n    curveVertex(i * 20, 30 + i % 2 * 40);\n}\nendShape();",
            effects: Effects::DRAWS,
            run: |cx, args| add::<1>(cx, args, Canvas::curve_vertex),
        },
        Builtin {
            name: "beginContour",
            forms: &[""],
            summary: "Starts a hole in the shape. Its corners must go round the other way from the outline's.",
            example: HOLE_EXAMPLE,
            effects: Effects::DRAWS,
            run: |cx, _| draw(cx, Canvas::begin_contour),
        },
        Builtin {
            name: "endContour",
            forms: &["[mode]"],
            summary: "Ends the hole that `beginContour` started. CLOSE joins its last corner to its first.",
            example: HOLE_EXAMPLE,
            effects: Effects::DRAWS,
            run: |cx, args| {
                let closure = mode_or(cx, args, 0, &CLOSURES, Closure::Open)?;
                draw(cx, |canvas| canvas.end_contour(closure))
            },
        },
    ],
    constants: &[
        Constants { summary: "What `beginShape` joins the corners into.", values: &KIND_CONSTANTS },
        Constants { summary: "Whether an outline returns to its first corner.", values: &constants(&CLOSURES) },
    ],
    ..Topic::EMPTY
};

const HOLE_EXAMPLE: &str = "\
beginShape();
vertex(50, 10);
vertex(90, 90);
vertex(10, 90);
beginContour();
vertex(50, 45);
vertex(35, 75);
vertex(65, 75);
endContour(CLOSE);
endShape(CLOSE);";

fn read_kind(cx: &Context, args: Args) -> Outcome<ShapeKind> {
    let is_given = |constant: Constant| match constant {
        Constant::Number(number) => args.get(0).as_number() == Some(number),
        Constant::Word(word) | Constant::Key(word, _) => cx.heap.text(args.get(0)) == Some(word),
    };
    let kind = KINDS.iter().find(|kind| is_given(kind.1)).map(|kind| kind.2);
    kind.ok_or_else(|| args.wrong(0, &format!("one of {}", KINDS.map(|kind| kind.0).join(", "))))
}

/// Adds `N` points to the shape.
#[inline]
fn add<const N: usize>(cx: &mut Context, args: Args, add: impl Fn(&mut Canvas, f64, f64)) -> Outcome {
    let points = points::<N>(args)?;
    draw(cx, |canvas| points.iter().for_each(|point| add(canvas, point.x, point.y)))
}
