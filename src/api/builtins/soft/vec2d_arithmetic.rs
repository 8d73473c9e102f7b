//! Arithmetic on a `Vec2D` or a particle. Most of it comes in two forms: one gives a copy, and one works in place.

use glam::DVec2;

use super::arguments::{self, factors, finite, point, point_or_pair, this};
use super::fields::new_vec2d;
use super::rect::corners;
use crate::api::{Args, Builtin, Context, Effects};
use crate::physics::soft::vector;
use crate::value::{Heap, Outcome};

pub const METHODS: &[Builtin] = &[
    Builtin {
        name: "copy",
        forms: &[""],
        summary: "A new `Vec2D` with the same `x` and `y`.",
        example: "print(Vec2D(3, 4).copy().x);",
        effects: Effects::HEAP,
        run: |cx, args| copied(cx, args, |v, _, _| Ok(v)),
    },
    Builtin {
        name: "set",
        forms: &["x, y", "point"],
        summary: "Sets `x` and `y`.",
        example: "let v = Vec2D(3, 4);\nv.set(10, 20);\nprint(v.x, v.y);",
        effects: Effects::HEAP,
        run: |cx, args| point_or_pair(&cx.heap, args).map(|xy| this(args).set_xy(&mut cx.heap, xy)),
    },
    Builtin {
        name: "clear",
        forms: &[""],
        summary: "Sets `x` and `y` to 0.",
        example: "let v = Vec2D(3, 4);\nv.clear();\nprint(v.x, v.y);",
        effects: Effects::HEAP,
        run: |cx, args| Ok(this(args).set_xy(&mut cx.heap, DVec2::ZERO)),
    },
    Builtin {
        name: "add",
        forms: &["other", "x, y"],
        summary: "The sum, as a new `Vec2D`.",
        example: "print(Vec2D(3, 4).add(1, 2).x);",
        effects: Effects::HEAP,
        run: |cx, args| copied(cx, args, sum),
    },
    Builtin {
        name: "addSelf",
        forms: &["other", "x, y"],
        summary: "Adds to this one.",
        example: "let v = Vec2D(3, 4);\nv.addSelf(1, 2);\nprint(v.x, v.y);",
        effects: Effects::HEAP,
        run: |cx, args| in_place(cx, args, sum),
    },
    Builtin {
        name: "sub",
        forms: &["other", "x, y"],
        summary: "The difference, as a new `Vec2D`.",
        example: "print(Vec2D(3, 4).sub(1, 2).x);",
        effects: Effects::HEAP,
        run: |cx, args| copied(cx, args, difference),
    },
    Builtin {
        name: "subSelf",
        forms: &["other", "x, y"],
        summary: "Subtracts from this one.",
        example: "let v = Vec2D(3, 4);\nv.subSelf(1, 2);\nprint(v.x, v.y);",
        effects: Effects::HEAP,
        run: |cx, args| in_place(cx, args, difference),
    },
    Builtin {
        name: "scale",
        forms: &["factor", "x, y"],
        summary: "A copy that is multiplied by a number, or part by part.",
        example: "print(Vec2D(3, 4).scale(2).x);",
        effects: Effects::HEAP,
        run: |cx, args| copied(cx, args, scaled),
    },
    Builtin {
        name: "scaleSelf",
        forms: &["factor", "x, y"],
        summary: "Multiplies this one by a number, or part by part.",
        example: "let v = Vec2D(3, 4);\nv.scaleSelf(2);\nprint(v.x, v.y);",
        effects: Effects::HEAP,
        run: |cx, args| in_place(cx, args, scaled),
    },
    Builtin {
        name: "getNormalized",
        forms: &[""],
        summary: "A copy with a length of 1.",
        example: "print(Vec2D(3, 4).getNormalized().x);",
        effects: Effects::HEAP,
        run: |cx, args| copied(cx, args, |v, _, _| Ok(vector::normalize(v))),
    },
    Builtin {
        name: "normalize",
        forms: &[""],
        summary: "Makes the length 1. A zero vector stays as it is.",
        example: "let v = Vec2D(3, 4);\nv.normalize();\nprint(v.x, v.y);",
        effects: Effects::HEAP,
        run: |cx, args| in_place(cx, args, |v, _, _| Ok(vector::normalize(v))),
    },
    Builtin {
        name: "getNormalizedTo",
        forms: &["length"],
        summary: "A copy with this length.",
        example: "print(Vec2D(3, 4).getNormalizedTo(10).x);",
        effects: Effects::HEAP,
        run: |cx, args| copied(cx, args, with_length),
    },
    Builtin {
        name: "normalizeTo",
        forms: &["length"],
        summary: "Sets the length, and keeps the direction.",
        example: "let v = Vec2D(3, 4);\nv.normalizeTo(10);\nprint(v.x, v.y);",
        effects: Effects::HEAP,
        run: |cx, args| in_place(cx, args, with_length),
    },
    Builtin {
        name: "getLimited",
        forms: &["max"],
        summary: "A copy that is no longer than `max`.",
        example: "print(Vec2D(3, 4).getLimited(2).x);",
        effects: Effects::HEAP,
        run: |cx, args| {
            copied(cx, args, |v, heap, args| {
                if v.length_squared() > finite(args, 1)?.powi(2) { with_length(v, heap, args) } else { Ok(v) }
            })
        },
    },
    Builtin {
        name: "limit",
        forms: &["max"],
        summary: "Shortens this one to `max`, if it is longer.",
        example: "let v = Vec2D(3, 4);\nv.limit(2);\nprint(v.x, v.y);",
        effects: Effects::HEAP,
        run: |cx, args| in_place(cx, args, |v, _, args| Ok(vector::limit(v, finite(args, 1)?))),
    },
    Builtin {
        name: "getRotated",
        forms: &["radians"],
        summary: "A copy that is turned by an angle.",
        example: "print(Vec2D(3, 4).getRotated(HALF_PI).x);",
        effects: Effects::HEAP,
        run: |cx, args| copied(cx, args, rotated),
    },
    Builtin {
        name: "rotate",
        forms: &["radians"],
        summary: "Turns this one by an angle.",
        example: "let v = Vec2D(3, 4);\nv.rotate(HALF_PI);\nprint(v.x, v.y);",
        effects: Effects::HEAP,
        run: |cx, args| in_place(cx, args, rotated),
    },
    Builtin {
        name: "getInverted",
        forms: &[""],
        summary: "A copy that points the opposite way.",
        example: "print(Vec2D(3, 4).getInverted().x);",
        effects: Effects::HEAP,
        run: |cx, args| copied(cx, args, |v, _, _| Ok(-v)),
    },
    Builtin {
        name: "invert",
        forms: &[""],
        summary: "Makes this one point the opposite way.",
        example: "let v = Vec2D(3, 4);\nv.invert();\nprint(v.x, v.y);",
        effects: Effects::HEAP,
        run: |cx, args| in_place(cx, args, |v, _, _| Ok(-v)),
    },
    Builtin {
        name: "getPerpendicular",
        forms: &[""],
        summary: "A copy that is turned by a quarter turn.",
        example: "print(Vec2D(3, 4).getPerpendicular().x);",
        effects: Effects::HEAP,
        run: |cx, args| copied(cx, args, |v, _, _| Ok(v.perp())),
    },
    Builtin {
        name: "perpendicular",
        forms: &[""],
        summary: "Turns this one by a quarter turn.",
        example: "let v = Vec2D(3, 4);\nv.perpendicular();\nprint(v.x, v.y);",
        effects: Effects::HEAP,
        run: |cx, args| in_place(cx, args, |v, _, _| Ok(v.perp())),
    },
    Builtin {
        name: "interpolateTo",
        forms: &["target, amount"],
        summary: "The point part of the way to a target: 0 is here, and 1 is there.",
        example: "print(Vec2D(3, 4).interpolateTo(Vec2D(9, 9), 0.5).x);",
        effects: Effects::HEAP,
        run: |cx, args| copied(cx, args, interpolated),
    },
    Builtin {
        name: "interpolateToSelf",
        forms: &["target, amount"],
        summary: "Moves this one part of the way to a target.",
        example: "let v = Vec2D(3, 4);\nv.interpolateToSelf(Vec2D(9, 9), 0.5);\nprint(v.x, v.y);",
        effects: Effects::HEAP,
        run: |cx, args| in_place(cx, args, interpolated),
    },
    Builtin {
        name: "getConstrained",
        forms: &["rect", "min, max"],
        summary: "The nearest point in a `Rect`, or between two corners.",
        example: "print(Vec2D(3, 4).getConstrained(Rect(0, 0, 2, 2)).x);",
        effects: Effects::HEAP,
        run: |cx, args| copied(cx, args, constrained),
    },
    Builtin {
        name: "constrain",
        forms: &["rect", "min, max"],
        summary: "Moves this one to the nearest point in a `Rect`, or between two corners.",
        example: "let v = Vec2D(3, 4);\nv.constrain(Rect(0, 0, 2, 2));\nprint(v.x, v.y);",
        effects: Effects::HEAP,
        run: |cx, args| in_place(cx, args, constrained),
    },
    Builtin {
        name: "jitter",
        forms: &["amount", "x, y"],
        summary: "Moves each part at random, by up to this much either way.",
        example: "print(Vec2D(3, 4).jitter(1).x);",
        effects: Effects::HEAP.and(Effects::RANDOM),
        run: |cx, args| {
            let shake = factors(&cx.heap, args)? * vector::random_in_square(&mut cx.random);
            this(args).shift(&mut cx.heap, shake)
        },
    },
];

/// Works out a vector from the receiver's, and the arguments.
type Formula = fn(DVec2, &Heap, Args) -> Outcome<DVec2>;

fn copied(cx: &mut Context, args: Args, formula: Formula) -> Outcome {
    let result = formula(this(args).xy(&cx.heap)?, &cx.heap, args)?;
    Ok(new_vec2d(&mut cx.heap, result))
}

fn in_place(cx: &mut Context, args: Args, formula: Formula) -> Outcome {
    let result = formula(this(args).xy(&cx.heap)?, &cx.heap, args)?;
    Ok(this(args).set_xy(&mut cx.heap, result))
}

fn sum(v: DVec2, heap: &Heap, args: Args) -> Outcome<DVec2> {
    Ok(v + point_or_pair(heap, args)?)
}

fn difference(v: DVec2, heap: &Heap, args: Args) -> Outcome<DVec2> {
    Ok(v - point_or_pair(heap, args)?)
}

fn scaled(v: DVec2, heap: &Heap, args: Args) -> Outcome<DVec2> {
    Ok(v * factors(heap, args)?)
}

fn with_length(v: DVec2, _: &Heap, args: Args) -> Outcome<DVec2> {
    Ok(vector::with_length(v, finite(args, 1)?))
}

fn rotated(v: DVec2, _: &Heap, args: Args) -> Outcome<DVec2> {
    Ok(vector::rotate(v, finite(args, 1)?))
}

fn interpolated(v: DVec2, heap: &Heap, args: Args) -> Outcome<DVec2> {
    Ok(vector::interpolate(v, point(heap, args, 1)?, finite(args, 2)?))
}

fn constrained(v: DVec2, heap: &Heap, args: Args) -> Outcome<DVec2> {
    let limits = match args.len() {
        2 => corners(heap, arguments::rect(heap, args, 1)?)?,
        _ => [point(heap, args, 1)?, point(heap, args, 2)?],
    };
    Ok(vector::constrain(v, limits))
}
