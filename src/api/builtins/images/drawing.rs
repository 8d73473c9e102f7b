//! Putting images on the canvas.

use glam::{DVec2, dvec2};

use super::Layer;
use super::layer::{inside, picture};
use crate::api::builtins::drawing::color::{COLOR_FORMS, read_color};
use crate::api::builtins::drawing::{constants, draw, mode_or};
use crate::api::{Args, Builtin, Constants, Context, Effects, Topic};
use crate::canvas::{Bitmap, CanvasSetting, Color, ShapeMode};
use crate::value::{Outcome, Value};

#[derive(Clone, Copy)]
enum Fit {
    Contain,
    Cover,
}

const FITS: [(&str, &str, Fit); 2] = [("CONTAIN", "contain", Fit::Contain), ("COVER", "cover", Fit::Cover)];
const ACROSS: [(&str, &str, f64); 3] = [("LEFT", "left", 0.0), ("CENTER", "center", 0.5), ("RIGHT", "right", 1.0)];
const DOWN: [(&str, &str, f64); 3] = [("TOP", "top", 0.0), ("CENTER", "center", 0.5), ("BOTTOM", "bottom", 1.0)];
const MODES: [(&str, &str, ShapeMode); 3] = [
    ("CORNER", "corner", ShapeMode::Corner),
    ("CORNERS", "corners", ShapeMode::Corners),
    ("CENTER", "center", ShapeMode::Center),
];

pub static TOPIC: Topic = Topic {
    title: "Images",
    also_methods_of: &["Graphics"],
    functions: &[
        Builtin {
            name: "image",
            forms: &[
                "image, x, y, [width], [height]",
                "image, x, y, width, height, sx, sy, [sWidth], [sHeight], [fit], [xAlign], [yAlign]",
            ],
            summary: "Draws an image or a graphics, at its own size or stretched. The longer form draws a part of it, \
                      and with a `fit` keeps its proportions.",
            example: "let photo = loadImage(\"sample.png\");\nimage(photo, 0, 0);\nimage(photo, 0, 50, 100, 50);",
            effects: Effects::DRAWS.and(Effects::HEAP),
            run: image,
        },
        Builtin {
            name: "imageMode",
            forms: &["mode"],
            summary: "Sets what the numbers given to `image` mean: CORNER at first, or CORNERS or CENTER.",
            example: "imageMode(CENTER);\nimage(loadImage(\"sample.png\"), 50, 50);",
            effects: Effects::styles(CanvasSetting::ImageMode, 1),
            run: |cx, args| {
                let mode = args.mode(&cx.heap, 0, &MODES)?;
                draw(cx, |canvas| canvas.style_mut().image_mode = mode)
            },
        },
        Builtin {
            name: "tint",
            forms: COLOR_FORMS,
            summary: "Colours later images. `tint(255, 100)` makes them see-through.",
            example: "tint(255, 160, 0);\nimage(loadImage(\"sample.png\"), 0, 0);",
            effects: Effects::styles(CanvasSetting::Tint, 1),
            run: |cx, args| {
                let color = read_color(cx, args)?;
                draw(cx, |canvas| canvas.tint(color))
            },
        },
        Builtin {
            name: "noTint",
            forms: &[""],
            summary: "Draws later images in their own colours again.",
            example: "tint(255, 0, 0);\nnoTint();\nimage(loadImage(\"sample.png\"), 0, 0);",
            effects: Effects::styles(CanvasSetting::Tint, 0),
            run: |cx, _| draw(cx, |canvas| canvas.tint(Color::WHITE)),
        },
        Builtin {
            name: "smooth",
            forms: &[""],
            summary: "Blends the pixels of stretched images, as happens at first. The edges of shapes are always smooth.",
            example: "smooth();\nimage(loadImage(\"sample.png\"), 0, 0, 400, 400);",
            effects: Effects::styles(CanvasSetting::Smooth, 0),
            run: |cx, _| draw(cx, |canvas| canvas.style_mut().smooth_images = true),
        },
        Builtin {
            name: "noSmooth",
            forms: &[""],
            summary: "Keeps the pixels of stretched images square, for pixel art.",
            example: "noSmooth();\nimage(loadImage(\"sample.png\"), 0, 0, 400, 400);",
            effects: Effects::styles(CanvasSetting::Smooth, 0),
            run: |cx, _| draw(cx, |canvas| canvas.style_mut().smooth_images = false),
        },
    ],
    constants: &[Constants {
        summary: "For `image`: show all of it, or fill all of the box.",
        values: &constants(&FITS),
    }],
    ..Topic::EMPTY
};

/// An animated GIF moves on when it is drawn.
fn play(cx: &mut Context, args: Args) -> Outcome<()> {
    let next = cx.heap.native_mut::<Layer>(args.get(0)).and_then(|layer| layer.animation.advance(&mut cx.clock));
    let Some(next) = next else { return Ok(()) };
    inside(cx, args, 0, |cx| draw(cx, |canvas| canvas.put(&next))).map(drop)
}

/// Stretches the `source` box of `value`, in its own units, over `target`. `bitmap` and `size` are its [`picture`].
pub(super) fn draw_picture(
    cx: &mut Context,
    (value, bitmap, size): (Value, Bitmap, DVec2),
    [source, target]: [[DVec2; 2]; 2],
    tinted: bool,
) -> Outcome {
    let stored = cx.heap.native_mut::<Layer>(value).map(|layer| layer.canvas.get_mut());
    // Pixel art keeps its squares.
    if let Some(vector) = stored.as_ref().and_then(|stored| stored.vector()).filter(|_| cx.canvas.style().smooth_images)
    {
        return draw(cx, |canvas| canvas.vector_image(&vector, source.map(|corner| corner / size), target, tinted));
    }
    // How a layer was drawn is kept for the window's sake. On another layer it is left as pixels, or two that feed each
    // other would keep every frame alive.
    let layer = stored.filter(|_| cx.surface.owner == Value::UNIT).and_then(|stored| stored.drawing());
    let to_pixels = dvec2(bitmap.width.into(), bitmap.height.into()) / size;
    draw(cx, |canvas| canvas.layer_image(bitmap, layer, source.map(|corner| corner * to_pixels), target, tinted))
}

fn image(cx: &mut Context, args: Args) -> Outcome {
    play(cx, args)?;
    let (bitmap, size) = picture(cx, args, 0)?;
    let pair = |index: usize, default: DVec2| -> Outcome<DVec2> {
        Ok(dvec2(args.number_or(index, default.x)?, args.number_or(index + 1, default.y)?))
    };
    let (place, extent) = (pair(1, DVec2::ZERO)?, pair(3, size)?);
    let mut target = cx.canvas.image_box([place.x, place.y, extent.x, extent.y]);
    let (mut corner, mut part) = (pair(5, DVec2::ZERO)?, pair(7, size)?);
    // p5 cuts a part that is larger than the image down to size before it looks at the corner.
    part = part.clamp(-size, size);
    if args.len() > 9 {
        let align = dvec2(mode_or(cx, args, 10, &ACROSS, 0.5)?, mode_or(cx, args, 11, &DOWN, 0.5)?);
        let room = target[1] - target[0];
        match args.mode(&cx.heap, 9, &FITS)? {
            Fit::Contain => {
                let used = part * (room / part).min_element();
                target[0] += (room - used) * align;
                target[1] = target[0] + used;
            }
            Fit::Cover => {
                let used = room * (part / room).min_element();
                (corner, part) = (corner + (part - used) * align, used);
            }
        }
    }
    draw_picture(cx, (args.get(0), bitmap, size), [[corner, corner + part], target], true)
}

/// `background(image, [alpha])`.
pub fn background(cx: &mut Context, args: Args) -> Outcome {
    play(cx, args)?;
    let (bitmap, size) = picture(cx, args, 0)?;
    let alpha = cx.canvas.style().color_mode.opacity((args.len() > 1).then(|| args.number(1)).transpose()?);
    let target = [DVec2::ZERO, dvec2(cx.canvas.width().into(), cx.canvas.height().into())];
    cx.canvas.push();
    cx.canvas.reset_matrix();
    cx.canvas.tint(Color::WHITE.with_alpha(alpha));
    let outcome = draw_picture(cx, (args.get(0), bitmap, size), [[DVec2::ZERO, size], target], true);
    cx.canvas.pop();
    outcome
}
