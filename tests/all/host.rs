//! The library, as a Rust program uses it. Nothing here reaches past the public face.

use std::sync::atomic::{AtomicI64, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use sketch::glam::{DVec2, DVec3, Vec2};
use sketch::rhai::{Array, Dynamic, EvalAltResult, Map, Module};
use sketch::{Input, MouseButton, Options, Reloaded, Sketch, Tier};

const TIERS: [Tier; 3] = [Tier::Rhai, Tier::Interpreter, Tier::Compiler];

type Fallible<T> = Result<T, Box<EvalAltResult>>;

#[derive(Clone, Default)]
struct Printed(Arc<Mutex<Vec<String>>>);

impl Printed {
    fn take(&self) -> String {
        std::mem::take(&mut *self.0.lock().unwrap()).join("\n")
    }
}

fn start(options: Options) -> (Sketch, Printed) {
    let printed = Printed::default();
    let lines = printed.clone();
    (options.on_print(move |line| lines.0.lock().unwrap().push(line.to_owned())).start().unwrap(), printed)
}

fn hosted(code: &str) -> Options {
    Options::from_text("test.rhai", code)
        .register_fn("twice", |x: f64| 2.0 * x)
        .register_fn("kind", |_: i64| "integer")
        .register_fn("kind", |_: f64| "number")
        .register_fn("kind", |_: &str| "string")
        .register_fn("kind", |_: Dynamic| "other")
        .register_fn("kind", |_: bool, _: char| "pair")
        .register_fn("byte", |byte: u8| byte)
        .register_fn("shout", |text: String| text.to_uppercase())
        .register_fn("total", |items: Array| items.iter().map(|item| item.as_float().unwrap()).sum::<f64>())
        .register_fn("names", |map: Map| map.keys().map(ToString::to_string).collect::<Vec<_>>())
        .register_fn("echo", |value: Dynamic| value)
        .register_fn("turned", |v: DVec2| v.perp())
        .register_fn("narrow", |v: Vec2| v.x > 0.0)
        .register_fn("lift", |v: &mut DVec3| v.z += 1.0)
        .register_fn("add_one", |items: &mut Array| items.push(1_i64.into()))
        .register_fn("rename", |map: &mut Map| _ = map.remove("a").map(|item| map.insert("b".into(), item)))
        .register_fn("refuse", || -> Fallible<()> { Err("the door is locked".into()) })
        .register_fn("explode", || -> bool { panic!("boom") })
        .register_fn("huge", || i64::MAX)
        .register_fn("foreign", || Duration::ZERO)
        .register_fn("deep", || (0..200).fold(Dynamic::UNIT, |inner, _| Dynamic::from_array(vec![inner])))
        .register_module(|| {
            let mut module = Module::new();
            module.set_native_fn("sqrt", |_: f64| Ok("the host's"));
            module
        })
}

/// The `ticket` function, which gives 1, 2, 3 and so on, and the count of its calls.
fn with_tickets(code: &str) -> (Options, Arc<AtomicI64>) {
    let count = Arc::new(AtomicI64::new(0));
    let shared = count.clone();
    (Options::from_text("test.rhai", code).register_fn("ticket", move || shared.fetch_add(1, SeqCst) + 1), count)
}

fn red(sketch: &mut Sketch) -> u8 {
    sketch.picture().pixel(0, 0).unwrap()[0]
}

#[test]
fn a_program_steps_a_sketch_sends_input_and_reads_pixels() {
    let code = "\u{feff}fn setup() { createCanvas(4, 3); }\r\nfn draw() { background(mouseX, frameCount, 0); }
        fn mousePressed() { print(mouseY); } fn keyPressed() { print(key); }";
    let (mut sketch, printed) = start(Options::from_text("test.rhai", code).scale(2.0));
    for input in [Input::MouseMoved(9.0, 2.0), Input::MousePressed(MouseButton::Left), Input::KeyPressed("é")] {
        sketch.send(input).unwrap();
    }
    (0..2).for_each(|_| sketch.step().unwrap());
    let picture = sketch.picture();
    assert_eq!((picture.width(), picture.height(), sketch.frame()), (8, 6, 2));
    assert_eq!(picture.to_rgba(), [9, 2, 0, 255].repeat(48));
    assert_eq!(printed.take(), "2\né");
    assert_eq!(sketch.send(Input::KeyPressed("Left")).unwrap_err().message, "There is no key \"Left\".");
    assert!(sketch.send(Input::MouseMoved(f64::NAN, 0.0)).is_err());
    assert!(sketch.seek(1).unwrap_err().message.contains("not kept"));
    assert!(Options::from_text("test.rhai", code).scale(-1.0).start().is_err());
}

#[test]
fn a_file_reloads_under_its_state() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("count.rhai");
    let save =
        |step: &str| std::fs::write(&path, format!("let n = 0; fn draw() {{ n += {step}; print(n); }}")).unwrap();
    save("1");
    let (mut sketch, printed) = start(Options::from_file(&path).register_fn("ten", || 10_i64));
    sketch.step().unwrap();
    assert_eq!(sketch.reload().unwrap(), Reloaded::Unchanged);
    save("ten()");
    assert!(matches!(sketch.reload().unwrap(), Reloaded::Swapped(_)));
    sketch.step().unwrap();
    sketch.restart().unwrap();
    sketch.step().unwrap();
    assert_eq!(printed.take(), "1\n11\n10");
}

#[test]
fn a_time_limit_stops_one_sketch_of_several_and_it_can_be_mended() {
    let endless = Options::from_text("test.rhai", "fn draw() { loop {} }").time_limit(Duration::from_secs(1));
    let ((mut sketch, _), (mut other, _)) = (start(endless), start(hosted("fn draw() { twice(1); }")));
    assert!(sketch.step().unwrap_err().is_interruption());
    other.step().unwrap();
    sketch.reload_text("fn draw() { print(1); }").unwrap();
    sketch.step().unwrap();
}

#[test]
fn values_cross_on_every_tier() {
    let cases = [
        ("print(twice(21), 4.twice(), [1, 2].map(twice));", "42 8 [2, 4]"),
        (r#"print(kind(1), kind(1.5), kind("a"), kind([]), kind(true, "é"));"#, "integer number string other pair"),
        (r#"print(kind(1e300), kind(0 / 0), byte(255), shout("é"));"#, "number number 255 É"),
        ("print(total([1, 2.5]), names(#{ b: 1, a: 2 }).join());", "3.5 a,b"),
        ("print(echo(#{ a: [(), createVector(1, 2, 3)] }).a[1].z);", "3"),
        ("let v = turned(createVector(1, 2)); print(v.x, v.y);", "-2 1"),
        ("let v = createVector(0.1, 0, 5); narrow(v); v.lift(); print(v.x, v.z);", "0.1 6"),
        ("let o = #{ x: 1 }; let a = [o]; add_one(a); o.x = 2; print(a[0].x, a[1]);", "2 1"),
        ("let m = #{ a: 1, c: 2 }; m.rename(); print(m.keys().join(), m.b);", "b,c 1"),
        ("try { refuse(); } catch (e) { print(e); }", "`refuse` failed: the door is locked"),
        ("print(sqrt(4));", "the host's"),
    ];
    for (tier, (body, expected)) in TIERS.into_iter().flat_map(|tier| cases.map(|case| (tier, case))) {
        let code = format!("fn setup() {{ for once in 0..1 {{ {body} }} }}");
        assert_eq!(start(hosted(&code).tier(tier)).1.take(), expected, "{body} on {tier:?}");
    }
}

#[test]
fn a_busy_loop_makes_every_call_and_sees_every_change() {
    let code = "fn draw() { let v = createVector(); let sum = 0;
        for i in 0..4000 { lift(v); sum += v.z + ticket(); } print(sum); }";
    for tier in TIERS {
        let options = with_tickets(code).0.register_fn("lift", |v: &mut DVec3| v.z += 1.0);
        let (mut sketch, printed) = start(options.tier(tier));
        for frame in 0..8 {
            sketch.step().unwrap();
            assert_eq!(printed.take(), (4000 * 4001 + frame * 4000 * 4000).to_string(), "{tier:?}");
        }
    }
}

#[test]
fn the_sketchs_own_names_win() {
    let code = "fn twice(x) { 0 } fn Box.shout() { 1 } let byte = |x| 2; let kind = 7;
        fn setup() { print(twice(5), Box().shout(), byte(5), #{ names: || 3 }.names(), kind(kind)); }";
    assert_eq!(start(hosted(code)).1.take(), "0 1 2 3 integer");
}

#[test]
fn mistakes_name_the_line_and_the_cause() {
    let cases = [
        (r#"twice("a")"#, "`twice` needs a number as argument 1, but got the string \"a\"."),
        ("byte(256)", "needs a whole number from 0 to 255"),
        ("byte(0.5)", "needs a whole number from 0 to 255"),
        (r#"kind(true, "ab")"#, "needs one character as argument 2"),
        ("twice(1, 2)", "It is written `twice(number)`."),
        ("twcie(1)", "Did you mean `twice`?"),
        ("refuse()", "`refuse` failed: the door is locked"),
        ("try { explode(); } catch {}", "`explode` panicked: boom"),
        ("let a = []; a.push(a); echo(a)", "it holds itself"),
        (r#"let s = "a"; for i in 0..20 { s += s; } let a = []; a.pad(200, s); echo(a)"#, "limit of 128 MB"),
        ("echo([|| 1])", "`echo` cannot be given argument 1: a function cannot leave the sketch."),
        ("huge()", "9223372036854775807 has more digits"),
        ("foreign()", "Duration"),
        ("deep()", "more than 100 deep"),
    ];
    for (tier, (body, expected)) in TIERS.into_iter().flat_map(|tier| cases.map(|case| (tier, case))) {
        let code = format!("fn setup() {{ for once in 0..1 {{\n{body};\n}} }}");
        let error = hosted(&code).tier(tier).start().err().expect(body);
        assert!(error.to_string().contains(expected), "{error}");
        assert_eq!(error.place.unwrap().line, 2, "{body}");
    }
    assert!(hosted("").register_fn("print", |_: f64| ()).start().is_err());
}

#[test]
fn check_knows_the_hosts_functions() {
    assert_eq!(hosted("fn draw() { print(echo(#{ unread: 1 }).given, 2.twice()); }").check(), []);
    assert_eq!(hosted("fn draw() { twice(); }").check()[0].message, "`twice` needs arguments.");
}

#[test]
fn a_rewind_gets_the_old_answers_and_calls_nothing() {
    let code = "let n = 0; fn keyPressed() { n = ticket(); } fn draw() { background(ticket(), n, 0); }";
    let (options, calls) = with_tickets(code);
    let (mut sketch, _) = start(options.keep_history());
    let mut shown = Vec::new();
    for frame in 1..=50 {
        if frame % 7 == 0 {
            [Input::KeyPressed("a"), Input::KeyReleased("a")].into_iter().for_each(|key| sketch.send(key).unwrap());
        }
        sketch.step().unwrap();
        shown.push(sketch.picture().pixel(0, 0));
    }
    for frame in [49, 8, 35, 50, 3] {
        sketch.seek(frame).unwrap();
        assert_eq!(sketch.picture().pixel(0, 0), shown[frame as usize - 1]);
    }
    assert_eq!(calls.load(SeqCst), 57);
    sketch.step().unwrap();
    sketch.seek(2).unwrap();
    sketch.seek(4).unwrap();
    assert_eq!((red(&mut sketch), calls.load(SeqCst)), (58, 58));
}

#[test]
fn an_edit_does_not_repeat_the_calls_that_input_made() {
    let code = |draw: &str| format!("let n = 0; fn keyPressed() {{ n += ticket(); redraw(); }} fn draw() {{ {draw} }}");
    let (options, calls) = with_tickets(&code("background(n, 0, 0); noLoop();"));
    let (mut sketch, _) = start(options.keep_history());
    sketch.step().unwrap();
    sketch.send(Input::KeyPressed("a")).unwrap();
    sketch.step().unwrap();
    sketch.send(Input::KeyPressed("b")).unwrap();
    sketch.reload_text(&code("background(10 * n, 0, 0); noLoop();")).unwrap();
    assert_eq!((red(&mut sketch), calls.load(SeqCst)), (30, 2));

    // The edit is rolled back, and the old code is given the key.
    let code = |draw: &str| code(draw).replace("redraw();", "");
    let (options, calls) = with_tickets(&code("background(n, 0, 0);"));
    let (mut sketch, _) = start(options.keep_history());
    sketch.step().unwrap();
    sketch.reload_text(&code("throw 1;")).unwrap();
    sketch.send(Input::KeyPressed("a")).unwrap();
    sketch.step().unwrap_err();
    sketch.step().unwrap();
    assert_eq!((red(&mut sketch), calls.load(SeqCst)), (1, 1));
}

#[test]
fn a_frame_whose_answers_are_too_large_ends_the_history() {
    let options = Options::from_text("test.rhai", "fn draw() { if frameCount == 3 { long(); } }");
    let (mut sketch, _) = start(options.register_fn("long", || "a".repeat(9 << 20)).keep_history());
    (0..4).for_each(|_| sketch.step().unwrap());
    assert!(*sketch.history().start() >= 3);
}
