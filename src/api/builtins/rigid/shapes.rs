//! `Bodies`, and `Body.create`: the ways to make a body.

use glam::DVec2;

use super::body::Body;
use super::body_options::{self, OPTIONS};
use super::options::Options;
use super::record::{Allowed, Record, point};
use crate::api::{Args, Builtin, Context, Effects, Topic};
use crate::physics::rigid::{self, Chamfer, Shape, ShapeError};
use crate::value::{Fault, Heap, Kind, Outcome, Value};

pub static TOPIC: Topic = Topic {
    title: super::TITLE,
    functions: &[
        Builtin {
            name: "Bodies.rectangle",
            forms: &["x, y, width, height, [options]"],
            summary: "Makes a box with its centre at a point. Every body takes the options `isStatic`, `isSensor`, \
                      `restitution` (0), `friction` (0.1), `frictionAir` (0.01), `density` (0.001), `mass`, `angle`, \
                      `label`, `collisionFilter`, `chamfer` and `render`. It has those as fields, and also \
                      `position`, `velocity`, `angularVelocity`, `speed`, `id`, `parts` and `plugin`, a map for the \
                      sketch's own use.",
            example: "Bodies.rectangle(50, 50, 60, 30, #{ angle: 0.3 }).show();",
            effects: Effects::HEAP,
            run: |cx, args| {
                let (width, height) = (size(args, 2)?, size(args, 3)?);
                simple(cx, args, 4, "Rectangle Body", |chamfer| Shape::rectangle(width, height, chamfer))
            },
        },
        Builtin {
            name: "Bodies.circle",
            forms: &["x, y, radius, [options], [maxSides]"],
            summary: "Makes a ball. It takes the radius, not the diameter, and keeps it as `circleRadius`. It is \
                      truly round, so `maxSides` changes nothing.",
            example: "Bodies.circle(50, 50, 20, #{ restitution: 0.8 }).show();",
            effects: Effects::HEAP,
            run: |cx, args| {
                let radius = size(args, 2)?;
                simple(cx, args, 3, "Circle Body", |_| Shape::circle(radius))
            },
        },
        Builtin {
            name: "Bodies.polygon",
            forms: &["x, y, sides, radius, [options]"],
            summary: "Makes a body whose sides are all alike. Fewer than 3 sides make a ball.",
            example: "Bodies.polygon(50, 50, 5, 30).show();",
            effects: Effects::HEAP,
            run: |cx, args| {
                let (sides, radius) = (Allowed::NotNegative.argument(args, 2)?, size(args, 3)?);
                let sides = if sides < 3.0 { 0 } else { sides.ceil() as usize };
                simple(cx, args, 4, "Polygon Body", |chamfer| Shape::polygon(sides, radius, chamfer))
            },
        },
        Builtin {
            name: "Bodies.trapezoid",
            forms: &["x, y, width, height, slope, [options]"],
            summary: "Makes a box whose top is narrower than its base, by the fraction `slope`.",
            example: "Bodies.trapezoid(50, 50, 60, 40, 0.5).show();",
            effects: Effects::HEAP,
            run: |cx, args| {
                let (width, height, slope) = (size(args, 2)?, size(args, 3)?, Allowed::Finite.argument(args, 4)?);
                simple(cx, args, 5, "Trapezoid Body", |chamfer| Shape::trapezoid(width, height, slope, chamfer))
            },
        },
        Builtin {
            name: "Bodies.fromVertices",
            forms: &["x, y, vertices, [options], ...ignored"],
            summary: "Makes a body from the corners of an outline, and puts its centre of mass at a point. The \
                      outline may be concave, but must not cross itself. An array of outlines makes a part of each.",
            example: "let dart = [#{ x: 0, y: 0 }, #{ x: 60, y: 25 }, #{ x: 0, y: 50 }, #{ x: 20, y: 25 }];\n\
                      Bodies.fromVertices(50, 50, dart).show();",
            effects: Effects::HEAP,
            run: |cx, args| {
                let (position, options) = (place(args)?, OPTIONS.argument(cx, args, 3)?);
                let outlines = outlines(&cx.heap, args.array(&cx.heap, 2)?)?;
                let body = outlined(&mut cx.heap, position, &outlines)?;
                finish(cx, body, options)
            },
        },
        Builtin {
            name: "Body.create",
            forms: &["[options]"],
            summary: "Makes one body out of the bodies in the option `parts`, as they stand. Add only the whole to \
                      the world: each part's `position` follows it. Without `parts` it takes `vertices` and `position`.",
            example: "let stick = Bodies.rectangle(40, 50, 50, 6);\nlet sweet = Bodies.circle(65, 50, 14);\n\
                      Body.create(#{ parts: [stick, sweet] }).show();",
            effects: Effects::HEAP,
            run: create,
        },
    ],
    ..Topic::EMPTY
};

const CHAMFER: Options = Options { noun: "a chamfer", names: "radius quality qualityMin qualityMax", idle: "" };

/// The side of the square that `Body.create` makes when it is given no shape.
const USUAL_SIDE: f64 = 40.0;

pub fn shape_fault(error: ShapeError) -> Box<Fault> {
    let mut sentence = format!("{error}.");
    sentence[..1].make_ascii_uppercase();
    Fault::new(sentence)
}

fn size(args: Args, index: usize) -> Outcome<f64> {
    Allowed::Positive.argument(args, index)
}

fn place(args: Args) -> Outcome<DVec2> {
    Ok(DVec2::new(Allowed::Finite.argument(args, 0)?, Allowed::Finite.argument(args, 1)?))
}

fn finish(cx: &mut Context, body: Body, options: Record) -> Outcome {
    body_options::apply(cx, body, options)?;
    Ok(body.record.value)
}

fn simple(
    cx: &mut Context,
    args: Args,
    options_index: usize,
    label: &'static str,
    shape: impl FnOnce(Option<&Chamfer>) -> Result<Shape, ShapeError>,
) -> Outcome {
    let (position, options) = (place(args)?, OPTIONS.argument(cx, args, options_index)?);
    let shape = shape(chamfer(cx, options)?.as_ref()).map_err(shape_fault)?;
    let body = Body::new(&mut cx.heap, &rigid::Body::new(shape, position), label, &[]);
    finish(cx, body, options)
}

fn chamfer(cx: &mut Context, options: Record) -> Outcome<Option<Chamfer>> {
    if !cx.heap.truthy(options.get(&cx.heap, name!(chamfer))) {
        return Ok(None);
    }
    let (given, heap, usual) = (CHAMFER.within(cx, options, name!(chamfer))?, &cx.heap, Chamfer::default());
    let radius = match heap.array(given.get(heap, name!(radius))) {
        Some(radii) => (radii.iter().map(|radius| radius.as_number()).collect::<Option<_>>())
            .ok_or_else(|| given.wrong(heap, name!(radius), "a number, or an array of numbers"))?,
        None => given.number_if_any(heap, name!(radius), Allowed::NotNegative)?.map_or(usual.radius, |it| vec![it]),
    };
    let number = |name| given.number_if_any(heap, name, Allowed::Finite);
    Ok(Some(Chamfer {
        radius,
        quality: number(name!(quality))?.filter(|&quality| quality >= 0.0),
        quality_min: number(name!(qualityMin))?.unwrap_or(usual.quality_min),
        quality_max: number(name!(qualityMax))?.unwrap_or(usual.quality_max),
    }))
}

/// From an array of points, or an array of such arrays.
fn outlines(heap: &Heap, items: &[Value]) -> Outcome<Vec<Vec<DVec2>>> {
    let corners = |items: &[Value]| -> Outcome<Vec<DVec2>> {
        items.iter().map(|&corner| point(heap, corner, "Each corner of an outline")).collect()
    };
    if !items.first().is_some_and(|first| first.is(Kind::Array)) {
        return Ok(vec![corners(items)?]);
    }
    items.iter().map(|outline| corners(heap.array(*outline).unwrap_or(std::slice::from_ref(outline)))).collect()
}

fn outlined(heap: &mut Heap, position: DVec2, outlines: &[Vec<DVec2>]) -> Outcome<Body> {
    let whole = rigid::Body::new(Shape::from_vertices(outlines).map_err(shape_fault)?, position);
    let mut parts = Vec::new();
    for (outline, part) in outlines.chunks(1).zip(whole.shape.parts()).filter(|_| outlines.len() > 1) {
        let shape = Shape::from_vertices(outline).map_err(shape_fault)?;
        parts.push(Body::new(heap, &rigid::Body::new(shape, position + part.centre), "Body", &[]));
    }
    Ok(Body::new(heap, &whole, "Body", &parts))
}

fn create(cx: &mut Context, args: Args) -> Outcome {
    let (options, heap) = (OPTIONS.argument(cx, args, 0)?, &mut cx.heap);
    let body = if options.has(heap, name!(parts)) {
        compound(heap, options)?
    } else if options.has(heap, name!(vertices)) {
        let outlines = outlines(heap, options.array(heap, name!(vertices))?)?;
        outlined(heap, DVec2::ZERO, &outlines)?
    } else {
        let square = Shape::rectangle(USUAL_SIDE, USUAL_SIDE, None).map_err(shape_fault)?;
        Body::new(heap, &rigid::Body::new(square, DVec2::ZERO), "Body", &[])
    };
    finish(cx, body, options)
}

fn compound(heap: &mut Heap, options: Record) -> Outcome<Body> {
    let (mut pieces, mut bodies) = (Vec::new(), Vec::new());
    for &item in options.array(heap, name!(parts))? {
        let part = Body::item(heap, item, "`parts`")?;
        if part.solid(heap).is_part {
            return Err(Fault::new(format!(
                "A body can be part of only one other, and {} already is.",
                part.describe(heap)
            ))
            .hint("Make new parts for each body, or use `part.copy()`."));
        }
        pieces.extend(part.pieces(heap));
        bodies.push(part.read(heap)?);
    }
    if bodies.is_empty() {
        return Err(Fault::new("`parts` is empty, and a body needs at least one."));
    }
    let whole = rigid::Body::compound(&bodies.iter().collect::<Vec<_>>()).map_err(shape_fault)?;
    Ok(Body::new(heap, &whole, "Body", &pieces))
}
