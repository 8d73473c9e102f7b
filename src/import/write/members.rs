//! Reading fields and items.

use super::conversions::PRINTABLE;
use super::names::{is_identifier, method_name};
use super::*;

impl<'t> Writer<'t> {
    /// The classes of the object that have a method of this kind under the member's name.
    pub(super) fn accessor_classes(&self, member: &Member, kind: MethodKind) -> Vec<ClassId> {
        let Some(name) = member.key.name().filter(|&name| name != "constructor") else { return Vec::new() };
        let holders = self.flow.holders(self.values(&member.object)).into_iter().map(|it| self.flow.thing(it));
        let classes = holders.filter_map(|thing| if let Thing::Instance(class) = thing { Some(class) } else { None });
        classes.filter(|&class| self.tree.method(class, name, kind).is_some()).collect()
    }

    /// Whether the object can be nothing but an instance of these classes.
    pub(super) fn is_only_of(&self, object: &Expr, classes: &[ClassId]) -> bool {
        let values = self.values(object);
        values.kinds & !NULLISH == 0 && values.things.len() == classes.len()
    }

    /// The object, ready for a `.` or a `[`.
    pub(super) fn object_of(&mut self, member: &'t Member) -> Code {
        match member.is_optional {
            true => self.without_null(&member.object),
            false => self.expr(&member.object).strict(),
        }
    }

    pub(super) fn member(&mut self, read: &'t Expr, member: &'t Member) -> Code {
        let values = self.values(&member.object);
        if let Some(inner) = member
            .object
            .member()
            .filter(|it| it.key.name() == Some("constructor") && member.key.name() == Some("name"))
        {
            let object = self.expr(&inner.object);
            return self.helper("className", [object]);
        }
        match member.key.name() {
            Some(name @ ("prototype" | "constructor")) => {
                return self.refuse(read.span, &format!("This uses `{name}`"));
            }
            Some(size @ ("width" | "height"))
                if self.flow.things(values).eq([Thing::Canvas]) && !self.names.is_taken(size) =>
            {
                return Code::atom(size);
            }
            Some(name @ ("elt" | "canvas")) if values.has(HOST) && self.values(read).things.is_empty() => {
                return self.refuse_with(
                    read.span,
                    &format!("This uses `{name}`"),
                    crate::api::unsupported("document"),
                );
            }
            Some("length") | None if values.has(ASTRAL) => {
                self.warn(read.span, "An emoji counts as one letter here, and as two in JavaScript.");
            }
            Some("length")
                if !values.things.is_empty() && self.flow.functions(values).count() == values.things.len() =>
            {
                return self.refuse(read.span, "This asks how many parameters a function has");
            }
            _ => {}
        }
        let (mut before, object) = (String::new(), self.object_of(member));
        let is_special = [MethodKind::Getter, MethodKind::Plain].iter().any(|&kind| {
            let classes = self.accessor_classes(member, kind);
            !classes.is_empty() && (kind == MethodKind::Plain || !self.is_only_of(&member.object, &classes))
        });
        let object = if is_special { self.reusable("object", &member.object, object, &mut before) } else { object };
        let key = self.key(member);
        self.read(read, member, &object, &key).after(&before)
    }

    /// The key of a member, to follow its object: `.name` or `[index]`.
    pub(super) fn key(&mut self, member: &'t Member) -> String {
        match &member.key {
            Key::Name(name) if is_identifier(name) => format!(".{name}"),
            Key::Name(name) => format!("[{}]", quoted(name)),
            Key::Computed(key) => format!("[{}]", self.index(member, key).text),
        }
    }

    pub(super) fn index(&mut self, member: &Member, key: &'t Expr) -> Code {
        let (object, values) = (self.values(&member.object), self.values(key));
        let is_list =
            (object.has(TEXT) || self.flow.things(object).any(Thing::is_array)) && !self.flow.is_dictionary(object);
        if is_list && (values.has(TEXT) || !values.things.is_empty()) {
            let key = self.property_key(key);
            return self.helper("toIndex", [key]);
        }
        if is_list && values.is_only(NUMBER | HOST | NULLISH) { self.expr(key) } else { self.property_key(key) }
    }

    /// A string or a number, which both name a map's entry.
    pub(super) fn property_key(&mut self, key: &'t Expr) -> Code {
        if self.values(key).is_only(PRINTABLE & !BOOLEAN) { self.expr(key) } else { self.text_of(key) }
    }

    /// Reads a member whose object and key are written already.
    pub(super) fn read(&mut self, read: &Expr, member: &Member, object: &Code, key: &str) -> Code {
        let receiver = format!("{}{}", object.receiver(), if member.is_optional { "?" } else { "" });
        let mut code = Code::atom(format!("{receiver}{key}"));
        if self.flow.is_lenient(read) {
            code = code.lenient();
        }
        if self.flow.may_miss_a_throw(read) {
            self.warn(read.span, "If the object is `undefined` here, this gives `undefined` and throws nothing.");
        }
        let Some(name) = member.key.name() else { return code };
        let (getters, methods) =
            (self.accessor_classes(member, MethodKind::Getter), self.accessor_classes(member, MethodKind::Plain));
        let call = format!("{receiver}.{}", method_name(name));
        if let Some(method) = methods.first().and_then(|&class| self.tree.method(class, name, MethodKind::Plain)) {
            let bound = self.forwarder(self.flow.signature(method), |given| Code::call(&call, given));
            let is_hidden = self.flow.dispatch(self.values(&member.object), name).hides_method;
            let bound = if is_hidden { Code::atom(format!("{receiver}{key}")).or(&bound) } else { bound };
            code = self.by_class(&member.object, object, &methods, bound, code);
        }
        if getters.is_empty() {
            code
        } else {
            self.by_class(&member.object, object, &getters, Code::call(&call, []), code)
        }
    }

    /// One piece of code for instances of some classes, and another for whatever else the object may be.
    pub(super) fn by_class(&mut self, expr: &Expr, object: &Code, classes: &[ClassId], own: Code, other: Code) -> Code {
        if self.is_only_of(expr, classes) {
            own
        } else {
            Code::choice(&self.is_of_class(object.clone(), classes, None), &own, &other)
        }
    }

    pub(super) fn deletion(&mut self, member: &'t Member) -> String {
        let (values, object) = (self.values(&member.object), self.expr(&member.object).strict());
        let key = match &member.key {
            Key::Name(name) => Code::atom(quoted(name)),
            Key::Computed(key) => self.index(member, key),
        };
        self.check_keys(&member.object, values, false);
        let is_record =
            self.flow.things(values).all(|it| matches!(it, Thing::Record(_))) || self.flow.is_dictionary(values);
        let is_own = !self.flow.dispatch(values, "remove").functions.is_empty();
        format!(
            "{};",
            match is_record && !is_own {
                true => object.method("remove", [key]),
                false if is_own =>
                    self.refuse(member.object.span, "This deletes from an object that has a `remove` of its own"),
                false => self.helper("deleteFrom", [object, key]),
            }
            .text
        )
    }

    /// The names that `for … in` goes through.
    pub(super) fn keys(&mut self, object: &'t Expr) -> Code {
        let code = self.without_null(object);
        self.keys_of(object, code)
    }

    /// Warns where JavaScript would list other names than the fields that an instance has here.
    pub(super) fn check_keys(&mut self, place: &Expr, objects: &Values, takes_inherited: bool) {
        let differs = |class: &Class| class.has_unlike_keys || takes_inherited && class.has_prototype_methods;
        let is_unlike = |thing| matches!(thing, Thing::Instance(id) if self.tree.lineage(id).any(|it| differs(&self.tree.classes[it])));
        if self.flow.things(objects).any(is_unlike) {
            self.warn(
                place.span,
                "The names in this object may differ here, where it has private, computed or inherited ones.",
            );
        }
    }

    pub(super) fn keys_of(&mut self, object: &Expr, code: Code) -> Code {
        let code = if self.values(object).has(NULLISH) { code.or(&Code::atom("#{}")) } else { code };
        if self.has_holes(object) { self.helper("keysOfItems", [code]) } else { Code::call("Object.keys", [code]) }
    }
}
