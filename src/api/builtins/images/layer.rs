//! Images and graphics: canvases that a sketch keeps in variables.
//!
//! Their methods are the ordinary built-ins, run with the layer's canvas in the place of the main one.

use std::cell::RefCell;

use super::animation::Animation;
use crate::api::{Args, Builtin, Context, Effects, Owner, Run, Topic};
use crate::canvas::{Bitmap, Canvas, CanvasError};
use crate::value::{Fault, Heap, Native, Outcome, Value, guarded};

/// What goes with a canvas, and is swapped in with it.
#[derive(Clone, Copy)]
pub struct Surface {
    /// What `pixels` gives, or `()` before `loadPixels`.
    pub pixels: Value,
    /// How many of `pixels` there are to each unit. It does not follow `--scale`, so sketches need not either.
    pub density: f64,
    /// The layer that this belongs to, or `()` for the main canvas.
    pub owner: Value,
}

impl Default for Surface {
    fn default() -> Self {
        Self { pixels: Value::UNIT, density: 1.0, owner: Value::UNIT }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum LayerKind {
    Image,
    Graphics,
}

pub struct Layer {
    kind: LayerKind,
    pub(crate) canvas: RefCell<Box<Canvas>>,
    pub(crate) surface: Surface,
    pub(super) animation: Animation,
}

impl Native for Layer {
    fn class_name(&self) -> &'static str {
        if self.kind == LayerKind::Image { "Image" } else { "Graphics" }
    }

    fn duplicate(&self) -> Box<dyn Native> {
        let canvas = RefCell::new(Box::new(self.canvas.borrow_mut().duplicate()));
        Box::new(Self { canvas, animation: self.animation.clone(), ..*self })
    }

    fn display(&self) -> String {
        let canvas = self.canvas.borrow();
        format!("{} {}x{}", self.class_name(), canvas.width(), canvas.height())
    }

    fn bytes(&self) -> usize {
        let canvas = self.canvas.borrow();
        size_of::<Self>() + canvas.bytes() + canvas.vector().map_or(0, |vector| vector.bytes()) + self.animation.bytes()
    }

    fn children(&self) -> &[Value] {
        std::slice::from_ref(&self.surface.pixels)
    }
}

pub(super) fn size_fault(error: CanvasError) -> Box<Fault> {
    Fault::new(error.to_string().replace("canvas", "picture"))
}

pub(super) fn new_layer(cx: &mut Context, kind: LayerKind, canvas: Result<Canvas, CanvasError>) -> Outcome {
    let canvas = RefCell::new(Box::new(canvas.map_err(size_fault)?));
    let density = if kind == LayerKind::Graphics { cx.surface.density } else { 1.0 };
    Ok(cx.heap.new_native(Layer {
        kind,
        canvas,
        surface: Surface { density, ..Surface::default() },
        animation: Animation::default(),
    }))
}

/// Does `work` with the layer at `args[index]` standing in for the canvas.
pub(super) fn inside<T>(
    cx: &mut Context,
    args: Args,
    index: usize,
    work: impl FnOnce(&mut Context) -> Outcome<T>,
) -> Outcome<T> {
    let value = args.get(index);
    args.native::<Layer>(&cx.heap, index, "an image")?;
    if cx.surface.owner == value {
        return work(cx);
    }
    swap_canvases(cx, value);
    cx.surface.owner = value;
    let result = charging(cx, |cx| guarded(|| work(cx)));
    swap_canvases(cx, value);
    result
}

/// Does `work` with the main canvas in its own place. The sketch's code must never see a layer stand in for it.
pub(super) fn outside(cx: &mut Context, work: impl FnOnce(&mut Context) -> Outcome) -> Outcome {
    let layer = cx.surface.owner;
    swap_canvases(cx, layer);
    let result = guarded(|| work(cx));
    swap_canvases(cx, layer);
    result
}

#[inline]
fn swap_canvases(cx: &mut Context, layer: Value) {
    if let Some(layer) = cx.heap.native_mut::<Layer>(layer) {
        std::mem::swap(layer.canvas.get_mut(), &mut cx.canvas);
        std::mem::swap(&mut layer.surface, &mut cx.surface);
    }
}

/// Does `work`, and counts what the canvas has grown by against the sketch's memory.
#[inline]
pub(super) fn charging<T>(cx: &mut Context, work: impl FnOnce(&mut Context) -> T) -> T {
    let before = cx.canvas.bytes();
    let result = work(cx);
    cx.heap.charge(cx.canvas.bytes().saturating_sub(before));
    result
}

/// Runs a built-in as a method of the layer at `args[0]`.
pub fn run_as_method(cx: &mut Context, run: Run, args: Args) -> Outcome {
    let result = inside(cx, args, 0, |cx| run(cx, Args(&args.0[1..])));
    result.map_err(|mut fault| {
        if let crate::value::Cause::Argument { index, .. } = &mut fault.cause {
            *index += 1;
        }
        fault
    })
}

/// The picture at `args[index]`, and its width and height in its own units.
pub(super) fn picture(cx: &mut Context, args: Args, index: usize) -> Outcome<(Bitmap, glam::DVec2)> {
    inside(cx, args, index, |cx| {
        let size = glam::uvec2(cx.canvas.width(), cx.canvas.height()).as_dvec2();
        Ok((cx.canvas.bitmap(), size))
    })
}

fn side(args: Args, index: usize) -> Outcome<u32> {
    Some(args.number(index)?)
        .filter(|side| side.is_finite())
        .map(|side| side as u32)
        .ok_or_else(|| args.wrong(index, "a finite number"))
}

pub static TOPIC: Topic = Topic {
    title: "Images",
    functions: &[
        Builtin {
            name: "createImage",
            forms: &["width, height"],
            summary: "Makes a transparent image. It has the functions of the Pixels topic as methods.",
            example: "let dot = createImage(2, 2);\ndot.set(0, 0, color(\"tomato\"));\ndot.updatePixels();\nimage(dot, 0, 0, 100, 100);",
            effects: Effects::HEAP,
            run: |cx, args| new_layer(cx, LayerKind::Image, Canvas::new(side(args, 0)?, side(args, 1)?, 1.0)),
        },
        Builtin {
            name: "createGraphics",
            forms: &["width, height, [renderer]"],
            summary: "Makes a transparent canvas that is not shown. Every drawing function is a method of it, \
                      and `image` shows it.",
            example: "let stamp = createGraphics(50, 50);\nstamp.fill(\"gold\");\nstamp.circle(25, 25, 40);\nimage(stamp, 0, 0);\nimage(stamp, 50, 50);",
            effects: Effects::HEAP,
            run: |cx, args| {
                if args.len() == 3 && cx.heap.text(args.get(2)) != Some("p2d") {
                    return Err(args.wrong(2, "P2D, since there is no WEBGL,"));
                }
                new_layer(cx, LayerKind::Graphics, cx.canvas.new_layer(side(args, 0)?, side(args, 1)?))
            },
        },
    ],
    ..Topic::EMPTY
};

/// Loops over pixels ask for these all the time, so the layer is not swapped in for them.
fn measure(cx: &Context, args: Args, side: fn(&Canvas) -> u32) -> Outcome {
    let stored = args.native::<Layer>(&cx.heap, 0, "an image")?.canvas.borrow();
    Ok(f64::from(side(if cx.surface.owner == args.get(0) { &cx.canvas } else { &stored })).into())
}

const PROPERTIES: &[Builtin] = &[
    Builtin {
        name: "width",
        forms: &[],
        summary: "The width of the picture.",
        example: "print(createImage(30, 20).width);",
        effects: Effects::READS,
        run: |cx, args| measure(cx, args, Canvas::width),
    },
    Builtin {
        name: "height",
        forms: &[],
        summary: "The height of the picture.",
        example: "print(createImage(30, 20).height);",
        effects: Effects::READS,
        run: |cx, args| measure(cx, args, Canvas::height),
    },
    Builtin {
        name: "pixels",
        forms: &[],
        summary: "The picture's own `pixels`, after its `loadPixels`.",
        example: "let dot = createImage(1, 1);\ndot.loadPixels();\nprint(dot.pixels.length);",
        effects: Effects::HEAP,
        run: |cx, args| match args.native::<Layer>(&cx.heap, 0, "an image")?.surface.pixels {
            pixels if pixels != Value::UNIT && cx.surface.owner == Value::UNIT => Ok(pixels),
            _ => inside(cx, args, 0, super::pixels::current),
        },
    },
];

pub static IMAGE: Topic = Topic {
    title: "Images",
    owner: Owner::Class("Image"),
    functions: &[
        Builtin {
            name: "resize",
            forms: &["width, height"],
            summary: "Changes the image's size. A 0 for one side keeps its proportions.",
            example: "let photo = loadImage(\"sample.png\");\nphoto.resize(80, 0);\nimage(photo, 0, 0);",
            effects: Effects::HEAP,
            run: |cx, args| {
                let (width, height) = (side(args, 1)?, side(args, 2)?);
                let (bitmap, size) = picture(cx, args, 0)?;
                let follow = |other: u32, ratio: f64| (f64::from(other) * ratio).max(1.0) as u32;
                let (width, height) = match (width, height) {
                    (0, 0) => return Ok(Value::UNIT),
                    (0, _) => (follow(height, size.x / size.y), height),
                    (_, 0) => (width, follow(width, size.y / size.x)),
                    both => both,
                };
                let mut canvas = Canvas::new(width, height, 1.0).map_err(size_fault)?;
                Heap::check_room(2, canvas.pixel_bytes())?;
                match inside(cx, args, 0, |cx| Ok(cx.canvas.vector()))? {
                    Some(vector) => canvas = vector.to_canvas(width, height).map_err(size_fault)?,
                    None => canvas.put(&bitmap.resize_in_strips(width, height)),
                }
                cx.heap.charge(width as usize * height as usize * 4);
                if let Some(layer) = cx.heap.native_mut::<Layer>(args.get(0)) {
                    (**layer.canvas.get_mut(), layer.surface) = (canvas, Surface::default());
                    layer.animation.resize(width, height);
                }
                Ok(Value::UNIT)
            },
        },
        Builtin {
            name: "mask",
            forms: &["image"],
            summary: "Makes the image transparent wherever another one is.",
            example: "let hole = createGraphics(60, 40);\nhole.circle(30, 20, 40);\nlet photo = loadImage(\"sample.png\");\nphoto.mask(hole);\nimage(photo, 0, 0);",
            effects: Effects::HEAP,
            run: |cx, args| {
                let (image, mask) = (picture(cx, args, 0)?.0, picture(cx, args, 1)?.0);
                Heap::check_room(2, image.width as usize * image.height as usize * 4)?;
                let masked = image.masked(&mask.resize_in_strips(image.width, image.height));
                if let Some(layer) = cx.heap.native_mut::<Layer>(args.get(0)) {
                    layer.animation.mask(&mask);
                }
                inside(cx, args, 0, |cx| crate::api::builtins::drawing::draw(cx, |canvas| canvas.put(&masked)))
            },
        },
    ],
    properties: PROPERTIES,
    ..Topic::EMPTY
};

pub static GRAPHICS: Topic = Topic {
    title: "Images",
    owner: Owner::Class("Graphics"),
    functions: &[
        Builtin {
            name: "reset",
            forms: &[""],
            summary: "Undoes the transform, which a graphics otherwise keeps from frame to frame.",
            example: "let layer = createGraphics(50, 50);\nlayer.translate(20, 0);\nlayer.reset();",
            effects: Effects::HEAP,
            run: |cx, args| inside(cx, args, 0, |cx| crate::api::builtins::drawing::draw(cx, Canvas::begin_frame)),
        },
        Builtin {
            name: "remove",
            forms: &[""],
            summary: "Does nothing, since a graphics that is no longer used is freed anyway.",
            example: "createGraphics(50, 50).remove();",
            effects: Effects::READS,
            run: |_, _| Ok(Value::UNIT),
        },
    ],
    properties: PROPERTIES,
    ..Topic::EMPTY
};
