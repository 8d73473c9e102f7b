//! Which names can stand at a place in a sketch, and what they mean there.

use std::path::Path;
use std::rc::Rc;

use lsp_types::Position;

use super::outline::{Definition, Outline, Role};
use super::workspace::File;
use crate::api::reference::{Article, articles};
use crate::api::{Owner, table};

#[derive(Clone, Copy)]
pub enum Meaning<'a> {
    Own(&'a File, &'a Definition),
    Builtin(&'static Article),
}

pub type Named<'a> = (&'a str, Meaning<'a>);

/// A place in one file of a sketch.
pub struct Caret<'a> {
    files: &'a [Rc<File>],
    pub file: &'a File,
    pub offset: usize,
}

impl<'a> Caret<'a> {
    pub fn new(files: &'a [Rc<File>], path: &Path, position: Position) -> Option<Self> {
        let file = files.iter().find(|file| file.path == path)?;
        Some(Self { files, file, offset: file.document.offset(position) })
    }

    pub fn file_at(&self, path: &Path) -> Option<&'a Rc<File>> {
        self.files.iter().find(|file| file.path == path)
    }

    /// How many tokens start before the cursor.
    pub fn tokens_before(&self) -> usize {
        self.file.document.tokens.partition_point(|token| token.span.start < self.offset)
    }

    /// The name that the cursor is in, or at either end of.
    pub fn name_token(&self) -> Option<usize> {
        let (document, next) = (&self.file.document, self.tokens_before());
        [next, next.wrapping_sub(1)].into_iter().find(|&index| {
            document.is_name(index) && {
                let span = &document.tokens[index].span;
                (span.start..=span.end).contains(&self.offset)
            }
        })
    }

    /// What the name at a token means. There are several for overloads, and for a member of an unknown class.
    pub fn meanings(&self, index: usize) -> Vec<Meaning<'a>> {
        let document = &self.file.document;
        let (name, is_called) = (document.spelling(index), document.spelling(index + 1) == "(");
        let mut own = self.file.outline.definitions.iter();
        if let Some(definition) = own.find(|it| it.span == document.tokens[index].span && it.role != Role::Field) {
            return vec![Meaning::Own(self.file, definition)];
        }
        let named = |names: Vec<Named<'a>>| names.into_iter().filter(|it| it.0 == name).map(|it| it.1).collect();
        let mut found: Vec<_> = named(self.names(index));
        if found.is_empty() && self.is_member(index) {
            found = named(self.members(None));
        }
        // A variable and a function may share a name.
        if found.iter().any(|meaning| meaning.is_callable() == is_called) {
            found.retain(|meaning| meaning.is_callable() == is_called);
        }
        match found.first() {
            Some(Meaning::Own(_, first)) if !first.role.is_callable() => found.truncate(1),
            Some(Meaning::Own(..)) if !self.is_member(index) => found.retain(|it| matches!(it, Meaning::Own(..))),
            _ => {}
        }
        found
    }

    pub fn is_member(&self, index: usize) -> bool {
        self.file.document.before(index, 1) == "."
    }

    /// What stands before a member's dot, such as `Bodies` or `ml5.tf`, unless it starts with the sketch's own variable.
    pub fn group_before(&self, member: usize) -> Option<String> {
        let document = &self.file.document;
        let dots = (1..).step_by(2).take_while(|&back| document.before(member, back) == ".");
        let mut parts: Vec<_> = dots.map(|back| document.before(member, back + 1)).collect();
        parts.reverse();
        let is_own = !self.own(|it| it.role == Role::Variable && Some(&it.name.as_str()) == parts.first()).is_empty();
        (!is_own).then(|| parts.join("."))
    }

    /// Every name that could stand at a token. Where one has several meanings, the innermost comes first.
    pub fn names(&self, index: usize) -> Vec<Named<'a>> {
        let globals = builtins(|article, _| article.owner == Owner::Global || is_constructor(article));
        if self.is_member(index) {
            let group = self.group_before(index).unwrap_or_default();
            let inside = |(name, meaning): Named<'a>| Some((name.strip_prefix(&group)?.strip_prefix('.')?, meaning));
            let statics: Vec<_> = globals.into_iter().filter_map(inside).collect();
            return if statics.is_empty() { self.members(self.lineage(index).as_deref()) } else { statics };
        }
        let is_in_scope =
            |it: &&Definition| it.scope.as_ref().is_some_and(|scope| (scope.start..=scope.end).contains(&self.offset));
        let locals = self.file.outline.definitions.iter().rev().filter(is_in_scope);
        let locals = locals.map(|local| (local.name.as_str(), Meaning::Own(self.file, local)));
        let shared = self.own(|it| it.scope.is_none() && !matches!(it.role, Role::Method | Role::Field));
        locals.chain(shared).chain(globals).collect()
    }

    /// The class of what stands before a member's dot, then its ancestors, if the text shows which it is.
    pub fn lineage(&self, member: usize) -> Option<Vec<&'a str>> {
        let class = match self.file.document.before(member, 2) {
            "this" => self.file.outline.class_at(self.offset)?,
            receiver => {
                let makers = self.outlines().flat_map(|outline| &outline.makers).filter(|it| it.0 == receiver);
                let mut classes = makers.map(|(_, maker)| self.class_made_by(maker.as_deref()?));
                let first = classes.next()??;
                classes.all(|class| class == Some(first)).then_some(first)?
            }
        };
        let mut lineage = vec![class];
        while let Some((_, parent)) = self
            .outlines()
            .flat_map(|outline| &outline.parents)
            .find(|(child, parent)| lineage.last() == Some(&child.as_str()) && !lineage.contains(&parent.as_str()))
        {
            lineage.push(parent);
        }
        Some(lineage)
    }

    fn class_made_by(&self, maker: &'a str) -> Option<&'a str> {
        let mut definitions = self.outlines().flat_map(|outline| &outline.definitions);
        match maker {
            "[" => Some("Array"),
            "color" => Some("Color"),
            "loadImage" => Some("Image"),
            _ if definitions.any(|it| it.role == Role::Class && it.name == maker) => Some(maker),
            _ => table().classes().find(|&class| class == maker.strip_prefix("create").unwrap_or(maker)),
        }
    }

    /// The fields and methods of a lineage, or of anything at all.
    fn members(&self, lineage: Option<&[&str]>) -> Vec<Named<'a>> {
        let depth = |class: &str| lineage.map_or(Some(0), |lineage| lineage.iter().position(|&it| it == class));
        let mut members = self.own(|it| {
            matches!(it.role, Role::Method | Role::Field) && it.class.as_deref().is_none_or(|it| depth(it).is_some())
        });
        members.extend(builtins(|article, name| match article.owner {
            Owner::Class(class) => depth(class).is_some() && !is_constructor(article),
            Owner::Objects => lineage.is_none(),
            Owner::Everything => true,
            Owner::Global => {
                let mut classes = table().classes().filter(|class| lineage.is_some_and(|it| it.contains(class)));
                classes.any(|class| table().function(Owner::Class(class), name).is_some_and(|it| it.is_borrowed))
            }
        }));
        members.sort_by_key(|(_, meaning)| meaning.class().and_then(depth).unwrap_or(usize::MAX));
        members
    }

    fn outlines(&self) -> impl Iterator<Item = &'a Outline> + use<'a> {
        self.files.iter().map(|file| &file.outline)
    }

    fn own(&self, wanted: impl Fn(&Definition) -> bool) -> Vec<Named<'a>> {
        let all = self.files.iter().flat_map(|file| file.outline.definitions.iter().map(move |it| (&**file, it)));
        all.filter(|(_, it)| wanted(it)).map(|(file, it)| (it.name.as_str(), Meaning::Own(file, it))).collect()
    }
}

fn builtins<'a>(wanted: impl Fn(&Article, &str) -> bool) -> Vec<Named<'a>> {
    let all = articles().iter().flat_map(|it| it.names.iter().chain(&it.aliases).map(move |&name| (name, it)));
    all.filter(|(name, article)| wanted(article, name)).map(|(name, it)| (name, Meaning::Builtin(it))).collect()
}

pub fn is_constructor(article: &Article) -> bool {
    matches!(article.owner, Owner::Class(class) if article.names == [class])
}

impl Role {
    fn is_callable(self) -> bool {
        !matches!(self, Self::Variable | Self::Field)
    }
}

impl<'a> Meaning<'a> {
    fn class(self) -> Option<&'a str> {
        match self {
            Self::Own(_, definition) => definition.class.as_deref(),
            Self::Builtin(Article { owner: Owner::Class(class), .. }) => Some(class),
            Self::Builtin(_) => None,
        }
    }

    pub fn is_callable(self) -> bool {
        match self {
            Self::Own(_, definition) => definition.role.is_callable(),
            Self::Builtin(article) => article.usage.iter().any(|usage| usage.ends_with(')')),
        }
    }

    /// Each way to call it, or the line that gives a variable its value.
    pub fn usage(self) -> Vec<String> {
        match self {
            Self::Own(_, Definition { name, class, parameters, .. }) if self.is_callable() => {
                let class = class.as_ref().map(|class| format!("{class}.")).unwrap_or_default();
                vec![format!("{class}{name}({})", parameters.join(", "))]
            }
            Self::Own(file, it) => vec![file.document.line_at(it.span.start).trim().chars().take(120).collect()],
            Self::Builtin(article) => article.usage.clone(),
        }
    }

    pub fn summary(self) -> String {
        match self {
            Self::Own(file, definition) => file.document.comment_above(definition.span.start),
            Self::Builtin(article) => article.summary.to_owned(),
        }
    }
}
