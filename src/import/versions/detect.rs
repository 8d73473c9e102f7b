//! Tells which p5.js a sketch was written for.

use std::io::Read;
use std::path::Path;

use regex_lite::Regex;

use super::rules::KEY_CODES;
use super::survey::{ArgumentKind, Survey, Use};
use super::{Project, Version};

const ONLY_IN_TWO: &str = "spline splineVertex splinePoint splineTangent splineProperty splineProperties bezierOrder \
    fontWidth fontAscent fontDescent fontBounds textBounds textWeight textDirection textProperty textProperties \
    worldToScreen screenToWorld loadBlob code HWB LAB LCH OKLAB OKLCH RGBP3 INCLUDE EXCLUDE";
const ONLY_IN_ONE: &str = "curve curveVertex curvePoint curveTangent curveTightness quadraticVertex append arrayCopy \
    concat reverse shorten sort splice subset createStringDict createNumberDict";
const OLD_CALLBACKS: [&str; 4] = ["preload", "touchStarted", "touchMoved", "touchEnded"];

/// A version, and which of p5's add-ons bring back the ways of 1.x.
#[derive(Clone, Copy)]
pub struct Library {
    pub version: Version,
    pub has_old_shapes: bool,
    pub has_old_loading: bool,
    pub has_old_events: bool,
}

impl Library {
    pub fn plain(version: Version) -> Self {
        let is_old = version < Version::TWO;
        Self { version, has_old_shapes: is_old, has_old_loading: is_old, has_old_events: is_old }
    }
}

/// The sketch's library, and the reason for its version.
pub fn library(project: &Project, survey: &Survey, asked: Option<Version>) -> (Library, String) {
    let (version, reason) = (asked.map(|version| (version, "`--p5` says so".to_owned())))
        .or_else(|| project.p5_sources.iter().find_map(|source| of_source(source, &project.folder)))
        .unwrap_or_else(|| of_idioms(survey));
    let has_add_on = |name: &str| project.p5_sources.iter().any(|source| file_name(source).contains(name));
    let mut library = Library::plain(version);
    library.has_old_shapes |= has_add_on("shapes");
    library.has_old_loading |= has_add_on("preload");
    library.has_old_events |= has_add_on("events");
    (library, reason)
}

fn file_name(source: &str) -> String {
    source.rsplit('/').next().unwrap_or(source).to_lowercase()
}

fn of_source(source: &str, folder: &Path) -> Option<(Version, String)> {
    let find = |pattern, text: &str| Regex::new(pattern).ok()?.captures(text)?.get(1)?.as_str().parse().ok();
    // Add-ons have version numbers of their own.
    let name = file_name(source);
    if ["sound", "dom", "preload", "shapes", "data", "events"].iter().any(|add_on| name.contains(add_on)) {
        return None;
    }
    let version = header(source, folder)
        .and_then(|header| find(r"p5\.js v(\d+\.\d+\.\d+)", &header))
        .or_else(|| find(r"(?i)\bp5(?:\.?js)?(?:\.min)?[-@/_.]v?(\d+(?:\.\d+){0,2})\b", source))?;
    Some((version, "its page loads that version".to_owned()))
}

/// The start of a copy of p5.js, if it is inside the sketch's folder.
fn header(source: &str, folder: &Path) -> Option<String> {
    if source.contains("//") {
        return None;
    }
    let folder = Path::new(".").join(folder).canonicalize().ok()?;
    let path = folder.join(source.trim_start_matches('/').replace("%20", " ")).canonicalize().ok()?;
    if !path.starts_with(&folder) || !path.is_file() {
        return None;
    }
    let mut start = Vec::new();
    std::fs::File::open(path).ok()?.take(500).read_to_end(&mut start).ok()?;
    Some(String::from_utf8_lossy(&start).into_owned())
}

/// What only 2.x can run counts first, since add-ons let 2.x run much of 1.x.
fn of_idioms(survey: &Survey) -> (Version, String) {
    let two = Version::LATEST;
    let uses = |version, sign: &str| (version, format!("it uses `{sign}`"));
    if let Some(sign) = survey.uses.iter().find_map(sign_of_two) {
        uses(two, &sign)
    } else if let Some(name) = OLD_CALLBACKS.iter().find(|name| survey.declares(name)) {
        uses(Version::ONE, name)
    } else if let Some(sign) = survey.uses.iter().find_map(sign_of_one) {
        uses(Version::ONE, &sign)
    } else if survey.functions.get("setup").is_some_and(|setup| setup.is_async) {
        uses(two, "async function setup")
    } else {
        (Version::ONE, "nothing in it points to 2.x. If that is wrong, import it with `--p5 2`".to_owned())
    }
}

fn is_key_constant(name: &str) -> bool {
    KEY_CODES.iter().any(|(constant, _)| *constant == name)
}

fn sign_of_two(used: &Use) -> Option<String> {
    let (name, kinds) = (used.name.as_str(), used.argument_kinds());
    if let Some(receiver) = &used.receiver {
        return match (receiver.name.as_str(), name, &kinds[..]) {
            ("mouseButton", "left" | "right" | "center", _) => Some(format!("mouseButton.{name}")),
            (_, "textToContours" | "textToPaths", [_, ..]) => Some(name.to_owned()),
            (_, "textToPoints", [_, _, _, ArgumentKind::Object]) => Some("textToPoints(text, x, y, options)".into()),
            _ => None,
        };
    }
    match (name, &kinds[..], used.compared_with.as_deref()) {
        ("bezierVertex", [_, _], _) => Some("bezierVertex(x, y)".to_owned()),
        ("endContour", [_], _) => Some("endContour(CLOSE)".to_owned()),
        ("keyIsDown", [ArgumentKind::Text], _) => Some("keyIsDown(\"…\")".to_owned()),
        ("textAscent" | "textDescent", [_], _) => Some(format!("{name}(text)")),
        (_, _, Some("key")) if name.ends_with("_ARROW") => Some(format!("key === {name}")),
        _ => ONLY_IN_TWO.split_whitespace().find(|only| *only == name).map(str::to_owned),
    }
}

fn sign_of_one(used: &Use) -> Option<String> {
    let name = used.name.as_str();
    match (used.receiver.is_some(), name, used.compared_with.as_deref()) {
        (true, ..) => None,
        (_, _, Some("keyCode")) if is_key_constant(name) => Some(format!("keyCode === {name}")),
        (_, "LEFT" | "RIGHT" | "CENTER", Some("mouseButton")) => Some(format!("mouseButton === {name}")),
        (_, "bezierVertex", _) if used.arguments().len() == 6 => Some("bezierVertex(x2, y2, x3, y3, x4, y4)".into()),
        _ => ONLY_IN_ONE.split_whitespace().find(|only| *only == name).map(str::to_owned),
    }
}
