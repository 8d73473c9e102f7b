//! Blend modes, erasing and clips: what comes between a shape and the pixels.

use std::sync::Arc;

use super::display_list::{Command, DisplayList, Geometry, Pen};
use super::memory::{Counted, Tally};
use super::raster::Rasterizer;
use super::{Canvas, ContextStyle, Dash, Frame, Gradient, Part, Rgba8, Shadow, State, Warning};
use crate::stop::{Deadline, checkpoint};

/// What the shapes of one clip may take. A forgotten `end_clip` comes up against it.
pub(super) const MAX_CLIP_BYTES: usize = 200_000_000;
/// How many nested clips keep their outlines, for vector output and views. The mask keeps any number.
pub(super) const MAX_OUTLINES: usize = 16;

/// How a new colour combines with the one under it. The formulas are those of CSS.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Blend {
    #[default]
    Normal,
    Add,
    Darkest,
    Lightest,
    Difference,
    Exclusion,
    Multiply,
    Screen,
    Overlay,
    HardLight,
    SoftLight,
    Dodge,
    Burn,
    /// Takes away as much as the colour's alpha.
    Remove,
    /// Each shape wipes the canvas first.
    Replace,
}

/// The shapes between one `begin_clip` and its `end_clip`.
#[derive(Debug)]
pub struct ClipOutline {
    pub shapes: DisplayList,
    pub inverted: bool,
    _counted: Counted,
}

/// The part of the canvas that can be drawn on.
pub struct Clip {
    /// Its alpha says how much of each pixel.
    pub(super) mask: Frame,
    /// Outermost first.
    pub outlines: Vec<Arc<ClipOutline>>,
    _counted: Counted,
}

impl Clip {
    pub(super) fn new(mask: Frame, outlines: Vec<Arc<ClipOutline>>, tally: &Tally) -> Self {
        Self { _counted: tally.count(size_of::<Self>() + mask.own_bytes()), mask, outlines }
    }
}

/// Draws what `outline` allows on `blank`.
pub(super) fn clip_mask(outline: &ClipOutline, blank: Frame, density: f64) -> Frame {
    let mut rasterizer = Rasterizer::new(blank, density);
    rasterizer.draw(&outline.shapes, &Deadline::current());
    let mut mask = rasterizer.pixels().clone();
    drop(rasterizer);
    if outline.inverted {
        mask.invert_alpha();
    }
    mask
}

#[derive(Clone, Default)]
pub struct Effects {
    pub(super) chosen: Blend,
    /// The strengths for fills and for strokes.
    pub(super) erasing: Option<[u8; 2]>,
    pub clip: Option<Arc<Clip>>,
    /// Each takes the place of the command's colour, whose alpha still fades it.
    pub fill_gradient: Option<Arc<Gradient>>,
    pub stroke_gradient: Option<Arc<Gradient>>,
    pub dash: Option<Dash>,
    /// The fill and the stroke each cast one.
    pub shadow: Option<Shadow>,
    /// The standard deviation by which the fill and the stroke are each blurred, in sketch units. 0 for none.
    pub blur: f64,
    /// The settings that the gradients, dash, shadow and blur come from.
    pub(super) context: ContextStyle,
}

impl Effects {
    pub fn blend(&self) -> Blend {
        if self.erasing.is_some() { Blend::Remove } else { self.chosen }
    }

    /// Whether a command is drawn the same without them.
    fn is_plain(&self) -> bool {
        self.blend() == Blend::Normal
            && self.clip.is_none()
            && self.fill_gradient.is_none()
            && self.stroke_gradient.is_none()
            && self.dash.is_none()
            && self.shadow.is_none()
            && self.blur == 0.0
    }
}

impl std::fmt::Debug for Effects {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:?}, clipped: {}, {:?}", self.blend(), self.clip.is_some(), self.context)
    }
}

/// A clip that is being described, and the drawing that it has set aside.
#[derive(Clone)]
pub(super) struct Clipping {
    pub drawing: DisplayList,
    inverted: bool,
}

impl State {
    pub(super) fn change_effects(&mut self, change: impl FnOnce(&mut Effects)) {
        let effects = Arc::make_mut(self.style.effects.get_or_insert_default());
        change(effects);
        effects.follow_context();
        if effects.is_plain() && effects.context == ContextStyle::default() {
            self.style.effects = None;
        }
    }
}

impl Canvas {
    pub fn blend(&self) -> Blend {
        self.style().effects.as_ref().map_or(Blend::Normal, |effects| effects.chosen)
    }

    pub fn blend_mode(&mut self, blend: Blend) {
        self.state.change_effects(|effects| effects.chosen = blend);
    }

    /// With strengths for fills and strokes, makes shapes rub out what is under them. `None` ends that.
    pub fn erase(&mut self, strengths: Option<[u8; 2]>) {
        self.state.change_effects(|effects| effects.erasing = strengths);
    }

    /// Until `end_clip`, shapes are not drawn but describe a clip. Returns false if that has begun already.
    pub fn begin_clip(&mut self, inverted: bool) -> bool {
        let is_first = self.clipping.is_none();
        self.clipping.get_or_insert_with(|| Clipping { drawing: std::mem::take(&mut self.list), inverted });
        is_first
    }

    /// Confines drawing to the shapes since `begin_clip`, until the next `pop`. Returns false if there was none.
    pub fn end_clip(&mut self) -> bool {
        let Some(outline) = self.abandon_clip() else { return false };
        let (mut mask, tally) = (clip_mask(&outline, self.size.blank_frame(), self.density()), self.clips.clone());
        checkpoint();
        self.state.change_effects(|effects| {
            let mut outlines = Vec::new();
            if let Some(outer) = &effects.clip {
                mask.multiply_alpha(&outer.mask);
                outlines.extend_from_slice(&outer.outlines[outer.outlines.len().saturating_sub(MAX_OUTLINES)..]);
            }
            outlines.push(Arc::new(outline));
            effects.clip = Some(Arc::new(Clip::new(mask, outlines, &tally)));
        });
        true
    }

    /// Forgets that a clip was begun, and gives the shapes that it had so far.
    pub fn abandon_clip(&mut self) -> Option<ClipOutline> {
        let Clipping { drawing, inverted } = self.clipping.take()?;
        let shapes = std::mem::replace(&mut self.list, drawing);
        Some(ClipOutline { _counted: self.clips.count(shapes.bytes()), shapes, inverted })
    }

    /// A clip's mask fits only the size that it was made for.
    pub(super) fn forget_clips(&mut self) {
        self.abandon_clip();
        for state in self.saved.iter_mut().chain([&mut self.state]) {
            if let Some(effects) = &mut state.style.effects {
                Arc::make_mut(effects).clip = None;
            }
        }
    }

    /// Effects with the present clip and `chosen`, and nothing else.
    pub(super) fn clip_alone(&self, chosen: Blend) -> Effects {
        let clip = self.style().effects.as_ref().and_then(|effects| effects.clip.clone());
        Effects { chosen, clip, ..Effects::default() }
    }

    /// Covers the whole canvas, with `effects` in place of the style's.
    pub(super) fn cover(&mut self, color: Rgba8, effects: Effects) {
        self.settled = None;
        let hides_all = color.is_opaque() && effects.clip.is_none() && effects.blur == 0.0;
        self.keeping_last_shape(|canvas| match effects.chosen {
            _ if canvas.clipping.is_some() => {}
            Blend::Normal | Blend::Replace if hides_all => canvas.list.restart(color),
            Blend::Remove if hides_all => canvas.list.restart(Rgba8::TRANSPARENT),
            _ => {
                let effects = (!effects.is_plain()).then(|| Arc::new(effects));
                canvas.append(Command { effects, ..canvas.whole_canvas(color) });
            }
        });
    }

    /// Appends a command that was drawn while a clip is being described or an effect is on.
    #[cold]
    pub(super) fn append_with_effects(&mut self, mut command: Command) {
        if self.clipping.is_some() {
            if self.list.bytes() < MAX_CLIP_BYTES {
                self.list.push(Command { fill: Rgba8::BLACK, pen: Pen::NONE, ..command });
            } else {
                self.warning = Some(Warning::ClipTooLarge);
            }
            return;
        }
        let Some(mut effects) = self.style().effects.clone() else { return };
        // Until a fill is chosen, p5 draws text in black.
        let takes_gradients = match command.geometry {
            Geometry::Image(_) => false,
            Geometry::Text { .. } => self.style().fill_chosen || !command.fill.is_visible(),
            _ => true,
        };
        if !takes_gradients && (effects.fill_gradient.is_some() || effects.stroke_gradient.is_some()) {
            effects = Arc::new(Effects { fill_gradient: None, stroke_gradient: None, ..(*effects).clone() });
        }
        if let Some(strengths) = effects.erasing {
            for (color, part) in [(&mut command.fill, Part::Fill), (&mut command.pen.color, Part::Stroke)] {
                let strength = effects.context.eraser_strength(part).unwrap_or(strengths[part as usize]);
                color.0 = if color.is_visible() { [255, 255, 255, strength] } else { [0; 4] };
            }
        } else if effects.chosen == Blend::Replace {
            // What the canvas was wiped of includes the shape's own fill, if a stroke follows it.
            if command.pen.is_visible() {
                command.fill = Rgba8::TRANSPARENT;
            }
            let wipe = self.whole_canvas(Rgba8::BLACK);
            let removing = self.clip_alone(Blend::Remove);
            self.list.push(Command { effects: Some(Arc::new(removing)), ..wipe });
        }
        command.fill = effects.context.faded(command.fill);
        command.pen.color = effects.context.faded(command.pen.color);
        self.append(Command { effects: (!effects.is_plain()).then_some(effects), ..command });
    }
}
