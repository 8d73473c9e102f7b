//! `Pendulum`: a bob that swings on an arm.

use std::f64::consts::FRAC_PI_4;

use super::{Body, place, runaway, show};
use crate::api::{Args, Builtin, Context, Effects, Owner, Topic};
use crate::physics::Pendulum;
use crate::value::{Outcome, Symbol, Value};

const LENGTH: Symbol = Symbol::letter(b'r');

pub static TOPIC: Topic = Topic {
    title: "Physics",
    owner: Owner::Class("Pendulum"),
    functions: &[
        Builtin {
            name: "constructor",
            forms: &["x, y, r"],
            summary: "Makes a pendulum with an arm of length `r`. It has `pivot`, `r`, `angle` (radians from \
                      straight down), `angleVelocity`, `angleAcceleration`, `gravity` (0.4), `damping` (0.99) \
                      and the bob's radius `ballr` (24). Lengths are in pixels and times in frames. At 60 frames a \
                      second and S pixels to a metre, the Earth's gravity is 9.81 * S / 3600.",
            example: "Pendulum(30, 0, 60).show();",
            effects: Effects::HEAP,
            run: construct,
        },
        Builtin {
            name: "update",
            forms: &[""],
            summary: "Swings on by one frame: it changes `angleVelocity`, adds that to `angle`, then applies \
                      `damping`. That is the semi-implicit Euler method, with a step of one frame.",
            example: "let p = Pendulum(50, 0, 60);\np.update();\nprint(p.angle);",
            effects: Effects::HEAP,
            run: update,
        },
        Builtin {
            name: "kineticEnergy",
            forms: &[""],
            summary: "The energy of the swing, for a bob of mass 1: half the bob's speed squared.",
            example: "let p = Pendulum(50, 0, 60);\np.update();\nprint(p.kineticEnergy());",
            effects: Effects::READS,
            run: |cx, args| Ok(read(cx, Body::receiver(args))?.kinetic_energy().into()),
        },
        Builtin {
            name: "potentialEnergy",
            forms: &[""],
            summary: "The energy of the bob's height above its lowest point, for a bob of mass 1.",
            example: "print(Pendulum(50, 0, 60).potentialEnergy());",
            effects: Effects::READS,
            run: |cx, args| Ok(potential_energy(cx, Body::receiver(args))?.into()),
        },
        Builtin {
            name: "energy",
            forms: &[""],
            summary: "Its kinetic and potential energy together. With a `damping` of 1 it wavers a little in each \
                      swing, but neither grows nor fades. If a metre is S pixels, multiply by (60 / S)² for joules \
                      per kilogram.",
            example: "print(Pendulum(50, 0, 60).energy());",
            effects: Effects::READS,
            run: |cx, args| {
                let body = Body::receiver(args);
                Ok((read(cx, body)?.kinetic_energy() + potential_energy(cx, body)?).into())
            },
        },
        Builtin {
            name: "draggable",
            forms: &[""],
            summary: "Lets the mouse pick the bob up. Call it in every frame. Tells whether the bob is being held.",
            example: "let p = Pendulum(50, 0, 60);\n\nfn draw() {\n    background(255);\n    p.update();\n \
                      p.draggable();\n    p.show();\n}",
            effects: Effects::HEAP,
            run: draggable,
        },
        Builtin {
            name: "show",
            forms: &[""],
            summary: "Draws the arm and the bob.",
            example: "Pendulum(30, 0, 60).show();",
            effects: Effects::DRAWS.and(Effects::HEAP),
            run: |cx, args| {
                let body = Body::receiver(args);
                let pendulum = read(cx, body)?;
                show(
                    cx,
                    Some([pendulum.pivot, pendulum.bob()]),
                    Some((pendulum.bob(), body.number(cx, Symbol::BALLR)?)),
                )
            },
        },
    ],
    properties: &[Builtin {
        name: "bob",
        forms: &[],
        summary: "Where the bob is, as a new vector. To move the bob, set `angle` or `r`.",
        example: "print(Pendulum(50, 0, 60).bob);",
        effects: Effects::HEAP,
        run: |cx, args| Ok(cx.heap.new_vector(read(cx, Body::receiver(args))?.bob())),
    }],
    ..Topic::EMPTY
};

fn construct(cx: &mut Context, args: Args) -> Outcome {
    Body::receiver(args).construct(
        cx,
        &[(Symbol::PIVOT, place(args)?)],
        &[
            (LENGTH, args.number(3)?),
            (Symbol::ANGLE, FRAC_PI_4),
            (Symbol::ANGLE_VELOCITY, 0.0),
            (Symbol::ANGLE_ACCELERATION, 0.0),
            (Symbol::GRAVITY, 0.4),
            (Symbol::DAMPING, 0.99),
            (Symbol::BALLR, 24.0),
        ],
    )
}

fn read(cx: &Context, body: Body) -> Outcome<Pendulum> {
    Ok(Pendulum { pivot: body.vector(cx, Symbol::PIVOT)?, length: body.number(cx, LENGTH)?, spin: body.spin(cx)? })
}

fn potential_energy(cx: &Context, body: Body) -> Outcome<f64> {
    Ok(read(cx, body)?.potential_energy(body.number(cx, Symbol::GRAVITY)?))
}

fn update(cx: &mut Context, args: Args) -> Outcome {
    let body = Body::receiver(args);
    if !body.is_held(cx) {
        let mut pendulum = read(cx, body)?;
        let acceleration = pendulum.step(body.number(cx, Symbol::GRAVITY)?, body.number(cx, Symbol::DAMPING)?);
        if !pendulum.spin.is_finite() {
            let fields = [Symbol::ANGLE, Symbol::ANGLE_VELOCITY, Symbol::GRAVITY];
            return Err(runaway::step(cx, body, &fields, "Its arm `r` is too short for its `gravity`."));
        }
        body.set_spin(cx, pendulum.spin);
        body.set_numbers(cx, &[(Symbol::ANGLE_ACCELERATION, acceleration)]);
    }
    Ok(Value::UNIT)
}

fn draggable(cx: &mut Context, args: Args) -> Outcome {
    let body = Body::receiver(args);
    let (mut pendulum, radius) = (read(cx, body)?, body.number(cx, Symbol::BALLR)?);
    let Some(target) = body.dragged_to(cx, pendulum.bob(), radius) else { return Ok(Value::FALSE) };
    pendulum.point_at(target);
    body.set_spin(cx, pendulum.spin);
    Ok(Value::TRUE)
}
