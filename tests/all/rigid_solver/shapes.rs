use sketch::physics::rigid::{Chamfer, ShapeError};

use super::*;

fn outline(corners: &[(i32, i32)]) -> Result<Shape, ShapeError> {
    Shape::from_vertices(&[corners.iter().map(|&(x, y)| dvec2(x.into(), y.into())).collect()])
}

#[test]
fn corners_mass_and_inertia_are_matters() {
    let chamfer = Chamfer { radius: vec![10.0], ..Chamfer::default() };
    let five = [(0, 10), (15, 0), (20, -15), (-10, -10), (-20, 15)];
    for (shape, corners, area, inertia, first) in [
        (Shape::rectangle(80.0, 30.0, None), 4, 2400.0, 5840.0, (-40.0, -15.0)),
        (Shape::rectangle(80.0, 30.0, Some(&chamfer)), 16, 2277.9199365, 5163.7795482, (-40.0, -5.0)),
        (Shape::circle(15.0), 16, 688.846648, 302.1229158, (14.712, 2.926)),
        (Shape::polygon(5, 30.0, None), 5, 2139.9398, 2964.7812016, (24.2708296, 17.634)),
        (Shape::trapezoid(80.0, 40.0, 0.5, None), 4, 2400.0, 4432.5925926, (-40.0, 17.7777778)),
        (Shape::trapezoid(80.0, 40.0, 1.0, None), 3, 1600.0, 2275.5555556, (-40.0, 13.3333333)),
        (outline(&five), 5, 637.5, 350.5827887, (-9.7712418, -8.9869281)),
    ] {
        let body = Body::new(shape.unwrap(), DVec2::ZERO);
        assert_eq!(body.vertices().count(), corners);
        near(body.mass, area / 1000.0, 1e-9);
        near(body.inertia, inertia, 1e-6);
        near_point(body.vertices().next().unwrap(), first, 1e-6);
    }
}

#[test]
fn a_compound_body_is_matters() {
    let body = Body::compound(&[&block(0.0, 0.0, 40.0, 4.0), &ball(20.0, 0.0, 8.0)]).unwrap();
    near_point(body.position, (10.8066376, 0.0), 1e-6);
    near(body.mass, 0.348077216, 1e-9);
    near(body.inertia, 108.7262972, 1e-6);
    assert_eq!(body.vertices().count(), 8);
    near_point(body.vertices().next().unwrap(), (27.608, 2.472), 1e-6);
    near_point(body.to_world(body.shape.parts()[1].centre), (20.0, 0.0), 1e-9);
}

#[test]
fn a_cup_holds_a_ball_however_its_outline_is_written() {
    let cup = vec![(0, 0), (10, 0), (10, 50), (90, 50), (90, 0), (100, 0), (100, 60), (0, 60)];
    let reversed = cup.iter().copied().rev().collect();
    let padded = [&cup[..7], &[(100, 60), (50, 60), (0, 60), (0, 0)]].concat();
    for corners in [cup, reversed, padded] {
        let cup = Body::new(outline(&corners).unwrap(), dvec2(0.0, 350.0));
        near(cup.shape.area(), 2000.0, 1e-9);
        assert!(!cup.contains(cup.position) && cup.contains(cup.position + dvec2(45.0, 0.0)));
        near_point(after(200, &mut world_of([ground(), cup, ball(0.0, 200.0, 10.0)]), 2).position, (0.0, 380.0), 0.5);
    }
}

#[test]
fn impossible_shapes_are_refused() {
    for (shape, error) in [
        (Shape::circle(0.0), ShapeError::TooSmall),
        (Shape::rectangle(10.0, f64::NAN, None), ShapeError::TooSmall),
        (Shape::rectangle(f64::INFINITY, 10.0, None), ShapeError::TooLarge),
        (Shape::polygon(usize::MAX, 10.0, None), ShapeError::TooManyCorners),
        (Shape::trapezoid(10.0, 10.0, 2.0, None), ShapeError::Slope),
        (Shape::circle(5.0).unwrap().scaled(0.0, 1.0), ShapeError::TooSmall),
        (Shape::from_vertices(&[]), ShapeError::NoArea),
        (outline(&[(0, 0), (9, 9)]), ShapeError::TooFewCorners),
        (outline(&[(0, 0), (5, 5), (9, 9)]), ShapeError::NoArea),
        (outline(&[(0, 0), (9, 9), (9, 0), (0, 9)]), ShapeError::CrossesItself),
        (outline(&[(0, -10), (6, 8), (-9, -3), (9, -3), (-6, 8)]), ShapeError::CrossesItself),
    ] {
        assert_eq!(shape.err(), Some(error));
    }
}

#[test]
fn every_star_is_accepted_and_comes_to_rest_on_the_ground() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..40 {
        let count = random.u32(4..60);
        let corner = |i| DVec2::from_angle(f64::from(i) * std::f64::consts::TAU / f64::from(count));
        let corners = (0..count).map(|i| (corner(i) * f64::from(random.u8(3..8)) * 10.0).round()).collect();
        let star = Body::new(Shape::from_vertices(&[corners]).unwrap(), dvec2(0.0, 320.0));
        near(after(300, &mut world_of([ground(), star]), 1).bounds().1.y, 400.0, 0.5);
    }
}
