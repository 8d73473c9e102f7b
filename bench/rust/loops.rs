//! The sketches `grid_sweep` and `loop_in_helper` in plain Rust on one thread, as a yardstick.
//!
//! Given the name of one, it prints the median milliseconds of a frame, over the second half of 40 frames.

use std::hint::black_box;
use std::time::Instant;

const FRAMES: usize = 40;
const N: usize = 500;

type Plate = Vec<Vec<f64>>;

fn spread(now: &Plate, next: &mut Plate) {
    for i in 0..N {
        for j in 0..N {
            next[i][j] = now[i][j];
        }
    }
    for i in 1..N - 1 {
        for j in 1..N - 1 {
            if now[i][j] > 50.0 {
                let part = now[i][j] / 8.0;
                next[i][j] -= 4.0 * part;
                next[i - 1][j] += part;
                next[i + 1][j] += part;
                next[i][j - 1] += part;
                next[i][j + 1] += part;
            }
        }
    }
}

fn grid_sweep() -> f64 {
    let mut now = vec![vec![0.0; N]; N];
    let mut next = now.clone();
    let mut pixels = vec![0; 4 * N * N];
    now[N / 2][N / 2] = 1e9;
    median_ms(|_| {
        for _ in 0..20 {
            spread(&now, &mut next);
            std::mem::swap(&mut now, &mut next);
        }
        for i in 0..N {
            for j in 0..N {
                let at = 4 * (i + j * N);
                pixels[at] = byte(now[i][j].min(255.0));
                pixels[at + 3] = 255;
            }
        }
        black_box(&pixels);
    })
}

fn rounds(mut re: f64, mut im: f64) -> usize {
    let mut count = 0;
    while count < 40 && (re * re + im * im - 1.0).abs() > 1e-6 {
        let size = 3.0 * (re * re + im * im).powi(2) + 1e-12;
        let across = 2.0 * re / 3.0 + (re * re - im * im) / size;
        im = 2.0 * im / 3.0 - 2.0 * re * im / size;
        re = across;
        count += 1;
    }
    count
}

fn loop_in_helper() -> f64 {
    let mut pixels = vec![0; 4 * 400 * 300];
    median_ms(|frame| {
        for x in 0..400 {
            for y in 0..300 {
                let at = 4 * (x + y * 400);
                let count = rounds(x as f64 / 100.0 - 2.0, y as f64 / 100.0 - 1.5);
                pixels[at] = (frame + 9 * count).min(255) as u8;
                pixels[at + 3] = 255;
            }
        }
        black_box(&pixels);
    })
}

/// Rounds halves up, where `pixels` rounds them to even: that would cost a library call for each pixel.
fn byte(value: f64) -> u8 {
    (value + 0.5) as u8
}

fn median_ms(mut draw: impl FnMut(usize)) -> f64 {
    let mut times = Vec::new();
    for frame in 1..=FRAMES {
        let start = Instant::now();
        draw(frame);
        times.push(start.elapsed().as_secs_f64() * 1000.0);
    }
    let warm = &mut times[FRAMES / 2..];
    warm.sort_by(f64::total_cmp);
    warm[warm.len() / 2]
}

fn main() -> Result<(), &'static str> {
    let milliseconds = match std::env::args().nth(1).as_deref() {
        Some("grid_sweep") => grid_sweep(),
        Some("loop_in_helper") => loop_in_helper(),
        _ => return Err("name grid_sweep or loop_in_helper"),
    };
    println!("{milliseconds:.3}");
    Ok(())
}
