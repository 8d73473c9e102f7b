//! `Constraint`: rods, springs and hinges.

use glam::DVec2;

use super::constraint::{self, CONSTRAINT, OPTIONS};
use super::painting;
use super::record::new_point;
use crate::api::{Args, Builtin, Context, Effects, Owner, Topic};
use crate::value::Outcome;

pub static TOPIC: Topic = Topic {
    title: super::TITLE,
    functions: &[
        Builtin {
            name: "Constraint.create",
            forms: &["options"],
            summary: "Ties two ends together. End A is `bodyA`, or `pointA` in the world, or both: then the point is \
                      an offset from the body's centre. End B is alike. `length` is their distance now unless it is \
                      given, and 0 makes a hinge. A `stiffness` below 1 makes a spring, which `damping` calms. All \
                      of them are fields that may be changed.",
            example: "let bob = Bodies.circle(70, 70, 10);\n\
                      let rod = Constraint.create(#{ pointA: #{ x: 40, y: 30 }, bodyB: bob });\n\
                      rod.show();",
            effects: Effects::HEAP,
            run: |cx, args| {
                let options = OPTIONS.argument(cx, args, 0)?;
                Ok(constraint::new(cx, options)?.value)
            },
        },
        Builtin {
            name: "Constraint.pointAWorld",
            forms: &["constraint"],
            summary: "Gives the place of a constraint's end A in the world.",
            example: "let bob = Bodies.circle(70, 70, 10);\n\
                      let rod = Constraint.create(#{ pointA: #{ x: 40, y: 30 }, bodyB: bob });\n\
                      print(Constraint.pointAWorld(rod));",
            effects: Effects::HEAP,
            run: |cx, args| ends(cx, args).map(|[a, _]| new_point(&mut cx.heap, a)),
        },
        Builtin {
            name: "Constraint.pointBWorld",
            forms: &["constraint"],
            summary: "Gives the place of a constraint's end B in the world.",
            example: "let bob = Bodies.circle(70, 70, 10);\n\
                      let rod = Constraint.create(#{ pointA: #{ x: 40, y: 30 }, bodyB: bob });\n\
                      print(Constraint.pointBWorld(rod));",
            effects: Effects::HEAP,
            run: |cx, args| ends(cx, args).map(|[_, b]| new_point(&mut cx.heap, b)),
        },
        Builtin {
            name: "Constraint.currentLength",
            forms: &["constraint"],
            summary: "Gives the distance between a constraint's ends now.",
            example: "let bob = Bodies.circle(70, 70, 10);\n\
                      let rod = Constraint.create(#{ pointA: #{ x: 40, y: 30 }, bodyB: bob });\n\
                      print(Constraint.currentLength(rod));",
            effects: Effects::HEAP,
            run: |cx, args| ends(cx, args).map(|[a, b]| a.distance(b).into()),
        },
    ],
    ..Topic::EMPTY
};

pub static METHODS: Topic = Topic {
    title: super::TITLE,
    owner: Owner::Class(CONSTRAINT.name),
    functions: &[
        Builtin {
            name: "show",
            forms: &[""],
            summary: "Draws the constraint: a line for a rod, a zigzag for a spring, and a ring for a hinge.",
            example: "let bob = Bodies.circle(70, 70, 10);\n\
                      let rod = Constraint.create(#{ pointA: #{ x: 40, y: 30 }, bodyB: bob });\n\
                      rod.show();",
            effects: Effects::DRAWS.and(Effects::HEAP),
            run: |cx, args| {
                let constraint = CONSTRAINT.argument(&cx.heap, args, 0)?;
                painting::show(cx, &[], &[constraint])
            },
        },
        Builtin {
            name: "copy",
            forms: &[""],
            summary: "Makes a separate constraint between the same bodies. It is in no world yet.",
            example: "let bob = Bodies.circle(70, 70, 10);\n\
                      let rod = Constraint.create(#{ pointA: #{ x: 40, y: 30 }, bodyB: bob });\n\
                      print(rod.copy().length);",
            effects: Effects::HEAP,
            run: |cx, args| {
                let original = CONSTRAINT.argument(&cx.heap, args, 0)?;
                Ok(constraint::copy(&mut cx.heap, original))
            },
        },
    ],
    ..Topic::EMPTY
};

fn ends(cx: &Context, args: Args) -> Outcome<[DVec2; 2]> {
    let ends = constraint::ends(&cx.heap, CONSTRAINT.argument(&cx.heap, args, 0)?)?;
    Ok(ends.map(|end| end.map_or(DVec2::ZERO, |end| end.place())))
}
