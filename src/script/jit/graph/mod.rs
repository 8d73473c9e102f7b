//! The compiler's intermediate representation, which the builder makes and the emitter reads.
//!
//! It is a control-flow graph in static single assignment form: each typed node is computed once, and block parameters
//! take the place of phis. A node that can fail names a [`Snapshot`] to deoptimise to.

mod loops;
mod node;
mod patterns;

use std::ops::{Index, IndexMut};
use std::rc::Rc;

pub use self::node::{Allocation, CallKind, Id, Interval, Node, Op, Predicate, Regions, SideExit, Type, Width};
pub use self::patterns::Sum;
use super::helpers::Site;
use crate::value::{FunctionId, Value};

pub enum End {
    /// With a value for each parameter, which is converted to its type.
    Jump(usize, Vec<Id>),
    Branch(Id, [usize; 2]),
    Return(Id),
    Exit(SideExit),
}

/// Blocks are numbered so that only the jump back to a loop's head goes to a lower one.
pub struct Block {
    pub parameters: Vec<Id>,
    pub nodes: Vec<Id>,
    pub end: Option<End>,
    /// The nearest block that every way here passes through.
    pub dominator: usize,
    /// If it ends in a branch, how often the interpreter went each way.
    pub odds: Option<[u32; 2]>,
}

/// A loop whose latch can be reached.
#[derive(Clone, Copy)]
pub struct Loop {
    /// The preheader, which holds the loop-invariant nodes.
    pub before: usize,
    pub head: usize,
    /// The block that jumps back.
    pub latch: usize,
    /// The blocks of the loop and of its exits are `head..end`.
    pub end: usize,
    pub writes: Regions,
    /// For guards in the preheader on the range of its passes. `None` once those have failed.
    pub range_exit: Option<SideExit>,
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
    pub virtuals: Vec<(Allocation, Vec<T>)>,
}

#[derive(Default)]
pub struct Graph {
    pub nodes: Vec<Node>,
    pub blocks: Vec<Block>,
    /// Inner loops come before the loops round them.
    pub loops: Vec<Loop>,
    /// Each snapshot, with the node that stands for each of its virtual objects.
    pub snapshots: Vec<(Snapshot<Id>, Vec<Id>)>,
    pub sites: Vec<Rc<Site>>,
}

impl Graph {
    pub fn new_block(&mut self, dominator: usize) -> usize {
        self.blocks.push(Block { parameters: Vec::new(), nodes: Vec::new(), end: None, dominator, odds: None });
        self.blocks.len() - 1
    }

    /// The nearest block that every way to both passes through.
    pub fn common_dominator(&self, mut a: usize, mut b: usize) -> usize {
        while a != b {
            (a, b) = (a.min(b), self.blocks[a.max(b)].dominator);
        }
        a
    }

    pub fn dominates(&self, earlier: usize, block: usize) -> bool {
        self.common_dominator(earlier, block) == earlier
    }

    /// A node that is in no block's list yet.
    pub fn add(&mut self, block: usize, op: Op, ty: Type, inputs: &[Id]) -> Id {
        let (inputs, interval, reads) = (inputs.into(), Interval::ALL, Regions::default());
        self.nodes.push(Node { op, ty, inputs, interval, block, reads, exit: None, is_needless: false });
        Id(self.nodes.len() - 1)
    }

    pub fn append(&mut self, block: usize, op: Op, ty: Type, inputs: &[Id]) -> Id {
        let id = self.add(block, op, ty, inputs);
        self.blocks[block].nodes.push(id);
        id
    }

    pub fn integer(&mut self, integer: i64) -> Id {
        let id = self.add(0, Op::Constant(integer as u64), Type::Integer, &[]);
        self[id].interval = Interval(integer, integer);
        id
    }

    pub fn constant(&self, id: Id) -> Option<Value> {
        let Op::Constant(bits) = self[id].op else { return None };
        Some(self[id].ty.boxed(bits))
    }

    /// Dead code elimination: for each node, whether a side effect, a branch or a snapshot depends on it.
    pub fn live_nodes(&self) -> Vec<bool> {
        let mut sources = vec![Vec::new(); self.nodes.len()];
        let (mut queue, mut exits) = (Vec::new(), Vec::new());
        for block in &self.blocks {
            for &id in &block.nodes {
                queue.extend(self[id].has_effect().then_some(id));
                exits.extend(self[id].exit.map(|exit| exit.0));
            }
            match &block.end {
                Some(End::Jump(to, values)) => {
                    self.blocks[*to].parameters.iter().zip(values).for_each(|(id, &value)| sources[id.0].push(value));
                }
                Some(End::Branch(id, _) | End::Return(id)) => queue.push(*id),
                Some(End::Exit(exit)) => exits.push(exit.0),
                None => {}
            }
        }
        exits.sort_unstable();
        exits.dedup();
        for (snapshot, _) in exits.into_iter().map(|index| &self.snapshots[index]) {
            queue.extend(snapshot.calls.iter().flat_map(|call| &call.registers).map(|register| register.1));
            queue.extend(snapshot.virtuals.iter().flat_map(|object| &object.1));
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
