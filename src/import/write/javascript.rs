//! The functions of JavaScript and of the libraries that have no built-in with quite their meaning.

use super::callbacks::Callback;
use super::conversions::PRINTABLE;
use super::*;
use crate::import::libraries::{builtin_name, library_function, library_helper};
use crate::import::vocabulary::{is_among, typed_array_conversion};

impl<'t> Writer<'t> {
    pub(super) fn call_of_javascript(&mut self, call: &'t Expr, name: &str, arguments: &'t [Expr]) -> Option<Code> {
        let only = if let [only] = arguments { Some(only).filter(|only| !only.is_spread()) } else { None };
        let angular = name.strip_prefix("Math.").filter(|it| {
            is_among("sin cos tan asin acos atan atan2", it) && self.tree.free_names.contains("angleMode")
        });
        Some(match (name, only) {
            // Ours follow `angleMode`, and `Math`'s do not.
            _ if let Some(function) = angular => {
                let given: Vec<_> = arguments.iter().map(|argument| self.number(argument)).collect();
                self.helper(&format!("{function}InRadians"), given)
            }
            ("Math.round", _) => Code::call("round", [self.number(arguments.first()?)]),
            ("Math.min" | "Math.max", _) if arguments.len() < 2 && !arguments.iter().any(Expr::is_spread) => only
                .map_or(Code::atom(if name == "Math.min" { "Infinity" } else { "(-Infinity)" }), |only| {
                    self.number(only)
                }),
            ("String", Some(only)) if self.values(only).is_only(PRINTABLE) => Code::call("str", [self.expr(only)]),
            ("String", Some(only)) => self.text_of(only),
            ("str", Some(only)) if self.values(only).has(NULLISH) && self.values(only).things.is_empty() => {
                self.text_of(only)
            }
            ("boolean", Some(only)) if self.values(only).has(TEXT) => {
                let code = self.expr(only);
                self.helper("isTrue", [code])
            }
            ("Boolean", Some(only)) => self.condition(only),
            ("Array", Some(only)) if self.values(only).has(NUMBER | HOST) || self.values(only).is_empty() => {
                return None;
            }
            ("Array" | "Array.of", _) if self.flow.is_dictionary(self.values(call)) => Code::atom("#{}"),
            ("Array" | "Array.of", _) => self.array(Span::default(), arguments),
            ("Object", None) => Code::atom("#{}"),
            ("Object.create", Some(only)) if matches!(only.kind, ExprKind::Null) => Code::atom("#{}"),
            ("Object.freeze", Some(only)) => {
                if self.flow.is_written_to(self.values(only)) {
                    self.warn(call.span, "Nothing is frozen here, so the fields of this can still change.");
                }
                self.expr(only)
            }
            ("Object.keys", Some(only)) => self.keys(only),
            ("createVector" | "p5.Vector", _) if arguments.len() > 3 => {
                self.refuse(call.span, "This vector has more than three dimensions")
            }
            ("p5", _) => self.refuse(call.span, "This is a form of p5's instance mode"),
            ("Date", _) if matches!(call.kind, ExprKind::Call(_)) => Code::atom("Date().toString()"),
            ("JSON.stringify", _) => self.stringify(arguments)?,
            ("console.log" | "print", _) if arguments.iter().any(Expr::is_spread) => {
                let all = self.array(Span::default(), arguments);
                Code::call("print", [self.helper("printableAll", [all])])
            }
            ("console.clear" | "console.time" | "console.timeEnd", _) => Code::unit(),
            (_, Some(only)) if let Some(conversion) = typed_array_conversion(name) => {
                let (is_length, source) = (self.values(only).things.is_empty(), self.expr(only));
                if is_length {
                    return Some(Code::call("Array", [source]).method("fill", [Code::atom("0")]));
                }
                let item = Code::atom("item");
                let stored = if conversion.is_empty() { item } else { self.helper(conversion, [item]) };
                Code::call("Array.from", [source, Code::atom(format!("|item| {}", stored.text))])
            }
            _ => return None,
        })
    }

    /// The built-in writes `()` as `null`, and knows nothing of `toJSON`.
    pub(super) fn stringify(&mut self, arguments: &'t [Expr]) -> Option<Code> {
        let (value, rest) = arguments.split_first()?;
        let contents = self.contents(self.values(value));
        let is_special = contents.has(UNDEFINED)
            || contents.has(NULL) && self.is_null_distinct
            || !self.flow.dispatch(&contents, "toJSON").functions.is_empty();
        self.needs_distinct_null |= is_special && contents.has(NULL);
        let code = self.expr(value);
        let mut given = vec![if is_special { self.helper("forJSON", [code.clone()]) } else { code.clone() }];
        given.extend(rest.iter().take(2).map(|argument| self.callback(argument, Callback::new(2))));
        let text = Code::call("JSON.stringify", given);
        Some(if self.values(value).has(UNDEFINED) && self.is_pure(value) {
            Code::choice(&code.binary("==", &Code::unit()), &Code::unit(), &text)
        } else {
            text
        })
    }

    pub(super) fn call_library(&mut self, callee: &Expr, path: &str, arguments: &'t [Expr]) -> Code {
        if let Some(entry) = library_function(path) {
            let is_given_nothing =
                matches!(arguments, [Expr { kind: ExprKind::Null | ExprKind::Undefined, .. }]) && entry.accepts(0);
            return self.call_entries(
                callee,
                builtin_name(path),
                &[entry],
                if is_given_nothing { &[] } else { arguments },
            );
        }
        let mut given: Vec<_> = arguments.iter().map(|argument| self.host_argument(argument)).collect();
        let name = library_helper(path);
        match (path, helpers::parameter_count(&name)) {
            ("Matter.Vector.create", _) => Code::call("createVector", given),
            ("ml5.tf.ready", _) => Code::unit(),
            (_, Some(count)) => {
                // These put their result in a further argument, if there is one.
                let target = given
                    .get(count)
                    .cloned()
                    .filter(|_| is_among("Vector_add Vector_sub Vector_rotate Vector_rotateAbout", &name));
                given.resize(count, Code::unit());
                let result = self.helper(&name, given);
                target.map_or(result.clone(), |target| self.helper("Vector_into", [result, target]))
            }
            _ => self.unknown(callee, path),
        }
    }
}
