//! Saving pictures and data in the sketch's folder.

use std::io::Cursor;
use std::path::Path;

use image::{ImageFormat, Rgb, RgbImage, RgbaImage};

use super::Layer;
use super::layer::inside;
use crate::api::builtins::data::to_json::to_json;
use crate::api::{Args, Builtin, Context, Effects, Topic};
use crate::value::{Fault, Kind, Outcome};

pub static PICTURES: Topic = Topic {
    title: "Files",
    also_methods_of: &["Graphics", "Image"],
    functions: &[
        Builtin {
            name: "saveCanvas",
            forms: &["[graphics], [name], [extension]"],
            summary: "Saves the canvas in the sketch's folder, as png unless the name or the extension says jpg or webp. \
                      With no name, takes the first free one of untitled, untitled-2 and so on. \
                      A file that the sketch did not write is kept, and the new one gets a number.",
            example: "circle(50, 50, 60);\nsaveCanvas(\"ball\", \"png\");",
            effects: Effects::OUTSIDE.and(Effects::HEAP),
            run: save_picture,
        },
        Builtin {
            name: "save",
            forms: &["[thing], [name], [option]"],
            summary: "Saves the canvas, an image, an array of lines or a map, as `saveCanvas`, `saveStrings` or `saveJSON` would.",
            example: "circle(50, 50, 60);\nsave(\"ball.png\");",
            effects: Effects::OUTSIDE.and(Effects::HEAP),
            run: |cx, args| {
                let is_json = cx.heap.text(args.get(1)).is_some_and(|name| name.ends_with(".json"));
                match args.get(0).kind() {
                    Kind::Array if !is_json => save_strings(cx, args),
                    Kind::Array | Kind::Object => save_json(cx, args),
                    _ => save_picture(cx, args),
                }
            },
        },
    ],
    ..Topic::EMPTY
};

pub static DATA: Topic = Topic {
    title: "Files",
    also_methods_of: &["Graphics", "Image"],
    functions: &[
        Builtin {
            name: "saveStrings",
            forms: &["lines, name, [extension]"],
            summary: "Saves an array as a text file, a line for each item.",
            example: "saveStrings([\"one\", \"two\"], \"words.txt\");",
            effects: Effects::OUTSIDE.and(Effects::HEAP),
            run: save_strings,
        },
        Builtin {
            name: "saveJSON",
            forms: &["data, name, [compact]"],
            summary: "Saves maps and arrays as a JSON file.",
            example: "saveJSON(#{ best: 12 }, \"score.json\");",
            effects: Effects::OUTSIDE.and(Effects::HEAP),
            run: save_json,
        },
    ],
    ..Topic::EMPTY
};

/// The name at `args[index]`, with the extension that follows it, or its own, or `usual`.
fn file_name(cx: &Context, args: Args, index: usize, usual: &str) -> Outcome<String> {
    if index >= args.len() {
        return Ok(crate::api::free_name(cx.files.folder.as_deref(), "untitled", usual));
    }
    let name = args.text(&cx.heap, index)?;
    let own =
        Path::new(name).extension().and_then(|own| own.to_str()).filter(|own| own.starts_with(char::is_alphabetic));
    Ok(match (cx.heap.text(args.get(index + 1)).map(|given| given.trim_start_matches('.')), own) {
        (Some(given), own) if own != Some(given) => format!("{name}.{given}"),
        (_, Some(_)) => name.to_owned(),
        _ => format!("{name}.{usual}"),
    })
}

fn save_picture(cx: &mut Context, args: Args) -> Outcome {
    let is_layer = cx.heap.native::<Layer>(args.get(0)).is_some();
    let name = file_name(cx, args, is_layer.into(), "png")?;
    let bitmap = if is_layer { inside(cx, args, 0, |cx| Ok(cx.canvas.bitmap()))? } else { cx.canvas.bitmap() };
    let image = RgbaImage::from_raw(bitmap.width, bitmap.height, bitmap.to_rgba()).unwrap_or_default();
    let mut bytes = Cursor::new(Vec::new());
    let encoded = match ImageFormat::from_path(&name) {
        Ok(ImageFormat::Jpeg) => {
            over_black(&image).write_with_encoder(image::codecs::jpeg::JpegEncoder::new_with_quality(&mut bytes, 92))
        }
        Ok(format @ (ImageFormat::Png | ImageFormat::WebP | ImageFormat::Gif)) => image.write_to(&mut bytes, format),
        _ => {
            return Err(Fault::new(format!("A picture cannot be saved as {name}."))
                .hint("End the name in .png, .jpg or .webp."));
        }
    };
    encoded.map_err(|error| Fault::new(format!("{name} cannot be saved: {error}.")))?;
    // A stop may have cut the picture short.
    crate::stop::checkpoint();
    cx.save_file(&name, bytes.get_ref())
}

/// A JPEG has no transparency. Browsers save it as it would look on black.
fn over_black(image: &RgbaImage) -> RgbImage {
    RgbImage::from_fn(image.width(), image.height(), |x, y| {
        let [red, green, blue, alpha] = image[(x, y)].0;
        Rgb([red, green, blue].map(|channel| ((u32::from(channel) * u32::from(alpha) + 127) / 255) as u8))
    })
}

fn save_strings(cx: &mut Context, args: Args) -> Outcome {
    let mut text = String::new();
    for &line in args.array(&cx.heap, 0)? {
        cx.heap.write(&mut text, line);
        text.push('\n');
        crate::value::Heap::check_text_length(text.len())?;
    }
    let name = file_name(cx, args, 1, "txt")?;
    cx.save_file(&name, text.as_bytes())
}

fn save_json(cx: &mut Context, args: Args) -> Outcome {
    let json = to_json(&cx.heap, args.get(0))?;
    let text = if args.boolean_or(2, false)? { json.to_string() } else { format!("{json:#}") };
    let name = file_name(cx, args, 1, "json")?;
    cx.save_file(&name, text.as_bytes())
}
