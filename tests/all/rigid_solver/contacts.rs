use sketch::physics::rigid::{Filter, PartId};

use super::*;

fn thrown(body: Body, x: f64, y: f64, restitution: f64) -> Body {
    with(body, |body| (body.velocity, body.restitution, body.friction_air) = (dvec2(x, y), restitution, 0.0))
}

#[test]
fn a_collision_keeps_momentum_and_has_the_greater_restitution() {
    for restitution in [0.0, 0.5, 1.0] {
        let (small, large) = (thrown(ball(0.0, 0.0, 10.0), 6.0, 0.0, restitution), ball(100.0, 0.0, 20.0));
        let momentum = 6.0 * small.mass;
        let mut world = in_space([small, thrown(large, 0.0, 0.0, 0.0)]);
        let (small, large) = (after(40, &mut world, 0), after(0, &mut world, 1));
        near(small.mass * small.velocity.x + large.mass * large.velocity.x, momentum, 1e-4);
        near(large.velocity.x - small.velocity.x, 6.0 * restitution, 0.01);
    }
}

#[test]
fn a_box_that_lands_flat_bounces_without_turning() {
    let bounced = after(30, &mut in_space([ground(), thrown(block(0.0, 300.0, 40.0, 40.0), 0.0, 8.0, 0.6)]), 1);
    near_point(bounced.velocity, (0.0, -4.8), 0.01);
    near(bounced.angular_velocity, 0.0, 1e-4);
}

#[test]
fn a_ball_bounces_along_as_in_matter() {
    let ball = with(ball(0.0, 100.0, 20.0), |body| (body.velocity.x, body.restitution) = (3.0, 0.6));
    let mut world = world_of([ground(), ball]);
    for place in [(66.0, 183.5), (116.5, 369.0), (147.9, 331.6), (168.3, 366.2), (179.6, 380.2), (186.2, 380.2)] {
        near_point(after(25, &mut world, 1).position, place, 4.0);
    }
}

#[test]
fn a_box_slides_as_far_as_in_matter() {
    for (friction, distance) in [(0.001, 570.7), (0.01, 366.7), (0.05, 154.9), (0.1, 86.8)] {
        let block = with(block(0.0, 380.0, 40.0, 40.0), |body| (body.velocity.x, body.friction) = (8.0, friction));
        let stopped = after(300, &mut world_of([ground(), block]), 1).position;
        near(stopped.x, distance, distance * 0.05);
        near(stopped.y, 380.0, 0.1);
    }
}

#[test]
fn a_stack_stands_still_until_its_support_goes_or_gravity_turns() {
    let boxes = (0..10).map(|i| block(f64::from(i % 2), 380.0 - 40.0 * f64::from(i), 40.0, 40.0));
    let mut world = world_of(boxes.chain([ground()]));
    let top = after(300, &mut world, 9).position;
    near_point(top, (1.0, 20.0), 1.0);
    near_point(after(600, &mut world, 9).position, top.into(), 0.01);

    let mut upside_down = world.clone();
    upside_down.gravity *= -1.0;
    assert!(after(30, &mut upside_down, 9).position.y < top.y - 100.0);
    world.remove_body(10);
    assert!(after(30, &mut world, 9).position.y > top.y + 100.0);
}

#[test]
fn nothing_passes_through_a_thin_wall() {
    for speed in [3.0, 11.0, 47.0, 200.0, 3000.0] {
        for bullet in [ball(0.0, 0.0, 2.0), ball(0.0, 0.0, 30.0), with(block(0.0, 0.0, 30.0, 4.0), |b| b.angle = 1.0)] {
            let mut world = in_space([wall(300.0, 0.0, 1.0, 1e6), thrown(bullet, speed, 0.0, 0.5)]);
            let mut hits = 0;
            for _ in 0..120 {
                assert!(after(1, &mut world, 1).position.x < 300.0, "at a speed of {speed}");
                hits += world.collisions().started.len();
            }
            assert!(hits > 0, "at a speed of {speed}");
        }
    }
}

#[test]
fn a_fast_body_hits_a_thin_free_one_and_misses_what_it_only_passes() {
    let mut world = in_space([thrown(ball(0.0, 0.0, 5.0), 70.0, 0.0, 0.0), block(300.0, 0.0, 4.0, 400.0)]);
    assert!(after(12, &mut world, 0).position.x < body(&mut world, 1).position.x);
    let mut world = in_space([thrown(ball(0.0, 0.0, 5.0), 70.0, 0.0, 0.0), wall(300.0, 27.0, 40.0, 40.0)]);
    near_point(after(12, &mut world, 0).position, (840.0, 0.0), 1e-9);
}

#[test]
fn filters_decide_who_collides() {
    let filter = |group, category, mask| Filter { group, category, mask };
    for (a, b, collide) in [
        (filter(0, 1, 2), filter(0, 2, 1), true),
        (filter(0, 1, 2), filter(0, 2, 2), false),
        (filter(3, 1, 0), filter(3, 1, 0), true),
        (filter(3, 1, 0), filter(0, 1, 1), false),
        (filter(-3, 1, 1), filter(-3, 1, 1), false),
        (filter(-3, 1, 1), filter(-4, 1, 1), true),
    ] {
        for speed in [0.0, 150.0] {
            let falling = with(thrown(ball(0.0, 0.0, 10.0), 0.0, speed, 0.0), |body| body.filter = b);
            let mut world = world_of([with(ground(), |body| body.filter = a), falling]);
            let free_fall = 100.0 * speed + GRAVITY * 5050.0;
            near(after(100, &mut world, 1).position.y, if collide { 390.0 } else { free_fall }, 0.1);
        }
    }
}

#[test]
fn collisions_start_and_end_once_for_each_part_and_sensor() {
    let dumbbell = Body::compound(&[&ball(-30.0, 0.0, 10.0), &ball(30.0, 0.0, 10.0)]).unwrap();
    // It must not rock as it lands.
    let dumbbell = with(dumbbell, |body| body.inertia = f64::INFINITY);
    let sensor = with(wall(30.0, 200.0, 20.0, 20.0), |body| body.is_sensor = true);
    let mut world = world_of([ground(), sensor, dumbbell]);
    let mut log = Vec::new();
    for step in 0..300 {
        if step == 299 {
            assert_eq!(world.collisions().active.len(), 2);
            near_point(world.collisions().active[0].normal, (0.0, 1.0), 1e-3);
            world.remove_body(0);
        }
        world.step(BASE_DELTA);
        for (event, pairs) in [("start", &world.collisions().started), ("end", &world.collisions().ended)] {
            log.extend(pairs.iter().map(|pair| (event, pair.a.body, pair.b, pair.is_sensor)));
        }
    }
    let [left, right] = [0, 1].map(|part| PartId { body: 2, part });
    let through_the_sensor = [("start", 1, right, true), ("end", 1, right, true)];
    let on_the_ground = ["start", "end"].map(|event| [(event, 0, left, false), (event, 0, right, false)]).concat();
    assert_eq!(log, [&through_the_sensor[..], &on_the_ground].concat());
}

#[test]
fn a_static_body_that_is_moved_pushes_and_one_with_a_velocity_carries() {
    let mut world = world_of([ground(), block(0.0, 380.0, 40.0, 40.0)]);
    for _ in 0..100 {
        body(&mut world, 0).position.y -= 2.0;
        world.step(BASE_DELTA);
    }
    near(after(10, &mut world, 1).position.y, 180.0, 0.2);
    body(&mut world, 0).velocity.x = 1.5;
    near_point(after(60, &mut world, 1).velocity, (1.5, 0.0), 0.02);
    assert_eq!(body(&mut world, 0).position, dvec2(400.0, 220.0));
}

#[test]
fn an_elastic_gas_keeps_its_energy() {
    let mut random = fastrand::Rng::with_seed(1);
    let walls =
        [(200.0, -10.0), (200.0, 410.0)].map(|(x, y)| [wall(x, y, 440.0, 20.0), wall(y, x, 20.0, 440.0)]).concat();
    let balls = (0..100).map(|i| {
        let ball = ball(20.0 + 40.0 * f64::from(i % 10), 20.0 + 40.0 * f64::from(i / 10), 10.0);
        with(thrown(ball, random.f64() * 8.0 - 4.0, random.f64() * 8.0 - 4.0, 1.0), |body| body.friction = 0.0)
    });
    let mut world = in_space(balls.chain(walls));
    let energy = |world: &World| world.bodies().map(|(_, body)| body.velocity.length_squared()).sum::<f64>();
    let before = energy(&world);
    after(1000, &mut world, 0);
    near(energy(&world) / before, 1.0, 0.02);
}

#[test]
fn a_table_made_of_parts_stands_still_under_a_load() {
    let parts = [block(0.0, 300.0, 200.0, 10.0), block(-90.0, 330.0, 10.0, 50.0), block(90.0, 330.0, 10.0, 50.0)];
    let table = Body::compound(&parts.each_ref()).unwrap();
    let mut world = world_of([ground(), table, block(40.0, 200.0, 40.0, 40.0)]);
    let load = after(200, &mut world, 2).position;
    near_point(load, (40.0, 320.0), 2.0);
    near_point(after(400, &mut world, 2).position, load.into(), 0.01);
}

#[test]
fn the_mouse_cannot_drag_a_body_through_a_wall() {
    let mut world = world_of([wall(100.0, 0.0, 10.0, 4000.0), block(0.0, 0.0, 30.0, 30.0)]);
    world.set_constraint(0, Constraint::mouse(dvec2(400.0, 0.0), on(1, 0.0, 0.0)));
    (0..100).for_each(|_| assert!(after(1, &mut world, 1).position.x < 95.0));
}
