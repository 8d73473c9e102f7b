//! Completion, hover, signature help and go to definition.

use indexmap::{IndexMap, IndexSet};
use lsp_types::{
    CompletionItem, CompletionItemKind as ItemKind, Documentation, Hover, HoverContents, Location, MarkupContent,
    MarkupKind, ParameterInformation, ParameterLabel, SignatureHelp, SignatureInformation,
};

use super::names::{Caret, Meaning, is_constructor};
use super::outline::Role;
use super::tokens::KEYWORDS;
use crate::api::{CALLBACKS, Owner, table};
use crate::script::{identity, imported_path};
use crate::value::known_names;

/// The editor narrows the list down to what has been typed.
pub fn completion(cursor: &Caret) -> Vec<CompletionItem> {
    let document = &cursor.file.document;
    if document.is_in_literal(cursor.offset) {
        return Vec::new();
    }
    let next = cursor.tokens_before();
    let is_in_word = document.text[..cursor.offset].ends_with(|c: char| c.is_alphanumeric() || c == '_');
    let index = next.saturating_sub(usize::from(is_in_word));
    let plain = |name: &str, kind| CompletionItem { label: name.to_owned(), kind: Some(kind), ..Default::default() };
    if document.before(index, 1) == "fn" {
        return CALLBACKS.iter().map(|name| plain(name, ItemKind::FUNCTION)).collect();
    }
    let mut items = IndexMap::new();
    for (name, meaning) in cursor.names(index) {
        // `Vector.sub` is offered in two steps.
        if let Some((class, _)) = name.split_once('.') {
            items.entry(class).or_insert_with(|| plain(class, ItemKind::CLASS));
            continue;
        }
        items.entry(name).or_insert_with(|| CompletionItem {
            detail: meaning.usage().into_iter().next(),
            documentation: documentation(meaning),
            ..plain(name, kind_of(meaning))
        });
    }
    let (words, kind) = match cursor.is_member(index) {
        true => (given_fields(cursor, index), ItemKind::FIELD),
        false => (KEYWORDS.to_vec(), ItemKind::KEYWORD),
    };
    for word in words {
        items.entry(word).or_insert_with(|| plain(word, kind));
    }
    items.into_values().collect()
}

/// The fields that vectors and the physics objects are born with, which the table does not list.
fn given_fields(cursor: &Caret, member: usize) -> Vec<&'static str> {
    const AXES: [&str; 3] = ["x", "y", "z"];
    let is_physical = |class: &str| {
        table().classes().any(|it| it == class && table().function(Owner::Class(it), "constructor").is_some())
    };
    let physical = || known_names().filter(|&name| name != "constructor").chain(AXES);
    match cursor.lineage(member) {
        _ if table().classes().any(|class| class == cursor.file.document.before(member, 2)) => Vec::new(),
        _ if cursor.group_before(member).is_some_and(|group| table().members_of(&group).next().is_some()) => Vec::new(),
        Some(lineage) if lineage == ["Vector"] => AXES.to_vec(),
        Some(lineage) => match lineage.last().and_then(|class| table().library(class)) {
            Some(library) => table().library_fields(library),
            None if lineage.iter().any(|class| is_physical(class)) => physical().collect(),
            None => Vec::new(),
        },
        None => {
            let document = &cursor.file.document;
            let words = (0..document.tokens.len()).map(|index| document.spelling(index));
            let libraries: IndexSet<_> = words.filter_map(|word| table().library(word)).collect();
            physical().chain(libraries.iter().flat_map(|library| table().library_fields(library))).collect()
        }
    }
}

fn kind_of(meaning: Meaning) -> ItemKind {
    match meaning {
        Meaning::Own(_, definition) => match definition.role {
            Role::Variable => ItemKind::VARIABLE,
            Role::Function => ItemKind::FUNCTION,
            Role::Class => ItemKind::CLASS,
            Role::Method => ItemKind::METHOD,
            Role::Field => ItemKind::FIELD,
        },
        Meaning::Builtin(article) if is_constructor(article) => ItemKind::CLASS,
        Meaning::Builtin(article) => match (article.owner, meaning.is_callable()) {
            (Owner::Global, true) => ItemKind::FUNCTION,
            (Owner::Global, false) if table().constants.contains_key(article.names[0]) => ItemKind::CONSTANT,
            (Owner::Global, false) => ItemKind::VARIABLE,
            (_, true) => ItemKind::METHOD,
            (_, false) => ItemKind::FIELD,
        },
    }
}

fn markdown(value: String) -> MarkupContent {
    MarkupContent { kind: MarkupKind::Markdown, value }
}

fn documentation(meaning: Meaning) -> Option<Documentation> {
    Some(meaning.summary()).filter(|text| !text.is_empty()).map(|text| Documentation::MarkupContent(markdown(text)))
}

pub fn hover(cursor: &Caret) -> Option<Hover> {
    let (document, index) = (&cursor.file.document, cursor.name_token()?);
    let describe = |meaning: Meaning| match meaning {
        Meaning::Own(..) => format!("```rust\n{}\n```\n\n{}", meaning.usage().concat(), meaning.summary()),
        Meaning::Builtin(article) if article.usage.is_empty() => {
            format!("`{}`\n\n{}", article.heading(), article.markdown())
        }
        Meaning::Builtin(article) => article.markdown(),
    };
    let parts: IndexSet<_> = cursor.meanings(index).into_iter().map(describe).collect();
    (!parts.is_empty()).then(|| Hover {
        contents: HoverContents::Markup(markdown(Vec::from_iter(parts).join("\n\n---\n\n"))),
        range: Some(document.range(&document.tokens[index].span)),
    })
}

pub fn definition(cursor: &Caret) -> Option<Vec<Location>> {
    let Some(index) = cursor.name_token() else { return imported_file(cursor).map(|file| vec![file]) };
    let places = cursor.meanings(index).into_iter().filter_map(|meaning| match meaning {
        Meaning::Own(file, definition) => Some(Location::new(file.uri.clone(), file.document.range(&definition.span))),
        Meaning::Builtin(_) => None,
    });
    Some(places.collect::<Vec<_>>()).filter(|places| !places.is_empty())
}

/// The file named by the `import` under the cursor.
fn imported_file(cursor: &Caret) -> Option<Location> {
    let document = &cursor.file.document;
    let index = document.tokens.iter().position(|token| token.span.contains(&cursor.offset))?;
    let name = [index, index + 1].into_iter().find(|&index| document.before(index, 1) == "import")?;
    let path = identity(&imported_path(&cursor.file.path, document.spelling(name).trim_matches('"')));
    Some(Location::new(cursor.file_at(&path)?.uri.clone(), Default::default()))
}

pub fn signature_help(cursor: &Caret) -> Option<SignatureHelp> {
    let (callee, argument) = open_call(cursor)?;
    let meanings = cursor.meanings(callee).into_iter().filter(|meaning| meaning.is_callable());
    let forms = meanings.flat_map(|meaning| meaning.usage().into_iter().map(move |label| (meaning, label)));
    let signatures: Vec<_> = forms.map(|(meaning, label)| signature(label, meaning, argument)).collect();
    let has_room =
        |it: &SignatureInformation| it.parameters.iter().flatten().count() as u32 > it.active_parameter.unwrap_or(0);
    let active = signatures.iter().position(has_room).unwrap_or(0);
    let active_parameter = signatures.get(active)?.active_parameter;
    Some(SignatureHelp { signatures, active_signature: Some(active as u32), active_parameter })
}

fn signature(label: String, meaning: Meaning, argument: u32) -> SignatureInformation {
    let units = |text: &str| text.encode_utf16().count() as u32;
    let (name, list) = label.trim_end_matches(')').split_once('(').unwrap_or_default();
    let mut start = units(name) + 1;
    let parameters = list.split_terminator(", ").map(|parameter| {
        let span = [start, start + units(parameter)];
        start = span[1] + units(", ");
        ParameterInformation { label: ParameterLabel::LabelOffsets(span), documentation: None }
    });
    let parameters: Vec<_> = parameters.collect();
    let active = if list.contains("...") { argument.min(parameters.len() as u32 - 1) } else { argument };
    let documentation = documentation(meaning);
    SignatureInformation { label, documentation, parameters: Some(parameters), active_parameter: Some(active) }
}

/// The name of the innermost call that the cursor is in, and which argument it has reached.
fn open_call(cursor: &Caret) -> Option<(usize, u32)> {
    let document = &cursor.file.document;
    let (mut depth, mut commas, mut commas_after_bar) = (0, 0, None);
    for index in (0..cursor.tokens_before()).rev() {
        match document.spelling(index) {
            ")" | "]" | "}" => depth += 1,
            "(" | "[" | "{" | "#{" | "${" if depth > 0 => depth -= 1,
            "fn" => break,
            _ if depth > 0 => {}
            "(" if document.is_name(index.wrapping_sub(1)) => return Some((index - 1, commas)),
            "(" | "[" | "#{" | "${" => commas = 0,
            "," => commas += 1,
            // The commas between a closure's bars part its own parameters.
            "|" => match commas_after_bar.take() {
                Some(earlier) => commas = earlier,
                None => commas_after_bar = Some(commas),
            },
            ";" | "{" => break,
            _ => {}
        }
    }
    None
}
