//! `VerletParticle2D`: a point whose velocity is the way from its previous position.

use glam::DVec2;

use super::arguments::{finite, not_negative, point, point_or_pair, this, without_trailing_units};
use super::behavior;
use super::fields::{Item, Name, is_point, new_vec2d};
use super::show::show;
use super::step::for_each;
use crate::api::{Args, Builtin, Context, Effects};
use crate::physics::soft::vector::interpolate;
use crate::value::{Fault, Heap, Outcome, Value};

pub const METHODS: &[Builtin] = &[
    Builtin {
        name: "constructor",
        forms: &["x, y, [weight]", "position, [weight]", ""],
        summary: "Makes a particle at rest. It has `x`, `y`, `weight` (1), `isLocked`, its previous position \
                  `prev`, the `force` so far in this step, and all the methods of a `Vec2D`.",
        example: "VerletParticle2D(50, 50).show();",
        effects: Effects::HEAP,
        run: construct,
    },
    Builtin {
        name: "show",
        forms: &[""],
        summary: "Draws the particle in grey. The radius is its `radius` or its `r` if you have set one, and \
                  otherwise 4.",
        example: "let p = VerletParticle2D(50, 20);\np.radius = 12;\np.show();",
        effects: Effects::DRAWS.and(Effects::HEAP),
        run: |cx, args| show(cx, &[], &[args.get(0)]),
    },
    Builtin {
        name: "lock",
        forms: &[""],
        summary: "Pins the particle, so that only your own code and the bounds move it.",
        example: "let p = VerletParticle2D(50, 20);\np.lock();\nprint(p.isLocked);",
        effects: Effects::HEAP,
        run: |cx, args| Ok(this(args).set(&mut cx.heap, "isLocked", true)),
    },
    Builtin {
        name: "unlock",
        forms: &[""],
        summary: "Lets the particle go, at rest.",
        example: "let p = VerletParticle2D(50, 20);\np.lock();\np.set(mouseX, mouseY);\np.unlock();",
        effects: Effects::HEAP,
        run: |cx, args| {
            clear_velocity(cx, args)?;
            Ok(this(args).set(&mut cx.heap, "isLocked", false))
        },
    },
    Builtin {
        name: "addForce",
        forms: &["force", "x, y"],
        summary: "Adds a force for the next step. As in toxiclibs, it is multiplied by the weight.",
        example: "let p = VerletParticle2D(50, 20);\np.addForce(Vec2D(1, 0));",
        effects: Effects::HEAP,
        run: |cx, args| {
            let force = point_or_pair(&cx.heap, args)?;
            change_part(cx, args, "force", |total| total + force)
        },
    },
    Builtin {
        name: "clearForce",
        forms: &[""],
        summary: "Drops the forces that have been added since the particle last moved.",
        example: "let p = VerletParticle2D(50, 20);\np.addForce(1, 0).clearForce();",
        effects: Effects::HEAP,
        run: |cx, args| change_part(cx, args, "force", |_| DVec2::ZERO),
    },
    Builtin {
        name: "addVelocity",
        forms: &["velocity", "x, y"],
        summary: "Adds to the velocity, in pixels for each step.",
        example: "let p = VerletParticle2D(50, 20);\np.addVelocity(Vec2D(3, 0));",
        effects: Effects::HEAP,
        run: |cx, args| {
            let velocity = point_or_pair(&cx.heap, args)?;
            change_part(cx, args, "prev", |previous| previous - velocity)
        },
    },
    Builtin {
        name: "getVelocity",
        forms: &[""],
        summary: "The way from the previous position to this one, as a new `Vec2D`.",
        example: "let p = VerletParticle2D(50, 20);\nprint(p.addVelocity(3, 0).getVelocity().x);",
        effects: Effects::HEAP,
        run: |cx, args| {
            let heap = &mut cx.heap;
            let velocity = this(args).xy(heap)? - this(args).vector(heap, "prev")?.xy(heap)?;
            Ok(new_vec2d(heap, velocity))
        },
    },
    Builtin {
        name: "clearVelocity",
        forms: &[""],
        summary: "Stops the particle. Call it after moving one by hand, or the jump becomes its velocity.",
        example: "let p = VerletParticle2D(50, 20);\np.set(10, 10).clearVelocity();",
        effects: Effects::HEAP,
        run: clear_velocity,
    },
    Builtin {
        name: "scaleVelocity",
        forms: &["factor"],
        summary: "Multiplies the velocity.",
        example: "let p = VerletParticle2D(50, 20);\np.addVelocity(4, 0).scaleVelocity(0.5);",
        effects: Effects::HEAP,
        run: |cx, args| scale_velocity(&mut cx.heap, this(args), "prev", finite(args, 1)?),
    },
    Builtin {
        name: "getPreviousPosition",
        forms: &[""],
        summary: "Where the particle was one step ago.",
        example: "let p = VerletParticle2D(50, 20);\nprint(p.getPreviousPosition().y);",
        effects: Effects::READS,
        run: |cx, args| this(args).get(&cx.heap, "prev"),
    },
    Builtin {
        name: "setPreviousPosition",
        forms: &["position"],
        summary: "Sets where the particle was one step ago, and so its velocity.",
        example: "let p = VerletParticle2D(50, 20);\np.setPreviousPosition(Vec2D(48, 20));",
        effects: Effects::HEAP,
        run: |cx, args| {
            let position = point(&cx.heap, args, 1)?;
            change_part(cx, args, "prev", |_| position)
        },
    },
    Builtin {
        name: "setWeight",
        forms: &["weight"],
        summary: "Sets the weight. Springs move a heavy particle less, and forces move it more. With 0, neither \
                  moves it.",
        example: "let p = VerletParticle2D(50, 20);\np.setWeight(3);",
        effects: Effects::HEAP,
        run: |cx, args| Ok(set_weight(&mut cx.heap, this(args), not_negative(args, 1)?)),
    },
    Builtin {
        name: "getWeight",
        forms: &[""],
        summary: "The weight.",
        example: "let p = VerletParticle2D(50, 20);\nprint(p.getWeight());",
        effects: Effects::READS,
        run: |cx, args| this(args).get(&cx.heap, "weight"),
    },
    Builtin {
        name: "getInvWeight",
        forms: &[""],
        summary: "One divided by the weight, or 0 for a weight of 0.",
        example: "let p = VerletParticle2D(50, 20);\nprint(p.getInvWeight());",
        effects: Effects::READS,
        run: |cx, args| this(args).get(&cx.heap, "invWeight"),
    },
    Builtin {
        name: "addBehavior",
        forms: &["behavior, [timeStep]"],
        summary: "Makes a behavior act on this particle alone.",
        example: "let p = VerletParticle2D(50, 20);\nlet gravity = GravityBehavior(Vec2D(0, \
                  0.5));\np.addBehavior(gravity);",
        effects: Effects::CALLS_BACK,
        run: |cx, args| {
            let added = behavior::argument(&cx.heap, args, 1)?;
            let time_step = if args.len() > 2 { finite(args, 2)? } else { 1.0 };
            if !this(args).has(&cx.heap, "behaviors") {
                this(args).set_empty(&mut cx.heap, "behaviors");
            }
            behavior::add(cx, this(args), added, time_step)
        },
    },
    Builtin {
        name: "removeBehavior",
        forms: &["behavior"],
        summary: "Takes one of the particle's own behaviors away, and tells whether it had it.",
        example: "let p = VerletParticle2D(50, 20);\nlet gravity = GravityBehavior(Vec2D(0, \
                  0.5));\nprint(p.addBehavior(gravity).removeBehavior(gravity));",
        effects: Effects::HEAP,
        run: behavior::remove,
    },
    Builtin {
        name: "removeAllBehaviors",
        forms: &[""],
        summary: "Takes all of the particle's own behaviors away.",
        example: "let p = VerletParticle2D(50, 20);\np.removeAllBehaviors();",
        effects: Effects::HEAP,
        run: |cx, args| Ok(this(args).set_empty(&mut cx.heap, "behaviors")),
    },
    Builtin {
        name: "update",
        forms: &[""],
        summary: "Moves the particle by its velocity and its force, unless it is locked. Its world calls this in \
                  every step.",
        example: "let p = VerletParticle2D(50, 20);\np.addForce(0, 1).update();\nprint(p.y);",
        effects: Effects::CALLS_BACK.and(Effects::RANDOM),
        run: update,
    },
];

fn construct(cx: &mut Context, args: Args) -> Outcome {
    let (args, heap) = (without_trailing_units(args), &mut cx.heap);
    let (particle, first) = (this(args), Item(args.get(1)));
    let (position, weight_index) = match args.len() {
        1 => (DVec2::ZERO, 1),
        count if count == 2 || is_point(heap, first.0) => (point(heap, args, 1)?, 2),
        _ => (point_or_pair(heap, args)?, 3),
    };
    let weight = match weight_index < args.len() {
        true => not_negative(args, weight_index)?,
        false if first.has(heap, "invWeight") => first.number(heap, "weight")?,
        false => 1.0,
    };
    particle.set_xy(heap, position);
    for (name, xy) in [("prev", position), ("force", DVec2::ZERO)] {
        let vector = new_vec2d(heap, xy);
        particle.set(heap, name, vector);
    }
    particle.set(heap, "isLocked", false);
    // toxiclibs takes a weight of 0 for one that was left out.
    Ok(set_weight(heap, particle, if weight == 0.0 { 1.0 } else { weight }))
}

fn set_weight(heap: &mut Heap, particle: Item, weight: f64) -> Value {
    particle.set(heap, "weight", weight);
    particle.set(heap, "invWeight", if weight == 0.0 { 0.0 } else { 1.0 / weight })
}

/// Changes `prev` or `force` in place.
fn change_part(cx: &mut Context, args: Args, name: &'static str, change: impl FnOnce(DVec2) -> DVec2) -> Outcome {
    let part = this(args).vector(&cx.heap, name)?;
    let changed = change(part.xy(&cx.heap)?);
    part.set_xy(&mut cx.heap, changed);
    Ok(args.get(0))
}

fn clear_velocity(cx: &mut Context, args: Args) -> Outcome {
    let position = this(args).xy(&cx.heap)?;
    change_part(cx, args, "prev", |_| position)
}

pub fn scale_velocity(heap: &mut Heap, particle: Item, previous: impl Name, factor: f64) -> Outcome {
    let previous = particle.vector(heap, previous)?;
    let nearer = interpolate(previous.xy(heap)?, particle.xy(heap)?, 1.0 - factor);
    previous.set_xy(heap, nearer);
    Ok(particle.0)
}

fn update(cx: &mut Context, args: Args) -> Outcome {
    let particle = this(args);
    // Its force goes on adding up meanwhile, as in toxiclibs.
    if particle.flag(&cx.heap, "isLocked")? {
        return Ok(Value::UNIT);
    }
    if particle.has(&cx.heap, "behaviors") {
        let apply = cx.heap.names.intern("applyBehavior");
        for_each(cx, particle, "behaviors", |cx, behavior| cx.call_method(apply, &[behavior.0, particle.0]).map(drop))?;
    }
    let heap = &mut cx.heap;
    let (position, previous, force) =
        (particle.xy(heap)?, particle.vector(heap, "prev")?, particle.vector(heap, "force")?);
    let next = position + (position - previous.xy(heap)? + force.xy(heap)? * particle.number(heap, "weight")?);
    if !next.length_squared().is_finite() {
        return Err(runaway());
    }
    particle.set_xy(heap, next);
    previous.set_xy(heap, position);
    force.set_xy(heap, DVec2::ZERO);
    Ok(Value::UNIT)
}

#[cold]
pub fn runaway() -> Box<Fault> {
    Fault::new("A particle has flown off, too far to work with.")
        .hint("Use weaker forces, and keep the drag and each spring's `strength` between 0 and 1.")
}
