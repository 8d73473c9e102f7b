//! What `value.name(…)` and `value.name` find.

use super::explain::wrong_count;
use super::machine::{Machine, run_builtin};
use crate::api::{Context, Entry, Owner, table};
use crate::script::resolve::classes::{Callee, Lookup};
use crate::script::resolve::drawing_context::not_in_context;
use crate::value::{ClassId, Fault, Heap, Kind, Outcome, Symbol, Value};

impl Machine {
    /// The method that a class has for a call with `count` arguments.
    pub fn class_method(&self, heap: &Heap, class: ClassId, name: Symbol, count: usize) -> Option<Callee> {
        let key = (class, name, count);
        if let Some(&callee) = self.methods.borrow().get(&key) {
            return callee;
        }
        let callee = match self.program.defined.classes.method(class, heap.names.text(name), count) {
            Lookup::Found(callee) => Some(callee),
            _ if class == ClassId::NUMBER => table().number_function(heap.names.text(name), count).map(Callee::Builtin),
            _ => None,
        };
        self.methods.borrow_mut().insert(key, callee);
        callee
    }

    /// Calls a method. `operands` are the receiver and the arguments.
    pub fn send(&self, cx: &mut Context, name: Symbol, operands: &[Value]) -> Outcome {
        let [receiver, ref args @ ..] = *operands else { return Ok(Value::UNIT) };
        let callee = match self.class_method(&cx.heap, cx.heap.class_of(receiver), name, args.len()) {
            Some(callee) => callee,
            None => match cx.heap.read_field(receiver, name).filter(|field| field.is(Kind::Function)) {
                Some(function) => return self.call_value(cx, function, receiver, args),
                None => match self.general_method(&cx.heap, receiver, name, args.len()) {
                    Some(callee) => callee,
                    None => return self.function_method(cx, receiver, name, args),
                },
            },
        };
        match callee {
            Callee::Builtin(entry) => run_builtin(cx, entry, operands),
            Callee::Script(id) => self.invoke(cx, id, [Value::UNIT, receiver], args),
        }
    }

    /// A plain function that uses `this`, as Rhai allows, or a method that every object or value has.
    pub fn general_method(&self, heap: &Heap, receiver: Value, name: Symbol, count: usize) -> Option<Callee> {
        let name = heap.names.text(name);
        let plain = self.program.defined.functions.get(name).and_then(|overloads| overloads.taking(count));
        let plain = plain.filter(|&id| self.program.function(id).is_some_and(|function| function.uses_this));
        let mut shared = general_owners(receiver).filter_map(|owner| table().function(owner, name));
        plain.map(Callee::Script).or_else(|| shared.find(|entry| entry.accepts(count)).map(Callee::Builtin))
    }

    /// Rhai's `call` and `curry`, which are the last things a name could mean.
    fn function_method(&self, cx: &mut Context, receiver: Value, name: Symbol, args: &[Value]) -> Outcome {
        match (cx.heap.names.text(name), cx.heap.closure(receiver), args) {
            ("call", Some(_), _) => self.call_value(cx, receiver, Value::UNIT, args),
            ("call", None, [function, rest @ ..]) if function.is(Kind::Function) => {
                self.call_value(cx, *function, receiver, rest)
            }
            ("curry", Some(closure), _) => {
                let mut closure = closure.clone();
                closure.curried.extend(args);
                Ok(cx.heap.new_closure(closure))
            }
            _ => Err(self.missing_method(&cx.heap, receiver, name, args.len())),
        }
    }

    #[cold]
    fn missing_method(&self, heap: &Heap, receiver: Value, symbol: Symbol, count: usize) -> Box<Fault> {
        let (classes, class, name) = (&self.program.defined.classes, heap.class_of(receiver), heap.names.text(symbol));
        if let Lookup::OtherForms(forms) = classes.method(class, name, count) {
            return wrong_count(name, count, &forms);
        }
        if receiver == Value::UNIT {
            return Fault::new(format!("There is nothing to call `{name}` on.")).blame_unset(&[receiver]);
        }
        if is_drawing_context(heap, receiver) && classes.property(class, name).is_none() {
            return not_in_context(name);
        }
        let fault = Fault::new(format!("There is no method `{name}` in {}.", heap.describe(receiver)));
        if heap.read_field(receiver, symbol).is_some() || classes.property(class, name).is_some() {
            return fault.hint(format!("`{name}` is a field: write it without brackets."));
        }
        if let Some(entry) = general_owners(receiver).find_map(|owner| table().function(owner, name)) {
            return wrong_count(name, count, &entry.signatures());
        }
        let mut known = classes.method_names(class);
        known.extend(heap.entries(receiver).iter().filter(|entry| entry.1.is(Kind::Function)).map(|entry| entry.0));
        let fault = match classes.by_id.get(&class).filter(|class| class.owner.is_none()) {
            Some(class) => fault.hint(format!("Define it with `fn {}.{name}(…) {{ … }}`.", class.name)),
            None if receiver.is(Kind::Array) && name == "add" => fault.hint("`push` adds to an array."),
            None => fault,
        };
        fault.suggest(name, known)
    }

    /// The built-in that works out a computed field of a class.
    fn property(&self, heap: &Heap, class: ClassId, name: Symbol) -> Option<Entry> {
        let find = || self.program.defined.classes.property(class, heap.names.text(name));
        *self.properties.borrow_mut().entry((class, name)).or_insert_with(find)
    }

    /// A stored field, or failing that a computed one.
    pub fn field(&self, cx: &mut Context, value: Value, name: Symbol) -> Outcome<Option<Value>> {
        if let Some(content) = cx.heap.read_field(value, name) {
            return Ok(Some(content));
        }
        let property = self.property(&cx.heap, cx.heap.class_of(value), name);
        let name = cx.heap.names.text(name);
        let property = property.or_else(|| value.as_number().and_then(|_| table().number_function(name, 0)));
        property.map(|entry| run_builtin(cx, entry, &[value])).transpose()
    }

    #[cold]
    pub fn missing_field(&self, heap: &Heap, value: Value, name: Symbol) -> Box<Fault> {
        let (classes, class, name) = (&self.program.defined.classes, heap.class_of(value), heap.names.text(name));
        let fault = heap.missing_field(value, name, &classes.property_names(class));
        if classes.has_method(class, name) {
            return fault.hint(format!("`{name}` is a method: call it with brackets, as `{name}()`."));
        }
        if is_drawing_context(heap, value) { not_in_context(name) } else { fault }
    }

    pub fn set_field(&self, cx: &mut Context, value: Value, name: Symbol, content: Value) -> Outcome<()> {
        let heap = &mut cx.heap;
        if heap.read_field(value, name).is_none() {
            match self.property(heap, heap.class_of(value), name) {
                Some(entry) if entry.is_assignable() => return run_builtin(cx, entry, &[value, content]).map(drop),
                Some(_) => {
                    let (name, owner) = (heap.names.text(name), heap.describe(value));
                    return Err(Fault::new(format!(
                        "The `{name}` of {owner} is worked out from the rest of it, and cannot be set."
                    )));
                }
                None if is_drawing_context(heap, value) => return Err(not_in_context(heap.names.text(name))),
                None => {}
            }
        }
        heap.write_field(value, name, content)
    }
}

fn is_drawing_context(heap: &Heap, value: Value) -> bool {
    value.is(Kind::Native) && Owner::DRAWING_CONTEXT.is_class(heap.class_name(value))
}

fn general_owners(receiver: Value) -> impl Iterator<Item = Owner> {
    receiver.is(Kind::Object).then_some(Owner::Objects).into_iter().chain([Owner::Everything])
}
