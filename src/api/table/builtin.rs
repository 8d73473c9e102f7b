//! The parts that the table is written in.

use crate::api::{Args, Context, Effects};
use crate::value::Outcome;

/// A group of built-ins that belong together. Topics with one title share a page of the reference.
pub struct Topic {
    pub title: &'static str,
    pub owner: Owner,
    /// The classes that have its global functions as methods too: `layer.circle(…)` draws on the layer, and
    /// `x.floor()` is `floor(x)`.
    pub also_methods_of: &'static [&'static str],
    pub functions: &'static [Builtin],
    /// Computed fields of a class, such as an image's `width`. They have no forms. One whose effects name a
    /// setting, or are `ASSIGNABLE`, can be assigned to, and is then run with the new value as its argument.
    pub properties: &'static [Builtin],
    pub variables: &'static [Variable],
    pub constants: &'static [Constants],
    /// Other spellings, each with the name in this topic that it stands for.
    pub aliases: &'static [(&'static str, &'static str)],
}

impl Topic {
    /// Fills in what a topic does not have: `..Topic::EMPTY`.
    pub const EMPTY: Self = Self {
        title: "",
        owner: Owner::Global,
        also_methods_of: &[],
        functions: &[],
        properties: &[],
        variables: &[],
        constants: &[],
        aliases: &[],
    };
}

/// What a topic's functions are called on.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Owner {
    /// Nothing. A name may have a dot in it, as `Vector.sub` has.
    Global,
    /// Values of this class: `Array`, `String`, `Number`, `Vector`, `Function`, `Pixels`, the class name
    /// of a `Native`, or a class of objects, which has a method named `constructor`.
    Class(&'static str),
    /// Maps and instances alike, where they have no method or closure of that name.
    Objects,
    /// Any value that has nothing else of that name.
    Everything,
}

impl Owner {
    pub const DRAWING_CONTEXT: Self = Self::Class("DrawingContext");

    pub fn is_class(self, name: &str) -> bool {
        matches!(self, Self::Class(class) if class == name)
    }
}

/// The code of a built-in. The number of arguments has been checked against its forms.
pub type Run = fn(&mut Context, Args<'_>) -> Outcome;

/// A function or a method.
pub struct Builtin {
    pub name: &'static str,
    /// Each way to call it, such as `"x, y, [z]"`. Brackets mark what may be left out, and `...rest`
    /// takes any number. A method's receiver is not listed.
    pub forms: &'static [&'static str],
    /// A sentence or two for a beginner.
    pub summary: &'static str,
    /// Statements that run as the body of `setup`, or a whole sketch if they define a function.
    pub example: &'static str,
    pub effects: Effects,
    pub run: Run,
}

/// A read-only variable such as `width`. Its value is kept until [`Context::variables_changed`].
pub struct Variable {
    /// May have a dot in it, as `mouseButton.left` has.
    pub name: &'static str,
    pub summary: &'static str,
    pub example: &'static str,
    pub read: fn(&mut Context) -> Outcome,
}

/// Constants that serve one purpose.
pub struct Constants {
    pub summary: &'static str,
    /// A name may stand in several groups, with the same value in each.
    pub values: &'static [(&'static str, Constant)],
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Constant {
    Number(f64),
    /// p5's modes are strings: `CENTER` is `"center"`.
    Word(&'static str),
    /// A key's name, which also equals its key code.
    Key(&'static str, u8),
}
