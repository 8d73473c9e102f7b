//! Functions that are handed to a built-in, which is stricter about their parameters and results than JavaScript.

use super::*;

/// What the built-in needs back.
#[derive(Clone, Copy, PartialEq)]
pub enum Wanted {
    Anything,
    Truth,
    Number,
}

#[derive(Clone, Copy)]
pub struct Callback {
    /// How many arguments the built-in has to give.
    pub offered: usize,
    pub wanted: Wanted,
    /// Which argument is the item, and what to give for a hole in its place. `None` gives the first argument.
    pub for_hole: Option<(usize, Option<&'static str>)>,
}

impl Callback {
    pub fn new(offered: usize) -> Self {
        Self { offered, wanted: Wanted::Anything, for_hole: None }
    }

    pub fn of_array(method: &str, has_holes: bool) -> Self {
        let (offered, wanted, for_hole) = match method {
            "sort" | "toSorted" => (2, Wanted::Number, None),
            "reduce" | "reduceRight" => (4, Wanted::Anything, Some((1, None))),
            "filter" | "some" => (3, Wanted::Truth, Some((0, Some("false")))),
            "every" => (3, Wanted::Truth, Some((0, Some("true")))),
            "forEach" | "map" => (3, Wanted::Anything, Some((0, Some("()")))),
            "flatMap" => (3, Wanted::Anything, Some((0, Some("[]")))),
            _ => (3, Wanted::Truth, None),
        };
        Self { offered, wanted, for_hole: for_hole.filter(|_| has_holes) }
    }
}

impl<'t> Writer<'t> {
    pub(super) fn callback(&mut self, expr: &'t Expr, callback: Callback) -> Code {
        let functions: Vec<_> = self.flow.functions(self.values(expr)).collect();
        let Some(signature) = functions.first().map(|&first| self.flow.signature(first)) else {
            return self.without_null(expr);
        };
        let mut results = Values::default();
        functions.iter().for_each(|&function| _ = results.include(&self.flow.held(Place::Result(function))));
        let function = match expr.kind {
            ExprKind::Function(id) if callback.wanted == Wanted::Truth => {
                results = BOOLEAN.into();
                self.closure(id, true)
            }
            _ => self.expr(expr),
        };
        let fits = match callback.wanted {
            Wanted::Anything => true,
            Wanted::Truth => results.is_only(BOOLEAN),
            Wanted::Number => results.is_only(NUMBER | HOST),
        };
        if fits && !signature.packs && signature.count <= callback.offered && callback.for_hole.is_none() {
            return function;
        }
        let mut before = String::new();
        let is_named = expr.variable().is_some_and(|it| !self.tree.variables[it].is_assigned());
        let function = if is_named { function } else { self.hold("callback", function, &mut before) };
        let least = callback.for_hole.map_or(0, |hole| hole.0 + 1);
        let count = if signature.packs { callback.offered } else { signature.count.clamp(least, callback.offered) };
        let given: Vec<_> = (0..count).map(|_| Code::atom(self.names.fresh("value"))).collect();
        let mut result = function.method("call", self.fitted(given.clone(), signature));
        match callback.wanted {
            _ if fits => {}
            Wanted::Truth => result = self.truth(&results, result),
            _ => result = self.helper("toOrder", [result]),
        }
        if let Some((at, instead)) = callback.for_hole {
            let instead = instead.map_or(given[0].clone(), Code::atom);
            result = Code::atom(format!(
                "{{ {} }}",
                Code::choice(&given[at].binary("==", &Code::unit()), &instead, &result).text
            ));
        }
        Code::new(Binding::Loose, format!("|{}| {}", listed(given), result.text)).after(&before)
    }
}
