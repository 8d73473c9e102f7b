//! The variables and objects that loading a library makes, each with its history.

use indexmap::IndexMap;
use oxc_allocator::Allocator;
use oxc_ast::AstKind;
use oxc_ast::ast::IdentifierReference;
use oxc_semantic::{NodeId, SymbolId};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::import::project::{Callable, Syntax, is_browser_name, is_p5_name};

pub type ObjectId = usize;
pub type SlotId = usize;
pub type FrameId = usize;
/// Counts what happens while the library loads.
pub type Time = usize;

pub const WINDOW: ObjectId = 0;
/// Bounds the work for code that never ends.
const MOST_STEPS: usize = 1_000_000;

#[derive(Clone, Copy, PartialEq)]
pub enum Value<'a> {
    Undefined,
    Null,
    Boolean(bool),
    Number(f64),
    Text(&'a str),
    Object(ObjectId),
}

/// A piece of the library, and the call whose variables it sees.
#[derive(Clone, Copy)]
pub struct Code<'a> {
    pub kind: AstKind<'a>,
    pub frame: FrameId,
}

#[derive(Clone, Copy)]
pub enum Origin<'a> {
    /// `{}`, with the fields set one by one.
    Empty,
    /// An array, or an object of plain data, which is written as it stands.
    Literal(Code<'a>),
    Function(Code<'a>),
    /// A value that only running the sketch can tell.
    Unknown(Code<'a>),
    /// A global that is not the library's.
    Foreign(&'a str),
}

pub struct Object<'a> {
    pub origin: Origin<'a>,
    pub time: Time,
    pub fields: IndexMap<&'a str, SlotId>,
    /// It comes into being with another, as a prototype does.
    pub part_of: Option<(ObjectId, &'a str)>,
    /// The statements that were not run and may change it.
    pub effects: Vec<(Time, Code<'a>)>,
    pub name: &'a str,
}

/// A variable or a field.
#[derive(Default)]
pub struct Slot<'a> {
    pub name: &'a str,
    /// A value that its owner is born with has no time.
    pub writes: Vec<(Option<Time>, Value<'a>)>,
    /// How many assignments to it in the code have not been run.
    pub pending_writes: usize,
    pub effects: Vec<(Time, Code<'a>)>,
    pub getter: Option<ObjectId>,
}

pub struct Frame<'a> {
    pub function: NodeId,
    pub outer: Option<FrameId>,
    pub this: Value<'a>,
    pub variables: FxHashMap<SymbolId, SlotId>,
}

pub struct Heap<'s, 'a> {
    pub file: &'s Syntax<'a>,
    pub allocator: &'a Allocator,
    pub objects: Vec<Object<'a>>,
    pub slots: Vec<Slot<'a>>,
    pub frames: Vec<Frame<'a>>,
    pub foreign: IndexMap<&'a str, ObjectId>,
    /// The functions that use `arguments`.
    pub variadic: FxHashSet<NodeId>,
    pub assignments_run: FxHashSet<NodeId>,
    pub steps_left: usize,
    pub depth: usize,
    free_writes: FxHashMap<&'a str, usize>,
    clock: Time,
}

impl<'s, 'a> Heap<'s, 'a> {
    pub fn new(file: &'s Syntax<'a>, allocator: &'a Allocator) -> Self {
        let top =
            Frame { function: NodeId::ROOT, outer: None, this: Value::Object(WINDOW), variables: FxHashMap::default() };
        let mut heap = Self {
            file,
            allocator,
            objects: Vec::new(),
            slots: Vec::new(),
            frames: vec![top],
            foreign: IndexMap::new(),
            variadic: FxHashSet::default(),
            assignments_run: FxHashSet::default(),
            steps_left: MOST_STEPS,
            depth: 0,
            free_writes: FxHashMap::default(),
            clock: 0,
        };
        heap.create(Origin::Foreign("window"));
        for name in file.free_references() {
            if name.name == "arguments" {
                heap.variadic.extend(file.owner_of_this(name.node_id.get()).map(|function| function.node_id()));
            } else if file.is_written(name) {
                *heap.free_writes.entry(name.name.as_str()).or_default() += 1;
            }
        }
        for symbol in file.top_level_symbols() {
            let slot = heap.declare(symbol, 0);
            heap.frames[0].variables.insert(symbol, slot);
            heap.objects[WINDOW].fields.insert(heap.slots[slot].name, slot);
        }
        heap
    }

    pub fn tick(&mut self) -> Time {
        self.clock += 1;
        self.clock
    }

    pub fn create(&mut self, origin: Origin<'a>) -> ObjectId {
        let time = self.tick();
        self.objects.push(Object {
            origin,
            time,
            fields: IndexMap::new(),
            part_of: None,
            effects: Vec::new(),
            name: "",
        });
        self.objects.len() - 1
    }

    pub fn unknown(&mut self, code: Code<'a>) -> Value<'a> {
        Value::Object(self.create(Origin::Unknown(code)))
    }

    pub fn origin(&self, value: Value<'a>) -> Option<Origin<'a>> {
        if let Value::Object(object) = value { Some(self.objects[object].origin) } else { None }
    }

    /// The value as a test sees it, if that is known. A global that a browser lacks is `undefined`.
    pub fn known(&self, value: Value<'a>) -> Option<Value<'a>> {
        match self.origin(value) {
            Some(Origin::Unknown(_)) => None,
            // Without these, a bundle takes the plainer of its ways.
            Some(Origin::Foreign("Symbol" | "Reflect" | "Proxy")) => Some(Value::Undefined),
            Some(Origin::Foreign(name)) if !is_browser_name(name) && !is_p5_name(name) => Some(Value::Undefined),
            _ => Some(value),
        }
    }

    pub fn truth(&self, value: Value<'a>) -> Option<bool> {
        Some(match self.known(value)? {
            Value::Undefined | Value::Null => false,
            Value::Boolean(truth) => truth,
            Value::Number(number) => number != 0.0,
            Value::Text(text) => !text.is_empty(),
            Value::Object(_) => true,
        })
    }

    pub fn key(&self, value: Value<'a>) -> Option<&'a str> {
        match value {
            Value::Text(text) => Some(text),
            Value::Number(number) => Some(self.allocator.alloc_str(&number.to_string())),
            _ => None,
        }
    }

    fn declare(&mut self, symbol: SymbolId, frame: FrameId) -> SlotId {
        let scoping = self.file.scoping();
        let name = self.file.text(scoping.symbol_span(symbol));
        let pending_writes = scoping.get_resolved_references(symbol).filter(|it| it.is_write()).count();
        self.slots.push(Slot { name, pending_writes, ..Slot::default() });
        let slot = self.slots.len() - 1;
        let declarations = scoping.symbol_declarations(symbol).map(|node| self.file.nodes().kind(node));
        if let Some(kind) = declarations.filter(|kind| kind.as_function().is_some_and(|it| it.is_declaration())).last()
        {
            let function = self.create(Origin::Function(Code { kind, frame }));
            self.objects[function].name = name;
            self.slots[slot].writes.push((Some(0), Value::Object(function)));
        }
        slot
    }

    /// The variable in the nearest call of the function that declares it.
    pub fn variable(&mut self, symbol: SymbolId, frame: FrameId) -> Option<SlotId> {
        let (nodes, scoping) = (self.file.nodes(), self.file.scoping());
        let scope = nodes.kind(scoping.get_node_id(scoping.symbol_scope_id(symbol)));
        let function = Callable::of(scope).map(|_| scope).or_else(|| self.file.function_of(scope.node_id()));
        let function = function.map_or(NodeId::ROOT, |kind| kind.node_id());
        let mut outwards = std::iter::successors(Some(frame), |&frame| self.frames[frame].outer);
        let frame = outwards.find(|&frame| self.frames[frame].function == function)?;
        if let Some(&slot) = self.frames[frame].variables.get(&symbol) {
            return Some(slot);
        }
        let slot = self.declare(symbol, frame);
        self.frames[frame].variables.insert(symbol, slot);
        Some(slot)
    }

    pub fn slot_of(&mut self, name: &IdentifierReference<'a>, frame: FrameId) -> Option<SlotId> {
        match self.file.symbol(name) {
            Some(symbol) => self.variable(symbol, frame),
            None => self.field(WINDOW, &name.name),
        }
    }

    pub fn field(&self, object: ObjectId, key: &str) -> Option<SlotId> {
        self.objects[object].fields.get(key).copied()
    }

    pub fn add_field(&mut self, object: ObjectId, name: &'a str) -> SlotId {
        *self.objects[object].fields.entry(name).or_insert_with(|| {
            let pending_writes = self.free_writes.get(name).copied().filter(|_| object == WINDOW).unwrap_or(0);
            self.slots.push(Slot { name, pending_writes, ..Slot::default() });
            self.slots.len() - 1
        })
    }

    pub fn last_value(&self, slot: SlotId) -> Value<'a> {
        self.slots[slot].writes.last().map_or(Value::Undefined, |&(_, value)| value)
    }

    pub fn write(&mut self, slot: SlotId, value: Value<'a>) {
        // As in `var lib = lib || {}` for the second time.
        if !self.slots[slot].writes.is_empty() && self.slots[slot].effects.is_empty() && self.last_value(slot) == value
        {
            return;
        }
        let (time, name) = (self.tick(), self.slots[slot].name);
        self.slots[slot].writes.push((Some(time), value));
        // A minified name, or a bundler's, gives way to a later one.
        let says_little = |name: &str| name.len() < 3 || ["exports", "default"].contains(&name);
        if let Value::Object(object) = value
            && says_little(self.objects[object].name)
            && oxc_syntax::identifier::is_identifier_name(name)
            && (!says_little(name) || self.objects[object].name.is_empty())
        {
            self.objects[object].name = name;
        }
    }

    /// The object that a variable holds from first to last, for which it is just another name.
    pub fn alias(&self, slot: SlotId) -> Option<ObjectId> {
        match &self.slots[slot] {
            Slot { writes, pending_writes: 0, effects, .. } if effects.is_empty() => match writes[..] {
                [(_, Value::Object(object))] => Some(object),
                _ => None,
            },
            _ => None,
        }
    }
}
