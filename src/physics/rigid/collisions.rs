//! Which parts touch, and which have begun or ceased to.

use glam::DVec2;
use rapier2d::parry::query;
use rapier2d::prelude::*;

use super::Id;
use super::rapier::{Rapier, pushes, widen};
use super::world::Bodies;

/// Parts that touch go on touching until they are this many pixels apart, so that a resting pair does not flicker.
const PARTING_GAP: f32 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct PartId {
    pub body: Id,
    /// An index into the shape's parts, so 0 for a simple body.
    pub part: usize,
}

impl PartId {
    pub(super) fn to_bits(self) -> u128 {
        u128::from(self.body) << 64 | self.part as u128
    }

    pub(super) fn of(collider: &Collider) -> Self {
        Self { body: (collider.user_data >> 64) as Id, part: collider.user_data as u64 as usize }
    }
}

/// Two parts that touch. `a` has the lower id.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pair {
    pub a: PartId,
    pub b: PartId,
    pub is_sensor: bool,
    /// From `b` to `a`, as in Matter.
    pub normal: DVec2,
    pub depth: f64,
    pub point: DVec2,
}

impl Pair {
    /// `normal` points from the first collider to the second.
    fn new(colliders: [&Collider; 2], normal: Vector, gap: f32, point: Vector) -> Self {
        let [first, second] = colliders.map(PartId::of);
        let (a, b, normal) = if first < second { (first, second, -normal) } else { (second, first, normal) };
        let is_sensor = colliders.iter().any(|collider| collider.is_sensor());
        Self { a, b, is_sensor, normal: widen(normal), depth: f64::from(-gap).max(0.0), point: widen(point) }
    }

    fn parts(&self) -> (PartId, PartId) {
        (self.a, self.b)
    }
}

/// What a step found. Each list is sorted by ids.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Collisions {
    pub started: Vec<Pair>,
    /// Those that touched in the step before, too.
    pub active: Vec<Pair>,
    /// These may name a body that has been removed.
    pub ended: Vec<Pair>,
}

impl Collisions {
    pub(super) fn update(&mut self, rapier: &Rapier, bodies: &Bodies) {
        let mut before = std::mem::take(&mut self.active);
        before.append(&mut self.started);
        before.sort_by_key(Pair::parts);

        let mut now = Vec::with_capacity(before.len());
        now.extend(rapier.narrow_phase.contact_pairs().filter_map(|contacts| touch(contacts, rapier, &before)));
        sense(rapier, bodies, &mut now);
        now.sort_unstable_by_key(Pair::parts);
        // A concave part may touch with several of its pieces.
        now.dedup_by_key(|pair| pair.parts());

        self.ended.clear();
        let mut before = before.into_iter().peekable();
        now.retain(|pair| {
            self.ended.extend(std::iter::from_fn(|| before.next_if(|old| old.parts() < pair.parts())));
            let goes_on = before.next_if(|old| old.parts() == pair.parts()).is_some();
            if !goes_on {
                self.started.push(*pair);
            }
            goes_on
        });
        self.ended.extend(before);
        self.active = now;
    }

    pub(super) fn bytes(&self) -> usize {
        (self.started.len() + self.active.len() + self.ended.len()) * size_of::<Pair>()
    }
}

fn touch(contacts: &ContactPair, rapier: &Rapier, before: &[Pair]) -> Option<Pair> {
    let (manifold, deepest) = contacts.find_deepest_contact()?;
    let pushes = pushes(contacts);
    if !pushes && deepest.dist > PARTING_GAP {
        return None;
    }
    let colliders = [contacts.collider1, contacts.collider2].map(|handle| &rapier.colliders[handle]);
    let pair = Pair::new(colliders, manifold.data.normal, deepest.dist, colliders[0].position() * deepest.local_p1);
    (pushes || deepest.dist < -PARTING_GAP || before.binary_search_by_key(&pair.parts(), Pair::parts).is_ok())
        .then_some(pair)
}

/// Adds what overlaps a sensor now. Rapier's own list tells of the start of the step.
fn sense(rapier: &Rapier, bodies: &Bodies, pairs: &mut Vec<Pair>) {
    let dispatcher = rapier.narrow_phase.query_dispatcher();
    let scene = rapier.broad_phase.as_query_pipeline(dispatcher, &rapier.bodies, &rapier.colliders, QueryFilter::new());
    for (_, sensor) in rapier.colliders.iter().filter(|(_, collider)| collider.is_sensor()) {
        for (_, other) in scene.intersect_aabb_conservative(sensor.compute_aabb()) {
            let [a, b] = [sensor, other].map(|collider| &bodies[&PartId::of(collider).body].body);
            if sensor.parent() == other.parent() || a.is_static && b.is_static || !a.filter.collides_with(b.filter) {
                continue;
            }
            if let Ok(Some(contact)) =
                query::contact(sensor.position(), sensor.shape(), other.position(), other.shape(), 0.0)
            {
                pairs.push(Pair::new([sensor, other], contact.normal1, contact.dist, contact.point1));
            }
        }
    }
}
