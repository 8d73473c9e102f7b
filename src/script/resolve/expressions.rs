//! Literals, operators and closures.

use std::ops::{Range, RangeInclusive};

use rhai::{Dynamic, Expr as Syntax, FnCallExpr, FnPtr, INT, Position, ScriptFuncDef, Stmt};

use super::{Resolver, body_of, constant};
use crate::script::ir::program::{Expr, Operation, Role};
use crate::script::syntax::parse::{MAX_NESTING, key_and_rank, spelling};
use crate::value::{Fault, Operator};

/// A closure as the parser leaves it.
pub(super) struct ClosureSyntax<'a> {
    definition: &'a ScriptFuncDef,
    /// How many variables Rhai's parser took it to capture. It lists them before the real parameters.
    guessed_captures: usize,
    position: Position,
}

impl<'a> Resolver<'a> {
    pub(super) fn expressions(&mut self, syntax: &[Syntax]) -> Vec<Expr> {
        syntax.iter().map(|item| self.expression(item)).collect()
    }

    pub(super) fn expression(&mut self, syntax: &Syntax) -> Expr {
        if let Some(closure) = self.as_closure(syntax) {
            return self.closure(&closure, false);
        }
        let position = syntax.position();
        match syntax {
            Syntax::Unit(_) => Expr::UNIT,
            Syntax::BoolConstant(truth, _) => constant(*truth),
            Syntax::IntegerConstant(number, _) => constant(*number as f64),
            Syntax::FloatConstant(number, _) => constant(**number),
            Syntax::CharConstant(letter, _) => self.text(&letter.to_string()),
            Syntax::StringConstant(text, _) => self.text(text),
            Syntax::DynamicConstant(value, _) => self.literal(value, position),
            Syntax::InterpolatedString(parts, _) => {
                let parts = self.expressions(parts);
                self.apply(Operation::Join, position, parts)
            }
            Syntax::Array(items, _) => {
                let items = self.expressions(items);
                self.apply(Operation::Array, position, items)
            }
            Syntax::Map(map, _) => {
                // The parser has moved the constant entries to a template, which holds `()` for the others.
                let (computed, template) = &**map;
                let fixed =
                    template.iter().filter(|(key, _)| !computed.iter().any(|(name, _)| name.as_str() == key.as_str()));
                let mut entries: Vec<_> =
                    fixed.map(|(key, value)| (key.as_str(), self.literal(value, position))).collect();
                for (name, value) in computed {
                    let value = match self.as_closure(value) {
                        Some(closure) => self.closure(&closure, true),
                        None => self.expression(value),
                    };
                    entries.push((name.as_str(), value));
                }
                self.map(entries, position)
            }
            Syntax::Variable(variable, ..) if variable.2.is_empty() => self.name(spelling(&variable.1), position),
            Syntax::ThisPtr(_) => self.name("this", position),
            Syntax::Stmt(block) => self.block(block.statements()),
            Syntax::FnCall(call, _) => self.call_or_operator(call, position),
            Syntax::Dot(..) | Syntax::Index(..) => self.chain(syntax, false),
            Syntax::And(terms, _) | Syntax::Or(terms, _) | Syntax::Coalesce(terms, _) if terms.len() > MAX_NESTING => {
                self.too_long(position)
            }
            Syntax::And(terms, _) => self.all_or_any(terms, false),
            Syntax::Or(terms, _) => self.all_or_any(terms, true),
            Syntax::Coalesce(terms, _) => self.coalesce(terms),
            _ => self.no_modules(position),
        }
    }

    /// The error for a long `switch` or run of `&&`, `||` or `??`. Each part nests one more `if`, which takes stack.
    pub(super) fn too_long(&mut self, position: Position) -> Expr {
        self.fail(
            position,
            &Fault::new(format!("This has more than {MAX_NESTING} parts.")).hint("Keep them in an array or a map."),
        )
    }

    pub(super) fn no_modules(&mut self, position: Position) -> Expr {
        let fault = Fault::new("`::` is not used in sketches.")
            .hint("All files share one scope, so use the name alone. For vectors, write `Vector.sub(a, b)`.");
        self.fail(position, &fault)
    }

    /// A value that the parser has already worked out.
    pub(super) fn literal(&mut self, value: &Dynamic, position: Position) -> Expr {
        if let Ok(items) = value.as_array_ref() {
            let items = items.iter().map(|item| self.literal(item, position)).collect();
            return self.apply(Operation::Array, position, items);
        }
        if let Ok(map) = value.as_map_ref() {
            let entries = map.iter().map(|(key, item)| (key.as_str(), self.literal(item, position))).collect();
            return self.map(entries, position);
        }
        let range = |operator, start: &INT, end: &INT| (operator, constant(*start as f64), constant(*end as f64));
        let exclusive = value.read_lock::<Range<INT>>().map(|it| range(Operator::Until, &it.start, &it.end));
        let inclusive =
            value.read_lock::<RangeInclusive<INT>>().map(|it| range(Operator::Through, it.start(), it.end()));
        if let Some((operator, start, end)) = exclusive.or(inclusive) {
            return self.binary(operator, position, start, end);
        }
        match (value.as_int(), value.as_float(), value.as_bool()) {
            (Ok(number), ..) => constant(number as f64),
            (_, Ok(number), _) => constant(number),
            (.., Ok(truth)) => constant(truth),
            _ if value.is_unit() => Expr::UNIT,
            _ => self.text(&value.to_string()),
        }
    }

    fn map(&mut self, mut entries: Vec<(&str, Expr)>, position: Position) -> Expr {
        entries.sort_by_cached_key(|(key, _)| key_and_rank(key).1);
        let named = entries.into_iter().map(|(key, value)| (self.names.intern(spelling(key_and_rank(key).0)), value));
        let (names, values) = named.unzip();
        self.apply(Operation::Map(names), position, values)
    }

    pub(super) fn as_closure(&self, syntax: &Syntax) -> Option<ClosureSyntax<'a>> {
        let (pointer, guessed_captures) = match syntax {
            Syntax::Stmt(block) => match block.statements() {
                [Stmt::Share(_), Stmt::Expr(curry)] => match &**curry {
                    Syntax::FnCall(curry, _) => (curry.args.first()?, curry.args.len() - 1),
                    _ => return None,
                },
                _ => return None,
            },
            _ => (syntax, 0),
        };
        let Syntax::DynamicConstant(pointer, position) = pointer else { return None };
        let definition = self.closures.get(pointer.read_lock::<FnPtr>()?.fn_name())?;
        Some(ClosureSyntax { definition, guessed_captures, position: *position })
    }

    fn closure(&mut self, closure: &ClosureSyntax, has_receiver: bool) -> Expr {
        let id = self.next_closure();
        let parameters = closure.definition.params.get(closure.guessed_captures..).unwrap_or_default();
        self.open(id, Role::Closure(self.unit.id), self.spot(closure.position), parameters, has_receiver);
        let body = self.block(body_of(closure.definition));
        let captures = self.close(body);
        self.apply(Operation::Closure(id), closure.position, captures)
    }

    pub(super) fn call_or_operator(&mut self, call: &FnCallExpr, position: Position) -> Expr {
        // The parser writes `a in b` as `contains(b, a)`; only the source tells the two apart.
        let spot = self.spot(position);
        let is_in = call.name == "contains" && !self.source.from(spot.line, spot.column).starts_with("contains");
        let operator = if is_in { Some(Operator::Contains) } else { Operator::from_spelling(&call.name) };
        match (call.name.as_str(), &call.args[..], operator) {
            ("!", [operand], _) => {
                let operand = self.condition(operand);
                self.apply(Operation::Not, position, vec![operand])
            }
            ("-", [operand], _) => {
                let operand = self.expression(operand);
                self.apply(Operation::Negate, position, vec![operand])
            }
            ("+", [operand], _) => {
                let operand = self.expression(operand);
                self.binary(Operator::Multiply, position, operand, constant(1.0))
            }
            (_, [start, Syntax::Unit(_)], Some(operator @ (Operator::Until | Operator::Through))) => {
                let start = self.expression(start);
                self.binary(operator, position, start, constant(f64::INFINITY))
            }
            (_, [left, right], Some(operator)) => {
                let (left, right) = (self.expression(left), self.expression(right));
                self.binary(operator, position, left, right)
            }
            _ if call.is_qualified() => self.no_modules(position),
            (name, arguments, _) => self.call(spelling(name), arguments, position),
        }
    }

    pub(super) fn binary(&mut self, operator: Operator, position: Position, left: Expr, right: Expr) -> Expr {
        self.apply(Operation::Binary(operator), position, vec![left, right])
    }

    /// An expression that is checked to be `true` or `false`, unless it is sure to be.
    pub(super) fn condition(&mut self, syntax: &Syntax) -> Expr {
        use Operator::*;
        let value = self.expression(syntax);
        let sure = match &value {
            Expr::Apply(step, _) => matches!(
                self.draft().function.operation(*step),
                Operation::Not
                    | Operation::Binary(Equal | NotEqual | Less | LessOrEqual | Greater | GreaterOrEqual | Contains)
            ),
            _ => matches!(syntax, Syntax::And(..) | Syntax::Or(..) | Syntax::BoolConstant(..)),
        };
        if sure { value } else { self.apply(Operation::Condition, syntax.start_position(), vec![value]) }
    }

    /// `&&` or `||`: the first term that equals `decisive` is the answer.
    fn all_or_any(&mut self, terms: &[Syntax], decisive: bool) -> Expr {
        let terms: Vec<_> = terms.iter().map(|term| self.condition(term)).collect();
        let joined = terms.into_iter().rev().reduce(|rest, term| match decisive {
            true => Expr::choose(term, constant(true), rest),
            false => Expr::choose(term, rest, constant(false)),
        });
        joined.unwrap_or(constant(!decisive))
    }

    fn coalesce(&mut self, terms: &[Syntax]) -> Expr {
        match terms {
            [] => Expr::UNIT,
            [last] => self.expression(last),
            [first, rest @ ..] => {
                let value = self.chain(first, true);
                self.unless_unit(value, |_, held| held, |resolver| resolver.coalesce(rest))
            }
        }
    }

    /// `present(value)`, or `absent()` if the value is `()`.
    pub(super) fn unless_unit(
        &mut self,
        value: Expr,
        present: impl FnOnce(&mut Self, Expr) -> Expr,
        absent: impl FnOnce(&mut Self) -> Expr,
    ) -> Expr {
        let mut block = Vec::new();
        let held = Expr::Local(self.hold(&mut block, value));
        let is_unit = self.binary(Operator::Equal, Position::NONE, held.clone(), Expr::UNIT);
        block.push(Expr::choose(is_unit, absent(self), present(self, held)));
        Expr::Block(block)
    }
}
