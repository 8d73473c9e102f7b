//! From the bytes of an SVG file to its XML.

use std::borrow::Cow;
use std::io::Read;

use encoding_rs::{Encoding, UTF_8};
use flate2::read::GzDecoder;
use resvg::usvg::roxmltree::{Document, Error, ParsingOptions};
use rustc_hash::FxHashSet;

use super::error::{SvgError, line_at};
use super::expansion::Budget;

pub(super) const MAX_TEXT_BYTES: usize = 50_000_000;
const MAX_NODES: u32 = 2_000_000;
const MAX_NAMESPACES: usize = 64;
/// The parser expands at most this many entities within another.
const MAX_INNER_ENTITIES: f64 = 255.0;

pub(super) fn decode(file: &[u8]) -> Result<String, SvgError> {
    let mut bytes = Cow::Borrowed(file);
    if file.starts_with(&[0x1f, 0x8b]) {
        let mut unpacked = Vec::new();
        let read = GzDecoder::new(file).take(MAX_TEXT_BYTES as u64 + 1).read_to_end(&mut unpacked);
        bytes = read.map(|_| unpacked.into()).map_err(|_| SvgError::BadCompression)?;
    }
    if bytes.len() > MAX_TEXT_BYTES {
        return Err(SvgError::TooLong);
    }
    let (text, encoding, is_malformed) = declared_encoding(&bytes).unwrap_or(UTF_8).decode(&bytes);
    if is_malformed {
        let line = line_at(&text, text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0));
        return Err(SvgError::BadText { line, encoding: encoding.name() });
    }
    Ok(text.into_owned())
}

/// Illustrator can save as ISO-8859-1, and says so in the first line.
fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let declaration = bytes.strip_prefix(b"<?xml")?.split(|&byte| byte == b'>').next()?;
    let label = str::from_utf8(declaration).ok()?.split_once("encoding")?.1.split(['"', '\'']).nth(1)?;
    Encoding::for_label(label.as_bytes()).map(Encoding::output_encoding)
}

/// Entities that name a file or an address are never fetched.
pub(super) fn parse<'a>(text: &'a str, budget: &Budget) -> Result<Document<'a>, SvgError> {
    let too_many = |what| move |offset| SvgError::TooMany { line: line_at(text, offset), what };
    weigh_entities(text, budget).map_err(too_many("entities"))?;
    weigh_attributes(text, budget).map_err(too_many("attributes"))?;
    let options = ParsingOptions { allow_dtd: true, nodes_limit: MAX_NODES, entity_resolver: None };
    Document::parse_with_options(text, options).map_err(|error| match error {
        Error::NoRootNode => SvgError::Empty,
        Error::UnclosedRootNode | Error::UnexpectedEndOfStream => {
            SvgError::CutShort { line: line_at(text, text.trim_end().len()) }
        }
        Error::NodesLimitReached => too_many("elements")(text.len()),
        Error::EntityReferenceLoop(place) => SvgError::TooMany { line: place.row, what: "entities" },
        _ => {
            let cause = error.to_string().replace(&format!(" at {}", error.pos()), "");
            SvgError::BadXml { line: error.pos().row, cause: cause.chars().take(200).collect() }
        }
    })
}

/// Charges for every use of an entity as if it were the longest. Fails with the offset at which the budget ran out.
fn weigh_entities(text: &str, budget: &Budget) -> Result<(), usize> {
    let (mut longest, mut count, mut value_start) = (0.0_f64, 0.0, 0);
    for (at, _) in text.match_indices("<!ENTITY") {
        count += 1.0;
        if at >= value_start {
            let Some(quote) = text[at..].find(['"', '\'']).map(|offset| at + offset) else { break };
            value_start = quote + 1;
            let value = text[value_start..].split(&text[quote..value_start]).next().unwrap_or_default();
            let nesting = if value.contains('&') { MAX_INNER_ENTITIES } else { 1.0 };
            longest = longest.max(value.len() as f64 * nesting + pairs_of_attributes(value));
        }
    }
    let is_entity = |at: &usize| !text[at + 1..].starts_with('#');
    let mut uses = text.match_indices('&').map(|(at, _)| at).filter(is_entity);
    uses.find(|_| budget.spend(longest + count).is_none()).map_or(Ok(()), Err)
}

/// The parser compares each of a tag's attributes with all the others, and likewise its namespaces.
fn weigh_attributes(text: &str, budget: &Budget) -> Result<(), usize> {
    let (mut offset, mut namespaces) = (0, FxHashSet::default());
    for tag in text.split('<') {
        namespaces
            .extend(tag.split("xmlns:").skip(1).filter_map(|rest| rest.split('=').next()).take(MAX_NAMESPACES + 1));
        budget.spend(pairs_of_attributes(tag)).filter(|_| namespaces.len() <= MAX_NAMESPACES).ok_or(offset)?;
        offset += tag.len() + 1;
    }
    Ok(())
}

/// An upper bound, in the budget's units.
fn pairs_of_attributes(tag: &str) -> f64 {
    let count = |wanted: &[u8]| tag.bytes().filter(|byte| wanted.contains(byte)).count();
    (count(b"=").min(count(b"\"'") / 2) as f64).powi(2) / 8.0
}
