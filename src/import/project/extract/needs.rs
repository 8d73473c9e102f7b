//! Marks what a sketch can reach in a loaded library.
//!
//! Of an object, only the fields that are named after it are needed, unless it is passed on whole. Of a prototype, a
//! method is needed if its name is used on anything.

use std::collections::{BTreeMap, BTreeSet};

use oxc_ast::AstKind;
use oxc_semantic::{NodeId, SymbolId};
use oxc_span::{GetSpan, Span};
use rustc_hash::{FxHashMap, FxHashSet};

use super::heap::{Code, FrameId, Heap, ObjectId, Origin, SlotId, Time, Value, WINDOW};
use super::paths::{Shortcuts, held, key_after, prototype};
use crate::import::project::Syntax;
use crate::import::project::libraries::Uses;

/// What a name in the library's code stands for.
#[derive(Clone, Copy)]
pub enum Meaning<'a> {
    Variable(SlotId),
    Value(Value<'a>),
}

enum Task<'a> {
    Object(ObjectId),
    Whole(ObjectId),
    Methods(ObjectId),
    Variable(SlotId),
    Field(ObjectId, SlotId),
    Scan(Code<'a>),
}

#[derive(Default)]
pub struct Needs<'a> {
    /// The globals that the sketch names.
    pub globals: BTreeSet<SlotId>,
    /// With how often each is named.
    pub objects: BTreeMap<ObjectId, usize>,
    pub variables: BTreeSet<SlotId>,
    pub fields: BTreeSet<(ObjectId, SlotId)>,
    pub effects: BTreeMap<Time, Code<'a>>,
    /// For each piece of code, the places in it that name something outside it.
    pub references: FxHashMap<(NodeId, FrameId), Vec<(AstKind<'a>, Meaning<'a>)>>,
    /// The names that the needed code keeps for itself.
    pub reserved: FxHashSet<&'a str>,
    /// The paths in the sketch's files that give way to the name of a function.
    pub shortened: Vec<(usize, Span, ObjectId)>,
    /// Whether the needed code uses the web page as soon as it loads.
    pub needs_page: bool,
    shortcuts: Shortcuts,
    wholes: FxHashSet<ObjectId>,
    prototypes: FxHashSet<ObjectId>,
    used_keys: FxHashSet<String>,
    /// The methods whose names have not been used so far.
    waiting: FxHashMap<&'a str, Vec<(ObjectId, SlotId)>>,
    tasks: Vec<Task<'a>>,
}

impl<'a> Needs<'a> {
    pub fn of(heap: &mut Heap<'_, 'a>, sketch: &[Syntax], uses: &Uses) -> Self {
        let mut needs = Self { shortcuts: Shortcuts::new(heap, sketch), ..Self::default() };
        let mut is_read = false;
        for (name, places) in uses {
            let Some(slot) = heap.field(WINDOW, name) else {
                is_read |= needs.add_on(heap, name).is_some();
                continue;
            };
            let writes = places.iter().filter(|(index, place)| sketch[*index].is_written(place)).count();
            heap.slots[slot].pending_writes += writes;
            is_read |= writes == 0;
            for &(index, place) in places {
                let (file, place) = (&sketch[index], sketch[index].nodes().kind(place.node_id.get()));
                if let Some((function, path)) =
                    heap.alias(slot).and_then(|it| needs.shortcuts.find(heap, it, file, place))
                {
                    needs.shortened.push((index, path.span(), function));
                    needs.use_object(heap, function, file, path);
                } else {
                    needs.globals.insert(slot);
                    needs.use_variable(heap, slot, file, place);
                }
            }
        }
        // A name that the sketch assigns is no sign that it uses the library.
        if !is_read {
            return Self::default();
        }
        needs.used_keys.extend(["toString", "valueOf"].map(str::to_owned));
        for file in sketch {
            needs.used_keys.extend(file.kinds().filter_map(|kind| Some(file.member(kind)?.1.to_owned())));
        }
        // Such as `Array.prototype.last`.
        let builtins = heap.foreign.iter().filter(|(name, _)| **name != "p5").map(|(_, &class)| class);
        needs.tasks.extend(builtins.filter_map(|class| prototype(heap, class)).map(Task::Methods));
        while let Some(task) = needs.tasks.pop() {
            needs.carry_out(heap, task);
        }
        needs
    }

    /// A function that the library adds to `p5.prototype`, which is a global to the sketch.
    fn add_on(&mut self, heap: &Heap<'_, 'a>, name: &str) -> Option<()> {
        let owner = prototype(heap, *heap.foreign.get("p5")?)?;
        self.add_method(heap, owner, heap.field(owner, name)?);
        Some(())
    }

    fn carry_out(&mut self, heap: &mut Heap<'_, 'a>, task: Task<'a>) {
        match task {
            Task::Object(id) => {
                let (count, object) = (self.objects.entry(id).or_default(), &heap.objects[id]);
                *count += 1;
                if *count > 1 {
                    return;
                }
                match (object.part_of, object.origin) {
                    (Some((owner, _)), _) => self.tasks.push(Task::Object(owner)),
                    (_, Origin::Literal(code) | Origin::Function(code) | Origin::Unknown(code)) => {
                        self.tasks.push(Task::Scan(code))
                    }
                    (_, Origin::Foreign(name)) => {
                        self.reserved.insert(name);
                        return;
                    }
                    (_, Origin::Empty) => {}
                }
                self.add_effects(&object.effects);
                if let Some(slot) = heap.field(id, "prototype") {
                    self.tasks.push(Task::Field(id, slot));
                    self.tasks.extend(held(heap, slot).map(Task::Methods));
                }
            }
            // `return this` in a method hands on an instance, and not its prototype.
            Task::Whole(id) if matches!(heap.objects[id].part_of, Some((_, "prototype"))) => {}
            Task::Whole(id) if id != WINDOW && self.wholes.insert(id) => {
                for (_, &slot) in
                    heap.objects[id].fields.iter().filter(|(key, _)| !["prototype", "__esModule"].contains(key))
                {
                    self.tasks.push(Task::Field(id, slot));
                    self.tasks.extend(held(heap, slot).map(Task::Whole));
                }
            }
            Task::Methods(id) if self.prototypes.insert(id) => {
                for (&key, &slot) in &heap.objects[id].fields {
                    if self.used_keys.contains(key) {
                        self.add_method(heap, id, slot);
                    } else {
                        self.waiting.entry(key).or_default().push((id, slot));
                    }
                }
            }
            Task::Variable(slot) if self.variables.insert(slot) => {
                self.tasks.extend(held(heap, slot).map(Task::Object));
                self.add_effects(&heap.slots[slot].effects);
            }
            Task::Field(owner, slot) if self.fields.insert((owner, slot)) => {
                self.tasks.push(Task::Object(owner));
                for value in held(heap, slot) {
                    self.tasks.push(Task::Object(value));
                    let Origin::Function(code) = heap.objects[value].origin else { continue };
                    let is_method = heap.field(value, "prototype").is_none();
                    for this in heap
                        .file
                        .within(code.kind.node_id())
                        .filter(|it| is_method && it.as_this_expression().is_some())
                    {
                        self.follow(heap, owner, heap.file, this);
                    }
                }
            }
            Task::Scan(code) if !self.references.contains_key(&(code.kind.node_id(), code.frame)) => {
                self.scan(heap, code)
            }
            _ => {}
        }
    }

    fn add_method(&mut self, heap: &Heap<'_, 'a>, owner: ObjectId, slot: SlotId) {
        self.tasks.push(Task::Field(owner, slot));
        self.tasks.extend(held(heap, slot).map(Task::Whole));
    }

    fn add_effects(&mut self, effects: &[(Time, Code<'a>)]) {
        self.effects.extend(effects.iter().copied());
        self.tasks.extend(effects.iter().map(|&(_, code)| Task::Scan(code)));
    }

    fn scan(&mut self, heap: &mut Heap<'_, 'a>, code: Code<'a>) {
        let (file, mut found) = (heap.file, Vec::new());
        let is_inside = |span: Span| code.kind.span().contains_inclusive(span);
        let is_outer = |&symbol: &SymbolId| {
            let scope = file.scoping().get_node_id(file.scoping().symbol_scope_id(symbol));
            scope < code.kind.node_id()
        };
        for mut kind in file.within(code.kind.node_id()) {
            if let Some((_, key)) = file.member(kind).filter(|(_, key)| self.used_keys.insert((*key).to_owned())) {
                for (owner, slot) in self.waiting.remove(key).unwrap_or_default() {
                    self.add_method(heap, owner, slot);
                }
            }
            let (symbol, name) = match kind {
                AstKind::IdentifierReference(it) => (file.symbol(it), it.name.as_str()),
                // A function or a class gets its name where it is written.
                AstKind::BindingIdentifier(it) if file.parent(kind).node_id() != code.kind.node_id() => {
                    (it.symbol_id.get(), it.name.as_str())
                }
                AstKind::ThisExpression(_)
                    if file.owner_of_this(kind.node_id()).is_none_or(|it| !is_inside(it.span())) =>
                {
                    (None, "this")
                }
                _ => continue,
            };
            let is_run_now = || file.function_of(kind.node_id()).is_none_or(|it| it.node_id() < code.kind.node_id());
            let slot = match symbol {
                Some(symbol) => Some(symbol).filter(is_outer).and_then(|symbol| heap.variable(symbol, code.frame)),
                None => heap.field(WINDOW, name),
            };
            let mut meaning = match slot {
                Some(slot) => heap.alias(slot).map_or(Meaning::Variable(slot), |it| Meaning::Value(Value::Object(it))),
                None if name == "this" => Meaning::Value(heap.frames[code.frame].this),
                None if name == "window" && symbol.is_none() => Meaning::Value(Value::Object(WINDOW)),
                None => {
                    self.needs_page |= name == "document" && is_run_now();
                    self.reserved.insert(name);
                    symbol.is_none().then(|| self.add_on(heap, name));
                    continue;
                }
            };
            if let Meaning::Value(Value::Object(object)) = meaning {
                self.needs_page |= matches!(heap.objects[object].origin, Origin::Foreign("document")) && is_run_now();
                if let Some((function, path)) = self.shortcuts.find(heap, object, file, kind) {
                    (kind, meaning) = (path, Meaning::Value(Value::Object(function)));
                }
            }
            if let Meaning::Value(Value::Object(WINDOW)) = meaning
                && let Some(slot) = key_after(file, kind).and_then(|key| heap.field(WINDOW, key))
            {
                (kind, meaning) = (file.parent(kind), Meaning::Variable(slot));
            }
            match meaning {
                Meaning::Variable(slot) => self.use_variable(heap, slot, file, kind),
                Meaning::Value(Value::Object(object)) => self.use_object(heap, object, file, kind),
                Meaning::Value(_) => {}
            }
            found.push((kind, meaning));
        }
        self.references.insert((code.kind.node_id(), code.frame), found);
    }

    fn use_variable<'f>(&mut self, heap: &Heap<'_, 'a>, slot: SlotId, file: &Syntax<'f>, place: AstKind<'f>) {
        if heap.alias(slot).is_none() {
            self.tasks.push(Task::Variable(slot));
        }
        held(heap, slot).for_each(|object| self.use_object(heap, object, file, place));
    }

    fn use_object<'f>(&mut self, heap: &Heap<'_, 'a>, object: ObjectId, file: &Syntax<'f>, place: AstKind<'f>) {
        self.tasks.push(Task::Object(object));
        self.follow(heap, object, file, place);
    }

    /// Marks the fields along a path such as `lib.colors.sort`, from the object at its start.
    fn follow<'f>(&mut self, heap: &Heap<'_, 'a>, mut object: ObjectId, file: &Syntax<'f>, mut place: AstKind<'f>) {
        while let Some(key) = key_after(file, place).filter(|key| *key != "hasOwnProperty") {
            let Some(slot) = heap.field(object, key).filter(|_| object != WINDOW) else { return };
            self.tasks.push(Task::Field(object, slot));
            let Some(inner) = held(heap, slot).next_back() else { return };
            (object, place) = (inner, file.parent(place));
        }
        let is_called = match file.parent(place) {
            AstKind::CallExpression(it) => it.callee.span() == place.span(),
            AstKind::NewExpression(it) => it.callee.span() == place.span(),
            _ => false,
        };
        self.tasks.extend((!is_called).then_some(Task::Whole(object)));
    }
}
