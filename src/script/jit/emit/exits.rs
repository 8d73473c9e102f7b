//! Emits the exits by which compiled code deoptimises.
//!
//! Each guard jumps to a stub, which loads the address of its [`Exit`]. The stubs of one snapshot share a block that
//! spills the snapshot's values, still unboxed. All those blocks end in one call to the helper that rebuilds the
//! interpreter's registers.

use std::rc::Rc;

use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{Block, InstBuilder};
use indexmap::IndexSet;

use super::{Emitter, Environment};
use crate::script::jit::deoptimise::{Exit, Source};
use crate::script::jit::graph::{Id, Op, OpenCall, SideExit, Snapshot};
use crate::script::jit::helpers;

/// What all the exits to one snapshot share.
pub struct SpillBlock {
    /// It takes the address of the exit.
    block: Block,
    snapshot: Rc<Snapshot<Source>>,
    saved: IndexSet<Id>,
}

impl Emitter<'_, '_> {
    /// Makes the stub that a failed guard or call jumps to.
    pub(super) fn stub(&mut self, (index, reason): SideExit) -> Block {
        if let Some(worker) = self.worker {
            return worker.leave;
        }
        if !self.spill_blocks.contains_key(&index) {
            let spill_block = self.spill_block(index);
            self.spill_blocks.insert(index, spill_block);
        }
        let Environment { machine, jit, routine, head, .. } = self.environment;
        let (generation, snapshot) =
            (jit.unit(routine, head).generation.get(), self.spill_blocks[&index].snapshot.clone());
        let (exit, stub) = (Rc::new(Exit { machine, jit, head, generation, snapshot, reason }), self.cold_block());
        self.stubs.push((stub, Rc::as_ptr(&exit), index));
        self.kept.push(exit);
        stub
    }

    fn spill_block(&mut self, index: usize) -> SpillBlock {
        let (graph, mut saved) = (self.graph, IndexSet::new());
        let (snapshot, virtual_ids) = &graph.snapshots[index];
        let mut source =
            |id: Id| match (graph[id].op, graph.constant(id), virtual_ids.iter().position(|&object| object == id)) {
                (_, Some(value), _) => Source::Constant(value),
                (.., Some(position)) => Source::Virtual(position),
                (Op::Entry(register), ..) => Source::Register(register),
                _ => Source::Saved(saved.insert_full(id).0, graph[id].ty),
            };
        let mut calls = Vec::new();
        for &OpenCall { function, at, ref registers } in &snapshot.calls {
            let has_changed =
                |&&(register, id): &&(usize, Id)| !calls.is_empty() || graph[id].op != Op::Entry(register);
            let registers =
                registers.iter().filter(has_changed).map(|&(register, id)| (register, source(id))).collect();
            calls.push(OpenCall { function, at, registers });
        }
        let virtuals = snapshot
            .virtuals
            .iter()
            .map(|(allocation, parts)| (*allocation, parts.iter().map(|&part| source(part)).collect()))
            .collect();
        let block = self.cold_block();
        self.b.append_block_param(block, I64);
        SpillBlock { block, snapshot: Rc::new(Snapshot { calls, virtuals }), saved }
    }

    pub(super) fn finish_exits(&mut self) {
        for (stub, exit, index) in std::mem::take(&mut self.stubs) {
            self.b.switch_to_block(stub);
            let exit = self.address(exit);
            self.b.ins().jump(self.spill_blocks[&index].block, &[exit.into()]);
        }
        let last = self.cold_block();
        let exit = self.b.append_block_param(last, I64);
        for SpillBlock { block, saved, .. } in std::mem::take(&mut self.spill_blocks).into_values() {
            self.b.switch_to_block(block);
            let values: Vec<_> = saved.into_iter().map(|id| self.value(id)).collect();
            self.spill(&values, 0);
            let exit = self.b.block_params(block)[0];
            self.b.ins().jump(last, &[exit.into()]);
        }
        self.b.switch_to_block(last);
        let result = self.call_helper(helpers::leave as *const (), &[exit, self.frame]);
        self.b.ins().return_(&[result]);
    }
}
