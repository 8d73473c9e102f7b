//! What the methods of strings, Maps, Sets and p5's objects give.

use super::calls::Given;
use super::*;
use crate::api::{Owner, table};
use crate::import::vocabulary::{is_among, member_gives};

impl<'t> Flow<'t> {
    pub(super) fn call_builtin_method(
        &mut self,
        call: &'t Expr,
        receiver: &Values,
        name: &'t str,
        given: &Given<'t>,
    ) -> Found<'t> {
        let (site, mut result) = (Site::At(call.id), Found::default());
        let (mut arrays, mut is_host) = (Values::default(), receiver.has(HOST));
        if is_among("indexOf lastIndexOf includes has get set add delete", name) && !receiver.things.is_empty() {
            self.compared.extend(given.get(0).values.things);
        }
        for &holder in &receiver.things {
            match self.things[holder] {
                Thing::Array(_) | Thing::TypedArray(..) => _ = arrays.include(&Values::of(holder)),
                Thing::Map(_) | Thing::Set(_) => result.include(self.call_on_collection(call, holder, name, given)),
                Thing::RegExp if name == "exec" => result.include(self.match_result(site).with(NULL)),
                Thing::TextControl => {
                    let (itself, is_asked) = (Found::from(Values::of(holder)), given.fixed.is_empty());
                    self.call_back_with(call, &given.starting_at(0).values, &itself, &HOST.into());
                    result.include(match name {
                        "value" | "selected" if is_asked => TEXT.into(),
                        "color" => HOST.into(),
                        _ => itself,
                    });
                }
                Thing::Canvas => {}
                Thing::Instance(class) if self.tree.library_ancestor(class).is_some() => is_host = true,
                Thing::Record(_) | Thing::Instance(_) if !matches!(name, "toString" | "hasOwnProperty") => {}
                _ => result.include(self.given(member_gives(name), site)),
            }
        }
        if receiver.has(TEXT | CONSTANT) && table().function(Owner::Class("String"), name).is_some() {
            result.include(self.call_on_text(call, receiver, name, given));
        }
        if receiver.has(NUMBER | BOOLEAN | TEXT)
            && (name.starts_with("to") && name != "toSorted" && name != "toReversed")
        {
            result.include(TEXT.into());
        }
        if name == "type_of" {
            return TEXT.into();
        }
        if name == "valueOf" {
            result.include(receiver.kinds.into());
        }
        if is_host {
            result.include(self.call_on_host(call, name, given));
            arrays.kinds |= HOST;
        }
        if !arrays.is_empty() {
            result.include(self.call_on_array(call, &arrays, name, given));
        }
        result
    }

    fn call_on_host(&mut self, call: &Expr, name: &str, given: &Given<'t>) -> Found<'t> {
        if !super::arrays::takes_callback(name) {
            self.hand_over(call, &given.starting_at(0));
        }
        if !name.starts_with("get") && !matches!(name, "show" | "dist" | "mag" | "copy" | "heading") {
            self.note_change(Place::Fields(HOST_THING), call.id, true);
        }
        // A vector adds `undefined` as nothing, and sketches rely on that at the edges of a field of forces.
        if name == "add" {
            self.test(&given.get(0));
        }
        if name.starts_with("resize") {
            self.note_change(Place::Keys(HOST_THING), call.id, true);
        }
        match name {
            // That of a table gives text, and that of a picture a pixel or a picture.
            "get" if self.tree.free_names.iter().any(|name| name.contains("Table")) => (TEXT | HOST).into(),
            "get" | "array" => self.array(Site::At(call.id), &FRACTION.into()).with(HOST),
            "normalize" => HOST.into(),
            _ => self.given(member_gives(name), Site::At(call.id)),
        }
    }

    fn call_on_text(&mut self, call: &Expr, text: &Values, name: &str, given: &Given<'t>) -> Found<'t> {
        let (site, part) = (Site::At(call.id), TEXT | text.kinds & ASTRAL);
        match name {
            "match" => self.match_result(site).with(NULL),
            "matchAll" => self.all_matches(call),
            "split" => self.array(site, &part.into()),
            "at" => (part | UNDEFINED).into(),
            "slice" | "concat" | "substring" | "substr" | "trim" | "repeat" | "toUpperCase" | "toLowerCase" => {
                part.into()
            }
            "replace" | "replaceAll" => {
                let groups = TEXT | WHOLE | if self.tree.has_optional_group { UNDEFINED } else { 0 };
                let arguments = Given { fixed: vec![TEXT.into()], more: Some(groups.into()) };
                self.call_value(call, &given.get(1).values, &Found::default(), &arguments, true);
                part.into()
            }
            _ => self.given(member_gives(name), site),
        }
    }

    fn call_on_collection(&mut self, call: &Expr, holder: ThingId, name: &str, given: &Given<'t>) -> Found<'t> {
        let (site, itself) = (Site::At(call.id), Found::from(Values::of(holder)));
        let is_map = matches!(self.things[holder], Thing::Map(_));
        let key_place = if is_map { Place::Keys(holder) } else { Place::Items(holder) };
        let (keys, values) = (self.read(key_place), self.read(Place::Items(holder)));
        if matches!(name, "set" | "add" | "delete" | "clear") {
            self.note_change(Place::Length(holder), call.id, true);
        }
        match name {
            "set" | "add" => {
                self.write(key_place, &given.get(0));
                self.write(Place::Items(holder), &given.get(usize::from(is_map)));
                itself
            }
            "union" | "intersection" | "difference" => {
                let others = self.items(&given.get(0).values);
                self.write(key_place, &others);
                itself
            }
            "get" => values.with(UNDEFINED),
            "keys" => self.array(site, &keys),
            "values" => self.array(site, &values),
            "entries" => self.pairs(site, keys, values),
            "forEach" => {
                self.call_value(
                    call,
                    &given.get(0).values,
                    &Found::default(),
                    &vec![values, keys, itself].into(),
                    false,
                );
                UNDEFINED.into()
            }
            "clear" => UNDEFINED.into(),
            _ => self.given(member_gives(name), site),
        }
    }
}
