//! `Rect`: an upright rectangle, for a world's bounds.

use glam::DVec2;

use super::arguments::{finite, point, this};
use super::fields::{Item, new_vec2d};
use crate::api::{Args, Builtin, Context, Effects};
use crate::value::{Heap, Outcome};

pub const METHODS: &[Builtin] = &[
    Builtin {
        name: "constructor",
        forms: &["x, y, width, height", "topLeft, bottomRight"],
        summary: "Makes a rectangle with `x`, `y`, `width` and `height`. To draw one, use `rect`.",
        example: "VerletPhysics2D().setWorldBounds(Rect(0, 0, width, height));",
        effects: Effects::HEAP,
        run: construct,
    },
    Builtin {
        name: "containsPoint",
        forms: &["point"],
        summary: "Whether the point is inside. The right and bottom edges count as outside.",
        example: "print(Rect(10, 20, 60, 40).containsPoint(Vec2D(30, 30)));",
        effects: Effects::READS,
        run: |cx, args| {
            let ([low, high], at) = (corners(&cx.heap, this(args))?, point(&cx.heap, args, 1)?);
            Ok((at.cmpge(low) & at.cmplt(high)).all().into())
        },
    },
    Builtin {
        name: "getCentroid",
        forms: &[""],
        summary: "The centre, as a `Vec2D`.",
        example: "print(Rect(10, 20, 60, 40).getCentroid().x);",
        effects: Effects::HEAP,
        run: |cx, args| {
            let center = this(args).xy(&cx.heap)? + size(&cx.heap, this(args))? * 0.5;
            Ok(new_vec2d(&mut cx.heap, center))
        },
    },
    Builtin {
        name: "getLeft",
        forms: &[""],
        summary: "The x of the left edge.",
        example: "print(Rect(10, 20, 60, 40).getLeft());",
        effects: Effects::READS,
        run: |cx, args| Ok(corners(&cx.heap, this(args))?[0].x.into()),
    },
    Builtin {
        name: "getRight",
        forms: &[""],
        summary: "The x of the right edge.",
        example: "print(Rect(10, 20, 60, 40).getRight());",
        effects: Effects::READS,
        run: |cx, args| Ok(corners(&cx.heap, this(args))?[1].x.into()),
    },
    Builtin {
        name: "getTop",
        forms: &[""],
        summary: "The y of the top edge.",
        example: "print(Rect(10, 20, 60, 40).getTop());",
        effects: Effects::READS,
        run: |cx, args| Ok(corners(&cx.heap, this(args))?[0].y.into()),
    },
    Builtin {
        name: "getBottom",
        forms: &[""],
        summary: "The y of the bottom edge.",
        example: "print(Rect(10, 20, 60, 40).getBottom());",
        effects: Effects::READS,
        run: |cx, args| Ok(corners(&cx.heap, this(args))?[1].y.into()),
    },
];

fn construct(cx: &mut Context, args: Args) -> Outcome {
    let (rect, heap) = (this(args), &mut cx.heap);
    let (corner, size) = if args.len() == 3 {
        let corner = point(heap, args, 1)?;
        (corner, point(heap, args, 2)? - corner)
    } else {
        (DVec2::new(finite(args, 1)?, finite(args, 2)?), DVec2::new(finite(args, 3)?, finite(args, 4)?))
    };
    rect.set_xy(heap, corner);
    rect.set(heap, "width", size.x);
    Ok(rect.set(heap, "height", size.y))
}

fn size(heap: &Heap, rect: Item) -> Outcome<DVec2> {
    Ok(DVec2::new(rect.number(heap, "width")?, rect.number(heap, "height")?))
}

/// The top left and the bottom right.
pub fn corners(heap: &Heap, rect: Item) -> Outcome<[DVec2; 2]> {
    let corner = rect.xy(heap)?;
    Ok([corner, corner + size(heap, rect)?])
}
