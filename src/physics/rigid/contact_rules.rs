//! Matter's rules for who collides, and for friction.
//!
//! Matter's friction does not grow with the load: it takes up to `4 * friction` off the speed of a slide in each
//! step. Rapier's is Coulomb's, so its coefficient is chosen to take off as much.

use rapier2d::prelude::*;

use super::rapier::{PER_SECOND, bounded};
use super::world::Bodies;
use super::{Body, PartId};

/// The coefficient with which a box slides as far as in Matter, under the usual gravity.
pub fn friction_coefficient(friction: f64) -> f32 {
    // Any more, and boxes trip over their own edges.
    const GREATEST: f64 = 1.0;
    bounded(10.0 * friction, GREATEST).max(0.0) as f32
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

    /// A blow is a great load, under which Coulomb's friction would take away most of a ball's sideways speed.
    fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
        let [a, b] = self.bodies(context.colliders, [context.collider1, context.collider2]);
        let velocity =
            |handle: Option<RigidBodyHandle>| handle.map_or(Vector::ZERO, |handle| context.bodies[handle].linvel());
        let relative = velocity(context.rigid_body1) - velocity(context.rigid_body2);
        let Some(contact) = context.rigid_mut() else { return };
        let approach = f64::from(relative.dot(*contact.normal)) / PER_SECOND;
        if approach > 0.0 {
            *contact.friction = contact.friction.min((4.0 * a.friction.min(b.friction) / approach).max(0.0) as f32);
        }
    }
}
