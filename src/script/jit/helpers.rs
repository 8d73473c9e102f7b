//! What compiled code calls.
//!
//! Each helper takes the context, a [`Site`], and the address of the site's operands on the stack of values.
//! It gives `Value::ABSENT` for a failure. Calling one is safe only for code that was compiled with that site.

use std::cell::Cell;

use super::{Code, Jit};
use crate::api::{Args, Context, Entry, Run};
use crate::script::classes::Callee;
use crate::script::explain::finish_argument_fault;
use crate::script::machine::{Machine, run_builtin};
use crate::script::program::Operation;
use crate::value::{CACHE_WAYS, ClassId, Fault, Kind, Outcome, ShapeId, Symbol, TraceEntry, Value};

pub type Helper = unsafe extern "C" fn(&mut Context, &Site, *mut Value) -> Value;

/// The sketch's method that objects of one shape have.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct MethodWay {
    pub shape: ShapeId,
    pub code: *const Cell<Option<Code>>,
}

/// One step of a compiled function, and what it has learnt.
pub struct Site {
    /// These three outlive the site, which belongs to the machine's `Jit`.
    machine: *const Machine,
    jit: *const Jit,
    operation: *const Operation,
    at: TraceEntry,
    count: usize,
    /// The built-in that this calls, or that the class of its latest receiver had.
    builtin: Cell<Option<(ClassId, Entry)>>,
    /// That built-in's code, if it needs nothing round it, and the upper bits of the receivers that it is for.
    direct: Cell<Option<(u32, Run)>>,
    /// The shape that it last added a field to, and the shape that gave. For a map literal, the map's.
    shapes: Cell<Option<(ShapeId, ShapeId)>>,
    /// Read by compiled code.
    pub methods: [Cell<MethodWay>; CACHE_WAYS],
}

impl Site {
    pub fn new(machine: &Machine, jit: &Jit, at: TraceEntry, operation: &Operation, count: usize) -> Self {
        let builtin = if let Operation::Builtin(entry) = operation { Some((ClassId::UNIT, *entry)) } else { None };
        let direct = builtin.filter(|(_, entry)| !entry.is_borrowed).map(|(_, entry)| (0, entry.builtin.run));
        let methods =
            std::array::from_fn(|_| Cell::new(MethodWay { shape: ShapeId(u32::MAX), code: std::ptr::null() }));
        Self {
            machine,
            jit,
            operation,
            at,
            count,
            builtin: Cell::new(builtin),
            direct: Cell::new(direct),
            shapes: Cell::new(None),
            methods,
        }
    }

    #[inline(always)]
    fn parts(&self) -> (&Machine, &Jit, &Operation) {
        // SAFETY: the machine is in an `Rc`, so it has not moved, and it is alive because its code is running.
        unsafe { (&*self.machine, &*self.jit, &*self.operation) }
    }

    /// The operands, with the top of the stack moved past them so that what runs next leaves them alone.
    #[inline(always)]
    unsafe fn operands(&self, first: *mut Value) -> &[Value] {
        // SAFETY: compiled code has written `count` values there, inside its frame.
        unsafe {
            self.parts().1.top.set(first.add(self.count));
            std::slice::from_raw_parts(first, self.count)
        }
    }

    #[cold]
    fn fail(&self, fault: Box<Fault>) -> Value {
        self.parts().0.pending.set(Some(fault));
        Value::ABSENT
    }

    #[inline(never)]
    fn run(&self, cx: &mut Context, entry: Entry, operands: &[Value]) -> Value {
        cx.at = self.at;
        run_builtin(cx, entry, operands).unwrap_or_else(|mut fault| {
            fault.trace.push(self.at);
            self.fail(fault)
        })
    }

    /// The commonest call of all, so it does the least that it can.
    #[inline(always)]
    fn run_directly(&self, cx: &mut Context, run: Run, operands: &[Value]) -> Value {
        cx.at = self.at;
        match cx.heap.check_overdraft().and_then(|()| run(cx, Args(operands))) {
            Ok(value) => value,
            Err(fault) => self.fail_in_builtin(cx, fault, operands),
        }
    }

    #[cold]
    #[inline(never)]
    fn fail_in_builtin(&self, cx: &Context, mut fault: Box<Fault>, operands: &[Value]) -> Value {
        // A callback may have been through this site with another receiver, so the built-in is looked up again.
        let callee = match self.parts().2 {
            Operation::Method(name) => self.parts().0.class_method(&cx.heap, operands[0], *name, operands.len() - 1),
            _ => self.builtin.get().map(|(_, entry)| Callee::Builtin(entry)),
        };
        if let Some(Callee::Builtin(entry)) = callee {
            fault = finish_argument_fault(fault, &cx.heap, entry, operands);
        }
        fault.trace.push(self.at);
        self.fail(fault)
    }

    #[inline(never)]
    fn perform(&self, cx: &mut Context, operands: &[Value]) -> Outcome {
        let (machine, _, operation) = self.parts();
        machine.perform(cx, self.at, operation, operands)
    }

    #[inline(always)]
    fn known_builtin(&self, cx: &Context, receiver: Value) -> Option<Entry> {
        self.builtin.get().filter(|known| known.0 == cx.heap.class_of(receiver)).map(|known| known.1)
    }

    fn read_field(&self, cx: &mut Context, name: Symbol, operands: &[Value]) -> Outcome {
        let (machine, object) = (self.parts().0, operands[0]);
        if let Some(content) = cx.heap.read_field(object, name) {
            cx.heap.remember_slot(object, name);
            return Ok(content);
        }
        let class = cx.heap.class_of(object);
        let known = self.known_builtin(cx, object);
        let Some(entry) = known.or_else(|| machine.program.defined.classes.property(class, cx.heap.names.text(name)))
        else {
            return self.perform(cx, operands);
        };
        self.builtin.set(Some((class, entry)));
        Ok(self.run(cx, entry, operands))
    }

    fn write_field(&self, cx: &mut Context, name: Symbol, operands: &[Value]) -> Outcome {
        let before = cx.heap.shape_of(operands[0]);
        if let Some((_, after)) = self.shapes.get().filter(|shapes| Some(shapes.0) == before) {
            cx.heap.add_slot(operands[0], after, operands[1]);
            return Ok(Value::UNIT);
        }
        let done = self.perform(cx, operands)?;
        let change = before.zip(cx.heap.shape_of(operands[0]));
        if cx.heap.remember_slot(operands[0], name) && change.is_some_and(|(before, after)| before != after) {
            self.shapes.set(change);
        }
        Ok(done)
    }

    fn make_map(&self, cx: &mut Context, names: &[Symbol], operands: &[Value]) -> Outcome {
        if let Some((shape, _)) = self.shapes.get() {
            return Ok(cx.heap.new_shaped(shape, operands));
        }
        let map = self.perform(cx, operands)?;
        if names.last().is_some_and(|&last| cx.heap.remember_slot(map, last)) && cx.heap.field_count(map) == names.len()
        {
            self.shapes.set(cx.heap.shape_of(map).map(|shape| (shape, shape)));
        }
        Ok(map)
    }
}

/// Any operation. Those on fields also fill the caches that make the next time quicker.
pub unsafe extern "C" fn perform(cx: &mut Context, site: &Site, first: *mut Value) -> Value {
    // SAFETY: the caller is the site's own code.
    let operands = unsafe { site.operands(first) };
    let result = match site.parts().2 {
        Operation::Field(name) => site.read_field(cx, *name, operands),
        Operation::SetField(name) => site.write_field(cx, *name, operands),
        Operation::Map(names) => site.make_map(cx, names, operands),
        _ => site.perform(cx, operands),
    };
    result.unwrap_or_else(|fault| site.fail(fault))
}

pub unsafe extern "C" fn builtin(cx: &mut Context, site: &Site, first: *mut Value) -> Value {
    // SAFETY: the caller is the site's own code.
    let operands = unsafe { site.operands(first) };
    match site.direct.get() {
        Some((_, run)) => site.run_directly(cx, run, operands),
        None => learn_method(cx, site, operands),
    }
}

/// A method that compiled code did not find in [`Site::methods`].
pub unsafe extern "C" fn method(cx: &mut Context, site: &Site, first: *mut Value) -> Value {
    // SAFETY: the caller is the site's own code.
    let operands = unsafe { site.operands(first) };
    match site.direct.get().filter(|(tag, _)| u64::from(*tag) == operands[0].bits() >> 32) {
        Some((_, run)) => site.run_directly(cx, run, operands),
        None => learn_method(cx, site, operands),
    }
}

#[inline(never)]
fn learn_method(cx: &mut Context, site: &Site, operands: &[Value]) -> Value {
    let ((machine, jit, operation), receiver) = (site.parts(), operands[0]);
    if let Operation::Method(name) = operation {
        if let Some(entry) = site.known_builtin(cx, receiver) {
            return site.run(cx, entry, operands);
        }
        match (machine.class_method(&cx.heap, receiver, *name, operands.len() - 1), cx.heap.shape_of(receiver)) {
            (Some(Callee::Builtin(entry)), _)
                if matches!(receiver.kind(), Kind::Vector | Kind::Array | Kind::Text | Kind::Literal) =>
            {
                site.direct.set(Some((receiver.kind().tag(), entry.builtin.run)));
            }
            (Some(Callee::Builtin(entry)), _) => site.builtin.set(Some((cx.heap.class_of(receiver), entry))),
            (Some(Callee::Script(id)), Some(shape)) => {
                site.methods[shape.0 as usize % CACHE_WAYS].set(MethodWay { shape, code: &jit.progress(id).code });
            }
            _ => {}
        }
    }
    site.perform(cx, operands).unwrap_or_else(|fault| site.fail(fault))
}

/// Adds the site to the trace of a callee's fault.
pub unsafe extern "C" fn unwind(_: &mut Context, site: &Site, _: *mut Value) -> Value {
    site.parts().0.pending.take().map_or(Value::ABSENT, |mut fault| {
        fault.trace.push(site.at);
        site.fail(fault)
    })
}

/// Takes over a call whose arguments are not all the numbers that the code expects. The operands are its frame.
pub unsafe extern "C" fn generalise(cx: &mut Context, site: &Site, first: *mut Value) -> Value {
    // SAFETY: the caller is the site's own code.
    let frame = unsafe { site.operands(first) };
    let (machine, jit, _) = site.parts();
    jit.discard(site.at.function);
    // This is the same call, so it must not count twice.
    machine.depth.update(|depth| depth - 1);
    let result = machine.invoke(cx, site.at.function, frame);
    machine.depth.update(|depth| depth + 1);
    result.unwrap_or_else(|fault| site.fail(fault))
}
