//! The unit that a sketch gives its angles in.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u8)]
pub enum AngleMode {
    #[default]
    Radians,
    Degrees,
}

impl AngleMode {
    /// An angle in this unit, as radians.
    #[inline]
    pub fn to_radians(self, angle: f64) -> f64 {
        if self == Self::Degrees { angle.to_radians() } else { angle }
    }

    /// Radians as an angle in this unit.
    #[inline]
    pub fn in_own_unit(self, radians: f64) -> f64 {
        if self == Self::Degrees { radians.to_degrees() } else { radians }
    }
}
