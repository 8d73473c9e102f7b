//! `Render`: draws a world after each frame, as Matter.js's own renderer does.

use super::composite::{COMPOSITE, Contents};
use super::engine::ENGINE;
use super::events::trigger;
use super::options::{Options, copy_fields};
use super::painting::{self, Theme, color_of};
use super::record::{Allowed, Class, Record, new_map, word};
use super::runner;
use crate::api::{Args, Builtin, Context, Effects, Progress, Topic};
use crate::canvas::{CanvasSetting, Color};
use crate::value::{Fault, Outcome, Value};

pub const RENDER: Class = Class { name: "Render", noun: "a render", wanted: "a render (from `Render.create`)" };

pub static TOPIC: Topic = Topic {
    title: super::TITLE,
    functions: &[
        Builtin {
            name: "Render.create",
            forms: &["options"],
            summary: "Makes a render, which draws the world of the option `engine` on the whole canvas. The inner \
                      map `options` may have `width`, `height`, `wireframes` (`true`), `background`, \
                      `showAngleIndicator` and `showVelocity`.",
            example: "let engine = Engine.create();\n\
                      Composite.add(engine.world, Bodies.circle(50, 50, 20));\n\
                      Render.run(Render.create(#{ engine: engine, options: #{ wireframes: false } }));",
            effects: Effects::styles(CanvasSetting::Size, 0).and(Effects::DRAWS).and(Effects::HEAP),
            run: create,
        },
        Builtin {
            name: "Render.run",
            forms: &["render"],
            summary: "Draws the world after every frame from now on, over whatever `draw` drew.",
            example: "let render = Render.create(#{ engine: Engine.create() });\nRender.run(render);",
            effects: Effects::HEAP,
            run,
        },
        Builtin {
            name: "Render.stop",
            forms: &["render"],
            summary: "Stops a render, until it is run again.",
            example: "let render = Render.create(#{ engine: Engine.create() });\nRender.stop(render);",
            effects: Effects::HEAP,
            run: |cx, args| {
                RENDER.argument(&cx.heap, args, 0)?.set(&mut cx.heap, name!(enabled), false);
                Ok(Value::UNIT)
            },
        },
        Builtin {
            name: "Render.world",
            forms: &["render"],
            summary: "Draws the world once, now.",
            example: "let render = Render.create(#{ engine: Engine.create() });\nRender.world(render);",
            effects: Effects::DRAWS.and(Effects::CALLS_BACK),
            run: |cx, args| {
                let render = RENDER.argument(&cx.heap, args, 0)?;
                paint(cx, render).map(|()| Value::UNIT)
            },
        },
        Builtin {
            name: "Render.setPixelRatio",
            forms: &["render, ratio"],
            summary: "Does nothing, because the window already draws as finely as the screen allows.",
            example: "let render = Render.create(#{ engine: Engine.create() });\nRender.setPixelRatio(render, 2);",
            effects: Effects::HEAP,
            run: |cx, args| RENDER.argument(&cx.heap, args, 0).map(|_| Value::UNIT),
        },
    ],
    ..Topic::EMPTY
};

const OPTIONS: Options = Options { noun: "a render", names: "engine options", idle: "canvas element mouse" };

const VIEW: Options = Options {
    noun: "a render's `options`",
    names: "width height wireframes background wireframeBackground wireframeStrokeStyle showAngleIndicator showVelocity",
    idle: "pixelRatio enabled hasBounds showSleeping showDebug showStats showPerformance showBounds showCollisions \
           showSeparations showAxes showPositions showIds showVertexNumbers showConvexHulls showInternalEdges \
           showMousePosition",
};

/// The size that Matter.js gives to a web page's canvas.
const PAGE_SIZE: [u32; 2] = [800, 600];

fn create(cx: &mut Context, args: Args) -> Outcome {
    let (options, heap) = (OPTIONS.argument(cx, args, 0)?, &mut cx.heap);
    ENGINE.field(heap, options, name!(engine))?;
    let present = [cx.canvas.width(), cx.canvas.height()];
    let is_for_page = [name!(canvas), name!(element)].iter().any(|&name| heap.field(options.value, name).is_some());
    let [width, height] = if is_for_page { PAGE_SIZE } else { present }.map(|side| f64::from(side).into());
    let view = [
        (name!(width), width),
        (name!(height), height),
        (name!(wireframes), Value::TRUE),
        (name!(background), word(heap, "#14151f")),
        (name!(wireframeBackground), word(heap, "#14151f")),
        (name!(wireframeStrokeStyle), word(heap, "#bbb")),
        (name!(showAngleIndicator), Value::FALSE),
        (name!(showVelocity), Value::FALSE),
    ];
    let fields = [
        (name!(options), new_map(heap, &view)),
        (name!(events), heap.new_map()),
        (name!(enabled), Value::FALSE),
        (name!(canvas), Value::UNIT),
        (name!(mouse), Value::UNIT),
    ];
    let render = RENDER.make(heap, Value::TRUE, &fields);
    copy_fields(heap, options.value, render.value, "options");
    VIEW.merge_into(cx, options, name!(options), render)?;
    let view = render.inner(&cx.heap, name!(options), VIEW.noun);
    let side = |name| view.number(&cx.heap, name, Allowed::Positive).map(|side| side as u32);
    let size = [side(name!(width))?, side(name!(height))?];
    if size != present {
        cx.canvas.resize(size[0], size[1]).map_err(|error| Fault::new(error.to_string()))?;
        cx.heap.charge(cx.canvas.pixel_bytes());
        cx.variables_changed();
    }
    Ok(render.value)
}

fn run(cx: &mut Context, args: Args) -> Outcome {
    RENDER.argument(&cx.heap, args, 0)?.set(&mut cx.heap, name!(enabled), true);
    runner::start(cx, args.get(0), |cx, value| {
        let render = Record { value, noun: RENDER.noun };
        if !render.flag(&cx.heap, name!(enabled))? {
            return Ok(Progress::Finished);
        }
        cx.canvas.begin_frame();
        paint(cx, render).map(|()| Progress::Ongoing)
    });
    Ok(Value::UNIT)
}

fn paint(cx: &mut Context, render: Record) -> Outcome<()> {
    trigger(cx, render, "beforeRender", &[])?;
    let (heap, view) = (&cx.heap, render.inner(&cx.heap, name!(options), VIEW.noun));
    let all = Contents::of(heap, COMPOSITE.field(heap, ENGINE.field(heap, render, name!(engine))?, name!(world))?)?;
    let (theme, background) = match view.flag(heap, name!(wireframes))? {
        true => {
            let line = color_of(cx, view, name!(wireframeStrokeStyle))?.unwrap_or(Color::gray(187));
            (Theme::Wireframe(line), name!(wireframeBackground))
        }
        false => (Theme::Colorful, name!(background)),
    };
    let (angles, velocities) = (view.flag(heap, name!(showAngleIndicator))?, view.flag(heap, name!(showVelocity))?);
    let background = color_of(cx, view, background)?.unwrap_or(Color::BLACK);
    if !background.to_rgba8().is_opaque() {
        cx.canvas.clear();
    }
    cx.canvas.background(background);
    painting::paint(cx, theme, &all.bodies, &all.constraints)?;
    painting::indicate(cx, &all.bodies, angles, velocities)?;
    trigger(cx, render, "afterRender", &[])
}
