//! Assignments, `++` and `--`.

use super::names::method_name;
use super::*;
use crate::import::vocabulary::typed_array_conversion;

/// Stands for the target while the value is written. It is known only afterwards whether that needs a temporary.
const TARGET: &str = "\u{1}";

impl<'t> Writer<'t> {
    /// The statements, and the code for the value afterwards.
    pub(super) fn assignment(&mut self, expr: &'t Expr, assignment: &'t Assignment, is_used: bool) -> (String, Code) {
        let target = &assignment.target;
        let is_variable =
            target.variable().is_some_and(|it| matches!(self.tree.variables[it].role, Role::Plain | Role::Parameter));
        if !is_variable && target.member().is_none() {
            let what = match &target.kind {
                ExprKind::Refused(what) => what.clone(),
                _ => format!("This assigns to `{}`", self.source(target.span)),
            };
            return (format!("{};", self.refuse(target.span, &what).text), Code::unit());
        }
        let is_lenient = self.flow.is_lenient(target);
        let outer =
            self.within.current.replace(if is_lenient { Code::atom(TARGET).lenient() } else { Code::atom(TARGET) });
        let result = self.assign(expr, assignment, is_used);
        self.within.current = outer;
        result
    }

    fn assign(&mut self, expr: &'t Expr, assignment: &'t Assignment, is_used: bool) -> (String, Code) {
        let (target, member, mut before) = (&assignment.target, assignment.target.member(), String::new());
        let conversion = member.and_then(|member| self.item_conversion(member));
        let accessors = |kind| member.map(|member| self.accessor_classes(member, kind)).unwrap_or_default();
        let (setters, getters) = (accessors(MethodKind::Setter), accessors(MethodKind::Getter));
        let is_outside =
            member.is_some_and(|it| self.flow.may_be_before_start(it) || self.may_lengthen(it, assignment));
        let is_plain = setters.is_empty()
            && getters.is_empty()
            && conversion.is_none()
            && !self.flow.leaves_gap(expr)
            && !is_outside;
        let keeps_old = is_used && assignment.gives_old_value;
        let mut first = String::new();
        let (operator, value) = match &assignment.value.kind {
            ExprKind::Binary(operator, left, right) if assignment.reads_target => {
                match self.operands(operator, left, right) {
                    Ok((left, right)) if left.text == TARGET && is_plain => (*operator, right),
                    Ok((left, right)) => ("", left.binary(operator, &right)),
                    Err(whole) => ("", whole),
                }
            }
            ExprKind::Assign(inner)
                if self.is_pure(target)
                    && target
                        .parts()
                        .iter()
                        .all(|it| it.variable() != inner.target.variable() || it.variable().is_none())
                    && member.is_none_or(|it| it.key.name().is_some()) =>
            {
                let value;
                (first, value) = self.assignment(&assignment.value, inner, true);
                ("", value)
            }
            _ => ("", self.stored_value(assignment)),
        };
        let is_needed_twice = is_used || !is_plain || operator.is_empty() && assignment.reads_target;
        let (object, key) = match (member, target.variable()) {
            (Some(member), _) => self.place(member, is_needed_twice, &mut before),
            (_, variable) => (Code::atom(variable.map(|it| self.name(it)).unwrap_or_default()), String::new()),
        };
        let place = format!("{}{key}", object.text);
        let current = member.map_or(Code::atom(&place), |member| self.read(target, member, &object, &key).strict());
        let mut value = value;
        value.text = value.text.replace(TARGET, &current.at(Binding::Postfix));
        before.push_str(&if first.is_empty() { first } else { first + "\n" });
        let result = match &assignment.value.kind {
            ExprKind::Binary(sign, ..) if keeps_old && *self.values(target) == WHOLE.into() && is_plain => {
                Code::atom(&place).binary(if *sign == "+" { "-" } else { "+" }, &Code::atom("1"))
            }
            ExprKind::Binary(sign, old, _) if keeps_old => {
                let mut old = self.expr(old);
                old.text = old.text.replace(TARGET, &current.at(Binding::Postfix));
                let old = self.hold("old", old, &mut before);
                value = if operator.is_empty() { old.binary(sign, &Code::atom("1")) } else { value };
                old
            }
            _ if is_used && !is_plain => {
                value = self.hold("value", value, &mut before);
                value.clone()
            }
            _ => Code::atom(&place),
        };
        let Some(member) = member.filter(|_| !is_plain) else {
            return (format!("{before}{place} {operator}= {};", value.text), result);
        };
        if let Some(conversion) = conversion {
            value = self.helper(conversion, [value]);
        }
        let stored = self.store(expr, member, (&object, &key), value, &mut before);
        (format!("{before}{stored}"), result)
    }

    /// Whether this sets an array's `length` to what may be more than it is.
    fn may_lengthen(&self, target: &Member, assignment: &Assignment) -> bool {
        let is_shorter = assignment.value.number() == Some(0.0)
            || assignment.reads_target && matches!(assignment.value.kind, ExprKind::Binary("-", ..));
        target.key.name() == Some("length")
            && !is_shorter
            && self.flow.things(self.values(&target.object)).any(Thing::is_array)
    }

    fn stored_value(&mut self, assignment: &'t Assignment) -> Code {
        let (value, member) = (&assignment.value, assignment.target.member());
        match (member, &value.kind) {
            // Its receiver is this same object.
            (Some(member), &ExprKind::Function(id))
                if matches!(member.object.kind, ExprKind::This) && !self.flow.is_detached(id) =>
            {
                self.closure(id, false)
            }
            (Some(member), _) if self.values(&member.object).has(HOST) => self.without_null(value),
            (Some(member), _)
                if self.flow.things(self.values(&member.object)).any(Thing::is_typed_array)
                    && member.key.name().is_none() =>
            {
                self.number(value)
            }
            _ => self.expr(value),
        }
    }

    /// The object and the key of what is assigned to.
    fn place(&mut self, member: &'t Member, is_needed_twice: bool, before: &mut String) -> (Code, String) {
        let mut object = self.expr(&member.object).strict();
        if !self.is_chain(&member.object)
            || object.text.starts_with('(')
            || is_needed_twice && !self.is_pure(&member.object)
        {
            object = self.hold("target", object, before);
        }
        match &member.key {
            Key::Computed(key) if is_needed_twice && !self.is_pure(key) => {
                let index = self.index(member, key);
                (object, format!("[{}]", self.hold("index", index, before).text))
            }
            _ => (object, self.key(member)),
        }
    }

    /// Rhai assigns only through a chain that starts at a variable and has no call in it.
    fn is_chain(&self, expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::Variable(_) | ExprKind::This => true,
            ExprKind::Free(name) => self.is_builtin_value(name),
            ExprKind::Member(member) => {
                let is_field = [MethodKind::Getter, MethodKind::Plain]
                    .iter()
                    .all(|&kind| self.accessor_classes(member, kind).is_empty());
                is_field && !member.is_optional && self.is_chain(&member.object)
            }
            _ => false,
        }
    }

    pub(super) fn typed_conversion(&mut self, arrays: &Expr) -> Option<&'static str> {
        let of = |thing| if let Thing::TypedArray(_, class) = thing { typed_array_conversion(class) } else { Some("") };
        let conversions: BTreeSet<_> = self.flow.things(self.values(arrays)).filter_map(of).collect();
        if conversions.len() > 1 {
            self.warn(
                arrays.span,
                "This may be one of several kinds of array. Here numbers are stored in it as they are.",
            );
            return None;
        }
        conversions.first().copied().filter(|conversion| !conversion.is_empty())
    }

    fn item_conversion(&mut self, member: &Member) -> Option<&'static str> {
        member.key.computed().and_then(|_| self.typed_conversion(&member.object))
    }

    /// Assigns through a setter, or past the end of an array.
    fn store(
        &mut self,
        expr: &Expr,
        member: &Member,
        (object, key): (&Code, &str),
        value: Code,
        before: &mut String,
    ) -> String {
        let plain = |value: &Code| format!("{}{key} = {};", object.text, value.text);
        let Some(name) = member.key.name() else {
            let index = &key[1..key.len() - 1];
            if self.flow.may_be_before_start(member) {
                let value = self.hold("value", value, before);
                let pad = if self.flow.leaves_gap(expr) {
                    format!("{}.pad({index}, ());", object.text)
                } else {
                    String::new()
                };
                return format!("if {index} >= 0 {}", braced(&lines([pad, plain(&value)])));
            } else if !self.flow.leaves_gap(expr) {
                return plain(&value);
            }
            // The value may read the array's length, also through a call, so it comes first.
            let may_call = matches!(&expr.kind, ExprKind::Assign(it) if !self.is_pure(&it.value));
            let value =
                if may_call || value.text.contains(&object.text) { self.hold("value", value, before) } else { value };
            return format!("{}.pad({index}, ());\n{}", object.text, plain(&value));
        };
        if name == "length" && self.flow.things(self.values(&member.object)).all(Thing::is_array) {
            return format!("{};", self.helper("setLength", [object.clone(), value]).text);
        }
        let setters = self.accessor_classes(member, MethodKind::Setter);
        let set =
            |value: &Code| format!("{};", object.method(&format!("set_{}", method_name(name)), [value.clone()]).text);
        if setters.is_empty() {
            return plain(&value);
        } else if self.is_only_of(&member.object, &setters) {
            return set(&value);
        }
        let value = self.hold("value", value, before);
        format!(
            "if {} {{ {} }} else {{ {} }}",
            self.is_of_class(object.clone(), &setters, None).text,
            set(&value),
            plain(&value)
        )
    }
}
