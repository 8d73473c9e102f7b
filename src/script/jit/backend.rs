//! Cranelift, and the memory that its code is in.

use std::mem::ManuallyDrop;
use std::rc::Rc;

use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{AbiParam, InstBuilder, MemFlagsData, Signature};
use cranelift_codegen::isa::CallConv;
use cranelift_codegen::settings::{self, Configurable};
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext};
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{FuncId, Module, default_libcall_names};

use super::emit::{Emitter, Target};
use super::helpers::{self, Helper, Site};
use super::layout::VecLayout;
use super::{Code, Jit, Seen};
use crate::api::Context;
use crate::script::machine::Machine;
use crate::script::program::Function;

/// Past this, compiling would stall a frame for longer than it could save.
const MAX_STEPS: usize = 10_000;

pub struct Backend {
    module: ManuallyDrop<JITModule>,
    vec: VecLayout,
    detour: FuncId,
    /// Compiled code holds their addresses.
    sites: Vec<Rc<Site>>,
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
            ("opt_level", "speed"),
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
        let mut module = ManuallyDrop::new(JITModule::new(JITBuilder::with_isa(isa, default_libcall_names())));
        let detour = module.declare_anonymous_function(&signature(CallConv::PreserveAll, 3, 0)).map_err(unavailable)?;
        let mut backend = Self { module, vec, detour, sites: Vec::new() };
        backend.define_detour()?;
        Ok(backend)
    }

    /// The way to `helpers::perform` for rare cases. It saves every register, so that the code round a rare
    /// case can keep its values in them. The result takes the place of the first operand.
    fn define_detour(&mut self) -> Result<(), String> {
        let helper = signature(self.module.isa().default_call_conv(), 3, 1);
        self.define(self.detour, |_, builder| {
            let block = builder.create_block();
            builder.append_block_params_for_function_params(block);
            builder.switch_to_block(block);
            let (parameters, helper) = (builder.block_params(block).to_vec(), builder.import_signature(helper));
            let address = builder.ins().iconst(I64, helpers::perform as Helper as usize as i64);
            let call = builder.ins().call_indirect(helper, address, &parameters);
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
        self.module.finalize_definitions().map_err(unavailable)
    }

    pub(super) fn compile(
        &mut self,
        machine: &Machine,
        jit: &Jit,
        cx: &mut Context,
        function: &Function,
        seen: &Seen,
    ) -> Result<Code, String> {
        if function.steps.len() > MAX_STEPS {
            return Err("it is too long".to_owned());
        }
        let convention = self.module.isa().default_call_conv();
        let id = self.module.declare_anonymous_function(&signature(convention, 2, 1)).map_err(unavailable)?;
        self.define(id, |backend, builder| {
            let isa = backend.module.isa();
            let target = Target {
                vec: backend.vec,
                can_round: isa.has_round() && isa.has_native_fma(),
                helper: builder.import_signature(signature(convention, 3, 1)),
                code: builder.import_signature(signature(convention, 2, 1)),
                detour: backend.module.declare_func_in_func(backend.detour, builder.func),
            };
            let sites = Emitter::emit(builder, target, machine, jit, cx, function, seen)?;
            backend.sites.extend(sites);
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
