//! Words the full paths that `unpack` leaves in place of a library's names.

use oxc_ast::ast::*;

use super::aliases::ROOTS;
use super::helpers::helper_parameters;
use crate::api::{Entry, Owner, table};
use crate::import::expressions::field_name;
use crate::import::facts::name_of;
use crate::import::operators::POSTFIX;
use crate::import::writer::Writer;

pub fn is_library_path(name: &str) -> bool {
    ROOTS.iter().any(|root| name.split('.').next() == Some(root.0))
}

/// A path without its library's namespaces: `Bodies.circle`, `Vec2D` or `ml5.neuralNetwork`.
pub fn builtin_name(path: &str) -> &str {
    match path.split_once('.') {
        Some(("Matter", name)) => name,
        // The 3D behaviours share their names with the 2D ones.
        Some(("toxi", name)) if !name.starts_with("physics3d") => name.trim_start_matches(|c: char| !c.is_uppercase()),
        _ => path,
    }
}

/// The function or the constructor that a path stands for.
fn builtin(path: &str) -> Option<Entry> {
    let name = Some(builtin_name(path)).filter(|name| is_library_path(path) && table().library(name).is_some())?;
    let class = table().classes().find(|&class| class == name);
    class
        .and_then(|class| table().function(Owner::Class(class), "constructor"))
        .or(table().function(Owner::Global, name))
}

/// The constructor of the built-in class that a path stands for.
pub fn library_class(path: &str) -> Option<Entry> {
    builtin(path).filter(|entry| entry.owner != Owner::Global)
}

/// `Vector_add` for `Matter.Vector.add`, with its number of parameters.
fn helper(path: &str) -> Option<(String, usize)> {
    let name = path.strip_prefix("Matter.").unwrap_or(path).replace('.', "_");
    helper_parameters(&name).map(|count| (name, count))
}

impl Writer<'_> {
    /// Reports a part of a library that is not built in.
    pub fn refuse_path(&mut self, path: &str, span: Span) -> String {
        let name = builtin_name(path);
        let is_known = builtin(path).is_some() || table().members_of(name).next().is_some() || !path.contains('.');
        let (what, hint) = match is_known {
            true => (format!("This uses `{path}` as a value"), "Call it, or one of its functions, by name.".to_owned()),
            false => (format!("This uses `{path}`"), table().hint_for_missing(path, name)),
        };
        let text = self.refuse(span, &what);
        self.written.problems.last_mut().into_iter().for_each(|problem| problem.hint = Some(hint.clone()));
        text
    }

    /// A library's function that is passed on, and not called.
    pub fn library_value(&mut self, path: &str, span: Span) -> String {
        match (helper(path), builtin(path)) {
            (Some((name, 1)), _) => {
                self.written.helpers.insert(name.clone());
                name
            }
            (_, Some(entry)) if entry.accepts(1) => format!("(|value| {}(value))", builtin_name(path)),
            _ => self.refuse_path(path, span),
        }
    }

    /// A call of a library's function or class, with or without `new`.
    pub fn call_path(&mut self, path: &str, arguments: &[Argument], span: Span) -> String {
        if let Some(entry) = builtin(path) {
            let name = builtin_name(path);
            let given = self.accepted(name, &[entry], arguments, span);
            return format!("{name}({})", if given == "()" && entry.accepts(0) { "" } else { &given });
        }
        match (path, helper(path)) {
            ("Matter.Vector.create", _) => format!("createVector({})", self.arguments(arguments, None)),
            ("ml5.tf.ready", _) => "()".to_owned(),
            (_, Some((name, count))) => {
                self.written.helpers.insert(name.clone());
                // These put their result in a further argument, if there is one.
                let has_target = matches!(&*name, "Vector_add" | "Vector_sub" | "Vector_rotate" | "Vector_rotateAbout")
                    && arguments.len() > count;
                if !has_target {
                    return format!("{name}({})", self.arguments(arguments, Some(count)));
                }
                self.written.helpers.insert("Vector_into".to_owned());
                let (given, target) = arguments.split_at(count);
                format!("Vector_into({name}({}), {})", self.arguments(given, None), self.arguments(target, Some(1)))
            }
            _ => self.refuse_path(path, span),
        }
    }

    /// `promise.then(callback)`, for the promises of ml5. Here their results are ready at once.
    pub fn call_then(&mut self, call: &CallExpression, member: &MemberExpression) -> Option<String> {
        let (Expression::CallExpression(promise), "then") = (member.object(), field_name(member)) else { return None };
        let (callback, maker) = (call.arguments.first()?.as_expression()?, name_of(&promise.callee)?);
        let has_result = table().function(Owner::Class("NeuralNetwork"), &maker).is_some();
        if self.facts.methods.contains_key("then") || !(has_result || maker.starts_with("ml5.")) {
            return None;
        }
        let (result, callback) = (self.call(promise), self.expression(callback, POSTFIX));
        Some(if has_result { format!("[{result}].forEach({callback})") } else { format!("{callback}.call()") })
    }
}
