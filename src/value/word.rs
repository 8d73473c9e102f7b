//! The eight-byte encoding of a value.

/// A number, or a [`Kind`] and an index hidden in the payload of a NaN.
///
/// Rust's `==` compares bits. The language's `==` is [`Heap::same`](super::Heap::same).
#[derive(Clone, Copy, PartialEq, Eq, Hash, bytemuck::NoUninit)]
#[repr(transparent)]
pub struct Value(u64);

/// What a [`Value`] holds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Hash, Debug)]
#[repr(u8)]
pub enum Kind {
    /// `()`, which is also what a variable holds until it is set.
    Unit,
    Boolean,
    /// A string made while the sketch runs.
    Text,
    /// A string that is never freed: a literal or a name.
    Literal,
    /// A key constant: a string that also equals its key code.
    Key,
    Array,
    /// An instance of a class, or a map.
    Object,
    Vector,
    Function,
    /// A fixed run of bytes, such as `pixels`.
    Bytes,
    /// A [`Native`](super::Native): a colour, an image, a range.
    Native,
    Number,
}

impl Kind {
    pub const ALL: [Self; 12] = {
        use Kind::*;
        [Unit, Boolean, Text, Literal, Key, Array, Object, Vector, Function, Bytes, Native, Number]
    };

    /// The upper half of the bits of every value of this kind. Numbers have none.
    pub const fn tag(self) -> u32 {
        (Value::FIRST_TAGGED >> 32) as u32 + self as u32
    }

    /// Whether it is one of the forms in which a string is held.
    #[cfg(feature = "jit")]
    pub fn is_text(self) -> bool {
        (Self::Text..=Self::Key).contains(&self)
    }
}

impl Value {
    /// Arithmetic only makes NaNs below this, so everything from here up is free for handles.
    pub const FIRST_TAGGED: u64 = 0xFFF9 << 48;
    pub const UNIT: Self = Self::handle(Kind::Unit, 0);
    pub const FALSE: Self = Self::handle(Kind::Boolean, 0);
    pub const TRUE: Self = Self::handle(Kind::Boolean, 1);
    /// Stands for "no value" inside the runtime. A sketch never sees it.
    pub const ABSENT: Self = Self::handle(Kind::Unit, 1);

    pub(super) const fn handle(kind: Kind, index: u32) -> Self {
        Self((kind.tag() as u64) << 32 | index as u64)
    }

    #[inline]
    pub const fn number(number: f64) -> Self {
        let bits = number.to_bits();
        Self(if bits < Self::FIRST_TAGGED { bits } else { f64::NAN.to_bits() })
    }

    /// Takes back what [`Value::bits`] gave.
    #[inline]
    pub(crate) const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    #[inline]
    pub const fn bits(self) -> u64 {
        self.0
    }

    #[inline]
    pub fn kind(self) -> Kind {
        let ordinal = ((self.0 >> 32) as u32).wrapping_sub(Kind::Unit.tag());
        Kind::ALL.get(ordinal as usize).copied().unwrap_or(Kind::Number)
    }

    /// Whether this is a handle of the given kind. For numbers, use [`Value::as_number`].
    #[inline]
    pub const fn is(self, kind: Kind) -> bool {
        (self.0 >> 32) as u32 == kind.tag()
    }

    #[inline]
    pub const fn is_text(self) -> bool {
        self.is(Kind::Text) || self.is(Kind::Literal) || self.is(Kind::Key)
    }

    #[inline]
    pub const fn index(self) -> u32 {
        self.0 as u32
    }

    #[inline]
    pub(super) fn index_of(self, kind: Kind) -> Option<u32> {
        self.is(kind).then_some(self.index())
    }

    #[inline]
    pub fn as_number(self) -> Option<f64> {
        (self.0 < Self::FIRST_TAGGED).then_some(f64::from_bits(self.0))
    }

    #[inline]
    pub fn as_bool(self) -> Option<bool> {
        self.is(Kind::Boolean).then_some(self == Self::TRUE)
    }

    /// The number, if it is whole and not negative.
    #[inline]
    pub fn as_count(self) -> Option<usize> {
        let number = f64::from_bits(self.0);
        // Processors convert signed integers in one instruction.
        let whole = number as i64;
        usize::try_from(whole).ok().filter(|_| whole as f64 == number)
    }
}

impl Default for Value {
    fn default() -> Self {
        Self::UNIT
    }
}

impl From<f64> for Value {
    #[inline]
    fn from(number: f64) -> Self {
        Self::number(number)
    }
}

impl From<usize> for Value {
    #[inline]
    fn from(count: usize) -> Self {
        Self::number(count as f64)
    }
}

impl From<bool> for Value {
    #[inline]
    fn from(truth: bool) -> Self {
        Self::handle(Kind::Boolean, truth.into())
    }
}

impl std::fmt::Debug for Value {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.as_number() {
            Some(number) => number.fmt(f),
            None => write!(f, "{:?}#{}", self.kind(), self.index()),
        }
    }
}
