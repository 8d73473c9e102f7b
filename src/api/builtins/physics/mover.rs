//! `Mover`: a ball that forces push about.

use glam::DVec3;

use super::{Body, canvas_size, place, runaway, show};
use crate::api::builtins::math::vector::components;
use crate::api::{Args, Builtin, Context, Effects, Owner, Topic};
use crate::physics::{Ball, attraction, resistance};
use crate::value::{Outcome, Symbol, Value};

/// The fields that `update` moves a ball by.
const MOTION: [Symbol; 6] = [
    Symbol::POSITION,
    Symbol::VELOCITY,
    Symbol::ACCELERATION,
    Symbol::ANGLE,
    Symbol::ANGLE_VELOCITY,
    Symbol::ANGLE_ACCELERATION,
];

pub static TOPIC: Topic = Topic {
    title: "Physics",
    owner: Owner::Class("Mover"),
    functions: &[
        Builtin {
            name: "constructor",
            forms: &["x, y, [mass]"],
            summary: "Makes a ball that forces can move. It has `position`, `velocity`, `acceleration`, `mass` \
                      (1), `radius` (16), `damping` (1), `topSpeed` (unlimited), `angle`, `angleVelocity` and \
                      `angleAcceleration`. Lengths are in pixels and times in frames, so a velocity is in pixels \
                      per frame. At 60 frames a second and S pixels to a metre, multiply a velocity by 60 / S for \
                      m/s, and an acceleration by 3600 / S for m/s².",
            example: "let ball = Mover(50, 50);\nball.show();",
            effects: Effects::HEAP,
            run: construct,
        },
        Builtin {
            name: "applyForce",
            forms: &["force", "x, y"],
            summary: "Adds the force, divided by the mass, to the acceleration.",
            example: "let ball = Mover(50, 50, 2);\nball.applyForce(createVector(0, \
                      1));\nprint(ball.acceleration);",
            effects: Effects::HEAP,
            run: apply_force,
        },
        Builtin {
            name: "update",
            forms: &[""],
            summary: "Moves on by one frame, and clears the acceleration. The velocity changes first, and the new \
                      velocity moves the ball. That is the semi-implicit Euler method, with a step of one frame.",
            example: "let ball = Mover(50, 50);\nball.velocity.x = 3;\nball.update();\nprint(ball.position);",
            effects: Effects::HEAP,
            run: update,
        },
        Builtin {
            name: "edges",
            forms: &["[bounce]"],
            summary: "Keeps the ball inside the canvas. A bounce of 1 loses no speed, and 0 loses all.",
            example: "let ball = Mover(200, 50);\nball.edges(0.9);\nball.show();",
            effects: Effects::HEAP,
            run: |cx, args| {
                let (area, radius) = (canvas_size(cx), Body::receiver(args).number(cx, Symbol::RADIUS)?);
                let bounce = args.number_or(1, 1.0)?;
                change_ball(cx, Body::receiver(args), |ball| ball.bounce_inside(area, radius, bounce))?;
                check_bounce(read_ball(cx, Body::receiver(args))?, bounce)
            },
        },
        Builtin {
            name: "wrap",
            forms: &["[margin]"],
            summary: "Brings a ball whose centre has left the canvas back in at the opposite side. \
                      With its radius as the margin, it goes out of sight first.",
            example: "let ball = Mover(130, 50);\nball.wrap();\nball.show();",
            effects: Effects::HEAP,
            run: |cx, args| {
                let (area, margin) = (canvas_size(cx), args.number_or(1, 0.0)?.max(0.0));
                change_ball(cx, Body::receiver(args), |ball| ball.wrap(area, margin))
            },
        },
        Builtin {
            name: "applyFriction",
            forms: &["c"],
            summary: "Applies a force of size `c` against the motion.",
            example: "let ball = Mover(50, 50);\nball.velocity.x = \
                      3;\nball.applyFriction(0.1);\nprint(ball.acceleration);",
            effects: Effects::CALLS_BACK,
            run: |cx, args| resist(cx, args, |_| 1.0),
        },
        Builtin {
            name: "applyDrag",
            forms: &["c"],
            summary: "Applies a force against the motion, of `c` times the speed squared.",
            example: "let ball = Mover(50, 50);\nball.velocity.x = \
                      3;\nball.applyDrag(0.1);\nprint(ball.acceleration);",
            effects: Effects::CALLS_BACK,
            run: |cx, args| resist(cx, args, DVec3::length_squared),
        },
        Builtin {
            name: "attract",
            forms: &["other, [G]"],
            summary: "Pulls another ball by gravity. The distance counts as no less than 5 and no more than 25.",
            example: "let moon = Mover(70, 50);\nMover(50, 50, 20).attract(moon);\nprint(moon.acceleration);",
            effects: Effects::CALLS_BACK,
            run: attract,
        },
        Builtin {
            name: "collide",
            forms: &["other, [bounce]"],
            summary: "Pushes two overlapping balls apart and bounces them off each other. Tells whether they \
                      touched.",
            example: "let a = Mover(40, 50);\nlet b = Mover(60, 50);\na.collide(b);\na.show();\nb.show();",
            effects: Effects::HEAP,
            run: collide,
        },
        Builtin {
            name: "kineticEnergy",
            forms: &[""],
            summary: "The energy of its motion: half its mass times its speed squared.",
            example: "let ball = Mover(50, 50, 2);\nball.velocity.x = 3;\nprint(ball.kineticEnergy());",
            effects: Effects::READS,
            run: |cx, args| Ok(kinetic_energy(cx, args)?.into()),
        },
        Builtin {
            name: "potentialEnergy",
            forms: &["gravity, [ground]"],
            summary: "The energy of its height: its mass, times the acceleration `gravity`, times how far it is above \
                      the y of the `ground`, which is the bottom of the canvas unless you give it.",
            example: "print(Mover(50, 20, 2).potentialEnergy(0.1));",
            effects: Effects::READS,
            run: |cx, args| Ok(potential_energy(cx, args)?.into()),
        },
        Builtin {
            name: "energy",
            forms: &["[gravity], [ground]"],
            summary: "Its kinetic and potential energy together. With no `gravity`, that is the kinetic energy. If \
                      a metre is S pixels and a mass of 1 is a kilogram, multiply by (60 / S)² for joules.",
            example: "let ball = Mover(50, 20);\nball.velocity.x = 3;\nprint(ball.energy(0.1));",
            effects: Effects::READS,
            run: |cx, args| Ok((kinetic_energy(cx, args)? + potential_energy(cx, args)?).into()),
        },
        Builtin {
            name: "draggable",
            forms: &[""],
            summary: "Lets the mouse pick the ball up. Call it in every frame. Tells whether the ball is being \
                      held.",
            example: "let ball = Mover(50, 50);\n\nfn draw() {\n    background(255);\n    ball.draggable();\n \
                      ball.show();\n}",
            effects: Effects::HEAP,
            run: draggable,
        },
        Builtin {
            name: "show",
            forms: &[""],
            summary: "Draws the ball in grey.",
            example: "Mover(50, 50).show();",
            effects: Effects::DRAWS.and(Effects::HEAP),
            run: |cx, args| show(cx, None, Some(outline(cx, Body::receiver(args))?)),
        },
    ],
    ..Topic::EMPTY
};

fn construct(cx: &mut Context, args: Args) -> Outcome {
    let mass = Some(args.number_or(3, 1.0)?).filter(|&mass| mass > 0.0).ok_or_else(|| args.wrong(3, "more than 0"))?;
    Body::receiver(args).construct(
        cx,
        &[(Symbol::POSITION, place(args)?), (Symbol::VELOCITY, DVec3::ZERO), (Symbol::ACCELERATION, DVec3::ZERO)],
        &[
            (Symbol::MASS, mass),
            (Symbol::RADIUS, 16.0),
            (Symbol::DAMPING, 1.0),
            (Symbol::TOP_SPEED, f64::INFINITY),
            (Symbol::ANGLE, 0.0),
            (Symbol::ANGLE_VELOCITY, 0.0),
            (Symbol::ANGLE_ACCELERATION, 0.0),
        ],
    )
}

/// The centre and the radius.
fn outline(cx: &Context, body: Body) -> Outcome<(DVec3, f64)> {
    Ok((body.vector(cx, Symbol::POSITION)?, body.number(cx, Symbol::RADIUS)?))
}

fn kinetic_energy(cx: &Context, args: Args) -> Outcome<f64> {
    let body = Body::receiver(args);
    Ok(body.mass(cx)? * body.vector(cx, Symbol::VELOCITY)?.length_squared() / 2.0)
}

fn potential_energy(cx: &Context, args: Args) -> Outcome<f64> {
    let body = Body::receiver(args);
    let (gravity, ground) = (args.number_or(1, 0.0)?, args.number_or(2, canvas_size(cx).y)?);
    Ok(body.mass(cx)? * gravity * (ground - body.vector(cx, Symbol::POSITION)?.y))
}

fn read_ball(cx: &Context, body: Body) -> Outcome<Ball> {
    Ok(Ball { position: body.vector(cx, Symbol::POSITION)?, velocity: body.vector(cx, Symbol::VELOCITY)? })
}

pub(super) fn write_ball(cx: &mut Context, body: Body, ball: Ball) {
    body.set_vector(cx, Symbol::POSITION, ball.position);
    body.set_vector(cx, Symbol::VELOCITY, ball.velocity);
}

fn change_ball(cx: &mut Context, body: Body, change: impl FnOnce(&mut Ball)) -> Outcome {
    let mut ball = read_ball(cx, body)?;
    change(&mut ball);
    write_ball(cx, body, ball);
    Ok(Value::UNIT)
}

fn apply_force(cx: &mut Context, args: Args) -> Outcome {
    let force = if args.len() == 2 { args.vector(&cx.heap, 1)? } else { components(cx, args, 1, 0.0)? };
    if !force.is_finite() {
        return Err(runaway::force(force));
    }
    let body = Body::receiver(args);
    let mass = body.mass(cx)?;
    let acceleration = body.vector(cx, Symbol::ACCELERATION)? + force / mass;
    if !acceleration.is_finite() {
        return Err(body
            .spoilt_field(cx, &[Symbol::ACCELERATION])
            .unwrap_or_else(|| runaway::too_light(cx, body, mass)));
    }
    body.set_vector(cx, Symbol::ACCELERATION, acceleration);
    Ok(Value::UNIT)
}

fn update(cx: &mut Context, args: Args) -> Outcome {
    let body = Body::receiver(args);
    let acceleration = body.vector(cx, Symbol::ACCELERATION)?;
    if !body.is_held(cx) {
        let (mut ball, mut spin) = (read_ball(cx, body)?, body.spin(cx)?);
        ball.step(acceleration, body.number(cx, Symbol::DAMPING)?, body.number(cx, Symbol::TOP_SPEED)?);
        spin.step(body.number(cx, Symbol::ANGLE_ACCELERATION)?);
        if !(ball.is_finite() && spin.is_finite()) {
            return Err(runaway::step(cx, body, &MOTION, "Use weaker forces, more `mass`, or a `topSpeed`."));
        }
        body.set_spin(cx, spin);
        write_ball(cx, body, ball);
    }
    body.set_vector(cx, Symbol::ACCELERATION, DVec3::ZERO);
    Ok(Value::UNIT)
}

/// Stops a bounce that adds speed, once the speed is too great to work with.
fn check_bounce(ball: Ball, bounce: f64) -> Outcome {
    let is_to_blame = !(-1.0..=1.0).contains(&bounce) && !ball.velocity.length_squared().is_finite();
    if is_to_blame { Err(runaway::bounce(bounce)) } else { Ok(Value::UNIT) }
}

fn resist(cx: &mut Context, args: Args, scale: fn(DVec3) -> f64) -> Outcome {
    let (body, c) = (Body::receiver(args), args.number(1)?);
    let velocity = body.vector(cx, Symbol::VELOCITY)?;
    let force = resistance(velocity, c * scale(velocity));
    if !force.is_finite() {
        return Err(runaway::resistance(cx, body, c));
    }
    body.apply_force(cx, force)
}

fn attract(cx: &mut Context, args: Args) -> Outcome {
    let (body, other) = (Body::receiver(args), Body::argument(args, 1)?);
    let towards = body.vector(cx, Symbol::POSITION)? - other.vector(cx, Symbol::POSITION)?;
    let gravity = args.number_or(2, 1.0)?;
    let force = attraction(towards, gravity * body.mass(cx)? * other.mass(cx)?);
    if !force.is_finite() {
        let of_ball = |ball: Body| ball.spoilt_field(cx, &[Symbol::POSITION, Symbol::MASS]);
        let cause = runaway::spoilt_argument("G", gravity).or_else(|| of_ball(body)).or_else(|| of_ball(other));
        return Err(cause.unwrap_or_else(|| runaway::force(force)));
    }
    other.apply_force(cx, force)
}

fn collide(cx: &mut Context, args: Args) -> Outcome {
    let (body, other) = (Body::receiver(args), Body::argument(args, 1)?);
    let (mut first, mut second) = (read_ball(cx, body)?, read_ball(cx, other)?);
    let reach = body.number(cx, Symbol::RADIUS)? + other.number(cx, Symbol::RADIUS)?;
    // A ball in the hand does not give way.
    let mass = |body: Body| if body.is_held(cx) { Ok(f64::INFINITY) } else { body.mass(cx) };
    let bounce = args.number_or(2, 1.0)?;
    let touched = body.0 != other.0 && first.collide(&mut second, [mass(body)?, mass(other)?], reach, bounce);
    if touched {
        check_bounce(first, bounce)?;
        check_bounce(second, bounce)?;
        write_ball(cx, body, first);
        write_ball(cx, other, second);
    }
    Ok(touched.into())
}

fn draggable(cx: &mut Context, args: Args) -> Outcome {
    let body = Body::receiver(args);
    let (center, radius) = outline(cx, body)?;
    let Some(position) = body.dragged_to(cx, center, radius) else { return Ok(Value::FALSE) };
    write_ball(cx, body, Ball { position, velocity: DVec3::ZERO });
    Ok(Value::TRUE)
}
