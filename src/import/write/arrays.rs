//! The methods of arrays that differ from JavaScript's.

use super::conversions::PRINTABLE;
use super::*;

impl<'t> Writer<'t> {
    pub(super) fn call_on_array(
        &mut self,
        member: &'t Member,
        array: &Code,
        name: &str,
        arguments: &'t [Expr],
        is_used: bool,
    ) -> Option<Code> {
        let (values, has_spread) = (self.values(&member.object), arguments.iter().any(Expr::is_spread));
        let (items, is_typed) =
            (self.items_of(values), self.flow.things(values).any(|it| matches!(it, Thing::TypedArray(..))));
        let is_typed_or_pixels = self.flow.things(values).any(Thing::is_typed_array);
        let mut before = String::new();
        Some(match (name, arguments) {
            ("push" | "unshift", _) if is_used || has_spread => {
                let array = if is_used {
                    self.reusable("list", &member.object, array.clone(), &mut before)
                } else {
                    array.clone()
                };
                let call = match (name, arguments) {
                    _ if !has_spread => {
                        array.method(name, arguments.iter().map(|item| self.expr(item)).collect::<Vec<_>>())
                    }
                    ("push", [only]) => array.method("append", [self.expr(only)]),
                    ("push", _) => array.method("append", [self.array(Span::default(), arguments)]),
                    _ => {
                        let given =
                            [array.clone(), Code::atom("0"), Code::atom("0"), self.array(Span::default(), arguments)];
                        self.helper("spliceAll", given)
                    }
                };
                if is_used {
                    Code::atom(format!("{}.length", array.receiver())).after(&format!("{before}{};", call.text))
                } else {
                    call
                }
            }
            ("splice", [start, count, added @ ..]) if has_spread && !start.is_spread() && !count.is_spread() => {
                let given = [array.clone(), self.number(start), self.number(count), self.array(Span::default(), added)];
                self.helper("spliceAll", given)
            }
            ("concat", _) if has_spread => {
                array.method("concat", [self.array(Span::default(), arguments).method("flat", [])])
            }
            ("join", _)
                if !items.is_only(PRINTABLE | UNDEFINED | HOLE | if self.is_null_distinct { 0 } else { NULL })
                    || arguments.iter().any(|it| !self.values(it).is_only(TEXT | ASTRAL)) =>
            {
                let separator = arguments
                    .first()
                    .filter(|it| !matches!(it.kind, ExprKind::Undefined))
                    .map_or(Code::atom(quoted(",")), |it| self.text(it));
                self.helper("joinItems", [array.clone(), separator])
            }
            // With no comparison, JavaScript sorts even numbers as text.
            ("sort" | "toSorted", []) if !is_typed && !items.is_only(TEXT) => {
                self.needs_distinct_null |= items.has(NULL);
                self.helpers.insert("orderAsText".to_owned());
                array.method(name, [Code::atom("orderAsText")])
            }
            ("fill", []) => array.method("fill", [Code::unit()]),
            ("next", []) => self.helper("takeNext", [array.clone()]),
            ("subarray", _) if is_typed_or_pixels => {
                let hint = "Write `slice` for a copy, or add an offset to each index.";
                self.refuse_with(member.object.span, "This shares part of an array with `subarray`", Some(hint))
            }
            ("set", [source, rest @ ..]) if is_typed_or_pixels => {
                let (items, start) = (self.copied(source), rest.first().map(|at| self.number(at)));
                if !is_typed {
                    return Some(array.method("set", std::iter::once(items).chain(start)));
                }
                if self.typed_conversion(&member.object).is_some()
                    && self.typed_conversion(source) != self.typed_conversion(&member.object)
                {
                    self.warn(source.span, "Here these numbers are stored as they are, and not cut to fit the array.");
                }
                self.helper("copyInto", [array.clone(), items, start.unwrap_or(Code::atom("0"))])
            }
            _ => return None,
        })
    }

    /// An array that is only copied from. There, a slice does as well as a `subarray`.
    fn copied(&mut self, source: &'t Expr) -> Code {
        if let ExprKind::Call(call) = &source.kind
            && let Some(member) = call.callee.member().filter(|member| member.key.name() == Some("subarray"))
            && self.flow.things(self.values(&member.object)).any(Thing::is_typed_array)
        {
            let array = self.expr(&member.object);
            return self.call_builtin_method(source, member, array, "slice", &call.arguments, true);
        }
        self.expr(source)
    }
}
