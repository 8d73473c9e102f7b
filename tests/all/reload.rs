//! Each row of the table in `docs/reloading.md`.

use sketch::script::{Origin, Reload, Tier, with_deep_stack};

use crate::support::Started;

/// Starts `before`, draws a frame, replaces `from` with `to` and reloads.
/// Returns what the reload said, then what the next frame printed if the sketch carries on.
fn edit(before: &str, from: &str, to: &str) -> String {
    assert!(before.contains(from));
    let [evaluated, compiled] = [Tier::Evaluator, Tier::Eager].map(|tier| {
        let folder = tempfile::tempdir().unwrap();
        let write = |text: &str| {
            let (main, other) = text.split_once("-- other.rhai").unwrap_or((text, ""));
            std::fs::write(folder.path().join("main.rhai"), main).unwrap();
            std::fs::write(folder.path().join("other.rhai"), other).unwrap();
        };
        write(before);
        with_deep_stack(|| {
            let mut sketch = Started::new(&Origin::File(folder.path().join("main.rhai")), tier).unwrap();
            sketch.draw().unwrap();
            write(&before.replacen(from, to, 1));
            let verdict = match sketch.script.reload(&mut sketch.cx) {
                Ok(Reload::Restart(reason)) => return format!("restart: {reason}"),
                Ok(Reload::Swapped(what)) => what,
                Ok(Reload::Unchanged) => "unchanged".to_owned(),
                Err(_) => "refused".to_owned(),
            };
            format!("{verdict}: {}", sketch.draw().unwrap())
        })
    });
    assert_eq!(evaluated, compiled);
    evaluated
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
