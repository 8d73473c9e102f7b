//! Colours as values: making, mixing, reading and changing them.

use super::color::{COLOR_FORMS, color_at, read_color};
use crate::api::{Args, Builtin, Context, Effects, Owner, Topic};
use crate::canvas::Color;
use crate::canvas::ColorSpace::{self, Hsb, Hsl, Rgb};
use crate::value::{Outcome, Value};

pub static TOPIC: Topic = Topic {
    title: "Color",
    also_methods_of: &["Graphics"],
    functions: &[
        Builtin {
            name: "color",
            forms: COLOR_FORMS,
            summary: "Makes a colour to keep in a variable, from the same arguments as `fill`.",
            example: "let sky = color(120, 180, 255);\nbackground(sky);",
            effects: Effects::READS,
            run: |cx, args| {
                let color = read_color(cx, args)?;
                Ok(cx.heap.new_color(color))
            },
        },
        Builtin {
            name: "lerpColor",
            forms: &["from, to, amount"],
            summary: "Mixes two colours in the current colour mode. An amount of 0 gives the first, and 1 the second.",
            example: "background(lerpColor(color(\"gold\"), color(\"crimson\"), 0.5));",
            effects: Effects::READS,
            run: |cx, args| {
                let (from, to) = (color_at(cx, args, 0)?, color_at(cx, args, 1)?);
                let mixed = from.lerp(to, args.number(2)?, cx.canvas.style().color_mode.space);
                Ok(cx.heap.new_color(mixed))
            },
        },
        Builtin {
            name: "paletteLerp",
            forms: &["stops, amount"],
            summary: "Picks a colour from a gradient. Each stop is an array of a colour and its position, in rising order.",
            example: "background(paletteLerp([[\"navy\", 0], [\"teal\", 0.3], [\"gold\", 1]], 0.6));",
            effects: Effects::READS,
            run: palette_lerp,
        },
        Builtin {
            name: "red",
            forms: &["color"],
            summary: "How much red a colour has, normally from 0 to 255.",
            example: "print(red(color(\"tomato\")));",
            effects: Effects::READS,
            run: |cx, args| channel(cx, args, 0, |_| Rgb),
        },
        Builtin {
            name: "green",
            forms: &["color"],
            summary: "How much green a colour has, normally from 0 to 255.",
            example: "print(green(color(\"tomato\")));",
            effects: Effects::READS,
            run: |cx, args| channel(cx, args, 1, |_| Rgb),
        },
        Builtin {
            name: "blue",
            forms: &["color"],
            summary: "How much blue a colour has, normally from 0 to 255.",
            example: "print(blue(color(\"tomato\")));",
            effects: Effects::READS,
            run: |cx, args| channel(cx, args, 2, |_| Rgb),
        },
        Builtin {
            name: "alpha",
            forms: &["color"],
            summary: "How opaque a colour is, on the range of the mode that it was made in.",
            example: "print(alpha(color(0, 100)));",
            effects: Effects::READS,
            run: |cx, args| {
                let color = color_at(cx, args, 0)?;
                Ok(Value::number(color.alpha() * range(cx, color.space(), 3)))
            },
        },
        Builtin {
            name: "hue",
            forms: &["color"],
            summary: "Where a colour lies on the colour wheel, normally from 0 to 360.",
            example: "print(hue(color(\"teal\")));",
            effects: Effects::READS,
            run: |cx, args| channel(cx, args, 0, hue_space),
        },
        Builtin {
            name: "saturation",
            forms: &["color"],
            summary: "How vivid a colour is, normally from 0 to 100. It is HSL's measure unless the colour is HSB.",
            example: "print(saturation(color(200, 150, 150)));",
            effects: Effects::READS,
            run: |cx, args| channel(cx, args, 1, hue_space),
        },
        Builtin {
            name: "brightness",
            forms: &["color"],
            summary: "A colour's brightness in HSB, normally from 0 for black to 100.",
            example: "print(brightness(color(\"teal\")));",
            effects: Effects::READS,
            run: |cx, args| channel(cx, args, 2, |_| Hsb),
        },
        Builtin {
            name: "lightness",
            forms: &["color"],
            summary: "A colour's lightness in HSL, normally from 0 for black to 100 for white.",
            example: "print(lightness(color(\"teal\")));",
            effects: Effects::READS,
            run: |cx, args| channel(cx, args, 2, |_| Hsl),
        },
    ],
    ..Topic::EMPTY
};

pub static METHODS: Topic = Topic {
    title: "Color",
    owner: Owner::Class("Color"),
    functions: &[
        Builtin {
            name: "setRed",
            forms: &["red"],
            summary: "Changes how much red the colour has.",
            example: "let ink = color(0);\nink.setRed(255);\nbackground(ink);",
            effects: Effects::HEAP,
            run: |cx, args| set_rgb_channel(cx, args, 0),
        },
        Builtin {
            name: "setGreen",
            forms: &["green"],
            summary: "Changes how much green the colour has.",
            example: "let ink = color(0);\nink.setGreen(160);\nbackground(ink);",
            effects: Effects::HEAP,
            run: |cx, args| set_rgb_channel(cx, args, 1),
        },
        Builtin {
            name: "setBlue",
            forms: &["blue"],
            summary: "Changes how much blue the colour has.",
            example: "let ink = color(0);\nink.setBlue(200);\nbackground(ink);",
            effects: Effects::HEAP,
            run: |cx, args| set_rgb_channel(cx, args, 2),
        },
        Builtin {
            name: "setAlpha",
            forms: &["alpha"],
            summary: "Changes how opaque the colour is, on the range of the mode that it was made in.",
            example: "let ink = color(\"navy\");\nink.setAlpha(80);\nfill(ink);\ncircle(50, 50, 80);",
            effects: Effects::HEAP,
            run: |cx, args| change(cx, args, |cx, color, alpha| color.with_alpha(alpha / range(cx, color.space(), 3))),
        },
        Builtin {
            name: "toString",
            forms: &["[format]"],
            summary: "Writes the colour as text. The format is \"#rgb\", \"#rgba\", \"#rrggbb\", \"#rrggbbaa\", \
                      \"rgb\", \"rgba\", \"hsb\", \"hsba\", \"hsl\" or \"hsla\".",
            example: "print(color(\"tomato\").toString(\"hsl\"));",
            effects: Effects::READS,
            run: super::color_formats::to_string,
        },
        Builtin {
            name: "contrast",
            forms: &["other"],
            summary: "Tells whether text in one colour is easy to read on the other: a contrast of 4.5 to 1, as WCAG 2.1 asks.",
            example: "print(color(\"white\").contrast(color(\"navy\")));",
            effects: Effects::HEAP,
            run: |cx, args| {
                let [one, other] = [color_at(cx, args, 0)?, color_at(cx, args, 1)?].map(|color| {
                    let rgb = color.channels(Rgb).map(|level| level as f32);
                    color::OpaqueColor::<color::Srgb>::new(rgb).relative_luminance() + 0.05
                });
                Ok((one.max(other) / one.min(other) >= 4.5).into())
            },
        },
    ],
    ..Topic::EMPTY
};

fn palette_lerp(cx: &mut Context, args: Args) -> Outcome {
    let wrong = || args.wrong(0, "an array of stops, such as [[\"red\", 0], [\"blue\", 1]]");
    let read_stop = |&stop: &Value| match cx.heap.array(stop) {
        Some(pair @ [_, at]) => Some((color_at(cx, Args(pair), 0).ok()?, at.as_number()?)),
        _ => None,
    };
    let stops: Vec<_> = args.array(&cx.heap, 0)?.iter().map(read_stop).collect::<Option<_>>().ok_or_else(wrong)?;
    let amount = args.number(1)?;
    let color = match stops.iter().position(|&(_, at)| amount < at) {
        None => stops.last().ok_or_else(wrong)?.0,
        Some(0) => stops[0].0,
        Some(next) => {
            let ((from, start), (to, end)) = (stops[next - 1], stops[next]);
            from.lerp(to, (amount - start) / (end - start), cx.canvas.style().color_mode.space)
        }
    };
    Ok(cx.heap.new_color(color))
}

fn range(cx: &Context, space: ColorSpace, index: usize) -> f64 {
    cx.canvas.style().color_mode.ranges(space)[index]
}

fn hue_space(color: Color) -> ColorSpace {
    if color.space() == Hsb { Hsb } else { Hsl }
}

#[inline(always)]
fn channel(cx: &Context, args: Args, index: usize, space_for: fn(Color) -> ColorSpace) -> Outcome {
    let color = color_at(cx, args, 0)?;
    let space = space_for(color);
    Ok(Color::reading(color.channels(space)[index], range(cx, space, index)).into())
}

fn set_rgb_channel(cx: &mut Context, args: Args, index: usize) -> Outcome {
    change(cx, args, |cx, color, level| {
        let mut channels = color.channels(Rgb);
        channels[index] = level / range(cx, Rgb, index);
        let changed = Color::new(Rgb, channels, color.alpha());
        Color::new(color.space(), changed.channels(color.space()), color.alpha())
    })
}

/// Replaces the receiver with what `changed` makes of it and the one argument.
fn change(cx: &mut Context, args: Args, changed: impl FnOnce(&Context, Color, f64) -> Color) -> Outcome {
    let changed = changed(cx, *args.native(&cx.heap, 0, "a colour")?, args.number(1)?);
    if let Some(color) = cx.heap.native_mut(args.get(0)) {
        *color = changed;
    }
    Ok(Value::UNIT)
}
