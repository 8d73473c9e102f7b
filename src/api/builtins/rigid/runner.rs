//! `Runner`: steps an engine after each frame, so that `draw` need not.

use super::engine::ENGINE;
use super::events::trigger;
use super::options::{Options, copy_fields};
use super::record::{Allowed, Class, Record};
use super::step;
use crate::api::{Args, Builtin, Context, Effects, Progress, Topic};
use crate::physics::rigid::BASE_DELTA;
use crate::value::{Heap, Outcome, Value};

pub const RUNNER: Class = Class { name: "Runner", noun: "a runner", wanted: "a runner (from `Runner.create()`)" };

pub static TOPIC: Topic = Topic {
    title: super::TITLE,
    functions: &[
        Builtin {
            name: "Runner.create",
            forms: &["[options]"],
            summary: "Makes a runner. Its `delta` is the length of a step in milliseconds, and it pauses while \
                      `enabled` is `false`.",
            example: "let runner = Runner.create(#{ delta: 1000 / 120 });",
            effects: Effects::HEAP,
            run: |cx, args| {
                let (options, runner) = (OPTIONS.argument(cx, args, 0)?, new(&mut cx.heap));
                copy_fields(&mut cx.heap, options.value, runner.value, "");
                runner.number(&cx.heap, name!(delta), Allowed::Positive)?;
                Ok(runner.value)
            },
        },
        Builtin {
            name: "Runner.run",
            forms: &["runner, engine", "engine"],
            summary: "Updates an engine after every frame from now on, in step with the sketch's time. Gives the \
                      runner.",
            example: "Runner.run(Runner.create(), Engine.create());",
            effects: Effects::HEAP,
            run,
        },
        Builtin {
            name: "Runner.stop",
            forms: &["runner"],
            summary: "Stops a runner, until it is run again.",
            example: "Runner.stop(Runner.run(Engine.create()));",
            effects: Effects::HEAP,
            run: |cx, args| {
                RUNNER.argument(&cx.heap, args, 0)?.set(&mut cx.heap, name!(_engine), Value::UNIT);
                Ok(Value::UNIT)
            },
        },
        Builtin {
            name: "Runner.tick",
            forms: &["runner, engine, [ignored]"],
            summary: "Does one frame's work of a runner now.",
            example: "Runner.tick(Runner.create(), Engine.create());",
            effects: Effects::CALLS_BACK,
            run: |cx, args| {
                let (runner, engine) = (RUNNER.argument(&cx.heap, args, 0)?, ENGINE.argument(&cx.heap, args, 1)?);
                tick(cx, runner, engine).map(|()| Value::UNIT)
            },
        },
    ],
    aliases: &[("Runner.start", "Runner.run")],
    ..Topic::EMPTY
};

const OPTIONS: Options = Options {
    noun: "a runner",
    names: "delta enabled",
    idle: "isFixed fps maxUpdates maxFrameTime frameDeltaSmoothing frameDeltaSnapping",
};

/// Past this many steps in a frame, the world falls behind the sketch's time.
const MOST_STEPS: f64 = 120.0;

fn new(heap: &mut Heap) -> Record {
    let fields = [
        (name!(delta), BASE_DELTA.into()),
        (name!(enabled), Value::TRUE),
        (name!(timeBuffer), 0.0.into()),
        (name!(events), heap.new_map()),
        (name!(_engine), Value::UNIT),
    ];
    RUNNER.make(heap, Value::TRUE, &fields)
}

/// Defers `step`, unless it is still waiting from an earlier start.
pub fn start(cx: &mut Context, subject: Value, step: fn(&mut Context, Value) -> Outcome<Progress>) {
    if cx.tasks.iter().all(|task| task.subject != subject) {
        cx.defer(subject, step);
    }
}

pub fn run(cx: &mut Context, args: Args) -> Outcome {
    let heap = &mut cx.heap;
    let runner = if args.len() == 1 { new(heap) } else { RUNNER.argument(heap, args, 0)? };
    let engine = ENGINE.argument(heap, args, args.len() - 1)?;
    runner.set(heap, name!(_engine), engine.value);
    start(cx, runner.value, |cx, value| {
        let runner = Record { value, noun: RUNNER.noun };
        let Some(engine) = ENGINE.of(&cx.heap, runner.get(&cx.heap, name!(_engine))) else {
            return Ok(Progress::Finished);
        };
        if runner.flag(&cx.heap, name!(enabled))? {
            cx.keeping(engine.value, |cx| tick(cx, runner, engine))?;
        }
        Ok(Progress::Ongoing)
    });
    Ok(runner.value)
}

fn tick(cx: &mut Context, runner: Record, engine: Record) -> Outcome<()> {
    /// So that rounding does not lose a step when a frame is a whole number of them.
    const SLACK: f64 = 1e-6;
    let delta = runner.number(&cx.heap, name!(delta), Allowed::Positive)?;
    let due = runner.number(&cx.heap, name!(timeBuffer), Allowed::Finite)? + cx.clock.period();
    let steps = (due / delta + SLACK).floor();
    runner.set(&mut cx.heap, name!(timeBuffer), (due - steps * delta).max(0.0));
    let announce = |cx: &mut Context, name| {
        let timestamp = engine.inner(&cx.heap, name!(timing), "timing").get(&cx.heap, name!(timestamp));
        trigger(cx, runner, name, &[(name!(timestamp), timestamp)])
    };
    announce(cx, "beforeTick")?;
    announce(cx, "tick")?;
    for _ in 0..steps.min(MOST_STEPS) as usize {
        announce(cx, "beforeUpdate")?;
        step::update(cx, engine, delta)?;
        announce(cx, "afterUpdate")?;
    }
    announce(cx, "afterTick")
}
