//! Passes a blow along a row of elastic bodies, as in Newton's cradle or a break at billiards.
//!
//! Rapier solves all contacts at once, so the row would move off as one and the striker bounce back. Here the
//! bodies take again the velocities that they came with, and bounce two at a time until all are parting.

use std::collections::BTreeMap;

use glam::DVec2;
use rapier2d::prelude::ContactPair;

use super::rapier::{Rapier, pushes, widen};
use super::simulated::Velocity;
use super::world::Bodies;
use super::{Id, PartId};

/// The least restitution that counts as elastic.
const ELASTIC: f32 = 0.9;
/// A slower approach is a body leaning on another.
const BLOW_SPEED: f64 = 0.5;
/// In pixels.
const TOUCHING: f32 = 1.0;
/// A row that has not parted after this many rounds is a heap, and keeps Rapier's answer.
const MOST_ROUNDS: usize = 32;

struct Contact {
    bodies: [Id; 2],
    /// From each body's centre to the contact.
    arms: [DVec2; 2],
    /// From the first body to the second.
    normal: DVec2,
    restitution: f64,
    pushes: bool,
}

impl Contact {
    fn elastic(pair: &ContactPair, rapier: &Rapier, bodies: &Bodies) -> Option<Self> {
        let manifold = pair.manifolds().first().filter(|manifold| manifold.data.restitution >= ELASTIC)?;
        let gap = manifold.find_deepest_contact()?.dist;
        let pushes = pushes(pair);
        if !pushes && gap > TOUCHING {
            return None;
        }
        let colliders = [pair.collider1, pair.collider2].map(|handle| &rapier.colliders[handle]);
        let ids = colliders.map(|collider| PartId::of(collider).body);
        let nearest = || manifold.points.iter().filter(|point| point.dist <= gap + TOUCHING);
        let arms = [0, 1].map(|side| {
            let points =
                nearest().map(|point| widen(colliders[side].position() * [point.local_p1, point.local_p2][side]));
            points.sum::<DVec2>() / nearest().count() as f64 - bodies[&ids[side]].body.position
        });
        let (normal, restitution) = (widen(manifold.data.normal), manifold.data.restitution.min(1.0).into());
        Some(Self { bodies: ids, arms, normal, restitution, pushes })
    }

    fn approach(&self, velocity: impl Fn(&Id) -> Velocity) -> f64 {
        let [a, b] = [0, 1].map(|side| velocity(&self.bodies[side]).at(self.arms[side]));
        (a - b).dot(self.normal)
    }

    /// Returns whether the two were approaching.
    fn bounce(&self, bodies: &Bodies, velocities: &mut BTreeMap<Id, Velocity>) -> bool {
        let approach = self.approach(|id| velocities[id]);
        let responses = [0, 1].map(|side| {
            let body = &bodies[&self.bodies[side]].body;
            let angular = self.arms[side].perp_dot(self.normal) * body.inverse_inertia();
            Velocity { linear: self.normal * body.inverse_mass(), angular }
        });
        let give = (responses[0].at(self.arms[0]) + responses[1].at(self.arms[1])).dot(self.normal);
        let bounces = approach > 1e-3 && give > 0.0;
        if bounces {
            let impulse = (1.0 + self.restitution) * approach / give;
            for (side, impulse) in [-impulse, impulse].into_iter().enumerate() {
                velocities
                    .entry(self.bodies[side])
                    .and_modify(|velocity| *velocity = velocity.plus(responses[side], impulse));
            }
        }
        bounces
    }
}

pub fn pass_blows_along(rapier: &Rapier, bodies: &mut Bodies) {
    if !bodies.values().any(|simulated| simulated.is_held && simulated.body.restitution as f32 >= ELASTIC) {
        return;
    }
    let pairs = rapier.narrow_phase.contact_pairs();
    let contacts: Vec<_> = pairs.filter_map(|pair| Contact::elastic(pair, rapier, bodies)).collect();
    let mut unvisited: BTreeMap<Id, Vec<usize>> = BTreeMap::new();
    for (index, contact) in contacts.iter().enumerate() {
        for id in contact.bodies.into_iter().filter(|id| !bodies[id].body.is_static) {
            unvisited.entry(id).or_default().push(index);
        }
    }
    for blow in &contacts {
        if !blow.pushes || blow.approach(|id| bodies[id].entry) < BLOW_SPEED {
            continue;
        }
        let (mut row, mut velocities, mut reached) = (Vec::new(), BTreeMap::new(), blow.bodies.to_vec());
        while let Some(id) = reached.pop() {
            velocities.insert(id, bodies[&id].entry);
            for index in unvisited.remove(&id).unwrap_or_default() {
                row.push(&contacts[index]);
                reached.extend(contacts[index].bodies);
            }
        }
        let mut round = || row.iter().filter(|contact| contact.bounce(bodies, &mut velocities)).count();
        if row.iter().any(|contact| contact.bodies != blow.bodies) && (0..MOST_ROUNDS).any(|_| round() == 0) {
            for (id, velocity) in velocities {
                if let Some(simulated) = bodies.get_mut(&id).filter(|simulated| !simulated.body.is_static) {
                    (simulated.body.velocity, simulated.body.angular_velocity) = (velocity.linear, velocity.angular);
                }
            }
        }
    }
}
