//! From oxc's syntax trees to a [`Tree`]. `oxc_semantic` resolves each file's scopes; top-level names are shared.

mod calls;
mod classes;
mod expressions;
mod functions;
mod patterns;
mod placement;
mod prototypes;
mod scopes;
mod statements;
mod survey;

use oxc_ast::ast::{BindingIdentifier, IdentifierReference, Program};
use oxc_span::Span;
use rustc_hash::FxHashMap;

use super::tree::*;
use placement::Placement;
use scopes::Scopes;
use survey::Survey;

pub struct Lowering {
    tree: Tree,
    scopes: Scopes,
    survey: Survey,
    placement: Placement,
    function: Option<FunctionId>,
    /// The class that `this` means in a static member.
    static_class: Option<ClassId>,
    /// The variable that stands for each `Class.member`.
    statics: FxHashMap<(VariableId, String), VariableId>,
}

pub fn lower<'a>(programs: &'a [Program<'a>]) -> Tree {
    let mut tree = Tree::default();
    let mut scopes = Scopes::of(programs, &mut tree.variables);
    let survey = Survey::of(programs, &mut scopes, &mut tree);
    let (placement, statics) = (Placement::default(), FxHashMap::default());
    let mut lowering = Lowering { tree, scopes, survey, placement, function: None, static_class: None, statics };
    for (file, program) in programs.iter().enumerate() {
        lowering.scopes.file = file;
        let block = lowering.block(Span::new(0, program.span.end), |lowering| lowering.statements(&program.body));
        lowering.tree.files.push(block);
    }
    lowering.placement.finish(&mut lowering.tree);
    lowering.tree
}

impl Lowering {
    fn node(&mut self, span: Span, kind: ExprKind) -> Expr {
        self.tree.expression_count += 1;
        Expr { id: self.tree.expression_count - 1, span, kind }
    }

    fn refuse(&mut self, span: Span, what: &str) -> Expr {
        self.node(span, ExprKind::Refused(what.to_owned()))
    }

    fn refuse_statement(&mut self, span: Span, what: &str) -> Statement {
        Statement { span, kind: StatementKind::Effect(self.refuse(span, what)) }
    }

    fn mention(&mut self, span: Span, variable: VariableId, assigns: bool) -> Expr {
        let node = self.node(span, ExprKind::Variable(variable));
        self.tree.variables[variable].mentions.push((node.id, assigns));
        self.placement.mention(variable, self.function);
        node
    }

    fn resolve(&self, name: &IdentifierReference) -> Option<VariableId> {
        self.scopes.reference(name)
    }

    fn bound(&self, name: &BindingIdentifier) -> VariableId {
        self.scopes.binding(name)
    }

    /// A variable of the importer's own.
    fn invent(&mut self, name: &str) -> VariableId {
        self.tree.variables.push(Variable { name: name.to_owned(), is_invented: true, ..Variable::default() });
        self.tree.variables.len() - 1
    }

    /// Evaluates `value` once, into a new variable.
    fn hold(&mut self, name: &str, value: Expr, into: &mut Vec<Statement>) -> VariableId {
        let variable = self.invent(name);
        into.push(self.declare(value.span, variable, Some(value), false));
        variable
    }

    fn declare(&mut self, span: Span, variable: VariableId, value: Option<Expr>, is_constant: bool) -> Statement {
        // A function may call itself, so its name is in force from the start of its text.
        let function = value.as_ref().and_then(|it| if let ExprKind::Function(id) = it.kind { Some(id) } else { None });
        let index = self.placement.declare(&self.tree, variable, self.function, value.is_some(), function);
        self.tree.variables[variable].first_number = value.as_ref().and_then(Expr::number).filter(|_| index == 0);
        let is_new_array = index == 0 && value.as_ref().is_some_and(Expr::is_new_array);
        self.tree.variables[variable].new_array_depth = is_new_array.then_some(self.placement.loop_depth);
        Statement { span, kind: StatementKind::Declare(Declaration { variable, value, is_constant, index }) }
    }

    fn block(&mut self, span: Span, inside: impl FnOnce(&mut Self) -> Vec<Statement>) -> Block {
        let index = self.placement.open();
        let statements = inside(self);
        let mut block = Block { index, span, statements, moved: 0 };
        self.placement.close(&self.tree, &mut block);
        block
    }
}
