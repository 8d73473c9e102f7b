//! Choosing colours to draw with.

use super::{constants, draw, optional_number};
use crate::api::{Args, Builtin, Constants, Context, Effects, Topic};
use crate::canvas::{CanvasSetting, Color, ColorMode, ColorSpace};
use crate::value::{Fault, Kind, Outcome, Value};

/// The forms of everything that takes a colour. `color` is a colour, a CSS string or an array of numbers.
pub(in crate::api) const COLOR_FORMS: &[&str] = &["gray, [alpha]", "v1, v2, v3, [alpha]", "color"];

const SPACES: [(&str, &str, ColorSpace); 8] = [
    ("RGB", "rgb", ColorSpace::Rgb),
    ("HSB", "hsb", ColorSpace::Hsb),
    ("HSL", "hsl", ColorSpace::Hsl),
    ("HWB", "hwb", ColorSpace::Hwb),
    ("LAB", "lab", ColorSpace::Lab),
    ("LCH", "lch", ColorSpace::Lch),
    ("OKLAB", "oklab", ColorSpace::Oklab),
    ("OKLCH", "oklch", ColorSpace::Oklch),
];

pub static TOPIC: Topic = Topic {
    title: "Color",
    also_methods_of: &["Graphics"],
    functions: &[
        Builtin {
            name: "fill",
            forms: COLOR_FORMS,
            summary: "Sets the colour inside shapes and of text: a grey; red, green and blue; \
                      a string such as \"tomato\" or \"#f80\"; or a colour from `color`.",
            example: "fill(255, 120, 0);\ncircle(40, 50, 50);\nfill(0, 100);\ncircle(65, 50, 50);",
            effects: Effects::styles(CanvasSetting::Fill, 0),
            run: |cx, args| {
                let color = read_color(cx, args)?;
                draw(cx, |canvas| canvas.fill(color))
            },
        },
        Builtin {
            name: "noFill",
            forms: &[""],
            summary: "Leaves the inside of shapes empty.",
            example: "noFill();\ncircle(40, 50, 50);\ncircle(60, 50, 50);",
            effects: Effects::styles(CanvasSetting::Fill, 0),
            run: |cx, _| draw(cx, |canvas| canvas.no_fill()),
        },
        Builtin {
            name: "stroke",
            forms: COLOR_FORMS,
            summary: "Sets the colour of points, lines and outlines, in the same ways as `fill`.",
            example: "stroke(\"teal\");\nline(10, 10, 90, 90);",
            effects: Effects::styles(CanvasSetting::Stroke, 0),
            run: |cx, args| {
                let color = read_color(cx, args)?;
                draw(cx, |canvas| canvas.stroke(color))
            },
        },
        Builtin {
            name: "noStroke",
            forms: &[""],
            summary: "Draws shapes without an outline. Points and lines vanish.",
            example: "background(0);\nnoStroke();\nsquare(25, 25, 50);",
            effects: Effects::styles(CanvasSetting::Stroke, 0),
            run: |cx, _| draw(cx, |canvas| canvas.no_stroke()),
        },
        Builtin {
            name: "colorMode",
            forms: &["", "mode, [max]", "mode, max1, max2, max3, [maxAlpha]"],
            summary: "Sets what the three numbers of a colour mean, and how high each goes. RGB starts with 255 \
                      for all. HSB, HSL and HWB start with 360, 100 and 100; LCH and OKLCH with 100, 150 and 360; \
                      LAB and OKLAB with 100, then -125 to 125 twice. Outside RGB, alpha goes to 1. Returns the mode.",
            example: "colorMode(HSB);\nfor x in 0..100 {\n    stroke(x * 3.6, 90, 100);\n    line(x, 0, x, 100);\n}",
            effects: Effects::styles(CanvasSetting::ColorMode, 1),
            run: color_mode,
        },
    ],
    constants: &[Constants {
        summary: "For `colorMode`: red, green and blue; hue and saturation with brightness or lightness; hue, \
                  whiteness and blackness; or lightness with two colour axes (LAB), or with chroma and hue (LCH).",
        values: &constants(&SPACES),
    }],
    ..Topic::EMPTY
};

fn color_mode(cx: &mut Context, args: Args) -> Outcome {
    let mut mode = *cx.canvas.style().color_mode;
    if !args.is_empty() {
        mode.space = args.mode(&cx.heap, 0, &SPACES)?;
    }
    let mut ranges = mode.ranges(mode.space);
    for index in 1..args.len() {
        let max = args.number(index)?;
        if !(max > 0.0 && max.is_finite()) {
            return Err(args.wrong(index, "a number above 0"));
        }
        ranges[index - 1] = max;
    }
    if args.len() > 1 {
        mode.set_ranges(if args.len() == 2 { [ranges[0]; 4] } else { ranges });
    }
    cx.canvas.style_mut().color_mode = mode.into();
    Ok(cx.heap.new_text(SPACES[mode.space as usize].1))
}

/// The colour that all of `args` describe, in one of the [`COLOR_FORMS`].
#[inline(always)]
pub(in crate::api) fn read_color(cx: &mut Context, args: Args) -> Outcome<Color> {
    if args.get(0).as_number().is_some() {
        return from_numbers(&cx.canvas.style().color_mode, args);
    }
    let color = color_at(cx, args, 0)?;
    match args.len() {
        1 => {}
        2 => cx.warn(|| {
            Fault::new("As in p5.js, an alpha after a ready-made colour has no effect.")
                .hint("Keep the colour from `color(…)` in a variable, and call its `setAlpha`.")
        }),
        _ => return Err(args.wrong(0, "a number")),
    }
    Ok(color)
}

/// The colour that one argument stands for.
#[inline(always)]
pub(in crate::api) fn color_at(cx: &Context, args: Args, index: usize) -> Outcome<Color> {
    let described;
    Ok(*match cx.heap.color(args.get(index)) {
        Some(color) => color,
        None => {
            described = described_color(cx, args, index)?;
            &described
        }
    })
}

fn described_color(cx: &Context, args: Args, index: usize) -> Outcome<Color> {
    let (value, mode) = (args.get(index), &cx.canvas.style().color_mode);
    let from_parts = |parts: &[Value]| from_numbers(mode, Args(parts)).ok();
    if let Some(&color) = cx.parsed_colors.borrow().get(&value) {
        return Ok(color);
    }
    if let Some(css) = cx.heap.text(value) {
        let color = Color::parse(css).ok_or_else(|| unknown_color(css))?;
        cx.parsed_colors.borrow_mut().extend(value.is(Kind::Literal).then_some((value, color)));
        Ok(color)
    } else {
        let color = match cx.heap.array(value) {
            Some(parts) if parts.len() <= 4 => from_parts(parts),
            _ => from_parts(&[value]),
        };
        color.ok_or_else(|| args.wrong(index, "a number, a colour, a string or an array of 1 to 4 numbers"))
    }
}

#[inline(always)]
fn from_numbers(mode: &ColorMode, args: Args) -> Outcome<Color> {
    let alpha = |index| optional_number(args, index);
    Ok(if args.len() < 3 { mode.gray(args.number(0)?, alpha(1)?) } else { mode.color(args.numbers(0)?, alpha(3)?) })
}

#[cold]
fn unknown_color(css: &str) -> Box<Fault> {
    let shown: String = css.chars().take(40).collect();
    Fault::new(format!("\"{shown}\" is not a colour."))
        .hint("Use a name such as \"tomato\", or a code such as \"#ff6347\".")
        .suggest(&shown, Color::names())
}
