//! Names the cause when a body's numbers become infinite or NaN.

use glam::DVec3;

use super::Body;
use crate::api::Context;
use crate::physics::Spring;
use crate::value::{Fault, Symbol, Value};

const NAN_HINT: &str = "Look for a division by 0 where it is worked out.";

impl Body {
    /// The first of these fields that holds NaN or infinity.
    #[cold]
    pub(super) fn spoilt_field(self, cx: &Context, names: &[Symbol]) -> Option<Box<Fault>> {
        names.iter().find_map(|&name| {
            let field = cx.heap.field(self.0, name)?;
            let numbers = cx.heap.vector(field).or_else(|| field.as_number().map(DVec3::splat))?;
            let (name, owner) = (cx.heap.names.text(name), cx.heap.describe(self.0));
            let message = format!("The `{name}` of {owner} has become {}.", flaw(numbers)?);
            Some(Fault::new(message).hint(NAN_HINT))
        })
    }

    /// A `damping` that adds speed.
    #[cold]
    pub(super) fn growing_damping(self, cx: &Context) -> Option<Box<Fault>> {
        let damping = cx
            .heap
            .field(self.0, Symbol::DAMPING)
            .filter(|damping| damping.as_number().is_some_and(|d| d.abs() > 1.0))?;
        let (owner, damping) = (cx.heap.describe(self.0), number(damping.as_number()?));
        let message = format!("The `damping` of {owner} is {damping}, so its speed has grown without end.");
        Some(Fault::new(message).hint("The speed is multiplied by it in each frame. Keep it between 0 and 1."))
    }
}

fn flaw(numbers: DVec3) -> Option<&'static str> {
    (!numbers.is_finite()).then_some(if numbers.is_nan() { "NaN" } else { "infinite" })
}

fn number(number: f64) -> String {
    ryu_js::Buffer::new().format(number).to_owned()
}

/// An argument that is NaN or infinite.
#[cold]
pub(super) fn spoilt_argument(name: &str, value: f64) -> Option<Box<Fault>> {
    Some(Fault::new(format!("The `{name}` given here is {}.", flaw(DVec3::splat(value))?)).hint(NAN_HINT))
}

#[cold]
pub(super) fn force(force: DVec3) -> Box<Fault> {
    Fault::new(format!("This force is {}, so it cannot move anything.", flaw(force).unwrap_or("too large")))
        .hint("Look for a division by 0, or a force so strong that the motion overshoots further in each frame.")
}

#[cold]
pub(super) fn too_light(cx: &Context, body: Body, mass: f64) -> Box<Fault> {
    let (owner, mass) = (cx.heap.describe(body.0), number(mass));
    Fault::new(format!("This force is too strong for {owner} with a `mass` of {mass}: its acceleration is infinite."))
        .hint("Use a weaker force, or more mass.")
}

#[cold]
pub(super) fn spring(cx: &Context, body: Body, spring: Spring, bobs: &[Value]) -> Box<Fault> {
    let of_bob = |bob: Body| bob.spoilt_field(cx, &[Symbol::POSITION]).or_else(|| bob.growing_damping(cx));
    let other_cause = body.spoilt_field(cx, &[Symbol::ANCHOR, Symbol::REST_LENGTH]);
    other_cause.or_else(|| bobs.iter().find_map(|&bob| of_bob(Body(bob)))).unwrap_or_else(|| {
        let k = number(spring.stiffness);
        if spring.stiffness < 0.0 {
            return Fault::new(format!("This spring's `k` is {k}, so it has pushed its bob away without end."))
                .hint("Make `k` more than 0.");
        }
        Fault::new("This spring is too stiff for one step a frame: its bob overshot further each time, and flew off.")
            .hint(format!(
                "Lower its `k` from {k}, or give the bobs more `mass`. \
                 Added up, the `k` of the springs on a bob should be less than twice its mass."
            ))
    })
}

#[cold]
pub(super) fn resistance(cx: &Context, body: Body, c: f64) -> Box<Fault> {
    let other_cause = spoilt_argument("c", c).or_else(|| body.spoilt_field(cx, &[Symbol::VELOCITY]));
    other_cause.or_else(|| body.growing_damping(cx)).unwrap_or_else(|| {
        if c < 0.0 {
            return Fault::new(format!("A `c` of {} adds speed, which has grown without end.", number(c)))
                .hint("Make `c` more than 0.");
        }
        Fault::new("This drag is too strong for one step a frame: it threw the ball back faster each time.")
            .hint(format!("Lower `c` from {}, give the ball more `mass`, or set its `topSpeed`.", number(c)))
    })
}

#[cold]
pub(super) fn bounce(bounce: f64) -> Box<Fault> {
    spoilt_argument("bounce", bounce).unwrap_or_else(|| {
        Fault::new(format!("A `bounce` of {} adds speed at each hit, and it has grown without end.", number(bounce)))
            .hint("Keep it between 0 and 1, or set the ball's `topSpeed`.")
    })
}

/// A step of `update` that left the finite numbers. `fields` are what went into it.
#[cold]
pub(super) fn step(cx: &Context, body: Body, fields: &[Symbol], hint: &str) -> Box<Fault> {
    body.growing_damping(cx).or_else(|| body.spoilt_field(cx, fields)).unwrap_or_else(|| {
        Fault::new(format!("The speed of {} has grown without end.", cx.heap.describe(body.0))).hint(hint)
    })
}
