//! `sketch import`: pages, instance mode, modules, libraries and assets.

use std::fs;

use tempfile::TempDir;

use crate::cli::{folder_with, run};

fn page(sources: &[&str]) -> String {
    sources.iter().map(|source| format!("<script src=\"{source}\"></script>\n")).collect()
}

/// All the code that the import wrote at the top of `out`.
fn code(folder: &TempDir) -> String {
    let paths = fs::read_dir(folder.path().join("out")).unwrap().map(|entry| entry.unwrap().path());
    paths
        .filter(|path| path.extension().is_some_and(|end| end == "rhai"))
        .map(|path| fs::read_to_string(path).unwrap())
        .collect()
}

#[track_caller]
fn render(folder: &TempDir) -> String {
    println!("{}", code(folder));
    run(folder, "render out --frames 1 -o out.png", 0).0
}

/// Imports the folder `p`, which has to give no message. Gives what one frame prints, and the code.
#[track_caller]
fn imported(files: &[(&str, &str)]) -> (String, String) {
    let folder = folder_with(files);
    let report = run(&folder, "import p -o out", 0).1;
    assert!(report.starts_with("Wrote"), "{report}");
    (render(&folder), code(&folder))
}

#[track_caller]
fn printed(sketch: &str) -> String {
    imported(&[("p/sketch.js", sketch)]).0
}

#[test]
fn every_way_to_start_an_instance_gives_global_mode() {
    let body = "'use strict'; let size = 30; p.setup = function () { p.createCanvas(size, 20); }; p.draw = () => p.print(p.width)";
    for start in [
        "function s(p) { BODY }\nnew p5(s);",
        "const s = (p) => { BODY };\nvar myp5 = new p5(s, 'holder');",
        "let other = 1, s = function (p) { BODY }\nlet myp5; myp5 = new p5(s, document.getElementById('a'))",
        "new p5(function (p) { BODY }, 'holder');",
        "let myp5 = new p5(p => { BODY })",
        "window.onload = function () { new p5(p => { BODY }); };",
        "const s = p => { BODY }; document.addEventListener('DOMContentLoaded', () => new p5(s));",
        "function start() { new p5(s); } window.addEventListener('load', start); function s(p) { BODY }",
        "(function () { var s = function (p) { BODY }; window.app = new p5(s); })();",
    ] {
        let (printed, code) = imported(&[("p/sketch.js", &start.replace("BODY", body))]);
        assert_eq!(printed, "30\n", "{start}");
        assert!(
            code.contains("fn setup()") && code.contains("createCanvas(size, 20)") && !code.contains("p5"),
            "{code}"
        );
    }
}

#[test]
fn the_instance_may_be_handed_to_classes_and_helpers() {
    let ball = "class Shape { constructor(p, x) { this.p = p; this.x = x; } show() { const p = this.p; p.print(this.x, p.width); } }
        class Ball extends Shape { constructor(x, sketch) { super(sketch, x * 2); } }
        class Dot extends Shape {}
        class Mover { constructor() { this.p = myp5.createVector(3, 4); } size() { return this.p.mag(); } }
        function half(value, q) { return q.floor(value / 2); }
        p5.prototype.area = function () { return this.width * this.height; };";
    let sketch = "var myp5 = new p5(p => { p.setup = () => {
            p.createCanvas(30, 20); new Ball(2, p).show(); new Dot(p, 1).show();
            p.print(new Mover().size(), half(7, p), p.area(), p5.instance.height);
        }; });";
    let (printed, code) =
        imported(&[("p/index.html", &page(&["ball.js", "sketch.js"])), ("p/ball.js", ball), ("p/sketch.js", sketch)]);
    assert_eq!(printed, "4 30\n1 30\n5 3 600 20\n");
    assert!(code.contains("half(7)") && code.contains("fn half(value)"), "{code}");
}

#[test]
fn the_sketchs_names_make_way_for_p5s() {
    let sketch = "let count = 1;
        function outer() { return count; }
        const s = p5 => {
            let width = 7, count = LATER;
            const { floor: down, PI } = p5;
            function draw() { return 'mine'; }
            function paint() { p5.print('paint'); }
            p5.setup = () => {
                p5.createCanvas(30, 20);
                let height = p5.height + 1, box = { width, height };
                p5.print(p5.width, box.width, box.height, count, outer(), draw(), down(PI));
            };
            p5.draw = paint;
        };
        const LATER = 2;
        new p5(s);";
    assert_eq!(printed(sketch), "30 7 21 2 1 mine 3\npaint\n");
}

#[test]
fn the_instance_may_carry_the_sketchs_values_and_get_its_handlers_late() {
    let sketch = "var s = function (p) { p.x = 1; p.setup = function () { p.draw = () => { bump(); p.print(p.x, size()) } } }; \
        var app = new p5(s); function bump() { app.x += 1 } \
        function size() { let v = app.createVector(3, 4); return app.constructor.Vector.mult(v, 2).x }";
    assert_eq!(printed(sketch), "2 6\n");
}

#[test]
fn a_second_instance_is_an_error() {
    for sketch in
        ["const s = p => {}; new p5(s);\nnew p5(s);", "const s = p => {};\nfor (const id of ['a', 'b']) new p5(s, id);"]
    {
        let report = run(&folder_with(&[("a.js", sketch)]), "import a.js -o out", 1).1;
        assert!(report.starts_with("a.js:2:") && report.contains("one canvas"), "{report}");
    }
}

#[test]
fn window_is_the_top_level_and_the_page_is_left_alone() {
    let sketch = "new p5();
        p5.disableFriendlyErrors = true;
        document.oncontextmenu = function (event) { event.preventDefault(); return false; };
        document.addEventListener('touchmove', e => e.preventDefault(), { passive: false });
        (function () {
            window.total = floor(2.5);
            function draw() { let total = 9; print(window.total, total, window.innerWidth == windowWidth); }
            window.setup = function () { document.title = 'Total ' + total; document.body.style.margin = 0; };
            window.draw = draw;
        })();
        function mousePressed(event) { if (mouseX > 0) event.preventDefault(); }";
    assert_eq!(printed(sketch), "2 9 true\n");
}

#[test]
fn modules_are_joined() {
    let main = "import p5 from 'p5'; import Ball, { size as big } from './parts/ball.js'; import * as maths from './parts/all.js';
        const size = 1;
        new p5(p => { p.setup = () => p.print(new Ball().r, big, size, maths.twice(4)); });";
    let files = [
        ("p/index.html", "<script type=module src=main.js></script>"),
        ("p/main.js", main),
        (
            "p/parts/ball.js",
            "import { twice } from './all.js'; export const size = 5; export default class { constructor() { this.r = twice(size); } }",
        ),
        ("p/parts/all.js", "export * from './maths.js';"),
        ("p/parts/maths.js", "const size = 2; function times(x) { return x * size; } export { times as twice };"),
    ];
    assert_eq!(imported(&files).0, "10 5 1 8\n");
}

#[test]
fn a_library_that_is_not_used_gives_no_message() {
    let sources = [
        "https://example.org/p5.js/0.5.11/p5.min.js",
        "../../libraries/p5.dom.js",
        "https://example.org/p5.js-compatibility/src/data.js",
        "//example.org/chroma.min.js",
        "../../libraries/helpers/helpers.js",
        "libraries/missing.js",
        "libraries/broken.js",
        "panel.js",
        "data.js",
        "sketch.js",
    ];
    let files = [
        ("p/index.html", &*page(&sources)),
        ("p/libraries/broken.js", "let = = 3"),
        (
            "p/panel.js",
            "(function () { if (typeof define == 'function' && define.amd) define(1); else window.Panel = document.body; })();",
        ),
        ("p/data.js", "var answer = 42;"),
        ("p/sketch.js", "'use strict';\nfunction setup() { print(answer); }"),
    ];
    assert_eq!(imported(&files).0, "42\n");
}

#[test]
fn a_page_may_hold_code_and_be_written_in_any_way() {
    let page = "\u{feff}<HTML>\r\n<!-- <script src=gone.js></script> -->\r\n<SCRIPT DEFER SRC='Late%20One.JS?v=2'></SCRIPT>\r\n\
        <script type='x-shader/x-vertex'>void main() {}</script>\r\n<script data-src='a>b'>let a = 1 // One\r\n</script>\r\n\
        <Script>\r\nfunction setup() { print(a, b, loadStrings('Data/WORDS.txt')[0]); }\r\n</Script>";
    let files = [("p/Index.HTML", page), ("p/late one.js", "let b = a + 1;"), ("p/data/words.txt", "word")];
    assert_eq!(imported(&files).0, "1 2 word\n");
    let report = run(&folder_with(&[("a.html", "<p>\n<script>\n  let = = 3;</script>")]), "import a.html -o out", 1).1;
    assert!(report.starts_with("a.html:3:"), "{report}");
}

#[test]
fn a_missing_script_is_a_warning() {
    let folder =
        folder_with(&[("p/index.html", &page(&["sketch.js", "gone.js"])), ("p/sketch.js", "function setup() {}")]);
    let report = run(&folder, "import p -o out", 0).1;
    assert!(report.contains("index.html:2:") && report.contains("gone.js is missing"), "{report}");
}

#[test]
fn only_the_used_parts_of_a_library_are_translated() {
    let parts = "var count = 0, STEPS = [1, 10]; function pad(n) { return '#' + n; }
        function next() { count += STEPS[1]; return pad(count); } function unused() { return document.body; }";
    for library in [
        "PARTS var kit = {}; kit.next = next; kit.unused = unused; kit.NAME = 'kit';",
        "var kit = (function () { PARTS return { NAME: 'kit', unused, step: next, next() { return this.step(); } }; })();",
        "(function (k) { PARTS Object.assign(k, { next: next, unused: unused }); k.NAME = 'kit'; })(window.kit = window.kit || {});",
        "!function(r,f){'object'==typeof exports&&'undefined'!=typeof module?f(exports):'function'==typeof define&&define.amd?\
         define(['exports'],f):f((r=r||self).kit={})}(this,function(e){PARTS e.next=next,e.unused=unused,e.NAME='kit'});",
        // A loader with a list of modules.
        "var kit=function(m){var c={};function r(i){if(c[i])return c[i].exports;var o=c[i]={exports:{}};\
         return m[i].call(o.exports,o,o.exports,r),o.exports}\
         return r.d=function(e,k,g){Object.prototype.hasOwnProperty.call(e,k)||Object.defineProperty(e,k,{get:g})},r(1)}\
         ([function(m,e,r){r.d(e,'a',function(){return next});PARTS e.b=unused},\
         function(m,e,r){var u=r(0);m.exports={NAME:'kit',unused:u.b,next:function(){return(0,u.a)()}}}]);",
        // A loader with a table of names for each module.
        "(function(f){var g;if(typeof window!=='undefined'){g=window}else{g=this}g.kit=f()})(function(){\
         return(function(all,done,first){function load(id){if(!done[id]){var m=done[id]={exports:{}};\
         all[id][0].call(m.exports,function(n){return load(all[id][1][n]||n)},m,m.exports)}return done[id].exports}\
         for(var i=0;i<first.length;i++)load(first[i]);return load})\
         ({1:[function(require,module){module.exports={NAME:'kit',next:require('./next'),unused:document.title}},{'./next':2}],\
         2:[function(require,module){PARTS module.exports=next},{}]},{},[1])(1)});",
    ] {
        let (printed, code) = imported(&[
            ("p/index.html", &page(&["libraries/kit.js", "sketch.js"])),
            ("p/libraries/kit.js", &library.replace("PARTS", parts)),
            ("p/sketch.js", "let count = 5; function setup() { print(kit.next(), kit.next(), kit.NAME, count); }"),
        ]);
        assert_eq!(printed, "#10 #20 kit 5\n", "{library}");
        assert!(!code.contains("unused"), "{code}");
    }
}

#[test]
fn a_library_may_have_classes_tables_and_additions_to_p5() {
    let library = "(function () {
        var squares = []; for (var i = 0; i < 4; i++) squares.push(i * i);
        function Tally(start) { this.sum = start; }
        Tally.prototype.add = function (n) { this.sum += squares[n]; return this; };
        Tally.prototype.unused = function () { alert(1); };
        window.Tally = Tally;
        p5.prototype.gap = function (a, b) { return this.abs(a - b); };
        p5.prototype.isNear = function (a, b) { return this.gap(a, b) < 2; };
        p5.prototype.unusedToo = function () { alert(2); };
    })();";
    let sketch = "function setup() { let t = new Tally(1); t.add(3); print(t.sum, isNear(1, 2), isNear(1, 5)); }";
    let (printed, code) = imported(&[
        ("p/index.html", &page(&["p5.near.js", "sketch.js"])),
        ("p/p5.near.js", library),
        ("p/sketch.js", sketch),
    ]);
    assert_eq!(printed, "10 true false\n");
    assert!(!code.contains("unused"), "{code}");
}

#[test]
fn a_librarys_classes_and_settings_are_reached_by_their_names() {
    let library = "var kitScale = 1; var kit = { shapes: {} };
        (function (shapes) {
            function Box(side) { this.side = side; }
            Box.prototype = { area: function () { return this.side * this.side * kitScale; } };
            shapes.Box = Box;
            kit.map = function (side) { return new kit.shapes.Box(side).area(); };
        })(kit.shapes);";
    let sketch =
        "function setup() { kitScale = 10; print(new kit.shapes.Box(2).area(), kit.map(3), map(1, 0, 2, 0, 8)); }";
    let files =
        [("p/index.html", &*page(&["lib/kit.js", "sketch.js"])), ("p/lib/kit.js", library), ("p/sketch.js", sketch)];
    assert_eq!(imported(&files).0, "40 90 4\n");
}

#[test]
fn a_library_for_the_page_is_reported_where_it_is_used() {
    let library = "(function (w) { var d = w.document, probe = d.createElement('div'); w.$ = function () { return probe; }; })(this);";
    let folder = folder_with(&[
        ("p/index.html", &page(&["jquery.js", "sketch.js"])),
        ("p/jquery.js", library),
        ("p/sketch.js", "function setup() {\n$(); }"),
    ]);
    let report = run(&folder, "import p -o out", 1).1;
    assert!(
        report.contains("sketch.js:2:")
            && report.contains("works on the web page")
            && !report.contains("createElement"),
        "{report}"
    );
}

#[test]
fn a_library_that_never_finishes_loading_does_not_hang_the_import() {
    let library = "function twice() { return 2; } function deep() { deep(); deep(); } deep(); var a = [1]; for (var i = 0; i < a.length; i = 0) {}";
    let files = [
        ("p/index.html", &*page(&["lib/a.js", "sketch.js"])),
        ("p/lib/a.js", library),
        ("p/sketch.js", "function setup() { print(twice()); }"),
    ];
    assert_eq!(imported(&files).0, "2\n");
}

#[test]
fn a_library_outside_the_folder_is_named_with_the_option_that_brings_it() {
    let project = |sketch| {
        let page = page(&["../libraries/tool-kit.js", "sketch.js"]);
        folder_with(&[
            ("p/index.html", &page),
            ("libraries/tool-kit.js", "var tk = { name: function () { return 'hidden'; } };"),
            ("p/sketch.js", sketch),
        ])
    };
    let folder = project("function setup() { print(tk.name()); }");
    let report = run(&folder, "import p -o first", 1).1;
    assert!(report.contains("`tk` probably comes from tool-kit.js") && report.contains("--allow-read"), "{report}");
    assert!(folder.path().join("first/sketch.rhai").exists() && !report.contains("hidden"));
    run(&folder, "import p -o out --allow-read libraries", 0);
    assert_eq!(render(&folder), "hidden\n");

    let folder = project("function setup() { print(1); }\nfunction keyPressed() { saveCanvas(tk.name(), 'png'); }");
    let report = run(&folder, "import p -o out", 0).1;
    assert!(report.contains("sketch.js:2:") && report.contains("--allow-read"), "{report}");
    assert_eq!(render(&folder), "1\n");
}

#[test]
fn assets_outside_the_folder_are_reported_or_brought_in() {
    let sketch = "function setup() {\n  print(loadStrings('../data/a.txt')[0]);\n  let i = 1;\n  print(loadStrings(`../data/n${i}.txt`)[0]);\n}
        function keyPressed() { loadImage('https://example.org/a.png'); }";
    let folder =
        folder_with(&[("p/sketch.js", sketch), ("data/a.txt", "a"), ("data/n1.txt", "one"), ("data/other.txt", "")]);
    let report = run(&folder, "import p -o first", 0).1;
    for words in ["sketch.js:2:", "sketch.js:4:", "--allow-read", "sketch.js:6:", "Download"] {
        assert!(report.contains(words), "{report}");
    }
    assert!(!folder.path().join("first/outside").exists());
    run(&folder, "import p -o out --allow-read data", 0);
    fs::remove_dir_all(folder.path().join("data")).unwrap();
    assert_eq!(render(&folder), "a\none\n");
    assert!(!folder.path().join("out/outside/data/other.txt").exists());
}
