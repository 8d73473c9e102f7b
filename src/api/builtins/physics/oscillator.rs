//! `Oscillator`: a ball that swings on two axes at once.

use glam::DVec3;

use super::{Body, canvas_size, show};
use crate::api::{Args, Builtin, Context, Effects, Owner, Topic};
use crate::value::{Fault, Outcome, Symbol, Value};

pub static TOPIC: Topic = Topic {
    title: "Physics",
    owner: Owner::Class("Oscillator"),
    functions: &[
        Builtin {
            name: "constructor",
            forms: &[""],
            summary: "Makes a ball that swings on each axis at a random rate and by a random amount. It has the \
                      vectors `angle`, `angleVelocity`, `amplitude` and `center`.",
            example: "Oscillator().show();",
            effects: Effects::RANDOM.and(Effects::HEAP),
            run: construct,
        },
        Builtin {
            name: "update",
            forms: &[""],
            summary: "Swings on by one frame.",
            example: "let o = Oscillator();\no.update();\nprint(o.angle);",
            effects: Effects::HEAP,
            run: update,
        },
        Builtin {
            name: "show",
            forms: &[""],
            summary: "Draws the ball, and a line to it from the centre.",
            example: "Oscillator().show();",
            effects: Effects::DRAWS.and(Effects::HEAP),
            run: |cx, args| {
                let field = |name| Body::receiver(args).vector(cx, name);
                let center = field(Symbol::CENTER)?;
                let ball = center + field(Symbol::ANGLE)?.map(f64::sin) * field(Symbol::AMPLITUDE)?;
                show(cx, Some([center, ball]), Some((ball, 16.0)))
            },
        },
    ],
    ..Topic::EMPTY
};

fn construct(cx: &mut Context, args: Args) -> Outcome {
    if cx.at_top_level {
        return Err(Fault::new("An `Oscillator` needs the size of the canvas, which is made in `setup`.")
            .hint("Make it in `setup`, after `createCanvas`."));
    }
    let center = canvas_size(cx) / 2.0;
    let velocity = DVec3::new(cx.random.between(-0.05, 0.05), cx.random.between(-0.05, 0.05), 0.0);
    let amplitude = DVec3::new(cx.random.between(20.0, center.x), cx.random.between(20.0, center.y), 0.0);
    let vectors = [
        (Symbol::ANGLE, DVec3::ZERO),
        (Symbol::ANGLE_VELOCITY, velocity),
        (Symbol::AMPLITUDE, amplitude),
        (Symbol::CENTER, center.extend(0.0)),
    ];
    Body::receiver(args).construct(cx, &vectors, &[])
}

fn update(cx: &mut Context, args: Args) -> Outcome {
    let body = Body::receiver(args);
    let angle = body.vector(cx, Symbol::ANGLE)? + body.vector(cx, Symbol::ANGLE_VELOCITY)?;
    body.set_vector(cx, Symbol::ANGLE, angle);
    Ok(Value::UNIT)
}
