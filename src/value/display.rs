//! Values as text: for `print`, and for error messages.

use std::fmt::Write;

use super::{ClassId, Heap, Kind, MAX_TEXT_BYTES, Value};
use crate::stop::checkpoint;

/// Nesting past this is shown as an ellipsis.
const DEEPEST: usize = 64;

/// The state of writing a nested value.
#[derive(Default)]
struct Walk {
    /// The containers that enclose the current item, outermost first.
    path: Vec<Value>,
    has_met_cycle: bool,
}

/// What stands before an item.
enum Label<'a> {
    None,
    Name(&'a str),
    Key(Value),
}

/// A number as JavaScript writes it.
///
/// ```
/// assert_eq!(sketch::value::format_number(6.0 / 2.0), "3");
/// assert_eq!(sketch::value::format_number(1e21), "1e+21");
/// ```
pub fn format_number(number: f64) -> String {
    let mut text = String::new();
    write_number(&mut text, number);
    text
}

fn write_number(out: &mut String, number: f64) {
    // Whole numbers are the commonest, and much quicker to write.
    match number as i32 {
        whole if f64::from(whole) == number => out.push_str(itoa::Buffer::new().format(whole)),
        _ => out.push_str(ryu_js::Buffer::new().format(number)),
    }
}

/// "1 item", "2 items".
pub fn plural(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

impl Heap {
    /// What `print` shows.
    pub fn display(&self, value: Value) -> String {
        let mut text = String::new();
        self.write(&mut text, value);
        text
    }

    /// Appends what `print` shows.
    #[inline]
    pub fn write(&self, out: &mut String, value: Value) {
        match self.text(value) {
            Some(text) => out.push_str(text),
            None if value == Value::UNIT => {}
            None if let Some(number) = value.as_number() => write_number(out, number),
            None => self.write_quoted(out, value),
        }
    }

    /// Appends a value as it is shown inside an array.
    pub fn write_quoted(&self, out: &mut String, value: Value) {
        self.write_nested(out, value, &mut Walk::default());
    }

    fn write_nested(&self, out: &mut String, value: Value, walk: &mut Walk) {
        if walk.path.contains(&value) || walk.path.len() > DEEPEST {
            walk.has_met_cycle = true;
            return out.push('…');
        }
        match value.kind() {
            Kind::Unit => out.push_str("()"),
            Kind::Boolean => out.push_str(if value == Value::TRUE { "true" } else { "false" }),
            Kind::Number => write_number(out, value.as_number().unwrap_or_default()),
            Kind::Text | Kind::Literal | Kind::Key => _ = write!(out, "{:?}", self.text(value).unwrap_or_default()),
            Kind::Function => out.push_str("function"),
            Kind::Bytes => {
                out.push('[');
                let levels = self.bytes(value).unwrap_or_default().iter();
                self.write_items(out, value, levels.map(|&level| (Label::None, f64::from(level).into())), walk);
                out.push(']');
            }
            Kind::Native if let Some(collection) = self.collection(value) => {
                _ = write!(out, "{} {{", self.class_name(value));
                let label = |key| if collection.is_map() { Label::Key(key) } else { Label::None };
                self.write_items(out, value, collection.entries().map(|[key, item]| (label(key), item)), walk);
                out.push('}');
            }
            Kind::Native => out.extend(self.native_cell(value).map(|cell| cell.native.display())),
            Kind::Vector => {
                let xyz = self.vector(value).unwrap_or_default().to_array();
                let shown: Vec<_> =
                    xyz[..if xyz[2] == 0.0 { 2 } else { 3 }].iter().map(|&n| format_number(n)).collect();
                _ = write!(out, "vector[{}]", shown.join(", "));
            }
            Kind::Array => {
                out.push('[');
                let items = self.array(value).unwrap_or_default();
                self.write_items(out, value, items.iter().map(|&item| (Label::None, item)), walk);
                out.push(']');
            }
            Kind::Object => {
                if self.class_of(value) != ClassId::MAP {
                    _ = write!(out, "{} ", self.class_name(value));
                }
                out.push_str("#{");
                self.write_items(
                    out,
                    value,
                    self.entries(value).into_iter().map(|(key, item)| (Label::Name(key), item)),
                    walk,
                );
                out.push('}');
            }
        }
    }

    fn write_items<'a>(
        &self,
        out: &mut String,
        container: Value,
        items: impl Iterator<Item = (Label<'a>, Value)>,
        walk: &mut Walk,
    ) {
        walk.path.push(container);
        for (position, (label, item)) in items.enumerate() {
            checkpoint();
            if position > 0 {
                out.push_str(", ");
            }
            // Objects that all refer to each other have more paths than could ever be written.
            if out.len() > if walk.has_met_cycle && walk.path.len() > 4 { MAX_TEXT_BYTES / 500 } else { MAX_TEXT_BYTES }
            {
                out.push('…');
                break;
            }
            match label {
                Label::None => {}
                Label::Name(name) => _ = write!(out, "{name:?}: "),
                Label::Key(key) => {
                    self.write_nested(out, key, walk);
                    out.push_str(" => ");
                }
            }
            self.write_nested(out, item, walk);
        }
        walk.path.pop();
    }

    pub fn class_name(&self, value: Value) -> &str {
        self.shapes.class_name(self.class_of(value))
    }

    /// A few words for an error message: "the number 3", "an array", "a Walker".
    pub fn describe(&self, value: Value) -> String {
        const LONGEST_QUOTE: usize = 30;
        match value.kind() {
            Kind::Unit => "nothing".to_owned(),
            Kind::Boolean => format!("`{}`", self.display(value)),
            Kind::Number => format!("the number {}", self.display(value)),
            Kind::Text | Kind::Literal | Kind::Key => match self.text(value) {
                Some(text) if text.len() <= LONGEST_QUOTE => format!("the string {text:?}"),
                _ => "a string".to_owned(),
            },
            Kind::Bytes => "an array of pixels".to_owned(),
            _ => {
                let is_instance = value.is(Kind::Object) && self.class_of(value) != ClassId::MAP;
                let name = self.class_name(value);
                let keeps_case = is_instance || self.collection(value).is_some();
                let name = if keeps_case { name.to_owned() } else { name.to_lowercase() };
                let article = if name.to_lowercase().starts_with(['a', 'e', 'i', 'o']) { "an" } else { "a" };
                format!("{article} {name}")
            }
        }
    }
}
