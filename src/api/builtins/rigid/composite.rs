//! A world, or a group within one: three arrays that hold bodies, constraints and further groups.

use rustc_hash::FxHashSet;

use super::body::Body;
use super::constraint::CONSTRAINT;
use super::mouse::MOUSE_CONSTRAINT;
use super::record::{Class, Record, next_id, word};
use crate::api::Context;
use crate::value::{Fault, Heap, Outcome, Symbol, Value};

pub const COMPOSITE: Class = Class { name: "Composite", noun: "a world", wanted: "a world (such as `engine.world`)" };

const MOST_BODIES: usize = 10_000;
const MOST_CONSTRAINTS: usize = 20_000;

pub fn new(heap: &mut Heap, label: &'static str) -> Record {
    let fields = [
        (name!(bodies), heap.new_array(Vec::new())),
        (name!(constraints), heap.new_array(Vec::new())),
        (name!(composites), heap.new_array(Vec::new())),
        (name!(id), f64::from(next_id(heap)).into()),
        (name!(label), word(heap, label)),
        (name!(type), word(heap, "composite")),
        (name!(plugin), heap.new_map()),
    ];
    COMPOSITE.make(heap, Value::TRUE, &fields)
}

fn check_count(count: usize, most: usize, things: &str) -> Outcome<()> {
    if count > most {
        return Err(Fault::limit(format!("A world can hold at most {most} {things}, and this one needs {count}."))
            .hint("Take out those that have left the canvas, with `Composite.remove(engine.world, …)`."));
    }
    Ok(())
}

pub fn check_body_count(count: usize) -> Outcome<()> {
    check_count(count, MOST_BODIES, "bodies")
}

/// All that a composite holds, at any depth.
#[derive(Default)]
pub struct Contents {
    pub bodies: Vec<Body>,
    pub constraints: Vec<Record>,
    /// The outermost comes first.
    pub composites: Vec<Record>,
}

impl Contents {
    pub fn of(heap: &Heap, outermost: Record) -> Outcome<Self> {
        let (mut all, mut waiting, mut seen) = (Self::default(), vec![outermost], FxHashSet::default());
        while let Some(composite) = waiting.pop() {
            // A composite may have been put inside itself.
            if !seen.insert(composite.value) {
                continue;
            }
            let typed = |class: &Class, list, item| {
                class.of(heap, item).ok_or_else(|| composite.wrong(heap, list, "an array that holds only those"))
            };
            let (bodies, constraints) =
                (composite.array(heap, name!(bodies))?, composite.array(heap, name!(constraints))?);
            check_body_count(all.bodies.len() + bodies.len())?;
            check_count(all.constraints.len() + constraints.len(), MOST_CONSTRAINTS, "constraints")?;
            for &body in bodies {
                all.bodies.push(Body::item(heap, body, "The `bodies` of a world")?);
            }
            for &constraint in constraints {
                all.constraints.push(typed(&CONSTRAINT, name!(constraints), constraint)?);
            }
            for &inner in composite.array(heap, name!(composites))?.iter().rev() {
                waiting.push(typed(&COMPOSITE, name!(composites), inner)?);
            }
            all.composites.push(composite);
        }
        Ok(all)
    }
}

/// The items of an array, or one item, each with the name of the list that it belongs in.
fn sorted(heap: &Heap, items: Value) -> Outcome<Vec<(Symbol, Value)>> {
    let sort = |&item: &Value| {
        if Body::of(heap, item).is_some() {
            Ok((name!(bodies), item))
        } else if CONSTRAINT.of(heap, item).is_some() {
            Ok((name!(constraints), item))
        } else if COMPOSITE.of(heap, item).is_some() {
            Ok((name!(composites), item))
        } else if let Some(hand) = MOUSE_CONSTRAINT.of(heap, item) {
            Ok((name!(constraints), CONSTRAINT.field(heap, hand, name!(constraint))?.value))
        } else {
            Err(not_for_a_world(heap, item))
        }
    };
    heap.array(items).unwrap_or(std::slice::from_ref(&items)).iter().map(sort).collect()
}

#[cold]
fn not_for_a_world(heap: &Heap, item: Value) -> Box<Fault> {
    let found = heap.describe(item);
    let fault = Fault::new(format!("A world holds bodies, constraints and composites, but this is {found}."));
    match heap.entries(item).into_iter().find(|&(_, content)| Body::of(heap, content).is_some()) {
        Some((field, _)) => fault.hint(format!("Its body is in the field `{field}`: add `.{field}` after it.")),
        None => fault,
    }
}

/// Notes in the bodies of an item whether they have been taken out of their world.
fn mark(heap: &mut Heap, item: Value, was_removed: bool) -> Outcome<()> {
    let bodies = match COMPOSITE.of(heap, item) {
        Some(composite) => Contents::of(heap, composite)?.bodies,
        None => Body::of(heap, item).into_iter().collect(),
    };
    bodies.into_iter().for_each(|body| body.solid_mut(heap).was_removed = was_removed);
    Ok(())
}

/// Adding what is there already changes nothing.
pub fn add(cx: &mut Context, composite: Record, items: Value) -> Outcome<()> {
    for (list, item) in sorted(&cx.heap, items)? {
        if Body::of(&cx.heap, item).is_some_and(|body| body.solid(&cx.heap).is_part) {
            cx.warn(|| {
                Fault::new("This body is a part of another, so it is left out of the world.")
                    .hint("Add only the whole body, which `Body.create` gave.")
            });
            continue;
        }
        let (heap, present) = (&cx.heap, composite.array(&cx.heap, list)?);
        if heap.position(present, item).is_none() {
            let most = if list == name!(constraints) { MOST_CONSTRAINTS } else { MOST_BODIES };
            check_count(present.len() + 1, most, heap.names.text(list))?;
            cx.heap.grow_array(composite.get(&cx.heap, list), 1)?.push(item);
        }
        mark(&mut cx.heap, item, false)?;
    }
    Ok(())
}

fn reached(heap: &Heap, composite: Record, is_deep: bool) -> Outcome<Vec<Record>> {
    Ok(if is_deep { Contents::of(heap, composite)?.composites } else { vec![composite] })
}

/// Removing what is not there changes nothing.
pub fn remove(heap: &mut Heap, outermost: Record, items: Value, is_deep: bool) -> Outcome<()> {
    let composites = reached(heap, outermost, is_deep)?;
    for (list, item) in sorted(heap, items)? {
        for composite in &composites {
            if let Some(index) = heap.position(composite.array(heap, list)?, item) {
                heap.array_mut(composite.get(heap, list)).map(|items| items.remove(index));
                mark(heap, item, true)?;
            }
        }
    }
    Ok(())
}

pub fn clear(heap: &mut Heap, outermost: Record, keeps_static: bool, is_deep: bool) -> Outcome<()> {
    for composite in reached(heap, outermost, is_deep)? {
        for list in [name!(bodies), name!(constraints), name!(composites)] {
            let stays = |&item: &Value| keeps_static && heap.field(item, name!(isStatic)) == Some(Value::TRUE);
            let (kept, gone): (Vec<_>, Vec<_>) = composite.array(heap, list)?.iter().copied().partition(stays);
            if let Some(items) = heap.array_mut(composite.get(heap, list)) {
                *items = kept;
            }
            gone.into_iter().try_for_each(|item| mark(heap, item, true))?;
        }
    }
    Ok(())
}
