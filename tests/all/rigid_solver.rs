//! The rigid-body world without a script, against theory and against numbers from Matter.js 0.20.

mod constraints;
mod contacts;
mod shapes;

use glam::{DVec2, dvec2};
use sketch::physics::rigid::{Anchor, BASE_DELTA, Body, Constraint, Id, Shape, World};

/// The usual gravity, in pixels per square step.
const GRAVITY: f64 = 0.001 * BASE_DELTA * BASE_DELTA;

fn block(x: f64, y: f64, width: f64, height: f64) -> Body {
    Body::new(Shape::rectangle(width, height, None).unwrap(), dvec2(x, y))
}

fn ball(x: f64, y: f64, radius: f64) -> Body {
    Body::new(Shape::circle(radius).unwrap(), dvec2(x, y))
}

fn with(mut body: Body, change: impl FnOnce(&mut Body)) -> Body {
    change(&mut body);
    body
}

fn wall(x: f64, y: f64, width: f64, height: f64) -> Body {
    with(block(x, y, width, height), |body| body.set_static(true))
}

/// Its top is at 400.
fn ground() -> Body {
    wall(400.0, 420.0, 8000.0, 40.0)
}

/// The bodies' ids count from 0.
fn world_of(bodies: impl IntoIterator<Item = Body>) -> World {
    let mut world = World::default();
    (0..).zip(bodies).for_each(|(id, body)| world.set_body(id, body));
    world
}

fn in_space(bodies: impl IntoIterator<Item = Body>) -> World {
    let mut world = world_of(bodies);
    world.gravity = DVec2::ZERO;
    world
}

fn body(world: &mut World, id: Id) -> &mut Body {
    world.body_mut(id).unwrap()
}

/// Runs some steps, and gives one of the bodies.
fn after(steps: u32, world: &mut World, id: Id) -> Body {
    (0..steps).for_each(|_| world.step(BASE_DELTA));
    body(world, id).clone()
}

fn on(id: Id, x: f64, y: f64) -> Anchor {
    Anchor { body: Some(id), point: dvec2(x, y) }
}

fn at(x: f64, y: f64) -> Anchor {
    Anchor { body: None, point: dvec2(x, y) }
}

#[track_caller]
fn near(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not within {tolerance} of {expected}");
}

#[track_caller]
fn near_point(actual: DVec2, expected: (f64, f64), tolerance: f64) {
    assert!(actual.distance(expected.into()) <= tolerance, "{actual} is not within {tolerance} of {expected:?}");
}

#[test]
fn flight_under_gravity_air_and_forces_is_matters() {
    for (delta, position, angle, velocity) in [
        (BASE_DELTA, (804.5972922819, -79.5397079255), -3.6835737139, (3.2564411322, 7.8929806575)),
        (BASE_DELTA / 2.0, (438.3163358297, -172.3274176914), 1.3539980449, (4.0597393487, 4.1165710972)),
    ] {
        let mut world = world_of([with(block(100.0, 50.0, 40.0, 20.0), |body| {
            (body.friction_air, body.velocity, body.angular_velocity) = (0.03, dvec2(4.0, -9.0), 0.2);
        })]);
        world.gravity.x = 0.0003;
        for step in 0..120 {
            let body = body(&mut world, 0);
            if step < 30 {
                body.apply_force(body.position + dvec2(10.0, 0.0), dvec2(0.001, -0.002));
            }
            world.step(delta);
        }
        let body = body(&mut world, 0);
        near_point(body.position, position, 1e-8);
        near_point(body.velocity, velocity, 1e-8);
        near(body.angle, angle, 1e-8);
    }
}

#[test]
fn a_body_falls_for_ever_and_can_be_brought_back() {
    let mut world = world_of([wall(400.0, 420.0, 100.0, 40.0), with(ball(0.0, 0.0, 10.0), |b| b.friction_air = 0.0)]);
    near(after(10_000, &mut world, 1).position.y, GRAVITY * 10_000.0 * 10_001.0 / 2.0, 1.0);
    let fallen = body(&mut world, 1);
    (fallen.position, fallen.velocity) = (dvec2(400.0, 300.0), DVec2::ZERO);
    near_point(after(100, &mut world, 1).position, (400.0, 390.0), 0.1);
}

#[test]
fn a_step_of_no_time_moves_nothing() {
    let mut world = world_of([with(ball(1.0, 2.0, 10.0), |body| body.velocity = DVec2::ONE)]);
    [0.0, -5.0, f64::NAN].into_iter().for_each(|delta| world.step(delta));
    assert_eq!(body(&mut world, 0).position, dvec2(1.0, 2.0));
}

/// Changes one thing at random, to a value that `number` gives.
fn meddle(world: &mut World, random: &mut fastrand::Rng, number: fn(&mut fastrand::Rng) -> f64) {
    let (id, other) = (random.u64(1..40), random.u64(0..40));
    let [x, y, z] = [(); 3].map(|()| number(random));
    match (random.u8(..20), world.body_mut(id)) {
        (0, _) => _ = world.remove_body(id),
        (1, _) => _ = world.remove_constraint(id),
        (2, _) => world.set_constraint(id, Constraint::new(on(id, 0.0, 0.0), on(other, x / 9.0, y / 9.0), z.abs())),
        (3, _) => world.set_constraint(id, Constraint::mouse(dvec2(x, y), on(id, z / 9.0, 0.0))),
        (4, _) => world.set_constraint(id, Constraint::new(on(other, z / 9.0, 0.0), on(id, 0.0, 0.0), 0.0)),
        (5, Some(body)) => body.velocity = dvec2(x, y) / 9.0,
        (6, Some(body)) => body.apply_force(dvec2(x, y), dvec2(z, x) / 1e4),
        (7, Some(body)) => body.set_static(!body.is_static),
        (8, Some(body)) => body.set_mass(x.abs()),
        (9, Some(body)) => (body.restitution, body.friction) = (x / 100.0, y / 100.0),
        (10, Some(body)) => body.filter.group = random.i32(-1..=1),
        (11, Some(body)) => body.is_sensor = !body.is_sensor,
        (12, Some(body)) if x.is_finite() && y.is_finite() => (body.position.x, body.angle) = (x, y),
        (13, Some(body)) => (body.inertia, body.friction_air) = (x.abs() * 100.0, y.abs() / 1e3),
        (_, None) => {
            let shape = match random.u8(..3) {
                0 => Shape::rectangle(x.abs(), y.abs(), None),
                _ => Shape::polygon(random.usize(..7), x.abs() / 2.0, None),
            };
            if let Ok(shape) = shape {
                world.set_body(id, Body::new(shape, dvec2(random.f64() * 200.0, 300.0)));
            }
        }
        _ => {}
    }
}

fn ordinary(random: &mut fastrand::Rng) -> f64 {
    random.f64() * 200.0 - 100.0
}

#[test]
fn a_clone_goes_on_exactly_as_the_original() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut world = world_of([ground()]);
    for _ in 0..40 {
        let mut twins = [(world.clone(), random.clone()), (world, random)];
        for (world, random) in &mut twins {
            for _ in 0..25 {
                meddle(world, random, ordinary);
                world.step(BASE_DELTA);
            }
        }
        let [(clone, _), original] = twins;
        (world, random) = original;
        let motion = |world: &World| -> Vec<_> {
            world.bodies().map(|(id, body)| (id, body.position, body.angle, body.velocity)).collect()
        };
        assert_eq!(motion(&clone), motion(&world));
        assert_eq!(clone.collisions(), world.collisions());
    }
    assert!(world.bytes() > 5 * World::default().bytes());
}

#[test]
fn absurd_numbers_leave_every_body_finite() {
    fn absurd(random: &mut fastrand::Rng) -> f64 {
        let values = [0.0, 1e-300, 1e-9, 0.03, 1e4, -1e6, 9e6, 1e20, -1e300, f64::INFINITY, f64::NAN];
        values.get(random.usize(..30)).copied().unwrap_or_else(|| ordinary(random))
    }
    for seed in 0..12 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut world = world_of([ground()]);
        for step in 0..300 {
            meddle(&mut world, &mut random, absurd);
            world.gravity.x = if step % 70 == 69 { absurd(&mut random) } else { 0.0 };
            world.step(if step % 50 == 49 { absurd(&mut random) } else { BASE_DELTA });
            for (id, body) in world.bodies() {
                assert!(body.position.is_finite() && body.angle.is_finite(), "seed {seed}, step {step}, body {id}");
            }
        }
    }
}
