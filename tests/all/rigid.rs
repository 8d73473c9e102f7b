//! Rigid bodies as a sketch sees them. Expected numbers are from Matter.js 0.20, or from a formula.

use glam::dvec2;
use sketch::api::Button;
use sketch::runtime::Event;
use sketch::script::{Tier, with_deep_stack};
use sketch::value::Heap;

use crate::builtins::{assert_fails, assert_prints};
use crate::support::{Session, printed};

const WORLD: &str = "let engine = Engine.create();
    fn add(item) { Composite.add(engine.world, item); item }
    fn steps(count) { for _step in 0..count { Engine.update(engine); } }
    fn ground() { add(Bodies.rectangle(0, 110, 400, 20, #{ isStatic: true, label: \"ground\" })) }\n";

#[track_caller]
fn assert_world_prints(source: &str, expected: &str) {
    assert_prints(&format!("{WORLD}{source}"), expected);
}

#[track_caller]
fn assert_world_near(source: &str, expected: &[f64], tolerance: f64) {
    let output = printed(&format!("{WORLD}{source}"));
    let numbers: Vec<f64> = output.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let is_near = numbers.iter().zip(expected).all(|(ours, theirs)| (ours - theirs).abs() <= tolerance);
    assert!(is_near && numbers.len() == expected.len(), "printed {numbers:?}, expected {expected:?}");
}

#[test]
fn a_new_body_has_matters_numbers() {
    let source = "let b = Bodies.rectangle(100, 50, 40, 20, #{ angle: 0.5 });
        print(b.mass, b.inertia, b.area, b.vertices[0].x, b.vertices[0].y, b.bounds.max.x, b.bounds.max.y);
        print(b.friction, b.frictionAir, b.restitution, b.density, b.label, b.parts.length, b.parent == b);";
    let expected = "0.8 533.3333333333334 800 87.24260414823458 31.635663609012212 122.34590662384949 68.36433639098779
        0.1 0.01 0 0.001 Rectangle Body 1 true";
    assert_prints(source, expected);
}

#[test]
fn a_thrown_and_pushed_body_flies_as_in_matter() {
    let source = "let b = add(Bodies.rectangle(0, 0, 40, 20));
        Body.setVelocity(b, #{ x: 3, y: -4 });
        Body.applyForce(b, createVector(10, 0), #{ x: 0, y: 0.01 });
        steps(30);
        print(b.position.x, b.position.y, b.angle, b.speed, b.force.y, engine.timing.timestamp);";
    assert_world_near(source, &[77.309, 104.8125, 1.3557, 7.2158, 0.0, 500.0], 0.01);
}

#[test]
fn a_static_body_gets_its_own_numbers_back() {
    let source = "let b = Bodies.rectangle(0, 0, 10, 10, #{ isStatic: true, restitution: 0.5, density: 0.02 });
        print(b.mass, b.friction, b.restitution);
        Body.setStatic(b, false);
        print(b.mass, b.friction, b.restitution);";
    assert_prints(source, "Infinity 1 0 2 0.1 0.5");
}

#[test]
fn other_names_for_a_position_or_a_corner_stay_live() {
    let source = "let b = add(Bodies.rectangle(0, 0, 20, 20, #{ frictionAir: 0 }));
        let at = b.position; let corner = b.vertices[0]; let bounds = b.bounds;
        engine.world.gravity.y = 0;
        Body.setVelocity(b, #{ x: 2, y: 0 });
        steps(5);
        print(at.x, corner.x, bounds.max.x);";
    assert_world_near(source, &[10.0, 0.0, 20.0], 1e-3);
}

#[test]
fn fields_can_be_assigned() {
    let source = "let held = add(Bodies.circle(0, 0, 5)); let ghost = add(Bodies.circle(50, 90, 5));
        let moved = add(Bodies.circle(-50, 0, 5));
        ground();
        held.isStatic = true; ghost.collisionFilter.mask = 0; moved.position.x = -80;
        steps(60);
        print(held.position.y, ghost.position.y > 200, round(moved.position.x), round(moved.position.y));
        held.isStatic = false; engine.gravity = createVector(1, 0);
        steps(1);
        print(round(held.velocity.x, 3), held.velocity.y);";
    assert_world_prints(source, "0 true -80 95 0.278 0");
}

#[test]
fn parts_follow_their_body() {
    let source = "let p = Bodies.rectangle(0, 0, 40, 10); let q = Bodies.rectangle(30, 0, 20, 20);
        let b = add(Body.create(#{ parts: [p, q] }));
        print(b.position.x, b.mass, b.parts.length);
        Body.setAngle(b, PI / 2);
        print(q.position.x, q.position.y);
        steps(10);
        print(q.position.y - b.position.y, q.bounds.max.y - b.position.y);
        Body.scale(b, 2, 2);
        print(b.mass, q.position.y - b.position.y, q.bounds.max.y - b.position.y);";
    assert_world_near(source, &[15.0, 0.8, 3.0, 15.0, 15.0, 15.0, 25.0, 3.2, 30.0, 50.0], 1e-3);
}

#[test]
fn a_copy_is_a_separate_body() {
    let source = "let a = add(Bodies.circle(0, 0, 5, #{ label: \"ball\" })); let b = a.copy();
        steps(5);
        print(b.position.y, b.label, a.id == b.id, b.parts[0] == b);
        b.position.x = 50; add(b);
        steps(5);
        print(a.position.x, b.position.x, a.position.y > b.position.y, b.position.y > 0);";
    assert_world_prints(source, "0 ball false true 0 50 true true");
}

#[test]
fn a_stack_and_a_chain_are_laid_out_as_in_matter() {
    let source = "let s = Composites.stack(10, 20, 2, 2, 5, 3, |x, y| Bodies.rectangle(x, y, 20, 10));
        for b in Composites.chain(s, 0.5, 0, -0.5, 0).bodies { print(b.position.x, b.position.y); }
        for c in Composite.allConstraints(add(s)) { print(c.length); }
        print(Query.point(Composite.allBodies(engine.world), #{ x: 44, y: 37 })[0] == s.bodies[3]);
        Composite.clear(engine.world);
        print(Composite.allBodies(engine.world).length);";
    assert_world_prints(source, "20 25 45 25 20 38 45 38 5 46.84015371452148 5 true 0");
}

#[test]
fn a_hinge_holds_while_its_offset_turns_with_the_body() {
    let source = "let bar = add(Bodies.rectangle(30, 0, 60, 6));
        let peg = Bodies.circle(0, 0, 2, #{ isStatic: true });
        let hinge = add(Constraint.create(#{ bodyA: bar, pointA: #{ x: -30, y: 0 }, bodyB: peg, stiffness: 1 }));
        steps(20);
        Body.rotate(bar, 1, peg.position);
        steps(20);
        print(hinge.length, Constraint.currentLength(hinge), bar.position.mag());
        print(hinge.pointA.x + 30 * cos(bar.angle), hinge.pointA.y + 30 * sin(bar.angle));";
    assert_world_near(source, &[0.0, 0.0, 30.0, 0.0, 0.0], 0.5);
}

#[test]
fn collision_events_name_the_bodies_and_survive_collections() {
    let source = "ground();
        let ball = add(Bodies.circle(0, 80, 5)); ball.plugin.name = \"ball\";
        Events.on(engine, \"collisionStart collisionEnd\", |event| {
            for pair in event.pairs {
                print(event.name, pair.bodyA.label, pair.bodyB.plugin.name);
                Composite.remove(engine.world, pair.bodyB);
            }
        });
        steps(40);";
    let expected = "collisionStart ground ball collisionEnd ground ball";
    Heap::collecting_at_every_poll(|| assert_world_prints(source, expected));
}

#[test]
fn a_callback_can_be_taken_off() {
    let source = "fn before(event) { print(event.name); }
        Events.on(engine, \"beforeUpdate\", before); Events.on(engine, \"afterUpdate\", || print(2));
        steps(1); Events.off(engine, \"beforeUpdate\", before); steps(1); Events.off(engine); steps(1);";
    assert_world_prints(source, "beforeUpdate 2 2");
}

#[test]
fn mistakes_are_explained() {
    let tied = "let b = Bodies.circle(0, 9, 5); add(Constraint.create(#{ pointA: #{ x: 0, y: 0 }, bodyB: b }));";
    for (source, words) in [
        ("Bodies.rectangle(0, 0, 0, 10);", "more than 0"),
        ("Bodies.circle(0.0 / 0.0, 0, 10);", "finite"),
        ("Bodies.circle(0, 0, 5, #{ restitutoin: 1 });", "Did you mean `restitution`?"),
        ("Bodies.circle(0, 0, 5, #{ \"static\": true });", "Did you mean `isStatic`?"),
        ("Bodies.circle(0, 0, 5, #{ friction: \"lots\" });", "The `friction` of a body must be a number"),
        ("Bodies.circle(0, 0, 5, #{ density: 0 });", "more than 0"),
        ("Bodies.fromVertices(0, 0, [[0, 0], [9, 9], [9, 0], [0, 20]].map(|p| #{ x: p[0], y: p[1] }));", "cross"),
        ("Body.setVelocity(Bodies.circle(0, 0, 5), createVector(0.0 / 0.0, 1));", "NaN and 1"),
        ("let b = add(Bodies.circle(0, 0, 5)); b.position.x = 0.0 / 0.0; steps(1);", "\"Circle Body\""),
        ("add(#{ body: Bodies.circle(0, 0, 5) });", "add `.body`"),
        ("Constraint.create(#{ bodyA: Bodies.circle(0, 0, 5) });", "no `bodyB` or `pointB`"),
        (&format!("{tied} steps(1);"), "is not in the world"),
        (&format!("{tied} add(b); steps(1); Composite.remove(engine.world, b); steps(1);"), "was removed"),
        ("Events.on(engine, \"colisionStart\", || 1);", "Did you mean `collisionStart`?"),
        ("Composites.stack(0, 0, 101, 100, 0, 0, || ());", "at most 10000 bodies"),
    ] {
        assert_fails(&format!("{WORLD}{source}"), words);
    }
}

#[test]
fn a_sketchs_own_classes_win() {
    let source = "fn Body.constructor(m) { this.m = m; } fn Constraint.constructor() {} fn Constraint.show() { 7 }
        let World = #{ add: |n| n + 1 };
        print(Body(3).m, Constraint().show(), World.add(1));";
    assert_prints(source, "3 7 2");
}

const TOY: &str = r#"
let engine;
let ball;
fn setup() {
    createCanvas(60, 60);
    engine = Engine.create();
    ball = Bodies.circle(20, 44, 6, #{ restitution: 0.5 });
    let floor = Bodies.rectangle(30, 60, 200, 20, #{ isStatic: true });
    Composite.add(engine.world, [ball, floor, MouseConstraint.create(engine)]);
    Events.on(engine, "collisionStart", |event| { event.pairs[0].bodyB.render.fillStyle = "red"; });
}
fn draw() {
    background(255);
    if frameCount % 8 == 0 { Composite.add(engine.world, Bodies.polygon(random(35, 50), 0, 5, 5)); }
    Engine.update(engine);
    engine.world.show();
}
fn keyPressed() {}
"#;

#[test]
fn a_world_goes_back_with_the_rewind_and_survives_a_reload() {
    with_deep_stack(|| {
        let play = |session: &mut Session, frames| {
            let pictures = (0..frames).map(|_| session.advance(1).map(|()| session.pixels()).unwrap());
            pictures.collect::<Vec<_>>()
        };
        let mut session = Session::start(TOY, Tier::Eager).unwrap();
        let pictures = play(&mut session, 50);
        assert!(pictures[30] != pictures[40]);
        for frame in [49, 3, 33] {
            session.sketch.seek(frame).unwrap();
            assert!(session.pixels() == pictures[frame as usize - 1], "frame {frame}");
        }
        let mut edited = Session::start(TOY, Tier::Evaluator).unwrap();
        edited.advance(30).unwrap();
        edited.save(&TOY.replace("fn keyPressed() {}", "fn keyPressed() { print(1); }")).unwrap();
        assert!(play(&mut edited, 20) == pictures[30..]);
    });
}

#[test]
fn the_mouse_picks_a_body_up_and_lets_it_go() {
    let source = r#"let engine = Engine.create(#{ gravity: #{ y: 0 } });
        let box = Bodies.rectangle(20, 20, 10, 10);
        let hand = MouseConstraint.create(engine, #{ mouse: Mouse.create(), constraint: #{ stiffness: 0.7 } });
        fn setup() {
            Composite.add(engine.world, [box, hand]);
            Events.on(hand, "startdrag enddrag", |e| print(e.name, hand.body == box, round(e.body.position.x)));
        }
        fn draw() { Engine.update(engine); }"#;
    with_deep_stack(|| {
        let mut session = Session::start(source, Tier::Eager).unwrap();
        let [press, release] = [Event::MousePressed, Event::MouseReleased].map(|event| event(Button::Left));
        for event in [Event::MouseMoved(dvec2(22.0, 20.0)), press, Event::MouseMoved(dvec2(72.0, 20.0)), release] {
            session.sketch.deliver(&event).unwrap();
            session.advance(30).unwrap();
        }
        assert_eq!(session.take_output(), "startdrag true 20\nenddrag false 70");
    });
}

#[test]
fn a_runner_and_a_render_need_no_draw() {
    let source = r#"fn setup() {
        let engine = Engine.create();
        let box = Bodies.rectangle(10, 5, 10, 10, #{ frictionAir: 0, render: #{ fillStyle: "red" } });
        Composite.add(engine.world, box);
        let runner = Runner.run(Runner.create(), engine);
        Render.run(Render.create(#{ canvas: (), engine: engine, options: #{ width: 20, height: 40, wireframes: false } }));
        Events.on(engine, "afterUpdate", |event| { if event.timestamp > 160 { Runner.stop(runner); } });
    }"#;
    with_deep_stack(|| {
        let mut session = Session::start(source, Tier::Eager).unwrap();
        session.advance(20).unwrap();
        let pixels = session.pixels();
        let at = |y: usize| &pixels[(y * 20 + 10) * 4..][..3];
        // Ten steps fall 55 times 0.2778 pixels, so the box now reaches from 15.3 to 25.3.
        assert_eq!([at(14), at(16), at(24), at(26)], [[20, 21, 31], [255, 0, 0], [255, 0, 0], [20, 21, 31]]);
    });
}
