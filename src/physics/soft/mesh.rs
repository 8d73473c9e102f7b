//! Relaxes springs, several at a time.
//!
//! Each spring in turn moves its ends towards its rest length, and the next one sees the result. Done naively, every
//! spring waits for the square root and the division of the one before. But the order only matters among springs that
//! share a particle. So each spring gets a *level*, one more than that of the last spring to touch either of its ends.
//! The springs of one level are independent and run in SIMD lanes, while each particle still meets its springs in
//! their original order.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f64x2, f64x4};
use glam::DVec2;

use crate::math::simd;
use crate::stop::checkpoint;

const LANES: usize = 4;
/// Added to every length, so that two ends in one place cause no division by zero.
const EPSILON: f64 = 1e-6;

/// A particle, as springs see it.
#[derive(Clone, Copy)]
pub struct Node {
    pub position: DVec2,
    pub inverse_weight: f64,
    pub is_locked: bool,
}

#[derive(Clone, Copy)]
pub struct Spring {
    /// Indices into [`Mesh::nodes`].
    pub ends: [u32; 2],
    /// The ends that this spring leaves where they are, though others may move them.
    pub locks: [bool; 2],
    pub rest_length: f64,
    /// The share of the error in its length that one pass removes.
    pub strength: f64,
    /// Whether it acts only while it is shorter than its rest length.
    pub pushes_only: bool,
}

#[derive(Default)]
pub struct Mesh {
    pub nodes: Vec<Node>,
    pub springs: Vec<Spring>,
}

/// Springs of one level, a lane each.
#[derive(Clone)]
struct Batch {
    ends: [[u32; LANES]; 2],
    /// The inverse weight of each end, or 0 where it must stay.
    mobility: [[f64; LANES]; 2],
    total_inverse_weight: [f64; LANES],
    rest_length: [f64; LANES],
    strength: [f64; LANES],
    /// The squared length from which the spring does nothing.
    reach: [f64; LANES],
}

impl Mesh {
    /// Passes over all the springs `iterations` times. A stop leaves the mesh as it was.
    pub fn relax(&mut self, iterations: usize) {
        let batches = self.schedule();
        // The extra point is for idle lanes.
        let mut points: Vec<_> = self.nodes.iter().map(|node| node.position.to_array()).chain([[0.0; 2]]).collect();
        let level = simd::level();
        for _ in 0..iterations {
            checkpoint();
            dispatch!(level, simd => pass(simd, &batches, &mut points));
        }
        for (node, point) in self.nodes.iter_mut().zip(points).filter(|(node, _)| !node.is_locked) {
            node.position = point.into();
        }
    }

    fn schedule(&self) -> Vec<Batch> {
        let mut next_level = vec![0; self.nodes.len()];
        let mut level_sizes: Vec<usize> = Vec::new();
        let mut levels = Vec::with_capacity(self.springs.len());
        for spring in &self.springs {
            let ends = spring.ends.map(|end| end as usize);
            let level = next_level[ends[0]].max(next_level[ends[1]]);
            // A locked particle never changes, so its springs need not wait for each other.
            for end in ends.into_iter().filter(|&end| !self.nodes[end].is_locked) {
                next_level[end] = level + 1;
            }
            if level == level_sizes.len() {
                level_sizes.push(0);
            }
            level_sizes[level] += 1;
            levels.push(level);
        }

        let mut lane_count = 0;
        let mut next_lane = level_sizes;
        for entry in &mut next_lane {
            lane_count += std::mem::replace(entry, lane_count).next_multiple_of(LANES);
        }
        let mut batches = vec![Batch::idle(self.nodes.len() as u32); lane_count / LANES];
        for (spring, level) in self.springs.iter().zip(levels) {
            let lane = next_lane[level];
            next_lane[level] += 1;
            batches[lane / LANES].set(lane % LANES, spring, spring.ends.map(|end| &self.nodes[end as usize]));
        }
        batches
    }
}

impl Batch {
    fn idle(spare_point: u32) -> Self {
        Self {
            ends: [[spare_point; LANES]; 2],
            mobility: [[0.0; LANES]; 2],
            total_inverse_weight: [1.0; LANES],
            rest_length: [0.0; LANES],
            strength: [0.0; LANES],
            reach: [0.0; LANES],
        }
    }

    fn set(&mut self, lane: usize, spring: &Spring, nodes: [&Node; 2]) {
        let total_inverse_weight = nodes[0].inverse_weight + nodes[1].inverse_weight;
        // Neither end can be moved, so the lane stays idle.
        if total_inverse_weight == 0.0 {
            return;
        }
        for (end, node) in nodes.into_iter().enumerate() {
            self.ends[end][lane] = spring.ends[end];
            self.mobility[end][lane] = if node.is_locked || spring.locks[end] { 0.0 } else { node.inverse_weight };
        }
        self.total_inverse_weight[lane] = total_inverse_weight;
        self.rest_length[lane] = spring.rest_length;
        self.strength[lane] = spring.strength;
        self.reach[lane] = if spring.pushes_only { spring.rest_length * spring.rest_length } else { f64::INFINITY };
    }
}

#[inline(always)]
fn pass<S: Simd>(simd: S, batches: &[Batch], points: &mut [[f64; 2]]) {
    for batch in batches {
        let (ax, ay) = gather(simd, points, batch.ends[0]);
        let (bx, by) = gather(simd, points, batch.ends[1]);
        let (dx, dy) = (bx - ax, by - ay);
        let square = dx * dx + dy * dy;
        let length = square.sqrt() + EPSILON;
        let stretch = length - f64x4::simd_from(simd, batch.rest_length);
        let pull = stretch / (length * f64x4::simd_from(simd, batch.total_inverse_weight))
            * f64x4::simd_from(simd, batch.strength);
        let pull = square.simd_ge(f64x4::simd_from(simd, batch.reach)).select(f64x4::splat(simd, 0.0), pull);
        let on_a = pull * f64x4::simd_from(simd, batch.mobility[0]);
        let on_b = pull * f64x4::simd_from(simd, batch.mobility[1]);
        scatter(points, batch.ends[0], ax + dx * on_a, ay + dy * on_a);
        scatter(points, batch.ends[1], bx - dx * on_b, by - dy * on_b);
    }
}

/// The x and the y of four points.
#[inline(always)]
fn gather<S: Simd>(simd: S, points: &[[f64; 2]], [a, b, c, d]: [u32; LANES]) -> (f64x4<S>, f64x4<S>) {
    let low = f64x2::simd_from(simd, points[a as usize]).combine(f64x2::simd_from(simd, points[b as usize]));
    let high = f64x2::simd_from(simd, points[c as usize]).combine(f64x2::simd_from(simd, points[d as usize]));
    low.deinterleave(high)
}

#[inline(always)]
fn scatter<S: Simd>(points: &mut [[f64; 2]], [a, b, c, d]: [u32; LANES], x: f64x4<S>, y: f64x4<S>) {
    let (low, high) = x.interleave(y);
    let ((first, second), (third, fourth)) = (low.split(), high.split());
    points[a as usize] = first.into();
    points[b as usize] = second.into();
    points[c as usize] = third.into();
    points[d as usize] = fourth.into();
}
