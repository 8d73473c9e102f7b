//! `VerletPhysics2D`: a world of particles, springs and behaviors.

use super::arguments::{self, finite, this, without_trailing_units};
use super::fields::{Item, is_point, new_vec2d};
use super::show::show;
use super::step::{for_each, iteration_count, step};
use super::{behavior, rect, spring, spring_index};
use crate::api::{Args, Builtin, Context, Effects};
use crate::value::{ClassId, Outcome, Value};

pub const METHODS: &[Builtin] = &[
    Builtin {
        name: "constructor",
        forms: &["[gravity]", "gravity, numIterations, drag, timeStep"],
        summary: "Makes a world for soft bodies. It has the arrays `particles`, `springs` and `behaviors`. It \
                  starts with no gravity, 50 iterations, no drag and a time step of 1. A map with any of these \
                  four names may be given instead.",
        example: "let physics = VerletPhysics2D(Vec2D(0, 0.5));\nphysics.addParticle(VerletParticle2D(50, \
                  20));\nphysics.update();\nphysics.show();",
        effects: Effects::CALLS_BACK,
        run: construct,
    },
    Builtin {
        name: "update",
        forms: &[""],
        summary: "Moves on by one step: behaviors add their forces, particles move, springs pull, and the bounds \
                  are applied.",
        example: "let physics = VerletPhysics2D();\nlet p = VerletParticle2D(50, \
                  20);\nphysics.addParticle(p.addVelocity(Vec2D(3, 0)));\nphysics.update();\nprint(p.x);",
        effects: Effects::CALLS_BACK.and(Effects::RANDOM),
        run: |cx, args| step(cx, this(args)),
    },
    Builtin {
        name: "show",
        forms: &[""],
        summary: "Draws all the springs, and then all the particles.",
        example: "let physics = VerletPhysics2D();\nlet p = VerletParticle2D(50, \
                  20);\nphysics.addParticle(p);\nphysics.show();",
        effects: Effects::DRAWS.and(Effects::HEAP),
        run: |cx, args| {
            let [springs, particles] =
                ["springs", "particles"].map(|list| this(args).items(&cx.heap, list).map(<[Value]>::to_vec));
            show(cx, &springs?, &particles?)
        },
    },
    Builtin {
        name: "addParticle",
        forms: &["particle"],
        summary: "Puts a particle in the world, so that `update` moves it.",
        example: "let physics = VerletPhysics2D();\nlet p = VerletParticle2D(50, 20);\nphysics.addParticle(p);",
        effects: Effects::HEAP,
        run: |cx, args| {
            let particle = arguments::particle(&cx.heap, args, 1)?;
            this(args).push(&mut cx.heap, "particles", particle.0)
        },
    },
    Builtin {
        name: "removeParticle",
        forms: &["particle"],
        summary: "Takes a particle out, and tells whether it was there. Its springs stay.",
        example: "let physics = VerletPhysics2D();\nlet p = VerletParticle2D(50, \
                  20);\nprint(physics.addParticle(p).removeParticle(p));",
        effects: Effects::HEAP,
        run: |cx, args| {
            let particle = arguments::particle(&cx.heap, args, 1)?;
            Ok(this(args).remove(&mut cx.heap, "particles", particle.0)?.into())
        },
    },
    Builtin {
        name: "addSpring",
        forms: &["spring"],
        summary: "Puts a spring in the world, unless it has one with the same `a` and `b` already.",
        example: "let physics = VerletPhysics2D();\nlet a = VerletParticle2D(20, 50);\nlet b = \
                  VerletParticle2D(80, 50);\nlet spring = VerletSpring2D(a, b, 40, \
                  0.1);\nphysics.addSpring(spring);",
        effects: Effects::HEAP,
        run: add_spring,
    },
    Builtin {
        name: "getSpring",
        forms: &["a, b"],
        summary: "The spring from `a` to `b`, or `()` if there is none. The order counts.",
        example: "let physics = VerletPhysics2D();\nlet a = VerletParticle2D(20, 50);\nlet b = \
                  VerletParticle2D(80, 50);\nlet spring = VerletSpring2D(a, b, 40, \
                  0.1);\nphysics.addSpring(spring);\nphysics.getSpring(a, b).show();",
        effects: Effects::HEAP,
        run: |cx, args| {
            let ends = [arguments::particle(&cx.heap, args, 1)?, arguments::particle(&cx.heap, args, 2)?];
            Ok(spring_index::find(&mut cx.heap, this(args), ends)?.unwrap_or(Value::UNIT))
        },
    },
    Builtin {
        name: "removeSpring",
        forms: &["spring"],
        summary: "Takes a spring out, and tells whether it was there.",
        example: "let physics = VerletPhysics2D();\nlet a = VerletParticle2D(20, 50);\nlet b = \
                  VerletParticle2D(80, 50);\nlet spring = VerletSpring2D(a, b, 40, \
                  0.1);\nprint(physics.addSpring(spring).removeSpring(spring));",
        effects: Effects::HEAP,
        run: |cx, args| remove_spring(cx, args).map(Value::from),
    },
    Builtin {
        name: "removeSpringElements",
        forms: &["spring"],
        summary: "Takes a spring and its two particles out, and tells whether all were there.",
        example: "let physics = VerletPhysics2D();\nlet a = VerletParticle2D(20, 50);\nlet b = \
                  VerletParticle2D(80, 50);\nlet spring = VerletSpring2D(a, b, 40, \
                  0.1);\nphysics.addParticle(a).addParticle(b).addSpring(spring);\nprint(physics.removeSpringElements(spring));",
        effects: Effects::HEAP,
        run: remove_spring_elements,
    },
    Builtin {
        name: "addBehavior",
        forms: &["behavior"],
        summary: "Makes a behavior act on all the particles. Behaviors act in the order that they were added.",
        example: "let physics = VerletPhysics2D();\nlet gravity = GravityBehavior(Vec2D(0, \
                  0.5));\nphysics.addBehavior(gravity);",
        effects: Effects::CALLS_BACK,
        run: |cx, args| {
            let time_step = this(args).number(&cx.heap, "timeStep")?;
            let added = behavior::argument(&cx.heap, args, 1)?;
            behavior::add(cx, this(args), added, time_step)
        },
    },
    Builtin {
        name: "removeBehavior",
        forms: &["behavior"],
        summary: "Takes a behavior out, and tells whether it was there.",
        example: "let physics = VerletPhysics2D();\nlet gravity = GravityBehavior(Vec2D(0, \
                  0.5));\nphysics.addBehavior(gravity);\nprint(physics.removeBehavior(gravity));",
        effects: Effects::HEAP,
        run: behavior::remove,
    },
    Builtin {
        name: "clear",
        forms: &[""],
        summary: "Takes out all the particles and springs. The behaviors stay.",
        example: "let physics = VerletPhysics2D();\nphysics.clear();",
        effects: Effects::HEAP,
        run: |cx, args| {
            this(args).set_empty(&mut cx.heap, "particles");
            Ok(this(args).set_empty(&mut cx.heap, "springs"))
        },
    },
    Builtin {
        name: "setWorldBounds",
        forms: &["rect"],
        summary: "Keeps the particles inside a `Rect`. With `()`, lets them go anywhere again.",
        example: "let physics = VerletPhysics2D();\nphysics.setWorldBounds(Rect(0, 0, width, height));",
        effects: Effects::HEAP,
        run: |cx, args| {
            if args.get(1) != Value::UNIT {
                rect::corners(&cx.heap, arguments::rect(&cx.heap, args, 1)?)?;
            }
            Ok(this(args).set(&mut cx.heap, "worldBounds", args.get(1)))
        },
    },
    Builtin {
        name: "getWorldBounds",
        forms: &[""],
        summary: "The `Rect` that the particles are kept in, or `()`.",
        example: "print(VerletPhysics2D().getWorldBounds());",
        effects: Effects::READS,
        run: |cx, args| this(args).get(&cx.heap, "worldBounds"),
    },
    Builtin {
        name: "setDrag",
        forms: &["drag"],
        summary: "Sets the share of its speed that a particle loses in each step, from 0 to 1.",
        example: "let physics = VerletPhysics2D();\nphysics.setDrag(0.01);",
        effects: Effects::HEAP,
        run: |cx, args| Ok(this(args).set(&mut cx.heap, "drag", 1.0 - finite(args, 1)?)),
    },
    Builtin {
        name: "getDrag",
        forms: &[""],
        summary: "The share of its speed that a particle loses in each step.",
        example: "print(VerletPhysics2D().getDrag());",
        effects: Effects::READS,
        run: |cx, args| Ok((1.0 - this(args).number(&cx.heap, "drag")?).into()),
    },
    Builtin {
        name: "setNumIterations",
        forms: &["count"],
        summary: "Sets how many times each spring pulls in one step, up to 10,000. More make the springs stiffer.",
        example: "let physics = VerletPhysics2D();\nphysics.setNumIterations(10);",
        effects: Effects::HEAP,
        run: |cx, args| Ok(this(args).set(&mut cx.heap, "numIterations", iteration_count(args.number(1)?)?)),
    },
    Builtin {
        name: "getNumIterations",
        forms: &[""],
        summary: "How many times each spring pulls in one step.",
        example: "print(VerletPhysics2D().getNumIterations());",
        effects: Effects::READS,
        run: |cx, args| this(args).get(&cx.heap, "numIterations"),
    },
    Builtin {
        name: "setTimeStep",
        forms: &["timeStep"],
        summary: "Scales the behaviors: gravity by the square of this number, and the others by the number itself.",
        example: "let physics = VerletPhysics2D();\nphysics.setTimeStep(0.5);",
        effects: Effects::CALLS_BACK,
        run: |cx, args| {
            let time_step = finite(args, 1)?;
            this(args).set(&mut cx.heap, "timeStep", time_step);
            for_each(cx, this(args), "behaviors", |cx, it| behavior::configure(cx, it, time_step))?;
            Ok(args.get(0))
        },
    },
    Builtin {
        name: "getTimeStep",
        forms: &[""],
        summary: "The time step.",
        example: "print(VerletPhysics2D().getTimeStep());",
        effects: Effects::READS,
        run: |cx, args| this(args).get(&cx.heap, "timeStep"),
    },
];

fn construct(cx: &mut Context, args: Args) -> Outcome {
    let (args, heap) = (without_trailing_units(args), &mut cx.heap);
    let (world, mut gravity) = (this(args), args.get(1));
    let options = Some(Item(gravity)).filter(|it| heap.class_of(it.0) == ClassId::MAP && !is_point(heap, it.0));
    let mut settings = [50.0, 0.0, 1.0];
    for (place, name) in ["numIterations", "drag", "timeStep"].into_iter().enumerate() {
        match options {
            Some(options) if options.has(heap, name) => settings[place] = options.number(heap, name)?,
            None if place + 2 < args.len() => settings[place] = finite(args, place + 2)?,
            _ => {}
        }
    }
    let [iterations, drag, time_step] = settings;
    if let Some(options) = options {
        gravity = heap.entry(options.0, "gravity").unwrap_or(Value::UNIT);
    }

    for list in ["particles", "springs", "behaviors"] {
        world.set_empty(heap, list);
    }
    world.set(heap, "numIterations", iteration_count(iterations)?);
    world.set(heap, "timeStep", time_step);
    // As in toxiclibs, this field holds the share of the speed that is kept.
    world.set(heap, "drag", 1.0 - drag);
    world.set(heap, "worldBounds", Value::UNIT);

    if is_point(heap, gravity) {
        let force = Item(gravity).xy(heap)?;
        let (force, made) = (new_vec2d(heap, force), Item::new(heap, "GravityBehavior"));
        gravity = behavior::set_force(heap, made, force, 1.0)?;
    }
    if gravity == Value::UNIT {
        return Ok(Value::UNIT);
    }
    if !behavior::may_be_one(heap, gravity) {
        return Err(args.wrong(1, "a Vec2D or a behavior"));
    }
    behavior::add(cx, world, Item(gravity), time_step)
}

fn add_spring(cx: &mut Context, args: Args) -> Outcome {
    let (world, added) = (this(args), arguments::spring(&cx.heap, args, 1)?);
    let ends = spring::ends(&cx.heap, added)?;
    match spring_index::find(&mut cx.heap, world, ends)? {
        Some(_) => Ok(world.0),
        None => world.push(&mut cx.heap, "springs", added.0),
    }
}

fn remove_spring(cx: &mut Context, args: Args) -> Outcome<bool> {
    let spring = arguments::spring(&cx.heap, args, 1)?;
    spring_index::forget(&mut cx.heap, this(args));
    this(args).remove(&mut cx.heap, "springs", spring.0)
}

fn remove_spring_elements(cx: &mut Context, args: Args) -> Outcome {
    let mut all_were_there = remove_spring(cx, args)?;
    for end in spring::ends(&cx.heap, Item(args.get(1)))? {
        all_were_there = all_were_there && this(args).remove(&mut cx.heap, "particles", end.0)?;
    }
    Ok(all_were_there.into())
}
