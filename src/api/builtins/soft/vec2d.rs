//! `Vec2D`, toxiclibs' vector: making and measuring one. Particles have the same methods.

use glam::DVec2;

use super::arguments::{self, finite, point, point_or_pair, this, without_trailing_units};
use super::fields::new_vec2d;
use super::rect::corners;
use crate::api::{Args, Builtin, Context, Effects};
use crate::physics::soft::vector::{normalize, random_in_square, rotate};
use crate::value::{Outcome, Value};

pub const CONSTRUCTOR: &[Builtin] = &[Builtin {
    name: "constructor",
    forms: &["x, y", "point", ""],
    summary: "Makes a vector with `x` and `y`, for soft bodies. Unlike those of `createVector`, its `add`, \
                  `sub` and `scale` give new vectors, and its angles are always in radians.",
    example: "let v = Vec2D(3, 4);\nprint(v.x, v.y);",
    effects: Effects::HEAP,
    run: |cx, args| {
        let args = without_trailing_units(args);
        let xy = if args.len() == 1 { DVec2::ZERO } else { point_or_pair(&cx.heap, args)? };
        Ok(this(args).set_xy(&mut cx.heap, xy))
    },
}];

pub const FUNCTIONS: &[Builtin] = &[
    Builtin {
        name: "Vec2D.randomVector",
        forms: &[""],
        summary: "A `Vec2D` of length 1 that points in a random direction.",
        example: "print(Vec2D.randomVector().x);",
        effects: Effects::HEAP.and(Effects::RANDOM),
        run: |cx, _| Ok(new_vec2d(&mut cx.heap, normalize(random_in_square(&mut cx.random)))),
    },
    Builtin {
        name: "Vec2D.fromTheta",
        forms: &["radians"],
        summary: "A `Vec2D` of length 1 at this angle.",
        example: "print(Vec2D.fromTheta(PI / 3).x);",
        effects: Effects::HEAP,
        run: |cx, args| Ok(new_vec2d(&mut cx.heap, rotate(DVec2::X, finite(args, 0)?))),
    },
];

pub const METHODS: &[Builtin] = &[
    Builtin {
        name: "magnitude",
        forms: &[""],
        summary: "The length.",
        example: "print(Vec2D(3, 4).magnitude());",
        effects: Effects::READS,
        run: |cx, args| measure(cx, args, DVec2::length),
    },
    Builtin {
        name: "magSquared",
        forms: &[""],
        summary: "The length times itself.",
        example: "print(Vec2D(3, 4).magSquared());",
        effects: Effects::READS,
        run: |cx, args| measure(cx, args, DVec2::length_squared),
    },
    Builtin {
        name: "heading",
        forms: &[""],
        summary: "The angle from the x axis, in radians.",
        example: "print(Vec2D(3, 4).heading());",
        effects: Effects::READS,
        run: |cx, args| measure(cx, args, |v| v.y.atan2(v.x)),
    },
    Builtin {
        name: "isZeroVector",
        forms: &[""],
        summary: "Whether both parts are 0, or very nearly.",
        example: "print(Vec2D(3, 4).isZeroVector());",
        effects: Effects::READS,
        run: |cx, args| measure(cx, args, |v| v.abs().max_element() < f64::from(f32::EPSILON)),
    },
    Builtin {
        name: "distanceTo",
        forms: &["other"],
        summary: "The distance to another point.",
        example: "print(Vec2D(3, 4).distanceTo(Vec2D(1, 0)));",
        effects: Effects::READS,
        run: |cx, args| compare(cx, args, DVec2::distance),
    },
    Builtin {
        name: "distanceToSquared",
        forms: &["other"],
        summary: "The distance to another point, times itself.",
        example: "print(Vec2D(3, 4).distanceToSquared(Vec2D(1, 0)));",
        effects: Effects::READS,
        run: |cx, args| compare(cx, args, DVec2::distance_squared),
    },
    Builtin {
        name: "dot",
        forms: &["other"],
        summary: "The dot product.",
        example: "print(Vec2D(3, 4).dot(Vec2D(1, 0)));",
        effects: Effects::READS,
        run: |cx, args| compare(cx, args, DVec2::dot),
    },
    Builtin {
        name: "cross",
        forms: &["other"],
        summary: "The cross product, which in a plane is a number.",
        example: "print(Vec2D(3, 4).cross(Vec2D(1, 0)));",
        effects: Effects::READS,
        run: |cx, args| compare(cx, args, DVec2::perp_dot),
    },
    Builtin {
        name: "equals",
        forms: &["other"],
        summary: "Whether `x` and `y` are the same in both.",
        example: "print(Vec2D(3, 4).equals(Vec2D(1, 0)));",
        effects: Effects::READS,
        run: |cx, args| compare(cx, args, |a, b| a == b),
    },
    Builtin {
        name: "angleBetween",
        forms: &["other, [normalize]"],
        summary: "The angle to another vector, in radians. Pass `true` unless both have a length of 1.",
        example: "print(Vec2D(3, 4).angleBetween(Vec2D(1, 0), true));",
        effects: Effects::READS,
        run: |cx, args| {
            let unit: fn(DVec2) -> DVec2 = if args.boolean_or(2, false)? { normalize } else { |v| v };
            compare(cx, args, |a, b| unit(a).dot(unit(b)).clamp(-1.0, 1.0).acos())
        },
    },
    Builtin {
        name: "isInCircle",
        forms: &["center, radius"],
        summary: "Whether the point is in a circle, or on its edge.",
        example: "print(Vec2D(3, 4).isInCircle(Vec2D(0, 0), 5));",
        effects: Effects::READS,
        run: |cx, args| {
            let radius = args.number(2)?;
            compare(cx, args, |at, center| at.distance_squared(center) <= radius * radius)
        },
    },
    Builtin {
        name: "isInRectangle",
        forms: &["rect"],
        summary: "Whether the point is in a `Rect`, or on its edge.",
        example: "print(Vec2D(3, 4).isInRectangle(Rect(0, 0, 9, 9)));",
        effects: Effects::READS,
        run: |cx, args| {
            let [low, high] = corners(&cx.heap, arguments::rect(&cx.heap, args, 1)?)?;
            measure(cx, args, |at| (at.cmpge(low) & at.cmple(high)).all())
        },
    },
];

fn measure<T: Into<Value>>(cx: &Context, args: Args, formula: impl FnOnce(DVec2) -> T) -> Outcome {
    Ok(formula(this(args).xy(&cx.heap)?).into())
}

fn compare<T: Into<Value>>(cx: &Context, args: Args, formula: impl FnOnce(DVec2, DVec2) -> T) -> Outcome {
    let other = point(&cx.heap, args, 1)?;
    measure(cx, args, |own| formula(own, other))
}
