//! What one pass over a program tells about its variables and fields.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::api::{HostFunction, Owner, table};
use crate::script::ir::program::{Expr, Function, Global, Local, Operation, Program, Role};
use crate::value::{ClassId, FunctionId, Heap, Operator, Symbol, Value, known_names};

/// The fields of vectors, events, bounds and the like, which no sketch sets.
const GIVEN_FIELDS: &str = "x y z w h r k id alpha ends tightness key code keyCode button delta deltaX deltaY shiftKey ctrlKey altKey metaKey \
     target horizontal vertical";

/// The fields that built-ins make.
pub fn given_fields<'a>() -> impl Iterator<Item = &'a str> {
    GIVEN_FIELDS.split(' ').chain(known_names())
}

/// Somewhere that a sketch keeps a value. Fields of one name count as one, whatever object they are in.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Holder {
    Global(Global),
    Local(FunctionId, Local),
    Field(Symbol),
}

#[derive(Clone, Copy, PartialEq)]
enum Content {
    Instance(ClassId),
    /// With the method that gives its value.
    Control(&'static str),
    DrawingContext,
    Unknown,
}

pub struct Facts<'a> {
    pub program: &'a Program,
    pub heap: &'a Heap,
    /// Every name that the sketch or a built-in gives a field.
    pub set_fields: FxHashSet<&'a str>,
    /// Every name that is read or called after a dot.
    pub read_fields: FxHashSet<&'a str>,
    /// The string literals, any of which may be used as a key.
    pub strings: FxHashSet<&'a str>,
    /// The starts of strings that the sketch builds, which may become keys.
    prefixes: FxHashSet<&'a str>,
    /// Whether maps may have any key at all.
    pub loads_data: bool,
    /// Whether fields may be read without being named.
    pub lists_fields: bool,
    /// Whether the sketch makes a `Mover` or the like, whose methods read its fields.
    pub uses_physics: bool,
    uses_drawing_context: bool,
    /// The libraries whose built-ins the sketch calls.
    libraries: FxHashSet<&'static str>,
    /// What each holder is given, apart from `()`, if that is always the same.
    contents: FxHashMap<Holder, Content>,
    /// The holders that are given a number literal somewhere.
    numeric: FxHashSet<Holder>,
}

impl<'a> Facts<'a> {
    pub fn new(program: &'a Program, heap: &'a Heap) -> Self {
        let given = given_fields().filter_map(|name| heap.names.find(name));
        let mut facts = Self {
            program,
            heap,
            set_fields: given_fields().collect(),
            read_fields: FxHashSet::default(),
            strings: FxHashSet::default(),
            prefixes: FxHashSet::default(),
            loads_data: false,
            lists_fields: false,
            uses_physics: false,
            uses_drawing_context: false,
            libraries: FxHashSet::default(),
            numeric: FxHashSet::default(),
            contents: given.map(|name| (Holder::Field(name), Content::Unknown)).collect(),
        };
        for function in program.all_functions() {
            function.body.walk(&mut |expr| facts.learn(function, expr));
        }
        for name in facts.libraries.iter().flat_map(|library| table().library_fields(library)) {
            facts.set_fields.insert(name);
            facts.read_fields.insert(name);
            facts.contents.extend(heap.names.find(name).map(|name| (Holder::Field(name), Content::Unknown)));
        }
        if facts.uses_drawing_context {
            for name in table().property_names(Owner::DRAWING_CONTEXT) {
                facts.set_fields.insert(name);
                facts.read_fields.insert(name);
            }
        }
        facts
    }

    fn learn(&mut self, function: &Function, expr: &Expr) {
        let (heap, names) = (self.heap, &self.heap.names);
        let literal = |expr: &Expr| if let Expr::Constant(value) = expr { heap.text(*value) } else { None };
        self.strings.extend(literal(expr));
        if let Expr::SetLocal(local, value) = expr {
            self.store(Holder::Local(function.id, *local), function, value);
        }
        let Some((operation, operands)) = function.applied(expr) else { return };
        self.uses_drawing_context |= gives_drawing_context(heap, operation);
        match operation {
            // `+=` needs the field to be there already.
            Operation::SetField(name) if is_update(function, &operands[1], *name) => {}
            Operation::SetField(name) => {
                self.set_fields.insert(names.text(*name));
                self.store(Holder::Field(*name), function, &operands[1]);
            }
            // What a radio button's `selected()` gives has this field.
            Operation::Builtin(entry) if entry.name() == "createRadio" => _ = self.set_fields.insert("value"),
            Operation::Map(keys) => {
                for (&key, value) in keys.iter().zip(operands) {
                    self.set_fields.insert(names.text(key));
                    self.store(Holder::Field(key), function, value);
                }
            }
            Operation::Field(name) | Operation::FieldIfAny(name) | Operation::Method(name) => {
                self.read_fields.insert(names.text(*name));
                self.lists_fields |= matches!(names.text(*name), "keys" | "values" | "to_json");
                self.loads_data |= matches!(names.text(*name), "execDetails" | "matchDetails" | "matchAllDetails");
            }
            Operation::Join | Operation::Binary(Operator::Add) => {
                self.prefixes.extend(operands.first().and_then(literal))
            }
            // The host may read any field, and give maps with any.
            Operation::Builtin(entry) if *entry == HostFunction::entry() => {
                (self.loads_data, self.lists_fields) = (true, true);
            }
            Operation::Builtin(entry) => {
                self.libraries.extend(table().library(entry.name()).filter(|_| entry.owner == Owner::Global));
                self.loads_data |= matches!(
                    entry.builtin.name,
                    "loadJSON" | "loadStrings" | "loadTable" | "Table" | "JSON.parse" | "Object.fromEntries" | "RegExp"
                );
                self.lists_fields |= matches!(
                    entry.builtin.name,
                    "saveJSON" | "save" | "JSON.stringify" | "Object.keys" | "Object.values" | "Object.entries"
                );
            }
            Operation::Instance(class) => {
                self.uses_physics |= self.is_physical(*class);
                let built_in = self.program.defined.classes.lineage(*class).filter(|(_, class)| class.owner.is_some());
                self.libraries.extend(built_in.filter_map(|(_, class)| table().library(&class.name)));
            }
            Operation::SetGlobal(global) => self.store(Holder::Global(*global), function, &operands[0]),
            _ => {}
        }
    }

    fn store(&mut self, holder: Holder, function: &Function, value: &Expr) {
        if matches!(value, Expr::Constant(Value::UNIT)) {
            return;
        }
        if matches!(value, Expr::Constant(value) if value.as_number().is_some()) {
            self.numeric.insert(holder);
        }
        let content = made_by(self.heap, function, value);
        let known = self.contents.entry(holder).or_insert(content);
        if *known != content {
            *known = Content::Unknown;
        }
    }

    fn content(&self, function: &Function, expr: &Expr) -> Content {
        let Some(holder) = holder_of(function, expr) else { return made_by(self.heap, function, expr) };
        match (holder, self.contents.get(&holder).copied().unwrap_or(Content::Unknown)) {
            (Holder::Field(_), control @ Content::Control(_)) if !self.loads_data => control,
            // Built-ins set fields too, so a field's name does not tell its class.
            (Holder::Field(_), _) => Content::Unknown,
            (_, content) => content,
        }
    }

    /// Whether the expression reads a variable or a field that the sketch gives a number.
    pub fn holds_number(&self, function: &Function, expr: &Expr) -> bool {
        holder_of(function, expr).is_some_and(|holder| self.numeric.contains(&holder))
    }

    /// The class that a value is sure to have, or to descend from.
    pub fn class_of(&self, function: &Function, expr: &Expr) -> Option<ClassId> {
        match (expr, function.role, self.content(function, expr)) {
            (Expr::Local(Local::THIS), Role::Method(class), _) | (.., Content::Instance(class)) => Some(class),
            _ => None,
        }
    }

    /// Whether a value is sure to be the `drawingContext` of the canvas or of a layer.
    pub fn is_drawing_context(&self, function: &Function, expr: &Expr) -> bool {
        let is_direct =
            function.applied(expr).is_some_and(|(operation, _)| gives_drawing_context(self.heap, operation));
        (is_direct || self.content(function, expr) == Content::DrawingContext)
            && !self.set_fields.contains("drawingContext")
    }

    /// If a value is sure to be a slider or a checkbox, the method that reads it.
    pub fn control_reader(&self, function: &Function, expr: &Expr) -> Option<&'static str> {
        if let Content::Control(method) = self.content(function, expr) { Some(method) } else { None }
    }

    /// Whether a class is a built-in physics object, or extends one.
    pub fn is_physical(&self, class: ClassId) -> bool {
        let classes = &self.program.defined.classes;
        let mut built_in = classes.lineage(class).filter(|(_, class)| class.owner.is_some());
        built_in.any(|(id, class)| classes.has_instances(id) && table().library(&class.name).is_none())
    }

    /// Whether the sketch has a string that is, or may be built into, this name.
    pub fn may_be_key(&self, name: &str) -> bool {
        self.strings.contains(name)
            || name.char_indices().any(|(at, letter)| self.prefixes.contains(&name[..at + letter.len_utf8()]))
    }
}

/// The holder that an expression reads. A parameter is none, since its values come from callers.
fn holder_of(function: &Function, expr: &Expr) -> Option<Holder> {
    match (expr, function.applied(expr)) {
        (Expr::Local(local), _) if local.0 >= Local::FIRST_PARAMETER + function.parameters => {
            Some(Holder::Local(function.id, *local))
        }
        (_, Some((Operation::Global(global), _))) => Some(Holder::Global(*global)),
        (_, Some((Operation::Field(name), _))) => Some(Holder::Field(*name)),
        _ => None,
    }
}

fn gives_drawing_context(heap: &Heap, operation: &Operation) -> bool {
    match *operation {
        Operation::Variable(index) => table().variables[index].name == "drawingContext",
        Operation::Field(name) => heap.names.text(name) == "drawingContext",
        _ => false,
    }
}

/// What the expression gives, if it is a call of a class, makes a control or names a `drawingContext`.
fn made_by(heap: &Heap, function: &Function, expr: &Expr) -> Content {
    if let Expr::Block(block) = expr
        && let [Expr::SetLocal(made, instance), _, Expr::Local(result)] = &block[..]
        && let Some((Operation::Instance(class), _)) = function.applied(instance)
        && made == result
    {
        return Content::Instance(*class);
    }
    match function.applied(expr) {
        Some((operation, _)) if gives_drawing_context(heap, operation) => Content::DrawingContext,
        Some((Operation::Builtin(entry), _)) => match entry.name() {
            "createSlider" | "createInput" | "createSelect" | "createRadio" => Content::Control("value"),
            "createCheckbox" => Content::Control("checked"),
            "createColorPicker" => Content::Control("color"),
            _ => Content::Unknown,
        },
        _ => Content::Unknown,
    }
}

/// Whether the expression is an operator applied to the field `name`.
fn is_update(function: &Function, expr: &Expr, name: Symbol) -> bool {
    let Some((Operation::Binary(_), [Expr::Apply(step, receiver), _])) = function.applied(expr) else { return false };
    matches!((function.operation(*step), &receiver[..]), (Operation::Field(read), [Expr::Local(local)])
        if *read == name && (*local == Local::THIS || function.locals[local.0].is_empty()))
}
