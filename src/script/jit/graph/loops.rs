//! Questions about the loops of a graph.

use super::{End, Graph, Id, Loop};

impl Loop {
    pub fn holds(self, block: usize) -> bool {
        (self.head..self.end).contains(&block)
    }
}

impl Graph {
    /// The argument that the jump at the end of a block passes to a parameter.
    pub fn jump_argument(&self, block: usize, parameter: Id) -> Option<Id> {
        let Some(End::Jump(to, values)) = &self.blocks[block].end else { return None };
        Some(values[self.blocks[*to].parameters.iter().position(|&id| id == parameter)?])
    }

    pub fn innermost_loops(&self) -> impl Iterator<Item = Loop> {
        self.loops
            .iter()
            .copied()
            .filter(|it| !self.loops.iter().any(|other| other.head != it.head && it.holds(other.head)))
    }

    pub fn successors(&self, block: usize) -> &[usize] {
        match &self.blocks[block].end {
            Some(End::Jump(to, _)) => std::slice::from_ref(to),
            Some(End::Branch(_, both)) => both,
            _ => &[],
        }
    }

    /// The blocks from which a loop's latch can be reached, in order.
    pub fn body_of(&self, subject: Loop) -> Vec<usize> {
        let mut reaches = vec![false; self.blocks.len()];
        reaches[subject.latch] = true;
        // An inner loop's blocks reach it through a jump back, so it takes a sweep for each level.
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            for block in (subject.head..subject.end).rev() {
                if !reaches[block] && self.successors(block).iter().any(|&next| reaches[next] && next != subject.head) {
                    (reaches[block], has_grown) = (true, true);
                }
            }
        }
        (subject.head..subject.end).filter(|&block| reaches[block]).collect()
    }
}
