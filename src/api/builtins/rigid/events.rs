//! `Events`: calling the sketch when something happens in the world.

use super::engine::ENGINE;
use super::mouse::MOUSE_CONSTRAINT;
use super::record::{Class, Record, new_map, word};
use super::render::RENDER;
use super::runner::RUNNER;
use crate::api::{Args, Builtin, Context, Effects, Topic};
use crate::value::{Fault, Heap, Outcome, Symbol, Value};

pub static TOPIC: Topic = Topic {
    title: super::TITLE,
    functions: &[
        Builtin {
            name: "Events.on",
            forms: &["source, name, callback"],
            summary: "Has a function called whenever something happens. An engine has `collisionStart`, \
                      `collisionActive` and `collisionEnd`, whose event has `pairs`, each with `bodyA` and `bodyB`; \
                      and `beforeUpdate` and `afterUpdate`. A mouse constraint has `startdrag` and `enddrag`, whose \
                      event has `body`.",
            example: "let engine = Engine.create();\n\
                      Events.on(engine, \"collisionStart\", |event| {\n\
                          for pair in event.pairs { print(pair.bodyA.label, pair.bodyB.label); }\n\
                      });",
            effects: Effects::HEAP,
            run: on,
        },
        Builtin {
            name: "Events.off",
            forms: &["source, [name], [callback]"],
            summary: "Stops calling one function, all those of an event, or all those of the source.",
            example: "let engine = Engine.create();\nEvents.off(engine, \"collisionStart\");",
            effects: Effects::HEAP,
            run: off,
        },
    ],
    ..Topic::EMPTY
};

/// Each kind of object that has events, with their names.
const SOURCES: [(&Class, &str); 4] = [
    (&ENGINE, "collisionStart collisionActive collisionEnd beforeUpdate afterUpdate"),
    (&MOUSE_CONSTRAINT, "startdrag enddrag mousedown mouseup mousemove"),
    (&RUNNER, "beforeTick tick afterTick beforeUpdate afterUpdate"),
    (&RENDER, "beforeRender afterRender"),
];

/// The map of callbacks of the first argument, and the events that the second names, or all of them.
fn chosen(heap: &Heap, args: Args) -> Outcome<(Value, Vec<&'static str>)> {
    let source = SOURCES.iter().find_map(|&(class, names)| Some((class.of(heap, args.get(0))?, names.split(' '))));
    let (source, known) = source.ok_or_else(|| args.wrong(0, "an engine, a mouse constraint, a runner or a render"))?;
    let find = |name: &str| {
        known.clone().find(|known| *known == name).ok_or_else(|| {
            Fault::new(format!("There is no event {name:?} for {}.", source.noun))
                .hint(format!("It has `{}`.", known.clone().collect::<Vec<_>>().join("`, `")))
                .suggest(name, known.clone())
        })
    };
    let names = match args.len() {
        1 => known.clone().collect(),
        _ => args.text(heap, 1)?.split_whitespace().map(find).collect::<Outcome<_>>()?,
    };
    Ok((source.get(heap, name!(events)), names))
}

fn callbacks<'h>(heap: &'h Heap, events: Value, name: &str) -> &'h [Value] {
    heap.entry(events, name).and_then(|list| heap.array(list)).unwrap_or_default()
}

// Both of these make a new array, so that an event in progress goes on through the old one.
fn on(cx: &mut Context, args: Args) -> Outcome {
    let ((events, names), callback) = (chosen(&cx.heap, args)?, args.function(2)?);
    for name in names {
        let longer = cx.heap.new_array([callbacks(&cx.heap, events, name), &[callback]].concat());
        cx.heap.put_entry(events, name, longer);
    }
    Ok(callback)
}

fn off(cx: &mut Context, args: Args) -> Outcome {
    let ((events, names), heap) = (chosen(&cx.heap, args)?, &mut cx.heap);
    let unwanted = (args.len() == 3).then(|| args.function(2)).transpose()?;
    // Each mention of a named function is a new value.
    let identity =
        |heap: &Heap, value| heap.closure(value).map(|it| (it.function, it.captures.clone(), it.curried.clone()));
    for name in names {
        let mut kept = callbacks(heap, events, name).to_vec();
        kept.retain(|&callback| unwanted.is_some_and(|it| identity(heap, it) != identity(heap, callback)));
        let shorter = heap.new_array(kept);
        heap.put_entry(events, name, shorter);
    }
    Ok(Value::UNIT)
}

pub fn is_heard(heap: &Heap, source: Record, name: &str) -> bool {
    !callbacks(heap, source.get(heap, name!(events)), name).is_empty()
}

/// Calls the sketch with an event that has these fields. The caller keeps `source` alive.
pub fn trigger(cx: &mut Context, source: Record, name: &'static str, fields: &[(Symbol, Value)]) -> Outcome<()> {
    let heap = &mut cx.heap;
    let listeners = callbacks(heap, source.get(heap, name!(events)), name).to_vec();
    if listeners.is_empty() {
        return Ok(());
    }
    let own = [(name!(name), word(heap, name)), (name!(source), source.value)];
    let event = new_map(heap, &[fields, &own].concat());
    let alive = heap.new_array([&listeners[..], &[event]].concat());
    cx.keeping(alive, |cx| listeners.iter().try_for_each(|&it| cx.call_on(it, source.value, &[event]).map(drop)))
}
