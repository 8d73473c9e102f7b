//! `Engine`: a world, its gravity and its time.

use super::composite::{self, COMPOSITE};
use super::options::{Options, copy_fields};
use super::record::{Allowed, Class, new_map};
use super::runner;
use super::step::{self, Simulation};
use crate::api::{Args, Builtin, Context, Effects, Topic};
use crate::physics::rigid::BASE_DELTA;
use crate::value::{Outcome, Value};

pub const ENGINE: Class = Class { name: "Engine", noun: "an engine", wanted: "an engine (from `Engine.create()`)" };

/// Gravity's `scale`, unless the sketch gives another.
pub const GRAVITY_SCALE: f64 = 0.001;

pub static TOPIC: Topic = Topic {
    title: super::TITLE,
    functions: &[
        Builtin {
            name: "Engine.create",
            forms: &["[options]"],
            summary: "Makes an engine, which moves the bodies in its `world`. Its `gravity` has `x` (0), `y` (1) and \
                      `scale` (0.001). Its `timing` has `timeScale` (1) and `timestamp`.",
            example: "let engine = Engine.create();\nengine.gravity.y = 0.5;",
            effects: Effects::HEAP,
            run: create,
        },
        Builtin {
            name: "Engine.update",
            forms: &["engine, [delta], [ignored]"],
            summary: "Moves the world on by `delta` milliseconds, or by a sixtieth of a second. Call it once in \
                      `draw`.",
            example: "let engine = Engine.create();\n\
                      fn setup() {\n\
                          Composite.add(engine.world, Bodies.circle(50, 0, 10));\n\
                      }\n\
                      fn draw() {\n\
                          background(255);\n\
                          Engine.update(engine);\n\
                          engine.world.show();\n\
                      }",
            effects: Effects::CALLS_BACK,
            run: |cx, args| {
                let engine = ENGINE.argument(&cx.heap, args, 0)?;
                let delta = if args.len() > 1 { Allowed::NotNegative.argument(args, 1)? } else { BASE_DELTA };
                step::update(cx, engine, delta)?;
                Ok(engine.value)
            },
        },
        Builtin {
            name: "Engine.run",
            forms: &["engine"],
            summary: "Starts a runner for the engine, as `Runner.run` does.",
            example: "Engine.run(Engine.create());",
            effects: Effects::HEAP,
            run: runner::run,
        },
        Builtin {
            name: "Engine.clear",
            forms: &["engine"],
            summary: "Makes an engine forget which bodies were touching. To empty its world, use `Composite.clear`.",
            example: "Engine.clear(Engine.create());",
            effects: Effects::HEAP,
            run: |cx, args| {
                let engine = ENGINE.argument(&cx.heap, args, 0)?;
                let fresh = cx.heap.new_native(Simulation::default());
                engine.set(&mut cx.heap, name!(_physics), fresh);
                Ok(Value::UNIT)
            },
        },
    ],
    ..Topic::EMPTY
};

const OPTIONS: Options = Options {
    noun: "an engine",
    names: "gravity timing world plugin",
    idle: "positionIterations velocityIterations constraintIterations enableSleeping",
};

const TIMING: Options = Options { noun: "an engine's `timing`", names: "timeScale timestamp", idle: "" };

fn create(cx: &mut Context, args: Args) -> Outcome {
    let (options, heap) = (OPTIONS.argument(cx, args, 0)?, &mut cx.heap);
    let given = options.inner(heap, name!(gravity), "gravity");
    if given.value != Value::UNIT && heap.fields_of(given.value).is_none() {
        return Err(options.wrong(heap, name!(gravity), "a vector, or a map such as `#{ x: 0, y: 1 }`"));
    }
    let gravity = heap.new_map();
    for (name, usual) in [(name!(x), 0.0), (name!(y), 1.0), (name!(scale), GRAVITY_SCALE)] {
        let number = given.number_if_any(heap, name, Allowed::Finite)?.unwrap_or(usual);
        heap.put_field(gravity, name, number.into());
    }
    let world = match options.has(heap, name!(world)) {
        true => COMPOSITE.field(heap, options, name!(world))?,
        false => composite::new(heap, "World"),
    };
    world.set(heap, name!(gravity), gravity);
    let timing = [(name!(timeScale), 1.0.into()), (name!(timestamp), 0.0.into()), (name!(lastDelta), 0.0.into())];
    let fields = [
        (name!(world), world.value),
        (name!(gravity), gravity),
        (name!(timing), new_map(heap, &timing)),
        (name!(events), heap.new_map()),
        (name!(plugin), heap.new_map()),
        (name!(positionIterations), 6.0.into()),
        (name!(velocityIterations), 4.0.into()),
        (name!(constraintIterations), 2.0.into()),
        (name!(enableSleeping), Value::FALSE),
        (name!(_mice), heap.new_array(Vec::new())),
    ];
    let simulation = heap.new_native(Simulation::default());
    let engine = ENGINE.make(heap, simulation, &fields);
    copy_fields(heap, options.value, engine.value, "gravity timing world");
    TIMING.merge_into(cx, options, name!(timing), engine)?;
    Ok(engine.value)
}
