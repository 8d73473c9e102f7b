//! Matter's rules for who collides, and for friction.
//!
//! Matter's friction does not grow with the load. It takes up to `4 * friction` off the speed of a fast slide in
//! each step, and more and more off a slow one. Rapier's is Coulomb's, so its coefficients are those with which a
//! box slides as far under the usual gravity.

use rapier2d::prelude::*;

use super::rapier::{PER_SECOND, fraction, widen};
use super::world::Bodies;
use super::{Body, PartId};

/// The speed above which a slide is fast.
const FAST_SLIDE: f64 = 2.0;

/// The coefficient for a slow slide and for rest. Above 1, boxes would trip over their own edges.
pub fn friction_coefficient(friction: f64) -> f32 {
    fraction(5.0 * friction.sqrt()) as f32
}

pub struct ContactRules<'a>(pub &'a Bodies);

impl ContactRules<'_> {
    fn bodies(&self, colliders: &ColliderSet, pair: [ColliderHandle; 2]) -> [&Body; 2] {
        pair.map(|handle| &self.0[&PartId::of(&colliders[handle]).body].body)
    }
}

impl PhysicsHooks for ContactRules<'_> {
    fn filter_contact_pair(&self, context: &PairFilterContext) -> Option<SolverFlags> {
        let [a, b] = self.bodies(context.colliders, [context.collider1, context.collider2]);
        a.filter.collides_with(b.filter).then(SolverFlags::default)
    }

    /// Lessens the friction of a fast body.
    fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
        let [a, b] = self.bodies(context.colliders, [context.collider1, context.collider2]);
        let velocity =
            |handle: Option<RigidBodyHandle>| handle.map_or(Vector::ZERO, |handle| context.bodies[handle].linvel());
        let relative = velocity(context.rigid_body1) - velocity(context.rigid_body2);
        let Some(contact) = context.rigid_mut() else { return };
        let (relative, normal) = (widen(relative) / PER_SECOND, widen(*contact.normal));
        let friction = a.friction.min(b.friction);
        let sliding = if relative.perp_dot(normal).abs() > FAST_SLIDE { 10.0 * friction } else { 1.0 };
        // A blow is a great load, under which a ball would lose most of its sideways speed.
        let striking = 4.0 * friction / relative.dot(normal).max(1e-9);
        *contact.friction = contact.friction.min(fraction(sliding.min(striking)) as f32);
    }
}
