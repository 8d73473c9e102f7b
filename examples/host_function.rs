//! Gives a sketch a Rust function, and shows it in a window. With a file's name, it saves a picture there instead.

use sketch::Options;
use sketch::glam::DVec2;

const CODE: &str = r#"
fn setup() { createCanvas(400, 400); }
fn draw() {
    background(250);
    for i in 0..300 {
        let place = sunflower(i, frameCount / 100);
        circle(200 + place.x, 200 + place.y, 10);
    }
}"#;

/// Where a sunflower has its seed of this number.
fn sunflower(seed: i64, turn: f64) -> DVec2 {
    let golden_angle = std::f64::consts::PI * (3.0 - 5f64.sqrt());
    DVec2::from_angle(seed as f64 * golden_angle + turn) * 11.0 * (seed as f64).sqrt()
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let options = Options::from_text("sunflower.rhai", CODE).register_fn("sunflower", sunflower);
    let Some(path) = std::env::args_os().nth(1) else { return Ok(options.open_window("Sunflower")?) };
    let mut sketch = options.start()?;
    sketch.step()?;
    let picture = sketch.picture();
    Ok(image::save_buffer(path, &picture.to_rgba(), picture.width(), picture.height(), image::ColorType::Rgba8)?)
}
