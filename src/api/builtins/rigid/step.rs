//! One step of an engine: from the sketch's objects into the solver, back again, and then the events.

use glam::DVec2;

use super::body::{Body, Motion};
use super::composite::{COMPOSITE, Contents};
use super::engine::GRAVITY_SCALE;
use super::events::{is_heard, trigger};
use super::record::{Allowed, Record, new_map, new_point};
use super::{constraint, mouse};
use crate::api::Context;
use crate::physics::rigid::{self, Id, Pair, PartId, World};
use crate::value::{Fault, Heap, Native, NativeField, Outcome, Value, plural};

/// An engine's solver, which remembers contacts from one step to the next.
#[derive(Clone, Default)]
pub struct Simulation {
    world: World,
    members: Members,
}

/// The bodies of one step, in the order of their keys.
#[derive(Clone, Default)]
struct Members {
    keys: Vec<Id>,
    bodies: Vec<Value>,
}

impl Members {
    fn find(&self, key: Id) -> Option<Value> {
        self.keys.binary_search(&key).ok().map(|index| self.bodies[index])
    }
}

impl Native for Simulation {
    fn class_name(&self) -> &'static str {
        "Simulation"
    }

    fn duplicate(&self) -> Box<dyn Native> {
        Box::new(self.clone())
    }

    fn display(&self) -> String {
        format!("a simulation with {}", plural(self.contacts(), "contact"))
    }

    fn bytes(&self) -> usize {
        self.world.bytes() + 2 * size_of_val(&self.members.keys[..])
    }

    fn children(&self) -> &[Value] {
        &self.members.bodies
    }

    fn fields(&self) -> Vec<(&'static str, NativeField)> {
        vec![("contacts", NativeField::Value(self.contacts().into()))]
    }
}

impl Simulation {
    fn of(heap: &mut Heap, engine: Record) -> Outcome<&mut Self> {
        heap.native_mut(engine.get(heap, name!(_physics)))
            .ok_or_else(|| Fault::new("This engine's `_physics` was changed, and it cannot run without it."))
    }

    fn contacts(&self) -> usize {
        let collisions = self.world.collisions();
        collisions.started.len() + collisions.active.len()
    }

    /// Makes the solver hold just these, which are sorted by key. Gives the members that it had before.
    fn load(&mut self, members: Members, bodies: Vec<rigid::Body>, constraints: &[(Id, rigid::Constraint)]) -> Members {
        let world = &mut self.world;
        let is_gone = |key: &Id| constraints.binary_search_by_key(key, |it| it.0).is_err();
        for key in world.constraints().map(|(key, _)| key).filter(is_gone).collect::<Vec<_>>() {
            world.remove_constraint(key);
        }
        if members.keys != self.members.keys {
            for &key in self.members.keys.iter().filter(|&&key| members.find(key).is_none()) {
                world.remove_body(key);
            }
        }
        members.keys.iter().zip(bodies).for_each(|(&key, body)| world.set_body(key, body));
        constraints.iter().for_each(|&(key, constraint)| world.set_constraint(key, constraint));
        std::mem::replace(&mut self.members, members)
    }
}

const COLLISION_EVENTS: [&str; 3] = ["collisionStart", "collisionActive", "collisionEnd"];

/// The caller keeps `engine` alive.
pub fn update(cx: &mut Context, engine: Record, delta: f64) -> Outcome<()> {
    let heap = &mut cx.heap;
    let timing = engine.inner(heap, name!(timing), "an engine's `timing`");
    let delta = delta * timing.number(heap, name!(timeScale), Allowed::NotNegative)?;
    let timestamp = timing.number(heap, name!(timestamp), Allowed::Finite)? + delta;
    timing.set_all(heap, &[(name!(timestamp), timestamp.into()), (name!(lastDelta), delta.into())]);
    let time = [(name!(timestamp), timestamp.into()), (name!(delta), delta.into())];

    trigger(cx, engine, "beforeUpdate", &time)?;
    mouse::update_all(cx, engine)?;
    let former = step(&mut cx.heap, engine, delta)?;
    // The lists are all made first, since a callback may change the world.
    let lists = collision_lists(&mut cx.heap, engine, &former)?;
    if lists.iter().any(Option::is_some) {
        let alive = cx.heap.new_array(lists.into_iter().flatten().collect());
        cx.keeping(alive, |cx| {
            let mut due = COLLISION_EVENTS.into_iter().zip(lists).filter_map(|(name, pairs)| Some((name, pairs?)));
            due.try_for_each(|(name, pairs)| trigger(cx, engine, name, &[time[0], time[1], (name!(pairs), pairs)]))
        })?;
    }
    trigger(cx, engine, "afterUpdate", &time)
}

fn gravity(heap: &Heap, engine: Record) -> Outcome<DVec2> {
    let scale = engine.inner(heap, name!(gravity), "gravity").number_if_any(heap, name!(scale), Allowed::Finite)?;
    Ok(engine.point(heap, name!(gravity))? * scale.unwrap_or(GRAVITY_SCALE))
}

/// Gives the members of the step before. An error in a field leaves the solver as it was.
fn step(heap: &mut Heap, engine: Record, delta: f64) -> Outcome<Members> {
    let all = Contents::of(heap, COMPOSITE.field(heap, engine, name!(world))?)?;
    // A body that was added and then made a part of another now moves only with that.
    let wholes = all.bodies.iter().filter(|body| !body.solid(heap).is_part);
    let mut keyed: Vec<_> = wholes.map(|&body| (body.solid(heap).key, body)).collect();
    keyed.sort_by_key(|it| it.0);
    keyed.dedup_by_key(|it| it.0);
    let (keys, values) = keyed.iter().map(|&(key, body)| (key, body.record.value)).unzip();
    let members = Members { keys, bodies: values };

    let mut bodies = Vec::with_capacity(keyed.len());
    for &(_, target) in &keyed {
        let body = target.read(heap).map_err(|fault| naming(heap, target, fault))?;
        let solid = target.solid_mut(heap);
        solid.was_removed = false;
        if body.is_static != solid.body.is_static {
            target.write(heap, &body);
        }
        bodies.push(body);
    }
    let mut constraints = Vec::with_capacity(all.constraints.len());
    for &record in &all.constraints {
        let wanted = constraint::read(heap, record, |key| members.find(key).is_some())?;
        constraints.extend(wanted.map(|wanted| (constraint::key(heap, record), wanted)));
    }
    constraints.sort_by_key(|it| it.0);

    let gravity = gravity(heap, engine)?;
    let simulation = Simulation::of(heap, engine)?;
    let former = simulation.load(members, bodies, &constraints);
    simulation.world.gravity = gravity;
    simulation.world.step(delta);
    let motions: Vec<_> = simulation.world.bodies().map(|(_, body)| Motion::of(body)).collect();
    keyed.iter().zip(motions).for_each(|(&(_, target), motion)| target.write_motion(heap, motion));
    all.constraints.iter().try_for_each(|&record| constraint::follow_bodies(heap, record))?;
    Ok(former)
}

/// Says which of a world's many bodies an error is about.
#[cold]
fn naming(heap: &Heap, body: Body, mut fault: Box<Fault>) -> Box<Fault> {
    fault.message = format!("{} This is in {}.", fault.message, body.describe(heap));
    fault
}

/// The `pairs` of each of [`COLLISION_EVENTS`], if it has any and the sketch listens for it.
fn collision_lists(heap: &mut Heap, engine: Record, former: &Members) -> Outcome<[Option<Value>; 3]> {
    let mut lists = [None; 3];
    for (index, name) in COLLISION_EVENTS.into_iter().enumerate() {
        if !is_heard(heap, engine, name) {
            continue;
        }
        let Simulation { world, members } = &*Simulation::of(heap, engine)?;
        let found = world.collisions();
        let body = |part: PartId| members.find(part.body).or_else(|| former.find(part.body));
        let pairs = [&found.started, &found.active, &found.ended][index].iter();
        let pairs: Vec<_> = pairs.filter_map(|&pair| Some((pair, [body(pair.a)?, body(pair.b)?]))).collect();
        let made: Vec<_> = pairs.into_iter().map(|(pair, wholes)| new_pair(heap, pair, wholes)).collect();
        lists[index] = (!made.is_empty()).then(|| heap.new_array(made));
    }
    Ok(lists)
}

/// As in Matter.js, `bodyA` and `bodyB` are the parts that touch.
fn new_pair(heap: &mut Heap, pair: Pair, [whole_a, whole_b]: [Value; 2]) -> Value {
    let part = |whole, id: PartId| Body::of(heap, whole).and_then(|it| it.solid(heap).parts().get(id.part).copied());
    let a = (name!(bodyA), part(whole_a, pair.a).unwrap_or(whole_a));
    let b = (name!(bodyB), part(whole_b, pair.b).unwrap_or(whole_b));
    let support = new_point(heap, pair.point);
    let details = [
        a,
        b,
        (name!(parentA), whole_a),
        (name!(parentB), whole_b),
        (name!(normal), new_point(heap, pair.normal)),
        (name!(depth), pair.depth.into()),
        (name!(supports), heap.new_array(vec![support])),
    ];
    let collision = new_map(heap, &details);
    new_map(heap, &[a, b, (name!(isSensor), pair.is_sensor.into()), (name!(collision), collision)])
}
