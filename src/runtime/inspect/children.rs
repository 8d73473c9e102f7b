//! What a value opens to.

use super::Step;
use crate::api::{Args, Context, Effects, Entry, Layer, Owner, table};
use crate::script::Script;
use crate::value::{ClassId, Collection, Heap, Kind, Value};

/// The bytes of the longest key that a [`Step`] spells out.
const LONGEST_KEY: usize = 200;
pub const AXES: [&str; 3] = ["x", "y", "z"];

/// How many items or fields a value stores. Axes and members come before any fields that the sketch has added.
pub fn stored_count(heap: &Heap, value: Value) -> usize {
    let fields = heap.fields_of(value).map_or(0, |fields| heap.field_count(fields));
    match value.kind() {
        Kind::Array | Kind::Bytes => heap.length(value).unwrap_or(0),
        Kind::Vector => AXES.len() + fields,
        _ => heap.collection(value).map_or(0, Collection::size) + fields,
    }
}

/// One of those, with its name if it has one.
pub fn stored(heap: &Heap, value: Value, index: usize) -> Option<(Option<&str>, Value)> {
    let field = |slot| heap.entry_at(heap.fields_of(value)?, slot).map(|(name, content)| (Some(name), content));
    match value.kind() {
        Kind::Array => Some((None, *heap.array(value)?.get(index)?)),
        Kind::Bytes => Some((None, f64::from(*heap.bytes(value)?.get(index)?).into())),
        Kind::Vector if index < AXES.len() => Some((Some(AXES[index]), heap.vector(value)?[index].into())),
        Kind::Vector => field(index - AXES.len()),
        _ => match heap.collection(value) {
            Some(members) if index < members.size() => Some((None, members.nth(index)?[1])),
            members => field(index - members.map_or(0, Collection::size)),
        },
    }
}

/// The key of one of those, if it is an entry of a `Map`.
pub fn stored_key(heap: &Heap, value: Value, index: usize) -> Option<Value> {
    Some(heap.collection(value).filter(|members| members.is_map())?.nth(index)?[0])
}

pub fn step_to(name: Option<&str>, index: usize) -> Step {
    name.filter(|name| name.len() <= LONGEST_KEY).map_or(Step::Index(index), |name| Step::Name(name.to_owned()))
}

pub fn stored_field(heap: &Heap, value: Value, name: &str) -> Option<Value> {
    match (heap.vector(value), AXES.iter().position(|axis| *axis == name)) {
        (Some(xyz), Some(axis)) => Some(xyz[axis].into()),
        _ => heap.entry(heap.fields_of(value)?, name),
    }
}

/// The stored value that a step leads to.
pub fn follow(heap: &Heap, value: Value, step: &Step) -> Option<Value> {
    match step {
        Step::Name(name) => stored_field(heap, value, name),
        Step::Index(index) => Some(stored(heap, value, *index)?.1),
        Step::Group { .. } => Some(value),
    }
}

/// The fields that are worked out when asked for, such as a pendulum's `bob`. They are garbage once they are shown.
pub fn computed(cx: &mut Context, script: &Script, value: Value) -> Vec<(&'static str, Value)> {
    let class = cx.heap.class_of(value);
    if !matches!(value.kind(), Kind::Object | Kind::Native) || class == ClassId::MAP {
        return Vec::new();
    }
    // Those of objects only make their results, but a native's may change it, as an image's `pixels` does.
    let allowed = if value.is(Kind::Object) { Effects::HEAP } else { Effects::READS };
    let is_harmless = |entry: &Entry| allowed.has(entry.effects()) && entry.effects().lasting().next().is_none();
    let mut getters = script.properties(class);
    getters.retain(is_harmless);
    if value.is(Kind::Native) && cx.heap.class_name(value) == "Control" {
        // A control's state is not in its handle. With no argument, this method only reads.
        getters.extend(table().function(Owner::Class("Control"), "value"));
    }
    let mut fields = cx.heap.native_fields(value);
    for getter in getters {
        let content = getter.run(cx, Args(&[value])).ok().filter(|content| *content != Value::UNIT);
        fields.extend(content.map(|content| (getter.name(), content)));
    }
    let pixels = cx.heap.native::<Layer>(value).map(|layer| layer.surface.pixels);
    fields.extend(pixels.filter(|&pixels| stored_count(&cx.heap, pixels) > 0).map(|pixels| ("pixels", pixels)));
    fields.retain(|(name, _)| stored_field(&cx.heap, value, name).is_none());
    fields
}
