//! What is kept about a busy function, and when its parts are compiled.

use std::cell::{Cell, RefCell};

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::analysis::Analysed;
use super::assembly::Assembly;
use super::profile::Profile;
use super::{MAX_FRAME, MachineCode};
use crate::script::ir::bytecode::{Bytecode, Instruction, Operand};
use crate::script::ir::program::{Expr, Function};
use crate::value::FunctionId;

/// Past this, compiling would stall a frame for longer than it could save.
const MAX_STEPS: usize = 10_000;
/// The rest of a frame is for compiled code.
const MAX_REGISTERS: usize = MAX_FRAME - 64;

/// How soon code is compiled.
#[derive(Clone, Copy)]
pub struct Thresholds {
    /// The interpreter runs this many calls of a function, or passes of a loop.
    pub(super) calls: u32,
    pub(super) passes: u32,
    /// Code is dropped after this many exits. The number doubles each time.
    pub(super) exits: u32,
    /// Whether Cranelift checks what it is given, which is slow, and is always waited for.
    pub(super) is_for_tests: bool,
}

impl Thresholds {
    /// By then the interpreter has spent about as long as compiling takes. Loops go first, and take in what they call.
    pub const USUAL: Self = Self { calls: 300, passes: 150, exits: 16, is_for_tests: false };
    pub const HASTY: Self = Self { calls: 1, passes: 2, exits: 1, is_for_tests: true };
    pub const BLIND: Self = Self { calls: 0, ..Self::HASTY };

    /// Whether functions are compiled before they have ever run.
    pub(super) fn is_blind(self) -> bool {
        self.calls == 0
    }
}

/// Something that is compiled by itself: a function, or a loop that the interpreter enters part-way through a call.
#[derive(Default)]
pub struct Unit {
    pub code: Cell<Option<MachineCode>>,
    /// Code that is on its way.
    pub coming: RefCell<Option<Assembly>>,
    /// How often its code has been dropped.
    pub generation: Cell<u32>,
    /// How often its code has been left because of a NaN, in all generations.
    pub nan_exits: Cell<u32>,
    runs: Cell<u32>,
    exits: Cell<u32>,
    is_declined: Cell<bool>,
}

impl Unit {
    /// Counts a run without code, and says whether there have been more than `enough`.
    pub fn warm(&self, enough: u32) -> bool {
        self.runs.update(|runs| runs.saturating_add(1));
        self.runs.get() > enough && !self.is_declined.get()
    }

    pub fn runs(&self) -> u32 {
        self.runs.get()
    }

    /// Leaves it to the interpreter for good.
    pub fn decline(&self) {
        self.is_declined.set(true);
    }

    /// Counts an exit from the code of some generation. Calls that are running in dropped code go on.
    pub fn note_exit(&self, generation: u32, pace: Thresholds) {
        const MOST_DOUBLINGS: u32 = 12;
        if generation == self.generation.get() {
            self.exits.update(|exits| exits + 1);
            if self.exits.get() >= pace.exits << generation.min(MOST_DOUBLINGS) {
                self.code.set(None);
                self.exits.set(0);
                self.generation.set(generation + 1);
                // A few more runs in the interpreter show more of what has changed.
                self.runs.set(self.runs.get().saturating_sub(pace.exits + 1));
            }
        }
    }

    pub fn reset(&self) {
        self.code.set(None);
        self.coming.take();
        [&self.generation, &self.nan_exits, &self.runs, &self.exits].into_iter().for_each(|count| count.set(0));
    }
}

/// What the compiler keeps about a busy function.
pub struct Routine {
    pub id: FunctionId,
    pub bytecode: Analysed,
    /// For each of its registers, the interpreter's register that it stands for.
    pub homes: Box<[usize]>,
    /// One for each instruction.
    pub profiles: Box<[RefCell<Profile>]>,
    /// The loops that may be compiled, by the place of the head.
    pub loops: FxHashMap<usize, Unit>,
    pub has_loop: bool,
    /// Why the function cannot be compiled whole, if it is over a limit.
    pub excess: Option<String>,
    /// Whether it may still be compiled whole, or inlined.
    is_whole: Cell<bool>,
    /// For each instruction, whether it is in some unit that may still be compiled.
    profiled: Box<[Cell<bool>]>,
}

/// The head and the latch of each loop. An outer loop comes before those inside it.
fn loops_of(code: &[Instruction]) -> impl Iterator<Item = (usize, usize)> {
    code.iter().enumerate().filter_map(|(head, instruction)| match *instruction {
        Instruction::Loop { latch, .. } => Some((head, latch)),
        _ => None,
    })
}

/// For a function that is too large: the heads of the loops that fit the limits, and the registers that they use.
fn loops_that_fit(bytecode: &Bytecode) -> (Vec<usize>, IndexSet<usize, FxBuildHasher>) {
    let (mut heads, mut used) = (Vec::new(), IndexSet::default());
    for (head, latch) in loops_of(&bytecode.code).filter(|(head, latch)| latch - head <= MAX_STEPS) {
        let before = used.len();
        for instruction in &bytecode.code[head..latch] {
            used.extend(instruction.operands().iter().filter_map(Operand::register).chain(instruction.result()));
        }
        if used.len() < MAX_REGISTERS { heads.push(head) } else { used.truncate(before) }
    }
    (heads, used)
}

impl Routine {
    pub fn new(function: &Function, bytecode: &Bytecode) -> Self {
        let excess = if bytecode.code.iter().filter_map(Instruction::operation).count() > MAX_STEPS {
            "it is too long".to_owned()
        } else if bytecode.registers > MAX_REGISTERS {
            format!("it holds more than {MAX_REGISTERS} values at once")
        } else {
            let analysed = Analysed::new(bytecode, bytecode.registers, |register| register);
            let heads = loops_of(&bytecode.code).map(|(head, _)| head).collect();
            return Self::of_parts(function, analysed, (0..bytecode.registers).collect(), heads, None);
        };
        let (heads, mut used) = loops_that_fit(bytecode);
        if heads.is_empty() {
            return Self::of_parts(function, Analysed::default(), Box::default(), heads, Some(excess));
        }
        // The registers that no such loop uses all get one number. Its home is the register for unwanted results.
        let spare = used.insert_full(bytecode.registers).0;
        let analysed = Analysed::new(bytecode, used.len(), |it| used.get_index_of(&it).unwrap_or(spare));
        let excess = match loops_of(&bytecode.code).count() {
            all if all == heads.len() => format!("{excess}, though its busy loops are compiled"),
            all => format!("{excess}, and only {} of its {all} loops can be", heads.len()),
        };
        Self::of_parts(function, analysed, used.into_iter().collect(), heads, Some(excess))
    }

    fn of_parts(
        function: &Function,
        bytecode: Analysed,
        homes: Box<[usize]>,
        heads: Vec<usize>,
        excess: Option<String>,
    ) -> Self {
        let routine = Self {
            id: function.id,
            homes,
            has_loop: function.body.any(&|expr| matches!(expr, Expr::Loop(_))),
            profiles: bytecode.code.iter().map(|_| RefCell::default()).collect(),
            loops: heads.into_iter().map(|head| (head, Unit::default())).collect(),
            is_whole: Cell::new(excess.is_none()),
            excess,
            profiled: vec![Cell::new(true); bytecode.code.len()].into(),
            bytecode,
        };
        routine.narrow_profiling();
        routine
    }

    #[inline(always)]
    pub fn is_profiled(&self, at: usize) -> bool {
        self.profiled.get(at).is_some_and(Cell::get)
    }

    /// Notes that the loop at `head`, or with none the whole function, has been declined.
    pub fn note_declined(&self, head: Option<usize>) {
        self.is_whole.update(|is_whole| is_whole && head.is_some());
        self.narrow_profiling();
    }

    /// Profiling is slow, so it stops where nothing is left to compile.
    fn narrow_profiling(&self) {
        if self.is_whole.get() {
            return;
        }
        self.profiled.iter().for_each(|is_profiled| is_profiled.set(false));
        for (head, latch) in loops_of(&self.bytecode.code) {
            if self.loops.get(&head).is_some_and(|unit| !unit.is_declined.get()) {
                self.profiled[head..latch].iter().for_each(|is_profiled| is_profiled.set(true));
            }
        }
    }

    pub fn forget(&self) {
        self.profiles.iter().for_each(|profile| drop(profile.take()));
        self.loops.values().for_each(Unit::reset);
    }

    /// How many of its instructions the interpreter has run. It is 0 for a function that must not be inlined.
    pub fn seen_size(&self) -> usize {
        if !self.is_whole.get() {
            return 0;
        }
        self.profiles.iter().filter(|profile| profile.borrow().is_reached()).count()
    }
}
