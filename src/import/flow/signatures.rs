//! A function here takes a fixed number of arguments. So functions that one call may reach must all take the same.

use crate::import::tree::{FunctionId, Tree};

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Signature {
    pub count: usize,
    /// Whether one more parameter takes all further arguments, as an array.
    pub packs: bool,
}

/// The groups of functions that share a call (union-find).
pub struct Signatures {
    leaders: Vec<FunctionId>,
    signatures: Vec<Signature>,
}

impl Signatures {
    pub fn new(tree: &Tree) -> Self {
        let own = |function: &crate::import::tree::Function| Signature {
            count: if function.all_arguments.is_some() { 0 } else { function.parameters.len() },
            packs: function.rest.is_some() || function.all_arguments.is_some(),
        };
        Self { leaders: (0..tree.functions.len()).collect(), signatures: tree.functions.iter().map(own).collect() }
    }

    fn leader(&mut self, mut function: FunctionId) -> FunctionId {
        while self.leaders[function] != function {
            self.leaders[function] = self.leaders[self.leaders[function]];
            function = self.leaders[function];
        }
        function
    }

    pub fn unite(&mut self, functions: &[FunctionId]) {
        for pair in functions.windows(2) {
            let (a, b) = (self.leader(pair[0]), self.leader(pair[1]));
            self.leaders[b] = a;
            let (first, second) = (self.signatures[a], self.signatures[b]);
            self.signatures[a] = match (first.packs, second.packs) {
                (true, true) => Signature { count: first.count.min(second.count), packs: true },
                (true, false) => first,
                (false, true) => second,
                (false, false) => Signature { count: first.count.max(second.count), packs: false },
            };
        }
    }

    pub fn finish(&mut self, tree: &Tree) {
        for function in 0..tree.functions.len() {
            let leader = self.leader(function);
            self.signatures[function] = self.signatures[leader];
        }
    }

    pub fn of(&self, function: FunctionId) -> Signature {
        self.signatures[function]
    }
}
