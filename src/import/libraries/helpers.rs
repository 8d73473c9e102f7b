//! Functions that are written into the sketch, because no built-in means quite the same.

use crate::import::facts::Names;

/// Matter.js's vector functions leave their arguments alone, take anything with an `x` and a `y`, and count in radians.
const HELPERS: &[&str] = &[
    "Vector_clone(v) { createVector(v.x, v.y) }",
    "Vector_magnitude(v) { createVector(v.x, v.y).mag() }",
    "Vector_magnitudeSquared(v) { v.x * v.x + v.y * v.y }",
    "Vector_normalise(v) { let m = createVector(v.x, v.y).mag(); if m == 0 { createVector() } else { createVector(v.x / m, v.y / m) } }",
    "Vector_add(a, b) { createVector(a.x + b.x, a.y + b.y) }",
    "Vector_sub(a, b) { createVector(a.x - b.x, a.y - b.y) }",
    "Vector_mult(v, n) { createVector(v.x * n, v.y * n) }",
    "Vector_div(v, n) { createVector(v.x / n, v.y / n) }",
    "Vector_neg(v) { createVector(0 - v.x, 0 - v.y) }",
    "Vector_perp(v, negate) { if negate == true { createVector(v.y, -v.x) } else { createVector(-v.y, v.x) } }",
    "Vector_dot(a, b) { a.x * b.x + a.y * b.y }",
    "Vector_cross(a, b) { a.x * b.y - a.y * b.x }",
    "Vector_cross3(a, b, c) { (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x) }",
    "Vector_angle(a, b) { atan2(b.y - a.y, b.x - a.x) * (PI / acos(-1)) }",
    "Vector_rotate(v, angle) { createVector(v.x, v.y).rotate(angle * (acos(-1) / PI)) }",
    "Vector_rotateAbout(v, angle, p) { createVector(v.x - p.x, v.y - p.y).rotate(angle * (acos(-1) / PI)).add(p.x, p.y) }",
    "Vector_into(v, target) { target.x = v.x; target.y = v.y; target }",
    "Common_random(low, high) { random(low ?? 0, high ?? 1) }",
    "Common_choose(choices) { random(choices) }",
    "Common_clamp(n, low, high) { constrain(n, low, high) }",
    "JSON_stringify(value) { #{ v: value }.to_json().slice(5, -1) }",
];

fn name_of(helper: &str) -> &str {
    helper.split('(').next().unwrap_or_default()
}

/// How many parameters the helper of this name has.
pub fn helper_parameters(name: &str) -> Option<usize> {
    let helper = HELPERS.iter().find(|helper| name_of(helper) == name)?;
    Some(helper.split(')').next()?.split(',').count())
}

pub fn helper_functions(used: &Names) -> String {
    let wanted = HELPERS.iter().filter(|helper| used.contains(name_of(helper)));
    let code: String = wanted.map(|helper| format!("fn {helper}\n")).collect();
    if code.is_empty() { code } else { format!("// These stand in for functions that the JavaScript used.\n{code}") }
}
