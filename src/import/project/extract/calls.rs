//! Runs the calls of a library that is loading: its own functions, and the few built-in ones that loaders use.

use oxc_ast::AstKind;
use oxc_ast::ast::*;
use oxc_span::GetSpan;
use rustc_hash::FxHashMap;

use super::heap::{Code, Frame, FrameId, Heap, ObjectId, Origin, Value, WINDOW};
use super::statements::Flow;
use crate::import::project::Callable;

const DEEPEST_CALL: usize = 200;

impl<'a> Heap<'_, 'a> {
    pub fn evaluate_call(&mut self, call: &'a CallExpression<'a>, frame: FrameId) -> Option<Value<'a>> {
        let (callee, source) = (self.file.kind(&call.callee), self.file.text(call.callee.span()));
        if source.len() < 40 && source.contains("return this") {
            return Some(Value::Object(WINDOW));
        }
        if source.starts_with("Object.") || source.ends_with(".hasOwnProperty.call") {
            let arguments = self.arguments(call, frame)?;
            return self.call_builtin(source, &arguments);
        }
        let (function, this, method) = match callee.as_member_expression_kind() {
            Some(_) => match self.place(callee, frame)? {
                (function, key @ ("call" | "apply" | "hasOwnProperty")) => (function, Value::Undefined, key),
                (object, key) => (self.read(object, key)?, object, ""),
            },
            None => (self.try_evaluate(&call.callee, frame)?, Value::Object(WINDOW), ""),
        };
        let Value::Object(object) = function else { return None };
        (method == "hasOwnProperty" || matches!(self.objects[object].origin, Origin::Function(_))).then_some(())?;
        match (method, &self.arguments(call, frame)?[..]) {
            ("hasOwnProperty", [key]) => self.has(function, *key).map(Value::Boolean),
            ("call", [this, rest @ ..]) => self.call(object, *this, rest),
            ("apply", [this]) => self.call(object, *this, &[]),
            ("apply", [this, list]) => {
                let Value::Number(length) = self.read(*list, "length")? else { return None };
                let item = |index| self.read(*list, self.key(Value::Number(index as f64))?);
                let arguments: Vec<_> = (0..(length as usize).min(DEEPEST_CALL)).map(item).collect::<Option<_>>()?;
                self.call(object, *this, &arguments)
            }
            (_, arguments) => self.call(object, this, arguments),
        }
    }

    fn arguments(&mut self, call: &'a CallExpression<'a>, frame: FrameId) -> Option<Vec<Value<'a>>> {
        call.arguments.iter().map(|argument| Some(self.evaluate(argument.as_expression()?, frame))).collect()
    }

    pub fn call(&mut self, object: ObjectId, this: Value<'a>, arguments: &[Value<'a>]) -> Option<Value<'a>> {
        let Origin::Function(Code { kind, frame: outer }) = self.objects[object].origin else { return None };
        let function = Callable::of(kind)?;
        let is_deferred = match kind {
            AstKind::Function(it) => it.r#async || it.generator,
            _ => kind.as_arrow_function_expression().is_some_and(|it| it.r#async),
        };
        if is_deferred
            || self.depth > DEEPEST_CALL
            || self.variadic.contains(&function.node)
            || function.parameters.rest.is_some()
        {
            return None;
        }
        let (frame, this) = (self.frames.len(), if function.is_arrow { self.frames[outer].this } else { this });
        self.frames.push(Frame { function: function.node, outer: Some(outer), this, variables: FxHashMap::default() });
        if let Some(name) = kind.as_function().filter(|it| it.is_expression()).and_then(|it| it.id.as_ref()) {
            let slot = self.variable(name.symbol_id.get()?, frame)?;
            self.write(slot, Value::Object(object));
        }
        for (position, parameter) in function.parameters.items.iter().enumerate() {
            let value = match (arguments.get(position), &parameter.initializer) {
                (None | Some(Value::Undefined), Some(default)) => self.evaluate(default, frame),
                (Some(value), _) => *value,
                (None, None) => continue,
            };
            self.bind(&parameter.pattern, value, frame)?;
        }
        self.depth += 1;
        let flow = match function.result {
            Some(result) => Flow::Return(self.evaluate(result, frame)),
            None => self.run_all(function.body.map_or(&[], |body| &body.statements[..]), frame),
        };
        self.depth -= 1;
        match flow {
            Flow::Next => Some(Value::Undefined),
            Flow::Return(value) => Some(value),
            Flow::Lost => None,
        }
    }

    fn call_builtin(&mut self, name: &str, arguments: &[Value<'a>]) -> Option<Value<'a>> {
        match (name, arguments) {
            ("Object.freeze" | "Object.seal", [_]) => {}
            ("Object.create", [Value::Null]) => return Some(Value::Object(self.create(Origin::Empty))),
            ("Object.assign", [Value::Object(object), sources @ ..]) => {
                for &source in sources {
                    for key in self.keys(source)? {
                        let (value, slot) = (self.read(source, key)?, self.add_field(*object, key));
                        self.write(slot, value);
                    }
                }
            }
            ("Object.defineProperty", [Value::Object(object), key, description]) => {
                self.define(*object, self.key(*key)?, *description)?;
            }
            (_, [object, key]) if name.ends_with(".hasOwnProperty.call") => {
                return self.has(*object, *key).map(Value::Boolean);
            }
            _ => return None,
        }
        arguments.first().copied()
    }

    fn define(&mut self, object: ObjectId, key: &'a str, description: Value<'a>) -> Option<()> {
        if let Value::Object(getter) = self.read(description, "get")? {
            // Only one that hands on a variable, as a bundler's does.
            let Origin::Function(code) = self.objects[getter].origin else { return None };
            let is_work = |kind| {
                matches!(kind, AstKind::ThisExpression(_) | AstKind::CallExpression(_) | AstKind::BinaryExpression(_))
            };
            (!self.file.within(code.kind.node_id()).any(is_work)).then_some(())?;
            let slot = self.add_field(object, key);
            self.slots[slot].getter = Some(getter);
        } else if self.has(description, Value::Text("value"))? {
            let (value, slot) = (self.read(description, "value")?, self.add_field(object, key));
            self.write(slot, value);
        }
        Some(())
    }

    /// An object whose fields are all known.
    fn settled(&self, value: Value<'a>) -> Option<ObjectId> {
        let Value::Object(object) = value else { return None };
        let is_plain = matches!(
            self.objects[object].origin,
            Origin::Empty | Origin::Function(_) | Origin::Literal(Code { kind: AstKind::ObjectExpression(_), .. })
        );
        (is_plain && self.objects[object].effects.is_empty()).then_some(object)
    }

    pub fn has(&self, object: Value<'a>, key: Value<'a>) -> Option<bool> {
        Some(self.field(self.settled(object)?, self.key(key)?).is_some())
    }

    pub fn keys(&mut self, object: Value<'a>) -> Option<Vec<&'a str>> {
        let fields = &self.objects[self.settled(object)?].fields;
        self.steps_left = self.steps_left.checked_sub(fields.len())?;
        Some(fields.keys().copied().filter(|key| !["prototype", "__esModule"].contains(key)).collect())
    }
}
