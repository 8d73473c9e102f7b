//! Gradients as values.

use std::sync::Arc;

use glam::dvec2;
use smallvec::SmallVec;

use super::{TITLE, radius};
use crate::api::builtins::drawing::color::color_at;
use crate::api::{Args, Builtin, Context, Effects, Layer, Owner, Topic};
use crate::canvas::{Gradient, GradientShape, Rgba8, SharedGradient};
use crate::value::{Fault, Native, Outcome, Value};

const MAX_STOPS: usize = 4096;

/// A canvas holds its own reference to the stops, so that the history can copy the two apart.
#[derive(Clone)]
struct CanvasGradient {
    gradient: Arc<Gradient>,
    /// The canvases to tell of a new stop: the layers that it was given to, and `()` for the main one.
    users: SmallVec<[Value; 1]>,
}

impl Native for CanvasGradient {
    fn class_name(&self) -> &'static str {
        "CanvasGradient"
    }

    fn duplicate(&self) -> Box<dyn Native> {
        Box::new(self.clone())
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + size_of::<Gradient>() + size_of_val(&self.gradient.stops[..])
    }

    fn children(&self) -> &[Value] {
        &self.users
    }
}

/// The gradient that `value` is, if it is one, for the canvas to use.
pub(super) fn lend(cx: &mut Context, value: Value) -> Option<SharedGradient> {
    let own = cx.heap.native_mut::<CanvasGradient>(value)?;
    if !own.users.contains(&cx.surface.owner) {
        own.users.push(cx.surface.owner);
    }
    Some(SharedGradient { gradient: own.gradient.clone(), key: value.index() })
}

/// The value for a gradient that the canvas uses. The canvas does not keep that alive, so it may have to be made again.
pub(super) fn value_of(cx: &mut Context, shared: &SharedGradient) -> Value {
    let is_its_own = |value: &Value| {
        cx.heap.native::<CanvasGradient>(*value).is_some_and(|own| Arc::ptr_eq(&own.gradient, &shared.gradient))
    };
    if let Some(value) = cx.heap.native_at(shared.key).filter(is_its_own) {
        return value;
    }
    let value = cx.heap.new_native(CanvasGradient { gradient: shared.gradient.clone(), users: SmallVec::new() });
    if let Some(renewed) = lend(cx, value) {
        cx.canvas.replace_gradient(shared, &renewed);
    }
    value
}

fn create(cx: &mut Context, args: Args, shape: GradientShape) -> Outcome {
    if let Some(index) = args.0.iter().position(|value| !value.as_number().is_some_and(f64::is_finite)) {
        return Err(args.wrong(index, "a finite number"));
    }
    let gradient = Arc::new(Gradient { shape, stops: Vec::new() });
    Ok(cx.heap.new_native(CanvasGradient { gradient, users: SmallVec::new() }))
}

fn add_color_stop(cx: &mut Context, args: Args) -> Outcome {
    let (place, color) = (args.number(1)?, color_at(cx, args, 2)?.to_rgba8());
    if !(0.0..=1.0).contains(&place) {
        return Err(args.wrong(1, "a number from 0 to 1"));
    }
    let own = cx.heap.native_mut::<CanvasGradient>(args.get(0)).ok_or_else(|| args.wrong(0, "a gradient"))?;
    if own.gradient.stops.len() >= MAX_STOPS {
        return Err(Fault::limit(format!("A gradient can have {MAX_STOPS} colour stops, which is the limit."))
            .hint("Stops are never replaced. To change a gradient, make a new one."));
    }
    let shared = |own: &CanvasGradient| SharedGradient { gradient: own.gradient.clone(), key: args.get(0).index() };
    let old = (!own.users.is_empty()).then(|| shared(own));
    let stops = &mut Arc::make_mut(&mut own.gradient).stops;
    stops.insert(stops.partition_point(|stop| stop.0 <= place), (place, color));
    if let Some(old) = old {
        let (new, users) = (shared(own), own.users.clone());
        for user in users {
            match cx.heap.native_mut::<Layer>(user) {
                Some(layer) => layer.canvas.get_mut().replace_gradient(&old, &new),
                None => cx.canvas.replace_gradient(&old, &new),
            }
        }
    }
    cx.heap.charge(size_of::<(f64, Rgba8)>());
    Ok(Value::UNIT)
}

const LINEAR_EXAMPLE: &str = "let sky = drawingContext.createLinearGradient(0, 0, 0, 100);\nsky.addColorStop(0, \"navy\");\nsky.addColorStop(1, color(255, 160, 60));\ndrawingContext.fillStyle = sky;\nrect(0, 0, 100, 100);";

pub static MAKING: Topic = Topic {
    title: TITLE,
    owner: Owner::DRAWING_CONTEXT,
    functions: &[
        Builtin {
            name: "createLinearGradient",
            forms: &["x1, y1, x2, y2"],
            summary: "Makes a gradient that runs from one point to another, for `fillStyle` or `strokeStyle`. \
                      The points follow the transform of each shape that it paints.",
            example: LINEAR_EXAMPLE,
            effects: Effects::HEAP,
            run: |cx, args| {
                let [x1, y1, x2, y2] = args.numbers(0)?;
                create(cx, args, GradientShape::Linear { from: dvec2(x1, y1), to: dvec2(x2, y2) })
            },
        },
        Builtin {
            name: "createRadialGradient",
            forms: &["x1, y1, radius1, x2, y2, radius2"],
            summary: "Makes a gradient that runs from one circle to another.",
            example: "let ball = drawingContext.createRadialGradient(40, 40, 0, 50, 50, 40);\nball.addColorStop(0, \"white\");\nball.addColorStop(1, \"teal\");\ndrawingContext.fillStyle = ball;\ncircle(50, 50, 80);",
            effects: Effects::HEAP,
            run: |cx, args| {
                let centers = [args.numbers::<2>(0)?.into(), args.numbers::<2>(3)?.into()];
                create(cx, args, GradientShape::Radial { centers, radii: [radius(args, 2)?, radius(args, 5)?] })
            },
        },
        Builtin {
            name: "createConicGradient",
            forms: &["angle, x, y"],
            summary: "Makes a gradient that runs clockwise round a point. It starts at the angle, which is always in radians.",
            example: "let dial = drawingContext.createConicGradient(0, 50, 50);\ndial.addColorStop(0, \"gold\");\ndial.addColorStop(1, \"crimson\");\ndrawingContext.fillStyle = dial;\ncircle(50, 50, 80);",
            effects: Effects::HEAP,
            run: |cx, args| {
                let [angle, x, y] = args.numbers(0)?;
                create(cx, args, GradientShape::Conic { center: dvec2(x, y), angle })
            },
        },
    ],
    ..Topic::EMPTY
};

pub static METHODS: Topic = Topic {
    title: TITLE,
    owner: Owner::Class("CanvasGradient"),
    functions: &[Builtin {
        name: "addColorStop",
        forms: &["place, color"],
        summary: "Gives the gradient a colour at a place from 0, its start, to 1, its end. \
                  Two stops at one place make a sharp edge.",
        example: LINEAR_EXAMPLE,
        effects: Effects::HEAP,
        run: add_color_stop,
    }],
    ..Topic::EMPTY
};
