//! Reading and writing fields and items.

use super::*;
use crate::import::vocabulary::{Gives, member_gives};

impl<'t> Flow<'t> {
    /// The things whose fields a value may have.
    pub fn holders(&self, values: &Values) -> Vec<ThingId> {
        let hosts = std::iter::once(&HOST_THING).chain(&self.library_instances).filter(|_| values.has(HOST));
        values.things.iter().chain(hosts).copied().collect()
    }

    pub(super) fn member(&mut self, read: &'t Expr, member: &'t Member) -> Found<'t> {
        let object = self.evaluate(&member.object);
        let key = member.key.computed().map(|key| self.evaluate(key).values);
        let found = match (&member.key, key) {
            (Key::Name(name), _) => self.field(read, &object.values, name),
            (_, key) => self.computed(&object.values, &key.unwrap_or_default()),
        };
        self.detached.extend(found.values.things.iter().filter(|&&it| matches!(self.things[it], Thing::Function(_))));
        if member.is_optional {
            self.test(&object);
        }
        let is_sure = member.key.name().is_some_and(|name| self.surely_has(&object.values, name));
        if self.steps[self.step].is_in_try && !member.is_optional && object.values.has(NULLISH) {
            self.gaps.caught_reads.insert(read.id);
        }
        if !is_sure && self.steps[self.step].is_in_try {
            self.write(Place::At(read.id), &(UNDEFINED | UNSET).into());
        } else if member.is_optional {
            self.write(Place::At(read.id), &UNDEFINED.into());
        }
        if is_sure && !member.is_optional { found } else { found.with(self.read(Place::At(read.id))) }
    }

    pub(super) fn field(&mut self, read: &Expr, object: &Values, name: &'t str) -> Found<'t> {
        let (mut found, mut is_builtin) = (Found::default(), object.has(HOST) || object.has(TEXT) && name == "length");
        for holder in self.holders(object) {
            found.include(self.read(Place::Field(holder, name)));
            match self.things[holder] {
                Thing::Instance(class) if let Some(getter) = self.tree.method(class, name, MethodKind::Getter) => {
                    found.include(self.invoke(read, getter, &Values::of(holder).into(), &Default::default(), true));
                }
                Thing::Instance(class) if name == "constructor" => found.include(self.one(Thing::Class(class))),
                Thing::Instance(class) => {
                    if let Some(method) = self.tree.method(class, name, MethodKind::Plain) {
                        found.include(self.one(Thing::Function(method)));
                    }
                    is_builtin |= self.tree.library_ancestor(class).is_some()
                        && !self.gaps.is_set_by_constructor(self.tree, class, name);
                    found.include(self.read(Place::Items(holder)));
                }
                Thing::Class(_) if name == "name" => found.include(TEXT.into()),
                Thing::Array(_) | Thing::TypedArray(..) | Thing::Function(_) if name == "length" => {
                    found.include(WHOLE.into())
                }
                Thing::Array(_)
                    if matches!(name, "index" | "input" | "groups") && self.gaps.matches.contains(&holder) =>
                {
                    self.gaps.detailed_matches.insert(holder);
                }
                Thing::Record(_) => found.include(self.read(Place::Items(holder))),
                Thing::Array(_) if self.gaps.is_dictionary(holder) => found.include(self.read(Place::Items(holder))),
                Thing::Map(_) | Thing::Set(_) | Thing::RegExp | Thing::TextControl => is_builtin = true,
                _ => {}
            }
        }
        if is_builtin {
            found.include(
                self.given(member_gives(name), if name == "pixels" { Site::Pixels } else { Site::At(read.id) }),
            );
        }
        found
    }

    fn computed(&mut self, object: &Values, key: &Values) -> Found<'t> {
        let mut found = self.item(object);
        for holder in self.holders(object) {
            if self.things[holder].is_object() || key.has(TEXT) {
                found.include(self.read(Place::Fields(holder)));
            }
        }
        found
    }

    /// What an array holds, holes included.
    pub(super) fn items(&mut self, arrays: &Values) -> Found<'t> {
        let mut found = Found::from(arrays.kinds & (TEXT | ASTRAL | HOST));
        for holder in self.holders(arrays) {
            if !matches!(self.things[holder], Thing::Record(_) | Thing::Instance(_)) {
                found.include(self.read(Place::Items(holder)));
            }
        }
        found
    }

    /// What reading one item gives.
    pub(super) fn item(&mut self, arrays: &Values) -> Found<'t> {
        let found = self.items(arrays);
        if found.values.has(HOLE) { found.without(HOLE).with(UNDEFINED) } else { found }
    }

    /// With no name, the key is computed.
    pub(super) fn write_field(&mut self, holder: ThingId, name: Option<&'t str>, found: &Found<'t>) {
        if self.things[holder].is_typed_array() {
            return;
        }
        if name.is_some_and(|name| self.fields.entry(holder).or_default().insert(name)) {
            self.wake(Place::Keys(holder));
        }
        self.write(name.map_or(Place::Items(holder), |name| Place::Field(holder, name)), found);
        if let Some("toString" | "valueOf" | "toJSON") = name {
            let implicit: Vec<_> = self.functions(&found.values).collect();
            implicit.iter().for_each(|&function| self.write(Place::This(function), &Values::of(holder).into()));
            self.use_results(implicit);
        }
        if name.is_some() || self.things[holder].is_object() {
            self.write(Place::Fields(holder), found);
        }
    }

    pub(super) fn copy_fields(&mut self, from: &Values, to: ThingId) {
        self.gaps.keyed.extend(&from.things);
        for &holder in &from.things {
            self.read(Place::Keys(holder));
            for name in self.fields.get(&holder).cloned().unwrap_or_default() {
                let found = self.read(Place::Field(holder, name));
                self.write_field(to, Some(name), &found);
            }
            let computed = self.read(Place::Items(holder));
            self.write_field(to, None, &computed);
        }
        if from.has(HOST) {
            self.write_field(to, None, &HOST.into());
        }
    }

    pub(super) fn assign(&mut self, expr: &'t Expr, assignment: &'t Assignment) -> Found<'t> {
        let target = &assignment.target;
        let old = if assignment.reads_target { self.evaluate(target) } else { Found::default() };
        if !assignment.reads_target {
            target.parts().into_iter().for_each(|part| _ = self.evaluate(part));
        }
        self.current = old.clone();
        let value = self.evaluate(&assignment.value);
        match &target.kind {
            ExprKind::Variable(id) => {
                let variable = &self.tree.variables[*id];
                self.note_change(Place::Variable(*id), expr.id, variable.is_global || variable.is_captured);
                self.write(Place::Variable(*id), &value);
            }
            ExprKind::Member(member) => self.assign_member(expr, target, member, &value),
            _ => {}
        }
        value.without(UNSET)
    }

    fn assign_member(&mut self, expr: &'t Expr, target: &Expr, member: &'t Member, value: &Found<'t>) {
        let (object, name) = (self.values(&member.object).clone(), member.key.name());
        // A constructor's `this` is new, so no loop outside it can be going through that.
        let is_new = matches!(member.object.kind, ExprKind::This) && self.is_in_constructor();
        self.changes.holders.extend(member.object.variable().map(|variable| (expr.id, variable)));
        for holder in self.holders(&object) {
            let setter = match (self.things[holder], name) {
                (Thing::Instance(class), Some(name)) => self.tree.method(class, name, MethodKind::Setter),
                _ => None,
            };
            if let Some(setter) = setter {
                self.invoke(expr, setter, &Values::of(holder).into(), &vec![value.clone()].into(), false);
            } else if self.things[holder].is_array() && name == Some("length") {
                self.note_change(Place::Length(holder), expr.id, true);
                if !matches!(&expr.kind, ExprKind::Assign(it) if it.value.number() == Some(0.0) || it.reads_target && matches!(it.value.kind, ExprKind::Binary("-", ..)))
                {
                    self.write(Place::Items(holder), &HOLE.into());
                }
            } else {
                self.write_field(holder, name, value);
                self.note_change(
                    name.map_or(Place::Items(holder), |name| Place::Field(holder, name)),
                    expr.id,
                    !is_new,
                );
                self.note_change(Place::Fields(holder), expr.id, !is_new);
                if name.is_none() && self.gaps.may_lengthen(target) {
                    self.note_growth(holder, expr.id, member.key.computed().and_then(Expr::variable));
                }
                if self.read(Place::At(expr.id)).values.has(HOLE) {
                    self.write_field(holder, None, &HOLE.into());
                }
            }
        }
        if object.has(HOST) && name.is_some_and(|name| member_gives(name) == Gives::Host) {
            self.hand_over(expr, value);
        }
    }

    fn is_in_constructor(&self) -> bool {
        self.function()
            .and_then(|it| self.tree.functions[it].method.as_ref())
            .is_some_and(|it| it.name == "constructor")
    }

    pub(super) fn delete(&mut self, expr: &Expr, member: &'t Member) {
        for holder in self.values(&member.object).things.clone() {
            self.gaps.shrinking.insert(holder);
            self.note_change(Place::Fields(holder), expr.id, true);
            if self.things[holder].is_array() {
                self.write(Place::Items(holder), &HOLE.into());
            }
        }
    }

    /// Whether no object that this may be can lack the field.
    fn surely_has(&self, object: &Values, name: &str) -> bool {
        let is_builtin = member_gives(name) != Gives::Host;
        let has = |&holder: &ThingId| match self.things[holder] {
            Thing::Instance(class) => {
                self.gaps.is_set_by_constructor(self.tree, class, name)
                    || self.tree.method(class, name, MethodKind::Getter).is_some()
                    || self.tree.library_ancestor(class).is_some() && is_builtin
            }
            Thing::Record(Site::Data) => name == "length",
            Thing::Record(_) => self.gaps.is_in_literal(holder, name),
            thing => {
                if thing.is_array() {
                    name == "length"
                } else {
                    is_builtin && name != "length"
                }
            }
        };
        let is_plain_sure = !object.has(NUMBER | BOOLEAN)
            && (!object.has(TEXT) || name == "length")
            && (!object.has(HOST) || is_builtin);
        is_plain_sure && object.things.iter().all(has) && !self.gaps.may_be_deleted(name)
    }
}
