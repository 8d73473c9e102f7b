//! Mover, Spring, Pendulum and Oscillator. Expected values are worked out from their formulas.

use glam::DVec2;
use sketch::api::Button;
use sketch::script::{Origin, Tier, with_deep_stack};

use crate::builtins::{assert_fails, assert_prints};
use crate::support::{Started, printed};

#[test]
fn a_pendulum_swings() {
    assert_prints("let p = Pendulum(320, 0, 175); for i in 0..100 { p.update(); } print(p.angle);", "-0.0735313592");
    assert_prints("let p = Pendulum(10, 20, 5); p.angle = HALF_PI; print(p.bob.x, p.bob.y);", "15 20");
}

#[test]
fn a_spring_pulls_its_bob() {
    let hanging = "let s = Spring(320, 10, 100); let m = Mover(370, 130, 24); m.damping = 0.98;
        for i in 0..100 { m.applyForce(createVector(0, 2)); s.connect(m); m.update(); }
        print(m.position.x, m.position.y);";
    assert_prints(hanging, "311.8716812603 112.5174850789");
    let elastic = "let s = Spring(150, 0, 0); let m = Mover(250, 0, 0.8); m.damping = 0.92;
        for i in 0..20 { s.connect(m); m.update(); } print(m.position.x);";
    assert_prints(elastic, "113.5781536473");
}

#[test]
fn a_spring_uses_the_sketchs_own_apply_force() {
    let source = "fn Ball.constructor(x) { this.inherited(x, 0); } fn Ball.applyForce(f) { print(f.x); }
        Ball.extends(Mover);
        Spring(0, 0, 10).connect(Ball(0), #{ position: createVector(30, 0), applyForce: |f| print(f.x) });";
    assert_prints(source, "4 -4");
}

#[test]
fn movers_bounce_collide_and_attract() {
    let edges = "let m = Mover(95, 50); let p = m.position; m.velocity.x = 4; m.edges(0.5); print(p.x, m.velocity.x);";
    assert_prints(edges, "84 -2");
    let collision = "let a = Mover(0, 0, 3); let b = Mover(28, 0); a.velocity.x = 2; a.collide(b);
        print(a.velocity.x, b.velocity.x, a.position.x, b.position.x);";
    assert_prints(collision, "1 3 -1 31");
    assert_prints("let m = Mover(100, 0, 2); Mover(0, 0, 25).attract(m); print(m.acceleration.x);", "-0.04");
    assert_prints(
        "let m = Mover(0, 0); m.velocity.x = 3; m.applyDrag(2); m.applyFriction(1); print(m.acceleration.x);",
        "-19",
    );
}

#[test]
fn degenerate_cases_are_finite_or_errors() {
    assert_prints("let p = Pendulum(0, 0, 0); p.update(); print(p.angleVelocity);", "0");
    let on_anchor = "let s = Spring(5, 5, 9); let m = Mover(5, 5); s.connect(m); m.update();
        s.constrainLength(m, 2, 20); print(m.position.x, m.position.y);";
    assert_prints(on_anchor, "5 7");
    assert_fails("Mover(0, 0, 0);", "more than 0");
    assert_fails("let m = Mover(0, 0); m.velocity = 3; m.update();", "`velocity` of a Mover must be a vector");
}

#[test]
fn a_chain_that_blows_up_is_called_too_stiff() {
    let chain = "let link = Spring(0, 0, 18); link.k = 1.5; let bobs = [];
        for i in 0..8 { bobs.push(Mover(i * 16, 40)); bobs[i].damping = 0.99; }
        for frame in 0..2000 {
            for i in 0..7 { link.connect(bobs[i], bobs[i + 1]); }
            for i in 1..7 { bobs[i].applyForce(0, 0.2); bobs[i].update(); }
        }";
    assert_fails(chain, "too stiff for one step a frame");
    assert_fails(chain, "Lower its `k` from 1.5");
    assert_prints(&format!("{} print(abs(bobs[3].position.y) < 999);", chain.replace("1.5", "0.9")), "true");
}

#[test]
fn every_other_blow_up_names_its_cause() {
    for (step, cause) in [
        ("m.damping = 1.5;", "`damping` of a Mover is 1.5"),
        ("m.damping = 1.5; s.connect(m);", "`damping` of a Mover is 1.5"),
        ("s.k = -1; s.connect(m);", "`k` is -1"),
        ("m.applyDrag(5);", "drag is too strong"),
        ("m.edges(3);", "`bounce` of 3"),
        ("m.applyForce(createVector(1, 0)); m.mass = 1e-320;", "`mass` of 1e-320"),
        ("m.applyForce(1 / 0, 0);", "force is infinite"),
        ("m.angleVelocity = 1 / 0;", "`angleVelocity` of a Mover has become infinite"),
        ("Mover(0, 0).attract(m, 1 / 0);", "`G` given here is infinite"),
        ("p.damping = 2; p.update();", "`damping` of a Pendulum is 2"),
        ("p.r = 1e-320; p.update();", "`r` is too short"),
    ] {
        let bodies = "let m = Mover(50, 50); m.velocity.x = 3; let s = Spring(0, 0, 9); let p = Pendulum(0, 0, 50);";
        assert_fails(&format!("{bodies} for i in 0..3000 {{ {step} m.update(); }}"), cause);
    }
}

#[test]
fn an_oscillator_starts_in_the_middle() {
    let source = "fn setup() { let o = Oscillator(); o.update(); print(o.center.x, o.angle.equals(o.angleVelocity)); }";
    assert_prints(source, "50 true");
}

#[test]
fn a_press_picks_up_one_ball_and_only_where_it_began() {
    let text = "let a = Mover(50, 50); let b = Mover(50, 50);
        fn draw() { for m in [a, b] { m.draggable(); m.applyForce(1, 0); m.update(); m.velocity.x = 0; }
            print(a.position.x, b.position.x); }";
    let origin = Origin::Text { name: "drag.rhai".to_owned(), text: text.to_owned() };
    with_deep_stack(|| {
        let mut sketch = Started::new(&origin, Tier::Evaluator).map_err(|error| error.to_string()).unwrap();
        let mut frame = |x: f64, press: bool| {
            sketch.cx.input.move_mouse(DVec2::new(x, 50.0));
            if press {
                sketch.cx.input.release_button(Button::Left);
                sketch.cx.input.press_button(Button::Left);
            }
            sketch.draw().map_err(|error| error.to_string()).unwrap()
        };
        assert_eq!([frame(66.5, true), frame(55.0, false)], ["51 51", "52 52"]);
        assert_eq!([frame(55.0, true), frame(85.0, false)], ["52 53", "82 54"]);
    });
}

/// Checks the numbers that a script prints, in order.
fn assert_near(source: &str, expected: &[f64], tolerance: f64) {
    let found: Vec<f64> = printed(source).split_whitespace().map(|word| word.parse().unwrap()).collect();
    let close = found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() <= tolerance);
    assert!(close && found.len() == expected.len(), "found {found:?}, expected {expected:?}");
}

#[test]
fn a_small_swing_takes_the_period_of_theory() {
    for (r, gravity) in [(175.0_f64, 0.4), (50.0, 0.4), (260.0, 1.0)] {
        // The mean time between passes through the bottom, over twenty swings.
        let source = format!(
            "let p = Pendulum(0, 0, {r}); p.gravity = {gravity}; p.damping = 1; p.angle = 0.01; let passes = [];
            for frame in 0..5000 {{
                let before = p.angle; p.update();
                if before > 0 && p.angle <= 0 {{ passes.push(frame); }}
            }}
            print((passes[20] - passes[0]) / 20);"
        );
        assert_near(&source, &[std::f64::consts::TAU * (r / gravity).sqrt()], 0.1);
    }
}

#[test]
fn a_hanging_spring_rests_at_its_length_plus_weight_over_k() {
    for (mass, k) in [(24.0, 0.2), (2.0, 0.5)] {
        let source = format!(
            "let s = Spring(0, 10, 100); s.k = {k}; let m = Mover(0, 80, {mass}); m.damping = 0.95;
            for i in 0..2000 {{ m.applyForce(0, 0.3 * m.mass); s.connect(m); m.update(); }}
            print(m.position.x, m.position.y);"
        );
        assert_near(&source, &[0.0, 10.0 + 100.0 + 0.3 * mass / k], 1e-6);
    }
}

/// Two movers on a glancing course, whose momentum is 3·(2, 1) + 5·(−1, 0.5).
const PAIR: &str = "let a = Mover(0, 0, 3); a.velocity.set(2, 1); let b = Mover(90, 25, 5); b.velocity.set(-1, 0.5);
    fn report() { let p = a.velocity * a.mass + b.velocity * b.mass; print(p.x, p.y, if a.velocity.x == 2 { 0 } else { 1 }); }";
/// What `report` prints when the momentum is kept and the movers did act on each other.
const MOMENTUM_KEPT: [f64; 3] = [1.0, 5.5, 1.0];

#[test]
fn joined_bobs_conserve_momentum() {
    let steps = "let s = Spring(0, 0, 60); for i in 0..500 { s.connect(a, b); a.update(); b.update(); }";
    assert_near(&format!("{PAIR} {steps} report();"), &MOMENTUM_KEPT, 1e-8);
}

#[test]
fn a_collision_conserves_momentum_at_any_bounce() {
    for bounce in [1.0, 0.5, 0.0] {
        let steps = format!("for i in 0..60 {{ a.update(); b.update(); a.collide(b, {bounce}); }}");
        assert_near(&format!("{PAIR} {steps} report();"), &MOMENTUM_KEPT, 1e-8);
    }
}

#[test]
fn light_and_heavy_balls_fall_alike() {
    let source = "for mass in [0.1, 1, 500] {
        let m = Mover(0, 0, mass); for i in 0..100 { m.applyForce(0, 0.25 * mass); m.update(); } print(m.position.y); }";
    // After n steps the distance is g·n·(n + 1) / 2.
    assert_near(source, &[0.25 * 100.0 * 101.0 / 2.0; 3], 1e-8);
}

#[test]
fn energies_follow_their_formulas() {
    let mover = "let m = Mover(0, 20, 2); m.velocity.set(3, 4);";
    assert_prints(&format!("{mover} print(m.kineticEnergy(), m.potentialEnergy(0.5), m.energy(0.5, 30));"), "25 80 35");
    assert_prints(&format!("{mover} print(m.energy()); m.energy = 7; print(m.energy);"), "25 7");
    assert_prints(
        "let s = Spring(0, 0, 10); print(s.energy(Mover(30, 40)), s.energy(Mover(1, 0), Mover(1, 5)));",
        "160 2.5",
    );
    let pendulum = "let p = Pendulum(0, 0, 100); p.angle = HALF_PI; p.angleVelocity = 0.1;";
    assert_prints(&format!("{pendulum} print(p.kineticEnergy(), p.potentialEnergy(), p.energy());"), "50 40 90");
}

/// Semi-implicit Euler keeps the energy within about half of the angle that the phase turns in a step.
#[test]
fn an_undamped_pendulum_keeps_its_energy() {
    let source = "let p = Pendulum(0, 0, 160); p.damping = 1; let first = p.energy(); let worst = 0;
        for i in 0..5000 { p.update(); worst = max(worst, abs(p.energy() / first - 1)); }
        print(worst < 1.1 * sqrt(p.gravity / p.r) / 2);";
    assert_prints(source, "true");
}

#[test]
fn an_arrow_reaches_from_its_start_to_its_tip_in_the_stroke_colour() {
    let source = r#"background(255); stroke(200, 0, 0); strokeWeight(4); fill(0, 0, 255);
        arrow(createVector(10, 50), createVector(3, 0), 20, "v");
        for x in [8, 11, 60, 71] { print(get(x, 50)[1]); }
        print(get(54, 45)[1], get(40, 45)[1]);
        arrow(createVector(10, 10), createVector(0, 0));
        noStroke(); square(0, 90, 10); print(get(10, 10)[1], get(5, 95)[2]);"#;
    assert_prints(source, "255 0 0 255 0 255 255 255");
    assert_fails("arrow(createVector(1, 2), 3);", "a vector");
}
