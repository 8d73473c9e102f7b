//! Every kind of loop, as the one [`Expr::Loop`].
//!
//! Counters move on before the body runs, so `continue` needs nothing special.

use rhai::{Expr as Syntax, FlowControl, Ident, Position};

use super::chain::{Access, flatten};
use super::{Resolver, constant};
use crate::script::ir::program::{Expr, Local, Operation};
use crate::script::syntax::hints::backwards_range;
use crate::script::syntax::parse::spelling;
use crate::value::{Cause, Fault, Operator, Range};

/// How a `for` loop gets its items.
struct Walk {
    more: Expr,
    item: Expr,
    advance: Expr,
}

impl Resolver<'_> {
    fn repeat(&mut self, position: Position, more: Expr, body: Vec<Expr>) -> Expr {
        let poll = self.apply(Operation::Poll, position, Vec::new());
        let test = Expr::choose(more, Expr::UNIT, Expr::Break(Box::new(Expr::UNIT)));
        Expr::Loop(Box::new(Expr::Block([poll, test].into_iter().chain(body).collect())))
    }

    pub(super) fn while_loop(&mut self, flow: &FlowControl, position: Position) -> Expr {
        let more = if matches!(flow.expr, Syntax::Unit(_)) { constant(true) } else { self.condition(&flow.expr) };
        let body = self.block(flow.body.statements());
        self.repeat(position, more, vec![body])
    }

    pub(super) fn do_loop(&mut self, flow: &FlowControl, until: bool, position: Position) -> Expr {
        let mut block = Vec::new();
        let first = self.hold(&mut block, constant(true));
        let body = vec![Expr::SetLocal(first, Box::new(constant(false))), self.block(flow.body.statements())];
        let again = Expr::choose(self.condition(&flow.expr), constant(!until), constant(until));
        block.push(self.repeat(position, Expr::choose(Expr::Local(first), constant(true), again), body));
        Expr::Block(block)
    }

    pub(super) fn for_loop(
        &mut self,
        name: &Ident,
        counter: Option<&Ident>,
        flow: &FlowControl,
        position: Position,
    ) -> Expr {
        let mut block = Vec::new();
        let walk = match &flow.expr {
            Syntax::FnCall(call, at) => match (call.name.as_str(), &call.args[..]) {
                ("..", [start, end]) => Some(self.count(&mut block, Operator::Less, [start, end], None, *at)),
                ("..=", [start, end]) => Some(self.count(&mut block, Operator::LessOrEqual, [start, end], None, *at)),
                ("range", [start, end, step @ ..])
                    if step.len() < 2 && !self.defined.functions.contains_key("range") =>
                {
                    Some(self.count(&mut block, Operator::Less, [start, end], step.first(), *at))
                }
                _ => None,
            },
            _ => None,
        };
        let Walk { more, item, advance } = walk.unwrap_or_else(|| self.go_through(&mut block, &flow.expr));
        let passes = counter.map(|counter| (counter, self.hold(&mut block, constant(0.0))));
        let body = self.scoped(|resolver| {
            let variable = resolver.declare(spelling(&name.name), false);
            let mut body = vec![resolver.initialise(variable, item), advance];
            if let Some((counter, passes)) = passes {
                let variable = resolver.declare(spelling(&counter.name), false);
                body.extend([
                    resolver.initialise(variable, Expr::Local(passes)),
                    resolver.add_to(passes, constant(1.0)),
                ]);
            }
            body.push(resolver.block(flow.body.statements()));
            Expr::Block(body)
        });
        block.push(self.repeat(position, more, vec![body]));
        Expr::Block(block)
    }

    fn add_to(&mut self, local: Local, amount: Expr) -> Expr {
        Expr::SetLocal(local, Box::new(self.binary(Operator::Add, Position::NONE, Expr::Local(local), amount)))
    }

    fn bound(&mut self, block: &mut Vec<Expr>, syntax: &Syntax) -> Local {
        let value = match (syntax, self.expression(syntax)) {
            (Syntax::Unit(_), _) => constant(f64::INFINITY),
            (_, Expr::Constant(value)) if value.as_number().is_some() => Expr::Constant(value),
            (_, value) => self.apply(Operation::Bound, syntax.start_position(), vec![value]),
        };
        self.hold(block, value)
    }

    fn count(
        &mut self,
        block: &mut Vec<Expr>,
        below: Operator,
        ends: [&Syntax; 2],
        step: Option<&Syntax>,
        at: Position,
    ) -> Walk {
        if let Some(fault) = never_counts(ends, step, below == Operator::LessOrEqual) {
            // This records a failing step but puts it in no block, so it never runs. `Program::doubts` warns of it.
            self.fail_if_reached(at, fault.because(Cause::Doubt));
        }
        let (next, end) = (self.bound(block, ends[0]), self.bound(block, ends[1]));
        let compare =
            |resolver: &mut Self, operator| resolver.binary(operator, at, Expr::Local(next), Expr::Local(end));
        let mut more = compare(self, below);
        let mut amount = constant(1.0);
        if let Some(step) = step {
            amount = Expr::Local(self.bound(block, step));
            let is_zero = self.binary(Operator::Equal, at, amount.clone(), constant(0.0));
            let fault = Fault::new("A range's step cannot be 0.").hint("The loop would never end.");
            block.push(Expr::choose(is_zero, self.fail_if_reached(step.start_position(), fault), Expr::UNIT));
            let rising = self.binary(Operator::Greater, at, amount.clone(), constant(0.0));
            more = Expr::choose(rising, more, compare(self, Operator::Greater));
        }
        Walk { more, item: Expr::Local(next), advance: self.add_to(next, amount) }
    }

    /// The length is read on each pass, so the loop sees what its body adds and removes.
    fn go_through(&mut self, block: &mut Vec<Expr>, syntax: &Syntax) -> Walk {
        let at = syntax.start_position();
        let items = self.expression(syntax);
        let items = self.apply(Operation::Cursor, at, vec![items]);
        let (items, next) = (Expr::Local(self.hold(block, items)), self.hold(block, constant(0.0)));
        let count = self.apply(Operation::Count, at, vec![items.clone()]);
        Walk {
            more: self.binary(Operator::Less, at, Expr::Local(next), count),
            item: self.apply(Operation::Item, at, vec![items, Expr::Local(next)]),
            advance: self.add_to(next, constant(1.0)),
        }
    }
}

/// The warning for a counting loop that is written so that its body can never run.
fn never_counts([start, end]: [&Syntax; 2], step: Option<&Syntax>, inclusive: bool) -> Option<Box<Fault>> {
    let (end, step) = (literal_number(end)?, step.map_or(Some(1.0), literal_number)?);
    match literal_number(start) {
        Some(start) => backwards_range(Range { start, end, step, inclusive }),
        None => (end <= 0.0 && step > 0.0 && is_last_index(start)).then(|| {
            Fault::new("This range counts up, so it cannot go backwards through an array.")
                .hint("To count down to 0, write `range(items.length - 1, -1, -1)`.")
        }),
    }
}

fn literal_number(syntax: &Syntax) -> Option<f64> {
    match syntax {
        Syntax::IntegerConstant(number, _) => Some(*number as f64),
        Syntax::FloatConstant(number, _) => Some(**number),
        _ => None,
    }
}

/// Whether this is an array's length, or that less 1.
fn is_last_index(syntax: &Syntax) -> bool {
    let length = match syntax {
        Syntax::FnCall(call, _) if call.name == "-" && call.args.get(1).and_then(literal_number) == Some(1.0) => {
            &call.args[0]
        }
        _ => syntax,
    };
    let last = flatten(length).1.last().map(|link| link.access);
    matches!(last, Some(Access::Field("length" | "len") | Access::Method("len", [])))
}
