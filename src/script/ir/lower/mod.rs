//! Turns a function's tree into instructions.

mod traversals;

use rustc_hash::FxHashMap;

pub use self::traversals::Traversal;
use super::bytecode::{Instruction, Operand};
use crate::script::ir::program::{Expr, Function, Program};
use crate::value::Value;

/// The instructions, the `catch` that each fails to, and the number of registers.
pub fn lower(program: &Program, function: &Function) -> (Vec<Instruction>, Vec<Option<usize>>, usize) {
    let top = function.locals.len();
    let (code, handlers, handler, labels, loops) = Default::default();
    let mut writer = Writer { program, function, code, handlers, handler, labels, top, registers: top, loops };
    let result = writer.operand(&function.body);
    writer.push(Instruction::Return(result));
    let Writer { mut code, handlers, labels, registers, .. } = writer;
    for instruction in &mut code {
        if let Instruction::Unless(_, to) | Instruction::Jump(to) | Instruction::Loop { latch: to, .. } = instruction {
            *to = labels[*to];
        }
    }
    let handlers = handlers.into_iter().map(|handler| handler.map(|label| labels[label])).collect();
    (code, handlers, registers)
}

/// Until the end, jumps name labels and not places.
struct Writer<'a> {
    program: &'a Program,
    function: &'a Function,
    code: Vec<Instruction>,
    handlers: Vec<Option<usize>>,
    handler: Option<usize>,
    labels: Vec<usize>,
    /// The first free register, and the most there have been.
    top: usize,
    registers: usize,
    /// For each open loop: its latch, its end, and where its value goes.
    loops: Vec<(usize, usize, Option<usize>)>,
}

impl Writer<'_> {
    fn push(&mut self, instruction: Instruction) {
        self.code.push(instruction);
        self.handlers.push(self.handler);
    }

    fn new_labels<const N: usize>(&mut self) -> [usize; N] {
        let first = self.labels.len();
        self.labels.resize(first + N, 0);
        std::array::from_fn(|index| first + index)
    }

    fn bind(&mut self, label: usize) {
        self.labels[label] = self.code.len();
    }

    fn operand(&mut self, expr: &Expr) -> Operand {
        match expr {
            Expr::Constant(value) => Operand::Constant(*value),
            Expr::Local(local) => Operand::Register(local.0),
            _ => self.temporary(expr),
        }
    }

    fn temporary(&mut self, expr: &Expr) -> Operand {
        // Only the last thing that an expression does sets its result, so its own operands may share the register.
        self.write(expr, Some(self.top));
        Operand::Register(self.new_register())
    }

    fn new_register(&mut self) -> usize {
        self.top += 1;
        self.registers = self.registers.max(self.top);
        self.top - 1
    }

    fn operands(&mut self, all: &[Expr]) -> Vec<Operand> {
        // A local is read in place, unless a later operand sets it. This finds the last operand to set each.
        let mut last_setter = FxHashMap::default();
        for (index, expr) in all.iter().enumerate().skip_while(|(_, expr)| !matches!(expr, Expr::Local(_))) {
            expr.walk(&mut |inner| {
                if let Expr::SetLocal(local, _) = inner {
                    last_setter.insert(*local, index);
                }
            });
        }
        let each = all.iter().enumerate().map(|(index, expr)| match expr {
            Expr::Local(local) if last_setter.get(local).is_some_and(|&setter| setter > index) => self.temporary(expr),
            _ => self.operand(expr),
        });
        each.collect()
    }

    /// Evaluates an expression into a register, or with none for its effects.
    fn write(&mut self, expr: &Expr, result: Option<usize>) {
        let top = self.top;
        match expr {
            Expr::Constant(_) | Expr::Local(_) => {
                let operand = self.operand(expr);
                result.into_iter().for_each(|register| self.push(Instruction::Move(register, operand)));
            }
            Expr::SetLocal(local, value) => {
                self.write(value, Some(local.0));
                self.write(&Expr::UNIT, result);
            }
            Expr::Apply(step, operands) => self.traverse(*step, operands, result).unwrap_or_else(|| {
                let operands = self.operands(operands);
                self.apply(*step, operands, result);
            }),
            Expr::Block(items) => {
                let (last, rest) = items.split_last().unwrap_or((&Expr::UNIT, &[]));
                rest.iter().for_each(|item| self.write(item, None));
                self.write(last, result);
            }
            Expr::If(parts) => self.fork(parts, |writer, branch| writer.write(branch, result)),
            Expr::Loop(body) => {
                let [head, latch, end] = self.new_labels();
                self.bind(head);
                self.push(Instruction::Loop { latch, carried: Vec::new() });
                self.loops.push((latch, end, result));
                self.write(body, None);
                self.loops.pop();
                self.bind(latch);
                self.push(Instruction::Jump(head));
                self.bind(end);
            }
            Expr::Break(_) | Expr::Continue | Expr::Return(_) => self.leave(expr),
            Expr::Try(parts) => {
                let [caught, end] = self.new_labels();
                let outer = self.handler.replace(caught);
                self.write(&parts[0], None);
                self.handler = outer;
                self.push(Instruction::Jump(end));
                self.bind(caught);
                self.write(&parts[1], None);
                self.bind(end);
                self.write(&Expr::UNIT, result);
            }
        }
        self.top = top;
    }

    fn apply(&mut self, step: u32, operands: Vec<Operand>, result: Option<usize>) {
        self.push(Instruction::Apply { step, operation: self.function.operation(step).clone(), operands, result });
    }

    fn leave(&mut self, expr: &Expr) {
        let value = expr.children().first().unwrap_or(&Expr::UNIT);
        let instruction = match (expr, self.loops.last().copied()) {
            (Expr::Break(_), Some((_, end, result))) => {
                self.write(value, result);
                Instruction::Jump(end)
            }
            (Expr::Continue, Some((latch, ..))) => Instruction::Jump(latch),
            _ => Instruction::Return(self.operand(value)),
        };
        self.push(instruction);
    }

    fn fork(&mut self, [condition, then, otherwise]: &[Expr; 3], mut branch: impl FnMut(&mut Self, &Expr)) {
        let [other, end] = self.new_labels();
        self.test(condition, other);
        branch(self, then);
        self.push(Instruction::Jump(end));
        self.bind(other);
        branch(self, otherwise);
        self.bind(end);
    }

    /// Goes on if a condition holds, and to `otherwise` if not.
    fn test(&mut self, condition: &Expr, otherwise: usize) {
        let top = self.top;
        match condition {
            Expr::Constant(Value::TRUE) => {}
            Expr::Constant(_) => self.push(Instruction::Jump(otherwise)),
            Expr::If(parts) => self.fork(parts, |writer, branch| writer.test(branch, otherwise)),
            _ => {
                let operand = self.operand(condition);
                self.push(Instruction::Unless(operand, otherwise));
            }
        }
        self.top = top;
    }
}
