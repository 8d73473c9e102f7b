//! `Composite`, `World` and `Composites`: the functions of a world, and of groups within it.

use glam::DVec2;

use super::body::Body;
use super::composite::{self, COMPOSITE, Contents};
use super::options::{Options, copy_fields};
use super::record::{Allowed, Record, new_map, new_point};
use super::{constraint, painting};
use crate::api::{Args, Builtin, Context, Effects, Owner, Topic};
use crate::value::{Heap, Outcome, Value};

pub static TOPIC: Topic = Topic {
    title: super::TITLE,
    functions: &[
        Builtin {
            name: "Composite.add",
            forms: &["world, item"],
            summary: "Puts a body, a constraint, a composite or an array of them in a world, which holds up to \
                      10,000 bodies.",
            example: "let engine = Engine.create();\n\
                      Composite.add(engine.world, Bodies.circle(50, 50, 20));\n\
                      engine.world.show();",
            effects: Effects::HEAP,
            run: |cx, args| {
                let world = COMPOSITE.argument(&cx.heap, args, 0)?;
                composite::add(cx, world, args.get(1))?;
                Ok(world.value)
            },
        },
        Builtin {
            name: "Composite.remove",
            forms: &["world, item, [deep]"],
            summary: "Takes a body, a constraint, a composite or an array of them out of a world. With `true`, it \
                      also looks in the composites within. Remove a body's constraints with it.",
            example: "let engine = Engine.create();\n\
                      let box = Bodies.rectangle(50, 50, 40, 20);\n\
                      Composite.add(engine.world, box);\n\
                      Composite.remove(engine.world, box);",
            effects: Effects::HEAP,
            run: |cx, args| {
                let world = COMPOSITE.argument(&cx.heap, args, 0)?;
                composite::remove(&mut cx.heap, world, args.get(1), args.boolean_or(2, false)?)?;
                Ok(world.value)
            },
        },
        Builtin {
            name: "Composite.clear",
            forms: &["world, [keepStatic], [deep]"],
            summary: "Empties a world. With `true`, its static bodies stay.",
            example: "let engine = Engine.create();\nComposite.clear(engine.world, true);",
            effects: Effects::HEAP,
            run: |cx, args| {
                let world = COMPOSITE.argument(&cx.heap, args, 0)?;
                composite::clear(&mut cx.heap, world, args.boolean_or(1, false)?, args.boolean_or(2, false)?)?;
                Ok(world.value)
            },
        },
        Builtin {
            name: "Composite.allBodies",
            forms: &["world"],
            summary: "Gives an array of the bodies in a world, and in the composites within it.",
            example: "print(Composite.allBodies(Engine.create().world).length);",
            effects: Effects::HEAP,
            run: |cx, args| list(cx, args, |all| all.bodies.iter().map(|body| body.record.value).collect()),
        },
        Builtin {
            name: "Composite.allConstraints",
            forms: &["world"],
            summary: "Gives an array of the constraints in a world, and in the composites within it.",
            example: "print(Composite.allConstraints(Engine.create().world).length);",
            effects: Effects::HEAP,
            run: |cx, args| list(cx, args, |all| all.constraints.iter().map(|constraint| constraint.value).collect()),
        },
        Builtin {
            name: "Composite.allComposites",
            forms: &["world"],
            summary: "Gives an array of the composites within a world.",
            example: "print(Composite.allComposites(Engine.create().world).length);",
            effects: Effects::HEAP,
            run: |cx, args| list(cx, args, |all| all.composites[1..].iter().map(|inner| inner.value).collect()),
        },
        Builtin {
            name: "Composite.create",
            forms: &["[options]"],
            summary: "Makes a group that is added to a world, and removed, as one. Like a world, it has the arrays \
                      `bodies`, `constraints` and `composites`.",
            example: "let car = Composite.create(#{ label: \"Car\" });\n\
                      Composite.add(car, [Bodies.circle(30, 60, 12), Bodies.circle(70, 60, 12)]);\n\
                      car.show();",
            effects: Effects::HEAP,
            run: create,
        },
        Builtin {
            name: "Composites.stack",
            forms: &["x, y, columns, rows, columnGap, rowGap, make"],
            summary: "Makes a composite of bodies in a grid, from its top left corner. `make` gets `x`, `y`, the \
                      column and the row, and gives a body.",
            example: "Composites.stack(10, 10, 4, 3, 2, 2, |x, y| Bodies.rectangle(x, y, 18, 18)).show();",
            effects: Effects::CALLS_BACK,
            run: stack,
        },
        Builtin {
            name: "Composites.chain",
            forms: &["composite, xA, yA, xB, yB, [options]"],
            summary: "Ties each body of a composite to the next. The offsets are fractions of each body's width and \
                      height, and the options are a constraint's.",
            example: "let links = Composites.stack(5, 45, 3, 1, 12, 0, |x, y| Bodies.rectangle(x, y, 20, 8));\n\
                      Composites.chain(links, 0.5, 0, -0.5, 0).show();",
            effects: Effects::HEAP,
            run: chain,
        },
    ],
    aliases: &[
        ("World.add", "Composite.add"),
        ("World.addBody", "Composite.add"),
        ("World.addConstraint", "Composite.add"),
        ("World.remove", "Composite.remove"),
        ("World.clear", "Composite.clear"),
        ("World.create", "Composite.create"),
        ("World.allBodies", "Composite.allBodies"),
    ],
    ..Topic::EMPTY
};

pub static METHODS: Topic = Topic {
    title: super::TITLE,
    owner: Owner::Class(COMPOSITE.name),
    functions: &[Builtin {
        name: "show",
        forms: &[""],
        summary: "Draws every body and constraint of a world or a composite.",
        example: "let engine = Engine.create();\n\
                      Composite.add(engine.world, Bodies.polygon(50, 50, 3, 30));\n\
                      engine.world.show();",
        effects: Effects::DRAWS.and(Effects::HEAP),
        run: |cx, args| {
            let all = Contents::of(&cx.heap, COMPOSITE.argument(&cx.heap, args, 0)?)?;
            painting::show(cx, &all.bodies, &all.constraints)
        },
    }],
    ..Topic::EMPTY
};

const OPTIONS: Options =
    Options { noun: "a composite", names: "label bodies constraints composites id plugin", idle: "" };

fn list(cx: &mut Context, args: Args, choose: fn(Contents) -> Vec<Value>) -> Outcome {
    let all = Contents::of(&cx.heap, COMPOSITE.argument(&cx.heap, args, 0)?)?;
    Ok(cx.heap.new_array(choose(all)))
}

fn create(cx: &mut Context, args: Args) -> Outcome {
    let (options, made) = (OPTIONS.argument(cx, args, 0)?, composite::new(&mut cx.heap, "Composite"));
    copy_fields(&mut cx.heap, options.value, made.value, "bodies constraints composites");
    for list in [name!(bodies), name!(constraints), name!(composites)] {
        if options.has(&cx.heap, list) {
            composite::add(cx, made, options.get(&cx.heap, list))?;
        }
    }
    Ok(made.value)
}

fn finite_pair(args: Args, first: usize) -> Outcome<DVec2> {
    Ok(DVec2::new(Allowed::Finite.argument(args, first)?, Allowed::Finite.argument(args, first + 1)?))
}

fn stack(cx: &mut Context, args: Args) -> Outcome {
    let (corner, gap, make) = (finite_pair(args, 0)?, finite_pair(args, 4)?, args.function(6)?);
    let count = |index| Allowed::NotNegative.argument(args, index).map(|count| count.ceil() as usize);
    let (columns, rows) = (count(2)?, count(3)?);
    composite::check_body_count(columns.max(1).saturating_mul(rows))?;
    let stack = composite::new(&mut cx.heap, "Stack");
    cx.keeping(stack.value, |cx| {
        let (mut next, mut last, mut made) = (corner, Value::UNIT, 0_usize);
        for row in 0..rows {
            let mut tallest = 0.0_f64;
            for column in 0..columns {
                let value =
                    cx.call(make, &[next.x.into(), next.y.into(), column.into(), row.into(), last, made.into()])?;
                if cx.heap.truthy(value) {
                    let target = Body::item(&cx.heap, value, "A stack")?;
                    let mut body = target.read(&cx.heap)?;
                    let (min, max) = body.bounds();
                    body.position += (max - min) / 2.0;
                    target.write(&mut cx.heap, &body);
                    composite::add(cx, stack, value)?;
                    (next.x, tallest, last, made) = (body.bounds().1.x, tallest.max(max.y - min.y), value, made + 1);
                }
                next.x += gap.x;
            }
            next = DVec2::new(corner.x, next.y + tallest + gap.y);
        }
        Ok(stack.value)
    })
}

fn chain(cx: &mut Context, args: Args) -> Outcome {
    let (links, fractions) = (COMPOSITE.argument(&cx.heap, args, 0)?, [finite_pair(args, 1)?, finite_pair(args, 3)?]);
    let shared = constraint::OPTIONS.argument(cx, args, 5)?;
    let offset = |heap: &mut Heap, body: Value, fraction: DVec2| -> Outcome {
        let (min, max) = Body::item(heap, body, "`bodies`")?.read(heap)?.bounds();
        Ok(new_point(heap, (max - min) * fraction))
    };
    let bodies = links.array(&cx.heap, name!(bodies))?.to_vec();
    for pair in bodies.windows(2) {
        let heap = &mut cx.heap;
        let ends = [
            (name!(bodyA), pair[0]),
            (name!(bodyB), pair[1]),
            (name!(pointA), offset(heap, pair[0], fractions[0])?),
            (name!(pointB), offset(heap, pair[1], fractions[1])?),
        ];
        let options = Record { value: new_map(heap, &ends), ..shared };
        copy_fields(heap, shared.value, options.value, "");
        let link = constraint::new(cx, options)?;
        composite::add(cx, links, link.value)?;
    }
    Ok(links.value)
}
