//! Shapes one run after another in one font, keeping what can be used again.

use harfrust::{Buffer, Direction, Font, Script, ShapeOptions, ShapePlan, ShaperFont};

/// A buffer that has held more bytes of text than this is given back.
const MAX_KEPT_BYTES: usize = 4096;

/// One glyph of a run. Its lengths are in the font's units.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    pub id: u32,
    /// Where its characters start in the text.
    pub cluster: u32,
    pub offset: [i32; 2],
    pub advance: i32,
}

pub(super) struct Shaper {
    font: Font,
    /// One for each script and direction so far. Making a plan takes longer than shaping a line.
    plans: Vec<ShapePlan>,
    buffer: Buffer,
    glyphs: Vec<Placement>,
    /// What `glyphs` were made from, since a text is often measured and then drawn.
    text: String,
    manner: Option<(Direction, Option<Script>)>,
}

impl Shaper {
    pub fn new(font: Font) -> Self {
        Self { font, plans: Vec::new(), buffer: Buffer::new(), glyphs: Vec::new(), text: String::new(), manner: None }
    }

    /// The glyphs of `text`, which is in one script. Without `script`, its letters tell which.
    pub fn shape_as(&mut self, text: &str, right_to_left: bool, script: Option<Script>) -> Option<&[Placement]> {
        let direction = if right_to_left { Direction::RightToLeft } else { Direction::LeftToRight };
        let Self { font, plans, buffer, glyphs, .. } = self;
        if self.manner == Some((direction, script)) && self.text == text {
            return Some(glyphs);
        }
        self.manner = None;
        buffer.clear();
        buffer.push_str(text);
        buffer.set_direction(direction);
        match script {
            Some(script) => buffer.set_script(Some(script)),
            None => buffer.guess_segment_properties(),
        }
        let known = plans.iter().position(|plan| plan.script() == buffer.script() && plan.direction() == direction);
        let plan = known.unwrap_or_else(|| {
            plans.push(ShapePlan::new(font, direction, buffer.script(), None, &[]));
            plans.len() - 1
        });
        harfrust::shape(&ShaperFont::new(font), buffer, ShapeOptions::new().plan(Some(&plans[plan]))).ok()?;
        glyphs.clear();
        glyphs.extend(buffer.glyph_infos().iter().zip(buffer.glyph_positions()).map(|(info, place)| Placement {
            id: info.glyph_id,
            cluster: info.cluster,
            offset: [place.x_offset, place.y_offset],
            advance: place.x_advance,
        }));
        text.clone_into(&mut self.text);
        self.manner = Some((direction, script));
        Some(glyphs)
    }

    /// Frees the room that a long text took.
    pub fn shrink(&mut self) {
        if self.text.capacity() > MAX_KEPT_BYTES {
            (self.buffer, self.glyphs, self.text, self.manner) = (Buffer::new(), Vec::new(), String::new(), None);
        }
    }
}
