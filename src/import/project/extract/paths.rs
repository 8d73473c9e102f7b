//! Paths such as `lib.colors.sort`, and what they lead to in a loaded library.

use oxc_ast::AstKind;
use oxc_span::GetSpan;
use rustc_hash::FxHashSet;

use super::heap::{Heap, ObjectId, Origin, SlotId, Value, WINDOW};
use crate::import::project::Syntax;

/// The objects that a slot holds at one time or another.
pub fn held(heap: &Heap, slot: SlotId) -> std::vec::IntoIter<ObjectId> {
    let values = heap.slots[slot].writes.iter().map(|&(_, value)| value);
    let objects = values.filter_map(|value| if let Value::Object(object) = value { Some(object) } else { None });
    objects.collect::<Vec<_>>().into_iter()
}

pub fn prototype(heap: &Heap, class: ObjectId) -> Option<ObjectId> {
    held(heap, heap.field(class, "prototype")?).next_back()
}

/// The `b` of `a.b`, for `a`.
pub fn key_after<'f>(file: &Syntax<'f>, place: AstKind<'f>) -> Option<&'f str> {
    file.member(file.parent(place)).filter(|(object, _)| object.span() == place.span()).map(|(_, key)| key)
}

/// Finds the paths that always lead to one function or class, for which its name will do.
#[derive(Default)]
pub struct Shortcuts {
    /// The names of the fields that may be assigned after loading.
    changing: FxHashSet<String>,
}

impl Shortcuts {
    pub fn new(heap: &Heap, sketch: &[Syntax]) -> Self {
        let mut changing = FxHashSet::default();
        let mut survey = |file: &Syntax, is_library: bool| {
            let assignments = file.kinds().filter_map(AstKind::as_assignment_expression);
            let pending = assignments.filter(|it| !is_library || !heap.assignments_run.contains(&it.node_id.get()));
            changing.extend(pending.filter_map(|it| Some(file.member(file.target(it))?.1.to_owned())));
        };
        survey(heap.file, true);
        sketch.iter().for_each(|file| survey(file, false));
        Self { changing }
    }

    /// The longest such path that starts with an object at a place, and what it leads to.
    pub fn find<'f>(
        &self,
        heap: &Heap,
        start: ObjectId,
        file: &Syntax<'f>,
        place: AstKind<'f>,
    ) -> Option<(ObjectId, AstKind<'f>)> {
        let step = |&(object, place): &(ObjectId, AstKind<'f>)| {
            let key = key_after(file, place).filter(|key| *key != "prototype" && !self.changing.contains(*key))?;
            let is_settled = object != WINDOW && heap.objects[object].effects.is_empty();
            Some((heap.alias(heap.field(object, key).filter(|_| is_settled)?)?, file.parent(place)))
        };
        let stands_alone = |&(object, place): &(ObjectId, AstKind<'f>)| match heap.objects[object].origin {
            Origin::Function(code) => {
                let is_made = file.parent(place).as_new_expression().is_some_and(|it| it.callee.span() == place.span());
                let is_own_this = |kind: AstKind| {
                    let owner = kind.as_this_expression().and_then(|_| heap.file.owner_of_this(kind.node_id()));
                    owner.is_some_and(|owner| owner.node_id() == code.kind.node_id())
                };
                is_made || prototype(heap, object).is_some() || !heap.file.within(code.kind.node_id()).any(is_own_this)
            }
            Origin::Unknown(code) => code.kind.as_class().is_some(),
            _ => false,
        };
        let path = std::iter::successors(Some((start, place)), step).skip(1);
        path.filter(|&(_, place)| file.assignment_to(place).is_none()).filter(stands_alone).last()
    }
}
