//! Releases of p5.js, and those in which something changed.

use std::fmt;
use std::str::FromStr;

/// The major, the minor and the patch number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Version(u32, u32, u32);

impl Version {
    /// What "0", "1" and "2" stand for.
    const ZERO: Self = Self(0, 10, 2);
    pub(super) const ONE: Self = Self(1, 11, 0);
    pub(super) const LATEST: Self = Self(2, 4, 0);

    /// From here on, `key` tells small letters from capitals in `keyPressed`.
    pub(super) const CASED_KEYS: Self = Self(0, 7, 0);
    /// From here on, `circle` takes a diameter.
    pub(super) const CIRCLE_DIAMETER: Self = Self(0, 8, 0);
    /// From here on, `angleBetween` has a sign.
    pub(super) const SIGNED_ANGLES: Self = Self(0, 10, 0);
    /// From here on, `textToPoints` follows `textAlign`.
    pub(super) const ALIGNED_POINTS: Self = Self(1, 11, 0);
    /// From here on, `lerpColor` takes the shorter way round the colour wheel.
    pub(super) const SHORTER_HUES: Self = Self(1, 9, 1);
    pub(super) const TWO: Self = Self(2, 0, 0);
}

impl FromStr for Version {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut parts = text.trim_start_matches(['v', 'V']).split('.');
        let version = parts.next().and_then(|major| {
            [Self::ZERO, Self::ONE, Self::LATEST].into_iter().find(|usual| usual.0.to_string() == major)
        });
        let version = version.and_then(|usual| match parts.next() {
            None | Some("x") => Some(usual),
            Some(minor) => {
                let patch = parts.next().and_then(|patch| patch.parse().ok());
                Some(Self(usual.0, minor.parse().ok()?, patch.unwrap_or(0)))
            }
        });
        version.ok_or("give 0, 1 or 2, or a full version such as 1.4.0")
    }
}

impl fmt::Display for Version {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}.{}", self.0, self.1)
    }
}
