//! The threads of one run of a loop. Each takes the next chunk, works it out, and applies it when its turn comes.

use std::cell::RefCell;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::log::{self, Arrays, Entry};
use crate::api::Context;
use crate::canvas::Canvas;
use crate::math::{AngleMode, Noise};
use crate::script::jit::{MAX_FRAME, MachineCode};

/// Long enough to hide the cost of taking turns, and short enough for the log to stay in the cache.
const CHUNK_TIME: Duration = Duration::from_micros(40);
/// Each poll also uses up a byte of this, so a worker that stale data sends round in circles soon stops.
const LOG_ENTRIES: usize = 1 << 19;

/// The slots of a worker's frame. Its counters and its inputs follow.
pub mod slots {
    /// Where the next entry of the log goes. The worker leaves it after the last pass that it has completed.
    pub const CURSOR: usize = 0;
    pub const LIMIT: usize = 1;
    /// How many passes to run. The worker leaves how many of them it has not.
    pub const PASSES: usize = 2;
    /// The context for pure built-ins.
    pub const OWN_CONTEXT: usize = 3;
    pub const COUNTERS: usize = 4;
}

#[derive(Clone, Copy)]
pub struct Counter {
    pub value: f64,
    pub step: f64,
    pub is_integer: bool,
}

impl Counter {
    fn advance(&mut self, passes: usize) {
        match self.is_integer {
            true => self.value += self.step * passes as f64,
            // Each addition rounds, so they cannot be made as one.
            false => (0..passes).for_each(|_| self.value += self.step),
        }
    }
}

pub struct Task {
    pub code: MachineCode,
    pub counters: Vec<Counter>,
    pub passes: usize,
    pub inputs: Vec<u64>,
    /// How many passes to take at first. Tests have none, and take very few each time.
    pub chunk: Option<usize>,
    pub calls_builtins: bool,
    pub has_checks: bool,
    /// How many entries the worker may write past the limit of its log.
    pub slack: usize,
}

#[derive(Clone, Default)]
pub struct Report {
    /// Those that were applied, and the counters after them.
    pub passes: usize,
    pub counters: Vec<Counter>,
    pub chunk: usize,
    /// Summed over the threads.
    pub working: Duration,
    pub applying: Duration,
    pub elapsed: Duration,
}

/// The passes that no thread has taken.
struct Rest {
    chunks_taken: usize,
    passes: usize,
    counters: Vec<Counter>,
}

struct Team {
    task: Task,
    /// The address of the sketch's context. Workers only read it, while its own thread is one of them.
    context: usize,
    attention: Arc<AtomicBool>,
    settings: (AngleMode, Noise),
    rest: Mutex<Rest>,
    /// The chunk that is to be applied next.
    turn: AtomicUsize,
    has_stopped: AtomicBool,
    done: Mutex<(Report, Arrays)>,
}

/// What a thread keeps from run to run.
#[derive(Default)]
struct Workshop {
    log: Vec<Entry>,
    context: Option<Box<Context>>,
}

thread_local! {
    static WORKSHOP: RefCell<Workshop> = RefCell::default();
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Task {
    pub fn run(self, cx: &mut Context, threads: usize) -> Report {
        let (start, counters) = (Instant::now(), self.counters.clone());
        let team = Arc::new(Team {
            attention: cx.heap.attention.clone(),
            settings: (cx.angle_mode, cx.noise.clone()),
            context: std::ptr::from_mut(cx).expose_provenance(),
            rest: Mutex::new(Rest { chunks_taken: 0, passes: self.passes, counters: counters.clone() }),
            turn: AtomicUsize::new(0),
            has_stopped: AtomicBool::new(false),
            done: Mutex::new((
                Report { counters, chunk: self.chunk.unwrap_or(1), ..Report::default() },
                Arrays::default(),
            )),
            task: self,
        });
        // A thread that comes late, because it was drawing, finds nothing left and touches nothing.
        for _ in 1..threads {
            let team = team.clone();
            rayon::spawn(move || team.work());
        }
        team.work();
        let chunks = locked(&team.rest).chunks_taken;
        team.wait_for(chunks);
        Report { elapsed: start.elapsed(), ..locked(&team.done).0.clone() }
    }
}

impl Team {
    /// The number of the next chunk, its passes, and the counters at its start.
    fn take(&self, wanted: usize) -> Option<(usize, usize, Vec<Counter>)> {
        let mut rest = locked(&self.rest);
        // Compiled code relies on its integers having 32 bits.
        let is_too_large = rest.counters.iter().any(|it| it.is_integer && it.value.abs() > f64::from(i32::MAX));
        if rest.passes == 0 || is_too_large || self.has_stopped.load(Relaxed) || self.attention.load(Relaxed) {
            rest.passes = 0;
            return None;
        }
        let taken = (rest.chunks_taken, wanted.min(rest.passes), rest.counters.clone());
        rest.counters.iter_mut().for_each(|counter| counter.advance(taken.1));
        (rest.chunks_taken, rest.passes) = (taken.0 + 1, rest.passes - taken.1);
        Some(taken)
    }

    fn wait_for(&self, chunk: usize) {
        const SPINS: usize = 2000;
        for tries in (0..).take_while(|_| self.turn.load(Acquire) != chunk) {
            if tries < SPINS { std::hint::spin_loop() } else { std::thread::yield_now() }
        }
    }

    fn work(&self) {
        WORKSHOP.with_borrow_mut(|workshop| {
            let (task, mut frame, mut wanted) = (&self.task, vec![0; MAX_FRAME], self.task.chunk.unwrap_or(1));
            if task.calls_builtins && !workshop.prepare_context(&self.settings) {
                return locked(&self.rest).passes = 0;
            }
            workshop.log.reserve(LOG_ENTRIES + task.slack);
            frame[slots::OWN_CONTEXT] =
                workshop.context.as_deref_mut().map_or(0, |it| std::ptr::from_mut(it).expose_provenance() as u64);
            frame[slots::COUNTERS + task.counters.len()..][..task.inputs.len()].copy_from_slice(&task.inputs);
            while let Some((chunk, passes, counters)) = self.take(wanted) {
                let start = Instant::now();
                let completed = self.run_chunk(&mut frame, &mut workshop.log, passes, &counters);
                let working = start.elapsed();
                let fitting = CHUNK_TIME.div_duration_f64(working) * passes as f64;
                wanted = task.chunk.map_or(1 + chunk % 3, |_| (fitting as usize).clamp(1, 4 * wanted));
                self.wait_for(chunk);
                if !self.has_stopped.load(Relaxed) {
                    let is_applied = self.apply(&mut workshop.log, completed, counters, working, wanted);
                    self.has_stopped.store(!is_applied || completed < passes, Relaxed);
                }
                self.turn.store(chunk + 1, Release);
                workshop.log.clear();
            }
        });
    }

    /// Gives how many passes were completed.
    fn run_chunk(&self, frame: &mut [u64], log: &mut Vec<Entry>, passes: usize, counters: &[Counter]) -> usize {
        let start = log.as_mut_ptr().expose_provenance() as u64;
        frame[slots::CURSOR] = start;
        frame[slots::LIMIT] = start + (LOG_ENTRIES * size_of::<Entry>()) as u64;
        frame[slots::PASSES] = passes as u64;
        for (slot, counter) in frame[slots::COUNTERS..].iter_mut().zip(counters) {
            *slot = counter.value.to_bits();
        }
        // SAFETY: the sketch's thread waits for every chunk that is taken, so the code and the context are alive. The
        // worker writes only its frame and its log, whose room it checks.
        unsafe {
            (self.task.code)(std::ptr::with_exposed_provenance_mut(self.context), frame.as_mut_ptr().cast());
            log.set_len((frame[slots::CURSOR] - start) as usize / size_of::<Entry>());
        }
        passes - frame[slots::PASSES] as usize
    }

    fn apply(
        &self,
        log: &mut [Entry],
        passes: usize,
        mut counters: Vec<Counter>,
        working: Duration,
        chunk: usize,
    ) -> bool {
        let (start, (report, arrays)) = (Instant::now(), &mut *locked(&self.done));
        // SAFETY: this run's worker has just written it.
        let is_applied = unsafe { log::apply(log, self.task.has_checks, arrays) };
        if is_applied {
            counters.iter_mut().for_each(|counter| counter.advance(passes));
            (report.passes, report.counters, report.chunk) = (report.passes + passes, counters, chunk);
            (report.working, report.applying) = (report.working + working, report.applying + start.elapsed());
        }
        is_applied
    }
}

impl Workshop {
    /// A pure built-in may keep a cache in its context, so each thread needs its own.
    fn prepare_context(&mut self, (angle_mode, noise): &(AngleMode, Noise)) -> bool {
        let new = || Some(Box::new(Context::new(Canvas::new(1, 1, 1.0).ok()?, Box::new(|_| {}))));
        self.context = self.context.take().or_else(new);
        self.context.iter_mut().for_each(|context| (context.angle_mode, context.noise) = (*angle_mode, noise.clone()));
        self.context.is_some()
    }
}
