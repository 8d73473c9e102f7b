//! `Spring`: pulls on any object that has a `position` and an `applyForce`.

use glam::DVec3;

use super::mover::write_ball;
use super::{Body, place, runaway, show};
use crate::api::{Args, Builtin, Context, Effects, Owner, Topic};
use crate::physics::{Ball, Spring};
use crate::value::{Outcome, Symbol, Value};

const STIFFNESS: Symbol = Symbol::letter(b'k');

pub static TOPIC: Topic = Topic {
    title: "Physics",
    owner: Owner::Class("Spring"),
    functions: &[
        Builtin {
            name: "constructor",
            forms: &["x, y, restLength"],
            summary: "Makes a spring that hangs from a point. It has `anchor`, `restLength` and the stiffness \
                      `k` (0.2), which is the force for each pixel of stretch. At 60 frames a second, and with a \
                      mass of 1 as a kilogram, multiply `k` by 3600 for N/m. The bob's own `update` moves it: for a \
                      Mover that is semi-implicit Euler, which holds steady while `k` is under 4 times the mass.",
            example: "Spring(50, 10, 40).show();",
            effects: Effects::HEAP,
            run: |cx, args| {
                Body::receiver(args).construct(
                    cx,
                    &[(Symbol::ANCHOR, place(args)?)],
                    &[(Symbol::REST_LENGTH, args.number(3)?), (STIFFNESS, 0.2)],
                )
            },
        },
        Builtin {
            name: "connect",
            forms: &["bob", "a, b"],
            summary: "Pulls a bob towards its rest length from the anchor, or two bobs towards that distance \
                      from each other. A bob is any object with `position` and `applyForce`.",
            example: "let bob = Mover(50, 80);\nSpring(50, 10, 40).connect(bob);\nprint(bob.acceleration);",
            effects: Effects::CALLS_BACK,
            run: connect,
        },
        Builtin {
            name: "constrainLength",
            forms: &["bob, min, max"],
            summary: "Moves a bob that is too near the anchor, or too far from it, to the nearer bound and stops \
                      it.",
            example: "let bob = Mover(50, 300);\nSpring(50, 10, 40).constrainLength(bob, 20, 60);\nbob.show();",
            effects: Effects::HEAP,
            run: constrain_length,
        },
        Builtin {
            name: "energy",
            forms: &["bob", "a, b"],
            summary: "The energy that it stores when stretched to a bob, or between two: half of `k` times the \
                      stretch squared. If a metre is S pixels, multiply by (60 / S)² for joules.",
            example: "print(Spring(50, 10, 40).energy(Mover(50, 80)));",
            effects: Effects::READS,
            run: |cx, args| {
                let [near, far] = ends(cx, args)?;
                Ok(read(cx, Body::receiver(args))?.energy(near - far).into())
            },
        },
        Builtin {
            name: "show",
            forms: &[""],
            summary: "Draws the anchor.",
            example: "Spring(50, 10, 40).show();",
            effects: Effects::DRAWS.and(Effects::HEAP),
            run: |cx, args| show(cx, None, Some((Body::receiver(args).vector(cx, Symbol::ANCHOR)?, 5.0))),
        },
        Builtin {
            name: "showLine",
            forms: &["bob", "a, b"],
            summary: "Draws a line from the anchor to a bob, or between two bobs.",
            example: "Spring(50, 10, 40).showLine(Mover(70, 80));",
            effects: Effects::DRAWS.and(Effects::HEAP),
            run: |cx, args| show(cx, Some(ends(cx, args)?), None),
        },
    ],
    ..Topic::EMPTY
};

fn read(cx: &Context, body: Body) -> Outcome<Spring> {
    Ok(Spring { rest_length: body.number(cx, Symbol::REST_LENGTH)?, stiffness: body.number(cx, STIFFNESS)? })
}

fn position(cx: &Context, args: Args, index: usize) -> Outcome<DVec3> {
    Body::argument(args, index)?.vector(cx, Symbol::POSITION)
}

/// Where the first bob is, then the second bob or the anchor.
fn ends(cx: &Context, args: Args) -> Outcome<[DVec3; 2]> {
    let near = position(cx, args, 1)?;
    Ok([near, if args.len() > 2 { position(cx, args, 2)? } else { Body::receiver(args).vector(cx, Symbol::ANCHOR)? }])
}

fn connect(cx: &mut Context, args: Args) -> Outcome {
    let body = Body::receiver(args);
    let spring = read(cx, body)?;
    let [near, far] = ends(cx, args)?;
    let force = spring.force(near - far);
    if !force.is_finite() {
        return Err(runaway::spring(cx, body, spring, &args.0[1..]));
    }
    for (&bob, force) in args.0[1..].iter().zip([force, -force]) {
        Body(bob).apply_force(cx, force)?;
    }
    Ok(Value::UNIT)
}

fn constrain_length(cx: &mut Context, args: Args) -> Outcome {
    let anchor = Body::receiver(args).vector(cx, Symbol::ANCHOR)?;
    if let Some(offset) = Spring::constrained(position(cx, args, 1)? - anchor, args.number(2)?, args.number(3)?) {
        write_ball(cx, Body(args.get(1)), Ball { position: anchor + offset, velocity: DVec3::ZERO });
    }
    Ok(Value::UNIT)
}
