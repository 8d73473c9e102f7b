//! The runtime functions that compiled code calls. Only compiled code may call them.
//!
//! Most take the context, a [`Site`], and the address of the site's operands on the stack of values.
//! They give `Value::ABSENT` for a failure, a panic included: nothing can unwind through compiled code.

use std::cell::Cell;

use super::Jit;
use super::deoptimise::Exit;
use super::graph::Allocation;
use crate::api::{Args, Builtin, Context, Entry};
use crate::script::ir::program::Operation;
use crate::script::resolve::classes::Callee;
use crate::script::vm::machine::{Machine, trace_builtin_fault};
use crate::value::{ClassId, Fault, FunctionId, Heap, Outcome, TraceEntry, Value, guarded};

/// One step that compiled code does not do by itself.
pub struct Site {
    /// These three outlive the site, which belongs to the machine's `Jit`.
    pub machine: *const Machine,
    pub jit: *const Jit,
    pub operation: *const Operation,
    pub at: TraceEntry,
    /// How many operands it has.
    pub count: usize,
    /// How many inlined calls are open round it.
    pub depth: u32,
    /// The built-in that this calls, if that is known beforehand.
    pub builtin: Option<Entry>,
    /// The built-in that the class of its latest receiver had.
    pub latest: Cell<Option<(ClassId, Entry)>>,
}

impl Site {
    #[inline(always)]
    fn parts(&self) -> (&Machine, &Jit, &Operation) {
        // SAFETY: the machine is in an `Rc`, so it has not moved, and it is alive because its code is running.
        unsafe { (&*self.machine, &*self.jit, &*self.operation) }
    }

    /// Runs `work` on the operands, as if the inlined calls were real ones.
    #[inline(always)]
    unsafe fn with_operands(&self, first: *mut Value, work: impl FnOnce(&[Value]) -> Outcome) -> Value {
        let (machine, jit, _) = self.parts();
        let outer = machine.depth.replace(machine.depth.get() + self.depth);
        jit.stack.top.set(first.wrapping_add(self.count));
        // SAFETY: compiled code has written `count` values there, and what runs next starts past them.
        let outcome = work(unsafe { std::slice::from_raw_parts(first, self.count) });
        machine.depth.set(outer);
        outcome.unwrap_or_else(|fault| fail(machine, fault))
    }

    #[inline(never)]
    fn perform(&self, cx: &mut Context, operands: &[Value]) -> Outcome {
        let (machine, _, operation) = self.parts();
        machine.perform(cx, self.at, operation, operands)
    }

    #[inline(always)]
    fn run(&self, cx: &mut Context, entry: &Entry, operands: &[Value]) -> Outcome {
        cx.at = self.at;
        guarded(|| entry.run(cx, Args(operands)))
            .map_err(|fault| trace_builtin_fault(cx, fault, self.at, *entry, operands))
    }

    /// A method call or a field read whose receiver's class is not known until it runs.
    #[inline(always)]
    fn member(&self, cx: &mut Context, operands: &[Value]) -> Outcome {
        if let Operation::Field(name) = self.parts().2
            && let Some(content) = cx.heap.read_field(operands[0], *name)
        {
            return Ok(content);
        }
        let class = cx.heap.class_of(operands[0]);
        match self.latest.get().filter(|known| known.0 == class).map(|known| known.1).or_else(|| self.learn(cx, class))
        {
            Some(entry) => self.run(cx, &entry, operands),
            None => self.perform(cx, operands),
        }
    }

    #[inline(never)]
    fn learn(&self, cx: &Context, class: ClassId) -> Option<Entry> {
        let (machine, _, operation) = self.parts();
        let entry = match *operation {
            Operation::Field(name) => machine.program.defined.classes.property(class, cx.heap.names.text(name))?,
            Operation::Method(name) => match machine.class_method(&cx.heap, class, name, self.count - 1)? {
                Callee::Builtin(entry) => entry,
                Callee::Script(_) => return None,
            },
            _ => return None,
        };
        self.latest.set(Some((class, entry)));
        Some(entry)
    }
}

#[cold]
fn fail(machine: &Machine, fault: Box<Fault>) -> Value {
    machine.pending.set(Some(fault));
    Value::ABSENT
}

pub unsafe extern "C" fn perform(cx: &mut Context, site: &Site, first: *mut Value) -> Value {
    // SAFETY: the caller is the site's own code.
    unsafe { site.with_operands(first, |operands| site.perform(cx, operands)) }
}

/// Does a step's usual work without `Machine::perform`. Where that gives nothing, it must have changed nothing.
#[inline(always)]
unsafe fn directly(
    cx: &mut Context,
    site: &Site,
    first: *mut Value,
    usual: impl FnOnce(&mut Heap, &[Value]) -> Outcome<Option<Value>>,
) -> Value {
    // SAFETY: the caller is the site's own code, which has written `count` values there.
    unsafe {
        match guarded(|| usual(&mut cx.heap, std::slice::from_raw_parts(first, site.count))) {
            Ok(Some(result)) => result,
            _ => perform(cx, site, first),
        }
    }
}

pub unsafe extern "C" fn join(cx: &mut Context, site: &Site, first: *mut Value) -> Value {
    // SAFETY: the caller is the site's own code.
    unsafe {
        directly(cx, site, first, |heap, parts| heap.check_overdraft().and_then(|()| heap.concatenate(parts)).map(Some))
    }
}

pub unsafe extern "C" fn item(cx: &mut Context, site: &Site, first: *mut Value) -> Value {
    let missing = matches!(site.parts().2, Operation::ItemIfAny).then_some(Value::UNIT);
    // SAFETY: the caller is the site's own code.
    unsafe { directly(cx, site, first, |heap, operands| Ok(heap.item_if_any(operands[0], operands[1]).or(missing))) }
}

pub unsafe extern "C" fn builtin(cx: &mut Context, site: &Site, first: *mut Value) -> Value {
    let run = |operands: &[Value]| match &site.builtin {
        Some(entry) => site.run(cx, entry, operands),
        None => site.perform(cx, operands),
    };
    // SAFETY: the caller is the site's own code.
    unsafe { site.with_operands(first, run) }
}

pub unsafe extern "C" fn leaf(cx: &mut Context, site: &Site, first: *mut Value) -> Value {
    // SAFETY: compiled code has written `count` values there.
    let operands = unsafe { std::slice::from_raw_parts(first, site.count) };
    let outcome = site.builtin.as_ref().map_or(Ok(Value::UNIT), |entry| site.run(cx, entry, operands));
    outcome.unwrap_or_else(|fault| fail(site.parts().0, fault))
}

pub unsafe extern "C" fn member(cx: &mut Context, site: &Site, first: *mut Value) -> Value {
    // SAFETY: the caller is the site's own code.
    unsafe { site.with_operands(first, |operands| site.member(cx, operands)) }
}

/// A call of a function that has no code to go straight to. The operands are its frame.
pub unsafe extern "C" fn invoke(cx: &mut Context, site: &Site, first: *mut Value, function: FunctionId) -> Value {
    let call = |frame: &[Value]| {
        let mut outcome = guarded(|| site.parts().0.invoke(cx, function, [frame[0], frame[1]], &frame[2..]));
        outcome.as_mut().err().into_iter().for_each(|fault| fault.trace.push(site.at));
        outcome
    };
    // SAFETY: the caller is the site's own code.
    unsafe { site.with_operands(first, call) }
}

/// Reads a variable or a field. It fails if it allocates, since that may move what the code holds addresses of.
pub unsafe extern "C" fn read(cx: &mut Context, site: &Site, first: *mut Value) -> Value {
    let before = cx.heap.allowance;
    let read = |operands: &[Value]| {
        let outcome = if operands.is_empty() { site.perform(cx, operands) } else { site.member(cx, operands) };
        Ok(outcome.ok().filter(|_| cx.heap.allowance == before).unwrap_or(Value::ABSENT))
    };
    // SAFETY: the caller is the site's own code.
    unsafe { site.with_operands(first, read) }
}

pub unsafe extern "C" fn calculate(cx: &mut Context, builtin: &Builtin, first: *const Value, count: usize) -> Value {
    // SAFETY: compiled code has written `count` values there.
    let args = Args(unsafe { std::slice::from_raw_parts(first, count) });
    guarded(|| (builtin.run)(cx, args)).unwrap_or(Value::ABSENT)
}

#[allow(improper_ctypes_definitions, reason = "the code only hands the address on")]
pub extern "C" fn apply(_: *mut Context, function: fn(f64) -> f64, argument: &f64) -> Value {
    function(*argument).into()
}

pub unsafe extern "C" fn make(cx: &mut Context, &(form, count): &(Allocation, usize), first: *const Value) -> Value {
    // SAFETY: compiled code has written `count` values there.
    form.make(&mut cx.heap, unsafe { std::slice::from_raw_parts(first, count) })
}

/// Gives a string's length or address.
pub type Measure = extern "C" fn(&mut Context, Value) -> usize;

pub extern "C" fn text_length(cx: &mut Context, text: Value) -> usize {
    cx.heap.text_length(text).unwrap_or(0)
}

/// 0 for a string that is not ASCII.
pub extern "C" fn ascii_length(cx: &mut Context, text: Value) -> usize {
    cx.heap.ascii(text).map_or(0, <[u8]>::len)
}

pub extern "C" fn text_start(cx: &mut Context, text: Value) -> usize {
    cx.heap.pinned_text(text).map_or(0, |text| text.as_ptr().expose_provenance())
}

/// Makes room for one more item in an array.
pub unsafe extern "C" fn grow(cx: *mut Context, values: *mut Vec<Value>, _: *mut Value) -> Value {
    // SAFETY: the `Vec` is in the context's heap, and each is borrowed only for a moment.
    unsafe {
        let before = (*values).capacity();
        (*values).reserve_exact(Heap::next_capacity(before).saturating_sub(before).max(8));
        let added = (*values).capacity() - before;
        (*cx).heap.charge(added * size_of::<Value>());
    }
    Value::UNIT
}

pub unsafe extern "C" fn leave(cx: &mut Context, exit: &Exit, frame: *mut Value) -> Value {
    // SAFETY: as for a site.
    let (machine, jit) = unsafe { (&*exit.machine, &*exit.jit) };
    guarded(|| exit.take(machine, jit, cx, jit.stack.frame_at(frame))).unwrap_or_else(|fault| fail(machine, fault))
}
