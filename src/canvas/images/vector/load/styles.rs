//! Finds what an element's attributes and the style sheets say about it, and charges for the search.

use resvg::usvg::roxmltree::{Document, Node};
use simplecss::{AttributeOperator, DeclarationTokenizer, Element, PseudoClass, StyleSheet};

use super::error::{SvgError, line_of};
use super::expansion::Budget;

/// The weight of one step in matching a selector, and of keeping one declaration for one selector.
const STEP_WEIGHT: f64 = 0.25;
const DECLARATION_WEIGHT: f64 = 20.0;

/// The text of each `<style>`.
pub(super) fn sheets(xml: &Document, budget: &Budget) -> Result<Vec<String>, SvgError> {
    let sheet = |style: Node| {
        let text: String = style.children().filter(Node::is_text).filter_map(|part| part.text()).collect();
        // Each selector in a list gets its own copy of the declarations, and the rules are sorted after each sheet.
        let copies = |rule: &str| (rule.matches(',').count() + 1) as f64 * rule.matches(':').count() as f64;
        let weight = DECLARATION_WEIGHT * text.split('}').map(copies).sum::<f64>();
        budget.spend(weight).map(|()| text).ok_or_else(|| SvgError::TooMany { line: line_of(style), what: "styles" })
    };
    xml.descendants().filter(|node| node.has_tag_name("style")).map(sheet).collect()
}

/// Each name and value that `node` is given, whether or not another overrules it.
pub(super) fn declared<'a>(node: Node<'a, 'a>, sheet: &'a StyleSheet<'a>, budget: &Budget) -> Vec<(&'a str, &'a str)> {
    let rules = sheet.rules.iter().filter(|rule| rule.selector.matches(&Metered { node, budget }));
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
}

impl<'a> Metered<'a, '_> {
    fn step(&self) -> Option<Node<'a, 'a>> {
        self.budget.spend(STEP_WEIGHT).map(|()| self.node)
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
