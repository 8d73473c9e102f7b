//! Choosing and loading fonts, and asking them about the shapes of letters.

use glam::DVec2;
use vello_common::kurbo::PathEl;

use super::text::{PLACED_TEXT, bounds, place, shown};
use super::{Modes, constants, draw, drawn, mode_setting, setting};
use crate::api::{Args, Builtin, Constants, Context, Effects, Owner, Topic};
use crate::canvas::{Canvas, CanvasSetting, Contour, Emphasis, Font, OutlinePoint, TextPlace, TextStyle, TextWrap};
use crate::value::{Fault, Heap, Native, Outcome, Value};

const MOST_FONT_BYTES: u64 = 200_000_000;
const MOST_POINTS: f64 = 1_000_000.0;

const EMPHASES: [(&str, &str, Emphasis); 4] = [
    ("NORMAL", "normal", Emphasis::Normal),
    ("BOLD", "bold", Emphasis::Bold),
    ("ITALIC", "italic", Emphasis::Italic),
    ("BOLDITALIC", "bold italic", Emphasis::BoldItalic),
];
const WRAPS: [(&str, &str, TextWrap); 2] = [("WORD", "WORD", TextWrap::Word), ("CHAR", "CHAR", TextWrap::Character)];
const DIRECTIONS: [(&str, &str, bool); 3] =
    [("\"ltr\"", "ltr", false), ("\"rtl\"", "rtl", true), ("\"inherit\"", "inherit", false)];
const SAMPLED_TEXT: &[&str] =
    &["value, x, y, [options]", "value, x, y, maxWidth, [options]", "value, x, y, maxWidth, maxHeight, [options]"];

impl Native for Font {
    fn class_name(&self) -> &'static str {
        "Font"
    }

    fn duplicate(&self) -> Box<dyn Native> {
        Box::new(self.clone())
    }

    fn display(&self) -> String {
        format!("Font({})", self.name())
    }

    fn bytes(&self) -> usize {
        self.file_size().unwrap_or(0)
    }
}

pub static TOPIC: Topic = Topic {
    title: "Text",
    also_methods_of: &["Graphics"],
    functions: &[
        Builtin {
            name: "textFont",
            forms: &["[font], [size]"],
            summary: "Sets the font: \"sans-serif\", \"serif\", \"monospace\", the name of an installed one, \
                      or one from `loadFont`. With no argument, returns it.",
            example: "textFont(\"monospace\", 20);\ntext(\"code\", 10, 50);",
            effects: Effects::styles(CanvasSetting::TextFont, 1)
                .and(Effects::styles(CanvasSetting::TextSize, 2))
                .and(Effects::HEAP),
            run: text_font,
        },
        Builtin {
            name: "textStyle",
            forms: &["[style]"],
            summary: "Makes text NORMAL, BOLD, ITALIC or BOLDITALIC. With no argument, returns which it is.",
            example: "textStyle(BOLD);\ntext(\"Look!\", 10, 50);",
            effects: Effects::styles(CanvasSetting::TextEmphasis, 1),
            run: |cx, args| text_mode(cx, args, &EMPHASES, |style| &mut style.emphasis),
        },
        Builtin {
            name: "textWeight",
            forms: &["[weight]"],
            summary: "Sets how heavy letters are: 400 is regular and 700 bold, and a variable font has all between. \
                      With no argument, returns it.",
            example: "textWeight(700);\ntext(\"Heavy\", 10, 50);",
            effects: Effects::styles(CanvasSetting::TextWeight, 1),
            run: |cx, args| setting(cx, args, cx.canvas.style().text.weight().into(), Canvas::text_weight),
        },
        Builtin {
            name: "textWrap",
            forms: &["[mode]"],
            summary: "Sets whether text in a box breaks after a WORD or after any CHAR. With no argument, returns it.",
            example: "textWrap(CHAR);\ntext(\"Antidisestablishmentarianism\", 10, 10, 80);",
            effects: Effects::styles(CanvasSetting::TextWrap, 1),
            run: |cx, args| text_mode(cx, args, &WRAPS, |style| &mut style.wrap),
        },
        Builtin {
            name: "textDirection",
            forms: &["[direction]"],
            summary: "Sets whether a line as a whole reads from the left, \"ltr\", or from the right, \"rtl\". \
                      With no argument, returns it.",
            example: "textDirection(\"rtl\");\ntext(\"שלום!\", 10, 50);",
            effects: Effects::styles(CanvasSetting::TextDirection, 1),
            run: |cx, args| text_mode(cx, args, &DIRECTIONS, |style| &mut style.right_to_left),
        },
    ],
    constants: &[
        Constants { summary: "For `textStyle`.", values: &constants(&EMPHASES) },
        Constants { summary: "For `textWrap`.", values: &constants(&WRAPS) },
    ],
    ..Topic::EMPTY
};

pub static LOADING: Topic = Topic {
    title: "Text",
    functions: &[Builtin {
        name: "loadFont",
        forms: &["path, [onLoad]"],
        summary: "Reads a TTF or OTF file from the sketch's folder, for `textFont`. \
                      A function given as well is called with the font.",
        example: "fn title() {\n    textFont(loadFont(\"fancy.ttf\"), 24);\n    text(\"Title\", 10, 50);\n}\n\n\
                      fn setup() {}",
        effects: Effects::CALLS_BACK,
        run: load_font,
    }],
    ..Topic::EMPTY
};

pub static METHODS: Topic = Topic {
    title: "Text",
    owner: Owner::Class("Font"),
    functions: &[
        Builtin {
            name: "textToPoints",
            forms: SAMPLED_TEXT,
            summary: "Points along the edges of a text at the current size, each with `x`, `y` and `angle`. \
                      The option `sampleFactor` is how many there are to a pixel, 0.1 unless given, and \
                      `simplifyThreshold` drops those where the edge turns by fewer radians.",
            example: "textSize(80);\nfor p in textFont().textToPoints(\"S\", 20, 80, #{ sampleFactor: 0.3 }) {\n    \
                      point(p.x, p.y);\n}",
            effects: Effects::HEAP,
            run: |cx, args| {
                let points = sample(cx, args)?.concat();
                Ok(cx.heap.new_array(points))
            },
        },
        Builtin {
            name: "textToContours",
            forms: SAMPLED_TEXT,
            summary: "Like `textToPoints`, but with an array of points for each closed edge.",
            example: "print(textFont().textToContours(\"B\", 20, 80).len());",
            effects: Effects::HEAP,
            run: |cx, args| {
                let contours = sample(cx, args)?.into_iter().map(|points| cx.heap.new_array(points)).collect();
                Ok(cx.heap.new_array(contours))
            },
        },
        Builtin {
            name: "textToPaths",
            forms: SAMPLED_TEXT,
            summary: "The edges of a text as an array of steps. Each is an array: \"M\" or \"L\" and a point to move or \
                      draw a line to, \"Q\" or \"C\" and the two or three points of a curve, or \"Z\" to close an edge.",
            example: "textSize(80);\nfor step in textFont().textToPaths(\"A\", 20, 80) {\n    \
                      if step[0] == \"L\" {\n        circle(step[1], step[2], 4);\n    }\n}",
            effects: Effects::HEAP,
            run: text_to_paths,
        },
        Builtin {
            name: "textBounds",
            forms: PLACED_TEXT,
            summary: "What the function `textBounds` would give with this font.",
            example: "print(textFont().textBounds(\"Hello\", 10, 50).w);",
            effects: Effects::HEAP,
            run: |cx, args| with_font(cx, args, |cx| bounds(cx, args, 1, Canvas::text_bounds)),
        },
        Builtin {
            name: "fontBounds",
            forms: PLACED_TEXT,
            summary: "What the function `fontBounds` would give with this font.",
            example: "print(textFont().fontBounds(\"Hello\", 10, 50).h);",
            effects: Effects::HEAP,
            run: |cx, args| with_font(cx, args, |cx| bounds(cx, args, 1, Canvas::font_bounds)),
        },
    ],
    properties: &[
        Builtin {
            name: "name",
            forms: &[],
            summary: "What the font is called.",
            example: "print(textFont().name);",
            effects: Effects::READS,
            run: |cx, args| {
                let name = args.native::<Font>(&cx.heap, 0, "a font")?.name().to_owned();
                Ok(cx.heap.new_text(name))
            },
        },
        Builtin {
            name: "isFromFile",
            forms: &[],
            summary: "Whether the font came from `loadFont`.",
            example: "print(textFont().isFromFile);",
            effects: Effects::READS,
            run: |cx, args| Ok(args.native::<Font>(&cx.heap, 0, "a font")?.file_size().is_some().into()),
        },
    ],
    ..Topic::EMPTY
};

/// Sets one of the text's modes, or with no argument returns its word.
fn text_mode<T: Copy + PartialEq>(
    cx: &mut Context,
    args: Args,
    modes: &Modes<T>,
    field: fn(&mut TextStyle) -> &mut T,
) -> Outcome {
    let current = *field(&mut cx.canvas.style_mut().text);
    mode_setting(cx, args, modes, current, |canvas, mode| *field(&mut canvas.style_mut().text) = mode)
}

fn text_font(cx: &mut Context, args: Args) -> Outcome {
    if args.is_empty() {
        return Ok(cx.heap.new_native(cx.canvas.style().text.font.clone()));
    }
    let font = match cx.heap.text(args.get(0)) {
        Some(name) => Font::named(name).ok_or_else(|| name.to_owned()),
        None => Ok(args.native::<Font>(&cx.heap, 0, "a font or the name of one")?.clone()),
    };
    cx.canvas.style_mut().text.font = font.unwrap_or_else(|name| {
        cx.warn(|| {
            Fault::new(format!("No font called \"{name}\" is installed, so \"serif\" is used."))
                .hint("To use a font file, put it beside the sketch and write `textFont(loadFont(\"name.ttf\"))`.")
        });
        Font::named("serif").unwrap_or_default()
    });
    let size = args.number_or(1, cx.canvas.style().text.size())?;
    draw(cx, |canvas| canvas.text_size(size))
}

fn load_font(cx: &mut Context, args: Args) -> Outcome {
    let name = args.text(&cx.heap, 0)?.to_owned();
    let (_, bytes) = cx.load_file(&name, MOST_FONT_BYTES)?;
    let font = Font::from_bytes(bytes).map_err(|error| {
        Fault::new(format!("\"{name}\" cannot be used as a font: {error}.")).hint("Use a .ttf or .otf file.")
    })?;
    let font = cx.heap.new_native(font);
    if args.len() > 1 {
        let on_load = args.function(1)?;
        let wanted = cx.parameter_count(on_load).min(1);
        cx.keeping(font, |cx| cx.call(on_load, &[font][..wanted]))?;
    }
    Ok(font)
}

/// Does `work` with a method's receiver as the canvas's font.
fn with_font<T>(cx: &mut Context, args: Args, work: impl FnOnce(&mut Context) -> Outcome<T>) -> Outcome<T> {
    let font = args.native::<Font>(&cx.heap, 0, "a font")?.clone();
    let before = std::mem::replace(&mut cx.canvas.style_mut().text.font, font);
    let result = work(cx);
    cx.canvas.style_mut().text.font = before;
    result
}

/// The map of options at the end of a call of one of the `textTo` methods, if there is one.
fn options(cx: &Context, args: Args) -> Option<Value> {
    args.0.last().copied().filter(|&last| args.len() > 4 && cx.heap.shape_of(last).is_some())
}

/// Has `trace` find the edges of the text in such a call.
fn edges<T>(cx: &mut Context, args: Args, trace: fn(&mut Canvas, &str, TextPlace) -> T) -> Outcome<T> {
    let place = place(Args(&args.0[..args.len() - usize::from(options(cx, args).is_some())]), 2)?;
    let edges = with_font(cx, args, |cx| Ok(trace(&mut cx.canvas, &shown(&cx.heap, args.get(1))?, place)))?;
    drawn(cx)?;
    Ok(edges)
}

fn text_to_paths(cx: &mut Context, args: Args) -> Outcome {
    let path = edges(cx, args, Canvas::text_path)?;
    if path.len() as f64 > MOST_POINTS {
        return Err(Fault::new(format!("This text would have more than the limit of {MOST_POINTS} steps.")));
    }
    let to_value = |element| {
        let (letter, points): (_, &[_]) = match element {
            PathEl::MoveTo(to) => ("M", &[to]),
            PathEl::LineTo(to) => ("L", &[to]),
            PathEl::QuadTo(control, to) => ("Q", &[control, to]),
            PathEl::CurveTo(first, second, to) => ("C", &[first, second, to]),
            PathEl::ClosePath => ("Z", &[]),
        };
        let numbers = points.iter().flat_map(|point| [point.x, point.y]).map(Value::number);
        let step = [cx.heap.names.intern(letter).text()].into_iter().chain(numbers).collect();
        cx.heap.new_array(step)
    };
    let steps = path.into_iter().map(to_value).collect();
    Ok(cx.heap.new_array(steps))
}

/// The points of each contour, for a call of `textToPoints` or `textToContours`.
fn sample(cx: &mut Context, args: Args) -> Outcome<Vec<Vec<Value>>> {
    let option = |name, default| match options(cx, args).and_then(|options| cx.heap.entry(options, name)) {
        Some(value) => (value.as_number().filter(|number| *number >= 0.0))
            .ok_or_else(|| Fault::new(format!("`{name}` must be a number that is 0 or more."))),
        None => Ok(default),
    };
    let (density, least_turn) = (option("sampleFactor", 0.1)?, option("simplifyThreshold", 0.0)?);
    let contours = edges(cx, args, Canvas::text_contours)?;

    let counts: Vec<_> = contours.iter().map(|contour| (contour.length() * density).ceil().max(1.0)).collect();
    if counts.iter().sum::<f64>() > MOST_POINTS {
        return Err(Fault::new(format!("This text would have more than the limit of {MOST_POINTS} points."))
            .hint("Use a smaller `sampleFactor`."));
    }
    let to_values = |(contour, count): (&Contour, f64)| {
        let to_value = |OutlinePoint { at, angle }| {
            let angle = cx.angle_mode.in_own_unit(angle);
            numbers_map(&mut cx.heap, [("x", at.x), ("y", at.y), ("angle", angle), ("alpha", angle)])
        };
        simplified(contour.sample(count as usize), least_turn).into_iter().map(to_value).collect()
    };
    Ok(contours.iter().zip(counts).map(to_values).collect())
}

/// Leaves out the points where the edge turns by less than `least_turn`.
fn simplified(mut points: Vec<OutlinePoint>, least_turn: f64) -> Vec<OutlinePoint> {
    let places: Vec<_> = points.iter().map(|point| point.at).collect();
    let (mut kept, mut next) = (None, 0);
    points.retain(|point| {
        next += 1;
        let straight = least_turn > 0.0
            && kept.zip(places.get(next)).is_some_and(|(from, &to): (DVec2, _)| {
                let (before, after) = (point.at - from, to - point.at);
                before.perp_dot(after).atan2(before.dot(after)).abs() < least_turn
            });
        if !straight {
            kept = Some(point.at);
        }
        !straight
    });
    points
}

pub(super) fn numbers_map<const N: usize>(heap: &mut Heap, entries: [(&str, f64); N]) -> Value {
    let map = heap.new_map();
    for (key, number) in entries {
        heap.put_entry(map, key, Value::number(number));
    }
    map
}
