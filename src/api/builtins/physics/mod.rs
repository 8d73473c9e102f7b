//! The physics classes. Their instances are ordinary objects, whose fields a sketch may change or add to.

pub mod mover;
pub mod oscillator;
pub mod pendulum;
mod runaway;
pub mod spring;

use glam::DVec3;

use crate::api::{Args, Context};
use crate::canvas::{Color, ShapeMode};
use crate::physics::Spin;
use crate::value::{Fault, Kind, Outcome, Symbol, Value};

/// An object whose fields the physics reads and writes.
#[derive(Clone, Copy)]
struct Body(Value);

impl Body {
    fn receiver(args: Args) -> Self {
        Self(args.get(0))
    }

    fn argument(args: Args, index: usize) -> Outcome<Self> {
        let value = args.get(index);
        value.is(Kind::Object).then_some(Self(value)).ok_or_else(|| args.wrong(index, "an object with a `position`"))
    }

    #[inline]
    fn number(self, cx: &Context, name: Symbol) -> Outcome<f64> {
        let number = cx.heap.field(self.0, name).and_then(Value::as_number).filter(|number| !number.is_nan());
        number.ok_or_else(|| self.bad_field(cx, name, "a number"))
    }

    #[inline]
    fn mass(self, cx: &Context) -> Outcome<f64> {
        let mass = self.number(cx, Symbol::MASS)?;
        if mass > 0.0 { Ok(mass) } else { Err(self.bad_field(cx, Symbol::MASS, "more than 0")) }
    }

    #[inline]
    fn vector(self, cx: &Context, name: Symbol) -> Outcome<DVec3> {
        let vector = cx.heap.field(self.0, name).and_then(|field| cx.heap.vector(field));
        vector.ok_or_else(|| self.bad_field(cx, name, "a vector"))
    }

    /// Changes a vector field in place, so that other names for it see the change. Without one, does nothing.
    #[inline]
    fn set_vector(self, cx: &mut Context, name: Symbol, xyz: DVec3) {
        if let Some(vector) = cx.heap.field(self.0, name).and_then(|field| cx.heap.vector_mut(field)) {
            *vector = xyz;
        }
    }

    #[inline]
    fn set_numbers(self, cx: &mut Context, fields: &[(Symbol, f64)]) {
        for &(name, number) in fields {
            cx.heap.put_field(self.0, name, number.into());
        }
    }

    fn spin(self, cx: &Context) -> Outcome<Spin> {
        Ok(Spin { angle: self.number(cx, Symbol::ANGLE)?, velocity: self.number(cx, Symbol::ANGLE_VELOCITY)? })
    }

    fn set_spin(self, cx: &mut Context, spin: Spin) {
        self.set_numbers(cx, &[(Symbol::ANGLE, spin.angle), (Symbol::ANGLE_VELOCITY, spin.velocity)]);
    }

    /// Gives a new instance its fields.
    fn construct(self, cx: &mut Context, vectors: &[(Symbol, DVec3)], numbers: &[(Symbol, f64)]) -> Outcome {
        for &(name, xyz) in vectors {
            let vector = cx.heap.new_vector(xyz);
            cx.heap.put_field(self.0, name, vector);
        }
        self.set_numbers(cx, numbers);
        Ok(Value::UNIT)
    }

    /// Goes through the object's `applyForce`, which may be the sketch's own.
    fn apply_force(self, cx: &mut Context, force: DVec3) -> Outcome {
        let force = cx.heap.new_vector(force);
        cx.keeping(force, |cx| cx.call_method(Symbol::APPLY_FORCE, &[self.0, force]))?;
        Ok(Value::UNIT)
    }

    fn is_held(self, cx: &Context) -> bool {
        cx.input.mouse_is_pressed() && cx.input.press.is_some_and(|press| cx.grab.holds(press.number, self.0.bits()))
    }

    /// Where the mouse wants the ball at `center`, if it has picked this body up.
    fn dragged_to(self, cx: &mut Context, center: DVec3, radius: f64) -> Option<DVec3> {
        let press = cx.input.press.filter(|_| cx.input.mouse_is_pressed())?;
        let to_sketch = cx.canvas.transform().inverse();
        let offset = center.truncate() - to_sketch.transform_point2(press.position);
        let offset = cx.grab.offer(press.number, self.0.bits(), offset, radius)?;
        Some((to_sketch.transform_point2(cx.input.mouse) + offset).extend(center.z)).filter(|to| to.is_finite())
    }

    #[cold]
    fn bad_field(self, cx: &Context, name: Symbol, expected: &str) -> Box<Fault> {
        let (field, owner) = (cx.heap.names.text(name), cx.heap.describe(self.0));
        match cx.heap.field(self.0, name).map(|found| cx.heap.describe(found)) {
            Some(found) => Fault::new(format!("The `{field}` of {owner} must be {expected}, but it is {found}.")),
            None => Fault::new(format!("There is no field `{field}` in {owner}, and this needs it to be {expected}."))
                .hint("Set it in the constructor, or call `this.inherited(…)` there to get the parent's fields."),
        }
    }
}

/// A constructor's `x` and `y`.
fn place(args: Args) -> Outcome<DVec3> {
    Ok(DVec3::new(args.number(1)?, args.number(2)?, 0.0))
}

fn canvas_size(cx: &Context) -> glam::DVec2 {
    glam::UVec2::new(cx.canvas.width(), cx.canvas.height()).as_dvec2()
}

/// Draws a line, then a ball given by its centre and radius, in the book's grey and black.
fn show(cx: &mut Context, line: Option<[DVec3; 2]>, ball: Option<(DVec3, f64)>) -> Outcome {
    super::drawing::draw(cx, |canvas| {
        let style = canvas.style().clone();
        canvas.style_mut().ellipse_mode = ShapeMode::Center;
        canvas.fill(Color::gray(127));
        canvas.stroke(Color::BLACK);
        canvas.stroke_weight(2.0);
        if let Some([from, to]) = line {
            canvas.line(from.x, from.y, to.x, to.y);
        }
        if let Some((center, radius)) = ball {
            canvas.circle(center.x, center.y, 2.0 * radius);
        }
        *canvas.style_mut() = style;
    })
}
