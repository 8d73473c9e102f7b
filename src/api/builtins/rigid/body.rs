//! A body as a sketch holds it: an object whose fields are read into a [`rigid::Body`], and written back.

use glam::DVec2;

use super::options::unshare;
use super::outline;
use super::record::{Allowed, Class, Record, new_map, new_point, next_id, word};
use crate::api::Args;
use crate::physics::rigid::{self, Filter, Id};
use crate::value::{Fault, Heap, Native, NativeField, Outcome, Value, plural};

pub const BODY: Class =
    Class { name: "RigidBody", noun: "a body", wanted: "a body (from `Bodies.rectangle` or the like)" };

/// What a body's fields do not show.
#[derive(Clone)]
pub struct Solid {
    /// The solver's name for it. A sketch may change `id`, but not this.
    pub key: Id,
    /// The body as it was last written in full. Its motion is out of date.
    pub body: rigid::Body,
    /// The position and angle that `vertices` and `bounds` were last worked out for.
    pub outlined_at: Option<(DVec2, f64)>,
    pub is_part: bool,
    pub was_removed: bool,
    /// Its `vertices` and its `bounds`, each `()` until it is first read, and then its parts.
    pub held: Vec<Value>,
}

impl Solid {
    pub const VERTICES: usize = 0;
    pub const BOUNDS: usize = 1;
    const PARTS: usize = 2;

    /// One for each part of its shape, or none for a simple body.
    pub fn parts(&self) -> &[Value] {
        &self.held[Self::PARTS..]
    }
}

impl Native for Solid {
    fn class_name(&self) -> &'static str {
        "Solid"
    }

    fn duplicate(&self) -> Box<dyn Native> {
        Box::new(self.clone())
    }

    fn display(&self) -> String {
        match (self.parts().len(), self.body.shape.circle_radius()) {
            (0, Some(_)) => "a circle".to_owned(),
            (0, None) => format!("a shape with {}", plural(self.body.shape.vertices().len(), "corner")),
            (parts, _) => format!("a shape with {}", plural(parts, "part")),
        }
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(self.body.shape.vertices()) + size_of_val(&self.held[..])
    }

    fn children(&self) -> &[Value] {
        &self.held
    }

    fn fields(&self) -> Vec<(&'static str, NativeField)> {
        vec![("removed", NativeField::Value(self.was_removed.into()))]
    }
}

/// What a step changes in a body.
#[derive(Clone, Copy)]
pub struct Motion {
    position: DVec2,
    angle: f64,
    velocity: DVec2,
    angular_velocity: f64,
    force: DVec2,
    torque: f64,
}

impl Motion {
    pub fn of(body: &rigid::Body) -> Self {
        let &rigid::Body { position, angle, velocity, angular_velocity, force, torque, .. } = body;
        Self { position, angle, velocity, angular_velocity, force, torque }
    }
}

/// An object that was found to hold a [`Solid`]. It is good until the sketch's own code next runs.
#[derive(Clone, Copy)]
pub struct Body {
    pub record: Record,
    solid: Value,
}

impl Body {
    #[inline]
    pub fn of(heap: &Heap, value: Value) -> Option<Self> {
        let solid = heap.field(value, name!(_physics)).filter(|&solid| heap.native::<Solid>(solid).is_some())?;
        Some(Self { record: Record { value, noun: BODY.noun }, solid })
    }

    pub fn argument(heap: &Heap, args: Args, index: usize) -> Outcome<Self> {
        Self::of(heap, args.get(index)).ok_or_else(|| args.wrong(index, BODY.wanted))
    }

    /// An item of a list of bodies, which the error calls `list`.
    #[inline]
    pub fn item(heap: &Heap, value: Value, list: &str) -> Outcome<Self> {
        let wrong = || Fault::new(format!("{list} must hold only bodies, but it has {}.", heap.describe(value)));
        Self::of(heap, value).ok_or_else(wrong)
    }

    /// `parts` has a body for each part of the shape, or is empty.
    pub fn new(heap: &mut Heap, body: &rigid::Body, label: &'static str, parts: &[Self]) -> Self {
        let Filter { group, category, mask } = body.filter;
        let filter = new_filter(heap, [group.into(), category.into(), mask.into()]);
        let render = [
            (name!(visible), Value::TRUE),
            (name!(opacity), 1.0.into()),
            (name!(fillStyle), Value::UNIT),
            (name!(strokeStyle), Value::UNIT),
            (name!(lineWidth), Value::UNIT),
        ];
        let fields = [
            (name!(collisionFilter), filter),
            (name!(label), word(heap, label)),
            (name!(type), word(heap, "body")),
            (name!(isSleeping), Value::FALSE),
            (name!(frictionStatic), 0.5.into()),
            (name!(plugin), heap.new_map()),
            (name!(render), new_map(heap, &render)),
        ];
        let position = new_point(heap, body.position);
        let record = BODY.make(heap, Value::UNIT, &[(name!(position), position)]);
        let made = Self::inhabit(heap, record, body, parts);
        record.set_all(heap, &fields);
        made
    }

    /// Gives an object a solid and an id of its own, and the fields that follow from them.
    fn inhabit(heap: &mut Heap, record: Record, body: &rigid::Body, parts: &[Self]) -> Self {
        let (id, values) = (next_id(heap), parts.iter().map(|part| part.record.value));
        let solid = heap.new_native(Solid {
            key: id.into(),
            body: body.clone(),
            outlined_at: None,
            is_part: false,
            was_removed: false,
            held: [Value::UNIT; Solid::PARTS].into_iter().chain(values.clone()).collect(),
        });
        record.set(heap, name!(_physics), solid);
        let made = Self { record, solid };
        made.write(heap, body);
        let listed = heap.new_array([record.value].into_iter().chain(values).collect());
        let id = f64::from(id).into();
        record.set_all(heap, &[(name!(id), id), (name!(parts), listed), (name!(parent), record.value)]);
        for part in parts {
            part.solid_mut(heap).is_part = true;
            part.record.set(heap, name!(parent), record.value);
        }
        made
    }

    /// A separate body that is in no world. What the sketch has put in it is shared.
    pub fn copy(self, heap: &mut Heap) -> Outcome<Self> {
        let body = self.read(heap)?;
        let parts: Vec<_> = self.parts(heap).into_iter().map(|part| part.copy(heap)).collect::<Outcome<_>>()?;
        let record = Record { value: heap.shallow_copy(self.record.value), ..self.record };
        let points = [name!(position), name!(velocity), name!(force)];
        unshare(heap, record, &points);
        unshare(heap, record, &[name!(collisionFilter), name!(render), name!(plugin)]);
        Ok(Self::inhabit(heap, record, &body, &parts))
    }

    #[inline]
    pub fn solid(self, heap: &Heap) -> &Solid {
        heap.native(self.solid).expect("a body is made only from a solid")
    }

    pub fn solid_mut(self, heap: &mut Heap) -> &mut Solid {
        heap.native_mut(self.solid).expect("a body is made only from a solid")
    }

    /// None for a simple body.
    pub fn parts(self, heap: &Heap) -> Vec<Self> {
        self.solid(heap).parts().iter().filter_map(|&part| Self::of(heap, part)).collect()
    }

    /// Its parts, or itself if it is simple.
    pub fn pieces(self, heap: &Heap) -> Vec<Self> {
        Some(self.parts(heap)).filter(|parts| !parts.is_empty()).unwrap_or_else(|| vec![self])
    }

    pub fn pose(self, heap: &Heap) -> Outcome<(DVec2, f64)> {
        Ok((self.record.point(heap, name!(position))?, self.record.number(heap, name!(angle), Allowed::Finite)?))
    }

    /// The body that its fields describe now.
    pub fn read(self, heap: &Heap) -> Outcome<rigid::Body> {
        let (record, mut body) = (self.record, self.solid(heap).body.clone());
        (body.position, body.angle) = self.pose(heap)?;
        body.velocity = record.point(heap, name!(velocity))?;
        body.angular_velocity = record.number(heap, name!(angularVelocity), Allowed::Finite)?;
        body.force = record.point(heap, name!(force))?;
        body.torque = record.number(heap, name!(torque), Allowed::Finite)?;
        // A static body shows an infinite mass, and keeps its own for when it is freed.
        if !body.is_static {
            body.mass = record.number(heap, name!(mass), Allowed::PositiveOrInfinite)?;
            body.inertia = record.number(heap, name!(inertia), Allowed::PositiveOrInfinite)?;
        }
        body.restitution = record.number(heap, name!(restitution), Allowed::NotNegative)?;
        body.friction = record.number(heap, name!(friction), Allowed::NotNegativeOrInfinite)?;
        body.friction_air = record.number(heap, name!(frictionAir), Allowed::Finite)?;
        body.is_sensor = record.flag(heap, name!(isSensor))?;
        body.filter = read_filter(heap, record)?;
        match (body.is_static, record.flag(heap, name!(isStatic))?) {
            (true, false) => body.set_static(false),
            // Unlike `Body.setStatic`, assigning to the field leaves the friction and the restitution alone.
            (false, true) => (body.is_static, body.velocity, body.angular_velocity) = (true, DVec2::ZERO, 0.0),
            _ => {}
        }
        Ok(body)
    }

    pub fn write(self, heap: &mut Heap, body: &rigid::Body) {
        let solid = self.solid_mut(heap);
        (solid.body, solid.outlined_at) = (body.clone(), None);
        self.write_motion(heap, Motion::of(body));
        let shown = |number| if body.is_static { f64::INFINITY } else { number };
        let fields = [
            (name!(isStatic), body.is_static.into()),
            (name!(isSensor), body.is_sensor.into()),
            (name!(mass), shown(body.mass).into()),
            (name!(inertia), shown(body.inertia).into()),
            (name!(restitution), body.restitution.into()),
            (name!(friction), body.friction.into()),
            (name!(frictionAir), body.friction_air.into()),
            (name!(density), shown(body.density()).into()),
            (name!(inverseMass), shown(body.mass).recip().into()),
            (name!(inverseInertia), shown(body.inertia).recip().into()),
            (name!(area), body.shape.area().into()),
            (name!(circleRadius), body.shape.circle_radius().unwrap_or(0.0).into()),
        ];
        self.record.set_all(heap, &fields);
    }

    /// Its parts and its corners follow.
    pub fn write_motion(self, heap: &mut Heap, motion: Motion) {
        let (record, Motion { position, angle, .. }) = (self.record, motion);
        self.place(heap, position, angle);
        record.set_point(heap, name!(velocity), motion.velocity);
        record.set(heap, name!(angularVelocity), motion.angular_velocity);
        record.set_point(heap, name!(force), motion.force);
        record.set(heap, name!(torque), motion.torque);
        record.set(heap, name!(speed), motion.velocity.length());
        record.set(heap, name!(angularSpeed), motion.angular_velocity.abs());
        if !self.solid(heap).parts().is_empty() {
            let (shape, turn) = (self.solid(heap).body.shape.clone(), DVec2::from_angle(angle));
            for (part, local) in self.parts(heap).into_iter().zip(shape.parts()) {
                part.place(heap, position + turn.rotate(local.centre), angle + local.angle);
            }
        }
    }

    fn place(self, heap: &mut Heap, position: DVec2, angle: f64) {
        self.record.set_point(heap, name!(position), position);
        self.record.set(heap, name!(angle), angle);
        outline::follow(heap, self, position, angle);
    }

    /// Such as `the "Circle Body" with id 3`.
    pub fn describe(self, heap: &Heap) -> String {
        let [label, id] = [name!(label), name!(id)].map(|name| heap.display(self.record.get(heap, name)));
        format!("the {label:?} with id {id}")
    }
}

pub fn new_filter(heap: &mut Heap, [group, category, mask]: [f64; 3]) -> Value {
    new_map(heap, &[(name!(group), group.into()), (name!(category), category.into()), (name!(mask), mask.into())])
}

/// The `collisionFilter` of a body or a mouse constraint. What it leaves out has the usual value.
pub fn read_filter(heap: &Heap, owner: Record) -> Outcome<Filter> {
    let (record, usual) = (owner.inner(heap, name!(collisionFilter), "a collision filter"), Filter::default());
    // Through `i64`, so that a mask of -1 has every bit.
    let bits = |name| record.number_if_any(heap, name, Allowed::Finite).map(|it| it.map(|number| number as i64));
    Ok(Filter {
        group: bits(name!(group))?.map_or(usual.group, |group| group as i32),
        category: bits(name!(category))?.map_or(usual.category, |bits| bits as u32),
        mask: bits(name!(mask))?.map_or(usual.mask, |bits| bits as u32),
    })
}
