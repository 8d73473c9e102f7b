//! The shapes of bodies, with the corners, area and inertia that Matter.js gives them.

use std::f64::consts::TAU;
use std::fmt;
use std::sync::Arc;

use glam::DVec2;
use rapier2d::parry::shape::{SharedShape, TriMesh};
use rapier2d::parry::transformation::hertel_mehlhorn;

use super::outline::{self, Chamfer};
use super::rapier::narrow;

const SMALLEST: f64 = 0.01;
const LARGEST: f64 = 1e7;
const MOST_CORNERS: usize = 1000;
/// Matter makes every body this much harder to turn than a real one.
const INERTIA_SCALE: f64 = 4.0;

/// Why a shape cannot be made.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ShapeError {
    TooSmall,
    TooLarge,
    TooFewCorners,
    TooManyCorners,
    NoArea,
    CrossesItself,
    Slope,
    Chamfer,
}

impl fmt::Display for ShapeError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::TooSmall => write!(f, "a body's size must be at least {SMALLEST}"),
            Self::TooLarge => write!(f, "a body's size must be at most {LARGEST}"),
            Self::TooFewCorners => write!(f, "an outline needs at least 3 corners"),
            Self::TooManyCorners => write!(f, "an outline can have at most {MOST_CORNERS} corners"),
            Self::NoArea => write!(f, "the outline encloses no area"),
            Self::CrossesItself => write!(f, "the outline crosses itself: list its corners in order round the edge"),
            Self::Slope => write!(f, "a trapezoid's slope must be at most 1"),
            Self::Chamfer => write!(f, "a chamfer's radius must be 0 or more"),
        }
    }
}

/// One piece of a shape, in the body's frame: the centre of mass is the origin and the angle is 0.
#[derive(Clone, Debug)]
pub struct Part {
    pub centre: DVec2,
    /// The part's own angle when it joined the body.
    pub angle: f64,
    /// In Matter's order. A concave outline keeps its own corners: it is cut up only for collisions.
    pub vertices: Vec<DVec2>,
    pub circle_radius: Option<f64>,
    pub area: f64,
    pub is_sensor: bool,
}

impl Part {
    fn new(vertices: Vec<DVec2>) -> Self {
        let (centre, area) = (outline::centroid(&vertices), outline::signed_area(&vertices).abs());
        Self { centre, angle: 0.0, vertices, circle_radius: None, area, is_sensor: false }
    }

    pub(super) fn moved(&self, to: impl Fn(DVec2) -> DVec2) -> Self {
        Self { centre: to(self.centre), vertices: self.vertices.iter().copied().map(&to).collect(), ..*self }
    }

    /// Convex shapes that fill the part, each with its place.
    fn solids(&self) -> Result<Vec<(DVec2, SharedShape)>, ShapeError> {
        if let Some(radius) = self.circle_radius {
            return Ok(vec![(self.centre, SharedShape::ball(radius as f32))]);
        }
        let corners = outline::simplified(&self.vertices);
        if corners.len() == 4 && outline::edges(&corners).all(|(a, b)| a.x == b.x || a.y == b.y) {
            let half = narrow((corners[2] - corners[0]).abs() / 2.0);
            return Ok(vec![(self.centre, SharedShape::cuboid(half.x, half.y))]);
        }
        let points = corners.iter().map(|corner| narrow(*corner - self.centre)).collect();
        let pieces = if outline::is_convex(&corners) {
            vec![points]
        } else {
            let triangles = TriMesh::from_polygon(points).ok_or(ShapeError::CrossesItself)?;
            hertel_mehlhorn(triangles.vertices(), triangles.indices())
        };
        let solids = pieces.into_iter().filter_map(SharedShape::convex_polyline_unmodified);
        let solids: Vec<_> = solids.map(|solid| (self.centre, solid)).collect();
        if solids.is_empty() { Err(ShapeError::NoArea) } else { Ok(solids) }
    }
}

/// A convex piece of a part, which is what collides.
#[derive(Debug)]
pub(super) struct Solid {
    pub part: usize,
    pub offset: DVec2,
    pub shape: SharedShape,
}

#[derive(Debug)]
struct Geometry {
    parts: Vec<Part>,
    hull: Option<Vec<DVec2>>,
    solids: Vec<Solid>,
    thickness: f64,
}

/// Immutable, cheap to clone, and equal only to its clones.
#[derive(Clone, Debug)]
pub struct Shape(Arc<Geometry>);

impl PartialEq for Shape {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

fn check_sizes(sizes: &[f64]) -> Result<(), ShapeError> {
    sizes.iter().try_for_each(|size| match size {
        SMALLEST..=LARGEST => Ok(()),
        LARGEST.. => Err(ShapeError::TooLarge),
        _ => Err(ShapeError::TooSmall),
    })
}

fn regular(sides: usize, radius: f64) -> Vec<DVec2> {
    let corner = |i| outline::direction((i as f64 + 0.5) * TAU / sides as f64) * radius;
    // Matter keeps three decimals, which shows in the mass.
    (0..sides).map(|i| (corner(i) * 1000.0).round() / 1000.0).collect()
}

fn free_form(corners: &[DVec2]) -> Result<Part, ShapeError> {
    match corners.len() {
        ..3 => return Err(ShapeError::TooFewCorners),
        3..=MOST_CORNERS => {}
        _ => return Err(ShapeError::TooManyCorners),
    }
    if !corners.iter().all(|corner| corner.abs().cmple(DVec2::splat(LARGEST)).all()) {
        return Err(ShapeError::TooLarge);
    }
    let simple = outline::simplified(corners);
    if outline::crosses_itself(&simple) {
        return Err(ShapeError::CrossesItself);
    }
    if outline::signed_area(&simple) < SMALLEST * SMALLEST {
        return Err(ShapeError::NoArea);
    }
    let mut corners = corners.to_vec();
    if outline::signed_area(&corners) < 0.0 {
        corners.reverse();
    }
    // Sorting would make a notch of a corner that only doubles back along an edge.
    if outline::is_convex(&simple) && simple.len() == corners.len() {
        outline::sort_clockwise(&mut corners);
    }
    Ok(Part::new(corners))
}

impl Shape {
    pub fn rectangle(width: f64, height: f64, chamfer: Option<&Chamfer>) -> Result<Self, ShapeError> {
        check_sizes(&[width, height])?;
        Self::convex([(0.0, 0.0), (width, 0.0), (width, height), (0.0, height)].map(DVec2::from).into(), chamfer)
    }

    /// It collides as a true circle, but has the corners and the mass of Matter's polygon.
    pub fn circle(radius: f64) -> Result<Self, ShapeError> {
        check_sizes(&[radius])?;
        let sides = (radius.clamp(10.0, 25.0).ceil() as usize).next_multiple_of(2);
        Self::uniform(vec![Part { circle_radius: Some(radius), ..Part::new(regular(sides, radius)) }])
    }

    /// Fewer than 3 sides make a circle.
    pub fn polygon(sides: usize, radius: f64, chamfer: Option<&Chamfer>) -> Result<Self, ShapeError> {
        check_sizes(&[radius])?;
        match sides {
            ..3 => Self::circle(radius),
            3..=MOST_CORNERS => Self::convex(regular(sides, radius), chamfer),
            _ => Err(ShapeError::TooManyCorners),
        }
    }

    /// The top is shorter than the base by the fraction `slope`.
    pub fn trapezoid(width: f64, height: f64, slope: f64, chamfer: Option<&Chamfer>) -> Result<Self, ShapeError> {
        if slope > 1.0 || slope.is_nan() {
            return Err(ShapeError::Slope);
        }
        let inset = width * slope / 2.0;
        check_sizes(&[width, height, width - inset.min(0.0)])?;
        let mut corners = vec![(0.0, 0.0), (inset, -height), (width - inset, -height), (width, 0.0)];
        corners.dedup();
        Self::convex(corners.into_iter().map(DVec2::from).collect(), chamfer)
    }

    /// One part for each outline, convex or not, wound either way.
    pub fn from_vertices(outlines: &[Vec<DVec2>]) -> Result<Self, ShapeError> {
        Self::uniform(outlines.iter().map(|corners| free_form(corners)).collect::<Result<_, _>>()?)
    }

    /// Stretched along the body's own axes.
    pub fn scaled(&self, x: f64, y: f64) -> Result<Self, ShapeError> {
        let scale = DVec2::new(x, y);
        let (min, max) = outline::bounds(self.vertices().iter().copied());
        check_sizes(&((max - min) * scale).abs().to_array())?;
        let stretched = |part: &Part| Part {
            circle_radius: part.circle_radius.filter(|_| x.abs() == y.abs()).map(|radius| radius * x.abs()),
            area: part.area * (x * y).abs(),
            ..part.moved(|point| point * scale)
        };
        Self::new(self.parts().iter().map(stretched).collect(), DVec2::ZERO)
    }

    fn convex(mut corners: Vec<DVec2>, chamfer: Option<&Chamfer>) -> Result<Self, ShapeError> {
        if let Some(chamfer) = chamfer {
            if !chamfer.radius.iter().all(|radius| (0.0..=LARGEST).contains(radius)) {
                return Err(ShapeError::Chamfer);
            }
            corners = chamfer.round(&corners);
            // Arcs too large for their sides run into each other.
            if !outline::is_convex(&corners) {
                corners = outline::hull(corners);
            }
        }
        Self::uniform(vec![Part::new(corners)])
    }

    fn uniform(parts: Vec<Part>) -> Result<Self, ShapeError> {
        let area: f64 = parts.iter().map(|part| part.area).sum();
        let centre = parts.iter().map(|part| part.centre * (part.area / area)).sum();
        Self::new(parts, centre)
    }

    pub(super) fn new(parts: Vec<Part>, centre_of_mass: DVec2) -> Result<Self, ShapeError> {
        if parts.is_empty() || !centre_of_mass.is_finite() {
            return Err(ShapeError::NoArea);
        }
        let parts: Vec<_> = parts.iter().map(|part| part.moved(|point| point - centre_of_mass)).collect();
        let corners = || parts.iter().flat_map(|part| part.vertices.iter().copied());
        if corners().any(|corner| corner.abs().max_element() > LARGEST) {
            return Err(ShapeError::TooLarge);
        }
        let hull = (parts.len() > 1).then(|| outline::hull(corners().collect()));
        let mut solids = Vec::new();
        for (index, part) in parts.iter().enumerate() {
            solids.extend(part.solids()?.into_iter().map(|(offset, shape)| Solid { part: index, offset, shape }));
        }
        let thickness = solids.iter().map(|solid| f64::from(solid.shape.ccd_thickness())).fold(LARGEST, f64::min);
        Ok(Self(Arc::new(Geometry { parts, hull, solids, thickness })))
    }

    /// One or more.
    pub fn parts(&self) -> &[Part] {
        &self.0.parts
    }

    /// The outline of the only part, or the convex hull of several.
    pub fn vertices(&self) -> &[DVec2] {
        self.0.hull.as_ref().unwrap_or(&self.0.parts[0].vertices)
    }

    pub fn area(&self) -> f64 {
        self.parts().iter().map(|part| part.area).sum()
    }

    pub fn circle_radius(&self) -> Option<f64> {
        self.0.parts[0].circle_radius.filter(|_| self.0.hull.is_none())
    }

    /// At a density of 1. Like Matter, this takes each part about its own centre.
    pub(super) fn inertia(&self) -> f64 {
        INERTIA_SCALE * self.parts().iter().map(|part| outline::second_moment(&part.vertices, part.centre)).sum::<f64>()
    }

    pub(super) fn solids(&self) -> &[Solid] {
        &self.0.solids
    }

    /// About half the width of the thinnest piece.
    pub(super) fn thickness(&self) -> f64 {
        self.0.thickness
    }
}
