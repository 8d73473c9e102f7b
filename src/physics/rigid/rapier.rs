//! Rapier's state, its settings, and the change of units.

use fixedbitset::FixedBitSet;
use glam::DVec2;
use rapier2d::prelude::*;

use super::BASE_DELTA;
use super::outline::direction;

/// Turns Matter's velocities into Rapier's.
pub const PER_SECOND: f64 = 1000.0 / BASE_DELTA;
/// The greatest speed and spin, in Matter's units. It keeps every product finite in single precision.
pub const TOP_SPEED: f64 = 1e4;
/// Shapes this many pixels apart already have a contact.
pub const CONTACT_MARGIN: f64 = 2.0;
/// In a step of the usual length.
const SUBSTEPS: f64 = 4.0;
const MOST_SUBSTEPS: f64 = 64.0;

pub fn narrow(vector: DVec2) -> Vector {
    Vector::new(vector.x as f32, vector.y as f32)
}

pub fn widen(vector: Vector) -> DVec2 {
    DVec2::new(vector.x.into(), vector.y.into())
}

pub fn pose(position: DVec2, angle: f64) -> Pose {
    let turn = narrow(direction(angle));
    Pose::from_parts(narrow(position), Rotation::from_cos_sin_unchecked(turn.x, turn.y))
}

/// `value` within `-limit..=limit`, and 0 for NaN.
pub fn bounded(value: f64, limit: f64) -> f64 {
    if value.is_nan() { 0.0 } else { value.clamp(-limit, limit) }
}

/// `value` within `0..=1`.
pub fn fraction(value: f64) -> f64 {
    bounded(value, 1.0).max(0.0)
}

/// Whether the solver had to keep the two apart.
pub fn pushes(contacts: &ContactPair) -> bool {
    contacts.manifolds().iter().any(|manifold| {
        !manifold.data.solver_contacts.is_empty() && manifold.points.iter().any(|point| point.data.impulse > 0.0)
    })
}

/// The conditions of one step. Its unit of time is `BASE_DELTA`.
#[derive(Clone, Copy)]
pub struct Step {
    pub length: f64,
    pub substeps: f64,
    pub gravity: DVec2,
}

impl Step {
    /// From milliseconds, and pixels per square millisecond.
    pub fn new(delta: f64, gravity: DVec2) -> Self {
        let length = (delta / BASE_DELTA).clamp(1e-6, 1e3);
        let substeps = (length * SUBSTEPS).round().clamp(SUBSTEPS, MOST_SUBSTEPS);
        Self { length, substeps, gravity: gravity.map(|part| bounded(part * BASE_DELTA * BASE_DELTA, TOP_SPEED)) }
    }

    fn parameters(self) -> IntegrationParameters {
        IntegrationParameters {
            dt: (self.length / PER_SECOND) as f32,
            num_solver_iterations: self.substeps as usize,
            // Stiffer than Rapier's own, since Matter parts overlapping bodies within a few steps.
            contact_softness: SpringCoefficients::new(60.0, 10.0),
            static_contact_softness: SpringCoefficients::new(120.0, 10.0),
            normalized_max_corrective_velocity: (100.0 * PER_SECOND) as f32,
            normalized_allowed_linear_error: 0.05,
            normalized_prediction_distance: CONTACT_MARGIN as f32,
            normalized_contact_recycle_distance: 0.5,
            normalized_max_linear_velocity: (2.0 * TOP_SPEED * PER_SECOND) as f32,
            ..IntegrationParameters::default()
        }
    }
}

/// Holds only working space, so a clone starts empty.
#[derive(Default)]
struct Pipeline(PhysicsPipeline);

impl Clone for Pipeline {
    fn clone(&self) -> Self {
        Self::default()
    }
}

#[derive(Clone)]
pub struct Rapier {
    pub bodies: RigidBodySet,
    pub colliders: ColliderSet,
    pub joints: ImpulseJointSet,
    pub broad_phase: BroadPhaseBvh,
    pub narrow_phase: NarrowPhase,
    /// A fixed body at the origin, for the fixed ends of joints.
    pub ground: RigidBodyHandle,
    islands: IslandManager,
    multibody_joints: MultibodyJointSet,
    soft_bodies: SoftBodySet,
    ccd: CCDSolver,
    pipeline: Pipeline,
}

impl Default for Rapier {
    fn default() -> Self {
        let mut bodies = RigidBodySet::new();
        Self {
            ground: bodies.insert(RigidBodyBuilder::fixed()),
            bodies,
            colliders: ColliderSet::new(),
            joints: ImpulseJointSet::new(),
            broad_phase: BroadPhaseBvh::default(),
            narrow_phase: NarrowPhase::new(),
            islands: IslandManager::new(),
            multibody_joints: MultibodyJointSet::new(),
            soft_bodies: SoftBodySet::new(),
            ccd: CCDSolver::new(),
            pipeline: Pipeline::default(),
        }
    }
}

impl Rapier {
    pub fn step(&mut self, step: Step, hooks: &dyn PhysicsHooks) {
        self.pipeline.0.step(
            narrow(step.gravity * PER_SECOND * PER_SECOND),
            &step.parameters(),
            &mut self.islands,
            &mut self.broad_phase,
            &mut self.narrow_phase,
            &mut self.bodies,
            &mut self.colliders,
            &mut self.joints,
            &mut self.multibody_joints,
            &mut self.soft_bodies,
            &mut self.ccd,
            hooks,
            &(),
        );
    }

    /// Its colliders and joints go with it.
    pub fn remove_body(&mut self, handle: RigidBodyHandle) {
        let Self { islands, colliders, joints, multibody_joints, soft_bodies, .. } = self;
        self.bodies.remove(handle, islands, colliders, joints, multibody_joints, soft_bodies, true);
    }

    /// Tells whether a contact or a joint acted on a body in the last step.
    pub fn held(&self) -> impl Fn(RigidBodyHandle) -> bool + use<> {
        let index = |handle: RigidBodyHandle| handle.into_raw_parts().0 as usize;
        let pushing = self.narrow_phase.contact_pairs().filter(|pair| pushes(pair)).flat_map(ContactPair::manifolds);
        let pushed = pushing.flat_map(|manifold| [manifold.data.rigid_body1, manifold.data.rigid_body2]).flatten();
        let joined = self.joints.iter().flat_map(|(_, joint)| [joint.body1(), joint.body2()]);
        let mut held = FixedBitSet::with_capacity(self.bodies.len());
        pushed.chain(joined).for_each(|handle| held.grow_and_insert(index(handle)));
        move |handle| held.contains(index(handle))
    }

    pub fn bytes(&self) -> usize {
        // The constants stand for each item's share of the tree, the graphs and the islands.
        let pairs = self.narrow_phase.contact_pairs().count();
        self.bodies.len() * (size_of::<RigidBody>() + 100)
            + self.colliders.len() * (size_of::<Collider>() + 200)
            + self.joints.len() * (size_of::<ImpulseJoint>() + 100)
            + pairs * (size_of::<ContactPair>() + size_of::<ContactManifold>() + 100)
    }
}
