//! Has Cranelift turn its instructions into bytes of machine code.
//!
//! A short function is compiled at once. A long one would stall a frame, so it goes to a background thread, and the
//! interpreter carries on until the bytes are ready.

use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, LazyLock, OnceLock};

use cranelift_codegen::isa::OwnedTargetIsa;
use cranelift_codegen::{Context, ir};

use super::NATIVE_FRAME_BYTES;

/// About 5 milliseconds' worth.
const MOST_INSTRUCTIONS_AT_ONCE: usize = 3000;

pub struct Bytes {
    pub code: Vec<u8>,
    pub alignment: u64,
}

/// Machine code that may not be ready yet. Dropping it cancels the work, unless that has begun.
pub struct Assembly(Arc<OnceLock<Result<Bytes, String>>>);

type Job = Box<dyn FnOnce() + Send>;

/// The background thread. All sketches share it, so that quick edits cannot pile up threads. If it cannot start,
/// sending fails and the caller does the job.
static WORKER: LazyLock<Sender<Job>> = LazyLock::new(|| {
    let (sender, jobs) = channel::<Job>();
    _ = std::thread::Builder::new().spawn(move || jobs.into_iter().for_each(|job| job()));
    sender
});

impl Assembly {
    pub fn start(function: ir::Function, isa: OwnedTargetIsa, may_wait: bool) -> Self {
        let (outcome, is_long) = (Arc::new(OnceLock::new()), function.dfg.num_insts() > MOST_INSTRUCTIONS_AT_ONCE);
        let wanted = Arc::downgrade(&outcome);
        let job: Job = Box::new(move || _ = wanted.upgrade().map(|outcome| outcome.set(assemble(function, &isa))));
        let left = if is_long && !may_wait { WORKER.send(job).err().map(|refused| refused.0) } else { Some(job) };
        #[cfg(feature = "internals")]
        if let (None, Some(probe)) = (&left, super::backend::probe::Probe::current()) {
            probe.background_jobs.update(|jobs| jobs + 1);
        }
        left.into_iter().for_each(|job| job());
        Self(outcome)
    }

    pub fn outcome(&self) -> Option<&Result<Bytes, String>> {
        self.0.get()
    }
}

/// The function must use absolute addresses for all that it calls, since no relocations are applied.
pub fn assemble(function: ir::Function, isa: &OwnedTargetIsa) -> Result<Bytes, String> {
    let mut context = Context::for_function(function);
    let compiled = context
        .compile(&**isa, &mut Default::default())
        .map_err(|error| format!("Cranelift refused it ({:?})", error.inner))?;
    if compiled.buffer.frame_layout().is_some_and(|layout| layout.frame_to_fp_offset as usize > NATIVE_FRAME_BYTES / 2)
    {
        return Err("it holds too many values at once".to_owned());
    }
    if !compiled.buffer.relocs().is_empty() {
        return Err("this processor lacks an instruction that it needs".to_owned());
    }
    Ok(Bytes { code: compiled.code_buffer().to_vec(), alignment: compiled.buffer.alignment.into() })
}
