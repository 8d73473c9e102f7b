//! Loading images and data from beside the sketch.

use std::io::Cursor;

use image::codecs::gif::GifDecoder;
use image::{AnimationDecoder, DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits};

use super::Layer;
use super::animation::Animation;
use super::layer::{LayerKind, new_layer};
use crate::api::data::from_json::from_json;
use crate::api::files::unreadable;
use crate::api::{Args, Builtin, Context, Topic};
use crate::canvas::{Bitmap, Canvas, MAX_PIXELS, MAX_SIDE};
use crate::value::{Heap, Outcome, Value};

const MAX_IMAGE_FILE_BYTES: u64 = 300_000_000;

pub static TOPIC: Topic = Topic {
    title: "Files",
    functions: &[
        Builtin {
            name: "loadImage",
            forms: &["file, [then], [otherwise]"],
            summary: "Loads a PNG, JPEG, GIF or WebP file from the sketch's folder. It is ready at once. \
                      `then` is called with it, and `otherwise` with the error's message.",
            example: "let photo = loadImage(\"sample.png\");\nimage(photo, 20, 30);",
            run: |cx, args| with_callbacks(cx, args, load_image),
        },
        Builtin {
            name: "loadStrings",
            forms: &["file, [then], [otherwise]"],
            summary: "Loads a text file as an array of its lines.",
            example: "saveStrings([\"one\", \"two\"], \"words.txt\");\nprint(loadStrings(\"words.txt\"));",
            run: |cx, args| {
                with_callbacks(cx, args, |cx, name| {
                    let text = cx.load_text(name)?;
                    Heap::check_array_length(text.matches('\n').count())?;
                    let lines = text.split('\n').map(|line| cx.heap.new_text(line)).collect();
                    Ok(cx.heap.new_array(lines))
                })
            },
        },
        Builtin {
            name: "loadJSON",
            forms: &["file, [then], [otherwise]"],
            summary: "Loads a JSON file as maps and arrays. `null` becomes `()`.",
            example: "saveJSON(#{ best: 12 }, \"score.json\");\nprint(loadJSON(\"score.json\").best);",
            run: |cx, args| {
                with_callbacks(cx, args, |cx, name| {
                    let json = serde_json::from_str(&cx.load_text(name)?);
                    from_json(
                        &mut cx.heap,
                        &json.map_err(|error| unreadable(name.as_ref(), format!("it is not JSON ({error})")))?,
                    )
                })
            },
        },
    ],
    ..Topic::EMPTY
};

fn with_callbacks(cx: &mut Context, args: Args, load: fn(&mut Context, &str) -> Outcome) -> Outcome {
    let name = args.text(&cx.heap, 0)?.to_owned();
    match load(cx, &name) {
        Ok(loaded) if args.len() > 1 => cx.keeping(loaded, |cx| cx.call(args.function(1)?, &[loaded])).map(|_| loaded),
        Err(fault) if args.len() > 2 => {
            let message = cx.heap.new_text(fault.message);
            cx.call(args.function(2)?, &[message]).map(|_| Value::UNIT)
        }
        result => result,
    }
}

fn load_image(cx: &mut Context, name: &str) -> Outcome {
    let (path, bytes) = cx.load_file(name, MAX_IMAGE_FILE_BYTES)?;
    let mut frames = decode(&bytes).map_err(|error| match error {
        ImageError::Limits(_) => {
            unreadable(&path, format!("an image can have {MAX_SIDE} pixels a side, and {MAX_PIXELS} in all"))
        }
        _ => unreadable(&path, "it is not a whole PNG, JPEG, GIF or WebP picture"),
    })?;
    let Some((first, _)) = frames.first() else { return Err(unreadable(&path, "it holds no picture")) };
    let image = new_layer(cx, LayerKind::Image, Canvas::from_bitmap(first, 1.0))?;
    if let Some(layer) = cx.heap.native_mut::<Layer>(image).filter(|_| frames.len() > 1) {
        layer.animation = Animation(std::mem::take(&mut frames));
        let bytes = crate::value::Native::bytes(layer);
        cx.heap.charge(bytes);
    }
    Ok(image)
}

/// Each frame, and the time at which it ends.
fn decode(bytes: &[u8]) -> Result<Vec<(Bitmap, f64)>, ImageError> {
    let bitmap = |image: &image::RgbaImage| Bitmap::from_rgba(image.width(), image.height(), image);
    let mut limits = Limits::default();
    (limits.max_image_width, limits.max_image_height) = (Some(MAX_SIDE), Some(MAX_SIDE));
    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    if reader.format() == Some(ImageFormat::Gif) {
        let mut decoder = GifDecoder::new(Cursor::new(bytes))?;
        decoder.set_limits(limits.clone())?;
        let (mut frames, mut end) = (Vec::new(), 0.0);
        for frame in decoder.into_frames() {
            let frame = frame?;
            limits.reserve(frame.buffer().len() as u64)?;
            // Browsers slow down a frame that asks for no time at all.
            end += Some(std::time::Duration::from(frame.delay()).as_secs_f64() * 1000.0)
                .filter(|&ms| ms > 10.0)
                .unwrap_or(100.0);
            frames.push((bitmap(frame.buffer()), end));
        }
        return Ok(frames);
    }
    reader.limits(limits.clone());
    let mut decoder = reader.into_decoder()?;
    limits.reserve(decoder.total_bytes())?;
    // A phone's photo says which way up it is.
    let orientation = decoder.orientation()?;
    let mut image = DynamicImage::from_decoder(decoder)?;
    image.apply_orientation(orientation);
    Ok(vec![(bitmap(&image.into_rgba8()), 0.0)])
}
