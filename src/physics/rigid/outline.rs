//! The geometry of closed outlines.

use glam::DVec2;
use rapier2d::na::{ComplexField, RealField};

/// The unit vector at `angle`, to the same bit on every platform.
pub fn direction(angle: f64) -> DVec2 {
    let (sin, cos) = ComplexField::sin_cos(angle);
    DVec2::new(cos, sin)
}

pub fn heading(vector: DVec2) -> f64 {
    RealField::atan2(vector.y, vector.x)
}

pub fn edges(outline: &[DVec2]) -> impl Iterator<Item = (DVec2, DVec2)> {
    outline.iter().copied().zip(outline.iter().copied().cycle().skip(1))
}

/// Each corner, between the one before and the one after.
fn corners(outline: &[DVec2]) -> impl Iterator<Item = [DVec2; 3]> {
    let count = outline.len();
    (0..count).map(move |i| [outline[(i + count - 1) % count], outline[i], outline[(i + 1) % count]])
}

/// Positive where the path bends clockwise on the screen.
fn bend([a, b, c]: [DVec2; 3]) -> f64 {
    (b - a).perp_dot(c - b)
}

/// Positive for an outline that runs clockwise on the screen.
pub fn signed_area(outline: &[DVec2]) -> f64 {
    edges(outline).map(|(a, b)| a.perp_dot(b)).sum::<f64>() / 2.0
}

pub fn centroid(outline: &[DVec2]) -> DVec2 {
    edges(outline).map(|(a, b)| (a + b) * a.perp_dot(b)).sum::<DVec2>() / (6.0 * signed_area(outline))
}

/// The second moment of area about `centre`.
pub fn second_moment(outline: &[DVec2], centre: DVec2) -> f64 {
    let of_triangle = |a: DVec2, b: DVec2| a.perp_dot(b) * (a.dot(a) + a.dot(b) + b.dot(b)) / 12.0;
    edges(outline).map(|(a, b)| of_triangle(a - centre, b - centre)).sum::<f64>().abs()
}

pub fn bounds(points: impl Iterator<Item = DVec2>) -> (DVec2, DVec2) {
    points.fold((DVec2::INFINITY, DVec2::NEG_INFINITY), |(min, max), point| (min.min(point), max.max(point)))
}

pub fn contains(outline: &[DVec2], point: DVec2) -> bool {
    let passes_on_the_right = |&(a, b): &(DVec2, DVec2)| {
        (a.y > point.y) != (b.y > point.y) && point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y)
    };
    edges(outline).filter(passes_on_the_right).count() % 2 == 1
}

/// The same figure, clockwise, with only the corners at which it turns.
pub fn simplified(outline: &[DVec2]) -> Vec<DVec2> {
    let is_straight = |[a, b, c]: [DVec2; 3]| bend([a, b, c]).abs() <= 1e-6 * a.distance(b) * b.distance(c);
    let mut kept: Vec<DVec2> = Vec::new();
    for &point in outline {
        while matches!(kept[..], [.., a, b] if is_straight([a, b, point])) {
            kept.pop();
        }
        kept.push(point);
    }
    loop {
        match kept[..] {
            [first, .., a, b] if is_straight([a, b, first]) => kept.pop(),
            [first, second, .., last] if is_straight([last, first, second]) => Some(kept.remove(0)),
            _ => break,
        };
    }
    if signed_area(&kept) < 0.0 {
        kept.reverse();
    }
    kept
}

/// Of a simplified outline that does not cross itself.
pub fn is_convex(outline: &[DVec2]) -> bool {
    corners(outline).all(|corner| bend(corner) > 0.0)
}

/// Whether two edges of a simplified outline meet anywhere but at a corner that they share.
pub fn crosses_itself(outline: &[DVec2]) -> bool {
    let straddles = |(a, b), (c, d)| bend([a, b, c]) * bend([a, b, d]) <= 0.0;
    let reaches = |(a, b): (DVec2, DVec2), (c, d): (DVec2, DVec2)| a.max(b).cmpge(c.min(d)).all();
    let edges: Vec<_> = edges(outline).collect();
    edges.iter().enumerate().any(|(i, &one)| {
        let mut later = edges.iter().take(edges.len() - usize::from(i == 0)).skip(i + 2);
        later.any(|&other| reaches(one, other) && reaches(other, one) && straddles(one, other) && straddles(other, one))
    })
}

/// Orders the corners of a convex outline clockwise, from the left.
pub fn sort_clockwise(outline: &mut [DVec2]) {
    let middle = outline.iter().sum::<DVec2>() / outline.len() as f64;
    outline.sort_by(|a, b| heading(*a - middle).total_cmp(&heading(*b - middle)));
}

/// The convex hull, clockwise from the right. Parry's has too few digits, and starts elsewhere than Matter's.
pub fn hull(mut points: Vec<DVec2>) -> Vec<DVec2> {
    points.sort_by(|a, b| b.x.total_cmp(&a.x).then(b.y.total_cmp(&a.y)));
    let mut hull = Vec::new();
    for _ in 0..2 {
        let start = hull.len();
        for &point in &points {
            while matches!(hull[start..], [.., a, b] if bend([a, b, point]) <= 0.0) {
                hull.pop();
            }
            hull.push(point);
        }
        hull.pop();
        points.reverse();
    }
    hull
}

/// Rounded corners.
#[derive(Clone, Debug, PartialEq)]
pub struct Chamfer {
    /// For each corner in turn. The last serves for the rest.
    pub radius: Vec<f64>,
    /// The number of points in a corner. Without it, larger corners get more.
    pub quality: Option<f64>,
    pub quality_min: f64,
    pub quality_max: f64,
}

impl Default for Chamfer {
    fn default() -> Self {
        Self { radius: vec![8.0], quality: None, quality_min: 2.0, quality_max: 14.0 }
    }
}

impl Chamfer {
    const MOST_POINTS: f64 = 100.0;

    /// Puts an arc in place of each corner of a clockwise outline, with its points where Matter has them.
    pub(super) fn round(&self, outline: &[DVec2]) -> Vec<DVec2> {
        let mut rounded = Vec::new();
        for (i, [before, corner, after]) in corners(outline).enumerate() {
            let radius = self.radius.get(i).or(self.radius.last()).copied().unwrap_or(0.0);
            if radius == 0.0 {
                rounded.push(corner);
                continue;
            }
            let [from, to] = [corner - before, after - corner].map(|edge| -edge.perp().normalize_or_zero());
            let centre = corner - (from + to).normalize_or_zero() * radius * std::f64::consts::SQRT_2;
            let wanted = self.quality.unwrap_or_else(|| 1.75 * ComplexField::powf(radius, 0.32));
            let points = wanted.max(self.quality_min).min(self.quality_max).clamp(1.0, Self::MOST_POINTS);
            let points = if points % 2.0 == 1.0 { points + 1.0 } else { points };
            let turn = heading(DVec2::new(from.dot(to), from.perp_dot(to))) / points;
            rounded.extend(
                (0..points.ceil() as u32).map(|n| centre + direction(turn * f64::from(n)).rotate(from) * radius),
            );
        }
        rounded
    }
}
