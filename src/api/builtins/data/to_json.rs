//! Values as JSON text, byte for byte as JavaScript writes it.

use std::fmt;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use crate::api::builtins::collections::own_keys::{Own, own_keys, own_value};
use crate::stop::checkpoint;
use crate::value::{Fault, Heap, Kind, Outcome, Value};

/// As deep as a JSON file may be when it is read back.
const DEEPEST_FILE: usize = 127;
/// Ends the writing where a replacer keeps making new containers.
const DEEPEST: usize = 100_000;

/// JSON for a file, with keys in JavaScript's order. What JSON has no form for, such as NaN, becomes `null`.
pub fn to_json(heap: &Heap, value: Value) -> Outcome<Json> {
    to_json_with(heap, value, Keys::Own)
}

pub fn to_json_with(heap: &Heap, value: Value, keys: Keys) -> Outcome<Json> {
    let mut writer = JsonWriter { deepest: DEEPEST_FILE, ..JsonWriter::new(keys) };
    let mut member = Some(Member::root(value));
    while let Some(Member { name, value, .. }) = member {
        writer.write(heap, &name, value)?;
        member = writer.next_member(heap);
    }
    Ok(writer.finish().unwrap_or_else(|| Json("null".to_owned())))
}

/// JSON text with no spaces. `{:#}` shows it indented by two, unless that would be too long for a string.
pub struct Json(String);

impl Json {
    /// With each member on a line of its own, unless `indent` is empty.
    pub fn indented(&self, indent: &str) -> Outcome<String> {
        if indent.is_empty() {
            return Ok(self.0.clone());
        }
        let (mut text, mut depth, mut is_quoted) = (String::new(), 0, false);
        let mut letters = self.0.chars().peekable();
        while let Some(letter) = letters.next() {
            let (mut breaks, mut closer) = (false, None);
            match letter {
                ']' | '}' if !is_quoted => (depth, breaks, closer) = (depth - 1, true, Some(letter)),
                _ => text.push(letter),
            }
            match letter {
                '"' => is_quoted = !is_quoted,
                '\\' => text.extend(letters.next()),
                _ if is_quoted => {}
                '[' | '{' => match letters.next_if(|next| matches!(next, ']' | '}')) {
                    Some(end) => text.push(end),
                    None => (depth, breaks) = (depth + 1, true),
                },
                ',' => breaks = true,
                ':' => text.push(' '),
                _ => {}
            }
            if breaks {
                checkpoint();
                Heap::check_text_length(text.len())?;
                text.push('\n');
                text.extend(std::iter::repeat_n(indent, depth));
                text.extend(closer);
            }
        }
        Heap::check_text_length(text.len()).map(|()| text)
    }
}

impl fmt::Display for Json {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let indented = f.alternate().then(|| self.indented("  ").ok()).flatten();
        f.write_str(indented.as_ref().unwrap_or(&self.0))
    }
}

/// Which of an object's fields are written, and in what order.
pub enum Keys {
    Own,
    Sorted,
    Chosen(Rc<[String]>),
}

pub enum Name {
    Root,
    Index(usize),
    Key(String),
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Root => Ok(()),
            Self::Index(index) => index.fmt(f),
            Self::Key(key) => key.fmt(f),
        }
    }
}

/// An item or a field that is due to be written.
pub struct Member {
    pub holder: Value,
    pub name: Name,
    pub value: Value,
}

impl Member {
    pub fn root(value: Value) -> Self {
        Self { holder: Value::UNIT, name: Name::Root, value }
    }
}

/// An array or an object whose closing bracket is still to come.
struct Open {
    container: Value,
    /// `None` for an array.
    keys: Option<Rc<[String]>>,
    remaining: std::ops::Range<usize>,
}

/// Writes one member at a time, so that nesting takes no stack and the sketch's code can run in between.
pub struct JsonWriter {
    text: String,
    keys: Keys,
    open: Vec<Open>,
    /// The containers in `open`.
    enclosing: FxHashSet<Value>,
    deepest: usize,
}

impl JsonWriter {
    pub fn new(keys: Keys) -> Self {
        Self { text: String::new(), keys, open: Vec::new(), enclosing: FxHashSet::default(), deepest: DEEPEST }
    }

    /// How many containers are open.
    pub fn depth(&self) -> usize {
        self.open.len()
    }

    /// Writes a member. Of a container it writes only the start, and [`JsonWriter::next_member`] gives the contents.
    pub fn write(&mut self, heap: &Heap, name: &Name, value: Value) -> Outcome<()> {
        if value.is(Kind::Function) {
            self.leave_out();
        } else {
            self.separate();
            if let Name::Key(key) = name {
                self.quote(key);
                self.text.push(':');
            }
            match (value.as_number(), heap.text(value)) {
                (Some(number), _) if !number.is_finite() => self.text.push_str("null"),
                (_, Some(text)) => self.quote(text),
                _ => match value.kind() {
                    Kind::Unit => self.text.push_str("null"),
                    Kind::Number | Kind::Boolean => heap.write(&mut self.text, value),
                    Kind::Native if heap.collection(value).is_none() => self.quote(&heap.display(value)),
                    _ => self.begin(heap, value)?,
                },
            }
        }
        Heap::check_text_length(self.text.len())
    }

    /// Passes over a member. An array has `null` in its place.
    pub fn leave_out(&mut self) {
        if self.open.last().is_some_and(|open| open.keys.is_none()) {
            self.separate();
            self.text.push_str("null");
        }
    }

    /// Closes the containers that have no more members.
    pub fn next_member(&mut self, heap: &Heap) -> Option<Member> {
        loop {
            checkpoint();
            let Open { container, keys, remaining } = self.open.last_mut()?;
            let holder = *container;
            match (remaining.next(), keys) {
                (Some(index), None) => {
                    let value = heap.array(holder).and_then(|items| items.get(index)).copied().unwrap_or_default();
                    return Some(Member { holder, name: Name::Index(index), value });
                }
                (Some(index), Some(keys)) => {
                    if let Some(Own::Value(value)) = own_value(heap, holder, &keys[index]) {
                        return Some(Member { holder, name: Name::Key(keys[index].clone()), value });
                    }
                }
                (None, keys) => {
                    self.text.push(if keys.is_some() { '}' } else { ']' });
                    self.enclosing.remove(&holder);
                    self.open.pop();
                }
            }
        }
    }

    /// `None` if the value itself was left out.
    pub fn finish(self) -> Option<Json> {
        (!self.text.is_empty()).then_some(Json(self.text))
    }

    fn begin(&mut self, heap: &Heap, container: Value) -> Outcome<()> {
        if !self.enclosing.insert(container) {
            return Err(Fault::new("This cannot be written as JSON: it holds itself."));
        }
        if self.open.len() >= self.deepest {
            return Err(Fault::new(format!(
                "This cannot be written as JSON: it is nested over {} deep.",
                self.deepest
            )));
        }
        let keys: Option<Rc<[String]>> = match &self.keys {
            _ if container.is(Kind::Array) => None,
            Keys::Chosen(keys) => Some(keys.clone()),
            Keys::Own => Some(own_keys(heap, container)?.into()),
            Keys::Sorted => {
                let mut keys = own_keys(heap, container)?;
                keys.sort_unstable();
                Some(keys.into())
            }
        };
        let count = keys.as_ref().map_or_else(|| heap.length(container).unwrap_or(0), |keys| keys.len());
        self.text.push(if keys.is_some() { '{' } else { '[' });
        self.open.push(Open { container, keys, remaining: 0..count });
        Ok(())
    }

    fn separate(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with(['[', '{']) {
            self.text.push(',');
        }
    }

    fn quote(&mut self, text: &str) {
        self.text.push_str(&serde_json::to_string(text).unwrap_or_default());
    }
}
