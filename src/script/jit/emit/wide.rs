//! Values that are spread over the lanes of vector registers.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{F64, F64X2, I64, I64X2};
use cranelift_codegen::ir::{InstBuilder, Value as Register};

use super::Emitter;
use crate::script::jit::graph::Type;

/// Each holds two lanes. More than one, so that the processor has work while it waits for a result.
pub const REGISTERS: usize = 2;
pub const LANES: usize = 2 * REGISTERS;

/// A number, an integer or a handle as a float in each lane, or a truth as all ones or all zeros.
pub type Wide = [Register; REGISTERS];

impl Emitter<'_, '_> {
    pub(super) fn lane_content(&mut self, value: Register, ty: Type) -> Register {
        match ty {
            Type::Number => value,
            Type::Truth => {
                let bit = self.b.ins().uextend(I64, value);
                let bits = self.b.ins().ineg(bit);
                self.cast(bits, F64)
            }
            _ => self.b.ins().fcvt_from_sint(F64, value),
        }
    }

    pub(super) fn spread(&mut self, content: Register) -> Wide {
        let content = self.cast(content, F64);
        [self.b.ins().splat(F64X2, content); REGISTERS]
    }

    pub(super) fn each(&mut self, mut work: impl FnMut(&mut Self, usize) -> Register) -> Wide {
        std::array::from_fn(|register| work(self, register))
    }

    pub(super) fn blend(&mut self, mask: Wide, yes: Wide, no: Wide) -> Wide {
        self.each(|emitter, at| {
            if !emitter.setting.target.can_blend {
                return emitter.b.ins().bitselect(mask[at], yes[at], no[at]);
            }
            let [mask, yes, no] = [mask, yes, no].map(|wide| emitter.cast(wide[at], I64X2));
            let blended = emitter.b.ins().blendv(mask, yes, no);
            emitter.cast(blended, F64X2)
        })
    }

    pub(super) fn both(&mut self, a: Option<Wide>, b: Wide) -> Wide {
        a.map_or(b, |a| self.each(|emitter, at| emitter.b.ins().band(a[at], b[at])))
    }

    pub(super) fn opposite(&mut self, mask: Wide) -> Wide {
        self.each(|emitter, at| emitter.b.ins().bnot(mask[at]))
    }

    pub(super) fn bits_of(&mut self, mask: Wide) -> Register {
        let pairs = self.each(|emitter, at| {
            let mask = emitter.cast(mask[at], I64X2);
            let pair = emitter.b.ins().vhigh_bits(I64, mask);
            if at == 0 { pair } else { emitter.b.ins().ishl_imm_u(pair, 2 * at as i64) }
        });
        pairs[1..].iter().fold(pairs[0], |bits, &pair| self.b.ins().bor(bits, pair))
    }

    pub(super) fn mask_of(&mut self, bits: Register) -> Wide {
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
