//! Keeps a body and its twin in Rapier in step.
//!
//! Matter changes a velocity once and then moves the body, while Rapier does both in several substeps. So a body
//! that nothing touches is moved here, by Matter's rule and in double precision, and its twin is made to keep up.

use std::f64::consts::TAU;

use glam::DVec2;
use rapier2d::prelude::*;

use super::contact_rules::friction_coefficient;
use super::outline::heading;
use super::rapier::{CONTACT_MARGIN, PER_SECOND, Rapier, Step, TOP_SPEED, bounded, narrow, pose, widen};
use super::{BASE_DELTA, Body, Filter, Id, PartId};

/// Beyond this many pixels from the origin, single precision cannot tell one pixel from the next.
pub const HORIZON: f64 = 1e7;

/// What a twin is built from. When any of it changes, the twin is built again.
#[derive(Clone, PartialEq)]
struct Build {
    shape: super::Shape,
    kind: RigidBodyType,
    inverse_mass: f64,
    inverse_inertia: f64,
    friction: f32,
    restitution: f32,
    is_sensor: bool,
    filter: Filter,
}

impl Build {
    fn of(body: &Body) -> Self {
        let kind = match body.is_static {
            false => RigidBodyType::Dynamic,
            true if body.velocity == DVec2::ZERO && body.angular_velocity == 0.0 => RigidBodyType::Fixed,
            true => RigidBodyType::KinematicVelocityBased,
        };
        Self {
            shape: body.shape.clone(),
            kind,
            inverse_mass: body.inverse_mass(),
            inverse_inertia: body.inverse_inertia(),
            friction: friction_coefficient(body.friction),
            restitution: bounded(body.restitution, 100.0).max(0.0) as f32,
            is_sensor: body.is_sensor,
            filter: body.filter,
        }
    }

    fn insert(&self, id: Id, pose: Pose, rapier: &mut Rapier) -> RigidBodyHandle {
        let mut mass = MassProperties::new(Vector::ZERO, 0.0, 0.0);
        (mass.inv_mass, mass.inv_principal_inertia) = (self.inverse_mass as f32, self.inverse_inertia as f32);
        let twin = RigidBodyBuilder::new(self.kind).pose(pose).additional_mass_properties(mass);
        // As in Matter, nothing sleeps: a slow drift goes on, and nothing can be left hanging.
        let handle = rapier.bodies.insert(twin.can_sleep(false).allow_fast_rotation(true));
        for solid in self.shape.solids() {
            let is_sensor = self.is_sensor || self.shape.parts()[solid.part].is_sensor;
            let (category, mask) = match self.filter {
                // Sensors are tested after the step, and groups by a hook.
                _ if is_sensor => (Group::NONE, Group::NONE),
                Filter { group: 0, category, mask } => {
                    (Group::from_bits_retain(category), Group::from_bits_retain(mask))
                }
                _ => (Group::ALL, Group::ALL),
            };
            let collider = ColliderBuilder::new(solid.shape.clone())
                .translation(narrow(solid.offset))
                .density(0.0)
                .friction(self.friction)
                .friction_combine_rule(CoefficientCombineRule::Min)
                .restitution(self.restitution)
                .restitution_combine_rule(CoefficientCombineRule::Max)
                .sensor(is_sensor)
                .collision_groups(InteractionGroups::new(category, mask, InteractionTestMode::And))
                .active_hooks(self.hooks(false))
                .user_data(PartId { body: id, part: solid.part }.to_bits());
            rapier.colliders.insert_with_parent(collider, handle, &mut rapier.bodies);
        }
        handle
    }

    /// A hook stops Rapier from reusing contacts, so only the bodies that need one have one.
    fn hooks(&self, is_fast: bool) -> ActiveHooks {
        let mut hooks = ActiveHooks::empty();
        hooks.set(ActiveHooks::FILTER_CONTACT_PAIRS, self.filter.group != 0);
        hooks.set(ActiveHooks::MODIFY_SOLVER_CONTACTS, is_fast);
        hooks
    }
}

#[derive(Clone)]
struct Twin {
    handle: RigidBodyHandle,
    build: Build,
    /// The body's position and angle when the twin was last known to be there.
    place: (DVec2, f64),
    is_fast: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Velocity {
    pub linear: DVec2,
    pub angular: f64,
}

impl Velocity {
    pub fn of(body: &Body) -> Self {
        Self::bounded(body.velocity, body.angular_velocity)
    }

    fn bounded(linear: DVec2, angular: f64) -> Self {
        let linear = linear.map(|part| bounded(part, 1e100)).clamp_length_max(TOP_SPEED);
        Self { linear, angular: bounded(angular, TOP_SPEED) }
    }

    pub fn plus(self, other: Self, times: f64) -> Self {
        Self::bounded(self.linear + other.linear * times, self.angular + other.angular * times)
    }

    pub fn at(self, arm: DVec2) -> DVec2 {
        self.linear + arm.perp() * self.angular
    }
}

#[derive(Clone)]
pub struct Simulated {
    pub body: Body,
    /// The velocity with which the body enters the step, once the air has slowed it.
    pub entry: Velocity,
    /// Whether a contact or a joint acts on the body.
    pub is_held: bool,
    /// The number of joints that act on the body.
    pub joints: u32,
    acceleration: Velocity,
    twin: Option<Twin>,
}

impl Simulated {
    pub fn new(body: Body) -> Self {
        Self {
            body,
            entry: Velocity::default(),
            is_held: false,
            joints: 0,
            acceleration: Velocity::default(),
            twin: None,
        }
    }

    pub fn handle(&self) -> Option<RigidBodyHandle> {
        self.twin.as_ref().map(|twin| twin.handle)
    }

    pub fn remove_twin(&mut self, rapier: &mut Rapier) {
        if let Some(twin) = self.twin.take() {
            rapier.remove_body(twin.handle);
        }
    }

    /// Gives the body a twin that is like it and in its place, unless it is beyond the horizon.
    pub fn place_twin(&mut self, id: Id, step: Step, rapier: &mut Rapier) {
        let build = Build::of(&self.body);
        let mut place = (self.body.position, self.body.angle);
        if build.kind.is_kinematic() {
            // It arrives where it was put.
            let velocity = Velocity::of(&self.body);
            place = (place.0 - velocity.linear * step.length, place.1 - velocity.angular * step.length);
        }
        let is_near = place.0.abs().cmplt(DVec2::splat(HORIZON)).all() && place.1.is_finite();
        match &mut self.twin {
            Some(twin) if is_near && twin.build == build => {
                if twin.place != place || build.kind.is_kinematic() {
                    twin.place = place;
                    rapier.bodies[twin.handle].set_position(pose(place.0, place.1), false);
                }
            }
            _ => {
                self.remove_twin(rapier);
                self.twin = is_near.then(|| Twin {
                    handle: build.insert(id, pose(place.0, place.1), rapier),
                    build,
                    place,
                    is_fast: false,
                });
            }
        }
    }

    /// Takes up the body's velocity and forces.
    /// A link of a chain, with all that it touches, gets `chain_effort` more substeps, and as many more rounds in each.
    pub fn launch(&mut self, step: Step, chain_effort: usize, rapier: &mut Rapier) {
        let body = &mut self.body;
        let (inverse_mass, inverse_inertia) = (body.inverse_mass(), body.inverse_inertia());
        let [force, torque] = [inverse_mass, inverse_inertia].map(|inverse| inverse * BASE_DELTA * BASE_DELTA);
        let pushed = Velocity::bounded(body.force * force, body.torque * torque);
        (body.force, body.torque) = (DVec2::ZERO, 0.0);
        let kept = if body.is_static { 1.0 } else { 1.0 - bounded(body.friction_air, 1e3) * step.length };
        self.entry = Velocity::bounded(body.velocity * kept, body.angular_velocity * kept);
        let gravity = if inverse_mass > 0.0 { step.gravity } else { DVec2::ZERO };
        self.acceleration = Velocity { linear: pushed.linear + gravity, ..pushed };

        let Some(twin) = self.twin.as_mut().filter(|twin| !twin.build.kind.is_fixed()) else { return };
        // Substeps cover less ground than Matter's single step. This head start makes up for it.
        let head_start =
            if self.is_held || self.joints > 0 { 0.0 } else { step.length * (1.0 - step.substeps.recip()) / 2.0 };
        let start = self.entry.plus(self.acceleration, head_start);
        let rigid = &mut rapier.bodies[twin.handle];
        rigid.set_linvel(narrow(start.linear * PER_SECOND), false);
        rigid.set_angvel((start.angular * PER_SECOND) as f32, false);
        let effort = if self.joints > 1 { chain_effort } else { 0 };
        rigid.set_additional_solver_iterations(effort);
        rigid.set_additional_pgs_iterations(effort);
        rigid.reset_forces(false);
        rigid.reset_torques(false);
        if pushed.linear != DVec2::ZERO {
            rigid.add_force(narrow(pushed.linear * PER_SECOND * PER_SECOND / inverse_mass), false);
        }
        if pushed.angular != 0.0 {
            rigid.add_torque((pushed.angular * PER_SECOND * PER_SECOND / inverse_inertia) as f32, false);
        }

        // Looking ahead stops a body at a surface rather than in it, but from afar it also stops near misses.
        // So the fastest bodies are swept along their paths instead.
        let (travel, thickness) = (start.linear.length() * step.length, body.shape.thickness());
        let is_fast = travel.max(start.linear.length()) > CONTACT_MARGIN;
        rigid.set_soft_ccd_prediction(if is_fast { thickness.max(CONTACT_MARGIN) as f32 } else { 0.0 });
        rigid.enable_ccd(is_fast && travel > thickness);
        if std::mem::replace(&mut twin.is_fast, is_fast) != is_fast {
            for &collider in rigid.colliders() {
                rapier.colliders[collider].set_active_hooks(twin.build.hooks(is_fast));
            }
        }
    }

    /// Moves the body to the end of the step.
    pub fn land(&mut self, step: Step, rapier: &Rapier) {
        let body = &mut self.body;
        if body.is_static {
            return;
        }
        let mut velocity = self.entry.plus(self.acceleration, step.length);
        let mut place = (body.position + velocity.linear * step.length, body.angle + velocity.angular * step.length);
        if let Some(twin) = &mut self.twin {
            let rigid = &rapier.bodies[twin.handle];
            let position = widen(rigid.translation());
            let rounding = 0.01 + 1e-6 * (position.abs() + velocity.linear.abs() * step.length).max_element();
            // A sweep cuts a flight short without a contact.
            if self.is_held || position.distance(place.0) > rounding {
                velocity =
                    Velocity::bounded(widen(rigid.linvel()) / PER_SECOND, f64::from(rigid.angvel()) / PER_SECOND);
                let angle = heading(widen(*rigid.rotation() * Vector::X));
                let turns = ((body.angle + velocity.angular * step.length - angle) / TAU).round();
                place = (position, if twin.build.inverse_inertia == 0.0 { place.1 } else { angle + turns * TAU });
                twin.place = place;
            }
            // Rapier disables a body whose numbers have overflowed. It gets a new twin.
            if !rigid.is_enabled() {
                twin.build.kind = RigidBodyType::Fixed;
            }
        }
        (body.position, body.angle) = place;
        (body.velocity, body.angular_velocity) = (velocity.linear, velocity.angular);
    }
}
