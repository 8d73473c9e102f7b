//! Sets Cranelift up for this processor, takes a function through the stages, and owns the executable memory.
//!
//! [`Backend::start`] builds the graph, emits it and begins assembly. [`Backend::finish`] installs the bytes.

#[cfg(feature = "internals")]
pub mod probe;

use std::mem::ManuallyDrop;
use std::rc::Rc;

use cranelift_codegen::ir::types::{I64, I64X2};
use cranelift_codegen::ir::{self, AbiParam, InstBuilder, MemFlagsData, Signature};
use cranelift_codegen::isa::{CallConv, OwnedTargetIsa};
use cranelift_codegen::settings::{self, Configurable};
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext};
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{Module, default_libcall_names};

use super::assembly::{Assembly, Bytes, assemble};
use super::builder::build;
use super::emit::{Environment, Kept, emit, emit_worker};
use super::layout::{Processor, VecLayout};
use super::parallel::ParallelLoop;
use super::routine::Routine;
use super::{Jit, MachineCode, guards};
use crate::api::Context;
use crate::script::vm::machine::Machine;

pub struct Backend {
    module: ManuallyDrop<JITModule>,
    isa: OwnedTargetIsa,
    processor: Processor,
    trampoline: *const u8,
    kept: Kept,
}

fn signature(convention: CallConv, parameters: usize, results: usize) -> Signature {
    Signature {
        params: vec![AbiParam::new(I64); parameters],
        returns: vec![AbiParam::new(I64); results],
        call_conv: convention,
    }
}

/// Whether code may use all that this processor has, such as AVX. Only a test says no.
fn uses_extensions() -> bool {
    #[cfg(feature = "internals")]
    if probe::Probe::current().is_some_and(|probe| probe.is_baseline.get()) {
        return false;
    }
    true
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
            // The builder has already optimised, and Cranelift's own code motion would undo some of that.
            ("opt_level", "none"),
            ("enable_verifier", verify),
            ("enable_probestack", "true"),
            ("probestack_strategy", "inline"),
            ("unwind_info", "false"),
        ] {
            flags.set(name, value).map_err(unavailable)?;
        }
        let isa = cranelift_native::builder_with_options(uses_extensions())
            .map_err(unavailable)?
            .finish(settings::Flags::new(flags))
            .map_err(unavailable)?;
        let processor = Processor {
            vec,
            can_round: isa.has_round() && isa.has_native_fma(),
            can_blend: isa.has_blendv_lowering(I64X2),
        };
        let module = ManuallyDrop::new(JITModule::new(JITBuilder::with_isa(isa.clone(), default_libcall_names())));
        let mut backend = Self { module, isa, processor, trampoline: std::ptr::null(), kept: Vec::new() };
        backend.trampoline = backend.place(&assemble(backend.trampoline_function(), &backend.isa)?)?;
        Ok(backend)
    }

    /// A trampoline for calling helpers from cold blocks. It takes the helper's three arguments and its address, and
    /// stores the result where the third points. It saves every register, so a call that is rarely made does not force
    /// the hot path to spill.
    fn trampoline_function(&self) -> ir::Function {
        let write = |builder: &mut FunctionBuilder| {
            let block = builder.create_block();
            builder.append_block_params_for_function_params(block);
            builder.switch_to_block(block);
            let helper = builder.import_signature(signature(self.isa.default_call_conv(), 3, 1));
            let parameters = builder.block_params(block).to_vec();
            let call = builder.ins().call_indirect(helper, parameters[3], &parameters[..3]);
            let result = builder.inst_results(call)[0];
            builder.ins().store(MemFlagsData::trusted(), result, parameters[2], 0);
            builder.ins().return_(&[]);
        };
        self.write_function(signature(CallConv::PreserveAll, 4, 0), write).0
    }

    fn write_function<T>(
        &self,
        signature: Signature,
        write: impl FnOnce(&mut FunctionBuilder) -> T,
    ) -> (ir::Function, T) {
        let (mut function, mut scratch) =
            (ir::Function::with_name_signature(Default::default(), signature), FunctionBuilderContext::new());
        let mut builder = FunctionBuilder::new(&mut function, &mut scratch);
        let result = write(&mut builder);
        builder.seal_all_blocks();
        builder.finalize(self.isa.frontend_config());
        (function, result)
    }

    /// Begins to compile the whole function, or the loop that starts at `head`.
    pub(super) fn start(
        &mut self,
        machine: &Machine,
        jit: &Jit,
        cx: &mut Context,
        routine: &Routine,
        head: Option<usize>,
    ) -> Result<Assembly, String> {
        let function = machine.function(routine.id).map_err(|fault| fault.message)?;
        let mut graph = build(machine, jit, cx, self.processor, (function, routine), head);
        // A new kind of operand explains one generation's exits. More than that are from real NaNs.
        guards::reduce(&mut graph, jit.unit(routine, head).nan_exits.get() > jit.pace.exits);
        let graph = Rc::new(graph);
        self.start_with(machine, jit, cx, (routine, head), |builder, environment| emit(builder, environment, &graph))
    }

    /// Begins to compile the copy of a loop that threads run.
    pub(super) fn start_worker(
        &mut self,
        machine: &Machine,
        jit: &Jit,
        cx: &Context,
        unit: (&Routine, Option<usize>),
        subject: &ParallelLoop,
    ) -> Result<Assembly, String> {
        self.start_with(machine, jit, cx, unit, |builder, environment| emit_worker(builder, environment, subject))
    }

    fn start_with(
        &mut self,
        machine: &Machine,
        jit: &Jit,
        cx: &Context,
        (routine, head): (&Routine, Option<usize>),
        emit: impl FnOnce(&mut FunctionBuilder, Environment) -> Result<Kept, String>,
    ) -> Result<Assembly, String> {
        let (processor, convention) = (self.processor, self.isa.default_call_conv());
        let (written, kept) = self.write_function(signature(convention, 2, 1), |builder| {
            let trampoline = (builder.import_signature(signature(CallConv::PreserveAll, 4, 0)), self.trampoline);
            let attention = cx.heap.attention.as_ptr().cast_const();
            emit(builder, Environment { machine, jit, routine, head, processor, attention, convention, trampoline })
        });
        self.kept.extend(kept?);
        Ok(Assembly::start(written, self.isa.clone(), jit.pace.is_for_tests))
    }

    /// Installs the bytes of a finished [`Assembly`], and gives their entry point.
    pub(super) fn finish(&mut self, bytes: &Bytes) -> Result<MachineCode, String> {
        // SAFETY: they were written with the signature of `MachineCode`.
        Ok(unsafe { std::mem::transmute::<*const u8, MachineCode>(self.place(bytes)?) })
    }

    /// Copies code to executable memory.
    fn place(&mut self, bytes: &Bytes) -> Result<*const u8, String> {
        let signature = self.module.make_signature();
        let id = self.module.declare_anonymous_function(&signature).map_err(unavailable)?;
        self.module.define_function_bytes(id, bytes.alignment, &bytes.code, &[]).map_err(unavailable)?;
        self.module.finalize_definitions().map_err(unavailable)?;
        Ok(self.module.get_finalized_function(id))
    }
}

impl Drop for Backend {
    fn drop(&mut self) {
        // SAFETY: code runs only while its machine is borrowed, and the module is not used again.
        unsafe { ManuallyDrop::take(&mut self.module).free_memory() }
    }
}
