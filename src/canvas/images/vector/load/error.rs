//! Why an SVG file gives no picture.

use std::fmt;

use glam::DVec2;
use resvg::usvg::roxmltree::Node;

use super::expansion::MAX_DEPTH;
use super::text::MAX_TEXT_BYTES;
use crate::canvas::{MAX_PIXELS, MAX_SIDE};

/// It is worded to follow "cannot be read: ".
#[derive(Debug)]
pub enum SvgError {
    Empty,
    TooLong,
    BadCompression,
    BadText {
        line: u32,
        encoding: &'static str,
    },
    BadXml {
        line: u32,
        cause: String,
    },
    CutShort {
        line: u32,
    },
    NotSvg {
        line: u32,
        root: String,
    },
    NoArea {
        line: u32,
        side: &'static str,
    },
    TooLarge(DVec2),
    TooDeep {
        line: u32,
    },
    /// `what` would take too much to expand.
    TooMany {
        line: u32,
        what: &'static str,
    },
    TooCostly,
    Unusable,
    Embedded(Box<SvgError>),
}

impl fmt::Display for SvgError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => f.write_str("there is no SVG in it"),
            Self::TooLong => write!(f, "an SVG can have {} MB of text", MAX_TEXT_BYTES / 1_000_000),
            Self::BadCompression => f.write_str("it is compressed, and damaged"),
            Self::BadText { line, encoding } => write!(f, "line {line} is not {encoding} text"),
            Self::BadXml { line, cause } => write!(f, "line {line} is not valid SVG ({cause})"),
            Self::CutShort { line } => write!(f, "it stops at line {line}, before its `</svg>`"),
            Self::NotSvg { line, root } => write!(f, "line {line} has `<{root}>`, where an SVG has `<svg>`"),
            Self::NoArea { line, side } => write!(f, "the {side} on line {line} is less than a pixel"),
            Self::TooLarge(size) => write!(
                f,
                "it is {} by {} pixels, and an image can have {MAX_SIDE} a side and {MAX_PIXELS} in all. \
                 Give its `<svg>` a smaller `width` and `height`",
                size.x, size.y
            ),
            Self::TooDeep { line } => write!(f, "line {line} is nested over {MAX_DEPTH} deep, or refers to itself"),
            Self::TooMany { line, what } => write!(f, "by line {line}, its {what} come to more than can be drawn"),
            Self::TooCostly => {
                f.write_str("its shapes, filters or patterns would take too much time or memory to draw")
            }
            Self::Unusable => f.write_str("it has numbers that cannot be drawn"),
            Self::Embedded(error) => write!(f, "in a picture that is embedded in it, {error}"),
        }
    }
}

pub(super) fn line_of(node: Node) -> u32 {
    line_at(node.document().input_text(), node.range().start)
}

pub(super) fn line_at(text: &str, offset: usize) -> u32 {
    text.bytes().take(offset).filter(|&byte| byte == b'\n').count() as u32 + 1
}
