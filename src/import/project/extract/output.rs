//! Writes the needed part of a loaded library as JavaScript, with everything at the top level.

use oxc_ast::AstKind;
use oxc_ast::ast::*;
use oxc_span::{GetSpan, Span};
use oxc_syntax::identifier::is_identifier_name;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Extract;
use super::heap::{Code, Heap, ObjectId, Origin, SlotId, Time, Value};
use super::needs::{Meaning, Needs};
use crate::import::project::{Namer, Syntax, words};

struct Output<'h, 's, 'a> {
    heap: &'h Heap<'s, 'a>,
    needs: &'h Needs<'a>,
    object_names: FxHashMap<ObjectId, String>,
    variable_names: FxHashMap<SlotId, String>,
    /// The functions that are written where they are assigned, since nothing else names them.
    inlined: FxHashSet<ObjectId>,
}

pub fn write<'a>(heap: &Heap<'_, 'a>, needs: &Needs<'a>, sketch: &[Syntax]) -> Extract {
    let mut output = Output {
        heap,
        needs,
        object_names: FxHashMap::default(),
        variable_names: FxHashMap::default(),
        inlined: FxHashSet::default(),
    };
    let mut lines = output.choose_names(sketch);
    lines.extend(needs.objects.keys().filter_map(|&id| Some((heap.objects[id].time, output.definition(id)?))));
    for &slot in &needs.variables {
        let (name, writes) = (&output.variable_names[&slot], &heap.slots[slot].writes);
        lines.extend(writes.is_empty().then(|| (0, format!("var {name};"))));
        for (index, &(time, value)) in writes.iter().enumerate() {
            let keyword = if index == 0 { "var " } else { "" };
            lines.push((time.unwrap_or(0), format!("{keyword}{name} = {};", output.value(value))));
        }
    }
    for &(owner, slot) in &needs.fields {
        let field = output.field(owner, heap.slots[slot].name);
        let writes = heap.slots[slot].writes.iter();
        lines.extend(writes.filter_map(|&(time, value)| Some((time?, format!("{field} = {};", output.value(value))))));
    }
    for (&time, &code) in &needs.effects {
        let text = output.text(code, code.kind.span());
        let is_statement = code.kind.is_statement() || code.kind.as_variable_declaration().is_some();
        lines.push((time, if is_statement { text + ";" } else { format!("({text});") }));
    }
    lines.sort_by_key(|(time, _)| *time);
    Extract {
        code: lines.into_iter().map(|(_, line)| line + "\n").collect(),
        edits: needs.shortened.iter().map(|&(index, span, function)| (index, span, output.name(function))).collect(),
    }
}

impl<'a> Output<'_, '_, 'a> {
    /// Gives the lines for the globals that are second names of an object.
    fn choose_names(&mut self, sketch: &[Syntax]) -> Vec<(Time, String)> {
        let (heap, needs) = (self.heap, self.needs);
        let mut second_names = Vec::new();
        for &slot in &needs.globals {
            let name = heap.slots[slot].name.to_owned();
            match heap.alias(slot) {
                Some(object) if self.needs_name(object) && !self.object_names.contains_key(&object) => {
                    self.object_names.insert(object, name);
                }
                Some(object) => second_names.push((name, object)),
                None => _ = self.variable_names.insert(slot, name),
            }
        }
        for &(_, slot) in
            needs.fields.iter().filter(|(_, slot)| !heap.slots[*slot].name.starts_with(char::is_uppercase))
        {
            if let Value::Object(id) = heap.last_value(slot)
                && let Origin::Function(code) = heap.objects[id].origin
                && needs.objects.get(&id) == Some(&1)
                && code.kind.as_function().is_none_or(|it| it.is_expression())
                && heap.objects[id].fields.is_empty()
                && self.needs_name(id)
            {
                self.inlined.insert(id);
            }
        }
        // The sketch's fields cannot clash, and are often the best names.
        let in_sketch = sketch.iter().flat_map(|file| {
            file.kinds().filter_map(|kind| match kind {
                AstKind::IdentifierReference(it) => Some(it.name.as_str()),
                AstKind::BindingIdentifier(it) => Some(it.name.as_str()),
                _ => None,
            })
        });
        let taken: Vec<_> =
            in_sketch.map(str::to_owned).chain(needs.reserved.iter().map(|it| (*it).to_owned())).collect();
        let mut namer = Namer::avoiding(taken.iter().map(String::as_str));
        let mut name_like = |name: &str| namer.like(words(name).next().unwrap_or("part"));
        for &slot in &needs.variables {
            self.variable_names.entry(slot).or_insert_with(|| name_like(heap.slots[slot].name));
        }
        for &id in needs.objects.keys() {
            if self.needs_name(id) && !self.inlined.contains(&id) {
                self.object_names.entry(id).or_insert_with(|| name_like(heap.objects[id].name));
            }
        }
        second_names.into_iter().map(|(name, id)| (Time::MAX, format!("var {name} = {};", self.name(id)))).collect()
    }

    fn needs_name(&self, id: ObjectId) -> bool {
        let object = &self.heap.objects[id];
        object.part_of.is_none() && !matches!(object.origin, Origin::Foreign(_))
    }

    fn name(&self, id: ObjectId) -> String {
        let object = &self.heap.objects[id];
        match (self.object_names.get(&id), object.part_of, object.origin) {
            (Some(name), ..) => name.clone(),
            (_, Some((owner, key)), _) => self.field(owner, key),
            (_, _, Origin::Foreign(name)) => name.to_owned(),
            (_, _, Origin::Function(code)) => self.expression(code),
            _ => "undefined".to_owned(),
        }
    }

    fn field(&self, owner: ObjectId, key: &str) -> String {
        match self.name(owner) {
            owner if is_identifier_name(key) => format!("{owner}.{key}"),
            owner if key.parse::<u32>().is_ok_and(|index| index.to_string() == key) => format!("{owner}[{key}]"),
            owner => format!("{owner}[{}]", self.value(Value::Text(key))),
        }
    }

    fn value(&self, value: Value) -> String {
        match value {
            Value::Undefined => "undefined".to_owned(),
            Value::Null => "null".to_owned(),
            Value::Boolean(truth) => truth.to_string(),
            Value::Number(number) => ryu_js::Buffer::new().format(number).to_owned(),
            Value::Text(text) => serde_json::Value::from(text).to_string(),
            Value::Object(id) => self.name(id),
        }
    }

    fn definition(&self, id: ObjectId) -> Option<String> {
        let name = self.object_names.get(&id)?;
        let code = match self.heap.objects[id].origin {
            Origin::Literal(code) | Origin::Function(code) | Origin::Unknown(code) => code,
            _ => return Some(format!("var {name} = {{}};")),
        };
        let is_named_inside = |own: &BindingIdentifier| {
            own.symbol_id.get().is_some_and(|it| !self.heap.file.scoping().symbol_is_unused(it))
        };
        let rest = |from: u32| self.text(code, Span::new(from, code.kind.span().end));
        Some(match code.kind {
            AstKind::Function(it) if it.is_declaration() || !it.id.as_ref().is_some_and(is_named_inside) => {
                format!("{} {name}{}", keyword(it), rest(it.params.span.start))
            }
            AstKind::Class(it) if it.is_declaration() => format!("class {name}{}", rest(it.id.as_ref()?.span.end)),
            _ => format!("var {name} = {};", self.expression(code)),
        })
    }

    fn expression(&self, code: Code<'a>) -> String {
        let span = code.kind.span();
        match code.kind {
            // It may be written as a method.
            AstKind::Function(it) if it.id.is_none() => {
                format!("{} {}", keyword(it), self.text(code, Span::new(it.params.span.start, span.end)))
            }
            AstKind::SequenceExpression(_) => format!("({})", self.text(code, span)),
            _ => self.text(code, span),
        }
    }

    /// A stretch of the code, with the new names.
    fn text(&self, code: Code<'a>, span: Span) -> String {
        let file = self.heap.file;
        let references = self.needs.references.get(&(code.kind.node_id(), code.frame)).into_iter().flatten();
        let renamed = references.map(|&(kind, meaning)| {
            let name = match meaning {
                Meaning::Variable(slot) => {
                    self.heap.alias(slot).map_or_else(|| self.variable_names[&slot].clone(), |id| self.name(id))
                }
                Meaning::Value(value) => self.value(value),
            };
            file.replace(kind, &name)
        });
        let mut edits: Vec<_> =
            renamed.chain(file.within(code.kind.node_id()).filter_map(|it| plain_call(file, it))).collect();
        edits.sort_by_key(|(span, _)| span.start);
        let (mut text, mut done) = (String::new(), span.start);
        for (old, new) in edits {
            if old.start >= done {
                text.extend([file.text(Span::new(done, old.start)), &new]);
                done = old.end;
            }
        }
        text + file.text(Span::new(done, span.end))
    }
}

fn keyword(function: &Function) -> String {
    format!("{}function{}", if function.r#async { "async " } else { "" }, if function.generator { "*" } else { "" })
}

/// A bundler calls an import as `(0, a.f)(x)` or `Object(a.f)(x)`. The edit that leaves `a.f` in the brackets.
fn plain_call(file: &Syntax, kind: AstKind) -> Option<(Span, String)> {
    let needless = match &kind.as_call_expression()?.callee {
        Expression::SequenceExpression(list) => match &list.expressions[..] {
            [Expression::NumericLiteral(zero), function]
                if !file.text(Span::new(zero.span.end, function.span().start)).contains('(') =>
            {
                Span::new(zero.span.start, function.span().start)
            }
            _ => return None,
        },
        Expression::CallExpression(inner) if inner.callee.is_specific_id("Object") => inner.callee.span(),
        _ => return None,
    };
    Some((needless, String::new()))
}
