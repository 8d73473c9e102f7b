//! A stop reaches into built-ins and the rasteriser, and a panic is an error. The sketch can go on after either.

use std::sync::Arc;
use std::time::Duration;

use sketch::runtime::{Launch, Sketch, with_watchdog};
use sketch::script::{Origin, Tier, with_deep_stack};

const TIERS: [Tier; 4] = [Tier::Evaluator, Tier::Compiled, Tier::Eager, Tier::Hasty];
/// Minutes of work for the rasteriser, in too few shapes to make the script wait.
const HEAVY_SHAPES: &str = "resizeCanvas(6000, 6000); fill(0, 10); for i in 0..30000 { circle(3000, 3000, 5900); }";

/// A sketch that runs `body` in its first frame, and draws a plain picture in its second.
fn launch(body: &str, tier: Tier) -> Launch {
    let text = format!(
        "let g = createGraphics(9, 9); let result = 0;
        fn draw() {{
            if frameCount == 1 {{ {body} }} else {{ resizeCanvas(20, 20); background(result, g.width, 7); }}
        }}"
    );
    Launch { tier, ..Launch::new(Origin::Text { name: "test.rhai".into(), text }, 7) }
}

#[track_caller]
fn assert_goes_on(sketch: &mut Sketch, body: &str) {
    sketch.advance().unwrap();
    assert_eq!(sketch.picture().wait().pixel(15, 15), Some([0, 9, 7, 255]), "{body}");
}

#[test]
fn a_stop_reaches_into_slow_built_ins_and_leaves_no_half_result() {
    // `print` sets off the stop. Each of these takes far longer than the stop takes to come.
    let long_texts = "let s = \"a\".repeat(1e7); let all = Array(1e6).fill(s + \"b\"); let other = s + \"c\";";
    for (before, slow) in [
        ("", "matchAll(\"a\".repeat(200000), \"a*b|a\").length"),
        ("", "int(RegExp(\"(a+)+b\").test(\"a\".repeat(26))) + 9"),
        ("", "splitTokens(\"a\".repeat(1e6), \"b\".repeat(1e7)).length"),
        (long_texts, "all.indexOf(other) + 9"),
        (long_texts, "int(other in all) + 9"),
        (long_texts, "all.toSorted().length"),
        (long_texts, "int(all.equals(Array(1e6).fill(s + \"b\"))) + 9"),
        ("let big = createGraphics(6000, 6000);", "{ big.filter(BLUR, 50); 9 }"),
        ("let big = createImage(6000, 6000);", "{ big.resize(5999, 5999); 9 }"),
        ("resizeCanvas(6000, 6000);", "{ clip(|| for i in 0..90000 { circle(3000, 3000, 5900); }); 9 }"),
    ] {
        let mut launch = launch(&format!("{before} print(); result = {slow};"), Tier::Eager);
        let control = launch.control.clone();
        launch.print = Arc::new(move |_| {
            let control = control.clone();
            std::thread::spawn(move || {
                std::thread::sleep(Duration::from_millis(20));
                control.interrupt();
            });
        });
        with_deep_stack(|| {
            let mut sketch = Sketch::start(&launch).unwrap();
            let error = sketch.advance().unwrap_err();
            assert!(error.is_interruption(), "{slow} gave: {error}");
            launch.control.resume();
            assert_goes_on(&mut sketch, slow);
        });
    }
}

#[test]
fn a_frame_that_is_stopped_in_its_last_built_in_fails() {
    for tier in TIERS {
        let mut launch = launch("print();", tier);
        let control = launch.control.clone();
        launch.print = Arc::new(move |_| control.interrupt());
        assert!(with_deep_stack(|| Sketch::start(&launch).unwrap().advance()).unwrap_err().is_interruption());
    }
}

#[test]
fn the_time_limit_reaches_into_the_rasteriser() {
    let launch = launch(HEAVY_SHAPES, Tier::Compiled);
    let result = with_watchdog(&launch.control, Duration::from_millis(200), |watchdog| {
        with_deep_stack(|| {
            let mut sketch = Sketch::start(&launch)?;
            sketch.advance()?;
            sketch.picture().wait();
            watchdog.check()
        })
    });
    assert!(result.unwrap_err().message.contains("stopped after 0.2 s"));
}

#[test]
fn a_save_drops_slow_drawing_and_the_canvas_goes_on() {
    let launch = launch(HEAVY_SHAPES, Tier::Compiled);
    with_deep_stack(|| {
        let mut sketch = Sketch::start(&launch).unwrap();
        sketch.advance().unwrap();
        let picture = sketch.picture();
        launch.control.hurry_drawing();
        assert_eq!(picture.wait().width, 6000);
        assert!(launch.control.take_dropped_drawing());
        assert_goes_on(&mut sketch, HEAVY_SHAPES);
        assert!(!launch.control.take_dropped_drawing());
    });
}

#[test]
fn a_panic_in_a_built_in_is_an_error_on_every_tier() {
    for body in ["for i in 0..5000 { try { print(i); } catch {} }", "g.clip(|| for i in 0..5000 { print(i); });"] {
        for tier in TIERS {
            let print = Arc::new(|line: &str| assert!(line != "4999", "the printer broke"));
            let launch = Launch { print, ..launch(body, tier) };
            with_deep_stack(|| {
                let mut sketch = Sketch::start(&launch).unwrap();
                let error = sketch.advance().unwrap_err().to_string();
                assert!(error.starts_with("test.rhai:3:") && error.contains("the printer broke"), "{tier:?}: {error}");
                assert_goes_on(&mut sketch, body);
            });
        }
    }
}
