//! A body's `vertices` and `bounds`. They cost nothing until they are first read, and follow the body from then on.

use glam::DVec2;

use super::body::{Body, Solid};
use super::record::{Record, move_point, new_map, new_point};
use crate::value::{Heap, Outcome, Value};

/// The corners of a body that has this position and angle.
pub fn corners(heap: &Heap, body: Body, position: DVec2, angle: f64) -> Vec<DVec2> {
    let turn = DVec2::from_angle(angle);
    body.solid(heap).body.shape.vertices().iter().map(|&corner| position + turn.rotate(corner)).collect()
}

/// `which` is [`Solid::VERTICES`] or [`Solid::BOUNDS`].
pub fn read(heap: &mut Heap, body: Body, which: usize) -> Outcome {
    let (position, angle) = body.pose(heap)?;
    if body.solid(heap).held[which] == Value::UNIT {
        let empty = if which == Solid::VERTICES { heap.new_array(Vec::new()) } else { new_map(heap, &[]) };
        let solid = body.solid_mut(heap);
        (solid.held[which], solid.outlined_at) = (empty, None);
    }
    follow(heap, body, position, angle);
    Ok(body.solid(heap).held[which])
}

/// Moves whichever of the two the sketch has read.
#[inline]
pub fn follow(heap: &mut Heap, body: Body, position: DVec2, angle: f64) {
    let solid = body.solid(heap);
    let (vertices, bounds) = (solid.held[Solid::VERTICES], solid.held[Solid::BOUNDS]);
    if (vertices, bounds) == (Value::UNIT, Value::UNIT) || solid.outlined_at == Some((position, angle)) {
        return;
    }
    if bounds != Value::UNIT {
        let mut moved = solid.body.clone();
        (moved.position, moved.angle) = (position, angle);
        let (record, (min, max)) = (Record { value: bounds, noun: "bounds" }, moved.bounds());
        record.set_point(heap, name!(min), min);
        record.set_point(heap, name!(max), max);
    }
    if vertices != Value::UNIT {
        move_all(heap, vertices, &corners(heap, body, position, angle));
    }
    body.solid_mut(heap).outlined_at = Some((position, angle));
}

fn move_all(heap: &mut Heap, array: Value, corners: &[DVec2]) {
    let mut items = heap.array_mut(array).map(std::mem::take).unwrap_or_default();
    items.resize(corners.len(), Value::UNIT);
    for (item, &corner) in items.iter_mut().zip(corners) {
        if !move_point(heap, *item, corner) {
            *item = new_point(heap, corner);
        }
    }
    if let Some(emptied) = heap.array_mut(array) {
        *emptied = items;
    }
}
