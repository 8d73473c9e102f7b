//! The functions of JavaScript's `Math` that have no name without the dot.

use smallvec::SmallVec;

use super::unary;
use crate::api::{Args, Builtin, Context, Effects, Topic};
use crate::math::scalar::{hypotenuse, wrap_to_u32};
use crate::value::Outcome;

pub static TOPIC: Topic = Topic {
    title: "Maths",
    functions: &[
        Builtin {
            name: "Math.hypot",
            forms: &["...sides"],
            summary: "Gives the square root of the sum of the squares of any count of numbers.",
            example: "print(Math.hypot(3, 4, 12));",
            effects: Effects::PURE,
            run: hypot,
        },
        Builtin {
            name: "Math.log1p",
            forms: &["n"],
            summary: "Gives `log(1 + n)`, and stays accurate when `n` is tiny.",
            example: "print(Math.log1p(1e-20));",
            effects: Effects::PURE,
            run: |_, args| unary(args, libm::log1p),
        },
        Builtin {
            name: "Math.expm1",
            forms: &["n"],
            summary: "Gives `exp(n) - 1`, and stays accurate when `n` is tiny.",
            example: "print(Math.expm1(1e-20));",
            effects: Effects::PURE,
            run: |_, args| unary(args, libm::expm1),
        },
        Builtin {
            name: "Math.fround",
            forms: &["n"],
            summary: "Rounds to the nearest number that a 32-bit float can hold.",
            example: "print(Math.fround(0.1));",
            effects: Effects::PURE,
            run: |_, args| unary(args, |n| f64::from(n as f32)),
        },
        Builtin {
            name: "Math.imul",
            forms: &["a, b"],
            summary: "Multiplies two whole numbers and keeps the low 32 bits, as hash functions do.",
            example: "print(Math.imul(123456789, 987654321));",
            effects: Effects::PURE,
            run: |_, args| {
                let [a, b] = args.numbers(0)?.map(wrap_to_u32);
                Ok(f64::from(a.wrapping_mul(b) as i32).into())
            },
        },
        Builtin {
            name: "Math.clz32",
            forms: &["n"],
            summary: "Counts the zeros in front of a whole number that is written in 32 bits.",
            example: "print(Math.clz32(255));",
            effects: Effects::PURE,
            run: |_, args| unary(args, |n| wrap_to_u32(n).leading_zeros().into()),
        },
    ],
    ..Topic::EMPTY
};

fn hypot(_: &mut Context, args: Args) -> Outcome {
    let sides: SmallVec<[f64; 4]> = (0..args.len()).map(|index| args.number(index)).collect::<Outcome<_>>()?;
    Ok(hypotenuse(&sides).into())
}
