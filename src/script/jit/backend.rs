//! Cranelift, and the memory that its code is in.

use std::mem::ManuallyDrop;

use cranelift_codegen::ir::types::{I64, I64X2};
use cranelift_codegen::ir::{AbiParam, InstBuilder, MemFlagsData, Signature};
use cranelift_codegen::isa::CallConv;
use cranelift_codegen::settings::{self, Configurable};
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext};
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{FuncId, Module, default_libcall_names};

use super::build::build;
use super::emit::{Kept, Setting, emit};
use super::layout::{Target, VecLayout};
use super::routine::Routine;
use super::{Code, Jit, NATIVE_FRAME_BYTES};
use crate::api::Context;
use crate::script::machine::Machine;

pub struct Backend {
    module: ManuallyDrop<JITModule>,
    target: Target,
    detour: FuncId,
    kept: Kept,
}

fn signature(convention: CallConv, parameters: usize, results: usize) -> Signature {
    Signature {
        params: vec![AbiParam::new(I64); parameters],
        returns: vec![AbiParam::new(I64); results],
        call_conv: convention,
    }
}

fn unavailable(error: impl std::fmt::Display) -> String {
    format!("machine code cannot be made here ({error})")
}

impl Backend {
    /// With `verify`, Cranelift checks each function that it is given, which is slow.
    pub fn new(verify: bool) -> Result<Self, String> {
        let vec = VecLayout::probe()
            .filter(|_| cfg!(target_endian = "little"))
            .ok_or_else(|| unavailable("unknown memory layout"))?;
        let mut flags = settings::builder();
        let verify = if verify { "true" } else { "false" };
        for (name, value) in [
            // The builder has done more than Cranelift could, and its moving of instructions undoes some of that.
            ("opt_level", "none"),
            ("enable_verifier", verify),
            ("enable_probestack", "true"),
            ("probestack_strategy", "inline"),
            ("unwind_info", "false"),
        ] {
            flags.set(name, value).map_err(unavailable)?;
        }
        let isa = cranelift_native::builder()
            .map_err(unavailable)?
            .finish(settings::Flags::new(flags))
            .map_err(unavailable)?;
        let target = Target {
            vec,
            can_round: isa.has_round() && isa.has_native_fma(),
            can_blend: isa.has_blendv_lowering(I64X2),
        };
        let mut module = ManuallyDrop::new(JITModule::new(JITBuilder::with_isa(isa, default_libcall_names())));
        let detour = module.declare_anonymous_function(&signature(CallConv::PreserveAll, 4, 0)).map_err(unavailable)?;
        let mut backend = Self { module, target, detour, kept: Vec::new() };
        backend.define_detour()?;
        Ok(backend)
    }

    /// The way to a helper for rare cases, which takes the helper's three arguments and its address. It saves every
    /// register, so that the code round it can keep its values in them. The result goes where the third points.
    fn define_detour(&mut self) -> Result<(), String> {
        let helper = signature(self.module.isa().default_call_conv(), 3, 1);
        self.define(self.detour, |_, builder| {
            let block = builder.create_block();
            builder.append_block_params_for_function_params(block);
            builder.switch_to_block(block);
            let (parameters, helper) = (builder.block_params(block).to_vec(), builder.import_signature(helper));
            let call = builder.ins().call_indirect(helper, parameters[3], &parameters[..3]);
            let result = builder.inst_results(call)[0];
            builder.ins().store(MemFlagsData::trusted(), result, parameters[2], 0);
            builder.ins().return_(&[]);
            Ok(())
        })
    }

    fn define(
        &mut self,
        id: FuncId,
        build: impl FnOnce(&mut Self, &mut FunctionBuilder) -> Result<(), String>,
    ) -> Result<(), String> {
        let (mut context, mut scratch) = (self.module.make_context(), FunctionBuilderContext::new());
        context.func.signature = self.module.declarations().get_function_decl(id).signature.clone();
        let mut builder = FunctionBuilder::new(&mut context.func, &mut scratch);
        build(self, &mut builder)?;
        builder.seal_all_blocks();
        builder.finalize(self.module.target_config());
        self.module.define_function(id, &mut context).map_err(|error| unavailable(format!("{error:?}")))?;
        let layout = context.compiled_code().and_then(|code| code.buffer.frame_layout());
        if layout.is_some_and(|layout| layout.frame_to_fp_offset as usize > NATIVE_FRAME_BYTES / 2) {
            return Err("it holds too many values at once".to_owned());
        }
        self.module.finalize_definitions().map_err(unavailable)
    }

    pub(super) fn compile(
        &mut self,
        machine: &Machine,
        jit: &Jit,
        cx: &mut Context,
        routine: &Routine,
        head: Option<usize>,
    ) -> Result<Code, String> {
        let function = machine.function(routine.id).map_err(|fault| fault.message)?;
        let graph = build(machine, jit, cx, self.target, (function, routine), head);
        let (convention, attention) = (self.module.isa().default_call_conv(), cx.heap.attention.as_ptr().cast_const());
        let id = self.module.declare_anonymous_function(&signature(convention, 2, 1)).map_err(unavailable)?;
        self.define(id, |backend, builder| {
            let (target, detour) = (backend.target, backend.module.declare_func_in_func(backend.detour, builder.func));
            let setting = Setting { machine, jit, routine, head, target, attention, convention, detour };
            backend.kept.extend(emit(builder, setting, &graph)?);
            Ok(())
        })?;
        // SAFETY: it was declared with the signature of `Code`.
        Ok(unsafe { std::mem::transmute::<*const u8, Code>(self.module.get_finalized_function(id)) })
    }
}

impl Drop for Backend {
    fn drop(&mut self) {
        // SAFETY: code runs only while its machine is borrowed, and the module is not used again.
        unsafe { ManuallyDrop::take(&mut self.module).free_memory() }
    }
}
