//! The ways out of the code. Each saves what a snapshot needs, and calls the helper that hands over to the interpreter.

use std::rc::Rc;

use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{Block, InstBuilder};
use indexmap::IndexSet;

use super::{Emitter, Environment};
use crate::script::jit::deoptimise::{Exit, Source};
use crate::script::jit::graph::{Id, Leave, Op, OpenCall, Snapshot};
use crate::script::jit::helpers;

/// What all the exits to one snapshot share.
pub struct Landing {
    /// It takes the address of the exit.
    block: Block,
    snapshot: Rc<Snapshot<Source>>,
    saved: IndexSet<Id>,
}

impl Emitter<'_, '_> {
    /// The block to go to in order to leave.
    pub(super) fn stub(&mut self, (index, reason): Leave) -> Block {
        if !self.landings.contains_key(&index) {
            let landing = self.landing(index);
            self.landings.insert(index, landing);
        }
        let Environment { machine, jit, routine, head, .. } = self.setting;
        let (generation, snapshot) = (jit.unit(routine, head).generation.get(), self.landings[&index].snapshot.clone());
        let (exit, stub) = (Rc::new(Exit { machine, jit, head, generation, snapshot, reason }), self.rare_block());
        self.stubs.push((stub, Rc::as_ptr(&exit), index));
        self.kept.push(exit);
        stub
    }

    fn landing(&mut self, index: usize) -> Landing {
        let (graph, mut saved) = (self.graph, IndexSet::new());
        let (snapshot, fresh_ids) = &graph.snapshots[index];
        let mut source =
            |id: Id| match (graph[id].op, graph.constant(id), fresh_ids.iter().position(|&fresh| fresh == id)) {
                (_, Some(value), _) => Source::Constant(value),
                (.., Some(position)) => Source::Fresh(position),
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
        let fresh = snapshot
            .fresh
            .iter()
            .map(|(form, parts)| (*form, parts.iter().map(|&part| source(part)).collect()))
            .collect();
        let block = self.rare_block();
        self.b.append_block_param(block, I64);
        Landing { block, snapshot: Rc::new(Snapshot { calls, fresh }), saved }
    }

    pub(super) fn finish_exits(&mut self) {
        for (stub, exit, index) in std::mem::take(&mut self.stubs) {
            self.b.switch_to_block(stub);
            let exit = self.address(exit);
            self.b.ins().jump(self.landings[&index].block, &[exit.into()]);
        }
        let last = self.rare_block();
        let exit = self.b.append_block_param(last, I64);
        for Landing { block, saved, .. } in std::mem::take(&mut self.landings).into_values() {
            self.b.switch_to_block(block);
            let values: Vec<_> = saved.into_iter().map(|id| self.value(id)).collect();
            self.put_by(&values, 0);
            let exit = self.b.block_params(block)[0];
            self.b.ins().jump(last, &[exit.into()]);
        }
        self.b.switch_to_block(last);
        let result = self.call_helper(helpers::leave as *const (), &[exit, self.frame]);
        self.b.ins().return_(&[result]);
    }
}
