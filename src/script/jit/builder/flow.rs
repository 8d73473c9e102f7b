//! Control flow: translates instructions in order, copying the state at a branch and merging states at a join.
//!
//! Only a loop's latch jumps backwards, so every state that reaches an instruction is known by the time we get there.
//! Where the states disagree about a register, it becomes a parameter of the joining block (a phi).

use std::collections::BTreeMap;
use std::ops::Range;

use super::state::State;
use super::{Builder, Ids};
use crate::script::ir::bytecode::Instruction;
use crate::script::jit::graph::{End, Id, Interval, Op, Type};
use crate::value::Value;

impl Builder<'_> {
    /// Translates a range of the current call's instructions. Gives the state at each `Return` among them, and at each
    /// instruction past them that they jump to.
    pub(super) fn translate(&mut self, range: Range<usize>) -> Vec<(usize, State)> {
        let (routine, outer_loops) = (self.call.routine, self.loops.len());
        let (mut waiting, mut ends) = (BTreeMap::<usize, Vec<State>>::new(), Vec::new());
        let (mut at, mut is_reached) = (range.start, true);
        while at < range.end {
            self.call.at = at;
            if let Some(mut states) = waiting.remove(&at) {
                states.extend(is_reached.then(|| std::mem::take(&mut self.state)));
                self.merge(states, |register| routine.bytecode.is_live(at, register));
                is_reached = true;
            }
            self.profile = routine.profiles[at].borrow().clone();
            let is_latch = self.loops[outer_loops..].last().is_some_and(|open| open.latch == at);
            at = match routine.bytecode.code[at] {
                _ if !is_reached => at + 1,
                // An unrolled pass needs no poll, and leads straight into the next.
                Instruction::Loop { latch, .. } if self.unrolls(latch) => at + 2,
                Instruction::Jump(head) if head < at && !is_latch => head,
                _ => {
                    is_reached = self.translate_one(&mut waiting, &mut ends);
                    at + 1
                }
            };
            if is_latch {
                self.finish_loop();
            }
        }
        ends.extend(waiting.into_iter().flat_map(|(at, states)| states.into_iter().map(move |state| (at, state))));
        ends
    }

    /// Translates one instruction, and says whether control can fall through to the next.
    fn translate_one(&mut self, waiting: &mut BTreeMap<usize, Vec<State>>, ends: &mut Vec<(usize, State)>) -> bool {
        let (at, instruction) = (self.call.at, self.instruction());
        let result = match *instruction {
            Instruction::Move(..) => Some(self.operand(0)),
            Instruction::Apply { ref operation, .. } => {
                self.resume();
                self.apply(operation)
            }
            Instruction::Loop { latch, .. } => {
                self.open_loop(latch);
                return true;
            }
            Instruction::Unless(_, to) => {
                let condition = self.operand(0);
                let condition = self.as_boolean(condition);
                let answer = self.graph.constant(condition);
                match answer {
                    Some(Value::TRUE) => {}
                    Some(_) => waiting.entry(to).or_default().push(std::mem::take(&mut self.state)),
                    None => {
                        // The instruction before gave the condition.
                        let odds = self.call.routine.profiles[at - 1].borrow().truths.map(u32::from);
                        waiting.entry(to).or_default().push(self.branch_with_odds(condition, odds));
                    }
                }
                return answer != Some(Value::FALSE);
            }
            Instruction::Jump(to) if to < at => {
                self.close_loop(to);
                None
            }
            Instruction::Jump(to) => {
                waiting.entry(to).or_default().push(std::mem::take(&mut self.state));
                None
            }
            Instruction::Return(_) => {
                ends.push((at, std::mem::take(&mut self.state)));
                None
            }
        };
        if let (Some(result), Some(register)) = (result, instruction.result()) {
            self.state.registers[self.call.base + register] = result;
        }
        result.is_some()
    }

    /// Continues in the branch where `condition` is true, and gives the state of the other branch.
    pub(super) fn branch(&mut self, condition: Id) -> State {
        self.branch_with_odds(condition, [0; 2])
    }

    fn branch_with_odds(&mut self, mut condition: Id, mut odds: [u32; 2]) -> State {
        let [yes, no] = [(); 2].map(|()| self.graph.new_block(self.state.block));
        let mut ways = [yes, no];
        if self.graph[condition].op == Op::Not {
            (condition, ways, odds) = (self.graph[condition].inputs[0], [no, yes], [odds[1], odds[0]]);
        }
        self.graph.blocks[self.state.block].odds = (odds != [0; 2]).then_some(odds);
        self.end_block(End::Branch(condition, ways));
        self.state.block = yes;
        State { block: no, ..self.state.clone() }
    }

    /// Continues from the join of one or more states. Only the `needed` registers are kept.
    pub(super) fn merge(&mut self, mut states: Vec<State>, needed: impl Fn(usize) -> bool) {
        if let [only] = &mut states[..] {
            return self.state = std::mem::take(only);
        }
        self.in_each(&mut states, |builder| {
            builder.forget(&needed);
            builder.forget_unreachable();
        });
        self.unite_alike(&mut states);
        self.escape_mismatched(&mut states);
        let dominator = states.iter().map(|state| state.block).reduce(|a, b| self.graph.common_dominator(a, b));
        self.state = State { block: self.graph.new_block(dominator.unwrap_or(0)), ..states[0].clone() };
        for state in &states {
            self.graph.blocks[state.block].end = Some(End::Jump(self.state.block, Vec::new()));
        }
        for register in 0..self.state.registers.len() {
            self.state.registers[register] = self.phi(&states, |state| state.registers[register]);
        }
        for index in 0..self.state.virtuals.len() {
            let id = self.state.virtuals[index].id;
            for part in 0..self.state.virtuals[index].parts.len() {
                let read = |state: &State| state.virtual_object(id).map_or(id, |object| object.parts[part]);
                self.state.virtuals[index].parts[part] = self.phi(&states, read);
            }
        }
        self.clock += 1;
        for (region, changed) in self.state.changed.iter_mut().enumerate() {
            if states.iter().any(|state| state.changed[region] != *changed) {
                *changed = self.clock;
            }
        }
        self.state.resume.take_if(|resume| states.iter().any(|state| state.resume != Some(*resume)));
    }

    fn in_each(&mut self, states: &mut [State], mut work: impl FnMut(&mut Self)) {
        for state in states {
            std::mem::swap(&mut self.state, state);
            work(self);
            std::mem::swap(&mut self.state, state);
        }
    }

    /// Where each state has made an object of its own, of one sort and for the same registers, lets one stand for all.
    fn unite_alike(&mut self, states: &mut [State]) {
        for register in 0..states[0].registers.len() {
            let look = |state: &State| {
                let object = state.virtual_object(state.registers[register])?;
                let holders: Vec<_> = state.registers.iter().map(|&held| held == object.id).collect();
                Some((object.allocation, object.parts.len(), holders))
            };
            let (id, first) = (states[0].registers[register], look(&states[0]));
            let differ = states.iter().any(|state| state.registers[register] != id);
            if differ && first.is_some() && states.iter().all(|state| look(state) == first) {
                let united = self.unscheduled(Op::Virtual, self.graph[id].ty, &[]);
                for State { registers, virtuals, .. } in states.iter_mut() {
                    let own = registers[register];
                    let mentions = registers.iter_mut().chain(virtuals.iter_mut().map(|object| &mut object.id));
                    mentions.filter(|id| **id == own).for_each(|id| *id = united);
                }
            }
        }
    }

    /// Allocates each virtual object unless every state has it in the same registers, with the same shape.
    fn escape_mismatched(&mut self, states: &mut [State]) {
        for register in 0..states[0].registers.len() {
            let look = |state: &State| {
                state
                    .virtual_object(state.registers[register])
                    .map(|object| (object.id, object.allocation, object.parts.len()))
            };
            if states.iter().any(|state| look(state) != look(&states[0])) {
                let unlike: Ids = states.iter().filter_map(look).map(|look| look.0).collect();
                self.in_each(states, |builder| unlike.iter().for_each(|&id| _ = builder.escape(id)));
            }
        }
    }

    /// The node for what `read` finds in each state: a new block parameter, if they differ.
    fn phi(&mut self, states: &[State], read: impl Fn(&State) -> Id) -> Id {
        let first = read(&states[0]);
        if states.iter().all(|state| read(state) == first) {
            return first;
        }
        let (mut ty, mut interval) = (self.graph[first].ty, self.graph[first].interval);
        for state in states {
            let id = read(state);
            (ty, interval) = (ty.with(self.graph[id].ty), interval.with(self.graph[id].interval));
            if let Some(End::Jump(_, values)) = &mut self.graph.blocks[state.block].end {
                values.push(id);
            }
        }
        self.parameter(ty, interval)
    }

    pub(super) fn parameter(&mut self, ty: Type, interval: Interval) -> Id {
        let id = self.unscheduled(Op::Parameter, ty, &[]);
        self.graph.blocks[self.state.block].parameters.push(id);
        self.known_within(id, interval)
    }
}
