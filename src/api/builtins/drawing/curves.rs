//! Bézier curves and splines that take one call, and points along them.

use super::{constants, draw, mode_word, points};
use crate::api::{Args, Builtin, Constants, Context, Effects, Topic};
use crate::canvas::{CanvasSetting, Closure, ShapeKind, SplineEnds, spline_controls};
use crate::value::{Kind, Outcome, Value};

const FOUR_POINTS: &[&str] = &["x1, y1, x2, y2, x3, y3, x4, y4"];
const ALONG_CURVE: &[&str] = &["a, b, c, d, t"];
const ENDS: [(&str, &str, SplineEnds); 2] =
    [("INCLUDE", "include", SplineEnds::Include), ("EXCLUDE", "exclude", SplineEnds::Exclude)];

pub static TOPIC: Topic = Topic {
    title: "Curves",
    also_methods_of: &["Graphics"],
    functions: &[
        Builtin {
            name: "bezier",
            forms: FOUR_POINTS,
            summary: "Draws a curve from the first point to the last, pulled towards the two between.",
            example: "noFill();\nbezier(10, 80, 30, 0, 70, 100, 90, 20);",
            effects: Effects::DRAWS,
            run: |cx, args| {
                let points = points(args)?;
                draw(cx, |canvas| canvas.bezier(points))
            },
        },
        Builtin {
            name: "bezierPoint",
            forms: ALONG_CURVE,
            summary: "One coordinate of a point on a Bézier curve, from the same coordinate of its four points. \
                      `t` goes from 0 at the start to 1 at the end.",
            example: "circle(bezierPoint(10, 30, 70, 90, 0.25), bezierPoint(80, 0, 100, 20, 0.25), 8);",
            effects: Effects::READS,
            run: |_, args| Ok(position(args.numbers(0)?, args.number(4)?)),
        },
        Builtin {
            name: "bezierTangent",
            forms: ALONG_CURVE,
            summary: "How fast `bezierPoint` changes with `t`. Together, x and y give the curve's direction.",
            example: "print(bezierTangent(10, 30, 70, 90, 0.5));",
            effects: Effects::READS,
            run: |_, args| Ok(slope(args.numbers(0)?, args.number(4)?)),
        },
        Builtin {
            name: "spline",
            forms: FOUR_POINTS,
            summary: "Draws a smooth curve through four points.",
            example: "noFill();\nspline(10, 80, 30, 20, 70, 70, 90, 20);",
            effects: Effects::DRAWS,
            run: |cx, args| spline(cx, args, cx.canvas.style().spline_ends),
        },
        Builtin {
            name: "curve",
            forms: FOUR_POINTS,
            summary: "Draws a smooth curve from the second point to the third, steered by the first and the last.",
            example: "noFill();\ncurve(0, 200, 20, 50, 80, 50, 100, 200);",
            effects: Effects::DRAWS,
            run: |cx, args| spline(cx, args, SplineEnds::Exclude),
        },
        Builtin {
            name: "splinePoint",
            forms: ALONG_CURVE,
            summary: "One coordinate of a point on a spline. `t` goes from 0 at `b` to 1 at `c`.",
            example: "circle(splinePoint(10, 30, 70, 90, 0.5), splinePoint(80, 20, 70, 20, 0.5), 8);",
            effects: Effects::READS,
            run: |cx, args| Ok(position(as_bezier(cx, args)?, args.number(4)?)),
        },
        Builtin {
            name: "splineTangent",
            forms: ALONG_CURVE,
            summary: "How fast `splinePoint` changes with `t`.",
            example: "print(splineTangent(10, 30, 70, 90, 0.5));",
            effects: Effects::READS,
            run: |cx, args| Ok(slope(as_bezier(cx, args)?, args.number(4)?)),
        },
        Builtin {
            name: "splineProperty",
            forms: &["name, [value]"],
            summary: "Sets how splines are drawn. \"tightness\" goes from 0 for round to 1 for straight. \
                      \"ends\" is INCLUDE to reach the first and last points, or EXCLUDE to be steered by them. \
                      With no value, returns it.",
            example: "splineProperty(\"tightness\", 0.6);\nspline(10, 80, 30, 20, 70, 70, 90, 20);",
            effects: Effects::styles(CanvasSetting::Spline, 2),
            run: spline_property,
        },
        Builtin {
            name: "splineProperties",
            forms: &["[properties]"],
            summary: "Sets several of `splineProperty`'s properties from a map. With no argument, returns them all.",
            example: "splineProperties(#{ tightness: 0.5, ends: EXCLUDE });\nspline(10, 80, 30, 20, 70, 70, 90, 20);",
            effects: Effects::styles(CanvasSetting::Spline, 1).and(Effects::HEAP),
            run: spline_properties,
        },
        Builtin {
            name: "curveTightness",
            forms: &["amount"],
            summary: "Sets how tight splines are, from 0 for round to 1 for straight.",
            example: "curveTightness(0.5);\ncurve(0, 200, 20, 50, 80, 50, 100, 200);",
            effects: Effects::styles(CanvasSetting::Spline, 1),
            run: |cx, args| {
                cx.canvas.style_mut().spline_tightness = args.number(0)?;
                Ok(Value::UNIT)
            },
        },
    ],
    constants: &[Constants {
        summary: "Whether a spline reaches its first and last points.",
        values: &constants(&ENDS),
    }],
    aliases: &[("curvePoint", "splinePoint"), ("curveTangent", "splineTangent")],
    ..Topic::EMPTY
};

fn spline_property(cx: &mut Context, args: Args) -> Outcome {
    let style = cx.canvas.style_mut();
    match (args.text(&cx.heap, 0)?, args.len()) {
        ("tightness", 1) => return Ok(Value::number(style.spline_tightness)),
        ("tightness", _) => style.spline_tightness = args.number(1)?,
        ("ends", 1) => return Ok(mode_word(cx, &ENDS, cx.canvas.style().spline_ends)),
        ("ends", _) => style.spline_ends = args.mode(&cx.heap, 1, &ENDS)?,
        _ => return Err(args.wrong(0, "\"tightness\" or \"ends\"")),
    }
    Ok(Value::UNIT)
}

fn spline_properties(cx: &mut Context, args: Args) -> Outcome {
    let wrong = || args.wrong(0, "a map such as #{ tightness: 0.5, ends: EXCLUDE }");
    if !args.is_empty() && !args.get(0).is(Kind::Object) {
        return Err(wrong());
    }
    let properties = cx.heap.new_map();
    for key in ["tightness", "ends"] {
        let name = cx.heap.new_text(key);
        if let Some(value) = cx.heap.entry(args.get(0), key) {
            spline_property(cx, Args(&[name, value])).map_err(|_| wrong())?;
        }
        let value = spline_property(cx, Args(&[name]))?;
        cx.heap.put_entry(properties, key, value);
    }
    Ok(properties)
}

fn spline(cx: &mut Context, args: Args, ends: SplineEnds) -> Outcome {
    let points = points::<4>(args)?;
    draw(cx, |canvas| {
        canvas.begin_shape(ShapeKind::Path);
        for point in points {
            canvas.spline_vertex(point.x, point.y, ends);
        }
        canvas.end_shape(Closure::Open);
    })
}

fn as_bezier(cx: &Context, args: Args) -> Outcome<[f64; 4]> {
    Ok(spline_controls(args.numbers(0)?, cx.canvas.style().spline_tightness))
}

fn position([a, b, c, d]: [f64; 4], t: f64) -> Value {
    let rest = 1.0 - t;
    Value::number(rest.powi(3) * a + 3.0 * rest * t * (rest * b + t * c) + t.powi(3) * d)
}

fn slope([a, b, c, d]: [f64; 4], t: f64) -> Value {
    let rest = 1.0 - t;
    Value::number(3.0 * (rest * rest * (b - a) + 2.0 * rest * t * (c - b) + t * t * (d - c)))
}
