//! Blend modes, erasing and clips.

use super::layer::{charging, outside};
use crate::api::builtins::drawing::{constants, draw};
use crate::api::{Args, Builtin, Constants, Context, Effects, Topic};
use crate::canvas::{Blend, CanvasSetting};
use crate::value::{Fault, Heap, Outcome, Value};

pub(super) const BLENDS: [(&str, &str, Blend); 15] = [
    ("BLEND", "source-over", Blend::Normal),
    ("ADD", "lighter", Blend::Add),
    ("DARKEST", "darken", Blend::Darkest),
    ("LIGHTEST", "lighten", Blend::Lightest),
    ("DIFFERENCE", "difference", Blend::Difference),
    ("EXCLUSION", "exclusion", Blend::Exclusion),
    ("MULTIPLY", "multiply", Blend::Multiply),
    ("SCREEN", "screen", Blend::Screen),
    ("OVERLAY", "overlay", Blend::Overlay),
    ("HARD_LIGHT", "hard-light", Blend::HardLight),
    ("SOFT_LIGHT", "soft-light", Blend::SoftLight),
    ("DODGE", "color-dodge", Blend::Dodge),
    ("BURN", "color-burn", Blend::Burn),
    ("REMOVE", "destination-out", Blend::Remove),
    ("REPLACE", "copy", Blend::Replace),
];

pub static TOPIC: Topic = Topic {
    title: "Blending and clipping",
    also_methods_of: &["Graphics"],
    functions: &[
        Builtin {
            name: "blendMode",
            forms: &["[mode]"],
            summary: "Sets how new colours combine with those already there, `background` included. \
                      ADD makes light, and BLEND is the ordinary way. Returns the mode.",
            example: "background(0);\nblendMode(ADD);\nfill(255, 0, 0);\ncircle(40, 50, 50);\nfill(0, 255, 0);\ncircle(60, 50, 50);",
            effects: Effects::styles(CanvasSetting::Blend, 1),
            run: |cx, args| {
                if !args.is_empty() {
                    cx.canvas.blend_mode(args.mode(&cx.heap, 0, &BLENDS)?);
                }
                let word = BLENDS.iter().find(|mode| mode.2 == cx.canvas.blend()).map_or("", |mode| mode.1);
                Ok(cx.heap.names.intern(word).text())
            },
        },
        Builtin {
            name: "erase",
            forms: &["[fillStrength], [strokeStrength]"],
            summary: "Makes later shapes rub out the canvas, until `noErase`. Strengths go from 0 to 255.",
            example: "background(\"teal\");\nerase();\ncircle(50, 50, 60);\nnoErase();",
            effects: Effects::styles(CanvasSetting::Erase, 0),
            run: |cx, args| {
                let strengths = [args.number_or(0, 255.0)?, args.number_or(1, 255.0)?];
                draw(cx, |canvas| canvas.erase(Some(strengths.map(|strength| strength.round() as u8))))
            },
        },
        Builtin {
            name: "noErase",
            forms: &[""],
            summary: "Ends `erase`.",
            example: "erase();\nnoErase();\ncircle(50, 50, 60);",
            effects: Effects::styles(CanvasSetting::Erase, 0),
            run: |cx, _| draw(cx, |canvas| canvas.erase(None)),
        },
        Builtin {
            name: "clip",
            forms: &["function, [options]"],
            summary: "Keeps later drawing inside the shapes that the function draws, until the next `pop`. \
                      With `#{ invert: true }` it is kept outside them.",
            example: "clip(|| circle(50, 50, 80));\nbackground(\"gold\");\nsquare(0, 0, 50);",
            effects: Effects::styles(CanvasSetting::Clip, 0).and(Effects::DRAWS).and(Effects::CALLS_BACK),
            run: |cx, args| {
                let function = args.function(0)?;
                begin_clip(cx, args, 1)?;
                outside(cx, |cx| cx.call(function, &[])).inspect_err(|_| _ = cx.canvas.abandon_clip())?;
                end_clip(cx).map(|_| Value::UNIT)
            },
        },
        Builtin {
            name: "beginClip",
            forms: &["[options]"],
            summary: "Starts a clip, as `clip` does. The shapes up to `endClip` make it, and are not drawn.",
            example: "beginClip();\ntriangle(10, 90, 50, 10, 90, 90);\nendClip();\nbackground(\"gold\");",
            effects: Effects::DRAWS,
            run: |cx, args| begin_clip(cx, args, 0),
        },
        Builtin {
            name: "endClip",
            forms: &[""],
            summary: "Finishes the clip that `beginClip` started.",
            example: "beginClip(#{ invert: true });\ncircle(50, 50, 60);\nendClip();\nbackground(\"teal\");",
            effects: Effects::styles(CanvasSetting::Clip, 0).and(Effects::DRAWS),
            run: |cx, _| {
                end_clip(cx)?.then_some(Value::UNIT).ok_or_else(|| Fault::new("This needs a `beginClip()` before it."))
            },
        },
    ],
    constants: &[Constants { summary: "For `blendMode` and `blend`.", values: &constants(&BLENDS) }],
    ..Topic::EMPTY
};

fn begin_clip(cx: &mut Context, args: Args, options: usize) -> Outcome {
    let inverted = cx.heap.entry(args.get(options), "invert") == Some(Value::TRUE);
    let began = cx.canvas.begin_clip(inverted);
    began
        .then_some(Value::UNIT)
        .ok_or_else(|| Fault::new("A clip has been begun already.").hint("Finish it with `endClip()` first."))
}

/// Says whether a clip had been begun.
fn end_clip(cx: &mut Context) -> Outcome<bool> {
    Heap::check_room(1, cx.canvas.pixel_bytes())?;
    Ok(charging(cx, |cx| cx.canvas.end_clip()))
}
