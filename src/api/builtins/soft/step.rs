//! One step of a world: behaviors add forces, particles move, springs relax, and the bounds are applied.

use glam::DVec2;
use rustc_hash::FxHashMap;

use super::fields::Item;
use super::spring::END_FIELDS;
use super::{behavior, particle, rect, spring_index};
use crate::api::Context;
use crate::physics::soft::{Mesh, Node, Spring, vector};
use crate::stop::checkpoint;
use crate::value::{Fault, Heap, Outcome, Value, format_number};

const MOST_ITERATIONS: f64 = 10_000.0;

pub fn step(cx: &mut Context, world: Item) -> Outcome {
    let iterations = iteration_count(world.number(&cx.heap, "numIterations")?)?;
    apply_behaviors(cx, world)?;
    move_particles(cx, world)?;
    let heap = &mut cx.heap;
    spring_index::forget(heap, world);
    let springs = world.items(heap, "springs")?.to_vec();
    relax(heap, &springs, iterations)?;
    keep_in_bounds(heap, world)?;
    Ok(world.0)
}

pub fn iteration_count(number: f64) -> Outcome<usize> {
    if (0.0..=MOST_ITERATIONS).contains(&number) {
        return Ok(number.ceil() as usize);
    }
    let number = format_number(number);
    Err(Fault::new(format!("The number of iterations must be from 0 to {MOST_ITERATIONS}, but it is {number}."))
        .hint("The usual number is 50. More make springs stiffer, and each step slower."))
}

/// Visits the items of an array field. `visit` may run the sketch's code, which may change or replace the array.
pub fn for_each(
    cx: &mut Context,
    owner: Item,
    field: &'static str,
    mut visit: impl FnMut(&mut Context, Item) -> Outcome<()>,
) -> Outcome<()> {
    let (array, count) = (owner.array(&cx.heap, field)?, owner.items(&cx.heap, field)?.len());
    cx.keeping(array, |cx| {
        for index in 0..count {
            let Some(&item) = cx.heap.array(array).and_then(|items| items.get(index)) else { break };
            cx.keeping(item, |cx| visit(cx, Item(item)))?;
        }
        Ok(())
    })
}

fn apply_behaviors(cx: &mut Context, world: Item) -> Outcome<()> {
    let (force_field, apply) = (cx.heap.names.intern("force"), cx.heap.names.intern("applyBehavior"));
    // Each particle's position and `force`. They are read once, as there may be a behavior for every particle.
    let mut targets: Vec<(DVec2, Item)> = Vec::new();
    for_each(cx, world, "behaviors", |cx, item| {
        checkpoint();
        let Some(behavior) = behavior::built_in(&mut cx.heap, item)? else {
            targets.clear();
            return for_each(cx, world, "particles", |cx, particle| {
                cx.call_method(apply, &[item.0, particle.0]).map(drop)
            });
        };
        if targets.is_empty() {
            for &particle in world.items(&cx.heap, "particles")? {
                targets.push((Item(particle).xy(&cx.heap)?, Item(particle).vector(&cx.heap, force_field)?));
            }
        }
        for &(position, total) in &targets {
            if let Some(force) = behavior.force_at(position, &mut cx.random) {
                total.shift(&mut cx.heap, force)?;
            }
        }
        Ok(())
    })
}

fn move_particles(cx: &mut Context, world: Item) -> Outcome<()> {
    let kept_speed = world.number(&cx.heap, "drag")?;
    let (previous, update) = (cx.heap.names.intern("prev"), cx.heap.names.intern("update"));
    for_each(cx, world, "particles", |cx, item| {
        particle::scale_velocity(&mut cx.heap, item, previous, kept_speed)?;
        // The sketch's class may have its own version.
        cx.call_method(update, &[item.0]).map(drop)
    })
}

/// Moves the ends of the springs, whether or not those are in a world.
pub fn relax(heap: &mut Heap, springs: &[Value], iterations: usize) -> Outcome<()> {
    let (mut mesh, particles) = gather(heap, springs)?;
    mesh.relax(iterations);
    if !mesh.nodes.iter().all(|node| node.position.length_squared().is_finite()) {
        return Err(blown_up(&mesh));
    }
    for (particle, node) in particles.into_iter().zip(mesh.nodes) {
        particle.set_xy(heap, node.position);
    }
    Ok(())
}

/// The mesh, and the particle that each of its nodes stands for.
fn gather(heap: &mut Heap, springs: &[Value]) -> Outcome<(Mesh, Vec<Item>)> {
    let [inverse_weight, is_locked, locks_a, locks_b, rest_length, strength, pushes_only] =
        ["invWeight", "isLocked", "isALocked", "isBLocked", "restLength", "strength", "pushesOnly"]
            .map(|name| heap.names.intern(name));
    let mut mesh = Mesh { nodes: Vec::new(), springs: Vec::with_capacity(springs.len()) };
    let mut particles = Vec::new();
    let mut indices = FxHashMap::with_capacity_and_hasher(springs.len(), Default::default());
    for spring in springs.iter().copied().map(Item) {
        let mut ends = [0; 2];
        for (end, field) in ends.iter_mut().zip(END_FIELDS) {
            *end = *indices.entry(spring.get(heap, field)?).or_insert(particles.len() as u32);
            if *end as usize == particles.len() {
                let particle = spring.part(heap, field, "a VerletParticle2D")?;
                particles.push(particle);
                mesh.nodes.push(Node {
                    position: particle.xy(heap)?,
                    inverse_weight: particle.number(heap, inverse_weight)?,
                    is_locked: particle.flag(heap, is_locked)?,
                });
            }
        }
        mesh.springs.push(Spring {
            ends,
            locks: [spring.flag(heap, locks_a)?, spring.flag(heap, locks_b)?],
            rest_length: spring.number(heap, rest_length)?,
            strength: spring.number(heap, strength)?,
            pushes_only: spring.flag(heap, pushes_only)?,
        });
    }
    Ok((mesh, particles))
}

#[cold]
fn blown_up(mesh: &Mesh) -> Box<Fault> {
    let strengths = mesh.springs.iter().map(|spring| spring.strength);
    let furthest_out = strengths.max_by(|a, b| (a - 0.5).abs().total_cmp(&(b - 0.5).abs()));
    match furthest_out.filter(|strength| !(0.0..=1.0).contains(strength)).map(format_number) {
        Some(strength) => Fault::new(format!("A spring's `strength` is {strength}, so its particles have flown off."))
            .hint("Keep it between 0 and 1. At 1, a spring is as stiff as a rod."),
        None => particle::runaway(),
    }
}

fn keep_in_bounds(heap: &mut Heap, world: Item) -> Outcome<()> {
    if world.get(heap, "worldBounds")? == Value::UNIT {
        return Ok(());
    }
    let corners = rect::corners(heap, world.part(heap, "worldBounds", "a Rect")?)?;
    let particles = world.items(heap, "particles")?.to_vec();
    for particle in particles.into_iter().map(Item) {
        let inside = vector::constrain(particle.xy(heap)?, corners);
        particle.set_xy(heap, inside);
    }
    Ok(())
}
