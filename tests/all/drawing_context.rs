//! `drawingContext`, from the script to the pixels. The expected values are what p5.js 2.4 gives in Chromium.

use std::fs;

use sketch::script::{Origin, Tier, check, with_deep_stack};

use crate::drawing::{assert_draws_as_p5, in_setup, run};
use crate::support::{Session, failure, printed};

const LIME: &str = "[0, 255, 0, 255]";
const NOTHING: &str = "[0, 0, 0, 0]";

/// `c` is the context, `lime` a gradient of one colour, and `cover()` draws a shape over everything.
fn sketch(calls: &str) -> String {
    format!(
        r#"fn cover() {{ rect(-5, -5, 30, 30); }}
        fn setup() {{
            createCanvas(20, 20);
            let c = drawingContext;
            let lime = c.createLinearGradient(0, 0, 20, 0);
            lime.addColorStop(0, "lime");
            lime.addColorStop(1, color(0, 255, 0));
            {calls}
        }}"#
    )
}

#[track_caller]
fn assert_middles(cases: &[(&str, &str)]) {
    for (calls, expected) in cases {
        assert_eq!(printed(&sketch(&format!("{calls} print(get(10, 10));"))), *expected, "{calls}");
    }
}

#[test]
fn paths_are_drawn_as_in_a_browser() {
    assert_draws_as_p5("context_paths", 44);
}

#[test]
fn a_gradient_lasts_until_p5_is_given_a_new_colour() {
    assert_middles(&[
        ("c.fillStyle = lime; cover();", LIME),
        ("c.fillStyle = lime; fill(255); cover();", "[255, 255, 255, 255]"),
        ("fill(9); c.fillStyle = lime; fill(9); cover();", LIME),
        ("fill(9); c.fillStyle = lime; fill(8); fill(9); cover();", "[9, 9, 9, 255]"),
        ("noFill(); c.fillStyle = lime; cover();", NOTHING),
        ("fill(9); noFill(); c.fillStyle = lime; fill(9); cover();", LIME),
        ("fill(0, 0); c.fillStyle = lime; cover();", LIME),
        ("c.strokeStyle = lime; stroke(0); strokeWeight(9); point(10, 10);", LIME),
        ("c.fillStyle = lime; textSize(200); text(\"I\", -18, 90);", "[0, 0, 0, 255]"),
        ("fill(1); c.fillStyle = lime; textSize(200); text(\"I\", -18, 90);", LIME),
        ("c.fillStyle = lime; erase(); noErase(); cover();", LIME),
        ("c.fillStyle = lime; erase(); c.fillStyle = \"red\"; noErase(); cover();", LIME),
        ("c.fillStyle = c.createConicGradient(0, 0, 0); cover();", NOTHING),
        ("fill(9); noFill(); c.fillRect(0, 0, 20, 20);", "[9, 9, 9, 255]"),
    ]);
}

#[test]
fn stops_count_from_when_they_are_added_wherever_the_gradient_is_in_use() {
    let empty = "let late = c.createLinearGradient(0, 0, 20, 0);";
    for (calls, expected) in [
        ("c.fillStyle = late; late.addColorStop(0, \"lime\"); cover();", LIME),
        ("c.fillStyle = late; cover(); late.addColorStop(0, \"lime\");", NOTHING),
        ("c.fillStyle = late; push(); fill(0); late.addColorStop(0, \"lime\"); pop(); cover();", LIME),
        ("c.fillStyle = late; c.fillStyle.addColorStop(0, \"lime\"); cover();", LIME),
        (
            "let g = createGraphics(20, 20); g.drawingContext.fillStyle = late; late.addColorStop(0, \"lime\");
             g.square(0, 0, 20); image(g, 0, 0);",
            LIME,
        ),
    ] {
        assert_middles(&[(&format!("{empty} {calls}"), expected)]);
    }
}

#[test]
fn a_gradient_that_only_the_canvas_holds_can_be_read_back() {
    let source = "fn setup() { createCanvas(20, 20); drawingContext.fillStyle = drawingContext.createLinearGradient(0, 0, 9, 0); }
        fn draw() {
            for i in 0..300 { Array(20000); color(i); }
            drawingContext.fillStyle.addColorStop(0, \"lime\");
            square(0, 0, 20);
            print(get(10, 10), drawingContext.fillStyle == drawingContext.fillStyle);
        }";
    assert_eq!(printed(source), format!("{LIME} true"));
}

#[test]
fn alpha_fades_everything_but_clearing() {
    assert_middles(&[
        ("c.globalAlpha = 0.5; fill(255, 0, 0); cover();", "[255, 0, 0, 128]"),
        ("c.globalAlpha = 0.5; c.fillStyle = lime; cover();", "[0, 255, 0, 128]"),
        ("c.globalAlpha = 0.5; background(255, 0, 0);", "[255, 0, 0, 128]"),
        ("let g = createGraphics(20, 20); g.background(0); c.globalAlpha = 0.5; image(g, 0, 0);", "[0, 0, 0, 128]"),
        ("background(0); c.globalAlpha = 0.5; clear();", NOTHING),
        ("background(0); c.globalAlpha = 0.5; c.clearRect(0, 0, 20, 20);", NOTHING),
        ("background(0); c.globalAlpha = 0.5; c.fillStyle = lime; erase(); cover();", "[0, 0, 0, 127]"),
    ]);
}

#[test]
fn a_paint_that_is_set_while_erasing_erases_by_its_alpha() {
    let soft = "let soft = c.createLinearGradient(0, 0, 20, 0); background(0); erase(); c.fillStyle = soft;";
    assert_middles(&[
        (&format!("{soft} soft.addColorStop(0, color(0, 55)); cover();"), "[0, 0, 0, 200]"),
        ("background(0); erase(); c.fillStyle = color(0, 55); cover();", "[0, 0, 0, 200]"),
    ]);
}

#[test]
fn restore_brings_back_only_what_a_browser_keeps() {
    assert_middles(&[
        ("fill(9); c.save(); fill(99); c.translate(50, 0); c.restore(); cover();", "[9, 9, 9, 255]"),
        ("c.save(); noFill(); c.restore(); cover();", NOTHING),
        ("fill(9); noFill(); c.save(); fill(99); c.restore(); cover();", "[9, 9, 9, 255]"),
        ("c.fillStyle = lime; push(); c.fillStyle = \"red\"; c.globalAlpha = 0; pop(); c.restore(); cover();", LIME),
    ]);
    assert_eq!(
        printed(&sketch("c.save(); rectMode(CENTER); strokeWeight(5); c.restore(); print(rectMode(), c.lineWidth);")),
        "center 1"
    );
}

/// p5.js 1 clips to its last shape. In 2.4 that hides everything.
#[test]
fn a_clip_takes_the_last_shape_unless_a_path_is_waiting() {
    for (clip, expected) in [
        ("circle(10, 10, 8);", "255 0"),
        ("triangle(0, 20, 10, 0, 20, 20); text(\"a\", 0, 0); get(0, 0); background(0, 9); clear();", "255 0"),
        ("push(); translate(10, 10); square(-3, -3, 6); pop();", "255 0"),
        ("for i in 0..8191 { point(0, 0); } circle(10, 10, 8);", "255 0"),
        ("c.beginPath(); c.rect(0, 0, 5, 5); circle(10, 10, 8);", "0 255"),
        ("c.beginPath(); c.rect(0, 0, 5, 5); c.fill(); circle(10, 10, 8); c.fillRect(0, 0, 5, 5);", "255 0"),
        ("circle(10, 10, 8); c.beginPath();", "0 0"),
    ] {
        let calls = format!(
            "noFill(); noStroke(); {clip} clear(); c.clip(); background(0); print(get(10, 10)[3], get(2, 2)[3]);"
        );
        assert_eq!(printed(&sketch(&calls)), expected, "{clip}");
    }
}

#[test]
fn settings_read_back_and_bad_values_are_ignored() {
    let calls = r#"
        c.shadowBlur = "4"; c.shadowBlur = -1; c.globalAlpha = 2; c.lineWidth = 0;
        c.setLineDash([1, 2, 3]); c.setLineDash([-1]);
        c.filter = "blur(2px)"; c.filter = ""; c.filter = "blur(3)";
        c.fillStyle = color(1, 2, 3, 100); c.strokeStyle = 7; c.strokeStyle = "reed"; c.lineCap = "flat";
        print(c.shadowBlur, c.globalAlpha, c.lineWidth, c.getLineDash().join(","), c.filter, c.fillStyle, c.strokeStyle);
        print(c.shadowColor, c.lineCap, c.lineJoin, c.globalCompositeOperation);
        c.strokeStyle = lime;
        print(c.strokeStyle == lime, c == drawingContext, c == createGraphics(1, 1).drawingContext);"#;
    assert_eq!(
        printed(&sketch(calls)),
        "4 1 1 1,2,3,1,2,3 blur(2px) rgba(1, 2, 3, 0.392) #000000\nrgba(0, 0, 0, 0) round miter source-over\ntrue true false"
    );
    let (_, warnings) =
        run("drawingContext.shadowColor = \"reed\";\ndrawingContext.shadowBlur = ();\ndrawingContext.globalAlpha = 2;");
    assert_eq!(
        warnings,
        ["\"reed\" is not a colour.", "This needs a finite number, but got nothing. The setting stays as it was."]
    );
}

#[test]
fn compiled_loops_see_every_change() {
    let calls = "let g = createGraphics(2, 2); let sum = 0;
        for i in 0..300 {
            c.lineDashOffset -= 1;
            g.drawingContext.shadowBlur += 2;
            push(); strokeWeight(i + 1); sum += c.lineWidth; pop(); sum += c.lineWidth;
        }
        print(c.lineDashOffset, c.shadowBlur, g.drawingContext.shadowBlur, sum);";
    assert_eq!(printed(&sketch(calls)), format!("-300 0 600 {}", 300 * 301 / 2 + 300));
}

fn reports(source: &str) -> String {
    let origin = Origin::Text { name: "test.rhai".to_owned(), text: source.to_owned() };
    check(&origin).iter().map(ToString::to_string).collect()
}

#[test]
fn mistakes_are_explained_when_run_and_when_checked() {
    for (calls, words) in [
        ("c.shadowBlurr = 4;", "Did you mean `shadowBlur`?"),
        ("drawingContext.shadowColour = \"red\";", "Did you mean `shadowColor`?"),
        ("print(c.globalAlfa);", "Did you mean `globalAlpha`?"),
        ("c.setLinedash([1]);", "Did you mean `setLineDash`?"),
        ("let g = createGraphics(1, 1); g.drawingContext.font = \"9px serif\";", "`textFont`"),
    ] {
        for report in [failure(&sketch(calls)), reports(&sketch(calls))] {
            assert!(report.contains(words), "{report}");
        }
    }
    for (calls, words) in [
        ("c.filter = \"blur(2px) grayscale(1)\";", "can be one blur"),
        ("c.globalCompositeOperation = \"xor\";", "the modes of `blendMode`"),
        ("lime.addColorStop(1.1, \"red\");", "a number from 0 to 1 for `place`"),
        ("c.arc(0, 0, -1, 0, 1);", "0 or more for `radius`"),
        ("createGraphics(1, 1).drawingContext.moveTo(0, \"a\");", "a number for `y`"),
    ] {
        let report = failure(&sketch(calls));
        assert!(report.contains(words), "{report}");
    }
    let sound =
        "let ctx; fn glow(on) { on.shadowOffsetX = 1; on.shadowOffsetY += on.shadowBlur; on.lineDashOffset -= 1; }
        fn setup() { ctx = drawingContext; ctx.lineCap = ROUND; ctx.save(); glow(ctx); print(ctx.type_of()); }";
    assert_eq!(reports(sound), "");
}

#[test]
fn a_deleted_setting_is_taken_back_and_the_others_stay() {
    let source = |line: &str| {
        format!(
            "let ctx = drawingContext; let g;
            fn setup() {{ ctx.shadowBlur = 2; ctx.fillStyle = \"blue\"; g = createGraphics(2, 2); }}
            fn draw() {{
                print(ctx.shadowBlur, ctx.fillStyle, ctx.getLineDash().length, g.drawingContext.globalAlpha, ctx.shadowOffsetX);
                if frameCount == 1 {{ ctx.shadowOffsetX = 7; }}
                {line}
            }}"
        )
    };
    for (line, edited, while_there) in [
        ("ctx.shadowBlur = 9;", "", "9 #0000ff 0 1 7"),
        ("drawingContext.fillStyle = \"red\";", "", "2 #ff0000 0 1 7"),
        ("fill(0);", "", "2 #000000 0 1 7"),
        ("ctx.setLineDash([1]);", "", "2 #0000ff 2 1 7"),
        ("g.drawingContext.globalAlpha = 0.5;", "", "2 #0000ff 0 0.5 7"),
        ("ctx.setLineDash([1]);", "push(); ctx.setLineDash([1]); pop();", "2 #0000ff 2 1 7"),
        ("ctx.shadowBlur = 9;", "ctx.save(); ctx.shadowBlur = 9; ctx.restore();", "9 #0000ff 0 1 7"),
    ] {
        with_deep_stack(|| {
            let mut session = Session::start(&source(line), Tier::Eager).unwrap();
            session.advance(2).unwrap();
            assert_eq!(session.take_output().lines().last(), Some(while_there), "{line}");
            session.save(&source(edited)).unwrap();
            session.advance(2).unwrap();
            assert_eq!(session.take_output().lines().last(), Some("2 #0000ff 0 1 7"), "{line}");
        });
    }
}

#[test]
fn rewinding_takes_back_stops_settings_and_paths() {
    let source = "let ramp;
        fn setup() {
            createCanvas(20, 20);
            ramp = drawingContext.createLinearGradient(0, 0, 20, 0);
            drawingContext.fillStyle = ramp;
        }
        fn draw() {
            ramp.addColorStop(frameCount / 20, color(frameCount * 12, 0, 0));
            drawingContext.globalAlpha -= 0.02;
            drawingContext.rect(frameCount, frameCount, 4, 4);
            clear();
            drawingContext.fill();
        }";
    with_deep_stack(|| {
        let mut session = Session::start(source, Tier::Eager).unwrap();
        let pictures: Vec<_> = (0..12).map(|_| session.advance(1).map(|()| session.pixels()).unwrap()).collect();
        session.sketch.seek(4).unwrap();
        session.advance(2).unwrap();
        assert!(session.pixels() == pictures[5] && pictures[5] != pictures[11]);
    });
}

#[test]
fn javascript_that_uses_the_context_imports_unedited() {
    let script = "function setup() {
        createCanvas(20, 20);
        const g = createGraphics(20, 20), ctx = g.drawingContext;
        const ramp = ctx.createRadialGradient(0, 0, 0, 0, 0, 9);
        ramp.addColorStop(0, color('lime').toString());
        ctx.fillStyle = ramp;
        ctx.filter = `blur(${0}px)`;
        ctx.lineDashOffset--;
        ctx.beginPath();
        ctx.arc(10, 10, 8, 0, Math.PI * 2, false);
        ctx.fill();
        drawingContext.globalAlpha = 0.5;
        image(g, 0, 0);
        print(get(10, 10).join(), ctx.lineDashOffset);
    }";
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.js"), script).unwrap();
    let mut import = std::process::Command::new(crate::cli::program());
    assert!(import.current_dir(folder.path()).args(["import", "a.js", "-o", "out"]).output().unwrap().status.success());
    let imported = fs::read_to_string(folder.path().join("out/sketch.rhai")).unwrap();
    assert_eq!((printed(&imported).as_str(), reports(&imported).as_str()), ("0,255,0,128 -1", ""));
}

#[test]
fn a_sketch_may_name_its_own_classes_as_the_built_in_ones_are_named() {
    for class in ["DrawingContext", "CanvasGradient", "Table", "TableRow", "PrintWriter"] {
        let source = format!("fn {class}.show() {{ print(1); }} {}", in_setup(&format!("{class}().show();")));
        assert_eq!(printed(&source), "1");
    }
}
