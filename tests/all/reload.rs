//! Each row of the table in `docs/reloading.md`.

use sketch::api::Button;
use sketch::runtime::{Event, Reload};
use sketch::script::{Tier, with_deep_stack};

use crate::support::Session;

/// Starts `before`, draws a frame, clicks, replaces `from` with `to` and reloads.
/// Returns what the reload said, then what was printed up to the end of the next frame if the sketch carries on.
#[track_caller]
fn edit(before: &str, from: &str, to: &str) -> String {
    assert!(before.contains(from));
    let [evaluated, compiled] = [Tier::Evaluator, Tier::Eager].map(|tier| {
        with_deep_stack(|| {
            let mut session = Session::start(before, tier).unwrap();
            session.advance(1).unwrap();
            session.sketch.deliver(&Event::MousePressed(Button::Left)).unwrap();
            session.take_output();
            let verdict = match session.save(&before.replacen(from, to, 1)) {
                Ok(Reload::Restart(reason)) => return format!("restart: {reason}"),
                Ok(Reload::Swapped(what)) => what,
                Ok(Reload::Unchanged) => "unchanged".to_owned(),
                Err(_) => "refused".to_owned(),
            };
            session.advance(1).unwrap();
            format!("{verdict}: {}", session.take_output())
        })
    });
    assert_eq!(evaluated, compiled);
    evaluated
}

/// What is printed after an edit that is swapped in.
#[track_caller]
fn after(before: &str, from: &str, to: &str) -> String {
    let outcome = edit(before, from, to);
    outcome.split_once(" changed: ").unwrap_or_else(|| panic!("{outcome}")).1.to_owned()
}

const COUNTER: &str = "
    const STEP = 1;
    let double = STEP * 2;
    let size = 100;
    let count = 0;
    fn side() { size }
    fn setup() { createCanvas(side(), 50); }
    fn draw() { count += STEP; print(count, double); }
";

#[test]
fn a_broken_or_empty_file_leaves_the_old_code() {
    assert_eq!(edit(COUNTER, "count += STEP;", "count += ;"), "refused: 2 2");
    assert_eq!(edit(COUNTER, COUNTER, " \n"), "refused: 2 2");
    assert_eq!(edit(COUNTER, "STEP = 1;", "STEP = \"a\";"), "refused: 2 2");
}

#[test]
fn comments_and_layout_do_not_count() {
    assert_eq!(edit(COUNTER, "const STEP = 1;", "// A note.\n\nconst   STEP =\n 1.0 ;"), "unchanged: 2 2");
    let closures =
        "let f; fn setup() { f = |n| switch n { 1 | 2 | 3 | \"a\" => 5, _ => 6 }; } fn draw() { print(f(1)); }";
    assert_eq!(edit(closures, "let f;", "\n\nlet f;"), "unchanged: 5");
}

#[test]
fn a_function_is_swapped_under_the_state() {
    assert_eq!(edit(COUNTER, "+= STEP", "+= 10"), "draw changed: 11 2");
    assert_eq!(
        edit(COUNTER, "fn draw() { count += STEP;", "let extra = 5; fn draw() { count += extra;"),
        "extra, draw changed: 6 2"
    );
}

#[test]
fn an_initialiser_is_evaluated_again_with_its_dependants() {
    assert_eq!(edit(COUNTER, "STEP = 1", "STEP = 5"), "STEP, double changed: 6 10");
    assert_eq!(edit(COUNTER, "count = 0", "count = 50"), "count changed: 51 2");
    let indirect = "let a = 1; fn half() { a / 2 } let b = half(); let n = 0; fn draw() { n += 1; print(b, n); }";
    assert_eq!(edit(indirect, "a = 1", "a = 8"), "a, b changed: 4 2");
    let literal =
        "let pull = 1; let ball = #{ y: 0, fall: || this.y += pull }; fn draw() { ball.fall(); print(ball.y); }";
    assert_eq!(edit(literal, "pull = 1", "pull = 10"), "pull changed: 11");
}

#[test]
fn start_up_code_restarts() {
    assert_eq!(edit(COUNTER, ", 50", ", 60"), "restart: setup changed");
    assert_eq!(edit(COUNTER, "{ size }", "{ size * 2 }"), "restart: side changed, and start-up ran it");
    assert_eq!(edit(COUNTER, "size = 100", "size = 200"), "restart: size changed, and side read it at start-up");
    assert_eq!(edit(COUNTER, "fn side", "count += 1; fn side"), "restart: a top-level statement changed");
    assert_eq!(edit("fn draw() {}", "fn draw", "fn setup() {} fn draw"), "restart: setup changed");
}

const WALKERS: &str = "
    let walkers = [];
    fn Walker.constructor() { this.x = 0; }
    fn Walker.step() { this.x += 1; }
    fn Ghost.constructor() { this.x = 1; }
    fn draw() { Ghost(); walkers.push(Walker()); walkers[0].step(); print(walkers[0].x); }
";

#[test]
fn methods_are_swapped_and_constructors_of_live_objects_restart() {
    assert_eq!(edit(WALKERS, "x += 1", "x += 10"), "Walker.step changed: 11");
    assert_eq!(
        edit(WALKERS, "x = 0;", "x = 0; this.y = 0;"),
        "restart: Walker.constructor changed, and objects made by it are alive"
    );
    assert_eq!(edit(WALKERS, "x = 1;", "x = 2;"), "Ghost.constructor changed: 2");
    assert_eq!(edit(WALKERS, "fn draw", "Walker.extends(Ghost); fn draw"), "restart: the parent of Walker changed");
}

const PUCK: &str = "
    let puck;
    fn setup() {
        let lift = 3;
        puck = #{ y: 0, advance: || { this.y += 1; }, start: || { this.y = 100; } };
        puck.start();
    }
    fn draw() { puck.advance(); print(puck.y); }
";

#[test]
fn a_closure_is_swapped_in_live_objects() {
    assert_eq!(edit(PUCK, "y += 1", "y += 10"), "a closure in setup changed: 111");
    assert_eq!(edit(PUCK, "y = 100", "y = 200"), "restart: a closure in setup changed, and start-up ran it");
    assert!(edit(PUCK, "y += 1", "y += lift").starts_with("restart"));
    let shifted = "let jobs = []; fn draw() { jobs.push(|| 1); print(jobs.map(|job| job())); }";
    assert_eq!(edit(shifted, "jobs.push", "jobs.push(|| 2); jobs.push"), "draw changed: [1, 2, 1]");
}

#[test]
fn imported_files_share_the_scope_and_are_reloaded() {
    let files = "import \"other\"; let n = first; fn draw() { n += step(); print(n); }
        -- other.rhai
        import \"main\"; let first = 5; fn step() { 1 }";
    assert_eq!(edit(files, "{ 1 }", "{ 10 }"), "step changed: 16");
}

#[test]
fn a_setting_whose_code_is_gone_goes_back_to_what_start_up_left() {
    let settings = [
        ("fill(255, 0, 0);", "{ rect(0, 0, 9, 9); get(4, 4) }", "[7, 7, 7, 255]"),
        ("colorMode(HSB);", "{ background(100, 100, 100); get(5, 5) }", "[100, 100, 100, 255]"),
        ("angleMode(DEGREES);", "angleMode()", "radians"),
        ("rectMode(CENTER);", "rectMode()", "corner"),
        ("frameRate(5);", "getTargetFrameRate()", "30"),
        ("textSize(40);", "[textSize(), textLeading()]", "[12, 15]"),
        ("textFont(\"serif\", 40);", "textSize()", "12"),
        ("blendMode(ADD);", "blendMode()", "source-over"),
        ("noiseDetail(1);", "noise(0.3) == first", "true"),
        ("noiseSeed(1);", "noise(0.3) == first", "true"),
        ("noLoop();", "isLooping()", "true\ntrue"),
        ("g.strokeWeight(9);", "g.strokeWeight()", "3"),
        ("g.translate(20, 0);", "{ g.clear(); g.rect(0, 0, 9, 9); g.get(4, 4)[3] }", "255"),
    ];
    for (setting, probe, expected) in settings {
        let source = format!(
            "let g; let first;
             fn setup() {{ fill(7); frameRate(30); g = createGraphics(9, 9); g.strokeWeight(3); first = noise(0.3); }}
             fn draw() {{ {setting} print({probe}); }}"
        );
        assert_eq!(after(&source, setting, ""), expected, "{setting}");
    }
}

#[test]
fn a_setting_goes_with_the_calls_conditions_and_pushes_round_it() {
    let source = "let on = true; fn thick() { strokeWeight(9); } fn keyPressed() { thick(); }
        fn draw() { print(strokeWeight()); if on { thick(); } }";
    for (from, to) in [
        ("if on { thick(); }", ""),
        ("on = true", "on = false"),
        ("if on {", "if !on {"),
        ("if on {", "if on { return; } if on {"),
        ("if on { thick(); }", "push(); if on { thick(); } pop();"),
        ("strokeWeight(9);", "push(); strokeWeight(9); pop();"),
    ] {
        assert_eq!(after(source, from, to), "1", "{from} to {to}");
    }
    assert_eq!(after(source, "if on {", "circle(1, 2, 3); if on {"), "9");
    let resizing = "fn mousePressed() { resizeCanvas(50, 50); } fn draw() {}";
    assert_eq!(edit(resizing, "resizeCanvas(50, 50);", ""), "restart: the code that sized the canvas changed");
}

#[test]
fn a_setting_made_by_a_click_stays_through_edits_to_other_code() {
    let source = "let n = 0; fn weigh(w) { strokeWeight(w); }
        fn mousePressed() { n += 1; weigh(9); }
        fn draw() { push(); weigh(2); pop(); print(strokeWeight()); }";
    assert_eq!(after(source, "weigh(2)", "weigh(3)"), "9");
    assert_eq!(after(source, "n += 1", "let unused = 4; n += 2"), "9");
    assert_eq!(after(source, "weigh(9)", "weigh(8)"), "1");
}

#[test]
fn a_stopped_sketch_draws_its_last_frame_again_from_the_state_before_it() {
    let overlap =
        "fn setup() { background(255); noLoop(); } fn draw() { fill(0); circle(20, 50, 20); print(get(20, 50)); }";
    assert_eq!(after(overlap, "circle(20", "circle(80"), "[255, 255, 255, 255]");
    // The first number of seed 7 in p5.js.
    let chance = "let n = 0; fn draw() { n += 1; print(n, frameCount, floor(random(1000))); noLoop(); }";
    assert_eq!(after(chance, "n += 1", "n += 5"), "5 1 238");
    let clicked = "let n = 0; fn setup() { noLoop(); } fn mousePressed() { n += 1; print(\"click\"); redraw(); }
        fn draw() { print(n, frameCount); }";
    assert_eq!(after(clicked, "print(n,", "print(-n,"), "-1 2");
    assert_eq!(edit("fn draw() {} fn other() {}", "fn draw() {}", ""), "restart: draw is gone");
}

#[test]
fn a_still_picture_equals_a_fresh_run_after_a_long_wait_and_on_a_canvas_too_large_for_a_history() {
    for (side, wait) in [(60, 4000), (4200, 3)] {
        let source = format!(
            "let ink = \"gold\"; fn setup() {{ createCanvas({side}, {side}); noLoop(); }}
             fn draw() {{ fill(ink); for i in 0..3 {{ circle(random(60), random(60), 9); }} }}"
        );
        with_deep_stack(|| {
            let (mut live, edited) = (Session::start(&source, Tier::Compiled).unwrap(), source.replace("gold", "teal"));
            live.advance(wait).unwrap();
            assert_eq!(live.save(&edited).unwrap(), Reload::Swapped("ink changed".to_owned()));
            let mut fresh = Session::start(&edited, Tier::Compiled).unwrap();
            fresh.advance(1).unwrap();
            let corner = |session: &mut Session| {
                let frame = session.sketch.picture().wait();
                (0..3600).map(|at| frame.pixel(at % 60, at / 60)).collect::<Vec<_>>()
            };
            assert!(corner(&mut live) == corner(&mut fresh));
        });
    }
}

#[test]
fn a_save_whose_first_frame_fails_is_rolled_back() {
    let source = "let n = 0; fn setup() { background(9); } fn draw() { n += 1; print(n, get(0, 0)[0]); }";
    let in_draw = source.replace("n += 1;", "n += 100; background(200); cirle(1, 2, 3);");
    for broken in [in_draw.clone(), in_draw.replace("background(9)", "background(50)")] {
        with_deep_stack(|| {
            let mut session = Session::start(source, Tier::Compiled).unwrap();
            session.advance(2).unwrap();
            session.save(&broken).unwrap();
            assert!(session.advance(1).unwrap_err().message.contains("cirle"));
            session.advance(1).unwrap();
            assert_eq!(session.take_output(), "1 9\n2 9\n3 9");
            assert_eq!(session.save(source).unwrap(), Reload::Unchanged);
        });
    }
    let still = "fn draw() { background(9); noLoop(); } fn keyPressed() {}";
    assert_eq!(edit(still, "noLoop", "nooLoop"), "refused: ");
}

#[test]
fn a_mended_frame_runs_again_from_its_start() {
    let source = "let n = 0; fn draw() { n += 1; print(n, strokeWeight()); push(); strokeWeight(5); if n == 3 { oops(); } pop(); }";
    with_deep_stack(|| {
        let mut session = Session::start(source, Tier::Compiled).unwrap();
        session.advance(3).unwrap_err();
        session.take_output();
        session.save(&source.replace("oops();", "")).unwrap();
        session.advance(1).unwrap();
        assert_eq!(session.take_output(), "3 1\n4 1");
    });
}

#[test]
fn a_closure_never_takes_the_body_of_another() {
    let source =
        r#"let fs = #{}; fn draw() { if frameCount == 1 { fs.a = || "a"; fs.b = || "b"; } print(fs.a() + fs.b()); }"#;
    assert_eq!(after(source, r#"fs.a = || "a"; fs.b = || "b";"#, r#"fs.b = || "b"; fs.a = || "a";"#), "ab");
    assert_eq!(after(source, r#"fs.a = || "a"; fs.b = || "b";"#, r#"fs.b = || "B"; fs.a = || "A";"#), "AB");
    assert_eq!(after(source, r#"fs.a = || "a";"#, r#"let t = [1].map(|x| x); fs.a = || "A";"#), "Ab");
    let unclear = "restart: the sketch still holds a closure in draw, which has no clear match now";
    assert_eq!(edit(source, r#"fs.a = || "a";"#, r#"fs.c = || "c";"#), unclear);
    let alike = "let jobs = []; fn draw() { jobs.push(|| 1); jobs.push(|| 2); }";
    assert_eq!(edit(alike, "jobs.push(|| 1); jobs.push(|| 2);", "jobs.push(|| 3);"), unclear);
}

#[test]
fn an_initialiser_is_not_run_again_over_the_work_of_start_up() {
    let assigned = "let x = 5; fn setup() { x = 200; } fn draw() { print(x); }";
    assert_eq!(edit(assigned, "5", "6"), "restart: x changed, and setup set it at start-up");
    let filling =
        "let all = []; let n = 3; fn make(n) { for i in 0..n { all.push(i); } n } let count = make(n); fn draw() {}";
    assert_eq!(
        edit(filling, "n = 3", "n = 4"),
        "restart: count changed, and its first value uses all, which is not as it was"
    );
    let control = "let s = createSlider(0, 9, 1); fn draw() {}";
    assert_eq!(edit(control, "9", "8"), "restart: s changed, and its first value calls createSlider");
    let method = "let v; fn setup() { v = createVector(3, 4).mag(); } fn draw() {}";
    assert_eq!(
        edit(method, "fn draw", "fn Vector.mag() { 1 } fn draw"),
        "restart: Vector.mag replaces a method that start-up called"
    );
    let chance = "let a = random(); let b = random(); fn draw() {}";
    assert!(
        edit(chance, "let a = random(); let b = random();", "let b = random(); let a = random();")
            .starts_with("restart")
    );
    assert_eq!(
        edit(chance, "a = random()", "a = 1"),
        "restart: a changed, and its first value takes other random numbers"
    );
}

#[test]
fn an_initialiser_gets_the_variables_and_random_numbers_that_it_had_at_start_up() {
    let source = "let x = 10; let sizes = [1, 2]; let y = floor(random(100)) + x + sizes[0]; fn draw() { x += 1; random(); print(x, y); }";
    assert_eq!(after(source, "random(100)", "random(1000)"), format!("12 {}", 238 + 10 + 1));
}

#[test]
fn code_that_is_sure_to_do_nothing_gets_a_warning_as_it_loads() {
    let folder = crate::cli::folder_with(&[("a.rhai", "fn draw() { for i in 10..0 { print(i); } }")]);
    let output = crate::cli::command(folder.path(), "render a -o a.png").output().unwrap();
    assert!(output.status.success() && String::from_utf8_lossy(&output.stderr).contains("range(10, 0, -1)"));
}
