//! Walks the open part of the tree. It counts every row, and describes those that are in view.

use std::ops::Range;

use glam::DVec2;

use super::children::{computed, step_to, stored, stored_count, stored_key};
use super::summary::{flaw, flaw_within, glimpse, place, shortened, summary};
use super::{Access, Content, Flaw, Inspection, Path, Query, Row, Step};
use crate::api::Context;
use crate::runtime::Sketch;
use crate::script::{Script, TweakValue};
use crate::value::{Kind, Value};

/// More children than this are listed in groups, and more groups than this in larger groups.
const GROUP_SIZE: usize = 100;
const MOST_IN_VIEW: usize = 500;
const DEEPEST: usize = 64;
/// How many values the search for flaws looks at: in all, and for one row at least and at most.
const SEARCH_BUDGET: usize = 100_000;
const SEARCH_FOR_A_ROW: Range<usize> = 100..20_000;
const CHANNELS: [&str; 4] = ["red", "green", "blue", "alpha"];

impl Sketch {
    /// Changes nothing that the sketch can see.
    pub fn inspect(&mut self, query: &Query) -> Inspection {
        // A computed field must not warn, nor use up a warning.
        let was_repeating = std::mem::replace(&mut self.cx.is_repeating, true);
        let inspection =
            Inspection { first_row: query.rows.start, tweak_count: self.newest.tweak_count(), ..Inspection::default() };
        let mut walk = Walk {
            cx: &mut self.cx,
            script: &self.script,
            query,
            inspection,
            owners: Vec::new(),
            search_budget: SEARCH_BUDGET,
        };
        // While the past is shown, a variable that the newest code lacks may still be there.
        for variable in self.script.code().variables() {
            let Some(&value) = walk.cx.globals.get(variable.slot) else { continue };
            let literal = self.newest.literal_for(variable.name, &walk.cx.heap, value);
            let access = match literal {
                Some(literal) => Access::Literal { is_tweaked: literal.is_tweaked },
                None if variable.is_constant => Access::ReadOnly,
                None => Access::Live,
            };
            let path = Path(vec![Step::Name(variable.name.to_owned())]);
            let is_fraction = literal.is_some_and(|literal| literal.is_fraction);
            walk.visit(Node { path, label: shortened(variable.name), value, access, is_fraction, is_stored: true });
        }
        let pixels = walk.cx.surface.pixels;
        if stored_count(&walk.cx.heap, pixels) > 0 && self.script.code().variable("pixels").is_none() {
            walk.visit(Node::computed(&Path::default(), "pixels", pixels));
        }
        let inspection = walk.inspection;
        self.cx.is_repeating = was_repeating;
        // A paused sketch would never free the computed fields.
        self.script.collect_if_due(&mut self.cx);
        inspection
    }
}

struct Node {
    path: Path,
    label: String,
    value: Value,
    access: Access,
    /// Whether a number here is a fraction even when it happens to be whole.
    is_fraction: bool,
    /// False for a computed field and all that is inside it.
    is_stored: bool,
}

impl Node {
    fn computed(owner: &Path, name: &str, value: Value) -> Self {
        let (path, label) = (owner.then(Step::Name(name.to_owned())), name.to_owned());
        Self { path, label, value, access: Access::ReadOnly, is_fraction: false, is_stored: false }
    }
}

/// An open row that the walk is inside.
struct Owner {
    value: Value,
    path: Path,
    place: Option<DVec2>,
}

struct Walk<'a> {
    cx: &'a mut Context,
    script: &'a Script,
    query: &'a Query,
    inspection: Inspection,
    owners: Vec<Owner>,
    search_budget: usize,
}

impl Walk<'_> {
    /// Counts a row, and says whether it is in view.
    fn next_row(&mut self) -> bool {
        self.inspection.row_count += 1;
        self.query.rows.contains(&(self.inspection.row_count - 1)) && self.inspection.rows.len() < MOST_IN_VIEW
    }

    fn visit(&mut self, node: Node) {
        let (is_in_view, is_open) = (self.next_row(), self.query.open.contains(&node.path));
        if !is_in_view && !is_open {
            return;
        }
        let (value, fields) = (node.value, computed(self.cx, self.script, node.value));
        let heap = &self.cx.heap;
        let content = match TweakValue::of(heap, value) {
            Some(TweakValue::Number(number)) => {
                Content::Number { number, is_whole: !node.is_fraction && number.fract() == 0.0 }
            }
            Some(TweakValue::Switch(is_on)) => Content::Switch(is_on),
            Some(TweakValue::Color(levels)) => Content::Color(levels),
            None if value.is_text() => Content::Text,
            None => Content::Other,
        };
        let (count, cycle) = (stored_count(heap, value), self.owners.iter().find(|owner| owner.value == value));
        let has_children = count + fields.len() > 0 || matches!(content, Content::Color(_));
        let can_open = has_children && cycle.is_none() && node.path.0.len() < DEEPEST;
        let place = place(heap, value, &fields).or_else(|| self.owners.last()?.place);
        if is_in_view {
            let mut text = match cycle {
                Some(owner) => shortened(&format!("same as {}", owner.path)),
                None => summary(heap, value, &fields),
            };
            // A literal such as `1.0` keeps its point, which is why it drags as a fraction.
            if node.is_fraction && matches!(node.access, Access::Literal { .. }) && text.parse::<i64>().is_ok() {
                text += ".0";
            }
            let computed_flaws: Vec<_> = fields.iter().map(|field| self.flaw_of(field.0, field.1)).collect();
            let flaw = computed_flaws.into_iter().fold(self.flaw_of(&node.label, value), Option::max);
            let (path, label, place) = (node.path.clone(), node.label.clone(), place.filter(|it| it.is_finite()));
            self.inspection.rows.push(Row { path, label, text, content, access: node.access, can_open, flaw, place });
        }
        if !(is_open && can_open) {
            return;
        }
        self.owners.push(Owner { value, path: node.path.clone(), place });
        if let Content::Color(levels) = content {
            self.list_channels(&node, levels);
        }
        self.list_stored(&node, &node.path, 0..count);
        for (name, value) in fields {
            self.visit(Node::computed(&node.path, name, value));
        }
        self.owners.pop();
    }

    fn list_channels(&mut self, color: &Node, levels: [u8; 4]) {
        for (channel, name) in CHANNELS.into_iter().enumerate() {
            if self.next_row() {
                let path = color.path.then(Step::Name(name.to_owned()));
                let row = self.plain_row(path, name.to_owned(), levels[channel].to_string());
                self.inspection.rows.push(Row {
                    content: Content::Channel { levels, channel },
                    access: color.access,
                    ..row
                });
            }
        }
    }

    /// Lists some of the children of `owner` under the row at `path`.
    fn list_stored(&mut self, owner: &Node, path: &Path, children: Range<usize>) {
        if children.len() > GROUP_SIZE {
            return self.list_groups(owner, path, children);
        }
        for index in children {
            let Some((name, value)) = stored(&self.cx.heap, owner.value, index) else { continue };
            let key = stored_key(&self.cx.heap, owner.value, index).map(|key| glimpse(&self.cx.heap, key));
            // Changing an item of a set would move it, or merge it with another.
            let is_in_set = name.is_none() && key.is_none() && owner.value.is(Kind::Native);
            self.visit(Node {
                path: path.then(step_to(name, index)),
                label: key.or(name.map(shortened)).unwrap_or_else(|| index.to_string()),
                value,
                access: if owner.is_stored && !is_in_set { Access::Live } else { Access::ReadOnly },
                is_fraction: owner.value.is(Kind::Vector),
                is_stored: owner.is_stored,
            });
        }
    }

    fn list_groups(&mut self, owner: &Node, path: &Path, children: Range<usize>) {
        let size = GROUP_SIZE.pow((children.len() - 1).ilog(GROUP_SIZE));
        for start in children.clone().step_by(size) {
            let (path, group) = (path.then(Step::Group { start, size }), start..children.end.min(start + size));
            if self.next_row() {
                let row = self.plain_row(path.clone(), format!("{start} to {}", group.end - 1), String::new());
                let flaw = self.search(owner.value, group.clone());
                self.inspection.rows.push(Row { can_open: true, flaw, ..row });
            }
            if self.query.open.contains(&path) {
                self.list_stored(owner, &path, group);
            }
        }
    }

    fn plain_row(&self, path: Path, label: String, text: String) -> Row {
        let place = self.owners.last().and_then(|owner| owner.place).filter(|place| place.is_finite());
        Row { path, label, text, content: Content::Other, access: Access::ReadOnly, can_open: false, flaw: None, place }
    }

    fn flaw_of(&mut self, name: &str, value: Value) -> Option<Flaw> {
        flaw(Some(name), value).or_else(|| self.search(value, 0..stored_count(&self.cx.heap, value)))
    }

    fn search(&mut self, value: Value, children: Range<usize>) -> Option<Flaw> {
        let share = (self.search_budget / 4).clamp(SEARCH_FOR_A_ROW.start, SEARCH_FOR_A_ROW.end);
        let mut left = share;
        let flaw = flaw_within(&self.cx.heap, value, children, &mut left);
        self.search_budget = self.search_budget.saturating_sub(share - left);
        flaw
    }
}
