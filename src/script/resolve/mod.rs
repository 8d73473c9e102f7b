//! Decides, once, what every name means and what every closure captures.

mod assign;
mod calls;
mod chain;
pub mod check;
pub mod classes;
mod declare;
pub mod dictionary;
pub mod drawing_context;
mod expressions;
mod host;
mod loops;
mod names;
mod scope;
mod statements;
pub mod suggestions;

use std::rc::Rc;

use rhai::{AST, Position, ScriptFuncDef};
use rustc_hash::{FxHashMap, FxHashSet};

use self::scope::{Binding, Draft};
use crate::api::HostFunctions;
use crate::diagnostic::Checked;
use crate::script::ir::lower::Traversal;
use crate::script::ir::program::{Definitions, Expr, Function, Numbering, Operation, Program, Role, Step};
use crate::script::syntax::sources::{Source, SourceFiles, Spot};
use crate::value::{Fault, FunctionId, Heap, Names, Value};

/// A piece of code that stands at top level.
struct Unit<'a> {
    id: FunctionId,
    name: String,
    role: Role,
    spot: Spot,
    code: Code<'a>,
}

enum Code<'a> {
    Function(&'a ScriptFuncDef),
    Initialiser(&'a rhai::Expr),
    Statement(&'a rhai::Stmt),
}

pub fn resolve(
    files: &SourceFiles,
    host: &HostFunctions,
    heap: &mut Heap,
    numbering: &mut Numbering,
) -> Checked<Program> {
    let (defined, units) = declare::declare(files, heap, numbering)?;
    let closures: Vec<_> = files.trees.iter().map(closures_of).collect();
    let mut resolved = Vec::new();
    for unit in &units {
        let mut resolver = Resolver {
            defined: &defined,
            host,
            names: &mut heap.names,
            numbering,
            source: &files.sources[unit.spot.file],
            closures: &closures[unit.spot.file],
            unit,
            drafts: Vec::new(),
            finished: Vec::new(),
            closure_count: 0,
            bindings: Vec::new(),
            in_cells: FxHashSet::default(),
        };
        resolved.extend(resolver.run());
    }
    let assigned = resolved.iter().flat_map(Function::assigns).collect();
    let sets_angle_mode = resolved
        .iter()
        .flat_map(Function::operations)
        .any(|operation| matches!(operation, Operation::Builtin(entry) if entry.name() == "angleMode"));
    let mut functions: Vec<_> = (0..numbering.function_count()).map(|_| None).collect();
    for function in resolved {
        let slot = function.id.0 as usize;
        functions[slot] = Some(function);
    }
    let top_level = units.iter().filter(|unit| !matches!(unit.code, Code::Function(_))).map(|unit| unit.id).collect();
    let traversals = Traversal::available(&defined.classes, &heap.names);
    Ok(Program { sources: files.sources.clone(), defined, functions, top_level, assigned, sets_angle_mode, traversals })
}

/// Rhai lifts each closure out into a function with a made-up name.
fn is_closure(definition: &ScriptFuncDef) -> bool {
    definition.name.contains('$')
}

fn closures_of(tree: &AST) -> FxHashMap<&str, &ScriptFuncDef> {
    tree.iter_fn_def().filter(|def| is_closure(def)).map(|def| (def.name.as_str(), &**def)).collect()
}

fn body_of(definition: &ScriptFuncDef) -> &[rhai::Stmt] {
    match &definition.body {
        rhai::ScriptFuncPayload::Statements(block) => block.statements(),
        _ => &[],
    }
}

/// Resolves one [`Unit`] and the closures in it.
struct Resolver<'a> {
    defined: &'a Definitions,
    host: &'a HostFunctions,
    names: &'a mut Names,
    numbering: &'a mut Numbering,
    source: &'a Rc<Source>,
    closures: &'a FxHashMap<&'a str, &'a ScriptFuncDef>,
    unit: &'a Unit<'a>,
    /// The unit, then the closures that are open inside it.
    drafts: Vec<Draft>,
    finished: Vec<Function>,
    closure_count: usize,
    bindings: Vec<Binding>,
    /// The bindings that are both captured and assigned.
    in_cells: FxHashSet<usize>,
}

impl Resolver<'_> {
    fn run(&mut self) -> Vec<Function> {
        self.resolve_unit();
        // Only now is it known which variables need cells, so the rare unit that has any is done again.
        let shared = self.bindings.drain(..).enumerate().filter(|(_, binding)| binding.captured && binding.assigned);
        self.in_cells = shared.map(|(index, _)| index).collect();
        if !self.in_cells.is_empty() {
            self.finished.clear();
            self.closure_count = 0;
            self.resolve_unit();
        }
        std::mem::take(&mut self.finished)
    }

    fn resolve_unit(&mut self) {
        let unit = self.unit;
        let parameters = match unit.code {
            Code::Function(definition) => &definition.params[..],
            _ => &[],
        };
        self.open(unit.id, unit.role, unit.spot, parameters, matches!(unit.role, Role::Method(_)));
        let body = match (&unit.code, unit.role) {
            (Code::Function(definition), _) => self.block(body_of(definition)),
            (Code::Initialiser(value), Role::Declaration(global)) => {
                let value = self.expression(value);
                self.apply(Operation::SetGlobal(global), Position::NONE, vec![value])
            }
            (Code::Initialiser(value), _) => self.expression(value),
            (Code::Statement(statement), _) => self.top_level_statement(statement),
        };
        self.close(body);
    }

    fn spot(&self, position: Position) -> Spot {
        if position.is_none() { self.unit.spot } else { Spot::new(self.unit.spot.file, position) }
    }

    fn apply(&mut self, operation: Operation, position: Position, operands: Vec<Expr>) -> Expr {
        let spot = self.spot(position);
        let steps = &mut self.draft().function.steps;
        steps.push(Step { operation, spot });
        Expr::Apply(steps.len() as u32 - 1, operands)
    }

    fn fail(&mut self, position: Position, fault: &Fault) -> Expr {
        self.apply(Operation::Fail { fault: Box::new(fault.clone()), is_certain: true }, position, Vec::new())
    }

    /// For a branch that the resolver has added, and that a correct sketch never takes.
    fn fail_if_reached(&mut self, position: Position, fault: Box<Fault>) -> Expr {
        self.apply(Operation::Fail { fault, is_certain: false }, position, Vec::new())
    }

    fn text(&mut self, text: &str) -> Expr {
        Expr::Constant(self.names.intern(text).text())
    }
}

fn constant(value: impl Into<Value>) -> Expr {
    Expr::Constant(value.into())
}
