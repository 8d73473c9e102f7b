//! Shapes one run after another in one font, keeping what can be used again.

use harfrust::{Buffer, Direction, Font, ShapeOptions, ShapePlan, ShaperFont};

/// A buffer that has held more bytes of text than this is given back.
const MAX_KEPT_BYTES: usize = 4096;

pub(super) struct Shaper {
    font: Font,
    /// One for each script and direction so far. Making a plan takes longer than shaping a line.
    plans: Vec<ShapePlan>,
    buffer: Buffer,
    /// The text and direction that `buffer` holds the glyphs of, since a text is often measured and then drawn.
    shaped: (String, Option<Direction>),
}

impl Shaper {
    pub fn new(font: Font) -> Self {
        Self { font, plans: Vec::new(), buffer: Buffer::new(), shaped: Default::default() }
    }

    /// The glyphs of `text`, which is in one script.
    pub fn shape(&mut self, text: &str, right_to_left: bool) -> Option<&Buffer> {
        let direction = if right_to_left { Direction::RightToLeft } else { Direction::LeftToRight };
        let Self { font, plans, buffer, shaped } = self;
        if shaped.1 == Some(direction) && shaped.0 == text {
            return Some(buffer);
        }
        shaped.1 = None;
        buffer.clear();
        buffer.push_str(text);
        buffer.set_direction(direction);
        buffer.guess_segment_properties();
        let script = buffer.script();
        let known = plans.iter().position(|plan| plan.script() == script && plan.direction() == direction);
        let plan = known.unwrap_or_else(|| {
            plans.push(ShapePlan::new(font, direction, script, None, &[]));
            plans.len() - 1
        });
        text.clone_into(&mut shaped.0);
        harfrust::shape(&ShaperFont::new(font), buffer, ShapeOptions::new().plan(Some(&plans[plan]))).ok()?;
        shaped.1 = Some(direction);
        Some(buffer)
    }

    /// Frees the room that a long text took.
    pub fn shrink(&mut self) {
        if self.shaped.0.capacity() > MAX_KEPT_BYTES {
            (self.buffer, self.shaped) = (Buffer::new(), Default::default());
        }
    }
}
