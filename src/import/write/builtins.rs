//! The global names of p5, of JavaScript and of the libraries.

use super::callbacks::Callback;

use super::*;
use crate::api::{Entry, Owner, table, unsupported};
use crate::import::libraries::{is_library_path, missing_from_library};
use crate::import::vocabulary::{global_function, is_among, is_numeric};

/// More than any built-in takes, apart from those that take any number.
const MOST_ARGUMENTS: usize = 12;

impl<'t> Writer<'t> {
    pub(super) fn is_builtin_value(&self, name: &str) -> bool {
        unsupported(name).is_none() && (table().variables.contains_key(name) || table().constants.contains_key(name))
    }

    /// A mistake that the JavaScript has too fails the import only if its line is sure to run.
    pub(super) fn unknown(&mut self, expr: &Expr, name: &str) -> Code {
        if is_library_path(name) {
            let (what, hint) = missing_from_library(name);
            return self.refuse_with(expr.span, &what, Some(&hint));
        }
        if let Some(hint) = unsupported(name) {
            return self.refuse_with(expr.span, &format!("This uses `{name}`"), Some(hint));
        }
        let message = format!("`{name}` is not in the sketch's own files, nor among the built-ins.");
        match self.flow.surely_runs(expr) {
            true => self.fail(expr.span, Severity::Error, &message, None),
            false => {
                self.fail(expr.span, Severity::Warning, &message, Some("The sketch stops if it comes to this line."))
            }
        }
    }

    pub(super) fn builtin_value(&mut self, expr: &Expr, name: &str) -> Code {
        Code::atom(match name {
            _ if self.is_builtin_value(name) => name,
            "Math.PI" if !self.names.is_taken("PI") => "PI",
            "Math.PI" => "3.141592653589793",
            "Math.E" => "2.718281828459045",
            "Math.SQRT2" => "1.4142135623730951",
            "Math.SQRT1_2" => "0.7071067811865476",
            "Math.LN2" => "0.6931471805599453",
            "Math.LN10" => "2.302585092994046",
            "Math.LOG2E" => "1.4426950408889634",
            "Math.LOG10E" => "0.4342944819032518",
            "Number.MAX_VALUE" => "1.7976931348623157e308",
            "Number.MIN_VALUE" => "5e-324",
            "Number.MAX_SAFE_INTEGER" => "9007199254740991",
            "Number.MIN_SAFE_INTEGER" => "(-9007199254740991)",
            "Number.EPSILON" => "2.220446049250313e-16",
            "Number.POSITIVE_INFINITY" => "Infinity",
            "Number.NEGATIVE_INFINITY" => "(-Infinity)",
            "Number.NaN" => "NaN",
            _ => return self.unknown(expr, name),
        })
    }

    /// An argument for a built-in that does not keep it.
    pub(super) fn host_argument(&mut self, argument: &'t Expr) -> Code {
        let values = self.values(argument);
        match self.flow.functions(values).next() {
            Some(function) if self.flow.signature(function).packs => self.callback(argument, Callback::new(1)),
            _ => self.without_null(argument),
        }
    }

    pub(super) fn call_entries(
        &mut self,
        callee: &Expr,
        function: &str,
        entries: &[Entry],
        arguments: &'t [Expr],
    ) -> Code {
        self.call_entries_with(callee, function, entries, arguments, |writer, _, argument| {
            writer.host_argument(argument)
        })
    }

    /// p5 ignores arguments that it has no use for.
    pub(super) fn call_entries_with(
        &mut self,
        callee: &Expr,
        function: &str,
        entries: &[Entry],
        arguments: &'t [Expr],
        mut write: impl FnMut(&mut Self, usize, &'t Expr) -> Code,
    ) -> Code {
        let accepted = |most: usize| (0..=most).rfind(|&count| entries.iter().any(|entry| entry.accepts(count)));
        let mut before = String::new();
        if arguments.iter().any(Expr::is_spread) {
            let all = self.array(Span::default(), arguments);
            let all = self.hold("given", all, &mut before).text;
            let call = |count| Code::call(function, (0..count).map(|at| Code::atom(format!("{all}[{at}]")))).text;
            let arms = (0..=MOST_ARGUMENTS)
                .filter(|&count| accepted(count) == Some(count))
                .map(|count| format!("{count} => {},", call(count)));
            let otherwise =
                format!("_ => throw {},", quoted(&format!("`{function}` cannot take this many arguments.")));
            return Code::atom(format!("switch {all}.length {}", braced(&lines(arms.chain([otherwise])))))
                .after(&before);
        }
        let Some(count) = accepted(arguments.len()) else {
            let name = function.rsplit('.').next().unwrap_or(function);
            let hint = "The sketch stops if it comes to this line.";
            return self.fail(
                callee.span,
                Severity::Warning,
                &format!("This gives `{name}` too few arguments."),
                Some(hint),
            );
        };
        let mut given: Vec<_> =
            arguments[..count].iter().enumerate().map(|(at, argument)| write(self, at, argument)).collect();
        if !arguments[count..].iter().all(|extra| self.is_pure(extra)) {
            given = given.into_iter().map(|code| self.hold("given", code, &mut before)).collect();
            before.push_str(&lines(arguments[count..].iter().map(|extra| self.effect(extra))));
        }
        Code::call(function, given).after(&before)
    }

    pub(super) fn call_builtin(
        &mut self,
        call: &'t Expr,
        callee: &Expr,
        name: &str,
        arguments: &'t [Expr],
        is_used: bool,
    ) -> Code {
        if is_library_path(name) {
            return self.call_library(callee, name, arguments);
        }
        if let Some(object) =
            arguments.first().filter(|_| is_among("Object.keys Object.values Object.entries JSON.stringify", name))
        {
            let values = self.values(object);
            self.check_keys(
                object,
                &if name == "JSON.stringify" { self.contents(values) } else { values.clone() },
                false,
            );
        }
        for source in arguments.iter().skip(1).filter(|_| name == "Object.assign") {
            self.check_keys(source, self.values(source), false);
        }
        if let Some(code) = self.call_of_javascript(call, name, arguments) {
            return code;
        }
        let Some(entry) = global_function(name).filter(|_| unsupported(name).is_none()) else {
            return self.unknown(callee, name);
        };
        let function = if table().function(Owner::Global, name).is_some() { name } else { entry.name() };
        let has_spread = arguments.iter().any(Expr::is_spread);
        // These take an array in place of the numbers.
        if has_spread
            && is_among("min max fill stroke background color tint String.fromCharCode String.fromCodePoint", function)
        {
            let all = if let [only] = arguments { self.expr(only) } else { self.array(Span::default(), arguments) };
            return if name.starts_with("Math.") {
                self.helper(&format!("{function}Of"), [all])
            } else {
                Code::call(function, [all])
            };
        }
        if !is_used && !has_spread && !(0..=arguments.len()).any(|count| entry.accepts(count)) && !name.contains('.') {
            self.warn(callee.span, &format!("This gives `{name}` too few arguments, so the call is left out."));
            return Code::unit().after(&lines(arguments.iter().map(|argument| self.effect(argument))));
        }
        let keeps =
            name.starts_with("Object.") || is_among("Array.from Array.of Map Set append splice structuredClone", name);
        let code = self.call_entries_with(callee, function, &[entry], arguments, |writer, at, argument| {
            let values = writer.values(argument);
            match (function, at) {
                ("print", _) if values.has(NULLISH) => writer.printed(argument),
                ("createVector", _) if values.has(UNSET) || values.kinds == UNDEFINED => writer.axis(argument),
                ("createVector", _) if values.has(TEXT) => writer.number(argument),
                ("Array.from", 1) => writer.callback(argument, Callback::new(2)),
                ("text", 0) if values.things.iter().any(|&it| writer.flow.thing(it).is_array()) => {
                    writer.text_of(argument)
                }
                ("Number" | "isNaN" | "isFinite", 0) if values.has(NULL) || !values.things.is_empty() => {
                    writer.number_of(argument)
                }
                ("parseInt" | "parseFloat", 0) if !values.things.is_empty() => writer.text_of(argument),
                _ if is_numeric(name)
                    && (name.starts_with("Math.")
                        || values.things.is_empty()
                            && values.has(TEXT | BOOLEAN | UNSET)
                            && (values.has(NUMBER | HOST) || at < 4)
                            && argument.text().is_none_or(|it| it.parse::<f64>().is_ok())) =>
                {
                    writer.number(argument)
                }
                _ if keeps => writer.expr(argument),
                _ => writer.host_argument(argument),
            }
        });
        match name {
            "match" => self.restore_null(code),
            "JSON.parse" | "loadJSON" if self.is_null_distinct => self.helper("withNulls", [code]),
            _ => code,
        }
    }

    fn printed(&mut self, argument: &'t Expr) -> Code {
        let code = self.with_null(argument);
        if self.values(argument).has(NULL) {
            self.helper("printable", [code])
        } else {
            code.or(&Code::atom(quoted("undefined")))
        }
    }
}
