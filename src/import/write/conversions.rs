//! JavaScript's implicit conversions, spelt out wherever a value may need one.

use super::*;

/// What joins a string here as it does in JavaScript.
pub const PRINTABLE: Kinds = TEXT | ASTRAL | NUMBER | BOOLEAN | CONSTANT | HOST;
/// What is a number, or else stops arithmetic with an error.
pub const NUMERIC: Kinds = NUMBER | HOST | UNDEFINED;

impl<'t> Writer<'t> {
    pub(super) fn null(&mut self) -> Code {
        self.helpers.insert("Null".to_owned());
        Code::atom("null")
    }

    /// Code in which `null` is an object, and only `undefined` is `()`.
    pub(super) fn with_null(&mut self, expr: &'t Expr) -> Code {
        let (values, code) = (self.values(expr), self.expr(expr));
        if self.is_null_distinct || !values.has(NULL) {
            return code;
        }
        self.needs_distinct_null |= values.has(UNDEFINED);
        if let ExprKind::Null = expr.kind { self.null() } else { code.or(&self.null()) }
    }

    /// Code in which `null` is `()`, as the built-ins want it.
    pub(super) fn without_null(&mut self, expr: &'t Expr) -> Code {
        if let ExprKind::Null = expr.kind {
            return Code::unit();
        }
        let code = self.expr(expr);
        self.drop_null(self.values(expr), code)
    }

    pub(super) fn drop_null(&mut self, values: &Values, code: Code) -> Code {
        if self.is_null_distinct && values.has(NULL) { self.helper("orNothing", [code]) } else { code }
    }

    /// The result of a built-in that gives `()` where JavaScript's gives `null`.
    pub(super) fn restore_null(&mut self, code: Code) -> Code {
        if self.is_null_distinct { code.or(&self.null()) } else { code }
    }

    pub(super) fn is_number(&self, values: &Values) -> bool {
        // Where `()` may be either, arithmetic on it stops with an error.
        let is_either = !self.is_null_distinct && values.has(UNDEFINED);
        values.is_only(NUMERIC | if is_either { NULL } else { 0 }) && (values.is_empty() || !values.is_only(NULLISH))
    }

    pub(super) fn number(&mut self, expr: &'t Expr) -> Code {
        if self.is_number(self.values(expr)) { self.expr(expr) } else { self.number_of(expr) }
    }

    pub(super) fn number_of(&mut self, expr: &'t Expr) -> Code {
        let values = self.values(expr);
        if values.is_only(NUMBER | HOST | UNDEFINED | UNSET) && values.has(UNDEFINED) {
            self.expr(expr).or(&Code::atom("NaN"))
        } else if values.is_only(NUMBER | HOST | NULL) && values.has(NULL) && !self.is_null_distinct {
            self.expr(expr).or(&Code::atom("0"))
        } else if values.has(NULL) || self.flow.things(values).any(|thing| thing != Thing::Date) {
            let code = self.with_null(expr);
            self.helper("toNumber", [code])
        } else {
            Code::call("Number", [self.expr(expr)])
        }
    }

    /// An argument of a vector's function, which takes `undefined` as 0.
    pub(super) fn axis(&mut self, argument: &'t Expr) -> Code {
        let (values, code) = (self.values(argument), self.without_null(argument));
        if values.has(UNDEFINED) && values.things.is_empty() { code.or(&Code::atom("0")) } else { code }
    }

    /// JavaScript's bit operators drop a fraction, and ours refuse one.
    pub(super) fn bits(&mut self, expr: &'t Expr) -> Code {
        let values = self.values(expr);
        if values.is_only(WHOLE) && !self.may_be_nan(expr) {
            return self.expr(expr);
        }
        let number = if values.has(UNDEFINED) { self.number_of(expr) } else { self.number(expr) };
        self.helper("toWhole", [number])
    }

    /// Whether it is worked out in a way that can give NaN, which a bit operator takes as 0.
    fn may_be_nan(&self, expr: &Expr) -> bool {
        matches!(&expr.kind, ExprKind::Call(call) if call.callee.free_name() == Some("parseInt"))
    }

    /// A value that can be joined to a string.
    pub(super) fn text(&mut self, expr: &'t Expr) -> Code {
        let values = self.values(expr);
        if values.is_only(PRINTABLE) {
            self.expr(expr)
        } else if values.is_only(PRINTABLE | UNDEFINED | UNSET) {
            self.expr(expr).or(&Code::atom(quoted("undefined")))
        } else if values.is_only(PRINTABLE | NULL) && !self.is_null_distinct {
            self.expr(expr).or(&Code::atom(quoted("null")))
        } else {
            self.text_of(expr)
        }
    }

    pub(super) fn text_of(&mut self, expr: &'t Expr) -> Code {
        let code = self.with_null(expr);
        self.helper("toText", [code])
    }

    /// An expression as `true` or `false`, by JavaScript's rules.
    pub(super) fn condition(&mut self, expr: &'t Expr) -> Code {
        match &expr.kind {
            ExprKind::Logical(operator @ ("&&" | "||"), left, right) => {
                self.condition(left).binary(operator, &self.condition(right))
            }
            _ => {
                let code = self.expr(expr);
                self.truth(self.values(expr), code)
            }
        }
    }

    pub(super) fn truth(&mut self, values: &Values, code: Code) -> Code {
        if values.kinds == BOOLEAN && values.things.is_empty() {
            code
        } else {
            Code::call("boolean", [self.drop_null(values, code)])
        }
    }

    /// Notes a strict comparison, which may tell `null` from `undefined`.
    pub(super) fn compare_strictly(&mut self, a: &Values, b: &Values) {
        self.needs_distinct_null |= a.has(NULL) && b.has(UNDEFINED) || a.has(UNDEFINED) && b.has(NULL);
    }

    /// Everything that can be reached from a value through its fields and items.
    pub(super) fn contents(&self, values: &Values) -> Values {
        let (mut all, mut queue) = (values.clone(), values.things.to_vec());
        while let Some(thing) = queue.pop() {
            for inner in [Place::Items(thing), Place::Fields(thing)].map(|place| self.flow.held(place)) {
                queue.extend(inner.things.iter().filter(|thing| all.things.binary_search(thing).is_err()));
                all.include(&inner);
            }
        }
        all
    }

    /// What the arrays among some values hold.
    pub(super) fn items_of(&self, arrays: &Values) -> Values {
        let mut items = Values::default();
        let arrays = arrays.things.iter().filter(|&&thing| self.flow.thing(thing).is_array());
        arrays.for_each(|&array| _ = items.include(&self.flow.held(Place::Items(array))));
        items
    }

    /// Whether an array may have holes, which are `()` here, and must be skipped.
    pub(super) fn has_holes(&mut self, array: &Expr) -> bool {
        let items = self.items_of(self.values(array));
        self.needs_distinct_null |= items.has(HOLE) && items.has(NULL);
        if items.has(HOLE) && items.has(UNDEFINED) {
            self.warn(
                array.span,
                "This array may have gaps, which are skipped. Here an item that is `undefined` is skipped too.",
            );
        }
        items.has(HOLE)
    }
}
