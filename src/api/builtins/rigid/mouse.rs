//! `Mouse` and `MouseConstraint`: picking bodies up.

use glam::DVec2;

use super::body::{Body, new_filter, read_filter};
use super::body_options::{FILTER, LOOK};
use super::composite::{COMPOSITE, Contents};
use super::constraint::{self, CONSTRAINT};
use super::engine::ENGINE;
use super::events::trigger;
use super::options::{Options, copy_fields};
use super::painting;
use super::record::{Class, Record, new_map, new_point, word};
use crate::api::{Args, Builtin, Button, Context, Effects, Owner, Topic};
use crate::physics::rigid::{self, Anchor, Filter};
use crate::value::{Heap, Outcome, Value};

const POINTER: Class = Class { name: "RigidMouse", noun: "a mouse", wanted: "a mouse (from `Mouse.create()`)" };

pub const MOUSE_CONSTRAINT: Class = Class {
    name: "MouseConstraint",
    noun: "a mouse constraint",
    wanted: "a mouse constraint (from `MouseConstraint.create`)",
};

pub static TOPIC: Topic = Topic {
    title: super::TITLE,
    functions: &[
        Builtin {
            name: "MouseConstraint.create",
            forms: &["engine, [options]"],
            summary: "Lets the mouse drag bodies, once it is added to the world. Its `body` is the one that is held, \
                      or `()`. The options are `mouse`, `collisionFilter`, and `constraint`, whose `stiffness` is \
                      0.1.",
            example: "let engine = Engine.create();\nComposite.add(engine.world, MouseConstraint.create(engine));",
            effects: Effects::HEAP,
            run: create,
        },
        Builtin {
            name: "Mouse.create",
            forms: &["[element]"],
            summary: "Makes a mouse for a mouse constraint. It always follows the canvas, whatever its `element` and \
                      `pixelRatio`.",
            example: "print(Mouse.create().position);",
            effects: Effects::HEAP,
            run: |cx, _| Ok(new_mouse(cx).value),
        },
    ],
    ..Topic::EMPTY
};

pub static MOUSE: Topic = Topic {
    title: super::TITLE,
    owner: Owner::Class(POINTER.name),
    properties: &[
        Builtin {
            name: "position",
            forms: &[],
            summary: "Where the mouse is, as a vector.",
            example: "print(Mouse.create().position);",
            effects: Effects::HEAP,
            run: |cx, args| {
                let mouse = POINTER.argument(&cx.heap, args, 0)?;
                Ok(position(cx, mouse))
            },
        },
        Builtin {
            name: "button",
            forms: &[],
            summary: "The button that is held: 0 for the left, 1 for the middle, 2 for the right, and -1 for none.",
            example: "print(Mouse.create().button);",
            effects: Effects::HEAP,
            run: |cx, _| {
                let held = Button::ALL.iter().position(|&button| cx.input.is_held(button));
                Ok(held.map_or(Value::number(-1.0), Value::from))
            },
        },
    ],
    ..Topic::EMPTY
};

pub static METHODS: Topic = Topic {
    title: super::TITLE,
    owner: Owner::Class(MOUSE_CONSTRAINT.name),
    functions: &[Builtin {
        name: "show",
        forms: &[""],
        summary: "Draws a line from the mouse to the body that it holds, if it holds one.",
        example: "MouseConstraint.create(Engine.create()).show();",
        effects: Effects::DRAWS.and(Effects::HEAP),
        run: |cx, args| {
            let hand = MOUSE_CONSTRAINT.argument(&cx.heap, args, 0)?;
            let spring = CONSTRAINT.field(&cx.heap, hand, name!(constraint))?;
            painting::show(cx, &[], &[spring])
        },
    }],
    ..Topic::EMPTY
};

const OPTIONS: Options =
    Options { noun: MOUSE_CONSTRAINT.noun, names: "mouse constraint collisionFilter", idle: "element" };

fn new_mouse(cx: &mut Context) -> Record {
    let position = new_point(&mut cx.heap, cx.input.mouse);
    let fields = [(name!(_position), position), (name!(pixelRatio), 1.0.into()), (name!(element), Value::UNIT)];
    POINTER.make(&mut cx.heap, Value::TRUE, &fields)
}

/// The mouse's one vector, brought up to date.
fn position(cx: &mut Context, mouse: Record) -> Value {
    mouse.set_point(&mut cx.heap, name!(_position), cx.input.mouse);
    mouse.get(&cx.heap, name!(_position))
}

fn create(cx: &mut Context, args: Args) -> Outcome {
    let (engine, options) = (ENGINE.argument(&cx.heap, args, 0)?, OPTIONS.argument(cx, args, 1)?);
    let mouse = match options.has(&cx.heap, name!(mouse)) {
        true => POINTER.field(&cx.heap, options, name!(mouse))?,
        false => new_mouse(cx),
    };
    let spring = new_spring(cx, mouse, options)?;
    let (heap, Filter { group, category, mask }) = (&mut cx.heap, Filter::default());
    let fields = [
        (name!(mouse), mouse.value),
        (name!(body), Value::UNIT),
        (name!(constraint), spring.value),
        (name!(collisionFilter), new_filter(heap, [group.into(), category.into(), mask.into()])),
        (name!(type), word(heap, "mouseConstraint")),
        (name!(events), heap.new_map()),
        (name!(_pressed), Value::FALSE),
        (name!(_position), new_point(heap, cx.input.mouse)),
    ];
    let hand = MOUSE_CONSTRAINT.make(heap, Value::TRUE, &fields);
    copy_fields(heap, options.value, hand.value, "mouse constraint collisionFilter");
    heap.grow_array(engine.get(heap, name!(_mice)), 1)?.push(hand.value);
    FILTER.merge_into(cx, options, name!(collisionFilter), hand)?;
    Ok(hand.value)
}

fn new_spring(cx: &mut Context, mouse: Record, options: Record) -> Outcome<Record> {
    let (given, pointer) = (constraint::OPTIONS.within(cx, options, name!(constraint))?, position(cx, mouse));
    let (heap, usual) =
        (&mut cx.heap, rigid::Constraint::mouse(DVec2::ZERO, Anchor { body: None, point: DVec2::ZERO }));
    let look = [(name!(strokeStyle), word(heap, "#90ee90")), (name!(lineWidth), 3.0.into())];
    let fields = [
        (name!(label), word(heap, "Mouse Constraint")),
        (name!(pointA), pointer),
        (name!(pointB), pointer),
        (name!(length), usual.length.into()),
        (name!(stiffness), usual.stiffness.into()),
        (name!(angularStiffness), usual.angular_stiffness.into()),
        (name!(render), new_map(heap, &look)),
    ];
    let merged = Record { value: new_map(heap, &fields), ..given };
    copy_fields(heap, given.value, merged.value, "render");
    LOOK.merge_into(cx, given, name!(render), merged)?;
    let spring = constraint::new(cx, merged)?;
    spring.set(&mut cx.heap, name!(pointB), Value::UNIT);
    Ok(spring)
}

/// Has each of an engine's mouse constraints follow the mouse, before a step.
pub fn update_all(cx: &mut Context, engine: Record) -> Outcome<()> {
    for index in 0..engine.array(&cx.heap, name!(_mice))?.len() {
        let listed = engine.array(&cx.heap, name!(_mice))?.get(index);
        if let Some(hand) = listed.and_then(|&hand| MOUSE_CONSTRAINT.of(&cx.heap, hand)) {
            cx.keeping(hand.value, |cx| {
                drag(cx, engine, hand)?;
                announce(cx, hand)
            })?;
        }
    }
    Ok(())
}

fn drag(cx: &mut Context, engine: Record, hand: Record) -> Outcome<()> {
    let mouse = POINTER.field(&cx.heap, hand, name!(mouse))?;
    let (pointer, at, is_down) = (position(cx, mouse), cx.input.mouse, cx.input.is_held(Button::Left));
    let heap = &mut cx.heap;
    let spring = CONSTRAINT.field(heap, hand, name!(constraint))?;
    spring.set(heap, name!(pointA), pointer);
    let (event, body) = match Body::of(heap, spring.get(heap, name!(bodyB))) {
        Some(held) if !is_down || held.solid(heap).was_removed => {
            spring.set_all(heap, &[(name!(bodyB), Value::UNIT), (name!(pointB), Value::UNIT)]);
            hand.set(heap, name!(body), Value::UNIT);
            ("enddrag", held)
        }
        None if is_down => {
            let Some(found) = body_at(heap, engine, at, read_filter(heap, hand)?)? else { return Ok(()) };
            let ((centre, angle), value) = (found.pose(heap)?, found.record.value);
            let grip = new_point(heap, at - centre);
            spring.set_all(heap, &[(name!(bodyB), value), (name!(pointB), grip), (name!(angleB), angle.into())]);
            hand.set(heap, name!(body), value);
            ("startdrag", found)
        }
        _ => return Ok(()),
    };
    trigger(cx, hand, event, &[(name!(mouse), mouse.value), (name!(body), body.record.value)])
}

/// The body that is drawn last at a point. One that can move comes before one that cannot.
fn body_at(heap: &Heap, engine: Record, point: DVec2, filter: Filter) -> Outcome<Option<Body>> {
    let mut found = Vec::new();
    for candidate in Contents::of(heap, COMPOSITE.field(heap, engine, name!(world))?)?.bodies {
        let body = candidate.read(heap)?;
        if body.filter.collides_with(filter) && body.contains(point) {
            found.push((candidate, !body.is_static));
        }
    }
    Ok(found.into_iter().max_by_key(|&(_, can_move)| can_move).map(|(body, _)| body))
}

/// Tells the sketch what the mouse has done since the last step.
fn announce(cx: &mut Context, hand: Record) -> Outcome<()> {
    let (heap, at, is_down) = (&mut cx.heap, cx.input.mouse, cx.input.mouse_is_pressed());
    let (was_at, was_down) = (hand.point(heap, name!(_position))?, hand.flag(heap, name!(_pressed))?);
    hand.set_point(heap, name!(_position), at);
    hand.set(heap, name!(_pressed), is_down);
    let news = [("mousemove", at != was_at), ("mousedown", is_down && !was_down), ("mouseup", was_down && !is_down)];
    for (event, _) in news.into_iter().filter(|&(_, has_happened)| has_happened) {
        trigger(cx, hand, event, &[(name!(mouse), hand.get(&cx.heap, name!(mouse)))])?;
    }
    Ok(())
}
