//! Saving pictures and data in the sketch's folder.

mod encode;
mod frames;
mod gif;
mod recording;

use std::path::Path;

use super::Layer;
use super::layer::inside;
use crate::api::builtins::data::to_json::to_json;
use crate::api::builtins::tables::{is_table, save_table};
use crate::api::{Args, Builtin, Context, Effects, Topic, VectorFormat};
use crate::value::{Fault, Kind, Native, Outcome, Value};
use encode::{PixelFormat, encode_canvas};

pub static PICTURES: Topic = Topic {
    title: "Files",
    also_methods_of: &["Graphics", "Image"],
    functions: &[
        Builtin {
            name: "saveCanvas",
            forms: &["[graphics], [name], [extension]"],
            summary: "Saves the canvas in the sketch's folder, as png unless the name or the extension says jpg or webp, \
                      or svg or pdf for its shapes. \
                      With no name, takes the first free one of untitled, untitled-2 and so on. \
                      A file that the sketch did not write is kept, and the new one gets a number.",
            example: "circle(50, 50, 60);\nsaveCanvas(\"ball\", \"png\");",
            effects: Effects::OUTSIDE.and(Effects::HEAP),
            run: save_picture,
        },
        Builtin {
            name: "save",
            forms: &["[thing], [name], [option]"],
            summary: "Saves the canvas, an image, an array of lines, a map or a table, as `saveCanvas`, `saveStrings`, \
                      `saveJSON` or `saveTable` would.",
            example: "circle(50, 50, 60);\nsave(\"ball.png\");",
            effects: Effects::OUTSIDE.and(Effects::HEAP),
            run: |cx, args| {
                let is_json = cx.heap.text(args.get(1)).is_some_and(|name| name.ends_with(".json"));
                match args.get(0).kind() {
                    Kind::Array if !is_json => save_strings(cx, args),
                    Kind::Array | Kind::Object => save_json(cx, args),
                    _ if is_table(&cx.heap, args.get(0)) => save_table(cx, args),
                    _ => save_picture(cx, args),
                }
            },
        },
        Builtin {
            name: "saveGif",
            forms: &["name, duration, [options]"],
            summary: "Records the next `duration` seconds as a looping GIF, and starts `frameCount` again. \
                      The options are `units` (\"seconds\" or \"frames\"), `delay`, `reset`, `everyFrame` and `silent`.",
            example: "fn draw() {\n    background(220);\n    circle(frameCount % 100, 50, 20);\n}\n\nfn keyPressed() {\n    saveGif(\"ball\", 100, #{ units: \"frames\" });\n}",
            effects: Effects::OUTSIDE.and(Effects::HEAP),
            run: gif::save_gif,
        },
        Builtin {
            name: "saveFrames",
            forms: &["name, extension, [duration], [rate], [callback]"],
            summary: "Saves `rate` pictures a second for `duration` seconds, numbered from 0: 15 a second for 3 unless you say. \
                      With a callback, it saves nothing, and gives that an array of the pictures.",
            example: "fn draw() {\n    background(220);\n    circle(frameCount % 100, 50, 20);\n}\n\nfn keyPressed() {\n    saveFrames(\"frames/ball\", \"png\", 1, 5);\n}",
            effects: Effects::OUTSIDE.and(Effects::HEAP),
            run: frames::save_frames,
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
pub(in crate::api::builtins) fn file_name(cx: &Context, args: Args, index: usize, usual: &str) -> Outcome<String> {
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
    let save = |cx: &mut Context| match (PixelFormat::of(&name), VectorFormat::of(&name)) {
        (Some(format), _) => encode_canvas(cx, format, &name).and_then(|bytes| cx.save_file(&name, &bytes)),
        (_, Some(format)) => save_vectors(cx, format, &name),
        _ => Err(Fault::new(format!("A picture cannot be saved as {name}."))
            .hint("End the name in .png, .jpg, .webp, .svg or .pdf.")),
    };
    if is_layer { inside(cx, args, 0, save) } else { save(cx) }
}

fn save_vectors(cx: &mut Context, format: VectorFormat, name: &str) -> Outcome {
    let mut remark = None;
    cx.save_draft(name, |cx| {
        let (encoders, draft) = cx.files.draft(format.extension())?;
        remark = encoders.write_vectors(&mut cx.canvas, format, cx.first_seed, &draft)?;
        let is_image = cx.heap.native::<Layer>(cx.surface.owner).is_some_and(|layer| layer.class_name() == "Image");
        if !is_image && cx.canvas.has_lost_vectors() {
            remark = Some("holds the older drawing as pixels, since its shapes were not kept.".to_owned());
        }
        // A stop may have cut the picture short.
        crate::stop::checkpoint();
        Ok(draft)
    })?;
    remark.into_iter().for_each(|remark| cx.warn(|| Fault::new(format!("{name} {remark}"))));
    Ok(Value::UNIT)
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
