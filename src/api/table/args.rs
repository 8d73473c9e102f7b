//! Reads a built-in's arguments, and says so when one is of the wrong kind.

use glam::DVec3;

use crate::value::{Cause, Fault, Heap, Kind, Native, Outcome, Value};

/// The arguments of one call. A method's receiver is at index 0, and its first argument at 1.
///
/// The errors made here are finished by the caller, which adds the parameter's name and the forms.
#[derive(Clone, Copy)]
pub struct Args<'a>(pub &'a [Value]);

impl Args<'_> {
    #[inline]
    pub fn len(self) -> usize {
        self.0.len()
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.is_empty()
    }

    /// The argument, or `()` if it was left out.
    #[inline]
    pub fn get(self, index: usize) -> Value {
        self.0.get(index).copied().unwrap_or(Value::UNIT)
    }

    /// The error for an argument that should be `expected`, such as "a number".
    #[cold]
    pub fn wrong(self, index: usize, expected: &str) -> Box<Fault> {
        Fault::new("").because(Cause::Argument { index, expected: expected.to_owned() })
    }

    #[inline]
    pub fn number(self, index: usize) -> Outcome<f64> {
        self.get(index).as_number().ok_or_else(|| self.wrong(index, "a number"))
    }

    /// A number that may be left out.
    #[inline]
    pub fn number_or(self, index: usize, default: f64) -> Outcome<f64> {
        if index < self.len() { self.number(index) } else { Ok(default) }
    }

    /// `N` numbers in a row, starting at `first`.
    #[inline]
    pub fn numbers<const N: usize>(self, first: usize) -> Outcome<[f64; N]> {
        let mut numbers = [0.0; N];
        for (offset, number) in numbers.iter_mut().enumerate() {
            *number = self.number(first + offset)?;
        }
        Ok(numbers)
    }

    #[inline]
    pub fn count(self, index: usize) -> Outcome<usize> {
        self.get(index).as_count().ok_or_else(|| self.wrong(index, "a whole number that is 0 or more"))
    }

    pub fn boolean_or(self, index: usize, default: bool) -> Outcome<bool> {
        let Some(value) = self.0.get(index) else { return Ok(default) };
        value.as_bool().ok_or_else(|| self.wrong(index, "`true` or `false`"))
    }

    pub fn text(self, heap: &Heap, index: usize) -> Outcome<&str> {
        heap.text(self.get(index)).ok_or_else(|| self.wrong(index, "a string"))
    }

    #[inline]
    pub fn vector(self, heap: &Heap, index: usize) -> Outcome<DVec3> {
        heap.vector(self.get(index)).ok_or_else(|| self.wrong(index, "a vector"))
    }

    #[inline]
    pub fn array(self, heap: &Heap, index: usize) -> Outcome<&[Value]> {
        heap.array(self.get(index)).ok_or_else(|| self.wrong(index, "an array"))
    }

    pub fn function(self, index: usize) -> Outcome {
        Some(self.get(index)).filter(|value| value.is(Kind::Function)).ok_or_else(|| self.wrong(index, "a function"))
    }

    #[inline]
    pub fn native<'h, T: Native>(self, heap: &'h Heap, index: usize, expected: &str) -> Outcome<&'h T> {
        heap.native(self.get(index)).ok_or_else(|| self.wrong(index, expected))
    }

    /// One of several modes, each given as its constant's name, that constant's word, and its meaning.
    pub fn mode<T: Copy>(self, heap: &Heap, index: usize, modes: &[(&str, &str, T)]) -> Outcome<T> {
        let word = heap.text(self.get(index));
        modes.iter().find(|mode| Some(mode.1) == word).map(|mode| mode.2).ok_or_else(|| {
            let names: Vec<_> = modes.iter().map(|mode| mode.0).collect();
            self.wrong(index, &format!("one of {}", names.join(", ")))
        })
    }
}
