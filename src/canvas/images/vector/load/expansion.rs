//! Weighs what usvg would make of a document, by following each reference as often as it would.
//!
//! Where it is hard to say which of two values applies, both are counted.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use resvg::usvg::roxmltree::{Document, Node};
use rustc_hash::FxHashMap;
use simplecss::StyleSheet;
use svgtypes::{IRI, Length, LengthUnit, NumberListParser, PathParser, PathSegment};

use super::error::{SvgError, line_of};
use super::styles::{declared, sheets};

/// Of elements within elements, or reached through references.
pub(super) const MAX_DEPTH: u32 = 256;
/// Weights are roughly in bytes. Work that needs no memory is weighed at about 20 nanoseconds to the byte.
const MAX_WEIGHT: f64 = 4e8;
const ELEMENT_WEIGHT: f64 = 500.0;
const STOP_WEIGHT: f64 = 50.0;
const DECLARATION_WEIGHT: f64 = 20.0;
const CHARACTER_WEIGHT: f64 = 1000.0;
const CURVE_WEIGHT: f64 = 25.0;

const SVG_NAMESPACE: &str = "http://www.w3.org/2000/svg";
const SHAPES: [&str; 7] = ["path", "rect", "circle", "ellipse", "line", "polyline", "polygon"];
const RESOURCES: [&str; 7] = ["linearGradient", "radialGradient", "pattern", "marker", "clipPath", "mask", "filter"];
/// The properties that can refer to an element. Those from `fill` on are inherited.
const LINKS: [&str; 8] = ["clip-path", "mask", "filter", "fill", "stroke", "marker-start", "marker-end", "marker-mid"];
const FILL: usize = 3;
const MARKER_START: usize = 5;
const MARKER_MID: usize = 7;

/// What has been spent on a file. It counts in fractions of a unit.
#[derive(Default)]
pub(super) struct Budget(AtomicU64);

impl Budget {
    const PARTS: f64 = 64.0;

    /// Fails if there is not enough left, and from then on.
    pub fn spend(&self, weight: f64) -> Option<()> {
        let total = self.0.load(Relaxed).saturating_add((weight * Self::PARTS) as u64);
        self.0.store(total, Relaxed);
        (total <= (MAX_WEIGHT * Self::PARTS) as u64).then_some(())
    }

    pub fn spent(&self) -> usize {
        (self.0.load(Relaxed) / Self::PARTS as u64) as usize
    }
}

pub(super) fn check(xml: &Document, budget: &Budget) -> Result<(), SvgError> {
    let (texts, mut sheet) = (sheets(xml, budget)?, StyleSheet::new());
    for text in &texts {
        sheet.parse_more(text);
        budget.spend(sheet.rules.len() as f64).ok_or(SvgError::TooMany { line: 1, what: "styles" })?;
    }
    let mut ids = FxHashMap::<_, Vec<_>>::default();
    for (id, node) in xml.descendants().filter_map(|node| Some((node.attribute("id")?, node))) {
        ids.entry(id).or_default().push(node);
    }
    Walk { sheet: &sheet, ids, budget }.element(xml.root_element(), &Inherited::default(), 0)
}

/// What an element hands down to its children.
#[derive(Clone, Default)]
struct Inherited<'a> {
    /// The ids that each of `LINKS` may refer to.
    links: [Vec<&'a str>; 8],
    /// At least as long as `1em` and `100%`.
    unit: f64,
}

impl<'a> Inherited<'a> {
    fn with(&self, declarations: &[(&'a str, &'a str)]) -> Self {
        let links = std::array::from_fn(|index| {
            let sets = |name: &str| name == LINKS[index] || name == "marker" && index >= MARKER_START;
            let values = declarations.iter().filter(|(name, _)| sets(name)).map(|(_, value)| *value);
            let inherits = match values.clone().next() {
                Some(_) => values.clone().any(|value| value.contains("inherit") || value.contains("context-")),
                None => index >= FILL,
            };
            let inherited = if inherits { &self.links[index][..] } else { &[] };
            values.flat_map(referred_ids).chain(inherited.iter().copied()).collect()
        });
        let lengths = declarations.iter().map(|&(name, value)| match name {
            "font-size" | "width" | "height" => self.longest(value),
            "font" => value.split([' ', '/']).map(|word| self.longest(word)).fold(0.0, f64::max),
            "viewBox" => NumberListParser::from(value).map_while(Result::ok).fold(0.0, f64::max),
            _ => 0.0,
        });
        Self { links, unit: lengths.fold(self.unit.max(300.0), f64::max) }
    }

    /// An upper bound for a length in pixels.
    fn longest(&self, length: &str) -> f64 {
        length.trim().parse().map_or(0.0, |Length { number, unit }| match unit {
            LengthUnit::Em | LengthUnit::Ex => number * self.unit,
            LengthUnit::Percent => number * self.unit / 100.0,
            _ => number * 96.0,
        })
    }
}

fn referred_ids(value: &str) -> impl Iterator<Item = &str> {
    let links = value.split("url(").skip(1).filter_map(|link| link.split_once('#'));
    links.filter_map(|(_, rest)| rest.split([')', '"', '\'']).next()).map(str::trim)
}

struct Walk<'a> {
    sheet: &'a StyleSheet<'a>,
    ids: FxHashMap<&'a str, Vec<Node<'a, 'a>>>,
    budget: &'a Budget,
}

impl<'a> Walk<'a> {
    fn spend(&self, weight: f64, node: Node) -> Result<(), SvgError> {
        self.budget
            .spend(weight)
            .ok_or_else(|| SvgError::TooMany { line: line_of(node), what: "shapes, copies and styles" })
    }

    fn element(&self, node: Node<'a, 'a>, outer: &Inherited<'a>, depth: u32) -> Result<(), SvgError> {
        if !node.is_element() || node.tag_name().namespace().is_some_and(|namespace| namespace != SVG_NAMESPACE) {
            return self.spend(node.descendants().len() as f64, node);
        }
        if depth > MAX_DEPTH {
            return Err(SvgError::TooDeep { line: line_of(node) });
        }
        let (tag, declarations) = (node.tag_name().name(), declared(node, self.sheet, self.budget));
        let (state, depth) = (outer.with(&declarations), depth + 1);
        self.spend(own_weight(node, &declarations, &state) + self.sheet.rules.len() as f64 / 8.0, node)?;

        let is_shape = SHAPES.contains(&tag);
        let is_painted = is_shape || matches!(tag, "text" | "tspan" | "textPath" | "tref");
        let used = if is_shape {
            LINKS.len()
        } else if is_painted {
            MARKER_START
        } else {
            FILL
        };
        for (index, ids) in state.links[..used].iter().enumerate() {
            let before = self.budget.spent();
            ids.iter().try_for_each(|id| self.resource(id, depth))?;
            if index == MARKER_MID && !ids.is_empty() {
                self.spend((self.budget.spent() - before) as f64 * vertex_count(node), node)?;
            }
        }
        let links = declarations.iter().filter(|(name, _)| *name == "href" && !matches!(tag, "a" | "image"));
        for IRI(id) in links.filter_map(|&(_, link)| IRI::from_str(link).ok()) {
            match self.ids.get(id) {
                Some(targets) if matches!(tag, "use" | "tref") => self.element(targets[0], &state, depth)?,
                _ => self.resource(id, depth)?,
            }
        }
        node.children().try_for_each(|child| self.element(child, &state, depth))
    }

    /// A gradient, pattern, marker, clip, mask or filter, which inherits from where it stands.
    fn resource(&self, id: &str, depth: u32) -> Result<(), SvgError> {
        for &target in self.ids.get(id).into_iter().flatten().rev() {
            let ancestors: Vec<_> = target.ancestors().skip(1).filter(Node::is_element).collect();
            let mut state = Inherited::default();
            for &ancestor in ancestors.iter().rev() {
                let declarations = declared(ancestor, self.sheet, self.budget);
                self.spend(
                    declarations.iter().map(|(_, value)| 1.0 + value.len() as f64 / 16.0).sum::<f64>() + 5.0,
                    target,
                )?;
                state = state.with(&declarations);
            }
            self.element(target, &state, depth)?;
            // Of several with one id, usvg takes the last that it has not skipped.
            let is_kept =
                |node: &Node| ["svg", "g", "defs"].iter().any(|name| node.has_tag_name((SVG_NAMESPACE, *name)));
            if ancestors.iter().all(is_kept) && RESOURCES.iter().any(|name| target.has_tag_name((SVG_NAMESPACE, *name)))
            {
                break;
            }
        }
        Ok(())
    }
}

fn own_weight(node: Node, declarations: &[(&str, &str)], state: &Inherited) -> f64 {
    let weight = |&(name, value): &(&str, &str)| match name {
        "d" => 3.0 * value.len() as f64 + arc_weight(value),
        "points" => 3.0 * value.len() as f64,
        "r" | "rx" | "ry" => curve_weight(state.longest(value)),
        _ => DECLARATION_WEIGHT + value.len() as f64,
    };
    let base = match node.tag_name().name() {
        "stop" => STOP_WEIGHT,
        "text" | "tspan" | "textPath" | "tref" => {
            // The whole text is shaped again for each span.
            let characters = node.descendants().filter(Node::is_text).filter_map(|part| part.text());
            let count = characters.map(|part| part.trim().len() + 1).sum::<usize>() as f64;
            ELEMENT_WEIGHT + count * (CHARACTER_WEIGHT + 10.0 * node.descendants().len() as f64 + count / 16.0)
        }
        _ => ELEMENT_WEIGHT,
    };
    base + declarations.iter().map(weight).sum::<f64>() + state.links.iter().map(Vec::len).sum::<usize>() as f64
}

/// The larger an ellipse is, the more curves it is made of.
fn curve_weight(radius: f64) -> f64 {
    CURVE_WEIGHT * (11.0 * radius.abs()).powf(1.0 / 6.0)
}

fn arc_weight(data: &str) -> f64 {
    if !data.contains(['a', 'A']) {
        return 0.0;
    }
    let mut reach = 0.0;
    let weight = |segment| {
        use PathSegment::*;
        reach += match segment {
            MoveTo { x, y, .. } | LineTo { x, y, .. } | EllipticalArc { x, y, .. } => x.abs() + y.abs(),
            CurveTo { x, y, .. } | SmoothCurveTo { x, y, .. } => x.abs() + y.abs(),
            Quadratic { x, y, .. } | SmoothQuadratic { x, y, .. } => x.abs() + y.abs(),
            HorizontalLineTo { x: along, .. } | VerticalLineTo { y: along, .. } => along.abs(),
            ClosePath { .. } => 0.0,
        };
        let EllipticalArc { rx, ry, .. } = segment else { return 0.0 };
        // Radii that are too short for the arc's ends are scaled up.
        let (long, short) = (rx.abs().max(ry.abs()), rx.abs().min(ry.abs()).max(1e-5));
        curve_weight(long * (reach / short).max(1.0)) / 4.0
    };
    PathParser::from(data).map_while(Result::ok).map(weight).sum()
}

fn vertex_count(shape: Node) -> f64 {
    let segments = shape.attribute("d").map_or(0, |data| PathParser::from(data).map_while(Result::ok).count());
    let numbers =
        shape.attribute("points").map_or(0, |list| NumberListParser::from(list).map_while(Result::ok).count());
    (4 + segments + numbers / 2) as f64
}
