//! Runs the statements of a library that is loading. One that cannot be run is kept with whatever it may change.

use oxc_ast::AstKind;
use oxc_ast::ast::*;
use oxc_span::GetSpan;

use super::heap::{Code, FrameId, Heap, Origin, Value, WINDOW};

pub enum Flow<'a> {
    Next,
    Return(Value<'a>),
    /// Whether the function goes on is not known.
    Lost,
}

impl<'a> Heap<'_, 'a> {
    pub fn load(&mut self) {
        for statement in &self.file.program.body {
            self.run(statement, 0);
        }
        // A bundler's exports are getters. By now, what they give is settled.
        for object in 0..self.objects.len() {
            for slot in self.objects[object].fields.values().copied().collect::<Vec<_>>() {
                let Some(getter) = self.slots[slot].getter else { continue };
                let value = self.call(getter, Value::Undefined, &[]).unwrap_or(Value::Undefined);
                let made = if let Value::Object(value) = value { self.objects[value].time } else { 0 };
                self.slots[slot].writes = vec![(Some(made.max(self.objects[object].time)), value)];
            }
        }
    }

    pub fn run_all(&mut self, statements: &'a [Statement<'a>], frame: FrameId) -> Flow<'a> {
        let mut flows = statements.iter().map(|statement| self.run(statement, frame));
        flows.find(|flow| !matches!(flow, Flow::Next)).unwrap_or(Flow::Next)
    }

    fn run(&mut self, statement: &'a Statement<'a>, frame: FrameId) -> Flow<'a> {
        let code = Code { kind: self.file.nodes().kind(statement.node_id()), frame };
        self.try_run(statement, code).unwrap_or_else(|| {
            self.keep(code);
            let function = self.frames[frame].function;
            let is_exit = |kind: AstKind| {
                kind.as_return_statement().is_some()
                    && self.file.function_of(kind.node_id()).is_some_and(|it| it.node_id() == function)
            };
            if self.file.within(statement.node_id()).any(is_exit) { Flow::Lost } else { Flow::Next }
        })
    }

    fn try_run(&mut self, statement: &'a Statement<'a>, code: Code<'a>) -> Option<Flow<'a>> {
        let frame = code.frame;
        match statement {
            Statement::EmptyStatement(_) | Statement::FunctionDeclaration(_) => {}
            Statement::ExpressionStatement(it) => self.discard(&it.expression, frame),
            Statement::VariableDeclaration(it) => self.initialize(it, frame)?,
            Statement::ClassDeclaration(class) => {
                let (slot, value) = (self.variable(class.id.as_ref()?.symbol_id.get()?, frame)?, self.unknown(code));
                self.write(slot, value);
            }
            Statement::BlockStatement(block) => return Some(self.run_all(&block.body, frame)),
            Statement::TryStatement(it) if it.finalizer.is_none() => return Some(self.run_all(&it.block.body, frame)),
            Statement::ThrowStatement(_) => return Some(Flow::Lost),
            Statement::ReturnStatement(it) => {
                return Some(Flow::Return(
                    it.argument.as_ref().map_or(Value::Undefined, |it| self.evaluate(it, frame)),
                ));
            }
            Statement::IfStatement(it) => {
                let branch = if self.test(&it.test, frame)? { Some(&it.consequent) } else { it.alternate.as_ref() };
                return Some(branch.map_or(Flow::Next, |branch| self.run(branch, frame)));
            }
            // Loaders go through lists of modules and of exports. Other loops fill tables, and are better kept.
            Statement::ForStatement(it) if self.is_plain_loop(code) => {
                let test = it.test.as_ref().filter(|test| self.file.text(test.span()).ends_with(".length"))?;
                match it.init.as_ref()? {
                    ForStatementInit::VariableDeclaration(it) => self.initialize(it, frame)?,
                    other => self.discard(other.as_expression()?, frame),
                }
                while self.test(test, frame)? {
                    if let flow @ (Flow::Return(_) | Flow::Lost) = self.run(&it.body, frame) {
                        return Some(flow);
                    }
                    self.discard(it.update.as_ref()?, frame);
                }
            }
            Statement::ForInStatement(it) if self.is_plain_loop(code) => {
                let slot = match &it.left {
                    ForStatementLeft::AssignmentTargetIdentifier(name) => self.slot_of(name, frame)?,
                    ForStatementLeft::VariableDeclaration(list) => {
                        self.variable(list.declarations.first()?.id.get_binding_identifier()?.symbol_id.get()?, frame)?
                    }
                    _ => return None,
                };
                let object = self.evaluate(&it.right, frame);
                for key in self.keys(object)? {
                    self.write(slot, Value::Text(key));
                    if let flow @ (Flow::Return(_) | Flow::Lost) = self.run(&it.body, frame) {
                        return Some(flow);
                    }
                }
            }
            _ => return None,
        }
        Some(Flow::Next)
    }

    /// With no jump, and no closure that would need a variable for each turn.
    fn is_plain_loop(&self, code: Code<'a>) -> bool {
        !self.file.within(code.kind.node_id()).any(|kind| {
            kind.is_function_like() || matches!(kind, AstKind::BreakStatement(_) | AstKind::ContinueStatement(_))
        })
    }

    fn initialize(&mut self, declaration: &'a VariableDeclaration<'a>, frame: FrameId) -> Option<()> {
        for declarator in &declaration.declarations {
            let Some(value) = declarator.init.as_ref().map(|value| self.evaluate(value, frame)) else { continue };
            self.bind(&declarator.id, value, frame)?;
        }
        Some(())
    }

    pub fn bind(&mut self, pattern: &'a BindingPattern<'a>, value: Value<'a>, frame: FrameId) -> Option<()> {
        match pattern {
            BindingPattern::BindingIdentifier(name) => {
                let slot = self.variable(name.symbol_id.get()?, frame)?;
                self.write(slot, value);
            }
            BindingPattern::ObjectPattern(pattern) if pattern.rest.is_none() => {
                for property in &pattern.properties {
                    let part = self.read(value, self.allocator.alloc_str(&property.key.static_name()?))?;
                    self.bind(&property.value, part, frame)?;
                }
            }
            _ => return None,
        }
        Some(())
    }

    /// Works out an expression for its effects.
    pub fn discard(&mut self, expression: &'a Expression<'a>, frame: FrameId) {
        let code = Code { kind: self.file.kind(expression), frame };
        let done = match expression {
            Expression::SequenceExpression(list) => {
                list.expressions.iter().for_each(|part| self.discard(part, frame));
                Some(())
            }
            Expression::UnaryExpression(it) if !it.operator.is_delete() => return self.discard(&it.argument, frame),
            Expression::ConditionalExpression(it) => self
                .test(&it.test, frame)
                .map(|truth| self.discard(if truth { &it.consequent } else { &it.alternate }, frame)),
            Expression::LogicalExpression(it) if !it.operator.is_coalesce() => {
                self.test(&it.left, frame).map(|truth| {
                    if truth == it.operator.is_and() {
                        self.discard(&it.right, frame);
                    }
                })
            }
            _ => self.try_evaluate(expression, frame).map(drop),
        };
        if done.is_none() {
            self.keep(code);
        }
    }

    /// Notes code that was not run with each variable that it assigns, and each object that it may change.
    fn keep(&mut self, code: Code<'a>) {
        let (file, effect) = (self.file, (self.tick(), code));
        for kind in file.within(code.kind.node_id()) {
            self.steps_left = self.steps_left.saturating_sub(1);
            let slot = match kind {
                AstKind::IdentifierReference(name) if file.is_written(name) && file.symbol(name).is_none() => {
                    Some(self.add_field(WINDOW, name.name.as_str()))
                }
                AstKind::IdentifierReference(name) => self.slot_of(name, code.frame),
                AstKind::BindingIdentifier(name) => name.symbol_id.get().and_then(|it| self.variable(it, code.frame)),
                _ => None,
            };
            let Some(slot) = slot else { continue };
            if kind.as_identifier_reference().is_none_or(|name| file.is_written(name)) {
                self.slots[slot].effects.push(effect);
                continue;
            }
            let (Value::Object(mut object), mut place) = (self.last_value(slot), kind) else { continue };
            let is_object_of = |place: AstKind| {
                file.parent(place).as_member_expression_kind().is_some_and(|it| it.object().span() == place.span())
            };
            while is_object_of(place) {
                place = file.parent(place);
                let field = file.member(place).and_then(|(_, key)| self.field(object, key));
                if let Some(Value::Object(inner)) = field.map(|slot| self.last_value(slot))
                    && file.assignment_to(place).is_none()
                    && (is_object_of(place) || !matches!(self.objects[inner].origin, Origin::Function(_)))
                {
                    object = inner;
                }
            }
            let is_run_now = file.function_of(kind.node_id()).is_none_or(|it| it.node_id() < code.kind.node_id());
            let may_change = match file.parent(place) {
                AstKind::AssignmentExpression(it) => it.left.span() == place.span(),
                AstKind::UpdateExpression(_) => true,
                AstKind::CallExpression(call) => is_run_now && call.callee.span() != kind.span(),
                _ => false,
            };
            if may_change && !matches!(self.objects[object].origin, Origin::Foreign(_)) {
                self.objects[object].effects.push(effect);
            }
        }
    }
}
