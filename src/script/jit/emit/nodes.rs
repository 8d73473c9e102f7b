//! Instruction selection for arithmetic, comparisons, conversions, loads and stores.

use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::types::{F32, F64, F64X2, I32, I64};
use cranelift_codegen::ir::{self, InstBuilder, InstructionData, MemFlagsData, Value as Register};
use smallvec::SmallVec;

use super::Emitter;
use crate::math::scalar::ROUNDER;
use crate::script::jit::graph::{Id, Op, Predicate, Sum, Type, Width};

impl Predicate {
    pub(super) fn of_numbers(self) -> FloatCC {
        match self {
            Self::Less | Self::Below => FloatCC::LessThan,
            Self::LessOrEqual => FloatCC::LessThanOrEqual,
            Self::Equal => FloatCC::Equal,
            Self::NotEqual => FloatCC::NotEqual,
            Self::Ordered => FloatCC::Ordered,
        }
    }

    fn of_integers(self) -> IntCC {
        match self {
            Self::Less => IntCC::SignedLessThan,
            Self::LessOrEqual => IntCC::SignedLessThanOrEqual,
            Self::Equal => IntCC::Equal,
            Self::NotEqual => IntCC::NotEqual,
            Self::Below => IntCC::UnsignedLessThan,
            Self::Ordered => unreachable!("no integer is NaN"),
        }
    }
}

impl Emitter<'_, '_> {
    pub(super) fn node(&mut self, id: Id) -> Option<Register> {
        let node = &self.graph[id];
        match node.op {
            Op::Store(width, offset) => self.store_node(width, offset, node.inputs[0], node.inputs[1]),
            Op::Push => self.push(node.inputs[0], node.inputs[1]),
            Op::Allocate(allocation) => return Some(self.allocate(allocation, &node.inputs)),
            Op::Call(call_kind, site) => return self.call(id, call_kind, site),
            _ => {
                let inputs: SmallVec<[_; 3]> = node.inputs.iter().map(|&input| self.value(input)).collect();
                if let Some(exit) = node.exit.filter(|_| !node.is_needless) {
                    let stub = self.stub(exit);
                    self.require(inputs[1], stub);
                }
                return Some(self.compute(id, &inputs));
            }
        }
        None
    }

    /// The result of a node that has no effect. For a guard, that is without the check.
    pub(super) fn compute(&mut self, id: Id, inputs: &[Register]) -> Register {
        let node = &self.graph[id];
        if let Op::PureCall(builtin) = node.op {
            return self.calculate(builtin, inputs);
        }
        let (a, b, from) = (inputs[0], inputs[inputs.len() - 1], self.graph[node.inputs[0]].ty);
        match node.op {
            Op::Guard | Op::Letter => a,
            Op::Measure(helper) => self.call_helper(std::ptr::with_exposed_provenance(helper), &[a]),
            Op::OrElse(function) => self.or_else(function, a, inputs[1], &inputs[2..]),
            Op::Convert => self.convert(a, from, node.ty),
            Op::Compare(Predicate::Equal) if from == Type::Number && a == b => {
                self.b.ins().fcmp(FloatCC::Ordered, a, b)
            }
            Op::Compare(order) if from == Type::Number => self.b.ins().fcmp(order.of_numbers(), a, b),
            Op::Compare(order) => self.b.ins().icmp(order.of_integers(), a, b),
            Op::Select => self.select(id, [a, inputs[1], b]),
            Op::Load(..) if let Some(worker) = self.worker => self.load_in_worker(worker, id, a),
            Op::Load(width, offset) => self.load_node(width, offset, a, node.ty),
            Op::RoundToSingle => {
                let single = self.b.ins().fdemote(F32, a);
                self.b.ins().fpromote(F64, single)
            }
            Op::Wrap if from == Type::Number => {
                let shift = self.number(ROUNDER);
                let shifted = self.b.ins().fadd(a, shift);
                let bits = self.cast(shifted, I64);
                self.on_integers(Op::Wrap, bits, bits)
            }
            Op::Multiply
                if node.ty == Type::Integer
                    && let Op::Constant(factor) = self.graph[node.inputs[1]].op
                    && factor.is_power_of_two() =>
            {
                self.b.ins().ishl_imm_u(a, i64::from(factor.ilog2()))
            }
            Op::Item(size) if let Sum { node: None, offset } = self.graph.sum(node.inputs[1]) => {
                self.b.ins().iadd_imm_s(a, offset * size as i64)
            }
            op if node.ty == Type::Number => self.on_numbers(op, inputs),
            op => self.on_integers(op, a, b),
        }
    }

    /// Cranelift chooses between floats with a branch, which data such as the fractions in `round` would mispredict.
    fn select(&mut self, id: Id, [truth, yes, no]: [Register; 3]) -> Register {
        let node = &self.graph[id];
        let test = &self.graph[node.inputs[0]];
        let comparison = self.b.func.dfg.value_def(truth).inst().map(|it| self.b.func.dfg.insts[it]);
        let (Type::Number, Some(InstructionData::FloatCompare { cond, args, .. })) = (node.ty, comparison) else {
            return self.b.ins().select(truth, yes, no);
        };
        // It sees a minimum or a maximum only if that compares these very registers.
        let chosen =
            |at: usize| node.inputs[1..].iter().position(|&id| id == test.inputs[at]).map(|way| [yes, no][way]);
        if let Some((low, high)) = (test.op == Op::Compare(Predicate::Less)).then(|| chosen(0).zip(chosen(1))).flatten()
        {
            let truth = self.b.ins().fcmp(FloatCC::LessThan, low, high);
            return self.b.ins().select(truth, yes, no);
        }
        // A test for NaN, or one from outside the loop, is easy to predict.
        if args[0] == args[1] || test.block != node.block {
            return self.b.ins().select(truth, yes, no);
        }
        let [left, right, yes, no] = [args[0], args[1], yes, no].map(|number| self.b.ins().splat(F64X2, number));
        let mask = self.b.ins().fcmp(cond, left, right);
        let mask = self.cast(mask, F64X2);
        let both = self.b.ins().bitselect(mask, yes, no);
        self.b.ins().extractlane(both, 0)
    }

    /// For single numbers, and for vector registers of them.
    pub(super) fn on_numbers(&mut self, op: Op, inputs: &[Register]) -> Register {
        let (a, b, ins) = (inputs[0], inputs[inputs.len() - 1], self.b.ins());
        match op {
            Op::Add => ins.fadd(a, b),
            Op::Subtract => ins.fsub(a, b),
            Op::Multiply => ins.fmul(a, b),
            Op::Divide => ins.fdiv(a, b),
            Op::Negate => ins.fneg(a),
            Op::Abs => ins.fabs(a),
            Op::Sqrt => ins.sqrt(a),
            Op::Floor => ins.floor(a),
            Op::Ceil => ins.ceil(a),
            Op::MultiplyAdd => ins.fma(a, inputs[1], b),
            _ => ins.fcopysign(a, b),
        }
    }

    pub(super) fn on_integers(&mut self, op: Op, a: Register, b: Register) -> Register {
        match op {
            Op::Add => self.b.ins().iadd(a, b),
            Op::Subtract => self.b.ins().isub(a, b),
            Op::Multiply => self.b.ins().imul(a, b),
            Op::Remainder => self.b.ins().urem(a, b),
            Op::And => self.b.ins().band(a, b),
            Op::Or => self.b.ins().bor(a, b),
            Op::Xor => self.b.ins().bxor(a, b),
            Op::Not => self.b.ins().icmp_imm_u(IntCC::Equal, a, 0),
            Op::Tag => self.b.ins().sshr_imm_u(a, 32),
            Op::Item(size) => {
                // A size such as 40 is 5 times 8, which takes two shifts and an addition in place of a multiplication.
                let (mut offset, odd) = (b, size >> size.trailing_zeros());
                if odd > 1 && (odd - 1).is_power_of_two() {
                    let most = self.b.ins().ishl_imm_u(b, i64::from(odd.ilog2()));
                    offset = self.b.ins().iadd(b, most);
                } else if odd > 1 {
                    offset = self.b.ins().imul_imm_s(b, odd as i64);
                }
                if size != odd {
                    offset = self.b.ins().ishl_imm_u(offset, i64::from(size.trailing_zeros()));
                }
                self.b.ins().iadd(a, offset)
            }
            _ => {
                let low = self.b.ins().ireduce(I32, a);
                let bits = match op {
                    Op::ShiftLeft => self.b.ins().ishl(low, b),
                    Op::ShiftRight => self.b.ins().sshr(low, b),
                    _ => low,
                };
                self.b.ins().sextend(I64, bits)
            }
        }
    }

    pub(super) fn cast(&mut self, value: Register, want: ir::Type) -> Register {
        if self.b.func.dfg.value_type(value) == want {
            return value;
        }
        self.b.ins().bitcast(want, MemFlagsData::new().with_endianness(ir::Endianness::Little), value)
    }

    pub(super) fn convert(&mut self, value: Register, from: Type, to: Type) -> Register {
        let tag = i64::from(from.kind().map_or(0, |kind| kind.tag() as i32)) << 32;
        match (from, to) {
            _ if from == to => value,
            (Type::Integer, _) => {
                let number = self.b.ins().fcvt_from_sint(F64, value);
                self.convert(number, Type::Number, to)
            }
            (Type::Number, _) => self.cast(value, I64),
            (Type::Boolean, _) => {
                let index = self.b.ins().uextend(I64, value);
                self.b.ins().bor_imm_s(index, tag)
            }
            (Type::Handle(_), _) => self.b.ins().bor_imm_s(value, tag),
            (Type::Any, Type::Number) => self.cast(value, F64),
            (Type::Any, _) => {
                let index = self.b.ins().ireduce(I32, value);
                match to {
                    Type::Boolean => self.b.ins().icmp_imm_u(IntCC::NotEqual, index, 0),
                    _ => self.b.ins().uextend(I64, index),
                }
            }
        }
    }

    /// A node in a type that can hold it.
    pub(super) fn value_as(&mut self, id: Id, ty: Type) -> Register {
        match (self.graph.constant(id), ty) {
            (Some(constant), Type::Any) => self.b.ins().iconst(I64, constant.bits() as i64),
            (Some(constant), Type::Number) => self.number(f64::from_bits(constant.bits())),
            _ => {
                let value = self.value(id);
                self.convert(value, self.graph[id].ty, ty)
            }
        }
    }

    /// The bits of a node as a `Value`. A number stays in a float register, which saves a move.
    pub(super) fn storable(&mut self, id: Id) -> Register {
        let is_number = matches!(self.graph[id].ty, Type::Number | Type::Integer) && self.graph.constant(id).is_none();
        self.value_as(id, if is_number { Type::Number } else { Type::Any })
    }

    pub(super) fn load_node(&mut self, width: Width, offset: i32, address: Register, ty: Type) -> Register {
        let flags = MemFlagsData::trusted();
        match width {
            _ if ty == Type::Boolean => self.load(ir::types::I8, address, offset),
            Width::Word => self.load(super::machine_type(ty), address, offset),
            Width::Half => self.b.ins().uload32(flags, address, offset),
            Width::SignedHalf => self.b.ins().sload32(flags, address, offset),
            Width::Byte => self.b.ins().uload8(I64, flags, address, offset),
        }
    }

    fn store_node(&mut self, width: Width, offset: i32, address: Id, content: Id) {
        let (address, flags) = (self.value(address), MemFlagsData::trusted());
        let content = if width == Width::Word { self.storable(content) } else { self.value(content) };
        if let Some(worker) = self.worker {
            return self.log_store(worker, width, (address, offset), content);
        }
        match width {
            Width::Word => self.b.ins().store(flags, content, address, offset),
            Width::Half | Width::SignedHalf => self.b.ins().istore32(flags, content, address, offset),
            Width::Byte => self.b.ins().istore8(flags, content, address, offset),
        };
    }
}
