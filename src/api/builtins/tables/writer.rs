//! Gathers text bit by bit, and saves it when it is closed.

use super::TITLE;
use crate::api::builtins::images::saving::file_name;
use crate::api::{Args, Builtin, Context, Effects, Owner, Topic};
use crate::value::{Heap, Native, Outcome, Value};

const CLASS: &str = "PrintWriter";

pub static CREATING: Topic = Topic {
    title: TITLE,
    functions: &[Builtin {
        name: "createWriter",
        forms: &["name, [extension]"],
        summary: "Makes a writer, which gathers text and saves it as a file when it is closed.",
        example: "let log = createWriter(\"log.txt\");\nlog.print(\"first line\");\nlog.close();",
        effects: Effects::HEAP,
        run: |cx, args| {
            let (name, content) = (file_name(cx, args, 0, "txt")?, cx.heap.new_text(""));
            Ok(cx.heap.new_native(Writer { name, content, is_saved: false }))
        },
    }],
    ..Topic::EMPTY
};

pub static METHODS: Topic = Topic {
    title: TITLE,
    owner: Owner::Class(CLASS),
    functions: &[
        Builtin {
            name: "write",
            forms: &["value"],
            summary: "Adds a value exactly as it is. The items of an array get commas between them.",
            example: "let log = createWriter(\"log.txt\");\nlog.write(\"x = \");\nlog.write(12);\nlog.close();",
            effects: Effects::HEAP,
            run: |cx, args| append(&mut cx.heap, args, ""),
        },
        Builtin {
            name: "print",
            forms: &["[value]"],
            summary: "Like `write`, and then ends the line.",
            example: "let log = createWriter(\"path.csv\");\nlog.print([mouseX, mouseY]);\nlog.close();",
            effects: Effects::HEAP,
            run: |cx, args| append(&mut cx.heap, args, "\n"),
        },
        Builtin {
            name: "clear",
            forms: &[""],
            summary: "Forgets what has been written.",
            example: "let log = createWriter(\"log.txt\");\nlog.print(\"draft\");\nlog.clear();",
            effects: Effects::HEAP,
            run: |cx, args| empty(&mut cx.heap, args).map(|_| Value::UNIT),
        },
        Builtin {
            name: "close",
            forms: &[""],
            summary: "Saves the file, and empties the writer. Until then nothing is on the disk.",
            example: "let log = createWriter(\"log.txt\");\nlog.print(\"done\");\nlog.close();",
            effects: Effects::OUTSIDE.and(Effects::HEAP),
            run: close,
        },
    ],
    properties: &[
        Builtin {
            name: "name",
            forms: &[],
            summary: "The name of the writer's file.",
            example: "print(createWriter(\"log\").name);",
            effects: Effects::READS,
            run: |cx, args| {
                let name = writer(&cx.heap, args)?.name.clone();
                Ok(cx.heap.new_text(name))
            },
        },
        Builtin {
            name: "content",
            forms: &[],
            summary: "The text that has been written so far.",
            example: "let log = createWriter(\"log.txt\");\nlog.write(12);\nprint(log.content);",
            effects: Effects::READS,
            run: |cx, args| Ok(writer(&cx.heap, args)?.content),
        },
    ],
    ..Topic::EMPTY
};

#[derive(Clone)]
struct Writer {
    name: String,
    content: Value,
    /// Whether it has been closed, and given nothing since.
    is_saved: bool,
}

impl Native for Writer {
    fn class_name(&self) -> &'static str {
        CLASS
    }

    fn duplicate(&self) -> Box<dyn Native> {
        Box::new(self.clone())
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + self.name.len()
    }

    fn children(&self) -> &[Value] {
        std::slice::from_ref(&self.content)
    }
}

fn writer<'h>(heap: &'h Heap, args: Args) -> Outcome<&'h Writer> {
    args.native(heap, 0, "a writer")
}

fn set_content<'h>(heap: &'h mut Heap, args: Args, content: Value) -> Outcome<&'h mut Writer> {
    let writer = heap.native_mut::<Writer>(args.get(0)).ok_or_else(|| args.wrong(0, "a writer"))?;
    writer.content = content;
    Ok(writer)
}

fn empty<'h>(heap: &'h mut Heap, args: Args) -> Outcome<&'h mut Writer> {
    let nothing = heap.new_text("");
    set_content(heap, args, nothing)
}

fn append(heap: &mut Heap, args: Args, ending: &str) -> Outcome {
    let (comma, ending) = (heap.new_character(','), heap.new_text(ending));
    let mut parts = vec![writer(heap, args)?.content];
    match heap.array(args.get(1)) {
        Some(items) => parts.extend(items.iter().flat_map(|&item| [comma, item]).skip(1)),
        None => parts.push(args.get(1)),
    }
    parts.push(ending);
    let content = heap.concatenate(&parts)?;
    set_content(heap, args, content)?.is_saved = false;
    Ok(Value::UNIT)
}

fn close(cx: &mut Context, args: Args) -> Outcome {
    let Writer { name, content, is_saved } = writer(&cx.heap, args)?.clone();
    // Closing twice must not empty the file.
    if !is_saved {
        let text = cx.heap.display(content);
        cx.save_file(&name, text.as_bytes())?;
        empty(&mut cx.heap, args)?.is_saved = true;
    }
    Ok(Value::UNIT)
}
