//! `drawingContext`: the part of a browser's canvas that p5 sketches reach for.
//!
//! Its members are written for the main canvas, without their receiver. [`run_on_context`] swaps a layer's in.

mod gradients;
mod paths;
mod properties;
mod state;

use smallvec::SmallVec;

use super::images::layer::run_as_method;
use crate::api::{Args, Builtin, Context, Effects, Owner, Topic, Variable};
use crate::value::{Cause, Native, Outcome, Value};

const TITLE: &str = "Drawing context";

pub static TOPICS: &[&Topic] = &[
    &OF_CANVAS,
    &OF_LAYERS,
    &properties::TOPIC,
    &gradients::MAKING,
    &gradients::METHODS,
    &state::TOPIC,
    &paths::TOPIC,
];

/// All its state is in the canvas.
#[derive(Clone, Copy)]
struct DrawingContext {
    /// `()` for the main canvas.
    layer: Value,
}

impl Native for DrawingContext {
    fn class_name(&self) -> &'static str {
        "DrawingContext"
    }

    fn duplicate(&self) -> Box<dyn Native> {
        Box::new(*self)
    }

    fn children(&self) -> &[Value] {
        std::slice::from_ref(&self.layer)
    }

    fn stands_for(&self) -> Option<Value> {
        Some(self.layer)
    }
}

/// Runs a member of the context at `args[0]` on its canvas, and notes the settings that it makes.
pub fn run_on_context(cx: &mut Context, builtin: &Builtin, args: Args) -> Outcome {
    let layer = args.native::<DrawingContext>(&cx.heap, 0, "a `drawingContext`")?.layer;
    let given = Args(&args.0[1..]);
    if layer != Value::UNIT {
        let args: SmallVec<[Value; 8]> = [layer].iter().chain(given.0).copied().collect();
        let value = run_as_method(cx, builtin.run, Args(&args))?;
        cx.note_settings(&builtin.effects, Args(&args), true);
        return Ok(value);
    }
    let value = (builtin.run)(cx, given).map_err(|mut fault| {
        if let Cause::Argument { index, .. } = &mut fault.cause {
            *index += 1;
        }
        fault
    })?;
    cx.note_settings(&builtin.effects, given, false);
    Ok(value)
}

static OF_CANVAS: Topic = Topic {
    title: TITLE,
    variables: &[Variable {
        name: "drawingContext",
        summary: "Gives gradients, shadows, dashes, blur and more, as the canvas of a web page does. \
                  Its settings last until they are changed, or until `pop`.",
        example: "drawingContext.shadowColor = \"black\";\ndrawingContext.shadowBlur = 12;\ncircle(50, 50, 60);",
        read: |cx| Ok(cx.heap.new_native(DrawingContext { layer: Value::UNIT })),
    }],
    ..Topic::EMPTY
};

static OF_LAYERS: Topic = Topic {
    title: TITLE,
    owner: Owner::Class("Graphics"),
    properties: &[Builtin {
        name: "drawingContext",
        forms: &[],
        summary: "The `drawingContext` of a graphics, which has its own settings.",
        example: "let layer = createGraphics(100, 100);\nlayer.drawingContext.globalAlpha = 0.5;\nlayer.circle(50, 50, 60);\nimage(layer, 0, 0);",
        effects: Effects::HEAP,
        run: |cx, args| Ok(cx.heap.new_native(DrawingContext { layer: args.get(0) })),
    }],
    ..Topic::EMPTY
};

/// A radius, which a browser refuses if it is negative.
fn radius(args: Args, index: usize) -> Outcome<f64> {
    let radius = args.number(index)?;
    if radius < 0.0 { Err(args.wrong(index, "a number that is 0 or more")) } else { Ok(radius) }
}
