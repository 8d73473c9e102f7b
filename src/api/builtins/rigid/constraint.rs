//! A constraint as a sketch holds it: an object whose fields are read into a [`rigid::Constraint`].

use glam::DVec2;

use super::body::{BODY, Body};
use super::body_options::LOOK;
use super::options::{Options, copy_fields, unshare};
use super::record::{Allowed, Class, Record, new_map, new_point, next_id, word};
use crate::api::Context;
use crate::physics::rigid::{self, Anchor, Id};
use crate::value::{Fault, Heap, Outcome, Symbol, Value};

pub const CONSTRAINT: Class =
    Class { name: "Constraint", noun: "a constraint", wanted: "a constraint (from `Constraint.create`)" };

pub const OPTIONS: Options = Options {
    noun: CONSTRAINT.noun,
    names: "bodyA bodyB pointA pointB length stiffness damping angularStiffness label id plugin render",
    idle: "angleA angleB type",
};

/// The fields of one end.
#[derive(Clone, Copy)]
struct Side {
    body: Symbol,
    point: Symbol,
    /// The body's angle when the offset in `point` was last turned with it.
    angle: Symbol,
}

const SIDES: [Side; 2] = [
    Side { body: name!(bodyA), point: name!(pointA), angle: name!(angleA) },
    Side { body: name!(bodyB), point: name!(pointB), angle: name!(angleB) },
];

#[derive(Clone, Copy)]
pub struct End {
    body: Option<Body>,
    /// The body's position, or the world's origin.
    origin: DVec2,
    offset: DVec2,
}

impl End {
    pub fn place(self) -> DVec2 {
        self.origin + self.offset
    }
}

impl Side {
    /// `None` if the end has neither a body nor a point.
    fn read(self, heap: &Heap, constraint: Record) -> Outcome<Option<End>> {
        let offset = constraint.point_if_any(heap, self.point)?;
        let value = constraint.get(heap, self.body);
        if value == Value::UNIT {
            return Ok(offset.map(|offset| End { body: None, origin: DVec2::ZERO, offset }));
        }
        let body = Body::of(heap, value).ok_or_else(|| constraint.wrong(heap, self.body, BODY.wanted))?;
        let ((origin, angle), mut offset) = (body.pose(heap)?, offset.unwrap_or_default());
        // The sketch may have turned the body since. As in Matter.js, a static body does not take the offset along.
        let turn = angle - constraint.number_if_any(heap, self.angle, Allowed::Finite)?.unwrap_or(angle);
        if turn != 0.0 && !body.record.flag(heap, name!(isStatic))? {
            offset = DVec2::from_angle(turn).rotate(offset);
        }
        Ok(Some(End { body: Some(body), origin, offset }))
    }
}

pub fn ends(heap: &Heap, constraint: Record) -> Outcome<[Option<End>; 2]> {
    Ok([SIDES[0].read(heap, constraint)?, SIDES[1].read(heap, constraint)?])
}

/// The solver's name for it. A sketch may change `id`, but not this.
pub fn key(heap: &Heap, constraint: Record) -> Id {
    constraint.get(heap, name!(_physics)).as_count().unwrap_or_default() as Id
}

pub fn new(cx: &mut Context, options: Record) -> Outcome<Record> {
    let heap = &mut cx.heap;
    let [Some(a), Some(b)] = ends(heap, options)? else {
        let side = if SIDES[0].read(heap, options)?.is_none() { 'A' } else { 'B' };
        return Err(Fault::new(format!("A constraint has two ends, but this has no `body{side}` or `point{side}`."))
            .hint(format!("Give `body{side}` to tie it to a body, or `point{side}` to tie it to a place.")));
    };
    let length = options.number_if_any(heap, name!(length), Allowed::NotNegative)?;
    let nowhere = Anchor { body: None, point: DVec2::ZERO };
    let usual = rigid::Constraint::new(nowhere, nowhere, length.unwrap_or(a.place().distance(b.place())));
    // As in Matter.js, a stiffness of 0 means the usual one.
    let stiffness = options.number_if_any(heap, name!(stiffness), Allowed::NotNegative)?.filter(|&it| it > 0.0);
    let stiffness = stiffness.unwrap_or(usual.stiffness);
    let id = f64::from(next_id(heap)).into();
    let made = CONSTRAINT.make(heap, id, &[]);
    for (side, end) in SIDES.into_iter().zip([a, b]) {
        // A place stays the sketch's own point, which it may move. An offset is turned by each step, so it is copied.
        let point = if end.body.is_some() { new_point(heap, end.offset) } else { options.get(heap, side.point) };
        let angle = end.body.map_or(Value::UNIT, |body| body.record.get(heap, name!(angle)));
        made.set_all(heap, &[(side.body, options.get(heap, side.body)), (side.point, point), (side.angle, angle)]);
    }
    let fields = [
        (name!(length), usual.length.into()),
        (name!(stiffness), stiffness.into()),
        (name!(damping), usual.damping.into()),
        (name!(angularStiffness), usual.angular_stiffness.into()),
        (name!(id), id),
        (name!(label), word(heap, "Constraint")),
        (name!(type), word(heap, "constraint")),
        (name!(plugin), heap.new_map()),
        (name!(render), new_look(heap, usual.length, stiffness)),
    ];
    made.set_all(heap, &fields);
    copy_fields(heap, options.value, made.value, "pointA pointB angleA angleB stiffness render");
    read(heap, made, |_| true)?;
    LOOK.merge_into(cx, options, name!(render), made)?;
    Ok(made)
}

fn new_look(heap: &mut Heap, length: f64, stiffness: f64) -> Value {
    let is_pin = length == 0.0 && stiffness > 0.1;
    let kind = match is_pin {
        true => "pin",
        false if stiffness < 0.9 => "spring",
        false => "line",
    };
    let fields = [
        (name!(visible), Value::TRUE),
        (name!(type), word(heap, kind)),
        (name!(anchors), (!is_pin).into()),
        (name!(strokeStyle), Value::UNIT),
        (name!(lineWidth), 2.0.into()),
    ];
    new_map(heap, &fields)
}

pub fn copy(heap: &mut Heap, original: Record) -> Value {
    let (made, id) = (Record { value: heap.shallow_copy(original.value), ..original }, f64::from(next_id(heap)).into());
    made.set_all(heap, &[(name!(_physics), id), (name!(id), id)]);
    unshare(heap, made, &[name!(pointA), name!(pointB), name!(render), name!(plugin)]);
    made.value
}

/// What the solver is to do for a constraint. `None` if it has a loose end, or nothing that it could move.
pub fn read(heap: &Heap, constraint: Record, is_in_world: impl Fn(Id) -> bool) -> Outcome<Option<rigid::Constraint>> {
    let number = |name| constraint.number(heap, name, Allowed::NotNegative);
    let (length, stiffness) = (number(name!(length))?, number(name!(stiffness))?);
    let (damping, angular_stiffness) = (number(name!(damping))?, number(name!(angularStiffness))?);
    let [Some(a), Some(b)] = ends(heap, constraint)? else { return Ok(None) };
    let (a, b) = (anchor(heap, a, &is_in_world)?, anchor(heap, b, &is_in_world)?);
    if a.body.is_some() && a.body == b.body {
        return Err(Fault::new("Both ends of this constraint are on the same body.")
            .hint("`bodyA` and `bodyB` must differ. To tie a body to a place, give `pointB` and no `bodyB`."));
    }
    Ok((a.body != b.body).then_some(rigid::Constraint { a, b, length, stiffness, damping, angular_stiffness }))
}

fn anchor(heap: &Heap, end: End, is_in_world: impl Fn(Id) -> bool) -> Outcome<Anchor> {
    let fixed = Anchor { body: None, point: end.place() };
    let Some(mut body) = end.body else { return Ok(fixed) };
    let mut point = end.offset;
    if body.solid(heap).is_part {
        body = Body::of(heap, body.record.get(heap, name!(parent))).unwrap_or(body);
        point = end.place() - body.pose(heap)?.0;
    }
    let solid = body.solid(heap);
    if is_in_world(solid.key) {
        return Ok(Anchor { body: Some(solid.key), point });
    }
    // A static body that is only a peg to hang things from need not be in the world.
    if body.record.flag(heap, name!(isStatic))? {
        return Ok(fixed);
    }
    let (state, hint) = match solid.was_removed {
        true => ("was removed from the world", "Remove the constraint too, with `Composite.remove(engine.world, …)`."),
        false => ("is not in the world", "Add the body too, with `Composite.add(engine.world, …)`."),
    };
    Err(Fault::new(format!("A constraint is tied to {}, which {state}.", body.describe(heap))).hint(hint))
}

/// After a step, turns each offset as far as its body has turned.
pub fn follow_bodies(heap: &mut Heap, constraint: Record) -> Outcome<()> {
    for side in SIDES {
        if let Some(End { body: Some(body), offset, .. }) = side.read(heap, constraint)? {
            constraint.set_point(heap, side.point, offset);
            constraint.set(heap, side.angle, body.record.get(heap, name!(angle)));
        }
    }
    Ok(())
}
