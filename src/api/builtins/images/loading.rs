//! Loading images and data from beside the sketch.

use std::path::Path;

use super::Layer;
use super::animation::Animation;
use super::decode::{Decoded, check_size, decode};
use super::layer::{LayerKind, new_layer};
use crate::api::builtins::data::from_json::{check_json_size, from_json};
use crate::api::state::files::unreadable;
use crate::api::{Args, Builtin, Context, Effects, Topic};
use crate::canvas::Canvas;
use crate::value::{Fault, Heap, Outcome, Value};

const MAX_IMAGE_FILE_BYTES: u64 = 300_000_000;

pub static TOPIC: Topic = Topic {
    title: "Files",
    functions: &[
        Builtin {
            name: "loadImage",
            forms: &["file, [then], [otherwise]"],
            summary: "Loads a PNG, JPEG, GIF, WebP or SVG file from the sketch's folder. It is ready at once. \
                      `then` is called with it, and `otherwise` with the error's message.",
            example: "let photo = loadImage(\"sample.png\");\nimage(photo, 20, 30);",
            effects: Effects::CALLS_BACK,
            run: |cx, args| with_callbacks(cx, args, load_image),
        },
        Builtin {
            name: "loadStrings",
            forms: &["file, [then], [otherwise]"],
            summary: "Loads a text file as an array of its lines.",
            example: "saveStrings([\"one\", \"two\"], \"words.txt\");\nprint(loadStrings(\"words.txt\"));",
            effects: Effects::CALLS_BACK,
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
            effects: Effects::CALLS_BACK,
            run: |cx, args| {
                with_callbacks(cx, args, |cx, name| {
                    let text = cx.load_text(name)?;
                    check_json_size(&text)?;
                    let json = serde_json::from_str(&text);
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
    let is_named_svg =
        path.extension().is_some_and(|end| ["svg", "svgz"].iter().any(|svg| end.eq_ignore_ascii_case(svg)));
    if is_named_svg && image::guess_format(&bytes).is_err() {
        return load_svg(cx, &path, &bytes);
    }
    let (first, animation) = match decode(&bytes).map_err(|refusal| unreadable(&path, refusal))? {
        Decoded::Still(bitmap) => (bitmap, Animation::default()),
        Decoded::Gif(gif) => Animation::start(gif),
    };
    let image = new_layer(cx, LayerKind::Image, Canvas::from_bitmap(&first, 1.0))?;
    cx.heap.charge(animation.bytes());
    if let Some(layer) = cx.heap.native_mut::<Layer>(image) {
        layer.animation = animation;
    }
    Ok(image)
}

fn load_svg(cx: &mut Context, path: &Path, bytes: &[u8]) -> Outcome {
    let vector = Canvas::read_svg(bytes).map_err(|error| unreadable(path, error))?;
    let [width, height] = vector.natural_size();
    check_size((width, height)).map_err(|refusal| unreadable(path, refusal))?;
    if let Some(linked) = vector.linked_file() {
        cx.warn(|| {
            Fault::new(format!("This SVG links to the picture {linked:?}, which is left out."))
                .hint("Embed the picture in the SVG, or load it with a `loadImage` of its own.")
        });
    }
    new_layer(cx, LayerKind::Image, vector.to_canvas(width, height))
}
