//! Works out which locals and expressions are sure to be numbers.

use crate::script::ir::program::{Expr, Function, Local, Operation};
use crate::value::Operator::*;

pub struct Numbers<'a> {
    function: &'a Function,
    locals: Vec<bool>,
    /// By step. An operation counts if it gives a number whenever it does not fail.
    steps: Vec<bool>,
}

impl<'a> Numbers<'a> {
    pub fn infer(function: &'a Function) -> Self {
        // Every local that the caller does not fill is taken for a number until an assignment shows otherwise.
        let given = Local::FIRST_PARAMETER + function.parameters;
        let locals = (0..function.locals.len()).map(|index| index >= given).collect();
        let mut numbers = Self { function, locals, steps: vec![false; function.steps.len()] };
        loop {
            let before = numbers.locals.clone();
            numbers.visit(&function.body);
            if numbers.locals == before {
                return numbers;
            }
        }
    }

    fn visit(&mut self, expr: &Expr) {
        expr.children().iter().for_each(|child| self.visit(child));
        match expr {
            Expr::SetLocal(local, value) => self.locals[local.0] &= self.is_number(value),
            Expr::Apply(step, operands) => {
                let number = |index: usize| operands.get(index).is_some_and(|operand| self.is_number(operand));
                self.steps[*step as usize] = match self.function.operation(*step) {
                    Operation::Bound
                    | Operation::Count
                    | Operation::Binary(Remainder | Power | ShiftLeft | ShiftRight) => true,
                    Operation::Binary(Add | Append | Multiply) => number(0) && number(1),
                    Operation::Binary(Subtract | BitAnd | BitOr | BitXor) => number(0) || number(1),
                    Operation::Binary(Divide) | Operation::Negate => number(0),
                    _ => false,
                };
            }
            _ => {}
        }
    }

    pub fn is_number(&self, expr: &Expr) -> bool {
        match expr {
            Expr::Constant(value) => value.as_number().is_some(),
            Expr::Local(local) => self.locals[local.0],
            Expr::Apply(step, _) => self.steps[*step as usize],
            Expr::Block(items) => items.last().is_some_and(|last| self.is_number(last)),
            Expr::If(parts) => self.is_number(&parts[1]) && self.is_number(&parts[2]),
            _ => false,
        }
    }
}
