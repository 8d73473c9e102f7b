//! What a picture has in it that a pen cannot draw.

use std::collections::BTreeSet;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Omission {
    BareFill,
    Image,
    Gradient,
    Shadow,
    Blur,
    FineDashes,
    FaintErasing,
    ImageClip,
    DeepClip,
}

impl Omission {
    fn name(self) -> &'static str {
        match self {
            Self::BareFill => "shapes that have a fill but no stroke",
            Self::Image => "images",
            Self::Gradient => "all but the first colour of each gradient",
            Self::Shadow => "shadows",
            Self::Blur => "blur",
            Self::FineDashes => "the gaps between dashes that are too fine or too many",
            Self::FaintErasing => "erasing at less than full strength",
            Self::ImageClip => "the transparency of images used as clips",
            Self::DeepClip => "the outermost of very many nested clips",
        }
    }
}

#[derive(Default)]
pub struct Omissions(BTreeSet<Omission>);

impl Omissions {
    pub fn note(&mut self, omission: Omission) {
        self.0.insert(omission);
    }

    /// Such as "images, shadows and blur".
    pub fn list(&self) -> Option<String> {
        let names: Vec<_> = self.0.iter().map(|omission| omission.name()).collect();
        let (last, others) = names.split_last()?;
        Some(if others.is_empty() { (*last).to_owned() } else { format!("{} and {last}", others.join(", ")) })
    }
}
