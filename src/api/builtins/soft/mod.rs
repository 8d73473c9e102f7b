//! Soft bodies, under toxiclibs' names. Worlds, particles, springs and behaviors are ordinary objects, which hold all
//! the state between steps.

mod arguments;
mod behavior;
mod fields;
mod particle;
mod rect;
mod show;
mod spring;
mod spring_index;
mod step;
mod vec2d;
mod vec2d_arithmetic;
mod world;

use crate::api::{Builtin, Owner, Topic};

pub static TOPICS: &[&Topic] = &[
    &class("VerletPhysics2D", world::METHODS),
    &class("VerletParticle2D", particle::METHODS),
    &class("VerletParticle2D", vec2d::METHODS),
    &class("VerletParticle2D", vec2d_arithmetic::METHODS),
    &class("VerletSpring2D", spring::PLAIN),
    &class("VerletSpring2D", spring::METHODS),
    &class("VerletMinDistanceSpring2D", spring::MIN_DISTANCE),
    &class("VerletMinDistanceSpring2D", spring::METHODS),
    &class("VerletConstrainedSpring2D", spring::CONSTRAINED),
    &class("VerletConstrainedSpring2D", spring::METHODS),
    &class("GravityBehavior", behavior::GRAVITY),
    &class("GravityBehavior", behavior::FORCE_METHODS),
    &class("ConstantForceBehavior", behavior::CONSTANT_FORCE),
    &class("ConstantForceBehavior", behavior::FORCE_METHODS),
    &class("AttractionBehavior", behavior::ATTRACTION),
    &class("Vec2D", vec2d::CONSTRUCTOR),
    &Topic { title: TITLE, functions: vec2d::FUNCTIONS, ..Topic::EMPTY },
    &class("Vec2D", vec2d::METHODS),
    &class("Vec2D", vec2d_arithmetic::METHODS),
    &class("Rect", rect::METHODS),
];

const TITLE: &str = "Soft bodies";

const fn class(name: &'static str, functions: &'static [Builtin]) -> Topic {
    Topic { title: TITLE, owner: Owner::Class(name), functions, ..Topic::EMPTY }
}
