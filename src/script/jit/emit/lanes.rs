//! Operations on values that are held in the lanes of vector registers.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{F64, F64X2, I64, I64X2};
use cranelift_codegen::ir::{InstBuilder, Value as Register};

use super::Emitter;
use crate::script::jit::graph::{Interval, Op, Type};

/// How many vector registers hold one value, at two lanes each. With two, the processor can work on one while it waits
/// for the other.
pub const REGISTERS: usize = 2;
pub const LANES: usize = 2 * REGISTERS;

/// A value in each lane: a number, an integer or a handle as a float, or a boolean as all ones or all zeros.
pub type Lanes = [Register; REGISTERS];

impl Emitter<'_, '_> {
    pub(super) fn lane_content(&mut self, value: Register, ty: Type) -> Register {
        match ty {
            Type::Number => value,
            Type::Boolean => {
                let bit = self.b.ins().uextend(I64, value);
                let bits = self.b.ins().ineg(bit);
                self.cast(bits, F64)
            }
            _ => self.b.ins().fcvt_from_sint(F64, value),
        }
    }

    pub(super) fn splat(&mut self, content: Register) -> Lanes {
        let content = self.cast(content, F64);
        [self.b.ins().splat(F64X2, content); REGISTERS]
    }

    pub(super) fn each(&mut self, mut work: impl FnMut(&mut Self, usize) -> Register) -> Lanes {
        std::array::from_fn(|register| work(self, register))
    }

    /// An operation that [fits lanes](crate::script::jit::vectorise::fits_lanes), other than a guard.
    pub(super) fn on_lanes(&mut self, op: Op, inputs: &[Lanes]) -> Lanes {
        match op {
            Op::Convert => inputs[0],
            Op::Not => self.opposite(inputs[0]),
            Op::Select => self.blend(inputs[0], inputs[1], inputs[2]),
            // In lanes, a wrap is only used to test whether an integer fits in 32 bits. Clamping gives the same answer.
            Op::Wrap => {
                let [least, most] = [Interval::SMALL.0, Interval::SMALL.1]
                    .map(|end| self.b.ins().f64const(end as f64))
                    .map(|end| self.splat(end));
                let raised = self.each(|emitter, at| emitter.b.ins().fmax(inputs[0][at], least[at]));
                self.each(|emitter, at| emitter.b.ins().fmin(raised[at], most[at]))
            }
            Op::Compare(order) => self.each(|emitter, at| {
                let mask = emitter.b.ins().fcmp(order.of_numbers(), inputs[0][at], inputs[1][at]);
                emitter.cast(mask, F64X2)
            }),
            Op::And => self.both(Some(inputs[0]), inputs[1]),
            Op::Or => self.each(|emitter, at| emitter.b.ins().bor(inputs[0][at], inputs[1][at])),
            Op::CopySign => {
                let sign_bit = self.number(-0.0);
                let sign_bit = self.splat(sign_bit);
                self.each(|emitter, at| emitter.b.ins().bitselect(sign_bit[at], inputs[1][at], inputs[0][at]))
            }
            Op::RoundToSingle => self.each(|emitter, at| {
                let singles = emitter.b.ins().fvdemote(inputs[0][at]);
                emitter.b.ins().fvpromote_low(singles)
            }),
            op => self
                .each(|emitter, at| emitter.on_numbers(op, &inputs.iter().map(|input| input[at]).collect::<Vec<_>>())),
        }
    }

    pub(super) fn blend(&mut self, mask: Lanes, yes: Lanes, no: Lanes) -> Lanes {
        self.each(|emitter, at| {
            if !emitter.environment.processor.can_blend {
                return emitter.b.ins().bitselect(mask[at], yes[at], no[at]);
            }
            let [mask, yes, no] = [mask, yes, no].map(|vectorised| emitter.cast(vectorised[at], I64X2));
            let blended = emitter.b.ins().blendv(mask, yes, no);
            emitter.cast(blended, F64X2)
        })
    }

    pub(super) fn both(&mut self, a: Option<Lanes>, b: Lanes) -> Lanes {
        a.map_or(b, |a| self.each(|emitter, at| emitter.b.ins().band(a[at], b[at])))
    }

    pub(super) fn opposite(&mut self, mask: Lanes) -> Lanes {
        self.each(|emitter, at| emitter.b.ins().bnot(mask[at]))
    }

    pub(super) fn bits_of(&mut self, mask: Lanes) -> Register {
        let pairs = self.each(|emitter, at| {
            let mask = emitter.cast(mask[at], I64X2);
            let pair = emitter.b.ins().vhigh_bits(I64, mask);
            if at == 0 { pair } else { emitter.b.ins().ishl_imm_u(pair, 2 * at as i64) }
        });
        pairs[1..].iter().fold(pairs[0], |bits, &pair| self.b.ins().bor(bits, pair))
    }

    pub(super) fn mask_of(&mut self, bits: Register) -> Lanes {
        let bits = self.b.ins().splat(I64X2, bits);
        self.each(|emitter, at| {
            let own = [1u64, 2].map(|bit| (bit << (2 * at)).to_le_bytes());
            let own = emitter.b.func.dfg.constants.insert(own.as_flattened().into());
            let own = emitter.b.ins().vconst(I64X2, own);
            let found = emitter.b.ins().band(bits, own);
            let mask = emitter.b.ins().icmp(IntCC::Equal, found, own);
            emitter.cast(mask, F64X2)
        })
    }
}
