//! Where each variable is declared. A `let` here is in force from its line to the end of its block. JavaScript's
//! variables and functions can reach further, and are then declared at the top of their scope.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::import::tree::*;

#[derive(Default)]
pub struct Placement {
    /// For each block, the expression that follows it.
    ends: Vec<ExprId>,
    open: Vec<usize>,
    /// Blocks whose functions were moved to their top.
    reordered: FxHashSet<usize>,
    pub loop_depth: usize,
    /// For each function, its first expression and its outermost block.
    pub functions: FxHashMap<FunctionId, (ExprId, usize)>,
    /// Functions that are called where they are written, and so run as often as the code round them.
    pub called_at_once: FxHashSet<FunctionId>,
    variables: FxHashMap<VariableId, Uses>,
}

#[derive(Default)]
struct Uses {
    owner: Option<FunctionId>,
    declarations: Vec<Site>,
    is_loop_item: bool,
    users: Vec<Option<FunctionId>>,
}

struct Site {
    at: ExprId,
    block: usize,
    is_top_level: bool,
    is_in_loop: bool,
    has_value: bool,
    function: Option<FunctionId>,
}

impl Placement {
    pub fn open(&mut self) -> usize {
        self.open.push(self.ends.len());
        self.ends.push(ExprId::MAX);
        self.ends.len() - 1
    }

    pub fn next_block(&self) -> usize {
        self.ends.len()
    }

    pub fn is_top_level(&self) -> bool {
        self.open.len() == 1
    }

    pub fn close(&mut self, tree: &Tree, block: &mut Block) {
        self.open.pop();
        if self.open.is_empty() {
            return;
        }
        self.ends[block.index] = tree.expression_count;
        // Where the function that a statement declares starts, and where it is first mentioned.
        let declared = |statement: &Statement| {
            let StatementKind::Declare(declaration) = &statement.kind else { return None };
            let function = declaration.value.as_ref().filter(|value| value.span == statement.span)?;
            let ExprKind::Function(function) = function.kind else { return None };
            Some((self.functions[&function].0, tree.variables[declaration.variable].mentions.first().map(|it| it.0)))
        };
        if block.statements.iter().filter_map(declared).any(|(start, first)| first.is_some_and(|first| first < start)) {
            block.moved = block.statements.iter().filter_map(declared).count();
            block.statements.sort_by_key(|statement| declared(statement).is_none());
            self.reordered.insert(block.index);
        }
    }

    pub fn mention(&mut self, variable: VariableId, function: Option<FunctionId>) {
        let users = &mut self.variables.entry(variable).or_default().users;
        if users.last() != Some(&function) {
            users.push(function);
        }
    }

    /// Notes a parameter, or another variable that needs no declaration.
    pub fn provide(&mut self, variable: VariableId, owner: Option<FunctionId>) {
        self.variables.entry(variable).or_default().owner = owner;
    }

    /// Notes the variable of a `for … of`, which the loop declares itself.
    pub fn declare_item(&mut self, tree: &Tree, variable: VariableId, owner: Option<FunctionId>) {
        self.declare(tree, variable, owner, true, None);
        self.variables.entry(variable).or_default().is_loop_item = true;
    }

    pub fn declare(
        &mut self,
        tree: &Tree,
        variable: VariableId,
        owner: Option<FunctionId>,
        has_value: bool,
        function: Option<FunctionId>,
    ) -> usize {
        let at = function.map_or(tree.expression_count, |function| self.functions[&function].0);
        let (block, is_top_level) = (self.open.last().copied().unwrap_or_default(), self.is_top_level());
        let uses = self.variables.entry(variable).or_default();
        uses.owner = owner;
        uses.declarations.push(Site { at, block, is_top_level, is_in_loop: self.loop_depth > 0, has_value, function });
        uses.declarations.len() - 1
    }

    pub fn finish(&self, tree: &mut Tree) {
        tree.hoisted = vec![Vec::new(); self.ends.len()];
        let is_entry = |variable: &Variable| variable.is_global && matches!(&*variable.name, "setup" | "preload");
        let entries = (0..tree.variables.len()).filter(|&id| is_entry(&tree.variables[id]));
        let entries: Vec<_> = entries.filter_map(|id| self.variables.get(&id)?.declarations.last()?.function).collect();
        for id in 0..tree.variables.len() {
            let Some(uses) = self.variables.get(&id) else { continue };
            let enclosing =
                |function| std::iter::successors(function, |&inner: &FunctionId| tree.functions[inner].parent);
            // Methods stand at top level, so what they use from round them must too.
            let is_used_by_method = uses.users.iter().any(|&user| {
                enclosing(user).take_while(|&it| Some(it) != uses.owner).any(|it| tree.functions[it].method.is_some())
            });
            let runs_once = enclosing(uses.owner).all(|it| entries.contains(&it) || self.called_at_once.contains(&it));
            // A method that its constructor defines again on each call sees the variables of the last call.
            let is_method =
                |function: Option<FunctionId>| function.is_some_and(|it| tree.functions[it].method.is_some());
            let is_renewed = is_method(uses.owner)
                && uses.users.iter().all(|&user| {
                    user == uses.owner || is_method(enclosing(user).take_while(|&it| Some(it) != uses.owner).last())
                });
            let variable = &mut tree.variables[id];
            variable.is_captured = uses.users.iter().any(|&user| user != uses.owner);
            if is_used_by_method
                && (runs_once || is_renewed)
                && !variable.is_global
                && matches!(variable.role, Role::Plain | Role::Parameter)
            {
                (variable.is_global, variable.is_invented, variable.is_hoisted) = (true, true, true);
            }
            self.place(variable, uses);
            if variable.is_hoisted && !variable.is_global {
                // A function can be used after the block that declares it, and a variable in a later `case`.
                let is_used_after = uses
                    .declarations
                    .first()
                    .zip(variable.mentions.last())
                    .is_some_and(|(site, last)| last.0 >= self.ends[site.block]);
                let function_block =
                    uses.owner.filter(|_| variable.is_var || is_used_after).map(|owner| self.functions[&owner].1);
                let home = function_block.or(uses.declarations.first().map(|site| site.block));
                home.into_iter().for_each(|home| tree.hoisted[home].push(id));
            }
        }
    }

    fn place(&self, variable: &mut Variable, uses: &Uses) {
        let sites = &uses.declarations;
        let mut reaches: Vec<Range<ExprId>> = Vec::new();
        for site in sites {
            let is_repeat = reaches.last().is_some_and(|reach| site.at < reach.end);
            variable.repeats.push(is_repeat || variable.role == Role::Parameter);
            reaches.extend((!is_repeat).then(|| site.at..self.ends[site.block]));
        }
        if variable.role != Role::Plain {
            return;
        }
        let is_fixed = !variable.is_assigned() && sites.iter().all(|site| site.is_top_level && site.function.is_some());
        if let Some(function) = sites.last().and_then(|site| site.function).filter(|_| is_fixed && !variable.is_hoisted)
        {
            variable.role = Role::Function(function);
            return;
        }
        let is_covered = |at: ExprId| {
            reaches[..reaches.partition_point(|reach| reach.start <= at)].last().is_some_and(|reach| at < reach.end)
        };
        // All the passes of a loop, and all the closures made in it, share one `var`.
        let is_shared = variable.is_var
            && sites.iter().zip(&variable.repeats).any(|(site, &is_repeat)| {
                let is_unique = reaches.len() == 1 && !site.is_in_loop;
                !is_repeat && !is_unique && (variable.is_captured || !site.has_value)
            });
        let is_moved_past =
            !uses.is_loop_item && variable.is_captured && sites.iter().any(|site| self.reordered.contains(&site.block));
        // Functions see a top-level variable wherever it is declared.
        let is_plain_global = sites.first().is_some_and(|site| site.is_top_level) && !variable.is_var;
        let is_seen_from_functions = sites.first().is_some_and(|site| site.is_top_level) && variable.is_captured;
        let escapes =
            !is_plain_global && !is_seen_from_functions && !variable.mentions.iter().all(|it| is_covered(it.0));
        variable.is_hoisted |= escapes || is_shared || is_moved_past;
    }
}
