//! Encodes several frames at once.

use std::collections::VecDeque;
use std::io::Result;
use std::panic::resume_unwind;
use std::thread::{ScopedJoinHandle, available_parallelism, scope};

/// Bounds memory on a machine with many cores.
const MAX_THREADS: usize = 8;

/// Hands each job's result to `write`, in order, and stops at the first error.
///
/// The threads are not rayon's, where a long job would hold up the rasteriser.
pub fn encode_in_order<Job: Send, Encoded: Send>(
    jobs: impl Iterator<Item = Result<Job>>,
    encode: impl Fn(Job) -> Result<Encoded> + Sync,
    mut write: impl FnMut(Encoded) -> Result<()>,
) -> Result<()> {
    if cfg!(target_family = "wasm") {
        return jobs.into_iter().try_for_each(|job| write(encode(job?)?));
    }
    let threads = available_parallelism().map_or(1, usize::from).min(MAX_THREADS);
    let encode = &encode;
    let mut collect = |job: ScopedJoinHandle<Result<Encoded>>| write(job.join().unwrap_or_else(|p| resume_unwind(p))?);
    scope(|scope| {
        let mut running = VecDeque::new();
        for job in jobs {
            let job = job?;
            running.push_back(crate::room::deep_thread().spawn_scoped(scope, move || encode(job))?);
            if running.len() > threads {
                running.pop_front().map_or(Ok(()), &mut collect)?;
            }
        }
        running.into_iter().try_for_each(collect)
    })
}
