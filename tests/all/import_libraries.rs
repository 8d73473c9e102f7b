//! Matter.js, toxiclibs and ml5: importing sketches that use them, and their names beside a sketch's own.

use std::fs;

use crate::cli::{folder_with, run};

/// Imports the folder `p`, and gives what the result prints in `frames` frames. `check` has to find nothing in it.
#[track_caller]
fn imported(files: &[(&str, &str)], frames: usize) -> String {
    let folder = folder_with(files);
    run(&folder, "import p -o out", 0);
    let code = fs::read_to_string(folder.path().join("out/sketch.rhai")).unwrap();
    assert_eq!(run(&folder, "check out", 0).1, "", "{code}");
    run(&folder, &format!("render out --frames {frames} -o out.png"), 0).0
}

fn printed(code: &str) -> String {
    run(&folder_with(&[("a.rhai", code)]), "render a.rhai -o out.png", 0).0
}

#[test]
fn a_library_may_be_unpacked_in_any_way() {
    let names = "var M = Matter, Engine = M.Engine, unused = Matter.Svg, count = 2;
        const { physics2d: { VerletParticle2D: Dot }, geom } = toxi;
        let Shapes;";
    let sketch = "function setup() {
            ({ Bodies: Shapes } = window.Matter);
            Matter.Common.setDecomp(decomp);
            const { setPosition: move } = M.Body;
            let ball = Shapes.circle(1, 2, 3);
            move(ball, { x: 7, y: count });
            M.Composite.add(Engine.create().world, ball);
            print(ball.position.x, ball.position.y, new Dot(new geom.Vec2D(3, 4)).y, twice(5));
        }
        function twice(Engine) { return Engine * 2; }";
    assert_eq!(
        imported(&[("p/names.js", names), ("p/sketch.js", sketch), ("p/old.js", "let a = fetch();")], 1),
        "7 2 4 10\n"
    );
}

#[test]
fn a_librarys_script_is_known_by_its_address_or_its_content() {
    let page = "<script src='https://example.org/matter-js@0.20.0'></script><script src=lib/toxiclibs-0.3.js></script>
        <script src=engine.js></script><script src=matter.js></script><script src=sketch.js></script>";
    let minified = format!("!function(){{{}}}()", "a.positionImpulse=a.constraintImpulse=collisionActive;".repeat(99));
    let files = [
        ("p/index.html", page),
        ("p/engine.js", &minified),
        ("p/matter.js", "function darkMatter() { return Matter.Bodies.circle(5, 0, 1); }"),
        ("p/sketch.js", "function setup() { print(darkMatter().position.x); }"),
    ];
    assert_eq!(imported(&files, 1), "5\n");
}

#[test]
fn matters_vectors_are_new_values_in_radians_beside_p5s() {
    let sketch = "const { Vector } = Matter;
        function setup() {
            angleMode(DEGREES);
            let a = { x: 3, y: 4 }, b = Vector.create(1, 0), into = {};
            Vector.add(a, b, into);
            print(Vector.magnitude(a), Vector.normalise(a).x, Vector.mult(b, 2).x, b.x, into.x, Vector.cross(a, b));
            print(round(Vector.rotate(b, Math.PI / 2).y, 9), round(Vector.angle(b, { x: 1, y: 1 }), 2));
            print(p5.Vector.sub(createVector(5, 5), createVector(1, 2)).y, Vector.perp(a).x);
        }";
    assert_eq!(imported(&[("p/sketch.js", sketch)], 1), "5 0.6 2 1 4 -4\n1 1.57\n3 -4\n");
}

#[test]
fn collisions_reach_the_sketchs_own_class_named_body() {
    let sketch = "const { Engine, Bodies, Composite, Mouse } = Matter;
        let World, engine;
        class Body {
            constructor() {
                this.body = Bodies.circle(10, 0, 4);
                this.body.plugin.owner = this;
                Matter.Body.setVelocity(this.body, { x: 0, y: 2 });
            }
        }
        function setup() {
            const canvas = createCanvas(20, 20), page = document.body;
            [Mouse.create(canvas.elt), Mouse.create(page)].forEach(mouse => mouse.pixelRatio = pixelDensity());
            engine = Engine.create();
            World = engine.world;
            Matter.World.add(World, [new Body().body, Bodies.rectangle(10, 20, 20, 10, { isStatic: true })]);
            Matter.Events.on(engine, 'collisionStart', event => {
                for (const { bodyA, bodyB } of event.pairs) {
                    const a = bodyA.plugin.owner, b = bodyB.plugin.owner;
                    print([a, b].filter(it => it instanceof Body).length);
                }
                noLoop();
            });
        }
        function draw() { Engine.update(engine); }";
    assert_eq!(imported(&[("p/sketch.js", sketch)], 20), "1\n");
}

#[test]
fn toxiclibs_classes_can_be_extended() {
    let sketch = "const { VerletPhysics2D, VerletParticle2D } = toxi.physics2d;
        class Knot extends VerletParticle2D { constructor(x) { super(x, 0); physics.addParticle(this); } }
        class Thread extends toxi.physics2d.VerletSpring2D { shade = 9; }
        let physics = new VerletPhysics2D();
        function setup() {
            const thread = new Thread(new Knot(0), new Knot(10), 4, 1);
            physics.addSpring(thread);
            physics.update();
            print(round(thread.a.x), round(thread.b.x), thread.shade, thread.a instanceof VerletParticle2D);
        }";
    assert_eq!(imported(&[("p/sketch.js", sketch)], 1), "3 7 9 true\n");
}

#[test]
fn a_network_is_ready_at_once() {
    let sketch = "function setup() { ml5.tf.setBackend('cpu').then(start); }
        async function start() {
            const brain = ml5.neuralNetwork({ inputs: 1, outputs: ['a', 'b'], task: 'classification', neuroEvolution: true });
            const [best, other] = await brain.classify([1]);
            print(round(best.confidence + other.confidence, 5), JSON.stringify([best.label, other.label].sort()));
        }";
    assert_eq!(imported(&[("p/sketch.js", sketch)], 1), "1 [\"a\",\"b\"]\n");
}

#[test]
fn what_is_not_built_in_is_named_where_it_is_used() {
    let sketch =
        "const { Svg } = Matter;\nSvg.pathToVertices(1);\nml5.handPose();\nclass A extends toxi.geom.Circle {}";
    let (_, report) = run(&folder_with(&[("p/sketch.js", sketch)]), "import p -o out", 1);
    for part in ["`Matter.Svg.pathToVertices`", "sketch.js:2", "`ml5.handPose`", "`toxi.geom.Circle`", "part of ml5"] {
        assert!(report.contains(part), "{part} in {report}");
    }
    assert!(!report.contains("sketch.js:1"), "{report}");
}

#[test]
fn a_sketchs_own_names_win() {
    let code = "fn Rect.area() { 1 }
        fn Constraint.holds() { 2 }
        fn Body.constructor() { this.mass = 3; }
        fn Engine(power) { power }
        let Vec2D = |x, y| x + y;
        let World = #{ add: |n| n };
        let arrow = |a, b| 7;
        fn plot(a, b) { 8 }
        print(Rect().area(), Constraint().holds(), Body().mass, Engine.call(4), Vec2D(2, 3), World.add(6));
        print(arrow(0, 0), plot(0, 0));";
    assert_eq!(printed(code), "1 2 3 4 5 6\n7 8\n");
    assert_eq!(printed("fn Rect.twice() { this.width * 2 }\nprint(Rect(0, 0, 4, 1).twice());"), "8\n");
}

#[test]
fn a_slip_in_a_dotted_name_gets_a_hint() {
    for (code, hint) in [
        ("Bodies.cricle(1, 2, 3);", "Did you mean `Bodies.circle`?"),
        ("Body.circle(1, 2, 3);", "Did you mean `Bodies.circle`?"),
        ("Bodis.circle(1, 2, 3);", "Did you mean `Bodies`?"),
        ("ml5.tf.setBakend(\"cpu\");", "Did you mean `ml5.tf.setBackend`?"),
        ("ml5.handPose();", "Only a part of ml5 is built in"),
        ("Matter.Engine.create();", "Leave out `Matter.`"),
    ] {
        let (_, report) = run(&folder_with(&[("a.rhai", code)]), "check a.rhai", 1);
        assert!(report.contains(hint), "{code}: {report}");
    }
}
