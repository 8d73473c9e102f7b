//! What calls of built-in functions give, and what they do with their arguments.

use super::calls::Given;
use super::*;
use crate::import::libraries::is_library_path;
use crate::import::vocabulary::{Gives, TYPED_ARRAYS, global_gives, is_among, is_elementwise};

impl<'t> Flow<'t> {
    pub(super) fn array(&mut self, site: Site, items: &Found<'t>) -> Found<'t> {
        let array = self.make(Thing::Array(site));
        self.write(Place::Items(array), items);
        Values::of(array).into()
    }

    /// An array of `[key, value]`.
    pub(super) fn pairs(&mut self, site: Site, keys: Found<'t>, values: Found<'t>) -> Found<'t> {
        let outer = self.make(Thing::Array(site));
        let pair = self.array(Site::Within(outer, 0), &keys.with(values));
        self.array(site, &pair)
    }

    pub(super) fn given(&mut self, gives: Gives, site: Site) -> Found<'t> {
        match gives {
            Gives::Whole => WHOLE.into(),
            Gives::Number => FRACTION.into(),
            Gives::Text => TEXT.into(),
            Gives::Boolean => BOOLEAN.into(),
            Gives::Constant => CONSTANT.into(),
            Gives::Host => HOST.into(),
            Gives::Wholes => self.array(site, &WHOLE.into()),
            Gives::Texts => self.array(site, &TEXT.into()),
            Gives::Hosts => self.array(site, &HOST.into()),
            Gives::Canvas => self.one(Thing::Canvas).with(HOST),
            Gives::TextControl => self.one(Thing::TextControl),
        }
    }

    fn data(&mut self) -> Found<'t> {
        let [array, record] = [Thing::Array(Site::Data), Thing::Record(Site::Data)].map(|thing| self.make(thing));
        let any = Found::from(FRACTION | TEXT | BOOLEAN | NULL).with(Values::of(array)).with(Values::of(record));
        [array, record].into_iter().for_each(|holder| self.write_field(holder, None, &any));
        any
    }

    /// An array of what `for … of` finds in something.
    pub(super) fn as_array(&mut self, source: &Values, site: Site) -> Found<'t> {
        let mut result = Found::from(source.kinds & HOST);
        if source.has(TEXT) {
            result.include(self.array(site, &(source.kinds & (TEXT | ASTRAL)).into()));
        }
        for &thing in &source.things {
            result.include(match self.things[thing] {
                Thing::Map(_) => {
                    let (keys, values) = (self.read(Place::Keys(thing)), self.read(Place::Items(thing)));
                    self.pairs(site, keys, values)
                }
                Thing::Set(_) => {
                    let values = self.read(Place::Items(thing));
                    self.array(site, &values)
                }
                _ => {
                    self.gaps.lists.insert(thing);
                    Values::of(thing).into()
                }
            });
        }
        result
    }

    fn iterated(&mut self, call: &Expr, source: &Values) -> Found<'t> {
        let array = self.as_array(source, Site::Beside(call.id));
        self.item(&array.values)
    }

    /// Gives a value to p5 or a library, which may call its functions and hand back its fields.
    pub(super) fn hand_over(&mut self, call: &Expr, found: &Found<'t>) {
        self.call_back_with(call, &found.values, &HOST.into(), &HOST.into());
    }

    pub(super) fn call_back_with(&mut self, call: &Expr, callback: &Values, this: &Found<'t>, argument: &Found<'t>) {
        self.call_value(call, callback, this, &Given { fixed: Vec::new(), more: Some(argument.clone()) }, false);
    }

    pub(super) fn call_builtin(&mut self, call: &'t Expr, name: &'t str, given: &Given<'t>) -> Found<'t> {
        let (site, first, all) = (Site::At(call.id), given.get(0), given.starting_at(0));
        let arrays = Values {
            kinds: 0,
            things: first.values.things.iter().copied().filter(|&it| self.things[it].is_array()).collect(),
        };
        let is_whole = all.values.is_only(WHOLE | NULLISH);
        self.gaps.keyed.extend(all.values.things.iter().filter(|_| name.starts_with("Object.")));
        match name.strip_prefix("Math.").unwrap_or(name) {
            "round" if given.fixed.len() == 1 => WHOLE.into(),
            "abs" | "min" | "max" | "constrain" | "sq" if is_whole => WHOLE.into(),
            "random" if !arrays.is_empty() => {
                self.item(&arrays).with(if first.values.has(NUMBER) { FRACTION } else { 0 })
            }
            "random" if first.values.is_empty() && !given.fixed.is_empty() => Found::default(),
            "print" | "console.log" | "String" | "Boolean" | "Array.isArray" | "isNaN" => {
                // What is missing is printed as `undefined`.
                for argument in &given.fixed {
                    let reads = argument.sources.iter().filter(|source| matches!(source, Place::At(_)));
                    self.test(&Found { sources: reads.copied().collect(), ..Found::default() });
                }
                self.given(global_gives(name), site)
            }
            "Array"
                if self.gaps.filled.contains_key(&call.id)
                    && first.values.is_only(NUMBER | HOST | UNDEFINED | UNSET) =>
            {
                self.array(site, &Found::default())
            }
            "Array" if given.fixed.len() == 1 && first.values.has(NUMBER | HOST) => self.array(site, &HOLE.into()),
            "Array" if given.fixed.len() == 1 && first.values.is_empty() => self.array(site, &Found::default()),
            "Array" | "Array.of" => {
                let array = self.make(Thing::Array(site));
                self.gaps.note_length(array, given.more.is_none().then_some(given.fixed.len()));
                self.array(site, &all)
            }
            "Array.from" => {
                let blanks = if self.things(&first.values).any(Thing::is_object) { UNDEFINED } else { 0 };
                let mut items = self.iterated(call, &first.values).with(blanks);
                if given.fixed.len() > 1 {
                    items = self.call_value(
                        call,
                        &given.get(1).values,
                        &Found::default(),
                        &vec![items, WHOLE.into()].into(),
                        true,
                    );
                }
                self.array(site, &items)
            }
            _ if let Some((class, _)) = TYPED_ARRAYS.iter().find(|(class, _)| *class == name) => {
                let array = self.make(Thing::TypedArray(site, class));
                self.write(Place::Items(array), &if class.starts_with("Float") { FRACTION } else { WHOLE }.into());
                Values::of(array).into()
            }
            "Map" | "Set" | "Object.fromEntries" => self.collection(call, name, &first.values),
            "Object" => self.one(Thing::Record(site)),
            "Date" => self.one(Thing::Date),
            "RegExp" => self.one(Thing::RegExp),
            "Object.keys" => self.array(site, &TEXT.into()),
            "Object.values" | "Object.entries" => {
                let mut values = self.item(&first.values);
                first.values.things.iter().for_each(|&holder| values.include(self.read(Place::Fields(holder))));
                if name == "Object.values" { self.array(site, &values) } else { self.pairs(site, TEXT.into(), values) }
            }
            "Object.assign" => {
                for &target in &first.values.things {
                    self.copy_fields(&given.starting_at(1).values, target);
                    [Place::Items(target), Place::Fields(target)]
                        .into_iter()
                        .for_each(|it| self.note_change(it, call.id, true));
                }
                first
            }
            "Object.create" => self.one(Thing::Record(site)),
            "Object.freeze" | "structuredClone" => first,
            "JSON.stringify" => {
                let any = self.data();
                self.call_value(call, &given.get(1).values, &Found::default(), &vec![TEXT.into(), any].into(), true);
                (TEXT | first.values.kinds & UNDEFINED).into()
            }
            "JSON.parse" => self.data(),
            "match" => self.match_result(site).with(NULL),
            "matchAll" => self.all_matches(call),
            "shuffle" | "append" | "shorten" | "subset" | "splice" | "sort" | "reverse" | "concat" | "arrayCopy" => {
                self.array_helper(call, name, given)
            }
            _ if is_elementwise(name) => {
                let one = self.given(global_gives(name), site).with(first.values.kinds & ASTRAL);
                if arrays.is_empty() {
                    one
                } else {
                    self.array(site, &one).with(if first.values.kinds == 0 { Found::default() } else { one })
                }
            }
            _ => self.call_host(call, name, &all),
        }
    }

    fn call_host(&mut self, call: &Expr, name: &str, all: &Found<'t>) -> Found<'t> {
        let result = match name {
            "loadJSON" => self.data().without(!0),
            "get" => self.array(Site::At(call.id), &WHOLE.into()).with(HOST),
            _ => self.given(global_gives(name), Site::At(call.id)),
        };
        self.call_back_with(
            call,
            &all.values,
            &Found::default(),
            &if name.starts_with("load") { result.clone() } else { HOST.into() },
        );
        if is_library_path(name) {
            self.note_change(Place::Fields(HOST_THING), call.id, true);
            let options = all.values.things.iter().copied().filter(|&it| matches!(self.things[it], Thing::Record(_)));
            for record in options.collect::<Vec<_>>() {
                for kept in ["plugin", "label"] {
                    let found = self.read(Place::Field(record, kept));
                    self.write(Place::Field(HOST_THING, kept), &found);
                }
            }
        }
        if is_among("resizeCanvas pixelDensity", name) {
            self.note_change(Place::Keys(HOST_THING), call.id, true);
        }
        result
    }

    fn collection(&mut self, call: &Expr, class: &str, source: &Values) -> Found<'t> {
        let (site, items) = (Site::At(call.id), self.iterated(call, source));
        let (thing, values) = match class {
            "Set" => (Thing::Set(site), items),
            "Map" => (Thing::Map(site), self.item(&items.values)),
            _ => (Thing::Record(site), self.item(&items.values)),
        };
        let made = self.make(thing);
        if class == "Map" {
            self.write(Place::Keys(made), &values);
        }
        self.write_field(made, None, &values);
        Values::of(made).into()
    }

    /// p5's functions on arrays. We take each to mix the items of all its arguments.
    fn array_helper(&mut self, call: &Expr, name: &str, given: &Given<'t>) -> Found<'t> {
        let (first, all) = (given.get(0), given.starting_at(0));
        let mut items = self.items(&all.values.without(!HOST));
        if matches!(name, "append" | "splice") {
            items.include(given.get(1));
        }
        let changed = if name == "arrayCopy" { given.starting_at(1) } else { first.clone() };
        for &array in changed.values.things.iter().filter(|_| !matches!(name, "subset" | "concat")) {
            self.write(Place::Items(array), &items);
            self.gaps.additions.entry(array).or_default().insert((call.id, self.steps[self.step].function));
            self.note_change(Place::Length(array), call.id, true);
        }
        if matches!(name, "subset" | "concat") { self.array(Site::At(call.id), &items) } else { first }
    }

    pub(super) fn match_result(&mut self, site: Site) -> Found<'t> {
        let (array, groups) = (self.make(Thing::Array(site)), self.make(Thing::Record(site)));
        self.gaps.matches.insert(array);
        self.write_field(groups, None, &TEXT.into());
        for (name, found) in [("index", WHOLE.into()), ("input", TEXT.into()), ("groups", Values::of(groups).into())] {
            self.write(Place::Field(array, name), &found);
        }
        // A group that takes no part is undefined.
        self.array(site, &(TEXT | if self.tree.has_optional_group { UNDEFINED } else { 0 }).into())
    }

    pub(super) fn all_matches(&mut self, call: &Expr) -> Found<'t> {
        let one = self.match_result(Site::Beside(call.id));
        self.array(Site::At(call.id), &one)
    }
}
