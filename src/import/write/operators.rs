//! Operators.

use super::conversions::PRINTABLE;
use super::*;
use crate::import::libraries::library_class;
use crate::import::vocabulary::{global_function, is_among};

impl<'t> Writer<'t> {
    pub(super) fn unary(&mut self, operator: &str, operand: &'t Expr) -> Code {
        match (operator, operand.member()) {
            ("!", _) => self.condition(operand).prefixed("!"),
            ("-", _) => self.number(operand).prefixed("-"),
            ("+", _) if self.values(operand).has(UNDEFINED) && !matches!(operand.kind, ExprKind::Current) => {
                self.number_of(operand)
            }
            ("+", _) => self.number(operand),
            ("~", _) => self.bits(operand).binary("^", &Code::atom("-1")),
            ("typeof", _) if let Some(name) = operand.free_name().filter(|name| !self.is_builtin_value(name)) => {
                Code::atom(quoted(match name {
                    _ if is_among("p5 Matter toxi ml5 Math JSON", name) => {
                        if name == "p5" {
                            "function"
                        } else {
                            "object"
                        }
                    }
                    _ if global_function(name).is_some() => "function",
                    _ => "undefined",
                }))
            }
            ("typeof", _) => {
                let code = self.with_null(operand);
                self.helper("typeOf", [code])
            }
            ("delete", Some(member)) => Code::atom("true").after(&self.deletion(member)),
            ("delete", None) => Code::atom("false"),
            _ => Code::unit().after(&self.effect(operand)),
        }
    }

    pub(super) fn logical(&mut self, expr: &'t Expr, operator: &str, left: &'t Expr, right: &'t Expr) -> Code {
        let values = self.values(left);
        match operator {
            "??" => return self.without_null(left).or(&self.expr(right)),
            DEFAULT => {
                self.needs_distinct_null |= values.has(NULL);
                return self.expr(left).or(&self.expr(right));
            }
            _ if [left, right].iter().all(|side| *self.values(side) == BOOLEAN.into()) => return self.condition(expr),
            _ => {}
        }
        let (mut before, first) = (String::new(), self.expr(left));
        let first = self.reusable("first", left, first, &mut before);
        let (test, other) = (self.truth(values, first.clone()), self.expr(right));
        if operator == "||" {
            Code::choice(&test, &first.strict(), &other)
        } else {
            Code::choice(&test, &other, &first)
        }
        .after(&before)
    }

    pub(super) fn binary(&mut self, operator: &str, left: &'t Expr, right: &'t Expr) -> Code {
        match operator {
            "==" | "!=" | "===" | "!==" => self.equality(operator, left, right),
            "in" => self.has_key(left, right),
            "instanceof" => self.instance_of(left, right),
            _ => self.operands(operator, left, right).map_or_else(|whole| whole, |(a, b)| a.binary(operator, &b)),
        }
    }

    /// The operands for Rhai's own operator, or failing that the code for the whole operation.
    pub(super) fn operands(&mut self, operator: &str, left: &'t Expr, right: &'t Expr) -> Result<(Code, Code), Code> {
        let sides = [self.values(left), self.values(right)];
        let is_text = |side: &&Values| side.has(TEXT | CONSTANT) && side.is_only(TEXT | ASTRAL | CONSTANT);
        let may_be_text = |side: &&Values| side.has(TEXT | CONSTANT) || !side.things.is_empty();
        let exact = |writer: &mut Self, helper| {
            let both = [writer.with_null(left), writer.with_null(right)];
            writer.helper(helper, both)
        };
        match operator {
            "+" if sides.iter().any(is_text) && !sides.iter().any(|side| self.has_value_of(side)) => {
                Ok((self.text(left), self.text(right)))
            }
            "+" if !sides.iter().any(may_be_text) => Ok((self.number(left), self.number(right))),
            "+" if sides.iter().all(|side| side.is_only(PRINTABLE & !BOOLEAN)) => {
                Ok((self.expr(left), self.expr(right)))
            }
            "+" => Err(exact(self, "plus")),
            "<" | "<=" | ">" | ">="
                if sides.iter().all(|side| side.has(TEXT) && side.is_only(TEXT | ASTRAL | UNDEFINED)) =>
            {
                Ok((self.expr(left), self.expr(right)))
            }
            "<" | "<=" | ">" | ">=" if sides.iter().all(may_be_text) => Ok((exact(self, "order"), Code::atom("0"))),
            "&" | "|" | "^" | "<<" | ">>" => Ok((self.bits(left), self.bits(right))),
            ">>>" => {
                let both = [self.bits(left), self.bits(right)];
                Err(self.helper("shiftInZeros", both))
            }
            _ => Ok((self.number(left), self.number(right))),
        }
    }

    fn has_value_of(&self, values: &Values) -> bool {
        !self.flow.dispatch(values, "valueOf").functions.is_empty()
    }

    fn equality(&mut self, operator: &str, left: &'t Expr, right: &'t Expr) -> Code {
        let (spelling, is_loose, (a, b)) =
            (&operator[..2], operator.len() == 2, (self.values(left), self.values(right)));
        let is_nothing = |side: &Expr| matches!(side.kind, ExprKind::Null | ExprKind::Undefined);
        if let Some(member) = left.member().filter(|member| member.key.name() == Some("constructor"))
            && let Some(Role::Class(class)) = right.variable().map(|variable| self.tree.variables[variable].role)
        {
            let name = Code::atom(quoted(&self.class_name(class)));
            return Code::call("type_of", [self.expr(&member.object)]).binary(spelling, &name);
        }
        if let Some(code) = self.type_test(spelling, left, right) {
            return code;
        }
        if !(is_loose || a.has(HOST) && is_nothing(right)) {
            self.compare_strictly(a, b);
            return self.expr(left).binary(spelling, &self.expr(right));
        }
        // Text that is no number never equals one.
        let is_word = |side: &Expr| {
            side.text().is_some_and(|text| {
                text.contains(|it: char| it.is_alphabetic() && !"abcdefABCDEFxXoOInity".contains(it))
                    || text.starts_with(char::is_alphabetic) && text != "Infinity"
            })
        };
        let converts = |x: &Values, y: &Values, side: &Expr| {
            x.has(TEXT) && y.has(NUMBER | BOOLEAN | HOST) && !is_word(side)
                || x.has(BOOLEAN) && y.has(NUMBER | HOST)
                || self.flow.things(x).any(|it| it.is_array() || it == Thing::Date) && y.has(NUMBER | BOOLEAN | TEXT)
                || y.has(NUMBER | BOOLEAN | TEXT)
                    && (self.has_value_of(x) || !self.flow.dispatch(x, "toString").functions.is_empty())
        };
        if !is_loose || !converts(a, b, left) && !converts(b, a, right) {
            return self.without_null(left).binary(spelling, &self.without_null(right));
        }
        let is_plain = |side: &Values| side.is_only(NUMBER | BOOLEAN | TEXT | ASTRAL | HOST);
        if is_plain(a) && is_plain(b) && !(a.has(TEXT) && b.has(TEXT)) {
            return self.number(left).binary(spelling, &self.number(right));
        }
        let both = [self.without_null(left), self.without_null(right)];
        let equal = self.helper("looselyEquals", both);
        if spelling == "==" { equal } else { equal.prefixed("!") }
    }

    /// `typeof x == "number"` and the like.
    fn type_test(&mut self, spelling: &str, left: &'t Expr, right: &Expr) -> Option<Code> {
        let ExprKind::Unary("typeof", operand) = &left.kind else { return None };
        let kind = match right.text().filter(|_| operand.free_name().is_none())? {
            "undefined" => return Some(self.with_null(operand).binary(spelling, &Code::unit())),
            "boolean" => "bool",
            "function" => "Fn",
            same @ ("number" | "string") => same,
            _ => return None,
        };
        Some(Code::call("type_of", [self.expr(operand)]).binary(spelling, &Code::atom(quoted(kind))))
    }

    fn has_key(&mut self, key: &'t Expr, object: &'t Expr) -> Code {
        let values = self.values(object);
        let inherits = |thing| matches!(thing, Thing::Instance(class) if self.tree.lineage(class).any(|it| self.tree.classes[it].methods.keys().any(|method| method.0 != "constructor" && key.text().is_none_or(|name| name == method.0))));
        let is_inherited = self.flow.things(values).any(inherits);
        let (name, code) = (self.property_key(key), self.expr(object));
        if is_inherited {
            self.helper("hasMember", [code, name])
        } else if self.flow.things(values).any(Thing::is_array) && !self.flow.is_dictionary(values) {
            let has = if self.has_holes(object) { "hasItem" } else { "hasIndex" };
            self.helper(has, [code, name])
        } else {
            name.binary("in", &code)
        }
    }

    fn descendants(&self, ancestor: ClassId) -> Vec<ClassId> {
        let classes = &self.tree.classes;
        let descends = |&candidate: &ClassId| {
            let linked =
                std::iter::successors(Some(candidate), |&it| classes[it].parent.filter(|_| !classes[it].is_unlinked));
            linked.take(classes.len()).any(|it| it == ancestor)
        };
        (0..classes.len()).filter(descends).collect()
    }

    /// `instanceof` with a class that is held in a variable or a field.
    fn instance_of_any(&mut self, value: &'t Expr, class: &'t Expr) -> Code {
        let (mut before, given, kind) = (String::new(), self.expr(value), self.expr(class));
        let (given, kind) =
            (self.reusable("value", value, given, &mut before), self.reusable("kind", class, kind, &mut before));
        let mut tests = Vec::new();
        for thing in self.flow.things(self.values(class)) {
            let Thing::Class(id) = thing else {
                return self.refuse(class.span, "This asks for a class that is not the sketch's own");
            };
            let is_it = kind.binary("==", &self.variable(self.tree.classes[id].variable));
            tests.push(is_it.binary("&&", &self.is_of_class(given.clone(), &self.descendants(id), None)));
        }
        tests.into_iter().reduce(|all, test| all.binary("||", &test)).unwrap_or(Code::atom("false")).after(&before)
    }

    fn instance_of(&mut self, value: &'t Expr, class: &'t Expr) -> Code {
        let tree = self.tree;
        let library = class.free_name().and_then(library_class);
        if self.flow.things(self.values(class)).any(|it| matches!(it, Thing::Class(id) if tree.extends_vector(id))) {
            return self.refuse(class.span, "This tells one kind of vector from another");
        }
        let classes = match class.variable().map(|variable| tree.variables[variable].role) {
            Some(Role::Class(own)) => self.descendants(own),
            _ if class.free_name().is_none() => return self.instance_of_any(value, class),
            _ => (0..tree.classes.len())
                .filter(|&it| library.is_some() && tree.library_ancestor(it).and_then(library_class) == library)
                .collect(),
        };
        let builtin = match (class.free_name(), library) {
            (_, Some(class)) => Some(class.name()),
            (Some("Object"), _) => {
                let code = self.without_null(value);
                return self.helper("isObject", [code]);
            }
            (Some("Array"), _) => Some("array"),
            (Some("Function"), _) => Some("Fn"),
            (Some(name), _) => crate::api::table().classes().find(|&known| known == name.trim_start_matches("p5.")),
            _ => None,
        };

        if classes.is_empty() && builtin.is_none() {
            return self.refuse(class.span, "This asks for a class that is neither the sketch's own nor built in");
        }
        let code = self.expr(value);
        self.is_of_class(code, &classes, builtin)
    }

    pub(super) fn is_of_class(&mut self, value: Code, classes: &[ClassId], builtin: Option<&str>) -> Code {
        let own = classes.iter().map(|&class| quoted(&self.class_name(class)));
        let (names, kind): (Vec<_>, _) = (own.chain(builtin.map(quoted)).collect(), Code::call("type_of", [value]));
        match &names[..] {
            [only] => kind.binary("==", &Code::atom(only)),
            _ => kind.binary("in", &Code::atom(format!("[{}]", names.join(", ")))),
        }
    }
}
