//! What the functions of `Body` do to a body.

use glam::DVec2;

use super::body::{Body, Motion};
use super::body_options::{self, OPTIONS};
use super::record::{Allowed, point_argument};
use super::shapes::shape_fault;
use crate::api::{Args, Context};
use crate::physics::rigid::{self, Shape};
use crate::value::{Fault, Heap, Outcome, Value};

/// The first argument, which must be free to move by itself.
fn whole(heap: &Heap, args: Args) -> Outcome<Body> {
    let body = Body::argument(heap, args, 0)?;
    if body.solid(heap).is_part {
        return Err(Fault::new("This body is a part of another, and only moves with it.")
            .hint("Give the whole body, which is the part's `parent`."));
    }
    Ok(body)
}

/// Changes the body that is the first argument.
pub fn change(cx: &mut Context, args: Args, edit: impl FnOnce(&Heap, &mut rigid::Body) -> Outcome<()>) -> Outcome {
    let target = whole(&cx.heap, args)?;
    let mut body = target.read(&cx.heap)?;
    edit(&cx.heap, &mut body)?;
    target.write(&mut cx.heap, &body);
    Ok(Value::UNIT)
}

/// If the argument at `index` is true, the jump also becomes the body's velocity.
pub fn move_to(body: &mut rigid::Body, position: DVec2, args: Args, index: usize) -> Outcome<()> {
    if args.boolean_or(index, false)? {
        body.velocity = position - body.position;
    }
    body.position = position;
    Ok(())
}

/// If the argument at `index` is true, the turn also becomes the body's angular velocity.
pub fn turn_to(body: &mut rigid::Body, angle: f64, args: Args, index: usize) -> Outcome<()> {
    if args.boolean_or(index, false)? {
        body.angular_velocity = angle - body.angle;
    }
    body.angle = angle;
    Ok(())
}

fn pivot(heap: &Heap, args: Args, index: usize) -> Outcome<Option<DVec2>> {
    (args.get(index) != Value::UNIT).then(|| point_argument(heap, args, index, "The point")).transpose()
}

pub fn rotate(cx: &mut Context, args: Args) -> Outcome {
    change(cx, args, |heap, body| {
        let turn = Allowed::Finite.argument(args, 1)?;
        if let Some(pivot) = pivot(heap, args, 2)? {
            move_to(body, pivot + DVec2::from_angle(turn).rotate(body.position - pivot), args, 3)?;
        }
        turn_to(body, body.angle + turn, args, 3)
    })
}

pub fn scale(cx: &mut Context, args: Args) -> Outcome {
    let (target, factors) = (whole(&cx.heap, args)?, DVec2::from(args.numbers::<2>(1)?));
    if let Some(axis) = factors.to_array().iter().position(|factor| *factor == 0.0 || !factor.is_finite()) {
        return Err(args.wrong(1 + axis, "a finite number other than 0"));
    }
    change(cx, args, |heap, body| {
        let shape = body.shape.scaled(factors.x, factors.y).map_err(shape_fault)?;
        if let Some(pivot) = pivot(heap, args, 3)? {
            body.position = pivot + (body.position - pivot) * factors;
        }
        body.set_shape(shape);
        Ok(())
    })?;
    let heap = &mut cx.heap;
    let shape = target.solid(heap).body.shape.clone();
    for (part, scaled) in target.parts(heap).into_iter().zip(shape.parts()) {
        let unturn = DVec2::from_angle(-scaled.angle);
        let own = match scaled.circle_radius {
            Some(radius) => Shape::circle(radius),
            None => Shape::from_vertices(&[scaled.vertices.iter().map(|&corner| unturn.rotate(corner)).collect()]),
        };
        let mut body = part.read(heap)?;
        body.set_shape(own.map_err(shape_fault)?);
        part.write(heap, &body);
    }
    Ok(Value::UNIT)
}

pub fn apply_force(cx: &mut Context, args: Args) -> Outcome {
    let (target, heap) = (whole(&cx.heap, args)?, &mut cx.heap);
    let (at, force) = (point_argument(heap, args, 1, "The position")?, point_argument(heap, args, 2, "The force")?);
    let mut body = target.read(heap)?;
    if target.solid(heap).was_removed {
        let name = target.describe(heap);
        cx.warn(|| {
            Fault::new(format!("This force does nothing, because {name} was removed from the world."))
                .hint("Take it out of the sketch's own array too, or add it to the world again.")
        });
        return Ok(Value::UNIT);
    }
    body.apply_force(at, force);
    target.write_motion(heap, Motion::of(&body));
    Ok(Value::UNIT)
}

pub fn set(cx: &mut Context, args: Args) -> Outcome {
    let target = whole(&cx.heap, args)?;
    let mut settings = args.get(1);
    if args.len() == 3 {
        let name = args.text(&cx.heap, 1)?.to_owned();
        settings = cx.heap.new_map();
        cx.heap.put_entry(settings, &name, args.get(2));
    }
    let options = OPTIONS.argument(cx, Args(&[args.get(0), settings]), 1)?;
    if [name!(parts), name!(vertices), name!(chamfer)].into_iter().any(|name| options.has(&cx.heap, name)) {
        return Err(Fault::new("`Body.set` cannot give a body another shape.")
            .hint("Stretch it with `Body.scale`, or remove it and make a new one."));
    }
    body_options::apply(cx, target, options)?;
    Ok(Value::UNIT)
}
