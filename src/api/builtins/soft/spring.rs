//! `VerletSpring2D` and its kinds: they move two particles towards a distance from each other.

use super::arguments::{finite, not_negative, particle, set_number, this};
use super::fields::Item;
use super::show::show;
use super::step::relax;
use crate::api::{Args, Builtin, Context, Effects};
use crate::value::{Heap, Outcome, Symbol, Value};

pub const END_FIELDS: [Symbol; 2] = [Symbol::letter(b'a'), Symbol::letter(b'b')];

pub const PLAIN: &[Builtin] = &[Builtin {
    name: "constructor",
    forms: &["a, b, restLength, strength"],
    summary: "Makes a spring between two particles, with fields of these four names. A strength of 0.01 is \
                  soft, and 1 is as stiff as a rod.",
    example: "let a = VerletParticle2D(20, 50);\nlet b = VerletParticle2D(80, 50);\nlet spring = \
                  VerletSpring2D(a, b, 40, 0.1);\nspring.show();",
    effects: Effects::HEAP,
    run: |cx, args| construct(cx, args, false),
}];

pub const MIN_DISTANCE: &[Builtin] = &[Builtin {
    name: "constructor",
    forms: &["a, b, restLength, strength"],
    summary: "Makes a spring that pushes two particles apart while they are nearer than its rest length, and \
                  never pulls.",
    example: "let a = VerletParticle2D(20, 50);\nlet b = VerletParticle2D(80, \
                  50);\nVerletMinDistanceSpring2D(a, b, 80, 0.1).update();\nprint(a.distanceTo(b));",
    effects: Effects::HEAP,
    run: |cx, args| construct(cx, args, true),
}];

pub const CONSTRAINED: &[Builtin] = &[Builtin {
    name: "constructor",
    forms: &["a, b, restLength, strength, [limit]"],
    summary: "Makes a spring that moves just as a `VerletSpring2D` does. As in toxiclibs.js, the `limit` is \
                  kept but has no effect.",
    example: "let a = VerletParticle2D(20, 50);\nlet b = VerletParticle2D(80, \
                  50);\nVerletConstrainedSpring2D(a, b, 40, 0.1).show();",
    effects: Effects::HEAP,
    run: |cx, args| {
        construct(cx, args, false)?;
        Ok(this(args).set(&mut cx.heap, "limit", args.number_or(5, f64::MAX)?))
    },
}];

/// What every kind of spring has.
pub const METHODS: &[Builtin] = &[
    Builtin {
        name: "show",
        forms: &[""],
        summary: "Draws a black line between the two particles.",
        example: "let a = VerletParticle2D(20, 50);\nlet b = VerletParticle2D(80, 50);\nlet spring = \
                  VerletSpring2D(a, b, 40, 0.1);\nspring.show();",
        effects: Effects::DRAWS.and(Effects::HEAP),
        run: |cx, args| show(cx, &[args.get(0)], &[]),
    },
    Builtin {
        name: "getRestLength",
        forms: &[""],
        summary: "The length that the spring tries to have.",
        example: "let a = VerletParticle2D(20, 50);\nlet b = VerletParticle2D(80, 50);\nlet spring = \
                  VerletSpring2D(a, b, 40, 0.1);\nprint(spring.getRestLength());",
        effects: Effects::READS,
        run: |cx, args| this(args).get(&cx.heap, "restLength"),
    },
    Builtin {
        name: "setRestLength",
        forms: &["length"],
        summary: "Sets the length that the spring tries to have.",
        example: "let a = VerletParticle2D(20, 50);\nlet b = VerletParticle2D(80, 50);\nlet spring = \
                  VerletSpring2D(a, b, 40, 0.1);\nspring.setRestLength(70);",
        effects: Effects::HEAP,
        run: |cx, args| set_number(cx, args, "restLength"),
    },
    Builtin {
        name: "getStrength",
        forms: &[""],
        summary: "The strength.",
        example: "let a = VerletParticle2D(20, 50);\nlet b = VerletParticle2D(80, 50);\nlet spring = \
                  VerletSpring2D(a, b, 40, 0.1);\nprint(spring.getStrength());",
        effects: Effects::READS,
        run: |cx, args| this(args).get(&cx.heap, "strength"),
    },
    Builtin {
        name: "setStrength",
        forms: &["strength"],
        summary: "Sets the share of its stretch that the spring takes back in each iteration, from 0 to 1.",
        example: "let a = VerletParticle2D(20, 50);\nlet b = VerletParticle2D(80, 50);\nlet spring = \
                  VerletSpring2D(a, b, 40, 0.1);\nspring.setStrength(0.5);",
        effects: Effects::HEAP,
        run: |cx, args| set_number(cx, args, "strength"),
    },
    Builtin {
        name: "lockA",
        forms: &["isLocked"],
        summary: "With `true`, this spring no longer moves `a`. Other springs and forces still do.",
        example: "let a = VerletParticle2D(20, 50);\nlet b = VerletParticle2D(80, 50);\nlet spring = \
                  VerletSpring2D(a, b, 40, 0.1);\nspring.lockA(true);",
        effects: Effects::HEAP,
        run: |cx, args| Ok(this(args).set(&mut cx.heap, "isALocked", args.boolean_or(1, true)?)),
    },
    Builtin {
        name: "lockB",
        forms: &["isLocked"],
        summary: "With `true`, this spring no longer moves `b`.",
        example: "let a = VerletParticle2D(20, 50);\nlet b = VerletParticle2D(80, 50);\nlet spring = \
                  VerletSpring2D(a, b, 40, 0.1);\nspring.lockB(true);",
        effects: Effects::HEAP,
        run: |cx, args| Ok(this(args).set(&mut cx.heap, "isBLocked", args.boolean_or(1, true)?)),
    },
    Builtin {
        name: "update",
        forms: &[""],
        summary: "Pulls once. A world does this for all its springs by itself, without calling this method.",
        example: "let a = VerletParticle2D(20, 50);\nlet b = VerletParticle2D(80, 50);\nlet spring = \
                  VerletSpring2D(a, b, 40, 0.1);\nspring.update();\nprint(a.distanceTo(b));",
        effects: Effects::HEAP,
        run: |cx, args| relax(&mut cx.heap, &[args.get(0)], 1).map(|()| Value::UNIT),
    },
];

fn construct(cx: &mut Context, args: Args, pushes_only: bool) -> Outcome {
    let (spring, heap) = (this(args), &mut cx.heap);
    let fields: [(&str, Value); 5] = [
        ("a", particle(heap, args, 1)?.0),
        ("b", particle(heap, args, 2)?.0),
        ("restLength", not_negative(args, 3)?.into()),
        ("strength", finite(args, 4)?.into()),
        ("pushesOnly", pushes_only.into()),
    ];
    for (name, content) in fields {
        spring.set(heap, name, content);
    }
    Ok(Value::UNIT)
}

pub fn ends(heap: &Heap, spring: Item) -> Outcome<[Item; 2]> {
    let [a, b] = END_FIELDS.map(|end| spring.part(heap, end, "a VerletParticle2D"));
    Ok([a?, b?])
}
