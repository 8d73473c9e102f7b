//! Colours as CSS text.

use crate::api::{Args, Context};
use crate::canvas::{Color, ColorSpace};
use crate::value::{Native, Outcome, format_number};

pub(super) fn to_string(cx: &mut Context, args: Args) -> Outcome {
    let color = *args.native::<Color>(&cx.heap, 0, "a colour")?;
    let format = if args.len() == 1 { "hex" } else { args.text(&cx.heap, 1)? };
    let text = formatted(color, format).ok_or_else(|| {
        args.wrong(1, "one of \"#rgb\", \"#rgba\", \"#rrggbb\", \"#rrggbbaa\", \"rgb\", \"rgba\", \"hsb\" and \"hsl\"")
    })?;
    Ok(cx.heap.new_text(text))
}

fn formatted(color: Color, format: &str) -> Option<String> {
    let levels = color.to_rgba8().0;
    let long = |count| levels[..count].iter().fold("#".to_owned(), |text, level| format!("{text}{level:02x}"));
    let short = |count| {
        levels[..count].iter().fold("#".to_owned(), |text, &level| format!("{text}{:x}", (u32::from(level) + 8) / 17))
    };
    Some(match format.trim_end_matches('%') {
        "hex" => color.display(),
        "#rgb" => short(3),
        "#rgba" => short(4),
        "#rrggbb" => long(3),
        "#rrggbbaa" => long(4),
        name @ ("rgb" | "rgba") => functional(color, name, ColorSpace::Rgb),
        name @ ("hsb" | "hsba") => functional(color, name, ColorSpace::Hsb),
        name @ ("hsl" | "hsla") => functional(color, name, ColorSpace::Hsl),
        _ => return None,
    })
}

fn functional(color: Color, name: &str, space: ColorSpace) -> String {
    let channels = color.channels(space);
    let parts = [0, 1, 2].map(|i| match space.hue_channel() {
        Some(hue) if hue == i => five_digits(channels[i] * 360.0),
        _ => five_digits(channels[i] * 100.0) + "%",
    });
    let alpha = five_digits(color.alpha());
    match name {
        "rgba" | "hsla" => format!("{name}({}, {alpha})", parts.join(", ")),
        _ if color.alpha() < 1.0 => format!("{name}({} / {alpha})", parts.join(" ")),
        _ => format!("{name}({})", parts.join(" ")),
    }
}

/// For a number below 1000. A 0 before the point is not counted.
fn five_digits(number: f64) -> String {
    let scale = 10_f64.powi(5 - [1.0, 10.0, 100.0].iter().filter(|&&power| number >= power).count() as i32);
    format_number((number * scale).round() / scale)
}
