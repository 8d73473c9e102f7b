//! Runs resolved functions on Rhai's engine.
//!
//! Rhai keeps the local variables, follows the control flow and does the arithmetic of numbers.
//! Any other step is a call of `apply`, where values are converted. The Rhai that is generated here holds
//! only numbers: none of the sketch's own text gets into it.

pub mod host;
mod numbers;

use std::cell::{OnceCell, RefCell};
use std::fmt::Write;
use std::rc::{Rc, Weak};

use rhai::{AST, Array, Dynamic, Engine, EvalAltResult, INT, OptimizationLevel, Position, Scope};
use scoped_tls_hkt::scoped_thread_local;

use crate::api::Context;
use crate::script::engine::numbers::Numbers;
use crate::script::ir::program::{Expr, Function, Local, Operation};
use crate::script::vm::machine::{Machine, Operands};
use crate::value::Operator::{Add, Append, Divide, Multiply, Subtract};
use crate::value::{Fault, Kind, Outcome, TraceEntry, Value};

scoped_thread_local!(static mut CONTEXT: Context);
scoped_thread_local!(static RUNNING: for<'a> (&'a Machine, &'a Function));
thread_local!(static ENGINE: Engine = engine());

/// A heap value inside Rhai. While any clone of it lives, the collector keeps the value.
#[derive(Clone)]
struct Held(Rc<Value>);

pub struct Evaluator {
    /// By function, generated at its first call.
    trees: Vec<OnceCell<Option<AST>>>,
    held: RefCell<Vec<Weak<Value>>>,
}

fn engine() -> Engine {
    let mut engine = Engine::new_raw();
    engine.set_optimization_level(OptimizationLevel::None);
    // The sketch's own nesting was limited when it was parsed.
    engine.set_max_expr_depths(0, 0);
    engine.register_fn("apply", apply);
    // For the numbers that Rhai has no literal for, such as infinity.
    engine.register_fn("number", |bits: INT| f64::from_bits(bits as u64));
    engine
}

fn apply(step: INT, operands: Array) -> Result<Dynamic, Box<EvalAltResult>> {
    RUNNING.with(|(machine, function)| {
        let at = TraceEntry { function: function.id, step: step as u32 };
        let values: Operands = operands.iter().map(from_rhai).collect();
        match CONTEXT.with(|cx| machine.perform(cx, at, function.operation(at.step), &values)) {
            Ok(value) => Ok(machine.evaluator.to_rhai(value)),
            Err(fault) => {
                machine.pending.set(Some(fault));
                Err(EvalAltResult::ErrorRuntime(Dynamic::UNIT, Position::NONE).into())
            }
        }
    })
}

/// Sketches have no integers, so Rhai's carry the bits of values that need no holding.
fn from_rhai(value: &Dynamic) -> Value {
    if let Ok(number) = value.as_float() {
        number.into()
    } else if let Ok(truth) = value.as_bool() {
        truth.into()
    } else if let Ok(bits) = value.as_int() {
        Value::from_bits(bits as u64)
    } else {
        value.read_lock::<Held>().map_or(Value::UNIT, |held| *held.0)
    }
}

impl Evaluator {
    pub fn new(function_count: usize) -> Self {
        Self { trees: vec![OnceCell::new(); function_count], held: RefCell::default() }
    }

    fn to_rhai(&self, value: Value) -> Dynamic {
        match value.kind() {
            Kind::Unit => Dynamic::UNIT,
            Kind::Number => value.as_number().unwrap_or_default().into(),
            Kind::Boolean => (value == Value::TRUE).into(),
            Kind::Literal | Kind::Key => (value.bits() as INT).into(),
            _ => {
                let mut held = self.held.borrow_mut();
                if held.len() == held.capacity() {
                    held.retain(|weak| weak.strong_count() > 0);
                    let room = held.len().max(64);
                    held.reserve(room);
                }
                let handle = Rc::new(value);
                held.push(Rc::downgrade(&handle));
                Dynamic::from(Held(handle))
            }
        }
    }

    pub fn add_roots(&self, roots: &mut Vec<Value>) {
        roots.extend(self.held.borrow().iter().filter_map(Weak::upgrade).map(|value| *value));
    }

    pub fn run(&self, machine: &Machine, cx: &mut Context, function: &Function, frame: &[Value]) -> Outcome {
        let broken =
            || Fault::limit("This function is too complicated for Rhai's engine.").hint("Split it into smaller ones.");
        ENGINE.with(|engine| {
            let tree = self.trees[function.id.0 as usize].get_or_init(|| engine.compile(generate(function)).ok());
            let tree = tree.as_ref().ok_or_else(broken)?;
            let mut scope = Scope::new();
            scope.push("frame", frame.iter().map(|&value| self.to_rhai(value)).collect::<Array>());
            let result =
                RUNNING.set((machine, function), || CONTEXT.set(cx, || engine.eval_ast_with_scope(&mut scope, tree)));
            result.map(|value| from_rhai(&value)).map_err(|_| machine.pending.take().unwrap_or_else(broken))
        })
    }
}

fn generate(function: &Function) -> String {
    let mut used = vec![false; function.locals.len()];
    function.body.walk(&mut |expr| {
        if let Expr::Local(local) | Expr::SetLocal(local, _) = expr {
            used[local.0] = true;
        }
    });
    let mut code = String::new();
    for local in (0..used.len()).filter(|&local| used[local]) {
        _ = match local < Local::FIRST_PARAMETER + function.parameters {
            true => writeln!(code, "let v{local} = frame[{local}];"),
            false => writeln!(code, "let v{local};"),
        };
    }
    Writer { code: &mut code, function, numbers: Numbers::infer(function) }.expr(&function.body);
    code
}

struct Writer<'a> {
    code: &'a mut String,
    function: &'a Function,
    numbers: Numbers<'a>,
}

impl Writer<'_> {
    fn expr(&mut self, expr: &Expr) {
        match expr {
            Expr::Constant(value) => match (value.as_number(), value.as_bool()) {
                _ if *value == Value::UNIT => self.code.push_str("()"),
                (Some(number), _) if number.is_normal() || value.bits() == 0 => _ = write!(self.code, "({number:?})"),
                (Some(_), _) => _ = write!(self.code, "number({:#x})", value.bits()),
                (_, Some(truth)) => _ = write!(self.code, "{truth}"),
                _ => _ = write!(self.code, "{:#x}", value.bits()),
            },
            Expr::Local(local) => _ = write!(self.code, "v{}", local.0),
            Expr::SetLocal(..) | Expr::Block(_) => {
                self.code.push('{');
                self.statements(expr);
                self.code.push('}');
            }
            Expr::If(parts) => {
                self.list("if (", &parts[..1], "", ") {");
                self.statements(&parts[1]);
                self.code.push_str("} else {");
                self.statements(&parts[2]);
                self.code.push('}');
            }
            Expr::Loop(body) => {
                self.code.push_str("loop {");
                self.statements(body);
                self.code.push('}');
            }
            Expr::Break(_) => self.list("{break ", expr.children(), "", "}"),
            Expr::Continue => self.code.push_str("{continue}"),
            Expr::Return(_) => self.list("{return ", expr.children(), "", "}"),
            Expr::Try(_) => self.list("{try {", expr.children(), "} catch {", "}; ()}"),
            Expr::Apply(step, operands) => match self.function.operation(*step) {
                Operation::Binary(operator @ (Add | Append | Subtract | Multiply | Divide))
                    if operands.iter().all(|operand| self.numbers.is_number(operand)) =>
                {
                    self.list("(", operands, &format!(" {} ", &operator.spelling()[..1]), ")");
                }
                _ => self.list(&format!("apply({step}, ["), operands, ", ", "])"),
            },
        }
    }

    /// The inside of a block. Locals have no scopes here, so nested blocks need no braces of their own.
    fn statements(&mut self, expr: &Expr) {
        match expr {
            Expr::SetLocal(local, _) => self.list(&format!("v{} = ", local.0), expr.children(), "", ";\n"),
            Expr::Block(items) if items.is_empty() => self.code.push_str("();"),
            Expr::Block(items) => items.iter().for_each(|item| self.statements(item)),
            _ => self.list("", std::slice::from_ref(expr), "", ";\n"),
        }
    }

    fn list(&mut self, open: &str, items: &[Expr], separator: &str, close: &str) {
        self.code.push_str(open);
        for (index, item) in items.iter().enumerate() {
            if index > 0 {
                self.code.push_str(separator);
            }
            self.expr(item);
        }
        self.code.push_str(close);
    }
}
