//! `Query`: finding bodies by where they are.

use super::body::Body;
use super::record::{Record, point_argument};
use crate::api::{Args, Builtin, Context, Effects, Topic};
use crate::physics::rigid;
use crate::value::Outcome;

pub static TOPIC: Topic = Topic {
    title: super::TITLE,
    functions: &[
        Builtin {
            name: "Query.point",
            forms: &["bodies, point"],
            summary: "Gives those of an array of bodies that cover a point.",
            example: "let box = Bodies.rectangle(50, 50, 40, 20);\n\
                      print(Query.point([box], #{ x: 60, y: 50 }).length);",
            effects: Effects::HEAP,
            run: |cx, args| {
                let point = point_argument(&cx.heap, args, 1, "The point")?;
                select(cx, args, |body| body.contains(point))
            },
        },
        Builtin {
            name: "Query.region",
            forms: &["bodies, bounds, [outside]"],
            summary: "Gives those of an array of bodies whose `bounds` overlap a box from `min` to `max`. With \
                      `true`, it gives the others.",
            example: "let box = Bodies.rectangle(50, 50, 40, 20);\n\
                      print(Query.region([box], #{ min: #{ x: 0, y: 0 }, max: #{ x: 40, y: 45 } }).length);",
            effects: Effects::HEAP,
            run: region,
        },
    ],
    ..Topic::EMPTY
};

fn select(cx: &mut Context, args: Args, is_wanted: impl Fn(&rigid::Body) -> bool) -> Outcome {
    let mut found = Vec::new();
    for &value in args.array(&cx.heap, 0)? {
        if is_wanted(&Body::item(&cx.heap, value, "The array")?.read(&cx.heap)?) {
            found.push(value);
        }
    }
    Ok(cx.heap.new_array(found))
}

fn region(cx: &mut Context, args: Args) -> Outcome {
    let (bounds, outside) = (Record { value: args.get(1), noun: "the bounds" }, args.boolean_or(2, false)?);
    let (least, most) = (bounds.point(&cx.heap, name!(min))?, bounds.point(&cx.heap, name!(max))?);
    select(cx, args, |body| {
        let (min, max) = body.bounds();
        (min.cmple(most).all() && max.cmpge(least).all()) != outside
    })
}
