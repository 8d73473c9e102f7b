//! Functions, methods and closures.

use super::names::method_name;
use super::*;

impl<'t> Writer<'t> {
    /// The parameters, and the statements that give the function's own variables their values.
    fn parameters(&mut self, id: FunctionId) -> (String, String) {
        let (function, signature) = (&self.tree.functions[id], self.flow.signature(id));
        let tree = self.tree;
        let is_global = |parameter: &Parameter| tree.variables[parameter.variable].is_global;
        let mut own = Vec::new();
        for parameter in &function.parameters {
            own.push(if is_global(parameter) { self.names.fresh("given") } else { self.introduce(parameter.variable) });
        }
        let mut names: Vec<_> =
            (0..signature.count).map(|at| own.get(at).cloned().unwrap_or_else(|| self.names.fresh("unused"))).collect();
        let mut statements = Vec::new();
        if signature.packs {
            let whole = function.all_arguments.or(function.rest.filter(|_| own.len() == signature.count));
            let packed = whole.map(|it| self.introduce(it)).unwrap_or_else(|| self.names.fresh("given"));
            let unpacked = own.iter().skip(signature.count).enumerate();
            statements.extend(unpacked.map(|(at, name)| format!("let {name} = {packed}[{at}] ?? ();")));
            if let Some(rest) = function.rest.filter(|&rest| whole != Some(rest)) {
                statements.push(format!(
                    "let {} = {packed}.slice({});",
                    self.introduce(rest),
                    own.len() - signature.count
                ));
            }
            names.push(packed);
        }
        for (parameter, name) in function.parameters.iter().zip(&own) {
            let Some(default) = parameter.default.as_ref().filter(|it| !matches!(it.kind, ExprKind::Undefined)) else {
                continue;
            };
            self.needs_distinct_null |= self.flow.held(Place::Argument(parameter.variable)).has(NULL);
            statements.push(format!("{name} = {};", Code::atom(name).or(&self.expr(default)).text));
        }
        for (parameter, name) in function.parameters.iter().zip(&own).filter(|it| is_global(it.0)) {
            statements.push(format!("{} = {name};", self.name(parameter.variable)));
        }
        let is_aliased = |all| {
            self.flow.is_written_to(&self.flow.held(Place::Variable(all)))
                || function.parameters.iter().any(|it| tree.variables[it.variable].is_assigned())
        };
        if !own.is_empty() && function.all_arguments.is_some_and(is_aliased) {
            self.warn(function.body.span, "Here a parameter and its item in `arguments` do not change together.");
        }
        (names.join(", "), lines(statements))
    }

    /// The parameters and the body. The body of a bare arrow is an expression, if it can be.
    fn parts(&mut self, id: FunctionId, is_test: bool) -> (String, Result<Code, String>) {
        let function = &self.tree.functions[id];
        let outer = std::mem::replace(&mut self.within, Within { function: Some(id), is_test, ..Within::default() });
        let parts = self.scoped(|writer| {
            let (names, first) = writer.parameters(id);
            let is_used = writer.flow.is_result_used(id);
            let result = match function.body.statements.split_last() {
                Some((Statement { kind: StatementKind::Return(Some(result)), .. }, before)) if function.is_bare => {
                    Some((result, before))
                }
                _ => None,
            };
            let Some((result, before)) = result else {
                // Rhai gives the last statement's value where JavaScript gives nothing.
                let ends = is_used && !function.body.always_leaves();
                let (body, last) = (writer.block(&function.body), if ends { writer.exit(None) } else { String::new() });
                return (names, Err(lines([first, body, last])));
            };
            let first = lines([first, lines(before.iter().map(|statement| writer.statement(statement)))]);
            let code = match is_used {
                true if is_test => writer.condition(result),
                true => writer.expr(result),
                false => {
                    let effect = writer.effect(result);
                    match effect.strip_suffix(';').filter(|it| {
                        matches!(result.kind, ExprKind::Call(_)) && !it.contains(';') && !it.starts_with("let ")
                    }) {
                        Some(call) => Code::atom(call),
                        None => return (names, Err(lines([first, effect]))),
                    }
                }
            };
            let is_plain = first.is_empty() && !code.text.starts_with("if ") && !code.text.contains('\n');
            (names, if is_plain { Ok(code) } else { Err(lines([first, code.text])) })
        });
        self.within = outer;
        parts
    }

    pub(super) fn function(&mut self, name: &str, id: FunctionId) -> String {
        let counts = self.names.counts().clone();
        let (parameters, body) = self.parts(id, false);
        *self.names.counts() = counts;
        format!("fn {name}({parameters}) {}", braced(&body.map_or_else(|statements| statements, |code| code.text)))
    }

    pub(super) fn closure(&mut self, id: FunctionId, is_test: bool) -> Code {
        let (parameters, body) = self.parts(id, is_test);
        Code::new(Binding::Loose, format!("|{parameters}| {}", body.map_or_else(|it| braced(&it), |code| code.text)))
    }

    /// A closure anywhere but in a map literal, where it would keep the `this` round it.
    pub(super) fn closure_with_own_this(&mut self, id: FunctionId) -> Code {
        let (function, closure) = (&self.tree.functions[id], self.closure(id, false));
        let holder = self.tree.this_holder(function.parent);
        let is_inside_this = holder.is_some_and(|it| !self.flow.held(Place::This(it)).is_empty());
        match !function.is_arrow && function.uses_this && is_inside_this {
            true => Code::atom(format!("#{{ method: {} }}.method", closure.text)),
            false => closure,
        }
    }

    pub(super) fn method(&mut self, id: FunctionId) -> String {
        let Some(method) = &self.tree.functions[id].method else { return String::new() };
        if self.tree.classes[method.class].methods.get(&(method.name.clone(), method.kind)) != Some(&id) {
            return String::new();
        }
        let (class, name) = (self.class_name(method.class), method_name(&method.name));
        if self.tree.extends_vector(method.class) {
            return self.vector_method(id, method);
        }
        match method.kind {
            MethodKind::Setter => self.function(&format!("{class}.set_{name}"), id),
            MethodKind::Plain if self.tree.borrowed_methods.contains(&method.name) && name != "constructor" => {
                let (own, signature) = (self.borrowed_name(id), self.flow.signature(id));
                let given = listed(
                    (0..signature.count + usize::from(signature.packs))
                        .map(|at| Code::atom(format!("value{}", at + 1))),
                );
                format!(
                    "{}\n\nfn {class}.{name}({given}) {{ this.{own}({given}) }}",
                    self.function(&format!("{class}.{own}"), id)
                )
            }
            _ => self.function(&format!("{class}.{name}"), id),
        }
    }

    fn vector_method(&mut self, id: FunctionId, method: &Method) -> String {
        let (tree, class) = (self.tree, self.class_name(method.class));
        if method.name == "constructor" && tree.classes[method.class].parent.is_none() {
            let (signature, start) = (self.flow.signature(id), format!("start_{class}"));
            let given = listed(
                (0..signature.count + usize::from(signature.packs)).map(|at| Code::atom(format!("value{}", at + 1))),
            );
            let maker = braced(&format!("let made = createVector();\nmade.{start}({given});\nmade"));
            return format!("fn {class}({given}) {maker}\n\n{}", self.function(&format!("Vector.{start}"), id));
        }
        let has_it = |&other: &ClassId| {
            tree.extends_vector(other) && tree.classes[other].methods.keys().any(|it| it.0 == method.name)
        };
        let is_builtin = crate::api::table().function(crate::api::Owner::Class("Vector"), &method.name).is_some();
        if is_builtin || method.kind != MethodKind::Plain || (0..tree.classes.len()).filter(has_it).count() > 1 {
            let what = format!("This gives one kind of vector a `{}` of its own", method.name);
            return format!("{};", self.refuse(tree.functions[id].body.span, &what).text);
        }
        self.function(&format!("Vector.{}", method_name(&method.name)), id)
    }

    /// A name for a method that no child's method hides.
    pub(super) fn borrowed_name(&mut self, id: FunctionId) -> String {
        let method = self.tree.functions[id].method.as_ref();
        method
            .map(|method| format!("{}_of_{}", method_name(&method.name), self.class_name(method.class)))
            .unwrap_or_default()
    }

    /// A closure that passes its arguments on to a function with this signature.
    pub(super) fn forwarder(&mut self, signature: Signature, call: impl FnOnce(Vec<Code>) -> Code) -> Code {
        let given: Vec<_> = (0..signature.count + usize::from(signature.packs))
            .map(|_| Code::atom(self.names.fresh("value")))
            .collect();
        Code::new(Binding::Loose, format!("|{}| {}", listed(given.clone()), call(given).text))
    }
}
