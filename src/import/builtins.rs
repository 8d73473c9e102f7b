//! p5's and JavaScript's own names.

use oxc_ast::ast::*;
use oxc_span::{GetSpan, Span};

use super::expressions::field_name;
use super::functions::Callable;
use super::libraries::is_library_path;
use super::operators::POSTFIX;
use super::writer::{Writer, identifier, quoted};
use crate::api::unsupported;
use crate::api::{Entry, Owner, table};

pub const SORTED_KEYS: &str = "Keys come in alphabetical order here, and not in the order they were added.";

pub fn builtin_methods(name: &str) -> impl Iterator<Item = Entry> {
    table().owners().filter(|owner| *owner != Owner::Global).filter_map(move |owner| table().function(owner, name))
}

impl Writer<'_> {
    fn unknown(&mut self, name: &str, span: Span) -> String {
        let text = self.refuse(span, &format!("This uses `{name}`"));
        let hint = unsupported(name).unwrap_or("It is not in the sketch's own files, nor among the built-ins.");
        self.written.problems.last_mut().into_iter().for_each(|problem| problem.hint = Some(hint.to_owned()));
        text
    }

    pub fn name(&mut self, reference: &IdentifierReference) -> String {
        match reference.name.as_str() {
            name if self.is_variable(name) || self.facts.functions.contains_key(name) => identifier(name),
            path if is_library_path(path) => self.library_value(path, reference.span),
            "undefined" => "()".to_owned(),
            name if unsupported(name).is_some() => self.unknown(name, reference.span),
            name if table().variables.contains_key(name) || table().constants.contains_key(name) => name.to_owned(),
            name => match table().function(Owner::Global, name) {
                Some(entry) if entry.accepts(1) => format!("(|value| {name}(value))"),
                Some(entry) if entry.accepts(0) => format!("(|| {name}())"),
                _ => self.unknown(name, reference.span),
            },
        }
    }

    /// `Math.PI` and the like.
    pub fn library_constant(&mut self, member: &MemberExpression) -> Option<String> {
        let Expression::Identifier(library) = member.object() else { return None };
        let text = match (library.name.as_str(), field_name(member)) {
            (own, _) if self.is_variable(own) => return None,
            ("Math", name @ ("PI" | "E")) if !self.is_variable(name) => name,
            ("Math", "PI") => "3.141592653589793",
            ("Math", "SQRT2") => "sqrt(2)",
            ("Math", "LN2") => "log(2)",
            ("Math", "LN10") => "log(10)",
            ("Math", name) if table().function(Owner::Global, name).is_some() => {
                return Some(format!("(|value| {name}(value))"));
            }
            ("Number", "MAX_VALUE") => "1.7976931348623157e308",
            ("Number", "MAX_SAFE_INTEGER") => "9007199254740991",
            ("Number", "EPSILON") => "2.220446049250313e-16",
            ("Number", "POSITIVE_INFINITY") => "Infinity",
            ("Number", "NEGATIVE_INFINITY") => "(-Infinity)",
            _ => return None,
        };
        Some(text.to_owned())
    }

    /// p5 ignores arguments that it has no use for.
    pub fn accepted(&mut self, name: &str, entries: &[Entry], arguments: &[Argument], span: Span) -> String {
        match (0..=arguments.len()).rfind(|&count| entries.iter().any(|entry| entry.accepts(count))) {
            Some(count) => self.arguments(arguments, (count < arguments.len()).then_some(count)),
            None => self.refuse(span, &format!("This gives `{name}` too few arguments")),
        }
    }

    pub fn call_builtin(&mut self, name: &str, arguments: &[Argument], span: Span) -> String {
        let name = match (name, arguments) {
            ("parseInt", [_, _]) => {
                return format!(
                    "parse_int(str({}), {})",
                    self.arguments(&arguments[..1], None),
                    self.arguments(&arguments[1..], None)
                );
            }
            (path, _) if is_library_path(path) => return self.call_path(path, arguments, span),
            ("parseInt", _) => "int",
            ("createVector", [_, _, _, _, ..]) => {
                return self.refuse(span, "This vector has more than three dimensions");
            }
            ("Array", [] | [_, _, ..]) => return format!("[{}]", self.arguments(arguments, None)),
            // These take an array of numbers in place of the numbers.
            (
                "min" | "max" | "fill" | "stroke" | "background" | "color" | "tint",
                [Argument::SpreadElement(spread)],
            ) => {
                return format!("{name}({})", self.expression(&spread.argument, 0));
            }
            ("parseFloat" | "Number", _) => "float",
            ("String", _) => "str",
            ("Boolean", _) => "boolean",
            _ => name,
        };
        match table().function(Owner::Global, name) {
            // The sketch's own would be called in its place.
            Some(_) if self.facts.functions.contains_key(name) => {
                self.refuse(span, &format!("This needs the built-in `{name}` beside the sketch's own"))
            }
            Some(entry) => format!("{name}({})", self.accepted(name, &[entry], arguments, span)),
            None => self.unknown(name, span),
        }
    }

    /// `Math.floor(x)`, `p5.Vector.sub(a, b)` and the like.
    pub fn call_library(&mut self, call: &CallExpression, member: &MemberExpression) -> Option<String> {
        let (library, name, arguments) = (self.source(member.object().span()), field_name(member), &call.arguments[..]);
        let is_angular = ["sin", "cos", "tan", "asin", "acos", "atan", "atan2"].contains(&name)
            && self.facts.all.called.contains("angleMode");
        Some(match (library, name, arguments) {
            _ if self.is_variable(library) => return None,
            (_, "then", _) => return self.call_then(call, member),
            // Ours follow `angleMode`, and `Math`'s do not. `acos(-1)` is half a turn in either mode.
            ("Math", _, [angle]) if is_angular && !name.starts_with('a') => {
                format!("{name}({} * (acos(-1) / PI))", self.expression(angle.as_expression()?, POSTFIX))
            }
            ("Math", ..) if is_angular => {
                format!("({} * (PI / acos(-1)))", self.call_builtin(name, arguments, call.span))
            }
            ("Math", "hypot", _) => self.call_builtin("mag", arguments, call.span),
            ("Math", "round", _) => format!("round({})", self.arguments(arguments, Some(1))),
            ("Math" | "Number", ..) => self.call_builtin(name, arguments, call.span),
            ("console", "log" | "info" | "warn" | "error" | "debug" | "table", _) => {
                self.call_builtin("print", arguments, call.span)
            }
            ("JSON", "stringify", [_, rest @ ..]) => {
                if !rest.is_empty() {
                    self.warn(call.span, "The JSON comes on one line here, with all its fields.");
                }
                self.call_path("JSON.stringify", &arguments[..1], call.span)
            }
            ("canvas", "getContext", [kind, ..]) if self.source(kind.span()).contains("2d") => {
                "drawingContext".to_owned()
            }
            ("p5.Vector", ..) => self.call_builtin(&format!("Vector.{name}"), arguments, call.span),
            ("Array", ..) => self.call_builtin(&format!("Array.{name}"), arguments, call.span),
            ("String", "fromCharCode", [_]) => self.call_builtin("char", arguments, call.span),
            ("Object", "keys" | "values", [map]) => {
                self.warn(call.span, SORTED_KEYS);
                format!("{}.{name}()", self.expression(map.as_expression()?, POSTFIX))
            }
            _ => return None,
        })
    }

    pub fn call_builtin_method(&mut self, receiver: &str, name: &str, call: &CallExpression) -> String {
        let arguments = &call.arguments[..];
        let only = if let [only] = arguments { only.as_expression() } else { None };
        let given = match (name, arguments, only.and_then(Callable::of)) {
            ("filter" | "find" | "findIndex" | "findLast" | "some" | "every", _, Some(test)) => {
                self.closure(&test, true)
            }
            ("push", [Argument::SpreadElement(spread)], _) => {
                return format!("{receiver}.append({})", self.expression(&spread.argument, 0));
            }
            ("hasOwnProperty", [_], _) => {
                return format!(
                    "({} in {receiver})",
                    only.map(|key| self.expression(key, POSTFIX)).unwrap_or_default()
                );
            }
            ("replace", [_, _], _) => return format!("{receiver}.replaceFirst({})", self.arguments(arguments, None)),
            ("replaceAll", [_, _], _) => return format!("{receiver}.replace({})", self.arguments(arguments, None)),
            ("split", [_, Argument::NumericLiteral(most)], _) => {
                return format!("{receiver}.split({}).slice(0, {})", self.arguments(&arguments[..1], None), most.value);
            }
            ("matchRow" | "matchRows", [Argument::RegExpLiteral(literal), rest @ ..], _) => {
                let flags = if literal.regex.flags.contains(RegExpFlags::I) { "(?i)" } else { "" };
                let pattern = quoted(&format!("{flags}{}", literal.regex.pattern.text));
                if rest.is_empty() { pattern } else { format!("{pattern}, {}", self.arguments(rest, Some(1))) }
            }
            // With no comparison, JavaScript sorts even numbers as text.
            ("sort", [], _) => "|a, b| int(str(a) > str(b)) - int(str(a) < str(b))".to_owned(),
            // With nothing to fill with, it is a new array's. That of a `drawingContext` takes nothing.
            ("fill", [], _) if receiver.ends_with(')') || !self.mentions("drawingContext") => "()".to_owned(),
            ("join", [], _) => "\",\"".to_owned(),
            _ if builtin_methods(name).next().is_none() => return self.unknown(name, call.span),
            _ => self.accepted(name, &builtin_methods(name).collect::<Vec<_>>(), arguments, call.span),
        };
        format!("{receiver}.{name}({given})")
    }
}
