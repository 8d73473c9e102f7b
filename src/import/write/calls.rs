//! Calls of the sketch's own functions, methods and classes. Each is given exactly the arguments that it takes.

use super::names::{is_identifier, method_name};
use super::*;
use crate::import::libraries::library_class;
use crate::import::vocabulary::is_among;

impl<'t> Writer<'t> {
    /// Arguments that are written already, made to fit a signature.
    pub(super) fn fitted(&self, mut given: Vec<Code>, signature: Signature) -> Vec<Code> {
        let more = given.split_off(signature.count.min(given.len()));
        given.resize(signature.count, Code::unit());
        given.extend(signature.packs.then(|| Code::atom(format!("[{}]", listed(more)))));
        given
    }

    /// Where that takes statements, they are added to `before`.
    pub(super) fn arguments(&mut self, arguments: &'t [Expr], signature: Signature, before: &mut String) -> Vec<Code> {
        let fixed = arguments.iter().position(Expr::is_spread).unwrap_or(arguments.len());
        let (named, more) = arguments.split_at(signature.count.min(fixed));
        if named.len() < signature.count && more.is_empty()
            || named.len() == signature.count && (signature.packs || more.iter().all(|it| self.is_pure(it)))
        {
            let mut given: Vec<_> = named.iter().map(|argument| self.expr(argument)).collect();
            given.resize(signature.count, Code::unit());
            given.extend(signature.packs.then(|| self.array(Span::default(), more)));
            return given;
        }
        let all = match arguments {
            [only] if only.is_spread() && self.is_pure(only) => self.expr(only),
            _ => {
                let all = self.array(Span::default(), arguments);
                self.hold("given", all, before)
            }
        };
        let named = (0..signature.count).map(|at| Code::atom(format!("{}[{at}]", all.receiver())).lenient());
        named.chain(signature.packs.then(|| all.method("slice", [Code::atom(signature.count.to_string())]))).collect()
    }

    fn call_with(&mut self, function: &str, arguments: &'t [Expr], signature: Signature) -> Code {
        let mut before = String::new();
        Code::call(function, self.arguments(arguments, signature, &mut before)).after(&before)
    }

    /// With no function in sight, the call is in code that never runs, and is written as it is.
    fn signature_of(&self, mut functions: impl Iterator<Item = FunctionId>, arguments: &[Expr]) -> Signature {
        functions.next().map_or(Signature { count: arguments.len(), packs: false }, |first| self.flow.signature(first))
    }

    pub(super) fn call_for_effect(&mut self, expr: &'t Expr, call: &'t Call) -> String {
        let member = call
            .callee
            .member()
            .and_then(|member| Some((self.values(&member.object), &member.object, member.key.name()?)));
        match member {
            Some((values, canvas, name))
                if self.flow.things(values).any(|it| it == Thing::Canvas)
                    && is_among("parent position style id class addClass center", name) =>
            {
                self.effect(canvas)
            }
            // As a statement, such a method would change the variable.
            Some((values, ..)) if values.has(TEXT) && self.values(expr).has(TEXT) => {
                format!("let {} = {};", self.names.fresh("unused"), self.call(expr, call, false).text)
            }
            _ => Some(self.call(expr, call, false))
                .filter(|code| *code != Code::unit())
                .map(|code| code.text + ";")
                .unwrap_or_default(),
        }
    }

    pub(super) fn call(&mut self, expr: &'t Expr, call: &'t Call, is_used: bool) -> Code {
        let (callee, arguments) = (&call.callee, &call.arguments[..]);
        if let Some(name) = callee.free_name() {
            return self.call_builtin(expr, callee, name, arguments, is_used);
        }
        let member = callee.member().filter(|_| call.this.is_none());
        if let Some((member, name)) = member.and_then(|member| Some((member, member.key.name()?))) {
            return self.call_method(expr, member, name, arguments, is_used);
        }
        let functions: Vec<_> = self.flow.functions(self.values(callee)).collect();
        self.check_waiting(expr, &functions);
        let signature = self.signature_of(functions.iter().copied(), arguments);
        let uses_this = functions.iter().map(|&it| &self.tree.functions[it]).any(|it| it.uses_this && !it.is_arrow);
        let (mut before, role) = (String::new(), callee.variable().map(|variable| self.tree.variables[variable].role));
        if let Some(Role::Class(_)) = role {
            return self.refuse(callee.span, "This calls a constructor without `new`");
        }
        if let Some((this, method)) =
            call.this.as_ref().zip(functions.iter().find_map(|&it| self.tree.functions[it].method.as_ref()))
        {
            let dispatch = self.flow.dispatch(self.values(this), &method.name);
            if functions.len() > 1
                || !dispatch.others.is_empty()
                || dispatch.functions.iter().any(|it| *it != functions[0])
            {
                return self.refuse(callee.span, "This calls a method on an object of another class");
            }
            let function = format!("{}.{}", self.expr(this).receiver(), method_name(&method.name));
            return self.call_with(&function, arguments, signature);
        }
        let (function, this) = match member.filter(|_| uses_this) {
            Some(member) => {
                let object = self.object_of(member);
                let object = self.reusable("object", &member.object, object, &mut before);
                (Code::atom(format!("{}{}", object.receiver(), self.key(member))), Some(object))
            }
            None => (
                self.expr(callee).strict(),
                call.this.as_ref().filter(|this| uses_this || !self.is_pure(this)).map(|this| self.expr(this)),
            ),
        };
        let given = self.arguments(arguments, signature, &mut before);
        match (this, role) {
            (Some(this), _) => self.call_on(this, function, given),
            (_, Some(Role::Function(_))) if let Some(variable) = callee.variable() => {
                Code::call(&self.name(variable), given)
            }
            (_, Some(_)) if !self.names.is_function(&function.text) => Code::call(&function.text, given),
            _ => function.method("call", given),
        }
        .after(&before)
    }

    fn check_waiting(&mut self, call: &Expr, functions: &[FunctionId]) {
        if functions.iter().any(|&it| self.tree.functions[it].is_async) && !self.tree.awaited.contains(&call.id) {
            self.warn(call.span, "Here this `async` function runs to its end at once, as if the call had an `await`.");
        }
    }

    /// Calls a function with `this` as its receiver.
    fn call_on(&self, this: Code, function: Code, given: Vec<Code>) -> Code {
        this.method("call", std::iter::once(function).chain(given))
    }

    fn call_method(
        &mut self,
        expr: &'t Expr,
        member: &'t Member,
        name: &'t str,
        arguments: &'t [Expr],
        is_used: bool,
    ) -> Code {
        let (values, mut before) = (self.values(&member.object), String::new());
        let mut dispatch = self.flow.dispatch(values, name);
        if values.without(NULLISH).is_empty() {
            let namesakes =
                self.tree.classes.iter().filter_map(|class| class.methods.get(&(name.to_owned(), MethodKind::Plain)));
            dispatch.functions.extend(namesakes.take(1));
        }
        let is_builtin = self.has_builtin_method(&dispatch.others, name, arguments);
        let mut object = self.object_of(member);
        if dispatch.functions.is_empty() {
            return self.call_builtin_method(expr, member, object, name, arguments, is_used);
        }
        if is_builtin || dispatch.hides_method || !dispatch.getter_classes.is_empty() || method_name(name) != name {
            object = self.reusable("object", &member.object, object, &mut before);
        }
        self.check_waiting(expr, &dispatch.functions);
        let mut own_before = String::new();
        let given = self.arguments(
            arguments,
            self.signature_of(dispatch.functions.iter().copied(), arguments),
            &mut own_before,
        );
        let receiver = format!("{}{}", object.receiver(), if member.is_optional { "?" } else { "" });
        let mut own = Code::call(&format!("{receiver}.{}", method_name(name)), given.clone());
        let field = Code::atom(if is_identifier(name) {
            format!("{receiver}.{name}")
        } else {
            format!("{receiver}[{}]", quoted(name))
        });
        if !dispatch.getter_classes.is_empty() {
            own = self.call_on(object.clone(), Code::call(&format!("{receiver}.{}", method_name(name)), []), given);
        } else if dispatch.hides_method || dispatch.has_closure && method_name(name) != name {
            let closure = self.call_on(object.clone(), field, given);
            own = if dispatch.classes.is_empty() {
                closure
            } else {
                Code::choice(&Code::atom(quoted(name)).binary("in", &object), &closure, &own)
            };
        }
        let own = own.after(&own_before);
        let builtin =
            is_builtin.then(|| self.call_builtin_method(expr, member, object.clone(), name, arguments, is_used));
        match builtin.filter(|builtin| *builtin != own) {
            Some(builtin) => {
                let has_method = self.is_of_class(object.clone(), &dispatch.classes, None);
                let has_closure = self.helper("hasClosure", [object, Code::atom(quoted(name))]);
                let test = if dispatch.has_closure { has_method.binary("||", &has_closure) } else { has_method };
                Code::choice(&test, &own, &builtin)
            }
            None => own,
        }
        .after(&before)
    }

    pub(super) fn constructor_signature(&self, class: ClassId) -> Signature {
        self.tree.method(class, "constructor", MethodKind::Plain).map(|it| self.flow.signature(it)).unwrap_or_default()
    }

    pub(super) fn construct(&mut self, expr: &'t Expr, class: &'t Expr, arguments: &'t [Expr]) -> Code {
        if let Some(name) = class.free_name() {
            return self.call_builtin(expr, class, name, arguments, true);
        }
        if let Some(Role::Class(id)) = class.variable().map(|variable| self.tree.variables[variable].role) {
            let name = self.class_name(id);
            return match (
                self.tree.method(id, "constructor", MethodKind::Plain),
                self.tree.library_ancestor(id).and_then(library_class),
            ) {
                (None, Some(entry)) => self.call_entries(class, &name, &[entry], arguments),
                _ => self.call_with(&name, arguments, self.constructor_signature(id)),
            };
        }
        let (values, mut before) = (self.values(class), String::new());
        let classes: Vec<_> =
            self.flow.things(values).filter_map(|it| if let Thing::Class(id) = it { Some(id) } else { None }).collect();
        let is_own_class = class.member().filter(|member| member.key.name() == Some("constructor"));
        if let Some(member) = is_own_class.filter(|_| !classes.is_empty()) {
            let (object, signature) = (self.expr(&member.object), self.constructor_signature(classes[0]));
            let given = self.arguments(arguments, signature, &mut before);
            let arms: Vec<_> = classes
                .iter()
                .map(|&it| self.class_name(it))
                .map(|it| format!("{} => {}", quoted(&it), Code::call(&it, given.clone()).text))
                .collect();
            return Code::atom(format!("(switch type_of({}) {{ {} }})", object.text, arms.join(", "))).after(&before);
        }
        let function = self.expr(class).strict();
        match (classes.first(), self.flow.functions(values).next()) {
            (Some(_), Some(_)) => {
                self.refuse(class.span, "This makes an object from what may be a class or a plain function")
            }
            (Some(&first), _) => {
                self.call_with(&format!("{}.call", function.receiver()), arguments, self.constructor_signature(first))
            }
            (_, first) => {
                let made = self.hold("made", Code::atom("#{}"), &mut before);
                let given = self.arguments(arguments, self.signature_of(first.into_iter(), arguments), &mut before);
                before.push_str(&format!("{};", self.call_on(made.clone(), function, given).text));
                made.after(&before)
            }
        }
    }

    pub(super) fn call_inherited(&mut self, call: &'t Expr, class: ClassId, name: &str, arguments: &'t [Expr]) -> Code {
        let method =
            self.tree.classes[class].parent.and_then(|parent| self.tree.method(parent, name, MethodKind::Plain));
        let library = self.tree.library_ancestor(class).and_then(library_class);
        let is_borrowed = self.tree.borrowed_methods.contains(name) && name != "constructor";
        let own_name = self.within.function.and_then(|it| self.tree.functions[it].method.as_ref()).map(|it| &*it.name);
        match (method, library) {
            (Some(method), _) => {
                let function = if is_borrowed { self.borrowed_name(method) } else { "inherited".to_owned() };
                self.call_with(&format!("this.{function}"), arguments, self.flow.signature(method))
            }
            (None, None) if self.tree.extends_vector(class) => {
                let method = if name == "constructor" { "set" } else { name };
                let entry = crate::api::table().function(crate::api::Owner::Class("Vector"), method);
                self.call_entries_with(call, &format!("this.{method}"), entry.as_slice(), arguments, |writer, _, it| {
                    writer.axis(it)
                })
            }
            (None, Some(constructor)) if own_name == Some(name) && !is_borrowed => {
                let entry = crate::api::table().function(constructor.owner, name);
                self.call_entries(call, "this.inherited", entry.as_slice(), arguments)
            }
            (None, Some(_)) if self.tree.method(class, name, MethodKind::Plain).is_none() => {
                self.call_with(&format!("this.{name}"), arguments, self.signature_of(std::iter::empty(), arguments))
            }
            _ => self.refuse(call.span, &format!("This calls a parent's `{name}` that is not the sketch's own")),
        }
    }
}
