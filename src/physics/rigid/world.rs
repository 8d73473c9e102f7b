//! Bodies and constraints that act on each other.

use std::collections::BTreeMap;

use glam::DVec2;

use super::bounce::mend_bounces;
use super::contact_rules::ContactRules;
use super::joint::Joint;
use super::rapier::{Rapier, Step};
use super::simulated::Simulated;
use super::{Body, Collisions, Constraint};

/// Chosen by the caller: Matter's `id`.
pub type Id = u64;

/// Chains stretch and shake unless the solver does more rounds. A crowded world shares about this many.
const CHAIN_BUDGET: usize = 20_000;

pub(super) type Bodies = BTreeMap<Id, Simulated>;

/// A clone goes on exactly as the original does.
#[derive(Clone)]
pub struct World {
    /// In pixels per square millisecond: Matter's `gravity` times its `scale`.
    pub gravity: DVec2,
    bodies: Bodies,
    joints: BTreeMap<Id, Joint>,
    collisions: Collisions,
    rapier: Box<Rapier>,
}

impl Default for World {
    fn default() -> Self {
        Self {
            gravity: DVec2::new(0.0, 0.001),
            bodies: Bodies::new(),
            joints: BTreeMap::new(),
            collisions: Collisions::default(),
            rapier: Box::default(),
        }
    }
}

impl World {
    /// Adds the body, or replaces the one with this id. Cheap when little has changed.
    pub fn set_body(&mut self, id: Id, body: Body) {
        match self.body_mut(id) {
            Some(old) => *old = body,
            None => _ = self.bodies.insert(id, Simulated::new(body)),
        }
    }

    pub fn body_mut(&mut self, id: Id) -> Option<&mut Body> {
        Some(&mut self.bodies.get_mut(&id)?.body)
    }

    pub fn remove_body(&mut self, id: Id) -> Option<Body> {
        let mut simulated = self.bodies.remove(&id)?;
        simulated.remove_twin(&mut self.rapier);
        Some(simulated.body)
    }

    /// In order of id.
    pub fn bodies(&self) -> impl Iterator<Item = (Id, &Body)> {
        self.bodies.iter().map(|(id, simulated)| (*id, &simulated.body))
    }

    /// A constraint does nothing while one of its bodies is not in the world.
    pub fn set_constraint(&mut self, id: Id, constraint: Constraint) {
        self.joints.entry(id).or_insert_with(|| Joint::new(constraint)).set(constraint, &self.bodies);
    }

    pub fn remove_constraint(&mut self, id: Id) -> Option<Constraint> {
        let mut joint = self.joints.remove(&id)?;
        joint.detach(&mut self.rapier);
        Some(joint.constraint)
    }

    pub fn constraints(&self) -> impl Iterator<Item = (Id, &Constraint)> {
        self.joints.iter().map(|(id, joint)| (*id, &joint.constraint))
    }

    /// Moves on by `delta` milliseconds. Changes the bodies' motion, force and torque, and the constraints' offsets.
    pub fn step(&mut self, delta: f64) {
        if delta <= 0.0 || delta.is_nan() {
            return self.pause();
        }
        let step = Step::new(delta, self.gravity);
        let Self { bodies, joints, rapier, .. } = self;
        for (id, simulated) in bodies.iter_mut() {
            simulated.place_twin(*id, step, rapier);
            simulated.joints = 0;
        }
        for joint in joints.values_mut() {
            joint.turn_offsets(bodies);
            if joint.attach(step, bodies, rapier) {
                for id in [joint.constraint.a.body, joint.constraint.b.body].into_iter().flatten() {
                    bodies.entry(id).and_modify(|simulated| simulated.joints += 1);
                }
            }
        }
        let chain_effort = (CHAIN_BUDGET / bodies.len().max(1)).isqrt().clamp(3, 12);
        bodies.values_mut().for_each(|simulated| simulated.launch(step, chain_effort, rapier));
        rapier.step(step, &ContactRules(bodies));

        let held = rapier.held();
        for simulated in bodies.values_mut() {
            simulated.is_held = simulated.handle().is_some_and(&held);
            simulated.land(step, rapier);
        }
        mend_bounces(rapier, bodies);
        joints.values_mut().for_each(|joint| joint.turn_offsets(bodies));
        self.collisions.update(rapier, bodies);
    }

    /// A step in which no time passes.
    fn pause(&mut self) {
        for Simulated { body, .. } in self.bodies.values_mut() {
            (body.force, body.torque) = (DVec2::ZERO, 0.0);
        }
        let Collisions { started, active, ended } = &mut self.collisions;
        active.append(started);
        active.sort_by_key(|pair| (pair.a, pair.b));
        ended.clear();
    }

    /// What the last step found.
    pub fn collisions(&self) -> &Collisions {
        &self.collisions
    }

    /// About how much memory a clone takes. Shapes are shared.
    pub fn bytes(&self) -> usize {
        size_of::<Rapier>()
            + self.rapier.bytes()
            + self.collisions.bytes()
            + self.bodies.len() * size_of::<Simulated>()
            + self.joints.len() * size_of::<Joint>()
    }
}
