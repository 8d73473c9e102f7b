//! Joins ES modules as plain scripts that share their top level. Names that would clash there are changed.

use std::path::PathBuf;

use oxc_ast::AstKind;
use oxc_ast::ast::*;
use oxc_semantic::SymbolId;
use oxc_span::{GetSpan, Span};
use rustc_hash::{FxHashMap, FxHashSet};

use super::rewrite;
use crate::diagnostic::Checked;
use crate::import::Project;
use crate::import::project::{Edits, Namer, Syntax, declared_globals, words};

/// The library's global for each package that is built in.
const PACKAGES: [(&str, &str); 4] = [("p5", "p5"), ("matter", "Matter"), ("toxiclibs", "toxi"), ("ml5", "ml5")];

/// What a name that is imported or exported stands for.
#[derive(Clone)]
enum Binding<'a> {
    Global(String),
    /// Another module's export, or with `*` all of them.
    Export(usize, &'a str),
}

#[derive(Default)]
struct Module<'a> {
    names: FxHashMap<SymbolId, Binding<'a>>,
    exports: FxHashMap<&'a str, Binding<'a>>,
    /// The modules of each `export * from`.
    included: Vec<usize>,
}

pub fn join(project: &mut Project) -> Checked<()> {
    let imports = std::mem::take(&mut project.imports);
    if !project.scripts.iter().any(|script| words(&script.text).any(|word| word == "import" || word == "export")) {
        return Ok(());
    }
    rewrite(&mut project.scripts, |files| {
        let numbers: FxHashMap<_, _> = files.iter().enumerate().map(|(index, it)| (&it.script.path, index)).collect();
        let is_module = |file: &Syntax| file.program.body.iter().any(Statement::is_module_declaration);
        let mut taken = FxHashSet::default();
        for file in files.iter().filter(|file| !is_module(file)) {
            taken.extend(declared_globals(std::slice::from_ref(file)));
        }
        // A module's `function random` is not the `random` of the others.
        let free = files.iter().flat_map(Syntax::free_references).map(|name| name.name.as_str());
        taken.extend(free.filter(|name| crate::import::project::is_p5_name(name)));
        let (mut namer, mut edits, mut modules) = (Namer::beside(files), vec![Edits::new(); files.len()], Vec::new());
        for (file, edits) in files.iter().zip(&mut edits) {
            let mut module = Module::default();
            for symbol in file.top_level_symbols().filter(|_| is_module(file)) {
                let name = file.scoping().symbol_name(symbol);
                if !file.scoping().symbol_flags(symbol).is_import() {
                    let new = if taken.insert(name) { name.to_owned() } else { namer.like(name) };
                    module.names.insert(symbol, Binding::Global(new));
                }
            }
            let find = |source: &str| {
                let path: &PathBuf = imports.get(&(file.script.path.clone(), source.to_owned()))?;
                numbers.get(path).copied()
            };
            module.read_imports(file, &find, edits);
            module.read_exports(file, &find, &mut namer, edits);
            modules.push(module);
        }
        for (index, file) in files.iter().enumerate() {
            rename(file, &modules[index], &modules, &mut edits[index])?;
        }
        Ok(edits)
    })
}

impl<'a> Module<'a> {
    fn read_imports(&mut self, file: &Syntax<'a>, find: &impl Fn(&str) -> Option<usize>, edits: &mut Edits) {
        for import in file.kinds().filter_map(AstKind::as_import_declaration) {
            edits.push(file.remove(AstKind::ImportDeclaration(import)));
            let source = import.source.value.as_str();
            let package = PACKAGES.iter().find(|(package, _)| words(source).any(|word| word == *package));
            for specifier in import.specifiers.iter().flatten() {
                let name = match specifier {
                    ImportDeclarationSpecifier::ImportSpecifier(it) => it.imported.name().as_str(),
                    ImportDeclarationSpecifier::ImportDefaultSpecifier(_) => "default",
                    ImportDeclarationSpecifier::ImportNamespaceSpecifier(_) => "*",
                };
                let binding = match (find(source), package, name) {
                    (Some(module), ..) => Binding::Export(module, name),
                    (_, Some((_, global)), "default" | "*") => Binding::Global((*global).to_owned()),
                    (_, Some((_, global)), _) => Binding::Global(format!("{global}.{name}")),
                    _ => continue,
                };
                self.names.extend(specifier.local().symbol_id.get().map(|symbol| (symbol, binding)));
            }
        }
    }

    fn read_exports(
        &mut self,
        file: &Syntax<'a>,
        find: &impl Fn(&str) -> Option<usize>,
        namer: &mut Namer,
        edits: &mut Edits,
    ) {
        let own = |name: &str| {
            let binding = file.scoping().get_root_binding(name.into()).and_then(|symbol| self.names.get(&symbol));
            binding.cloned().unwrap_or_else(|| Binding::Global(name.to_owned()))
        };
        for kind in file.kinds() {
            let before = |inner: Span| Span::new(kind.span().start, inner.start);
            match kind {
                AstKind::ExportDeclaration(export) => {
                    let mut names: Vec<_> = export.declaration.id().into_iter().collect();
                    if let Declaration::VariableDeclaration(list) = &export.declaration {
                        names.extend(list.declarations.iter().flat_map(|it| it.id.get_binding_identifiers()));
                    }
                    self.exports.extend(names.iter().map(|name| (name.name.as_str(), own(&name.name))));
                    edits.push((before(export.declaration.span()), String::new()));
                    continue;
                }
                AstKind::ExportDefaultDeclaration(export) => {
                    let name = match &export.declaration {
                        ExportDefaultDeclarationKind::FunctionDeclaration(function) => function.name(),
                        ExportDefaultDeclarationKind::ClassDeclaration(class) => class.name(),
                        ExportDefaultDeclarationKind::Identifier(name) => Some(name.name),
                        _ => None,
                    };
                    let inner = export.declaration.span();
                    if let Some(name) = name {
                        self.exports.insert("default", own(&name));
                        let is_bare = export.declaration.is_expression();
                        edits.push(if is_bare { file.remove(kind) } else { (before(inner), String::new()) });
                    } else {
                        let stem = file.script.path.file_stem().unwrap_or_default().to_string_lossy();
                        let name = namer
                            .like(words(&stem).find(|it| it.starts_with(char::is_alphabetic)).unwrap_or("exported"));
                        let gap = match &export.declaration {
                            ExportDefaultDeclarationKind::FunctionDeclaration(it) => Some(it.params.span.start),
                            ExportDefaultDeclarationKind::ClassDeclaration(_) => {
                                Some(inner.start + "class".len() as u32)
                            }
                            _ => None,
                        };
                        edits.extend(match gap {
                            Some(at) => [(before(inner), String::new()), (Span::empty(at), format!(" {name}"))],
                            None => [
                                (before(inner), format!("const {name} = (")),
                                (Span::new(inner.end, export.span.end), ");".to_owned()),
                            ],
                        });
                        self.exports.insert("default", Binding::Global(name));
                    }
                    continue;
                }
                AstKind::ExportNamedDeclaration(export) => {
                    let names = export.specifiers.iter().map(|it| (it.exported.name().as_str(), own(&it.local.name())));
                    self.exports.extend(names);
                }
                AstKind::ExportFromDeclaration(export) => {
                    let module = find(&export.source.value);
                    self.exports.extend(export.specifiers.iter().filter_map(|it| {
                        Some((it.exported.name().as_str(), Binding::Export(module?, it.local.name().as_str())))
                    }));
                }
                AstKind::ExportAllDeclaration(export) => match (find(&export.source.value), &export.exported) {
                    (Some(module), Some(name)) => {
                        _ = self.exports.insert(name.name().as_str(), Binding::Export(module, "*"))
                    }
                    (module, _) => self.included.extend(module),
                },
                _ => continue,
            }
            edits.push(file.remove(kind));
        }
    }
}

/// Follows exports of exports, as far as a global or a whole module.
fn resolve<'a>(start: &Binding<'a>, modules: &[Module<'a>]) -> Option<Binding<'a>> {
    let (mut pending, mut seen) = (vec![start.clone()], FxHashSet::default());
    while let Some(binding) = pending.pop() {
        match binding {
            Binding::Global(_) | Binding::Export(_, "*") => return Some(binding),
            Binding::Export(module, name) if seen.insert((module, name)) => match modules[module].exports.get(name) {
                Some(next) => pending.push(next.clone()),
                None => pending.extend(modules[module].included.iter().map(|&other| Binding::Export(other, name))),
            },
            Binding::Export(..) => {}
        }
    }
    None
}

fn rename<'a>(file: &Syntax<'a>, module: &Module<'a>, modules: &[Module<'a>], edits: &mut Edits) -> Checked<()> {
    let (mut hiding, mut namer) = (FxHashMap::default(), None);
    for mut kind in file.kinds() {
        let symbol = match kind {
            AstKind::BindingIdentifier(name) => name.symbol_id.get(),
            AstKind::IdentifierReference(name) => file.symbol(name),
            _ => None,
        };
        let Some(mut binding) = symbol.and_then(|symbol| module.names.get(&symbol)).cloned() else { continue };
        if file
            .nodes()
            .ancestor_kinds(kind.node_id())
            .take(2)
            .any(|it| matches!(it, AstKind::ImportDeclaration(_) | AstKind::ExportSpecifier(_)))
        {
            continue;
        }
        let name = loop {
            binding = match (resolve(&binding, modules), file.member(file.parent(kind))) {
                (Some(Binding::Global(name)), _) => break name,
                (Some(Binding::Export(other, _)), Some((_, name))) => Binding::Export(other, name),
                (Some(_), None) => {
                    return Err(file.error(
                        kind.span(),
                        "This uses a whole module as a value.",
                        "Import its parts by name.",
                    ));
                }
                (None, _) => {
                    return Err(file.error(kind.span(), "The module does not export this.", "Check the name."));
                }
            };
            kind = file.parent(kind);
        };
        if name != file.text(kind.span()) {
            let scope = file.nodes().get_node(kind.node_id()).scope_id();
            if let Some(local) =
                file.scoping().find_binding(scope, name.as_str().into()).filter(|&it| !file.is_top_level(it))
            {
                let namer = namer.get_or_insert_with(|| Namer::beside(std::slice::from_ref(file)));
                hiding.entry(local).or_insert_with(|| namer.instead_of(&name));
            }
            edits.push(file.replace(kind, &name));
        }
    }
    edits.extend(file.rename(|symbol, _| hiding.get(&symbol?).cloned()));
    Ok(())
}
