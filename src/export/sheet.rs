//! A contact sheet: small, labelled pictures in a grid.

use glam::{DVec2, UVec2, dvec2, uvec2};

use crate::canvas::{Bitmap, Canvas, CanvasError, Color, Frame, HorizontalAlign, TextPlace, VerticalAlign};

/// The most that a picture's longer side is at scale 1, and that a row or a column of pictures is at any.
const TILE_SIDE: f64 = 480.0;
const SHEET_SIDE: f64 = 7000.0;
const GAP: u32 = 16;
const LABEL_HEIGHT: u32 = 24;
/// The longest label fits in this.
const LEAST_CELL_WIDTH: u32 = 120;

pub struct ContactSheet {
    columns: u32,
    longest_side: f64,
    tiles: Vec<(String, Bitmap)>,
}

impl ContactSheet {
    pub const MOST: usize = 400;

    pub fn new(count: usize, scale: f64) -> Self {
        let columns = (count as f64).sqrt().ceil();
        Self { columns: columns as u32, longest_side: (TILE_SIDE * scale).min(SHEET_SIDE / columns), tiles: Vec::new() }
    }

    pub fn longest_side(&self) -> f64 {
        self.longest_side
    }

    /// A picture that is small enough stays as it is.
    pub fn thumbnail(picture: &Bitmap, longest_side: f64) -> Bitmap {
        let size = sides(picture).as_dvec2();
        let size = (size * (longest_side / size.max_element()).min(1.0)).round().max(DVec2::ONE).as_uvec2();
        picture.resize(size.x, size.y)
    }

    pub fn add(&mut self, label: String, thumbnail: Bitmap) {
        self.tiles.push((label, thumbnail));
    }

    pub fn draw(self) -> Result<Frame, CanvasError> {
        // A sketch may choose its size at random.
        let cell = self.tiles.iter().map(|tile| sides(&tile.1)).fold(uvec2(LEAST_CELL_WIDTH, 0), UVec2::max);
        let pitch = cell + uvec2(GAP, GAP + LABEL_HEIGHT);
        let size = pitch * uvec2(self.columns, (self.tiles.len() as u32).div_ceil(self.columns)) + GAP;
        let mut canvas = Canvas::new(size.x, size.y, 1.0)?;
        canvas.background(Color::gray(225));
        canvas.no_stroke();
        canvas.text_size(14.0);
        let text = &mut canvas.style_mut().text;
        (text.horizontal, text.vertical) = (HorizontalAlign::Center, VerticalAlign::Center);
        for (index, (label, picture)) in (0..).zip(self.tiles) {
            let corner = pitch * uvec2(index % self.columns, index / self.columns) + GAP;
            let (at, size) = ((corner + (cell - sides(&picture)) / 2).as_dvec2(), sides(&picture).as_dvec2());
            // Where the picture is transparent, the window shows white.
            canvas.fill(Color::gray(255));
            canvas.rect(at.x, at.y, size.x, size.y);
            canvas.image(picture, [DVec2::ZERO, size], [at, at + size], false);
            canvas.fill(Color::gray(40));
            let middle = dvec2(at.x + size.x / 2.0, at.y + size.y + f64::from(LABEL_HEIGHT) / 2.0 + 2.0);
            canvas.text_at(&label, TextPlace { at: middle, width: None, height: None });
        }
        Ok(canvas.end_frame().wait())
    }
}

fn sides(picture: &Bitmap) -> UVec2 {
    uvec2(picture.width, picture.height)
}
