//! What the methods of arrays give and change.

use super::calls::Given;
use super::*;
use crate::import::vocabulary::{is_among, member_gives};

pub fn takes_callback(method: &str) -> bool {
    is_among(
        "forEach map flatMap filter find findLast findIndex findLastIndex some every reduce reduceRight sort toSorted",
        method,
    )
}

impl<'t> Flow<'t> {
    pub(super) fn call_on_array(
        &mut self,
        call: &'t Expr,
        arrays: &Values,
        name: &str,
        given: &Given<'t>,
    ) -> Found<'t> {
        let (site, itself, items) = (Site::At(call.id), Found::from(arrays.clone()), self.items(arrays));
        // Something from p5 that is not known to be an array shares these names with vectors and tables.
        let is_known = !arrays.things.is_empty();
        if !is_known && !takes_callback(name) && !is_among("push unshift pop shift splice slice concat", name) {
            return Found::default();
        }
        let uses = if name == "hasOwnProperty" { &mut self.gaps.keyed } else { &mut self.gaps.lists };
        uses.extend(&arrays.things);
        if takes_callback(name) {
            return self.call_for_items(call, arrays, name, given);
        }
        let receiver = call.parts().first().and_then(|callee| callee.member()).map(|member| &member.object);
        self.changes.holders.extend(receiver.and_then(Expr::variable).map(|variable| (call.id, variable)));
        let added = match name {
            "push" | "unshift" => Some(given.starting_at(0)),
            "splice" => Some(given.starting_at(2)),
            "fill"
                if receiver.is_some_and(|it| {
                    it.is_new_array() && it.parts().first().is_some_and(|class| class.free_name().is_some())
                }) && given.fixed.len() < 2 =>
            {
                return self.array(site, &if given.fixed.is_empty() { UNDEFINED.into() } else { given.get(0) });
            }
            "fill" => Some(if given.fixed.is_empty() { UNDEFINED.into() } else { given.get(0) }),
            "pop" | "shift" | "reverse" | "copyWithin" | "set" | "next" => Some(Found::default()),
            _ => None,
        };
        for (array, added) in self.holders(arrays).into_iter().filter_map(|array| Some((array, added.as_ref()?))) {
            self.write_field(array, None, added);
            self.note_change(
                if is_among("fill reverse copyWithin set", name) { Place::Fields(array) } else { Place::Length(array) },
                call.id,
                true,
            );
            if is_among("push unshift splice", name) {
                self.gaps.additions.entry(array).or_default().insert((call.id, self.steps[self.step].function));
            }
        }
        match name {
            "push" | "unshift" => WHOLE.into(),
            "pop" | "shift" | "at" => items.without(HOLE).with(UNDEFINED),
            "fill" | "reverse" | "copyWithin" => itself,
            "slice" | "subarray" if self.things(arrays).any(Thing::is_typed_array) => itself,
            "slice" | "splice" => self.array(site, &items),
            "toReversed" | "values" | "with" | "toSpliced" => {
                let items = self.item(arrays).with(given.starting_at(if name == "with" { 1 } else { 2 }));
                self.array(site, &items)
            }
            "keys" => self.array(site, &WHOLE.into()),
            "entries" => {
                let items = self.item(arrays);
                self.pairs(site, WHOLE.into(), items)
            }
            "concat" => {
                let more = self.flattened(&given.starting_at(0));
                self.array(site, &items.with(more))
            }
            "flat" => {
                let mut flat = self.flattened(&items);
                if !given.fixed.is_empty() {
                    let so_far = self.read(Place::At(call.id)).values;
                    flat = flat.with(self.flattened(&so_far.into())).with(items);
                    self.write(Place::At(call.id), &flat.values.clone().into());
                }
                self.array(site, &flat.without(HOLE))
            }
            "next" => {
                let step = self.make(Thing::Record(site));
                self.write_field(step, Some("value"), &items.with(UNDEFINED));
                self.write_field(step, Some("done"), &BOOLEAN.into());
                Values::of(step).into()
            }
            _ => self.given(member_gives(name), site).without(HOST),
        }
    }

    /// The values that are not arrays, and the items of those that are.
    fn flattened(&mut self, found: &Found<'t>) -> Found<'t> {
        let (arrays, things) = found.values.things.iter().copied().partition(|&it| self.things[it].is_array());
        self.items(&Values { kinds: 0, things: arrays }).with(Values { kinds: found.values.kinds, things })
    }

    fn call_for_items(&mut self, call: &Expr, arrays: &Values, name: &str, given: &Given<'t>) -> Found<'t> {
        let (site, itself, callback) = (Site::At(call.id), Found::from(arrays.clone()), given.get(0).values);
        let holes = self.items(arrays).values.kinds & HOLE;
        let item = if name.starts_with("find") { self.item(arrays) } else { self.items(arrays).without(HOLE) };
        let arguments = match name {
            "sort" | "toSorted" => vec![item.clone().without(UNDEFINED); 2],
            "reduce" | "reduceRight" => {
                let first = if given.fixed.len() > 1 { given.get(1) } else { item.clone() };
                let total = first.with(self.read(Place::At(call.id)).values);
                vec![total, item.clone(), WHOLE.into(), itself.clone()]
            }
            _ => vec![item.clone(), WHOLE.into(), itself.clone()],
        };
        let first = arguments[0].clone();
        let result = self.call_value(call, &callback, &Found::default(), &arguments.into(), name != "forEach");
        if is_among("filter find findLast findIndex findLastIndex some every", name) {
            self.test(&result);
        }
        match name {
            "forEach" => UNDEFINED.into(),
            "map" => self.array(site, &result.with(holes)),
            "flatMap" => {
                let items = self.flattened(&result).without(HOLE);
                self.array(site, &items)
            }
            "filter" | "toSorted" => self.array(site, &item),
            "find" | "findLast" => item.with(UNDEFINED),
            "findIndex" | "findLastIndex" => WHOLE.into(),
            "some" | "every" => BOOLEAN.into(),
            "sort" => {
                arrays.things.iter().for_each(|&array| self.note_change(Place::Fields(array), call.id, true));
                itself
            }
            _ => {
                self.write(Place::At(call.id), &result.values.clone().into());
                result.with(first)
            }
        }
    }
}
