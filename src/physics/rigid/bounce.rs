//! Mends two kinds of bounce after Rapier's step.
//!
//! Rapier bounces the two corners of a face one after the other, so a box that lands flat would leave spinning.
//! And it solves a row of bodies all at once, so Newton's cradle would move off as one and the striker bounce back.

use std::collections::BTreeMap;

use glam::DVec2;
use rapier2d::prelude::{ContactManifold, ContactPair};

use super::rapier::{Rapier, pushes, widen};
use super::simulated::Velocity;
use super::world::Bodies;
use super::{Id, PartId};

/// The least restitution at which a blow passes along a row.
const ELASTIC: f32 = 0.9;
/// A slower approach is a body leaning on another.
const BLOW_SPEED: f64 = 0.5;
/// In pixels.
const TOUCHING: f32 = 1.0;
/// A row that has not parted after this many rounds is a heap, and keeps Rapier's answer.
const MOST_ROUNDS: usize = 32;

type Velocities = BTreeMap<Id, Velocity>;

struct Contact {
    bodies: [Id; 2],
    /// From each body's centre to the contact.
    arms: [DVec2; 2],
    /// What a unit of impulse along the normal does to each body.
    responses: [Velocity; 2],
    /// From the first body to the second.
    normal: DVec2,
    restitution: f64,
}

impl Contact {
    /// Midway between two of the manifold's points, which may be the same.
    fn new(
        pair: &ContactPair,
        manifold: &ContactManifold,
        points: [usize; 2],
        rapier: &Rapier,
        bodies: &Bodies,
    ) -> Self {
        let colliders = [pair.collider1, pair.collider2].map(|handle| &rapier.colliders[handle]);
        let ids = colliders.map(|collider| PartId::of(collider).body);
        let [p, q] = points.map(|index| &manifold.points[index]);
        let local = [p.local_p1.midpoint(q.local_p1), p.local_p2.midpoint(q.local_p2)];
        let normal = widen(manifold.data.normal);
        // The bodies have turned since the contact was found. The normal tells how they stood then.
        let local_normals = [manifold.local_n1, -manifold.local_n2].map(widen);
        let arms = [0, 1].map(|side| {
            let offset = colliders[side].position_wrt_parent().map_or(DVec2::ZERO, |pose| widen(pose.translation));
            let (arm, along) = (offset + widen(local[side]), local_normals[side]);
            normal * along.dot(arm) + normal.perp() * along.perp_dot(arm)
        });
        let responses = [0, 1].map(|side| {
            let body = &bodies[&ids[side]].body;
            Velocity {
                linear: normal * body.inverse_mass(),
                angular: arms[side].perp_dot(normal) * body.inverse_inertia(),
            }
        });
        Self { bodies: ids, arms, responses, normal, restitution: manifold.data.restitution.into() }
    }

    fn approach(&self, velocity: impl Fn(&Id) -> Velocity) -> f64 {
        let [a, b] = [0, 1].map(|side| velocity(&self.bodies[side]).at(self.arms[side]));
        (a - b).dot(self.normal)
    }

    /// Pushes the bodies so that they part at `speed`.
    fn part(&self, speed: f64, velocities: &mut Velocities) {
        let give = (self.responses[0].at(self.arms[0]) + self.responses[1].at(self.arms[1])).dot(self.normal);
        let impulse = if give > 0.0 { (self.approach(|id| velocities[id]) + speed) / give } else { 0.0 };
        for (side, impulse) in [-impulse, impulse].into_iter().enumerate() {
            velocities
                .entry(self.bodies[side])
                .and_modify(|velocity| *velocity = velocity.plus(self.responses[side], impulse));
        }
    }

    /// Returns whether the two were approaching.
    fn bounce(&self, velocities: &mut Velocities) -> bool {
        let approach = self.approach(|id| velocities[id]);
        let bounces = approach > 1e-3;
        if bounces {
            self.part(approach * self.restitution.min(1.0), velocities);
        }
        bounces
    }
}

pub fn mend_bounces(rapier: &Rapier, bodies: &mut Bodies) {
    if !bodies.values().any(|simulated| simulated.is_held && simulated.body.restitution > 0.0) {
        return;
    }
    let mut elastic = Vec::new();
    for pair in rapier.narrow_phase.contact_pairs() {
        let Some(manifold) = pair.manifolds().first().filter(|manifold| manifold.data.restitution > 0.0) else {
            continue;
        };
        let contact = |points, bodies: &Bodies| Contact::new(pair, manifold, points, rapier, bodies);
        let touches = |index: &usize| {
            let point = &manifold.points[*index];
            point.dist <= TOUCHING || point.data.impulse > 0.0 && pushes(pair)
        };
        let mut touching = (0..manifold.points.len()).filter(touches);
        let Some(first) = touching.next() else { continue };
        let last = touching.next_back().unwrap_or(first);
        if first != last && manifold.points.iter().all(|point| point.data.impulse > 0.0) {
            bounce_level([first, last].map(|index| contact([index; 2], bodies)), bodies);
        }
        if manifold.data.restitution >= ELASTIC {
            elastic.push((contact([first, last], bodies), pushes(pair)));
        }
    }
    pass_blows_along(&elastic, bodies);
}

/// Bounces both corners of a face together.
fn bounce_level(corners: [Contact; 2], bodies: &mut Bodies) {
    let approaches = corners.each_ref().map(|corner| corner.approach(|id| bodies[id].entry));
    if approaches.iter().all(|approach| *approach > BLOW_SPEED) {
        let mut velocities = corners[0].bodies.map(|id| (id, Velocity::of(&bodies[&id].body))).into();
        for (corner, approach) in corners.iter().zip(approaches).cycle().take(MOST_ROUNDS) {
            corner.part(approach * corner.restitution, &mut velocities);
        }
        assign(velocities, bodies);
    }
}

/// The bodies of a struck row take again the velocities that they came with, and bounce two at a time until all
/// are parting. Each contact comes with whether it pushed in this step.
fn pass_blows_along(contacts: &[(Contact, bool)], bodies: &mut Bodies) {
    let mut unvisited: BTreeMap<Id, Vec<&Contact>> = BTreeMap::new();
    for (contact, _) in contacts {
        for id in contact.bodies.into_iter().filter(|id| !bodies[id].body.is_static) {
            unvisited.entry(id).or_default().push(contact);
        }
    }
    for (blow, pushed) in contacts {
        if !pushed || blow.approach(|id| bodies[id].entry) < BLOW_SPEED {
            continue;
        }
        let (mut row, mut velocities, mut reached) = (Vec::new(), Velocities::new(), blow.bodies.to_vec());
        while let Some(id) = reached.pop() {
            velocities.insert(id, bodies[&id].entry);
            for contact in unvisited.remove(&id).unwrap_or_default() {
                row.push(contact);
                reached.extend(contact.bodies);
            }
        }
        let mut round = || row.iter().filter(|contact| contact.bounce(&mut velocities)).count();
        if row.iter().any(|contact| contact.bodies != blow.bodies) && (0..MOST_ROUNDS).any(|_| round() == 0) {
            assign(velocities, bodies);
        }
    }
}

fn assign(velocities: Velocities, bodies: &mut Bodies) {
    for (id, velocity) in velocities {
        if let Some(simulated) = bodies.get_mut(&id).filter(|simulated| !simulated.body.is_static) {
            (simulated.body.velocity, simulated.body.angular_velocity) = (velocity.linear, velocity.angular);
        }
    }
}
