//! `JSON.parse` and `JSON.stringify`.

use indexmap::IndexSet;
use rustc_hash::FxHashSet;

use super::TITLE;
use crate::api::builtins::data::from_json::{check_json_size, from_json};
use crate::api::builtins::data::to_json::{JsonWriter, Keys, Member};
use crate::api::{Args, Builtin, Context, Effects, Owner, Topic, table};
use crate::value::{Cause, ClassId, Fault, Heap, Kind, Outcome, Value};

pub static TOPIC: Topic = Topic {
    title: TITLE,
    functions: &[
        Builtin {
            name: "JSON.parse",
            forms: &["text"],
            summary: "Reads JSON text as maps and arrays. `null` becomes `()`.",
            example: "print(JSON.parse(`{\"level\": 3, \"path\": [1, 2]}`).level);",
            effects: Effects::HEAP,
            run: parse,
        },
        Builtin {
            name: "JSON.stringify",
            forms: &["value, [replacer], [indent]"],
            summary: "Writes a value as JSON text. `replacer` is `()`, an array of the names to keep, or a function \
                      of each name and value. `indent` is a number of spaces or a string.",
            example: "print(JSON.stringify(#{ level: 3, path: [1, 2] }, (), 2));",
            effects: Effects::CALLS_BACK,
            run: stringify,
        },
    ],
    ..Topic::EMPTY
};

/// JavaScript cuts an indent to this many letters.
const WIDEST_INDENT: usize = 10;

fn parse(cx: &mut Context, args: Args) -> Outcome {
    let text = args.text(&cx.heap, 0)?;
    check_json_size(text)?;
    let json = serde_json::from_str(text).map_err(|error| Fault::new(format!("This text is not JSON: {error}.")))?;
    from_json(&mut cx.heap, &json)
}

fn stringify(cx: &mut Context, args: Args) -> Outcome {
    let keys = match cx.heap.array(args.get(1)) {
        Some(names) => {
            let names: IndexSet<_> = names.iter().filter_map(|&name| cx.heap.key(name)).collect();
            Keys::Chosen(names.into_iter().map(String::from).collect())
        }
        None => Keys::Own,
    };
    let mut writer = JsonWriter::new(keys);
    let function = Some(args.get(1)).filter(|replacer| replacer.is(Kind::Function));
    let mut replacer = Replacer { function, plain_classes: FxHashSet::default() };
    // The sketch's code may drop what is still being written, so the open containers are kept here.
    let open = cx.heap.new_array(Vec::new());
    cx.keeping(open, |cx| {
        let mut member = Some(Member::root(args.get(0)));
        while let Some(current) = member {
            cx.heap.grow_array(open, 0)?.truncate(writer.depth());
            if let Some(value) = replacer.replace(cx, &current)? {
                writer.write(&cx.heap, &current.name, value)?;
                cx.heap.grow_array(open, 1)?.push(value);
            } else {
                writer.leave_out();
            }
            member = writer.next_member(&cx.heap);
        }
        Outcome::Ok(())
    })?;
    let Some(json) = writer.finish() else { return Ok(Value::UNIT) };
    let text = json.indented(&indent(&cx.heap, args.get(2)))?;
    Ok(cx.heap.new_text(text))
}

fn indent(heap: &Heap, value: Value) -> String {
    match value.as_number() {
        Some(spaces) => " ".repeat((spaces as usize).min(WIDEST_INDENT)),
        None => heap.text(value).unwrap_or_default().chars().take(WIDEST_INDENT).collect(),
    }
}

/// Lets a value's `toJSON`, and then the sketch's function, say what is written in its place.
struct Replacer {
    function: Option<Value>,
    /// The classes that have turned out to have no `toJSON`.
    plain_classes: FxHashSet<ClassId>,
}

impl Replacer {
    /// `None` leaves the member out. `()` is both `null` and `undefined`, so it does that unless it was there before.
    fn replace(&mut self, cx: &mut Context, member: &Member) -> Outcome<Option<Value>> {
        let value = self.own_form(cx, member)?;
        let Some(function) = self.function else { return Ok(Some(value)) };
        let name = cx.heap.new_text(member.name.to_string());
        let replaced = cx.call_on(function, member.holder, &[name, value])?;
        Ok((replaced != Value::UNIT || value == Value::UNIT).then_some(replaced))
    }

    fn own_form(&mut self, cx: &mut Context, member: &Member) -> Outcome {
        let (value, class) = (member.value, cx.heap.class_of(member.value));
        if value.is(Kind::Native) {
            let own = table().classes().find(|&name| name == cx.heap.class_name(value));
            let method = own.and_then(|name| table().function(Owner::Class(name), "toJSON"));
            return method.map_or(Ok(value), |method| method.run(cx, Args(&[value])));
        }
        if let Some(function) = cx.heap.entry(value, "toJSON").filter(|field| field.is(Kind::Function)) {
            let name = cx.heap.new_text(member.name.to_string());
            return cx.call_on(function, value, &[name]);
        }
        if !value.is(Kind::Object) || class == ClassId::MAP || self.plain_classes.contains(&class) {
            return Ok(value);
        }
        let Some(method) = cx.heap.names.find("toJSON") else { return Ok(value) };
        match cx.call_method(method, &[value]) {
            // A fault from inside the method would have a trace.
            Err(fault) if fault.trace.is_empty() && fault.cause == Cause::General => {
                self.plain_classes.insert(class);
                Ok(value)
            }
            outcome => outcome,
        }
    }
}
