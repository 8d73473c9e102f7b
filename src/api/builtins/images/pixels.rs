//! Reading and changing single pixels, and whole pictures. Images and graphics have these as methods.

use glam::{DVec2, dvec2};

use super::Layer;
use super::drawing::draw_picture;
use super::effects::BLENDS;
use super::layer::{LayerKind, new_layer, picture, size_fault};
use crate::api::builtins::drawing::color::color_at;
use crate::api::builtins::drawing::{constants, draw};
use crate::api::{Args, Builtin, Constants, Context, Effects, Topic, Variable};
use crate::canvas::{Bitmap, Blend, Canvas, CanvasSetting, Filter};
use crate::math::scalar;
use crate::value::{Fault, Heap, Outcome, Value};

const FILTERS: [(&str, &str, Filter); 8] = [
    ("THRESHOLD", "threshold", Filter::Threshold),
    ("GRAY", "gray", Filter::Gray),
    ("OPAQUE", "opaque", Filter::Opaque),
    ("INVERT", "invert", Filter::Invert),
    ("POSTERIZE", "posterize", Filter::Posterize),
    ("BLUR", "blur", Filter::Blur),
    ("ERODE", "erode", Filter::Erode),
    ("DILATE", "dilate", Filter::Dilate),
];

pub static TOPIC: Topic = Topic {
    title: "Pixels",
    also_methods_of: &["Graphics", "Image"],
    functions: &[
        Builtin {
            name: "loadPixels",
            forms: &[""],
            summary: "Copies the canvas into `pixels`.",
            example: "background(10, 20, 30);\nloadPixels();\nprint(pixels[0], pixels[1], pixels[2]);",
            effects: Effects::HEAP,
            run: |cx, _| load(cx).map(|_| Value::UNIT),
        },
        Builtin {
            name: "updatePixels",
            forms: &["", "x, y, width, height"],
            summary: "Copies `pixels`, or a part of it, back to the canvas.",
            example: "loadPixels();\nfor i in 0..pixels.length {\n    pixels[i] = random(255);\n}\nupdatePixels();",
            effects: Effects::DRAWS.and(Effects::HEAP),
            run: update,
        },
        Builtin {
            name: "get",
            forms: &["", "x, y", "x, y, width, height"],
            summary: "One pixel, as an array of red, green, blue and alpha. Or a part of the canvas, or all of it, as an image.",
            example: "background(\"tomato\");\nprint(get(10, 10));\nimage(get(0, 0, 20, 20), 50, 50);",
            effects: Effects::HEAP,
            run: get,
        },
        Builtin {
            name: "set",
            forms: &["x, y, color"],
            summary: "Sets one pixel to a grey, a colour or an array of four numbers; `updatePixels` then shows it. \
                      Given an image, draws that at once.",
            example: "for x in 0..100 {\n    set(x, 50, color(x * 2.5, 0, 0));\n}\nupdatePixels();",
            effects: Effects::DRAWS.and(Effects::HEAP),
            run: set,
        },
        Builtin {
            name: "pixelDensity",
            forms: &["[density]"],
            summary: "How many of `pixels` there are across each unit, which is 1 at first. Setting another wipes the canvas.",
            example: "pixelDensity(2);\nloadPixels();\nprint(pixels.length);",
            effects: Effects::styles(CanvasSetting::Size, 1).and(Effects::DRAWS).and(Effects::HEAP),
            run: |cx, args| {
                let density = args.number_or(0, cx.surface.density)?;
                if density != cx.surface.density {
                    let too_fine = Canvas::new(cx.canvas.width(), cx.canvas.height(), density).err();
                    too_fine.map_or(Ok(()), |error| Err(size_fault(error)))?;
                    // A window keeps its size, so there only `pixels` follows.
                    if cx.surface.owner != Value::UNIT || !cx.is_in_window {
                        cx.canvas
                            .set_density(cx.canvas.density() / cx.surface.density * density)
                            .map_err(size_fault)?;
                    }
                    (cx.surface.density, cx.surface.pixels) = (density, Value::UNIT);
                    cx.variables_changed();
                }
                Ok(density.into())
            },
        },
        Builtin {
            name: "filter",
            forms: &["kind, [amount], [useWebGL]"],
            summary: "Changes the whole picture. The amount is the cut-off from 0 to 1 for THRESHOLD, \
                      the number of levels for POSTERIZE, and the radius for BLUR.",
            example: "background(255);\nfill(\"tomato\");\ncircle(50, 50, 60);\nfilter(BLUR, 3);",
            effects: Effects::DRAWS.and(Effects::HEAP),
            run: |cx, args| {
                let filter = args.mode(&cx.heap, 0, &FILTERS)?;
                let mut amount = if args.get(1).as_bool().is_some() {
                    filter.usual_amount()
                } else {
                    args.number_or(1, filter.usual_amount())?
                };
                if filter == Filter::Blur {
                    // The standard deviations of p5's two blurs: its shader's, and the one that images use.
                    let is_image = cx.heap.class_name(cx.surface.owner) == "Image";
                    let by_shader = !is_image && !args.0.contains(&Value::FALSE);
                    amount *= cx.canvas.density() * if by_shader { 1.0 } else { 1.1 };
                }
                // These two reach one of `pixels`, which a scaled canvas has several of its own for.
                let spreads = matches!(filter, Filter::Erode | Filter::Dilate);
                let passes =
                    if spreads { (cx.canvas.density() / cx.surface.density).round().max(1.0) as u32 } else { 1 };
                let filtered = (0..passes).fold(cx.canvas.bitmap(), |picture, _| picture.filtered(filter, amount));
                draw(cx, |canvas| canvas.put(&filtered))
            },
        },
        Builtin {
            name: "copy",
            forms: &["[image], sx, sy, sWidth, sHeight, x, y, width, height"],
            summary: "Stretches a part of the canvas, or of an image, over another part.",
            example: "circle(20, 20, 30);\ncopy(0, 0, 40, 40, 40, 40, 60, 60);",
            effects: Effects::DRAWS.and(Effects::HEAP),
            run: |cx, args| copy(cx, args, cx.canvas.blend()),
        },
        Builtin {
            name: "blend",
            forms: &["[image], sx, sy, sWidth, sHeight, x, y, width, height, mode"],
            summary: "Like `copy`, with a mode from `blendMode`.",
            example: "background(\"teal\");\nblend(loadImage(\"sample.png\"), 0, 0, 60, 40, 0, 0, 100, 100, MULTIPLY);",
            effects: Effects::DRAWS.and(Effects::HEAP),
            run: |cx, args| {
                let last = args.len() - 1;
                copy(cx, Args(&args.0[..last]), args.mode(&cx.heap, last, &BLENDS)?)
            },
        },
    ],
    variables: &[Variable {
        name: "pixels",
        summary: "Red, green, blue and alpha for each pixel, row by row, after `loadPixels`. \
                  The pixel at x, y starts at `4 * (y * width + x)`.",
        example: "loadPixels();\npixels[4 * (50 * width + 50) + 3] = 255;\nupdatePixels();",
        read: current,
    }],
    constants: &[Constants { summary: "For `filter`.", values: &constants(&FILTERS) }],
    ..Topic::EMPTY
};

/// The value of `pixels`, which is empty until it is loaded.
pub(super) fn current(cx: &mut Context) -> Outcome {
    if cx.surface.pixels == Value::UNIT {
        cx.surface.pixels = cx.heap.new_bytes(Vec::new());
    }
    Ok(cx.surface.pixels)
}

/// The width and height of `pixels`.
#[inline]
fn grid(cx: &Context) -> [u32; 2] {
    let sides = [cx.canvas.width(), cx.canvas.height()];
    if cx.surface.density == 1.0 {
        sides
    } else {
        sides.map(|side| (f64::from(side) * cx.surface.density).max(1.0) as u32)
    }
}

/// Going between `pixels` and the canvas takes copies of the picture, and more if their sizes differ.
fn check_room(cx: &Context) -> Outcome<()> {
    let [width, height] = grid(cx);
    let copies = if [width, height] == cx.canvas.pixel_size() { 2 } else { 5 };
    Heap::check_room(copies, cx.canvas.pixel_bytes().max(4 * width as usize * height as usize))
}

fn snapshot(cx: &mut Context, rgba: &mut Vec<u8>) -> Outcome<()> {
    let [width, height] = grid(cx);
    check_room(cx)?;
    if [width, height] == cx.canvas.pixel_size() {
        cx.canvas.write_rgba(rgba);
    } else {
        Canvas::new(width, height, 1.0).map_err(size_fault)?;
        *rgba = cx.canvas.read_pixels([width, height]).to_rgba();
    }
    Ok(())
}

fn load(cx: &mut Context) -> Outcome {
    let pixels = current(cx)?;
    // Its memory is used again: asking the system for more each frame costs more than the copying.
    let mut rgba = cx.heap.take_bytes(pixels);
    let (before, outcome) = (rgba.len(), snapshot(cx, &mut rgba));
    cx.heap.charge(rgba.len().saturating_sub(before));
    cx.heap.return_bytes(pixels, rgba);
    outcome.map(|()| pixels)
}

#[inline]
fn is_loaded(cx: &Context) -> bool {
    let [width, height] = grid(cx);
    cx.heap.bytes(cx.surface.pixels).is_some_and(|bytes| bytes.len() == 4 * width as usize * height as usize)
}

fn update(cx: &mut Context, args: Args) -> Outcome {
    if !is_loaded(cx) {
        cx.warn(|| Fault::new("There is nothing to update yet.").hint("Call `loadPixels()` first."));
        return Ok(Value::UNIT);
    }
    let [width, height] = grid(cx);
    check_room(cx)?;
    let mut merged = Vec::new();
    if !args.is_empty() {
        snapshot(cx, &mut merged)?;
    }
    let mut rgba = cx.heap.bytes(cx.surface.pixels).unwrap_or_default();
    if !args.is_empty() {
        let [x, y, across, down] = args.numbers(0)?.map(|length| length * cx.surface.density);
        let span = |start: f64, length: f64, side: u32| {
            (start as u32).min(side) as usize..((start + length) as u32).min(side) as usize
        };
        let columns = span(x, across, width);
        for row in span(y, down, height).filter(|_| !columns.is_empty()) {
            let [start, end] = [columns.start, columns.end].map(|column| 4 * (row * width as usize + column));
            merged[start..end].copy_from_slice(&rgba[start..end]);
        }
        rgba = &merged;
    }
    let bitmap = Bitmap::from_rgba(width, height, rgba);
    draw(cx, |canvas| canvas.write_pixels(bitmap))
}

fn get(cx: &mut Context, args: Args) -> Outcome {
    if args.len() == 2 {
        let center = DVec2::from(args.numbers(0)?).floor() + 0.5;
        let size = grid(cx);
        let pixel = cx.canvas.read_pixel(center, size);
        return Ok(cx.heap.new_array(pixel.map(|level| f64::from(level).into()).to_vec()));
    }
    let whole = [0.0, 0.0, cx.canvas.width().into(), cx.canvas.height().into()];
    let [x, y, width, height] = if args.is_empty() { whole } else { args.numbers(0)? };
    let part = cx.canvas.part(dvec2(x, y), width as u32, height as u32);
    new_layer(cx, LayerKind::Image, part)
}

fn set(cx: &mut Context, args: Args) -> Outcome {
    let ([x, y], content) = (args.numbers(0)?, args.get(2));
    // As in p5, plain numbers here are levels out of 255, whatever the colour mode.
    let levels = || {
        let level = |item: Value| item.as_number().map(scalar::round_to_byte);
        match cx.heap.array(content) {
            Some(&[red, green, blue, alpha]) => Some([level(red)?, level(green)?, level(blue)?, level(alpha)?]),
            _ => level(content).map(|gray| [gray, gray, gray, 255]),
        }
    };
    let color = match cx.heap.color(content).map(|color| color.to_rgba8().0).or_else(levels) {
        Some(color) => color,
        None if cx.heap.native::<Layer>(content).is_some() => return set_image(cx, args, dvec2(x, y)),
        None => color_at(cx, args, 2)?.to_rgba8().0,
    };
    if !is_loaded(cx) {
        load(cx)?;
    }
    let ([width, height], density) = (grid(cx), cx.surface.density);
    if let (Some(bytes), true) = (cx.heap.bytes_mut(cx.surface.pixels), x >= 0.0 && y >= 0.0) {
        if density == 1.0 && x < width.into() && y < height.into() {
            bytes.as_chunks_mut().0[y as u32 as usize * width as usize + x as u32 as usize] = color;
            return Ok(Value::UNIT);
        }
        let span = |at: f64, side: u32| {
            let at = f64::from(at as u32);
            ((at * density) as u32).min(side) as usize..(((at + 1.0) * density) as u32).min(side) as usize
        };
        for row in span(y, height) {
            bytes.as_chunks_mut().0[row * width as usize..][span(x, width)].fill(color);
        }
    }
    Ok(Value::UNIT)
}

/// The image takes the place of what was there, transparent parts and all.
fn set_image(cx: &mut Context, args: Args, corner: DVec2) -> Outcome {
    let (bitmap, size) = picture(cx, args, 2)?;
    let source = [DVec2::ZERO, dvec2(bitmap.width.into(), bitmap.height.into())];
    cx.canvas.push();
    cx.canvas.reset_matrix();
    *cx.canvas.style_mut() = Default::default();
    cx.canvas.erase(Some([255, 0]));
    cx.canvas.rect(corner.x, corner.y, size.x, size.y);
    cx.canvas.erase(None);
    cx.canvas.image(bitmap, source, [corner, corner + size], false);
    cx.canvas.pop();
    load(cx).map(|_| Value::UNIT)
}

fn copy(cx: &mut Context, args: Args, blend: Blend) -> Outcome {
    let first = args.len() - 8;
    let (bitmap, size) = match first {
        0 => (cx.canvas.bitmap(), dvec2(cx.canvas.width().into(), cx.canvas.height().into())),
        _ => picture(cx, args, 0)?,
    };
    let corners = |[x, y, width, height]: [f64; 4]| [dvec2(x, y), dvec2(x + width, y + height)];
    let boxes = [corners(args.numbers(first)?), corners(args.numbers(first + 4)?)];
    let before = cx.canvas.blend();
    cx.canvas.blend_mode(blend);
    let outcome = draw_picture(cx, (args.get(0), bitmap, size), boxes, false);
    cx.canvas.blend_mode(before);
    outcome
}
