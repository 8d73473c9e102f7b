//! Works out the expressions of a library that is loading. Nothing means that the value is not known yet.

use oxc_ast::AstKind;
use oxc_ast::ast::*;

use super::heap::{Code, FrameId, Heap, ObjectId, Origin, SlotId, Value, WINDOW};

impl<'a> Heap<'_, 'a> {
    pub fn evaluate(&mut self, expression: &'a Expression<'a>, frame: FrameId) -> Value<'a> {
        self.try_evaluate(expression, frame)
            .unwrap_or_else(|| self.unknown(Code { kind: self.file.kind(expression), frame }))
    }

    pub fn test(&mut self, expression: &'a Expression<'a>, frame: FrameId) -> Option<bool> {
        let value = self.try_evaluate(expression, frame)?;
        self.truth(value)
    }

    pub fn try_evaluate(&mut self, expression: &'a Expression<'a>, frame: FrameId) -> Option<Value<'a>> {
        self.steps_left = self.steps_left.checked_sub(1)?;
        let code = Code { kind: self.file.kind(expression), frame };
        Some(match expression {
            Expression::NullLiteral(_) => Value::Null,
            Expression::BooleanLiteral(it) => Value::Boolean(it.value),
            Expression::NumericLiteral(it) if it.value.is_finite() => Value::Number(it.value),
            Expression::StringLiteral(it) if !it.lone_surrogates => Value::Text(it.value.as_str()),
            Expression::ThisExpression(_) => self.frames[frame].this,
            Expression::Identifier(name) => match self.slot_of(name, frame) {
                Some(slot) => self.read_slot(slot)?,
                None => self.read(Value::Object(WINDOW), name.name.as_str())?,
            },
            Expression::FunctionExpression(_) | Expression::ArrowFunctionExpression(_) => {
                Value::Object(self.create(Origin::Function(code)))
            }
            Expression::ObjectExpression(it) => Value::Object(self.object(it, code)?),
            Expression::ArrayExpression(it) => Value::Object(self.array(it, code)?),
            Expression::StaticMemberExpression(_) | Expression::ComputedMemberExpression(_) => {
                let (object, key) = self.place(code.kind, frame)?;
                self.read(object, key)?
            }
            Expression::CallExpression(call) => self.evaluate_call(call, frame)?,
            Expression::AssignmentExpression(it) if it.operator.is_assign() => {
                let slot = self.target(self.file.target(it), frame)?;
                let value = self.evaluate(&it.right, frame);
                self.assignments_run.insert(it.node_id.get());
                if self.adopt_prototype(it, slot, value, frame).is_none() {
                    self.write(slot, value);
                }
                value
            }
            Expression::UpdateExpression(it) => {
                let slot = self.target(self.file.nodes().kind(it.argument.node_id()), frame)?;
                let Value::Number(old) = self.read_slot(slot)? else { return None };
                let new = if it.operator == UpdateOperator::Increment { old + 1.0 } else { old - 1.0 };
                self.write(slot, Value::Number(new));
                Value::Number(if it.prefix { new } else { old })
            }
            Expression::SequenceExpression(list) => {
                let (last, others) = list.expressions.split_last()?;
                others.iter().for_each(|part| self.discard(part, frame));
                self.evaluate(last, frame)
            }
            Expression::ConditionalExpression(it) => {
                let branch = if self.test(&it.test, frame)? { &it.consequent } else { &it.alternate };
                self.evaluate(branch, frame)
            }
            Expression::LogicalExpression(it) => {
                let left = self.try_evaluate(&it.left, frame)?;
                let goes_on = match it.operator {
                    LogicalOperator::Coalesce => matches!(self.known(left)?, Value::Undefined | Value::Null),
                    operator => self.truth(left)? == operator.is_and(),
                };
                if goes_on { self.evaluate(&it.right, frame) } else { left }
            }
            Expression::UnaryExpression(it) => self.unary(it, frame)?,
            Expression::BinaryExpression(it) => Value::Boolean(self.compare(it, frame)?),
            _ => return None,
        })
    }

    /// `Ball.prototype = { … }` is taken as adding each method to the prototype that `Ball` has anyway.
    fn adopt_prototype(
        &mut self,
        assignment: &'a AssignmentExpression<'a>,
        slot: SlotId,
        value: Value<'a>,
        frame: FrameId,
    ) -> Option<()> {
        let (AstKind::IdentifierReference(class), "prototype") = self.file.member(self.file.target(assignment))? else {
            return None;
        };
        let class = self.slot_of(class, frame)?;
        let (Value::Object(class), Value::Object(prototype)) = (self.last_value(class), value) else { return None };
        let is_new = matches!(assignment.right, Expression::ObjectExpression(_)) && self.slots[slot].writes.is_empty();
        (is_new && matches!(self.objects[prototype].origin, Origin::Empty)).then(|| {
            self.objects[prototype].part_of = Some((class, "prototype"));
            self.slots[slot].writes.push((None, value));
        })
    }

    fn unary(&mut self, unary: &'a UnaryExpression<'a>, frame: FrameId) -> Option<Value<'a>> {
        match unary.operator {
            UnaryOperator::LogicalNot => Some(Value::Boolean(!self.test(&unary.argument, frame)?)),
            UnaryOperator::Void => self.try_evaluate(&unary.argument, frame).map(|_| Value::Undefined),
            UnaryOperator::Typeof => {
                let value = self.try_evaluate(&unary.argument, frame)?;
                Some(Value::Text(match (self.known(value)?, self.origin(value)) {
                    (Value::Undefined, _) => "undefined",
                    (Value::Boolean(_), _) => "boolean",
                    (Value::Number(_), _) => "number",
                    (Value::Text(_), _) => "string",
                    (_, Some(Origin::Foreign("window" | "document" | "console" | "Math" | "JSON"))) => "object",
                    (_, Some(Origin::Function(_) | Origin::Foreign(_))) => "function",
                    _ => "object",
                }))
            }
            _ => None,
        }
    }

    fn compare(&mut self, binary: &'a BinaryExpression<'a>, frame: FrameId) -> Option<bool> {
        use BinaryOperator::{Equality, In, Inequality, LessThan, StrictEquality, StrictInequality};
        (binary.operator.is_equality() || matches!(binary.operator, LessThan | In)).then_some(())?;
        let (left, right) = (self.try_evaluate(&binary.left, frame)?, self.try_evaluate(&binary.right, frame)?);
        let (left, right) = (self.known(left)?, self.known(right)?);
        let is_absent = |value| matches!(value, Value::Undefined | Value::Null);
        let is_equal = match (binary.operator, left, right) {
            (LessThan, Value::Number(left), Value::Number(right)) => return Some(left < right),
            (In, ..) => return self.has(right, left),
            (Equality | Inequality, ..) if is_absent(left) || is_absent(right) => is_absent(left) && is_absent(right),
            (Equality | Inequality, ..) if std::mem::discriminant(&left) == std::mem::discriminant(&right) => {
                left == right
            }
            (StrictEquality | StrictInequality, ..) => left == right,
            _ => return None,
        };
        Some(is_equal == matches!(binary.operator, Equality | StrictEquality))
    }

    fn object(&mut self, literal: &'a ObjectExpression<'a>, code: Code<'a>) -> Option<ObjectId> {
        let is_plain = |it: &&ObjectProperty| it.kind == PropertyKind::Init && !it.computed;
        let properties: Vec<_> =
            literal.properties.iter().map(|it| it.as_property().filter(is_plain)).collect::<Option<_>>()?;
        let is_code = |kind: AstKind| {
            kind.is_function_like() || matches!(kind, AstKind::IdentifierReference(_) | AstKind::ThisExpression(_))
        };
        let is_data = !properties.is_empty() && !self.file.within(code.kind.node_id()).any(is_code);
        let object = self.create(if is_data { Origin::Literal(code) } else { Origin::Empty });
        for property in properties {
            let key = self.allocator.alloc_str(&property.key.static_name()?);
            if is_data {
                self.add_part(object, key, &property.value, code.frame);
            } else {
                let (slot, value) = (self.add_field(object, key), self.evaluate(&property.value, code.frame));
                self.write(slot, value);
            }
        }
        Some(object)
    }

    fn array(&mut self, literal: &'a ArrayExpression<'a>, code: Code<'a>) -> Option<ObjectId> {
        let array = self.create(Origin::Literal(code));
        for (index, element) in literal.elements.iter().enumerate().filter(|(_, element)| !element.is_elision()) {
            let element = element.as_expression()?;
            // The array is written as it stands, so a call in it must not run twice.
            if matches!(element, Expression::CallExpression(_)) {
                return None;
            }
            self.add_part(array, self.allocator.alloc_str(&index.to_string()), element, code.frame);
        }
        let length = self.add_field(array, "length");
        self.slots[length].writes.push((None, Value::Number(literal.elements.len() as f64)));
        self.objects[array].time = self.tick();
        Some(array)
    }

    fn add_part(&mut self, owner: ObjectId, key: &'a str, value: &'a Expression<'a>, frame: FrameId) {
        let first_new = self.objects.len();
        let (slot, value) = (self.add_field(owner, key), self.evaluate(value, frame));
        self.slots[slot].writes.push((None, value));
        if let Value::Object(part) = value
            && part >= first_new
            && !matches!(self.objects[part].origin, Origin::Foreign(_))
        {
            self.objects[part].part_of.get_or_insert((owner, key));
        }
    }

    /// The object and the key of `a.b` or `a[b]`.
    pub fn place(&mut self, kind: AstKind<'a>, frame: FrameId) -> Option<(Value<'a>, &'a str)> {
        match kind {
            AstKind::StaticMemberExpression(it) => {
                Some((self.try_evaluate(&it.object, frame)?, it.property.name.as_str()))
            }
            AstKind::ComputedMemberExpression(it) => {
                let (object, key) = (self.try_evaluate(&it.object, frame)?, self.try_evaluate(&it.expression, frame)?);
                Some((object, self.key(key)?))
            }
            _ => None,
        }
    }

    fn target(&mut self, kind: AstKind<'a>, frame: FrameId) -> Option<SlotId> {
        if let AstKind::IdentifierReference(name) = kind {
            let slot = self.slot_of(name, frame).unwrap_or_else(|| self.add_field(WINDOW, name.name.as_str()));
            self.slots[slot].pending_writes = self.slots[slot].pending_writes.saturating_sub(1);
            return Some(slot);
        }
        let (Value::Object(object), key) = self.place(kind, frame)? else { return None };
        let is_array =
            matches!(self.objects[object].origin, Origin::Literal(Code { kind: AstKind::ArrayExpression(_), .. }));
        (!is_array).then(|| self.add_field(object, key))
    }

    fn read_slot(&mut self, slot: SlotId) -> Option<Value<'a>> {
        match self.slots[slot].getter {
            Some(getter) => self.call(getter, Value::Undefined, &[]),
            None => self.slots[slot].effects.is_empty().then(|| self.last_value(slot)),
        }
    }

    pub fn read(&mut self, object: Value<'a>, key: &'a str) -> Option<Value<'a>> {
        let Value::Object(object) = object else { return None };
        let is_settled = self.objects[object].effects.is_empty();
        if let Some(slot) = self.field(object, key) {
            return self.read_slot(slot).filter(|value| is_settled || matches!(value, Value::Object(_)));
        }
        let is_class = matches!(self.objects[object].origin, Origin::Unknown(Code { kind: AstKind::Class(_), .. }));
        Some(match (self.objects[object].origin, key) {
            (_, "window" | "self" | "globalThis") if object == WINDOW => Value::Object(WINDOW),
            (_, "undefined") if object == WINDOW => Value::Undefined,
            _ if object == WINDOW => {
                let known = self.foreign.get(key).copied();
                let global = known.unwrap_or_else(|| self.create(Origin::Foreign(key)));
                self.foreign.insert(key, global);
                Value::Object(global)
            }
            (origin, "prototype") if is_class || matches!(origin, Origin::Function(_) | Origin::Foreign(_)) => {
                let (slot, prototype) = (self.add_field(object, key), self.create(Origin::Empty));
                self.objects[prototype].part_of = Some((object, key));
                self.slots[slot].writes.push((None, Value::Object(prototype)));
                Value::Object(prototype)
            }
            (_, "hasOwnProperty" | "toString" | "constructor") => return None,
            (Origin::Function(_), "__esModule") => Value::Undefined,
            (Origin::Empty, _)
                if is_settled && self.objects[object].part_of.is_none_or(|(_, key)| key != "prototype") =>
            {
                Value::Undefined
            }
            (Origin::Literal(Code { kind: AstKind::ObjectExpression(_), .. }), _) if is_settled => Value::Undefined,
            _ => return None,
        })
    }
}
