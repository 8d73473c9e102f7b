//! Writing on the canvas.

use std::borrow::Cow;

use vello_common::kurbo::Rect;

use super::fonts::numbers_map;
use super::{constants, draw, drawn, mode_or, mode_word, optional_number, setting};
use crate::api::{Args, Builtin, Constants, Context, Effects, Topic};
use crate::canvas::{Canvas, CanvasSetting, HorizontalAlign, TextPlace, TextStyle, VerticalAlign};
use crate::value::{Fault, Heap, Outcome, Value};

/// A novel. Laying out text cannot be interrupted, and takes far more memory than the string.
const MAX_DRAWN_BYTES: usize = 1_000_000;

pub(super) const PLACED_TEXT: &[&str] = &["value, x, y, [maxWidth], [maxHeight]"];

const HORIZONTAL: [(&str, &str, HorizontalAlign); 3] = [
    ("LEFT", "left", HorizontalAlign::Left),
    ("CENTER", "center", HorizontalAlign::Center),
    ("RIGHT", "right", HorizontalAlign::Right),
];
const VERTICAL: [(&str, &str, VerticalAlign); 4] = [
    ("TOP", "top", VerticalAlign::Top),
    ("CENTER", "center", VerticalAlign::Center),
    ("BASELINE", "alphabetic", VerticalAlign::Baseline),
    ("BOTTOM", "bottom", VerticalAlign::Bottom),
];

pub static TOPIC: Topic = Topic {
    title: "Text",
    also_methods_of: &["Graphics"],
    functions: &[
        Builtin {
            name: "text",
            forms: PLACED_TEXT,
            summary: "Writes a string or any other value in the fill colour, standing on the point given. \
                      With a width, it wraps inside a box whose top left is that point.",
            example: "text(\"Hello\", 10, 20);\ntext(\"A longer line wraps in its box.\", 10, 35, 80);",
            effects: Effects::DRAWS,
            run: |cx, args| {
                cx.canvas.text_at(&shown(&cx.heap, args.get(0))?, place(args, 1)?);
                drawn(cx)
            },
        },
        Builtin {
            name: "textSize",
            forms: &["[size]"],
            summary: "Sets how large text is. It starts at 12. With no argument, returns it.",
            example: "textSize(32);\ntext(\"Big\", 10, 60);",
            effects: Effects::styles(CanvasSetting::TextSize, 1),
            run: |cx, args| setting(cx, args, cx.canvas.style().text.size(), Canvas::text_size),
        },
        Builtin {
            name: "textLeading",
            forms: &["[distance]"],
            summary: "Sets the distance from one line of text to the next. With no argument, returns it.",
            example: "textLeading(30);\ntext(\"one\\ntwo\", 10, 30);",
            effects: Effects::styles(CanvasSetting::TextLeading, 1),
            run: |cx, args| setting(cx, args, cx.canvas.style().text.leading(), Canvas::text_leading),
        },
        Builtin {
            name: "textAlign",
            forms: &["", "horizontal, [vertical]"],
            summary: "Sets which part of the text lies at the point given: LEFT, CENTER or RIGHT, \
                      and TOP, CENTER, BASELINE or BOTTOM. With no argument, returns a map of `horizontal` and `vertical`.",
            example: "textAlign(CENTER, CENTER);\ntext(\"middle\", 50, 50);",
            effects: Effects::styles(CanvasSetting::TextAlign, 1).and(Effects::HEAP),
            run: |cx, args| {
                if args.is_empty() {
                    return Ok(alignment(cx));
                }
                let horizontal = args.mode(&cx.heap, 0, &HORIZONTAL)?;
                let vertical = mode_or(cx, args, 1, &VERTICAL, cx.canvas.style().text.vertical)?;
                draw(cx, |canvas| canvas.text_align(horizontal, vertical))
            },
        },
        Builtin {
            name: "textWidth",
            forms: &["value"],
            summary: "How wide the letters of a text are, not counting spaces at its ends.",
            example: "text(\"underlined\", 10, 50);\nline(10, 53, 10 + textWidth(\"underlined\"), 53);",
            effects: Effects::READS,
            run: |cx, args| measure(cx, args, Canvas::text_width),
        },
        Builtin {
            name: "fontWidth",
            forms: &["value"],
            summary: "How far along a text reaches, spaces included: where the next word would start.",
            example: "text(\"one \", 10, 50);\ntext(\"two\", 10 + fontWidth(\"one \"), 50);",
            effects: Effects::READS,
            run: |cx, args| measure(cx, args, Canvas::font_width),
        },
        Builtin {
            name: "textAscent",
            forms: &["[value]"],
            summary: "How far a text rises above the line it stands on, or with no argument how far the font can.",
            example: "text(\"Tall\", 10, 50);\nline(0, 50 - textAscent(), 100, 50 - textAscent());",
            effects: Effects::READS,
            run: |cx, args| match args.len() {
                0 => Ok(Value::number(cx.canvas.font_ascent())),
                _ => measure(cx, args, Canvas::text_ascent),
            },
        },
        Builtin {
            name: "textDescent",
            forms: &["[value]"],
            summary: "How far a text hangs below the line it stands on, or with no argument how far the font can.",
            example: "text(\"gypsy\", 10, 50);\nline(0, 50 + textDescent(), 100, 50 + textDescent());",
            effects: Effects::READS,
            run: |cx, args| match args.len() {
                0 => Ok(Value::number(cx.canvas.font_descent())),
                _ => measure(cx, args, Canvas::text_descent),
            },
        },
        Builtin {
            name: "fontAscent",
            forms: &["[value]"],
            summary: "How far the font can rise above the line it stands on, whatever the text.",
            example: "text(\"ace\", 10, 50);\nline(0, 50 - fontAscent(), 100, 50 - fontAscent());",
            effects: Effects::READS,
            run: |cx, _| Ok(Value::number(cx.canvas.font_ascent())),
        },
        Builtin {
            name: "fontDescent",
            forms: &["[value]"],
            summary: "How far the font can hang below the line it stands on, whatever the text.",
            example: "text(\"ace\", 10, 50);\nline(0, 50 + fontDescent(), 100, 50 + fontDescent());",
            effects: Effects::READS,
            run: |cx, _| Ok(Value::number(cx.canvas.font_descent())),
        },
        Builtin {
            name: "textBounds",
            forms: PLACED_TEXT,
            summary: "The tightest box around what `text` would write, as a map with `x`, `y`, `w` and `h`.",
            example: "let b = textBounds(\"Snug\", 10, 50);\nrect(b.x, b.y, b.w, b.h);\ntext(\"Snug\", 10, 50);",
            effects: Effects::HEAP,
            run: |cx, args| bounds(cx, args, 0, Canvas::text_bounds),
        },
        Builtin {
            name: "fontBounds",
            forms: PLACED_TEXT,
            summary: "Like `textBounds`, but as tall as the font and with spaces counted, so it suits a button.",
            example: "let b = fontBounds(\"Play\", 10, 50);\nrect(b.x, b.y, b.w, b.h);\ntext(\"Play\", 10, 50);",
            effects: Effects::HEAP,
            run: |cx, args| bounds(cx, args, 0, Canvas::font_bounds),
        },
    ],
    constants: &[
        Constants { summary: "For the first argument of `textAlign`.", values: &constants(&HORIZONTAL) },
        Constants { summary: "For the second argument of `textAlign`.", values: &constants(&VERTICAL) },
    ],
    ..Topic::EMPTY
};

pub(super) fn shown(heap: &Heap, value: Value) -> Outcome<Cow<'_, str>> {
    let text = heap.text(value).map_or_else(|| heap.display(value).into(), Cow::Borrowed);
    if text.len() > MAX_DRAWN_BYTES {
        return Err(Fault::limit(format!("One call can draw or measure at most {MAX_DRAWN_BYTES} bytes of text."))
            .hint("Use `slice` to take the part that fits on the canvas."));
    }
    Ok(text)
}

fn alignment(cx: &mut Context) -> Value {
    let TextStyle { horizontal, vertical, .. } = cx.canvas.style().text;
    let (horizontal, vertical) = (mode_word(cx, &HORIZONTAL, horizontal), mode_word(cx, &VERTICAL, vertical));
    let map = cx.heap.new_map();
    cx.heap.put_entry(map, "horizontal", horizontal);
    cx.heap.put_entry(map, "vertical", vertical);
    map
}

fn measure(cx: &mut Context, args: Args, measure: fn(&mut Canvas, &str) -> f64) -> Outcome {
    Ok(Value::number(measure(&mut cx.canvas, &shown(&cx.heap, args.get(0))?)))
}

/// The point, and perhaps the width and the height, that start at argument `first`.
pub(super) fn place(args: Args, first: usize) -> Outcome<TextPlace> {
    Ok(TextPlace {
        at: args.numbers(first)?.into(),
        width: optional_number(args, first + 2)?,
        height: optional_number(args, first + 3)?,
    })
}

/// A box around the text that is argument `first`.
pub(super) fn bounds(
    cx: &mut Context,
    args: Args,
    first: usize,
    of: fn(&mut Canvas, &str, TextPlace) -> Rect,
) -> Outcome {
    let area = of(&mut cx.canvas, &shown(&cx.heap, args.get(first))?, place(args, first + 1)?);
    drawn(cx)?;
    Ok(numbers_map(&mut cx.heap, [("x", area.x0), ("y", area.y0), ("w", area.width()), ("h", area.height())]))
}
