//! Hints for names that a sketch never defines.
//!
//! They are worked out when a mistake is reported, so loading a sketch does not pay for them.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::api::{Owner, table};
use crate::canvas::Color;
use crate::script::ir::program::Program;
use crate::script::resolve::dictionary::Dictionary;
use crate::value::{Cause, Fault, nearest};

/// The names that one program defines, indexed for any number of hints.
pub struct Suggestions<'a> {
    variables: Dictionary<'a>,
    functions: Dictionary<'a>,
    /// Every name that follows `this.` in the source.
    own_fields: FxHashSet<&'a str>,
    /// The first class that has a method of each name.
    method_classes: FxHashMap<&'a str, &'a str>,
}

impl<'a> Suggestions<'a> {
    pub fn new(program: &'a Program) -> Self {
        let (defined, classes) = (&program.defined, &program.defined.classes);
        let makeable = classes.by_name.iter().filter(|(_, class)| classes.has_instances(**class)).map(|(name, _)| name);
        let after_this = program.sources.iter().flat_map(|source| source.text.split("this.").skip(1));
        let methods = classes
            .by_id
            .values()
            .rev()
            .flat_map(|class| class.methods.keys().map(|method| (method.as_str(), class.name.as_str())));
        Self {
            variables: defined.globals.keys().map(String::as_str).collect(),
            functions: defined.functions.keys().chain(makeable).map(String::as_str).collect(),
            own_fields: after_this
                .filter_map(|rest| rest.split(|c: char| !c.is_alphanumeric() && c != '_').next())
                .collect(),
            method_classes: methods.collect(),
        }
    }

    /// The best hint for a fault, which is its own unless it is about an unknown name.
    pub fn hint(&self, fault: &Fault) -> Option<String> {
        let better = match &fault.cause {
            Cause::UnknownVariable { name, nearest_local, is_in_method } => {
                self.for_variable(name, nearest_local.as_deref(), *is_in_method)
            }
            Cause::UnknownFunction { name } => self.for_function(name),
            _ => None,
        };
        better.or_else(|| fault.hint.clone())
    }

    fn for_variable(&self, name: &str, nearest_local: Option<&str>, is_in_method: bool) -> Option<String> {
        if is_in_method && self.own_fields.contains(name) {
            return Some(format!("For the object's field, write `this.{name}`."));
        }
        let own = nearest(name, self.variables.near(name).into_iter().chain(nearest_local));
        if let Some(color) = as_color(name) {
            let otherwise = match own {
                Some(own) => format!("Or did you mean `{own}`?"),
                None => format!("For a variable, declare it with `let {name} = …;`."),
            };
            return Some(format!("For the colour, use quotes: \"{color}\". {otherwise}"));
        }
        let built_in = table().variables.keys().chain(table().constants.keys()).copied();
        // `body` is a variable that was never declared, and not a slip for `Body`.
        let is_capital = |text: &str| text.starts_with(char::is_uppercase);
        let groups = table().groups().filter(|group| is_capital(group) == is_capital(name));
        match nearest(name, built_in.chain(groups).map(|name| -> &str { name }).chain(own)) {
            Some(meant) => Some(format!("Did you mean `{meant}`?")),
            None => misspelt_color(name).map(|color| format!("Did you mean the colour \"{color}\", in quotes?")),
        }
    }

    fn for_function(&self, name: &str) -> Option<String> {
        if let Some(class) = self.method_classes.get(name) {
            return Some(format!("It is a method of `{class}`, so call it on an object: `thing.{name}(…)`."));
        }
        let built_in = table().function_names(Owner::Global).map(|name| -> &str { name });
        let meant = nearest(name, self.functions.near(name).into_iter().chain(built_in))?;
        Some(format!("Did you mean `{meant}`?"))
    }
}

/// The string for a colour's name or a six-digit code that was typed as if it were a variable.
fn as_color(name: &str) -> Option<String> {
    let word = name.to_lowercase().replace('_', "");
    if word.chars().all(|c| c.is_ascii_hexdigit()) {
        return (word.len() == 6).then(|| format!("#{word}"));
    }
    Color::parse(&word).map(|_| word)
}

/// Short words are left alone, since too many of them are one letter from a colour.
fn misspelt_color(name: &str) -> Option<&'static str> {
    nearest(name, Color::names()).filter(|color| name.len() > 4 && strsim::osa_distance(name, color) == 1)
}
