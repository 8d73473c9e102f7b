//! Calls of the sketch's own functions, methods and classes. Each is given exactly the arguments that it takes.

use oxc_ast::ast::*;
use oxc_span::GetSpan;

use super::builtins::builtin_methods;
use super::expressions::{field_name, is_pure};
use super::facts::name_of;
use super::libraries::{is_library_path, library_class};
use super::operators::POSTFIX;
use super::writer::{Writer, identifier};

impl Writer<'_> {
    /// The arguments, made up to `count` with `()` or cut down to it.
    pub fn arguments(&mut self, arguments: &[Argument], count: Option<usize>) -> String {
        let mut texts = Vec::new();
        for (index, argument) in arguments.iter().enumerate() {
            match (argument, argument.as_expression(), count) {
                (_, Some(extra), Some(count)) if index >= count && is_pure(extra) => {}
                (_, Some(extra), Some(count)) if index >= count => {
                    self.warn(extra.span(), "Nothing takes this argument, so it is left out and not evaluated.")
                }
                (_, Some(given), _) => texts.push(self.expression(given, 0)),
                (Argument::SpreadElement(spread), _, Some(count))
                    if index + 1 == arguments.len() && is_pure(&spread.argument) =>
                {
                    let items = self.expression(&spread.argument, POSTFIX);
                    texts.extend((0..count.saturating_sub(index)).map(|at| format!("{items}[{at}] ?? ()")));
                }
                _ => texts.push(self.refuse(argument.span(), "This spreads an array over arguments")),
            }
        }
        texts.resize(count.unwrap_or(texts.len()), "()".to_owned());
        texts.join(", ")
    }

    /// How many parameters a method has, if all of that name agree and none is built in.
    pub fn method_parameters(&self, name: &str) -> Option<usize> {
        let counts = self
            .facts
            .methods
            .get(name)
            .filter(|counts| counts.len() == 1 && builtin_methods(name).next().is_none())?;
        counts.first().copied()
    }

    fn call_parent(&mut self, call: &CallExpression, method: &str, arguments: &[Argument]) -> String {
        let parent = self.within.class.as_ref().and_then(|class| self.facts.classes.get(class)?.parent.as_deref());
        if parent.is_none() || self.within.method.as_deref() != Some(method) {
            return self.refuse(call.span, "This calls a parent's method from a method of another name");
        }
        let count = if method == "constructor" {
            parent.and_then(|parent| self.facts.constructor_of(parent))
        } else {
            self.facts
                .lineage(parent.unwrap_or_default())
                .find_map(|class| class.methods.get(method).copied())
                .or(self.method_parameters(method))
        };
        format!("this.inherited({})", self.arguments(arguments, count))
    }

    pub fn call(&mut self, call: &CallExpression) -> String {
        let arguments = &call.arguments[..];
        match (&call.callee, call.callee.as_member_expression()) {
            _ if call.optional => self.refuse(call.span, "This is an optional call"),
            (Expression::Super(_), _) => self.call_parent(call, "constructor", arguments),
            (Expression::Identifier(name), _) if self.is_variable(&name.name) => {
                let hidden = if self.facts.functions.contains_key(name.name.as_str()) { ".call" } else { "" };
                format!("{}{hidden}({})", identifier(&name.name), self.arguments(arguments, None))
            }
            (Expression::Identifier(name), _) => match self.facts.functions.get(name.name.as_str()) {
                Some(&(count, _)) => format!("{}({})", identifier(&name.name), self.arguments(arguments, Some(count))),
                None => self.call_builtin(&name.name, arguments, call.span),
            },
            (_, Some(member)) if !member.is_computed() => self.call_member(call, member),
            (callee, _) => format!("{}.call({})", self.expression(callee, POSTFIX), self.arguments(arguments, None)),
        }
    }

    fn call_member(&mut self, call: &CallExpression, member: &MemberExpression) -> String {
        let (object, name, arguments) = (member.object(), field_name(member), &call.arguments[..]);
        let owner = name_of(object).unwrap_or_default();
        if let Some(function) = self.static_member(member) {
            let count = self.facts.classes.get(&owner).and_then(|class| *class.statics.get(name)?);
            return format!("{function}({})", self.arguments(arguments, count));
        }
        match (object, name, arguments) {
            (Expression::Super(_), ..) => return self.call_parent(call, name, arguments),
            (Expression::Identifier(_), "call", [Argument::ThisExpression(_), rest @ ..])
                if self.facts.classes.contains_key(&owner) || library_class(&owner).is_some() =>
            {
                return self.call_parent(call, "constructor", rest);
            }
            (_, "call", [Argument::ThisExpression(_), rest @ ..])
                if self.source(object.span()).contains(".prototype.") =>
            {
                return self.call_parent(call, &owner, rest);
            }
            _ => {}
        }
        if let Some(text) = self.call_library(call, member) {
            return text;
        }
        let receiver = format!("{}{}", self.expression(object, POSTFIX), if member.optional() { "?" } else { "" });
        if self.facts.methods.contains_key(name)
            || self.facts.fields.contains(name) && builtin_methods(name).next().is_none()
        {
            return format!(
                "{receiver}.{}({})",
                identifier(name),
                self.arguments(arguments, self.method_parameters(name))
            );
        }
        self.call_builtin_method(&receiver, name, call)
    }

    pub fn construct(&mut self, new: &NewExpression) -> String {
        let class = match &new.callee {
            Expression::Identifier(class) => class.name.as_str(),
            other => self.source(other.span()),
        };
        match class {
            class if self.facts.classes.contains_key(class) => {
                format!("{}({})", identifier(class), self.arguments(&new.arguments, self.facts.constructor_of(class)))
            }
            path if is_library_path(path) => self.call_path(path, &new.arguments, new.span),
            "p5.Vector" => self.call_builtin("createVector", &new.arguments, new.span),
            "p5.Table" | "p5.TableRow" => self.call_builtin(&class["p5.".len()..], &new.arguments, new.span),
            "Array" => self.call_builtin("Array", &new.arguments, new.span),
            "Object" if new.arguments.is_empty() => "#{}".to_owned(),
            "Error" => self.arguments(&new.arguments, Some(1)),
            "p5" => self.refuse(new.span, "This is p5's instance mode"),
            other => self.refuse(new.span, &format!("This makes a `{other}`")),
        }
    }
}
