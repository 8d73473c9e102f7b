//! The options of a body, for making one and for `Body.set`.

use super::body::Body;
use super::options::{Options, copy_fields, unshare};
use super::record::{Allowed, Record};
use crate::api::Context;
use crate::value::{ClassId, Outcome};

pub const OPTIONS: Options = Options {
    noun: "a body",
    names: "isStatic isSensor restitution friction frictionAir density mass inertia position angle \
            velocity angularVelocity force torque chamfer collisionFilter label id plugin render parts vertices",
    idle: "frictionStatic slop sleepThreshold isSleeping inverseMass inverseInertia circleRadius type",
};

pub const FILTER: Options = Options { noun: "a collision filter", names: "group category mask", idle: "" };

pub const LOOK: Options = Options {
    noun: "a `render`",
    names: "visible opacity fillStyle strokeStyle lineWidth type anchors",
    idle: "sprite",
};

/// The options that take more than copying into a field.
const WORKED_OUT: &str = "isStatic density mass inertia position velocity force chamfer collisionFilter render parts \
                          vertices bounds parent";

pub fn apply(cx: &mut Context, target: Body, options: Record) -> Outcome<()> {
    FILTER.merge_into(cx, options, name!(collisionFilter), target.record)?;
    LOOK.merge_into(cx, options, name!(render), target.record)?;
    let heap = &mut cx.heap;
    copy_fields(heap, options.value, target.record.value, WORKED_OUT);
    // One map of options often makes many bodies.
    if heap.class_of(options.get(heap, name!(plugin))) == ClassId::MAP {
        unshare(heap, target.record, &[name!(plugin)]);
    }
    let mut body = target.read(heap)?;
    let points =
        [(name!(position), &mut body.position), (name!(velocity), &mut body.velocity), (name!(force), &mut body.force)];
    for (name, point) in points {
        *point = options.point_if_any(heap, name)?.unwrap_or(*point);
    }
    if let Some(density) = options.number_if_any(heap, name!(density), Allowed::Positive)? {
        body.set_density(density);
    }
    if let Some(mass) = options.number_if_any(heap, name!(mass), Allowed::PositiveOrInfinite)? {
        body.set_mass(mass);
    }
    body.inertia = options.number_if_any(heap, name!(inertia), Allowed::PositiveOrInfinite)?.unwrap_or(body.inertia);
    if options.has(heap, name!(isStatic)) {
        body.set_static(options.flag(heap, name!(isStatic))?);
    }
    target.write(heap, &body);
    Ok(())
}
