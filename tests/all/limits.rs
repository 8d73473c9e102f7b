//! What passes a limit gets an error, and real use stays within them.

use sketch::script::{Origin, Tier, with_deep_stack};

use crate::support::{Started, failure, printed};

fn in_setup(body: &str) -> String {
    format!("fn setup() {{\n{body}\n}}")
}

#[track_caller]
fn assert_refused(body: &str, words: &str) {
    let error = failure(&in_setup(body));
    assert!(error.contains(words), "{body:.200}\ngave: {error:.400}");
}

/// Starts `sketch.rhai` in `folder`.
fn start_in(folder: &std::path::Path, source: &str) -> Result<(), String> {
    let file = folder.join("sketch.rhai");
    std::fs::write(&file, source).unwrap();
    with_deep_stack(|| Started::new(&Origin::File(file), Tier::Compiled).map(drop).map_err(|error| error.to_string()))
}

#[test]
fn runaway_recursion_is_refused() {
    for functions in [
        "fn f() { f(); }",
        "fn f() { g(); } fn g() { f(); }",
        "fn f() { [1].map(|n| f()); }",
        "fn f() { [1, 2].sort(|a, b| f()); }",
        "fn f() { try { f(); } catch { f(); } }",
    ] {
        assert!(failure(&format!("{functions} fn setup() {{ f(); }}")).contains("too deeply"), "{functions}");
    }
}

#[test]
fn recursion_a_thousand_deep_works() {
    let source = "fn sum(n) { if n == 0 { 0 } else { n + sum(n - 1) } } fn setup() { print(sum(1000)); }";
    assert_eq!(printed(source), "500500");
}

#[test]
fn deep_nesting_is_refused() {
    for (open, close) in
        [("(", ")"), ("[", "]"), ("{", "}"), ("#{ a: ", "}"), ("abs(", ")"), ("if true {", "}"), ("|| ", ""), ("!", "")]
    {
        let error = failure(&in_setup(&format!("let x = {}1{};", open.repeat(5000), close.repeat(5000))));
        assert!(error.starts_with("test.rhai:"), "{open} gave: {error:.200}");
    }
}

#[test]
fn huge_pictures_are_refused() {
    for call in ["createCanvas", "resizeCanvas", "createImage", "createGraphics", "createImage(1, 1).resize"] {
        assert_refused(&format!("{call}(1e6, 1e6);"), "16");
    }
}

#[test]
fn an_8k_canvas_works() {
    assert_eq!(printed(&in_setup("createCanvas(7680, 4320); circle(9, 9, 9); print(width, height);")), "7680 4320");
}

#[test]
fn huge_arrays_and_strings_are_refused() {
    assert_refused("[].pad(1e12, 0);", "An array can hold");
    assert_refused("let a = []; a.pad(20000, 0); a.fill(a); a.flat();", "An array can hold");
    assert_refused("let s = \"ab\"; loop { s += s; }", "A string can hold");
    assert_refused("text(\"ab\".repeat(1e6), 0, 0);", "bytes of text");
    assert_refused("textWidth(\"ab\".repeat(1e6));", "bytes of text");
    assert_refused("\",\".repeat(2e7).split(\",\");", "pieces");
}

#[test]
fn keeping_many_pictures_is_refused() {
    assert_refused("let all = []; loop { all.push(createGraphics(4000, 4000)); }", "1 GB");
    let growing = "let all = []; for i in 0..12 { all.push(createGraphics(1, 1)); all[i].resizeCanvas(8000, 8000); }";
    assert_refused(growing, "1 GB");
    assert_refused(&format!("let all = [{}];", "createImage(8000, 8000), ".repeat(20)), "1 GB");
}

#[test]
fn huge_settings_and_coordinates_end() {
    let body = "noiseDetail(1e9); noise(1e300); filter(BLUR, 1e9); redraw(1e18);
        fill(255, 0, 0); rect(-1e12, -1e12, 2e12, 2e12); print(red(get(50, 50)));";
    assert_eq!(printed(&in_setup(body)), "255");
}

#[test]
fn cyclic_values_can_be_printed_compared_and_copied() {
    let rings = "let a = [1]; a.push(a); let b = [1]; b.push(b);";
    let body = format!("{rings} print(a, a == b, a.equals(b), a.copy().length);");
    assert_eq!(printed(&in_setup(&body)), "[1, …] false true 2");
    assert_refused(&format!("{rings} a.flat(1e9);"), "holds itself");
    assert_refused(&format!("{rings} saveJSON(a, \"a.json\");"), "holds itself");
}

#[test]
fn a_chain_of_a_million_objects_is_kept_and_dropped() {
    let origin = Origin::Text { name: "test.rhai".into(), text: String::new() };
    let heap = &mut with_deep_stack(|| Started::new(&origin, Tier::Compiled)).ok().unwrap().cx.heap;
    let head = (0..1_000_000).fold(Default::default(), |next, _| heap.new_array(vec![next]));
    assert!(heap.collect(vec![head]).is_ok() && heap.store.bytes() > 8_000_000);
    assert!(heap.collect(Vec::new()).is_ok() && heap.store.bytes() == 0);
}

#[test]
fn cyclic_garbage_is_freed_within_a_frame() {
    let body = "for i in 0..30 { let m = #{ picture: createImage(4000, 4000) }; m.me = m; } print(\"done\");";
    assert_eq!(printed(&in_setup(body)), "done");
}

#[test]
fn an_import_cycle_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("other.rhai"), "import \"sketch\" as back;").unwrap();
    assert!(start_in(folder.path(), "import \"other\" as other;").unwrap_err().contains("import"));
}

#[test]
fn only_data_is_written_and_only_in_the_folder() {
    let outer = tempfile::tempdir().unwrap();
    let folder = outer.path().join("inner");
    std::fs::create_dir(&folder).unwrap();
    let save = |name: &str| start_in(&folder, &in_setup(&format!("saveStrings([1], {name:?});")));
    let absolute = outer.path().join("a.txt").display().to_string();
    for name in ["../a.txt", &absolute, "sketch.rhai", "run.sh", ".hidden/a.txt"] {
        assert!(save(name).unwrap_err().contains("cannot save"), "{name}");
    }
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(outer.path(), folder.join("link")).unwrap();
        assert!(save("link/a.txt").unwrap_err().contains("cannot save"));
    }
    assert_eq!(outer.path().read_dir().unwrap().count(), 1);
    save("a.txt").unwrap();
    assert_eq!(std::fs::read_to_string(folder.join("a.txt")).unwrap(), "1\n");
}

/// After `body`, the canvas must count as `least` bytes or more.
#[track_caller]
fn assert_counted(body: &str, least: usize) {
    let origin = Origin::Text { name: "test.rhai".into(), text: in_setup(body) };
    let bytes = with_deep_stack(|| Started::new(&origin, Tier::Compiled).map(|started| started.cx.canvas.bytes()));
    assert!(bytes.as_ref().is_ok_and(|&bytes| bytes >= least), "{body} counts as {bytes:?}");
}

#[test]
fn clips_text_and_waiting_images_count_as_memory() {
    assert_counted("for i in 0..50 { push(); clip(|| rect(0, 0, 100, 100)); }", 50 * 100 * 100 * 4);
    assert_counted("text(\"W\".repeat(50000), 0, 9);", 50_000 * 24);
    assert_counted("image(createImage(1000, 1000), 0, 0);", 1000 * 1000 * 4);
}

/// What `sketch render` says under a cap of 2 GB on memory, and whether it succeeded. It must not abort.
#[cfg(target_os = "linux")]
fn render_under_cap(body: &str) -> (bool, String) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.rhai"), in_setup(body)).unwrap();
    let output = std::process::Command::new("sh")
        .args(["-c", "ulimit -v 2000000 && exec \"$0\" render a.rhai -o a.png --seed 1", env!("CARGO_BIN_EXE_sketch")])
        .current_dir(&folder)
        .output()
        .unwrap();
    let said = String::from_utf8_lossy(&output.stderr).into_owned();
    assert!(matches!(output.status.code(), Some(0 | 1)), "{body}\nended with {}: {said}", output.status);
    (output.status.success(), said)
}

#[test]
#[cfg(target_os = "linux")]
fn under_a_cap_on_memory_a_sketch_runs_or_names_the_limit() {
    for body in [
        "createCanvas(1000, 1000); for i in 0..2000 { push(); clip(|| circle(500, 500, 900)); }",
        "let a = []; loop { let g = createGraphics(8, 8); for i in 0..20000 { g.circle(1, 2, 3); } a.push(g); }",
        "let a = []; loop { a.push(Array(4e7)); }",
        "let a = []; loop { a.push(#{ x: 1 }); }",
    ] {
        let (ran, said) = render_under_cap(body);
        assert!(!ran && said.contains("limit of 1 GB"), "{body}\ngave: {said}");
    }
    assert_eq!(render_under_cap("textSize(300); text(\"W\".repeat(900000), 0, 10);"), (true, String::new()));
}

#[test]
fn a_long_line_of_large_text_looks_like_its_visible_part() {
    let picture = |count: u32| {
        let draw = format!("textSize(120); stroke(255, 0, 0); rotate(0.1); text(\"W\".repeat({count}), -150, 90);");
        printed(&in_setup(&format!("{draw} loadPixels(); print(pixels);")))
    };
    assert!(picture(5000) == picture(5) && picture(5) != picture(0));
}

#[test]
fn a_large_picture_is_resized_in_its_proportions() {
    let body = "let g = createGraphics(3000, 1000); g.background(0); g.noStroke(); g.rect(1500, 500, 1500, 500);
        let small = g.get(); small.resize(300, 200);
        print(small.get(140, 190)[0], small.get(290, 90)[0], small.get(152, 102)[0], small.get(299, 199)[0]);";
    assert_eq!(printed(&in_setup(body)), "0 0 255 255");
}

#[test]
fn long_arrays_are_compared_and_kept_to_their_last_item() {
    let body = "let a = Array(9000).map(|item, i| [i]); let b = a.map(|item| item.copy());
        for i in 0..20 { Array(100000); } print(a.equals(b), a[8999]); b[8999][0] = 0; print(a.equals(b));";
    assert_eq!(printed(&in_setup(body)), "true [8999]\nfalse");
}

#[test]
fn a_long_text_is_searched_like_a_short_one() {
    let body = "let s = \"é1 b22 \".repeat(2000); let all = matchAll(s, \"(b)?([0-9]+)\");
        print(all.length, all[3998], all[3999], match(s, \"b.\"), match(s, \"z\") == ());";
    assert_eq!(printed(&in_setup(body)), r#"4000 ["1", (), "1"] ["b22", "b", "22"] ["b2"] true"#);
}

#[test]
fn a_layers_clip_function_sees_the_main_canvas() {
    let body = "createCanvas(400, 50); let g = createGraphics(50, 20); loadPixels();
        g.clip(|| { print(width, height, pixels.length, g.width); fill(255, 0, 0); rect(100, 0, 50, 50); g.rect(0, 0, 9, 9); });
        g.background(0, 0, 255); print(width, get(120, 20), g.get(5, 5), g.get(30, 5));";
    assert_eq!(printed(&in_setup(body)), "400 50 80000 50\n400 [255, 0, 0, 255] [0, 0, 255, 255] [0, 0, 0, 0]");
}

#[test]
fn a_large_nested_value_is_written_whole() {
    let body = "let a = [[[[[Array(50000).fill(7)]]]]]; print(a.toString().length);";
    assert_eq!(printed(&in_setup(body)), (50_000 * "7, ".len() - ", ".len() + 6 * "[]".len()).to_string());
}

#[test]
fn drawing_past_a_limit_is_refused_and_not_left_out() {
    assert_refused("for i in 0..100001 { push(); }", "100000 times");
    assert_refused("beginShape(); for i in 0..1000001 { vertex(1, 1); }", "1000000 vertices");
    let scribble = "beginShape(); for i in 0..20000 { splineVertex(i % 2 * 1e5, i); } endShape();";
    assert_refused(scribble, "straight pieces");
}

#[test]
fn a_very_wide_blur_is_not_narrowed() {
    // One standard deviation from an edge between black and white, 84% is white. Three boxes come within 2% of that.
    let body = "createCanvas(6000, 1); background(0); noStroke(); rect(3000, 0, 3000, 1); filter(BLUR, 600);
        print(abs(get(3600, 0)[0] / 255 - 0.841) < 0.02);";
    assert_eq!(printed(&in_setup(body)), "true");
}

#[test]
fn a_loop_beside_a_long_list_is_still_compiled() {
    let pairs: Vec<_> = (0..3000).map(|index| format!("[{index}, 1]")).collect();
    let source = format!(
        "fn draw() {{
            let total = 0;
            let pairs = [{}];
            let last = for k in 0..40 {{
                for i in 0..100 {{ try {{ total += pairs[i * k][0]; }} catch {{ total += 1; }} }}
                if k == 35 {{ break pairs[k]; }}
            }};
            print(total, last);
        }}",
        pairs.join(", ")
    );
    let products = (0..=35).flat_map(|k| (0..100).map(move |i| i * k));
    let total: usize = products.map(|index| if index < 3000 { index } else { 1 }).sum();
    assert_eq!(printed(&source), format!("{total} [35, 1]"));
    with_deep_stack(|| {
        let origin = Origin::Text { name: "pairs.rhai".to_owned(), text: source };
        let mut sketch = Started::new(&origin, Tier::Eager).unwrap();
        sketch.draw().unwrap();
        let lines = sketch.script.not_compiled();
        assert!(matches!(&lines[..], [line] if line.contains("its busy loops are compiled")), "{lines:?}");
    });
}

#[test]
fn a_function_may_have_more_variables_than_compiled_code_holds() {
    let variables: String = (0..1200).map(|index| format!("let v{index} = [{index}];\n")).collect();
    let garbage = "for i in 0..3000 { let junk = []; junk.pad(1000, 0); v1100[0] += v7[0]; }";
    assert_eq!(printed(&in_setup(&format!("{variables} {garbage} print(v1100, v1199, v0);"))), "[22100] [1199] [0]");
}

#[test]
fn the_interpreter_recurses_on_a_short_stack() {
    let text = "fn Node.constructor() {}
        fn Node.down(n, next) { if n == 0 { 0 } else { 1 + next.call(n - 1) } }
        fn count(n) { Node().down(n, |rest| count(rest)) }
        fn draw() { print(count(3000)); }";
    for tier in [Tier::Interpreter, Tier::Compiled] {
        let run = move || {
            let origin = Origin::Text { name: "deep.rhai".to_owned(), text: text.to_owned() };
            Started::new(&origin, tier).and_then(|mut sketch| sketch.draw()).map_err(|error| error.to_string())
        };
        let thread = std::thread::Builder::new().stack_size(18 << 20).spawn(run).unwrap();
        assert_eq!(thread.join().unwrap().as_deref(), Ok("3000"));
    }
}

#[test]
fn loops_that_only_look_like_counting_keep_their_meaning() {
    for (body, expected) in [
        (
            "let i = 0; let more; loop { more = i < 2; if more { let v = i; i += 1; } else { break; } } print(more);",
            "false",
        ),
        ("let i = 1; let step = 0; while i < 20 { step = i; i += step; } print(i, step);", "32 16"),
        (r#"let i = "a"; let last; while i < "aaa" { last = i; i += "a"; } print(last);"#, "aa"),
        ("let a = [1, 2, 3, 4]; let sum = 0; for x in a { sum += x; a.pop(); a.pop(); a.pop(); } print(sum);", "1"),
        ("let sum = 0; for i in 0.5..=2.5 { sum += i; } for i in 0..sqrt(-1) { sum = 0; } print(sum);", "4.5"),
    ] {
        assert_eq!(printed(&in_setup(body)), expected, "{body}");
    }
}
