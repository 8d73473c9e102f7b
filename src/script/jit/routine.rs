//! What is kept about a busy function, and when its parts are compiled.

use std::cell::{Cell, RefCell};

use rustc_hash::FxHashMap;

use super::assembly::Assembly;
use super::profile::Profile;
use super::{MAX_FRAME, MachineCode};
use crate::script::ir::bytecode::{Bytecode, Instruction};
use crate::script::ir::program::Function;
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
        [&self.generation, &self.runs, &self.exits].into_iter().for_each(|count| count.set(0));
    }
}

pub struct Routine {
    pub id: FunctionId,
    pub bytecode: Bytecode,
    /// One for each instruction.
    pub profiles: Box<[RefCell<Profile>]>,
    /// By the place of the head.
    pub loops: FxHashMap<usize, Unit>,
}

impl Routine {
    pub fn new(function: &Function) -> Result<Self, String> {
        if function.steps.len() > MAX_STEPS {
            return Err("it is too long".to_owned());
        }
        let bytecode = Bytecode::of(function);
        if bytecode.registers > MAX_REGISTERS {
            return Err(format!("it holds more than {MAX_REGISTERS} values at once"));
        }
        let heads = (0..bytecode.code.len()).filter(|&at| matches!(bytecode.code[at], Instruction::Loop { .. }));
        let loops = heads.map(|head| (head, Unit::default())).collect();
        Ok(Self {
            id: function.id,
            profiles: bytecode.code.iter().map(|_| RefCell::default()).collect(),
            loops,
            bytecode,
        })
    }

    pub fn forget(&self) {
        self.profiles.iter().for_each(|profile| drop(profile.take()));
        self.loops.values().for_each(Unit::reset);
    }

    /// How many of its instructions the interpreter has seen at work.
    pub fn seen_size(&self) -> usize {
        self.profiles.iter().filter(|profile| profile.borrow().is_reached()).count()
    }
}
