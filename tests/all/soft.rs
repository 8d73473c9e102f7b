//! Soft bodies. The numbers that `assert_matches` expects are what toxiclibs.js 0.3 prints for the same statements.

use std::time::Duration;

use sketch::math::simd::USES_BASELINE;
use sketch::runtime::{Launch, Sketch, with_watchdog};
use sketch::script::{Origin, Tier, with_deep_stack};

use crate::builtins::assert_fails;
use crate::support::{Session, Started, printed};

/// Compares every digit, on every tier, and again with the oldest vector instructions.
#[track_caller]
fn assert_matches(source: &str, expected: &str) {
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    assert_eq!(words(&printed(source)), words(expected));
    let on_baseline = with_deep_stack(|| {
        USES_BASELINE.set(true);
        let origin = Origin::Text { name: "test.rhai".into(), text: source.into() };
        Started::new(&origin, Tier::Evaluator).unwrap().take_output()
    });
    USES_BASELINE.set(false);
    assert_eq!(words(&on_baseline), words(expected));
}

#[test]
fn a_dragged_bob_swings_on_its_spring() {
    assert_matches(
        "let physics = VerletPhysics2D();
        physics.addBehavior(GravityBehavior(Vec2D(0, 0.5)));
        physics.setWorldBounds(Rect(0, 0, 640, 240));
        let anchor = VerletParticle2D(320, 0).lock();
        let bob = VerletParticle2D(440, 0);
        physics.addParticle(anchor).addParticle(bob).addSpring(VerletSpring2D(anchor, bob, 120, 0.01));
        for i in 0..90 {
            physics.update();
            if i > 20 && i < 30 { bob.lock(); bob.x = 700; bob.y = 9 * i; bob.unlock(); }
        }
        print(bob.x, bob.y, bob.getVelocity().x, anchor.x, anchor.force.y);",
        "434.64827466061746 38.2642080242492 -0.8828573235596195 320 45",
    );
}

#[test]
fn a_cloth_hangs_from_its_pins() {
    assert_matches(
        "let physics = VerletPhysics2D(Vec2D(0, 1), 7, 0.02, 0.5);
        let all = physics.particles;
        for i in 0..143 {
            let p = VerletParticle2D(i % 13 * 10, (i - i % 13) / 1.3, 1 + i % 3);
            physics.addParticle(p);
            if i % 13 > 0 { physics.addSpring(VerletSpring2D(all[i - 1], p, 10, 0.2)); }
            if i >= 13 { physics.addSpring(VerletSpring2D(p, all[i - 13], 9, 0.9)); }
            if i < 13 && i % 4 == 0 { p.lock(); }
        }
        for i in 0..40 { physics.update(); if i == 20 { all[4].unlock(); physics.removeSpring(physics.springs[30]); } }
        print(all[4].x, all[4].y, all[70].x, all[70].y, all[142].x, all[142].y, physics.springs.length);",
        "41.63121786579431 59.28519091783746 55.41211317491618 100.1133003609595 100.90185478991727
        101.40639411542783 261",
    );
}

#[test]
fn a_tangle_of_every_kind_of_spring_keeps_its_order() {
    assert_matches(
        "let physics = VerletPhysics2D();
        let all = [];
        for i in 0..23 { all.push(VerletParticle2D(i * 37 % 101, i * i % 53, 0.5 + i % 4)); }
        // Some are not in the world, and one is in it twice.
        for i in 0..20 { physics.addParticle(all[i]); }
        physics.addParticle(all[2]);
        all[3].lock(); all[5].setWeight(0); all[6].setWeight(0);
        physics.addSpring(VerletSpring2D(all[5], all[6], 5, 1));
        for i in 0..300 {
            let a = all[i * 7 % 23];
            let b = all[(i * i + i % 11) % 23];
            if i % 3 == 0 { physics.addSpring(VerletMinDistanceSpring2D(a, b, 60, 0.05)); }
            if i % 3 == 1 { physics.addSpring(VerletSpring2D(a, b, 40, 0.01).lockA(i % 5 == 0).lockB(i % 7 == 0)); }
            if i % 3 == 2 { physics.addSpring(VerletConstrainedSpring2D(a, b, 30, 0.02, 0.001)); }
        }
        for i in 0..12 { physics.update(); }
        print(physics.springs.length, all[0].x, all[2].y, all[3].x, all[5].x, all[11].y, all[22].x);",
        "181 63.57896948046284 50.856749592342716 10 84 50.67613684751158 47.84386832111216",
    );
}

#[test]
fn behaviors_act_in_order_and_follow_the_time_step() {
    assert_matches(
        "let physics = VerletPhysics2D();
        physics.setDrag(0.01);
        physics.setWorldBounds(Rect(Vec2D(0, 0), Vec2D(90, 70)));
        let wind = ConstantForceBehavior(Vec2D(0.03, 0));
        let gravity = GravityBehavior(Vec2D(0, 0.1));
        physics.addBehavior(wind); physics.addBehavior(gravity);
        let all = physics.particles;
        for i in 0..12 {
            let p = VerletParticle2D(i * 7, i * 31 % 60);
            physics.addParticle(p);
            physics.addBehavior(AttractionBehavior(p, 16, -2));
        }
        let pull = AttractionBehavior(all[0], 200, 0.1);
        all[7].addBehavior(pull, 2);
        for i in 0..60 {
            if i == 10 { physics.setTimeStep(0.7); all[1].addVelocity(Vec2D(2, -1)); all[2].addForce(Vec2D(0, -3)); }
            if i == 20 { gravity.setForce(Vec2D(0, -0.1)); pull.setRadius(50); pull.setStrength(0.4); }
            if i == 30 { physics.removeBehavior(wind); all[3].scaleVelocity(0.3); all[4].clearVelocity(); }
            physics.update();
        }
        print(all[0].x, all[1].y, all[2].x, all[3].y, all[7].x, all[7].y, physics.getDrag());",
        "0 0 42.09049811579259 39.79809653346291 36.22911904841099 39.23904898977681 0.010000000000000009",
    );
}

#[test]
fn only_a_spring_with_the_same_ends_in_the_same_order_is_ignored() {
    assert_matches(
        "let physics = VerletPhysics2D();
        let all = [];
        for i in 0..101 { all.push(VerletParticle2D(i, 0)); }
        for pass in 0..2 { for i in 0..100 { physics.addSpring(VerletSpring2D(all[i], all[i + 1], 1 + pass, 1)); } }
        print(physics.springs.length, physics.getSpring(all[80], all[81]).getRestLength());
        physics.addSpring(VerletSpring2D(all[1], all[0], 3, 1));
        physics.springs.splice(10, 1);
        physics.addSpring(VerletSpring2D(all[10], all[11], 4, 1)).addSpring(VerletSpring2D(all[11], all[12], 5, 1));
        print(physics.springs.length, physics.getSpring(all[10], all[11]).restLength);
        physics.clear();
        print(physics.addSpring(VerletSpring2D(all[5], all[6], 1, 1)).springs.length);",
        "100 1 101 4 1",
    );
}

#[test]
fn vec2d_gives_copies_or_works_in_place() {
    assert_matches(
        "let v = Vec2D(3, 7);
        let w = v.add(1, 2).sub(Vec2D(0.1, 0.2)).scale(0.3).getRotated(1).getLimited(2).getPerpendicular();
        print(v.x, w.x, w.y, v.distanceTo(w), v.dot(w), v.cross(w), v.getNormalized().x, v.interpolateTo(w, 0.3).y);
        v.addSelf(w).subSelf(1, 1).scaleSelf(2, 3).limit(5).invert().normalizeTo(3).constrain(Rect(-9, -2, 20, 20));
        print(v.x, v.y, v.magnitude(), v.copy().clear().normalize().x, Vec2D(1, 0).getInverted().heading());
        let p = VerletParticle2D(v, 2);
        print(p.add(v).x, p.x, p.set(1, 2).getVelocity().y, VerletParticle2D(p).getWeight(), p.equals(Vec2D(1, 2)));",
        "3 -1.6698162143554818 -1.1007787290257425 9.350390339044317 -12.714899746246642 8.386377313411145
        0.39391929857916763 4.569766381292277 -0.13465446762963257 -2 2.0045278310995385 0 3.141592653589793
        -0.26930893525926514 -0.13465446762963257 4 2 true",
    );
}

#[test]
fn a_sketch_extends_particles_springs_and_behaviors() {
    let source = "let physics = VerletPhysics2D(#{ numIterations: 1, timeStep: 2 });
        Bead.extends(VerletParticle2D);
        fn Bead.constructor(x) { this.inherited(x, 0); this.steps = 0; physics.addParticle(this); }
        fn Bead.update() { this.steps += 1; this.inherited(); }
        Link.extends(VerletSpring2D);
        fn Link.constructor(a, b) { this.inherited(a, b, a.distanceTo(b), 0.5); physics.addSpring(this); }
        fn Lift.constructor() { this.size = 0; }
        fn Lift.configure(timeStep) { this.size = timeStep; }
        fn Lift.applyBehavior(p) { [].pad(90000, 0); p.addForce(createVector(0, -this.size)); }
        let link = Link(Bead(0), Bead(10));
        physics.addBehavior(Lift());
        for i in 0..3 { physics.update(); }
        print(link.restLength, link.a.steps, link.b.y);";
    // A force of 2 moves it by 2, 4 and 6.
    assert_eq!(printed(source), "10 3 -12");
}

#[test]
fn a_particle_may_empty_its_world_during_a_step() {
    let source = "let physics = VerletPhysics2D();
        Bomb.extends(VerletParticle2D);
        fn Bomb.update() { physics.particles.pop(); physics.clear(); [].pad(90000, 0); print(this.x); }
        for i in 0..3 { physics.addParticle(Bomb(i, 0)); }
        physics.update();";
    assert_eq!(printed(source), "0\n1");
}

#[test]
fn only_jitter_and_random_vectors_take_random_numbers() {
    let after = |jitter: f64| {
        printed(&format!(
            "let physics = VerletPhysics2D().addParticle(VerletParticle2D(1, 0));
            physics.addBehavior(AttractionBehavior(Vec2D(), 9, 1, {jitter})).update();
            print(random());"
        ))
    };
    assert_eq!(after(0.0), printed("print(random());"));
    assert_eq!(after(0.5), printed("random(); random(); print(random());"));
    assert_eq!(
        printed("print(Vec2D.randomVector().x);"),
        printed("print(Vec2D(random() * 2 - 1, random() * 2 - 1).normalize().x);")
    );
}

#[test]
fn mistakes_are_named() {
    let start = "let physics = VerletPhysics2D(); let a = VerletParticle2D(0, 0); let b = VerletParticle2D(9, 0);
        physics.addParticle(a).addParticle(b);";
    for (mistake, words) in [
        ("VerletParticle2D(0.0 / 0.0, 1);", "not NaN or infinite"),
        ("VerletParticle2D(1, 1, -2);", "0 or more"),
        ("VerletSpring2D(a, createVector(1, 2), 5, 1);", "a VerletParticle2D"),
        ("physics.addSpring(a);", "a VerletSpring2D"),
        ("physics.addBehavior(Vec2D(0, 1));", "such as a GravityBehavior"),
        ("physics.setWorldBounds(100);", "a Rect"),
        ("physics.setNumIterations(1e9);", "from 0 to 10000"),
        ("a.x = 0.0 / 0.0; physics.update();", "The `x` of a VerletParticle2D has become NaN"),
        ("a.y = \"top\"; physics.update();", "must be a number, but it is the string"),
        ("physics.springs.push(3); physics.update();", "no field `a` in the number 3"),
        ("physics.addSpring(VerletSpring2D(a, b, 5, 9)); for i in 0..99 { physics.update(); }", "`strength` is 9"),
        ("physics.setDrag(-9); a.x = 1; for i in 0..999 { physics.update(); }", "flown off"),
        ("P.extends(VerletParticle2D); fn P.constructor() { physics.addParticle(this); } P();", "this.inherited"),
    ] {
        assert_fails(&format!("{start}\n{mistake}"), words);
    }
}

/// A rope of 80 links, which is enough for its springs to be indexed.
const ROPE: &str = "let physics = VerletPhysics2D(Vec2D(0, 0.5), 3, 0, 1);
    let tip = VerletParticle2D(10, 10).lock();
    fn grow() {
        let next = VerletParticle2D(tip.add(Vec2D.randomVector()));
        physics.addParticle(next).addSpring(VerletSpring2D(tip, next, 1, 0.5));
        tip = next;
    }
    fn setup() { createCanvas(20, 20); for i in 0..80 { grow(); } }
    fn draw() { physics.update(); grow(); print(tip.x, tip.y, physics.springs.length); }";

#[test]
fn a_world_goes_back_with_the_rewind_and_survives_a_reload() {
    for tier in [Tier::Evaluator, Tier::Eager] {
        with_deep_stack(|| {
            let mut session = Session::start(ROPE, tier).unwrap();
            session.advance(12).unwrap();
            session.take_output();
            session.advance(8).unwrap();
            let first_time = session.take_output();

            session.sketch.seek(12).unwrap();
            session.advance(4).unwrap();
            session.save(&ROPE.replace("physics.update();", "physics.update(); noFill();")).unwrap();
            session.advance(20 - session.sketch.frame()).unwrap();
            assert_eq!(session.take_output(), first_time);
        });
    }
}

#[test]
fn show_draws_springs_and_then_particles_and_keeps_the_style() {
    let pixels = |drawing: &str| {
        let source = format!("fn setup() {{ createCanvas(40, 30); fill(200, 0, 0); {drawing} rect(0, 0, 5, 5); }}");
        with_deep_stack(|| Session::start(&source, Tier::Evaluator).unwrap().pixels())
    };
    let shown = pixels(
        "let a = VerletParticle2D(10, 15); let b = VerletParticle2D(30, 15); b.r = 7;
        VerletPhysics2D().addParticle(a).addParticle(b).addSpring(VerletSpring2D(a, b, 5, 1)).show();",
    );
    assert!(shown == pixels("push(); fill(127); line(10, 15, 30, 15); circle(10, 15, 8); circle(30, 15, 14); pop();"));
}

#[test]
fn a_long_step_can_be_stopped() {
    // Ten thousand passes over a million springs.
    let text = "let physics = VerletPhysics2D();
        physics.setNumIterations(10000);
        physics.springs.pad(1e6, VerletSpring2D(VerletParticle2D(0, 0), VerletParticle2D(9, 0), 5, 0.1));
        fn draw() { physics.update(); }";
    let launch = Launch::new(Origin::Text { name: "test.rhai".into(), text: text.into() }, 7);
    with_deep_stack(|| {
        let mut sketch = Sketch::start(&launch).unwrap();
        assert!(with_watchdog(&launch.control, Duration::from_millis(100), |_| sketch.advance()).is_err());
    });
}
