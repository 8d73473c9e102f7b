//! The size that a browser gives an SVG file as an image.

use resvg::usvg::roxmltree::{Document, Node};
use svgtypes::{Length, LengthUnit, ViewBox};

use super::error::{SvgError, line_of};

/// A browser's, in pixels.
pub(super) const FONT_SIZE: f64 = 16.0;
/// What CSS gives an image that does not say.
const DEFAULT_SIZE: [f64; 2] = [300.0, 150.0];
const SIDES: [&str; 2] = ["width", "height"];

/// The text of `xml`, with its width and height in pixels. usvg would size it by other rules than a browser's.
pub(super) fn with_natural_size(xml: &Document) -> Result<String, SvgError> {
    let (root, mut text) = (xml.root_element(), xml.input_text().to_owned());
    if root.tag_name().name() != "svg" {
        return Err(SvgError::NotSvg { line: line_of(root), root: root.tag_name().name().chars().take(40).collect() });
    }
    let [width, height] = natural_size(root)?;
    let stated = root.attributes().filter(|attribute| SIDES.contains(&attribute.name()));
    for range in stated.rev().map(|attribute| attribute.range()) {
        text.replace_range(range, "");
    }
    let start = root.range().start;
    let name = text[start..].find(|next: char| next.is_ascii_whitespace() || "/>".contains(next)).unwrap_or(0);
    text.insert_str(start + name, &format!(r#" width="{width}" height="{height}""#));
    Ok(text)
}

fn natural_size(root: Node) -> Result<[f64; 2], SvgError> {
    let is_stretched = root.attribute("preserveAspectRatio").is_some_and(|fit| fit.trim().starts_with("none"));
    let view_box = root.attribute("viewBox").and_then(|numbers| numbers.parse::<ViewBox>().ok());
    let ratio = view_box.filter(|_| !is_stretched).map(|view_box| view_box.w / view_box.h);
    let [most_width, most_height] = DEFAULT_SIZE;
    let size = match (SIDES.map(|side| root.attribute(side).and_then(in_pixels)), ratio) {
        ([Some(width), None], Some(ratio)) => [width, width / ratio],
        ([None, Some(height)], Some(ratio)) => [height * ratio, height],
        ([None, None], Some(ratio)) => {
            [most_width.min(most_height * ratio), most_height.min(most_width / ratio)].map(|side| side.max(1.0))
        }
        ([width, height], _) => [width.unwrap_or(most_width), height.unwrap_or(most_height)],
    };
    match SIDES.into_iter().zip(size).find(|(_, length)| length.round() < 1.0) {
        Some((side, _)) => Err(SvgError::NoArea { line: line_of(root), side }),
        None => Ok(size.map(|side| side.min(1e18))),
    }
}

/// A percentage says nothing, since there is nothing around an image.
fn in_pixels(length: &str) -> Option<f64> {
    let length = length.trim().to_ascii_lowercase().replace("rem", "em");
    let Length { number, unit } = length.parse().ok()?;
    let pixels = match unit {
        LengthUnit::None | LengthUnit::Px => 1.0,
        LengthUnit::Em => FONT_SIZE,
        LengthUnit::Ex => FONT_SIZE / 2.0,
        LengthUnit::In => 96.0,
        LengthUnit::Cm => 96.0 / 2.54,
        LengthUnit::Mm => 96.0 / 25.4,
        LengthUnit::Pt => 96.0 / 72.0,
        LengthUnit::Pc => 96.0 / 6.0,
        LengthUnit::Percent => return None,
    };
    Some(number * pixels)
}
