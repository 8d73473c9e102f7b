//! What the builder hands to the emitter: blocks of simple, typed nodes, each set once.

mod node;

use std::ops::{Index, IndexMut};
use std::rc::Rc;

pub use self::node::{Allocation, Id, Leave, Node, Op, Order, Regions, Span, Type, Way, Width};
use super::helpers::Site;
use crate::value::{FunctionId, Value};

pub enum End {
    /// With a value for each parameter, which is converted to its type.
    Jump(usize, Vec<Id>),
    Branch(Id, [usize; 2]),
    Return(Id),
    Leave(Leave),
}

/// Blocks are numbered so that only the jump back to a loop's head goes to a lower one.
pub struct Block {
    pub parameters: Vec<Id>,
    pub nodes: Vec<Id>,
    pub end: Option<End>,
    /// The nearest block that every way here passes through.
    pub dominator: usize,
}

/// A loop that can go round.
#[derive(Clone, Copy)]
pub struct Loop {
    /// The block before the head, where what does not change is worked out.
    pub before: usize,
    pub head: usize,
    /// The block that jumps back.
    pub latch: usize,
    /// The loop's blocks, and those on its ways out, are from `head` up to this one.
    pub end: usize,
    pub writes: Regions,
}

/// One of the calls that are open in a [`Snapshot`].
pub struct OpenCall<T> {
    pub function: FunctionId,
    pub at: usize,
    pub registers: Vec<(usize, T)>,
}

/// All that the interpreter needs in order to take over at some instruction.
pub struct Snapshot<T> {
    /// The compiled function, then those inlined in it.
    pub calls: Vec<OpenCall<T>>,
    pub fresh: Vec<(Allocation, Vec<T>)>,
}

#[derive(Default)]
pub struct Graph {
    pub nodes: Vec<Node>,
    pub blocks: Vec<Block>,
    /// Inner loops come before the loops round them.
    pub loops: Vec<Loop>,
    /// Each with the node that stands for each of its fresh values.
    pub snapshots: Vec<(Snapshot<Id>, Vec<Id>)>,
    pub sites: Vec<Rc<Site>>,
}

impl Graph {
    pub fn new_block(&mut self, dominator: usize) -> usize {
        self.blocks.push(Block { parameters: Vec::new(), nodes: Vec::new(), end: None, dominator });
        self.blocks.len() - 1
    }

    /// The nearest block that every way to both passes through.
    pub fn common_dominator(&self, mut a: usize, mut b: usize) -> usize {
        while a != b {
            (a, b) = (a.min(b), self.blocks[a.max(b)].dominator);
        }
        a
    }

    pub fn constant(&self, id: Id) -> Option<Value> {
        let Op::Constant(bits) = self[id].op else { return None };
        Some(self[id].ty.boxed(bits))
    }

    /// For each node, whether anything needs it.
    pub fn needed(&self) -> Vec<bool> {
        let mut sources = vec![Vec::new(); self.nodes.len()];
        let (mut queue, mut leaves) = (Vec::new(), Vec::new());
        for block in &self.blocks {
            for &id in &block.nodes {
                queue.extend(self[id].has_effect().then_some(id));
                leaves.extend(self[id].leave.map(|leave| leave.0));
            }
            match &block.end {
                Some(End::Jump(to, values)) => {
                    self.blocks[*to].parameters.iter().zip(values).for_each(|(id, &value)| sources[id.0].push(value));
                }
                Some(End::Branch(id, _) | End::Return(id)) => queue.push(*id),
                Some(End::Leave(leave)) => leaves.push(leave.0),
                None => {}
            }
        }
        leaves.sort_unstable();
        leaves.dedup();
        for (snapshot, _) in leaves.into_iter().map(|index| &self.snapshots[index]) {
            queue.extend(snapshot.calls.iter().flat_map(|call| &call.registers).map(|register| register.1));
            queue.extend(snapshot.fresh.iter().flat_map(|fresh| &fresh.1));
        }
        let mut needed = vec![false; self.nodes.len()];
        while let Some(id) = queue.pop() {
            if !std::mem::replace(&mut needed[id.0], true) {
                queue.extend(self[id].inputs.iter().chain(&sources[id.0]));
            }
        }
        needed
    }
}

impl Index<Id> for Graph {
    type Output = Node;

    fn index(&self, id: Id) -> &Node {
        &self.nodes[id.0]
    }
}

impl IndexMut<Id> for Graph {
    fn index_mut(&mut self, id: Id) -> &mut Node {
        &mut self.nodes[id.0]
    }
}
