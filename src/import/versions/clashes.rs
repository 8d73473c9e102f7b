//! Renames a sketch's own `hue` or `fontWidth` where the rewritten code needs the built-in of that name.

use oxc_allocator::Allocator;
use oxc_ast::ast::*;
use oxc_ast_visit::{Visit, walk};
use oxc_span::Span;
use rustc_hash::FxHashMap;

use crate::diagnostic::Checked;
use crate::import::script::Script;

/// For each script, the edits that turn each variable or function with one of these `names` into `myName`.
pub fn renamings(scripts: &[Script], names: &[String]) -> Checked<Vec<Vec<(Span, String)>>> {
    let free_name = |name: &String| {
        let mut new = format!("my{}{}", name[..1].to_uppercase(), &name[1..]);
        while scripts.iter().any(|script| script.text.contains(&new)) {
            new.push('_');
        }
        (name.clone(), new)
    };
    let new_names = names.iter().map(free_name).collect();
    let of_script = |script: &Script| {
        let mut renamer = Renamer { new_names: &new_names, edits: Vec::new() };
        if !names.is_empty() {
            renamer.visit_program(&script.parse(&Allocator::default())?);
        }
        Ok(renamer.edits)
    };
    scripts.iter().map(of_script).collect()
}

struct Renamer<'n> {
    new_names: &'n FxHashMap<String, String>,
    edits: Vec<(Span, String)>,
}

impl Renamer<'_> {
    fn rename(&mut self, name: &str, span: Span) {
        self.edits.extend(self.new_names.get(name).map(|new| (span, new.clone())));
    }

    /// `{ hue }` has to become `{ hue: myHue }`.
    fn spell_out(&mut self, name: &str, span: Span) {
        if self.new_names.contains_key(name) {
            self.edits.push((Span::empty(span.start), format!("{name}: ")));
        }
    }
}

impl<'a> Visit<'a> for Renamer<'_> {
    fn visit_identifier_reference(&mut self, it: &IdentifierReference<'a>) {
        self.rename(&it.name, it.span);
    }

    fn visit_binding_identifier(&mut self, it: &BindingIdentifier<'a>) {
        self.rename(&it.name, it.span);
    }

    fn visit_object_property(&mut self, it: &ObjectProperty<'a>) {
        if let Some(name) = it.key.static_name().filter(|_| it.shorthand) {
            self.spell_out(&name, it.span);
        }
        walk::walk_object_property(self, it);
    }

    fn visit_binding_property(&mut self, it: &BindingProperty<'a>) {
        if let Some(name) = it.key.static_name().filter(|_| it.shorthand) {
            self.spell_out(&name, it.span);
        }
        walk::walk_binding_property(self, it);
    }

    fn visit_assignment_target_property_identifier(&mut self, it: &AssignmentTargetPropertyIdentifier<'a>) {
        self.spell_out(&it.binding.name, it.span);
        walk::walk_assignment_target_property_identifier(self, it);
    }
}
