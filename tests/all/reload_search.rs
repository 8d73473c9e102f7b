//! Random edits and rewinds, compared with a fresh run. `SKETCH_SEEDS=0..5000` searches further.

use fastrand::Rng;
use sketch::api::{Button, Key};
use sketch::runtime::{Event, Reload};
use sketch::script::{Tier, with_deep_stack};

use crate::support::{Session, seeds};

/// `#` stands for a number, and `@` for the canvas or the layer.
const STATEMENTS: &[&str] = &[
    "@fill(#, 90, #);",
    "@noFill();",
    "@stroke(#, #, 0);",
    "@noStroke();",
    "@strokeWeight(# % 4);",
    "@rectMode(CENTER);",
    "@ellipseMode(CORNER);",
    "@colorMode(HSB);",
    "@colorMode(RGB, # + 99);",
    "@textSize(8 + # % 9);",
    "@textAlign(CENTER);",
    "@textAlign(LEFT, TOP);",
    "@blendMode(MULTIPLY);",
    "tint(#, 200, 200);",
    "imageMode(CENTER);",
    "angleMode(DEGREES);",
    "noiseDetail(1 + # % 3);",
    "noiseSeed(#);",
    "@rect(# % 20, a % 20, 9, 7);",
    "@circle(b % 24, noise(#) * 24, 8);",
    "@line(t % 24, c % 24, random(24), 12 + 9 * sin(#));",
    "@text(\"g\", # % 20, 14);",
    "@square(fs.one(#) % 20, fs.two(#) % 20, 6);",
    "[1, 2].forEach(|n| @circle(n * 7, # % 24, 5));",
    "@push(); @fill(#); @rect(3, 3, 5, 5); @pop();",
    "if a > # { @fill(0, #, 0); }",
    "if frameCount % 2 == 0 { @stroke(0, 0, #); }",
    "if b > # { return; }",
    "for i in 0..c % 3 { @strokeWeight(i + 2); }",
];
const CALLS: &[&str] =
    &["helper();", "thing.show();", "thing.extra();", "push(); helper(); pop();", "if c > # { helper(); }"];
const INITIALISERS: &[&str] = &["#", "floor(random(#))", "base[# % 2] + #", "twice(#)", "# + t", "tally(#)"];
const MISTAKES: &[&str] = &["cirle(1, 2, 3);", "[][#];"];

/// The parts of a sketch that edits change.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Initialisers,
    Closures,
    Helper,
    Method,
    Extra,
    Draw,
}

use Part::*;

const PARTS: [Part; 6] = [Initialisers, Closures, Helper, Method, Extra, Draw];

/// A sketch whose state does not depend on the parts that are edited, so that a fresh run is the right answer.
#[derive(Clone)]
struct Generated {
    is_still: bool,
    parts: [Vec<String>; PARTS.len()],
}

fn fill_in(rng: &mut Rng, templates: &[&str]) -> String {
    let template = templates[rng.usize(..templates.len())].replace('@', if rng.u8(..3) == 0 { "g." } else { "" });
    template.chars().map(|c| if c == '#' { rng.u8(1..).to_string() } else { c.to_string() }).collect()
}

fn line(rng: &mut Rng, part: Part, name: &str) -> String {
    match part {
        Initialisers if name == "c" && rng.bool() => format!("let c = a + {};", rng.u8(..)),
        Initialisers => format!("let {name} = {};", fill_in(rng, INITIALISERS)),
        Closures => format!("fs.{name} = {};", fill_in(rng, &["|x| x + #", "|x| x * 2", "|x| [x].map(|y| y + #)[0]"])),
        Draw if rng.u8(..3) == 0 => fill_in(rng, CALLS),
        _ => fill_in(rng, STATEMENTS),
    }
}

impl Generated {
    fn new(rng: &mut Rng) -> Self {
        let parts = PARTS.map(|part| {
            let names = match part {
                Initialisers => vec!["a", "b", "c"],
                Closures => vec!["one", "two"],
                _ => vec![""; rng.usize(2..7)],
            };
            names.into_iter().map(|name| line(rng, part, name)).collect()
        });
        Self { is_still: rng.u8(..3) == 0, parts }
    }

    fn edit(&mut self, rng: &mut Rng) {
        let part = if rng.bool() { Draw } else { PARTS[rng.usize(..PARTS.len())] };
        let lines = &mut self.parts[part as usize];
        let (at, other) = (rng.usize(..lines.len()), rng.usize(..lines.len()));
        // Other code needs these lines, so they are only changed and moved.
        let name =
            matches!(part, Initialisers | Closures).then(|| lines[at].split([' ', '.']).nth(1).unwrap().to_owned());
        match (rng.u8(..5), name) {
            (0, _) => {
                let moved = lines.remove(at);
                lines.insert(other, moved);
            }
            (_, Some(name)) => lines[at] = line(rng, part, &name),
            (1 | 2, _) if lines.len() > 1 => _ = lines.remove(at),
            (3, _) => lines[at] = line(rng, part, ""),
            _ => lines.insert(at, line(rng, part, "")),
        }
    }

    /// `first` goes at the start of `draw`.
    fn text(&self, first: &str) -> String {
        let [initialisers, closures, helper, method, extra, draw] = self.parts.each_ref().map(|lines| lines.join("\n"));
        let wipe = if self.is_still { "noLoop();" } else { "clear(); g.clear(); randomSeed(frameCount);" };
        format!(
            "let t = 0; let base = [3, 8]; let tallies = []; let fs = #{{}}; let g; let thing;\n{initialisers}
             fn twice(n) {{ n * 2 }}
             fn tally(n) {{ tallies.push(n); tallies.length * n }}
             fn setup() {{
                 createCanvas(24, 24); g = createGraphics(24, 24); fill(200, 0, 200); g.stroke(0, 99, 0);
                 thing = Thing(); thing.extra = || {{\n{extra}\n}};
             }}
             fn helper() {{\n{helper}\n}}
             fn Thing.show() {{\n{method}\n}}
             fn picture() {{\n{draw}\n}}
             fn draw() {{
                 {first} {wipe} t += 1;
                 if frameCount == 1 {{\n{closures}\n}}
                 picture(); image(g, 0, 0);
             }}"
        )
    }
}

fn fresh(text: &str, frames: u64) -> Option<Vec<u8>> {
    let mut session = Session::start(text, Tier::Compiled).ok()?;
    session.advance(frames).ok().map(|()| session.pixels())
}

/// A frame leaves settings to the next, and some are made only in every second frame.
const SETTLING: u64 = 6;

#[test]
fn an_edit_shows_what_a_fresh_run_draws() {
    let (mut edits, mut swaps) = (0, 0);
    for seed in seeds(0..120) {
        let rng = &mut Rng::with_seed(seed);
        let mut running = Generated::new(rng);
        with_deep_stack(|| {
            let tier = [Tier::Compiled, Tier::Evaluator, Tier::Compiled, Tier::Hasty][seed as usize % 4];
            let mut live = Session::start(&running.text(""), tier).unwrap();
            live.advance(rng.u64(1..5)).unwrap();
            for _ in 0..5 {
                let mut edited = running.clone();
                (0..rng.u8(1..3)).for_each(|_| edited.edit(rng));
                let text = edited.text(&if rng.u8(..8) == 0 { fill_in(rng, MISTAKES) } else { String::new() });
                let context = format!("seed {seed}:\n{}\n\nwas edited to:\n{text}", running.text(""));
                live.sketch.is_paused = rng.u8(..4) == 0;
                let reload = live.save(&text).and_then(|reload| live.advance(1).map(|()| reload));
                assert_eq!(reload.is_ok(), fresh(&text, 1).is_some(), "{reload:?}, {context}");
                (edits, swaps) = (edits + 1, swaps + u32::from(matches!(reload, Ok(Reload::Swapped(_)))));
                if reload.is_ok() {
                    running = edited;
                }
                live.advance(SETTLING).unwrap();
                assert!(Some(live.pixels()) == fresh(&running.text(""), live.sketch.frame()), "{reload:?}, {context}");
            }
        });
    }
    println!("{swaps} of {edits} edits were swapped in");
    assert!(swaps * 2 > edits, "restarting must not be how the edits pass");
}

#[test]
fn going_back_shows_each_frame_as_it_was_and_carries_on_alike() {
    const FRAMES: u64 = 50;
    const LASTING: &[&str] = &[
        "g.push(); g.translate(1, 0);",
        "g.pop();",
        "g.beginShape(); g.vertex(t % 24, #);",
        "g.vertex(# % 24, t % 24);",
        "g.endShape();",
        "g.rotate(#);",
        "saveJSON([t], \"t.json\");",
        "loadJSON(\"t.json\", |saved| point(saved[0] % 24, 3), |error| point(1, 1));",
        "loadPixels(); pixels[t * 4 % 2000] = #; updatePixels();",
        "point(mouseX, randomGaussian(12, 4));",
        "if keyIsPressed { fill(random(255)); }",
    ];
    let input = |seed: u64, frame: u64| match Rng::with_seed(seed * FRAMES + frame).u8(..12) {
        _ if frame == 1 => Vec::new(),
        0 => vec![Event::MousePressed(Button::Left), Event::MouseReleased(Button::Left)],
        1 => [Event::KeyPressed, Event::KeyReleased].map(|event| event(Key::named("k").unwrap())).into(),
        place => vec![Event::MouseMoved(glam::dvec2(place.into(), 5.0))],
    };
    for seed in seeds(0..25) {
        let rng = &mut Rng::with_seed(seed);
        let mut generated = Generated::new(rng);
        for _ in 0..6 {
            let line = fill_in(rng, LASTING);
            generated.parts[Draw as usize].insert(0, format!("if frameCount % {} == 0 {{ {} }}", rng.u8(1..6), line));
        }
        let text = generated.text("").replace("clear(); g.clear(); randomSeed(frameCount);", "")
            + "fn mousePressed() { helper(); redraw(); } fn keyPressed() { thing.show(); }";
        with_deep_stack(|| {
            let mut session = Session::start(&text, Tier::Compiled).unwrap();
            let play = |session: &mut Session| {
                let frames = session.sketch.frame() + 1..=FRAMES;
                let pictures = frames.map(|frame| {
                    input(seed, frame).iter().for_each(|event| session.sketch.deliver(event).unwrap());
                    session.advance(1).unwrap();
                    session.pixels()
                });
                pictures.collect::<Vec<_>>()
            };
            let pictures = play(&mut session);
            for _ in 0..6 {
                let frame = rng.usize(1..FRAMES as usize);
                session.sketch.seek(frame as u64).unwrap();
                assert!(session.pixels() == pictures[frame - 1], "seed {seed}, frame {frame}:\n{text}");
                assert!(rng.bool() || play(&mut session) == pictures[frame..], "seed {seed}, from {frame}:\n{text}");
            }
        });
    }
}
