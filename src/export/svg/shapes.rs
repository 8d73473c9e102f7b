//! One shape or line of text as an element. Each carries its own style, which plotting programs need.

use std::fmt;
use std::io::{Result, Write};

use glam::{DAffine2, DVec2};
use vello_common::kurbo::{PathEl, Rect};

use crate::canvas::display_list::{Command, DisplayList, Geometry, TextLine};
use crate::canvas::{Dash, Purpose, Rgba8, StrokeCap, StrokeJoin, add_outline};
use crate::value::format_number;

/// How text is written, where there is a choice.
#[derive(Clone, Copy, PartialEq)]
pub enum Lettering {
    Text,
    Outlines,
}

/// A colour without its alpha.
pub struct Hex(pub Rgba8);

impl fmt::Display for Hex {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [red, green, blue, _] = self.0.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

/// The attributes that give a box's place and size.
pub struct Area(pub Rect);

impl fmt::Display for Area {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let numbers = [self.0.x0, self.0.y0, self.0.width(), self.0.height()];
        let [x, y, width, height] = numbers.map(|number| Precision::FINEST.of(number));
        write!(f, r#"x="{x}" y="{y}" width="{width}" height="{height}""#)
    }
}

/// The numbers of the gradients for the fill and the stroke.
pub type Paints = [Option<usize>; 2];

/// How many parts of a unit are told apart.
#[derive(Clone, Copy)]
pub struct Precision(f64);

impl Precision {
    pub const CANVAS: Self = Self(1000.0);
    const FINEST: Self = Self(1e7);

    /// Enough for the same on the canvas once `transform` has enlarged it.
    pub fn under(transform: &DAffine2) -> Self {
        let scale = transform.x_axis.length().max(transform.y_axis.length());
        Self(Self::CANVAS.0 * 10f64.powf((scale.log10() - 1e-6).ceil().clamp(0.0, 12.0)))
    }

    pub fn step(self) -> f64 {
        1.0 / self.0
    }

    pub fn of(self, number: f64) -> String {
        // Viewers read single precision, and give up on what does not fit it.
        format_number((number.clamp(-1e30, 1e30) * self.0).round() / self.0)
    }
}

pub fn write_transform(out: &mut impl Write, transform: &DAffine2) -> Result<()> {
    if *transform == DAffine2::IDENTITY {
        return Ok(());
    }
    let [a, b, c, d] = transform.matrix2.to_cols_array().map(|number| number as f32);
    let [x, y] = transform.translation.to_array().map(|number| Precision::CANVAS.of(number));
    write!(out, r#" transform="matrix({a} {b} {c} {d} {x} {y})""#)
}

pub fn write_opacity(out: &mut impl Write, name: &str, color: Rgba8) -> Result<()> {
    if color.is_opaque() { Ok(()) } else { write!(out, r#" {name}="{:.3}""#, f64::from(color.alpha()) / 255.0) }
}

pub fn write_shape(
    out: &mut impl Write,
    command: &Command,
    list: &DisplayList,
    lettering: Lettering,
    paints: Paints,
) -> Result<()> {
    let precision = Precision::under(&command.transform);
    let mut open = |tag: &str, attributes: &[(&str, f64)]| {
        write!(out, "<{tag}")?;
        attributes.iter().try_for_each(|(name, number)| write!(out, r#" {name}="{}""#, precision.of(*number)))
    };
    // SVG shows no circle or rectangle that is flat, so those become paths.
    let has_area = |size: DVec2| size.min_element() * precision.0 >= 1.0;
    match command.geometry {
        // Dashes must start where ours do, and run the same way round.
        _ if dash_of(command).is_some() => return write_path(out, command, list, paints),
        Geometry::Ellipse { center, radii } if has_area(radii) && radii.x == radii.y => {
            open("circle", &[("cx", center.x), ("cy", center.y), ("r", radii.x)])?;
        }
        Geometry::Ellipse { center, radii } if has_area(radii) => {
            open("ellipse", &[("cx", center.x), ("cy", center.y), ("rx", radii.x), ("ry", radii.y)])?;
        }
        Geometry::Rect { min, max, radius } if has_area(max - min) => {
            let all = [("x", min.x), ("y", min.y), ("width", max.x - min.x), ("height", max.y - min.y), ("rx", radius)];
            open("rect", &all[..4 + usize::from(radius > 0.0)])?;
        }
        Geometry::Line { .. } if !command.pen.is_visible() => return Ok(()),
        Geometry::Line { from, to } => {
            // A plotter skips a line of no length.
            let to = if from == to { to + DVec2::X * 10.0 / precision.0 } else { to };
            open("line", &[("x1", from.x), ("y1", from.y), ("x2", to.x), ("y2", to.y)])?;
        }
        Geometry::Text { ref line, origin, size } if lettering == Lettering::Text && line.family.is_some() => {
            open("text", &[("x", origin.x), ("y", origin.y), ("font-size", size)])?;
            write_style(out, command, paints)?;
            return finish_text(out, line);
        }
        _ => return write_path(out, command, list, paints),
    }
    write_style(out, command, paints)?;
    writeln!(out, "/>")
}

fn dash_of(command: &Command) -> Option<&Dash> {
    command.effects.as_ref()?.dash.as_ref().filter(|_| command.pen.is_visible())
}

fn write_path(out: &mut impl Write, command: &Command, list: &DisplayList, paints: Paints) -> Result<()> {
    let precision = Precision::under(&command.transform);
    let purpose = if command.pen.is_visible() { Purpose::Stroke } else { Purpose::Fill };
    let mut path = Vec::new();
    add_outline(&mut path, &command.geometry, &list.path_elements, purpose, 10.0 * precision.step());
    if path.is_empty() {
        return Ok(());
    }
    open_path(out, &path, precision)?;
    if let Geometry::Text { line, .. } = &command.geometry {
        write!(out, r#" aria-label="{}""#, escaped(&line.text))?;
    }
    write_style(out, command, paints)?;
    writeln!(out, "/>")
}

fn open_path(out: &mut impl Write, path: &[PathEl], precision: Precision) -> Result<()> {
    write!(out, r#"<path d=""#)?;
    for element in path {
        let (letter, points) = match *element {
            PathEl::MoveTo(to) => ('M', &[to][..]),
            PathEl::LineTo(to) => ('L', &[to][..]),
            PathEl::QuadTo(a, to) => ('Q', &[a, to][..]),
            PathEl::CurveTo(a, b, to) => ('C', &[a, b, to][..]),
            PathEl::ClosePath => ('Z', &[][..]),
        };
        write!(out, "{letter}")?;
        points.iter().try_for_each(|point| write!(out, "{},{} ", precision.of(point.x), precision.of(point.y)))?;
    }
    write!(out, "\"")
}

fn write_paint(out: &mut impl Write, name: &str, color: Rgba8, gradient: Option<usize>) -> Result<()> {
    match gradient {
        Some(number) => write!(out, r#" {name}="url(#paint{number})""#),
        None => write!(out, r#" {name}="{}""#, Hex(color)),
    }
}

fn write_style(out: &mut impl Write, command: &Command, paints: Paints) -> Result<()> {
    let Command { fill, pen, transform, .. } = command;
    let precision = Precision::under(transform);
    if fill.is_visible() {
        write_paint(out, "fill", *fill, paints[0])?;
        write_opacity(out, "fill-opacity", *fill)?;
    } else {
        write!(out, r#" fill="none""#)?;
    }
    if pen.is_visible() {
        write_paint(out, "stroke", pen.color, paints[1])?;
        write!(out, r#" stroke-width="{}""#, precision.of(pen.weight))?;
        write_opacity(out, "stroke-opacity", pen.color)?;
        let cap = match pen.cap {
            StrokeCap::Butt => "",
            StrokeCap::Round => r#" stroke-linecap="round""#,
            StrokeCap::Project => r#" stroke-linecap="square""#,
        };
        let join = match pen.join {
            StrokeJoin::Miter => "",
            StrokeJoin::Bevel => r#" stroke-linejoin="bevel""#,
            StrokeJoin::Round => r#" stroke-linejoin="round""#,
        };
        write!(out, "{cap}{join}")?;
    }
    if let Some(Dash { lengths, offset }) = dash_of(command) {
        let array: Vec<String> = lengths.iter().map(|length| precision.of(*length)).collect();
        let offset = precision.of(offset.rem_euclid(lengths.iter().sum()));
        write!(out, r#" stroke-dasharray="{}" stroke-dashoffset="{offset}""#, array.join(" "))?;
    }
    write_transform(out, transform)
}

fn finish_text(out: &mut impl Write, line: &TextLine) -> Result<()> {
    let family = match line.family.unwrap_or_default() {
        "sans-serif" => "'Liberation Sans', Arial, Helvetica, sans-serif".to_owned(),
        "serif" => "'Liberation Serif', 'Times New Roman', Times, serif".to_owned(),
        "monospace" => "'Liberation Mono', 'Courier New', Courier, monospace".to_owned(),
        name => format!("'{}', sans-serif", escaped(&name.replace('\\', r"\\").replace('\'', r"\'"))),
    };
    let style = if line.italic { "italic" } else { "normal" };
    write!(out, r#" font-family="{family}" font-weight="{}" font-style="{style}""#, line.weight)?;
    writeln!(out, r#" xml:space="preserve">{}</text>"#, escaped(&line.text))
}

/// Safe between tags and within double quotes. XML has no way to write some characters, so they are left out.
fn escaped(text: &str) -> String {
    let allowed = text.replace(|letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'), "");
    html_escape::encode_double_quoted_attribute(&allowed).into_owned()
}
