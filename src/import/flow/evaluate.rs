//! What each kind of expression may give.

use super::gaps::is_neighbour;
use super::*;
use crate::import::vocabulary::global_gives;

fn text_kinds(text: &str) -> Kinds {
    if text.chars().any(|letter| letter.len_utf16() > 1) { TEXT | ASTRAL } else { TEXT }
}

impl<'t> Flow<'t> {
    pub(super) fn evaluate(&mut self, expr: &'t Expr) -> Found<'t> {
        self.evaluate_at(expr, Site::At(expr.id))
    }

    /// A literal is made at `site`. The rows of a table share one, which keeps the sets small.
    fn evaluate_at(&mut self, expr: &'t Expr, site: Site) -> Found<'t> {
        let found = match &expr.kind {
            ExprKind::Array(items) => self.array_literal(items, site),
            ExprKind::Object(entries) => self.object_literal(entries, site),
            _ => self.compute(expr),
        };
        self.results[expr.id].include(&found.values);
        if expr.variable().is_some() || expr.member().is_some() {
            self.note_sight(expr.id, &found.values);
        }
        found
    }

    pub(super) fn effect(&mut self, expr: &'t Expr) {
        match &expr.kind {
            ExprKind::Call(call) => {
                let found = self.call(expr, call, false);
                self.results[expr.id].include(&found.values);
            }
            _ => _ = self.evaluate(expr),
        }
    }

    pub(super) fn condition(&mut self, expr: &'t Expr) {
        let found = self.evaluate(expr);
        self.test(&found);
    }

    fn compute(&mut self, expr: &'t Expr) -> Found<'t> {
        match &expr.kind {
            ExprKind::Number(number) => if number.fract() == 0.0 { WHOLE } else { FRACTION }.into(),
            ExprKind::Text(text) => text_kinds(text).into(),
            ExprKind::Boolean(_) => BOOLEAN.into(),
            ExprKind::Null => NULL.into(),
            ExprKind::Undefined => (UNDEFINED | UNSET).into(),
            ExprKind::Hole => HOLE.into(),
            ExprKind::Template(texts, parts) => {
                let inner = parts.iter().fold(TEXT, |kinds, part| kinds | self.evaluate(part).values.kinds & ASTRAL);
                texts.iter().fold(inner, |kinds, text| kinds | text_kinds(text)).into()
            }
            ExprKind::Variable(variable) => self.variable(expr, *variable),
            ExprKind::Free(name) => {
                self.given(global_gives(name), if name == "pixels" { Site::Pixels } else { Site::At(expr.id) })
            }
            ExprKind::This => match self.tree.this_holder(self.function()) {
                Some(holder) => self.read(Place::This(holder)).values.into(),
                None => Found::default(),
            },
            ExprKind::Current => self.current.clone(),
            ExprKind::Spread(items) => {
                let items = self.evaluate(items);
                self.item(&items.values)
            }
            ExprKind::Items(source) => {
                let source = self.evaluate(source);
                self.as_array(&source.values, Site::At(expr.id))
            }
            ExprKind::Function(function) => self.one(Thing::Function(*function)),
            ExprKind::Member(member) => self.member(expr, member),
            ExprKind::Call(call) => self.call(expr, call, true),
            ExprKind::New(class, arguments) => self.construct(expr, class, arguments),
            ExprKind::Inherited(class, name, arguments) => self.call_inherited(expr, *class, name, arguments),
            ExprKind::Unary(operator, operand) => self.unary(expr, operator, operand).into(),
            ExprKind::Binary(operator, left, right) => self.binary(operator, left, right).into(),
            ExprKind::Logical(operator, left, right) => {
                // `counts[i] + 1 || 1` counts on a NaN.
                if let (ExprKind::Binary("+", read, _), "||") = (&left.kind, *operator)
                    && read.member().is_some()
                {
                    self.write(Place::At(read.id), &(UNDEFINED | UNSET).into());
                }
                let first = self.evaluate(left);
                self.test(&first);
                let kept = match *operator {
                    "&&" => first.values.kinds.into(),
                    DEFAULT => first.values.without(UNDEFINED | UNSET),
                    _ => first.values.without(NULLISH),
                };
                self.evaluate(right).with(kept)
            }
            ExprKind::Choice(parts) => {
                self.condition(&parts[0]);
                self.evaluate(&parts[1]).with(self.evaluate(&parts[2])).without(UNSET)
            }
            ExprKind::Assign(assignment) => self.assign(expr, assignment),
            ExprKind::Sequence(_, last) => self.evaluate(last),
            ExprKind::Array(_) | ExprKind::Object(_) | ExprKind::Refused(_) => Found::default(),
        }
    }

    fn variable(&mut self, read: &Expr, id: VariableId) -> Found<'t> {
        let (mut found, variable) = (self.read(Place::Variable(id)), &self.tree.variables[id]);
        if self.unset.caught.contains(&id) {
            let failure = self.type_error().map(|class| self.one(Thing::Instance(class)));
            return found.with(self.read(Place::Thrown)).with(failure.unwrap_or(TEXT.into()));
        }
        // A parameter that is left out and never asked about is used as it is.
        if self.read(Place::Argument(id)).values.has(UNSET) && found.values.has(UNDEFINED) && !variable.is_assigned() {
            found.values.kinds |= UNSET;
        }
        found.with(self.unset.kinds(read.id, id))
    }

    /// The class that stands for the errors which we raise ourselves.
    pub fn type_error(&self) -> Option<ClassId> {
        self.tree.classes.iter().position(|class| self.tree.variables[class.variable].name == "TypeError")
    }

    fn array_literal(&mut self, items: &'t [Expr], site: Site) -> Found<'t> {
        let array = self.make(Thing::Array(site));
        let is_fixed = !items.iter().any(Expr::is_spread);
        self.gaps.note_length(array, is_fixed.then_some(items.len()));
        for item in items {
            let found = self.evaluate_at(item, Site::Within(array, 0));
            self.write(Place::Items(array), &found);
        }
        Values::of(array).into()
    }

    fn object_literal(&mut self, entries: &'t [Entry], site: Site) -> Found<'t> {
        let object = self.make(Thing::Record(site));
        let itself = Found::from(Values::of(object));
        self.gaps.note_fields(object, entries.iter().filter_map(|entry| entry.key.as_ref()?.name()));
        for (index, entry) in entries.iter().enumerate() {
            let site = if let Site::Within(..) = site { Site::Within(object, index) } else { Site::At(entry.value.id) };
            let found = self.evaluate_at(&entry.value, site);
            if let ExprKind::Function(method) = entry.value.kind {
                self.write(Place::This(method), &itself);
            }
            match &entry.key {
                Some(Key::Name(name)) => self.write_field(object, Some(name), &found),
                Some(Key::Computed(key)) => {
                    self.evaluate(key);
                    self.write_field(object, None, &found);
                }
                None => self.copy_fields(&found.values, object),
            }
        }
        itself
    }

    fn unary(&mut self, expr: &Expr, operator: &str, operand: &'t Expr) -> Kinds {
        let found = self.evaluate(operand);
        match operator {
            "!" | "typeof" => {
                self.test(&found);
                if operator == "!" { BOOLEAN } else { TEXT }
            }
            "delete" => {
                operand.member().into_iter().for_each(|member| self.delete(expr, member));
                BOOLEAN
            }
            "void" => UNDEFINED,
            "~" => WHOLE,
            _ => arithmetic(&[&found.values]),
        }
    }

    fn binary(&mut self, operator: &str, left: &'t Expr, right: &'t Expr) -> Kinds {
        let (first, second) = (self.evaluate(left), self.evaluate(right));
        let both = [&first.values, &second.values];
        match operator {
            "==" | "!=" | "===" | "!==" => {
                if both.iter().all(|side| !side.things.is_empty()) {
                    self.compared.extend(both.iter().flat_map(|side| &side.things));
                }
                for (found, side, other) in [(&first, left, right), (&second, right, left)] {
                    let is_loose_null = operator.len() == 2 && matches!(other.kind, ExprKind::Null);
                    if is_loose_null || matches!(other.kind, ExprKind::Undefined) {
                        self.test(found);
                    } else if self.may_look_past_the_edge(side) {
                        self.write(Place::At(side.id), &UNDEFINED.into());
                    }
                }
                BOOLEAN
            }
            "instanceof" => {
                let is_named =
                    right.variable().is_some_and(|it| matches!(self.tree.variables[it].role, Role::Class(_)));
                self.compared.extend(second.values.things.iter().filter(|_| !is_named));
                self.test(&first);
                BOOLEAN
            }
            "<" | "<=" | ">" | ">=" => {
                for side in [left, right].into_iter().filter(|side| is_neighbour(side)) {
                    self.write(Place::At(side.id), &(UNDEFINED | UNSET).into());
                }
                BOOLEAN
            }
            "in" => {
                self.gaps.keyed.extend(&second.values.things);
                BOOLEAN
            }
            "&" | "|" | "^" | "<<" | ">>" | ">>>" => WHOLE,
            "/" | "**" => FRACTION,
            "+" => {
                let may_join = both.iter().any(|side| side.has(TEXT | CONSTANT) || !side.things.is_empty());
                let may_add =
                    both.iter().all(|side| side.has(!(TEXT | ASTRAL)) || self.things(side).any(Thing::is_object));
                let astral = (first.values.kinds | second.values.kinds) & ASTRAL;
                (if may_join { TEXT | astral } else { 0 }) | if may_add { arithmetic(&both) } else { 0 }
            }
            _ => arithmetic(&both),
        }
    }
}

/// Sums, differences, products and remainders of whole numbers are whole.
fn arithmetic(operands: &[&Values]) -> Kinds {
    if operands.iter().all(|operand| operand.is_only(WHOLE | BOOLEAN | UNDEFINED | NULL)) { WHOLE } else { FRACTION }
}
