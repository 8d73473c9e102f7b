//! Finds what an element's attributes and the style sheets say about it, and charges for the search.

use std::cell::Cell;

use resvg::usvg::roxmltree::{Document, Node};
use simplecss::{AttributeOperator, DeclarationTokenizer, Element, PseudoClass, StyleSheet};

use super::error::{SvgError, line_of};
use super::expansion::Budget;

/// The weight of one step in matching a selector, and of keeping one declaration for one selector.
const STEP_WEIGHT: f64 = 0.5;
const DECLARATION_WEIGHT: f64 = 20.0;
/// In matching one selector with one element.
const MAX_STEPS: u32 = 10_000;

/// The text of each `<style>`.
pub(super) fn sheets(xml: &Document, budget: &Budget) -> Result<Vec<String>, SvgError> {
    let sheet = |style: Node| {
        let text: String = style.children().filter(Node::is_text).filter_map(|part| part.text()).collect();
        // The parser goes back over the text for each selector that it does not know.
        let selectors = text.matches([',', '{']).count() as f64;
        let weight = DECLARATION_WEIGHT * declaration_copies(&text) + selectors * text.len() as f64 / 100.0;
        budget.spend(weight).map(|()| text).ok_or_else(|| SvgError::TooMany { line: line_of(style), what: "styles" })
    };
    xml.descendants().filter(|node| node.has_tag_name("style")).map(sheet).collect()
}

/// Each selector in a list gets its own copy of the rule's declarations.
fn declaration_copies(sheet: &str) -> f64 {
    let (mut rest, mut copies, mut selectors, mut declarations) = (sheet, 0.0, 1.0, 0.0);
    while let Some(at) = rest.find([',', ':', '}', '/', '"', '\'']) {
        let (mark, after) = rest[at..].split_at(1);
        let mut end = 0;
        match mark {
            "," => selectors += 1.0,
            ":" => declarations += 1.0,
            "}" => (copies, selectors, declarations) = (copies + selectors * declarations, 1.0, 0.0),
            "/" if after.starts_with('*') => end = after[1..].find("*/").map_or(after.len(), |at| at + 3),
            "/" => {}
            quote => end = after.find(quote).map_or(after.len(), |at| at + 1),
        }
        // A comment or a string ends no rule. What is in it counts all the same, in case the parser sees it otherwise.
        selectors += after[..end].matches(',').count() as f64;
        declarations += after[..end].matches(':').count() as f64;
        rest = &after[end..];
    }
    copies + selectors * declarations
}

/// Each name and value that `node` is given, whether or not another overrules it.
pub(super) fn declared<'a>(node: Node<'a, 'a>, sheet: &'a StyleSheet<'a>, budget: &Budget) -> Vec<(&'a str, &'a str)> {
    let rules =
        sheet.rules.iter().filter(|rule| rule.selector.matches(&Metered { node, budget, steps: &Cell::new(0) }));
    let inline = node.attribute("style").into_iter().flat_map(DeclarationTokenizer::from);
    let styles = rules.flat_map(|rule| rule.declarations.iter().copied()).chain(inline);
    let attributes = node.attributes().map(|attribute| (attribute.name(), attribute.value()));
    attributes.filter(|(name, _)| *name != "style").chain(styles.map(|style| (style.name, style.value))).collect()
}

/// Selectors can take exponential time. This element matches nothing once the budget is spent, which ends the search.
#[derive(Clone, Copy)]
struct Metered<'a, 'b> {
    node: Node<'a, 'a>,
    budget: &'b Budget,
    steps: &'b Cell<u32>,
}

impl<'a> Metered<'a, '_> {
    fn step(&self) -> Option<Node<'a, 'a>> {
        self.steps.set(self.steps.get() + 1);
        self.budget.spend(if self.steps.get() > MAX_STEPS { f64::INFINITY } else { STEP_WEIGHT }).map(|()| self.node)
    }
}

impl Element for Metered<'_, '_> {
    fn parent_element(&self) -> Option<Self> {
        Some(Self { node: self.step()?.parent_element()?, ..*self })
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        Some(Self { node: self.step()?.prev_sibling_element()?, ..*self })
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.step().is_some_and(|node| node.tag_name().name() == name)
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator) -> bool {
        let value = self.step().and_then(|node| node.attribute(name));
        value.is_some_and(|value| self.budget.spend(value.len() as f64 / 64.0).is_some() && operator.matches(value))
    }

    fn pseudo_class_matches(&self, class: PseudoClass) -> bool {
        matches!(class, PseudoClass::FirstChild) && self.prev_sibling_element().is_none()
    }
}
