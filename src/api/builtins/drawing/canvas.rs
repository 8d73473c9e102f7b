//! Making the canvas, asking its size and wiping it.

use super::color::{COLOR_FORMS, read_color};
use super::draw;
use crate::api::{Args, Builtin, Constant, Constants, Context, Effects, Topic, Variable};
use crate::canvas::{CanvasSetting, Style};
use crate::value::{Fault, Outcome, Value};

pub static CREATING: Topic = Topic {
    title: "Canvas",
    functions: &[Builtin {
        name: "createCanvas",
        forms: &["", "width, height, [renderer]"],
        summary: "Makes a blank canvas of this size, with fresh drawing settings. Call it first thing in `setup`.",
        example: "createCanvas(400, 200);\nbackground(220);",
        effects: Effects::styles(CanvasSetting::Size, 0).and(Effects::DRAWS).and(Effects::HEAP),
        run: |cx, args| {
            if args.len() == 3 && cx.heap.text(args.get(2)) != Some("p2d") {
                return Err(Fault::new("Only 2D drawing is available: there is no WEBGL.")
                    .hint("Give `createCanvas` just a width and a height."));
            }
            resize(cx, args)?;
            *cx.canvas.style_mut() = Style::default();
            Ok(Value::UNIT)
        },
    }],
    aliases: &[("size", "createCanvas")],
    ..Topic::EMPTY
};

pub static TOPIC: Topic = Topic {
    title: "Canvas",
    also_methods_of: &["Graphics"],
    functions: &[
        Builtin {
            name: "resizeCanvas",
            forms: &["width, height, [noRedraw]"],
            summary: "Changes the size of the canvas and wipes it. The drawing settings stay. Unless `noRedraw` is \
                      `true`, it then does what `redraw` does.",
            example: "resizeCanvas(300, 100);\ncircle(width / 2, height / 2, 80);",
            effects: Effects::styles(CanvasSetting::Size, 0)
                .and(Effects::DRAWS)
                .and(Effects::HEAP)
                .and(Effects::OUTSIDE),
            run: |cx, args| {
                let redraws = !args.boolean_or(2, false)? && cx.surface.owner == Value::UNIT;
                resize(cx, args)?;
                cx.clock.redraws = cx.clock.redraws.max(redraws.into());
                Ok(Value::UNIT)
            },
        },
        Builtin {
            name: "background",
            forms: COLOR_FORMS,
            summary: "Covers the whole canvas with a colour or an image. A see-through one leaves fading trails.",
            example: "background(250, 240, 220);",
            effects: Effects::DRAWS.and(Effects::HEAP),
            run: |cx, args| {
                if cx.heap.native::<crate::api::Layer>(args.get(0)).is_some() {
                    return crate::api::builtins::images::drawing::background(cx, args);
                }
                let color = read_color(cx, args)?;
                draw(cx, |canvas| canvas.background(color))
            },
        },
        Builtin {
            name: "clear",
            forms: &[""],
            summary: "Makes the whole canvas transparent.",
            example: "background(0);\nclear();\ncircle(50, 50, 60);",
            effects: Effects::DRAWS,
            run: |cx, _| draw(cx, |canvas| canvas.clear()),
        },
    ],
    variables: &[
        Variable {
            name: "width",
            summary: "The width of the canvas.",
            example: "line(0, 50, width, 50);",
            read: |cx| side(cx, "width", cx.canvas.width()),
        },
        Variable {
            name: "height",
            summary: "The height of the canvas.",
            example: "line(50, 0, 50, height);",
            read: |cx| side(cx, "height", cx.canvas.height()),
        },
    ],
    constants: &[Constants {
        summary: "The renderer for `createCanvas`. It is the only one, and may be left out.",
        values: &[("P2D", Constant::Word("p2d"))],
    }],
    ..Topic::EMPTY
};

fn resize(cx: &mut Context, args: Args) -> Outcome {
    let length = |index| match args.number_or(index, 100.0)? {
        length if length.is_finite() => Ok(length as u32),
        _ => Err(args.wrong(index, "a finite number")),
    };
    cx.canvas.resize(length(0)?, length(1)?).map_err(|error| Fault::new(error.to_string()))?;
    cx.heap.charge(cx.canvas.pixel_bytes());
    cx.variables_changed();
    Ok(Value::UNIT)
}

fn side(cx: &Context, name: &str, length: u32) -> Outcome {
    if cx.at_top_level {
        return Err(too_early(name));
    }
    Ok(Value::number(length.into()))
}

/// The error for reading the canvas's size at top level.
pub fn too_early(name: &str) -> Box<Fault> {
    Fault::new(format!("`{name}` is not known yet, because the canvas is made in `setup`."))
        .hint("Declare the variable here, and give it its value in `setup`, after `createCanvas`.")
}
