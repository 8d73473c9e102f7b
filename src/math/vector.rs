//! p5's vector operations, where they differ from glam's.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3};

use super::{Random, Real};

/// A `DVec3`, or three numbers of any sort.
pub trait Axes<R>: From<[R; 3]> + Into<[R; 3]> {}

impl<R, V: From<[R; 3]> + Into<[R; 3]>> Axes<R> for V {}

#[inline]
pub fn dot<R: Real, const N: usize>(a: [R; N], b: [R; N]) -> R {
    (1..N).fold(a[0] * b[0], |sum, axis| sum + a[axis] * b[axis])
}

#[inline]
pub fn length<R: Real, const N: usize>(axes: [R; N]) -> R {
    dot(axes, axes).sqrt()
}

#[inline]
pub fn distance<R: Real, const N: usize>(from: [R; N], to: [R; N]) -> R {
    length::<R, N>(std::array::from_fn(|axis| from[axis] - to[axis]))
}

/// A divisor with no z is flat, and leaves z alone.
#[inline]
pub fn divide<R: Real, V: Axes<R>>(vector: V, divisor: V) -> V {
    let ([x, y, z], [across, down, deep]) = (vector.into(), divisor.into());
    [x / across, y / down, z / R::choose(deep.is_zero(), deep.constant(1.0), deep)].into()
}

/// A zero leaves its axis alone, so that a flat vector's z stays 0.
#[inline]
pub fn divide_unless_zero<R: Real, V: Axes<R>>(vector: V, divisor: V) -> V {
    let (vector, divisor): ([R; 3], [R; 3]) = (vector.into(), divisor.into());
    [0, 1, 2].map(|axis| R::choose(divisor[axis].is_zero(), vector[axis], vector[axis] / divisor[axis])).into()
}

/// A zero leaves its axis alone.
pub fn remainder(vector: DVec3, divisor: DVec3) -> DVec3 {
    DVec3::select(divisor.cmpeq(DVec3::ZERO), vector, vector % divisor)
}

#[inline]
pub fn normalize<R: Real, V: Axes<R>>(vector: V) -> V {
    let axes: [R; 3] = vector.into();
    let (length, one) = (length(axes), axes[0].constant(1.0));
    let scale = R::choose(length.is_zero(), one, one / length);
    axes.map(|axis| axis * scale).into()
}

#[inline]
pub fn with_length<R: Real, V: Axes<R>>(vector: V, length: R) -> V {
    normalize::<R, [R; 3]>(vector.into()).map(|axis| axis * length).into()
}

#[inline]
pub fn limit<R: Real, V: Axes<R>>(vector: V, most: R) -> V {
    let axes: [R; 3] = vector.into();
    let square = dot(axes, axes);
    let (is_too_long, length) = ((most * most).is_less(square), square.sqrt());
    axes.map(|axis| R::choose(is_too_long, axis / length * most, axis)).into()
}

/// Radians from the x axis towards the y axis.
#[inline]
pub fn heading(vector: DVec3) -> f64 {
    vector.y.atan2(vector.x)
}

#[inline]
pub fn from_angle(radians: f64, length: f64) -> DVec3 {
    (DVec2::from_angle(radians) * length).extend(0.0)
}

/// `theta` is measured from straight up, and `phi` from out of the screen.
pub fn from_angles(theta: f64, phi: f64, length: f64) -> DVec3 {
    let across = length * theta.sin();
    DVec3::new(across * phi.sin(), -length * theta.cos(), across * phi.cos())
}

/// Turns the vector about the z axis to point along `radians`.
#[inline]
pub fn with_heading(vector: DVec3, radians: f64) -> DVec3 {
    from_angle(radians, vector.truncate().length()).with_z(vector.z)
}

/// Negative when the turn from `a` to `b` is anticlockwise on the screen, and NaN if either has no length.
pub fn angle_between(a: DVec3, b: DVec3) -> f64 {
    if a == DVec3::ZERO || b == DVec3::ZERO {
        return f64::NAN;
    }
    let normal = a.cross(b);
    let angle = normal.length().atan2(a.dot(b));
    if normal.z < 0.0 { -angle } else { angle }
}

pub fn reflect(vector: DVec3, normal: DVec3) -> DVec3 {
    let normal = normalize(normal);
    vector - normal * (2.0 * vector.dot(normal))
}

#[inline]
pub fn lerp<R: Real, V: Axes<R>>(from: V, to: V, amount: R) -> V {
    let (from, to): ([R; 3], [R; 3]) = (from.into(), to.into());
    [0, 1, 2].map(|axis| super::scalar::lerp(from[axis], to[axis], amount)).into()
}

/// Blends the direction and the length apart.
pub fn slerp(from: DVec3, to: DVec3, amount: f64) -> DVec3 {
    if amount == 0.0 || amount == 1.0 {
        return if amount == 0.0 { from } else { to };
    }
    let normal = from.cross(to);
    let angle = normal.length().atan2(from.dot(to));
    if angle == 0.0 || from == DVec3::ZERO || to == DVec3::ZERO {
        return lerp(from, to, amount);
    }
    // Opposite vectors span no plane, so one is chosen: the screen's, if they lie in it.
    let axis = normal.try_normalize().unwrap_or(match from {
        DVec3 { z: 0.0, .. } => DVec3::Z,
        DVec3 { x: 0.0, .. } => DVec3::X,
        _ => normalize(DVec3::new(from.y, -from.x, 0.0)),
    });
    let growth = 1.0 - amount + amount * to.length() / from.length();
    let (sin, cos) = (amount * angle).sin_cos();
    from * (growth * cos) + axis.cross(from) * (growth * sin)
}

#[inline]
pub fn random_2d(random: &mut Random) -> DVec3 {
    from_angle(random.unit() * TAU, 1.0)
}

/// Evenly spread over the unit sphere.
pub fn random_3d(random: &mut Random) -> DVec3 {
    let (angle, z) = (random.unit() * TAU, random.between(-1.0, 1.0));
    from_angle(angle, (1.0 - z * z).sqrt()).with_z(z)
}
