//! p5.Vector. Each operation is listed once, and becomes both `v.name(…)` and `Vector.name(v, …)`.

use glam::DVec3;

use crate::api::{Args, Builtin, Context, Effects, Owner, Topic};
use crate::math::vector;
use crate::value::{Fault, Outcome, Value};

pub static TOPIC: Topic = Topic {
    title: "Vectors",
    functions: &[
        Builtin {
            name: "createVector",
            forms: &["[x], [y], [z]"],
            summary: "Makes a vector: an arrow with an `x`, a `y` and a `z`, for a position, a velocity or a \
                      force.",
            example: "let v = createVector(3, 4);\nprint(v.x, v.mag());",
            effects: Effects::VECTORS,
            run: |cx, args| {
                let xyz = components(cx, args, 0, 0.0)?;
                Ok(cx.heap.new_vector(xyz))
            },
        },
        Builtin {
            name: "Vector.fromAngle",
            forms: &["radians, [length]"],
            summary: "Makes a vector that points along an angle, which is in radians under any `angleMode`.",
            example: "print(Vector.fromAngle(HALF_PI, 10));",
            effects: Effects::VECTORS,
            run: |cx, args| Ok(cx.heap.new_vector(vector::from_angle(args.number(0)?, args.number_or(1, 1.0)?))),
        },
        Builtin {
            name: "Vector.fromAngles",
            forms: &["theta, phi, [length]"],
            summary: "Makes a 3D vector from two angles in radians: one from straight up, and one from out of \
                      the screen.",
            example: "print(Vector.fromAngles(HALF_PI, 0));",
            effects: Effects::VECTORS,
            run: |cx, args| {
                let xyz = vector::from_angles(args.number(0)?, args.number(1)?, args.number_or(2, 1.0)?);
                Ok(cx.heap.new_vector(xyz))
            },
        },
        Builtin {
            name: "Vector.random2D",
            forms: &[""],
            summary: "Makes a vector of length 1 that points in a random direction.",
            example: "print(Vector.random2D());",
            effects: Effects::VECTORS.and(Effects::RANDOM),
            run: |cx, _| Ok(cx.heap.new_vector(vector::random_2d(&mut cx.random))),
        },
        Builtin {
            name: "Vector.random3D",
            forms: &[""],
            summary: "Makes a vector of length 1 that points in a random direction in space.",
            example: "print(Vector.random3D());",
            effects: Effects::VECTORS.and(Effects::RANDOM),
            run: |cx, _| Ok(cx.heap.new_vector(vector::random_3d(&mut cx.random))),
        },
    ],
    aliases: &[("Vector", "createVector")],
    ..Topic::EMPTY
};

/// Builds [`METHODS`] and [`FUNCTIONS`]. An entry is a name, the method's forms, the function's own
/// parameters, a summary, the arguments of an example, and the code.
macro_rules! operations {
    (
        changes {
            $($change:literal $forms:tt ($($parameter:literal),*) $does:literal ($($sample:literal)?) $apply:expr;)*
        }
        queries {
            $($query:literal $query_forms:tt $query_form:literal $gives:literal ($($other:literal)?) $ask:expr;)*
        }
    ) => {
        pub static METHODS: Topic = Topic {
            title: "Vectors",
            owner: Owner::Class("Vector"),
            functions: &[
                $(Builtin {
                    name: $change,
                    forms: &$forms,
                    summary: concat!($does, " Changes the vector and gives it back."),
                    example: concat!("let v = createVector(3, 4);\nv.", $change, "(", $($sample,)? ");\nprint(v);"),
                    effects: Effects::VECTORS,
                    run: |cx, args| change(cx, args, Some(0), args.len(), $apply),
                },)*
                $(Builtin {
                    name: $query,
                    forms: &$query_forms,
                    summary: $gives,
                    example: concat!("let v = createVector(3, 4);\nprint(v.", $query, "(", $($other,)? "));"),
                    effects: Effects::VECTORS,
                    run: |cx, args| ask(cx, args, $ask),
                },)*
            ],
            ..Topic::EMPTY
        };

        pub static FUNCTIONS: Topic = Topic {
            title: "Vectors",
            functions: &[
                $(Builtin {
                    name: concat!("Vector.", $change),
                    forms: &[concat!("v, ", $($parameter, ", ",)* "[target]")],
                    summary: concat!($does, " Leaves `v` alone: the result is a new vector, or goes in `target`."),
                    example: concat!("print(Vector.", $change, "(createVector(3, 4)", $(", ", $sample,)? "));"),
                    effects: Effects::VECTORS,
                    run: |cx, args| {
                        let count = ["v", $($parameter),*].len();
                        change(cx, args, (args.len() > count).then_some(count), count, $apply)
                    },
                },)*
                $(Builtin {
                    name: concat!("Vector.", $query),
                    forms: &[$query_form],
                    summary: $gives,
                    example: concat!("print(Vector.", $query, "(createVector(3, 4)", $(", ", $other,)? "));"),
                    effects: Effects::VECTORS,
                    run: |cx, args| ask(cx, args, $ask),
                },)*
            ],
            ..Topic::EMPTY
        };
    };
}

operations! {
    changes {
        "set" ["[x], [y], [z]", "other"] ("other") "Replaces the components." ("createVector(1, 2)")
            |cx, _, args| components(cx, args, 1, 0.0);
        "add" ["other", "x, y, [z]"] ("other") "Adds another vector." ("createVector(1, 2)")
            |cx, v, args| Ok(v + components(cx, args, 1, 0.0)?);
        "sub" ["other", "x, y, [z]"] ("other") "Subtracts another vector." ("createVector(1, 2)")
            |cx, v, args| Ok(v - components(cx, args, 1, 0.0)?);
        "mult" ["n", "x, y, [z]"] ("n") "Multiplies by a number, or each axis by its own." ("2")
            |cx, v, args| Ok(v * factors(cx, args, 1.0)?);
        "div" ["n", "x, y, [z]"] ("n") "Divides by a number, or each axis by its own. Dividing by 0 does nothing." ("2")
            |cx, v, args| Ok(vector::divide(v, factors(cx, args, 1.0)?));
        "rem" ["n", "x, y, [z]"] ("n") "Keeps what is left of each axis after dividing." ("2")
            |cx, v, args| Ok(vector::remainder(v, factors(cx, args, 0.0)?));
        "normalize" [""] () "Makes the length 1, unless it is 0." ()
            |_, v, _| Ok(vector::normalize(v));
        "limit" ["max"] ("max") "Shortens a vector that is longer than `max`." ("2")
            |_, v, args| Ok(vector::limit(v, args.number(1)?));
        "setMag" ["length"] ("length") "Sets the length and keeps the direction." ("10")
            |_, v, args| Ok(vector::with_length(v, args.number(1)?));
        "setHeading" ["angle"] ("angle") "Sets the direction and keeps the length." ("PI")
            |cx, v, args| Ok(vector::with_heading(v, cx.angle_mode.to_radians(args.number(1)?)));
        "rotate" ["angle"] ("angle") "Turns by an angle, clockwise on the screen." ("HALF_PI")
            |cx, v, args| Ok(vector::with_heading(v, vector::heading(v) + cx.angle_mode.to_radians(args.number(1)?)));
        "lerp" ["other, amount", "x, y, amount", "x, y, z, amount"] ("other", "amount")
            "Moves part of the way to another vector." ("createVector(5, 0), 0.5")
            |cx, v, args| {
                let last = args.len() - 1;
                Ok(vector::lerp(v, components(cx, Args(&args.0[..last]), 1, 0.0)?, args.number(last)?))
            };
        "slerp" ["other, amount"] ("other", "amount")
            "Turns and stretches part of the way to another vector." ("createVector(5, 0), 0.5")
            |cx, v, args| Ok(vector::slerp(v, args.vector(&cx.heap, 1)?, args.number(2)?));
        "reflect" ["normal"] ("normal") "Bounces off a surface that faces along `normal`." ("createVector(0, 1)")
            |cx, v, args| Ok(vector::reflect(v, args.vector(&cx.heap, 1)?));
        "clampToZero" [""] () "Makes 0 of components that are only a rounding error away from it." ()
            |_, v, _| Ok(DVec3::select(v.abs().cmple(DVec3::splat(f64::EPSILON)), DVec3::ZERO, v));
    }
    queries {
        "copy" [""] "v" "Makes a separate vector with the same components." ()
            |cx, v, _| Ok(cx.heap.new_vector(v));
        "mag" [""] "v" "Gives the length." ()
            |_, v, _| Ok(v.length().into());
        "magSq" [""] "v" "Gives the length times itself, which is quicker to find than the length." ()
            |_, v, _| Ok(v.length_squared().into());
        "heading" [""] "v" "Gives the angle that the vector points along. 0 is to the right." ()
            |cx, v, _| Ok(cx.angle_mode.in_own_unit(vector::heading(v)).into());
        "dist" ["other"] "v, other" "Gives the distance between two positions." ("createVector(0, 0)")
            |cx, v, args| Ok(v.distance(args.vector(&cx.heap, 1)?).into());
        "dot" ["other", "x, y, [z]"] "v, other"
            "Gives the dot product, which is 0 for vectors at a right angle." ("createVector(1, 0)")
            |cx, v, args| Ok(v.dot(components(cx, args, 1, 0.0)?).into());
        "cross" ["other"] "v, other" "Makes a vector at a right angle to both." ("createVector(1, 0)")
            |cx, v, args| Ok(cx.heap.new_vector(v.cross(args.vector(&cx.heap, 1)?)));
        "angleBetween" ["other"] "v, other"
            "Gives the turn from one vector to the other, or NaN if either has no length." ("createVector(1, 0)")
            |cx, v, args| Ok(cx.angle_mode.in_own_unit(vector::angle_between(v, args.vector(&cx.heap, 1)?)).into());
        "equals" ["other", "x, y, [z]"] "v, other" "Tells whether the components are the same." ("createVector(3, 4)")
            |cx, v, args| Ok(components(cx, args, 1, 0.0).is_ok_and(|other| other == v).into());
        "array" [""] "v" "Makes an array of `x`, `y` and `z`." ()
            |cx, v, _| Ok(cx.heap.new_array(v.to_array().map(Value::from).into()));
        "getValue" ["index"] "v, index" "Gives `x`, `y` or `z` by its number: 0, 1 or 2." ("1")
            |_, v, args| Ok(v[axis(args)?].into());
        "setValue" ["index, value"] "v, index, value" "Sets `x`, `y` or `z` by its number: 0, 1 or 2." ("1, 9")
            |cx, mut v, args| {
                v[axis(args)?] = args.number(2)?;
                store(cx, args, 0, v)
            };
    }
}

/// Applies an operation to the first `count` arguments. The result goes in the argument `target`, or a new vector.
#[inline(always)]
fn change(
    cx: &mut Context,
    args: Args,
    target: Option<usize>,
    count: usize,
    apply: impl FnOnce(&Context, DVec3, Args) -> Outcome<DVec3>,
) -> Outcome {
    let before = args.vector(&cx.heap, 0)?;
    let mut after = apply(cx, before, Args(&args.0[..count]))?;
    if !after.element_sum().is_finite() {
        warn_not_finite(cx);
        after = before;
    }
    match target {
        Some(index) => store(cx, args, index, after),
        None => Ok(cx.heap.new_vector(after)),
    }
}

/// Warns of a result that is not finite. As in p5, it is dropped, so that one bad step does not ruin the rest.
#[cold]
fn warn_not_finite(cx: &mut Context) {
    cx.warn(|| {
        Fault::new("This would make a vector infinite or NaN, so the vector was left as it was.")
            .hint("Look for a division by zero, or the square root of a negative number.")
    });
}

#[inline(always)]
fn ask(cx: &mut Context, args: Args, query: impl FnOnce(&mut Context, DVec3, Args) -> Outcome) -> Outcome {
    let vector = args.vector(&cx.heap, 0)?;
    query(cx, vector, args)
}

#[inline(always)]
fn store(cx: &mut Context, args: Args, index: usize, xyz: DVec3) -> Outcome {
    *cx.heap.vector_mut(args.get(index)).ok_or_else(|| args.wrong(index, "a vector"))? = xyz;
    Ok(args.get(index))
}

/// The arguments from `first` on: a vector, an array or numbers. Axes that are left out are `missing`.
#[inline(always)]
pub(in crate::api) fn components(cx: &Context, args: Args, first: usize, missing: f64) -> Outcome<DVec3> {
    let value = args.get(first);
    if args.len() == first + 1 && value.as_number().is_none() {
        let vector = cx.heap.vector(value).or_else(|| listed(cx, value, missing));
        return vector.ok_or_else(|| args.wrong(first, "a vector, a number or an array of up to three numbers"));
    }
    let axis = |offset| args.number_or(first + offset, missing);
    Ok(DVec3::new(axis(0)?, axis(1)?, axis(2)?))
}

#[cold]
fn listed(cx: &Context, array: Value, missing: f64) -> Option<DVec3> {
    let items = cx.heap.array(array).filter(|items| items.len() <= 3)?;
    let axis = |index: usize| items.get(index).map_or(Some(missing), |item| item.as_number());
    Some(DVec3::new(axis(0)?, axis(1)?, axis(2)?))
}

/// Like [`components`], but a lone number serves for every axis.
#[inline(always)]
fn factors(cx: &Context, args: Args, missing: f64) -> Outcome<DVec3> {
    match args.get(1).as_number() {
        Some(number) if args.len() == 2 => Ok(DVec3::splat(number)),
        _ => components(cx, args, 1, missing),
    }
}

fn axis(args: Args) -> Outcome<usize> {
    args.get(1).as_count().filter(|&axis| axis < 3).ok_or_else(|| args.wrong(1, "0, 1 or 2"))
}
