//! Turns a resolved function into Cranelift's instructions.
//!
//! A value is held as `F64` or as `I64`, whichever its user wants: both are the same 64 bits.

mod access;
mod arithmetic;
mod calls;
mod conditions;
mod control;
mod frame;
mod integers;

use std::rc::Rc;

use cranelift_codegen::ir::types::{F64, I64};
use cranelift_codegen::ir::{Block, FuncRef, InstBuilder, MemFlagsData, SigRef, Type, Value as Register};
use cranelift_frontend::{FunctionBuilder, Variable};
use rustc_hash::FxHashMap;

use super::helpers::Site;
use super::known::{fixed_number, gives_number, whole_span};
use super::layout::VecLayout;
use super::wholes::Wholes;
use super::{Jit, MAX_FRAME, Seen};
use crate::api::Context;
use crate::script::machine::Machine;
use crate::script::numbers::Numbers;
use crate::script::program::{Expr, Function, Operation};
use crate::value::{Operator, Value};

/// What the processor and the module offer.
pub struct Target {
    pub vec: VecLayout,
    /// Whether rounding and fused multiplying are single instructions.
    pub can_round: bool,
    pub helper: SigRef,
    pub code: SigRef,
    pub detour: FuncRef,
}

/// Where the branches of an expression meet again, and its value there.
#[derive(Clone, Copy)]
struct Join {
    block: Block,
    value: Register,
}

pub struct Emitter<'a, 'b> {
    b: &'a mut FunctionBuilder<'b>,
    target: Target,
    machine: &'a Machine,
    jit: &'a Jit,
    /// The context as it is while compiling.
    now: &'a mut Context,
    function: &'a Function,
    numbers: Numbers<'a>,
    wholes: Wholes<'a>,
    /// The context and the frame when the code runs.
    cx: Register,
    frame: Register,
    /// Each local's variable and type, and its slot in the frame if it may be a handle. A whole one holds an integer.
    locals: Vec<(Variable, Type, Option<usize>)>,
    deepest_uses: Vec<usize>,
    /// The first free slot of the frame, and the furthest that has been.
    top: usize,
    extent: usize,
    /// The start and the end of each open loop.
    loops: Vec<(Block, Join)>,
    /// Where a failure goes: to a `catch`, or out of the function.
    handler: Block,
    sites: FxHashMap<u32, Rc<Site>>,
}

impl<'a, 'b> Emitter<'a, 'b> {
    /// Builds the function, and returns the sites that its code refers to.
    pub(super) fn emit(
        b: &'a mut FunctionBuilder<'b>,
        target: Target,
        machine: &'a Machine,
        jit: &'a Jit,
        now: &'a mut Context,
        function: &'a Function,
        seen: &Seen,
    ) -> Result<Vec<Rc<Site>>, String> {
        let (entry, handler) = (b.create_block(), b.create_block());
        b.append_block_params_for_function_params(entry);
        b.switch_to_block(entry);
        let (cx, frame) = (b.block_params(entry)[0], b.block_params(entry)[1]);
        let program = &machine.program;
        let numbers = Numbers::infer(function, &seen.numeric, |operation, of_numbers| {
            gives_number(program, now, operation, of_numbers)
        });
        let wholes = Wholes::infer(function, &seen.whole, |operation| whole_span(program, now, operation));
        let mut deepest_uses = vec![0; function.locals.len()];
        frame::note_uses(&function.body, 0, &mut deepest_uses);
        let (locals, loops, sites) = (Vec::new(), Vec::new(), FxHashMap::default());
        let mut emitter = Self {
            b,
            target,
            machine,
            jit,
            now,
            function,
            numbers,
            wholes,
            cx,
            frame,
            locals,
            deepest_uses,
            top: 0,
            extent: 0,
            loops,
            handler,
            sites,
        };
        emitter.enter();
        let result = emitter.value(&function.body, I64);
        emitter.b.ins().return_(&[result]);
        emitter.begin_rare(handler);
        let failed = emitter.constant(Value::ABSENT, I64);
        emitter.b.ins().return_(&[failed]);
        if emitter.extent > MAX_FRAME {
            return Err(format!("it holds more than {MAX_FRAME} values at once"));
        }
        Ok(emitter.sites.into_values().collect())
    }

    fn apply(&mut self, expr: &Expr, step: u32, operands: &[Expr], want: Type) -> Register {
        use Operator::*;
        let operation = self.function.operation(step);
        if let Some(number) = fixed_number(&self.machine.program, self.now, operation) {
            return self.constant(number, want);
        }
        match operation {
            Operation::Not
            | Operation::IsText
            | Operation::IsFunction
            | Operation::Condition
            | Operation::Binary(Equal | NotEqual | Less | LessOrEqual | Greater | GreaterOrEqual) => {
                self.truth(expr, want)
            }
            Operation::Binary(Until | Through | Contains) => self.call_perform(step, operands, want),
            Operation::Binary(_) | Operation::Negate | Operation::Bound => self.arithmetic(step, operands, want),
            Operation::Builtin(_) if arithmetic::is_instruction(operation) => self.arithmetic(step, operands, want),
            Operation::Builtin(_) => self.call_builtin(step, operands, want),
            Operation::Call(id) => self.call_function(step, *id, operands, want),
            Operation::Method(name) => self.call_method(step, *name, operands, want),
            Operation::Poll => self.poll(step, want),
            Operation::Global(global) => self.global(*global, want),
            Operation::SetGlobal(global) => self.set_global(*global, &operands[0], want),
            Operation::Variable(index) => self.variable(step, *index, want),
            Operation::Field(name) | Operation::SetField(name) => self.field(step, *name, operands, want),
            Operation::Item | Operation::SetItem => self.item(step, operands, want),
            Operation::Cell | Operation::SetCell | Operation::Capture(_) => self.cell(step, operands, want),
            _ => self.call_perform(step, operands, want),
        }
    }

    fn constant(&mut self, value: Value, want: Type) -> Register {
        if want == F64 {
            self.b.ins().f64const(f64::from_bits(value.bits()))
        } else {
            self.b.ins().iconst(I64, value.bits() as i64)
        }
    }

    fn address<T>(&mut self, pointer: *const T) -> Register {
        self.b.ins().iconst(I64, pointer.expose_provenance() as i64)
    }

    fn cast(&mut self, value: Register, want: Type) -> Register {
        if self.b.func.dfg.value_type(value) == want {
            value
        } else {
            self.b.ins().bitcast(want, MemFlagsData::new(), value)
        }
    }

    fn load(&mut self, ty: Type, address: Register, offset: i32) -> Register {
        self.b.ins().load(ty, MemFlagsData::trusted(), address, offset)
    }

    fn store(&mut self, value: Register, address: Register, offset: i32) {
        self.b.ins().store(MemFlagsData::trusted(), value, address, offset);
    }

    /// Carries on if `condition` holds, and goes to `otherwise` if not.
    fn require(&mut self, condition: Register, otherwise: Block) {
        let next = self.b.create_block();
        self.b.ins().brif(condition, next, &[], otherwise, &[]);
        self.b.switch_to_block(next);
    }

    /// Starts a block that is laid out away from the usual path.
    fn begin_rare(&mut self, block: Block) {
        self.b.set_cold_block(block);
        self.b.switch_to_block(block);
    }

    fn new_join(&mut self, want: Type) -> Join {
        let block = self.b.create_block();
        Join { block, value: self.b.append_block_param(block, want) }
    }

    fn jump_to(&mut self, join: Join, value: Register) {
        let value = self.cast(value, self.b.func.dfg.value_type(join.value));
        self.b.ins().jump(join.block, &[value.into()]);
    }

    fn resume_at(&mut self, join: Join) -> Register {
        self.b.switch_to_block(join.block);
        join.value
    }

    /// A step with a quick case. `quick` gives its result, or goes to the block that it is handed, where the
    /// step is performed in full.
    fn quick_or_full(
        &mut self,
        step: u32,
        operands: &[Register],
        want: Type,
        quick: impl FnOnce(&mut Self, Block, Join) -> Register,
    ) -> Register {
        let (full, join) = (self.b.create_block(), self.new_join(want));
        let result = quick(self, full, join);
        self.jump_to(join, result);
        self.begin_rare(full);
        let result = self.detour(step, operands);
        self.jump_to(join, result);
        self.resume_at(join)
    }
}
