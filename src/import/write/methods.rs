//! Methods of arrays, strings and the other built-in classes.

use super::callbacks::Callback;

use super::*;
use crate::api::{Entry, Owner, table, unsupported};
use crate::import::vocabulary::is_among;

/// Those that we write as something else.
const REWRITTEN: &str = "toString hasOwnProperty valueOf next";

impl<'t> Writer<'t> {
    /// The built-ins that a method of these values may be.
    fn builtin_methods(&self, receiver: &Values, name: &str) -> Vec<Entry> {
        let is_library = |thing| matches!(thing, Thing::Instance(class) if self.tree.library_ancestor(class).is_some());
        let is_any = receiver.has(HOST)
            || receiver.without(NULLISH).is_empty()
            || self.flow.things(receiver).any(|it| it == Thing::TextControl || is_library(it));
        let has = |class: &str| match class {
            "String" => receiver.has(TEXT | CONSTANT),
            "Number" => receiver.has(NUMBER),
            _ => self.flow.things(receiver).any(|thing| match thing {
                Thing::Array(Site::Pixels) => class == "Pixels",
                Thing::Array(_) | Thing::TypedArray(..) => class == "Array",
                Thing::Map(_) => class == "Map",
                Thing::Set(_) => class == "Set",
                Thing::Date => class == "Date",
                Thing::RegExp => class == "RegExp",
                _ => false,
            }),
        };
        let is_possible = |owner: &Owner| match owner {
            Owner::Global => false,
            Owner::Everything => is_any || is_among("toString type_of", name),
            Owner::Class(class) => is_any || has(class),
            _ => is_any,
        };
        table().owners().filter(is_possible).filter_map(|owner| table().function(owner, name)).collect()
    }

    /// Whether a call may reach a built-in, beside the sketch's own methods of that name.
    pub(super) fn has_builtin_method(&self, receiver: &Values, name: &str, arguments: &[Expr]) -> bool {
        let takes = |entry: &Entry| (0..=arguments.len()).any(|count| entry.accepts(count));
        !receiver.is_empty() && (is_among(REWRITTEN, name) || self.builtin_methods(receiver, name).iter().any(takes))
    }

    pub(super) fn call_builtin_method(
        &mut self,
        call: &'t Expr,
        member: &'t Member,
        object: Code,
        name: &'t str,
        arguments: &'t [Expr],
        is_used: bool,
    ) -> Code {
        if member.is_optional
            && (is_used || is_among(REWRITTEN, name))
            && is_among("push unshift join toString hasOwnProperty", name)
        {
            let mut before = String::new();
            let object = self.hold("object", object, &mut before);
            let code = self.call_on_builtin(call, member, &object, name, arguments, is_used);
            return Code::choice(&object.binary("==", &Code::unit()), &Code::unit(), &code).after(&before);
        }
        self.call_on_builtin(call, member, &object, name, arguments, is_used)
    }

    fn call_on_builtin(
        &mut self,
        call: &'t Expr,
        member: &'t Member,
        object: &Code,
        name: &'t str,
        arguments: &'t [Expr],
        is_used: bool,
    ) -> Code {
        let receiver = &self.flow.dispatch(self.values(&member.object), name).others;
        if self.flow.things(receiver).eq([Thing::Canvas]) && name != "getContext" {
            return self.call_on_canvas(call, member, name, arguments);
        }
        let is_array = self.flow.things(receiver).any(Thing::is_array);
        let special = match is_array || receiver.has(HOST) && is_among("push unshift", name) {
            true => self.call_on_array(member, object, name, arguments, is_used),
            false => None,
        };
        if let Some(code) = special.or_else(|| self.call_on_anything(member, receiver, object, name, arguments)) {
            return code;
        }
        let is_text = receiver.has(TEXT | CONSTANT);
        let has_details = || self.flow.needs_details(&self.contents(self.values(call)));
        let method = match name {
            "replace" if is_text => "replaceFirst".to_owned(),
            "match" | "matchAll" | "exec" if has_details() => format!("{name}Details"),
            _ => name.to_owned(),
        };
        let entries = self.builtin_methods(receiver, &method);
        if entries.is_empty() {
            if let Some(hint) = unsupported(name) {
                return self.refuse_with(call.span, &format!("This uses `{name}`"), Some(hint));
            }
            // The call is never reached if the sketch asks for the method first, or if its receiver fails.
            if self.tree.optional_calls.contains(&call.id) {
                return Code::unit();
            } else if object.text.starts_with("({ throw ") {
                return object.clone();
            }
            let message = format!("Nothing that this may be has a method `{name}`.");
            return self.fail(
                call.span,
                Severity::Warning,
                &message,
                Some("The sketch stops if it comes to this line."),
            );
        }
        if takes_callback(name) && !name.starts_with("reduce") && arguments.len() > 1 {
            return self.refuse(arguments[1].span, "This gives a callback its `this`");
        }
        let has_holes = takes_callback(name) && !name.starts_with("find") && self.has_holes(&member.object);
        let conversion = is_among("fill map", name).then(|| self.typed_conversion(&member.object)).flatten();
        let function = format!("{}{}.{method}", object.receiver(), if member.is_optional { "?" } else { "" });
        let code =
            self.call_entries_with(call, &function, &entries, arguments, |writer, at, argument| match (name, at) {
                (_, 0) if takes_callback(name) => writer.callback(argument, Callback::of_array(name, has_holes)),
                ("replace" | "replaceAll", 1) if writer.values(argument).things.is_empty() => {
                    writer.string_argument(argument)
                }
                ("replace" | "replaceAll", 1) => writer.callback(argument, Callback::new(8)),
                ("includes" | "indexOf" | "lastIndexOf" | "startsWith" | "endsWith" | "concat" | "test", 0)
                | ("padStart" | "padEnd", 1)
                | ("concat", _)
                    if !is_array && !receiver.has(HOST) && !receiver.is_empty() =>
                {
                    writer.string_argument(argument)
                }
                ("includes" | "indexOf" | "lastIndexOf" | "has" | "get", 0) if !receiver.has(HOST) => {
                    writer.compare_strictly(&writer.contents(receiver), writer.values(argument));
                    if writer.values(argument).has(UNDEFINED)
                        && writer.items_of(receiver).has(HOLE)
                        && name != "includes"
                    {
                        writer.warn(argument.span, "Here a gap in the array is found as `undefined`.");
                    }
                    writer.expr(argument)
                }
                // Ours would add the items of a lone array.
                ("splice", 2)
                    if arguments.len() == 3 && writer.flow.things(writer.values(argument)).any(Thing::is_array) =>
                {
                    Code::atom(format!("[{}]", writer.expr(argument).text))
                }
                ("fill", 0) if let Some(conversion) = conversion => {
                    let number = writer.number(argument);
                    writer.helper(conversion, [number])
                }
                ("slice" | "substring" | "substr" | "charAt" | "charCodeAt" | "at" | "repeat" | "toFixed", _)
                | ("splice", 0 | 1)
                    if writer.values(argument).has(TEXT | BOOLEAN) =>
                {
                    writer.number(argument)
                }
                ("add" | "sub" | "set", _) if receiver.has(HOST) => writer.axis(argument),
                _ if receiver.has(HOST) => writer.host_argument(argument),
                _ => writer.expr(argument),
            });
        match (name, conversion) {
            ("match" | "exec", _) => self.restore_null(code),
            ("map", Some(conversion)) => code
                .method("map", [Code::atom(format!("|item| {}", self.helper(conversion, [Code::atom("item")]).text))]),
            ("flat", _) if self.contents(receiver).has(HOLE) => {
                code.method("filter", [Code::atom("|item| item != ()")])
            }
            _ => code,
        }
    }

    /// The canvas fills the window here, so its events are the sketch's.
    fn call_on_canvas(&mut self, call: &Expr, member: &'t Member, name: &str, arguments: &'t [Expr]) -> Code {
        let is_free = crate::api::CALLBACKS.contains(&name) && name.starts_with("mouse") && !self.names.is_taken(name);
        let takes_event = |handler: &Expr| {
            self.flow
                .functions(self.values(handler))
                .flat_map(|it| &self.tree.functions[it].parameters)
                .any(|it| !self.tree.variables[it.variable].mentions.is_empty())
        };
        match arguments {
            [handler] if is_free && !takes_event(handler) => {
                self.canvas_events.insert(name.to_owned());
                let before = self.effect(&member.object);
                Code::unit()
                    .after(&format!("{before}\ncanvas_{name} = {};", self.callback(handler, Callback::new(0)).text))
            }
            _ => self.refuse_with(call.span, &format!("This uses the canvas's `{name}`"), unsupported("document")),
        }
    }

    fn string_argument(&mut self, argument: &'t Expr) -> Code {
        let values = self.values(argument);
        let is_fit =
            values.kinds & !(TEXT | ASTRAL | CONSTANT) == 0 && self.flow.things(values).all(|it| it == Thing::RegExp);
        if is_fit { self.expr(argument) } else { self.text_of(argument) }
    }

    fn call_on_anything(
        &mut self,
        member: &'t Member,
        receiver: &Values,
        object: &Code,
        name: &str,
        arguments: &'t [Expr],
    ) -> Option<Code> {
        let is_own = self.flow.things(receiver).any(|thing| thing.is_object() || thing.is_array());
        Some(match (name, arguments) {
            ("toString", []) if is_own => self.helper("toText", [object.clone()]),
            ("valueOf", []) if !self.flow.things(receiver).any(|it| it == Thing::Date) => object.clone(),
            ("hasOwnProperty", [key]) => Code::call("Object.hasOwn", [object.clone(), self.property_key(key)]),
            ("split", []) if receiver.has(TEXT) => Code::atom(format!("[{}]", object.text)),
            ("split", [separator, most]) if receiver.has(TEXT) => {
                object.method("split", [self.expr(separator)]).method("slice", [Code::atom("0"), self.expr(most)])
            }
            ("getContext", [kind, ..]) if kind.text() == Some("2d") => Code::atom("drawingContext"),
            // The results of ml5's promises are ready at once.
            ("then", [callback, ..]) if let ExprKind::Call(promise) = &member.object.kind => {
                let maker = promise.callee.member().and_then(|it| it.key.name());
                let has_result = maker.is_some_and(|it| table().function(Owner::Class("NeuralNetwork"), it).is_some());
                if !has_result && !promise.callee.free_name()?.starts_with("ml5.") {
                    return None;
                }
                Code::atom(format!("[{}]", object.text)).method("forEach", [self.callback(callback, Callback::new(1))])
            }
            _ => return None,
        })
    }
}
