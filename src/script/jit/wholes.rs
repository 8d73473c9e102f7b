//! Works out which locals and expressions are sure to be whole numbers, so that they can be integers.
//!
//! An integer must behave as the float would: so it is never -0, and never past 2^53.

use crate::script::program::{Expr, Function, Local, Operation};
use crate::value::{Operator, Value};

const EXACT: f64 = (1u64 << 53) as f64;
/// How often a counter can move in one call. Even an empty loop would take a minute over it.
const MOST_PASSES: f64 = (1u64 << 36) as f64;
/// Locals that are still growing after this many rounds are given up on.
const PATIENCE: usize = 6;

/// The least and the greatest that a whole number can be.
#[derive(Clone, Copy, PartialEq)]
pub struct Span(pub f64, pub f64);

impl Span {
    /// What a parameter must be in, to count as whole: an index or a coordinate.
    pub const PARAMETER: Self = Self(0.0, (1 << 24) as f64);
    const EMPTY: Self = Self(f64::INFINITY, f64::NEG_INFINITY);

    pub fn of(value: Value) -> Option<Self> {
        let number =
            value.as_number().filter(|number| number.fract() == 0.0 && number.to_bits() != (-0.0f64).to_bits())?;
        Self(number, number).exact()
    }

    pub fn holds(self, value: Value) -> bool {
        Self::of(value).is_some_and(|span| self.with(span) == self)
    }

    fn with(self, other: Self) -> Self {
        Self(self.0.min(other.0), self.1.max(other.1))
    }

    fn exact(self) -> Option<Self> {
        (self.0 >= -EXACT && self.1 <= EXACT).then_some(self)
    }

    fn combine(operator: Operator, a: Self, b: Self) -> Option<Self> {
        match operator {
            _ if a == Self::EMPTY || b == Self::EMPTY => Some(Self::EMPTY),
            Operator::Add | Operator::Append => Self(a.0 + b.0, a.1 + b.1).exact(),
            Operator::Subtract => Self(a.0 - b.1, a.1 - b.0).exact(),
            // A zero times a negative number would be -0.
            Operator::Multiply if a.0.min(b.0) >= 0.0 || a.0.max(b.0) > 0.0 => {
                let products = [a.0 * b.0, a.0 * b.1, a.1 * b.0, a.1 * b.1];
                products.into_iter().fold(Self::EMPTY, |span, product| span.with(Self(product, product))).exact()
            }
            Operator::Remainder if a.0 >= 0.0 && b.0 >= 1.0 => Some(Self(0.0, b.1)),
            _ => None,
        }
    }
}

pub struct Wholes<'a> {
    function: &'a Function,
    locals: Vec<Option<Span>>,
    steps: Vec<Option<Span>>,
}

impl<'a> Wholes<'a> {
    /// `parameters` says which are in [`Span::PARAMETER`], and `known` gives the spans of variables.
    pub fn infer(function: &'a Function, parameters: &[bool], known: impl Fn(&Operation) -> Option<Span>) -> Self {
        let given =
            [false; Local::FIRST_PARAMETER].iter().chain(parameters).map(|whole| whole.then_some(Span::PARAMETER));
        let locals = given.chain(std::iter::repeat(Some(Span::EMPTY))).take(function.locals.len()).collect();
        let mut wholes = Self { function, locals, steps: vec![None; function.steps.len()] };
        for round in 0.. {
            let before = wholes.locals.clone();
            wholes.visit(&function.body, &known);
            if wholes.locals == before {
                break;
            }
            let growing =
                wholes.locals.iter_mut().zip(before).filter(|(now, before)| round >= PATIENCE && *now != before);
            growing.for_each(|(span, _)| *span = None);
        }
        wholes
    }

    fn visit(&mut self, expr: &Expr, known: &impl Fn(&Operation) -> Option<Span>) {
        expr.children().iter().for_each(|child| self.visit(child, known));
        match expr {
            Expr::SetLocal(local, value) => {
                let assigned = self.span(value).and_then(|span| self.counted(*local, value).unwrap_or(span).exact());
                self.locals[local.0] = self.locals[local.0].zip(assigned).map(|(span, assigned)| span.with(assigned));
            }
            Expr::Apply(step, operands) => {
                let span = |index: usize| self.span(&operands[index]);
                self.steps[*step as usize] = match self.function.operation(*step) {
                    Operation::Binary(operator) => {
                        span(0).zip(span(1)).and_then(|(a, b)| Span::combine(*operator, a, b))
                    }
                    Operation::Bound => span(0),
                    Operation::Count => Some(Span(0.0, EXACT)),
                    other => known(other),
                };
            }
            _ => {}
        }
    }

    /// All that a local can reach, if `value` moves it by a step and it has stayed within a counter's reach so far.
    fn counted(&self, local: Local, value: &Expr) -> Option<Span> {
        let (Operation::Binary(operator), [Expr::Local(own), step]) = self.function.applied(value)? else {
            return None;
        };
        let is_move = *own == local && matches!(operator, Operator::Add | Operator::Append | Operator::Subtract);
        let Span(least, most) = Span::combine(*operator, Span(0.0, 0.0), self.span(step)?).filter(|_| is_move)?;
        let (now, reach) = (self.locals[local.0]?, 2.0 * MOST_PASSES * least.abs().max(most.abs()));
        // Twice the reach, so that there is room for wherever it started from.
        let end = |end: f64, moves: bool, limit: f64| {
            if !moves {
                end
            } else if end.abs() < reach / 2.0 || end == limit {
                limit
            } else {
                f64::INFINITY.copysign(limit)
            }
        };
        Some(Span(end(now.0, least < 0.0, -reach), end(now.1, most > 0.0, reach)))
            .filter(|_| now != Span::EMPTY && reach.is_finite())
    }

    fn span(&self, expr: &Expr) -> Option<Span> {
        match expr {
            Expr::Constant(value) => Span::of(*value),
            Expr::Local(local) => self.locals[local.0],
            Expr::Apply(step, _) => self.steps[*step as usize],
            _ => None,
        }
    }

    pub fn is_whole(&self, expr: &Expr) -> bool {
        self.span(expr).is_some()
    }
}
