//! The maps of options that the library's functions take.

use super::record::Record;
use crate::api::{Args, Context};
use crate::value::{Fault, Heap, Kind, Outcome, Symbol, Value, fold_name};

/// The options that one kind of thing has. Names are parted by spaces.
pub struct Options {
    pub noun: &'static str,
    pub names: &'static str,
    /// Those of Matter.js that are accepted, and change nothing here.
    pub idle: &'static str,
}

impl Options {
    /// An argument that may be left out.
    pub fn argument(&self, cx: &mut Context, args: Args, index: usize) -> Outcome<Record> {
        let value = args.get(index);
        if value != Value::UNIT && !value.is(Kind::Object) {
            return Err(args.wrong(index, "a map (written `#{ name: value }`)"));
        }
        self.check(cx, value)
    }

    /// A map within other options, which may be left out.
    pub fn within(&self, cx: &mut Context, outer: Record, name: Symbol) -> Outcome<Record> {
        let value = outer.get(&cx.heap, name);
        if value != Value::UNIT && !value.is(Kind::Object) {
            return Err(outer.wrong(&cx.heap, name, "a map, written `#{ name: value }`"));
        }
        self.check(cx, value)
    }

    /// Copies the options in the map `name` over those that `target` has under the same name.
    pub fn merge_into(&self, cx: &mut Context, outer: Record, name: Symbol, target: Record) -> Outcome<()> {
        let (given, inner) = (self.within(cx, outer, name)?, target.get(&cx.heap, name));
        copy_fields(&mut cx.heap, given.value, inner, "");
        Ok(())
    }

    /// A misspelt name is an error. Any other unknown name is a field of the sketch's own, as Matter.js allows.
    fn check(&self, cx: &mut Context, value: Value) -> Outcome<Record> {
        let (noun, known) = (self.noun, self.names.split(' ').chain(self.idle.split(' ')));
        let entries = cx.heap.entries(value).into_iter().map(|(name, _)| name);
        let unknown: Vec<_> = entries.filter(|name| known.clone().all(|it| it != *name)).map(str::to_owned).collect();
        for name in unknown {
            if let Some(meant) = known.clone().find(|known| is_misspelling(&name, known)) {
                let fault = Fault::new(format!("There is no option `{name}` for {noun}."));
                return Err(fault.hint(format!("Did you mean `{meant}`?")));
            }
            cx.warn(|| {
                Fault::new(format!("`{name}` is not an option for {noun}, so the physics takes no notice of it."))
                    .hint(format!("The options are `{}`.", self.names.replace(' ', "`, `")))
            });
        }
        Ok(Record { value, noun })
    }
}

fn is_misspelling(name: &str, known: &str) -> bool {
    let (typed, meant) = (fold_name(name), fold_name(known));
    let allowed = match meant.len() {
        0..5 => 0,
        5..9 => 1,
        _ => 2,
    };
    meant.strip_prefix("is") == Some(&typed)
        || typed.len().abs_diff(meant.len()) <= allowed && strsim::osa_distance(&typed, &meant) <= allowed
}

/// Copies the fields that hold something, but for the library's own and those named in `except`.
pub fn copy_fields(heap: &mut Heap, from: Value, to: Value, except: &str) {
    let is_wanted = |&(name, content): &(&str, Value)| {
        content != Value::UNIT && name != "_physics" && except.split(' ').all(|it| it != name)
    };
    let wanted = heap.entries(from).into_iter().filter(is_wanted);
    for (name, content) in wanted.map(|(name, content)| (name.to_owned(), content)).collect::<Vec<_>>() {
        match heap.names.find(&name) {
            // By its symbol, so that the object keeps a shape.
            Some(symbol) => heap.put_field(to, symbol, content),
            None => heap.put_entry(to, &name, content),
        }
    }
}

/// Gives a shallow copy its own copies of these fields.
pub fn unshare(heap: &mut Heap, record: Record, names: &[Symbol]) {
    for &name in names {
        let copy = heap.shallow_copy(record.get(heap, name));
        record.set(heap, name, copy);
    }
}
