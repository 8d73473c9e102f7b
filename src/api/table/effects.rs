//! What a built-in may do besides giving a value. The compiler and reloading rely on it.

use crate::api::{Lasting, SketchSetting};
use crate::canvas::CanvasSetting;

/// Claiming an effect that a built-in does not have only makes it slower. Leaving one out fails a test.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Effects {
    flags: u8,
    /// The lasting settings that it makes, each with the number of arguments from which it does. With fewer, it reads.
    pub settings: [Option<(Lasting, u8)>; 2],
}

impl Effects {
    /// Given numbers, its result depends only on them and on the settings, so a call can be moved out of a loop.
    pub const PURE: Self = Self { flags: 0, settings: [None; 2] };
    /// It may read anything, print, and make strings and colours. All the effects below include this.
    pub const READS: Self = Self::flag(0);
    /// It takes random numbers.
    pub const RANDOM: Self = Self::flag(1);
    /// It changes the picture, the open shape or the pushes of a canvas.
    pub const DRAWS: Self = Self::flag(2);
    /// It makes or changes vectors, or makes arrays.
    pub const VECTORS: Self = Self::flag(3);
    /// It makes or changes any value, or changes what a built-in variable shows.
    pub const HEAP: Self = Self::flag(4).and(Self::VECTORS);
    /// It calls the sketch's own code, which may do anything.
    pub const CALLS_BACK: Self = Self::flag(5).and(Self::HEAP);
    /// It saves a file, changes a control, asks a clock, or seeds the random numbers.
    pub const OUTSIDE: Self = Self::flag(6);
    /// It is a computed field that can be assigned to, which changes its owner.
    pub const ASSIGNABLE: Self = Self::flag(7).and(Self::HEAP);

    const fn flag(bit: u8) -> Self {
        Self { flags: 1 << bit | 1, ..Self::PURE }
    }

    /// It makes a setting of its canvas, when it has `least` arguments or more.
    pub const fn styles(setting: CanvasSetting, least: u8) -> Self {
        Self { settings: [Some((Lasting::Canvas(setting), least)), None], ..Self::READS }
    }

    /// It makes a setting of the whole sketch, when it has `least` arguments or more.
    pub const fn sets(setting: SketchSetting, least: u8) -> Self {
        Self { settings: [Some((Lasting::Sketch(setting), least)), None], ..Self::READS }
    }

    pub const fn and(self, other: Self) -> Self {
        let settings = match (self.settings, other.settings) {
            (own, [None, _]) | ([None, _], own) => own,
            ([first, _], [second, _]) => [first, second],
        };
        Self { flags: self.flags | other.flags, settings }
    }

    pub fn has(self, effect: Self) -> bool {
        self.flags & effect.flags == effect.flags
    }

    #[inline]
    pub fn lasting(&self) -> impl Iterator<Item = (Lasting, u8)> {
        self.settings.iter().map_while(|setting| *setting)
    }

    pub fn makes_setting(self, wanted: Lasting) -> bool {
        self.lasting().any(|(setting, _)| setting == wanted)
    }

    /// Whether compiled code must read the heap, the variables and the modes again after a call. A pure built-in
    /// promises nothing about arguments other than numbers.
    pub fn may_change_anything(self) -> bool {
        self == Self::PURE
            || self.has(Self::HEAP)
            || self.has(Self::OUTSIDE)
            || self.lasting().any(|(setting, _)| matches!(setting, Lasting::Sketch(_)))
    }

    /// Whether it leaves a mark on anything but the sketch's values and the random numbers.
    pub fn reach_beyond_values(self) -> bool {
        self.has(Self::DRAWS) || self.has(Self::OUTSIDE) || self.settings[0].is_some()
    }
}
