//! Compares pictures, forgiving differences of anti-aliasing.

use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};

use sketch::canvas::{Bitmap, Frame};

/// Straight RGBA, row by row.
#[derive(PartialEq)]
pub struct Picture {
    pub width: usize,
    pub rgba: Vec<u8>,
}

pub fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

impl Picture {
    pub fn of(frame: &Frame) -> Self {
        Self { width: frame.width as usize, rgba: frame.to_rgba() }
    }

    pub fn read(path: &Path) -> Self {
        let mut decoder = png::Decoder::new(BufReader::new(File::open(path).unwrap()));
        decoder.set_transformations(png::Transformations::ALPHA);
        let mut reader = decoder.read_info().unwrap();
        let mut rgba = vec![0; reader.output_buffer_size().unwrap()];
        let width = reader.next_frame(&mut rgba).unwrap().width as usize;
        Self { width, rgba }
    }

    pub fn shrunk(&self, width: usize) -> Self {
        let height = self.rgba.len() / 4 / self.width;
        let bitmap = Bitmap::from_rgba(self.width as u32, height as u32, &self.rgba);
        Self { width, rgba: bitmap.resize(width as u32, (height * width / self.width) as u32).to_rgba() }
    }

    pub fn write(&self, path: &Path) {
        let height = self.rgba.len() / 4 / self.width;
        let mut encoder = png::Encoder::new(File::create(path).unwrap(), self.width as u32, height as u32);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::High);
        encoder.write_header().unwrap().write_image_data(&self.rgba).unwrap();
    }

    /// Fails if, averaged over any 3 by 3 pixels, a channel differs by more than `tolerance`.
    /// Averaging forgives anti-aliasing, but a black line that is one pixel out of place still scores 80.
    #[track_caller]
    pub fn assert_like(&self, expected: &Self, tolerance: i32, name: &str) {
        let (width, ours, theirs) = (self.width, &self.rgba, &expected.rgba);
        assert_eq!((width, ours.len()), (expected.width, theirs.len()), "the size of {name}");
        // The colour of a nearly transparent pixel hardly counts.
        let level = |rgba: &[u8], at: usize| {
            i32::from(rgba[at]) * i32::from(if at % 4 == 3 { 255 } else { rgba[at | 3] }) / 255
        };
        let difference = |at: usize| {
            let block = (0..9).map(|k| at + 4 * (k / 3 * width + k % 3));
            (block.map(|at| level(ours, at) - level(theirs, at)).sum::<i32>() / 9).abs()
        };
        let worst = (0..ours.len() - 8 * (width + 1)).max_by_key(|&at| difference(at)).unwrap();
        let (x, y) = (worst / 4 % width + 1, worst / 4 / width + 1);
        assert!(difference(worst) <= tolerance, "{name} differs by {} around ({x}, {y})", difference(worst));
    }
}
