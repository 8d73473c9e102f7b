//! Behaviors: forces that act on particles in every step.

use super::arguments::{finite, particle, point, set_number, this, without_trailing_units};
use super::fields::{Item, new_vec2d};
use crate::api::{Args, Builtin, Context, Effects};
use crate::physics::soft::Behavior;
use crate::value::{Heap, Kind, Outcome, Value};

pub const GRAVITY: &[Builtin] = &[
    Builtin {
        name: "constructor",
        forms: &["force"],
        summary: "Makes a behavior that pulls every particle the same way, in pixels for each step squared.",
        example: "let physics = VerletPhysics2D();\nphysics.addBehavior(GravityBehavior(Vec2D(0, 0.5)));",
        effects: Effects::HEAP,
        run: construct_force,
    },
    Builtin {
        name: "configure",
        forms: &["timeStep"],
        summary: "Scales the force by the square of the time step. The world calls this.",
        example: "let gravity = GravityBehavior(Vec2D(0, 0.5));\ngravity.configure(0.5);",
        effects: Effects::HEAP,
        run: |cx, args| configure_force(cx, args, |time_step| time_step * time_step),
    },
];

pub const CONSTANT_FORCE: &[Builtin] = &[
    Builtin {
        name: "constructor",
        forms: &["force"],
        summary: "Makes a behavior that pushes every particle the same way, as a wind does.",
        example: "let physics = VerletPhysics2D();\nphysics.addBehavior(ConstantForceBehavior(Vec2D(0.1, 0)));",
        effects: Effects::HEAP,
        run: construct_force,
    },
    Builtin {
        name: "configure",
        forms: &["timeStep"],
        summary: "Scales the force by the time step. The world calls this.",
        example: "ConstantForceBehavior(Vec2D(0.1, 0)).configure(0.5);",
        effects: Effects::HEAP,
        run: |cx, args| configure_force(cx, args, |time_step| time_step),
    },
];

/// What gravity and a constant force both have.
pub const FORCE_METHODS: &[Builtin] = &[
    Builtin {
        name: "getForce",
        forms: &[""],
        summary: "The force.",
        example: "let gravity = GravityBehavior(Vec2D(0, 0.5));\nprint(gravity.getForce().y);",
        effects: Effects::READS,
        run: |cx, args| this(args).get(&cx.heap, "force"),
    },
    Builtin {
        name: "setForce",
        forms: &["force"],
        summary: "Sets the force. Changing the old vector in place has no effect.",
        example: "let gravity = GravityBehavior(Vec2D(0, 0.5));\ngravity.setForce(Vec2D(0, -0.5));",
        effects: Effects::HEAP,
        run: |cx, args| {
            point(&cx.heap, args, 1)?;
            let time_step = this(args).number(&cx.heap, "timeStep")?;
            set_force(&mut cx.heap, this(args), args.get(1), time_step)
        },
    },
    Builtin {
        name: "applyBehavior",
        forms: &["particle"],
        summary: "Adds the force to one particle.",
        example: "let gravity = GravityBehavior(Vec2D(0, 0.5));\nlet p = VerletParticle2D(50, \
                  20);\ngravity.applyBehavior(p);",
        effects: Effects::HEAP.and(Effects::RANDOM),
        run: |cx, args| apply(cx, args, constant_force),
    },
];

pub const ATTRACTION: &[Builtin] = &[
    Builtin {
        name: "constructor",
        forms: &["attractor, radius, strength, [jitter]"],
        summary: "Makes a behavior that pulls particles towards a point or a particle, and follows it as it moves. \
                  The pull fades to nothing at the radius. A negative strength pushes away, and jitter adds a \
                  random shake.",
        example: "let physics = VerletPhysics2D();\nlet pull = AttractionBehavior(Vec2D(50, 50), 100, \
                  0.1);\nphysics.addBehavior(pull);",
        effects: Effects::HEAP,
        run: construct_attraction,
    },
    Builtin {
        name: "configure",
        forms: &["timeStep"],
        summary: "Scales the strength by the time step. The world calls this.",
        example: "let pull = AttractionBehavior(Vec2D(50, 50), 100, 0.1);\npull.configure(0.5);",
        effects: Effects::HEAP,
        run: |cx, args| set_number(cx, args, "timeStep"),
    },
    Builtin {
        name: "applyBehavior",
        forms: &["particle"],
        summary: "Adds the pull to one particle.",
        example: "let pull = AttractionBehavior(Vec2D(50, 50), 100, 0.1);\nlet p = VerletParticle2D(50, \
                  20);\npull.applyBehavior(p);",
        effects: Effects::HEAP.and(Effects::RANDOM),
        run: |cx, args| apply(cx, args, attraction),
    },
    Builtin {
        name: "getAttractor",
        forms: &[""],
        summary: "The point that it pulls towards.",
        example: "let pull = AttractionBehavior(Vec2D(50, 50), 100, 0.1);\nprint(pull.getAttractor().x);",
        effects: Effects::READS,
        run: |cx, args| this(args).get(&cx.heap, "attractor"),
    },
    Builtin {
        name: "setAttractor",
        forms: &["attractor"],
        summary: "Sets the point that it pulls towards.",
        example: "let pull = AttractionBehavior(Vec2D(50, 50), 100, 0.1);\npull.setAttractor(Vec2D(mouseX, mouseY));",
        effects: Effects::HEAP,
        run: set_attractor,
    },
    Builtin {
        name: "getRadius",
        forms: &[""],
        summary: "How far it reaches.",
        example: "let pull = AttractionBehavior(Vec2D(50, 50), 100, 0.1);\nprint(pull.getRadius());",
        effects: Effects::READS,
        run: |cx, args| this(args).get(&cx.heap, "radius"),
    },
    Builtin {
        name: "setRadius",
        forms: &["radius"],
        summary: "Sets how far it reaches.",
        example: "let pull = AttractionBehavior(Vec2D(50, 50), 100, 0.1);\npull.setRadius(30);",
        effects: Effects::HEAP,
        run: |cx, args| Ok(this(args).set(&mut cx.heap, "radius", radius(args, 1)?)),
    },
    Builtin {
        name: "getStrength",
        forms: &[""],
        summary: "The force next to the attractor.",
        example: "let pull = AttractionBehavior(Vec2D(50, 50), 100, 0.1);\nprint(pull.getStrength());",
        effects: Effects::READS,
        run: |cx, args| this(args).get(&cx.heap, "strength"),
    },
    Builtin {
        name: "setStrength",
        forms: &["strength"],
        summary: "Sets the force next to the attractor.",
        example: "let pull = AttractionBehavior(Vec2D(50, 50), 100, 0.1);\npull.setStrength(-1);",
        effects: Effects::HEAP,
        run: |cx, args| set_number(cx, args, "strength"),
    },
    Builtin {
        name: "getJitter",
        forms: &[""],
        summary: "The size of the random shake.",
        example: "let pull = AttractionBehavior(Vec2D(50, 50), 100, 0.1);\nprint(pull.getJitter());",
        effects: Effects::READS,
        run: |cx, args| this(args).get(&cx.heap, "jitter"),
    },
    Builtin {
        name: "setJitter",
        forms: &["jitter"],
        summary: "Sets the size of the random shake, as a share of the strength.",
        example: "let pull = AttractionBehavior(Vec2D(50, 50), 100, 0.1);\npull.setJitter(0.2);",
        effects: Effects::HEAP,
        run: |cx, args| set_number(cx, args, "jitter"),
    },
];

/// Any object but a bare vector may be one: the sketch's own need only `configure` and `applyBehavior`.
pub fn may_be_one(heap: &Heap, value: Value) -> bool {
    value.is(Kind::Object) && heap.class_name(value) != "Vec2D"
}

pub fn argument(heap: &Heap, args: Args, index: usize) -> Outcome<Item> {
    let value = args.get(index);
    may_be_one(heap, value)
        .then_some(Item(value))
        .ok_or_else(|| args.wrong(index, "a behavior, such as a GravityBehavior"))
}

pub fn configure(cx: &mut Context, behavior: Item, time_step: f64) -> Outcome<()> {
    let method = cx.heap.names.intern("configure");
    cx.call_method(method, &[behavior.0, time_step.into()]).map(drop)
}

/// Gives a behavior to a world or a particle.
pub fn add(cx: &mut Context, owner: Item, behavior: Item, time_step: f64) -> Outcome {
    cx.keeping(behavior.0, |cx| configure(cx, behavior, time_step))?;
    owner.push(&mut cx.heap, "behaviors", behavior.0)
}

pub fn remove(cx: &mut Context, args: Args) -> Outcome {
    let (owner, behavior) = (this(args), argument(&cx.heap, args, 1)?);
    Ok((owner.has(&cx.heap, "behaviors") && owner.remove(&mut cx.heap, "behaviors", behavior.0)?).into())
}

/// `None` for a class of the sketch's, whose `applyBehavior` has to be called.
pub fn built_in(heap: &mut Heap, behavior: Item) -> Outcome<Option<Behavior>> {
    let class = heap.class_of(behavior.0);
    let mut is = |name| heap.shapes.built_in_class(name) == class;
    if is("AttractionBehavior") {
        attraction(heap, behavior).map(Some)
    } else if is("GravityBehavior") || is("ConstantForceBehavior") {
        constant_force(heap, behavior).map(Some)
    } else {
        Ok(None)
    }
}

fn constant_force(heap: &Heap, behavior: Item) -> Outcome<Behavior> {
    Ok(Behavior::Constant(behavior.vector(heap, "scaledForce")?.xy(heap)?))
}

fn attraction(heap: &Heap, behavior: Item) -> Outcome<Behavior> {
    Ok(Behavior::Attraction {
        center: behavior.vector(heap, "attractor")?.xy(heap)?,
        radius: behavior.distance(heap, "radius")?,
        strength: behavior.number(heap, "strength")? * behavior.number(heap, "timeStep")?,
        jitter: behavior.number(heap, "jitter")?,
    })
}

fn apply(cx: &mut Context, args: Args, read: fn(&Heap, Item) -> Outcome<Behavior>) -> Outcome {
    let (behavior, target) = (read(&cx.heap, this(args))?, particle(&cx.heap, args, 1)?);
    if let Some(force) = behavior.force_at(target.xy(&cx.heap)?, &mut cx.random) {
        target.vector(&cx.heap, "force")?.shift(&mut cx.heap, force)?;
    }
    Ok(Value::UNIT)
}

fn construct_force(cx: &mut Context, args: Args) -> Outcome {
    point(&cx.heap, args, 1)?;
    this(args).set(&mut cx.heap, "timeStep", 1.0);
    set_force(&mut cx.heap, this(args), args.get(1), 1.0)
}

fn configure_force(cx: &mut Context, args: Args, scale: fn(f64) -> f64) -> Outcome {
    let force = this(args).vector(&cx.heap, "force")?;
    set_number(cx, args, "timeStep")?;
    set_force(&mut cx.heap, this(args), force.0, scale(args.number(1)?))
}

pub fn set_force(heap: &mut Heap, behavior: Item, force: Value, scale: f64) -> Outcome {
    let scaled = Item(force).xy(heap)? * scale;
    let scaled = new_vec2d(heap, scaled);
    behavior.set(heap, "force", force);
    Ok(behavior.set(heap, "scaledForce", scaled))
}

fn construct_attraction(cx: &mut Context, args: Args) -> Outcome {
    let args = without_trailing_units(args);
    set_attractor(cx, args)?;
    let jitter = if args.len() > 4 { finite(args, 4)? } else { 0.0 };
    for (name, number) in
        [("radius", radius(args, 2)?), ("strength", finite(args, 3)?), ("jitter", jitter), ("timeStep", 1.0)]
    {
        this(args).set(&mut cx.heap, name, number);
    }
    Ok(Value::UNIT)
}

fn set_attractor(cx: &mut Context, args: Args) -> Outcome {
    point(&cx.heap, args, 1)?;
    Ok(this(args).set(&mut cx.heap, "attractor", args.get(1)))
}

/// It may be infinite.
fn radius(args: Args, index: usize) -> Outcome<f64> {
    Some(args.number(index)?)
        .filter(|radius| !radius.is_nan())
        .ok_or_else(|| args.wrong(index, "a number that is not NaN"))
}
