//! Keeps a constraint and its joint in Rapier in step.
//!
//! Matter removes the fraction `stiffness` of a constraint's error twice in each of two passes, and begins a pass
//! with 0.4 of the correction before. That acts as a damped spring, which is what the joint is made to be.

use glam::DVec2;
use rapier2d::prelude::*;

use super::outline::direction;
use super::rapier::{PER_SECOND, Rapier, Step, bounded, fraction, narrow};
use super::simulated::HORIZON;
use super::world::Bodies;
use super::{Anchor, Constraint, Id};

/// A shorter constraint holds its ends together in every direction. The mouse's is 0.01 long.
const SHORTEST_ROD: f64 = 0.1;
/// The spring constant of a rigid rod, for a unit of mass, with time in steps.
const RIGID: f64 = 1e5;

/// The constant and the damping of the spring that acts as `constraint` does, for a unit of mass.
fn spring(constraint: &Constraint, step: Step) -> (f64, f64) {
    let left_by_a_pass = |removed: f64| (1.0 - fraction(removed)) * (1.0 - fraction(removed));
    let error = left_by_a_pass(constraint.stiffness);
    let constant = ((1.0 - error) / (0.3 * error)).min(RIGID);
    let speed = left_by_a_pass(constraint.damping) * left_by_a_pass(constraint.damping);
    // Matter's method damps a spring by itself. Rapier's substeps do a part of that.
    let lag = step.length * (2.0 / 3.0 - step.substeps.recip());
    (constant, constant * lag + (speed.recip() - 1.0).min(RIGID))
}

/// An anchor as Rapier needs it. Whatever cannot move is part of the ground.
struct End {
    handle: RigidBodyHandle,
    /// From the centre of the body, or of the world, along the world's axes.
    arm: DVec2,
    angle: f64,
    inverse_mass: f64,
}

impl End {
    fn of(anchor: Anchor, bodies: &Bodies, ground: RigidBodyHandle) -> Option<Self> {
        let fixed = |arm| Self { handle: ground, arm, angle: 0.0, inverse_mass: 0.0 };
        let Some(id) = anchor.body else { return Some(fixed(anchor.point)) };
        let simulated = bodies.get(&id)?;
        let body = &simulated.body;
        if body.is_static {
            return Some(fixed(body.position + anchor.point));
        }
        Some(Self {
            handle: simulated.handle()?,
            arm: anchor.point,
            angle: body.angle,
            inverse_mass: body.inverse_mass(),
        })
    }

    fn local_anchor(&self) -> Vector {
        narrow(direction(-self.angle).rotate(self.arm).map(|part| bounded(part, HORIZON)))
    }
}

#[derive(Clone)]
pub struct Joint {
    pub constraint: Constraint,
    /// For each end, the body and the angle of it for which the offset holds.
    angles: [Option<(Id, f64)>; 2],
    handle: Option<ImpulseJointHandle>,
}

impl Joint {
    pub fn new(constraint: Constraint) -> Self {
        Self { constraint, angles: [None; 2], handle: None }
    }

    pub fn set(&mut self, constraint: Constraint, bodies: &Bodies) {
        (self.constraint, self.angles) = (constraint, [None; 2]);
        self.turn_offsets(bodies);
    }

    /// Turns each offset as far as its body has turned since the last call.
    pub fn turn_offsets(&mut self, bodies: &Bodies) {
        for (anchor, known) in [&mut self.constraint.a, &mut self.constraint.b].into_iter().zip(&mut self.angles) {
            let body = anchor.body.and_then(|id| Some((id, &bodies.get(&id)?.body)));
            match (body, *known) {
                (Some((id, body)), Some((known_id, angle))) if id == known_id => {
                    if !body.is_static && body.angle != angle {
                        anchor.point = direction(body.angle - angle).rotate(anchor.point);
                        *known = Some((id, body.angle));
                    }
                }
                _ => *known = body.map(|(id, body)| (id, body.angle)),
            }
        }
    }

    pub fn detach(&mut self, rapier: &mut Rapier) {
        if let Some(handle) = self.handle.take() {
            rapier.joints.remove(handle, false);
        }
    }

    /// Brings Rapier's joint up to date. Returns whether there is one.
    pub fn attach(&mut self, step: Step, bodies: &Bodies, rapier: &mut Rapier) -> bool {
        let Some(([a, b], mut wanted)) = self.wanted(step, bodies, rapier.ground) else {
            self.detach(rapier);
            return false;
        };
        let layout = |joint: &GenericJoint| (joint.locked_axes, joint.coupled_axes);
        let current = self.handle.and_then(|handle| Some((handle, rapier.joints.get(handle)?)));
        match current {
            Some((handle, joint))
                if [joint.body1(), joint.body2()] == [a, b] && layout(&joint.data) == layout(&wanted) =>
            {
                // Rapier notes each load in the joint, which is no change to the joint.
                for (motor, old) in wanted.motors.iter_mut().zip(joint.data.motors) {
                    motor.impulse = old.impulse;
                }
                if joint.data != wanted
                    && let Some(joint) = rapier.joints.get_mut(handle, false)
                {
                    joint.data = wanted;
                }
            }
            _ => {
                self.detach(rapier);
                self.handle = Some(rapier.joints.insert(a, b, wanted, false));
            }
        }
        true
    }

    fn wanted(
        &self,
        step: Step,
        bodies: &Bodies,
        ground: RigidBodyHandle,
    ) -> Option<([RigidBodyHandle; 2], GenericJoint)> {
        let constraint = &self.constraint;
        let (mut a, mut b) = (End::of(constraint.a, bodies, ground)?, End::of(constraint.b, bodies, ground)?);
        if b.handle == ground {
            std::mem::swap(&mut a, &mut b);
        }
        let (constant, damping) = spring(constraint, step);
        let mass = (a.inverse_mass + b.inverse_mass).recip();
        if a.handle == b.handle || mass.is_infinite() || damping == 0.0 {
            return None;
        }
        if a.handle == ground {
            // Moving both ends alike keeps the pull and shortens its lever.
            let shift = b.arm * fraction(constraint.angular_stiffness);
            (a.arm, b.arm) = (a.arm - shift, b.arm - shift);
        }
        let length = bounded(constraint.length, HORIZON);
        let pulling = |joint: GenericJointBuilder, axis, length: f64| {
            let (constant, damping) = (constant * mass * PER_SECOND * PER_SECOND, damping * mass * PER_SECOND);
            joint
                .motor_position(axis, length as f32, constant as f32, damping as f32)
                .motor_model(axis, MotorModel::ForceBased)
        };
        let free = GenericJointBuilder::new(JointAxesMask::empty());
        let joint = if length >= SHORTEST_ROD {
            pulling(free.coupled_axes(JointAxesMask::LIN_AXES), JointAxis::LinX, length)
        } else if constraint.stiffness >= Constraint::HINGE_STIFFNESS {
            GenericJointBuilder::new(JointAxesMask::LOCKED_REVOLUTE_AXES)
        } else {
            pulling(pulling(free, JointAxis::LinX, 0.0), JointAxis::LinY, 0.0)
        };
        Some(([a.handle, b.handle], joint.local_anchor1(a.local_anchor()).local_anchor2(b.local_anchor()).build()))
    }
}
