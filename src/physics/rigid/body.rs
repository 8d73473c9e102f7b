//! A rigid body, as a sketch sees it.

use glam::DVec2;

use super::outline::{self, direction};
use super::{Part, Shape, ShapeError};

const DENSITY: f64 = 0.001;

/// Which bodies collide.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Filter {
    /// Bodies that share a positive group always collide, and those that share a negative one never do.
    pub group: i32,
    /// Otherwise each must have the other's category in its mask.
    pub category: u32,
    pub mask: u32,
}

impl Default for Filter {
    fn default() -> Self {
        Self { group: 0, category: 1, mask: u32::MAX }
    }
}

impl Filter {
    pub fn collides_with(self, other: Self) -> bool {
        match self.group {
            group if group != 0 && group == other.group => group > 0,
            _ => self.mask & other.category != 0 && other.mask & self.category != 0,
        }
    }
}

/// Any field may be assigned at any time.
#[derive(Clone, Debug, PartialEq)]
pub struct Body {
    pub shape: Shape,
    pub position: DVec2,
    /// Keeps counting past a full turn.
    pub angle: f64,
    /// A static body stays where it is put, but its velocity carries along what touches it.
    pub velocity: DVec2,
    pub angular_velocity: f64,
    /// Force and torque act for one step, which clears them.
    pub force: DVec2,
    pub torque: f64,
    /// Mass and inertia may be infinite. A static body keeps those that it would have if freed.
    pub mass: f64,
    pub inertia: f64,
    pub restitution: f64,
    pub friction: f64,
    pub friction_air: f64,
    pub is_static: bool,
    pub is_sensor: bool,
    pub filter: Filter,
    /// The friction and restitution from before `set_static`.
    surface_when_free: Option<(f64, f64)>,
}

impl Body {
    /// With Matter's defaults.
    pub fn new(shape: Shape, position: DVec2) -> Self {
        Self {
            position,
            angle: 0.0,
            velocity: DVec2::ZERO,
            angular_velocity: 0.0,
            force: DVec2::ZERO,
            torque: 0.0,
            mass: DENSITY * shape.area(),
            inertia: DENSITY * shape.inertia(),
            restitution: 0.0,
            friction: 0.1,
            friction_air: 0.01,
            is_static: false,
            is_sensor: false,
            filter: Filter::default(),
            surface_when_free: None,
            shape,
        }
    }

    /// One body made of others, where they stand. Its parts are theirs, in order.
    pub fn compound(bodies: &[&Body]) -> Result<Self, ShapeError> {
        let weight = |body: &Body| if body.mass.is_finite() { body.mass } else { 1.0 };
        let mass: f64 = bodies.iter().map(|body| weight(body)).sum();
        let centre = bodies.iter().map(|body| body.position * weight(body)).sum::<DVec2>() / mass;
        let parts = bodies.iter().flat_map(|body| {
            body.shape.parts().iter().map(|part| Part {
                angle: part.angle + body.angle,
                is_sensor: part.is_sensor || body.is_sensor,
                ..part.moved(|point| body.to_world(point))
            })
        });
        let inertia = bodies.iter().map(|body| body.inertia).sum();
        Ok(Self { mass, inertia, ..Self::new(Shape::new(parts.collect(), centre)?, centre) })
    }

    /// The inertia changes in proportion.
    pub fn set_mass(&mut self, mass: f64) {
        let per_mass =
            if self.mass.is_normal() { self.inertia / self.mass } else { self.shape.inertia() / self.shape.area() };
        (self.mass, self.inertia) = (mass, per_mass * mass);
    }

    pub fn set_density(&mut self, density: f64) {
        self.set_mass(density * self.shape.area());
    }

    pub fn density(&self) -> f64 {
        self.mass / self.shape.area()
    }

    /// Keeps the density, and works out mass and inertia afresh.
    pub fn set_shape(&mut self, shape: Shape) {
        let density = self.density();
        (self.mass, self.inertia, self.shape) = (density * shape.area(), density * shape.inertia(), shape);
    }

    /// A body made static stops, and has friction 1 and restitution 0 until it is freed.
    pub fn set_static(&mut self, is_static: bool) {
        if is_static {
            self.surface_when_free.get_or_insert((self.friction, self.restitution));
            (self.friction, self.restitution) = (1.0, 0.0);
            (self.velocity, self.angular_velocity) = (DVec2::ZERO, 0.0);
        } else if let Some(surface) = self.surface_when_free.take() {
            (self.friction, self.restitution) = surface;
        }
        self.is_static = is_static;
    }

    pub fn apply_force(&mut self, at: DVec2, force: DVec2) {
        self.force += force;
        self.torque += (at - self.position).perp_dot(force);
    }

    /// From the body's frame, such as a part's centre or corner, to the world.
    pub fn to_world(&self, local: DVec2) -> DVec2 {
        self.position + direction(self.angle).rotate(local)
    }

    pub fn vertices(&self) -> impl Iterator<Item = DVec2> {
        let turn = direction(self.angle);
        self.shape.vertices().iter().map(move |corner| self.position + turn.rotate(*corner))
    }

    /// The least and the greatest corner.
    pub fn bounds(&self) -> (DVec2, DVec2) {
        outline::bounds(self.vertices())
    }

    pub fn contains(&self, point: DVec2) -> bool {
        let local = direction(-self.angle).rotate(point - self.position);
        self.shape.parts().iter().any(|part| match part.circle_radius {
            Some(radius) => local.distance(part.centre) <= radius,
            None => outline::contains(&part.vertices, local),
        })
    }

    pub(super) fn inverse_mass(&self) -> f64 {
        self.inverse(self.mass)
    }

    pub(super) fn inverse_inertia(&self) -> f64 {
        self.inverse(self.inertia)
    }

    /// Zero for what cannot be moved, and otherwise within what single precision can multiply.
    fn inverse(&self, amount: f64) -> f64 {
        if self.is_static || !amount.is_finite() || amount <= 0.0 { 0.0 } else { amount.recip().clamp(1e-18, 1e12) }
    }
}
