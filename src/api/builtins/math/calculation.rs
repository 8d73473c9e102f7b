//! Arithmetic, rounding and ranges.

use glam::DVec3;

use super::unary;
use crate::api::{Args, Builtin, Constant, Constants, Context, Effects, Topic};
use crate::math::scalar;
use crate::value::Outcome;

pub static TOPIC: Topic = Topic {
    title: "Maths",
    also_methods_of: &["Number"],
    functions: &[
        Builtin {
            name: "abs",
            forms: &["n"],
            summary: "Gives a number without its sign.",
            example: "print(abs(-3));",
            effects: Effects::PURE,
            run: |_, args| unary(args, f64::abs),
        },
        Builtin {
            name: "sign",
            forms: &["n"],
            summary: "Gives -1 for a negative number, 1 for a positive one, and 0 for zero.",
            example: "print(sign(-3));",
            effects: Effects::PURE,
            run: |_, args| unary(args, scalar::sign),
        },
        Builtin {
            name: "floor",
            forms: &["n"],
            summary: "Rounds down to a whole number.",
            example: "print(floor(2.7));",
            effects: Effects::PURE,
            run: |_, args| unary(args, f64::floor),
        },
        Builtin {
            name: "ceil",
            forms: &["n"],
            summary: "Rounds up to a whole number.",
            example: "print(ceil(2.1));",
            effects: Effects::PURE,
            run: |_, args| unary(args, f64::ceil),
        },
        Builtin {
            name: "round",
            forms: &["n, [decimals]"],
            summary: "Rounds to the nearest whole number, or to some decimal places. Halves go up.",
            example: "print(round(2.5), round(PI, 2));",
            effects: Effects::PURE,
            run: round,
        },
        Builtin {
            name: "trunc",
            forms: &["n"],
            summary: "Drops the decimals, which rounds towards zero.",
            example: "print(trunc(-2.7));",
            effects: Effects::PURE,
            run: |_, args| unary(args, f64::trunc),
        },
        Builtin {
            name: "fract",
            forms: &["n"],
            summary: "Gives how far a number is above the whole number below it.",
            example: "print(fract(2.25), fract(-2.25));",
            effects: Effects::PURE,
            run: |_, args| unary(args, scalar::fract),
        },
        Builtin {
            name: "fraction",
            forms: &["n"],
            summary: "Gives the decimals of a number, with its sign.",
            example: "print(fraction(-2.25));",
            effects: Effects::PURE,
            run: |_, args| unary(args, f64::fract),
        },
        Builtin {
            name: "min",
            forms: &["a, b, ...more", "numbers"],
            summary: "Gives the smallest of some numbers, or of an array of them.",
            example: "print(min(4, 2), min([7, 5, 6]));",
            effects: Effects::PURE,
            run: |cx, args| extreme(cx, args, f64::INFINITY, scalar::min),
        },
        Builtin {
            name: "max",
            forms: &["a, b, ...more", "numbers"],
            summary: "Gives the largest of some numbers, or of an array of them.",
            example: "print(max(4, 2), max([7, 5, 6]));",
            effects: Effects::PURE,
            run: |cx, args| extreme(cx, args, f64::NEG_INFINITY, scalar::max),
        },
        Builtin {
            name: "constrain",
            forms: &["n, low, high"],
            summary: "Keeps a number between two bounds.",
            example: "print(constrain(120, 0, 100));",
            effects: Effects::PURE,
            run: |_, args| Ok(scalar::constrain(args.number(0)?, args.number(1)?, args.number(2)?).into()),
        },
        Builtin {
            name: "map",
            forms: &["value, start1, stop1, start2, stop2, [withinBounds]"],
            summary: "Carries a number from one range over to another. With `true` last, the result stays inside \
                      the second range.",
            example: "print(map(5, 0, 10, 100, 200));",
            effects: Effects::PURE,
            run: map,
        },
        Builtin {
            name: "norm",
            forms: &["value, start, stop"],
            summary: "Gives how far along a range a number is: 0 at its start and 1 at its stop.",
            example: "print(norm(15, 10, 30));",
            effects: Effects::PURE,
            run: |_, args| Ok(scalar::norm(args.number(0)?, args.number(1)?, args.number(2)?).into()),
        },
        Builtin {
            name: "lerp",
            forms: &["start, stop, amount"],
            summary: "Gives the number that is part of the way from one to another. An amount of 0.5 is halfway.",
            example: "print(lerp(10, 30, 0.25));",
            effects: Effects::PURE,
            run: |_, args| Ok(scalar::lerp(args.number(0)?, args.number(1)?, args.number(2)?).into()),
        },
        Builtin {
            name: "dist",
            forms: &["x1, y1, x2, y2", "x1, y1, z1, x2, y2, z2", "v1, v2"],
            summary: "Gives the distance between two points.",
            example: "print(dist(0, 0, 30, 40));",
            effects: Effects::PURE,
            run: dist,
        },
        Builtin {
            name: "mag",
            forms: &["x, y, [z]"],
            summary: "Gives the distance of a point from (0, 0).",
            example: "print(mag(3, 4));",
            effects: Effects::PURE,
            run: |_, args| Ok(DVec3::new(args.number(0)?, args.number(1)?, args.number_or(2, 0.0)?).length().into()),
        },
        Builtin {
            name: "sq",
            forms: &["n"],
            summary: "Multiplies a number by itself.",
            example: "print(sq(5));",
            effects: Effects::PURE,
            run: |_, args| unary(args, |n| n * n),
        },
        Builtin {
            name: "sqrt",
            forms: &["n"],
            summary: "Gives the square root. That of a negative number is NaN.",
            example: "print(sqrt(25));",
            effects: Effects::PURE,
            run: |_, args| unary(args, f64::sqrt),
        },
        Builtin {
            name: "cbrt",
            forms: &["n"],
            summary: "Gives the cube root.",
            example: "print(cbrt(27));",
            effects: Effects::PURE,
            run: |_, args| unary(args, f64::cbrt),
        },
        Builtin {
            name: "pow",
            forms: &["n, exponent"],
            summary: "Raises a number to a power, as `n ** exponent` does.",
            example: "print(pow(2, 10));",
            effects: Effects::PURE,
            run: |_, args| Ok(scalar::power(args.number(0)?, args.number(1)?).into()),
        },
        Builtin {
            name: "exp",
            forms: &["n"],
            summary: "Raises e, which is about 2.718, to a power.",
            example: "print(exp(1));",
            effects: Effects::PURE,
            run: |_, args| unary(args, f64::exp),
        },
        Builtin {
            name: "log",
            forms: &["n, [base]"],
            summary: "Gives the natural logarithm, or the logarithm in another base.",
            example: "print(log(exp(2)), log(8, 2));",
            effects: Effects::PURE,
            run: |_, args| {
                let natural = args.number(0)?.ln();
                Ok(if args.len() > 1 { natural / args.number(1)?.ln() } else { natural }.into())
            },
        },
        Builtin {
            name: "log2",
            forms: &["n"],
            summary: "Gives the power of 2 that makes a number.",
            example: "print(log2(1024));",
            effects: Effects::PURE,
            run: |_, args| unary(args, f64::log2),
        },
        Builtin {
            name: "log10",
            forms: &["n"],
            summary: "Gives the power of 10 that makes a number.",
            example: "print(log10(1000));",
            effects: Effects::PURE,
            run: |_, args| unary(args, f64::log10),
        },
        Builtin {
            name: "is_infinite",
            forms: &["n"],
            summary: "Tells whether a number is Infinity or -Infinity.",
            example: "print(is_infinite(1 / 0));",
            effects: Effects::PURE,
            run: |_, args| Ok(args.number(0)?.is_infinite().into()),
        },
    ],
    constants: &[Constants {
        summary: "A number larger than any other, and the result of a sum with no answer.",
        values: &[("Infinity", Constant::Number(f64::INFINITY)), ("NaN", Constant::Number(f64::NAN))],
    }],
    aliases: &[
        ("ceiling", "ceil"),
        ("ln", "log"),
        ("hypot", "mag"),
        ("Math.sign", "sign"),
        ("Math.trunc", "trunc"),
        ("Math.cbrt", "cbrt"),
        ("Math.log2", "log2"),
        ("Math.log10", "log10"),
    ],
    ..Topic::EMPTY
};

fn round(_: &mut Context, args: Args) -> Outcome {
    if args.len() == 1 || args.number(1)?.is_nan() {
        return unary(args, scalar::round);
    }
    let scale = 10_f64.powf(args.number(1)?);
    unary(args, |n| scalar::round(n * scale) / scale)
}

#[inline(always)]
fn extreme(cx: &Context, args: Args, start: f64, pick: impl Fn(f64, f64) -> f64) -> Outcome {
    let listed = cx.heap.array(args.get(0)).filter(|_| args.len() == 1);
    let mut best = start;
    for (index, value) in listed.unwrap_or(args.0).iter().enumerate() {
        let wrong =
            || if listed.is_some() { args.wrong(0, "an array of numbers") } else { args.wrong(index, "a number") };
        best = pick(best, value.as_number().ok_or_else(wrong)?);
    }
    Ok(best.into())
}

fn map(_: &mut Context, args: Args) -> Outcome {
    let [value, start1, stop1, start2, stop2] = args.numbers(0)?;
    let mapped = scalar::map(value, [start1, stop1], [start2, stop2]);
    let bounded = args.boolean_or(5, false)?;
    Ok(if bounded { scalar::constrain(mapped, start2.min(stop2), start2.max(stop2)) } else { mapped }.into())
}

fn dist(cx: &mut Context, args: Args) -> Outcome {
    let (from, to) = match args.len() {
        4 => {
            let [x1, y1, x2, y2] = args.numbers(0)?;
            (DVec3::new(x1, y1, 0.0), DVec3::new(x2, y2, 0.0))
        }
        6 => (args.numbers(0)?.into(), args.numbers(3)?.into()),
        _ => (args.vector(&cx.heap, 0)?, args.vector(&cx.heap, 1)?),
    };
    Ok(from.distance(to).into())
}
