use std::f64::consts::TAU;

use super::*;

fn held_by(constraint: Constraint, body: Body) -> World {
    let mut world = world_of([body]);
    world.set_constraint(0, constraint);
    world
}

#[test]
fn a_pendulum_has_the_period_of_theory() {
    let bob = with(ball(10.0, 200.0, 10.0), |body| body.friction_air = 0.0);
    let length = bob.position.length();
    let mut world = held_by(Constraint::new(at(0.0, 0.0), on(0, 0.0, 0.0), length), bob);
    let path: Vec<_> = (0..2000).map(|_| after(1, &mut world, 0).position).collect();
    let crossings: Vec<_> = (1..path.len()).filter(|&i| path[i - 1].x > 0.0 && path[i].x <= 0.0).collect();
    near((crossings[10] - crossings[0]) as f64 / 10.0, TAU * (length / GRAVITY).sqrt(), 0.2);
    path.iter().for_each(|place| near(place.length(), length, 0.01));
}

#[test]
fn springs_swing_and_sag_as_in_matter() {
    for (stiffness, heights, rest) in [
        (0.001, [148.9, 145.0, 140.2, 136.5, 135.1], 141.5),
        (0.01, [88.7, 86.3, 127.6, 97.3, 94.0], 104.0),
        (0.1, [107.1, 101.1, 100.4, 100.3, 100.3], 100.3),
    ] {
        let spring = Constraint { stiffness, ..Constraint::new(at(0.0, 0.0), on(0, 0.0, 0.0), 100.0) };
        let mut world = held_by(spring, ball(0.0, 150.0, 20.0));
        heights.into_iter().for_each(|height| near(after(8, &mut world, 0).position.y, height, 1.0));
        near(after(900, &mut world, 0).position.y, rest, 0.2);
    }
}

#[test]
fn damping_stills_a_spring() {
    let spring = Constraint { stiffness: 0.01, damping: 0.05, ..Constraint::new(at(0.0, 0.0), on(0, 0.0, 0.0), 100.0) };
    near(after(40, &mut held_by(spring, ball(0.0, 150.0, 20.0)), 0).position.y, 103.4, 1.0);
}

#[test]
fn a_bar_swings_on_a_hinge_as_in_matter() {
    let mut world = held_by(Constraint::new(at(0.0, 0.0), on(0, -50.0, 0.0), 0.0), block(50.0, 0.0, 120.0, 10.0));
    for angle in [0.56, 1.74, 2.46, 2.25, 1.51] {
        let bar = after(25, &mut world, 0);
        near(bar.angle, angle, 0.1);
        near_point(bar.to_world(dvec2(-50.0, 0.0)), (0.0, 0.0), 0.05);
        near_point(bar.position + world.constraints().next().unwrap().1.b.point, (0.0, 0.0), 0.05);
    }
}

#[test]
fn a_force_turns_a_windmill_as_in_matter() {
    let mut world = held_by(Constraint::new(at(0.0, 0.0), on(0, 0.0, 0.0), 0.0), block(0.0, 0.0, 120.0, 10.0));
    for angle in [10.13, 36.32, 74.40] {
        for _ in 0..30 {
            body(&mut world, 0).apply_force(dvec2(50.0, 0.0), dvec2(0.0, 0.01));
            world.step(BASE_DELTA);
        }
        near(body(&mut world, 0).angle, angle, angle * 0.04);
        near_point(body(&mut world, 0).position, (0.0, 0.0), 0.01);
    }
}

#[test]
fn the_mouse_pulls_without_turning_as_in_matter() {
    let mut world = held_by(Constraint::mouse(dvec2(100.0, -50.0), on(0, 10.0, 10.0)), block(0.0, 0.0, 40.0, 40.0));
    near_point(after(4, &mut world, 0).position, (123.0, -81.6), 1.0);
    near_point(after(100, &mut world, 0).position, (90.0, -59.7), 0.2);
    near(body(&mut world, 0).angle, 0.0, 1e-4);
    world.remove_constraint(0);
    assert!(after(30, &mut world, 0).position.y > 50.0);
}

#[test]
fn newtons_cradle_passes_its_swing_along() {
    let places = [(-120.0, 160.0), (40.0, 200.0), (80.0, 200.0), (120.0, 200.0), (160.0, 200.0)];
    let mut world = world_of(places.map(|(x, y)| {
        with(ball(x, y, 20.0), |b| {
            (b.restitution, b.friction, b.friction_air, b.inertia) = (1.0, 0.0, 0.0, f64::INFINITY)
        })
    }));
    (0..5).for_each(|id| world.set_constraint(id, Constraint::new(at(40.0 * id as f64, 0.0), on(id, 0.0, 0.0), 200.0)));
    for swing in [[0.0, 40.0, 80.0, 120.0, 280.0], places.map(|(x, _)| x)].repeat(3) {
        after(87, &mut world, 0);
        world.bodies().zip(swing).for_each(|((_, ball), x)| near(ball.position.x, x, 3.0));
    }
}

/// Twenty links, 20 pixels apart, to the right of the origin.
fn chain(stiffness: f64) -> World {
    let mut world = world_of((1..=20).map(|i| ball(20.0 * f64::from(i), 0.0, 7.0)));
    for id in 0..20 {
        let before = if id == 0 { at(0.0, 0.0) } else { on(id - 1, 0.0, 0.0) };
        world.set_constraint(id, Constraint { stiffness, ..Constraint::new(before, on(id, 0.0, 0.0), 20.0) });
    }
    world
}

#[test]
fn a_stiff_chain_with_a_heavy_end_comes_to_hang_at_its_length() {
    let mut world = chain(1.0);
    body(&mut world, 19).set_mass(15.0);
    let end = after(1400, &mut world, 19);
    near_point(end.position, (0.0, 400.0), 4.0);
    near(end.velocity.length(), 0.0, 0.05);
}

#[test]
fn a_soft_bridge_sags_as_in_matter_and_a_stiff_one_holds() {
    for (stiffness, sag, tolerance) in [(0.05, 206.5, 6.0), (1.0, 0.0, 15.0)] {
        let mut world = chain(stiffness);
        body(&mut world, 19).set_static(true);
        near_point(after(900, &mut world, 9).position, (200.0, sag), tolerance);
    }
}
