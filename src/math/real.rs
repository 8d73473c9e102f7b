//! Numbers that a formula can be written for once: to be worked out now, or to be compiled.

use std::ops::{Add, Div, Mul, Sub};

/// An `f64`, or the compiler's stand-in for one. A formula chooses between values, and never branches.
pub trait Real: Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Div<Output = Self> {
    type Truth: Copy;

    /// A constant of the same sort as `self`.
    fn constant(self, number: f64) -> Self;
    fn abs(self) -> Self;
    fn sqrt(self) -> Self;
    fn floor(self) -> Self;
    /// `self × factor + addend`, rounded once.
    fn mul_add(self, factor: Self, addend: Self) -> Self;
    /// The same, where rounding twice does no harm. WebAssembly has to work the other out in integers.
    #[inline(always)]
    fn rough_mul_add(self, factor: Self, addend: Self) -> Self {
        if cfg!(target_family = "wasm") { self * factor + addend } else { self.mul_add(factor, addend) }
    }
    /// The row of a table at this whole number, wrapped round. `ROWS` is a power of two.
    fn look_up<const ROWS: usize>(self, table: &'static [[f64; 4]; ROWS]) -> [Self; 4];
    /// False if either is NaN, as for `is_equal`.
    fn is_less(self, other: Self) -> Self::Truth;
    fn is_equal(self, other: Self) -> Self::Truth;
    fn choose(truth: Self::Truth, yes: Self, no: Self) -> Self;
    /// `self` if both truths hold, as they mostly should. Otherwise what a function makes of `argument`.
    fn or_else(self, are_sure: [Self::Truth; 2], function: fn(f64) -> f64, argument: Self) -> Self;

    #[inline(always)]
    fn is_zero(self) -> Self::Truth {
        self.is_equal(self.constant(0.0))
    }
}

impl Real for f64 {
    type Truth = bool;

    #[inline(always)]
    fn constant(self, number: f64) -> Self {
        number
    }

    #[inline(always)]
    fn abs(self) -> Self {
        self.abs()
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        self.sqrt()
    }

    #[inline(always)]
    fn floor(self) -> Self {
        self.floor()
    }

    #[inline(always)]
    fn mul_add(self, factor: Self, addend: Self) -> Self {
        self.mul_add(factor, addend)
    }

    #[inline(always)]
    fn look_up<const ROWS: usize>(self, table: &'static [[f64; 4]; ROWS]) -> [Self; 4] {
        table[self as i64 as usize % ROWS]
    }

    #[inline(always)]
    fn is_less(self, other: Self) -> bool {
        self < other
    }

    #[inline(always)]
    fn is_equal(self, other: Self) -> bool {
        self == other
    }

    #[inline(always)]
    fn choose(truth: bool, yes: Self, no: Self) -> Self {
        if truth { yes } else { no }
    }

    #[inline(always)]
    fn or_else(self, are_sure: [bool; 2], function: fn(f64) -> f64, argument: Self) -> Self {
        if are_sure == [true; 2] { self } else { function(argument) }
    }
}
