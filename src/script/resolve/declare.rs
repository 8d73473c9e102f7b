//! Collects what a sketch's files define, before any code is resolved.

use indexmap::IndexSet;
use rhai::{ASTFlags, ScriptFuncDef, Stmt};

use super::chain::{Access, flatten};
use super::{Code, Unit, is_closure};
use crate::api::{Owner, table};
use crate::diagnostic::Checked;
use crate::script::ir::program::{Declared, Definitions, Numbering, Role, Signature};
use crate::script::resolve::classes::Classes;
use crate::script::syntax::hints;
use crate::script::syntax::parse::spelling;
use crate::script::syntax::sources::{Source, SourceFiles, Spot};
use crate::value::{ClassId, Fault, Heap, Outcome, Shapes};

pub(super) fn declare<'a>(
    files: &'a SourceFiles,
    heap: &mut Heap,
    numbering: &mut Numbering,
) -> Checked<(Definitions, Vec<Unit<'a>>)> {
    let mut functions: Vec<(Spot, &ScriptFuncDef)> = Vec::new();
    for (file, tree) in files.trees.iter().enumerate() {
        let named = tree.iter_fn_def().filter(|def| !is_closure(def));
        functions.extend(named.map(|def| (name_spot(file, &files.sources[file], def), &**def)));
    }
    functions.sort_by_key(|&(spot, _)| spot);
    let statements = files.order.iter().map(|&(file, index)| {
        let statement = &files.trees[file].statements()[index];
        (Spot::new(file, statement.position()), statement)
    });
    let extensions: Vec<_> =
        statements.clone().filter_map(|(spot, statement)| Some((spot, extension(statement)?))).collect();
    let at = |spot: Spot| move |fault: Box<Fault>| files.sources[spot.file].diagnose(spot, &fault);

    let mut defined = Definitions { classes: Classes::built_in(&mut heap.shapes), ..Definitions::default() };
    let classes = &mut defined.classes;
    let extends_map = functions.iter().any(|(_, def)| class_name(def) == Some("Map"));
    if extends_map && !calls(files).any(|(name, _)| name == "Map") {
        // Where no `Map` is made, `fn Map.name` is meant for `#{}`.
        classes.add("Map", ClassId::MAP, None);
    }
    let constructed =
        functions.iter().filter(|(_, def)| def.name == "constructor").filter_map(|(_, def)| class_name(def));
    for name in constructed.chain(extensions.iter().map(|(_, (child, _))| *child)) {
        classes.add(name, heap.shapes.own_class(name), None);
    }
    if functions.iter().any(|(_, def)| def.name == "toJSON") {
        // `JSON.stringify` looks for the method only if its name is known.
        heap.names.intern("toJSON");
    }
    for name in functions.iter().filter_map(|(_, def)| class_name(def)).collect::<IndexSet<_>>() {
        if !classes.by_name.contains_key(name)
            || table().library(name).is_some() && !uses_library_class(files, name)
            || lacks_maker(files, name)
            || name == "Set" && !calls(files).any(|call| call == ("Set", true))
        {
            classes.add(name, heap.shapes.own_class(name), None);
        }
    }
    for &(spot, (child, parent)) in &extensions {
        inherit(classes, &mut heap.shapes, child, parent).map_err(at(spot))?;
    }

    let mut units = Vec::new();
    for (spot, definition) in functions {
        units.push(declare_function(&mut defined, numbering, spot, definition).map_err(at(spot))?);
    }
    let mut statement_count = 0;
    for (spot, statement) in statements.filter(|(_, statement)| extension(statement).is_none()) {
        match statement {
            Stmt::Noop(_) | Stmt::Export(..) => {}
            // A second `let` of one name is an assignment, since all files share one scope.
            Stmt::Var(variable, flags, _) if !defined.globals.contains_key(spelling(&variable.0.name)) => {
                let name = spelling(&variable.0.name).to_owned();
                let global = numbering.global(&name);
                defined.globals.insert(name.clone(), Declared { global, constant: flags.contains(ASTFlags::CONSTANT) });
                let (id, spot) = (numbering.function(format!("let {name}")), Spot::new(spot.file, variable.0.pos));
                units.push(Unit {
                    id,
                    name,
                    role: Role::Declaration(global),
                    spot,
                    code: Code::Initialiser(&variable.1),
                });
            }
            _ => {
                statement_count += 1;
                let id = numbering.function(format!("statement {statement_count}"));
                units.push(Unit {
                    id,
                    name: String::new(),
                    role: Role::Statement,
                    spot,
                    code: Code::Statement(statement),
                });
            }
        }
    }
    Ok((defined, units))
}

/// Whether a class is one whose objects come from a built-in that the sketch never names. It is then the sketch's own.
fn lacks_maker(files: &SourceFiles, class: &str) -> bool {
    let maker = match class {
        "Table" | "TableRow" => "loadTable",
        "PrintWriter" => "createWriter",
        "DrawingContext" | "CanvasGradient" => "drawingContext",
        _ => return false,
    };
    !files.sources.iter().any(|source| source.text.contains(maker))
}

/// Whether the sketch can have objects of a library's class, to which `fn Rect.show` then adds a method. Otherwise that
/// defines a class of the sketch's own, which needs no constructor.
fn uses_library_class(files: &SourceFiles, class: &str) -> bool {
    let calls: Vec<_> = calls(files).collect();
    let owner = table().classes().find(|&known| known == class).map(Owner::Class);
    let constructor = owner.and_then(|owner| table().function(owner, "constructor"));
    // `Rect()` can only be meant for a class of the sketch's own.
    if calls.contains(&(class, false)) && !constructor.is_some_and(|entry| entry.accepts(0)) {
        return false;
    }
    let is_maker = |name: &str| table().function(Owner::Global, name).is_some() || name == "VerletPhysics2D";
    calls.iter().any(|&(name, has_arguments)| {
        name == class && has_arguments || is_maker(name) && table().library(name) == table().library(class)
    })
}

fn calls(files: &SourceFiles) -> impl Iterator<Item = (&str, bool)> {
    files.sources.iter().flat_map(|source| source.text.lines()).flat_map(calls_in)
}

/// The dotted names that a line calls, and whether it gives each any arguments.
fn calls_in(line: &str) -> impl Iterator<Item = (&str, bool)> {
    let code = line.split("//").next().unwrap_or_default();
    code.match_indices('(').filter_map(move |(at, _)| {
        let before = code[..at].trim_end_matches(|c: char| c.is_alphanumeric() || matches!(c, '_' | '.'));
        let has_arguments = !code[at + 1..].trim_start().starts_with(')');
        (!before.trim_end().ends_with("fn")).then(|| (&code[before.len()..at], has_arguments))
    })
}

fn declare_function<'a>(
    defined: &mut Definitions,
    numbering: &mut Numbering,
    spot: Spot,
    definition: &'a ScriptFuncDef,
) -> Outcome<Unit<'a>> {
    let short_name = spelling(&definition.name);
    let class = class_name(definition).map(|name| (name, defined.classes.by_name[name]));
    let (name, role, by_name) = match class {
        Some((class, id)) => {
            (format!("{class}.{short_name}"), Role::Method(id), &mut defined.classes.by_id[&id].methods)
        }
        None => (short_name.to_owned(), Role::Function, &mut defined.functions),
    };
    let overloads = by_name.entry(short_name.to_owned()).or_default();
    if overloads.taking(definition.params.len()).is_some() {
        return Err(hints::defined_twice(&name));
    }
    let id = numbering.function(format!("{name}/{}", definition.params.len()));
    overloads.0.push(Signature { id, parameters: definition.params.iter().map(|p| spelling(p).to_owned()).collect() });
    Ok(Unit { id, name, role, spot, code: Code::Function(definition) })
}

/// The class of a typed method. Rhai's names for its own types mean ours.
fn class_name(definition: &ScriptFuncDef) -> Option<&str> {
    Some(match spelling(definition.this_type.as_ref()?) {
        "i64" | "f64" => "Number",
        "string" | "char" => "String",
        "array" => "Array",
        "bool" => "Boolean",
        name => name,
    })
}

/// Rhai keeps only the position of a function's body, so its name is looked for just before that.
fn name_spot(file: usize, source: &Source, definition: &ScriptFuncDef) -> Spot {
    let rhai::ScriptFuncPayload::Statements(body) = &definition.body else { return Spot::default() };
    let start = Spot::new(file, body.position());
    let name = format!("{}(", spelling(&definition.name));
    let found = (1..=start.line).rev().take(3).find_map(|line| {
        let before = if line == start.line { start.column } else { usize::MAX };
        let text: String = source.from(line, 1).chars().take_while(|&c| c != '\n').take(before).collect();
        Some(Spot { file, line, column: text[..text.rfind(&name)?].chars().count() + 1 })
    });
    found.unwrap_or(start)
}

/// The two names in `Child.extends(Parent)`.
fn extension(statement: &Stmt) -> Option<(&str, &str)> {
    let Stmt::Expr(expression) = statement else { return None };
    let (rhai::Expr::Variable(child, ..), links) = flatten(expression) else { return None };
    let [link] = links[..] else { return None };
    let Access::Method("extends", [rhai::Expr::Variable(parent, ..)]) = link.access else { return None };
    Some((spelling(&child.1), spelling(&parent.1)))
}

fn inherit(classes: &mut Classes, shapes: &mut Shapes, child: &str, parent: &str) -> Outcome<()> {
    let child_id = classes.by_name[child];
    // `Mover.extends(Mover)` builds on the built-in class that the sketch's own hides.
    let hidden = Some(child).filter(|_| child == parent).map(|name| shapes.built_in_class(name));
    let parent_id: Option<ClassId> =
        hidden.filter(|id| classes.by_id.contains_key(id)).or(classes.by_name.get(parent).copied());
    let Some(parent_id) = parent_id else {
        return Err(Fault::new(format!("There is no class `{parent}` to extend."))
            .hint(format!("Define it with `fn {parent}.constructor() {{ … }}`."))
            .suggest(parent, classes.by_name.keys().map(String::as_str)));
    };
    if !classes.has_instances(parent_id) {
        return Err(Fault::new(format!("`{parent}` cannot be extended."))
            .hint(format!("Keep one in a field instead, or give it a method with `fn {parent}.name() {{ … }}`.")));
    }
    if classes.lineage(parent_id).any(|(id, _)| id == child_id) {
        return Err(
            Fault::new(format!("`{child}` would inherit from itself.")).hint("Remove one `extends` from the circle.")
        );
    }
    if classes.by_id[&child_id].parent.replace(parent_id).is_some_and(|earlier| earlier != parent_id) {
        return Err(Fault::new(format!("`{child}` already extends another class.")).hint("A class has one parent."));
    }
    Ok(())
}
