//! `Body`: changing a body, and its methods.

use super::body::{BODY, Body, Solid};
use super::body_changes::{apply_force, change, move_to, rotate, scale, set, turn_to};
use super::record::{Allowed, new_point, next_id, point_argument};
use super::{outline, painting};
use crate::api::{Builtin, Effects, Owner, Topic};
use crate::value::Fault;

pub static TOPIC: Topic = Topic {
    title: super::TITLE,
    functions: &[
        Builtin {
            name: "Body.setPosition",
            forms: &["body, position, [updateVelocity]"],
            summary: "Moves a body to a point. With `true`, the jump also becomes its velocity.",
            example: "let box = Bodies.rectangle(50, 50, 40, 20);\n\
                      Body.setPosition(box, #{ x: 30, y: 70 });\n\
                      box.show();",
            effects: Effects::HEAP,
            run: |cx, args| {
                change(cx, args, |heap, body| move_to(body, point_argument(heap, args, 1, "The position")?, args, 2))
            },
        },
        Builtin {
            name: "Body.translate",
            forms: &["body, offset, [updateVelocity]"],
            summary: "Moves a body by an offset.",
            example: "let box = Bodies.rectangle(50, 50, 40, 20);\n\
                      Body.translate(box, #{ x: 0, y: 30 });\n\
                      box.show();",
            effects: Effects::HEAP,
            run: |cx, args| {
                change(cx, args, |heap, body| {
                    move_to(body, body.position + point_argument(heap, args, 1, "The offset")?, args, 2)
                })
            },
        },
        Builtin {
            name: "Body.setAngle",
            forms: &["body, angle, [updateVelocity]"],
            summary: "Turns a body to an angle. Bodies use radians, whatever `angleMode` says.",
            example: "let box = Bodies.rectangle(50, 50, 40, 20);\nBody.setAngle(box, PI / 4);\nbox.show();",
            effects: Effects::HEAP,
            run: |cx, args| change(cx, args, |_, body| turn_to(body, Allowed::Finite.argument(args, 1)?, args, 2)),
        },
        Builtin {
            name: "Body.rotate",
            forms: &["body, angle, [point], [updateVelocity]"],
            summary: "Turns a body further, about its centre or about a point.",
            example: "let box = Bodies.rectangle(50, 50, 40, 20);\nBody.rotate(box, 0.3);\nbox.show();",
            effects: Effects::HEAP,
            run: rotate,
        },
        Builtin {
            name: "Body.scale",
            forms: &["body, scaleX, scaleY, [point]"],
            summary: "Stretches a body along its own axes. Its mass changes with its area.",
            example: "let box = Bodies.rectangle(50, 50, 40, 20);\nBody.scale(box, 2, 2);\nbox.show();",
            effects: Effects::HEAP,
            run: scale,
        },
        Builtin {
            name: "Body.setVelocity",
            forms: &["body, velocity"],
            summary: "Sets how far a body moves in a sixtieth of a second.",
            example: "let box = Bodies.rectangle(50, 50, 40, 20);\n\
                      Body.setVelocity(box, createVector(3, -4));\n\
                      print(box.speed);",
            effects: Effects::HEAP,
            run: |cx, args| {
                change(cx, args, |heap, body| {
                    body.velocity = point_argument(heap, args, 1, "The velocity")?;
                    Ok(())
                })
            },
        },
        Builtin {
            name: "Body.setSpeed",
            forms: &["body, speed"],
            summary: "Sets a body's speed, and keeps its direction.",
            example: "let box = Bodies.rectangle(50, 50, 40, 20);\n\
                      Body.setVelocity(box, createVector(3, -4));\n\
                      Body.setSpeed(box, 10);\n\
                      print(box.velocity);",
            effects: Effects::HEAP,
            run: |cx, args| {
                change(cx, args, |_, body| {
                    body.velocity = body.velocity.normalize_or_zero() * Allowed::Finite.argument(args, 1)?;
                    Ok(())
                })
            },
        },
        Builtin {
            name: "Body.setAngularVelocity",
            forms: &["body, velocity"],
            summary: "Sets how many radians a body turns in a sixtieth of a second.",
            example: "let box = Bodies.rectangle(50, 50, 40, 20);\nBody.setAngularVelocity(box, 0.1);",
            effects: Effects::HEAP,
            run: |cx, args| {
                change(cx, args, |_, body| {
                    body.angular_velocity = Allowed::Finite.argument(args, 1)?;
                    Ok(())
                })
            },
        },
        Builtin {
            name: "Body.applyForce",
            forms: &["body, position, force"],
            summary: "Pushes a body at a point of the world, for the next step only. Forces are small: a body's \
                      weight is its `mass` times 0.001.",
            example: "let box = Bodies.rectangle(50, 50, 40, 20);\n\
                      Body.applyForce(box, box.position, createVector(0.01, 0));",
            effects: Effects::HEAP,
            run: apply_force,
        },
        Builtin {
            name: "Body.setStatic",
            forms: &["body, isStatic"],
            summary: "Fixes a body where it is, or frees it. While it is fixed its `mass` is infinite, its \
                      `friction` 1 and its `restitution` 0.",
            example: "let box = Bodies.rectangle(50, 50, 40, 20);\nBody.setStatic(box, true);\nprint(box.mass);",
            effects: Effects::HEAP,
            run: |cx, args| {
                change(cx, args, |_, body| {
                    body.set_static(args.boolean_or(1, true)?);
                    Ok(())
                })
            },
        },
        Builtin {
            name: "Body.setMass",
            forms: &["body, mass"],
            summary: "Sets a body's mass. Its `density` and `inertia` change in proportion.",
            example: "let box = Bodies.rectangle(50, 50, 40, 20);\nBody.setMass(box, 5);\nprint(box.density);",
            effects: Effects::HEAP,
            run: |cx, args| {
                change(cx, args, |_, body| {
                    body.set_mass(Allowed::PositiveOrInfinite.argument(args, 1)?);
                    Ok(())
                })
            },
        },
        Builtin {
            name: "Body.setDensity",
            forms: &["body, density"],
            summary: "Sets a body's mass for each square pixel.",
            example: "let box = Bodies.rectangle(50, 50, 40, 20);\nBody.setDensity(box, 0.01);\nprint(box.mass);",
            effects: Effects::HEAP,
            run: |cx, args| {
                change(cx, args, |_, body| {
                    body.set_density(Allowed::Positive.argument(args, 1)?);
                    Ok(())
                })
            },
        },
        Builtin {
            name: "Body.setInertia",
            forms: &["body, inertia"],
            summary: "Sets how hard a body is to turn. With `Infinity`, nothing turns it.",
            example: "let box = Bodies.rectangle(50, 50, 40, 20);\nBody.setInertia(box, Infinity);",
            effects: Effects::HEAP,
            run: |cx, args| {
                change(cx, args, |_, body| {
                    body.inertia = Allowed::PositiveOrInfinite.argument(args, 1)?;
                    Ok(())
                })
            },
        },
        Builtin {
            name: "Body.set",
            forms: &["body, options", "body, name, value"],
            summary: "Changes any of the options that a body is made with, apart from its shape.",
            example: "let box = Bodies.rectangle(50, 50, 40, 20);\n\
                      Body.set(box, #{ angle: 0.5, friction: 0 });\n\
                      box.show();",
            effects: Effects::HEAP,
            run: set,
        },
        Builtin {
            name: "Body.getVelocity",
            forms: &["body"],
            summary: "Gives a copy of a body's `velocity`.",
            example: "print(Body.getVelocity(Bodies.circle(50, 50, 9)));",
            effects: Effects::HEAP,
            run: |cx, args| {
                let velocity = Body::argument(&cx.heap, args, 0)?.read(&cx.heap)?.velocity;
                Ok(new_point(&mut cx.heap, velocity))
            },
        },
        Builtin {
            name: "Body.getSpeed",
            forms: &["body"],
            summary: "Gives the length of a body's `velocity`.",
            example: "print(Body.getSpeed(Bodies.circle(50, 50, 9)));",
            effects: Effects::HEAP,
            run: |cx, args| Ok(Body::argument(&cx.heap, args, 0)?.read(&cx.heap)?.velocity.length().into()),
        },
        Builtin {
            name: "Body.getAngularVelocity",
            forms: &["body"],
            summary: "Gives a body's `angularVelocity`.",
            example: "print(Body.getAngularVelocity(Bodies.circle(50, 50, 9)));",
            effects: Effects::HEAP,
            run: |cx, args| Ok(Body::argument(&cx.heap, args, 0)?.read(&cx.heap)?.angular_velocity.into()),
        },
        Builtin {
            name: "Body.nextGroup",
            forms: &["[isNonColliding]"],
            summary: "Gives a new `group` for a `collisionFilter`. Bodies of one group always collide, or with \
                      `true`, never do.",
            example: "let ghost = #{ collisionFilter: #{ group: Body.nextGroup(true) } };\n\
                      Bodies.circle(50, 50, 9, ghost).show();",
            effects: Effects::HEAP,
            run: |cx, args| {
                let sign = if args.boolean_or(0, false)? { -1.0 } else { 1.0 };
                Ok((sign * f64::from(next_id(&mut cx.heap))).into())
            },
        },
        Builtin {
            name: "Body.nextCategory",
            forms: &[""],
            summary: "Gives a new `category` for a `collisionFilter`: 2, then 4, then 8. Two bodies collide when the \
                      `mask` of each has the category of the other.",
            example: "print(Body.nextCategory(), Body.nextCategory());",
            effects: Effects::HEAP,
            run: |cx, _| {
                let count = cx.heap.store.categories + 1;
                let bit =
                    1_u32.checked_shl(count).ok_or_else(|| Fault::new("All 32 collision categories are in use."))?;
                cx.heap.store.categories = count;
                Ok(f64::from(bit).into())
            },
        },
    ],
    ..Topic::EMPTY
};

pub static METHODS: Topic = Topic {
    title: super::TITLE,
    owner: Owner::Class(BODY.name),
    functions: &[
        Builtin {
            name: "show",
            forms: &[""],
            summary: "Draws the body in grey, or as the `fillStyle`, `strokeStyle` and `lineWidth` of its `render` \
                      say.",
            example: "Bodies.circle(50, 50, 30, #{ render: #{ fillStyle: \"gold\" } }).show();",
            effects: Effects::DRAWS.and(Effects::HEAP),
            run: |cx, args| {
                let body = Body::argument(&cx.heap, args, 0)?;
                painting::show(cx, &[body], &[])
            },
        },
        Builtin {
            name: "copy",
            forms: &[""],
            summary: "Makes a separate body like this one, with its own `id`. It is in no world yet.",
            example: "let box = Bodies.rectangle(50, 50, 40, 20);\n\
                      let twin = box.copy();\n\
                      Body.translate(twin, #{ x: 0, y: 30 });\n\
                      twin.show();",
            effects: Effects::HEAP,
            run: |cx, args| Ok(Body::argument(&cx.heap, args, 0)?.copy(&mut cx.heap)?.record.value),
        },
    ],
    properties: &[
        Builtin {
            name: "vertices",
            forms: &[],
            summary: "The body's corners, as vectors that move with it.",
            example: "for corner in Bodies.polygon(50, 50, 6, 30).vertices {\n\
                          circle(corner.x, corner.y, 8);\n\
                      }",
            effects: Effects::HEAP,
            run: |cx, args| {
                let body = Body::argument(&cx.heap, args, 0)?;
                outline::read(&mut cx.heap, body, Solid::VERTICES)
            },
        },
        Builtin {
            name: "bounds",
            forms: &[],
            summary: "The corners `min` and `max` of the upright box that just holds the body.",
            example: "print(Bodies.rectangle(50, 50, 40, 20).bounds.min);",
            effects: Effects::HEAP,
            run: |cx, args| {
                let body = Body::argument(&cx.heap, args, 0)?;
                outline::read(&mut cx.heap, body, Solid::BOUNDS)
            },
        },
    ],
    ..Topic::EMPTY
};
