//! Angles.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, PI, TAU};

use super::unary;
use crate::api::{Args, Builtin, Constant, Constants, Context, Effects, SketchSetting, Topic};
use crate::math::AngleMode;
use crate::math::sine::{cosine, sine};
use crate::value::{Outcome, Value};

const RADIANS: (&str, &str, AngleMode) = ("RADIANS", "radians", AngleMode::Radians);
const DEGREES: (&str, &str, AngleMode) = ("DEGREES", "degrees", AngleMode::Degrees);

pub static TOPIC: Topic = Topic {
    title: "Maths",
    also_methods_of: &["Number"],
    functions: &[
        Builtin {
            name: "angleMode",
            forms: &["[mode]"],
            summary: "Chooses RADIANS or DEGREES for angles. With no argument, gives the current choice.",
            example: "angleMode(DEGREES);\nprint(sin(90));",
            effects: Effects::sets(SketchSetting::AngleMode, 1),
            run: angle_mode,
        },
        Builtin {
            name: "sin",
            forms: &["angle"],
            summary: "Gives the sine, which swings between -1 and 1 as the angle grows, starting at 0.",
            example: "print(sin(HALF_PI));",
            effects: Effects::PURE,
            run: |cx, args| unary(args, |angle| sine(cx.angle_mode.to_radians(angle))),
        },
        Builtin {
            name: "cos",
            forms: &["angle"],
            summary: "Gives the cosine, which swings between -1 and 1 as the angle grows, starting at 1.",
            example: "print(cos(PI));",
            effects: Effects::PURE,
            run: |cx, args| unary(args, |angle| cosine(cx.angle_mode.to_radians(angle))),
        },
        Builtin {
            name: "tan",
            forms: &["angle"],
            summary: "Gives the tangent: the slope of a line at this angle.",
            example: "print(tan(QUARTER_PI));",
            effects: Effects::PURE,
            run: |cx, args| unary(args, |angle| cx.angle_mode.to_radians(angle).tan()),
        },
        Builtin {
            name: "asin",
            forms: &["ratio"],
            summary: "Gives the angle that has this sine.",
            example: "print(asin(1));",
            effects: Effects::PURE,
            run: |cx, args| unary(args, |ratio| cx.angle_mode.in_own_unit(ratio.asin())),
        },
        Builtin {
            name: "acos",
            forms: &["ratio"],
            summary: "Gives the angle that has this cosine.",
            example: "print(acos(-1));",
            effects: Effects::PURE,
            run: |cx, args| unary(args, |ratio| cx.angle_mode.in_own_unit(ratio.acos())),
        },
        Builtin {
            name: "atan",
            forms: &["slope", "y, x"],
            summary: "Gives the angle that has this tangent. With two numbers, it is `atan2`.",
            example: "print(atan(1));",
            effects: Effects::PURE,
            run: arc_tangent,
        },
        Builtin {
            name: "atan2",
            forms: &["y, x"],
            summary: "Gives the angle from (0, 0) to a point. Note that y comes first.",
            example: "print(atan2(10, 0));",
            effects: Effects::PURE,
            run: arc_tangent,
        },
        Builtin {
            name: "degrees",
            forms: &["radians"],
            summary: "Turns radians into degrees.",
            example: "print(degrees(PI));",
            effects: Effects::PURE,
            run: |_, args| unary(args, f64::to_degrees),
        },
        Builtin {
            name: "radians",
            forms: &["degrees"],
            summary: "Turns degrees into radians.",
            example: "print(radians(180));",
            effects: Effects::PURE,
            run: |_, args| unary(args, f64::to_radians),
        },
        Builtin {
            name: "sinh",
            forms: &["n"],
            summary: "Gives the hyperbolic sine.",
            example: "print(sinh(1));",
            effects: Effects::PURE,
            run: |_, args| unary(args, f64::sinh),
        },
        Builtin {
            name: "cosh",
            forms: &["n"],
            summary: "Gives the hyperbolic cosine, the curve of a hanging chain.",
            example: "print(cosh(1));",
            effects: Effects::PURE,
            run: |_, args| unary(args, f64::cosh),
        },
        Builtin {
            name: "tanh",
            forms: &["n"],
            summary: "Gives the hyperbolic tangent, which squeezes any number to between -1 and 1.",
            example: "print(tanh(2));",
            effects: Effects::PURE,
            run: |_, args| unary(args, f64::tanh),
        },
        Builtin {
            name: "asinh",
            forms: &["n"],
            summary: "Undoes `sinh`.",
            example: "print(asinh(1));",
            effects: Effects::PURE,
            run: |_, args| unary(args, libm::asinh),
        },
        Builtin {
            name: "acosh",
            forms: &["n"],
            summary: "Undoes `cosh`.",
            example: "print(acosh(2));",
            effects: Effects::PURE,
            run: |_, args| unary(args, libm::acosh),
        },
        Builtin {
            name: "atanh",
            forms: &["n"],
            summary: "Undoes `tanh`.",
            example: "print(atanh(0.5));",
            effects: Effects::PURE,
            run: |_, args| unary(args, libm::atanh),
        },
        Builtin {
            name: "PI",
            forms: &[""],
            summary: "Rhai's way to write the constant `PI`.",
            example: "print(PI());",
            effects: Effects::PURE,
            run: |_, _| Ok(PI.into()),
        },
        Builtin {
            name: "E",
            forms: &[""],
            summary: "Gives e, the base of natural logarithms.",
            example: "print(E());",
            effects: Effects::PURE,
            run: |_, _| Ok(std::f64::consts::E.into()),
        },
    ],
    constants: &[
        Constants {
            summary: "Parts of a turn, in radians. PI is half a turn.",
            values: &[
                ("QUARTER_PI", Constant::Number(FRAC_PI_4)),
                ("HALF_PI", Constant::Number(FRAC_PI_2)),
                ("PI", Constant::Number(PI)),
                ("TWO_PI", Constant::Number(TAU)),
                ("TAU", Constant::Number(TAU)),
            ],
        },
        Constants {
            summary: "Multiply by these to change the unit of an angle.",
            values: &[("DEG_TO_RAD", Constant::Number(PI / 180.0)), ("RAD_TO_DEG", Constant::Number(180.0 / PI))],
        },
        Constants {
            summary: "The units for `angleMode`.",
            values: &[(RADIANS.0, Constant::Word(RADIANS.1)), (DEGREES.0, Constant::Word(DEGREES.1))],
        },
    ],
    aliases: &[
        ("to_degrees", "degrees"),
        ("to_radians", "radians"),
        ("Math.sinh", "sinh"),
        ("Math.cosh", "cosh"),
        ("Math.tanh", "tanh"),
        ("Math.asinh", "asinh"),
        ("Math.acosh", "acosh"),
        ("Math.atanh", "atanh"),
    ],
    ..Topic::EMPTY
};

fn angle_mode(cx: &mut Context, args: Args) -> Outcome {
    if args.is_empty() {
        return Ok(cx.heap.new_text(if cx.angle_mode == AngleMode::Degrees { DEGREES.1 } else { RADIANS.1 }));
    }
    cx.angle_mode = args.mode(&cx.heap, 0, &[RADIANS, DEGREES])?;
    Ok(Value::UNIT)
}

fn arc_tangent(cx: &mut Context, args: Args) -> Outcome {
    Ok(cx.angle_mode.in_own_unit(args.number(0)?.atan2(args.number_or(1, 1.0)?)).into())
}
