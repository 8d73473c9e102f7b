//! Chance and noise.

use crate::api::{Args, Builtin, Context, Effects, SketchSetting, Topic};
use crate::math::scalar::wrap_to_u32;
use crate::value::{Outcome, Value};

pub static TOPIC: Topic = Topic {
    title: "Random",
    functions: &[
        Builtin {
            name: "random",
            forms: &["[max]", "min, max", "choices"],
            summary: "Gives a random number from `min` (or 0) up to but not including `max` (or 1). Given an \
                      array, picks one of its items.",
            example: "print(random(10), random([\"heads\", \"tails\"]));",
            effects: Effects::RANDOM,
            run: random,
        },
        Builtin {
            name: "Math.random",
            forms: &[""],
            summary: "Gives a random number from 0 up to but not including 1. It follows from the run's seed, but \
                      takes none of `random`'s numbers, and `randomSeed` does not affect it.",
            example: "circle(Math.random() * width, 50, 8);",
            effects: Effects::RANDOM,
            run: |cx, _| Ok(cx.random.side_unit().into()),
        },
        Builtin {
            name: "randomGaussian",
            forms: &["[mean], [deviation]"],
            summary: "Gives a random number that is usually near the mean: within one deviation, two times in \
                      three.",
            example: "circle(randomGaussian(50, 10), 50, 8);",
            effects: Effects::RANDOM,
            run: |cx, args| Ok((cx.random.gaussian() * args.number_or(1, 1.0)? + args.number_or(0, 0.0)?).into()),
        },
        Builtin {
            name: "randomSeed",
            forms: &["seed"],
            summary: "Makes `random` give the same numbers on every run.",
            example: "randomSeed(99);\nprint(random());",
            effects: Effects::RANDOM.and(Effects::OUTSIDE),
            run: |cx, args| {
                cx.random.reseed(wrap_to_u32(args.number(0)?));
                Ok(Value::UNIT)
            },
        },
        Builtin {
            name: "shuffle",
            forms: &["array, [inPlace]"],
            summary: "Gives a copy of an array in random order. With `true`, shuffles the array itself.",
            example: "print(shuffle([1, 2, 3, 4]));",
            effects: Effects::RANDOM.and(Effects::HEAP),
            run: shuffle,
        },
        Builtin {
            name: "noise",
            forms: &["x, [y], [z], [w]"],
            summary: "Gives a number from 0 to 1 that wanders smoothly as the coordinates change. Small steps, \
                      such as 0.01, give gentle changes. For a seamless loop, take `z` and `w` round a circle: \
                      `noise(x, y, 1 + cos(angle), 1 + sin(angle))`.",
            example: "for x in 0..100 {\n    point(x, 100 * noise(x * 0.02));\n}",
            effects: Effects::PURE,
            run: noise,
        },
        Builtin {
            name: "noiseDetail",
            forms: &["octaves, [falloff]"],
            summary: "Sets how many layers `noise` adds up (4 at first, 64 at most), and how strong each is \
                      beside the one before (0.5).",
            example: "noiseDetail(2, 0.3);\nprint(noise(0.5));",
            effects: Effects::sets(SketchSetting::NoiseDetail, 0),
            run: |cx, args| {
                cx.noise.set_detail(args.number(0)?, args.number_or(1, 0.5)?);
                Ok(Value::UNIT)
            },
        },
        Builtin {
            name: "noiseSeed",
            forms: &["seed"],
            summary: "Makes `noise` give the same pattern on every run.",
            example: "noiseSeed(99);\nprint(noise(0.5));",
            effects: Effects::sets(SketchSetting::NoiseSeed, 0),
            run: |cx, args| {
                cx.noise.seed(wrap_to_u32(args.number(0)?));
                Ok(Value::UNIT)
            },
        },
    ],
    ..Topic::EMPTY
};

fn random(cx: &mut Context, args: Args) -> Outcome {
    match *args.0 {
        [] => Ok(cx.random.unit().into()),
        [only] => match (only.as_number(), cx.heap.array(only)) {
            (Some(max), _) => Ok((cx.random.unit() * max).into()),
            (_, Some(choices)) => Ok(choices.get(cx.random.index(choices.len())).copied().unwrap_or_default()),
            _ => Err(args.wrong(0, "a number or an array")),
        },
        _ => Ok(cx.random.between(args.number(0)?, args.number(1)?).into()),
    }
}

fn shuffle(cx: &mut Context, args: Args) -> Outcome {
    let array = if args.boolean_or(1, false)? { args.get(0) } else { cx.heap.shallow_copy(args.get(0)) };
    cx.random.shuffle(cx.heap.array_mut(array).ok_or_else(|| args.wrong(0, "an array"))?);
    Ok(array)
}

fn noise(cx: &mut Context, args: Args) -> Outcome {
    Ok(Value::number(match args.len() {
        1 => cx.noise.at::<1>(args.numbers(0)?),
        2 => cx.noise.at::<2>(args.numbers(0)?),
        3 => cx.noise.at::<3>(args.numbers(0)?),
        _ => cx.noise.in_four_dimensions(args.numbers(0)?),
    }))
}
