//! `noise(x, y, z, w)`.

use sketch::math::Noise;

use crate::support::printed;

/// Seeded points on both sides of each axis.
fn points() -> impl Iterator<Item = [f64; 4]> {
    let mut rng = fastrand::Rng::with_seed(1);
    (0..4000).map(move |_| std::array::from_fn(|_| rng.f64() * 40.0 - 20.0))
}

fn correlation(pairs: impl Iterator<Item = [f64; 2]>) -> f64 {
    let pairs: Vec<_> = pairs.collect();
    let mean = |of: &dyn Fn(&[f64; 2]) -> f64| pairs.iter().map(of).sum::<f64>() / pairs.len() as f64;
    let covariance = |a: usize, b: usize| mean(&|it| it[a] * it[b]) - mean(&|it| it[a]) * mean(&|it| it[b]);
    covariance(0, 1) / (covariance(0, 0) * covariance(1, 1)).sqrt()
}

#[test]
fn it_leaves_three_dimensions_smoothly() {
    let mut noise = Noise::new(7);
    for octaves in [4.0, 7.0] {
        noise.set_detail(octaves, 0.6);
        for [x, y, z, _] in points() {
            let flat = noise.at([x, y, z]);
            assert_eq!(noise.in_four_dimensions([x, y, z, 0.0]), flat);
            assert!([1e-9, -1e-9].iter().all(|&w| (noise.in_four_dimensions([x, y, z, w]) - flat).abs() < 1e-9));
        }
    }
}

#[test]
fn it_is_as_smooth_and_as_varied_as_the_other_axes() {
    let mut noise = Noise::new(7);
    for step in [0.01, 0.3, 3.0] {
        let changes = [0, 1, 2, 3].map(|axis| {
            let squares = points().map(|point| {
                let mut moved = point;
                moved[axis] += step;
                let change = noise.in_four_dimensions(moved) - noise.in_four_dimensions(point);
                // Each of four layers has a slope of at most π/2 times its frequency times its strength.
                assert!(change.abs() <= step * std::f64::consts::PI);
                change * change
            });
            squares.sum::<f64>().sqrt()
        });
        assert!(changes.iter().all(|change| (change / changes[3] - 1.0).abs() < 0.1), "{changes:?}");
    }
}

#[test]
fn it_repeats_no_other_axis_and_has_no_mirror() {
    let mut noise = Noise::new(7);
    let twins: [fn([f64; 4]) -> [f64; 4]; 6] = [
        |[x, y, z, w]| [x, y, z, -w],
        |[x, y, z, w]| [x, y, -z, w],
        |[x, y, z, w]| [x, y, w, z],
        |[x, y, z, w]| [x + 1.0, y, z, w - 1.0],
        |[x, y, z, w]| [x, y, z + 16.0, w - 1.0],
        |[x, y, z, _]| [x, y, z, 0.0],
    ];
    for (index, twin) in twins.into_iter().enumerate() {
        let likeness = correlation(points().map(|point| [point, twin(point)].map(|it| noise.in_four_dimensions(it))));
        assert!(likeness.abs() < 0.15, "{index}: {likeness}");
    }
}

#[test]
fn every_tier_agrees() {
    let source = "fn setup() { noiseSeed(7); let sum = 0;
        for i in 0..500 { sum += noise(0.5, 2, 0.25, i / 64 - 4); } print(sum); }";
    let mut noise = Noise::new(7);
    let sum: f64 = (0..500).map(|i| noise.in_four_dimensions([0.5, 2.0, 0.25, f64::from(i) / 64.0 - 4.0])).sum();
    assert_eq!(printed(source), sum.to_string());
}
